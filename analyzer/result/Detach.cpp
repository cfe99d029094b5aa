//===- Detach.cpp - Freeing a result from the machine that made it --------===//

#include "analyzer/result/Fields.h"
#include "analyzer/result/Finish.h"

namespace offload::result {
namespace {

namespace path = llvm::sys::path;

/// Rewrites every path in a result.
class PathWalker {
public:
  explicit PathWalker(llvm::function_ref<llvm::StringRef(llvm::StringRef)> Replace)
      : Replace(Replace) {}

  template <typename T> void field(llvm::StringRef /*Key*/, T &Value) { walk(Value); }
  template <typename T> void extra(llvm::StringRef /*Key*/, T &Value) { walk(Value); }
  void added(llvm::StringRef /*Key*/, double & /*Value*/) {}
  void nullable(llvm::StringRef /*Key*/, std::string & /*Text*/) {}
  template <typename T> void derived(llvm::StringRef /*Key*/, const T & /*Value*/) {}
  template <typename T> void inlined(T &Value, llvm::StringRef /*Key*/) { walk(Value); }

  void walk(llvm::StringRef &Path) {
    if (Path.empty())
      return;
    const auto [Entry, IsNew] = Done.try_emplace(Path);
    if (IsNew)
      Entry->second = Replace(Path);
    Path = Entry->second;
  }
  template <typename T> void walk(std::optional<T> &Value) {
    if (Value)
      walk(*Value);
  }
  template <typename T> void walk(std::vector<T> &Items) {
    for (T &Item : Items)
      walk(Item);
  }
  template <typename T> void walk(T &Value) {
    if constexpr (requires { fields(*this, Value); })
      fields(*this, Value);
  }

private:
  llvm::function_ref<llvm::StringRef(llvm::StringRef)> Replace;
  llvm::StringMap<llvm::StringRef> Done;
};

bool isWithin(llvm::StringRef Path, llvm::StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && (Path.empty() || Path.starts_with("/"));
}

/// Both are absolute.
std::string relativeTo(llvm::StringRef Path, llvm::StringRef Folder) {
  std::string Up;
  for (; !isWithin(Path, Folder); Folder = path::parent_path(Folder))
    Up += "../";
  return Up + Path.drop_front(Folder.size()).ltrim('/').str();
}

/// The top of the repository around \p Folder, or \p Folder itself outside one.
llvm::StringRef repositoryOf(llvm::StringRef Folder) {
  for (llvm::StringRef At = Folder; !At.empty(); At = path::parent_path(At))
    if (llvm::sys::fs::exists(At + "/.git"))
      return At;
  return Folder;
}

/// The files whose text a report shows.
std::set<llvm::StringRef> shownFiles(const Result &R) {
  std::set<llvm::StringRef> Files;
  for (const Region &Item : R.Regions)
    Files.insert(Item.Where.File);
  for (const Finding &Item : R.Findings) {
    Files.insert(Item.Where.File);
    if (Item.Repair)
      for (const Edit &Change : Item.Repair->Edits)
        Files.insert(Change.Where.File);
  }
  std::erase_if(Files, [](llvm::StringRef File) { return !path::is_absolute(File); });
  return Files;
}

llvm::StringRef baseFolder(const std::set<llvm::StringRef> &Files, llvm::StringRef Working) {
  // A build folder often stands beside the sources, with no repository around the two.
  const llvm::StringRef Repository = repositoryOf(Working);
  const llvm::StringRef Parent = path::parent_path(Working);
  const llvm::StringRef Near = Repository == Working && Parent.size() > 1 ? Parent : Repository;
  if (Files.empty() || llvm::any_of(Files, [&](auto File) { return isWithin(File, Near); }))
    return Working;
  llvm::StringRef Shared = path::parent_path(*Files.begin());
  while (!isWithin(*Files.rbegin(), Shared))
    Shared = path::parent_path(Shared);
  return repositoryOf(Shared);
}

void embedSources(Result &R, std::set<llvm::StringRef> Files) {
  for (const Source &Given : R.Sources)
    Files.erase(Given.File);
  for (const llvm::StringRef File : Files)
    if (const auto Text = llvm::MemoryBuffer::getFile(File))
      R.Sources.push_back({File, (*Text)->getBuffer().str()});
  llvm::sort(R.Sources, [](const Source &A, const Source &B) { return A.File < B.File; });
}

/// Saving changes the length of bytes that are not UTF-8, so reports place edits by their lines.
void locateEdits(Result &R) {
  llvm::StringMap<llvm::StringRef> Texts;
  for (const Source &File : R.Sources)
    Texts[File.File] = File.Text;
  for (Finding &Item : R.Findings) {
    if (!Item.Repair)
      continue;
    for (auto &[Where, Text] : Item.Repair->Edits) {
      if (!Texts.contains(Where.File))
        continue;
      const llvm::StringRef Before = Texts[Where.File].take_front(Where.Begin);
      Where.Line = 1 + Before.count('\n');
      Where.Column = 1 + Before.size() - (Before.rfind('\n') + 1);
    }
  }
}

} // namespace

void detach(Result &R, llvm::StringRef WorkingDirectory) {
  const std::set<llvm::StringRef> Files = shownFiles(R);
  embedSources(R, Files);
  locateEdits(R);
  const llvm::StringRef Base = baseFolder(Files, WorkingDirectory);
  R.Directory = relativeTo(Base, repositoryOf(Base));

  const auto Relative = [&](llvm::StringRef Path) {
    llvm::SmallString<256> Clean(Path);
    path::remove_dots(Clean, /*remove_dot_dot=*/true);
    if (!path::is_absolute(Clean))
      return intern(Clean);
    // A system's header is no part of the project, and has the same path anywhere.
    const bool IsSystem = !isWithin(Clean, repositoryOf(Base)) &&
                          (isWithin(Clean, "/usr") || isWithin(Clean, "/opt"));
    return intern(IsSystem ? std::string(Clean) : relativeTo(Clean, Base));
  };
  PathWalker(Relative).walk(R);

  // Compilers' messages spell paths out.
  const std::string Prefix = Base.str() + "/";
  for (FailedFile &Failed : R.FailedFiles) {
    llvm::SmallVector<llvm::StringRef> Parts;
    llvm::StringRef(Failed.Message).split(Parts, Prefix);
    Failed.Message = llvm::join(Parts, "");
  }
}

void detach(Result &R, Variants &Others, llvm::StringRef WorkingDirectory) {
  detach(R, WorkingDirectory);
  for (Variant &Other : Others.Runs) {
    detach(Other.Report, WorkingDirectory);
    for (Source &File : std::exchange(Other.Report.Sources, {}))
      if (std::ranges::count(R.Sources, File.File, &Source::File) == 0)
        R.Sources.push_back(std::move(File));
  }
}

} // namespace offload::result
