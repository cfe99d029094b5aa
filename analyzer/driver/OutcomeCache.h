//===- OutcomeCache.h - A whole analysis, kept for the next run -----------===//
//
// With nothing changed, a second run only renders, in whichever format. The
// key holds the summaries, the settings and the files that describe machines.
// Fixes quote the source, so the files with findings are the evidence.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Pipeline.h"

namespace offload::driver {

/// Nothing if the outcome rests on more than files, or running the analysis is itself the point.
std::optional<std::string> outcomeKey(const Settings &With, llvm::ArrayRef<Summary> Summaries);

std::optional<Outcome> findOutcome(const program::Cache &Cache, llvm::StringRef Key);
void storeOutcome(const program::Cache &Cache, llvm::StringRef Key, const Outcome &Done);

} // namespace offload::driver
