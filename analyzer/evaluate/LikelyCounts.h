//===- LikelyCounts.h - What a count without a closed form may come to ----===//
//
// A program counts its edges, cuts its cells into chunks, and adds and removes
// particles. No formula gives such a count, but a forecast needs a number. Each
// branch on data is taken to go either way equally often, and each trip of a
// loop to do what its first one does.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

namespace offload::evaluate {

class LikelyCounts {
public:
  /// \p Head is the value of an integer at the start of a trip, and \p First that on the first.
  void noteStart(const Expr &Head, const Expr &First) { Starts[Head] = First; }
  /// \p Symbol plus \p Base is what \p Trips trips leave, if each takes \p Head to \p Next.
  void noteResult(const Expr &Symbol, const Expr &Base, const Expr &Head, const Expr &Next,
                  const Expr &Trips) {
    Results[Symbol] = {Base, Head, Next, Trips};
  }
  /// What one trip makes of a carried integer.
  struct Step {
    Expr Head, Next;
  };
  /// A loop runs \p Trips trips, until \p Steps have used up \p Distance.
  void noteTrips(const Expr &Trips, const Expr &Distance, std::vector<Step> Steps) {
    Approaches[Trips] = {Distance, std::move(Steps)};
  }

  /// Binds a guess, as ir/Likely.h describes, for each symbol that the loops of \p Tree lack.
  void publish(ir::EffectTree &Tree) const;

private:
  struct Result {
    Expr Base, Head, Next, Trips;
  };
  struct Approach {
    Expr Distance;
    std::vector<Step> Steps;
  };
  class Means;

  llvm::DenseMap<Expr, Expr> Starts;
  llvm::DenseMap<Expr, Result> Results;
  llvm::DenseMap<Expr, Approach> Approaches;
};

} // namespace offload::evaluate
