//===- Rows.h - Keeping each coordinate within its row --------------------===//

#pragma once

#include "analyzer/polyhedral/nest/Workspace.h"

namespace offload::polyhedral {

/// A coordinate that must stay in [0, Extent), and the one that counts its rows.
struct RowLevel {
  Variable Column, Row;
  Expr Extent;
  bool Dense = false;    ///< (Row, Extent) is the same place as (Row + 1, 0).
  bool Declared = false; ///< The type says so, and leaving the row would be undefined.
};

class RowKeeper {
public:
  /// What it assumes joins the solver's Given, and \p Assumed.
  RowKeeper(Workspace &Shared, Solver &Solve, std::vector<Expr> &Assumed, RowLevel Level)
      : Shared(Shared), Solve(Solve), Assumed(Assumed), Level(std::move(Level)),
        Extent(Solve.Names.toAffine(this->Level.Extent)) {}

  /// \p Points as it is, if it stays in its row, or does under a likely condition such as
  /// n <= lda. Else cut where it crosses into the row before or after.
  std::optional<Set> keepNear(const BasicSet &Points, bool MayAssume);
  /// \p Points over as many rows as it takes.
  std::optional<Set> spread(BasicSet Points, LoopMask Varying);

private:
  std::optional<Set> keepNearAfresh(const BasicSet &Points, bool MayAssume);
  bool ensure(const BasicSet &Points, llvm::ArrayRef<Affine> Constraints, bool MayAssume);
  bool assumeAway(const BasicSet &Points, const BasicSet &Breach);
  bool isLikely(const Affine &Constraint) const;

  Workspace &Shared;
  Solver &Solve;
  std::vector<Expr> &Assumed;
  RowLevel Level;
  Affine Extent;
};

} // namespace offload::polyhedral
