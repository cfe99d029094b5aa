//===- Calibrate.h - A device file for this machine's processor -----------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::costmodel {

/// Takes a few seconds and up to 2 GB. What it does not measure, the file inherits.
std::string calibrateHost(llvm::StringRef Name);

} // namespace offload::costmodel
