// The pragmas before a statement, whether or not the compile command has them on.

#include "analyzer/frontend/syntax/Body.h"

#include "clang/AST/StmtOpenMP.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

/// Nothing unless \p Words, which follow "pragma", govern the next statement.
std::optional<std::string> nameOfPragma(llvm::ArrayRef<llvm::StringRef> Words) {
  if (Words.size() > 1 && (Words[0] == "GCC" || Words[0] == "clang"))
    Words = Words.drop_front();
  if (!Words.empty() && llvm::is_contained({"ivdep", "vector", "novector", "unroll", "nounroll",
                                            "simd", "loop", "loop_count"},
                                           Words[0]))
    return "";
  if (Words.size() < 2 || Words[0] != "omp" ||
      llvm::is_contained({"barrier", "flush", "taskwait", "threadprivate", "declare"}, Words[1]))
    return std::nullopt;
  const auto Leaves = Words.drop_front(2).take_while([&](llvm::StringRef Word) {
    return Words[1] == "target" ? llvm::is_contained({"enter", "exit", "update"}, Word)
                                : llvm::is_contained({"for", "simd", "sections"}, Word);
  });
  return llvm::join(Words.slice(1, 1 + Leaves.size()), " ");
}

std::optional<std::string> nameOfQuotedPragma(llvm::StringRef Literal) {
  llvm::SmallVector<llvm::StringRef> Words;
  llvm::SplitString(Literal, Words, "\" \t(");
  return nameOfPragma(Words);
}

void readClauses(const OMPExecutableDirective &Source, ir::Directive &Into) {
  auto List = [](const OMPClause *Clause, std::vector<std::string> &Names) {
    for (const Stmt *Item : Clause->children())
      if (const auto Path = pathOf(*cast<clang::Expr>(Item)))
        Names.push_back(Path->Text);
  };
  Into.Seen = true;
  Into.Name = llvm::omp::getOpenMPDirectiveName(Source.getDirectiveKind(), 0);
  Into.OnlyShares = true;
  std::vector<std::string> CopiedBack;
  for (const OMPClause *Clause : Source.clauses()) {
    if (isa<OMPPrivateClause>(Clause))
      List(Clause, Into.Private);
    if (isa<OMPFirstprivateClause>(Clause))
      List(Clause, Into.FirstPrivate);
    if (isa<OMPLastprivateClause>(Clause))
      List(Clause, CopiedBack);
    const auto *Default = dyn_cast<OMPDefaultClause>(Clause);
    Into.Restricted |=
        isa<OMPOrderedClause, OMPSafelenClause, OMPLinearClause, OMPIfClause, OMPNumThreadsClause>(
            Clause);
    // Such a construct has copies of variables that no clause names, so it is one of its own kind.
    if (Default && Default->getDefaultKind() != llvm::omp::OMP_DEFAULT_shared &&
        Default->getDefaultKind() != llvm::omp::OMP_DEFAULT_none)
      Into.Name += Default->getDefaultKind() == llvm::omp::OMP_DEFAULT_private
                       ? " default(private)"
                       : " default(firstprivate)";
    Into.OnlyShares &= isa<OMPSharedClause, OMPDefaultClause>(Clause);
  }
  llvm::erase_if(Into.FirstPrivate,
                 [&](const std::string &Name) { return llvm::is_contained(CopiedBack, Name); });
}

class DirectiveReader {
public:
  explicit DirectiveReader(const Body &Fn) : Fn(Fn) {}

  /// Reads the `#pragma` lines in \p Gap.
  void readLines(ir::TextRange Gap) {
    for (const PreprocessorLine &Line : Fn.Lexed.linesIn(Gap)) {
      const auto Words =
          llvm::map_to_vector(Line.Words, [](const RawToken &Word) { return Word.Text; });
      if (Words.size() < 2 || Words.front() != "pragma")
        continue;
      if (auto Name = nameOfPragma(llvm::ArrayRef(Words).drop_front()))
        Found.push_back({.Lines = Line.Over,
                         .End = Line.Words.back().end(),
                         .Name = std::move(*Name),
                         .OnlyShares = Words.size() == 3});
    }
  }

  /// Takes a _Pragma, or a macro that makes one, from the end of \p Before.
  bool readOperator(llvm::ArrayRef<RawToken> &Before) {
    size_t Start = Before.size();
    for (int Depth = 0; Start > 0 && (Depth > 0 || Before[Start - 1].Kind == tok::r_paren) &&
                        (Depth > 0 || Start == Before.size());
         --Start)
      Depth += (Before[Start - 1].Kind == tok::r_paren) - (Before[Start - 1].Kind == tok::l_paren);
    if (Start == 0 || !Before[Start - 1].isWord())
      return false;
    --Start;
    const llvm::ArrayRef<RawToken> Call = Before.drop_front(Start);
    Spellings Words;
    for (const RawToken &Token : Call)
      Words.push_back(Token.Text.str());
    std::optional<std::string> Name;
    if (!makesPragma(Words, Fn.locationOf(Call.front().Offset), Name))
      return false;
    if (Name)
      Found.push_back(
          {.Lines = withOwnLine({Call.front().Offset, Call.back().end()}), .Name = *Name});
    Before = Before.take_front(Start);
    return true;
  }

  /// `#ifdef _OPENMP`, a pragma and `#endif` go together.
  void widenToConditionals(unsigned Governed) {
    for (ir::Directive &Pragma : Found)
      for (const ConditionalGroup *Group : Fn.Lexed.groupsAround(Pragma.Lines.Begin))
        if (Group->Over.End <= Governed) {
          Pragma.IsConditional = true;
          Pragma.IsForeign = !Pragma.Seen && Fn.isForeign(Pragma.Lines);
          if (Fn.Lexed.tokensIn(Group->Over).empty())
            Pragma.Lines = Group->Over;
          break;
        }
    // Another build's copies govern no statement, and may stay wherever they stand.
    llvm::erase_if(Found, [](const ir::Directive &Pragma) {
      return Pragma.IsForeign && Pragma.Name.starts_with("target ");
    });
    llvm::stable_sort(Found, [](const auto &A, const auto &B) { return A.Lines < B.Lines; });
  }

  std::vector<ir::Directive> Found;

private:
  /// \p Over, with its whole line if nothing else is on it.
  ir::TextRange withOwnLine(ir::TextRange Over) const {
    const llvm::StringRef Text = Fn.Context.getSourceManager().getBufferData(Fn.File),
                          Before = Text.take_front(Over.Begin).rtrim(" \t"),
                          After = Text.drop_front(Over.End).ltrim(" \t\r");
    if (!Before.ends_with("\n") || !After.starts_with("\n"))
      return Over;
    return {static_cast<unsigned>(Before.size()),
            static_cast<unsigned>(Text.size() - After.size() + 1)};
  }

  using Spellings = std::vector<std::string>;

  /// \p Words are a name and what follows it. A macro of one parameter passes its argument on.
  bool makesPragma(const Spellings &Words, SourceLocation Where, std::optional<std::string> &Name,
                   unsigned Depth = 0) const {
    constexpr unsigned MaxDepth = 4;
    const auto Argument = Words.size() > 2 ? llvm::ArrayRef(Words).slice(2, Words.size() - 3)
                                           : llvm::ArrayRef<std::string>();
    if (Words.front() == "_Pragma") {
      const std::string Text = llvm::join(Argument, " ");
      const bool IsKnown = Text.starts_with('"') || Text.starts_with("# ");
      Name = IsKnown ? nameOfQuotedPragma(llvm::StringRef(Text).ltrim("# ")) : "pragma";
      return true;
    }
    const MacroInfo *Defined = Depth < MaxDepth ? Fn.Text.macroAt(Words.front(), Where) : nullptr;
    if (!Defined || Defined->tokens().empty())
      return false;
    Spellings Expanded;
    for (const Token &Part : Defined->tokens())
      if (Defined->getNumParams() == 1 && Part.getIdentifierInfo() == Defined->params().front())
        llvm::append_range(Expanded, Argument);
      else
        Expanded.push_back(Fn.Text.Macros.getSpelling(Part));
    if (Expanded.empty() || !makesPragma(Expanded, Where, Name, Depth + 1))
      return false;
    if (Defined->getNumParams() > 1 || llvm::count(Expanded, "_Pragma") > 1)
      Name = "pragma";
    return true;
  }

  const Body &Fn;
};

} // namespace

bool Body::isForeign(ir::TextRange Skipped) const {
  // Without OpenMP, a directive leaves no trace whether or not its arm is taken.
  return Context.getLangOpts().OpenMP &&
         llvm::any_of(Lexed.linesIn(Skipped), [](const PreprocessorLine &Line) {
           return Line.Words.size() > 2 && Line.Words[1].Text == "omp" &&
                  llvm::is_contained({"target", "teams", "distribute"}, Line.Words[2].Text);
         });
}

std::vector<ir::Directive> Body::directivesBefore(unsigned From, const Stmt &Governed,
                                                  llvm::ArrayRef<const Stmt *> Seen) const {
  const unsigned Begin = rangeOf(Governed).Begin;
  DirectiveReader Reader(*this);
  llvm::ArrayRef<RawToken> Before = Lexed.tokensIn({From, Begin});
  while (!Before.empty() && Reader.readOperator(Before))
    ;
  Reader.readLines({Before.empty() ? From : Before.back().end(), Begin});
  for (const Stmt *Wrapper : Seen) {
    const auto *Directive = dyn_cast<OMPExecutableDirective>(Wrapper);
    const unsigned Start = rangeOf(*Wrapper).Begin;
    auto Own = llvm::find_if(Reader.Found, [&](const auto &Raw) { return Raw.Lines.holds(Start); });
    if (Own == Reader.Found.end()) // A form that takes no edit.
      Reader.Found.push_back({.Lines = {Start, Begin}, .Name = "pragma", .Restricted = true});
    else if (Directive)
      readClauses(*Directive, *Own);
  }
  Reader.widenToConditionals(Begin);
  return std::move(Reader.Found);
}

} // namespace offload::frontend::syntax
