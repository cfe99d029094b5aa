//===- Body.h - One function's statements and names -----------------------===//

#pragma once

#include "analyzer/frontend/Locator.h"
#include "analyzer/ir/Syntax.h"

#include "clang/Lex/Preprocessor.h"

namespace offload::frontend::syntax {

/// A variable, or a way from one or from `this` through members, accessors and one `*`.
struct NamePath {
  const clang::VarDecl *Root = nullptr; ///< Null for `this`.
  std::string Text;
  clang::QualType Of;
  bool IsVariable = false;
};
std::optional<NamePath> pathOf(const clang::Expr &Source);

/// The method that gives the address of the elements, if \p Of is a container that has one.
llvm::StringRef addressMethod(clang::QualType Of);

/// A `for` loop in the form that OpenMP requires.
struct Counting {
  const clang::VarDecl *Counter = nullptr;
  bool StepsByOne = false;
};
std::optional<Counting> countingOf(const clang::Stmt &Loop);

/// The statements that \p Parent governs directly: not its conditions or expressions.
llvm::SmallVector<const clang::Stmt *, 4> statementsIn(const clang::Stmt &Parent);
/// Visits \p Root and all that is in it, going inside those for which \p Visit returns true.
void forEachPart(const clang::Stmt *Root, llvm::function_ref<bool(const clang::Stmt &)> Visit);

class Body {
public:
  Body(const clang::FunctionDecl &Function, clang::Preprocessor &Macros);

  // Statements.cpp
  /// With its semicolon, and with the whole of any macro that it starts or ends in.
  ir::TextRange rangeOf(const clang::Stmt &Source) const;
  /// The statements around \p Offset, outermost first.
  std::vector<const clang::Stmt *> around(unsigned Offset) const;
  std::optional<ir::Statements> statementsOver(unsigned First, unsigned Last) const;
  std::optional<ir::TextRange> tokensOf(const clang::Stmt &Source) const;

  // Names.cpp
  std::optional<ir::Named> lookUp(unsigned Offset, llvm::StringRef Name) const;
  ir::Named describe(const NamePath &Path) const;

  // DeviceCode.cpp
  ir::DeviceCode loopAt(unsigned Offset) const;
  ir::DeviceCode whole() const;

  const clang::FunctionDecl &Function;
  clang::ASTContext &Context;
  mutable Locator Places;

private:
  struct Change {
    NamePath Of;
    const clang::Stmt *By = nullptr;
    const clang::Expr *Value = nullptr; ///< If it is a plain assignment.
    bool Swaps = false;
  };

  void findChanges();
  void addChanges(const clang::CallExpr &Call);
  const clang::NamedDecl *findVisible(unsigned Offset, llvm::StringRef Identifier) const;
  std::optional<NamePath> resolve(unsigned Offset, llvm::StringRef Name) const;
  std::string countOf(const Change &Allocation, int64_t ElementBytes, unsigned Offset) const;

  clang::Preprocessor &Macros;
  std::vector<Change> Changes;
};

} // namespace offload::frontend::syntax
