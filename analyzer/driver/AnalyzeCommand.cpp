#include "analyzer/driver/AnalyzeCommand.h"

#include "analyzer/driver/Analyze.h"
#include "analyzer/driver/FailOn.h"
#include "analyzer/driver/Fix.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/driver/Variants.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/ir/Dump.h"

namespace offload::driver {

namespace {

/// A compilation database that Clang's own tools can read.
void printCommands(llvm::ArrayRef<frontend::Command> Commands, llvm::raw_ostream &Out) {
  llvm::json::Array Entries;
  for (const frontend::Command &Compile : Commands) {
    llvm::json::Array Words{"clang"};
    for (const std::string &Word : Compile.Flags)
      Words.push_back(Word);
    Words.push_back("-idirafter" + standInDirectory());
    Words.push_back(Compile.File);
    Entries.push_back(llvm::json::Object{
        {"directory", Compile.Directory}, {"file", Compile.File}, {"arguments", std::move(Words)}});
  }
  Out << llvm::formatv("{0:2}\n", llvm::json::Value(std::move(Entries)));
}

llvm::Expected<ExitStatus> dumpInput(const Project &Opened, const Options &Asked) {
  const Units All = Asked.Dump == "commands"
                        ? Units{.Failed = Opened.Failed}
                        : readUnits(summarizeProject(Opened), Opened.Config.Jobs);
  printFailures(All.Failed);
  auto Print = [&](llvm::raw_ostream &Out) {
    if (Asked.Dump == "commands")
      printCommands(Opened.Commands, Out);
    for (const ir::Unit &Unit : All.Read)
      ir::dump(Unit, Out);
    return llvm::Error::success();
  };
  if (llvm::Error Failure = writeOutput(Asked.OutputPath, Print))
    return Failure;
  return All.Failed.empty() ? ExitStatus::Success : ExitStatus::BadInput;
}

ExitStatus statusOf(const result::Result &Report, const Options &Asked) {
  if (!Report.FailedFiles.empty())
    return ExitStatus::BadInput;
  const bool Fails = llvm::any_of(
      Report.Findings, [&](const result::Finding &Found) { return failsOn(Asked.FailOn, Found); });
  return Fails ? ExitStatus::FailOn : ExitStatus::Success;
}

llvm::Expected<ExitStatus> dumpPlan(const Project &Opened, const Options &Asked) {
  const advice::PlanRequest Request{.FromReported = !Opened.Config.Functions.empty(),
                                    .All = Asked.All};
  const std::vector<Summary> Summaries = summarizeProject(Opened);
  printFailures(failuresIn(Summaries));
  auto Port = rewriteProject(Opened, Summaries, Request, sourceFileSystem());
  if (!Port)
    return Port.takeError();
  if (llvm::Error Failure = writeOutput(Asked.OutputPath, [&](llvm::raw_ostream &Out) {
        Out << Port->Dump;
        return llvm::Error::success();
      }))
    return Failure;
  return failuresIn(Summaries).empty() ? ExitStatus::Success : ExitStatus::BadInput;
}

} // namespace

llvm::Expected<ExitStatus> runAnalyze(const Options &Asked) {
  auto How = reportOptions(Asked);
  if (!How)
    return How.takeError();
  if (llvm::is_contained({"effects", "sets", "residency"}, Asked.Dump) &&
      !isStandardOutput(Asked.OutputPath))
    return llvm::createStringError("--dump " + Asked.Dump +
                                   " prints to standard output only; leave out -o");
  if (Asked.Verify && !Asked.Fix)
    return llvm::createStringError("--verify checks edits, so it needs --fix or 'rewrite'");
  auto Opened = openProject(Asked);
  if (!Opened)
    return Opened.takeError();
  if (Asked.Fix && !Opened->SummaryFiles.empty())
    return llvm::createStringError("--fix needs source files; a summary may be of an older text");
  if (Asked.Dump == "commands" || Asked.Dump == "code")
    return dumpInput(*Opened, Asked);
  if (Asked.Dump == "plan")
    return dumpPlan(*Opened, Asked);

  Opened->Config.OnlyForecast =
      How->mayBeBrief() && Opened->Config.Sweep.empty() && !Asked.Fix && Asked.Dump.empty();
  std::vector<Summary> Summaries = summarizeProject(*Opened);
  auto Report = analyzeProject(*Opened, Summaries);
  if (Report && Asked.Fix)
    Report = applyFixes(*Opened, std::move(*Report), Asked.Verify);
  if (!Report)
    return Report.takeError();
  const ExitStatus Status = statusOf(*Report, Asked);
  // With nothing read, an empty report would only replace a good one and bury the errors.
  if (!Asked.Dump.empty() || (Report->FilesAnalysed == 0 && Status == ExitStatus::BadInput))
    return Status;
  // A saved result holds what its page needs, but other sizes only on request.
  result::Variants Others;
  if (const bool IsPage = How->As == report::Format::Html;
      IsPage || How->As == report::Format::Json) {
    if (Asked.Fix)
      Summaries = summarizeProject(*Opened);
    if (llvm::Error Failure =
            analyzeVariants(*Opened, Summaries, *Report, IsPage || !Asked.Sweep.empty())
                .moveInto(Others))
      return Failure;
  }
  if (llvm::Error Failure = writeReport(std::move(*Report), std::move(Others), Asked))
    return Failure;
  return Status;
}

} // namespace offload::driver
