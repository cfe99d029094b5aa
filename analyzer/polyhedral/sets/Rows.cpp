#include "analyzer/polyhedral/sets/Rows.h"
#include "analyzer/polyhedral/integer/Lowering.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Quantity.h"

namespace offload::polyhedral {

bool RowKeeper::isLikely(const Affine &Constraint) const {
  const Expr Slack = Solve.Names.toExpr(Constraint);
  if (const auto Number = Shared.Sizes.evaluate(Slack))
    return *Number >= 0;
  return signAtLargeSizes(Slack).value_or(0) >= 0 || (Level.Declared && Constraint.constant() > 1);
}

/// Assumes that one row of \p Breach, a set of sizes, fails.
bool RowKeeper::assumeAway(const BasicSet &Points, const BasicSet &Breach) {
  llvm::SmallVector<Affine, 4> Candidates(llvm::map_range(Breach.constraints(), complement));
  std::stable_partition(Candidates.begin(), Candidates.end(), [&](const Affine &Constraint) {
    return llvm::any_of(Extent.entries(),
                        [&](const auto &Entry) { return Constraint.coefficient(Entry.Var); });
  });
  for (const Affine &Constraint : Candidates)
    // That the loop never runs is no useful assumption.
    if (isLikely(Constraint) && !Solve.isEmpty(Points.with(Constraint))) {
      Solve.Given.add(Constraint);
      Assumed.push_back(nonNegative(Solve.Names.toExpr(Constraint)));
      return true;
    }
  return false;
}

bool RowKeeper::ensure(const BasicSet &Points, llvm::ArrayRef<Affine> Constraints, bool MayAssume) {
  std::optional<BasicSet> Before;
  const size_t AssumedBefore = Assumed.size();
  for (const Affine &Constraint : Constraints) {
    if (Solve.implies(Points, Constraint))
      continue;
    if (!Before)
      Before = Solve.Given;
    if (!MayAssume ||
        !llvm::all_of(Solve.projectOntoSizes(Points.with(complement(Constraint))),
                      [&](const BasicSet &Breach) { return assumeAway(Points, Breach); })) {
      Solve.Given = std::move(*Before);
      Assumed.resize(AssumedBefore);
      return false;
    }
  }
  return true;
}

/// The counters are gone from \p Points, so many accesses of many loops have the same.
std::optional<Set> RowKeeper::keepNear(const BasicSet &Points, bool MayAssume) {
  struct Outcome {
    std::optional<Set> Kept;
    std::vector<Expr> Assumed;
    BasicSet Given;
  };
  const size_t Before = Assumed.size();
  const uint64_t Key = mixHash(Points.hash(), MayAssume, Level.Column, Level.Row, Extent.hash(),
                               Level.Dense, Level.Declared);
  const Outcome &Found = Shared.remember(Solve, Key, [&] {
    return Outcome{keepNearAfresh(Points, MayAssume),
                   llvm::ArrayRef(Assumed).drop_front(Before).vec(), Solve.Given};
  });
  if (Assumed.size() == Before && !Found.Assumed.empty()) {
    llvm::append_range(Assumed, Found.Assumed);
    Solve.Given = Found.Given;
  }
  return Found.Kept;
}

std::optional<Set> RowKeeper::keepNearAfresh(const BasicSet &Points, bool MayAssume) {
  const Affine Column = Affine::of(Level.Column);
  if (ensure(Points, {Column, Extent - 1 - Column}, MayAssume))
    return Set{Points};
  if (!Level.Dense || !ensure(Points, {Column + Extent, 2 * Extent - 1 - Column}, MayAssume))
    return std::nullopt;
  Set Parts;
  for (const int64_t Carry : {-1, 0, 1}) {
    BasicSet Part = Solve.Names.substitute(Points, Level.Column, Column + Carry * Extent);
    Part = Solve.Names.substitute(Part, Level.Row, Affine::of(Level.Row) - Carry);
    Part.add(Column);
    Part.add(Extent - 1 - Column);
    if (!Solve.isEmpty(Part))
      Parts.push_back(std::move(Part));
  }
  return Parts;
}

std::optional<Set> RowKeeper::spread(BasicSet Points, LoopMask Varying) {
  if (!Level.Dense || !ensure(Points, Extent - 1, true))
    return std::nullopt;
  Variables &Names = Solve.Names;
  const Variable Carry = Names.fresh();
  const Expr &Column = Names.value(Level.Column);
  Points = Names.substitute(Points, Level.Row, Affine::of(Level.Row) - Affine::of(Carry));

  BasicSet Kept;
  Kept.add(Affine::of(Level.Column));
  Kept.add(Extent - 1 - Affine::of(Level.Column));
  llvm::SmallVector<Expr, 4> Moved;
  for (const Affine &Constraint : Points.constraints()) {
    if (Names.mentions(Constraint, Level.Column))
      Moved.push_back(
          substitute(Names.toExpr(Constraint), Column, Column + Names.value(Carry) * Level.Extent));
    else
      Kept.add(Constraint);
  }
  Lowering Lower(Solve, Varying);
  Lower.Radices = {Level.Extent};
  Set Parts{Kept};
  for (const Expr &Value : Moved)
    Parts = Lower.narrow(std::move(Parts), nonNegative(Value));
  if (Lower.Widened)
    return std::nullopt;
  Parts = Solve.project(Parts, {Carry});
  Solve.dropEmpty(Parts);
  return Parts;
}

} // namespace offload::polyhedral
