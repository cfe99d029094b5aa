#include "analyzer/advice/timing/Estimate.h"

#include "analyzer/advice/timing/BreakEven.h"
#include "analyzer/advice/timing/Explain.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {
namespace {

using costmodel::Gpu;

std::string joinNames(llvm::ArrayRef<Expr> Sizes, llvm::StringRef Between) {
  return llvm::join(llvm::map_range(Sizes, [](const Expr &Size) { return toString(Size); }),
                    Between);
}

double numberOf(const result::Figure &Count) { return Count.Value ? toDouble(*Count.Value) : 0; }

/// A region at the sizes that were given, under one assumption about its data.
struct Case {
  RegionWork Work;
  HostTimes Host;
};

class Estimator {
public:
  Estimator(const RegionModel &Model, const Targets &Machines, const costmodel::Toolchain &Compiler,
            const Sweep *Asked, const result::Region &Subject)
      : Model(Model), Machines(Machines), Compiler(Compiler), Subject(Subject),
        Sizes(Model, Machines, Compiler, Asked),
        MeasuredHost(Machines.Facts.Measured.find(Subject.Id, Subject.Where, "host",
                                                  Machines.Host.About.Name)) {
    if (Model.unpriced() || !Model.missingSizes().empty())
      return;
    for (const DataScenario Data : {DataScenario::Typical, DataScenario::Best, DataScenario::Worst})
      if (Cases.empty() || !Model.guesses().empty()) {
        Cases.push_back({Model.workAt(std::nullopt, Data)});
        Cases.back().Host = priceOnHost(Cases.back().Work, Machines.Host);
      }
  }

  /// Adds to \p Findings, if they are wanted.
  result::Estimate estimateOn(const Gpu &Device, std::vector<result::Finding> *Findings) {
    result::Estimate Out{.Device = Device.About.Name, .Toolchain = Compiler.About.Name};
    if (Model.unpriced()) {
      Out.WhyNoTime = "it " + withLine(*Model.unpriced());
      return Out;
    }
    Out.Curve = Sizes.curveOn(Device);
    const RegionWork Largest =
        Cases.empty() ? Model.workAt(Out.Curve.empty() ? 1 : Out.Curve.back().Size) : RegionWork();
    const RegionWork &Work = Cases.empty() ? Largest : Cases.front().Work;
    if (const Misfit Kind = findMisfit(Work, Device); Kind != Misfit::None) {
      result::Finding Found = misfitFinding(Kind, Work, Device);
      Out.CannotRun = true;
      Out.WhyNoTime = Found.Message;
      if (Findings)
        Findings->push_back(std::move(Found));
      return Out;
    }
    const DeviceTimes Times = priceOnDevice(Work, Device, Compiler, Machines.Limits);
    const Priced Whole{Work, Times, Device, Compiler, Machines.Limits};
    if (Cases.empty())
      Out.WhyNoTime = "its trips depend on " + joinNames(Model.missingSizes(), ", ") +
                      "; give a value with --param";
    else
      fillTimes(Whole, Out);
    if (Findings && !Work.Kernels.empty())
      *Findings = performanceFindings(Whole, !Cases.empty());
    Out.PaysFrom = Sizes.breakEvenOn(Device, Out.Time);
    return Out;
  }

private:
  void fillTimes(const Priced &Whole, result::Estimate &Out) const {
    const HostTimes &Host = Cases.front().Host;
    Out.Time = Whole.Times.Time;
    Out.Time->Host = MeasuredHost.value_or(Host.AllCores);
    Out.HostIsMeasured = MeasuredHost.has_value();
    if (!MeasuredHost)
      Out.HostOneCore = Host.OneCore;
    if (Whole.Times.Preserving > 0)
      Out.PreservingCopy = Whole.Times.Preserving;
    fillDeclared(Whole.Device, Out);
    fillRanges(Whole.Device, Whole.Times.KernelError, Out);
    fillBaseline(Out);
    if (Whole.Work.Kernels.empty())
      return;
    const costmodel::KernelTime &Longest = Whole.Times.Longest;
    const costmodel::Source &From = Whole.Device.About.find("memory.bandwidth")->From;
    Out.Terms = timeTerms(Whole, Host);
    if (Longest.DramBytes > 0)
      Out.Memory = {Longest.DramBytes / Longest.Seconds, Whole.Device.Bandwidth, describe(From)};
    Out.Threads = {Longest.Occupancy, Longest.Threads, static_cast<unsigned>(Longest.GroupSize),
                   static_cast<unsigned>(Whole.Device.SimdWidth), Longest.Registers};
    if (numberOf(Subject.Flops) > 0)
      Out.Roofline = {numberOf(Subject.Flops), Whole.Times.DramBytes};
    Out.Advice = advise(Whole, Out.Time->Host);
  }

  void fillDeclared(const Gpu &Device, result::Estimate &Out) const {
    using enum costmodel::Direction;
    constexpr auto Pageable = costmodel::HostMemory::Pageable;
    if (Subject.Offloaded && Subject.DeclaredIn.Value && Subject.DeclaredOut.Value)
      Out.DeclaredTransfer =
          transferTime(numberOf(Subject.DeclaredIn), ToDevice, Pageable, Device, Compiler) +
          transferTime(numberOf(Subject.DeclaredOut), ToHost, Pageable, Device, Compiler);
  }

  /// Data that makes the host's work longer makes the device's longer too, so the speed-up is
  /// taken case by case. The model's own errors, taken as independent, widen the result.
  void fillRanges(const Gpu &Device, double KernelError, result::Estimate &Out) const {
    Ranged Kernel{Out.Time->Kernel};
    result::Range Total{Out.Time->Total, Out.Time->Total};
    result::Range Speedup{Out.Time->speedup(), Out.Time->speedup()};
    for (const Case &Other : llvm::drop_begin(Cases)) {
      const result::Times Time = priceOnDevice(Other.Work, Device, Compiler, Machines.Limits).Time;
      const double Seconds = Time.Total;
      Kernel = {Kernel.Value, std::min(Kernel.Low, Time.Kernel),
                std::max(Kernel.High, Time.Kernel)};
      const double Ratio = MeasuredHost.value_or(Other.Host.AllCores) / Seconds;
      Total = {std::min(Total.Low, Seconds), std::max(Total.High, Seconds)};
      Speedup = {std::min(Speedup.Low, Ratio), std::max(Speedup.High, Ratio)};
    }
    Kernel = Kernel.likelyAlone(KernelError);
    Out.KernelRange = {Kernel.Low, Kernel.High};
    if (Total.High > Total.Low)
      Out.RangeCause = withLine(Model.guesses().front().remark());
    const double Both = 1 + std::hypot(Device.Error, MeasuredHost ? 0 : Machines.Host.Error);
    Out.TotalRange = {Total.Low / (1 + Device.Error), Total.High * (1 + Device.Error)};
    Out.SpeedupRange = {Speedup.Low / Both, Speedup.High * Both};
  }

  void fillBaseline(result::Estimate &Out) const {
    if (!Machines.Baseline)
      return;
    const RegionWork &Work = Cases.front().Work;
    Out.BaselineKernel = Machines.Facts.Measured.find(Subject.Id, Subject.Where, "baseline",
                                                      Machines.Baseline->About.Name);
    Out.BaselineIsMeasured = Out.BaselineKernel.has_value();
    if (!Out.BaselineIsMeasured && findMisfit(Work, *Machines.Baseline) == Misfit::None)
      Out.BaselineKernel =
          priceOnDevice(Work, *Machines.Baseline, Compiler, Machines.Limits).Time.Kernel;
  }

  const RegionModel &Model;
  const Targets &Machines;
  const costmodel::Toolchain &Compiler;
  const result::Region &Subject;
  SizeSweep Sizes;
  std::optional<double> MeasuredHost;
  std::vector<Case> Cases; ///< The typical one first; none without a time.
};

/// The iterations that would be spread over threads, if the region is one launch.
std::optional<result::Figure> countIterations(polyhedral::Context &Ctx, ir::Path Subject,
                                              const RegionModel &Model) {
  const Launch *Only = Model.onlyLaunch();
  if (!Only || Only->Threads.empty())
    return std::nullopt;
  return result::Figure::of(polyhedral::countTrips(Ctx, Only->Innermost, Subject.size()),
                            Ctx.sizes());
}

} // namespace

std::vector<result::Finding> estimateRegion(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                                            ir::Path Subject, const Targets &Machines,
                                            result::Region &Out) {
  const costmodel::Toolchain &Compiler =
      Machines.toolchainFor(Subject.back()->as<ir::Region>()->Mark->Model);
  RegionModel Model(Ctx, Subject, findLaunches(Ctx, Subject, Compiler),
                    {Machines.Facts, Subject.size(), Compiler.GroupSize});
  const bool Swept = Machines.Swept && Model.selectMainSize(Machines.Swept->Size);
  if (!Model.unpriced()) {
    Model.addCopies(Ctx, Subject, Tree.UnifiedMemory);
    Out.MainSize = Swept ? Machines.Swept->Size : joinNames(Model.mainSizes(), " = ");
    Out.Iterations = countIterations(Ctx, Subject, Model);
    if (Swept && Model.mainSizes().size() > 1)
      Out.Assumptions.push_back(
          {Out.Where, "the sweep sets " + joinNames(Model.mainSizes(), " = ")});
  }

  Estimator Region(Model, Machines, Compiler, Swept ? &*Machines.Swept : nullptr, Out);
  std::vector<result::Finding> Findings;
  for (const Gpu &Device : Machines.Devices)
    Out.Estimates.push_back(
        Region.estimateOn(Device, Out.Offloaded && Out.Estimates.empty() ? &Findings : nullptr));
  for (result::Finding &Finding : Findings) {
    Finding.Where = Finding.Where ? Finding.Where : Out.Where;
    Finding.Function = Out.Function;
    Finding.Region = Out.Id;
    Finding.CostPer = "launch";
  }
  return Findings;
}

double copyTime(const Targets &Machines, double Bytes, ir::Direction Way, ir::Space HostSide,
                llvm::StringRef Model) {
  const auto Towards =
      Way == ir::Direction::ToHost ? costmodel::Direction::ToHost : costmodel::Direction::ToDevice;
  return transferTime(Bytes, Towards, memoryOf(HostSide), Machines.Devices.front(),
                      Machines.toolchainFor(Model));
}

} // namespace offload::advice
