#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Domain.h"
#include "analyzer/symbolic/Print.h"

namespace offload::polyhedral {
namespace {

struct Suspect {
  const ir::Node *Check;
  const ir::Node *Loop; ///< The innermost one around it, if any.
  bool Wraps;           ///< Otherwise it is not known.
};

Expr leavesItsType(const ir::Fits &Check) {
  Integer Span(1);
  for (unsigned Byte = 0; Byte < Check.Ty.Bytes; ++Byte)
    Span *= 256;
  const Integer Least = Check.Ty.Kind == ir::TypeKind::Signed ? -Span / 2 : Integer(0);
  return either(less(Check.Value, Least), lessEqual(Least + Span, Check.Value));
}

bool hasOnlyCounters(const Expr &Value) {
  return !anyAtom(Value, [](const Expr &Atom) {
    return Atom.symbol() && !Atom.hasRole(Symbol::Role::Counter);
  });
}

std::optional<bool> wraps(Workspace &Shared, ir::Path At) {
  const auto &Check = *At.back()->as<ir::Fits>();
  if (!hasOnlyCounters(Shared.Sizes.apply(Check.Value)))
    return std::nullopt;
  Quantity Ignored;
  Nest Loops = nestOf(Shared, At.drop_back(), At.back(), Ignored);
  Loops.Values = {Check.Value};
  Loops = connectedPart(std::move(Loops));
  Loops.Conditions.push_back(leavesItsType(Check));
  Loops.Values.clear();
  bool AllBound = true;
  Loops.forEachExpr(
      [&](Expr &Value) { AllBound &= hasOnlyCounters(Value = Shared.Sizes.apply(Value)); });
  if (llvm::is_contained(Loops.Conditions, 0))
    return false;

  std::optional<bool> Wraps;
  Shared.attempt({}, [&](Solver &Solve) {
    const Domain Points = makeDomain(Shared, Solve, Loops, {});
    Lowering Lower = Points.lowering(Solve);
    if (Points.points(Shared, Solve, Lower).empty())
      Wraps = false;
    else if (AllBound && !Lower.Widened)
      Wraps = true;
  });
  return Wraps;
}

const std::vector<Suspect> &suspectsOf(Workspace &Asking) {
  return Asking.rememberForSiblings([](Workspace &Shared) {
    std::vector<Suspect> All;
    ir::walk(Shared.Tree.Body, [&](ir::Path At) {
      if (!At.back()->as<ir::Fits>())
        return true;
      if (const auto Wraps = wraps(Shared, At); Wraps != false) {
        const auto Loop = llvm::find_if(llvm::reverse(At),
                                        [](const ir::Node *Node) { return Node->as<ir::Loop>(); });
        All.push_back({At.back(), Loop == At.rend() ? nullptr : *Loop, Wraps.has_value()});
      }
      return false;
    });
    return All;
  });
}

} // namespace

const Quantity &checkWraps(Workspace &Shared, ir::Path Subject) {
  return Shared.remember(keyOf(Subject), [&] {
    Quantity Precision;
    const auto Own = Shared.Index.stretchOf(Subject);
    for (const auto &[Check, Loop, Wraps] : suspectsOf(Shared)) {
      // A size may be computed ahead of the code that uses it, but not in a loop that has ended.
      const unsigned Position = Shared.Index.stretchOf(Check).First;
      const bool Ahead = Position < Own.First && (!Loop || llvm::is_contained(Subject, Loop));
      const auto &[Value, Type] = *Check->as<ir::Fits>();
      if (Wraps && (Ahead || Own.holds(Position)))
        Precision.weaken(Bound::Unknown,
                         {Check->Where, toString(Value) + " does not fit its type, " +
                                            spelling(Type) + ", at these sizes"});
      else if (Own.holds(Position))
        assume(Precision, {{}, "subscripts and loop bounds do not overflow"});
    }
    return Precision;
  });
}

} // namespace offload::polyhedral
