//===- Schedule.h - Other orders for the statements of a loop nest --------===//
//
// isl's scheduler proposes which loops stay on the host and which become threads.
// Within one thread the statements keep their old order, so the result stays
// close to the source. Each proposal is checked against the dependences again,
// for all values of the sizes.
//
//   for i                           launch: for i, j in parallel
//     for j: C[i][j] *= b     =>      C[i][j] *= b
//     for k, j: C[i][j] += ...        for k: C[i][j] += ...
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::polyhedral {

/// A nest whose outermost loop stands in no other. Variables are not its concern: the parts that
/// share one are joined into a statement, which runs as a whole.
struct Scop {
  using NodePath = std::vector<const ir::Node *>;

  struct Part {
    unsigned Statement = 0;
    NodePath Loops; ///< The affine loops around it, outermost first.
    std::vector<NodePath> Accesses;
  };
  /// An element that a part updates again and again, and that a local could stand for.
  struct Sum {
    unsigned Part = 0;
    NodePath Accesses; ///< All that the local would replace.
  };

  std::vector<Part> Parts;      ///< In the source's order.
  std::vector<unsigned> Depths; ///< For each statement, how many loops it is scheduled over.
  std::vector<Sum> Sums;
  /// Scratch arrays, each with the number of loops whose every trip gets a copy of its own.
  std::map<const ir::Object *, unsigned> Expanded;
  /// If not 0, the outermost loop stays on the host and has this many launches in a trip. Only
  /// orders with fewer are wanted.
  unsigned LaunchesInTrip = 0;
};

struct ScheduleNode {
  enum class Shape : uint8_t {
    Launch, ///< Its Body runs on the device, on one thread unless that is a Parallel loop.
    Loop,
    Branch,
    Statement,
  };

  Shape Kind = Shape::Launch;
  Expr Counter, Begin, End;
  bool Descending = false;
  bool Parallel = false; ///< Only for a perfect nest at the top of a launch.
  Expr Condition = 1;
  unsigned Statement = 0;
  llvm::SmallVector<Expr, 4> Counters; ///< The values of the statement's own.
  /// Those whose element is one and the same throughout this node, and has no other use in it.
  std::vector<unsigned> Sums;
  unsigned GroupSize = 0; ///< Of a launch, for whoever tunes it.
  std::vector<ScheduleNode> Body, Else;

  bool operator==(const ScheduleNode &) const = default;
  /// Of a launch, the loops that become threads, outermost first.
  llvm::SmallVector<const ScheduleNode *, 3> threads() const;
};
using Schedule = std::vector<ScheduleNode>;

/// Visits outer nodes first.
void forEachNode(llvm::ArrayRef<ScheduleNode> Nodes,
                 llvm::function_ref<void(const ScheduleNode &)> Visit);

struct Schedules {
  std::vector<Schedule> Proposed; ///< The plainest first. Each has a launch with threads.
  std::vector<Expr> Conditions;   ///< On sizes, such as m <= lda. The proof needs them.
};

/// Proposes none where the nest is too complex.
Schedules findSchedules(Context &Ctx, const Scop &Nest);

} // namespace offload::polyhedral
