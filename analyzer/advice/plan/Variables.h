//===- Variables.h - What each thread needs of a loop's variables ---------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"
#include "analyzer/polyhedral/Parallelism.h"

namespace offload::advice::plan {

/// One instance of a loop, whose trips are independent.
struct ProvedLoop {
  placement::Instance *Launch = nullptr;
  std::vector<const ir::Node *> Path; ///< To its Loop node.
  const polyhedral::Parallelism *Found = nullptr;

  const ir::Loop &loop() const { return *Path.back()->as<ir::Loop>(); }
};

/// Gives each name that the loop's text uses the one role that serves all of \p Instances.
std::optional<Refusal> shareVariables(llvm::ArrayRef<ProvedLoop> Instances,
                                      placement::Sections &Words, Kernel &Into);

/// A thread's stack on a device is small.
bool fitsOnStack(const ir::Object &Array);

} // namespace offload::advice::plan
