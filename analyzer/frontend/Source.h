//===- Source.h - Small questions about Clang's statements and names ------===//

#pragma once

#include "clang/AST/StmtCXX.h"

namespace offload::frontend {

/// Empty for null, and for an operator or a constructor, on which getName() would assert.
inline llvm::StringRef identifierOf(const clang::NamedDecl *Decl) {
  return Decl && Decl->getIdentifier() ? Decl->getName() : "";
}

/// The function that \p Source calls by name; null if it is no such call.
inline const clang::FunctionDecl *calleeOf(const clang::Stmt &Source) {
  const auto *Called = llvm::dyn_cast<clang::CallExpr>(&Source);
  return Called ? Called->getDirectCallee() : nullptr;
}

inline bool isLoop(const clang::Stmt *Source) {
  return llvm::isa_and_nonnull<clang::ForStmt, clang::CXXForRangeStmt, clang::WhileStmt,
                               clang::DoStmt>(Source);
}

/// The expression of \p Function's body, if that is one `return`.
inline const clang::Expr *onlyResultOf(const clang::FunctionDecl &Function) {
  const auto *Block = llvm::dyn_cast_or_null<clang::CompoundStmt>(Function.getBody());
  const auto *Only = Block && Block->size() == 1
                         ? llvm::dyn_cast<clang::ReturnStmt>(Block->body_front())
                         : nullptr;
  return Only ? Only->getRetValue() : nullptr;
}

} // namespace offload::frontend
