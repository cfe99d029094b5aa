#include "analyzer/frontend/commands/VendorFlags.h"

#include "analyzer/frontend/commands/Command.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"
#include "llvm/TargetParser/X86TargetParser.h"

namespace offload::frontend {

namespace {

/// For the value of -acc=, -mp=, -stdpar=, -target= or -ta=; nothing if it names neither side.
std::optional<bool> namesDevice(llvm::StringRef Value) {
  if (Value.contains("gpu") || Value.contains("tesla") || Value.contains("nvidia"))
    return true;
  if (Value.contains("multicore") || Value.contains("host"))
    return false;
  return std::nullopt;
}

/// Clang's name for a processor of Intel's -x, NVIDIA's -tp or Cray's -target-cpu.
std::string processorNamed(llvm::StringRef Given) {
  const std::string Lower = Given.lower();
  llvm::StringRef Name = Lower;
  Name.consume_front("x86-");
  return llvm::StringSwitch<llvm::StringRef>(Name)
      .Case("host", "native")
      .Case("sse4.2", "nehalem")
      .Case("avx", "sandybridge")
      .Case("core-avx2", "haswell")
      .Cases({"core-avx512", "common-avx512", "skylake"}, "skylake-avx512")
      .Case("icelake", "icelake-server")
      .Case("spr", "sapphirerapids")
      .Cases({"zen", "naples"}, "znver1")
      .Cases({"zen2", "rome"}, "znver2")
      .Cases({"zen3", "milan", "trento"}, "znver3")
      .Cases({"zen4", "genoa"}, "znver4")
      .Cases({"zen5", "turin"}, "znver5")
      .Default(Name)
      .str();
}

/// The highest of the numbers in "arch=compute_80,code=sm_86", "cc90" or "nvidia80".
unsigned capabilityIn(llvm::StringRef Value) {
  unsigned Highest = 0;
  for (const llvm::StringRef Prefix : {"compute_", "sm_", "cc", "nvidia"})
    for (llvm::StringRef Rest = Value; !(Rest = Rest.split(Prefix).second).empty();)
      if (unsigned Number = 0; !Rest.consumeInteger(10, Number))
        Highest = std::max(Highest, Number);
  return Highest;
}

bool takesNextWord(llvm::StringRef Flag) {
  return llvm::is_contained({"-h", "-tp", "-arch", "--gpu-architecture", "-gencode",
                             "--generate-code", "-target-dir", "--target-directory"},
                            Flag);
}

} // namespace

bool isKnownProcessor(llvm::StringRef Name) {
  return Name == "native" || (llvm::Triple(llvm::sys::getProcessTriple()).isX86() &&
                              llvm::X86::parseArchX86(Name, true) != llvm::X86::CK_None);
}

bool VendorFlags::read(llvm::StringRef Word, llvm::ArrayRef<std::string> &Rest) {
  auto [Flag, Value] = Word.split('=');
  if (takesNextWord(Word) && !Rest.empty())
    Value = Rest.consume_front();
  if (Flag.starts_with("-h") && Flag != "-h") { // Cray's -homp is -h omp.
    Value = Flag.drop_front(2);
    Flag = "-h";
  }
  return readModel(Flag, Value) || readMachine(Flag, Value);
}

bool VendorFlags::readModel(llvm::StringRef Flag, llvm::StringRef Value) {
  if (Flag == "-mp" || Flag == "-acc" || Flag == "-stdpar")
    (Flag == "-mp" ? OpenMP : Flag == "-acc" ? OpenACC : StdPar) = {true, namesDevice(Value)};
  else if (Flag == "-ta")
    OpenACC = {true, namesDevice(Value)};
  else if (Flag == "--hipstdpar" || Flag == "--acpp-stdpar" || Flag == "-fsycl-pstl-offload")
    StdPar = {true, Value != "cpu"};
  else if (Flag == "-h" && (Value == "omp" || Value == "noomp"))
    OpenMP = {Value == "omp"};
  else if (Flag == "-h" && (Value == "acc" || Value == "noacc"))
    OpenACC = {Value == "acc"};
  else if (Flag == "-nomp" || Flag == "-noacc")
    (Flag == "-nomp" ? OpenMP : OpenACC) = {};
  else if (Flag == "-target-accel" || (Flag == "-target" && namesDevice(Value)))
    TargetsDevice = namesDevice(Value).value_or(true);
  else if (Flag == "-use_fast_math" || Flag == "--use_fast_math" ||
           Flag == "-fgpu-approx-transcendentals")
    FastMath = true;
  else if (Flag != "-gpu")
    return false;
  UnifiedMemory |= (Value.contains("managed") || Value.contains("unified")) &&
                   !Value.contains("nomanaged") && !Value.contains("nounified");
  // AMD's compiler counts on a system that pages all memory on demand.
  UnifiedStack |=
      (Value.contains("unified") && !Value.contains("nounified")) || Flag == "--hipstdpar";
  ComputeCapability = std::max(ComputeCapability, capabilityIn(Value));
  return true;
}

bool VendorFlags::readMachine(llvm::StringRef Flag, llvm::StringRef Value) {
  if (llvm::is_contained({"-arch", "--gpu-architecture", "-gencode", "--generate-code",
                          "--offload-arch", "--cuda-gpu-arch"},
                         Flag)) {
    ComputeCapability = std::max(ComputeCapability, capabilityIn(Value));
    for (const llvm::StringRef Device : llvm::split(Value, ','))
      (Device.starts_with("gfx1") ? NarrowWarps : WideWarps) |= Device.starts_with("gfx");
  } else if (Flag == "-tp" || Flag == "-target-cpu") {
    Processor = processorNamed(Value);
  } else if (Flag.starts_with("-x") && isKnownProcessor(processorNamed(Flag.drop_front(2)))) {
    Processor = processorNamed(Flag.drop_front(2));
  } else { // Clang would take the rest of these for a triple.
    return Flag == "-h" || Flag.starts_with("-target-") || Flag == "--target-directory";
  }
  return true;
}

std::vector<std::string> VendorFlags::forClang() const {
  std::vector<std::string> Flags;
  auto Define = [&](const llvm::Twine &Macro) { Flags.push_back(("-D" + Macro).str()); };
  if (OpenMP.Enabled)
    Flags.emplace_back("-fopenmp");
  if (OpenACC.Enabled)
    Flags.emplace_back("-fopenacc");
  if (!offloads(OpenMP))
    Define(build::OpenMPOnHost);
  if (!offloads(OpenACC))
    Define(build::OpenACCOnHost);
  const bool AlgorithmsOffload = StdPar.Enabled && offloads(StdPar);
  if (AlgorithmsOffload)
    Define(build::StdParOnDevice);
  if (UnifiedMemory || AlgorithmsOffload)
    Define(build::UnifiedMemory);
  if (UnifiedStack)
    Define(build::UnifiedStack);
  if (FastMath)
    Define(build::FastMath);
  if (ComputeCapability != 0)
    Define(build::CudaArch + "=" + llvm::Twine(ComputeCapability * 10));
  if (NarrowWarps && !WideWarps)
    Define(build::NarrowWarps);
  if (!Processor.empty() && isKnownProcessor(Processor))
    Flags.push_back("-march=" + Processor);
  return Flags;
}

} // namespace offload::frontend
