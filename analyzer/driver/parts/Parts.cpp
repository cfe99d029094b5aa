#include "analyzer/driver/parts/Parts.h"

#include "analyzer/advice/figures/MissingSizes.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Figures.h"
#include "analyzer/driver/parts/Plans.h"
#include "analyzer/ir/Dump.h"
#include "analyzer/ir/Verify.h"
#include "analyzer/polyhedral/Dump.h"
#include "analyzer/program/Parts.h"
#include "analyzer/residency/Dump.h"

namespace offload::driver {
namespace {

/// One run over a linked program.
struct Run {
  const program::Program &Linked;
  const Settings &Config;
  const advice::Targets &Machines;
  const Selection &Chosen;
  Memo &Kept;

  PartsAnalysed analyze(const program::Part &Part, unsigned Jobs) const;
  uint64_t statementsIn(const program::Part &Part) const;
};

void dumpEffects(const ir::EffectTree &Tree) {
  ir::dump(Tree, llvm::outs());
  for (const auto &[Where, Fault] : ir::findFaults(Tree))
    llvm::outs() << "fault at line " << Where.Line << ": " << Fault << '\n';
}

/// A block copy is no loop of the user's, so it is reported only where a plan speaks of it.
void dropBlocks(const program::Part &Part, result::Result &Report) {
  llvm::DenseSet<std::pair<llvm::StringRef, unsigned>> Blocks;
  for (const program::Definition *Function : Part)
    if (Function->ReachesRegions)
      forEachMark(*Function, [&](const ir::RegionMark &Mark) {
        if (Mark.BlockElement)
          Blocks.insert({Mark.Where.File, Mark.Where.Begin});
      });
  llvm::StringSet<> Named;
  for (const result::Plan &Plan : Report.Plans) {
    Named.insert_range(llvm::map_range(Plan.Moves, std::mem_fn(&result::Plan::Move::Region)));
    Named.insert_range(llvm::map_range(Plan.Stays, std::mem_fn(&result::Plan::Stay::Region)));
  }
  llvm::erase_if(Report.Regions, [&](const result::Region &Region) {
    return Blocks.contains({Region.Where.File, Region.Where.Begin}) && !Named.contains(Region.Id);
  });
}

PartsAnalysed Run::analyze(const program::Part &Part, unsigned Jobs) const {
  Settings Own = Config;
  Own.Jobs = Jobs;
  Crashes Faults;
  Forest Trees(Linked, Part, Chosen, Own, Kept, Faults);
  PartsAnalysed Done;
  for (Forest::Member *Made : Trees.members()) {
    Done.UsedParams.insert_range(Made->Seen.UsedParams);
    llvm::append_range(Done.Warnings, Made->Seen.Warnings);
    if (Made->Function.isMain() || !Linked.hasMain())
      llvm::append_range(Done.Report.MissingSizes, Made->Seen.MissingSizes);
    if (!Config.DumpEffects || !isReported(*Made->Function.Code, Config))
      continue;
    if (Config.DumpSets)
      polyhedral::dump(*Trees.evaluationOf(*Made).Tree, llvm::outs());
    else if (!Config.DumpResidency)
      dumpEffects(*Trees.evaluationOf(*Made).Tree);
    else if (Made->Seen.UsesDevice && isRoot(Made->Function))
      residency::dump(*Trees.evaluationOf(*Made).Tree, llvm::outs());
  }
  if (Config.DumpEffects)
    return Done;

  const bool HasProgram = !Config.Functions.empty() || !Linked.hasMain() ||
                          std::ranges::any_of(Part, &program::Definition::isMain);
  // The plan of one program has little to do in parallel, so it runs beside the figures.
  std::vector<result::Plan> Plans;
  forEachInParallel(Config.OnlyFile.empty() && HasProgram && !Config.ForEveryInput ? 2 : 1, Jobs,
                    [&](size_t Task) {
                      if (Task == 0)
                        addFigures(Trees, Machines, Done.Report);
                      else
                        Plans = makePlans(Trees, Machines);
                    });
  Done.Report.Plans = std::move(Plans);
  dropBlocks(Part, Done.Report);
  Done.Report.FailedFiles = Faults.list();
  Kept.store(Part, Jobs);
  return Done;
}

uint64_t Run::statementsIn(const program::Part &Part) const {
  uint64_t Sum = 0;
  for (const program::Definition *Function : Part)
    if (Chosen.Needed.contains(Function) ||
        (Function->ReachesRegions && !Function->Code->Maker.empty()))
      Sum += std::min(Function->InlinedSize, evaluate::MaxSteps);
  return Sum;
}

/// A large part gets every thread. The small ones get one each.
std::vector<PartsAnalysed> inTurnOrTogether(const Run &Whole, llvm::ArrayRef<program::Part> Parts) {
  const unsigned Jobs = Whole.Config.DumpEffects ? 1 : Whole.Config.Jobs;
  uint64_t Total = 0;
  for (const program::Part &Part : Parts)
    Total += Whole.statementsIn(Part);
  std::vector<PartsAnalysed> Done(Parts.size());
  std::vector<size_t> Small;
  for (const auto &[Index, Item] : llvm::enumerate(Parts))
    if (Jobs == 1 || Whole.statementsIn(Item) * 4 * Jobs > Total)
      Done[Index] = Whole.analyze(Item, Jobs);
    else
      Small.push_back(Index);
  forEachInParallel(Small.size(), Jobs,
                    [&](size_t Next) { Done[Small[Next]] = Whole.analyze(Parts[Small[Next]], 1); });
  return Done;
}

} // namespace

PartsAnalysed analyzeParts(const program::Program &Linked, const Settings &Config,
                           const advice::Targets &Machines,
                           const std::optional<AnswerCache> &Kept) {
  const Selection Chosen(Linked, Config);
  Memo Answers = Kept ? Memo(*Kept, Linked, Chosen, Config) : Memo();
  const Run Whole{Linked, Config, Machines, Chosen, Answers};
  std::vector<program::Part> Parts = program::splitIntoParts(Linked);
  llvm::erase_if(Parts, [&](const program::Part &Part) { return Whole.statementsIn(Part) == 0; });

  PartsAnalysed All;
  for (PartsAnalysed &Part : inTurnOrTogether(Whole, Parts)) {
    const auto Gather = [&](auto Member) {
      llvm::move(Part.Report.*Member, std::back_inserter(All.Report.*Member));
    };
    Gather(&result::Result::Regions);
    Gather(&result::Result::Functions);
    Gather(&result::Result::Findings);
    Gather(&result::Result::Operations);
    Gather(&result::Result::Plans);
    Gather(&result::Result::FailedFiles);
    Gather(&result::Result::MissingSizes);
    llvm::append_range(All.Warnings, Part.Warnings);
    All.UsedParams.insert_range(Part.UsedParams.keys());
  }
  advice::rankMissingSizes(All.Report.MissingSizes);
  if (Kept)
    Kept->Disk.prune(Answers.bytesStored());
  if (!Chosen.OnlyForecast)
    return All;
  // Only the regions can stand in for a plan, or tell which names a parameter could have had.
  if (All.Report.Plans.size() < Machines.Devices.size() ||
      !llvm::all_of(Config.Inputs.Params, [&](const evaluate::Param &Given) {
        return All.UsedParams.contains(nameOf(Given));
      })) {
    Settings InFull = Config;
    InFull.OnlyForecast = false;
    return analyzeParts(Linked, InFull, Machines, Kept);
  }
  All.Report.Regions = listRegions(Linked, Config);
  All.OnlyForecast = true;
  return All;
}

} // namespace offload::driver
