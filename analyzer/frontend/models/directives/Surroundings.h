//===- Surroundings.h - How the code in and around a directive uses names -===//

#pragma once

#include "analyzer/frontend/Lowering.h"

#include "llvm/ADT/SetVector.h"

namespace offload::frontend::models::directives {

/// A statement with those around it, outermost first and itself last.
using Ancestry = llvm::ArrayRef<const clang::Stmt *>;

/// Visits \p Root and all that is written in it, in order; clauses are left out.
void forEachPart(const clang::Stmt *Root, llvm::function_ref<void(Ancestry)> Visit);
bool containsPart(const clang::Stmt *Root, llvm::function_ref<bool(const clang::Stmt &)> Test);

/// The variable that a list item such as `s.a[0:n]` starts from; null if that is `this`.
const clang::VarDecl *rootOf(const clang::Expr &Item);

class Surroundings {
public:
  Surroundings(const Lowering &Lowerer, const clang::Stmt &Directive);

  /// The statements around the directive in its own function or lambda, outermost first.
  Ancestry around() const { return Around; }
  /// The variables from outside that its statement names, in order of first use.
  llvm::ArrayRef<const clang::VarDecl *> used() const { return Used.getArrayRef(); }
  bool usesThis() const { return UsesThis; }

  bool isChangedIn(const clang::VarDecl &Variable, const clang::Stmt &Part) const;
  bool isChangedInside(const clang::VarDecl &Variable) const {
    return isChangedIn(Variable, Directive);
  }
  bool isChangedUnderAnyDirective(const clang::VarDecl &Variable) const;
  /// A `for` loop of the statement steps it.
  bool isCounter(const clang::VarDecl &Variable) const;
  /// Its next use in the text, after the statement, is not an assignment to it.
  bool isReadAfterwards(const clang::VarDecl &Variable) const;

private:
  enum class MentionKind : uint8_t { Read, Assign, Change };

  struct Mention {
    MentionKind Kind;
    bool Steps;
    std::vector<const clang::Stmt *> Within;
  };

  void note(const clang::VarDecl &Variable, Ancestry At);

  const clang::Stmt &Directive;
  std::vector<const clang::Stmt *> Around;
  llvm::SetVector<const clang::VarDecl *> Used;
  llvm::DenseSet<const clang::Decl *> DeclaredInside;
  /// Only those that may change the variable.
  llvm::DenseMap<const clang::VarDecl *, std::vector<Mention>> Changes;
  llvm::DenseMap<const clang::VarDecl *, MentionKind> NextUse;
  bool Reached = false, UsesThis = false;
};

} // namespace offload::frontend::models::directives
