#include "analyzer/ir/Build.h"

#include <bit>

namespace offload::ir {

using Kind = ValueKind;

static Value address(Kind Kind, int64_t Number, llvm::StringRef Text, std::vector<Value> Operands) {
  return {.Kind = Kind,
          .Ty = PointerType,
          .Number = Number,
          .Text = Text.empty() ? llvm::StringRef() : intern(Text),
          .Operands = std::move(Operands)};
}

Value integer(int64_t Number, Type Ty) {
  return {.Kind = Kind::Integer, .Ty = Ty, .Number = Number};
}

Value real(double Number, Type Ty) {
  return {.Kind = Kind::Real, .Ty = Ty, .Number = std::bit_cast<int64_t>(Number)};
}

Value stringConstant(llvm::StringRef Text) { return address(Kind::String, 0, Text, {}); }

Value unknown(Type Ty, llvm::StringRef Reason) {
  return {.Kind = Kind::Unknown, .Ty = Ty, .Text = intern(Reason)};
}

Value localAddress(int Index) { return address(Kind::Local, Index, {}, {}); }
Value globalAddress(llvm::StringRef Key) { return address(Kind::Global, 0, Key, {}); }
Value functionAddress(llvm::StringRef Key) { return address(Kind::Function, 0, Key, {}); }

Value field(Value Record, int64_t Offset, llvm::StringRef Name) {
  return address(Kind::Field, Offset, Name, operands(std::move(Record)));
}

Value slot(Value Record, llvm::StringRef Name) {
  return address(Kind::Slot, 0, Name, operands(std::move(Record)));
}

Value decay(Value Array, Value Bytes, int64_t ElementBytes) {
  return address(Kind::Decay, ElementBytes, {}, operands(std::move(Array), std::move(Bytes)));
}

Value index(Value First, Value Subscript, Value ElementBytes) {
  return address(Kind::Index, 0, {},
                 operands(std::move(First), std::move(Subscript), std::move(ElementBytes)));
}

Value load(Value Place, Type Ty, const Location &Where) {
  return {.Kind = Kind::Load, .Ty = Ty, .Where = Where, .Operands = operands(std::move(Place))};
}

Value operation(Op Opcode, Type Ty, std::vector<Value> Operands, const Location &Where) {
  return {.Kind = Kind::Operation,
          .Operator = Opcode,
          .Ty = Ty,
          .Where = Where,
          .Operands = std::move(Operands)};
}

Value math(llvm::StringRef Function, Type Ty, std::vector<Value> Operands, const Location &Where) {
  Value Result = operation(Op::Math, Ty, std::move(Operands), Where);
  Result.Text = intern(Function);
  return Result;
}

Value derived(Op Opcode, Type Ty, std::vector<Value> Operands) {
  return {.Kind = Kind::Derived, .Operator = Opcode, .Ty = Ty, .Operands = std::move(Operands)};
}

Value derived(llvm::StringRef Function, Type Ty, std::vector<Value> Operands) {
  Value Result = derived(Op::Math, Ty, std::move(Operands));
  Result.Text = intern(Function);
  return Result;
}

Value distance(Value First, Value Last, int64_t ElementBytes) {
  Value Result = derived(Op::Subtract, SizeType, operands(std::move(Last), std::move(First)));
  Result.Number = ElementBytes;
  return Result;
}

static Value bookkeeping(Op Opcode, Value Left, Value Right) {
  return derived(Opcode, SizeType, operands(std::move(Left), std::move(Right)));
}

Value operator+(Value Left, Value Right) {
  return bookkeeping(Op::Add, std::move(Left), std::move(Right));
}

Value operator-(Value Left, Value Right) {
  return bookkeeping(Op::Subtract, std::move(Left), std::move(Right));
}

Value operator*(Value Left, Value Right) {
  return bookkeeping(Op::Multiply, std::move(Left), std::move(Right));
}

Value operator/(Value Left, Value Right) {
  return bookkeeping(Op::Divide, std::move(Left), std::move(Right));
}

Value operator%(Value Left, Value Right) {
  return bookkeeping(Op::Remainder, std::move(Left), std::move(Right));
}

void forEachStmt(const Stmts &Body, llvm::function_ref<void(const Stmt &)> Visit) {
  for (const Stmt &Statement : Body) {
    Visit(Statement);
    forEachStmt(Statement.Body, Visit);
    forEachStmt(Statement.Other, Visit);
  }
}

void forEachValue(const Value &Root, llvm::function_ref<bool(const Value &)> Visit) {
  if (Visit(Root))
    for (const Value &Operand : Root.Operands)
      forEachValue(Operand, Visit);
}

} // namespace offload::ir
