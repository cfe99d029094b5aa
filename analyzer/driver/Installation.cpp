#include "analyzer/driver/Installation.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

namespace offload::driver {

namespace {

std::string shipped(llvm::StringRef Name) {
  const llvm::StringRef Beside = llvm::sys::path::parent_path(executablePath());
  std::string InBuildTree = (Beside + "/" + Name).str();
  if (llvm::sys::fs::exists(InBuildTree))
    return InBuildTree;
  return (llvm::sys::path::parent_path(Beside) + "/" + Name).str();
}

} // namespace

llvm::StringRef version() { return OFFLOAD_VERSION; }

const std::string &executablePath() {
  static const std::string Path = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  return Path;
}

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

std::string devicesDirectory() { return shipped("share/offload-estimate/devices"); }

std::string standInDirectory() { return shipped("share/offload-estimate/include"); }

std::string pluginPath() { return shipped("lib/offload-estimate/offload-plugin.so"); }

} // namespace offload::driver
