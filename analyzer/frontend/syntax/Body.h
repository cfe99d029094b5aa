//===- Body.h - One function's statements and names -----------------------===//

#pragma once

#include "analyzer/frontend/Locator.h"
#include "analyzer/frontend/Source.h"
#include "analyzer/ir/Syntax.h"

#include "clang/Lex/Preprocessor.h"

namespace offload::frontend::syntax {

/// A variable, or a way from one or from `this` through members, accessors and one `*`.
struct NamePath {
  const clang::VarDecl *Root = nullptr; ///< Null for `this`.
  std::string Text;
  clang::QualType Ty;
  bool IsVariable = false;
  std::string Spelled; ///< If not as Text.
  std::vector<ir::Getter> Getters;
};
std::optional<NamePath> pathOf(const clang::Expr &Source);
NamePath variablePath(const clang::VarDecl &Variable);
/// A constant method without arguments that gives an integer.
bool isAccessor(const clang::CXXMethodDecl &Method);

/// The method that gives the address of the elements, if \p Ty is a container that has one.
llvm::StringRef addressMethod(clang::QualType Ty);

/// The size of \p Ty if it is a number or a record of numbers, and else 0.
int64_t plainBytes(clang::QualType Ty, const clang::ASTContext &Context);

/// A `for` loop in the form that OpenMP requires.
struct Counting {
  const clang::VarDecl *Counter = nullptr;
  bool StepsByOne = false;
  const clang::Expr *Margin = nullptr; ///< The 1 of `i + 1 < n`, which OpenMP needs moved over.
};
std::optional<Counting> countingOf(const clang::Stmt &Loop);
bool mentions(const clang::Stmt *Source, const clang::VarDecl *Variable);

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
  llvm::StringRef fileOf(const clang::Stmt &Source) const;

  // Members.cpp
  const clang::NamedDecl *findVisible(unsigned Offset, llvm::StringRef Identifier) const;
  std::optional<NamePath> resolve(unsigned Offset, llvm::StringRef Name) const;

  // Names.cpp
  std::optional<ir::Named> lookUp(unsigned Offset, llvm::StringRef Name) const;
  ir::Named describe(const NamePath &Path) const;

  // Changes.cpp
  /// The elements of the global pointer \p Name in the words of its only allocation, which is in
  /// one of \p All, if they mean the same at \p Offset.
  std::string countOfGlobal(unsigned Offset, llvm::StringRef Name,
                            llvm::ArrayRef<const Body *> All) const;
  std::vector<std::string> usedAmong(ir::TextRange Over, llvm::ArrayRef<std::string> Names) const;

  // DeviceCode.cpp
  ir::DeviceCode loopAt(unsigned Offset) const;
  ir::DeviceCode whole() const;

  const clang::FunctionDecl &Function;
  clang::ASTContext &Context;
  mutable Locator Places;
  clang::Preprocessor &Macros;

private:
  struct Change {
    NamePath Path;
    const clang::Stmt *By = nullptr;
    const clang::Expr *Value = nullptr; ///< If it is a plain assignment.
    bool Swaps = false;
  };

  void findChanges();
  void addChanges(const clang::CallExpr &Call);
  std::string wordsOf(const Change &Allocation, int64_t ElementBytes,
                      llvm::function_ref<bool(const NamePath &)> Holds) const;
  std::string countOf(const Change &Allocation, int64_t ElementBytes, unsigned Offset) const;
  bool stepInto(NamePath &Path, clang::QualType Record, llvm::StringRef Name) const;
  Location declarationOf(const clang::VarDecl &Global) const;

  std::vector<Change> Changes;
};

} // namespace offload::frontend::syntax
