//===- Sides.h - A project analysed before and after a change -------------===//
//
// Both sides are analysed whole, because a change in one file can alter the
// sizes or the data scopes of a region in any other.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/driver/review/Git.h"

namespace offload::driver {

struct Sides {
  /// Finished, with absolute paths. A file that cannot be read on one side is among the failed
  /// files of that side, and is left out of both: else its old findings would pass for new.
  result::Result Before, After;
  std::map<std::string, std::string> RenamedFiles;
  unsigned NewSilences = 0; ///< The `ignore` comments that the change adds, which were left out.
                            ///< ///< From the old path to the new.
};

/// \p NewFlags are compiler flags that the change itself adds. They open no folder to it.
llvm::Expected<Sides> analyzeSides(const Project &WorkTree, const Repository &Git,
                                   llvm::ArrayRef<FileChange> Changes,
                                   llvm::ArrayRef<std::string> NewFlags);

} // namespace offload::driver
