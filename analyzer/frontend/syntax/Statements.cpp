// Where a function's statements begin and end in its text.

#include "analyzer/frontend/syntax/Body.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"

namespace offload::frontend::syntax {

using namespace clang;
using ir::SourceKind;

/// The statement that \p Source, a directive or an attribute, governs; else null.
static const Stmt *governedBy(const Stmt &Source) {
  if (const auto *Directive = dyn_cast<OMPExecutableDirective>(&Source))
    return Directive->hasAssociatedStmt() && !Directive->isStandaloneDirective()
               ? Directive->getRawStmt()
               : nullptr;
  const auto *Hinted = dyn_cast<AttributedStmt>(&Source);
  return Hinted ? Hinted->getSubStmt() : nullptr;
}

void forEachPart(const Stmt *Root, llvm::function_ref<bool(const Stmt &)> Visit) {
  if (!Root || !Visit(*Root))
    return;
  if (isa<OMPExecutableDirective>(Root))
    return forEachPart(governedBy(*Root), Visit);
  for (const Stmt *Child : Root->children())
    forEachPart(Child, Visit);
}

llvm::SmallVector<const Stmt *, 4> statementsIn(const Stmt &Parent) {
  if (isa<CompoundStmt, CXXTryStmt, CXXCatchStmt>(Parent))
    return llvm::to_vector_of<const Stmt *, 4>(Parent.children());
  if (const auto *If = dyn_cast<IfStmt>(&Parent)) {
    if (If->getElse())
      return {If->getThen(), If->getElse()};
    return {If->getThen()};
  }
  if (const auto *Do = dyn_cast<DoStmt>(&Parent))
    return {Do->getBody()};
  if (const auto *Case = dyn_cast<SwitchCase>(&Parent))
    return {Case->getSubStmt()};
  if (const Stmt *Governed = governedBy(Parent))
    return {Governed};
  if (isa<ForStmt, CXXForRangeStmt, WhileStmt, SwitchStmt, LabelStmt>(Parent))
    return {llvm::to_vector_of<const Stmt *>(Parent.children()).back()};
  return {};
}

SourceLocation Body::locationOf(unsigned Offset) const {
  return Context.getSourceManager().getComposedLoc(File, Offset);
}

ir::TextRange Body::rangeOf(const Stmt &Source) const {
  const SourceManager &Sources = Context.getSourceManager();
  const unsigned Begin = Sources.getFileOffset(Sources.getExpansionLoc(Source.getBeginLoc()));
  if (!isa<CompoundStmt, DoStmt>(Source))
    if (const auto Inner = statementsIn(Source); !Inner.empty() && Inner.back())
      return {Begin, rangeOf(*Inner.back()).End};
  const unsigned Last =
      Sources.getFileOffset(Sources.getExpansionRange(Source.getEndLoc()).getEnd());
  const llvm::ArrayRef<RawToken> Rest = Lexed.tokensIn({Last, UINT_MAX});
  if (Rest.empty() || Rest.front().Offset != Last)
    return {Begin, Last};
  const bool HasSemicolon =
      (!isa<CompoundStmt, DeclStmt, NullStmt>(Source) || Source.getEndLoc().isMacroID()) &&
      Rest.size() > 1 && Rest[1].Kind == tok::semi;
  return {Begin, Rest[HasSemicolon ? 1 : 0].end()};
}

std::optional<ir::TextRange> Body::tokensOf(const Stmt &Source) const {
  const SourceManager &Sources = Context.getSourceManager();
  const CharSourceRange Tokens = Lexer::makeFileCharRange(
      CharSourceRange::getTokenRange(Source.getSourceRange()), Sources, Context.getLangOpts());
  if (Tokens.isInvalid())
    return std::nullopt;
  return ir::TextRange{Sources.getFileOffset(Tokens.getBegin()),
                       Sources.getFileOffset(Tokens.getEnd())};
}

llvm::StringRef Body::fileOf(const Stmt &Source) const {
  const SourceManager &Sources = Context.getSourceManager();
  return Sources.getBufferData(Sources.getFileID(Sources.getExpansionLoc(Source.getBeginLoc())));
}

bool Body::isAssertion(const Stmt &Source) const {
  if (!isa<clang::Expr>(Source) || !Source.getBeginLoc().isMacroID())
    return false;
  const SourceManager &Sources = Context.getSourceManager();
  const llvm::StringRef Rest =
      fileOf(Source).substr(Sources.getFileOffset(Sources.getExpansionLoc(Source.getBeginLoc())));
  return Rest.starts_with("assert") && Rest.substr(strlen("assert")).ltrim().starts_with("(");
}

bool Body::hasHeaderMacro(const Stmt &Source) const {
  const auto *Loop = dyn_cast<ForStmt>(&Source);
  const auto Counts = Loop && Loop->getForLoc().isMacroID() ? countingOf(*Loop) : std::nullopt;
  if (!Counts || !Counts->isCanonical() || Counts->Margin || Loop->getRParenLoc().isFileID())
    return false;
  const SourceManager &Sources = Context.getSourceManager();
  const LangOptions &Language = Context.getLangOpts();
  return Lexer::isAtStartOfMacroExpansion(Loop->getForLoc(), Sources, Language) &&
         Lexer::isAtEndOfMacroExpansion(Loop->getRParenLoc(), Sources, Language) &&
         (Loop->getEndLoc().isFileID() ||
          Lexer::isAtEndOfMacroExpansion(Loop->getEndLoc(), Sources, Language));
}

static bool isWhollyInMacro(const Stmt &Source) {
  return Source.getBeginLoc().isMacroID() && Source.getEndLoc().isMacroID();
}

std::vector<const Stmt *> Body::around(unsigned Offset) const {
  std::vector<const Stmt *> Chain{Function.getBody()};
  while (true) {
    const auto Inner = statementsIn(*Chain.back());
    const auto *Next = llvm::partition_point(Inner, [&](const Stmt *Statement) {
      return !Statement || rangeOf(*Statement).End <= Offset;
    });
    if (Next == Inner.end() || !rangeOf(**Next).holds(Offset))
      return Chain;
    Chain.push_back(*Next);
  }
}

namespace {

bool isAtomicForm(const Stmt &Source, const ASTContext &Context) {
  const auto *Whole = dyn_cast<clang::Expr>(&Source);
  if (!Whole || !(Whole->getType()->isIntegerType() || Whole->getType()->isRealFloatingType()))
    return false;
  if (const auto *Step = dyn_cast<UnaryOperator>(Whole->IgnoreImplicit()))
    return Step->isIncrementDecrementOp();
  const auto *Set = dyn_cast<BinaryOperator>(Whole->IgnoreImplicit());
  if (!Set || !Set->isAssignmentOp() || Set->getLHS()->HasSideEffects(Context, false))
    return false;
  auto IsTarget = [&](const clang::Expr *Side) { return isSame(*Set->getLHS(), *Side, Context); };
  const auto *Sum = dyn_cast<BinaryOperator>(Set->getRHS()->IgnoreParenImpCasts());
  return Set->isCompoundAssignmentOp() ||
         (Sum && (IsTarget(Sum->getLHS()) || IsTarget(Sum->getRHS())));
}

std::optional<ir::ElementUpdate> updateOf(const Stmt &Source, const Body &Fn) {
  const auto *Whole = dyn_cast<clang::Expr>(&Source);
  const auto *Set = Whole ? dyn_cast<BinaryOperator>(Whole->IgnoreImplicit()) : nullptr;
  if (!Set || !Set->isAssignmentOp() || !Set->getType()->isRealType() ||
      isa<DeclRefExpr>(Set->getLHS()) || Set->getLHS()->refersToBitField() ||
      Set->getLHS()->getType().isVolatileQualified() ||
      Set->getLHS()->HasSideEffects(Fn.Context, false))
    return std::nullopt;
  const clang::Expr &Element = *Set->getLHS();
  std::vector<const Stmt *> Mentions(Set->isCompoundAssignmentOp() ? 2 : 1, &Element);
  forEachPart(Set->getRHS(), [&](const Stmt &Part) {
    const bool IsElement = Part.getStmtClass() == Element.getStmtClass() &&
                           isSame(Element, cast<clang::Expr>(Part), Fn.Context);
    if (IsElement)
      Mentions.push_back(&Part);
    return !IsElement;
  });
  if (Mentions.size() < 2)
    return std::nullopt;
  ir::ElementUpdate Made{.Type = Fn.declare(Element.getType(), "")};
  for (const Stmt *Mention : Mentions) {
    const std::optional<ir::TextRange> Tokens = Fn.tokensOf(*Mention);
    if (!Tokens || !Fn.rangeOf(Source).holds(Tokens->Begin))
      return std::nullopt;
    Made.Mentions.push_back(*Tokens);
  }
  forEachPart(&Element, [&](const Stmt &Part) {
    if (const auto *Use = dyn_cast<DeclRefExpr>(&Part); Use && isa<VarDecl>(Use->getDecl()))
      Made.Variables.push_back(Use->getDecl()->getNameAsString());
    return true;
  });
  return Made;
}

std::optional<ir::PlainTest> plainTestOf(const Stmt &Source, const Body &Fn) {
  const auto *If = dyn_cast<IfStmt>(&Source);
  if (!If || If->getElse() || If->getInit() || If->getConditionVariable() || If->isConstexpr() ||
      If->getBeginLoc().isMacroID() || If->getRParenLoc().isMacroID() || !If->getCond())
    return std::nullopt;
  ir::PlainTest Made{Fn.Context.getSourceManager().getFileOffset(If->getRParenLoc()) + 1};
  bool IsPlain = true;
  forEachPart(If->getCond(), [&](const Stmt &Part) {
    const auto *Use = dyn_cast<DeclRefExpr>(&Part);
    const auto *Variable = Use ? dyn_cast<VarDecl>(Use->getDecl()) : nullptr;
    const auto *Pair = dyn_cast<BinaryOperator>(&Part);
    const auto *Single = dyn_cast<UnaryOperator>(&Part);
    if (Variable)
      Made.Variables.push_back(Variable->getNameAsString());
    return IsPlain &=
           Variable ? Variable->hasLocalStorage() && Variable->getType()->isRealType() &&
                          !Variable->getType().isVolatileQualified()
                    : isa<IntegerLiteral, FloatingLiteral, ParenExpr, CastExpr>(Part) ||
                          (Use && isa<EnumConstantDecl>(Use->getDecl())) ||
                          (Pair && (Pair->isComparisonOp() || Pair->isLogicalOp())) ||
                          (Single && llvm::is_contained({UO_LNot, UO_Minus}, Single->getOpcode()));
  });
  return IsPlain ? std::optional(std::move(Made)) : std::nullopt;
}

SourceKind kindOf(const Stmt &Source) {
  if (isa<CompoundStmt>(Source))
    return SourceKind::Block;
  if (isa<DeclStmt>(Source))
    return SourceKind::Declaration;
  if (isa<IfStmt>(Source))
    return SourceKind::If;
  if (isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Source))
    return SourceKind::Loop;
  if (isa<SwitchStmt>(Source))
    return SourceKind::Switch;
  if (isa<SwitchCase, LabelStmt>(Source))
    return SourceKind::Label;
  if (isa<CXXTryStmt, CXXCatchStmt>(Source))
    return SourceKind::Try;
  return isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt>(Source)
             ? SourceKind::Jump
             : SourceKind::Simple;
}

class StatementLister {
public:
  StatementLister(const Body &Fn, ir::FunctionSyntax &Out) : Fn(Fn), Out(Out) {}

  /// No pragma of \p Outer starts before \p From.
  void add(const Stmt &Outer, unsigned Parent, unsigned From) {
    llvm::SmallVector<const Stmt *, 2> Seen;
    const Stmt *Source = &Outer;
    for (; const Stmt *Governed = governedBy(*Source); Source = Governed)
      Seen.push_back(Source);
    const unsigned Index = Out.Statements.size();
    Out.Statements.push_back(describe(*Source, Parent, From, Seen));
    // Nothing can be put inside a macro, so what one holds is a single statement.
    if (isWhollyInMacro(*Source) && !statementsIn(*Source).empty() &&
        Fn.rangeOf(*statementsIn(*Source).back()).Begin == Out.Statements[Index].Over.Begin)
      flatten(*Source, Out.Statements[Index]);
    else
      addChildren(*Source, Index);
    Out.Statements[Index].Next = Out.Statements.size();
  }

private:
  ir::SourceStatement describe(const Stmt &Source, unsigned Parent, unsigned From,
                               llvm::ArrayRef<const Stmt *> Seen) {
    ir::SourceStatement Made{.Kind = kindOf(Source), .Over = Fn.rangeOf(Source), .Parent = Parent};
    Made.Directives = Fn.directivesBefore(From, Source, Seen);
    Made.Start = Made.Directives.empty() ? Made.Over.Begin : Made.Directives.front().Lines.Begin;
    const SourceManager &Sources = Fn.Context.getSourceManager();
    Made.Line = Sources.getLineNumber(Fn.File, Made.Over.Begin);
    Made.EndLine = Sources.getLineNumber(Fn.File, std::max(Made.Over.End, 1U) - 1);
    Made.FirstArm = Fn.Lexed.armAt(Made.Over.Begin);
    Made.HasDirectivesApart = Fn.Lexed.armAt(Made.Start) != Made.FirstArm;
    Made.LastArm = Fn.Lexed.armAt(Made.Over.End - 1);
    Made.InMacro = !isa<clang::Expr, DeclStmt>(Source) && Source.getBeginLoc().isMacroID() &&
                   !Fn.hasHeaderMacro(Source);
    Made.IsAssertion = Fn.isAssertion(Source);
    const auto *Call = dyn_cast<CallExpr>(&Source);
    Made.IsOneCall =
        Call && !isa<CXXMemberCallExpr, CXXOperatorCallExpr>(Call) && Call->getDirectCallee();
    Made.IsAtomicForm = isAtomicForm(Source, Fn.Context) && Fn.tokensOf(Source);
    Made.Test = plainTestOf(Source, Fn);
    if (isa<BreakStmt, ContinueStmt>(Source))
      Made.Target = leftBy(Source, Parent);
    Out.HasGoto |= isa<LabelStmt>(Source);
    if (Made.Kind == SourceKind::Loop)
      Made.Loop = Fn.countedLoop(Source);
    else if (isa<clang::Expr, DeclStmt, ReturnStmt>(Source))
      Made.Loop = Fn.algorithmLoop(Source);
    unsigned Around = Parent;
    while (Around > 0 && Out.Statements[Around].Kind != SourceKind::Loop)
      Around = Out.Statements[Around].Parent;
    if (Around > 0)
      Made.Update = updateOf(Source, Fn);
    return Made;
  }

  /// `break` leaves its loop, and `continue` the loop's body.
  unsigned leftBy(const Stmt &Jump, unsigned Around) const {
    auto IsTarget = [&](SourceKind Kind) {
      return Kind == SourceKind::Loop || (Kind == SourceKind::Switch && isa<BreakStmt>(Jump));
    };
    while (Around > 0 && !IsTarget(Out.Statements[Around].Kind))
      Around = Out.Statements[Around].Parent;
    return isa<ContinueStmt>(Jump) ? Around + 1 : Around;
  }

  /// A macro that may jump out is taken to leave the function, from a place that takes no edit.
  void flatten(const Stmt &Source, ir::SourceStatement &Made) const {
    Made.Kind = SourceKind::Simple;
    Made.Loop.reset();
    forEachPart(&Source, [&](const Stmt &Part) {
      if (kindOf(Part) == SourceKind::Jump)
        Made.Kind = SourceKind::Jump;
      return !isa<LambdaExpr>(Part);
    });
  }

  void addChildren(const Stmt &Source, unsigned Index) {
    unsigned From = Out.Statements[Index].Over.Begin;
    for (const Stmt *Child : statementsIn(Source)) {
      if (!Child)
        continue;
      const ir::TextRange Over = Fn.rangeOf(*Child);
      // A statement is known by where it starts, so those that one macro opens are one.
      if (Index > 0 && Over.Begin == Out.Statements[Index].Over.Begin) {
        ir::SourceStatement &Both = Out.Statements[Index];
        Both.InMacro = true;
        Both.Loop.reset();
        if (const SourceKind Kind = kindOf(*Child); Kind == SourceKind::Loop)
          Both.Kind = Kind;
        Out.HasGoto |= kindOf(*Child) == SourceKind::Jump || kindOf(*Child) == SourceKind::Label;
        addChildren(*Child, Index);
        continue;
      }
      if (Out.Statements.size() > Index + 1 && Over.Begin < From) {
        // One macro has made several statements.
        ir::SourceStatement &Before = Out.Statements.back();
        Before.Over.End = std::max(Before.Over.End, Over.End);
        Before.InMacro = true;
        Before.Kind = isa<DeclStmt>(Child) ? SourceKind::Declaration : Before.Kind;
        continue;
      }
      add(*Child, Index, From);
      From = Over.End;
    }
  }

  const Body &Fn;
  ir::FunctionSyntax &Out;
};

} // namespace

void Body::listStatements(ir::FunctionSyntax &Into) const {
  StatementLister(*this, Into).add(*Function.getBody(), 0, rangeOf(*Function.getBody()).Begin);
}

} // namespace offload::frontend::syntax
