//===- FunctionLowering.h - A function's parameters and result ------------===//

#pragma once

#include "analyzer/frontend/lower/Scopes.h"

namespace offload::frontend {

class FunctionLowering {
public:
  explicit FunctionLowering(Lowering &Lowerer) : Lowerer(Lowerer) {}

  void function(const clang::FunctionDecl &Definition);
  void initialiser(const clang::VarDecl &Global);
  void returnStatement(const clang::ReturnStmt &Source);

  const clang::FunctionDecl *definition() const { return Lowered; } ///< Null for an initialiser.
  const ir::Value &self() const { return This; }                    ///< None outside a method.

private:
  void parameters(const clang::FunctionDecl &Definition);
  void captures(const clang::CXXRecordDecl &Closure);
  void forwardToLambda(const clang::CXXMethodDecl &Invoker);
  void doubtVirtualBases(clang::QualType Base);
  void memberInitialisers(const clang::CXXConstructorDecl &Constructor);
  void destroyMembers(const clang::CXXRecordDecl &Class);
  void findRegisters();

  Lowering &Lowerer;
  const clang::FunctionDecl *Lowered = nullptr;
  ir::Value This, ReturnPlace;
  JumpTarget Return;
};

} // namespace offload::frontend
