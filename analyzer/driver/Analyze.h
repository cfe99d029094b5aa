//===- Analyze.h - From summaries to a result -----------------------------===//

#pragma once

#include "analyzer/driver/Settings.h"
#include "analyzer/ir/Code.h"
#include "analyzer/result/Result.h"

namespace offload::driver {

struct Analysis {
  result::Result Report;
  std::vector<evaluate::Param> UnusedParams; ///< Those that matched nothing.
  std::vector<std::string> KnownSizes;       ///< The names that a parameter could have matched.
};

/// Fails if \p With names a machine or a function that does not exist.
llvm::Expected<Analysis> analyze(std::vector<ir::Unit> Units, const Settings &With);

} // namespace offload::driver
