#include "analyzer/advice/rewrite/SourceLines.h"

#include "llvm/Support/Regex.h"

namespace offload::advice::rewrite {

unsigned lineStart(llvm::StringRef Text, size_t Offset) { return Text.rfind('\n', Offset) + 1; }

unsigned nextLine(llvm::StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

bool continues(llvm::StringRef Text, unsigned LineEnd) {
  return Text.take_front(LineEnd).rtrim("\r\n").ends_with("\\") &&
         !Text.take_front(LineEnd).ends_with("\n\n");
}

/// Where the line that holds \p Offset ends, with those that are joined to it.
static unsigned nextJoinedLine(llvm::StringRef Text, size_t Offset) {
  unsigned End = nextLine(Text, Offset);
  while (End < Text.size() && continues(Text, End))
    End = nextLine(Text, End);
  return End;
}

/// Where the literal is closed that the quote at \p Open starts. A lone quote, as in the 1'000 of a
/// number or the prose under an `#if 0`, holds nothing.
static size_t closingQuote(llvm::StringRef Text, size_t Open) {
  llvm::StringRef Word = Text.take_front(Open);
  while (!Word.empty() && (llvm::isAlnum(Word.back()) || Word.back() == '_'))
    Word = Word.drop_back();
  const llvm::StringRef Prefix = Text.slice(Word.size(), Open);
  if (Text[Open] == '"' && llvm::is_contained({"R", "LR", "uR", "UR", "u8R"}, Prefix)) {
    const std::string Closing = (")" + Text.substr(Open + 1).split('(').first + "\"").str();
    const size_t At = Text.find(Closing, Open);
    return At == llvm::StringRef::npos ? Open : At + Closing.size() - 1;
  }
  if (Text[Open] == '"' || llvm::is_contained({"", "L", "u", "U", "u8", "case", "return"}, Prefix))
    for (size_t At = Open + 1, End = nextJoinedLine(Text, Open); At < End;
         At += Text[At] == '\\' ? 2 : 1)
      if (Text[At] == Text[Open])
        return At;
  return Open;
}

std::string blankComments(llvm::StringRef Text) {
  std::string Code = Text.str();
  auto Blank = [&](size_t Begin, size_t End) {
    Code.replace(Begin, End - Begin, End - Begin, ' ');
  };
  for (size_t At = 0, End = 0; (At = Text.find_first_of("/\"'", End)) < Text.size();) {
    End = At + 1;
    if (Text.substr(At).starts_with("/*")) {
      End = std::min(Text.find("*/", At + 2), Text.size() - 2) + 2;
      Blank(At, End);
    } else if (Text.substr(At).starts_with("//")) {
      End = Text.take_front(nextJoinedLine(Text, At)).rtrim("\r\n").size();
      Blank(At, End);
    } else if (const size_t Close = Text[At] == '/' ? At : closingQuote(Text, At); Close > At) {
      Blank(At + 1, Close);
      End = Close + 1;
    }
  }
  return Code;
}

/// Visits the preprocessor's directives in \p Over, each with what follows its '#'.
static void forEachDirective(llvm::StringRef Text, ir::TextRange Over,
                             llvm::function_ref<void(ir::TextRange, llvm::StringRef)> Visit) {
  for (unsigned Begin = lineStart(Text, Over.Begin), End = 0; Begin < Over.End; Begin = End) {
    End = nextJoinedLine(Text, Begin);
    if (llvm::StringRef Line = Text.slice(Begin, End).ltrim(Blanks); Line.consume_front("#"))
      Visit({Begin, End}, Line.ltrim(Blanks));
  }
}

std::vector<Pragma> findPragmas(llvm::StringRef Text, ir::TextRange Over) {
  std::vector<Pragma> Found;
  forEachDirective(Text, Over, [&](ir::TextRange Lines, llvm::StringRef Directive) {
    llvm::SmallVector<llvm::StringRef> Words;
    llvm::SplitString(Directive, Words, " \t\r\n\\");
    if (Words.size() > 2 && Words[0] == "pragma" && Words[1] == "omp")
      Found.push_back({Lines, llvm::join(llvm::drop_begin(Words, 2), " ")});
  });
  return Found;
}

ir::TextRange withOwnConditional(llvm::StringRef Text, ir::TextRange Lines) {
  const ir::TextRange Wider{lineStart(Text, std::max(Lines.Begin, 1U) - 1),
                            nextLine(Text, Lines.End)};
  std::vector<llvm::StringRef> Directives;
  forEachDirective(Text, Wider, [&](ir::TextRange, llvm::StringRef StringRef) {
    Directives.push_back(StringRef);
  });
  return Directives.size() == 3 && Directives.front().starts_with("if") &&
                 Directives.back().starts_with("endif")
             ? Wider
             : Lines;
}

unsigned nextCode(llvm::StringRef Text, unsigned Offset) {
  for (; Offset < Text.size(); Offset = nextLine(Text, Offset))
    if (const llvm::StringRef Line = Text.slice(Offset, nextLine(Text, Offset)).trim();
        !Line.empty() && !Line.starts_with("#") && !continues(Text, Offset))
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
    if (!Above.empty() && !Above.starts_with("#"))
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

bool precedesCase(llvm::StringRef Text, unsigned Offset) {
  std::string Outermost = " ";
  for (int Depth = 0; Offset < Text.size() && Depth >= 0; ++Offset) {
    if (Depth == 0)
      Outermost += Text[Offset];
    Depth += (Text[Offset] == '{') - (Text[Offset] == '}');
  }
  return llvm::Regex("[^[:alnum:]_](case[^[:alnum:]_]|default *:)").match(Outermost);
}

} // namespace offload::advice::rewrite
