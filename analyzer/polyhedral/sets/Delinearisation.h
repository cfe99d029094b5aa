//===- Delinearisation.h - Guessing the dimensions behind flat subscripts -===//
//
// 8 * (i * m + j + 1) is not affine, but as the coordinates (i, j + 1) with the
// strides (m, 1) it is. Any strides give the right address. They give one set of
// coordinates for each address only if 0 <= j + 1 < m, which Layout sees to.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/integer/Variables.h"

namespace offload::polyhedral {

/// A subscript is Base + Granule * (the sum of each coordinate times its stride).
struct Delinearisation {
  Expr Base; ///< What all subscripts share and no inner loop moves.
  int64_t Granule = 1;
  llvm::SmallVector<Expr, 3> Strides;  ///< Largest first. The last is 1.
  llvm::SmallVector<Expr, 2> Declared; ///< Those that the object's type gives.

  llvm::SmallVector<Expr, 3> coordinatesOf(const Expr &Subscript) const;
  uint64_t hash() const; ///< Of what the coordinates depend on.
  /// How many values the coordinate at \p Level, which is not the first, has room for.
  Expr extent(size_t Level) const { return floorDiv(Strides[Level - 1], Strides[Level]); }
  /// Whether a coordinate that reaches its extent is a step of the one before it.
  bool isDense(size_t Level) const { return extent(Level) * Strides[Level] == Strides[Level - 1]; }
};

struct Subscript {
  Expr Value;
  int64_t Width = 0; ///< In bytes; 0 for the subscript of a row.
  LoopMask Varying = EveryLoop;
};

/// The next of the shapes that might suit all of \p Subscripts, the likeliest first. \p Next starts
/// at 0, for which there is always one. \p Hints are strides in bytes.
std::optional<Delinearisation> guessShape(llvm::ArrayRef<Subscript> Subscripts,
                                          llvm::ArrayRef<Expr> Hints, unsigned &Next);

} // namespace offload::polyhedral
