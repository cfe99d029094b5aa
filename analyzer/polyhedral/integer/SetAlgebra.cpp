#include "analyzer/polyhedral/integer/SetAlgebra.h"

namespace offload::polyhedral {
namespace {

/// Each test is one call of the solver. Pieces that differ more seldom merge.
constexpr size_t MostMergeTests = 4;

/// Takes the looser of each pair of parallel rows. The result holds both pieces, and is their union
/// unless it has a point that breaks a row of each.
std::optional<BasicSet> merge(Solver &Solve, const BasicSet &Left, const BasicSet &Right) {
  Solve.spend(1 + Left.constraints().size() / 2);
  llvm::SmallVector<const Affine *, 12> Shared, OnlyLeft, OnlyRight;
  for (const Affine &Constraint : Left.constraints())
    (Right.plainlyImplies(Constraint) ? Shared : OnlyLeft).push_back(&Constraint);
  for (const Affine &Constraint : Right.constraints())
    (Left.plainlyImplies(Constraint) ? Shared : OnlyRight).push_back(&Constraint);
  if (OnlyLeft.empty() || OnlyRight.empty())
    return OnlyLeft.empty() ? Left : Right;
  if (OnlyLeft.size() * OnlyRight.size() > MostMergeTests)
    return std::nullopt;

  BasicSet Hull;
  for (const Affine *Constraint : Shared)
    Hull.add(*Constraint);
  for (const Affine *First : OnlyLeft)
    for (const Affine *Second : OnlyRight) {
      BasicSet Outside = Hull.with(complement(*First));
      Outside.add(complement(*Second));
      if (!Solve.isEmpty(Outside))
        return std::nullopt;
    }
  return Hull;
}

void subtractPiece(Solver &Solve, BasicSet Rest, const BasicSet &Taken, Set &Into) {
  BasicSet Common = Rest;
  Common.addAll(Taken);
  Solve.spend(Common.constraints().size());
  if (Solve.isEmpty(Common)) {
    Into.push_back(std::move(Rest));
    return;
  }
  for (const Affine &Constraint : Taken.constraints()) {
    if (Rest.plainlyImplies(Constraint))
      continue;
    if (BasicSet Outside = Rest.with(complement(Constraint)); !Solve.isEmpty(Outside)) {
      Into.push_back(std::move(Outside));
      Rest.add(Constraint);
    }
  }
}

} // namespace

Set unite(Solver &Solve, Set Left, Set Right) {
  for (BasicSet &Next : Right) {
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
  for (const BasicSet &First : Left)
    for (const BasicSet &Second : Right) {
      BasicSet Common = First;
      Common.addAll(Second);
      Solve.spend(Common.constraints().size());
      if (!Solve.isEmpty(Common))
        Result.push_back(std::move(Common));
    }
  return Result;
}

Set subtract(Solver &Solve, Set Left, llvm::ArrayRef<BasicSet> Right) {
  for (const BasicSet &Taken : Right) {
    Set Rest;
    for (BasicSet &Basic : Left)
      subtractPiece(Solve, std::move(Basic), Taken, Rest);
    Left = std::move(Rest);
  }
  return Left;
}

} // namespace offload::polyhedral
