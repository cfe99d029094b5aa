//===- CalibrateCommand.h - offload-estimate calibrate --------------------===//

#pragma once

#include "analyzer/driver/Options.h"

namespace offload::driver {

llvm::Expected<ExitStatus> runCalibrate(const Options &Asked);

} // namespace offload::driver
