#include "analyzer/frontend/commands/Compiler.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Path.h"

namespace offload::frontend {

namespace path = llvm::sys::path;

namespace {

bool isLauncher(llvm::StringRef Word) {
  return Word.contains('=') || llvm::is_contained({"ccache", "sccache", "distcc", "icecc", "env",
                                                   "time", "scorep", "buildcache"},
                                                  path::filename(Word));
}

Compiler::Family familyOf(llvm::StringRef Name) {
  return llvm::StringSwitch<Compiler::Family>(Name)
      .Case("nvcc_wrapper", Compiler::Family::NvccWrapper)
      .Cases({"nvc", "nvc++", "pgcc", "pgc++"}, Compiler::Family::Nvhpc)
      .StartsWith("nvcc", Compiler::Family::Nvcc)
      .StartsWith("hipcc", Compiler::Family::Hipcc)
      .StartsWith("mpi", Compiler::Family::Mpi)
      .Cases({"dpcpp", "acpp", "syclcc", "syclcc-clang"}, Compiler::Family::Sycl)
      .Default(Compiler::Family::Gnu);
}

} // namespace

Compiler identifyCompiler(llvm::ArrayRef<std::string> Words) {
  Words = Words.drop_while(isLauncher);
  if (Words.empty() || Words.front().empty())
    return {"cc"};
  const llvm::StringRef Name = path::filename(Words.front());
  const bool Cxx = Name.contains("++") || Name.ends_with("cxx") || Name.ends_with("CC") ||
                   Name.ends_with("icpx") || Name.ends_with("icpc");
  return {Words.front(), familyOf(Name), Cxx};
}

std::optional<Language> languageOfFile(llvm::StringRef File) {
  const llvm::StringRef Extension = path::extension(File);
  if (Extension == ".c" || Extension == ".h")
    return Language::C;
  return llvm::StringSwitch<std::optional<Language>>(Extension.lower())
      .Cases({".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".sycl"}, Language::Cxx)
      .Cases({".h", ".hh", ".hpp", ".hxx"}, Language::Cxx)
      .Cases({".cu", ".cuh"}, Language::Cuda)
      .Case(".hip", Language::Hip)
      .Case(".cl", Language::OpenCL)
      .Default(std::nullopt);
}

std::optional<Language> languageNamed(llvm::StringRef Name) {
  return llvm::StringSwitch<std::optional<Language>>(Name)
      .Cases({"c", "c-header"}, Language::C)
      .Cases({"c++", "c++-header"}, Language::Cxx)
      .Cases({"cu", "cuda"}, Language::Cuda)
      .Case("hip", Language::Hip)
      .Case("cl", Language::OpenCL)
      .Default(std::nullopt);
}

bool namesLanguage(llvm::ArrayRef<std::string> Words) {
  return llvm::any_of(llvm::zip(Words, Words.drop_front()), [](const auto &Pair) {
    return std::get<0>(Pair) == "-x" && languageNamed(std::get<1>(Pair));
  });
}

bool isHeader(llvm::StringRef File) {
  return llvm::is_contained({".h", ".hh", ".hpp", ".hxx", ".cuh"}, path::extension(File).lower());
}

} // namespace offload::frontend
