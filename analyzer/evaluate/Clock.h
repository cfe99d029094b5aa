//===- Clock.h - Counting the steps of a simulation's clock ---------------===//
//
// `while (t < end) { dt = min(dt, end - t); t += dt; }` may take millions of
// trips, and rounding decides how many. Stepping through expressions is far too
// slow for that, so they are compiled to a list of operations on doubles.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Stepping.h"

namespace offload::evaluate {

/// As stepThrough, but only counts the trips, and only by tests of floating-point values.
std::optional<Stepped> countClockSteps(llvm::ArrayRef<Recurrence> All, const Expr &Test,
                                       const Expr &Again, Arithmetic &Maths, const Bindings &Sizes);

} // namespace offload::evaluate
