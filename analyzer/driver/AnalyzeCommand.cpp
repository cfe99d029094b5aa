#include "analyzer/driver/AnalyzeCommand.h"

#include "analyzer/driver/FailOn.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/ir/Dump.h"

namespace offload::driver {

namespace {

ExitStatus dumpCode(const Project &Opened) {
  const Units All = readUnits(summarizeProject(Opened), Opened.With.Jobs);
  printFailures(All.Failed);
  for (const ir::Unit &Unit : All.Read)
    ir::dump(Unit, llvm::outs());
  return All.Failed.empty() ? ExitStatus::Success : ExitStatus::BadInput;
}

/// A slip such as `-o src/*.cpp` must not cost the user a source file.
llvm::Error checkOutputIsNoSource(llvm::StringRef Path) {
  if (frontend::languageOfFile(Path) && llvm::sys::fs::exists(Path))
    return llvm::createStringError("-o '" + Path + "' would replace a source file with the report");
  return llvm::Error::success();
}

ExitStatus statusOf(const result::Result &Report, const Options &Asked) {
  if (!Report.FailedFiles.empty())
    return ExitStatus::BadInput;
  const bool Fails = llvm::any_of(
      Report.Findings, [&](const result::Finding &Found) { return failsOn(Asked.FailOn, Found); });
  return Fails ? ExitStatus::FailOn : ExitStatus::Success;
}

} // namespace

llvm::Expected<ExitStatus> runAnalyze(const Options &Asked) {
  if (llvm::Error Failure = reportOptions(Asked).takeError())
    return Failure;
  if (llvm::Error Failure = checkOutputIsNoSource(Asked.OutputPath))
    return Failure;
  auto Opened = openProject(Asked);
  if (!Opened)
    return Opened.takeError();
  if (Asked.Dump == "code")
    return dumpCode(*Opened);

  auto Report = analyzeProject(*Opened);
  if (!Report)
    return Report.takeError();
  const ExitStatus Status = statusOf(*Report, Asked);
  // With nothing read, an empty report would only replace a good one and bury the errors.
  if (!Asked.Dump.empty() || (Report->FilesAnalysed == 0 && Status == ExitStatus::BadInput))
    return Status;
  if (llvm::Error Failure = writeReport(std::move(*Report), Asked))
    return Failure;
  return Status;
}

} // namespace offload::driver
