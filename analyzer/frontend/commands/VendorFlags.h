//===- VendorFlags.h - What other compilers' flags say about offloading ---===//
//
// Which directives are on, whether they run on a device, and for which processor:
// NVIDIA's, Cray's and Intel's compilers each have their own words for these.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>
#include <vector>

namespace offload::frontend {

namespace build {
/// Defined where a device can reach the host's stack too, and not just its heap.
constexpr llvm::StringLiteral UnifiedStack = "__OFFLOAD_UNIFIED_STACK";
} // namespace build

class VendorFlags {
public:
  /// Whether \p Word was one of these flags. A value in a word of its own is taken from \p Rest.
  bool read(llvm::StringRef Word, llvm::ArrayRef<std::string> &Rest);

  /// What they amount to for Clang, and as the macros that the models ask for.
  std::vector<std::string> forClang() const;

private:
  /// A programming model that flags turn on.
  struct Model {
    bool Enabled = false;
    std::optional<bool> OnDevice; ///< If its own flag says so.
  };

  bool readModel(llvm::StringRef Flag, llvm::StringRef Value);
  bool readMachine(llvm::StringRef Flag, llvm::StringRef Value);
  bool offloads(const Model &Which) const { return Which.OnDevice.value_or(TargetsDevice); }

  Model OpenMP, OpenACC, StdPar;
  bool TargetsDevice = true;
  bool UnifiedMemory = false;
  bool UnifiedStack = false;
  bool FastMath = false;
  unsigned ComputeCapability = 0; ///< The highest that is named, as in sm_90.
  /// Whether the AMD devices that are named have warps of 32 lanes, or of 64. Both may be set.
  bool NarrowWarps = false, WideWarps = false;
  std::string Processor;
};

/// Whether Clang takes \p Name for -march on this machine. Only intrinsics depend on it.
bool isKnownProcessor(llvm::StringRef Name);

} // namespace offload::frontend
