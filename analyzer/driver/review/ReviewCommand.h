//===- ReviewCommand.h - What a change does to offloading -----------------===//

#pragma once

#include "analyzer/driver/Options.h"

namespace offload::driver {

/// `review --base REV`. Changes neither the work tree, the index nor any reference.
llvm::Expected<ExitStatus> runReview(const Options &Asked);

} // namespace offload::driver
