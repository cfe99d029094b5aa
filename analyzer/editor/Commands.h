//===- Commands.h - Compile commands that clangd can use ------------------===//
//
// clangd reads the commands of GCC and Clang. With those of nvcc, icpx or Cray's
// compilers it would show errors that no build has, so it is given ours.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/Support/JSON.h"

namespace offload::editor {

/// The message that sets clangd's command for the document at \p Uri; nothing if clangd can use
/// the build's own. \p BuildPath may be empty, for the nearest database.
std::optional<llvm::json::Object> commandForClangd(llvm::StringRef Uri, llvm::StringRef BuildPath);

} // namespace offload::editor
