//===- OutcomeCache.h - Results, kept for the next run --------------------===//
//
// With nothing changed, a second run only renders, in whichever format. A key
// holds the summaries, the settings and the files that describe machines. After
// an edit, parts/Memo.h takes over.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Pipeline.h"

namespace offload::driver {

/// All that an outcome rests on besides the program. Nothing if that is more than files, or if
/// running the analysis is itself the point.
std::optional<std::string> settingsKey(const Settings &Config);

std::optional<Outcome> findOutcome(const program::Cache &Cache, llvm::StringRef Key);
/// Returns the bytes that it added, and does not prune.
size_t storeOutcome(const program::Cache &Cache, llvm::StringRef Key, const Outcome &Done);

} // namespace offload::driver
