#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Comments.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/parts/Forest.h"
#include "analyzer/evaluate/Naming.h"
#include "analyzer/evaluate/trace/Tracer.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::driver {
namespace {

llvm::Error checkFunctionNames(const program::Program &Linked, const Settings &Config) {
  for (const std::string &Wanted : Config.Functions) {
    std::vector<llvm::StringRef> Names;
    for (const program::Definition &Function : Linked.functions())
      if (!Function.Code->InLibrary)
        Names.push_back(evaluate::namesFunction(Wanted, *Function.Code) ? llvm::StringRef(Wanted)
                                                                        : Function.Code->Name);
    if (!llvm::is_contained(Names, Wanted))
      return llvm::createStringError("--function '" + Wanted + "' names no function with a body" +
                                     didYouMean(Wanted, Names));
  }
  return llvm::Error::success();
}

void findUnusedParams(const llvm::StringSet<> &Used, const Settings &Config, Analysis &Out) {
  std::set<std::string> Known;
  for (const result::Region &Region : Out.Report.Regions)
    for (const result::Size &Size : Region.Sizes) {
      std::string Name = Size.Name;
      llvm::erase(Name, ' ');
      Known.insert(std::move(Name));
    }
  for (const evaluate::Param &Given : Config.Inputs.Params) {
    const bool IsElement = llvm::StringRef(Given.Name).contains('[') && Known.contains(Given.Name);
    if (!IsElement && !Used.contains(nameOf(Given)))
      Out.UnusedParams.push_back(Given);
  }
  Out.KnownSizes.assign(Known.begin(), Known.end());
}

llvm::Expected<advice::Targets> targetsOf(const Settings &Config) {
  return advice::loadTargets({devicesDirectory(), Config.Devices, Config.Host, Config.Baseline,
                              Config.Toolchain, Config.Timings, Config.Sweep, Config.Thresholds,
                              Config.Guesses, Config.Profile});
}

} // namespace

llvm::Expected<Analysis> analyze(std::vector<ir::Unit> All, const Settings &Config,
                                 const std::optional<AnswerCache> &Kept) {
  auto Machines = targetsOf(Config);
  if (!Machines)
    return Machines.takeError();
  const program::Program Linked(std::move(All));
  if (llvm::Error Failure = checkFunctionNames(Linked, Config))
    return Failure;

  auto [Report, UsedParams, Warnings, OnlyForecast] = analyzeParts(Linked, Config, *Machines, Kept);
  if (Config.DumpEffects)
    return Analysis();
  Analysis Done{
      .Report = std::move(Report), .Warnings = std::move(Warnings), .OnlyForecast = OnlyForecast};
  std::set<std::string> StandIns;
  for (const ir::Unit &Unit : Linked.units())
    StandIns.insert(Unit.StandIns.begin(), Unit.StandIns.end());
  Done.Report.StandInHeaders.assign(StandIns.begin(), StandIns.end());
  advice::describeTargets(*Machines, Done.Report);
  findUnusedParams(UsedParams, Config, Done);
  return Done;
}

llvm::Expected<advice::Rewrite> rewriteProject(const Project &Opened,
                                               llvm::ArrayRef<Summary> Summaries,
                                               const advice::PlanRequest &Asked,
                                               program::FileSystemRef Files) {
  Settings Config = Opened.Config;
  openRunFolder(Config);
  auto Machines = targetsOf(Config);
  if (!Machines)
    return Machines.takeError();
  const program::Program Linked(readUnits(Summaries, Config.Jobs).Read);
  if (llvm::Error Failure = checkFunctionNames(Linked, Config))
    return Failure;
  Config.Inputs.Params = mergeParams(readComments(Linked.units()).Sizes, Config.Inputs.Params);
  Crashes Faults;
  // A directive must hold for every caller, reported or not.
  const auto Trees =
      evaluateProgram(Linked,
                      {.Inputs = Config.Inputs,
                       .Jobs = Config.Jobs,
                       .OnlyForecast = !Asked.All && !Asked.FromReported && !Asked.Only},
                      Faults);
  if (const auto Failed = Faults.list(); !Failed.empty())
    return llvm::createStringError(Failed.front().Message);
  const auto Subjects =
      llvm::map_to_vector(Trees, [&](const auto &Tree) { return subjectOf(Tree, Config); });
  llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> Texts;

  llvm::Error Unread = llvm::Error::success();
  const auto Read = [&](llvm::StringRef File) {
    std::unique_ptr<llvm::MemoryBuffer> &Text = Texts[File];
    if (!Text) {
      auto Opened = Files->getBufferForFile(File);
      if (!Opened)
        Unread =
            llvm::joinErrors(std::move(Unread), llvm::createFileError(File, Opened.getError()));
      Text = Opened ? std::move(*Opened) : llvm::MemoryBuffer::getMemBuffer("\n");
    }
    return Text->getBuffer();
  };
  advice::Rewrite Port = advice::rewriteProgram(
      Subjects, *evaluate::makeTracer(Linked, Config.Inputs), *Machines, Asked, Read);
  if (Unread)
    return Unread;
  return Port;
}

} // namespace offload::driver
