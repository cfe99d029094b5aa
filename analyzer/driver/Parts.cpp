#include "analyzer/driver/Parts.h"

#include "analyzer/advice/plan/Plan.h"
#include "analyzer/driver/OutcomeCache.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/ir/Dump.h"
#include "analyzer/program/Digest.h"
#include "analyzer/program/Parts.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::driver {

std::string nameOf(const evaluate::Param &Given) { return Given.Function + ":" + Given.Name; }

advice::Runner runnerFor(const Settings &With, Crashes &Faults) {
  return {[&](size_t Count, auto Job) { forEachInParallel(Count, With.Jobs, Job); },
          [&](const ir::Function &Code, auto Job) { return Faults.survives(Code, Job); }};
}

advice::Subject subjectOf(const evaluate::Evaluation &Done, const Settings &With) {
  const program::Definition &Function = *Done.Root;
  return {Function.Code,
          Done.Tree.get(),
          isRoot(Function),
          isReported(*Function.Code, With),
          Function.AddressTaken || Function.Recursive,
          Function.Namesake};
}

namespace {

/// One run over a linked program.
struct Run {
  const program::Program &Linked;
  const Settings &With;
  const advice::Targets &For;
  const Selection Chosen{Linked, With};

  Outcome analyze(const program::Part &Each, unsigned Jobs) const;
  std::string keyOf(const program::Part &Each, const PartCache &Kept,
                    const llvm::StringMap<std::string> &Digests) const;
  uint64_t statementsIn(const program::Part &Each) const;
};

Outcome Run::analyze(const program::Part &Each, unsigned Jobs) const {
  Settings Own = With;
  Own.Jobs = Jobs;
  Crashes Faults;
  const auto Trees = evaluateFunctions(Linked, Each.Functions, Chosen, Own, Faults);
  Outcome Done;
  std::vector<advice::Subject> Subjects;
  llvm::DenseSet<const ir::RegionMark *> InsideKernels;
  std::set<std::string> Unmatched;
  for (const evaluate::Param &Given : With.Inputs.Params)
    Unmatched.insert(nameOf(Given));
  for (const evaluate::Evaluation &Made : Trees) {
    Subjects.push_back(subjectOf(Made, With));
    InsideKernels.insert_range(Made.InsideKernels);
    for (const evaluate::Param *Used : Made.UsedParams)
      Unmatched.erase(nameOf(*Used));
    if (With.DumpEffects && Subjects.back().Reported)
      ir::dump(*Made.Tree, llvm::outs());
  }
  Done.Warnings.assign(Unmatched.begin(), Unmatched.end());
  if (With.DumpEffects)
    return Done;

  const advice::Runner Runs = runnerFor(Own, Faults);
  advice::survey(Subjects, InsideKernels, For, Runs, Done.Report);
  const bool HasProgram =
      !With.Functions.empty() || !Linked.hasMain() ||
      llvm::any_of(Each.Functions, [](auto *Function) { return Function->isMain(); });
  if (!Subjects.empty() && With.OnlyFile.empty() && HasProgram)
    Faults.survives(*Subjects.front().Code, [&] {
      Done.Report.Plans = advice::planPrograms(
          Subjects, For, {.FromReported = !With.Functions.empty()}, Done.Report.Regions, Runs);
    });
  Done.Report.FailedFiles = Faults.list();
  advice::describeTargets(For, Done.Report);
  return Done;
}

std::string Run::keyOf(const program::Part &Each, const PartCache &Kept,
                       const llvm::StringMap<std::string> &Digests) const {
  // A comment in any file can give a size.
  std::string Facts = Chosen.Affordable.key();
  for (const evaluate::Param &Given : With.Inputs.Params)
    Facts += llvm::formatv("\n{0}={1} {2}:{3}", nameOf(Given), toString(Given.Value),
                           Given.Origin.Where.File, Given.Origin.Where.Line);
  std::vector<llvm::StringRef> Parts{Kept.SettingsKey, Facts, Each.Facts};
  for (const ir::Unit *Used : Each.RestsOn)
    Parts.emplace_back(Digests.at(Used->File));
  return program::digest(Parts);
}

uint64_t Run::statementsIn(const program::Part &Each) const {
  uint64_t Sum = 0;
  for (const program::Definition *Function : Each.Functions)
    if (Chosen.Needed.contains(Function) ||
        (Function->ReachesRegions && !Function->Code->Maker.empty()))
      Sum += std::min(Function->InlinedSize, evaluate::MaxSteps);
  return Sum;
}

/// A part that is large among \p Wanted gets every thread. The small ones get one each.
void inTurnOrTogether(const Run &Whole, llvm::ArrayRef<program::Part> Parts,
                      llvm::ArrayRef<size_t> Wanted,
                      llvm::function_ref<void(size_t, unsigned)> Job) {
  const unsigned Jobs = Whole.With.DumpEffects ? 1 : Whole.With.Jobs;
  uint64_t Total = 0;
  for (const size_t Index : Wanted)
    Total += Whole.statementsIn(Parts[Index]);
  std::vector<size_t> Small;
  for (const size_t Index : Wanted)
    if (Jobs == 1 || Whole.statementsIn(Parts[Index]) * 4 * Jobs > Total)
      Job(Index, Jobs);
    else
      Small.push_back(Index);
  forEachInParallel(Small.size(), Jobs, [&](size_t Next) { Job(Small[Next], 1); });
}

} // namespace

std::vector<Outcome> analyzeParts(const program::Program &Linked, const Settings &With,
                                  const advice::Targets &For,
                                  const llvm::StringMap<std::string> &Digests,
                                  const std::optional<PartCache> &Kept) {
  const Run Whole{Linked, With, For};
  std::vector<program::Part> Parts = program::splitIntoParts(Linked);
  llvm::erase_if(Parts, [&](const program::Part &Each) { return Whole.statementsIn(Each) == 0; });
  // The only part's result is the whole run's, which is kept already.
  const bool Keeps = Kept && Parts.size() > 1;
  std::vector<std::string> Keys(Parts.size());
  std::vector<std::optional<Outcome>> Found(Parts.size());
  forEachInParallel(Keeps ? Parts.size() : 0, With.Jobs, [&](size_t Index) {
    Keys[Index] = Whole.keyOf(Parts[Index], *Kept, Digests);
    Found[Index] = findOutcome(Kept->In, Keys[Index]);
  });
  const auto Missing =
      llvm::filter_to_vector(llvm::seq(Parts.size()), [&](size_t Index) { return !Found[Index]; });
  inTurnOrTogether(Whole, Parts, Missing, [&](size_t Index, unsigned Jobs) {
    Found[Index] = Whole.analyze(Parts[Index], Jobs);
    if (Keeps)
      storeOutcome(Kept->In, Keys[Index], *Found[Index]);
  });
  std::vector<Outcome> Done;
  for (std::optional<Outcome> &Each : Found)
    Done.push_back(std::move(*Each));
  return Done;
}

} // namespace offload::driver
