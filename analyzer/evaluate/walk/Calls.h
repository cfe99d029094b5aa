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
  /// A function that a call may reach, and when it does.
  struct Candidate {
    Expr When = 1;
    llvm::StringRef Key; ///< Empty if it is not known.
    const ir::Unit *From = nullptr;
    std::optional<Expr> Receiver; ///< Its object, where the call has a choice of them.
  };
  std::vector<Candidate> candidatesOf(const ir::Stmt &Subject, llvm::ArrayRef<Value> Arguments);
  std::vector<Candidate> overriders(const ir::Stmt &Subject, const Value &Object);
  Flow callOneOf(const ir::Stmt &Subject, llvm::ArrayRef<Candidate> All,
                 llvm::ArrayRef<Value> Passed);
  void callWithoutBody(const ir::Stmt &Subject, llvm::StringRef Name,
                       llvm::ArrayRef<Value> Arguments, std::optional<Value> &Returned);
  ir::Call describeCall(const program::Definition &Callee, llvm::ArrayRef<Value> Arguments);
};

} // namespace offload::evaluate
