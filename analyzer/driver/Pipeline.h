//===- Pipeline.h - The analysis, as every subcommand runs it -------------===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/driver/Summary.h"

namespace offload::driver {

/// Analyses \p Summaries, heeding the source's comments and the findings to ignore. Prints nothing:
/// files that could not be read are in the result, and \p Warnings gets what the user may have
/// mistyped. The result is finished, with absolute paths.
llvm::Expected<result::Result> analyzeSummaries(const Project &Opened,
                                                llvm::ArrayRef<Summary> Summaries,
                                                std::vector<std::string> &Warnings);

/// Parses and analyses \p Opened as it is on disk, and prints the warnings and failures.
llvm::Expected<result::Result> analyzeProject(const Project &Opened);

} // namespace offload::driver
