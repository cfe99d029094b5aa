//===- Code.h - What a compiler leaves of one launch ----------------------===//
//
// A workload whose numbers are still formulas. Equal values are computed once,
// each outside the loops that it does not change in; an element that a loop
// keeps updating stays in a register; a product and its one sum are fused.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/advice/timing/Guesses.h"
#include "analyzer/advice/timing/Launches.h"
#include "costmodel/Workload.h"

#include "llvm/ADT/SetVector.h"

namespace offload::advice {

enum class ScopeKind : uint8_t {
  Launch,
  Threads,
  Team, ///< A parallel loop inside a kernel's outer one, which the lanes of a group share.
  Loop,
  Branch,
  DataBranch,
};

/// A loop or one side of a branch. Scope 0 is the launch, and a scope comes after its parent.
struct Scope {
  ScopeKind Kind = ScopeKind::Launch;
  unsigned Parent = 0;
  Location Where;
  Formulas::Handle Value = 0; ///< The trips, or the condition.
  bool Varies = false;        ///< Value changes with a loop of the launch.
  bool Diverges = false;      ///< Value may differ between neighbouring threads.

  Ranged Share{1}; ///< As in TripCount, or the rate of a branch on data.

  std::optional<unsigned> Test; ///< The instruction that a branch on data waits for.

  // For loops.
  const ir::Loop *Source = nullptr;
  Formulas::Handle Per = 0; ///< Divides Value.
  unsigned Position = 0;    ///< Of its counter.
  Ranged Longest{1};        ///< The longest run in a warp, over the mean.
  std::optional<Formulas::Handle> GroupSize, Groups;
  /// The trips after which a subscript made with / or % starts a new row.
  llvm::SmallVector<Formulas::Handle, 2> Periods;
  costmodel::Loop Known;          ///< What does not depend on sizes.
  std::vector<unsigned> Accesses; ///< The instructions inside it, at any depth, that are.
  Formulas::Slice Moved;          ///< What of their addresses changes with its counter.

  bool isLoop() const { return Kind >= ScopeKind::Threads && Kind <= ScopeKind::Loop; }
};

struct CodeInstruction {
  costmodel::Instruction Known; ///< What does not depend on sizes.
  unsigned Scope = 0;
  Location Where;
  Formulas::Handle Offset = 0;
  LoopMask Moves = 0, Scatters = 0; ///< The loops with which an address changes, and by data.
  LoopMask Pinned = 0;              ///< The loops that repeat a load although its address stays.
  LoopMask Reuses = 0; ///< The loops whose trips share one result, once those inside are unrolled.
  /// The subscripts of the data in an address. Along a loop of Picked, the address jumps only where
  /// one of them changes, as table[row[group]] does not within a group.
  llvm::SmallVector<Formulas::Handle, 1> Picks;
  LoopMask Picked = 0;
  /// In bytes: how far one unit of that data moves the address, and how far all its values can.
  std::optional<Formulas::Handle> DataStep, Reach;
  bool IsShift = false;
  bool IsOrderly = false;          ///< The program itself fills its indices from counters.
  const ir::Loop *Along = nullptr; ///< The loop that steps it from one element to the next.
};

struct CodeArray {
  const ir::Object *Target = nullptr;
  costmodel::Array::Space AddressSpace = costmodel::Array::Space::Global;
  std::optional<Formulas::Handle> Bytes;
  bool IsConstant = false;
  bool MovesOutside = false; ///< Its subscripts change with a loop around the launch.
};

struct Code {
  std::vector<Scope> Scopes{Scope{}};
  std::vector<CodeInstruction> Instructions;
  std::vector<CodeArray> Arrays;
  std::vector<costmodel::Number> Reductions;
  double RegisterArrayBytes = 0;
  double GroupSize = 0;                   ///< As in Launch.
  double RowStride = 0, StencilTrips = 0; ///< The facts of those names.
  std::optional<Formulas::Handle> DynamicGroupBytes;
  /// Of the table: all that it needs, what its scopes need, and what of that the counters change.
  Formulas::Slice AllFormulas, OfScopes, MovingInScopes;
  bool Privatises = false, Tuned = false, IsLibrarySum = false;
  /// What its trips depend on, outer loops first: sizes, and the counters of the loops around.
  llvm::SetVector<Expr> Sizes;

  std::optional<Remark> Unpriced; ///< Why there can be no time.
  std::vector<Guess> Guesses;
  std::vector<std::pair<unsigned, Ranged>> CallCycles; ///< By instruction.
  std::vector<Remark> Unfollowed;                      ///< Calls that may hide any amount of work.

  void noteSizes(const Expr &Trips, LoopMask Nest);
};

/// Adds the formulas to \p Into, where the counters of the loops \p Around must be defined.
Code compile(const Launch &Subject, llvm::ArrayRef<const ir::Loop *> Around, const Bindings &Sizes,
             const FactTable &Facts, Formulas &Into);

} // namespace offload::advice
