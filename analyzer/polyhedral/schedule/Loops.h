//===- Loops.h - From a schedule in isl to loops --------------------------===//

#pragma once

#include "analyzer/polyhedral/schedule/Relations.h"

namespace offload::polyhedral {

constexpr unsigned ThreadDimensions = 3;

/// When each instance runs: the host's dimensions, those of the threads, and its place in the
/// source.
struct Timetable {
  isl::union_map When;
  unsigned HostDimensions = 0, Dimensions = 0;

  unsigned firstInThread() const { return HostDimensions + ThreadDimensions; }
  /// When, with only its first \p Count dimensions.
  isl::union_map upTo(unsigned Count) const;
};

/// Throws TooComplex or isl::exception where it cannot.
Schedule generateLoops(Variables &Names, const Scop &Nest, const Relations &Sets,
                       const Timetable &Chosen);

} // namespace offload::polyhedral
