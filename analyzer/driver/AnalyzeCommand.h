//===- AnalyzeCommand.h - The main job ------------------------------------===//

#pragma once

#include "analyzer/driver/Options.h"

namespace offload::driver {

llvm::Expected<ExitStatus> runAnalyze(const Options &Asked);

} // namespace offload::driver
