//===- Streams.h - The memory that a box of trips covers ------------------===//
//
// Accesses that move together form a stream: u[i][j - 1], u[i][j + 1] and
// u[i + 1][j] are one, with three offsets. What a stream covers is counted in
// the granules that a cache moves, for any number of trips of each loop, and in
// time that does not depend on those numbers.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Workload.h"

#include "llvm/ADT/ArrayRef.h"

#include <optional>

namespace offload::costmodel {

/// For each loop, how many of its trips are meant.
using Box = llvm::SmallVector<double, 12>;

/// The box of \p Threads consecutive threads, each at one trip of its own loops.
Box threadBox(const Workload &Work, double Threads);

struct Stream {
  unsigned Array = 0;
  unsigned Loop = 0;
  double Bytes = 0;
  double Share = 0; ///< Of its most frequent access.
  double Reach = 0; ///< The bytes that it scatters over, if it does.
  llvm::SmallVector<Stride, 4> Strides;
  llvm::SmallVector<double, 4> Reads, Writes; ///< Offsets, rising.
  llvm::SmallVector<unsigned, 4> Members;     ///< Instructions.

  bool scatters() const;
};

/// Those of the arrays in global memory.
std::vector<Stream> findStreams(const Workload &Work);
/// The stream of one access alone.
Stream streamOf(const Workload &Work, unsigned Instruction);

struct Cover {
  double Bytes = 0;  ///< In whole granules, on average over the alignments that occur.
  double Pieces = 0; ///< Runs of neighbouring granules.
  double Gap = 0;    ///< The least distance between their starts; 0 if it is irregular.
};

/// What \p Subject covers at \p Offsets over \p Trips.
Cover cover(const Stream &Subject, llvm::ArrayRef<double> Offsets, const Box &Trips,
            double Granule);

/// From its lowest to its highest byte; nothing if it scatters.
std::optional<std::pair<double, double>> hull(const Stream &Subject, const Box &Trips);

/// The largest power of two up to \p Limit that divides \p Bytes.
double alignmentOf(double Bytes, double Limit);

} // namespace offload::costmodel
