#include "analyzer/symbolic/Bindings.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload {

const Binding *Bindings::find(const Expr &Atom) const {
  if (auto Known = ByAtom.find(Atom); Known != ByAtom.end())
    return &Known->second;
  if (Elements.empty() || Atom.loops() ||
      !(Atom.is(ExprKind::Load) || Atom.hasRole(Symbol::Role::Size)))
    return nullptr;
  std::string Spelling = toString(Atom);
  llvm::erase(Spelling, ' ');
  auto Known = Elements.find(Spelling);
  return Known == Elements.end() ? nullptr : &Known->second;
}

Expr Bindings::apply(const Expr &Value) const {
  if (empty() || Value.is(ExprKind::Constant))
    return Value;
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (const Binding *Bound = find(Atom))
      return Bound->Value;
    // An element keeps its spelling, so that start[n] can still be bound by it.
    return Atom.is(ExprKind::Load) && !Atom.loops() ? std::optional(Atom) : std::nullopt;
  })(Value);
}

std::vector<Expr> sizesIn(const Expr &Value) {
  std::vector<Expr> Sizes;
  forEachAtom(Value, [&](const Expr &Atom) {
    const bool IsSize = Atom.hasRole(Symbol::Role::Size) || Atom.hasRole(Symbol::Role::Trips) ||
                        (Atom.is(ExprKind::Load) && !Atom.loops());
    if (IsSize)
      Sizes.push_back(Atom);
    return !IsSize;
  });
  llvm::stable_sort(
      Sizes, [](const Expr &Left, const Expr &Right) { return toString(Left) < toString(Right); });
  return Sizes;
}

} // namespace offload
