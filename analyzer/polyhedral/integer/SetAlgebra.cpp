#include "analyzer/polyhedral/integer/SetAlgebra.h"

namespace offload::polyhedral {
namespace {

/// Each test is one call of the solver. Pieces that differ more seldom merge.
constexpr size_t MostMergeTests = 4;

/// Takes the looser of each pair of parallel rows. The result holds both pieces, and is their union
/// unless it has a point that breaks a row of each.
std::optional<Piece> merge(Solver &Solve, const Piece &Left, const Piece &Right) {
  Solve.spend(1 + Left.rows().size() / 2);
  llvm::SmallVector<const Affine *, 12> Shared, OnlyLeft, OnlyRight;
  for (const Affine &Row : Left.rows())
    (Right.plainlyImplies(Row) ? Shared : OnlyLeft).push_back(&Row);
  for (const Affine &Row : Right.rows())
    (Left.plainlyImplies(Row) ? Shared : OnlyRight).push_back(&Row);
  if (OnlyLeft.empty() || OnlyRight.empty())
    return OnlyLeft.empty() ? Left : Right;
  if (OnlyLeft.size() * OnlyRight.size() > MostMergeTests)
    return std::nullopt;

  Piece Hull;
  for (const Affine *Row : Shared)
    Hull.add(*Row);
  for (const Affine *First : OnlyLeft)
    for (const Affine *Second : OnlyRight) {
      Piece Outside = Hull.with(complement(*First));
      Outside.add(complement(*Second));
      if (!Solve.isEmpty(Outside))
        return std::nullopt;
    }
  return Hull;
}

void subtractPiece(Solver &Solve, Piece Rest, const Piece &Taken, Set &Into) {
  Piece Common = Rest;
  Common.addAll(Taken);
  Solve.spend(Common.rows().size());
  if (Solve.isEmpty(Common)) {
    Into.push_back(std::move(Rest));
    return;
  }
  for (const Affine &Row : Taken.rows()) {
    if (Rest.plainlyImplies(Row))
      continue;
    if (Piece Outside = Rest.with(complement(Row)); !Solve.isEmpty(Outside)) {
      Into.push_back(std::move(Outside));
      Rest.add(Row);
    }
  }
}

} // namespace

Set unite(Solver &Solve, Set Left, Set Right) {
  for (Piece &Next : Right) {
    // Neighbours in the source come last, and a merged piece may now fit an earlier one.
    for (size_t Index = Left.size(); Index-- > 0;)
      if (auto Merged = merge(Solve, Left[Index], Next)) {
        Next = std::move(*Merged);
        Left.erase(Left.begin() + Index);
        Index = Left.size();
      }
    Left.push_back(std::move(Next));
  }
  return Left;
}

Set intersect(Solver &Solve, const Set &Left, const Set &Right) {
  Set Result;
  for (const Piece &First : Left)
    for (const Piece &Second : Right) {
      Piece Common = First;
      Common.addAll(Second);
      Solve.spend(Common.rows().size());
      if (!Solve.isEmpty(Common))
        Result.push_back(std::move(Common));
    }
  return Result;
}

Set subtract(Solver &Solve, Set Left, llvm::ArrayRef<Piece> Right) {
  for (const Piece &Taken : Right) {
    Set Rest;
    for (Piece &Each : Left)
      subtractPiece(Solve, std::move(Each), Taken, Rest);
    Left = std::move(Rest);
  }
  return Left;
}

} // namespace offload::polyhedral
