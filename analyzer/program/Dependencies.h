//===- Dependencies.h - What a parse saw of the file system ---------------===//
//
// A summary stays true while every file that its parse read has the same
// content, every folder that it listed has the same names, and every path that
// was tried in vain is still missing: a new header early on the search path
// hides the one that was used. Times of modification play no part.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/VirtualFileSystem.h"

#include <map>
#include <mutex>

namespace offload::program {

using FileSystemRef = llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>;

/// Passes every request on, and notes the answer.
class RecordingFileSystem : public llvm::vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  llvm::ErrorOr<llvm::vfs::Status> status(const llvm::Twine &Path) override;
  bool exists(const llvm::Twine &Path) override { return static_cast<bool>(status(Path)); }
  llvm::ErrorOr<std::unique_ptr<llvm::vfs::File>> openFileForRead(const llvm::Twine &Path) override;

  llvm::vfs::directory_iterator dir_begin(const llvm::Twine &Folder,
                                          std::error_code &Failure) override;

  /// All that was seen so far, in the form that EvidenceChecker takes.
  std::string evidence() const;

private:
  /// Notes whether \p Path exists, unless more is known. Returns the note.
  std::string &note(const llvm::Twine &Path, bool Exists);

  std::map<std::string, std::string> Seen; ///< By absolute path: missing, present, or a digest.
};

/// Looks at each file once, however many summaries depend on it. Safe for several threads.
class DependencyChecker {
public:
  explicit DependencyChecker(FileSystemRef Files) : Files(std::move(Files)) {}

  bool stillHolds(llvm::StringRef Dependencies);

private:
  bool observationHolds(llvm::StringRef Observation);

  FileSystemRef Files;
  std::mutex Lock;
  llvm::StringMap<bool> Checked;
};

} // namespace offload::program
