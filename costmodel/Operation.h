//===- Operation.h - The machine operations that have a price -------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <array>
#include <cstdint>

namespace offload::costmodel {

enum class Number : uint8_t { I32, I64, F32, F64 };
constexpr unsigned NumberCount = 4;

constexpr bool isFloating(Number Ty) { return Ty >= Number::F32; }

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
  Exchange, ///< Between the lanes of a warp. Those of one instruction wait for each other.
  Call,     ///< Of code that was not seen. Its count is in cycles.
  Matrix,   ///< A warp's product of matrices.
};
constexpr unsigned ArithmeticCount = static_cast<unsigned>(Operation::Load);

constexpr bool isArithmetic(Operation Opcode) { return Opcode < Operation::Load; }
constexpr bool isAccess(Operation Opcode) {
  return Opcode >= Operation::Load && Opcode <= Operation::Atomic;
}
/// Done by a sequence of instructions.
constexpr bool isRoutine(Operation Opcode) {
  return Opcode >= Operation::Divide && isArithmetic(Opcode);
}
/// A routine that branches for rare arguments, which stops a compiler from interleaving it.
constexpr bool hasSlowPath(Operation Opcode, Number Ty) {
  return isFloating(Ty) &&
         (Opcode == Operation::Divide || Opcode == Operation::Reciprocal ||
          Opcode == Operation::Sqrt || Opcode == Operation::Sin || Opcode == Operation::Pow);
}
/// Whether \p Opcode exists for that kind of number.
constexpr bool applies(Operation Opcode, Number Ty) {
  return isFloating(Ty) ? Opcode != Operation::DivideByInvariant
                        : Opcode <= Operation::DivideByInvariant;
}

/// As device files spell them: "f32", "sqrt".
llvm::StringRef spelling(Number Ty);
llvm::StringRef spelling(Operation Opcode);

/// One figure for each arithmetic operation on each kind of number.
class OperationTable {
public:
  double &at(Operation Opcode, Number Ty) { return Figures[index(Opcode, Ty)]; }
  double at(Operation Opcode, Number Ty) const { return Figures[index(Opcode, Ty)]; }

private:
  static unsigned index(Operation Opcode, Number Ty) {
    return (static_cast<unsigned>(Opcode) * NumberCount) + static_cast<unsigned>(Ty);
  }
  std::array<double, size_t{ArithmeticCount} * NumberCount> Figures{};
};

} // namespace offload::costmodel
