//===- Summarize.h - From a compile command to code IR --------------------===//

#pragma once

#include "analyzer/frontend/commands/Command.h"
#include "analyzer/ir/Code.h"

#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"

namespace clang {
class CompilerInstance;
} // namespace clang

namespace offload::frontend {

/// The words that make Clang's driver parse \p Compile: its own path first, and the file last.
std::vector<std::string> parseCommand(const Command &Compile, llvm::StringRef StandIns);

struct Summarized {
  ir::Unit Unit;
  std::string Errors;          ///< Clang's diagnostics; empty if the file compiles.
  unsigned LostStatements = 0; ///< Those that the errors touch, which are opaque in the unit.
};

/// Parses and lowers one file. It fails, with Clang's diagnostics, only if Clang gives up. Safe to
/// call from several threads, each with a large stack. \p StandIns is the folder of our own
/// headers, which is searched last. Everything is read through \p Files.
llvm::Expected<Summarized> summarize(const Command &Compile, llvm::StringRef StandIns,
                                     llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Lowers what \p Compiler has parsed, for a plugin inside Clang or clangd.
ir::Unit summarize(clang::CompilerInstance &Compiler);

} // namespace offload::frontend
