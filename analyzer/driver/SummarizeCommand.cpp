#include "analyzer/driver/SummarizeCommand.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/program/Digest.h"

namespace offload::driver {

namespace {

/// The same in every shard, and different for two files of one name.
std::string nameInFolder(llvm::StringRef Source) {
  constexpr size_t DigestLength = 12;
  return (llvm::sys::path::filename(Source) + "-" +
          program::digest(Source).substr(0, DigestLength) + SummaryExtension)
      .str();
}

llvm::Error writeFolder(const std::string &Folder, llvm::ArrayRef<Summary> Summaries) {
  if (llvm::Error Failure = frontend::makeFolder(Folder))
    return Failure;
  for (const Summary &Made : Summaries)
    if (llvm::Error Failure = writeBytes(Folder + "/" + nameInFolder(Made.origin()), Made.bytes()))
      return Failure;
  return llvm::Error::success();
}

std::string forMake(llvm::StringRef Path) {
  std::string Escaped;
  for (const char C : Path) {
    if (C == ' ' || C == '#' || C == '$')
      Escaped += C == '$' ? '$' : '\\';
    Escaped += C;
  }
  return Escaped;
}

llvm::Error writeDepfile(const Options &Asked, llvm::ArrayRef<Summary> Summaries) {
  std::string Rule = forMake(Asked.OutputPath) + ":";
  for (const ir::Unit &Unit : readUnits(Summaries, 1).Read)
    for (const std::string &File : Unit.FilesRead)
      Rule += " \\\n  " + forMake(File);
  return writeBytes(Asked.Depfile, Rule + "\n");
}

} // namespace

llvm::Expected<ExitStatus> runSummarize(const Options &Asked) {
  if (Asked.OutputPath.empty())
    return llvm::createStringError("'summarize' needs -o NAME.summary, or -o FOLDER");
  auto Opened = openProject(Asked);
  if (!Opened)
    return Opened.takeError();
  const bool OneFile = isSummaryFile(Asked.OutputPath);
  if (const size_t Count = Opened->Commands.size() + Opened->Failed.size(); OneFile && Count != 1)
    return llvm::createStringError("'" + Asked.OutputPath + "' can hold one file's summary; for " +
                                   counted(Count, "file") + ", name a folder");

  const std::vector<Summary> Summaries = summarizeProject(*Opened);
  const std::vector<result::FailedFile> Failed = failuresIn(Summaries);
  printFailures(Failed);
  // A build tool would take any output for a success, and not try again.
  if (OneFile && !Failed.empty())
    return ExitStatus::BadInput;

  if (llvm::Error Failure = OneFile ? writeBytes(Asked.OutputPath, Summaries.front().bytes())
                                    : writeFolder(Asked.OutputPath, Summaries))
    return Failure;
  if (!Asked.Depfile.empty())
    if (llvm::Error Failure = writeDepfile(Asked, Summaries))
      return Failure;
  return Failed.empty() ? ExitStatus::Success : ExitStatus::BadInput;
}

} // namespace offload::driver
