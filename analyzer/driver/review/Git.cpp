#include "analyzer/driver/review/Git.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

namespace offload::driver {

namespace {

constexpr llvm::StringLiteral SubmoduleMode = "160000";
constexpr llvm::StringLiteral LinkMode = "120000";

std::string contentOf(const llvm::Twine &Path) {
  const auto Buffer = llvm::MemoryBuffer::getFile(Path);
  return Buffer ? (*Buffer)->getBuffer().str() : "";
}

llvm::StringRef takeField(llvm::StringRef &Text) {
  const auto [Field, Rest] = Text.split('\0');
  Text = Rest;
  return Field;
}

} // namespace

llvm::Expected<std::string> Repository::run(llvm::ArrayRef<llvm::StringRef> Arguments) const {
  llvm::SmallString<128> Output, Errors;
  std::error_code Failure = llvm::sys::fs::createTemporaryFile("offload-git", "out", Output);
  const llvm::FileRemover RemoveOutput(Output);
  if (!Failure)
    Failure = llvm::sys::fs::createTemporaryFile("offload-git", "err", Errors);
  const llvm::FileRemover RemoveErrors(Errors);
  if (Failure)
    return llvm::createStringError("cannot make a temporary file: " + Failure.message());

  std::vector<llvm::StringRef> Words{"git", "-C", Root, "-c", "core.fsmonitor=false"};
  llvm::append_range(Words, Arguments);
  if (llvm::sys::ExecuteAndWait(Program, Words, std::nullopt, {"", Output.str(), Errors.str()}) !=
      0)
    return llvm::createStringError("git " + Arguments.front() + ": " +
                                   llvm::StringRef(contentOf(Errors)).trim());
  return contentOf(Output);
}

llvm::Expected<Repository> Repository::open() {
  const auto Program = llvm::sys::findProgramByName("git");
  if (!Program)
    return llvm::createStringError("'review' needs git, which is not on the PATH");
  Repository Found;
  Found.Program = *Program;
  auto Top = Found.run({"rev-parse", "--show-toplevel"});
  if (!Top)
    return llvm::createStringError("'review' must run in the work tree of a git repository; " +
                                   llvm::toString(Top.takeError()));
  Found.Root = llvm::StringRef(*Top).rtrim('\n');
  return Found;
}

llvm::Expected<std::string> Repository::resolve(llvm::StringRef Revision) const {
  const std::string Commit = (Revision + "^{commit}").str();
  if (const auto Id = llvm::expectedToOptional(
          run({"rev-parse", "--verify", "--quiet", "--end-of-options", Commit})))
    return llvm::StringRef(*Id).trim().str();
  if (llvm::expectedToOptional(run({"rev-parse", "--is-shallow-repository"})) == "true\n")
    return llvm::createStringError(
        "the base '" + Revision +
        "' is not in this shallow clone; run 'git fetch --unshallow', or check out with "
        "'fetch-depth: 0' on GitHub and 'GIT_DEPTH: 0' on GitLab");
  return llvm::createStringError("the base '" + Revision +
                                 "' is not a commit of this repository; check its spelling, or run "
                                 "'git fetch' and name a remote branch, such as origin/main");
}

llvm::Expected<std::vector<FileChange>> Repository::changesSince(llvm::StringRef Commit) const {
  auto Tracked = run({"diff-index", "--raw", "-z", "--find-renames", "--no-abbrev",
                      "--ignore-submodules=dirty", Commit, "--"});
  if (!Tracked)
    return Tracked.takeError();
  auto Untracked = run({"ls-files", "-z", "--others", "--exclude-standard"});
  if (!Untracked)
    return Untracked.takeError();

  const auto TakePath = [&](llvm::StringRef &Text) { return (Root + "/" + takeField(Text)).str(); };
  std::vector<FileChange> Changes;
  // A record is ":OLD-MODE NEW-MODE OLD-BLOB NEW-BLOB STATUS", a path, and for a rename another.
  for (llvm::StringRef Text = *Tracked; !Text.empty();) {
    llvm::SmallVector<llvm::StringRef, 5> Fields;
    takeField(Text).drop_front().split(Fields, ' ');
    Fields.resize(5);
    const std::string Path = TakePath(Text);
    const llvm::StringRef Status = Fields[4].take_front();
    FileChange Change{Status == "A" ? "" : Path, Status == "D" ? "" : Path, Fields[2].str()};
    if (Status == "R")
      Change.NewPath = TakePath(Text);
    Change.Submodule = Fields[0] == SubmoduleMode;
    if (Fields[0] != LinkMode)
      Changes.push_back(std::move(Change));
  }
  for (llvm::StringRef Text = *Untracked; !Text.empty();)
    Changes.push_back({.NewPath = TakePath(Text), .Untracked = true});
  return Changes;
}

llvm::Expected<std::string> Repository::readBlob(llvm::StringRef Blob) const {
  return run({"cat-file", "blob", Blob});
}

} // namespace offload::driver
