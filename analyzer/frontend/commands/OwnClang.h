//===- OwnClang.h - Where the parts of our own Clang are ------------------===//
//
// The program holds no path of the machine that built it. Clang's headers ship
// with it, and the compiler itself is only needed to build a user's program.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::frontend {

/// The running program's absolute path.
const std::string &executablePath();

/// The file \p Name of the installed tree, or of the build tree, that the program lies in.
std::string shippedPath(llvm::StringRef Name);

/// The value of -resource-dir, which holds stddef.h and omp.h.
const std::string &resourceDirectory();

/// A Clang of the release whose libraries read the code. If there is none, its usual name.
const std::string &compilerPath();

/// Where Clang's driver is told that it lies, which decides the standard libraries that it reads.
const std::string &driverPath();

} // namespace offload::frontend
