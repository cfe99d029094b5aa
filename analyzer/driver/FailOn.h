//===- FailOn.h - The conditions of --fail-on -----------------------------===//

#pragma once

#include "analyzer/driver/Options.h"
#include "analyzer/result/Result.h"

namespace offload::driver {

/// Splits lists such as "round-trip,error", and refuses what is no condition of the subcommand.
llvm::Error normalizeFailOn(Options &Asked);

/// Whether \p Found meets one of the normalised \p Conditions.
bool failsOn(llvm::ArrayRef<std::string> Conditions, const result::Finding &Found);

} // namespace offload::driver
