#include "analyzer/frontend/Locator.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

namespace offload::frontend {

using namespace clang;

llvm::StringRef Locator::pathOf(FileEntryRef File) const {
  llvm::SmallString<256> Path(File.getName());
  Context.getSourceManager().getFileManager().makeAbsolutePath(Path);
  return intern(absolutePath(Path));
}

Location Locator::at(SourceLocation Start) {
  const SourceManager &Sources = Context.getSourceManager();
  if (Start.isInvalid())
    return {};
  const auto [File, Offset] = Sources.getDecomposedLoc(Sources.getFileLoc(Start));
  auto [Known, IsNew] = Paths.try_emplace(File);
  if (IsNew)
    if (auto Entry = Sources.getFileEntryRefForID(File))
      Known->second = pathOf(*Entry);
  if (Known->second.empty())
    return {};
  return {.File = Known->second,
          .Line = Sources.getLineNumber(File, Offset),
          .Column = Sources.getColumnNumber(File, Offset),
          .Begin = Offset,
          .InMacro = Start.isMacroID()};
}

unsigned Locator::endLine(const Location &Where) const {
  for (const auto &[File, Path] : Paths)
    if (Path == Where.File && Where.End > Where.Begin)
      return Context.getSourceManager().getLineNumber(File, Where.End - 1);
  return Where.Line;
}

Location Locator::over(SourceRange Tokens) {
  const SourceManager &Sources = Context.getSourceManager();
  Location Where = at(Tokens.getBegin());
  if (!Where || Tokens.getEnd().isInvalid())
    return Where;
  const SourceLocation Last = Sources.getExpansionRange(Tokens.getEnd()).getEnd();
  Where.End =
      Sources.getFileOffset(Last) + Lexer::MeasureTokenLength(Last, Sources, Context.getLangOpts());
  return Where;
}

} // namespace offload::frontend
