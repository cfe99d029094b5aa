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
  enum class Family { Gnu, Nvcc, Hipcc, Sycl, Mpi };

  std::string Path;
  Family Kind = Family::Gnu;
  bool CompilesCAsCxx = false;
};

/// Finds the compiler among a command's first words, behind ccache and the like.
Compiler identifyCompiler(llvm::ArrayRef<std::string> Words);

/// The folders of MPI or SYCL headers that \p Driver would add unasked, where they exist.
std::vector<std::string> implicitIncludes(const Compiler &Driver, bool Sycl);

/// By extension; nothing for Fortran, assembler and all else that we do not read.
std::optional<Language> languageOfFile(llvm::StringRef File);

/// By the value of a -x flag.
std::optional<Language> languageNamed(llvm::StringRef Name);

/// Whether a command's \p Words hold a -x flag for one of our languages.
bool namesLanguage(llvm::ArrayRef<std::string> Words);

bool isHeader(llvm::StringRef File);

} // namespace offload::frontend
