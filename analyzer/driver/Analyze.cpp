#include "analyzer/driver/Analyze.h"
#include "analyzer/advice/figures/Survey.h"
#include "analyzer/driver/Comments.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/driver/Trees.h"
#include "analyzer/evaluate/Naming.h"
#include "analyzer/frontend/syntax/Sources.h"
#include "analyzer/ir/Dump.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::driver {
namespace {

llvm::Error checkFunctionNames(const program::Program &Linked, const Settings &With) {
  for (const std::string &Wanted : With.Functions) {
    std::vector<llvm::StringRef> Names;
    for (const program::Definition &Each : Linked.functions())
      if (!Each.Code->InLibrary)
        Names.push_back(evaluate::namesFunction(Wanted, *Each.Code) ? llvm::StringRef(Wanted)
                                                                    : Each.Code->Name);
    if (!llvm::is_contained(Names, Wanted))
      return llvm::createStringError("--function '" + Wanted + "' names no function with a body" +
                                     didYouMean(Wanted, Names));
  }
  return llvm::Error::success();
}

void findUnusedParams(llvm::ArrayRef<evaluate::Evaluation> Trees, const Settings &With,
                      Analysis &Out) {
  std::set<std::string> Known;
  for (const result::Region &Each : Out.Report.Regions)
    for (const result::Size &Size : Each.Sizes) {
      std::string Name = Size.Name;
      llvm::erase(Name, ' ');
      Known.insert(std::move(Name));
    }
  for (const evaluate::Param &Given : With.Inputs.Params) {
    const bool IsElement = llvm::StringRef(Given.Name).contains('[') && Known.contains(Given.Name);
    auto Uses = [&](const evaluate::Evaluation &Each) {
      return llvm::any_of(Each.UsedParams, [&](const evaluate::Param *Used) {
        return Used->Name == Given.Name && Used->Function == Given.Function;
      });
    };
    if (!IsElement && llvm::none_of(Trees, Uses))
      Out.UnusedParams.push_back(Given);
  }
  Out.KnownSizes.assign(Known.begin(), Known.end());
}

llvm::Expected<advice::Targets> targetsOf(const Settings &With) {
  return advice::loadTargets({devicesDirectory(), With.Devices, With.Host, With.Baseline,
                              With.Toolchain, With.Timings, With.Sweep, With.Thresholds});
}

advice::Runner runnerFor(const Settings &With, Crashes &Faults) {
  return {[&](size_t Count, auto Job) { forEachInParallel(Count, With.Jobs, Job); },
          [&](const ir::Function &Code, auto Job) { return Faults.survives(Code, Job); }};
}

advice::Subject subjectOf(const evaluate::Evaluation &Done, const Settings &With) {
  const program::Definition &Function = *Done.Root;
  return {Function.Code, Done.Tree.get(), isRoot(Function), isReported(*Function.Code, With),
          Function.AddressTaken || Function.Recursive};
}

} // namespace

llvm::Expected<Analysis> analyze(std::vector<ir::Unit> Units, const Settings &With) {
  auto For = targetsOf(With);
  if (!For)
    return For.takeError();
  const program::Program Linked(std::move(Units));
  if (llvm::Error Failure = checkFunctionNames(Linked, With))
    return Failure;

  Analysis Done;
  Crashes Faults;
  const std::vector<evaluate::Evaluation> Trees = evaluateProgram(Linked, With, Faults);
  std::vector<advice::Subject> Subjects;
  llvm::DenseSet<const ir::RegionMark *> InsideKernels;
  for (const evaluate::Evaluation &Each : Trees) {
    Subjects.push_back(subjectOf(Each, With));
    InsideKernels.insert_range(Each.InsideKernels);
    if (With.DumpEffects && Subjects.back().Reported)
      ir::dump(*Each.Tree, llvm::outs());
  }
  if (With.DumpEffects)
    return Done;

  const advice::Runner Run = runnerFor(With, Faults);
  advice::survey(Subjects, InsideKernels, *For, Run, Done.Report);
  if (!Subjects.empty() && With.OnlyFile.empty())
    Faults.survives(*Subjects.front().Code, [&] {
      Done.Report.Plans = advice::planPrograms(
          Subjects, *For, {.FromReported = !With.Functions.empty()}, Done.Report.Regions, Run);
    });
  Done.Report.FailedFiles = Faults.list();
  std::set<std::string> StandIns;
  for (const ir::Unit &Each : Linked.units())
    StandIns.insert(Each.StandIns.begin(), Each.StandIns.end());
  Done.Report.StandInHeaders.assign(StandIns.begin(), StandIns.end());
  advice::describeTargets(*For, Done.Report);
  findUnusedParams(Trees, With, Done);
  return Done;
}

llvm::Expected<advice::Rewrite> rewriteProject(const Project &Opened,
                                               llvm::ArrayRef<Summary> Summaries,
                                               const advice::PlanRequest &Asked,
                                               program::FileSystemRef Files) {
  Settings With = Opened.With;
  auto For = targetsOf(With);
  if (!For)
    return For.takeError();
  const program::Program Linked(readUnits(Summaries, With.Jobs).Read);
  if (llvm::Error Failure = checkFunctionNames(Linked, With))
    return Failure;
  With.Inputs.Params = mergeParams(readComments(Linked.units()).Sizes, With.Inputs.Params);
  Crashes Faults;
  // A directive must hold for every caller, reported or not.
  const Settings Everything{.Inputs = With.Inputs, .Jobs = With.Jobs};
  const std::vector<evaluate::Evaluation> Trees = evaluateProgram(Linked, Everything, Faults);
  if (const auto Failed = Faults.list(); !Failed.empty())
    return llvm::createStringError(Failed.front().Message);
  const auto Subjects =
      llvm::map_to_vector(Trees, [&](const auto &Each) { return subjectOf(Each, With); });
  const auto Source =
      frontend::openSources(Opened.Commands, Linked.units(), standInDirectory(), std::move(Files));
  return advice::rewriteProgram(Subjects, *For, Asked, *Source, runnerFor(With, Faults));
}

} // namespace offload::driver
