//===- Traffic.h - What of each object has to travel ----------------------===//

#pragma once

#include "analyzer/polyhedral/sets/Solved.h"

namespace offload::polyhedral {

struct ObjectTraffic : ObjectAccesses {
  bool IsNew = false; ///< It has no contents yet when the code starts.
  bool LiveAfter = false;
  Quantity In, Out; ///< Of one execution; they may mention the counters around.
};

struct Traffic {
  const Frame *Around = nullptr;
  std::vector<ObjectTraffic> Objects;
  int64_t ResultBytes = 0; ///< Of the live scalar results.
  Quantity Precision;      ///< What bears on every figure.
  bool Hopeless = false;   ///< See TreeIndex::isHopeless.
};

const Traffic &trafficOf(Workspace &Shared, ir::Path Subject);

/// Adds what it takes for \p Objects to be separate.
void assumeSeparate(Quantity &Precision, llvm::ArrayRef<const ir::Object *> Objects);

} // namespace offload::polyhedral
