//===- BaseTree.h - The work tree as it was at another commit -------------===//
//
// Nothing is checked out. Every path stays what it is, so the same compile
// commands serve both sides, generated headers and submodules are there, and
// a file that the change does not reach comes from the cache.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/review/Git.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <mutex>

namespace offload::driver {

/// The absolute \p Path with links resolved, as far as it exists. Git's paths have this form.
std::string resolvedPath(llvm::StringRef Path);

class BaseTree : public llvm::vfs::ProxyFileSystem {
public:
  BaseTree(llvm::IntrusiveRefCntPtr<FileSystem> WorkTree, Repository Git,
           llvm::ArrayRef<FileChange> Changes);

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return static_cast<bool>(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &Path) override;

private:
  /// \p Path resolved, or an empty string if the change cannot concern it.
  std::string resolveIfChanged(const llvm::Twine &Path) const;
  /// A file or folder of the base. Reads a file from git when it is first asked for.
  llvm::ErrorOr<llvm::vfs::Status> oldStatus(const std::string &Resolved);

  Repository Git;
  llvm::StringSet<> Names; ///< Every component of a changed path, to pass over the others quickly.
  llvm::StringSet<> Added;
  llvm::StringMap<std::string> OldBlobs;
  std::mutex Lock; ///< For Old.
  llvm::vfs::InMemoryFileSystem Old;
};

} // namespace offload::driver
