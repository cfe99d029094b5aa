//===- Command.h - How one source file is parsed --------------------------===//
//
// What is left of a compile command once it is translated for Clang. Only
// flags that change the meaning of the source survive, so parsing with it
// writes no file and loads no plugin, whatever the original asked for.
//
//===----------------------------------------------------------------------===//

#pragma once

#include <string>
#include <vector>

namespace offload::frontend {

enum class Language { C, Cxx, Cuda, Hip, OpenCL };

struct Command {
  std::string File;      ///< Absolute, with no "." or "..".
  std::string Directory; ///< Absolute; relative paths in Flags start here.
  Language Lang = Language::C;
  /// The compiler or its flags asked for SYCL. Flags holds no -fsycl: it is parsed as plain C++.
  bool Sycl = false;

  /// For Clang's driver, with no compiler name, no file, no action and no -resource-dir. They
  /// begin with "-x LANGUAGE". CUDA and HIP get "--cuda-host-only -nogpuinc -nogpulib".
  std::vector<std::string> Flags;

  bool operator==(const Command &) const = default;
};

} // namespace offload::frontend
