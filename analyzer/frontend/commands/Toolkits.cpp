#include "analyzer/frontend/commands/Toolkits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/VersionTuple.h"

#include <mutex>

namespace offload::frontend {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace {

/// The folder above the bin of the program \p Name, or an empty string if it is not on this
/// machine.
std::string prefixOf(llvm::StringRef Name, bool FollowLinks = false) {
  const auto Found = llvm::sys::findProgramByName(Name);
  if (!Found)
    return "";
  llvm::SmallString<256> Path(*Found);
  if (FollowLinks && fs::real_path(*Found, Path))
    return "";
  return path::parent_path(path::parent_path(Path)).str();
}

std::vector<std::string> entriesOf(const llvm::Twine &Folder) {
  std::vector<std::string> Paths;
  std::error_code Failure;
  for (fs::directory_iterator Next(Folder, Failure), End; !Failure && Next != End;
       Next.increment(Failure))
    Paths.push_back(Next->path());
  llvm::sort(Paths);
  return Paths;
}

/// Where a toolkit may be, the most specific first.
std::vector<std::string> rootsOf(const ToolkitHints &Hints, llvm::StringRef Named,
                                 std::initializer_list<llvm::StringRef> Variables,
                                 llvm::StringRef Program, llvm::StringRef Usual) {
  if (!Hints.Root.empty())
    return {Hints.Root};
  std::vector<std::string> Roots;
  if (!Named.empty())
    Roots = {prefixOf(Named), prefixOf(Named, /*FollowLinks=*/true)};
  for (const llvm::StringRef Variable : Variables)
    Roots.push_back(llvm::sys::Process::GetEnv(Variable).value_or(""));
  llvm::append_values(Roots, prefixOf(Program), prefixOf(Program, /*FollowLinks=*/true),
                      Usual.str());
  llvm::erase(Roots, "");
  return Roots;
}

/// The first folder with \p Header: among the command's own, or else under one of \p Roots.
std::string folderWith(llvm::StringRef Header, const ToolkitHints &Hints,
                       llvm::ArrayRef<std::string> Roots) {
  std::vector<std::string> Folders = Hints.Includes;
  for (const std::string &Root : Roots) {
    Folders.push_back(Root + "/include");
    // Conda's layout, and that of NVIDIA's HPC SDK.
    for (const std::string &Target : entriesOf(Root + "/targets"))
      Folders.push_back(Target + "/include");
    Folders.push_back(Root + "/../cuda/include");
  }
  const auto Found = llvm::find_if(
      Folders, [&](const std::string &Folder) { return fs::exists(Folder + "/" + Header); });
  return Found == Folders.end() ? "" : *Found;
}

/// Naming /usr/include again would put it ahead of the C++ library, whose #include_next needs it.
std::vector<std::string> existing(std::vector<std::string> Folders) {
  llvm::erase_if(Folders, [](const std::string &Folder) {
    return !fs::is_directory(Folder) || fs::equivalent(Folder, "/usr/include");
  });
  return Folders;
}

std::string findGcc(llvm::StringRef Name) {
  const llvm::StringRef File = path::filename(Name);
  llvm::VersionTuple Asked;
  if (Asked.tryParse(File.rsplit('-').second))
    Asked = {};
  const std::string Prefix = prefixOf(Name, /*FollowLinks=*/true);
  if (Prefix.empty() || (Prefix == "/usr" && Asked.empty()))
    return "";
  std::string Best;
  llvm::VersionTuple Newest;
  for (const char *Libraries : {"/lib/gcc", "/lib64/gcc"})
    for (const std::string &Target : entriesOf(Prefix + Libraries))
      for (const std::string &Folder : entriesOf(Target)) {
        llvm::VersionTuple Version;
        if (Version.tryParse(path::filename(Folder)) || Version <= Newest ||
            (!Asked.empty() && Version.getMajor() != Asked.getMajor()) ||
            !path::filename(Target).contains("linux") || !fs::exists(Folder + "/crtbegin.o"))
          continue;
        Newest = Version;
        Best = Folder;
      }
  return Best;
}

} // namespace

std::vector<std::string> cudaIncludes(const Compiler &Driver, const ToolkitHints &Hints) {
  const bool Beside = Driver.isNvcc() || Driver.Kind == Compiler::Family::Nvhpc;
  const std::string Folder =
      folderWith("cuda_runtime.h", Hints,
                 rootsOf(Hints, Beside ? Driver.Path : "", {"CUDA_HOME", "CUDA_PATH", "CUDA_ROOT"},
                         "nvcc", "/usr/local/cuda"));
  if (Folder.empty() || !fs::exists(Folder + "/crt/host_defines.h"))
    return {};
  // CUDA 13 keeps Thrust and CUB in cccl, and the HPC SDK its libraries in math_libs.
  return existing({Folder, Folder + "/cccl", Folder + "/../../math_libs/include"});
}

std::vector<std::string> rocmIncludes(const Compiler &Driver, const ToolkitHints &Hints) {
  const std::string Folder =
      folderWith("hip/hip_version.h", Hints,
                 rootsOf(Hints, Driver.Path, {"HIP_PATH", "ROCM_PATH"}, "hipcc", "/opt/rocm"));
  return existing({Folder});
}

std::vector<std::string> implicitIncludes(const Compiler &Driver, bool Sycl) {
  if (!Sycl && Driver.Kind != Compiler::Family::Mpi)
    return {};
  const std::string Prefix = prefixOf(Driver.Path);
  std::vector<std::string> Folders;
  const auto AddIfItHolds = [&](const std::string &Folder, llvm::StringRef Header) {
    if (!Prefix.empty() && fs::exists(Prefix + Folder + "/" + Header))
      Folders.push_back(Prefix + Folder);
  };
  if (Driver.Kind == Compiler::Family::Mpi)
    for (const char *Folder :
         {"/include", "/include/x86_64-linux-gnu/mpi", "/include/aarch64-linux-gnu/mpi"})
      AddIfItHolds(Folder, "mpi.h");
  if (Sycl) {
    AddIfItHolds("/include", "sycl/sycl.hpp");
    AddIfItHolds("/include/sycl", "sycl.hpp");
    AddIfItHolds("/include/AdaptiveCpp", "sycl/sycl.hpp");
  }
  return Folders;
}

std::string gccInstallation(llvm::StringRef Name) {
  // A database names the same compiler for thousands of files.
  static std::mutex Guard;
  static llvm::StringMap<std::string> Known;
  const std::scoped_lock Lock(Guard);
  const auto [Entry, IsNew] = Known.try_emplace(Name);
  if (IsNew)
    Entry->second = findGcc(Name);
  return Entry->second;
}

} // namespace offload::frontend
