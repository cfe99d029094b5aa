#include "analyzer/advice/timing/Targets.h"

#include "costmodel/Fields.h"
#include "costmodel/Nearest.h"
#include "costmodel/Pci.h"

namespace offload::advice {
namespace {

using costmodel::Database;
using costmodel::Dimension;

constexpr llvm::StringLiteral DefaultDevice = "h100-sxm";
constexpr llvm::StringLiteral DefaultHost = "timing-host";
constexpr llvm::StringLiteral PlainToolchain = "native";

llvm::Error optionError(llvm::StringRef Option, llvm::StringRef Text, const llvm::Twine &Cause) {
  return llvm::createStringError(Option + " " + Text + ": " + Cause);
}

llvm::Expected<costmodel::Gpu> loadGpu(const Database &Known, llvm::StringRef Choice) {
  llvm::Expected<std::string> Name = resolveGpu(Choice, Known, costmodel::pciFolder());
  return Name ? Known.gpu(*Name) : Name.takeError();
}

llvm::Error loadMachines(const TargetNames &Names, Targets &Into) {
  const Database Known(Names.DeviceFolder);
  for (const std::string &Name :
       Names.Devices.empty() ? std::vector{DefaultDevice.str()} : Names.Devices)
    if (llvm::Error Problem = loadGpu(Known, Name).moveInto(Into.Devices.emplace_back()))
      return Problem;
  if (llvm::Error Problem =
          Known.host(Names.Host.empty() ? DefaultHost.str() : Names.Host).moveInto(Into.Host))
    return Problem;
  if (!Names.Baseline.empty())
    if (llvm::Error Problem = loadGpu(Known, Names.Baseline).moveInto(Into.Baseline))
      return Problem;
  for (costmodel::Gpu &Device : Into.Devices)
    attach(Device, Into.Host);
  Into.Facts.describe(Into.Devices.front());
  if (Into.Baseline)
    attach(*Into.Baseline, Into.Host);
  if (!Names.Toolchain.empty())
    return Known.toolchain(Names.Toolchain).moveInto(Into.Toolchains.emplace_back());
  auto Shipped = Known.list(costmodel::DescriptionKind::Toolchain);
  if (!Shipped)
    return Shipped.takeError();
  for (costmodel::Description &Description : *Shipped)
    Into.Toolchains.push_back(costmodel::toMachine<costmodel::Toolchain>(std::move(Description)));
  return Into.Toolchains.empty() ? Known.toolchain(PlainToolchain).takeError()
                                 : llvm::Error::success();
}

llvm::Expected<Sweep> parseSweep(llvm::StringRef Text) {
  const auto [Name, Range] = Text.rsplit('=');
  const auto [From, To] = Range.split("..");
  if (Name.trim().empty() || From.empty() || To.empty())
    return optionError("--sweep", Text, "expected NAME=FROM..TO, such as n=1e3..1e9");
  Sweep Parsed{Name.trim().str()};
  for (const auto &[Written, End] : {std::pair(From, &Parsed.From), std::pair(To, &Parsed.To)})
    if (llvm::Error Problem = parseValue(Written, Dimension::Count).moveInto(*End))
      return optionError("--sweep", Text, llvm::toString(std::move(Problem)));
  if (Parsed.From < 1 || Parsed.To < Parsed.From || Parsed.To > 1e18)
    return optionError("--sweep", Text, "the range must rise, from at least 1 to at most 1e18");
  return Parsed;
}

llvm::Error setThreshold(llvm::StringRef Text, Thresholds &Into) {
  const std::map<std::string, double *> Known = {{"launch", &Into.Launch},
                                                 {"dram", &Into.Dram},
                                                 {"occupancy", &Into.Occupancy},
                                                 {"coalescing", &Into.Coalescing},
                                                 {"fp64", &Into.Fp64}};
  const auto [Name, Value] = Text.split('=');
  const auto Named = Known.find(Name.trim().lower());
  if (Named == Known.end() || Value.empty())
    return optionError("--threshold", Text,
                       "expected NAME=SHARE, where NAME is one of " +
                           llvm::join(llvm::make_first_range(Known), ", "));
  if (llvm::Error Problem = parseValue(Value, Dimension::Share).moveInto(*Named->second))
    return optionError("--threshold", Text, llvm::toString(std::move(Problem)));
  if (*Named->second < 0 || *Named->second > 1)
    return optionError("--threshold", Text, "a share lies between 0 and 1, or 0 % and 100 %");
  return llvm::Error::success();
}

/// A row for another machine would be ignored, which is never what its author meant.
llvm::Error checkMachines(const Targets &Machines) {
  std::vector<std::string> Known = {"host", llvm::StringRef(Machines.Host.About.Name).lower()};
  if (Machines.Baseline)
    llvm::append_values(Known, "baseline", llvm::StringRef(Machines.Baseline->About.Name).lower());
  for (const MeasuredTime &Row : Machines.Facts.Measured.Rows)
    if (!llvm::is_contained(Known, Row.Machine))
      return llvm::createStringError(llvm::formatv(
          "{0}:{1}: the machine '{2}' is neither the host nor the --baseline; write one of {3}",
          Machines.Facts.Measured.File, Row.Line, Row.Machine, llvm::join(Known, ", ")));
  return llvm::Error::success();
}

/// The figures that a reader would check a time against; `devices NAME` shows the rest.
result::Machine describeMachine(const costmodel::Description &About, double Bandwidth, double Fp32,
                                double Fp64) {
  result::Machine Shown{About.Name, About.Title, Bandwidth, Fp32, Fp64};
  for (const llvm::StringRef Key :
       {"compute.units", "compute.threads", "compute.clock", "compute.fp32", "compute.fp64",
        "memory.capacity", "memory.bandwidth", "l2.capacity", "l3.capacity", "launch.synchronised",
        "link.shares_memory", "link.to_device_pageable", "link.to_host_pageable",
        "link.to_device_pinned", "link.to_host_pinned", "staging.to_device", "staging.to_host"})
    if (const costmodel::Figure *Given = About.find(Key))
      Shown.Facts.push_back({Given->Key, Given->Text, describe(Given->From)});
  return Shown;
}

} // namespace

const costmodel::Toolchain &Targets::toolchainFor(llvm::StringRef Model) const {
  const costmodel::Toolchain *Plain = &Toolchains.front();
  for (const costmodel::Toolchain &Toolchain : Toolchains) {
    if (llvm::is_contained(Toolchain.About.DefaultFor, Model.lower()))
      return Toolchain;
    if (Toolchain.About.Name == PlainToolchain)
      Plain = &Toolchain;
  }
  return *Plain;
}

llvm::Expected<Targets> loadTargets(const TargetNames &Names) {
  Targets Loaded;
  if (llvm::Error Problem = loadMachines(Names, Loaded))
    return Problem;
  if (!Names.Sweep.empty())
    if (llvm::Error Problem = parseSweep(Names.Sweep).moveInto(Loaded.Swept))
      return Problem;
  for (const std::string &Threshold : Names.Thresholds)
    if (llvm::Error Problem = setThreshold(Threshold, Loaded.Limits))
      return Problem;
  for (const std::string &Guessed : Names.Guesses)
    if (llvm::Error Problem = Loaded.Facts.set(Guessed))
      return optionError("--guess", Guessed, llvm::toString(std::move(Problem)));
  if (!Names.Profile.empty())
    if (llvm::Error Problem = Loaded.Facts.Counted.read(Names.Profile))
      return Problem;
  if (!Names.Timings.empty())
    if (llvm::Error Problem = readMeasuredTimes(Names.Timings).moveInto(Loaded.Facts.Measured))
      return Problem;
  if (llvm::Error Problem = checkMachines(Loaded))
    return Problem;
  return Loaded;
}

void describeTargets(const Targets &Machines, result::Result &R) {
  for (const costmodel::Gpu &Device : Machines.Devices)
    R.Devices.push_back(describeMachine(Device.About, Device.Bandwidth, Device.Fp32, Device.Fp64));
  const costmodel::Host &Host = Machines.Host;
  const double Fp32 =
      2 * Host.FloatPipes * Host.VectorBytes / sizeof(float) * Host.Clock * Host.Scaling;
  R.Host = describeMachine(Host.About, Host.Bandwidth, Fp32, Fp32 / 2);
  if (Machines.Baseline)
    R.Baseline = Machines.Baseline->About.Name;
  if (Machines.Swept) {
    R.Sweep = Machines.Swept->Size;
    if (llvm::none_of(R.Regions,
                      [&](const result::Region &Region) { return Region.MainSize == R.Sweep; }))
      R.Notes.push_back(
          {{}, "--sweep: no loop's length depends on a size named '" + R.Sweep + "'"});
  }
  for (const MeasuredTime &Row : Machines.Facts.Measured.Rows)
    if (llvm::none_of(R.Regions, [&](const result::Region &Region) {
          return Row.isFor(Region.Id, Region.Where);
        }))
      R.Notes.push_back(
          {{},
           llvm::formatv("{0}:{1}: no region is named '{2}', so this time is not used",
                         Machines.Facts.Measured.File, Row.Line, Row.Region)});
}

} // namespace offload::advice
