#include "analyzer/frontend/commands/OwnClang.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

namespace offload::frontend {

namespace fs = llvm::sys::fs;
using llvm::sys::path::parent_path;

static std::string release() { return std::to_string(LLVM_VERSION_MAJOR); }

/// The folder above the bin that holds \p Program.
static std::string prefixAbove(llvm::StringRef Program) {
  return parent_path(parent_path(Program)).str();
}

static std::string withoutLinks(const std::string &Path) {
  llvm::SmallString<256> Real;
  return fs::real_path(Path, Real) ? Path : Real.str().str();
}

const std::string &executablePath() {
  static const std::string Path = fs::getMainExecutable(nullptr, nullptr);
  return Path;
}

std::string shippedPath(llvm::StringRef Name) {
  std::string InBuildTree = (parent_path(executablePath()) + "/" + Name).str();
  return fs::exists(InBuildTree) ? InBuildTree : prefixAbove(executablePath()) + "/" + Name.str();
}

const std::string &resourceDirectory() {
  static const std::string Folder = [] {
    const std::string Shipped = shippedPath("lib/offload-estimate/clang");
    // In the plugin, the running program is Clang or clangd, which has its own.
    return withoutLinks(fs::exists(Shipped) ? Shipped : shippedPath("lib/clang/" + release()));
  }();
  return Folder;
}

const std::string &compilerPath() {
  static const std::string Path = [] {
    std::string Name = "clang-" + release();
    // The build tree's headers are a link to lib/clang/22 of the LLVM that it was built with.
    for (const std::string &Prefix :
         {prefixAbove(parent_path(resourceDirectory())), prefixAbove(executablePath())})
      if (const std::string Beside = Prefix + "/bin/" + Name; fs::can_execute(Beside))
        return withoutLinks(Beside);
    const auto Found = llvm::sys::findProgramByName(Name);
    return Found ? withoutLinks(*Found) : Name;
  }();
  return Path;
}

const std::string &driverPath() {
  static const std::string Path = [] {
    // Conda's Clang reads a system root of its own, which lacks the libraries that a user's code
    // includes. It only stands in on a machine that has no compiler.
    const bool IsConda = fs::exists(prefixAbove(compilerPath()) + "/conda-meta");
    const bool Serves = llvm::sys::path::is_absolute(compilerPath()) &&
                        !(IsConda && fs::exists("/usr/include/c++"));
    return Serves ? compilerPath() : "/usr/bin/clang";
  }();
  return Path;
}

} // namespace offload::frontend
