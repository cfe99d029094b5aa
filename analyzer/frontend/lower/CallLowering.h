//===- CallLowering.h - Calls and constructions ---------------------------===//

#pragma once

#include "analyzer/frontend/lower/CodeBuilder.h"

namespace offload::frontend {

class CallLowering {
public:
  explicit CallLowering(Lowering &Lowerer) : Lowerer(Lowerer) {}

  /// As it is passed to a call, and saved: a scalar's value, or else a place.
  Operand argument(const clang::Expr *Source);
  // A record result is built at Result, or in a temporary if there is none.
  ir::Value call(const clang::CallExpr &Source, const ir::Value &Result);
  void construct(const ir::Value &Place, const clang::CXXConstructExpr &Source);
  /// The \p Count objects from \p First on; without a count, the one that is there.
  void constructEach(const ir::Value &First, const ir::Value &Count,
                     const clang::CXXConstructExpr &Source);
  Operand invoke(const clang::FunctionDecl &Callee, ir::Value Self,
                 llvm::ArrayRef<Operand> Arguments, ir::Value Result = {});
  /// Calls a lambda, a function object or a function pointer.
  Operand invoke(const Operand &Callable, llvm::ArrayRef<Operand> Arguments);
  /// The instantiated operator() of \p Class that takes \p Arity arguments and suits \p Given best.
  const clang::FunctionDecl *callOperator(clang::QualType Class, size_t Arity,
                                          llvm::ArrayRef<Operand> Given = {}) const;
  /// As `delete` would, short of freeing: \p Pointer may be null, or lead to a derived class.
  void destroyPointee(const ir::Value &Pointer, clang::QualType Ty);

private:
  ir::Value dispatch(Call &Site);
  ir::Value passAs(clang::QualType Ty, const Operand &Given);
  ir::Value plainCall(Call &Site);
  ir::Value trivialMember(Call &Site);

  Lowering &Lowerer;
};

} // namespace offload::frontend
