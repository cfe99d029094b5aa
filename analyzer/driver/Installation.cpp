#include "analyzer/driver/Installation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace offload::driver {

namespace {

std::string sharedDirectory(llvm::StringRef Name) {
  const llvm::StringRef Beside = llvm::sys::path::parent_path(executablePath());
  const std::string InBuildTree = (Beside + "/share/offload-estimate/" + Name).str();
  if (llvm::sys::fs::exists(InBuildTree))
    return InBuildTree;
  return (llvm::sys::path::parent_path(Beside) + "/share/offload-estimate/" + Name).str();
}

} // namespace

llvm::StringRef version() { return OFFLOAD_VERSION; }

const std::string &executablePath() {
  static const std::string Path = llvm::sys::fs::getMainExecutable(nullptr, nullptr);
  return Path;
}

std::string devicesDirectory() { return sharedDirectory("devices"); }

std::string standInDirectory() { return sharedDirectory("include"); }

} // namespace offload::driver
