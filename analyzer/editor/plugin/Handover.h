//===- Handover.h - How the plugin in clangd reaches the launcher ---------===//
//
// The launcher names a folder in the environment, and makes an empty file there
// for each buffer that it wants summarised. The plugin answers beside it. The
// name comes from all that the two must agree on, so a summary of other text,
// or of a parse that ignored the pragmas, is never taken for the right one.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

#include <string>

namespace offload::editor {

constexpr const char *HandoverVariable = "OFFLOAD_ESTIMATE_HANDOVER";

/// The launcher's request for the buffer \p Text of \p File.
inline std::string requestPath(llvm::StringRef Folder, llvm::StringRef File, llvm::StringRef Text) {
  return Folder.str() + "/" + llvm::utohexstr(llvm::xxh3_64bits(File)) + "-" +
         llvm::utohexstr(llvm::xxh3_64bits(Text));
}

/// The plugin's answer to \p Request, from a parse with these directives.
inline std::string answerPath(llvm::StringRef Request, bool OpenMP, bool OpenACC) {
  return Request.str() + (OpenMP ? "-openmp" : "") + (OpenACC ? "-openacc" : "") + ".summary";
}

} // namespace offload::editor
