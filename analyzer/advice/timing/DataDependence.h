//===- DataDependence.h - Telling data from index arithmetic --------------===//
//
// Below, data is what is loaded or computed and differs between the trips of
// the loops in Nest. What is the same on all of them is a parameter.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

namespace offload::advice {

/// The loops of \p Nest with which \p Value changes through data.
LoopMask dataLoops(const Expr &Value, LoopMask Nest);

/// \p Value with 0 for all data and addresses: what is left of a subscript to take strides from.
Expr withoutData(const Expr &Value, LoopMask Nest);

/// The subscript \p Value with those parts made regular whose data cannot scatter it. A coordinate
/// that is scaled in floating point is taken to step as its counter does, and a test to be false.
Expr roughly(const Expr &Value, LoopMask Nest);

} // namespace offload::advice
