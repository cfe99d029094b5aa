//===- Policy.h - The part of the configuration that a change cannot set --===//

#pragma once

#include "analyzer/driver/Settings.h"
#include "analyzer/driver/review/Git.h"

namespace offload::driver {

struct PolicyApplied {
  bool IsEdited = false;             ///< The change edits the configuration.
  std::vector<std::string> NewFlags; ///< Those that only the changed configuration has.
};

/// Gives \p Config the thresholds, ignored findings and exclusions of the base's configuration,
/// which is looked for from \p Home up. Otherwise a change could switch off its own check.
llvm::Expected<PolicyApplied> applyPolicyOfBase(Settings &Config, llvm::StringRef Home,
                                                const Options &Asked, const Repository &Git,
                                                llvm::ArrayRef<FileChange> Changes);

} // namespace offload::driver
