//===- Calls.h - Finding a callee and inlining it -------------------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class CallWalk : WalkPart {
public:
  explicit CallWalk(Evaluator &Walk) : WalkPart(Walk) {}

  Flow call(const ir::Stmt &Subject);
  Flow inlineCall(const program::Definition &Callee, llvm::ArrayRef<Value> Arguments,
                  std::optional<Value> &Returned);
  /// Whether the code of \p Callee is part of what this tree is cached by.
  bool isCovered(const program::Definition &Callee) const;

private:
  Flow callFunction(const ir::Stmt &Subject, llvm::StringRef Key, const ir::Unit &From,
                    llvm::ArrayRef<Value> Arguments, std::optional<Value> &Returned);
  bool mayHideDevice(const ir::Stmt &Subject) const;
  llvm::StringRef overrider(const ir::Stmt &Subject, const Value &Object);
  void callWithoutBody(const ir::Stmt &Subject, llvm::StringRef Name,
                       llvm::ArrayRef<Value> Arguments, std::optional<Value> &Returned);
  ir::Call describeCall(const program::Definition &Callee, llvm::ArrayRef<Value> Arguments);
};

} // namespace offload::evaluate
