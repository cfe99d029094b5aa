//===- Recorder.h - The syntax of a unit, for its summary -----------------===//

#pragma once

#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

class Recorder {
public:
  Recorder(UnitLowering &Unit, clang::Preprocessor &Macros) : Unit(Unit), Text(Macros) {}

  /// For ir::Function::Syntax. \p Definition is the user's own.
  std::string record(const clang::FunctionDecl &Definition);
  /// The macro that must stand for \p Source in a port, if that is an expression in one, or if a
  /// build can choose it. A plain number has its macro's name anyway.
  std::optional<ir::NamedConstant> constantFor(const clang::Expr &Source);
  /// For ir::Unit::Syntax, once every function is recorded.
  std::string finish();

private:
  void addVariable(const Body &Fn, const clang::VarDecl &Variable, unsigned VisibleUntil,
                   std::vector<ir::VisibleVariable> &Into);
  unsigned tableFor(const Body &Fn, NamePath Root);
  void addLocals(const Body &Fn, const clang::Stmt &Scope, ir::FunctionSyntax &Into);
  void addUsedDeclarations(const Body &Fn, ir::FunctionSyntax &Into);
  void addMacros();

  UnitLowering &Unit;
  Preprocessing Text;
  ir::UnitSyntax Out;
  /// By the variable's type, and the class whose private members are in reach.
  llvm::DenseMap<std::pair<const void *, const void *>, unsigned> Tables;
  llvm::DenseSet<const clang::Decl *> Listed;
};

} // namespace offload::frontend::syntax
