//===- Statements.h - Sequences, branches, blocks with exits, and regions -===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class StatementWalk : WalkPart {
public:
  explicit StatementWalk(Evaluator &Walk) : WalkPart(Walk) {}

  Flow run(llvm::ArrayRef<ir::Stmt> Body);
  Flow run(const ir::Stmt &Subject);
  Expr decide(const Expr &Condition);
  /// Walks both arms and joins the states that they leave.
  Flow fork(const Expr &Condition, Arm Then, Arm Else);
  /// Ends the present path, which goes on after the block \p To.
  Flow leave(size_t To);
  /// The same for the block that has the label \p Number in the running function.
  Flow exit(int64_t Number);
  std::vector<ir::ScalarResult> resultsSince(size_t Mark, Time Start);

private:
  Flow dispatch(const ir::Stmt &Subject);
  Flow ifStatement(const ir::Stmt &Subject);
  Flow block(const ir::Stmt &Subject);
  Flow region(const ir::Stmt &Subject);
};

} // namespace offload::evaluate
