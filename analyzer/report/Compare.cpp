//===- Compare.cpp - What changed between two results ---------------------===//
//
// A regression stops a merge, so it is claimed only for what the program does
// today, or for losing sight of that. Growth that comes from larger sizes, or
// from offloading more, is shown and passes.
//
//===----------------------------------------------------------------------===//

#include "analyzer/report/Compare.h"

#include "analyzer/report/CompareOperations.h"
#include "analyzer/report/Outline.h"
#include "analyzer/report/Wording.h"
#include "analyzer/result/FormulaText.h"

#include "llvm/Support/xxhash.h"

namespace offload::report {
namespace {

using namespace result;

/// Less than the rounding of a printed time.
constexpr double LeastTimeChange = 0.01;
/// Growth is shown as one ratio if its most is within this factor of its least.
constexpr double SteadySpread = 1.01;

/// After over before, at its least and its most.
struct Growth {
  double Least, Most;
};

double ratio(double Before, double After) {
  if (Before == After)
    return 1;
  return Before > 0 ? After / Before : INFINITY;
}

/// A made-up trip count is named after its loop's line, which any edit above it moves.
std::string withoutLines(llvm::StringRef Formula) {
  constexpr llvm::StringLiteral MadeUp = "trips_";
  const auto Parts = llvm::to_vector(llvm::split(Formula, MadeUp));
  std::string Text = Parts.front().str();
  for (const llvm::StringRef Rest : llvm::drop_begin(Parts))
    Text += (MadeUp + Rest.drop_while(llvm::isDigit)).str();
  return Text;
}

/// From a thousand to about a million, and the same for a name in both results.
double probedSize(llvm::StringRef Name, unsigned Probe) {
  constexpr double Smallest = 1000;
  constexpr unsigned MostDoublings = 10;
  const uint64_t Hash = llvm::xxh3_64bits(Name.str() + std::to_string(Probe));
  return std::ldexp(Smallest, static_cast<int>(Hash % (MostDoublings + 1)));
}

/// Formulas are tried at large sizes in varying proportions, so n against m is no clear growth.
std::optional<Growth> growthOf(const Figure &Before, const Figure &After) {
  if (Before.Exactness == Bound::Unknown || After.Exactness == Bound::Unknown)
    return std::nullopt;
  if (Before.Value && After.Value) {
    const double Ratio = ratio(toDouble(*Before.Value), toDouble(*After.Value));
    return Growth{Ratio, Ratio};
  }
  constexpr unsigned Probes = 32;
  Growth Seen{INFINITY, 0};
  for (unsigned Probe = 0; Probe < Probes; ++Probe) {
    const auto SizeOf = [&](llvm::StringRef Name) { return probedSize(Name, Probe); };
    const auto Old = evaluateFormula(withoutLines(Before.Formula), SizeOf);
    const auto New = evaluateFormula(withoutLines(After.Formula), SizeOf);
    // A number may hide a size that the other side leaves unbound.
    const auto Hides = [](const Figure &F) { return F.Value && *F.Value != 0 && !F.hasSizes(); };
    if (!Old || !New || Hides(Before) || Hides(After))
      return std::nullopt;
    Seen = {std::min(Seen.Least, ratio(*Old, *New)), std::max(Seen.Most, ratio(*Old, *New))};
  }
  return Seen;
}

const Estimate *timedOn(const Region &R, const std::string &Device) {
  const auto Found = llvm::find_if(R.Estimates, [&](auto &On) { return On.Device == Device; });
  return Found != R.Estimates.end() && Found->Time ? &*Found : nullptr;
}

bool sameSizes(const Region &Before, const Region &After) {
  return llvm::all_of(After.Sizes, [&](const Size &New) {
    return llvm::none_of(Before.Sizes, [&](const Size &Old) {
      return Old.Name == New.Name && Old.Value != New.Value;
    });
  });
}

bool failedIn(const Result &R, llvm::StringRef File) {
  return llvm::any_of(R.FailedFiles, [&](const FailedFile &F) { return F.File == File; });
}

/// Nothing where growth is never a regression.
using Threshold = std::optional<double>;

class Comparer {
public:
  Comparer(const Result &Before, const Result &After, const CompareOptions &How)
      : Before(Before), After(After), How(How), Old(Before), New(After),
        Same(match(Before, After, How.RenamedFiles)), Found{&Before, &After} {
    Found.Judged = std::ranges::equal(Before.FailedFiles, After.FailedFiles, {}, &FailedFile::File,
                                      &FailedFile::File);
  }

  Comparison run() && {
    findings();
    addedAndRemoved();
    for (const auto &[Was, Fn] : Same.Functions.Pairs)
      function(*Was, *Fn);
    for (const auto &[Was, Region] : Same.Regions.Pairs)
      region(*Was, *Region);
    for (const auto &[Was, Plan] : Same.Plans.Pairs) {
      about(Plan->Where, "plan for '" + Plan->Root + "'");
      if (Was->TimeAfter && Plan->TimeAfter)
        time("time after offloading", *Was->TimeAfter, *Plan->TimeAfter, std::nullopt);
    }
    compareOperations(Same, Found);
    // Copying less is no gain if the program no longer works.
    if (llvm::any_of(Found.NewFindings,
                     [](const Finding *F) { return F->Level == Severity::Error; }) ||
        llvm::any_of(Found.Changes, [](const Change &C) { return C.Kind == Trend::Regression; }))
      for (Change &Item : Found.Changes)
        Item.Kind = std::max(Item.Kind, Trend::Neutral);
    llvm::stable_sort(Found.Changes,
                      [](const Change &A, const Change &B) { return A.Kind > B.Kind; });
    caveats();
    return std::move(Found);
  }

private:
  void findings() {
    llvm::copy_if(Same.Findings.Added, std::back_inserter(Found.NewFindings),
                  [&](const Finding *F) { return !failedIn(Before, F->Where.File); });
    llvm::copy_if(Same.Findings.Removed, std::back_inserter(Found.FixedFindings),
                  [&](const Finding *F) { return !failedIn(After, F->Where.File); });
    llvm::stable_sort(Found.NewFindings, [](auto *A, auto *B) { return A->Level > B->Level; });
  }

  static bool isInner(const Outline &Regions, const Region &R) {
    return Regions.of(R).Plays == Entry::Role::Within;
  }

  void addedAndRemoved() {
    for (const Region *R : Same.Regions.Added) {
      OffloadsMore |= R->Offloaded;
      if (!isInner(New, *R) && !failedIn(Before, R->Where.File))
        Found.AddedRegions.push_back(R);
    }
    for (const Region *R : Same.Regions.Removed)
      if (!isInner(Old, *R) && !failedIn(After, R->Where.File))
        Found.RemovedRegions.push_back(R);
    for (const auto &[Was, Region] : Same.Regions.Pairs)
      OffloadsMore |= Region->Offloaded && !Was->Offloaded;
  }

  /// Copies are judged by whole calls: moving one from a data region to a kernel changes nothing.
  void function(const Function &Was, const Function &Fn) {
    const Figure Copied = Was.DeclaredIn + Was.DeclaredOut, Copies = Fn.DeclaredIn + Fn.DeclaredOut;
    if (Copied.isZero() && Copies.isZero())
      return;
    about(Fn.Where, "call of '" + functionOf(Fn.Name, Fn.Instantiation) + "'");
    const bool Explained =
        Copied.isZero() ||
        (OffloadsMore && withoutLines(Was.Launches.Formula) != withoutLines(Fn.Launches.Formula));
    figure("bytes copied", Copied, Copies, bytesOf, Explained ? Threshold() : How.BytesThreshold);
    figure("launches", Was.Launches, Fn.Launches, countOf,
           Explained ? Threshold() : How.LaunchesThreshold);
    if (Was.ExcessTransfer && Fn.ExcessTransfer && sameDevice())
      time("time in needless copies", *Was.ExcessTransfer, *Fn.ExcessTransfer, std::nullopt);
  }

  void region(const Region &Was, const Region &Region) {
    about(Region.Where, subjectOf(Region));
    parallelism(Was, Region);
    if (isInner(Old, Was) && isInner(New, Region) && Was.Offloaded == Region.Offloaded)
      return;
    if (Was.Offloaded != Region.Offloaded)
      add("runs on", Was.Offloaded ? "the device" : "the host",
          Region.Offloaded ? "the device" : "the host", std::nullopt,
          Was.Offloaded && !OffloadsMore ? Trend::Regression : Trend::Neutral);
    const bool Offloaded = Was.Offloaded && Region.Offloaded;
    // A kernel may come to touch more, but not to hide what it touches.
    const Threshold Known = Offloaded ? Threshold(INFINITY) : std::nullopt;
    figure("bytes in", Was.BytesIn, Region.BytesIn, bytesOf, Known);
    figure("bytes out", Was.BytesOut, Region.BytesOut, bytesOf, Known);
    figure("launches", Was.Launches, Region.Launches, countOf, std::nullopt);
    if (Offloaded)
      figure("bytes copied", Was.DeclaredIn + Was.DeclaredOut,
             Region.DeclaredIn + Region.DeclaredOut, bytesOf, std::nullopt);
    times(Was, Region, Offloaded);
  }

  void times(const Region &Was, const Region &Region, bool Offloaded) {
    const Estimate *Now = firstEstimate(Region);
    const Estimate *Then = Now && Now->Time ? timedOn(Was, Now->Device) : nullptr;
    if (!Then || !Then->Time || !Now->Time || Region.Parallel == Parallelism::Serial)
      return;
    if (!Offloaded) {
      time("time if offloaded", Then->Time->Total, Now->Time->Total, std::nullopt);
      return;
    }
    const bool Sure = Then->RangeCause.empty() && Now->RangeCause.empty() &&
                      sameSizes(Was, Region) && Before.ToolVersion == After.ToolVersion;
    time("kernel time", Then->Time->Kernel, Now->Time->Kernel,
         Sure ? How.TimeThreshold : Threshold());
    if (Then->DeclaredTransfer && Now->DeclaredTransfer)
      time("copy time", *Then->DeclaredTransfer, *Now->DeclaredTransfer, std::nullopt);
  }

  void parallelism(const Region &Was, const Region &Region) {
    if (Was.Parallel == Region.Parallel)
      return;
    Trend Turn = Trend::Neutral;
    if (isParallel(Was) != isParallel(Region))
      Turn = isParallel(Region) ? Trend::Better : Trend::Worse;
    // A print added to a small loop is no regression.
    const bool Mattered = verdictOf(Was, firstEstimate(Was)) <= Verdict::Offloaded;
    if (Turn == Trend::Worse && Region.Parallel == Parallelism::Serial && !isInner(Old, Was) &&
        (Region.Blockers.empty() || Mattered))
      Turn = Trend::Regression;
    add("parallelism", nameOf(Was.Parallel).str(), nameOf(Region.Parallel).str(), std::nullopt,
        Turn);
  }

  void figure(const char *What, const Figure &Was, const Figure &F, Phrase (*Say)(const Figure &),
              Threshold Allowed) {
    const bool BothBound = Was.Value && F.Value,
               SameFormula = withoutLines(Was.Formula) == withoutLines(F.Formula);
    if (Was.Exactness == F.Exactness && (BothBound ? Was.Value == F.Value : SameFormula))
      return;
    if (Was.Exactness == Bound::Unknown && F.Exactness == Bound::Unknown)
      return;
    Trend Turn = Trend::Neutral;
    if (F.Exactness == Bound::Unknown)
      Turn = Allowed ? Trend::Regression : Trend::Worse;
    const std::optional<Growth> Grew = growthOf(Was, F);
    if (Grew && Grew->Most < 1 && Was.Exactness == F.Exactness)
      Turn = Trend::Better;
    if (Grew && Grew->Least > 1)
      Turn =
          Allowed && !SameFormula && Grew->Least > 1 + *Allowed ? Trend::Regression : Trend::Worse;
    const bool Steady =
        Grew && std::isfinite(Grew->Most) && Grew->Most <= Grew->Least * SteadySpread;
    add(What, Say(Was).Text, Say(F).Text, Steady ? std::optional(Grew->Least) : std::nullopt, Turn);
  }

  void time(const char *What, double Was, double Kind, Threshold Allowed) {
    const double Ratio = ratio(Was, Kind);
    if (std::abs(Ratio - 1) <= std::min(LeastTimeChange, How.TimeThreshold))
      return;
    const Trend Worse = Allowed && Ratio > 1 + *Allowed ? Trend::Regression : Trend::Worse;
    add(What, seconds(Was), seconds(Kind),
        std::isfinite(Ratio) ? std::optional(Ratio) : std::nullopt,
        Ratio < 1 ? Trend::Better : Worse);
  }

  void about(const Location &Where, std::string Subject) { Current = {Where, std::move(Subject)}; }

  void add(const char *What, std::string Was, std::string Text, std::optional<double> Ratio,
           Trend Turn) {
    if (!Found.Judged)
      Turn = std::min(Turn, Trend::Worse);
    Found.Changes.push_back(
        {Current.Where, Current.Text, What, std::move(Was), std::move(Text), Ratio, Turn});
  }

  bool sameDevice() const {
    return Before.Devices.empty() || After.Devices.empty() ||
           Before.Devices.front().Name == After.Devices.front().Name;
  }

  void caveats() {
    if (!After.Devices.empty() && !Before.Devices.empty() &&
        llvm::none_of(Before.Devices, [&](auto &D) { return D.Name == After.Devices[0].Name; }))
      Found.Caveats.push_back("times are not compared: one result is for " +
                              Before.Devices[0].Name + ", the other for " + After.Devices[0].Name);
    if (Before.ToolVersion != After.ToolVersion && !Found.Changes.empty())
      Found.Caveats.push_back("the results come from versions " + Before.ToolVersion + " and " +
                              After.ToolVersion + " of the tool, which may explain a change");
    for (const FailedFile &Failed : Before.FailedFiles)
      Found.Caveats.push_back(Failed.File.str() +
                              " could not be analysed before, so it is left out");
    for (const FailedFile &Failed : After.FailedFiles)
      if (!failedIn(Before, Failed.File))
        Found.Caveats.push_back(Failed.File.str() + " cannot be analysed now, so it is left out");
    if (!Found.Judged && !Found.empty())
      Found.Caveats.emplace_back("nothing counts as a regression, since a file that is left out "
                                 "may hold the sizes or the data regions of the others");
  }

  const Result &Before, &After;
  const CompareOptions &How;
  Outline Old, New;
  Matching Same;
  Comparison Found;
  Remark Current; ///< The place and subject of the changes being added.
  bool OffloadsMore = false;
};

} // namespace

bool Comparison::empty() const {
  return NewFindings.empty() && FixedFindings.empty() && Changes.empty() && AddedRegions.empty() &&
         RemovedRegions.empty() && Kernels.Judged == Kernels.Changed &&
         Copies.Judged == Copies.Changed;
}

unsigned Comparison::regressions() const {
  if (!Judged)
    return 0;
  return StoppingRemarks.size() +
         llvm::count_if(NewFindings, [](const Finding *F) { return F->Level > Severity::Remark; }) +
         llvm::count_if(Changes, [](const Change &C) { return C.Kind == Trend::Regression; });
}

Comparison compare(const Result &Before, const Result &After, const CompareOptions &How) {
  return Comparer(Before, After, How).run();
}

} // namespace offload::report
