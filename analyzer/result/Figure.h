//===- Figure.h - A quantity as it is reported and saved ------------------===//

#pragma once

#include "analyzer/symbolic/Quantity.h"

namespace offload::result {

/// A count of bytes, operations or launches. It starts as an exact zero.
struct Figure {
  Figure() = default;
  Figure(std::optional<Integer> Value, std::string Formula, Bound Exactness)
      : Value(std::move(Value)), Formula(std::move(Formula)), Exactness(Exactness) {}
  Figure(const Figure &) = default;
  Figure &operator=(const Figure &) = default;
  // Integer does not promise this, and a growing vector would copy whole regions.
  Figure(Figure &&) noexcept = default;
  Figure &operator=(Figure &&) noexcept = default;

  std::optional<Integer> Value = Integer(0); ///< Nothing while a size is unbound.
  std::string Formula = "0";                 ///< In the program's own names; empty if unknown.
  Bound Exactness = Bound::Exact;
  std::vector<Remark> Reasons;      ///< Why it is not exact.
  std::vector<std::string> Unbound; ///< The sizes that --param must bind to give a value.

  /// Prints the piece of \p Measured that holds for \p Sizes. Its assumptions are not kept here:
  /// they belong to the region.
  static Figure of(const Quantity &Measured, const Bindings &Sizes);
  static Figure exact(const Integer &Value);
  static Figure unknown(Remark Reason);

  bool isZero() const { return Exactness != Bound::Unknown && Value && *Value == 0; }
  /// The formula is more than a number.
  bool hasSizes() const { return Formula.find_first_not_of("0123456789") != std::string::npos; }
  bool operator==(const Figure &) const = default;
};

Figure operator+(const Figure &Left, const Figure &Right);

} // namespace offload::result
