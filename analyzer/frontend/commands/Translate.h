//===- Translate.h - Any compiler's command as one for Clang --------------===//
//
// Most flags of icpx, nvcc, nvc++ and of GCC's offloading are hard errors in
// Clang, and some of Clang's own load code or write files. So nothing passes
// unless it is listed: search paths, macros, the language and the ABI.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/commands/Command.h"
#include "analyzer/frontend/commands/Database.h"

namespace offload::frontend {

/// Fails if a response file cannot be read, or the language is not one of ours.
llvm::Expected<Command> translate(const BuildCommand &Build);

/// For a file that no build describes: reads its directives, in a recent standard, with the flags
/// of \p Neighbour if there is one.
BuildCommand guessCommand(llvm::StringRef File, const BuildCommand *Neighbour);

} // namespace offload::frontend
