#include "analyzer/advice/rewrite/SourceLines.h"

namespace offload::advice::rewrite {

unsigned lineStart(llvm::StringRef Text, size_t Offset) { return Text.rfind('\n', Offset) + 1; }

unsigned nextLine(llvm::StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

bool continues(llvm::StringRef Text, unsigned LineEnd) {
  return Text.take_front(LineEnd).rtrim("\r\n").ends_with("\\") &&
         !Text.take_front(LineEnd).ends_with("\n\n");
}

/// Visits the preprocessor's directives in \p Over, each with what follows its '#'.
static void forEachDirective(llvm::StringRef Text, ir::TextRange Over,
                             llvm::function_ref<void(ir::TextRange, llvm::StringRef)> Visit) {
  for (unsigned Begin = lineStart(Text, Over.Begin), End = 0; Begin < Over.End; Begin = End) {
    End = nextLine(Text, Begin);
    while (End < Text.size() && continues(Text, End))
      End = nextLine(Text, End);
    if (llvm::StringRef Line = Text.slice(Begin, End).ltrim(Blanks); Line.consume_front("#"))
      Visit({Begin, End}, Line.ltrim(Blanks));
  }
}

std::vector<Pragma> findPragmas(llvm::StringRef Text, ir::TextRange Over) {
  std::vector<Pragma> Found;
  forEachDirective(Text, Over, [&](ir::TextRange Lines, llvm::StringRef Directive) {
    llvm::SmallVector<llvm::StringRef> Words;
    llvm::SplitString(Directive.split("//").first.split("/*").first, Words, " \t\r\n\\");
    if (Words.size() > 2 && Words[0] == "pragma" && Words[1] == "omp")
      Found.push_back({Lines, llvm::join(llvm::drop_begin(Words, 2), " ")});
  });
  return Found;
}

ir::TextRange withOwnConditional(llvm::StringRef Text, ir::TextRange Lines) {
  const ir::TextRange Wider{lineStart(Text, std::max(Lines.Begin, 1U) - 1),
                            nextLine(Text, Lines.End)};
  std::vector<llvm::StringRef> Directives;
  forEachDirective(Text, Wider,
                   [&](ir::TextRange, llvm::StringRef Each) { Directives.push_back(Each); });
  return Directives.size() == 3 && Directives.front().starts_with("if") &&
                 Directives.back().starts_with("endif")
             ? Wider
             : Lines;
}

unsigned nextCode(llvm::StringRef Text, unsigned Offset) {
  for (; Offset < Text.size(); Offset = nextLine(Text, Offset))
    if (const llvm::StringRef Line = Text.slice(Offset, nextLine(Text, Offset)).trim();
        !Line.empty() && !Line.starts_with("#") && !Line.starts_with("//") &&
        !continues(Text, Offset))
      return Line.data() - Text.data();
  return Offset;
}

unsigned startWithPragmas(llvm::StringRef Text, unsigned Offset) {
  unsigned Start = Offset;
  for (unsigned Line = lineStart(Text, Offset);
       Line > 0 && Text.slice(Line, Start).trim().empty();) {
    const unsigned Below = Line;
    do
      Line = lineStart(Text, Line - 1);
    while (Line > 0 && continues(Text, Line));
    const llvm::StringRef Above = Text.slice(Line, Below).trim();
    if (!Above.empty() && !Above.starts_with("#") && !Above.starts_with("//"))
      break;
    Start = Line;
  }
  const std::vector<Pragma> Found = findPragmas(Text, {Start, Offset});
  if (Found.empty())
    return Offset;
  unsigned First = Found.front().Lines.Begin;
  while (First > Start && !hasWholeConditionals(Text, {First, Offset}))
    First = lineStart(Text, First - 1);
  return Text.find_first_not_of(Blanks, First);
}

bool hasWholeConditionals(llvm::StringRef Text, ir::TextRange Over) {
  int Open = 0;
  bool Whole = true;
  forEachDirective(Text, Over, [&](ir::TextRange, llvm::StringRef Directive) {
    Whole &= Open > 0 || !(Directive.starts_with("el") || Directive.starts_with("endif"));
    Open += Directive.starts_with("if") - Directive.starts_with("endif");
  });
  return Whole && Open == 0;
}

} // namespace offload::advice::rewrite
