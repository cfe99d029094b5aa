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

/// The functions that get a tree: each reported one that reaches a region, and each root that
/// calls one.
struct Selection {
  Selection(const program::Program &Linked, const Settings &With);

  llvm::DenseSet<const program::Definition *> Needed;
  evaluate::Inlining Affordable;
};

/// The trees of the chosen among \p All, in their order. Only the roots' trees have sizes at
/// their Call nodes.
std::vector<evaluate::Evaluation> evaluateFunctions(const program::Program &Linked,
                                                    llvm::ArrayRef<const program::Definition *> All,
                                                    const Selection &Chosen, const Settings &With,
                                                    Crashes &Faults);
/// The same for a whole program at once.
std::vector<evaluate::Evaluation> evaluateProgram(const program::Program &Linked,
                                                  const Settings &With, Crashes &Faults);

} // namespace offload::driver
