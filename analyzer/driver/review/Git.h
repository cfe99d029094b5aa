//===- Git.h - What a review asks of git ----------------------------------===//
//
// Only plumbing commands that read. `git diff` and `git status` would write
// the index, and could start diff drivers and monitors.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace offload::driver {

/// A file that may differ between a commit and the work tree. Paths are absolute, with no links.
struct FileChange {
  std::string OldPath; ///< Empty for a new file.
  std::string NewPath; ///< Empty for a deleted one.
  std::string OldBlob;
  bool Untracked = false;
  bool Submodule = false;
};

class Repository {
public:
  /// The one that holds the working directory.
  static llvm::Expected<Repository> open();

  const std::string &root() const { return Root; }

  /// The commit that \p Revision names. An error says how to get a missing one.
  llvm::Expected<std::string> resolve(llvm::StringRef Revision) const;

  /// Staged or not, and with the untracked files that are not ignored.
  llvm::Expected<std::vector<FileChange>> changesSince(llvm::StringRef Commit) const;

  llvm::Expected<std::string> readBlob(llvm::StringRef Blob) const;

private:
  /// The standard output of a git command, or its standard error as an error.
  llvm::Expected<std::string> run(llvm::ArrayRef<llvm::StringRef> Arguments) const;

  std::string Program;
  std::string Root = ".";
};

} // namespace offload::driver
