//===- Operation.h - The machine operations that have a price -------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>

namespace offload::costmodel {

enum class Number : uint8_t { I32, I64, F32, F64 };
constexpr unsigned NumberCount = 4;

constexpr bool isFloating(Number Of) { return Of >= Number::F32; }

enum class Operation : uint8_t {
  Add,
  Multiply, ///< With or without a fused addition.
  Logic,    ///< Shifts, bit operations, comparisons and choices.
  Convert,
  Divide,
  DivideByInvariant, ///< Of integers, where the divisor's reciprocal is worked out once.
  Reciprocal,
  Sqrt,
  Rsqrt,
  Exp,
  Log,
  Sin,
  Tanh,
  Erf,
  Atan,
  Pow,
  // These are priced by the memory system.
  Load,
  Store,
  Atomic,
  Barrier,
};
constexpr unsigned ArithmeticCount = static_cast<unsigned>(Operation::Load);

constexpr bool isArithmetic(Operation Is) { return Is < Operation::Load; }
constexpr bool isAccess(Operation Is) { return Is >= Operation::Load && Is <= Operation::Atomic; }
/// Done by a sequence of instructions.
constexpr bool isRoutine(Operation Is) { return Is >= Operation::Divide && isArithmetic(Is); }
/// A routine that branches for rare arguments, which stops a compiler from interleaving it.
constexpr bool hasSlowPath(Operation Is, Number Of) {
  return isFloating(Of) && (Is == Operation::Divide || Is == Operation::Reciprocal ||
                            Is == Operation::Sqrt || Is == Operation::Sin || Is == Operation::Pow);
}
/// Whether \p Is exists for that kind of number.
constexpr bool applies(Operation Is, Number Of) {
  return isFloating(Of) ? Is != Operation::DivideByInvariant : Is <= Operation::DivideByInvariant;
}

/// As device files spell them: "f32", "sqrt".
llvm::StringRef spelling(Number Of);
llvm::StringRef spelling(Operation Is);

/// One figure for each arithmetic operation on each kind of number.
class OperationTable {
public:
  double &at(Operation Is, Number Of) { return Figures[index(Is, Of)]; }
  double at(Operation Is, Number Of) const { return Figures[index(Is, Of)]; }

private:
  static unsigned index(Operation Is, Number Of) {
    return (static_cast<unsigned>(Is) * NumberCount) + static_cast<unsigned>(Of);
  }
  std::array<double, size_t{ArithmeticCount} * NumberCount> Figures{};
};

} // namespace offload::costmodel
