//===- Build.h - Making values of the code IR -----------------------------===//
//
// The arithmetic here is bookkeeping, for sizes and addresses. It is not
// counted as the program's work; operation() is.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Code.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace offload::ir {

Value integer(int64_t Number, Type Ty = SizeType);
Value real(double Number, Type Ty);
Value stringConstant(llvm::StringRef Text);
Value unknown(Type Ty, llvm::StringRef Reason = {});

Value localAddress(int Index);
Value globalAddress(llvm::StringRef Key);
Value functionAddress(llvm::StringRef Key);
Value field(Value Record, int64_t Offset, llvm::StringRef Name = {});
Value slot(Value Record, llvm::StringRef Name);
Value decay(Value Array, Value Bytes, int64_t ElementBytes);
Value index(Value First, Value Subscript, Value ElementBytes);
Value load(Value Place, Type Ty, const Location &Where = {});

Value operation(Op Opcode, Type Ty, std::vector<Value> Operands, const Location &Where);
Value math(llvm::StringRef Function, Type Ty, std::vector<Value> Operands, const Location &Where);
Value derived(Op Opcode, Type Ty, std::vector<Value> Operands);
/// An uninterpreted function of \p Operands that costs nothing, such as a part of a value.
Value derived(llvm::StringRef Function, Type Ty, std::vector<Value> Operands);
/// \p Last - \p First, in elements.
Value distance(Value First, Value Last, int64_t ElementBytes);

Value operator+(Value Left, Value Right);
Value operator-(Value Left, Value Right);
Value operator*(Value Left, Value Right);
Value operator/(Value Left, Value Right);
Value operator%(Value Left, Value Right);

/// Calls \p Visit on each statement of \p Body and of the blocks inside it, outer ones first.
void forEachStmt(const Stmts &Body, llvm::function_ref<void(const Stmt &)> Visit);
/// Calls \p Visit on \p Root, and on the operands of each value for which it returns true.
void forEachValue(const Value &Root, llvm::function_ref<bool(const Value &)> Visit);

/// The operands as a vector, moved where a braced list would copy them.
template <class... Values> std::vector<Value> operands(Values &&...Each) {
  std::vector<Value> All;
  All.reserve(sizeof...(Each));
  (All.push_back(std::forward<Values>(Each)), ...);
  return All;
}

} // namespace offload::ir
