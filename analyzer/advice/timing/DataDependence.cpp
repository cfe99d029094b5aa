#include "analyzer/advice/timing/DataDependence.h"

#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice {
namespace {

bool isData(const Expr &Atom, LoopMask Nest) {
  return Atom.symbol() && (Atom.loops() & Nest) && !Atom.hasRole(Symbol::Role::Counter) &&
         !Atom.hasRole(Symbol::Role::Trips);
}

/// Masks such as i ^ j keep neighbours together, but the step between two of them says little.
bool permutes(const Expr &Bits) {
  const auto Opcode = static_cast<ir::Op>(Bits.symbol()->Code);
  return Opcode != ir::Op::ShiftLeft && Opcode != ir::Op::ShiftRight;
}

/// Whether \p Step rises or falls steadily with its operands.
bool isSteady(const Expr &Step, LoopMask Nest) {
  using enum ir::Op;
  switch (static_cast<ir::Op>(Step.symbol()->Code)) {
  case Convert:
  case Add:
  case Subtract:
  case Negate:
  case Min:
  case Max:
    return true;
  case Multiply:
  case Divide: // By a floating value; integers that wrap are how hashes are made.
    // Each factor is a constant for the loops that move the other.
    return !(Step.operands().front().loops() & Step.operands().back().loops() & Nest) &&
           llvm::none_of(Step.operands(), [](const Expr &Operand) { return Operand.constant(); });
  case Math:
    return llvm::is_contained(
        {"floor", "ceil", "trunc", "round", "rint", "lround", "lrint", "fmin", "fmax"},
        Step.symbol()->Name);
  default:
    return false;
  }
}

} // namespace

LoopMask dataLoops(const Expr &Value, LoopMask Nest) {
  LoopMask Found = 0;
  auto MayAdd = [&](const Expr &Part) { return (Part.dataLoops() & Nest & ~Found) != 0; };
  if (MayAdd(Value))
    forEachAtom(Value, [&](const Expr &Atom) {
      const bool IsLeaf = Atom.symbol() && !isBitOperation(Atom);
      if (IsLeaf && isData(Atom, Nest))
        Found |= Atom.loops() & Nest;
      return !IsLeaf && MayAdd(Atom);
    });
  return Found;
}

Expr withoutData(const Expr &Value, LoopMask Nest) {
  if (!dataLoops(Value, Nest) && !Value.hasAddress())
    return Value;
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (isBitOperation(Atom))
      return dataLoops(Atom, Nest) ? Expr() : Atom;
    if (isData(Atom, Nest) || Atom.is(ExprKind::Address))
      return Expr();
    return Atom.symbol() ? std::optional(Atom) : std::nullopt;
  })(Value);
}

Expr roughly(const Expr &Value, LoopMask Nest) {
  if (!dataLoops(Value, Nest) && !Value.mentions(Symbol::Role::Function))
    return Value;
  Rewriter Rough(
      [&](const Expr &Atom) -> std::optional<Expr> {
        if (isBitOperation(Atom) && !dataLoops(Atom, Nest))
          return permutes(Atom) ? Rough(Atom.operand(0)) + Rough(Atom.operand(1)) : Atom;
        if (Atom.is(ExprKind::Apply) && isSteady(Atom, Nest)) {
          Expr Sum = 0;
          for (const Expr &Operand : Atom.operands())
            Sum += Operand.loops() & Nest ? Rough(Operand) : 0;
          return dataLoops(Sum, Nest) == dataLoops(Atom, Nest) ? Atom : Sum;
        }
        if (Atom.isCondition() && dataLoops(Atom, Nest))
          return Expr();
        return Atom.symbol() ? std::optional(Atom) : std::nullopt;
      },
      Nest);
  return Rough(Value);
}

} // namespace offload::advice
