//===- Wording.h - The texts that fixes of a directive would write --------===//

#pragma once

#include "analyzer/frontend/models/directives/Surroundings.h"

namespace offload::frontend::models::directives {

/// How one kind of directive spells its data clauses.
struct Syntax {
  /// By ir::MapWording::Form; empty where the directive has no such clause.
  std::array<llvm::StringRef, ir::MapWording::Forms> Keywords;
  llvm::StringRef BeforeKeyword, AfterKeyword; ///< "map(" and ": ".
  llvm::StringRef DataRegion;
};

/// A data clause that stands in the source.
struct WrittenClause {
  clang::SourceRange Whole;
  clang::SourceLocation Keyword; ///< Invalid if it is left to its default.
  llvm::ArrayRef<const clang::Expr *> Items;
};

class Wording {
public:
  /// \p Pragma ends where its line does.
  Wording(Lowering &Lowerer, clang::SourceRange Pragma, const Syntax &Words,
          const Surroundings &Code);

  const Location &directive() const { return Directive; }
  std::string textOf(const clang::Expr &Source) const;

  ir::MapWording forWritten(const clang::Expr &Item, const WrittenClause &Clause) const;
  /// For a variable that no clause names.
  ir::MapWording forImplicit(const clang::VarDecl &Variable) const;

private:
  ir::MapWording common(std::string ItemText,
                        llvm::ArrayRef<const clang::VarDecl *> Variables) const;
  std::string retyped(const clang::Expr &Item, const WrittenClause &Clause, size_t Form) const;
  std::optional<Remark> placeBefore(const clang::Stmt &Loop) const;
  Location over(clang::SourceRange Tokens) const;

  Lowering &Lowerer;
  const Syntax &Words;
  const Surroundings &Code;
  llvm::StringRef File; ///< The text of the directive's file.
  Location Directive, End;
};

} // namespace offload::frontend::models::directives
