//===- Confinement.h - Keeping other files' text out of a review ----------===//
//
// A stranger's change can #include any file that the job can read, and the review
// is posted in public. So only the repository and folders of headers are read at
// all, and nothing is shown that stands in those headers.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/program/Dependencies.h"

namespace offload::driver {

/// \p Files, less every file that is neither in the work tree at \p Root nor in a folder of
/// headers. Such a folder is called `include`, or a command of \p Opened names it by a flag that is
/// not among
/// \p Distrusted.
program::FileSystemRef confine(program::FileSystemRef Files, const Project &Opened,
                               llvm::StringRef Root, llvm::ArrayRef<std::string> Distrusted);

/// Takes out of \p Report all that stands outside \p Root, in compilers' messages too.
void keepInside(result::Result &Report, const Project &Opened, llvm::StringRef Root);

} // namespace offload::driver
