//===- Chevrons.h - Launches with spaces inside their chevrons ------------===//
//
// nvcc accepts `kernel << <grid, block >> >(x)`, which some editors make of a
// launch. Clang does not, so the spaces are moved out before it sees the text.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/Support/VirtualFileSystem.h"

namespace offload::frontend {

/// Reads \p Files with each launch's chevrons closed up. All other tokens keep their offsets.
llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem>
withJoinedChevrons(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace offload::frontend
