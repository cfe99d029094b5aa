#include "analyzer/driver/Parse.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/driver/Workers.h"
#include "analyzer/frontend/Summarize.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/ir/Serialize.h"
#include "analyzer/program/Digest.h"

#include "llvm/Support/Process.h"

namespace offload::driver {

namespace {

class RegularFiles : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override {
    const auto Status = status(Path);
    if (!Status)
      return Status.getError();
    if (Status->isOther())
      return std::make_error_code(std::errc::operation_not_supported);
    return ProxyFileSystem::openFileForRead(Path);
  }
};

/// The file's own text is part of the key, so that its versions on two branches are both kept.
std::string cacheKey(const frontend::Command &Compile, llvm::vfs::FileSystem &Files) {
  std::string Environment;
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"})
    Environment += llvm::sys::Process::GetEnv(Name).value_or("") + '\n';
  const auto Text = Files.getBufferForFile(Compile.File);
  std::vector<llvm::StringRef> Parts{buildIdentity(),
                                     Environment,
                                     Compile.File,
                                     Compile.Directory,
                                     Compile.Sycl ? "sycl" : "",
                                     Text ? (*Text)->getBuffer() : ""};
  llvm::append_range(Parts, Compile.Flags);
  return program::digest(Parts);
}

struct Job {
  const frontend::Command *Compile = nullptr;
  std::string Key;
  std::optional<Summary> Outcome;
};

void fillFromCache(std::vector<Job> &Jobs, const program::Cache &Cache, unsigned Parallel,
                   const program::FileSystemRef &Files) {
  program::DependencyChecker Checker(Files);
  forEachInParallel(Jobs.size(), Parallel, [&](size_t I) {
    Job &Next = Jobs[I];
    Next.Key = cacheKey(*Next.Compile, *Files);
    if (auto Entry = Cache.find(Next.Key); Entry && Checker.stillHolds(Entry->Dependencies))
      Next.Outcome.emplace(Next.Compile->File, std::move(Entry->Storage), Entry->Content);
  });
}

std::string bytesOf(llvm::StringRef File, llvm::Expected<frontend::Summarized> Made) {
  if (!Made)
    return Summary::failed({File, llvm::toString(Made.takeError())}).bytes().str();
  if (Made->Errors.empty())
    return ir::serialize(std::move(Made->Unit));
  // A file that is no source at all is not worth a report.
  if (Made->Unit.Functions.empty())
    return Summary::failed({File, Made->Errors}).bytes().str();
  return Summary::failedInPart({File, Made->Errors, Made->LostStatements}, std::move(Made->Unit))
      .bytes()
      .str();
}

/// Runs in a worker. Compile errors are kept too: they follow from the same evidence.
std::string parse(const Job &Next, const std::optional<program::Cache> &Cache,
                  const program::FileSystemRef &Files) {
  const auto Recorder = llvm::makeIntrusiveRefCnt<program::RecordingFileSystem>(Files);
  std::string Bytes = bytesOf(
      Next.Compile->File, frontend::summarize(*Next.Compile, standInDirectory(),
                                              Cache ? program::FileSystemRef(Recorder) : Files));
  if (Cache)
    Cache->store(Next.Key, Recorder->evidence(), Bytes);
  return Bytes;
}

/// Long files first, so that none is left to run alone at the end.
std::vector<Job *> unfinished(std::vector<Job> &Jobs) {
  std::multimap<uint64_t, Job *, std::greater<>> BySize;
  for (Job &Next : Jobs)
    if (uint64_t Size = 0; !Next.Outcome) {
      std::ignore = llvm::sys::fs::file_size(Next.Compile->File, Size);
      BySize.emplace(Size, &Next);
    }
  const auto Ordered = llvm::make_second_range(BySize);
  return {Ordered.begin(), Ordered.end()};
}

void parseTheRest(std::vector<Job> &Jobs, const Project &Opened,
                  const program::FileSystemRef &Files) {
  const std::vector<Job *> Rest = unfinished(Jobs);
  size_t Finished = 0;
  uint64_t BytesMade = 0;
  runInWorkers(
      Rest.size(), Opened.Config.Jobs,
      [&](size_t I) { return parse(*Rest[I], Opened.Cache, Files); },
      [&](size_t I, llvm::Expected<std::string> Bytes) {
        const std::string &File = Rest[I]->Compile->File;
        Rest[I]->Outcome = Bytes ? Summary(File, *Bytes)
                                 : Summary::failed({File, llvm::toString(Bytes.takeError())});
        BytesMade += Rest[I]->Outcome->bytes().size();
        printProgress(
            llvm::formatv("[{0}/{1}] {2}", ++Finished, Rest.size(), frontend::displayPath(File)));
      });
  printProgress("");
  if (Opened.Cache && !Rest.empty())
    Opened.Cache->prune(BytesMade);
}

} // namespace

program::FileSystemRef sourceFileSystem() {
  return llvm::makeIntrusiveRefCnt<RegularFiles>(llvm::vfs::createPhysicalFileSystem());
}

std::vector<Summary> summarizeProject(const Project &Opened, const program::FileSystemRef &Files) {
  std::vector<Job> Jobs;
  for (const frontend::Command &Compile : Opened.Commands)
    Jobs.push_back({&Compile});
  if (Opened.Cache)
    fillFromCache(Jobs, *Opened.Cache, Opened.Config.Jobs, Files);
  parseTheRest(Jobs, Opened, Files);

  std::vector<Summary> Summaries;
  for (Job &Done : Jobs)
    Summaries.push_back(std::move(*Done.Outcome));
  llvm::append_range(Summaries, llvm::map_range(Opened.SummaryFiles, Summary::load));
  llvm::append_range(Summaries, llvm::map_range(Opened.Failed, Summary::failed));
  return Summaries;
}

} // namespace offload::driver
