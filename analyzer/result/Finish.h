//===- Finish.h - Making a result repeatable and able to travel -----------===//

#pragma once

#include "analyzer/result/Variants.h"

namespace offload::result {

/// Sorts \p R by place, drops repeated findings and notes, and ranks the reasons for unknown
/// figures. Paths stay absolute, so fixes can still be applied.
void finish(Result &R);

/// Embeds the files that \p R points into and makes its paths relative: to \p WorkingDirectory if
/// the sources lie in it or in its repository, else to the folder that they share.
void detach(Result &R, llvm::StringRef WorkingDirectory);
/// Likewise for \p Others, whose sources go to \p R.
void detach(Result &R, Variants &Others, llvm::StringRef WorkingDirectory);

} // namespace offload::result
