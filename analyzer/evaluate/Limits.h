//===- Limits.h - How much work the evaluator will do ---------------------===//
//
// All count operations, so answers repeat. docs/limits.md lists them for users.
//
//===----------------------------------------------------------------------===//

#pragma once

#include <cstddef>
#include <cstdint>

namespace offload::evaluate {

/// A longer function is not walked at all. That is some 20,000 statements of the source.
constexpr uint64_t MaxFunctionLength = 50'000;
/// The regions of such a function that are listed, as unknown.
constexpr size_t MaxRegionsListed = 1'000;
/// Statements walked for one root. A call that would pass it is not inlined, and becomes Opaque.
constexpr uint64_t MaxSteps = 300'000;
/// Statements inlined into all trees of a run, some seconds' work. See Inlining.h.
constexpr uint64_t MaxStepsOfRun = 500'000;
/// However large the run, a callee of this many statements is inlined.
constexpr uint64_t AlwaysInlined = 128;
/// Loops are walked again as they turn out to change more. Past this, a loop becomes Opaque.
constexpr uint64_t MaxStepsWithRetries = 2 * MaxSteps;
/// A deeper call is not inlined. Template libraries reach about 20.
constexpr size_t MaxCallDepth = 100;
/// A deeper loop becomes Opaque. It must fit a LoopMask; tiled stencils in a solver reach about 12.
constexpr unsigned MaxLoopDepth = 32;

/// Larger integer values are no longer expanded, but uninterpreted: they are hashes, not
/// subscripts.
constexpr size_t MaxTerms = 64;
constexpr size_t MaxDegree = 8;
/// A value computed in more steps than this is forgotten, which bounds every recursion over it.
constexpr unsigned MaxHeight = 300;

/// Elements of an array whose values are followed one by one: sizes and pointers, not data.
constexpr size_t MaxElementCells = 64;
/// A table of at most this many known entries is read as a choice among them.
constexpr int64_t MaxChoices = 9;
/// Trips that are stepped through on numbers: to count them, about 50 ms, and to find a result.
constexpr int64_t MaxTripsCounted = 10'000, MaxTripsForValues = 64;
/// Trips of a loop over the program's arguments, the only kind that is unrolled.
constexpr unsigned MaxArgumentTrips = 500;

} // namespace offload::evaluate
