#include "analyzer/report/AsWritten.h"

#include "analyzer/report/Sections.h"
#include "analyzer/report/Units.h"

namespace offload::report {
namespace {

using result::CallTime;

std::string orBlank(const std::optional<double> &Time) { return Time ? seconds(*Time) : ""; }

Facts partsOf(const CallTime &Time) {
  Facts Said;
  if (Time.Total && Time.TotalRange)
    Said.push_back({"in all", seconds(*Time.Total) + ", likely " + seconds(Time.TotalRange->Low) +
                                  " to " + seconds(Time.TotalRange->High)});
  if (Time.KernelTime)
    Said.push_back(
        {"device", seconds(*Time.KernelTime) + " in kernels" +
                       (Time.Transfer ? ", " + seconds(*Time.Transfer) + " in copies" : "")});
  if (Time.Host)
    Said.push_back(
        {"host", llvm::formatv("{0} in its own code, {1} launching, {2} allocating, {3} "
                               "waiting",
                               seconds(Time.Host->Code), seconds(Time.Host->Launching),
                               seconds(Time.Host->Allocating), seconds(Time.Host->Waiting))
                     .str()});
  if (Time.TotalWithNeededCopies && seconds(*Time.TotalWithNeededCopies) != orBlank(Time.Total))
    Said.push_back(
        {"could be",
         {seconds(*Time.TotalWithNeededCopies) + " with only the copies that are needed",
          Time.Total >= *Time.TotalWithNeededCopies * ClearGain ? Tone::Good : Tone::Plain}});
  if (!Time.WhyNoTime.empty())
    Said.push_back({"no total", {Time.WhyNoTime, Tone::Doubt}});
  if (!Time.Guesses.empty())
    Said.push_back({"guessed", Time.Guesses.front()});
  if (!Time.LeftOut.empty())
    Said.push_back({"left out", Time.LeftOut.front()});
  return Said;
}

Table kernelsTable(const CallTime &Time, size_t Most) {
  Table Cells{{{"where"},
               {"kernel"},
               {"launches", true},
               {"each", true},
               {"in all", true},
               {"of kernel time", true}}};
  for (const CallTime::Kernel &Kernel : llvm::ArrayRef(Time.Kernels).take_front(Most))
    if (Kernel.Launches > 0 && Time.KernelTime > 0)
      Cells.Rows.push_back({Kernel.Where, Kernel.Name, count(std::ceil(Kernel.Launches)),
                            seconds(Kernel.Seconds / Kernel.Launches), seconds(Kernel.Seconds),
                            percent(Kernel.Seconds / *Time.KernelTime)});
  return Cells;
}

} // namespace

Table callOnDevices(std::vector<CallTime> Times) {
  const CallTime Baseline = Times.back();
  llvm::stable_sort(Times, [](const CallTime &Left, const CallTime &Right) {
    return std::pair(Left.Total.value_or(HUGE_VAL), Left.KernelTime.value_or(HUGE_VAL)) <
           std::pair(Right.Total.value_or(HUGE_VAL), Right.KernelTime.value_or(HUGE_VAL));
  });
  Table Cells{{{"device"},
               {"in all", true},
               {"kernels", true},
               {"copies", true},
               {"faster than on " + Baseline.Device, true},
               {"kernels against " + Baseline.Device, true},
               {"why not"}}};
  for (const CallTime &Time : Times) {
    auto Gain = [&](std::optional<double> CallTime::*Part) {
      return Baseline.IsBaseline && !Time.IsBaseline && Baseline.*Part && Time.*Part > 0
                 ? factor(*(Baseline.*Part) / *(Time.*Part))
                 : "";
    };
    Cells.Rows.push_back({Time.Device, orBlank(Time.Total), orBlank(Time.KernelTime),
                          orBlank(Time.Transfer), Gain(&CallTime::Total),
                          Gain(&CallTime::KernelTime), Time.KernelTime ? "" : Time.WhyNoTime});
  }
  Cells.prune();
  return Cells;
}

const result::Function *wholeProgram(const result::Result &R) {
  auto Claim = [](const result::Function &Call) {
    const CallTime &Time = Call.Estimates.front();
    return std::tuple(Call.QualifiedName == "main", !Time.KernelTime,
                      Time.Total.value_or(Time.KernelTime.value_or(0)));
  };
  const result::Function *Best = nullptr;
  for (const result::Function &Call : R.Functions)
    if (!Call.Estimates.empty() && (!Best || Claim(Call) > Claim(*Best)))
      Best = &Call;
  return Best;
}

std::string timeAsWritten(const result::Result &R) {
  const result::Function *Program = wholeProgram(R);
  if (!Program || !Program->Estimates.front().Total)
    return "";
  const CallTime &Time = Program->Estimates.front();
  return llvm::formatv("'{0}' takes {1} {2} on {3} as written.", Program->Name,
                       Time.LeftOut.empty() ? "about" : "at least", seconds(*Time.Total),
                       Time.Device);
}

bool addTimeAsWritten(Page &To, const result::Result &R, size_t Most, bool WithDevices) {
  const result::Function *Program = wholeProgram(R);
  if (!Program)
    return false;
  const CallTime &Time = Program->Estimates.front();
  To.heading("One call of '" + Program->Name + "' as written, on " + Time.Device);
  To.facts(partsOf(Time));
  if (const Table Kernels = kernelsTable(Time, Most); !Kernels.Rows.empty())
    To.table(Kernels);
  if (!WithDevices || Program->Estimates.size() == 1 ||
      llvm::none_of(Program->Estimates,
                    [](const CallTime &On) { return On.KernelTime.has_value(); }))
    return false;
  To.heading("Devices, fastest first");
  To.table(callOnDevices(Program->Estimates));
  return true;
}

} // namespace offload::report
