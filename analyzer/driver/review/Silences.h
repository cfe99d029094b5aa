//===- Silences.h - A change cannot silence its own findings --------------===//

#pragma once

#include "analyzer/driver/Summary.h"

#include "llvm/Support/VirtualFileSystem.h"

namespace offload::driver {

/// Takes the `ignore` comments that the base lacks out of \p After, and returns their number.
///
/// A comment is old if the base has one with its words, on the same code or else left over once
/// those are matched. So the code under it may move, be edited or change its file.
unsigned dropNewSilences(llvm::MutableArrayRef<Summary> After, llvm::vfs::FileSystem &NewFiles,
                         llvm::ArrayRef<Summary> Before, llvm::vfs::FileSystem &OldFiles);

} // namespace offload::driver
