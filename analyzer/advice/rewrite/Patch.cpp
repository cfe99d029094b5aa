#include "analyzer/advice/rewrite/Patch.h"

namespace offload::advice::rewrite {
namespace {

constexpr size_t LineWidth = 100;
constexpr llvm::StringLiteral Blanks = " \t";

/// Whether the line that ends at \p LineEnd is joined to the next by a backslash.
bool continues(llvm::StringRef Text, unsigned LineEnd) {
  return Text.take_front(LineEnd).rtrim("\r\n").ends_with("\\") &&
         !Text.take_front(LineEnd).ends_with("\n\n");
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

void Patch::add(Wrap Lines, bool IsBareBody) {
  auto IsBraced = [&](const Wrap &Wrap) {
    return Wrap.Kind == Wrap::Layer::Body && Wrap.Over == Lines.Over;
  };
  const bool IsOneStatement =
      (Lines.Kind == Wrap::Layer::Scope || Lines.Kind == Wrap::Layer::Directive) &&
      Lines.Before.size() == 1 && Lines.After.empty();
  if (IsBareBody && !IsOneStatement && llvm::none_of(Wraps, IsBraced))
    Wraps.push_back({Lines.Over, Wrap::Layer::Body, {}, {}, /*Braces=*/true});
  for (Wrap &Outer : Wraps)
    Outer.Braces |= !IsOneStatement && Outer.Over == Lines.Over &&
                    Outer.Kind == Wrap::Layer::Scope && Outer.After.empty();
  Wraps.push_back(std::move(Lines));
}

void Patch::remove(ir::TextRange Over) {
  const ir::TextRange Lines{lineStart(Text, Over.Begin), nextLine(Text, Over.End)};
  const bool IsAlone = Text.slice(Lines.Begin, Over.Begin).trim().empty() &&
                       Text.slice(withTrailingComment(Over).End, Lines.End).trim().empty();
  replace(IsAlone ? Lines : Over, "");
}

std::vector<std::string> Patch::excerpt(ir::TextRange Over,
                                        const std::map<ir::TextRange, std::string> &Changes) const {
  std::string Changed;
  unsigned From = Over.Begin;
  for (const auto &[Tokens, New] : Changes)
    if (From <= Tokens.Begin && Tokens.End <= Over.End) {
      Changed += Text.slice(From, Tokens.Begin).str() + New;
      From = Tokens.End;
    }
  Changed += Text.slice(From, Over.End);
  return fromMargin(Changed, Over.Begin);
}

std::vector<std::string> Patch::fromMargin(llvm::StringRef Code, unsigned Offset) const {
  const std::string Indent = indentAt(Offset);
  std::vector<std::string> Lines;
  for (llvm::StringRef Line : llvm::split(Code, '\n')) {
    Line.consume_front(Indent);
    Lines.push_back(Line.rtrim().str());
  }
  return Lines;
}

std::vector<std::string> Patch::commentsIn(ir::TextRange Gap) const {
  const llvm::StringRef Comments = Text.slice(Gap.Begin, Gap.End).trim();
  const auto Begin = static_cast<unsigned>(Comments.data() - Text.data());
  return Comments.empty() ? std::vector<std::string>()
                          : excerpt({Begin, Begin + static_cast<unsigned>(Comments.size())});
}

ir::TextRange Patch::withTrailingComment(ir::TextRange Over) const {
  const llvm::StringRef Rest = Text.slice(Over.End, nextLine(Text, Over.End)).rtrim(),
                        Comment = Rest.ltrim();
  const bool IsComment = (Comment.starts_with("//") && !Comment.ends_with("\\")) ||
                         (Comment.starts_with("/*") && Comment.find("*/") + 2 == Comment.size());
  return {Over.Begin, Over.End + static_cast<unsigned>(IsComment ? Rest.size() : 0)};
}

void Patch::addBefore(unsigned Start, std::vector<std::string> Lines) {
  auto LineAbove = [&] {
    return Text.slice(lineStart(Text, lineStart(Text, Start) - 1), lineStart(Text, Start)).trim();
  };
  auto IsComment = [](llvm::StringRef Line) {
    return Line.starts_with("//") || (Line.starts_with("/*") && Line.ends_with("*/"));
  };
  while (lineStart(Text, Start) > 0 && Text.slice(lineStart(Text, Start), Start).trim().empty() &&
         IsComment(LineAbove()))
    Start = lineStart(Text, lineStart(Text, Start) - 1);
  Wraps.push_back(
      {{Start, static_cast<unsigned>(Text.size())}, Wrap::Layer::Guard, std::move(Lines)});
}

void Patch::append(llvm::ArrayRef<std::string> Lines) {
  const unsigned End = Text.size();
  replace({End, End}, (Text.ends_with("\n") ? "" : lineEnding().str()) + layOut(Lines, ""));
}

void Patch::addMembers(unsigned ClassEnd, llvm::ArrayRef<std::string> Definitions) {
  Wrap Added{{ClassEnd, ClassEnd},
             Wrap::Layer::Update,
             {"public:", indentUnit() + "// For the code that keeps these on the device."}};
  for (const std::string &Definition : Definitions)
    Added.Before.push_back(indentUnit() + Definition);
  Wraps.push_back(std::move(Added));
}

/// That of the code at \p Offset: directives are often written in the first column.
std::string Patch::indentAt(unsigned Offset) const {
  unsigned Line = lineStart(Text, Offset);
  auto HasNoCode = [&](llvm::StringRef Own) {
    return Own.empty() || Own.starts_with("#") || continues(Text, Line);
  };
  while (Line < Text.size() && HasNoCode(Text.slice(Line, nextLine(Text, Line)).trim()))
    Line = nextLine(Text, Line);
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
  for (const llvm::StringRef Whole : Lines) {
    const llvm::StringRef Line = Whole.ltrim(Blanks);
    const std::string Own = Indent + Whole.drop_back(Line.size()).str();
    for (const std::string &Piece : Line.starts_with("#") && !Line.ends_with("\\")
                                        ? breakDirective(Line, Own.size())
                                        : std::vector{Line.str()})
      Laid += (Piece.empty() ? "" : Own) + Piece + lineEnding().str();
  }
  return Laid;
}

/// Turns wraps and replacements into what changes at each offset, and that into edits.
class Patch::Typesetter {
public:
  explicit Typesetter(const Patch &Patch)
      : Owner(Patch), Text(Patch.Text), Unit(Patch.indentUnit()), Break(Patch.lineEnding()) {}

  /// \p Earlier are the wraps before it, in order of their starts and from the outside in.
  void wrap(Wrap Own, llvm::ArrayRef<Wrap> Earlier) {
    const std::string Indent = indentOf(Own, Earlier);
    if (Own.Braces)
      addBraces(Own);
    open(Own, Indent);
    if (!Own.After.empty())
      close(Own, Indent.substr(std::min(indentEndingIn(Own, Earlier), Indent.size())));
    if (indents(Own))
      indentInside(Own);
  }

  void replace(ir::TextRange Tokens, const std::string &Replacement) {
    if (Tokens.Begin < Tokens.End)
      for (Change &Inside : llvm::make_second_range(llvm::make_range(
               Changes.upper_bound(Tokens.Begin), Changes.lower_bound(Tokens.End))))
        Inside.Indent.clear();
    Change &Own = Changes[Tokens.Begin];
    Own.Replacement = Replacement;
    Own.End = Tokens.End;
    if (Replacement.empty())
      Own.Indent.clear();
  }

  std::vector<result::Edit> edits() const {
    std::vector<result::Edit> Edits;
    for (const auto &[Offset, Change] : Changes) {
      const std::string New = Change.text();
      const unsigned End = std::max(Offset, Change.End);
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
        Edits.push_back(
            {{Owner.File, Line, Offset - lineStart(Text, Offset) + 1, Offset, End}, New});
      }
    }
    return Edits;
  }

private:
  /// What takes the place of the text from some offset up to End.
  struct Change {
    std::string Closing, Opening, Indent, Replacement;
    std::string Resumes; ///< Indents what follows Closing on its line.
    unsigned End = 0;

    std::string text() const {
      return Closing + (Opening.empty() ? Resumes : Opening) + Indent + Replacement;
    }
  };

  /// The body of a loop or branch is indented already.
  static bool indents(const Wrap &Wrap) { return Wrap.Braces && Wrap.Kind != Wrap::Layer::Body; }

  bool startsLine(const Wrap &Own) const {
    return Text.slice(lineStart(Text, Own.Over.Begin), Own.Over.Begin)
        .ltrim("\xEF\xBB\xBF \t")
        .empty();
  }

  std::string indentOf(const Wrap &Own, llvm::ArrayRef<Wrap> Earlier) {
    const unsigned Line = lineStart(Text, Own.Over.Begin);
    if (Own.Kind == Wrap::Layer::Body && startsLine(Own))
      return Changes[Line].Indent + Owner.indentAt(Text.find_last_not_of(" \t\r\n", Line));
    std::string Indent = Changes[Line].Indent + Owner.indentAt(Own.Over.Begin);
    for (const Wrap &Outer : Earlier)
      if (indents(Outer) && Outer.Over.holds(Own.Over.Begin) && Outer.Over.Begin > Line &&
          !Text.slice(Line, Outer.Over.Begin).trim().empty())
        Indent += Unit;
    // What stood on the line of its `for`, `if` or brace now stands below it.
    if (const llvm::StringRef Head = Text.slice(Line, Own.Over.Begin).rtrim();
        !startsLine(Own) && Own.Kind != Wrap::Layer::Body &&
        (!Head.ends_with(";") || Head.count('{') > Head.count('}')))
      Indent += Unit;
    return Indent;
  }

  /// The indentation of the blocks that hold the start of \p Own, and end before it does.
  size_t indentEndingIn(const Wrap &Own, llvm::ArrayRef<Wrap> Earlier) const {
    return Unit.size() * llvm::count_if(Earlier, [&](const Wrap &Outer) {
             return indents(Outer) && Outer.Over.holds(Own.Over.Begin) &&
                    Outer.Over.End < Own.Over.End;
           });
  }

  /// A body's brace follows its head if the file writes them so, and no comment is in the way.
  void addBraces(Wrap &Own) {
    const unsigned HeadEnd = Text.find_last_not_of(" \t\r\n", Own.Over.Begin) + 1;
    const llvm::StringRef Head = Text.slice(lineStart(Text, HeadEnd), HeadEnd);
    if (Own.Kind == Wrap::Layer::Body && Text.contains(") {") &&
        (!startsLine(Own) || Head.find_first_of("#/") == llvm::StringRef::npos))
      Changes[HeadEnd].Closing += " {";
    else
      Own.Before.emplace_back("{");
    Own.After.insert(Own.After.begin(), "}");
  }

  void open(const Wrap &Own, const std::string &Indent) {
    const unsigned Begin = Own.Over.Begin;
    Change &Start = Changes[startsLine(Own) ? lineStart(Text, Begin) : Begin];
    if (!startsLine(Own) && !Own.Before.empty()) {
      if (Start.Opening.empty())
        Start.Opening = Break;
      Start.Indent = Indent + (Own.Braces ? Unit : "");
      unsigned &BlanksEnd = Changes[Text.take_front(Begin).rtrim(Blanks).size()].End;
      BlanksEnd = std::max(BlanksEnd, Begin);
    }
    Start.Opening += Owner.layOut(Own.Before, Indent);
  }

  /// Outer wraps come first, so these lines go before those that are there.
  void close(const Wrap &Own, const std::string &Indent) {
    const std::string Lines = Owner.layOut(Own.After, Indent);
    const llvm::StringRef Rest = Text.slice(Own.Over.End, nextLine(Text, Own.Over.End));
    if (Rest.ends_with("\n") && (Rest.trim().empty() || Rest.trim().starts_with("//"))) {
      Changes[Own.Over.End + Rest.size()].Closing.insert(0, Lines);
      return;
    }
    Change &End = Changes[Own.Over.End];
    if (End.Closing.empty())
      End.Closing = Break;
    End.Closing.insert(Break.size(), Lines);
    End.Resumes = Owner.indentAt(Own.Over.End);
    End.End = std::max<unsigned>(End.End, Own.Over.End + Rest.size() - Rest.ltrim(Blanks).size());
  }

  void indentInside(const Wrap &Own) {
    const unsigned First = lineStart(Text, Own.Over.Begin);
    for (unsigned Line = startsLine(Own) ? First : nextLine(Text, First); Line < Own.Over.End;
         Line = nextLine(Text, Line))
      if (!llvm::StringRef("#\r\n").contains(Text[Line]) && !continues(Text, Line))
        Changes[Line].Indent += Unit;
  }

  const Patch &Owner;
  const llvm::StringRef Text;
  const std::string Unit, Break;
  std::map<unsigned, Change> Changes;
};

std::vector<result::Edit> Patch::edits() const {
  std::vector<Wrap> Nested = Wraps;
  llvm::stable_sort(Nested, [](const Wrap &A, const Wrap &B) {
    return std::tuple(A.Over.Begin, B.Over.End, A.Kind) <
           std::tuple(B.Over.Begin, A.Over.End, B.Kind);
  });
  Typesetter Page(*this);
  for (const auto &[Index, Wrap] : llvm::enumerate(Nested))
    Page.wrap(Wrap, llvm::ArrayRef(Nested).take_front(Index));
  for (const auto &[Tokens, Replacement] : Replacements)
    Page.replace(Tokens, Replacement);
  return Page.edits();
}

} // namespace offload::advice::rewrite
