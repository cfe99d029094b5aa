//===- Quantity.h - A figure with how far it can be trusted ---------------===//
//
// Every figure of a report is one. A sum or product is as doubtful as its worse
// operand, and keeps the conditions, assumptions and reasons of both. Only an
// exact zero makes a product exact whatever the other factor is.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Bindings.h"

namespace offload {

/// From best to worst.
enum class Bound : uint8_t { Exact, Upper, Unknown };

struct Quantity {
  /// Right for all sizes that satisfy Conditions, small ones included: max(n - 2, 0).
  Expr Formula;
  Bound Exactness = Bound::Exact;
  std::optional<Integer> Value;    ///< Under the bindings it was measured with.
  std::vector<Expr> Conditions;    ///< On sizes, such as n <= lda. True of the bound ones.
  std::vector<Remark> Assumptions; ///< In words: "'a' and 'b' do not overlap".
  std::vector<Remark> Reasons;     ///< Why it is not exact.

  static Quantity exact(const Expr &Formula, const Bindings &Sizes);
  static Quantity unknown(Remark Reason);
  /// Makes the figure no better than \p To, because of \p Reason.
  void weaken(Bound To, const Remark &Reason);
};

Quantity operator+(const Quantity &Left, const Quantity &Right);
Quantity operator*(const Quantity &Left, const Quantity &Right);

/// The piece of \p Formula that holds for the bound sizes, and for large values of the others.
/// This is what users are shown: (n - 2) * (m - 2), not its special cases.
Expr leadingPiece(const Expr &Formula, const Bindings &Sizes);

/// Whether \p Value is positive (1), negative (-1) or zero (0) once all its sizes are large.
/// Nothing where that depends on how they compare, as for n - m.
std::optional<int> signAtLargeSizes(const Expr &Value);

} // namespace offload
