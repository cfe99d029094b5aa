//===- Counts.h - How often code runs, and the work it does ---------------===//
//
// Below, the first \p Outer nodes of a path are its frame: figures are for one
// execution of the last of them (the largest), or of the whole tree if Outer is
// 0. A branch on data inside the frame makes a figure an upper bound.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/polyhedral/Context.h"

namespace offload::polyhedral {

/// How often the node at the end of \p Subject runs.
Quantity countExecutions(Context &Ctx, ir::Path Subject, size_t Outer = 0);

/// The sum of \p Value over those executions. It must not be negative, and may mention the counters
/// of the loops around the node and hold conditions, as Region::OnDevice does.
Quantity sumOverExecutions(Context &Ctx, ir::Path Subject, const Expr &Value, size_t Outer = 0);

/// A value at a node, as for sumOverExecutions.
struct Summand {
  std::vector<const ir::Node *> Path;
  Expr Value;
};
/// The sum over several nodes in one frame. Its largest execution is that of the total, since the
/// arms of a branch need not have theirs together.
Quantity sumOverExecutions(Context &Ctx, llvm::ArrayRef<Summand> Parts, size_t Outer);

/// The trips of the Loop at the end of \p Subject, over all its executions. With Outer equal to the
/// path's length, those of its longest execution.
Quantity countTrips(Context &Ctx, ir::Path Subject, size_t Outer);

/// The largest \p Value over the executions of the node at the end of \p Subject.
Quantity largestOverExecutions(Context &Ctx, ir::Path Subject, const Quantity &Value);

/// The operations of one kind, as written in the source.
struct OperationCount {
  ir::Op Opcode = ir::Op::None;
  ir::Type Ty;
  llvm::StringRef Function; ///< For Math.
  Quantity Count;
};

struct WorkCounts {
  Quantity Flops; ///< In real operations: a complex product is six, a float4 sum four.
  std::vector<std::pair<ir::Type, Quantity>> FlopsByType; ///< By real scalar type.
  Quantity IntegerOperations;
  std::vector<OperationCount> Operations; ///< The slow ones: maths calls and floating divisions.
};

/// The work of one execution of the node at the end of \p Subject, the largest.
WorkCounts countWork(Context &Ctx, ir::Path Subject);

} // namespace offload::polyhedral
