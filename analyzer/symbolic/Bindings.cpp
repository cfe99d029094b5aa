#include "analyzer/symbolic/Bindings.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"
#include "analyzer/symbolic/Recent.h"

#include "llvm/Support/xxhash.h"

namespace offload {

void Bindings::bind(const Expr &Atom, Binding Bound) {
  History = mixBits(mixBits(History, Atom.hash()), hashOf(Bound.Value));
  ByAtom.insert_or_assign(Atom, std::move(Bound));
}

void Bindings::bindElement(llvm::StringRef Spelling, Binding Bound) {
  History = mixBits(mixBits(History, llvm::xxh3_64bits(Spelling)), hashOf(Bound.Value));
  Elements.insert_or_assign(Spelling, std::move(Bound));
}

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

static Expr withNumbers(const Expr &Value, const Bindings &Sizes) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (const Binding *Bound = Sizes.find(Atom))
      return Bound->Value;
    // An element keeps its spelling, so that start[n] can still be bound by it.
    return Atom.is(ExprKind::Load) && !Atom.loops() ? std::optional(Atom) : std::nullopt;
  })(Value);
}

Expr Bindings::apply(const Expr &Value) const {
  if (empty() || Value.is(ExprKind::Constant))
    return Value;
  // An element goes by its spelling, which a symbol may still change.
  return Elements.empty() ? recall<withNumbers>(Value, *this) : withNumbers(Value, *this);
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
