//===- Config.h - .offload-estimate.yaml ----------------------------------===//
//
// docs/configuration.md describes the format. Every key must be known: a slip
// that was passed over would silently change the figures.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Settings.h"

namespace offload::driver {

/// The nearest configuration in or above the absolute \p Directory.
std::optional<std::string> findConfig(llvm::StringRef Directory);

llvm::Expected<Settings> loadConfig(llvm::StringRef Path);

/// Paths in \p Text start at the folder of the absolute \p Path. An error names the line.
llvm::Expected<Settings> parseConfig(const std::string &Text, llvm::StringRef Path);

} // namespace offload::driver
