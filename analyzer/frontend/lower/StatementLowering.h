//===- StatementLowering.h - Statements, loops and jumps ------------------===//

#pragma once

#include "analyzer/frontend/lower/Scopes.h"

namespace offload::frontend {

class StatementLowering {
public:
  explicit StatementLowering(Lowering &Lowerer) : Lowerer(Lowerer) {}

  void statement(const clang::Stmt *Source);
  /// The statement of a directive. Its first loop is no region of its own, and the outer
  /// \p ParallelDepth loops are declared parallel.
  void associatedStatement(const clang::Stmt *Source, unsigned ParallelDepth);
  /// \p First comes before \p Statements, and may jump to their labels as a switch does.
  void sequence(llvm::ArrayRef<const clang::Stmt *> Statements, Builder First = {});
  void parallelFor(ir::Value Begin, ir::Value End, IndexedBuilder Body, ir::Value GroupSize = {});
  void unsupported(const clang::Stmt &Source);

  /// In a file with errors: if they touch \p Source, emits that and returns true.
  bool loseIfDamaged(const clang::Stmt &Source);

private:
  struct LoopParts {
    const clang::Stmt *Declared = nullptr; ///< A variable of the test.
    const clang::Expr *Test = nullptr, *Step = nullptr;
    const clang::Stmt *Element = nullptr, *Body = nullptr;
    bool TestLast = false;
  };

  /// Lowers what belongs to the statement around it, such as the step of a `for`.
  void statementPart(const clang::Stmt *Source);
  void compoundStatement(const clang::CompoundStmt &Source);
  void lose(clang::SourceRange Range, llvm::StringRef Reason);
  void tryStatement(const clang::CXXTryStmt &Source);
  void ifStatement(const clang::IfStmt &Source);
  void loopStatement(const clang::Stmt &Source);
  void repeat(const LoopParts &Parts);
  void switchStatement(const clang::SwitchStmt &Source);
  void endingAt(const clang::Stmt *Label, Builder Body);
  void withForwardJumps(llvm::ArrayRef<const clang::Stmt *> Flat, Builder First);
  void withBackwardJumps(llvm::ArrayRef<const clang::Stmt *> Flat, Builder First);

  Lowering &Lowerer;
  JumpTarget Break, Continue;
  llvm::DenseMap<const clang::Stmt *, JumpTarget> Labels; ///< Those that can be reached from here.
  /// What emits the code that Clang dropped after each statement of the open blocks.
  llvm::DenseMap<const clang::Stmt *, std::function<void()>> DroppedAfter;
  unsigned ParallelLoops = 0;
  bool NextLoopIsAssociated = false;
};

} // namespace offload::frontend
