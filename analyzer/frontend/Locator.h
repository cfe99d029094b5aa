//===- Locator.h - Clang's source locations as the IR's -------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include "clang/AST/ASTContext.h"

namespace offload::frontend {

class Locator {
public:
  explicit Locator(const clang::ASTContext &Context) : Context(Context) {}

  /// For text in a macro's body, the place where the macro is used.
  Location at(clang::SourceLocation Start);
  /// With its end, as an edit needs. \p Tokens ends at the start of its last token.
  Location over(clang::SourceRange Tokens);
  unsigned endLine(const Location &Where) const;
  llvm::StringRef pathOf(clang::FileEntryRef File) const;

private:
  const clang::ASTContext &Context;
  llvm::DenseMap<clang::FileID, llvm::StringRef> Paths;
};

} // namespace offload::frontend
