//===- Flow.h - What code reads, writes and needs, object by object -------===//
//
//     exposed(A; B) = exposed(A) + (exposed(B) - written(A))
//     exposed(loop) = the union over trips of exposed(trip) - written(earlier trips)
//
// Only the first access to a byte decides whether it is exposed. So an access
// that always follows another to the same place takes no part in this, and
// c[i] += x needs no subtraction at all.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/sets/SetNode.h"

namespace offload::polyhedral {

struct FlowRules {
  bool WithScalars = false;
  /// Sets may be in terms of data that varies with the loops around, such as count[i].
  bool WithOuterData = false;
  const ir::Object *Only = nullptr;
};

/// Of one execution of \p Nodes, which stand directly inside \p Around.
std::vector<ObjectAccesses> traceFlow(Workspace &Shared, const Frame &Around,
                                      llvm::ArrayRef<ir::Node> Nodes, const FlowRules &Rules);

} // namespace offload::polyhedral
