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

/// Parses and lowers one file. The error holds Clang's diagnostics. Safe to call from several
/// threads, each with a large stack. \p StandIns is the folder of our own headers, which is
/// searched last. Everything is read through \p Files.
llvm::Expected<ir::Unit> summarize(const Command &Compile, llvm::StringRef StandIns,
                                   llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

/// Lowers what \p Compiler has parsed, for a plugin inside Clang or clangd.
ir::Unit summarize(clang::CompilerInstance &Compiler);

} // namespace offload::frontend
