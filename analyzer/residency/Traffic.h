//===- Traffic.h - Bytes that cross the link ------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"
#include "analyzer/symbolic/Quantity.h"

namespace offload::residency {

inline Quantity nothing() { return Quantity::exact(0, {}); }
inline Quantity once() { return Quantity::exact(1, {}); }

/// What moves of one array. A device allocation goes by its own name, not its host partner's.
struct ArrayTraffic {
  const ir::Object *Target = nullptr; ///< Null for pointers that were not followed.
  Quantity BytesIn = nothing(), BytesOut = nothing();
  Quantity CopiesIn = nothing(), CopiesOut = nothing(); ///< Each pays the link's latency.
  ir::Space HostSide = ir::Space::Host;                 ///< Where the host's end of them lies.

  ArrayTraffic &operator+=(const ArrayTraffic &More);
};

struct Traffic {
  Quantity BytesIn = nothing(), BytesOut = nothing();
  std::vector<ArrayTraffic> Arrays;

  void add(const ArrayTraffic &More);
  /// Makes both totals no better than \p To.
  void weaken(Bound To, const Remark &Reason);
};

} // namespace offload::residency
