#include "analyzer/frontend/IgnoredDirectives.h"

#include "llvm/ADT/StringExtras.h"

namespace offload::frontend {

void IgnoredDirectives::PragmaDirective(clang::SourceLocation Start,
                                        clang::PragmaIntroducerKind PragmaIntroducerKind) {
  const clang::SourceManager &Sources = Reader.getSourceManager();
  if (PragmaIntroducerKind != clang::PIK_HashPragma || Sources.isInSystemHeader(Start))
    return;
  const auto [File, Offset] = Sources.getDecomposedLoc(Start);
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Sources.getBufferData(File).substr(Offset).split('\n').first, Words, "# \t\r");
  if (Words.size() < 3)
    return;
  if (Words[1] == "omp" && Words[2] == "target" && !Reader.getLangOpts().OpenMP)
    FirstByFlag.try_emplace("-fopenmp", Start);
  if (Words[1] == "acc" && !Reader.getLangOpts().OpenACC)
    FirstByFlag.try_emplace("-fopenacc", Start);
}

std::vector<Remark> IgnoredDirectives::list(Locator &Places) const {
  std::vector<Remark> Found;
  for (const auto &[Flag, Start] : FirstByFlag)
    Found.push_back({Places.at(Start), Flag.str()});
  return Found;
}

} // namespace offload::frontend
