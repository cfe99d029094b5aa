#include "analyzer/polyhedral/sets/Rows.h"
#include "analyzer/polyhedral/integer/Lowering.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Quantity.h"

namespace offload::polyhedral {

bool RowKeeper::isLikely(const Affine &Row) const {
  const Expr Slack = Solve.Names.toExpr(Row);
  if (const auto Number = Shared.Sizes.evaluate(Slack))
    return *Number >= 0;
  return signAtLargeSizes(Slack).value_or(0) >= 0 || (Level.Declared && Row.constant() > 1);
}

/// Assumes that one row of \p Breach, a set of sizes, fails.
bool RowKeeper::assumeAway(const Piece &Points, const Piece &Breach) {
  llvm::SmallVector<Affine, 4> Candidates(llvm::map_range(Breach.rows(), complement));
  std::stable_partition(Candidates.begin(), Candidates.end(), [&](const Affine &Row) {
    return llvm::any_of(Extent.entries(),
                        [&](const auto &Each) { return Row.coefficient(Each.Of); });
  });
  for (const Affine &Row : Candidates)
    // That the loop never runs is no useful assumption.
    if (isLikely(Row) && !Solve.isEmpty(Points.with(Row))) {
      Solve.Given.add(Row);
      Assumed.push_back(nonNegative(Solve.Names.toExpr(Row)));
      return true;
    }
  return false;
}

bool RowKeeper::ensure(const Piece &Points, llvm::ArrayRef<Affine> Rows, bool MayAssume) {
  std::optional<Piece> Before;
  const size_t AssumedBefore = Assumed.size();
  for (const Affine &Row : Rows) {
    if (Solve.implies(Points, Row))
      continue;
    if (!Before)
      Before = Solve.Given;
    if (!MayAssume ||
        !llvm::all_of(Solve.projectOntoSizes(Points.with(complement(Row))),
                      [&](const Piece &Breach) { return assumeAway(Points, Breach); })) {
      Solve.Given = std::move(*Before);
      Assumed.resize(AssumedBefore);
      return false;
    }
  }
  return true;
}

/// The counters are gone from \p Points, so many accesses of many loops have the same.
std::optional<Set> RowKeeper::keepNear(const Piece &Points, bool MayAssume) {
  struct Outcome {
    std::optional<Set> Kept;
    std::vector<Expr> Assumed;
    Piece Given;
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

std::optional<Set> RowKeeper::keepNearAfresh(const Piece &Points, bool MayAssume) {
  const Affine Column = Affine::of(Level.Column);
  if (ensure(Points, {Column, Extent - 1 - Column}, MayAssume))
    return Set{Points};
  if (!Level.Dense || !ensure(Points, {Column + Extent, 2 * Extent - 1 - Column}, MayAssume))
    return std::nullopt;
  Set Parts;
  for (const int64_t Carry : {-1, 0, 1}) {
    Piece Part = Solve.Names.substitute(Points, Level.Column, Column + Carry * Extent);
    Part = Solve.Names.substitute(Part, Level.Row, Affine::of(Level.Row) - Carry);
    Part.add(Column);
    Part.add(Extent - 1 - Column);
    if (!Solve.isEmpty(Part))
      Parts.push_back(std::move(Part));
  }
  return Parts;
}

std::optional<Set> RowKeeper::spread(Piece Points, LoopMask Varying) {
  if (!Level.Dense || !ensure(Points, Extent - 1, true))
    return std::nullopt;
  Variables &Names = Solve.Names;
  const Variable Carry = Names.fresh();
  const Expr &Column = Names.value(Level.Column);
  Points = Names.substitute(Points, Level.Row, Affine::of(Level.Row) - Affine::of(Carry));

  Piece Kept;
  Kept.add(Affine::of(Level.Column));
  Kept.add(Extent - 1 - Affine::of(Level.Column));
  llvm::SmallVector<Expr, 4> Moved;
  for (const Affine &Row : Points.rows()) {
    if (Names.mentions(Row, Level.Column))
      Moved.push_back(
          substitute(Names.toExpr(Row), Column, Column + Names.value(Carry) * Level.Extent));
    else
      Kept.add(Row);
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
