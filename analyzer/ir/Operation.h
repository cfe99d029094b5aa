//===- Operation.h - Scalar types and what is done to them ----------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <cstdint>
#include <string>

namespace offload::ir {

enum class TypeKind : uint8_t { None, Bool, Signed, Unsigned, Float, Complex, Pointer };

struct Type {
  TypeKind Kind = TypeKind::None; ///< None for raw bytes and whole records.
  uint16_t Bytes = 0;             ///< Of the whole value.
  uint8_t Lanes = 1;              ///< More than one for a SIMD vector such as float4.

  bool isInteger() const {
    return Lanes == 1 && Kind >= TypeKind::Bool && Kind <= TypeKind::Unsigned;
  }
  bool isFloating() const { return Kind == TypeKind::Float || Kind == TypeKind::Complex; }
  bool isPointer() const { return Kind == TypeKind::Pointer; }
  bool operator==(const Type &) const = default;
};

constexpr Type BoolType{TypeKind::Bool, 1};
constexpr Type IntType{TypeKind::Signed, 4};
constexpr Type SizeType{TypeKind::Signed, 8};
constexpr Type PointerType{TypeKind::Pointer, 8};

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
constexpr bool isArithmetic(Op Opcode) { return Opcode >= Op::Add && Opcode <= Op::Divide; }
constexpr bool isComparison(Op Opcode) { return Opcode >= Op::Less && Opcode <= Op::NotEqual; }

llvm::StringRef spelling(Op Opcode);
std::string spelling(Type Ty); ///< "f64", "i32", "f32x4".

} // namespace offload::ir
