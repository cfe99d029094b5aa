#include "analyzer/polyhedral/nest/Cases.h"
#include "analyzer/polyhedral/nest/Data.h"

namespace offload::polyhedral {

static Cases split(Workspace &Shared, Solver &Solve, Domain Whole) {
  Cases Made{std::move(Whole)};
  Domain &Points = Made.Points;
  Made.HasData = llvm::any_of(
      Points.Values, [&](const Expr &Value) { return variesWithData(Value, Points.Varying); });
  guessData(Points);
  Lowering Lower = Points.lowering(Solve);
  for (BasicSet &Basic : Points.points(Shared, Solve, Lower))
    Lower.forEachCase(std::move(Basic), Points.Values,
                      [&](BasicSet Where, llvm::ArrayRef<Expr> Values) {
                        Made.All.push_back({std::move(Where), llvm::SmallVector<Expr, 2>(Values)});
                      });
  Made.Lossy = Lower.Widened || (Points.Guessed && !Made.HasData);
  return Made;
}

const Cases &casesOf(Workspace &Shared, Solver &Solve, const Nest &Loops, unsigned Free,
                     const DomainRules &Rules) {
  uint64_t Key = mixHash(Loops.hash(), Free, Rules.Varying, Rules.DataLoops, Rules.CountsTrips,
                         Rules.How.JoinEagerly, Rules.How.BindSizes);
  // Its reasons name the loops' lines, and its limits come from their bodies.
  for (const Range &Range : Loops.Ranges)
    Key = mixHash(Key, reinterpret_cast<uintptr_t>(Range.Source), Range.Where.Begin);
  return Shared.remember(Solve, Key, [&] {
    Nest Own = Loops;
    Own.Free = Free;
    return split(Shared, Solve, makeDomain(Shared, Solve, std::move(Own), Rules));
  });
}

} // namespace offload::polyhedral
