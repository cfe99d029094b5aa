#include "analyzer/advice/rewrite/Patch.h"

namespace offload::advice::rewrite {
namespace {

constexpr size_t LineWidth = 100;
constexpr llvm::StringLiteral Blanks = " \t";

unsigned lineStart(llvm::StringRef Text, size_t Offset) { return Text.rfind('\n', Offset) + 1; }

unsigned nextLine(llvm::StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

bool continues(llvm::StringRef Text, unsigned LineEnd) {
  return Text.take_front(LineEnd).rtrim("\r\n").ends_with("\\") &&
         !Text.take_front(LineEnd).ends_with("\n\n");
}

/// Visits the preprocessor's directives in \p Over, each with what follows its '#'.
void forEachDirective(llvm::StringRef Text, ir::TextRange Over,
                      llvm::function_ref<void(ir::TextRange, llvm::StringRef)> Visit) {
  for (unsigned Begin = lineStart(Text, Over.Begin), End = 0; Begin < Over.End; Begin = End) {
    End = nextLine(Text, Begin);
    while (End < Text.size() && continues(Text, End))
      End = nextLine(Text, End);
    if (llvm::StringRef Line = Text.slice(Begin, End).ltrim(Blanks); Line.consume_front("#"))
      Visit({Begin, End}, Line.ltrim(Blanks));
  }
}

/// The line of a directive, broken before a clause or after a comma where it is too long.
std::vector<std::string> breakDirective(llvm::StringRef Line, size_t Indent) {
  std::vector<std::string> Lines{""};
  while (!Line.empty()) {
    size_t End = 0;
    for (int Parentheses = 0, Brackets = 0; End < Line.size(); ++End) {
      Parentheses += (Line[End] == '(') - (Line[End] == ')');
      Brackets += (Line[End] == '[') - (Line[End] == ']');
      if (End > 0 && Line[End] == ' ' && Brackets == 0 &&
          (Parentheses == 0 || Line[End - 1] == ','))
        break;
    }
    if (!Lines.back().empty() && Indent + Lines.back().size() + End + 2 > LineWidth) {
      Lines.back() += " \\";
      Lines.emplace_back("   ");
    }
    Lines.back() += Line.take_front(End);
    Line = Line.drop_front(End);
  }
  return Lines;
}

} // namespace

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

void Patch::add(Wrap Lines, bool IsBareBody) {
  auto IsBraced = [&](const Wrap &Each) {
    return Each.Is == Wrap::Layer::Body && Each.Over == Lines.Over;
  };
  const bool IsOneStatement = Lines.Is != Wrap::Layer::Update && Lines.Is != Wrap::Layer::Exit &&
                              Lines.Before.size() == 1 && Lines.After.empty();
  if (IsBareBody && !IsOneStatement && llvm::none_of(Wraps, IsBraced))
    Wraps.push_back({Lines.Over, Wrap::Layer::Body, {}, {}, /*Braces=*/true});
  for (Wrap &Outer : Wraps)
    Outer.Braces |= !IsOneStatement && Outer.Over == Lines.Over && Outer.Is == Wrap::Layer::Scope &&
                    Outer.After.empty();
  Wraps.push_back(std::move(Lines));
}

void Patch::reword(const Pragma &With) {
  const bool IsReplaced = llvm::any_of(
      Replacements, [&](const auto &Each) { return Each.first.holds(With.Lines.Begin); });
  if (!IsReplaced)
    replace(With.Lines, With.Words.empty()
                            ? ""
                            : layOut("#pragma omp " + With.Words, indentAt(With.Lines.End)));
}

void Patch::addMembers(unsigned ClassEnd, llvm::ArrayRef<std::string> Definitions) {
  Wrap Added{{ClassEnd, ClassEnd},
             Wrap::Layer::Update,
             {"public:", indentUnit() + "// For the code that keeps these on the device."}};
  for (const std::string &Each : Definitions)
    Added.Before.push_back(indentUnit() + Each);
  Wraps.push_back(std::move(Added));
}

/// That of the code at \p Offset: directives are often written in the first column.
std::string Patch::indentAt(unsigned Offset) const {
  const unsigned Line = lineStart(Text, nextCode(Text, lineStart(Text, Offset)));
  return Text.substr(Line).take_while([](char Next) { return Blanks.contains(Next); }).str();
}

std::string Patch::indentUnit() const {
  for (size_t Brace = Text.find('{'); Brace != llvm::StringRef::npos;
       Brace = Text.find('{', Brace + 1)) {
    const std::string Outer = indentAt(Brace), Inner = indentAt(nextLine(Text, Brace));
    if (Outer.empty() && !Inner.empty())
      return Inner;
  }
  return "  ";
}

std::string Patch::layOut(llvm::ArrayRef<std::string> Lines, const std::string &Indent) const {
  std::string Laid;
  for (const std::string &Line : Lines)
    for (const std::string &Piece :
         Line.starts_with("#") ? breakDirective(Line, Indent.size()) : std::vector{Line})
      Laid += Indent + Piece + lineEnding().str();
  return Laid;
}

std::vector<result::Edit> Patch::edits() const {
  struct Change {
    std::string Closing, Opening, Indent, Replacement;
    std::string Resumes; ///< Indents what follows Closing on its line.
    unsigned End = 0;
  };
  std::map<unsigned, Change> Changes;
  std::vector<Wrap> Nested = Wraps;
  llvm::stable_sort(Nested, [](const Wrap &A, const Wrap &B) {
    return std::tuple(A.Over.Begin, B.Over.End, A.Is) < std::tuple(B.Over.Begin, A.Over.End, B.Is);
  });
  const std::string Unit = indentUnit(), Break = lineEnding().str();
  for (Wrap &Each : Nested) {
    const unsigned Line = lineStart(Text, Each.Over.Begin);
    const bool StartsLine = Text.slice(Line, Each.Over.Begin).ltrim("\xEF\xBB\xBF \t").empty();
    const llvm::StringRef Rest = Text.slice(Each.Over.End, nextLine(Text, Each.Over.End));
    const bool EndsLine =
        Rest.ends_with("\n") && (Rest.trim().empty() || Rest.trim().starts_with("//"));
    std::string Indent = Changes[Line].Indent + indentAt(Each.Over.Begin);
    size_t Left = 0; // The indentation of the blocks that end before it does.
    for (const Wrap &Outer : llvm::ArrayRef(Nested.data(), &Each)) {
      if (!Outer.Braces || Outer.Is == Wrap::Layer::Body || !Outer.Over.holds(Each.Over.Begin))
        continue;
      if (Outer.Over.Begin > Line && !Text.slice(Line, Outer.Over.Begin).trim().empty())
        Indent += Unit;
      Left += Outer.Over.End < Each.Over.End ? Unit.size() : 0;
    }
    // What stood on the line of its `for`, `if` or brace now stands below it.
    if (const llvm::StringRef Head = Text.slice(Line, Each.Over.Begin).rtrim();
        !StartsLine && Each.Is != Wrap::Layer::Body &&
        (!Head.ends_with(";") || Head.count('{') > Head.count('}')))
      Indent += Unit;
    if (Each.Is == Wrap::Layer::Body && StartsLine)
      Indent = Changes[Line].Indent + indentAt(Text.find_last_not_of(" \t\r\n", Line));
    if (Each.Braces) {
      const unsigned HeadEnd = Text.find_last_not_of(" \t\r\n", Each.Over.Begin) + 1;
      const llvm::StringRef Head = Text.slice(lineStart(Text, HeadEnd), HeadEnd);
      if (Each.Is == Wrap::Layer::Body && Text.contains(") {") &&
          (!StartsLine || Head.find_first_of("#/") == llvm::StringRef::npos))
        Changes[HeadEnd].Closing += " {";
      else
        Each.Before.emplace_back("{");
      Each.After.insert(Each.After.begin(), "}");
    }
    Change &Start = Changes[StartsLine ? Line : Each.Over.Begin];
    if (!StartsLine && !Each.Before.empty()) {
      Start.Opening += Start.Opening.empty() ? Break : "";
      Start.Indent = Indent + (Each.Braces ? Unit : "");
      unsigned &Blank = Changes[Text.take_front(Each.Over.Begin).rtrim(Blanks).size()].End;
      Blank = std::max(Blank, Each.Over.Begin);
    }
    Start.Opening += layOut(Each.Before, Indent);
    if (!Each.After.empty()) {
      Change &End = Changes[Each.Over.End + (EndsLine ? Rest.size() : 0)];
      End.Closing.insert(EndsLine || End.Closing.empty() ? 0 : Break.size(),
                         (EndsLine || !End.Closing.empty() ? "" : Break) +
                             layOut(Each.After, Indent.substr(std::min(Left, Indent.size()))));
      if (!EndsLine) {
        End.Resumes = indentAt(Each.Over.End);
        End.End =
            std::max<unsigned>(End.End, Each.Over.End + Rest.size() - Rest.ltrim(Blanks).size());
      }
    }
    if (Each.Braces && Each.Is != Wrap::Layer::Body)
      for (unsigned Inner = StartsLine ? Line : nextLine(Text, Line); Inner < Each.Over.End;
           Inner = nextLine(Text, Inner))
        if (!llvm::StringRef("#\r\n").contains(Text[Inner]) && !continues(Text, Inner))
          Changes[Inner].Indent += Unit;
  }
  for (const auto &[Tokens, With] : Replacements) {
    Change &Own = Changes[Tokens.Begin];
    std::tie(Own.Replacement, Own.End) = std::pair(With, Tokens.End);
    Own.Indent = With.empty() ? "" : Own.Indent;
  }

  std::vector<result::Edit> Edits;
  for (const auto &[Offset, Each] : Changes) {
    const std::string New = Each.Closing + (Each.Opening.empty() ? Each.Resumes : Each.Opening) +
                            Each.Indent + Each.Replacement;
    const unsigned End = std::max(Offset, Each.End);
    if (!Edits.empty() && Offset <= Edits.back().Where.End) {
      // What one statement's end started a line for, the next one's start need not.
      std::string &Joined = Edits.back().Text;
      if (const llvm::StringRef Kept = llvm::StringRef(Joined).rtrim(Blanks);
          Kept.ends_with(Break) && New.starts_with(Break))
        Joined.resize(Kept.size() - Break.size());
      Joined += New;
      Edits.back().Where.End = std::max(Edits.back().Where.End, End);
    } else if (!New.empty() || End > Offset) {
      const unsigned Line = Text.take_front(Offset).count('\n') + 1;
      Edits.push_back({{File, Line, Offset - lineStart(Text, Offset) + 1, Offset, End}, New});
    }
  }
  return Edits;
}

std::string applyEdits(llvm::StringRef Text, llvm::ArrayRef<result::Edit> Edits) {
  std::string Edited = Text.str();
  for (const auto &[Where, New] : llvm::reverse(Edits))
    Edited.replace(Where.Begin, Where.End - Where.Begin, New);
  return Edited;
}

std::string unifiedDiff(llvm::StringRef Name, llvm::StringRef Text,
                        llvm::ArrayRef<result::Edit> Edits) {
  constexpr unsigned Context = 3;
  auto Skip = [&](unsigned Offset, unsigned Lines) {
    for (; Lines > 0 && Offset < Text.size(); --Lines)
      Offset = nextLine(Text, Offset);
    return Offset;
  };
  std::string Diff = llvm::formatv("--- a/{0}\t\n+++ b/{0}\t\n", Name), Hunk;
  auto Add = [&](char Sign, llvm::StringRef Lines) {
    unsigned Count = 0;
    for (unsigned At = 0; At < Lines.size(); At = nextLine(Lines, At), ++Count)
      Hunk += Sign + Lines.slice(At, nextLine(Lines, At)).str();
    if (Count > 0 && !Lines.ends_with("\n"))
      Hunk += "\n\\ No newline at end of file\n";
    return Count;
  };
  // Lines that are only put in leave the line after them as it is.
  auto EndOf = [&](const result::Edit &Each) {
    const auto &[Where, New] = Each;
    const bool WholeLines = lineStart(Text, Where.End) == Where.End &&
                            (New.empty() ? Where.Column == 1 : New.ends_with('\n'));
    return WholeLines ? Where.End : nextLine(Text, Where.End);
  };
  for (unsigned Growth = 0; !Edits.empty(); Hunk.clear()) {
    const unsigned FirstLine = std::max(Edits.front().Where.Line, Context + 1) - Context;
    unsigned Done = Skip(0, FirstLine - 1), Kept = 0, Old = 0, New = 0;
    while (!Edits.empty() &&
           (Hunk.empty() || Edits.front().Where.Begin <= Skip(Done, 2 * Context))) {
      const unsigned Begin = lineStart(Text, Edits.front().Where.Begin);
      Kept += Add(' ', Text.slice(Done, Begin));
      std::string Changed;
      unsigned Read = Done = Begin;
      for (; !Edits.empty() && lineStart(Text, Edits.front().Where.Begin) <= Done;
           Edits = Edits.drop_front()) {
        Changed += Text.slice(Read, Edits.front().Where.Begin).str() + Edits.front().Text;
        Read = Edits.front().Where.End;
        Done = std::max(Done, EndOf(Edits.front()));
      }
      Old += Add('-', Text.slice(Begin, Done));
      New += Add('+', Changed + Text.slice(Read, Done).str());
    }
    Kept += Add(' ', Text.slice(Done, Skip(Done, Context)));
    Diff += llvm::formatv("@@ -{0},{1} +{2},{3} @@\n{4}", FirstLine, Kept + Old, FirstLine + Growth,
                          Kept + New, Hunk);
    Growth += New - Old;
  }
  return Diff;
}

} // namespace offload::advice::rewrite
