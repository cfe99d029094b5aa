//===- Nest.h - A source loop as a problem for the scheduler --------------===//
//
// The nest is evaluated alone, so its sizes are the names that it uses and what
// is proved of it holds in every call. Its affine `for` loops may be reordered.
// Anything else is a part that keeps its text: an assignment, an `if`, a loop
// over a sparse row.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Legality.h"
#include "analyzer/advice/schedule/Reordering.h"

namespace offload::advice::plan {

struct Nest {
  Kernel Moved; ///< Without an order.
  std::unique_ptr<ir::Trace> Alone;
  polyhedral::Scop Problem;
  Reordering Text;                         ///< Without an Order.
  std::vector<const ir::Object *> Scratch; ///< As in Text.

  /// The statement of the nest's own function that \p Effect comes from.
  unsigned statementOf(const ir::Node &Effect) const;
};

/// Whether the text of \p Loop leaves room for another order. It costs no trace.
bool mayBeReordered(StatementId Loop);

/// Nothing if \p Loop cannot move as a whole, whatever its order.
std::optional<Nest> readNest(Legality &Proofs, StatementId Loop);

} // namespace offload::advice::plan
