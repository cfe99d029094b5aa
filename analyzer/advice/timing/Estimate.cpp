#include "analyzer/advice/timing/Estimate.h"

#include "analyzer/advice/timing/BreakEven.h"
#include "analyzer/advice/timing/Explain.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {
namespace {

using costmodel::Gpu;

std::string withLine(const Remark &Said) {
  return Said.Where ? Said.Text + " (line " + std::to_string(Said.Where.Line) + ")" : Said.Text;
}

std::string joinNames(llvm::ArrayRef<Expr> Sizes, llvm::StringRef Between) {
  return llvm::join(llvm::map_range(Sizes, [](const Expr &Each) { return toString(Each); }),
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
  Estimator(const RegionModel &Model, const Targets &For, const costmodel::Toolchain &Compiler,
            const Sweep *Asked, const result::Region &Subject)
      : Model(Model), For(For), Compiler(Compiler), Subject(Subject),
        Sizes(Model, For, Compiler, Asked),
        MeasuredHost(For.Measured.find(Subject, "host", For.Host.About.Name)) {
    if (Model.unpriced() || !Model.missingSizes().empty())
      return;
    for (const Luck Data : {Luck::Typical, Luck::Best, Luck::Worst})
      if (Cases.empty() || Model.dependsOnData()) {
        Cases.push_back({Model.workAt(std::nullopt, Data)});
        Cases.back().Host = priceOnHost(Cases.back().Work, For.Host);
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
    if (const Misfit Is = findMisfit(Work, Device); Is != Misfit::None) {
      result::Finding Found = misfitFinding(Is, Work, Device);
      Out.CannotRun = true;
      Out.WhyNoTime = Found.Message;
      if (Findings)
        Findings->push_back(std::move(Found));
      return Out;
    }
    const DeviceTimes Times = priceOnDevice(Work, Device, Compiler, For.Limits);
    const Priced Whole{Work, Times, Device, Compiler, For.Limits};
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
    fillRanges(Whole.Device, Out);
    fillBaseline(Out);
    if (Whole.Work.Kernels.empty())
      return;
    const costmodel::KernelTime &Longest = Whole.Times.Longest;
    const costmodel::Source &From = Whole.Device.About.find("memory.bandwidth")->From;
    Out.Terms = timeTerms(Whole, Host);
    if (Longest.DramBytes > 0)
      Out.Memory = {Longest.DramBytes / Longest.Seconds, Whole.Device.Bandwidth, describe(From)};
    Out.Threads = {Longest.Occupancy, Longest.Threads, static_cast<unsigned>(Longest.GroupSize),
                   static_cast<unsigned>(Whole.Device.SimdWidth)};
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
  void fillRanges(const Gpu &Device, result::Estimate &Out) const {
    result::Range Total{Out.Time->Total, Out.Time->Total};
    result::Range Speedup{Out.Time->speedup(), Out.Time->speedup()};
    for (const Case &Other : llvm::drop_begin(Cases)) {
      const double Seconds = priceOnDevice(Other.Work, Device, Compiler, For.Limits).Time.Total;
      const double Ratio = MeasuredHost.value_or(Other.Host.AllCores) / Seconds;
      Total = {std::min(Total.Low, Seconds), std::max(Total.High, Seconds)};
      Speedup = {std::min(Speedup.Low, Ratio), std::max(Speedup.High, Ratio)};
    }
    if (Total.High > Total.Low)
      Out.RangeCause = withLine(*Model.dependsOnData());
    const double Both = 1 + std::hypot(Device.Error, MeasuredHost ? 0 : For.Host.Error);
    Out.TotalRange = {Total.Low / (1 + Device.Error), Total.High * (1 + Device.Error)};
    Out.SpeedupRange = {Speedup.Low / Both, Speedup.High * Both};
  }

  void fillBaseline(result::Estimate &Out) const {
    if (!For.Baseline)
      return;
    const RegionWork &Work = Cases.front().Work;
    Out.BaselineKernel = For.Measured.find(Subject, "baseline", For.Baseline->About.Name);
    Out.BaselineIsMeasured = Out.BaselineKernel.has_value();
    if (!Out.BaselineIsMeasured && findMisfit(Work, *For.Baseline) == Misfit::None)
      Out.BaselineKernel = priceOnDevice(Work, *For.Baseline, Compiler, For.Limits).Time.Kernel;
  }

  const RegionModel &Model;
  const Targets &For;
  const costmodel::Toolchain &Compiler;
  const result::Region &Subject;
  SizeSweep Sizes;
  std::optional<double> MeasuredHost;
  std::vector<Case> Cases; ///< The typical one first; none without a time.
};

/// The iterations that would be spread over threads, if the region is one launch.
std::optional<result::Figure> countIterations(polyhedral::Context &In, ir::Path Subject,
                                              const RegionModel &Model) {
  const Launch *Only = Model.onlyLaunch();
  if (!Only || Only->Threads.empty())
    return std::nullopt;
  return result::Figure::of(polyhedral::countTrips(In, Only->Innermost, Subject.size()),
                            In.sizes());
}

} // namespace

std::vector<result::Finding> estimateRegion(polyhedral::Context &In, const ir::EffectTree &Tree,
                                            ir::Path Subject, const Targets &For,
                                            result::Region &Out) {
  const costmodel::Toolchain &Compiler =
      For.toolchainFor(Subject.back()->as<ir::Region>()->Mark->Model);
  RegionModel Model(In, Subject, Compiler.GroupSize);
  const bool Swept = For.Swept && Model.selectMainSize(For.Swept->Size);
  if (!Model.unpriced()) {
    Model.addCopies(In, Subject, Tree.UnifiedMemory);
    Out.MainSize = Swept ? For.Swept->Size : joinNames(Model.mainSizes(), " = ");
    Out.Iterations = countIterations(In, Subject, Model);
    if (Swept && Model.mainSizes().size() > 1)
      Out.Assumptions.push_back(
          {Out.Where, "the sweep sets " + joinNames(Model.mainSizes(), " = ")});
  }

  Estimator Region(Model, For, Compiler, Swept ? &*For.Swept : nullptr, Out);
  std::vector<result::Finding> Findings;
  for (const Gpu &Device : For.Devices)
    Out.Estimates.push_back(
        Region.estimateOn(Device, Out.Offloaded && Out.Estimates.empty() ? &Findings : nullptr));
  for (result::Finding &Each : Findings) {
    Each.Where = Each.Where ? Each.Where : Out.Where;
    Each.Function = Out.Function;
    Each.Region = Out.Id;
    Each.CostPer = "launch";
  }
  return Findings;
}

double copyTime(const Targets &For, double Bytes, ir::Direction Way, ir::Space HostSide,
                llvm::StringRef Model) {
  const auto Towards =
      Way == ir::Direction::ToHost ? costmodel::Direction::ToHost : costmodel::Direction::ToDevice;
  return transferTime(Bytes, Towards, memoryOf(HostSide), For.Devices.front(),
                      For.toolchainFor(Model));
}

} // namespace offload::advice
