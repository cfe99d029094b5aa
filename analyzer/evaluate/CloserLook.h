//===- CloserLook.h - The loops that keep a run's copies from a number ----===//
//
//     for (n = 1; n <= most; n *= 1.1)
//       copy(device, host, n);
//
// Solved for an arbitrary trip, such a loop leaves its copies open, although
// --argv settles every one. So main is walked again, with a few chosen loops
// followed on numbers. That tree is kept only if less is open in it. Of a nest,
// the outer loop goes first: its numbers often solve the inner ones.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Effects.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::evaluate {

/// Loops, by their file and the offset in it.
using LoopPlaces = llvm::DenseSet<std::pair<llvm::StringRef, unsigned>>;

inline std::pair<llvm::StringRef, unsigned> placeOfLoop(const Location &Where) {
  return {Where.File, Where.Begin};
}

struct OpenAmounts {
  size_t Places = 0; ///< Of the copies and kernels whose count or size has no number.
  size_t Hidden = 0; ///< Calls and loops that the walk had no steps left for.
  LoopPlaces Suspects;
};

OpenAmounts findOpenAmounts(const ir::EffectTree &Tree);

} // namespace offload::evaluate
