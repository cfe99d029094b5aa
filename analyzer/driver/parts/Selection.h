//===- Selection.h - Which functions get a tree, and in what role ---------===//

#pragma once

#include "analyzer/advice/figures/Subject.h"
#include "analyzer/driver/Crashes.h"
#include "analyzer/driver/Settings.h"
#include "analyzer/evaluate/Evaluate.h"

namespace offload::driver {

/// Whether no function of the user's calls it.
bool isRoot(const program::Definition &Function);

bool hasUnseenCallers(const program::Definition &Function);

/// Whether the user wants to hear of it.
bool isReported(const ir::Function &Code, const Settings &Config);

/// The functions that get a tree: each reported one that reaches a region, and each root that
/// calls one.
struct Selection {
  Selection(const program::Program &Linked, const Settings &Config);

  llvm::DenseSet<const program::Definition *> Needed;
  evaluate::Inlining Affordable;
  /// The one `main` of a program that uses no device, and has too many loops to be told one by one.
  const program::Definition *LargeMain = nullptr;
  /// Its forecast is all that is wanted, so the regions are listed and not measured.
  bool OnlyForecast = false;
};

/// Visits the regions in the text of \p Function.
void forEachMark(const program::Definition &Function,
                 llvm::function_ref<void(const ir::RegionMark &)> Visit);

advice::Subject subjectOf(const evaluate::Evaluation &Done, const Settings &Config);

} // namespace offload::driver
