//===- RegionFacts.cpp - What is said about one region --------------------===//

#include "analyzer/report/RegionFacts.h"

#include "analyzer/report/Readable.h"
#include "analyzer/report/Sections.h"
#include "analyzer/report/Wording.h"

namespace offload::report {

using namespace result;

constexpr size_t BriefListLength = 3;
/// The longest formula that is shown, in brief and in full.
constexpr size_t BriefLength = 100, FullLength = 160;

std::optional<double> launchAsWritten(const Estimate *On) {
  if (!On || !On->Time || !On->DeclaredTransfer)
    return std::nullopt;
  return On->Time->Kernel + On->Time->Overhead + *On->DeclaredTransfer;
}

static std::string offloadedClause(const Entry &E) {
  const double Time = launchAsWritten(E.On).value_or(0);
  if (Time <= 0)
    return "is already offloaded";
  return "is already offloaded: " + seconds(Time) + " a launch as written, " +
         comparedTo(E.times()->Host / Time) + " than the host";
}

static std::string unsizedClause(const Entry &E) {
  const std::string Needs = "needs a value for " + listed(unboundSizes(*E.Region));
  if (E.On && E.On->PaysFrom.FromSize)
    return Needs + "; it pays from about " + E.Region->MainSize + " = " +
           count(*E.On->PaysFrom.FromSize);
  return Needs + (E.On && !E.On->PaysFrom.NeverBecause.empty()
                      ? "; at no size does a single launch pay"
                      : "");
}

static std::string verdictClause(const Entry &E) {
  const std::string Gain = E.times() ? comparedTo(E.times()->speedup()) + " than the host" : "";
  if (E.Moved && E.Judgement != Verdict::Worth)
    return "is worth offloading as part of the plan" +
           (Gain.empty() ? "" : "; with its own copies it would be " + Gain);
  switch (E.Judgement) {
  case Verdict::Worth:
    return "is worth offloading: " + Gain;
  case Verdict::WorthIfParallel:
    return "is worth offloading if its iterations are independent: " + Gain;
  case Verdict::Offloaded:
    return offloadedClause(E);
  case Verdict::TooClose:
    return "is too close to call: about " + Gain;
  case Verdict::NeedsSize:
    return unsizedClause(E);
  case Verdict::NotWorth:
    return "is not worth offloading: " + Gain;
  case Verdict::CannotRun:
    return "cannot run on " + E.On->Device;
  case Verdict::Serial:
    return "is serial: an iteration depends on an earlier one";
  case Verdict::Blocked:
    return "cannot be offloaded as it is";
  case Verdict::Unknown:
    break;
  }
  return "could not be priced";
}

Phrase shortVerdict(const Entry &E) {
  if (!E.Moved)
    return labelOf(E.Judgement);
  // The plan also takes loops that gain nothing themselves, to save copies.
  const Tone Style =
      E.Moved->HostTime >= E.Moved->DeviceTime * ClearGain ? Tone::Good : Tone::Plain;
  return {E.Judgement == Verdict::Worth ? labelOf(E.Judgement).Text : "worth it in the plan",
          Style};
}

Phrase headline(const Entry &E) {
  return {subjectOf(*E.Region) + " " + verdictClause(E), shortVerdict(E).Style};
}

static void addRemarks(Facts &To, llvm::StringRef Label, llvm::ArrayRef<Remark> All,
                       const Region &About, Depth Shown) {
  std::vector<Remark> Remarks = foldRepeats(All);
  for (Remark &Said : Remarks)
    if (place(Said.Where) == place(About.Where))
      Said.Where = {};
  const bool Cut = Shown == Depth::Brief && Remarks.size() > BriefListLength + 1;
  for (const Remark &Said : llvm::ArrayRef(Remarks).take_front(Cut ? BriefListLength : SIZE_MAX))
    To.push_back({Label, Said});
  if (Cut)
    To.push_back({Label,
                  {"and " + std::to_string(Remarks.size() - BriefListLength) +
                       " more, which --explain shows",
                   Tone::Quiet}});
}

static std::string valuesOf(llvm::ArrayRef<Size> Sizes) {
  std::vector<std::string> Values;
  for (const Size &Item : Sizes)
    if (Item.Value)
      Values.push_back(Item.Name + " = " + toString(*Item.Value));
  return llvm::join(Values, ", ");
}

static void addFormulas(Facts &To, const Region &R, Depth Shown) {
  const auto HidesFormula = [](const Figure &F) {
    return F.hasSizes() && bytesOf(F).Style != Tone::Code;
  };
  if (!HidesFormula(R.BytesIn) && !HidesFormula(R.BytesOut))
    return;
  const auto Side = [](const Figure &F) {
    return F.Exactness == Bound::Unknown ? "unknown" : readable(F.Formula);
  };
  const std::string Both = Side(R.BytesIn) + " in, " + Side(R.BytesOut) + " out";
  const std::string Values = valuesOf(R.Sizes);
  if (Both.size() <= (Shown == Depth::Brief ? BriefLength : FullLength))
    To.push_back({"formula", {Both + (Values.empty() ? "" : ", with " + Values), Tone::Code}});
  else if (Shown == Depth::Full)
    To.push_back({"formula", {"too long to show; the JSON has it", Tone::Quiet}});
}

static void addObstacles(Facts &To, const Region &R, Depth Shown) {
  addRemarks(To, "blocked", R.Blockers, R, Shown);
  constexpr std::array Labels = {"parallel", "reduces", "conflict", "doubt"};
  if (Shown == Depth::Full && R.Parallel == Parallelism::Parallel)
    To.push_back({"parallel", "no iteration depends on another"});
  std::vector<Remark> Conflict = R.Conflict;
  llvm::erase_if(Conflict, [&](const Remark &Said) {
    return llvm::is_contained(R.Blockers, Said) || llvm::is_contained(R.BytesIn.Reasons, Said);
  });
  if (Shown == Depth::Full || (R.Parallel != Parallelism::Reduction && R.Blockers.empty()))
    addRemarks(To, Labels[static_cast<size_t>(R.Parallel)], Conflict, R, Shown);
}

static std::string runsOf(const Region &R) {
  const std::string Count = countOf(R.Launches).Text, Call = " in a call of '" + R.Function + "'";
  return Count.starts_with("depends") ? "how often" + Call + " " + Count : Count + " times" + Call;
}

Facts dataFacts(const Region &R, Depth Shown) {
  Facts Said{{R.Offloaded ? "needs" : "data", transferOf(R.BytesIn, R.BytesOut)}};
  addFormulas(Said, R, Shown);
  if (R.Offloaded)
    Said.push_back({"copies", transferOf(R.DeclaredIn, R.DeclaredOut) + ", as written"});
  Figure Imprecision = R.BytesIn + R.BytesOut + R.DeclaredIn + R.DeclaredOut;
  llvm::erase_if(Imprecision.Reasons,
                 [&](auto &Why) { return llvm::is_contained(R.Blockers, Why); });
  if (Shown == Depth::Full || R.Blockers.empty())
    addRemarks(Said, (R.BytesIn + R.BytesOut).Exactness == Bound::Unknown ? "because" : "inexact",
               Imprecision.Reasons, R, Shown);

  std::vector<Remark> Others;
  for (const Reach &Other : R.OtherSizes)
    Others.push_back(
        {Other.Sizes.empty() ? Location() : Other.Sizes.front().Origin.Where,
         (valuesOf(Other.Sizes).empty() ? "in another call" : "with " + valuesOf(Other.Sizes)) +
             ": " + transferOf(Other.BytesIn, Other.BytesOut)});
  addRemarks(Said, "also", Others, R, Shown);
  if (R.Launches.Exactness != Bound::Unknown && R.Launches.Formula != "1")
    Said.push_back({"runs", runsOf(R)});
  addObstacles(Said, R, Shown);
  return Said;
}

static void addTimes(Facts &To, const Result &Whole, const Estimate &On, const Times &T) {
  To.push_back(
      {"time", llvm::formatv("{0} on {1}: copies {2}, launch {3}, kernel {4}", seconds(T.Total),
                             On.Device, seconds(T.Transfer), seconds(T.Overhead), seconds(T.Kernel))
                   .str()});
  if (const auto Time = launchAsWritten(&On); Time && seconds(*Time) != seconds(T.Total))
    To.push_back({"time", seconds(*Time) + " with the copies as written, which take " +
                              seconds(*On.DeclaredTransfer)});
  else if (On.PreservingCopy.value_or(0) > 0)
    To.push_back({"time", seconds(*On.PreservingCopy) +
                              " more for a copy in that keeps what it does not write"});
  const bool Scales = On.HostOneCore && seconds(*On.HostOneCore) != seconds(T.Host);
  To.push_back({"time", seconds(T.Host) + " on " + Whole.Host.Name +
                            (On.HostIsMeasured ? ", as measured" : "") +
                            (Scales ? " (" + seconds(*On.HostOneCore) + " on one core)" : "")});
  if (On.TotalRange && !On.RangeCause.empty())
    To.push_back({"range", seconds(On.TotalRange->Low) + " to " + seconds(On.TotalRange->High) +
                               ", because " + On.RangeCause});
  std::string Speedup = factor(T.speedup());
  if (On.SpeedupRange)
    Speedup += " (" + factor(On.SpeedupRange->Low) + " to " + factor(On.SpeedupRange->High) + ")";
  if (T.Transfer > 0 && T.Kernel + T.Overhead > 0)
    Speedup += "; " + factor(T.Host / (T.Kernel + T.Overhead)) + " with the data already there";
  To.push_back({"speed-up", Speedup});
  if (On.BaselineKernel && T.Kernel > 0)
    To.push_back(
        {"baseline", llvm::formatv("the kernel is {0} than on {1}, where it {2} {3}",
                                   comparedTo(*On.BaselineKernel / T.Kernel), Whole.Baseline,
                                   On.BaselineIsMeasured ? "was measured at" : "takes",
                                   seconds(*On.BaselineKernel))
                         .str()});
}

static void addKernel(Facts &To, const Region &R, const Estimate &On, const Times &T) {
  std::string Limit = "bound by " + labelOf(T.BoundBy).str();
  if (On.Memory && On.Memory->Attainable > 0)
    Limit += llvm::formatv(
        "; DRAM runs at {0}, {1} of the attainable {2}", byteRate(On.Memory->Achieved),
        percent(On.Memory->Achieved / On.Memory->Attainable), byteRate(On.Memory->Attainable));
  To.push_back({"kernel", Limit});
  if (T.BoundBy == result::Limit::Dram && On.Memory && !On.Memory->Source.empty())
    To.push_back({"kernel", {"the attainable rate is " + On.Memory->Source, Tone::Quiet}});
  if (!On.Threads)
    return;
  std::string Threads =
      count(On.Threads->GlobalSize) + (On.Threads->GlobalSize == 1 ? " thread" : " threads");
  if (R.Iterations && countOf(*R.Iterations).Text != count(On.Threads->GlobalSize))
    Threads += " for " + countOf(*R.Iterations).Text + " iterations";
  To.push_back({"kernel", llvm::formatv("{0} in groups of {1}, SIMD width {2}, occupancy {3}",
                                        Threads, On.Threads->LocalSize, On.Threads->SimdWidth,
                                        percent(On.Threads->Share))
                              .str()});
}

static void addBreakEven(Facts &To, const Region &R, const BreakEven &Pays) {
  if (Pays.FromSize)
    To.push_back({"pays", "from about " + R.MainSize + " = " + count(*Pays.FromSize)});
  else if (!Pays.NeverBecause.empty())
    To.push_back({"pays", (Pays.Launches ? "never in one launch, because " : "never, because ") +
                              Pays.NeverBecause});
  if (Pays.Launches.value_or(0) > 1)
    To.push_back({"pays", "after " + count(std::ceil(*Pays.Launches)) +
                              " launches on data that stays on the device"});
}

Facts timeFacts(const Result &Whole, const Region &R, const Estimate &On) {
  Facts Said;
  const Verdict Judgement = verdictOf(R, &On);
  if (!mayRunOnDevice(Judgement)) {
    if (On.Time)
      Said.push_back({"time", seconds(On.Time->Host) + " on " + Whole.Host.Name});
    return Said;
  }
  if (On.Time) {
    addTimes(Said, Whole, On, *On.Time);
    addKernel(Said, R, On, *On.Time);
  } else if (!On.WhyNoTime.empty() && Judgement != Verdict::NeedsSize) {
    Said.push_back({"time", "none on " + On.Device + ": " + On.WhyNoTime});
  }
  addBreakEven(Said, R, On.PaysFrom);
  for (const std::string &Advice : On.Advice)
    Said.push_back({"advice", Advice});
  return Said;
}

Facts closingFacts(const Region &R, Depth Shown) {
  Facts Said;
  if (Shown == Depth::Brief && R.BytesIn.Exactness == Bound::Unknown &&
      R.BytesOut.Exactness == Bound::Unknown)
    return Said;
  addRemarks(Said, "assumes", R.Assumptions, R, Shown);
  const std::string Options = paramsFor(unboundSizes(R));
  if (Options.size() > BriefLength)
    Said.push_back({"hint", "for numbers, give --param each size that the JSON lists as unbound"});
  else if (!Options.empty())
    Said.push_back({"hint", "pass " + Options + " for numbers"});
  return Said;
}

} // namespace offload::report
