//===- Microbenchmarks.h - Timing this machine's cores and memory ---------===//
//
// Each result is the best of several passes, since other work only ever slows
// one down.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Operation.h"

#include <vector>

namespace offload::costmodel {

/// From a chain of additions, each of which takes one cycle.
double measureClock();

/// The multiply-adds a second of \p Threads threads together.
double measureArithmetic(unsigned Threads);

/// The bytes a second that \p Threads threads read and write, each scaling \p Bytes in place.
double measureStream(unsigned Threads, size_t Bytes);

/// The seconds for each of many loads from cached lines that each lie on a page of their own.
double measurePageMiss();

/// The seconds to hand waiting threads an empty loop and see them finish.
double measureThreadStart(unsigned Threads);

struct FunctionTime {
  Operation Opcode;
  Number Ty;
  double Independent = 0, Dependent = 0; ///< Seconds for each of many.
};

std::vector<FunctionTime> measureFunctions();

} // namespace offload::costmodel
