// Statements that need the host, and only act when a flag is on: traces, checks and timers.

#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

/// It writes to a stream, or is given no memory and so can only act on the host's own state.
static bool needsHostItself(const Stmt &Action, const Body &Fn, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 3;
  bool Needs = false;
  forEachPart(&Action, [&](const Stmt &Part) {
    if (const auto *Use = dyn_cast<DeclRefExpr>(&Part))
      Needs |= Use->getDecl()->getIdentifier() && Fn.Unit.isInLibrary(*Use->getDecl()) &&
               llvm::is_contained({"printf", "fprintf", "puts", "fputs", "putchar", "fwrite",
                                   "vprintf", "vfprintf", "cout", "cerr", "clog"},
                                  Use->getDecl()->getName());
    const auto *Call = dyn_cast<CallExpr>(&Part);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (Callee && !Fn.Unit.isInLibrary(*Callee) && Callee->getReturnType()->isVoidType())
      Needs |=
          (!isa<CXXMethodDecl>(Callee) &&
           llvm::all_of(Call->arguments(),
                        [](const clang::Expr *Argument) {
                          return isa<StringLiteral>(Argument->IgnoreParenImpCasts()) ||
                                 (Argument->isPRValue() && Argument->getType()->isArithmeticType());
                        }) &&
           !Callee->hasBody()) ||
          (Callee->hasBody() && Depth < MaxDepth &&
           needsHostItself(*Callee->getBody(), Fn, Depth + 1));
    return !Needs;
  });
  return Needs;
}

/// Whether \p Test compares only constants and what the loop takes from outside, which are \p
/// Names.
bool Scanner::isFlag(const clang::Expr &Test, std::vector<std::string> &Names) const {
  const clang::Expr &Bare = *Test.IgnoreParenImpCasts();
  if (Bare.isIntegerConstantExpr(Fn.Context) || isa<FloatingLiteral>(Bare))
    return true;
  if (const auto *Pair = dyn_cast<BinaryOperator>(&Bare))
    return (Pair->isComparisonOp() || Pair->isLogicalOp() || Pair->isBitwiseOp()) &&
           isFlag(*Pair->getLHS(), Names) && isFlag(*Pair->getRHS(), Names);
  if (const auto *Single = dyn_cast<UnaryOperator>(&Bare); Single && Single->getOpcode() == UO_LNot)
    return isFlag(*Single->getSubExpr(), Names);
  const std::optional<NamePath> Path = pathOf(Bare);
  if (!Path || !isOuter(*Path) || Assigned.contains(Path->Root) ||
      !Path->Ty->isIntegralOrEnumerationType())
    return false;
  Names.push_back(Path->Text);
  return true;
}

bool Scanner::addAside(const Stmt &Source) {
  const auto *If = dyn_cast<IfStmt>(&Source);
  if (!If || If->getElse() || If->getInit() || If->getConditionVariable() ||
      If->getBeginLoc().isMacroID() || If->getCond()->HasSideEffects(Fn.Context) ||
      !needsHostItself(*If->getThen(), Fn) || Fn.around(Fn.rangeOf(Source).Begin).back() != &Source)
    return false;
  bool Jumps = false;
  forEachPart(If->getThen(), [&](const Stmt &Part) {
    return !(Jumps |= isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt, LabelStmt>(Part));
  });
  std::vector<const clang::Expr *> Conjuncts{If->getCond()};
  while (!Jumps && !Conjuncts.empty()) {
    const clang::Expr &Test = *Conjuncts.back();
    Conjuncts.pop_back();
    ir::DeviceCode::Aside Made{Fn.rangeOf(Source)};
    const auto *Pair = dyn_cast<BinaryOperator>(Test.IgnoreParenImpCasts());
    if (const auto Tokens = Fn.tokensOf(Test); Tokens && isFlag(Test, Made.Names)) {
      Made.Flag = Fn.fileOf(Test).slice(Tokens->Begin, Tokens->End);
      // The flag is read before the loop, as a local's value is, and needs the same proof.
      const Rewordings Before = Reworded;
      visit(&Test, {});
      Reworded = Before;
      Found.Asides.push_back(std::move(Made));
      return true;
    }
    if (Pair && Pair->getOpcode() == BO_LAnd)
      llvm::append_values(Conjuncts, Pair->getRHS(), Pair->getLHS());
  }
  return false;
}

} // namespace offload::frontend::syntax
