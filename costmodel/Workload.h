//===- Workload.h - One launch, as numbers --------------------------------===//
//
// What is left of a loop nest once its sizes are known and a compiler has
// hoisted and merged what it can. Nothing here depends on the device.
//
// The nest is a tree of loops. Loop 0 is the launch itself and has one trip.
// Loops 1 to ParallelDepth form a chain below it, the last varying fastest
// across threads. All others run inside one thread. Loops are in the order of
// the source, and an instruction comes after its inputs.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Operation.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <vector>

namespace offload::costmodel {

/// A value that one trip of a loop hands to the next.
struct Recurrence {
  unsigned Head = 0; ///< The instruction that stands for the old value.
  unsigned Next = 0; ///< The one that makes the new value.
};

/// The branches between something and the loop that it stands in.
struct Guard {
  double Share = 1; ///< Of that loop's trips, those on which it runs.
  double Flips = 0; ///< The chance that it runs in just one of two neighbouring threads.
  bool OnData = false;
  bool IsTested = false; ///< There is a branch at all, even one that is always taken.
};

struct Loop {
  unsigned Parent = 0;
  Guard Entered;
  double Trips = 1;            ///< The mean; for a parallel loop, the extent of its bounding box.
  double MostTrips = 1;        ///< In the thread that has most.
  double Uneven = 0;           ///< By how many trips two neighbouring threads differ, on average.
  double Runs = 1;             ///< Of its body, in the whole launch.
  bool FixedTrips = false;     ///< The compiler knows them.
  bool StepsAtRunTime = false; ///< The compiler does not know the step.
  bool InOrder = false; ///< A trip's loads wait for the exit test or the stores of the one before.
  bool Bisects = false; ///< Each trip halves the part of an array that is left to search.
  /// It keeps the best value so far and its place, with a branch that a host's compiler leaves in.
  bool FindsBest = false;
  bool Vectorisable = false;
  bool Forced = false; ///< The program asks for vectors, even where they need gathers.
  /// The lanes of a warp make different numbers of trips, and all wait for the longest.
  bool Ragged = false;
  bool OfTeam = false;      ///< The lanes of a group share its trips.
  std::vector<Number> Sums; ///< What they then add up between them.
  std::vector<Recurrence> Carried;
};

/// How an address moves with one loop.
struct Stride {
  unsigned Loop = 0;
  double Bytes = 0;
  bool Scattered = false; ///< It jumps about, by data.
  bool Bisects = false;   ///< All threads start at one place, and part on each trip.

  bool operator==(const Stride &) const = default;
};

struct Access {
  unsigned Array = 0;
  double Bytes = 0;
  double Offset = 0;                    ///< On the first trip of every loop.
  llvm::SmallVector<Stride, 4> Strides; ///< Of the loops that move it.
  double Window = 0; ///< The bytes within which data moves it; 0 for the whole array.
};

struct Instruction {
  Operation Opcode = Operation::Add;
  Number Ty = Number::I32;
  unsigned Loop = 0; ///< The innermost loop that it stays in.
  double Count = 1;  ///< Several for a vector or a complex number; 0 for what comes free.
  /// Of its runs, those that a GPU's compiler keeps once it has unrolled the loops around.
  double DistinctShare = 1;
  /// Of a product of matrices, each lane's share: in FP64, or else as if of 16-bit factors.
  double MultiplyAdds = 0;
  Guard When;
  bool Varies = true;      ///< It changes with the fastest parallel loop.
  bool Uniform = false;    ///< Arithmetic on the kernel's arguments alone.
  bool FusedOnGpu = false; ///< A GPU's compiler makes it a part of what uses it.
  bool IsSquare = false;   ///< pow(x, 2), which not every compiler turns into a product.
  llvm::SmallVector<unsigned, 3> Inputs;
  std::optional<unsigned> After; ///< For a load, the last store that it may not overtake.
  Access Touches;                ///< For a load, a store or an atomic.
};

struct Array {
  enum class Space : uint8_t { Global, Group, Thread };

  Space AddressSpace = Space::Global;
  double Bytes = 0; ///< Its extent, or the reach of a scattered access; 0 if it is not known.
  bool IsConstant =
      false; ///< It lies in constant memory, whose cache serves one address at a time.
};

struct Workload {
  std::vector<Loop> Loops{Loop{}};
  unsigned ParallelDepth = 0;
  double GroupSize = 0, Groups = 0; ///< Where the program prescribes them.
  /// Its compiler is told nothing of the size of its groups, which only the launch gives.
  bool TakesAnyGroup = false;
  std::vector<Array> Arrays;
  double RegisterArrayWords = 0; ///< Of a thread's arrays that unrolling keeps in registers.
  double StencilTrips = 0; ///< A fixed loop of no more trips is taken for the arm of a stencil.
  double DynamicGroupBytes = 0; ///< The group memory that the launch adds.
  std::vector<Instruction> Instructions;
  std::vector<Number> Reductions; ///< Scalars that all threads accumulate into.
  bool IsLibrarySum = false;      ///< The program leaves the launch of those sums to a library.
  unsigned IndexDivisions = 0;    ///< To get the parallel counters from one thread number.
  bool Privatises = false; ///< On the host, each thread has its own copy of what atomics update.
  bool Tuned = false; ///< A library routine, which is blocked for the caches and uses every lane.

  bool isParallel(unsigned Index) const { return Index >= 1 && Index <= ParallelDepth; }
  /// Launched, those outside a triangle included.
  double threads() const;
  double runs(const Instruction &Step) const { return Loops[Step.Loop].Runs * Step.When.Share; }
  bool usesFp64() const;
  double bytesIn(Array::Space Where) const; ///< Of one group, or one thread.
  /// Whether \p Inner is \p Outer or lies inside it.
  bool isWithin(unsigned Inner, unsigned Outer) const;
  bool isInnermost(unsigned Index) const;
  /// The instructions of a loop once it is unrolled whole; infinite if it cannot be.
  double unrolledSize(unsigned Index) const;
};

} // namespace offload::costmodel
