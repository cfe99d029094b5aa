//===- Values.h - Constants and operations --------------------------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class ValueWalk : WalkPart {
public:
  explicit ValueWalk(Evaluator &Walk) : WalkPart(Walk) {}

  Value evaluate(const ir::Value &Subject);
  /// A value that only a run would tell.
  Value unknown(ir::Type Ty, const llvm::Twine &Name);
  void requireFits(const Expr &Number, ir::Type Ty);
  const Remark *origin(const Location &Where, llvm::StringRef Text);
  void noteConstant(llvm::StringRef Name, const Value &Constant);

private:
  Value operation(const ir::Value &Subject);
  std::optional<Expr> limitOfCounter(const Computation &Asked);
  Expr heldIn(ir::Type Ty, const Expr &Number, bool Check);

  std::deque<Remark> Origins;
};

} // namespace offload::evaluate
