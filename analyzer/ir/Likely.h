//===- Likely.h - Guesses at the counts that a program computes -----------===//
//
// The evaluator binds each guess to an atom of its own, which no formula of the
// tree mentions. So a guess reaches only code that asks for it here, and never a
// figure or an edit.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Bindings.h"

namespace offload::ir {

/// The atom that holds the guess for the symbol \p Count.
inline Expr likelyAtom(const Expr &Count) {
  return Expr(std::make_shared<Symbol>(
      Symbol{.Id = ~Count.symbol()->Id, .Kind = Symbol::Role::Data, .Name = "a likely count"}));
}

inline std::optional<double> likelyValue(const Expr &Count, const Bindings &Sizes) {
  const Binding *Guessed = Count.is(ExprKind::Symbol) ? Sizes.find(likelyAtom(Count)) : nullptr;
  return Guessed ? std::optional(toDouble(Guessed->Value)) : std::nullopt;
}

} // namespace offload::ir
