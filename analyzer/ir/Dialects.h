//===- Dialects.h - Where programming models and libraries still differ ---===//
//
// The front end turns a library's calls into a few intrinsics. What is left of
// its rules and its spellings stands here, as data, so that no later stage has
// to know a library's name. test/structure holds them to that.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace offload::ir {

/// The rules of one programming model, on every device. A limit of 0 is none.
struct Dialect {
  llvm::StringRef Model; ///< As in RegionMark.
  llvm::StringRef Title = {};
  llvm::StringRef KernelNoun = "kernel";
  bool HasSimdDirectives = false;
  /// Each thread makes its own copy of an argument, a closure included.
  bool ThreadsCopyArguments = false;
  /// Group memory that is declared without a size has what the launch asks for.
  bool LaunchSizesGroupMemory = false;
  /// Each thread fills its own copy of a local table of constants, as in nvcc's code.
  bool ThreadsCopyTables = false;
  /// A loop with a step from the launch is unrolled too, if its counter cannot wrap.
  bool UnrollsOverAnyStep = false;
  bool NeedsWholeGroups = false; ///< A range must be a multiple of its group.
  int64_t MostOuterGroups = 0;   ///< Of a grid in y and z.
  int64_t MostDepth = 0;         ///< Threads of a group in z.
  int64_t DefaultGroupBytes = 0; ///< Of group memory, until the program calls RaisesLimits.
  llvm::StringRef RaisesLimits = {};
};

const Dialect &dialectOf(llvm::StringRef Model);

/// Whether the name \p File says that it is in a language with kernels.
bool isKernelSource(llvm::StringRef File);

/// Whether the call that \p Reason tells of may change what a kernel can ask for.
bool raisesLimits(llvm::StringRef Reason);
/// Whether that call advances a random generator.
bool drawsRandomNumbers(llvm::StringRef Reason);
/// Whether that call puts a value into a stream.
bool insertsIntoStream(llvm::StringRef Reason);

enum class DeviceProperty : uint8_t { Units, ThreadsPerUnit, GroupsPerUnit, SimdWidth };

/// What the size \p Name holds, if it is a member of a runtime's description of a device.
std::optional<DeviceProperty> devicePropertyOf(llvm::StringRef Name);

/// The families of a device's own functions, beside those of the C library.
enum class Intrinsic : uint8_t {
  Reinterpretation,
  PackedIntegers, ///< Works on the bytes or halves of a word.
  BitCount,
  Approximation, ///< A maths function in the hardware's precision.
  Conversion,
  Other,
};

std::optional<Intrinsic> intrinsicOf(llvm::StringRef Function, bool OnFloats);

/// The function of a lane's part in a product of matrices. Its type is that of the factors'
/// elements, and its last operand the lane's share of the multiply-adds.
constexpr llvm::StringLiteral MatrixProduct = "matrix product";

/// The function of what a lane gets from the others of its warp. Its last operand is the number of
/// exchanges that this takes, one after another.
constexpr llvm::StringLiteral LaneExchange = "lane exchange";

/// The functions of the C library that a device's hardware approximates in single precision.
constexpr llvm::StringLiteral ApproximatedFunctions =
    "sin cos tan tanh exp exp10 log log2 log10 pow";
/// The name of a function's approximation, and back. Any other name is its own precise form.
llvm::StringRef approximationOf(llvm::StringRef Function);
llvm::StringRef preciseFormOf(llvm::StringRef Function);

} // namespace offload::ir
