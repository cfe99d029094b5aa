//===- Damage.h - The code that compile errors have touched ---------------===//
//
// After an error Clang drops a statement, or guesses: an unknown type becomes
// int, an enumerator takes the next number. No figure may rest on that. So a
// statement is lost if an error lies in it, or if it uses a declaration that
// holds one. The statements that Clang dropped without a word are found by their
// semicolons, between those that it kept.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "clang/AST/ASTContext.h"
#include "clang/AST/Stmt.h"

#include <map>
#include <set>

namespace offload::frontend {

class Damage {
public:
  /// A stretch of source that cannot be trusted.
  struct Loss {
    clang::SourceRange Range; ///< Of characters in one file.
    std::string Reason;       ///< Completes "this loop ...".
  };

  explicit Damage(const clang::ASTContext &Context) : Context(Context) {}

  void addError(clang::SourceLocation Where, llvm::StringRef Message);
  /// For each semicolon that the parser is given after the first error.
  void addSemicolon(clang::SourceLocation Where);

  /// Judges \p Source without the blocks and bodies inside it, which are judged in their turn.
  std::optional<Loss> lossOf(const clang::Stmt &Source);
  /// What was dropped from \p Block before its statement \p Index, or after the last.
  std::optional<Loss> lossBefore(const clang::CompoundStmt &Block, size_t Index);
  /// Counts the statements of a function that cannot be lowered at all.
  void loseFunction(const clang::FunctionDecl &Definition);
  bool isGuessed(const clang::Decl &Declared) const;

  /// The identifiers that are written in \p Range, or in the macros there.
  llvm::StringSet<> namesIn(clang::SourceRange Range) const;
  /// How many statements have been found to be lost.
  unsigned lostStatements() const;

  /// Gives the identifiers in the definition of the macro with this name, if there is one.
  std::function<std::vector<llvm::StringRef>(llvm::StringRef)> MacroContents;

private:
  clang::SourceRange fileRange(clang::SourceRange Tokens) const;
  const std::string *errorIn(clang::SourceRange Range,
                             llvm::ArrayRef<clang::SourceRange> Except = {}) const;
  bool isGuessed(clang::QualType Ty) const;
  bool restsOnGuess(const clang::Stmt &Source, std::vector<clang::SourceRange> &Inner) const;
  std::optional<clang::SourceRange> droppedBefore(const clang::CompoundStmt &Block,
                                                  size_t Index) const;
  unsigned semicolonsIn(clang::SourceRange Range) const;
  Loss lose(clang::SourceRange Range, const std::string *Message);

  const clang::ASTContext &Context;
  // The locations of one file are consecutive, so a range of it is a range of these keys.
  std::map<clang::SourceLocation, std::string> Errors;
  std::set<clang::SourceLocation> Semicolons;
  std::map<clang::SourceLocation, unsigned> Lost; ///< Statements, by where each loss begins.
};

} // namespace offload::frontend
