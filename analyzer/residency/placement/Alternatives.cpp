#include "analyzer/residency/placement/Alternatives.h"

#include "analyzer/ir/OpenTest.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency::placement {

/// A pointer with more tests than this is not split any further.
constexpr size_t MaxConditions = 8;

/// The number that \p Size is, if one of \p Conditions says so.
static std::optional<Expr> numberOf(const Expr &Size, llvm::ArrayRef<Expr> Conditions) {
  for (const Expr &Test : Conditions)
    if (Test.is(ExprKind::IsZero) && (Size - Test.operand(0)).constant())
      return Size - Test.operand(0);
  return std::nullopt;
}

/// As the tree's own tests are, but for their wrappers: with numbers in place of fixed macros.
static Expr plainly(const Expr &Condition, ir::Trace &Whole) {
  return Whole.tree().Sizes.apply(ir::unwrapTests(Condition));
}

Expr Alternative::assumeIn(const Expr &Value) const {
  if (Conditions.empty())
    return Value;
  Rewriter Assume([&](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.isCondition() && llvm::is_contained(Conditions, Atom))
      return 1;
    if (Atom.isCondition() && llvm::is_contained(Conditions, negation(Atom)))
      return 0;
    if (const Expr Plain = Atom.isCondition() ? plainly(Atom, Whole) : Atom;
        Plain != Atom && Assume(Plain).constant())
      return Assume(Plain);
    if (!Atom.symbol())
      return std::nullopt;
    if (const std::optional<Expr> Number = numberOf(Atom, Conditions))
      return Number;
    const std::optional<Expr> Choice = Whole.choiceBehind(Atom);
    if (!Choice)
      return Atom;
    const Expr Test = Assume(Choice->operand(0));
    if (Test.constant())
      return Assume(Choice->operand(Test == 0 ? 2 : 1));
    const Expr Then = Assume(Choice->operand(1));
    return Then == Assume(Choice->operand(2)) ? Then : Atom;
  });
  return Assume(Value);
}

static void split(const Expr &Pointer, ir::Trace &Whole, const Alternative &SoFar,
                  std::vector<Alternative> &Into) {
  if (!Pointer.is(ExprKind::Select) || Pointer.operand(0).loops() ||
      SoFar.Conditions.size() >= MaxConditions) {
    Into.push_back(
        {Whole, SoFar.Conditions, Whole.targetsOf(Pointer),
         Pointer.hasRole(Symbol::Role::Data) && Pointer.symbol()->Name == ir::UnsetName});
    return;
  }
  for (const unsigned Side : {1U, 2U}) {
    Alternative Next = SoFar;
    const Expr Test = plainly(Pointer.operand(0), Whole);
    if (Test == (Side == 1 ? 0 : 1))
      continue;
    llvm::append_range(Next.Conditions, conjuncts(Side == 1 ? isTrue(Test) : isZero(Test)));
    split(Next.assumeIn(Pointer.operand(Side)), Whole, Next, Into);
  }
}

std::vector<Alternative> splitPointer(const Expr &Pointer, ir::Trace &Whole) {
  std::vector<Alternative> All;
  split(Pointer, Whole, {Whole}, All);
  return All;
}

} // namespace offload::residency::placement
