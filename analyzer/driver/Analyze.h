//===- Analyze.h - From summaries to a result -----------------------------===//

#pragma once

#include "analyzer/advice/rewrite/Rewrite.h"
#include "analyzer/driver/Project.h"
#include "analyzer/driver/Summary.h"
#include "analyzer/driver/parts/Parts.h"
#include "analyzer/ir/Code.h"
#include "analyzer/program/Dependencies.h"
#include "analyzer/result/Result.h"

namespace offload::driver {

struct Analysis {
  result::Result Report;
  std::vector<evaluate::Param> UnusedParams; ///< Those that matched nothing.
  std::vector<std::string> KnownSizes;       ///< The names that a parameter could have matched.
  std::vector<Remark> Warnings;
  bool OnlyForecast = false; ///< The regions have no figures.
};

/// Fails if \p Config names a machine or a function that does not exist.
llvm::Expected<Analysis> analyze(std::vector<ir::Unit> All, const Settings &Config,
                                 const std::optional<AnswerCache> &Kept);

/// The edits that offload what \p Asked selects in \p Opened, whose files gave \p Summaries when
/// read through \p Files. It parses in this process, and does not fork.
llvm::Expected<advice::Rewrite> rewriteProject(const Project &Opened,
                                               llvm::ArrayRef<Summary> Summaries,
                                               const advice::PlanRequest &Asked,
                                               program::FileSystemRef Files);

} // namespace offload::driver
