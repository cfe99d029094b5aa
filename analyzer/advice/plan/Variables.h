//===- Variables.h - What each thread needs of a loop's variables ---------===//

#pragma once

#include "analyzer/advice/plan/Legality.h"

namespace offload::advice::plan {

/// Gives each name that the loop's text uses the one role that serves all of \p Instances.
std::optional<Refusal> shareVariables(llvm::ArrayRef<ProvedLoop> Instances,
                                      placement::Sections &Words, Kernel &Into);

/// A thread's stack on a device is small.
bool fitsOnStack(const ir::Object &Array);

} // namespace offload::advice::plan
