//===- Envelope.h - Bounds that may lie beyond what is touched ------------===//
//
// A block of a matrix has no exact hull at every size, since its rows overlap
// where the matrix is narrower than the block. But each subscript moves one way
// with each counter, so the corners of its loops bound it. An update may copy
// more than it must, provided that it stays within the array.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

namespace offload::residency::placement {

/// Where Holds, nothing is touched outside [Begin, End).
struct Envelope {
  Expr Begin, End;
  Expr Holds = 1;
};

/// In bytes. Nothing if data decides a subscript, or if no one access reaches furthest.
std::optional<Envelope> envelopeOf(const ir::Block &Body, const ir::Object &Target);

} // namespace offload::residency::placement
