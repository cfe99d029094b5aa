//===- InitCommand.h - offload-estimate init ------------------------------===//

#pragma once

#include "analyzer/driver/Options.h"

namespace offload::driver {

/// Writes a configuration with the settings of the command line, and a blank for each size that is
/// still missing.
llvm::Expected<ExitStatus> runInit(const Options &Asked);

} // namespace offload::driver
