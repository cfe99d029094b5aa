//===- Parts.h - Analysing a program one part at a time -------------------===//
//
// A part's trees live only while it is analysed. See program/Parts.h.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Targets.h"
#include "analyzer/driver/parts/Memo.h"

namespace offload::driver {

struct PartsAnalysed {
  result::Result Report;        ///< Unfinished, and without its machines.
  llvm::StringSet<> UsedParams; ///< By their nameOf().
  std::vector<Remark> Warnings;
  bool OnlyForecast = false; ///< The regions have no figures.
};

PartsAnalysed analyzeParts(const program::Program &Linked, const Settings &Config,
                           const advice::Targets &Machines, const std::optional<AnswerCache> &Kept);

} // namespace offload::driver
