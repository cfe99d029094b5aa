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

/// How often a loop runs, with nothing in it that depends on data.
struct TripCount {
  /// Twice the levels of a tree over a usual group, which is what most such loops climb.
  static constexpr int MostDepth = 16;

  Expr Begin;
  Expr Total, Per = 1;  ///< The mean is Total / Per.
  bool IsLimit = false; ///< Data may end it sooner.
  bool IsDepth = false; ///< It halves or doubles a value, and MostDepth stands in for its limit.
  bool IsMean = false;  ///< Its runs differ in length, as the rows of a sparse matrix do.
};

/// Nothing if data alone decides. \p Around are the loops of the nest that \p Subject stands in.
std::optional<TripCount> countTrips(const ir::Loop &Subject,
                                    llvm::ArrayRef<const ir::Loop *> Around, LoopMask Nest,
                                    const Bindings &Sizes);

} // namespace offload::advice
