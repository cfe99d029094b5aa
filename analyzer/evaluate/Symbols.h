//===- Symbols.h - Making the symbols of one tree -------------------------===//
//
// Ids count up in the order of making, and the order of terms follows from
// them. So the same walk gives the same expressions in every run.
//
// Each tree starts at a hash of its root's name, so a caller's symbol is never
// taken for a callee's. No folder is part of the hash: two checkouts of one
// program give the same answers.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Operation.h"
#include "analyzer/program/Program.h"
#include "analyzer/symbolic/Bindings.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::evaluate {

class Symbols {
public:
  explicit Symbols(const program::Definition &Root);

  SymbolRef make(Symbol::Role Kind, const llvm::Twine &Name, LoopMask Loops = 0,
                 const Location &Where = {}, ir::Type Ty = {});
  Expr data(const llvm::Twine &Name, LoopMask Loops, const Location &Where = {}, ir::Type Ty = {}) {
    return Expr(make(Symbol::Role::Data, Name, Loops, Where, Ty));
  }
  /// A value that only a run would tell. An integer is a size, which takes the name of the variable
  /// that it is assigned to.
  Expr external(const llvm::Twine &Name, ir::Type Ty, LoopMask Loops, const Location &Where);
  bool isExternal(const Expr &Atom) const {
    return Atom.symbol() && External.contains(Atom.symbol()->Id);
  }

  /// An uninterpreted operation. Equal calls give equal expressions.
  Expr apply(ir::Op Opcode, ir::Type Ty, llvm::ArrayRef<Expr> Operands,
             llvm::StringRef Function = {});
  Expr real(double Number);

  /// For each size that stands for a choice at a join, that choice. Only a proof keeps them.
  llvm::DenseMap<Expr, Expr> Choices;

private:
  uint64_t LastId;
  llvm::DenseSet<uint64_t> External;
  llvm::DenseMap<std::pair<unsigned, llvm::StringRef>, SymbolRef> Functions;
};

/// The operation that \p Value applies; None if it is no Apply.
ir::Op operationOf(const Expr &Value);
/// The number that \p Value is a floating-point literal of.
std::optional<double> realLiteral(const Expr &Value);
inline bool isNumber(const Expr &Value) { return Value.constant() || realLiteral(Value); }

/// Names the Convert of an integer to floating point, as opposed to one between precisions.
constexpr llvm::StringLiteral FromInteger = "float";

} // namespace offload::evaluate
