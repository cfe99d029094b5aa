//===- Executions.h - How often a node runs, and at which trips -----------===//
//
// The loops and branches on the way to a node are stepped through on numbers. A
// loop whose counter nothing on the way mentions only multiplies the count.
//
// Executions differ in size where their trips mention a counter. If they fall
// into a few kinds, such as the levels of a multigrid, each kind is priced. If
// there are many, as in a triangular nest, each such counter is taken one
// standard deviation to either side of its mean. That is Gauss's rule with two
// points, and exact for cubics.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/advice/timing/Guesses.h"
#include "analyzer/polyhedral/Context.h"

#include "llvm/ADT/SetVector.h"

namespace offload::advice {

/// For each loop around a node, by depth: how far along its trips it stands, from 0 to 1.
using TripFractions = llvm::SmallVector<double, 8>;

/// Executions that are priced as one.
struct ExecutionGroup {
  double Count = 0;
  TripFractions At;
};

/// The loops around the last node of \p Subject, outermost first, with their trips.
struct EnclosingLoops {
  EnclosingLoops(ir::Path Subject, const Bindings &Sizes, const FactTable &Facts);

  /// Returns the position of each counter in \p Table.
  llvm::SmallVector<unsigned, 8> defineCounters(Formulas &Table) const;

  std::vector<const ir::Loop *> Loops;
  std::vector<TripCount> Trips;
};

class Executions {
public:
  /// Of the last node of \p Subject, in one execution of the first \p Frame nodes' last. \p Sizing
  /// are the leaves that the work of one execution depends on.
  Executions(polyhedral::Context &Ctx, ir::Path Subject, size_t Frame, const EnclosingLoops &Around,
             llvm::ArrayRef<Expr> Sizing, const FactTable &Facts);

  /// The values that groups() takes, in order.
  llvm::ArrayRef<Expr> inputs() const { return Table.inputs(); }
  /// \p Sizing with what the trips on the way depend on, outer loops last.
  llvm::ArrayRef<Expr> sizes() const { return Needed.getArrayRef(); }
  llvm::ArrayRef<Guess> guesses() const { return Guesses; }
  bool repeats() const { return !Steps.empty(); }
  /// Whether the count or the work changes with a loop around the frame.
  bool dependsOnFrame() const { return DependsOnFrame; }

  /// With the loops around the frame at the fraction \p Outside of their trips.
  std::vector<ExecutionGroup> groups(llvm::ArrayRef<double> Inputs, double Outside,
                                     DataScenario Data) const;

private:
  class Stepper;

  /// A loop or a branch inside the frame.
  struct Step {
    Formulas::Handle Value = 0, Per = 0; ///< The trips, or the condition.
    Ranged Share{1};
    std::optional<unsigned> Depth; ///< Of a loop.
  };

  void addBranch(const ir::Node &At, const ir::Node *Inner, const ir::Loop *Around,
                 const Bindings &Sizes, const FactTable &Facts);

  Formulas Table;
  std::vector<Step> Steps;
  unsigned FrameLoops = 0, AllLoops = 0;
  LoopMask SizesWork = 0; ///< The loops whose counters the work of an execution depends on.
  LoopMask Steers = 0;    ///< Those whose counters the count depends on.
  bool TestsCounters = false, DependsOnFrame = false;
  /// Samples can miss a rare branch, so they are scaled to the proved count where there is one.
  std::optional<Formulas::Handle> ProvedCount;
  llvm::SetVector<Expr> Needed;
  std::vector<Guess> Guesses;
};

} // namespace offload::advice
