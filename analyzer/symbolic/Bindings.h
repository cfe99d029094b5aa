//===- Bindings.h - Numbers for sizes, and where they came from -----------===//
//
// Formulas stay in the program's names, and numbers are kept beside them, so one
// formula serves many sets of sizes and each number can name its source.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

#include <map>
#include <memory>

namespace offload {

struct Binding {
  Integer Value;
  Remark Origin; ///< Completes "n = 1000 ...": "comes from this call".
};

class Bindings {
public:
  void bind(const Expr &Atom, Binding Bound);
  /// Binds an atom that arises late by how it prints without spaces: "start[n]", "max(count[])".
  void bindElement(llvm::StringRef Spelling, Binding Bound);

  /// How the code uses its sizes, which says what it means for them to be large.
  struct Uses {
    llvm::DenseSet<Expr> Amounts; ///< In loop bounds and subscripts, as opposed to flags.
    llvm::DenseSet<Expr> Lengths; ///< Of the loops.
  };
  void setUses(Uses Found) { Used = std::make_shared<const Uses>(std::move(Found)); }
  /// Null if the sizes belong to no code.
  const Uses *uses() const { return Used.get(); }

  const Binding *find(const Expr &Atom) const;
  const std::map<Expr, Binding> &atoms() const { return ByAtom; }
  bool empty() const { return ByAtom.empty() && Elements.empty(); }

  /// \p Value with every bound atom replaced by its number.
  Expr apply(const Expr &Value) const;
  std::optional<Integer> evaluate(const Expr &Value) const { return apply(Value).constant(); }

  /// Equal only for the same numbers of the same atoms.
  friend uint64_t identityOf(const Bindings &Sizes) { return Sizes.History; }

private:
  uint64_t History = 0; ///< A hash of all that was bound, in order.
  std::map<Expr, Binding> ByAtom;
  llvm::StringMap<Binding> Elements;
  std::shared_ptr<const Uses> Used;
};

/// Of a Data symbol that the program has no name for.
constexpr llvm::StringLiteral NamelessValue = "a run-time value";

/// What a user could bind in \p Value: sizes, trip counts, and array elements that no loop moves.
std::vector<Expr> sizesIn(const Expr &Value);

} // namespace offload
