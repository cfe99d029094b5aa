// Statements that order a loop's trips as they are written, and have a form that does not.

#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

static bool endsProgram(const Stmt &Action) {
  const auto *Block = dyn_cast<CompoundStmt>(&Action);
  const auto *Last = dyn_cast_or_null<clang::Expr>(Block ? Block->body_back() : &Action);
  const auto *Call = Last ? dyn_cast<CallExpr>(Last->IgnoreImplicit()) : nullptr;
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  return Callee && Callee->getIdentifier() &&
         llvm::is_contained({"exit", "_Exit", "abort", "terminate", "MPI_Abort"},
                            Callee->getName());
}

/// `for (...) if (...) { found = i; break; }`, which is all that \p Loop does.
static bool isSearch(const IfStmt &If, const Stmt &Loop, const ASTContext &Context) {
  const auto *Block = dyn_cast<CompoundStmt>(If.getThen());
  const auto *For = dyn_cast<ForStmt>(&Loop);
  return For && Block && isa_and_nonnull<BreakStmt>(Block->body_back()) &&
         isa_and_nonnull<DeclStmt>(For->getInit()) && For->getBody()->IgnoreContainers() == &If &&
         !If.getCond()->HasSideEffects(Context, /*IncludePossibleEffects=*/false);
}

/// The tokens between the brackets of `assert(...);`.
static ir::TextRange conditionOf(llvm::ArrayRef<RawToken> Assertion) {
  const llvm::ArrayRef<RawToken> Inside = Assertion.drop_front(2).drop_back(2);
  return {Inside.front().Offset, Inside.back().end()};
}

/// `fprintf(stderr, "no such case\n");` can be counted, and printed that often after the loop.
bool Scanner::addMessage(const Stmt &Source) {
  const auto *Call = dyn_cast<CallExpr>(&Source);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !Callee->getIdentifier() || Callee->getName() != "fprintf" ||
      Call->getNumArgs() < 2)
    return false;
  const Decl *Stream = Call->getArg(0)->getReferencedDeclOfCallee();
  auto IsConstant = [&](const clang::Expr *Argument) {
    return isa<StringLiteral, PredefinedExpr, IntegerLiteral>(Argument->IgnoreParenImpCasts());
  };
  const ir::TextRange Whole = Fn.rangeOf(Source);
  if (!isa_and_nonnull<VarDecl>(Stream) || cast<VarDecl>(Stream)->getName() != "stderr" ||
      !llvm::all_of(llvm::drop_begin(Call->arguments()), IsConstant) ||
      Source.getBeginLoc().isMacroID() || Fn.around(Whole.Begin).back() != &Source)
    return false;
  Found.Checks.push_back({.Action = Whole, .GoesOn = true});
  return true;
}

/// The action of a failed check runs after the loop, so it can use nothing that a trip changes but
/// the counter.
bool Scanner::addErrorCheck(const Stmt &Source) {
  if (Fn.isAssertion(Source)) {
    const ir::TextRange Whole = Fn.rangeOf(Source);
    const llvm::ArrayRef<RawToken> Tokens = Fn.Lexed.tokensIn(Whole);
    bool Fails = false;
    forEachPart(&Source, [&](const Stmt &Part) { return !(Fails |= isa<CallExpr>(Part)); });
    if (Fails && Tokens.size() > 4 && Tokens.back().Kind == tok::semi &&
        Fn.around(Whole.Begin).back() == &Source)
      Found.Checks.push_back({Whole, conditionOf(Tokens)});
    return false;
  }
  if (addMessage(Source))
    return true;
  const auto *If = dyn_cast<IfStmt>(&Source);
  const auto Counts = countingOf(Code);
  if (!If || !Counts || If->getElse() || If->getInit() || If->getConditionVariable() ||
      If->getBeginLoc().isMacroID())
    return false;
  const Stmt *Break =
      isSearch(*If, Code, Fn.Context) ? cast<CompoundStmt>(If->getThen())->body_back() : nullptr;
  if (Break ? Break->getBeginLoc().isMacroID() : !endsProgram(*If->getThen()))
    return false;
  ir::DeviceCode::ErrorCheck Check{Fn.rangeOf(*If->getThen())};
  bool Movable = true;
  forEachPart(If->getThen(), [&](const Stmt &Part) {
    const auto *Use = dyn_cast<DeclRefExpr>(&Part);
    const auto *Variable = Use ? dyn_cast<VarDecl>(Use->getDecl()) : nullptr;
    const auto *Call = dyn_cast<CallExpr>(&Part);
    if (Variable == Counts->Counter)
      Check.UsesCounter = true;
    else if (Variable && !Fn.Unit.isInLibrary(*Variable))
      Movable &= !Inside.contains(Variable) && Variable->getType()->isArithmeticType() &&
                 (Break ? Variable->hasLocalStorage() : Fn.isStable(*Variable));
    Movable &=
        (&Part == Break ||
         !isa<CXXThisExpr, ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Part)) &&
        (!Call || (Call->getDirectCallee() && Fn.Unit.isInLibrary(*Call->getDirectCallee())));
    return Movable;
  });
  if (!Movable)
    return false;
  visit(If->getCond(), {});
  Found.Checks.push_back(Check);
  return true;
}

bool isSame(const clang::Expr &Left, const clang::Expr &Right, const ASTContext &Context) {
  if (Left.IgnoreParenImpCasts()->getStmtClass() != Right.IgnoreParenImpCasts()->getStmtClass())
    return false;
  llvm::FoldingSetNodeID One, Other;
  Left.IgnoreParenImpCasts()->Profile(One, Context, /*Canonical=*/true);
  Right.IgnoreParenImpCasts()->Profile(Other, Context, /*Canonical=*/true);
  return One == Other && !Left.HasSideEffects(Context, /*IncludePossibleEffects=*/false);
}

void Scanner::findArgExtreme() {
  llvm::DenseMap<const Decl *, unsigned> Mentions;
  std::vector<const IfStmt *> Tests;
  forEachPart(&Code, [&](const Stmt &Part) {
    if (const auto *Use = dyn_cast<DeclRefExpr>(&Part))
      ++Mentions[Use->getDecl()];
    if (const auto *If = dyn_cast<IfStmt>(&Part);
        If && !If->getElse() && isa<CompoundStmt>(If->getThen()))
      Tests.push_back(If);
    return true;
  });
  for (const IfStmt *If : Tests) {
    const auto *Test = dyn_cast<BinaryOperator>(If->getCond()->IgnoreParenImpCasts());
    const auto &Block = *cast<CompoundStmt>(If->getThen());
    if (!Test || (Test->getOpcode() != BO_LT && Test->getOpcode() != BO_GT) || Block.size() < 2)
      continue;
    ir::DeviceCode::ArgExtreme Made{{""}};
    for (const Stmt *Statement : Block.body()) {
      const auto *Set = dyn_cast<BinaryOperator>(Statement);
      const auto Path =
          Set && Set->getOpcode() == BO_Assign ? pathOf(*Set->getLHS()) : std::nullopt;
      if (!Path || !Path->IsVariable || !isOuter(*Path) || !Path->Ty->isRealType() ||
          Set->getRHS()->HasSideEffects(Fn.Context, false) || Set->getBeginLoc().isMacroID())
        break;
      const bool KeptOnRight = isSame(*Set->getLHS(), *Test->getRHS(), Fn.Context);
      const clang::Expr &Tried = *(KeptOnRight ? Test->getLHS() : Test->getRHS());
      const bool IsCompared =
          (KeptOnRight || isSame(*Set->getLHS(), *Test->getLHS(), Fn.Context)) &&
          isSame(*Set->getRHS(), Tried, Fn.Context) &&
          Fn.Context.hasSameUnqualifiedType(Tried.getType(), Path->Ty);
      if (Mentions.lookup(Path->Root) != (IsCompared ? 2U : 1U))
        break;
      (IsCompared ? Made.Names.front() : Made.Names.emplace_back()) = Path->Text;
      Made.IsMinimum = IsCompared ? KeptOnRight == (Test->getOpcode() == BO_LT) : Made.IsMinimum;
      Made.LastAssignment = Fn.rangeOf(*Set);
    }
    if (Made.Names.size() == Block.size() && !Made.Names.front().empty()) {
      Found.Extreme = std::move(Made);
      return;
    }
  }
}

} // namespace offload::frontend::syntax
