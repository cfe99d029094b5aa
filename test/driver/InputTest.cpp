// Compile commands and sizes, as they come.

#include "analyzer/driver/Sizes.h"
#include "analyzer/frontend/commands/Translate.h"

#include <doctest/doctest.h>

using namespace offload;
using frontend::Language;

namespace {

frontend::Command translated(llvm::StringRef Line, llvm::StringRef File = "/p/a.cpp") {
  return llvm::cantFail(frontend::translate({File.str(), "/p", frontend::splitWords(Line)}));
}

/// What is left of \p Line, without the flags that every command gets.
std::string kept(llvm::StringRef Line, llvm::StringRef File = "/p/a.cpp") {
  std::vector<std::string> Flags = translated(Line, File).Flags;
  for (const std::string &Always : translated("cc", File).Flags)
    if (const auto Found = llvm::find(Flags, Always); Found != Flags.end())
      Flags.erase(Found);
  return llvm::join(Flags, " ");
}

std::string size(llvm::StringRef Text) {
  auto Value = driver::parseSize(Text);
  return Value ? toString(*Value) : llvm::toString(Value.takeError());
}

std::string param(llvm::StringRef Text) {
  const auto Parsed = llvm::expectedToOptional(driver::parseParam(Text, {}));
  return Parsed ? Parsed->Function + "|" + Parsed->Name + "|" + toString(Parsed->Value) : "refused";
}

} // namespace

TEST_CASE("only flags that change the meaning of the source are kept") {
  CHECK(
      kept("ccache g++ -O3 -g -Wall -Werror -Iinc -isystem /s -DN=4 -U M -std=gnu++17 -MD -MF a.d "
           "-o a.o -c a.cpp") == "-std=gnu++17 -I inc -isystem /s -D N=4 -U M");
  CHECK(kept("g++ -fopenmp -foffload=nvptx-none -foffload-options=-lm -fno-rtti -march=z13") ==
        "-fopenmp -fno-rtti");
  CHECK(kept(R"(g++ "-I/my code" -DS=\"x\")") == R"(-I /my code -D S="x")");
}

TEST_CASE("no command loads a plugin or writes a file") {
  CHECK(
      kept("clang++ -fplugin=evil.so -fpass-plugin=evil.so -Xclang -load -Xclang evil.so -B/evil "
           "--config=evil.cfg -Xclang -add-plugin -Xclang evil -Wp,-MD,/etc/x -ivfsoverlay o.yaml "
           "-Xcompiler -fplugin=evil.so -ftime-trace -fmodules -mllvm -Dx")
          .empty());
}

TEST_CASE("a value cannot turn into a flag") {
  CHECK(kept("g++ -I -fplugin=evil.so") == "-I -fplugin=evil.so");
  CHECK(kept("g++ -include -load") == "-Xclang -include -Xclang -load");
}

TEST_CASE("a precompiled header is read as text") {
  CHECK(kept("clang++ -Xclang -include-pch -Xclang p.h.pch -Xclang -include -Xclang p.h") ==
        "-Xclang -include -Xclang p.h");
}

TEST_CASE("other compilers' spellings become Clang's") {
  CHECK(kept("icpx -fiopenmp -fopenmp-targets=spir64 -xHost -qmkl -Xs -DX") ==
        "-march=native -fopenmp");
  CHECK(kept("nvc++ -mp=gpu -acc -gpu=cc80 -Minfo=all -stdpar=gpu --c++17") ==
        "-std=c++17 -fopenmp -fopenacc -D__OFFLOAD_STDPAR_ON_DEVICE -D__OFFLOAD_UNIFIED_MEMORY "
        "-D__OFFLOAD_CUDA_ARCH=800");
  CHECK(kept("nvcc -G -Ia,b -isystem=/s -std c++17 -arch=sm_80 -Xptxas -DP "
             "-Xcompiler=-fopenmp,-O3,-DH --compiler-options '-DJ -fPIC'",
             "/p/a.cu") == "-std=c++17 -D__OFFLOAD_NVCC -D__OFFLOAD_CUDA_ARCH=800 "
                           "-I a -I b -isystem /s -fopenmp -D H -D J");
  CHECK(kept("clang++ -fopenmp=libgomp -Xopenmp-target=nvptx64 -march=sm_80") == "-fopenmp");
}

TEST_CASE("one set of flags serves C and C++ files") {
  CHECK(kept("cc -std=c11 -std=c++20", "/p/a.c") == "-std=c11");
  CHECK(kept("cc -std=c11 -std=c++20", "/p/a.cpp") == "-std=c++20");
}

TEST_CASE("the language follows the file, the compiler and -x") {
  CHECK(translated("gcc", "/p/a.c").Lang == Language::C);
  CHECK(translated("ccache /usr/bin/g++-12", "/p/a.c").Lang == Language::Cxx);
  CHECK(translated("nvcc").Lang == Language::Cxx);
  CHECK(translated("nvcc -x cu").Lang == Language::Cuda);
  CHECK(translated("hipcc").Lang == Language::Hip);
  CHECK(translated("icpx -fsycl").Sycl);
  CHECK_FALSE(translated("icpx").Sycl);
}

TEST_CASE("a size is read exactly, however it is written") {
  for (const char *Text : {"1000000", "1e6", "1E+6", "1,000,000", "1_000_000", "1'000'000",
                           "1 000 000", "0.1e7", "1000000.0", "0xF4240", "10^6", " +1e6 "})
    CHECK(size(Text) == "1000000");
  CHECK(size("-3") == "-3");
  CHECK(size("010") == "10");
  CHECK(size("2^70") == "1180591620717411303424");
  CHECK(size("9007199254740993e0") == "9007199254740993");
}

TEST_CASE("what could mean two things is refused") {
  for (const char *Text : {"", "1,5", "1,00", "1.000", "1.5", "4k", "1e", "1e999", "9^999", "n",
                           "1,000_000", "0x", "--1", "1.000.000"})
    CHECK_MESSAGE(llvm::errorToBool(driver::parseSize(Text).takeError()), std::string(Text));
}

TEST_CASE("a parameter may name a qualified function") {
  CHECK(param("n=4") == "|n|4");
  CHECK(param("ns::Grid::step:img -> w = 1e3") == "ns::Grid::step|img->w|1000");
  CHECK(param("Config::size=4") == "|Config::size|4");
  CHECK(param("n") == "refused");
  CHECK(param("=4") == "refused");
  CHECK(param("n=4,m=5") == "refused");
}
