//===- DevicesCommand.h - offload-estimate devices ------------------------===//

#pragma once

#include "analyzer/driver/Options.h"

namespace offload::driver {

llvm::Expected<ExitStatus> runDevices(const Options &Asked);

} // namespace offload::driver
