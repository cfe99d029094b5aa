#include "analyzer/ir/Dialects.h"
#include "analyzer/symbolic/Location.h"

#include "llvm/ADT/STLExtras.h"

#include <array>

namespace offload::ir {

const Dialect &dialectOf(llvm::StringRef Model) {
  static constexpr std::array Dialects = {
      Dialect{.Model = "cuda",
              .Title = "CUDA",
              .ThreadsCopyArguments = true,
              .LaunchSizesGroupMemory = true,
              .ThreadsCopyTables = true,
              .UnrollsOverAnyStep = true,
              .MostOuterGroups = 65535,
              .MostDepth = 64,
              .DefaultGroupBytes = 48 << 10,
              .RaisesLimits = "cudaFuncSetAttribute"},
      Dialect{.Model = "hip", .ThreadsCopyArguments = true, .LaunchSizesGroupMemory = true},
      Dialect{.Model = "sycl", .NeedsWholeGroups = true},
      Dialect{.Model = "openmp", .KernelNoun = "target", .HasSimdDirectives = true},
  };
  static constexpr Dialect Plain{};
  const auto *Found =
      llvm::find_if(Dialects, [&](const Dialect &Row) { return Row.Model == Model; });
  return Found == Dialects.end() ? Plain : *Found;
}

bool isKernelSource(llvm::StringRef File) {
  return File.ends_with(".cu") || File.ends_with(".hip");
}

bool raisesLimits(llvm::StringRef Reason) { return Reason.contains("SetAttribute"); }

bool drawsRandomNumbers(llvm::StringRef Reason) {
  return llvm::any_of(std::array{"rand", "_engine::", "_distribution::", "generate_canonical"},
                      [&](llvm::StringRef Part) { return Reason.contains(Part); });
}

bool insertsIntoStream(llvm::StringRef Reason) { return Reason.contains("operator<<"); }

std::optional<DeviceProperty> devicePropertyOf(llvm::StringRef Name) {
  using enum DeviceProperty;
  static constexpr std::pair<llvm::StringLiteral, DeviceProperty> Members[] = {
      {"multiProcessorCount", Units},
      {"maxThreadsPerMultiProcessor", ThreadsPerUnit},
      {"maxBlocksPerMultiProcessor", GroupsPerUnit},
      {"warpSize", SimdWidth}};
  for (const auto &[Member, Property] : Members)
    if (Name.ends_with(Member))
      return Property;
  return std::nullopt;
}

static constexpr llvm::StringLiteral Approximate = "native_";

llvm::StringRef approximationOf(llvm::StringRef Function) {
  return intern((Approximate + Function).str());
}

llvm::StringRef preciseFormOf(llvm::StringRef Function) {
  Function.consume_front(Approximate);
  return Function;
}

std::optional<Intrinsic> intrinsicOf(llvm::StringRef Function, bool OnFloats) {
  using enum Intrinsic;
  struct Spelling {
    llvm::StringLiteral Start, Part;
    std::optional<bool> OnFloats;
    Intrinsic Family;
  };
  // The first row that fits counts.
  static constexpr Spelling Spellings[] = {{"", "_as_", {}, Reinterpretation},
                                           {"__v", "", false, PackedIntegers},
                                           {"", "popc", false, BitCount},
                                           {"", "clz", false, BitCount},
                                           {"", "ffs", false, BitCount},
                                           {"", "brev", false, BitCount},
                                           {"", "", false, Other},
                                           {Approximate, "", true, Approximation},
                                           {"__", "2", true, Conversion},
                                           {"__", "", true, Other}};
  for (const Spelling &Row : Spellings)
    if (Function.starts_with(Row.Start) && Function.contains(Row.Part) &&
        Row.OnFloats.value_or(OnFloats) == OnFloats)
      return Row.Family;
  return std::nullopt;
}

} // namespace offload::ir
