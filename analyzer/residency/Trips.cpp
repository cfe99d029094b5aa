//===- Trips.cpp - The few trips that stand for all those of a host loop --===//

#include "analyzer/residency/Trips.h"
#include "analyzer/residency/Mappings.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {
namespace {

/// A leapfrog scheme rotates three buffers. Longer periods are mostly those of output.
constexpr int64_t LongestPeriod = 3;

/// The modulus of \p Atom, if it is a remainder that the number of the trip decides; else 0.
int64_t modulusOf(const Expr &Atom, const ir::Loop &Repeated) {
  if (!Atom.is(ExprKind::Mod))
    return 0;
  const auto Line = linearIn(Atom.operand(0), Repeated.Counter);
  const bool Decided = Line && Line->Slope != 0 && Line->Slope.constant() &&
                       substitute(Atom, Repeated.Counter, firstTrip(Repeated)).constant();
  return Decided ? Atom.operand(1).smallConstant().value_or(0) : 0;
}

Rewriter turnRewriter(const Trip *During) {
  return Rewriter([During](const Expr &Atom) -> std::optional<Expr> {
    for (const Trip *Trip = During; Trip; Trip = Trip->Outer)
      if (Trip->Period > 1 && modulusOf(Atom, Trip->loop()) == Trip->Period)
        return substitute(Atom, Trip->loop().Counter, counterOn(Trip->loop(), Trip->Number));
    return std::nullopt;
  });
}

ir::Block specialise(ir::Block Nodes, Rewriter &Replace, LoopMask Loops) {
  ir::Block Kept;
  for (ir::Node &Node : Nodes) {
    ir::forEachExpr(Node, [&](Expr &Value) {
      if (Value.loops() & Loops)
        Value = Replace(Value);
    });
    for (ir::Block *Child : ir::children(Node))
      *Child = specialise(std::move(*Child), Replace, Loops);
    if (auto *Choice = Node.as<ir::Branch>(); Choice && Choice->Condition.constant())
      llvm::move(Choice->Condition != 0 ? Choice->Then : Choice->Else, std::back_inserter(Kept));
    else
      Kept.push_back(std::move(Node));
  }
  return Kept;
}

} // namespace

Expr counterOn(const ir::Loop &Repeated, const Expr &Number) {
  return firstTrip(Repeated) + (Repeated.Descending ? -Number : Number);
}

Expr Trip::given(Expr Value) const {
  for (int64_t Early = 0; Early < Period; ++Early) {
    const Expr IsThat = equal(loop().Counter, counterOn(loop(), Early));
    Value = residency::given(Early == Number ? IsThat : negation(IsThat), Value);
  }
  return Value;
}

Expr Trip::standsFor() const {
  Expr IsOwn = equal(loop().Counter, counterOn(loop(), Number % Period));
  if (isEarly())
    return IsOwn;
  if (Number >= 2 * Period)
    return 0;
  return both(negation(IsOwn), isZero(mod(loop().Counter - counterOn(loop(), Number), Period)));
}

bool isWithin(const Trip *Inner, const Trip *Outer) {
  while (Inner && Inner != Outer)
    Inner = Inner->Outer;
  return Inner == Outer;
}

Expr standsFor(const Trip *Inner, const Trip *Outer) {
  Expr Counted = 1;
  for (; Inner != Outer; Inner = Inner->Outer)
    Counted = both(Counted, Inner->standsFor());
  return Counted;
}

int64_t periodOf(const ir::Loop &Repeated) {
  int64_t Period = 1;
  auto Consider = [&](const Expr &Value) {
    if (Value.loops() & loopBit(Repeated.Depth))
      forEachAtom(Value, [&](const Expr &Atom) {
        if (const int64_t Modulus = modulusOf(Atom, Repeated); Modulus <= LongestPeriod)
          Period = std::max(Period, Modulus);
        return true;
      });
  };
  ir::walk(Repeated.Body, [&](ir::Path At) {
    if (const auto *Choice = At.back()->as<ir::Branch>())
      Consider(Choice->Condition);
    if (const auto *Touch = At.back()->as<ir::Access>()) {
      Consider(Touch->At.Offset);
      llvm::for_each(Touch->At.Row, Consider);
    }
    return true;
  });
  return Period;
}

uint64_t turnOf(const Trip *During) {
  uint64_t Turn = 0;
  for (; During; During = During->Outer)
    if (During->Period > 1)
      Turn = Turn * (LongestPeriod + 1) + During->Number % During->Period + 1;
  return Turn;
}

Expr onTurn(const Trip *During, const Expr &Value) {
  return Value.loops() && turnOf(During) ? turnRewriter(During)(Value) : Value;
}

ir::Block onTurn(const Trip *During, llvm::ArrayRef<ir::Node> Nodes) {
  LoopMask Loops = 0;
  for (const Trip *Trip = During; Trip; Trip = Trip->Outer)
    Loops |= Trip->Period > 1 ? loopBit(Trip->loop().Depth) : 0;
  Rewriter Replace = turnRewriter(During);
  return specialise(Nodes.vec(), Replace, Loops);
}

} // namespace offload::residency
