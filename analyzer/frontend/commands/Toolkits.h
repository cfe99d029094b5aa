//===- Toolkits.h - The headers that a compiler would find by itself ------===//
//
// They are looked for beside the compiler and through the usual variables. No
// compiler is run to ask.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/commands/Compiler.h"

namespace offload::frontend {

/// What a command says about where its toolkit is.
struct ToolkitHints {
  std::string Root;                  ///< From --cuda-path or --rocm-path.
  std::vector<std::string> Includes; ///< The command's own search folders, absolute.
};

/// The folders of a CUDA toolkit's headers, to be searched as system folders; none if there is
/// none.
std::vector<std::string> cudaIncludes(const Compiler &Driver, const ToolkitHints &Hints);
std::vector<std::string> rocmIncludes(const Compiler &Driver, const ToolkitHints &Hints);

/// The folders of MPI or SYCL headers that \p Driver would add unasked, where they exist.
std::vector<std::string> implicitIncludes(const Compiler &Driver, bool Sycl);

/// The value of --gcc-install-dir that gives the standard library of the GCC called \p Name. Empty
/// if that is the system's default, which Clang finds, or is not on this machine.
std::string gccInstallation(llvm::StringRef Name);

} // namespace offload::frontend
