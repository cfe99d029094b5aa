//===- Body.h - One function's statements and names -----------------------===//

#pragma once

#include "analyzer/frontend/Locator.h"
#include "analyzer/frontend/syntax/Preprocessing.h"

#include "clang/AST/Expr.h"

namespace offload::frontend {
class UnitLowering;
} // namespace offload::frontend

namespace offload::frontend::syntax {

/// A variable, or a way from one or from `this` through members, accessors and one `*`.
struct NamePath {
  const clang::VarDecl *Root = nullptr; ///< Null for `this`.
  std::string Text;
  clang::QualType Ty;
  bool IsVariable = false;
  // Only known once the path is resolved.
  std::string Spelled;
  std::vector<ir::Getter> Getters;
  /// To its address, or to its value if it ends in an accessor.
  std::optional<std::vector<ir::AccessPath::Step>> Steps;
  bool FromOutside = false; ///< No private member is in reach, whichever function asks.
};

std::optional<NamePath> pathOf(const clang::Expr &Source);
NamePath variablePath(const clang::VarDecl &Variable);
NamePath thisPath(const clang::CXXMethodDecl &Method);
/// A constant method without arguments that gives an integer.
bool isAccessor(const clang::CXXMethodDecl &Method);
/// The method that gives the address of the elements, if \p Ty is a container that has one.
llvm::StringRef addressMethod(clang::QualType Ty);
/// Of an array, a container or a pointer; else null.
clang::QualType elementOf(const clang::ASTContext &Context, clang::QualType Ty);
/// Whether \p Ty is a vector of vectors of numbers, or of records of numbers.
bool isNestedVector(clang::QualType Ty, const clang::ASTContext &Context);
/// The size of \p Ty if it is a number or a record of numbers, and else 0.
int64_t plainBytes(clang::QualType Ty, const clang::ASTContext &Context);
/// Whether \p Variable has its value before the program starts, on any device.
bool isTrueConstant(const clang::VarDecl &Variable);

/// A `for` or a `while` that steps a counter towards a limit.
struct Counting {
  const clang::VarDecl *Counter = nullptr;
  const clang::Expr *First = nullptr; ///< Null if it goes on from the value that it has.
  const clang::BinaryOperator *Test = nullptr;
  const clang::Expr *Step = nullptr;
  const clang::Stmt *Body = nullptr;
  bool StepsByOne = false;
  const clang::Expr *Margin = nullptr; ///< The 1 of `i + 1 < n`, which OpenMP needs moved over.
  std::vector<const clang::VarDecl *> AlsoSteps; ///< The p of `i++, p++`.

  /// Whether OpenMP takes its start and its step as they are.
  bool isCanonical() const { return First && AlsoSteps.empty(); }
};
std::optional<Counting> countingOf(const clang::Stmt &Loop);
/// Whether the two are the same tokens with the same meaning, brackets and conversions apart.
bool isSame(const clang::Expr &Left, const clang::Expr &Right, const clang::ASTContext &Context);
/// The variables that \p Source assigns or steps.
llvm::DenseSet<const clang::VarDecl *> assignedIn(const clang::Stmt &Source,
                                                  const clang::Stmt *LeftOut = nullptr);
bool mentions(const clang::Stmt *Source, const clang::VarDecl *Variable);

/// The statements that \p Parent governs directly: not its conditions or expressions.
llvm::SmallVector<const clang::Stmt *, 4> statementsIn(const clang::Stmt &Parent);
/// Visits \p Root and all that is in it, going inside those for which \p Visit returns true.
void forEachPart(const clang::Stmt *Root, llvm::function_ref<bool(const clang::Stmt &)> Visit);

class Body {
public:
  Body(const clang::FunctionDecl &Function, UnitLowering &Unit, Preprocessing &Text);

  // Statements.cpp
  /// With its semicolon, and with the whole of any macro that it starts or ends in.
  ir::TextRange rangeOf(const clang::Stmt &Source) const;
  /// The statements around \p Offset, outermost first.
  std::vector<const clang::Stmt *> around(unsigned Offset) const;
  std::optional<ir::TextRange> tokensOf(const clang::Stmt &Source) const;
  llvm::StringRef fileOf(const clang::Stmt &Source) const;
  bool isAssertion(const clang::Stmt &Source) const;
  /// Whether it is `FOR(i, n) ...`, where the macro is all of a header that OpenMP takes as it is.
  bool hasHeaderMacro(const clang::Stmt &Source) const;
  void listStatements(ir::FunctionSyntax &Into) const;

  // Directives.cpp
  /// The pragmas between \p From and \p Governed. \p Seen are those that the AST has.
  std::vector<ir::Directive> directivesBefore(unsigned From, const clang::Stmt &Governed,
                                              llvm::ArrayRef<const clang::Stmt *> Seen) const;
  /// Whether the lines of \p Skipped, which this build leaves out, offload something.
  bool isForeign(ir::TextRange Skipped) const;

  // Inactive.cpp
  std::vector<ir::InactiveCode> inactiveCode() const;

  // Members.cpp
  const clang::NamedDecl *findVisible(unsigned Offset, llvm::StringRef Identifier) const;
  std::optional<NamePath> resolve(unsigned Offset, llvm::StringRef Name) const;
  /// The arrays, pointers, containers and integers that \p Root is or leads to.
  std::vector<ir::Named> namesFrom(const NamePath &Root) const;

  // Names.cpp
  ir::Named describe(const NamePath &Path) const;
  /// "double (*Name)[8]", in names that mean the same throughout the file.
  std::string declare(clang::QualType Ty, llvm::StringRef Name) const;
  /// Whether nothing gives \p Variable a value after its declaration.
  bool isStable(const clang::VarDecl &Variable) const;

  // Headers.cpp
  std::optional<ir::CountedLoop> countedLoop(const clang::Stmt &Loop) const;

  // Nesting.cpp
  /// The statement that is all of \p Outer's body, but for declarations that could as well open its
  /// own body. They have no value, or one that the counter and unchanged numbers give.
  const clang::Stmt *nextLevel(const Counting &Outer) const;

  // Algorithms.cpp
  /// If \p Statement calls one standard algorithm, and does nothing else that a device would mind.
  std::optional<ir::CountedLoop> algorithmLoop(const clang::Stmt &Statement) const;

  // DeviceCode.cpp
  ir::DeviceCode whole() const;

  clang::SourceLocation locationOf(unsigned Offset) const;

  const clang::FunctionDecl &Function;
  clang::ASTContext &Context;
  UnitLowering &Unit;
  Locator &Places;
  Preprocessing &Text;
  const clang::FileID File;
  const LexedFile &Lexed;

private:
  bool stepInto(NamePath &Path, clang::QualType Record, llvm::StringRef Name) const;
  void collectMembers(const NamePath &Path, std::vector<ir::ElementMember> &Into) const;
  void describeElements(const NamePath &Array, ir::Named &Into) const;
  void collectNames(const NamePath &Path, unsigned Depth, std::vector<ir::Named> &Into) const;

  llvm::DenseSet<const clang::VarDecl *> Changed; ///< Used as anything but a value.
};

} // namespace offload::frontend::syntax
