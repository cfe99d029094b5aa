//===- Runtime.h - What a runtime does for one map ------------------------===//
//
// A counted map copies when its reference count leaves or reaches zero, and a
// directive counts once however many of its items lie in the same storage. A
// tracked one copies when the side that acquires it lacks the latest values.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Mappings.h"

namespace offload::residency {

/// Carries out the Map at the end of \p At on \p State. \p MappedBefore says that the tree has
/// mapped this object earlier, so that its absence now is no sign of a caller's mapping. \p Earlier
/// are the steps of the same directive; storage that one of them ends may last until this one.
DataOp performMap(const ir::EffectTree &Tree, const Bindings &Sizes, ir::Path At, bool MappedBefore,
                  llvm::ArrayRef<DataOp *> Earlier, Mappings &State);

} // namespace offload::residency
