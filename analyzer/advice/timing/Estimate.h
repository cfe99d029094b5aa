//===- Estimate.h - The times of regions and copies -----------------------===//
//
// Sizes are those of the polyhedral context, which also remembers the
// footprints and dependences that are asked for here.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Targets.h"
#include "analyzer/polyhedral/Context.h"

namespace offload::advice {

/// Prices the Region node at the end of \p Subject, and returns its performance findings.
///
/// Fills in MainSize, Iterations and Estimates of \p Out, and adds to its Assumptions. It reads
/// Id, Where, Function, Offloaded, DeclaredIn and DeclaredOut, so set those first.
std::vector<result::Finding> estimateRegion(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                                            ir::Path Subject, const Targets &Machines,
                                            result::Region &Out);

/// One copy to or from the first device. \p HostSide is where the host's end lies, and \p Model is
/// a RegionMark::Model.
double copyTime(const Targets &Machines, double Bytes, ir::Direction Way,
                ir::Space HostSide = ir::Space::Host, llvm::StringRef Model = "");

} // namespace offload::advice
