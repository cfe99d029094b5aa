//===- Spacing.h - The same place in every element of an array ------------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

namespace offload::residency::placement {

/// The byte offsets First + k * Stride, for any k. With a Stride of 0 that is First alone.
struct Spacing {
  int64_t Stride = 0, First = 0;

  /// The widest that has every value of \p Offset: 24*i + 48*j + 32 is 8 + k * 24.
  static Spacing of(const Expr &Offset);
  /// The widest that holds both.
  Spacing joinedWith(Spacing Other) const;
  bool holds(Spacing Inner) const { return joinedWith(Inner) == *this; }
  /// Whether \p Bytes at one of these offsets may overlap \p OtherBytes at one of \p Other's.
  bool meets(int64_t Bytes, Spacing Other, int64_t OtherBytes) const;

  bool operator==(const Spacing &) const = default;
};

} // namespace offload::residency::placement
