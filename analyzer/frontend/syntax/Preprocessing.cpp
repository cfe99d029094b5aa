#include "analyzer/frontend/syntax/Preprocessing.h"

#include "clang/Lex/Lexer.h"

namespace offload::frontend::syntax {

using namespace clang;

static void lexInto(LexedFile &Out, FileID File, const SourceManager &Sources,
                    const LangOptions &Language) {
  const llvm::StringRef Text = Sources.getBufferData(File);
  Lexer Raw(Sources.getLocForStartOfFile(File), Language, Text.begin(), Text.begin(), Text.end());
  bool InLine = false;
  Token Next;
  for (Raw.LexFromRawLexer(Next); Next.isNot(tok::eof); Raw.LexFromRawLexer(Next)) {
    const unsigned Offset = Sources.getFileOffset(Next.getLocation());
    const RawToken Read{Next.getKind(), Text.substr(Offset, Next.getLength()), Offset};
    if (Next.is(tok::eod)) {
      InLine = false;
      Out.Lines.back().Over.End = std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
    } else if (InLine) {
      Out.Lines.back().Words.push_back(Read);
    } else if (Next.is(tok::hash) && Next.isAtStartOfLine()) {
      InLine = true;
      Raw.setParsingPreprocessorDirective(true);
      const unsigned Start = Text.take_front(Offset).rtrim(" \t").size();
      Out.Lines.push_back({{Start, static_cast<unsigned>(Text.size())}});
    } else {
      Out.Tokens.push_back(Read);
    }
  }
}

static MacroTest testOf(const PreprocessorLine &Line) {
  MacroTest Test;
  const llvm::ArrayRef<RawToken> Words = llvm::ArrayRef(Line.Words).drop_front();
  for (const RawToken &Word : Words) {
    if (&Word != Words.data() && (&Word - 1)->end() != Word.Offset)
      Test.Text += ' ';
    Test.Text += Word.Text;
    if (Word.isWord() && Word.Text != "defined")
      Test.Macros.push_back(Word.Text);
  }
  if (const llvm::StringRef Name = Line.Words.front().Text; Name.ends_with("def"))
    Test.Text = (Name.ends_with("ndef") ? "!defined(" : "defined(") + Test.Text + ")";
  return Test;
}

static void findGroups(LexedFile &File) {
  std::vector<size_t> Open;
  for (const PreprocessorLine &Line : File.Lines) {
    const llvm::StringRef Name = Line.Words.empty() ? "" : Line.Words.front().Text;
    if (Name.starts_with("if")) {
      Open.push_back(File.Groups.size());
      File.Groups.push_back({Line.Over});
      const PreprocessorLine *Define = &Line + 1;
      File.Groups.back().IsIncludeGuard = &Line == File.Lines.data() && File.Lines.size() > 1 &&
                                          Define->Words.size() > 1 && !File.Tokens.empty() &&
                                          Define->Words[0].Text == "define" &&
                                          File.Tokens.front().Offset > Line.Over.Begin;
    } else if (Open.empty() || !(Name.starts_with("el") || Name == "endif")) {
      continue;
    }
    ConditionalGroup &Group = File.Groups[Open.back()];
    if (!Group.Arms.empty())
      Group.Arms.back().End = Line.Over.Begin;
    Group.Over.End = Line.Over.End;
    if (Name == "endif") {
      Group.IsIncludeGuard &= Group.Over.End > File.Tokens.back().Offset;
      Open.pop_back();
      continue;
    }
    Group.Arms.push_back({Line.Over.End, Line.Over.End});
    if (Name != "else")
      Group.Tests.push_back(testOf(Line));
  }
}

const LexedFile &Preprocessing::lexed(FileID File) {
  const auto [Entry, IsNew] = Files.try_emplace(File);
  if (IsNew) {
    LexedFile &Made = Entry->second;
    lexInto(Made, File, Macros.getSourceManager(), Macros.getLangOpts());
    if (Made.Tokens.empty()) // A header of nothing but macros still ends somewhere.
      Made.Tokens.push_back({tok::eof, "", Made.Lines.empty() ? 0 : Made.Lines.back().Over.Begin});
    findGroups(Made);
  }
  return Entry->second;
}

llvm::ArrayRef<RawToken> LexedFile::tokensIn(ir::TextRange Over) const {
  auto FirstFrom = [&](unsigned Offset) {
    return llvm::partition_point(llvm::ArrayRef(Tokens),
                                 [&](const RawToken &Token) { return Token.Offset < Offset; });
  };
  return {FirstFrom(Over.Begin), FirstFrom(std::max(Over.Begin, Over.End))};
}

llvm::ArrayRef<PreprocessorLine> LexedFile::linesIn(ir::TextRange Over) const {
  auto FirstFrom = [&](unsigned Offset) {
    return llvm::partition_point(llvm::ArrayRef(Lines), [&](const PreprocessorLine &Line) {
      return Line.Over.Begin < Offset;
    });
  };
  return {FirstFrom(Over.Begin), FirstFrom(std::max(Over.Begin, Over.End))};
}

std::vector<const ConditionalGroup *> LexedFile::groupsAround(unsigned Offset) const {
  std::vector<const ConditionalGroup *> Around;
  for (const ConditionalGroup &Group : Groups)
    if (!Group.IsIncludeGuard && Group.Over.Begin < Offset && Offset < Group.Over.End)
      Around.push_back(&Group);
  return Around;
}

unsigned LexedFile::armAt(unsigned Offset) const {
  unsigned Innermost = 0;
  for (const ConditionalGroup *Group : groupsAround(Offset))
    for (const ir::TextRange Arm : Group->Arms)
      Innermost = Arm.holds(Offset) ? Arm.Begin : Innermost;
  return Innermost;
}

const MacroInfo *Preprocessing::macroAt(llvm::StringRef Name, SourceLocation Where) const {
  const auto Known = Macros.getIdentifierTable().find(Name);
  if (Known == Macros.getIdentifierTable().end() || !Known->second->hadMacroDefinition())
    return nullptr;
  return Macros.getMacroDefinitionAtLoc(Known->second, Where).getMacroInfo();
}

std::optional<int64_t> Preprocessing::integerOf(const MacroInfo &Macro) const {
  llvm::ArrayRef<Token> Body = Macro.tokens();
  while (Body.size() > 2 && Body.front().is(tok::l_paren) && Body.back().is(tok::r_paren))
    Body = Body.drop_front().drop_back();
  int64_t Value = 0;
  if (Macro.isFunctionLike() || Body.size() != 1 || Body.front().isNot(tok::numeric_constant) ||
      llvm::StringRef(Macros.getSpelling(Body.front())).rtrim("uUlL").getAsInteger(0, Value))
    return std::nullopt;
  return Value;
}

bool Preprocessing::isConditional(SourceLocation Where) {
  const auto [File, Offset] = Macros.getSourceManager().getDecomposedLoc(Where);
  return llvm::any_of(lexed(File).groupsAround(Offset), [](const ConditionalGroup *Group) {
    return llvm::any_of(Group->Tests, [](const MacroTest &Test) { return !Test.Macros.empty(); });
  });
}

bool Preprocessing::isConfigurable(const MacroInfo &Macro) {
  return Macros.getSourceManager().isWrittenInCommandLineFile(Macro.getDefinitionLoc()) ||
         isConditional(Macro.getDefinitionLoc());
}

static llvm::StringRef nameDefinedBy(const PreprocessorLine &Line) {
  return Line.Words.size() > 1 && Line.Words[0].Text == "define" ? Line.Words[1].Text : "";
}

std::vector<std::string> Preprocessing::requirementsOfAlternative(SourceLocation Where) {
  const auto [File, Offset] = Macros.getSourceManager().getDecomposedLoc(Where);
  const LexedFile &Text = lexed(File);
  const llvm::ArrayRef<PreprocessorLine> Before = Text.linesIn({0, Offset});
  const llvm::StringRef Name = Before.empty() ? "" : nameDefinedBy(Before.back());
  const auto Around = Text.groupsAround(Offset);
  if (Name.empty() || Around.empty() ||
      llvm::count_if(Text.linesIn(Around.front()->Over),
                     [&](const PreprocessorLine &Line) { return nameDefinedBy(Line) == Name; }) < 2)
    return {};
  std::vector<std::string> Requires = requirementsAround(Where);
  // It is defined by now, whatever an `#ifndef` around it has found.
  llvm::erase(Requires, ("!defined(" + Name + ")").str());
  return Requires;
}

llvm::SmallVector<SourceLocation, 2> Preprocessing::macrosThatGive(SourceRange Tokens) const {
  const SourceManager &Sources = Macros.getSourceManager();
  llvm::SmallVector<SourceLocation, 2> Names;
  SourceLocation First = Tokens.getBegin(), Last = Tokens.getEnd();
  auto PastToken = [&](SourceLocation At) {
    return At.getLocWithOffset(static_cast<int>(wordAt(At).size()));
  };
  while (First.isMacroID() && Last.isMacroID()) {
    if (Sources.isMacroArgExpansion(First) && Sources.isMacroArgExpansion(Last)) {
      if (Sources.getImmediateExpansionRange(First).getBegin() !=
          Sources.getImmediateExpansionRange(Last).getBegin())
        break;
      First = Sources.getImmediateSpellingLoc(First);
      Last = Sources.getImmediateSpellingLoc(Last);
      continue;
    }
    // `A * B` starts and ends in macros that lie within its own.
    const bool IsFirstInner = Sources.getFileID(Last) < Sources.getFileID(First);
    if (Sources.getFileID(First) != Sources.getFileID(Last)) {
      SourceLocation &Inner = IsFirstInner ? First : Last;
      if (IsFirstInner ? !Sources.isAtStartOfImmediateMacroExpansion(First, &Inner)
                       : !Sources.isAtEndOfImmediateMacroExpansion(PastToken(Last), &Inner))
        break;
      continue;
    }
    if (!Sources.isAtStartOfImmediateMacroExpansion(First, &First) ||
        !Sources.isAtEndOfImmediateMacroExpansion(PastToken(Last), &Last))
      break;
    if (First == Last)
      Names.push_back(First);
  }
  return Names;
}

llvm::StringRef Preprocessing::wordAt(SourceLocation Where) const {
  const SourceManager &Sources = Macros.getSourceManager();
  const SourceLocation Spelling = Sources.getSpellingLoc(Where);
  return {Sources.getCharacterData(Spelling),
          Lexer::MeasureTokenLength(Spelling, Sources, Macros.getLangOpts())};
}

std::vector<std::string> Preprocessing::requirementsAround(SourceLocation Where) {
  std::vector<std::string> Requires;
  const auto [File, Offset] = Macros.getSourceManager().getDecomposedLoc(Where);
  for (const ConditionalGroup *Group : lexed(File).groupsAround(Offset))
    for (const auto &[Arm, Test] : llvm::zip(Group->Arms, Group->Tests))
      if (Arm.Begin <= Offset)
        llvm::append_range(
            Requires, requirementsOn(Test, Arm.holds(Offset),
                                     Macros.getSourceManager().getComposedLoc(File, Arm.Begin)));
  return Requires;
}

/// Without OpenMP a port does nothing, and the language is no option of the build.
static bool isGiven(llvm::StringRef Name, const MacroInfo *Macro) {
  return Name == "__cplusplus" || Name.starts_with("__has_") || (Macro && Name == "_OPENMP");
}

/// \p Text, or its negation, as an operand of `&&`.
static std::string asOperand(llvm::StringRef Text, bool Holds) {
  if (Text.find_first_of(" &|<>=?^") != llvm::StringRef::npos)
    return ((Holds ? "(" : "!(") + Text + ")").str();
  return Holds || Text.consume_front("!") ? Text.str() : "!" + Text.str();
}

std::vector<std::string> Preprocessing::requirementsOn(const MacroTest &Test,
                                                       std::optional<bool> Holds,
                                                       SourceLocation Where) const {
  const SourceManager &Sources = Macros.getSourceManager();
  // The test itself lets other compilers and libraries pass, where it means the same in every file.
  std::string Unless;
  const bool IsRepeatable = llvm::all_of(Test.Macros, [&](llvm::StringRef Name) {
    const MacroInfo *Macro = macroAt(Name, Where);
    if (!Macro || Sources.isInPredefinedFile(Macro->getDefinitionLoc()))
      return !isGiven(Name, Macro) && Name != "_OPENMP";
    Unless += ("!defined(" + Name + ") || ").str();
    return Sources.isInSystemHeader(Macro->getDefinitionLoc()) && !Macro->isFunctionLike();
  });
  if (Holds && IsRepeatable && !Test.Macros.empty())
    return {Unless.empty() ? asOperand(Test.Text, *Holds)
                           : "(" + Unless + asOperand(Test.Text, *Holds) + ")"};

  std::vector<std::string> Requires;
  for (const llvm::StringRef Name : Test.Macros) {
    const MacroInfo *Macro = macroAt(Name, Where);
    if (isGiven(Name, Macro))
      continue;
    const std::string Defined = ("defined(" + Name + ")").str();
    const std::optional<int64_t> Value = Macro ? integerOf(*Macro) : std::nullopt;
    const std::string Same = Value ? (Name + " == " + llvm::Twine(*Value)).str() : "";
    if (!Macro)
      Requires.push_back("!" + Defined);
    else if (Sources.isInPredefinedFile(Macro->getDefinitionLoc()))
      Requires.push_back(Value ? Defined + " && " + Same : Defined);
    else if (Value) // The files that do not define it have no say.
      Requires.push_back("(!" + Defined + " || " + Same + ")");
  }
  return Requires;
}

} // namespace offload::frontend::syntax
