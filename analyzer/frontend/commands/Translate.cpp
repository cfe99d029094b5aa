#include "analyzer/frontend/commands/Translate.h"

#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/frontend/commands/Toolkits.h"
#include "analyzer/frontend/commands/Unwrap.h"
#include "analyzer/frontend/commands/VendorFlags.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace offload::frontend {

namespace {

/// A flag with a value, which follows it directly, after '=', or as the next word.
struct ValueFlag {
  llvm::StringLiteral Spelling;
  llvm::StringLiteral InClang; ///< Without a dash for a setting of ours; empty if it is dropped.
};

// A spelling stands before any that is a prefix of it.
constexpr ValueFlag ValueFlags[] = {
    {"-I", "-I"},
    {"--include-path", "-I"},
    {"--include-directory", "-I"},
    {"-isystem", "-isystem"},
    {"--system-include", "-isystem"},
    {"-iquote", "-iquote"},
    {"-idirafter", "-idirafter"},
    {"-D", "-D"},
    {"--define-macro", "-D"},
    {"-U", "-U"},
    {"--undefine-macro", "-U"},
    {"-include-pch", ""},
    {"-include", "-include"},
    {"--include", "-include"},
    {"--pre-include", "-include"},
    {"--preinclude", "-include"},
    {"-imacros", "-imacros"},
    {"-isysroot", "-isysroot"},
    {"--sysroot", "--sysroot="},
    {"--gcc-toolchain", "--gcc-toolchain="},
    {"--gcc-install-dir", "--gcc-install-dir="},
    {"-target", "--target="},
    {"--target", "--target="},
    {"-stdlib", "-stdlib="},
    {"-std", "-std="},
    {"--std", "-std="},
    {"-x", "-x"},
    {"--x", "-x"},
    {"--cuda-path", "toolkit"},
    {"--rocm-path", "toolkit"},
    {"--hip-path", "toolkit"},
    {"-ccbin", "host compiler"},
    {"--compiler-bindir", "host compiler"},
    {"--default-stream", "default stream"},
    {"-default-stream", "default stream"},
};

// Each also passes with "no-" after its -f or -m.
constexpr llvm::StringLiteral Switches[] = {
    "-ansi",
    "-pthread",
    "-nostdinc",
    "-nostdinc++",
    "-m32",
    "-m64",
    "-fopenmp",
    "-fopenmp-simd",
    "-fopenmp-force-usm",
    "-fopenacc",
    "-fsigned-char",
    "-funsigned-char",
    "-fshort-enums",
    "-fshort-wchar",
    "-fpack-struct",
    "-fwrapv",
    "-fexceptions",
    "-frtti",
    "-fchar8_t",
    "-fms-extensions",
    "-fdeclspec",
    "-fblocks",
    "-fgnu89-inline",
    "-fgnu-keywords",
    "-foperator-names",
    "-faccess-control",
    "-fcoroutines",
    "-fsized-deallocation",
    "-faligned-new",
    "-fdelayed-template-parsing",
    "-fexperimental-library",
    "-ffreestanding",
    "-msse",
    "-msse2",
    "-msse3",
    "-mssse3",
    "-msse4",
    "-msse4.1",
    "-msse4.2",
    "-mavx",
    "-mavx2",
    "-mavx512f",
    "-mavx512bw",
    "-mavx512cd",
    "-mavx512dq",
    "-mavx512vl",
    "-mavx512vbmi",
    "-mavx512vnni",
    "-mavx512bf16",
    "-mavx512fp16",
    "-mavxvnni",
    "-mfma",
    "-mf16c",
    "-mbmi",
    "-mbmi2",
    "-mpopcnt",
    "-mlzcnt",
    "-maes",
    "-mpclmul",
    "-msha",
    "-mcx16",
};

constexpr llvm::StringLiteral Settings[] = {
    "-fopenmp-version=", "-fpack-struct=",     "-ftemplate-depth=", "-fconstexpr-depth=",
    "-fbracket-depth=",  "-fconstexpr-steps=", "-cl-std=",
};

bool isListed(llvm::StringRef Word) {
  if (llvm::any_of(Settings, [&](llvm::StringRef Name) { return Word.starts_with(Name); }))
    return true;
  if (Word.substr(2).starts_with("no-"))
    return llvm::is_contained(Switches, (Word.take_front(2) + Word.drop_front(5)).str());
  return llvm::is_contained(Switches, Word);
}

/// Clang's spelling of another compiler's flag, or an empty string.
llvm::StringRef synonym(llvm::StringRef Word) {
  return llvm::StringSwitch<llvm::StringRef>(Word.split('=').first)
      .Cases({"-fopenmp", "-fiopenmp", "-qopenmp", "-openmp", "-qsmp"}, "-fopenmp")
      .Cases({"-qopenmp-simd", "-fiopenmp-simd"}, "-fopenmp-simd")
      .Default("");
}

llvm::StringRef clangName(Language Lang) {
  constexpr llvm::StringLiteral Names[] = {"c", "c++", "cuda", "hip", "cl"};
  return Names[static_cast<size_t>(Lang)];
}

class Translator {
public:
  explicit Translator(const BuildCommand &Build)
      : Build(Build), Driver(identifyCompiler(Build.Words)),
        Sycl(Driver.Kind == Compiler::Family::Sycl) {}

  void read(llvm::ArrayRef<std::string> Words) {
    while (!Words.empty()) {
      const llvm::StringRef Word = Words.consume_front();
      Sycl |= Word.starts_with("--acpp-") || Word == "-fsycl" || Word.starts_with("-fsycl-");
      if (!Vendor.read(Word, Words) && !readSwitch(Word))
        readValueFlag(Word, Words);
    }
  }

  llvm::Expected<Command> finish() {
    const std::optional<Language> Lang = language();
    if (!Lang)
      return llvm::createStringError("its name does not end like a C, C++, CUDA, HIP or OpenCL "
                                     "file's; name the language with '-- -x c++'");
    // What the user's compiler accepts, Clang may hold for an error that can be turned off.
    Command Result{Build.File,
                   Build.Directory,
                   *Lang,
                   Sycl,
                   {"-x", clangName(*Lang).str(), "-w", "-Wno-everything", "--no-default-config"}};
    if (*Lang == Language::Cuda || *Lang == Language::Hip)
      llvm::append_values(Result.Flags, "--cuda-host-only", "-nogpuinc", "-nogpulib");
    if (const std::string &Standard = *Lang == Language::C ? CStandard : CxxStandard;
        !Standard.empty() && *Lang != Language::OpenCL)
      Result.Flags.push_back("-std=" + Standard);
    if (Sycl)
      Result.Flags.emplace_back("-DSYCL_LANGUAGE_VERSION=202012L");
    if (Driver.isNvcc())
      Result.Flags.push_back(("-D" + build::Nvcc).str());
    if (const std::string Gcc = standardLibrary(*Lang); !Gcc.empty())
      Result.Flags.push_back("--gcc-install-dir=" + Gcc);
    llvm::append_range(Result.Flags, Vendor.forClang());
    llvm::append_range(Result.Flags, Flags);
    for (const std::string &Folder : implicitIncludes(Driver, Sycl))
      llvm::append_values(Result.Flags, "-idirafter", Folder);
    for (const std::string &Folder : toolkitIncludes(*Lang)) {
      Result.Flags.push_back("-isystem" + Folder);
      ++Result.ToolkitFlags;
    }
    return Result;
  }

private:
  std::vector<std::string> toolkitIncludes(Language Lang) const {
    if (!UsesToolkit)
      return {};
    if (Lang == Language::Hip || Driver.Kind == Compiler::Family::Hipcc)
      return rocmIncludes(Driver, Toolkit);
    if (Lang == Language::Cuda || AsksForCuda || Driver.isNvcc())
      return cudaIncludes(Driver, Toolkit);
    return {};
  }

  /// A GCC has its own C++ library. Other compilers take that of the g++ on the PATH, but for
  /// Clang.
  std::string standardLibrary(Language Lang) const {
    const llvm::StringRef Name = llvm::sys::path::filename(Driver.Path);
    if (Lang == Language::C || Lang == Language::OpenCL || Name.contains("clang") ||
        llvm::any_of(Flags, [](llvm::StringRef Flag) {
          return Flag.starts_with("--gcc-") || Flag.starts_with("--sysroot") ||
                 Flag.starts_with("--target");
        }))
      return "";
    if (!HostCompiler.empty())
      return gccInstallation(llvm::sys::fs::is_directory(HostCompiler) ? HostCompiler + "/g++"
                                                                       : HostCompiler);
    const bool IsGcc =
        Name.contains("g++") || Name.contains("gcc") || Name == "c++" || Name.ends_with("-c++");
    return gccInstallation(IsGcc && Driver.Kind == Compiler::Family::Gnu ? Driver.Path : "g++");
  }

  bool readSwitch(llvm::StringRef Word) {
    if (const llvm::StringRef Same = synonym(Word); !Same.empty())
      Flags.push_back(Same.str());
    else if (isListed(Word) || (Word.starts_with("-march=") && isKnownProcessor(Word.substr(7))))
      Flags.push_back(Word.str());
    else if (Word == "-cuda")
      AsksForCuda = true;
    else if (Word == "-nocudainc" || Word == "-nogpuinc")
      UsesToolkit = false;
    else if (Word.starts_with("--c++") || llvm::is_contained({"-c89", "-c99", "-c11"}, Word))
      add("-std=", Word.ltrim('-'));
    else
      return false;
    return true;
  }

  void readValueFlag(llvm::StringRef Word, llvm::ArrayRef<std::string> &Rest) {
    const auto *Flag = llvm::find_if(
        ValueFlags, [&](const ValueFlag &Known) { return Word.starts_with(Known.Spelling); });
    if (Flag == std::end(ValueFlags) || Flag->InClang.empty())
      return;
    llvm::StringRef Value = Word.drop_front(Flag->Spelling.size());
    if (!Value.consume_front("=") && Value.empty() && !Rest.empty())
      Value = Rest.consume_front();
    // nvcc takes lists: -I a,b. A comma inside a macro's value is quoted or escaped there.
    if (Driver.isNvcc() && Value.find_first_of("\\\"(") == Value.npos)
      for (const llvm::StringRef Item : llvm::split(Value, ','))
        add(Flag->InClang, Item);
    else
      add(Flag->InClang, Value);
  }

  void add(llvm::StringRef Flag, llvm::StringRef Value) {
    if (Value.empty())
      return;
    if (Flag == "-I" || Flag == "-isystem")
      Toolkit.Includes.push_back(absolutePath(Value, Build.Directory));
    if (Flag == "toolkit")
      Toolkit.Root = absolutePath(Value, Build.Directory);
    else if (Flag == "host compiler")
      HostCompiler = Value;
    else if (Flag == "default stream")
      Flags.emplace_back(Value == "per-thread" ? "-DCUDA_API_PER_THREAD_DEFAULT_STREAM"
                                               : "-UCUDA_API_PER_THREAD_DEFAULT_STREAM");
    else if (Flag == "-x")
      Named = languageNamed(Value) ? languageNamed(Value) : Named;
    else if (Flag == "-std=")
      (Value.contains("++") ? CxxStandard : CStandard) = Value;
    else if (Flag == "-include") // Past the driver, which would take a precompiled header.
      llvm::append_values(Flags, "-Xclang", "-include", "-Xclang", Value.str());
    else if (Flag.ends_with("="))
      Flags.push_back((Flag + Value).str());
    else
      llvm::append_values(Flags, Flag.str(), Value.str());
  }

  std::optional<Language> language() const {
    if (Named)
      return Named;
    const std::optional<Language> Lang = languageOfFile(Build.File);
    if (Driver.Kind == Compiler::Family::Hipcc && (Lang == Language::Cxx || Lang == Language::Cuda))
      return Language::Hip;
    if (Lang == Language::Cxx && (AsksForCuda || Driver.Kind == Compiler::Family::NvccWrapper))
      return Language::Cuda;
    const bool CxxHeader = isHeader(Build.File) && !CxxStandard.empty() && CStandard.empty();
    return Lang == Language::C && (Driver.CompilesCAsCxx || CxxHeader) ? Language::Cxx : Lang;
  }

  const BuildCommand &Build;
  Compiler Driver;
  bool Sycl;
  bool AsksForCuda = false, UsesToolkit = true;
  VendorFlags Vendor;
  ToolkitHints Toolkit;
  std::string HostCompiler;
  std::optional<Language> Named;
  // Kept apart, so that one set of flags serves the C and the C++ files of a project.
  std::string CStandard;
  std::string CxxStandard;
  std::vector<std::string> Flags;
};

} // namespace

llvm::Expected<Command> translate(const BuildCommand &Build) {
  auto Words = unwrapFlags(Build);
  if (!Words)
    return Words.takeError();
  Translator Flags(Build);
  Flags.read(*Words);
  return Flags.finish();
}

BuildCommand guessCommand(llvm::StringRef File, const BuildCommand *Neighbour) {
  BuildCommand Guess{File.str(), llvm::sys::path::parent_path(File).str(), {"cc"}};
  if (Neighbour) {
    Guess.Directory = Neighbour->Directory;
    Guess.Words = Neighbour->Words;
  } else if (languageOfFile(File) != Language::C) {
    Guess.Words.emplace_back("-std=gnu++20");
  }
  if (languageOfFile(File) != Language::OpenCL)
    llvm::append_values(Guess.Words, "-fopenmp", "-fopenacc");
  return Guess;
}

} // namespace offload::frontend
