#include "analyzer/driver/Pipeline.h"

#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/Comments.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/OutcomeCache.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/program/Digest.h"
#include "analyzer/result/Finish.h"

namespace offload::driver {

namespace {

std::string at(const Location &Where) {
  return frontend::displayPath(Where.File) + ":" + std::to_string(Where.Line) + ": ";
}

std::string describeUnused(const evaluate::Param &Unused, llvm::ArrayRef<std::string> KnownSizes) {
  std::vector<llvm::StringRef> Others;
  llvm::copy_if(KnownSizes, std::back_inserter(Others),
                [&](const std::string &Name) { return Name != Unused.Name; });
  std::string Hint;
  if (constexpr size_t FewEnough = 12; !Others.empty())
    Hint = Others.size() <= FewEnough ? "; the sizes are " + llvm::join(Others, ", ")
                                      : didYouMean(Unused.Name, Others);
  return (Unused.Origin.Where ? at(Unused.Origin.Where) + "the size '" : "--param '") +
         Unused.Name + "' matches nothing" +
         (Unused.Function.empty() ? "" : " in '" + Unused.Function + "'") + Hint;
}

/// One for each flag that is missing, however many files lack it.
std::vector<std::string> warnOfIgnoredDirectives(llvm::ArrayRef<ir::Unit> Units) {
  std::map<llvm::StringRef, Location> FirstByFlag;
  for (const ir::Unit &Unit : Units)
    for (const auto &[Where, Flag] : Unit.IgnoredDirectives)
      FirstByFlag.try_emplace(Flag, Where);
  std::vector<std::string> Warnings;
  for (const auto &[Flag, Where] : FirstByFlag)
    Warnings.push_back(llvm::formatv("{0}offload directives are ignored, as the compile command "
                                     "has no {1}; to have them read, end the command with '-- {1}'",
                                     at(Where), Flag));
  return Warnings;
}

llvm::Expected<Outcome> analyzeAfresh(Settings Config, llvm::ArrayRef<Summary> Summaries,
                                      const std::optional<AnswerCache> &Kept) {
  Units All = readUnits(Summaries, Config.Jobs);
  std::vector<std::string> Warnings = warnOfIgnoredDirectives(All.Read);
  const SourceComments Comments = readComments(All.Read);
  for (const Remark &Mistake : Comments.Mistakes)
    Warnings.push_back(at(Mistake.Where) + Mistake.Text);
  if (!Config.ForEveryInput)
    Config.Inputs.Params = mergeParams(Comments.Sizes, Config.Inputs.Params);
  // A name may well be in a file that could not be read, and that is the cause to report.
  if (All.Read.empty())
    Config.Functions.clear();

  const size_t FilesRead = All.Read.size();
  auto Done = analyze(std::move(All.Read), Config, Kept);
  if (!Done)
    return Done.takeError();
  for (const Remark &Warning : Done->Warnings)
    Warnings.push_back(at(Warning.Where) + Warning.Text);
  for (const evaluate::Param &Unused : Done->UnusedParams) {
    if (Unused.Real && llvm::is_contained(Done->KnownSizes, Unused.Name))
      return llvm::createStringError((Unused.Origin.Where ? at(Unused.Origin.Where) : "") + "'" +
                                     Unused.Name +
                                     "' is an integer, and its value is not a whole number");
    if (FilesRead > 0)
      Warnings.push_back(describeUnused(Unused, Done->KnownSizes));
  }

  result::Result Report = std::move(Done->Report);
  Report.ToolVersion = version();
  Report.FilesAnalysed = FilesRead;
  llvm::append_range(Report.FailedFiles, All.Failed);
  llvm::erase_if(Report.Findings, [&](const result::Finding &Found) {
    return Comments.silences(Found) || llvm::is_contained(Config.IgnoredFindings, Found.Name) ||
           Config.Excluded.matches(Found.Where.File);
  });
  result::finish(Report);
  return Outcome{std::move(Report), std::move(Warnings), Done->OnlyForecast};
}

} // namespace

llvm::Expected<Outcome> analyzeSummaries(const Project &Opened, llvm::ArrayRef<Summary> Summaries) {
  Settings Config = Opened.Config;
  const std::shared_ptr<RunFolder> Folder = openRunFolder(Config);
  const std::optional<std::string> Given = Opened.Cache ? settingsKey(Config) : std::nullopt;
  if (!Given)
    return analyzeAfresh(std::move(Config), Summaries, std::nullopt);

  if (Folder)
    Folder->rememberIn(*Opened.Cache, *Given);
  const auto Settled = [&] { return Folder ? program::digest({*Given, Folder->key()}) : *Given; };
  const auto Key = [&](bool OnlyForecast) {
    const std::string First = Settled() + (OnlyForecast ? " forecast" : "");
    std::vector<llvm::StringRef> Parts{First};
    for (const Summary &Made : Summaries)
      llvm::append_values(Parts, Made.origin(), Made.bytes());
    return program::digest(Parts);
  };
  const bool OnlyForecast = Config.OnlyForecast;
  // A whole result also holds the forecast.
  std::optional<Outcome> Kept = findOutcome(*Opened.Cache, Key(OnlyForecast));
  if (!Kept && OnlyForecast)
    Kept = findOutcome(*Opened.Cache, Key(false));
  if (Kept)
    return std::move(*Kept);
  auto Fresh = analyzeAfresh(std::move(Config), Summaries, AnswerCache{*Opened.Cache, Settled()});
  if (Fresh)
    Opened.Cache->prune(storeOutcome(*Opened.Cache, Key(Fresh->OnlyForecast), *Fresh));
  return Fresh;
}

llvm::Expected<result::Result> analyzeProject(const Project &Opened) {
  return analyzeProject(Opened, summarizeProject(Opened));
}

llvm::Expected<result::Result> analyzeProject(const Project &Opened,
                                              llvm::ArrayRef<Summary> Summaries) {
  printProgress("analysing " + counted(Summaries.size(), "file"));
  auto Done = analyzeSummaries(Opened, Summaries);
  printProgress("");
  printFailures(Done ? Done->Report.FailedFiles : failuresIn(Summaries));
  if (!Done)
    return Done.takeError();
  llvm::for_each(Done->Warnings, printWarning);
  return std::move(Done->Report);
}

} // namespace offload::driver
