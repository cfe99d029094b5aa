//===- Main.cpp - offload-estimate ----------------------------------------===//

#include "analyzer/driver/AnalyzeCommand.h"
#include "analyzer/driver/CalibrateCommand.h"
#include "analyzer/driver/DevicesCommand.h"
#include "analyzer/driver/FailOn.h"
#include "analyzer/driver/Help.h"
#include "analyzer/driver/InitCommand.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Project.h"
#include "analyzer/driver/ReportCommand.h"
#include "analyzer/driver/RewriteCommand.h"
#include "analyzer/driver/SummarizeCommand.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/driver/review/ReviewCommand.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Signals.h"

#include <csignal>

namespace offload::driver {
namespace {

llvm::Expected<ExitStatus> runCompareAsConfigured(const Options &Asked) {
  auto Config = findSettings(Asked, frontend::absolutePath("."));
  return Config ? runCompare(Asked, Config->Review) : Config.takeError();
}

llvm::Expected<ExitStatus> runSubcommand(const Options &Asked) {
  switch (Asked.Action) {
  case Subcommand::Analyze:
    return runAnalyze(Asked);
  case Subcommand::Review:
    return runReview(Asked);
  case Subcommand::Summarize:
    return runSummarize(Asked);
  case Subcommand::Devices:
    return runDevices(Asked);
  case Subcommand::Calibrate:
    return runCalibrate(Asked);
  case Subcommand::Init:
    return runInit(Asked);
  case Subcommand::Report:
    return runReport(Asked);
  case Subcommand::Compare:
    return runCompareAsConfigured(Asked);
  case Subcommand::Rewrite:
    return runRewrite(Asked);
  }
  llvm_unreachable("every subcommand is listed");
}

llvm::Expected<ExitStatus> run(llvm::ArrayRef<llvm::StringRef> Words) {
  auto Asked = parseOptions(Words);
  if (!Asked)
    return Asked.takeError();
  if (Asked->Help) {
    printHelp(Asked->Action, llvm::outs());
    return ExitStatus::Success;
  }
  if (Asked->Version) {
    llvm::outs() << "offload-estimate " << version() << " (Clang " LLVM_VERSION_STRING ")\n";
    return ExitStatus::Success;
  }
  if (Asked->Quiet)
    beQuiet();
  if (llvm::Error Failure = normalizeFailOn(*Asked))
    return Failure;
  if (llvm::Error Failure = checkOutputsAreNoInputs(*Asked))
    return Failure;
  return runSubcommand(*Asked);
}

} // namespace
} // namespace offload::driver

int main(int argc, char **argv) {
  using namespace offload::driver;
  llvm::sys::PrintStackTraceOnErrorSignal(argv[0]);
  std::signal(SIGXFSZ, SIG_IGN); // A write past a quota then fails like one to a full disk.
  const std::vector<llvm::StringRef> Words(argv + 1, argv + argc);
  ExitStatus Status = ExitStatus::BadInput;
  runWithLargeStacks([&] {
    if (llvm::Error Failure = run(Words).moveInto(Status))
      printError(llvm::toString(std::move(Failure)));
  });
  return static_cast<int>(Status);
}
