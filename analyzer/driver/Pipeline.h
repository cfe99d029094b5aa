//===- Pipeline.h - The analysis, as every subcommand runs it -------------===//

#pragma once

#include "analyzer/driver/Project.h"
#include "analyzer/driver/Summary.h"

namespace offload::driver {

struct Outcome {
  /// Finished, with absolute paths. It lists the files that could not be read.
  result::Result Report;
  std::vector<std::string> Warnings; ///< What the user may have mistyped.
  bool OnlyForecast = false;         ///< The regions have no figures.
};

/// Analyses \p Summaries, heeding the source's comments and the findings to ignore. Prints nothing.
llvm::Expected<Outcome> analyzeSummaries(const Project &Opened, llvm::ArrayRef<Summary> Summaries);

/// Parses and analyses \p Opened as it is on disk, and prints the warnings and failures.
llvm::Expected<result::Result> analyzeProject(const Project &Opened);
/// The same, once it is parsed.
llvm::Expected<result::Result> analyzeProject(const Project &Opened,
                                              llvm::ArrayRef<Summary> Summaries);

} // namespace offload::driver
