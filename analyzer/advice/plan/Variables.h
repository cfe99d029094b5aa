//===- Variables.h - What each thread needs of a loop's variables ---------===//

#pragma once

#include "analyzer/advice/plan/Legality.h"

namespace offload::advice::plan {

/// Gives each name that the loop's text uses the one role that serves all of \p Instances.
std::optional<Refusal> shareVariables(llvm::ArrayRef<ProvedLoop> Instances,
                                      placement::Sections &Words, Kernel &Into);

/// Gives \p Array, which each thread has to itself, a place on the stacks of \p Into if they have
/// room.
bool putOnStack(const ir::Object &Array, const ProvedLoop &Proved, Kernel &Into);

/// The name by which each thread can have a copy of \p Array to add up in, if it is small enough.
const ir::Named *nameForReduction(const ir::Object &Array, const ProvedLoop &Proved,
                                  placement::Sections &Words, const Kernel &Moved);

} // namespace offload::advice::plan
