//===- Parts.h - Analysing a program one part at a time -------------------===//
//
// A part's trees live only while it is analysed, and its result is kept until
// something that it rests on changes. See program/Parts.h.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/figures/Survey.h"
#include "analyzer/driver/Pipeline.h"
#include "analyzer/driver/Trees.h"

namespace offload::driver {

struct PartCache {
  const program::Cache &In;
  std::string SettingsKey;
};

/// An unfinished report for each part that has regions. Its Warnings are the nameOf() each
/// parameter that matched nothing there. \p Digests are those of the units, by file.
std::vector<Outcome> analyzeParts(const program::Program &Linked, const Settings &With,
                                  const advice::Targets &For,
                                  const llvm::StringMap<std::string> &Digests,
                                  const std::optional<PartCache> &Kept);

std::string nameOf(const evaluate::Param &Given);
advice::Runner runnerFor(const Settings &With, Crashes &Faults);
advice::Subject subjectOf(const evaluate::Evaluation &Done, const Settings &With);

} // namespace offload::driver
