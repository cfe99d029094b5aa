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
/// A callee of up to this many statements, with flops in loops, is inlined for longer.
constexpr uint64_t MaxSizeOfHotCallee = MaxSteps / 16, MaxStepsForHotCode = 3 * MaxSteps;
/// Statements inlined into all trees of a run, some seconds' work. See Inlining.h.
constexpr uint64_t MaxStepsOfRun = 500'000;
/// However large the run, a callee of this many statements is inlined.
constexpr uint64_t AlwaysInlined = 128;
/// Loops are walked again as they turn out to change more. Past this, a loop becomes Opaque.
constexpr uint64_t MaxStepsWithRetries = 2 * MaxSteps;
/// A root is walked again if a walk finds out something too late, but no more often than this.
constexpr unsigned MaxWalks = 3;

/// The walks of main that follow some loops on numbers: see CloserLook.h.
constexpr unsigned MaxCloserLooks = 4;
/// Trips that they unroll of a loop which steers the device or searches, and of one that only sets
/// up a few sizes or allocations.
constexpr int64_t MaxUnrolledTrips = 64, MaxTripsOfBookkeeping = 8;

/// A deeper call is not inlined. Template libraries reach about 20.
constexpr size_t MaxCallDepth = 100;
/// A recursion over known levels is followed this deep, and for this many statements in all.
constexpr int64_t MaxRecursionDepth = 12;
constexpr uint64_t MaxStepsOfRecursion = 30'000;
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
constexpr int64_t MaxChoices = 12;
/// Trips that are stepped through on numbers: to count them, about 50 ms, and to find a result.
constexpr int64_t MaxTripsCounted = 10'000, MaxTripsForValues = 64;
/// Operations on doubles that count the steps of a clock: some million trips, in 0.2 s.
constexpr uint64_t MaxOperationsOfClock = 40'000'000;

/// Statements that the start-up interpreter runs of any loop, and more for each text that it reads.
constexpr uint64_t MinInterpretedSteps = 20'000, StepsPerTextRead = 200;
/// For one loop, which is a deck of some thousand lines and half a second, and for one tree.
constexpr uint64_t MaxInterpretedSteps = 5'000'000, MaxInterpretedInTree = 4 * MaxInterpretedSteps;
/// A longer loop that reads no text is part of the program's work, and keeps its region.
constexpr unsigned MaxTripsWithoutText = 64;
/// Of an object that an interpreted loop has filled. More numbers than this are data.
constexpr size_t MaxRefinedCells = 48;
/// Of an input file. Sizes stand near its beginning.
constexpr size_t MaxFileBytes = 1 << 20;
constexpr int64_t MaxBlockRead = 4096;

} // namespace offload::evaluate
