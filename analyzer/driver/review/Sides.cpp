#include "analyzer/driver/review/Sides.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Parse.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/driver/review/BaseTree.h"
#include "analyzer/driver/review/Confinement.h"
#include "analyzer/driver/review/Silences.h"
#include "analyzer/evaluate/Naming.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/frontend/commands/InputFile.h"

namespace offload::driver {

namespace {

/// The project's files at the base, each with the flags that it has now.
struct BaseProject {
  Project Files;
  /// For each command, the same file's in the work tree. Nothing for a deleted file.
  std::vector<std::optional<size_t>> Successors;

  void add(frontend::Command Compile, std::string File, std::optional<size_t> Successor) {
    Compile.File = std::move(File);
    Files.Commands.push_back(std::move(Compile));
    Successors.push_back(Successor);
  }
};

/// Git's \p Path, through the same links as the compile commands take to the repository.
std::string spelledLike(const frontend::Command &Compile, llvm::StringRef Path,
                        llvm::StringRef Root) {
  for (llvm::StringRef Folder = Compile.File; !Folder.empty();
       Folder = llvm::sys::path::parent_path(Folder))
    if (resolvedPath(Folder) == Root)
      return (Folder + Path.drop_front(Root.size())).str();
  return Path.str();
}

/// Whose flags a deleted file most likely had.
const frontend::Command *closestCommand(const Project &WorkTree, llvm::StringRef Deleted) {
  const frontend::Command *Best = nullptr;
  ptrdiff_t Longest = -1;
  for (const frontend::Command &Compile : WorkTree.Commands) {
    const ptrdiff_t Shared = std::ranges::mismatch(Deleted, Compile.File).in1 - Deleted.begin();
    if (Shared > Longest &&
        frontend::languageOfFile(Compile.File) == frontend::languageOfFile(Deleted)) {
      Best = &Compile;
      Longest = Shared;
    }
  }
  return Best;
}

/// Whether \p WorkTree would have the \p Deleted file, if that were still there.
bool wouldBeRead(const Project &WorkTree, llvm::StringRef Deleted) {
  const auto Holds = [&](const std::string &Operand) {
    return frontend::isWithin(Deleted, resolvedPath(Operand));
  };
  return frontend::languageOfFile(Deleted) && !frontend::isHeader(Deleted) &&
         !WorkTree.Config.Excluded.matches(Deleted) &&
         (WorkTree.Operands.empty() || llvm::any_of(WorkTree.Operands, Holds));
}

BaseProject projectAtBase(const Project &WorkTree, llvm::StringRef Root,
                          llvm::ArrayRef<FileChange> Changes) {
  llvm::StringMap<const FileChange *> ByNewPath;
  for (const FileChange &Change : Changes)
    ByNewPath[Change.NewPath] = &Change;

  BaseProject Base{{.Config = WorkTree.Config, .Cache = WorkTree.Cache}, {}};
  for (const auto &[Index, Compile] : llvm::enumerate(WorkTree.Commands)) {
    const FileChange *Change = ByNewPath.lookup(resolvedPath(Compile.File));
    if (!Change || Change->OldPath == Change->NewPath)
      Base.add(Compile, Compile.File, Index);
    else if (!Change->OldPath.empty())
      Base.add(Compile, spelledLike(Compile, Change->OldPath, Root), Index);
  }
  // Code that moves out of a deleted file is not new.
  for (const FileChange &Change : Changes)
    if (Change.NewPath.empty() && wouldBeRead(WorkTree, Change.OldPath))
      if (const frontend::Command *Like = closestCommand(WorkTree, Change.OldPath))
        Base.add(*Like, spelledLike(*Like, Change.OldPath, Root), std::nullopt);
  return Base;
}

struct SummaryPair {
  std::vector<Summary> Before, After;
};

SummaryPair keepComparable(const BaseProject &Base, const SummaryPair &All) {
  SummaryPair Kept;
  std::set<size_t> Unmatched;
  for (const auto &[Old, Successor] : llvm::zip(All.Before, Base.Successors)) {
    // A deleted file may never have been part of the build.
    if (Successor ? !All.After[*Successor].failure() : !Old.failure())
      Kept.Before.push_back(Old);
    if (Successor && Old.failure() && !All.After[*Successor].failure())
      Unmatched.insert(*Successor);
  }
  for (const auto &[Index, New] : llvm::enumerate(All.After))
    if (!Unmatched.contains(Index))
      Kept.After.push_back(New);
  return Kept;
}

/// A --function that the change adds is not asked of the base.
llvm::Expected<Outcome> analyzeBase(Project Base, llvm::ArrayRef<Summary> Summaries) {
  if (std::vector<std::string> &Wanted = Base.Config.Functions; !Wanted.empty()) {
    const Units All = readUnits(Summaries, Base.Config.Jobs);
    llvm::erase_if(Wanted, [&](const std::string &Name) {
      return llvm::none_of(All.Read, [&](const ir::Unit &Unit) {
        return llvm::any_of(Unit.Functions, [&](const ir::Function &Function) {
          return !Function.InLibrary && evaluate::namesFunction(Name, Function);
        });
      });
    });
    if (Wanted.empty())
      return Outcome();
    Base.Config.Fingerprint += '\0' + llvm::join(Wanted, " ");
  }
  return analyzeSummaries(Base, Summaries);
}

/// Gives \p Side the text of the files that it points into. The disk no longer has the base's.
void addSources(result::Result &Side, llvm::vfs::FileSystem &Files) {
  std::set<llvm::StringRef> Paths;
  for (const result::Region &Region : Side.Regions)
    Paths.insert(Region.Where.File);
  for (const result::Function &Function : Side.Functions)
    Paths.insert(Function.Where.File);
  for (const result::Finding &Found : Side.Findings)
    Paths.insert(Found.Where.File);
  for (const result::DeviceOperation &Operation : Side.Operations)
    Paths.insert(Operation.Where.File);
  for (const llvm::StringRef Path : Paths)
    if (const auto Text = Files.getBufferForFile(Path))
      Side.Sources.push_back({Path, (*Text)->getBuffer().str()});
}

} // namespace

llvm::Expected<Sides> analyzeSides(const Project &WorkTree, const Repository &Git,
                                   llvm::ArrayRef<FileChange> Changes,
                                   llvm::ArrayRef<std::string> NewFlags) {
  const program::FileSystemRef NewFiles =
      confine(sourceFileSystem(), WorkTree, Git.root(), NewFlags);
  BaseProject Base = projectAtBase(WorkTree, Git.root(), Changes);
  const auto OldFiles = llvm::makeIntrusiveRefCnt<BaseTree>(NewFiles, Git, Changes);
  SummaryPair All;
  All.After = summarizeProject(WorkTree, NewFiles);
  All.Before = summarizeProject(Base.Files, OldFiles);
  // The part of a file that its errors spare cannot be compared with the whole of it.
  for (Summary &Made : llvm::concat<Summary>(All.Before, All.After))
    if (const auto Failure = Made.failure())
      Made = Summary::failed(*Failure);
  SummaryPair Kept = keepComparable(Base, All);
  const unsigned NewSilences = dropNewSilences(Kept.After, *NewFiles, Kept.Before, *OldFiles);

  // A change under review must not get at files of the machine by opening them.
  Project Confined = WorkTree;
  Base.Files.Config.Run.Within = Confined.Config.Run.Within = resolvedPath(Git.root());
  Base.Files.Config.Run.Files = OldFiles;
  auto After = analyzeSummaries(Confined, Kept.After);
  if (!After)
    return After.takeError();
  llvm::for_each(After->Warnings, printWarning);
  auto Before = analyzeBase(Base.Files, Kept.Before);
  if (!Before)
    return Before.takeError();
  Sides Both{std::move(Before->Report), std::move(After->Report)};
  Both.Before.FailedFiles = failuresIn(Kept.Before);
  Both.NewSilences = NewSilences;
  keepInside(Both.Before, Base.Files, Git.root());
  keepInside(Both.After, WorkTree, Git.root());
  addSources(Both.Before, *OldFiles);
  addSources(Both.After, *NewFiles);

  for (const auto &[Compile, Successor] : llvm::zip(Base.Files.Commands, Base.Successors))
    if (Successor && Compile.File != WorkTree.Commands[*Successor].File)
      Both.RenamedFiles[Compile.File] = WorkTree.Commands[*Successor].File;
  return Both;
}

} // namespace offload::driver
