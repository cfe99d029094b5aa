//===- Command.h - How one source file is parsed --------------------------===//
//
// What is left of a compile command once it is translated for Clang. Only
// flags that change the meaning of the source survive, so parsing with it
// writes no file and loads no plugin, whatever the original asked for.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace offload::frontend {

enum class Language { C, Cxx, Cuda, Hip, OpenCL };

/// Macros by which Flags tell the models what no flag of Clang's can say.
namespace build {
constexpr llvm::StringLiteral OpenMPOnHost = "__OFFLOAD_OPENMP_ON_HOST";
constexpr llvm::StringLiteral OpenACCOnHost = "__OFFLOAD_OPENACC_ON_HOST";
constexpr llvm::StringLiteral StdParOnDevice = "__OFFLOAD_STDPAR_ON_DEVICE";
constexpr llvm::StringLiteral UnifiedMemory = "__OFFLOAD_UNIFIED_MEMORY";
constexpr llvm::StringLiteral CudaArch = "__OFFLOAD_CUDA_ARCH"; ///< What __CUDA_ARCH__ will be.
constexpr llvm::StringLiteral NarrowWarps = "__OFFLOAD_NARROW_WARPS"; ///< As RDNA has.
constexpr llvm::StringLiteral FastMath = "__OFFLOAD_FAST_MATH";       ///< In device code.
constexpr llvm::StringLiteral Nvcc = "__OFFLOAD_NVCC";
} // namespace build

struct Command {
  std::string File;      ///< Absolute, with no "." or "..".
  std::string Directory; ///< Absolute; relative paths in Flags start here.
  Language Lang = Language::C;
  /// The compiler or its flags asked for SYCL. Flags holds no -fsycl: it is parsed as plain C++.
  bool Sycl = false;

  /// For Clang's driver, with no compiler name, no file, no action and no -resource-dir. They
  /// begin with "-x LANGUAGE". CUDA and HIP get "--cuda-host-only -nogpuinc -nogpulib".
  std::vector<std::string> Flags;
  /// How many of the last Flags name the headers of a GPU toolkit that was found on this machine.
  size_t ToolkitFlags = 0;

  bool operator==(const Command &) const = default;
};

} // namespace offload::frontend
