//===- IgnoredDirectives.h - Offload directives that a build leaves off ---===//
//
// Without -fopenmp, an offloaded program reads as plain loops and has no
// findings. That is true of the build, but seldom what the user meant to ask.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Locator.h"
#include "analyzer/ir/Code.h"

#include "clang/Lex/Preprocessor.h"

namespace offload::frontend {

class IgnoredDirectives : public clang::PPCallbacks {
public:
  explicit IgnoredDirectives(const clang::Preprocessor &Reader) : Reader(Reader) {}

  void PragmaDirective(clang::SourceLocation Start,
                       clang::PragmaIntroducerKind PragmaIntroducerKind) override;
  /// The first of each kind, with the flag that would turn it on.
  std::vector<Remark> list(Locator &Places) const;

private:
  const clang::Preprocessor &Reader;
  std::map<llvm::StringRef, clang::SourceLocation> FirstByFlag;
};

} // namespace offload::frontend
