//===- ReportCommand.cpp - The subcommands that read saved results --------===//

#include "analyzer/driver/ReportCommand.h"

#include "analyzer/driver/Output.h"
#include "analyzer/result/Json.h"

namespace offload::driver {

/// About 100,000 regions.
constexpr uint64_t MaxSavedBytes = uint64_t{1} << 30;

static llvm::Expected<result::Result> readSaved(llvm::StringRef Path,
                                                result::Variants *Others = nullptr) {
  const auto Text = llvm::MemoryBuffer::getFileOrSTDIN(Path);
  if (!Text)
    return llvm::createStringError("cannot read '" + Path + "': " + Text.getError().message());
  if ((*Text)->getBufferSize() > MaxSavedBytes)
    return llvm::createStringError("'" + Path + "' is larger than 1 GiB, the limit for a result");
  llvm::Expected<result::Result> Saved = result::readJson((*Text)->getBuffer(), Others);
  if (!Saved)
    return llvm::createStringError(Path + ": " + llvm::toString(Saved.takeError()));
  return Saved;
}

llvm::Expected<ExitStatus> runReport(const Options &Asked) {
  if (Asked.Operands.size() != 1)
    return llvm::createStringError("'report' takes one saved result: report result.json");
  llvm::Expected<report::Options> How = reportOptions(Asked);
  if (!How)
    return How.takeError();
  result::Variants Others;
  llvm::Expected<result::Result> Saved = readSaved(Asked.Operands[0], &Others);
  if (!Saved)
    return Saved.takeError();
  if (llvm::Error Failure = writeOutput(Asked.OutputPath, [&](llvm::raw_ostream &OS) {
        return render(*Saved, *How, OS, Others);
      }))
    return Failure;
  return ExitStatus::Success;
}

llvm::Expected<ExitStatus> runCompare(const Options &Asked,
                                      const report::CompareOptions &Thresholds) {
  if (Asked.Operands.size() != 2)
    return llvm::createStringError("'compare' takes two saved results: compare old.json new.json");
  llvm::Expected<result::Result> Before = readSaved(Asked.Operands[0]);
  if (!Before)
    return Before.takeError();
  llvm::Expected<result::Result> After = readSaved(Asked.Operands[1]);
  if (!After)
    return After.takeError();
  return writeComparison(report::compare(*Before, *After, Thresholds), Asked, report::Format::Text);
}

} // namespace offload::driver
