//===- Trips.h - The few trips that stand for all those of a host loop ----===//
//
// The first trip and any later one show every pair of events that can follow
// one another. Where buffers take turns, so that a trip's work depends on t % 2,
// there is a first and a later trip for each remainder, and each is specialised
// for its own.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Walk.h"

namespace offload::residency {

struct Trip {
  const Trip *Outer = nullptr;
  const ir::Node *Loop = nullptr;
  int64_t Number = 0; ///< From 0. Those from 2 * Period on only end the loop on the right turn.
  int64_t Period = 1;
  bool IsAssumed = false; ///< It only happens if a size that is not bound is large enough.

  bool isFirst() const { return Number == 0; }
  /// No trip before it has had the same turn.
  bool isEarly() const { return Number < Period; }
  const ir::Loop &loop() const { return *Loop->as<ir::Loop>(); }
  /// The condition on the loop's counter for the trips that this one is counted for.
  Expr standsFor() const;
  /// \p Value with its tests for the early trips decided.
  Expr given(Expr Value) const;
};

/// The counter's value on the trip with this number, from 0.
Expr counterOn(const ir::Loop &Repeated, const Expr &Number);

/// Whether \p Inner is \p Outer or lies in it. Every trip lies in null.
bool isWithin(const Trip *Inner, const Trip *Outer);
/// Trip::standsFor of \p Inner and of the trips around it that lie in \p Outer.
Expr standsFor(const Trip *Inner, const Trip *Outer = nullptr);

/// After how many trips the buffers that \p Repeated uses in turn are back in their places.
int64_t periodOf(const ir::Loop &Repeated);
/// The same for trips that take the same turn in every loop; 0 if no loop has turns.
uint64_t turnOf(const Trip *During);
/// \p Value with the remainders that say whose turn it is replaced by their values.
Expr onTurn(const Trip *During, const Expr &Value);
/// The same for code, of which the branches that are not taken are left out.
ir::Block onTurn(const Trip *During, llvm::ArrayRef<ir::Node> Nodes);

} // namespace offload::residency
