//===- Recurrences.h - Closed forms for a loop's variables and trips ------===//
//
// One walk of the body gives each variable's next value in terms of the values
// at the head of the trip. For `for (i = 0; i < n; i += 2)`, i' = i + 2 solves to
// i = 2 * trip, and the test then fails first on trip (n + 1) / 2.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Arithmetic.h"
#include "analyzer/symbolic/Prover.h"

namespace offload::evaluate {

struct Recurrence {
  Expr Head;                  ///< A symbol for the value at the start of a trip.
  Expr First;                 ///< That value on the first trip.
  Expr Next;                  ///< On the following trip, in terms of the heads.
  std::optional<Expr> Closed; ///< In terms of the trip's number.
  ir::Type Ty;
};

/// One loop, whose trips are numbered from 0 by the symbol Trip.
struct TripSpace {
  Expr Trip;
  unsigned Depth = 0;
  Prover Known;

  /// It depends on this loop only through Trip.
  bool isFunctionOfTrip(const Expr &Value) const;
};

/// Solves x' = x + p(trip) for polynomials p, also where p is made of other solved variables, and
/// variables that take turns. \p Test holds on every trip.
void solve(llvm::MutableArrayRef<Recurrence> All, const Expr &Test, const TripSpace &Space);
/// Solves a counter that doubles or halves, if its few values can be listed. Returns \p Test with
/// its part about that counter put in terms of the trip.
Expr solveByListing(llvm::MutableArrayRef<Recurrence> All, const Expr &Test,
                    const TripSpace &Space);

/// Solves the flags that settle, or that come back to their first value, within a few trips.
void solveFlags(llvm::MutableArrayRef<Recurrence> All, const TripSpace &Space, Arithmetic &Maths);
/// Replaces the heads that have closed forms.
Expr closeOver(const Expr &Value, llvm::ArrayRef<Recurrence> All, unsigned Depth);

/// The indices i0, i1, ... such that each takes the next one's value at the end of a trip, and the
/// last that of the first. Empty if \p Start is in no such cycle.
llvm::SmallVector<size_t, 3> cycleOf(size_t Start, llvm::ArrayRef<Recurrence> All);
/// The element of \p Values whose turn it is on trip \p Trip.
Expr inTurn(llvm::ArrayRef<Expr> Values, const Expr &Trip);

/// `while (!done) { if (c) done = 1; }` goes on while c fails. Moves each such part of \p Test to
/// \p Again, as what must hold at the end of a trip.
void moveFlagTests(llvm::ArrayRef<Recurrence> All, Expr &Test, Expr &Again, unsigned Depth);

struct TripCount {
  std::optional<Expr> Most; ///< May be negative, for none. Nothing if only data ends the loop.
  bool StopsEarly = false;  ///< Data may end it sooner.
};
/// A trip runs if \p Test holds at its start, and \p Again held at the end of the one before.
TripCount countTrips(const Expr &Test, const Expr &Again, const TripSpace &Space);

} // namespace offload::evaluate
