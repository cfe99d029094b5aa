//===- Installation.h - The files that ship with the program --------------===//
//
// They are found relative to the executable, in share/offload-estimate, which
// the build tree has too. So an installed tree can be moved, and the program
// holds no path of the checkout.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::driver {

/// The release, such as "0.1.0".
llvm::StringRef version();

/// Differs between any two builds or installs, so that neither uses what the other cached.
const std::string &buildIdentity();

/// The shipped descriptions of GPUs and hosts.
std::string devicesDirectory();

/// The Clang plugin.
std::string pluginPath();

/// The headers that stand in for libraries that are not installed.
std::string standInDirectory();

} // namespace offload::driver
