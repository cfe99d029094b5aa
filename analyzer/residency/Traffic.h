//===- Traffic.h - Bytes that cross the link ------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"
#include "analyzer/symbolic/Quantity.h"

namespace offload::residency {

/// What moves of one array. A device allocation goes by its own name, not its host partner's.
struct ArrayTraffic {
  const ir::Object *Target = nullptr;
  Quantity BytesIn, BytesOut;
  Quantity CopiesIn, CopiesOut;         ///< How many; each pays the link's latency.
  ir::Space HostSide = ir::Space::Host; ///< Where the host's end of the copies lies.
};

/// It starts as an exact zero.
struct Traffic {
  Quantity BytesIn = Quantity::exact(0, {});
  Quantity BytesOut = Quantity::exact(0, {});
  std::vector<ArrayTraffic> Arrays;
};

} // namespace offload::residency
