#include "analyzer/driver/review/Confinement.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/driver/SourceTexts.h"
#include "analyzer/driver/review/BaseTree.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/Support/Process.h"
#include "llvm/Support/Regex.h"

namespace offload::driver {

namespace {

namespace path = llvm::sys::path;
using frontend::isWithin;

bool hasComponent(llvm::StringRef Path, llvm::StringRef Name) {
  return std::find(path::begin(Path), path::end(Path), Name) != path::end(Path);
}

/// Git's own folder holds the credentials of a checkout.
bool isInWorkTree(llvm::StringRef Resolved, llvm::StringRef Root) {
  return isWithin(Resolved, Root) && !hasComponent(Resolved.drop_front(Root.size()), ".git");
}

/// Whether \p Path goes through the work tree, where a change can put a link to anywhere.
bool passesThrough(llvm::StringRef Path, llvm::StringRef Root) {
  for (; !Path.empty(); Path = path::parent_path(Path))
    if (resolvedPath(Path) == Root)
      return true;
  return false;
}

class ConfinedFiles : public llvm::vfs::ProxyFileSystem {
public:
  ConfinedFiles(program::FileSystemRef Files, std::string Root, std::vector<std::string> Headers)
      : ProxyFileSystem(std::move(Files)), Root(std::move(Root)), Headers(std::move(Headers)) {}

  /// A summary in the cache is good while the status of its files is, so that is refused too.
  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override {
    auto Found = ProxyFileSystem::status(Path);
    // Clang finds a GCC installation by its object files.
    if (Found && !Found->isDirectory() && !Found->getName().ends_with(".o") && !mayRead(Path))
      return std::make_error_code(std::errc::permission_denied);
    return Found;
  }

  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
  openFileForRead(const llvm::Twine &Path) override {
    auto Opened = ProxyFileSystem::openFileForRead(Path);
    if (Opened && !mayRead(Path))
      return std::make_error_code(std::errc::permission_denied);
    return Opened;
  }

private:
  bool mayRead(const llvm::Twine &Path) const {
    llvm::SmallString<256> Absolute;
    Path.toVector(Absolute);
    std::ignore = makeAbsolute(Absolute);
    const std::string Resolved = resolvedPath(Absolute);
    if (isWithin(Resolved, Root))
      return isInWorkTree(Resolved, Root);
    return hasComponent(path::parent_path(Resolved), "include") ||
           llvm::any_of(Headers,
                        [&](const std::string &Folder) { return isWithin(Resolved, Folder); });
  }

  const std::string Root;
  const std::vector<std::string> Headers;
};

/// The folders and files that the flags of \p Compile name for headers.
std::vector<llvm::StringRef> headerPaths(const frontend::Command &Compile) {
  std::vector<llvm::StringRef> Paths;
  for (const auto &[Index, Word] : llvm::enumerate(Compile.Flags))
    for (const llvm::StringRef Flag :
         {"-I", "-isystem", "-idirafter", "-iquote", "-include", "-imacros"})
      if (llvm::StringRef Rest = Word; Rest.consume_front(Flag))
        Paths.push_back(Rest.empty() && Index + 1 < Compile.Flags.size() ? Compile.Flags[Index + 1]
                                                                         : Rest);
  return Paths;
}

/// \p Message with each quotation left out that has a word which is not in \p Source.
std::string withoutForeignQuotes(llvm::StringRef Message, llvm::StringRef Source) {
  constexpr llvm::StringLiteral Assertion = "static assertion failed";
  if (const size_t At = Message.find(Assertion); At != llvm::StringRef::npos)
    Message = Message.take_front(At + Assertion.size());
  std::string Kept;
  llvm::SmallVector<llvm::StringRef> Pieces;
  Message.split(Pieces, '\'');
  for (const auto &[Index, Piece] : llvm::enumerate(Pieces)) {
    llvm::SmallVector<llvm::StringRef> Words;
    llvm::SplitString(Piece, Words, " *&()[]<>,:");
    const bool IsForeign =
        Index % 2 == 1 && llvm::any_of(Words, [&](auto Word) { return !Source.contains(Word); });
    Kept += (Index ? "'" : "") + (IsForeign ? std::string("...") : Piece.str());
  }
  return Kept;
}

/// Keeps the diagnostics that stand in the work tree, with the lines of it that they show.
std::string diagnosticsInside(llvm::StringRef Messages, llvm::StringRef Directory,
                              llvm::StringRef Root) {
  static const llvm::Regex Diagnostic(
      "^([^ ].*):[0-9]+:[0-9]+: (fatal error|error|warning|note): (.*)$");
  static const llvm::Regex Excerpt("^ *[0-9]* \\| ?(.*)$");
  std::vector<std::string> Kept;
  std::string Source;
  bool IsOutside = false, ShowsLine = false;
  for (const llvm::StringRef Line : llvm::split(Messages, '\n')) {
    llvm::SmallVector<llvm::StringRef, 4> Parts;
    if (Excerpt.match(Line, &Parts)) {
      const bool IsCaret = Parts[1].find_first_not_of(" ~^") == llvm::StringRef::npos;
      ShowsLine =
          !IsOutside && (IsCaret ? ShowsLine : llvm::StringRef(Source).contains(Parts[1].trim()));
      if (ShowsLine)
        Kept.push_back(Line.str());
    } else if (Diagnostic.match(Line, &Parts)) {
      const std::string File = resolvedPath(frontend::absolutePath(Parts[1], Directory));
      IsOutside = !isInWorkTree(File, Root);
      Source = IsOutside ? "" : llvm::expectedToOptional(readSource(File)).value_or("");
      if (!IsOutside)
        Kept.push_back(Line.drop_back(Parts[3].size()).str() +
                       withoutForeignQuotes(Parts[3], Source));
      else if (Parts[2].ends_with("error"))
        Kept.emplace_back("error: in a file outside the repository, which a review does not quote");
    } else if (!IsOutside) {
      Kept.push_back(Line.str());
    }
  }
  Kept.erase(llvm::unique(Kept), Kept.end());
  return llvm::join(Kept, "\n");
}

} // namespace

program::FileSystemRef confine(program::FileSystemRef Files, const Project &Opened,
                               llvm::StringRef Root, llvm::ArrayRef<std::string> Distrusted) {
  std::set<std::string> Named{standInDirectory()};
  for (const char *Variable : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}) {
    const std::string Folders = llvm::sys::Process::GetEnv(Variable).value_or("");
    for (const llvm::StringRef Folder : llvm::split(Folders, ':'))
      Named.insert(frontend::absolutePath(Folder.empty() ? "." : Folder));
  }
  for (const frontend::Command &Compile : Opened.Commands) {
    Named.insert(Compile.File); // It may have been generated in a build folder elsewhere.
    for (const llvm::StringRef Path : headerPaths(Compile))
      if (llvm::none_of(Distrusted, [&](llvm::StringRef Word) { return Word.ends_with(Path); }))
        Named.insert(frontend::absolutePath(Path, Compile.Directory));
  }
  std::vector<std::string> Headers;
  for (const std::string &Path : Named)
    if (!passesThrough(Path, Root))
      Headers.push_back(resolvedPath(Path));
  return llvm::makeIntrusiveRefCnt<ConfinedFiles>(std::move(Files), Root.str(), std::move(Headers));
}

void keepInside(result::Result &Report, const Project &Opened, llvm::StringRef Root) {
  llvm::StringMap<bool> Known;
  const auto IsOutside = [&](const auto &Item) {
    const auto [Entry, IsNew] = Known.try_emplace(Item.Where.File);
    if (IsNew)
      Entry->second =
          !Item.Where.File.empty() && !isInWorkTree(resolvedPath(Item.Where.File), Root);
    return Entry->second;
  };
  std::erase_if(Report.Regions, IsOutside);
  std::erase_if(Report.Functions, IsOutside);
  std::erase_if(Report.Plans, IsOutside);
  std::erase_if(Report.Operations, IsOutside);
  std::erase_if(Report.Notes, IsOutside);
  std::erase_if(Report.Findings, IsOutside);
  for (result::Finding &Found : Report.Findings) {
    std::erase_if(Found.Notes, IsOutside);
    if (Found.Repair && llvm::any_of(Found.Repair->Edits, IsOutside))
      Found.Repair.reset();
  }
  for (result::FailedFile &Failed : Report.FailedFiles) {
    const auto Compile = std::ranges::find(Opened.Commands, Failed.File, &frontend::Command::File);
    Failed.Message = diagnosticsInside(
        Failed.Message,
        Compile == Opened.Commands.end() ? frontend::absolutePath(".") : Compile->Directory, Root);
  }
}

} // namespace offload::driver
