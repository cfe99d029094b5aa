//===- SummarizeCommand.h - Summaries as outputs of the user's own build --===//

#pragma once

#include "analyzer/driver/Options.h"

namespace offload::driver {

/// `summarize`. With -o NAME.summary, one file's; else a folder with one for each file.
llvm::Expected<ExitStatus> runSummarize(const Options &Asked);

} // namespace offload::driver
