//===- Lifetimes.h - A runtime's memory is used after it is freed ---------===//
//
//     cudaFree(x);
//     scale<<<groups, 256>>>(x);
//
// The free must lie on every path to the use, and the use on every path from it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Findings.h"

namespace offload::residency {

void findUsesAfterFree(const ir::EffectTree &Tree, const Bindings &Sizes, Findings &Out);

} // namespace offload::residency
