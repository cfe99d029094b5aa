//===- Compiler.h - What the names of a compiler and a file imply ---------===//
//
// Only names and the file system are consulted. A compiler or wrapper that a
// command names is never run: the command may come from a stranger's change.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/commands/Command.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace offload::frontend {

struct Compiler {
  enum class Family { Gnu, Nvcc, NvccWrapper, Nvhpc, Hipcc, Sycl, Mpi };

  std::string Path;
  Family Kind = Family::Gnu;
  bool CompilesCAsCxx = false;

  bool isNvcc() const { return Kind == Family::Nvcc || Kind == Family::NvccWrapper; }
};

/// Finds the compiler among a command's first words, behind ccache and the like.
Compiler identifyCompiler(llvm::ArrayRef<std::string> Words);

/// By extension; nothing for Fortran, assembler and all else that we do not read.
std::optional<Language> languageOfFile(llvm::StringRef File);

/// By the value of a -x flag.
std::optional<Language> languageNamed(llvm::StringRef Name);

/// Whether a command's \p Words hold a -x flag for one of our languages.
bool namesLanguage(llvm::ArrayRef<std::string> Words);

bool isHeader(llvm::StringRef File);

} // namespace offload::frontend
