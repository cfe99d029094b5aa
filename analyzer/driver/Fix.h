//===- Fix.h - Applying the findings' fixes to the files ------------------===//
//
// One fix may open the next, so the project is analysed again after each round
// until nothing is left to mend. The rounds work on copies in memory, and the
// files are only written once the last of them has been seen to compile.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/driver/Project.h"

namespace offload::driver {

/// Mends what it can of \p Report, the analysis of \p Opened, and returns the analysis of the
/// result. With \p Verify, it is built and run before any file is changed.
llvm::Expected<result::Result> applyFixes(const Project &Opened, result::Result Report,
                                          bool Verify);

} // namespace offload::driver
