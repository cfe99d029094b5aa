//===- Scratch.h - A copy of a work array for each trip -------------------===//
//
// Trips that all work in one array depend on each other only through its memory.
// With a copy for each they can run at once (Feautrier, "Array expansion", 1988).
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/schedule/Nest.h"

namespace offload::advice::plan {

/// What \p Name leads to where the nest is evaluated alone.
ir::Targets targetsAlone(const Nest &Own, const ir::Named &Name);

/// Expands each array that every trip of a loop writes before it reads, and no later code reads.
void expandScratch(Legality &Proofs, Nest &Into);

/// Adds what code that touches \p Array needs, if that is expanded.
void addScratchNeed(const Nest &Own, const ir::Object &Array, Reordering::Preface &Into);

} // namespace offload::advice::plan
