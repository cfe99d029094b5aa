//===- RewriteCommand.h - offload-estimate rewrite ------------------------===//

#pragma once

#include "analyzer/driver/Options.h"

namespace offload::driver {

llvm::Expected<ExitStatus> runRewrite(const Options &Asked);

} // namespace offload::driver
