#include "analyzer/driver/parts/Parts.h"

#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Figures.h"
#include "analyzer/driver/parts/Plans.h"
#include "analyzer/ir/Dump.h"
#include "analyzer/program/Parts.h"

namespace offload::driver {
namespace {

/// One run over a linked program.
struct Run {
  const program::Program &Linked;
  const Settings &With;
  const advice::Targets &For;
  const Selection &Chosen;
  Memo &Kept;

  PartsAnalysed analyze(const program::Part &Each, unsigned Jobs) const;
  uint64_t statementsIn(const program::Part &Each) const;
};

PartsAnalysed Run::analyze(const program::Part &Each, unsigned Jobs) const {
  Settings Own = With;
  Own.Jobs = Jobs;
  Crashes Faults;
  Forest Trees(Linked, Each, Chosen, Own, Kept, Faults);
  PartsAnalysed Done;
  for (Forest::Member *Made : Trees.members()) {
    Done.UsedParams.insert_range(Made->Seen.UsedParams);
    if (With.DumpEffects && isReported(*Made->Function.Code, With))
      ir::dump(*Trees.evaluationOf(*Made).Tree, llvm::outs());
  }
  if (With.DumpEffects)
    return Done;

  const bool HasProgram = !With.Functions.empty() || !Linked.hasMain() ||
                          std::ranges::any_of(Each, &program::Definition::isMain);
  // The plan of one program has little to do in parallel, so it runs beside the figures.
  std::vector<result::Plan> Plans;
  forEachInParallel(With.OnlyFile.empty() && HasProgram ? 2 : 1, Jobs, [&](size_t Task) {
    if (Task == 0)
      addFigures(Trees, For, Done.Report);
    else
      Plans = makePlans(Trees, For);
  });
  Done.Report.Plans = std::move(Plans);
  Done.Report.FailedFiles = Faults.list();
  Kept.store(Each, Jobs);
  return Done;
}

uint64_t Run::statementsIn(const program::Part &Each) const {
  uint64_t Sum = 0;
  for (const program::Definition *Function : Each)
    if (Chosen.Needed.contains(Function) ||
        (Function->ReachesRegions && !Function->Code->Maker.empty()))
      Sum += std::min(Function->InlinedSize, evaluate::MaxSteps);
  return Sum;
}

/// A large part gets every thread. The small ones get one each.
std::vector<PartsAnalysed> inTurnOrTogether(const Run &Whole, llvm::ArrayRef<program::Part> Parts) {
  const unsigned Jobs = Whole.With.DumpEffects ? 1 : Whole.With.Jobs;
  uint64_t Total = 0;
  for (const program::Part &Each : Parts)
    Total += Whole.statementsIn(Each);
  std::vector<PartsAnalysed> Done(Parts.size());
  std::vector<size_t> Small;
  for (const auto &[Index, Each] : llvm::enumerate(Parts))
    if (Jobs == 1 || Whole.statementsIn(Each) * 4 * Jobs > Total)
      Done[Index] = Whole.analyze(Each, Jobs);
    else
      Small.push_back(Index);
  forEachInParallel(Small.size(), Jobs,
                    [&](size_t Next) { Done[Small[Next]] = Whole.analyze(Parts[Small[Next]], 1); });
  return Done;
}

} // namespace

PartsAnalysed analyzeParts(const program::Program &Linked, const Settings &With,
                           const advice::Targets &For, const std::optional<Shelf> &Kept) {
  const Selection Chosen(Linked, With);
  Memo Answers = Kept ? Memo(*Kept, Linked, Chosen, With) : Memo();
  const Run Whole{Linked, With, For, Chosen, Answers};
  std::vector<program::Part> Parts = program::splitIntoParts(Linked);
  llvm::erase_if(Parts, [&](const program::Part &Each) { return Whole.statementsIn(Each) == 0; });

  PartsAnalysed All;
  for (PartsAnalysed &Each : inTurnOrTogether(Whole, Parts)) {
    const auto Gather = [&](auto Member) {
      llvm::move(Each.Report.*Member, std::back_inserter(All.Report.*Member));
    };
    Gather(&result::Result::Regions);
    Gather(&result::Result::Functions);
    Gather(&result::Result::Findings);
    Gather(&result::Result::Plans);
    Gather(&result::Result::FailedFiles);
    All.UsedParams.insert_range(Each.UsedParams.keys());
  }
  if (Kept)
    Kept->In.prune(Answers.bytesStored());
  return All;
}

} // namespace offload::driver
