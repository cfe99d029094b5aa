#include "analyzer/driver/review/BaseTree.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/frontend/commands/InputFile.h"

namespace offload::driver {

namespace path = llvm::sys::path;
using llvm::vfs::Status;

std::string resolvedPath(llvm::StringRef Path) {
  llvm::SmallString<256> Real;
  if (!llvm::sys::fs::real_path(Path, Real))
    return std::string(Real);
  if (!path::has_parent_path(Path))
    return Path.str();
  return frontend::absolutePath(path::filename(Path), resolvedPath(path::parent_path(Path)));
}

BaseTree::BaseTree(llvm::IntrusiveRefCntPtr<FileSystem> WorkTree, Repository Git,
                   llvm::ArrayRef<FileChange> Changes)
    : ProxyFileSystem(std::move(WorkTree)), Git(std::move(Git)) {
  for (const FileChange &Change : Changes) {
    // An untracked header may be one that the build generated, which the base needs too.
    if (Change.Untracked || Change.Submodule)
      continue;
    if (!Change.NewPath.empty() && Change.NewPath != Change.OldPath)
      Added.insert(Change.NewPath);
    if (!Change.OldPath.empty()) {
      OldBlobs[Change.OldPath] = Change.OldBlob;
      Old.addFile(path::parent_path(Change.OldPath), 0, llvm::MemoryBuffer::getMemBuffer(""),
                  std::nullopt, std::nullopt, llvm::sys::fs::file_type::directory_file);
    }
    for (const llvm::StringRef Path : {llvm::StringRef(Change.OldPath), {Change.NewPath}})
      Names.insert(path::begin(Path), path::end(Path));
  }
}

std::string BaseTree::resolveIfChanged(const llvm::Twine &Path) const {
  llvm::SmallString<256> Absolute;
  Path.toVector(Absolute);
  std::ignore = makeAbsolute(Absolute);
  return Names.contains(path::filename(frontend::absolutePath(Absolute))) ? resolvedPath(Absolute)
                                                                          : "";
}

llvm::ErrorOr<Status> BaseTree::oldStatus(const std::string &Resolved) {
  const std::lock_guard Guard(Lock);
  if (const auto Blob = OldBlobs.find(Resolved); Blob != OldBlobs.end() && !Old.exists(Resolved)) {
    auto Text = Git.readBlob(Blob->second);
    if (!Text) {
      printError(llvm::toString(Text.takeError()));
      return std::make_error_code(std::errc::io_error);
    }
    Old.addFile(Resolved, 0, llvm::MemoryBuffer::getMemBufferCopy(*Text, Resolved));
  }
  return Old.status(Resolved);
}

llvm::ErrorOr<Status> BaseTree::status(const llvm::Twine &Path) {
  const std::string Resolved = resolveIfChanged(Path);
  if (!OldBlobs.contains(Resolved)) {
    if (Added.contains(Resolved))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    // What is missing from the work tree may be a folder that the change removed.
    if (auto Current = ProxyFileSystem::status(Path); Current || Resolved.empty())
      return Current;
  }
  const auto Found = oldStatus(Resolved);
  return Found ? Status::copyWithNewName(*Found, Path) : Found;
}

llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> BaseTree::openFileForRead(const llvm::Twine &Path) {
  const std::string Resolved = resolveIfChanged(Path);
  if (!OldBlobs.contains(Resolved)) {
    if (Added.contains(Resolved))
      return std::make_error_code(std::errc::no_such_file_or_directory);
    return ProxyFileSystem::openFileForRead(Path);
  }
  if (const auto Found = oldStatus(Resolved); !Found)
    return Found.getError();
  const std::lock_guard Guard(Lock);
  return llvm::vfs::File::getWithPath(Old.openFileForRead(Resolved), Path);
}

} // namespace offload::driver
