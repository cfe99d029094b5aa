#include "analyzer/driver/Installation.h"
#include "analyzer/frontend/commands/OwnClang.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

namespace offload::driver {

using frontend::executablePath;
using frontend::shippedPath;

llvm::StringRef version() { return OFFLOAD_VERSION; }

const std::string &buildIdentity() {
  static const std::string Identity = [] {
    llvm::sys::fs::file_status Status;
    std::ignore = llvm::sys::fs::status(executablePath(), Status);
    return llvm::formatv("{0} {1} {2} {3}", version(), executablePath(), Status.getSize(),
                         Status.getLastModificationTime().time_since_epoch().count())
        .str();
  }();
  return Identity;
}

std::string devicesDirectory() { return shippedPath("share/offload-estimate/devices"); }

std::string standInDirectory() { return shippedPath("share/offload-estimate/include"); }

std::string pluginPath() { return shippedPath("lib/offload-estimate/offload-plugin.so"); }

} // namespace offload::driver
