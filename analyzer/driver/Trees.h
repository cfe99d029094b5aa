//===- Trees.h - The effect trees of a whole program ----------------------===//

#pragma once

#include "analyzer/driver/Crashes.h"
#include "analyzer/driver/Settings.h"
#include "analyzer/evaluate/Evaluate.h"

namespace offload::driver {

/// Whether no function of the user's calls it.
bool isRoot(const program::Definition &Function);

/// Whether the user wants to hear of it.
bool isReported(const ir::Function &Code, const Settings &With);

/// A tree for each reported function that reaches a region and for each root that calls one, in the
/// program's order. Only the roots' trees have sizes at their Call nodes.
std::vector<evaluate::Evaluation> evaluateProgram(const program::Program &Linked,
                                                  const Settings &With, Crashes &Faults);

} // namespace offload::driver
