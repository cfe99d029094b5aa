#include "analyzer/frontend/parse/Damage.h"

namespace offload::frontend {

using namespace clang;

namespace {

/// Whether \p Child is lowered as a statement of its own, and not as a part of \p Parent.
bool isBodyOf(const Stmt &Parent, const Stmt &Child) {
  if (const auto *If = dyn_cast<IfStmt>(&Parent))
    return &Child == If->getThen() || &Child == If->getElse();
  if (const auto *For = dyn_cast<ForStmt>(&Parent))
    return &Child == For->getBody();
  if (const auto *Range = dyn_cast<CXXForRangeStmt>(&Parent))
    return &Child == Range->getBody();
  if (const auto *While = dyn_cast<WhileStmt>(&Parent))
    return &Child == While->getBody();
  return isa<CompoundStmt>(Child) && !isa<StmtExpr>(Parent);
}

bool holds(SourceRange Range, SourceLocation Where) {
  return Range.getBegin() <= Where && Where < Range.getEnd();
}

} // namespace

void Damage::addError(SourceLocation Where, llvm::StringRef Message) {
  if (Where.isValid())
    Errors.try_emplace(Context.getSourceManager().getFileLoc(Where), Message);
}

void Damage::addSemicolon(SourceLocation Where) {
  Semicolons.insert(Context.getSourceManager().getFileLoc(Where));
}

/// With the whole of any macro at either end.
SourceRange Damage::fileRange(SourceRange Tokens) const {
  const SourceManager &Sources = Context.getSourceManager();
  if (Tokens.isInvalid())
    return {};
  const SourceRange Whole = Sources.getExpansionRange(Tokens).getAsRange();
  const unsigned Last = Lexer::MeasureTokenLength(Whole.getEnd(), Sources, Context.getLangOpts());
  return {Whole.getBegin(), Whole.getEnd().getLocWithOffset(static_cast<int>(Last))};
}

const std::string *Damage::errorIn(SourceRange Range, llvm::ArrayRef<SourceRange> Except) const {
  for (auto Next = Errors.lower_bound(Range.getBegin());
       Next != Errors.end() && holds(Range, Next->first); ++Next)
    if (llvm::none_of(Except, [&](SourceRange Hole) { return holds(Hole, Next->first); }))
      return &Next->second;
  return nullptr;
}

bool Damage::isGuessed(const Decl &Declared) const {
  if (Declared.isInvalidDecl())
    return true;
  if (isa<EnumConstantDecl>(Declared))
    return isGuessed(*cast<EnumDecl>(Declared.getDeclContext()));
  // A local's declaration is a statement, whose loss leaves its value unknown.
  const auto *Variable = dyn_cast<VarDecl>(&Declared);
  if (!isa<EnumDecl, TypedefNameDecl, FieldDecl>(Declared) &&
      !(Variable && Variable->hasGlobalStorage()))
    return false;
  SourceRange Range = fileRange(Declared.getSourceRange());
  if (Range.isInvalid())
    return false;
  // The range ends before an initialiser that was dropped.
  const char *Rest = Context.getSourceManager().getCharacterData(Range.getEnd());
  Range.setEnd(Range.getEnd().getLocWithOffset(static_cast<int>(strcspn(Rest, ";"))));
  return errorIn(Range) != nullptr;
}

bool Damage::isGuessed(QualType Ty) const {
  while (!Ty.isNull()) {
    if (Ty->containsErrors())
      return true;
    if (const auto *Alias = Ty->getAs<TypedefType>()) {
      if (isGuessed(*Alias->getDecl()))
        return true;
      Ty = Alias->desugar();
    } else if (const RecordDecl *Record = Ty->getAsRecordDecl()) {
      return Record->isInvalidDecl();
    } else {
      const ArrayType *Array = Ty->getAsArrayTypeUnsafe();
      Ty = Array ? Array->getElementType() : Ty->getPointeeType();
    }
  }
  return false;
}

/// Adds to \p Inner the bodies in \p Source, which it does not look into.
bool Damage::restsOnGuess(const Stmt &Source, std::vector<SourceRange> &Inner) const {
  if (const auto *Value = dyn_cast<clang::Expr>(&Source);
      Value && (Value->containsErrors() || Value->isTypeDependent() || isGuessed(Value->getType())))
    return true;
  if (const auto *Named = dyn_cast<DeclRefExpr>(&Source); Named && isGuessed(*Named->getDecl()))
    return true;
  if (const auto *Member = dyn_cast<MemberExpr>(&Source);
      Member && isGuessed(*Member->getMemberDecl()))
    return true;
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Source);
      Size && isGuessed(Size->getTypeOfArgument()))
    return true;
  if (const auto *Declared = dyn_cast<DeclStmt>(&Source))
    for (const Decl *Next : Declared->decls())
      if (const auto *Variable = dyn_cast<VarDecl>(Next);
          Variable && (Variable->isInvalidDecl() || isGuessed(Variable->getType())))
        return true;
  // A dropped `case` would send its values elsewhere.
  if (const auto *Switch = dyn_cast<SwitchStmt>(&Source))
    if (const auto *Body = dyn_cast_or_null<CompoundStmt>(Switch->getBody()))
      for (const size_t Index : llvm::seq<size_t>(Body->size() + 1))
        if (droppedBefore(*Body, Index))
          return true;
  if (const auto *Captured = dyn_cast<CapturedStmt>(&Source)) {
    Inner.push_back(fileRange(Captured->getSourceRange()));
    return false;
  }
  return llvm::any_of(Source.children(), [&](const Stmt *Child) {
    if (!Child)
      return false;
    // Clang puts an empty statement in place of a branch that it drops.
    if (const auto *Empty = dyn_cast<NullStmt>(Child))
      return Empty->getSemiLoc().isValid() &&
             *Context.getSourceManager().getCharacterData(Empty->getSemiLoc()) != ';';
    if (!isBodyOf(Source, *Child))
      return restsOnGuess(*Child, Inner);
    Inner.push_back(fileRange(Child->getSourceRange()));
    return false;
  });
}

unsigned Damage::semicolonsIn(SourceRange Range) const {
  if (Range.getEnd() <= Range.getBegin())
    return 0;
  return std::distance(Semicolons.lower_bound(Range.getBegin()),
                       Semicolons.lower_bound(Range.getEnd()));
}

Damage::Loss Damage::lose(SourceRange Range, const std::string *Message) {
  Lost[Range.getBegin()] = std::max(semicolonsIn(Range), 1U);
  return {Range, Message ? "has code that does not compile (" + *Message + ")"
                         : "uses a declaration that does not compile"};
}

std::optional<Damage::Loss> Damage::lossOf(const Stmt &Source) {
  if (isa<CompoundStmt, CapturedStmt>(Source))
    return std::nullopt;
  const SourceRange Range = fileRange(Source.getSourceRange());
  std::vector<SourceRange> Inner;
  const bool Guessed = restsOnGuess(Source, Inner);
  const std::string *Message = errorIn(Range, Inner);
  return Guessed || Message ? std::optional(lose(Range, Message)) : std::nullopt;
}

std::optional<SourceRange> Damage::droppedBefore(const CompoundStmt &Block, size_t Index) const {
  const SourceManager &Sources = Context.getSourceManager();
  if (Block.getLBracLoc().isInvalid())
    return std::nullopt;
  // The edges of a block that one macro expands to are one place, so it is judged whole.
  if (Block.getLBracLoc().isMacroID() && Block.getRBracLoc().isMacroID() &&
      Sources.getFileLoc(Block.getLBracLoc()) == Sources.getFileLoc(Block.getRBracLoc())) {
    const SourceRange Whole = fileRange(Block.getSourceRange());
    return Index == 0 && errorIn(Whole) ? std::optional(Whole) : std::nullopt;
  }
  const Stmt *Previous = Index > 0 ? Block.body_begin()[Index - 1] : nullptr;
  // A directive's own range ends with its line.
  while (isa_and_nonnull<OMPExecutableDirective, OpenACCConstructStmt>(Previous) &&
         !Previous->children().empty() && *Previous->child_begin())
    Previous = *Previous->child_begin();
  const SourceLocation Last = Previous ? Previous->getEndLoc() : Block.getLBracLoc();
  const SourceLocation Next =
      Index < Block.size() ? Block.body_begin()[Index]->getBeginLoc() : Block.getRBracLoc();
  if (Last.isInvalid() || Next.isInvalid())
    return std::nullopt;
  const bool InArgument = Sources.isMacroArgExpansion(Last) && Sources.isMacroArgExpansion(Next) &&
                          Sources.getExpansionLoc(Last) == Sources.getExpansionLoc(Next);
  SourceRange Gap{fileRange(InArgument ? Sources.getFileLoc(Last) : Last).getEnd(),
                  InArgument ? Sources.getFileLoc(Next) : Sources.getExpansionLoc(Next)};
  if (!Sources.isWrittenInSameFile(Gap.getBegin(), Gap.getEnd()))
    return std::nullopt;
  // An expression's range leaves out the semicolon that makes it a statement.
  Token First;
  Lexer::getRawToken(Gap.getBegin(), First, Sources, Context.getLangOpts(),
                     /*IgnoreWhiteSpace=*/true);
  const unsigned Own = Previous && First.is(tok::semi) && Semicolons.contains(First.getLocation());
  return errorIn(Gap) || semicolonsIn(Gap) > Own ? std::optional(Gap) : std::nullopt;
}

std::optional<Damage::Loss> Damage::lossBefore(const CompoundStmt &Block, size_t Index) {
  std::optional<SourceRange> Gap = droppedBefore(Block, Index);
  if (!Gap)
    return std::nullopt;
  const std::string *Message = errorIn(*Gap);
  // The loss is said to begin at its first word.
  const char *Text = Context.getSourceManager().getCharacterData(Gap->getBegin());
  Gap->setBegin(Gap->getBegin().getLocWithOffset(static_cast<int>(strspn(Text, "; \t\r\n"))));
  return lose(*Gap, Message);
}

void Damage::loseFunction(const FunctionDecl &Definition) {
  if (!Context.getSourceManager().isInSystemHeader(Definition.getLocation()))
    lose(fileRange(Definition.getSourceRange()), nullptr);
}

llvm::StringSet<> Damage::namesIn(SourceRange Range) const {
  llvm::StringRef Text = Lexer::getSourceText(CharSourceRange::getCharRange(Range),
                                              Context.getSourceManager(), Context.getLangOpts());
  std::vector<llvm::StringRef> Pending;
  auto InName = [](char Next) { return isAsciiIdentifierContinue(Next); };
  while (!(Text = Text.drop_until(InName)).empty()) {
    Pending.push_back(Text.take_while(InName));
    Text = Text.drop_front(Pending.back().size());
  }
  llvm::StringSet<> Names;
  while (!Pending.empty()) {
    const llvm::StringRef Name = Pending.back();
    Pending.pop_back();
    if (Names.insert(Name).second)
      llvm::append_range(Pending, MacroContents(Name));
  }
  return Names;
}

unsigned Damage::lostStatements() const { return llvm::sum_of(llvm::make_second_range(Lost)); }

} // namespace offload::frontend
