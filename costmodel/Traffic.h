//===- Traffic.h - What passes between a cache and the level below --------===//
//
// A loop's trips reuse each other's data if what one trip covers fits the cache.
// So the traffic is the cover of the outermost loop for which that holds, once
// for each time that this loop runs. These are the layer conditions of Stengel
// et al., "Quantifying performance bottlenecks of stencil computations using the
// Execution-Cache-Memory model", for a tree of loops.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Streams.h"

namespace offload::costmodel {

struct Cache {
  double Bytes = 0;
  double UsableShare = 1; ///< Misses start at this share of Bytes, and are complete at all of it.
  double Granule = 0;
  double Copies = 1;   ///< Of such caches, over which the data of a repeated launch stays spread.
  double WayBytes = 0; ///< Addresses this far apart compete for a set; 0 if they are hashed.
  Box Together;        ///< The trips that run at the same time on one cache.
  unsigned Root = 0;   ///< Nothing is kept from one run of this loop's body to the next, unless 0.
};

struct StreamTraffic {
  Cover Read, Written;
  /// Bytes that are read only because a write leaves part of a granule as it is.
  double Filled = 0;
};

/// For each of \p Streams, over a whole launch that follows an equal one.
std::vector<StreamTraffic> trafficBelow(const Cache &Level, const Workload &Work,
                                        llvm::ArrayRef<Stream> Streams);

/// \p Trips with all the trips of every loop inside \p Outer.
Box withInnerLoops(const Workload &Work, Box Trips, unsigned Outer);

} // namespace offload::costmodel
