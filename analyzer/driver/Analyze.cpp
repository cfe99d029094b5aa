#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Comments.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/parts/Forest.h"
#include "analyzer/evaluate/Naming.h"
#include "analyzer/frontend/syntax/Sources.h"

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

void findUnusedParams(const llvm::StringSet<> &Used, const Settings &With, Analysis &Out) {
  std::set<std::string> Known;
  for (const result::Region &Each : Out.Report.Regions)
    for (const result::Size &Size : Each.Sizes) {
      std::string Name = Size.Name;
      llvm::erase(Name, ' ');
      Known.insert(std::move(Name));
    }
  for (const evaluate::Param &Given : With.Inputs.Params) {
    const bool IsElement = llvm::StringRef(Given.Name).contains('[') && Known.contains(Given.Name);
    if (!IsElement && !Used.contains(nameOf(Given)))
      Out.UnusedParams.push_back(Given);
  }
  Out.KnownSizes.assign(Known.begin(), Known.end());
}

llvm::Expected<advice::Targets> targetsOf(const Settings &With) {
  return advice::loadTargets({devicesDirectory(), With.Devices, With.Host, With.Baseline,
                              With.Toolchain, With.Timings, With.Sweep, With.Thresholds});
}

} // namespace

llvm::Expected<Analysis> analyze(std::vector<ir::Unit> All, const Settings &With,
                                 const std::optional<Shelf> &Kept) {
  auto For = targetsOf(With);
  if (!For)
    return For.takeError();
  const program::Program Linked(std::move(All));
  if (llvm::Error Failure = checkFunctionNames(Linked, With))
    return Failure;

  auto [Report, UsedParams] = analyzeParts(Linked, With, *For, Kept);
  if (With.DumpEffects)
    return Analysis();
  Analysis Done{std::move(Report)};
  std::set<std::string> StandIns;
  for (const ir::Unit &Each : Linked.units())
    StandIns.insert(Each.StandIns.begin(), Each.StandIns.end());
  Done.Report.StandInHeaders.assign(StandIns.begin(), StandIns.end());
  advice::describeTargets(*For, Done.Report);
  findUnusedParams(UsedParams, With, Done);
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
  const auto Trees = evaluateProgram(Linked, {.Inputs = With.Inputs, .Jobs = With.Jobs}, Faults);
  if (const auto Failed = Faults.list(); !Failed.empty())
    return llvm::createStringError(Failed.front().Message);
  const auto Subjects =
      llvm::map_to_vector(Trees, [&](const auto &Each) { return subjectOf(Each, With); });
  const auto Source =
      frontend::openSources(Opened.Commands, Linked.units(), standInDirectory(), std::move(Files));
  return advice::rewriteProgram(Subjects, *For, Asked, *Source, runnerFor(With, Faults));
}

} // namespace offload::driver
