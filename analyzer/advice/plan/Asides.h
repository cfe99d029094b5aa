//===- Asides.h - What a loop does on the host while a flag is on ---------===//
//
// The kernel lacks such statements, and the loop's old text runs when one of
// their flags is on. So they do not count against the loop, and placement must
// still know what they touch.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Legality.h"

namespace offload::advice::plan {

/// In a proof, moves the effects of each loop's asides out of its region.
void moveAsidesOut(ir::EffectTree &Tree, ir::Tracer &Source);

/// Whether \p Marked, which is \p Loop in a forecast, has the effects of an aside whose flag may be
/// off.
bool showsIdleAside(const ir::Region &Marked, StatementId Loop, const Bindings &Sizes);

/// Whether \p Forecast comes to the action of an aside of \p Loop.
bool reachesAside(const placement::Run &Forecast, StatementId Loop);

/// Makes the flags a condition of \p Into, whose variables have their roles.
std::optional<Refusal> guardAsides(llvm::ArrayRef<ProvedLoop> Instances, Kernel &Into);

} // namespace offload::advice::plan
