//===- Operation.h - Scalar types and what is done to them ----------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace offload::ir {

struct Type {
  enum class Kind : uint8_t { None, Bool, Signed, Unsigned, Float, Complex, Pointer };

  Kind Is = Kind::None; ///< None for raw bytes and whole records.
  uint16_t Bytes = 0;   ///< Of the whole value.
  uint8_t Lanes = 1;    ///< More than one for a SIMD vector such as float4.

  bool isInteger() const { return Lanes == 1 && Is >= Kind::Bool && Is <= Kind::Unsigned; }
  bool isFloating() const { return Is == Kind::Float || Is == Kind::Complex; }
  bool isPointer() const { return Is == Kind::Pointer; }
  bool operator==(const Type &) const = default;
};

constexpr Type BoolType{Type::Kind::Bool, 1};
constexpr Type IntType{Type::Kind::Signed, 4};
constexpr Type SizeType{Type::Kind::Signed, 8};
constexpr Type PointerType{Type::Kind::Pointer, 8};

enum class Op : uint8_t {
  None,
  Add,
  Subtract,
  Multiply,
  Divide,
  Remainder,
  Negate,
  BitAnd,
  BitOr,
  BitXor,
  BitNot,
  ShiftLeft,
  ShiftRight,
  Less,
  LessEqual,
  Equal,
  NotEqual,
  Not,
  Min,
  Max,
  Convert,
  Math, ///< A function without effects, such as sqrt.
};

/// A flop as docs/figures.md defines it, when done on a floating type.
constexpr bool isArithmetic(Op Is) { return Is >= Op::Add && Is <= Op::Divide; }
constexpr bool isComparison(Op Is) { return Is >= Op::Less && Is <= Op::NotEqual; }

llvm::StringRef spelling(Op Is);
std::string spelling(Type Of); ///< "f64", "i32", "f32x4".

} // namespace offload::ir
