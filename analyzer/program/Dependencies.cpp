#include "analyzer/program/Dependencies.h"

#include "analyzer/program/Digest.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

namespace offload::program {

namespace {

constexpr llvm::StringLiteral Missing = "-";
constexpr llvm::StringLiteral Present = "+";

/// Ends the path of a folder whose names were listed.
constexpr llvm::StringLiteral AllNames = "/*";

std::string digestOfNames(llvm::vfs::FileSystem &Files, const llvm::Twine &Folder) {
  std::vector<std::string> Names;
  std::error_code Failure;
  for (auto Entry = Files.dir_begin(Folder, Failure);
       !Failure && Entry != llvm::vfs::directory_iterator(); Entry.increment(Failure))
    Names.emplace_back(llvm::sys::path::filename(Entry->path()));
  llvm::sort(Names);
  return digest(llvm::StringRef(llvm::join(Names, "/")));
}

/// Takes the digest of the very bytes that the parser gets, so that an edit in between cannot
/// pair a summary with other text.
class RecordingFile : public llvm::vfs::File {
public:
  RecordingFile(std::unique_ptr<File> Inner, std::string &Note)
      : Inner(std::move(Inner)), Note(Note) {}

  llvm::ErrorOr<llvm::vfs::Status> status() override { return Inner->status(); }
  llvm::ErrorOr<std::string> getName() override { return Inner->getName(); }
  std::error_code close() override { return Inner->close(); }

  llvm::ErrorOr<std::unique_ptr<llvm::MemoryBuffer>>
  getBuffer(const llvm::Twine &Name, int64_t Size, bool Terminated, bool /*IsVolatile*/) override {
    auto Buffer = Inner->getBuffer(Name, Size, Terminated, /*IsVolatile=*/true);
    if (Buffer)
      Note = digest((*Buffer)->getBuffer());
    return Buffer;
  }

private:
  std::unique_ptr<File> Inner;
  std::string &Note;
};

} // namespace

std::string &RecordingFileSystem::note(const llvm::Twine &Path, bool Exists) {
  llvm::SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  return Seen.try_emplace(std::string(Absolute), Exists ? Present : Missing).first->second;
}

llvm::ErrorOr<llvm::vfs::Status> RecordingFileSystem::status(const llvm::Twine &Path) {
  auto Status = ProxyFileSystem::status(Path);
  note(Path, static_cast<bool>(Status));
  return Status;
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>>
RecordingFileSystem::openFileForRead(const llvm::Twine &Path) {
  auto Opened = ProxyFileSystem::openFileForRead(Path);
  std::string &Note = note(Path, static_cast<bool>(Opened));
  if (!Opened)
    return Opened;
  return std::make_unique<RecordingFile>(std::move(*Opened), Note);
}

llvm::vfs::directory_iterator RecordingFileSystem::dir_begin(const llvm::Twine &Folder,
                                                             std::error_code &Failure) {
  note(Folder + AllNames, /*Exists=*/true) = digestOfNames(getUnderlyingFS(), Folder);
  return ProxyFileSystem::dir_begin(Folder, Failure);
}

std::string RecordingFileSystem::evidence() const {
  std::string Dependencies;
  for (const auto &[Path, Note] : Seen)
    Dependencies += Note + ' ' + Path + '\0';
  return Dependencies;
}

bool DependencyChecker::stillHolds(llvm::StringRef Dependencies) {
  return llvm::all_of(llvm::split(Dependencies, '\0'), [&](llvm::StringRef Observation) {
    return Observation.empty() || observationHolds(Observation);
  });
}

bool DependencyChecker::observationHolds(llvm::StringRef Observation) {
  {
    const std::lock_guard Guard(Lock);
    if (const auto Found = Checked.find(Observation); Found != Checked.end())
      return Found->second;
  }
  const auto [Note, Path] = Observation.split(' ');
  bool Holds = false;
  if (Note == Missing || Note == Present)
    Holds = Files->exists(Path) == (Note == Present);
  else if (Path.ends_with(AllNames))
    Holds = digestOfNames(*Files, Path.drop_back(AllNames.size())) == Note;
  else if (const auto Buffer = Files->getBufferForFile(Path))
    Holds = digest((*Buffer)->getBuffer()) == Note;
  const std::lock_guard Guard(Lock);
  Checked[Observation] = Holds;
  return Holds;
}

} // namespace offload::program
