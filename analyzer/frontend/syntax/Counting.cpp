// The loops that count, which OpenMP can share out.

#include "analyzer/frontend/syntax/Body.h"

#include "clang/AST/StmtCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

bool names(const clang::Expr *Source, const VarDecl *Variable) {
  const auto *Use = dyn_cast<DeclRefExpr>(Source->IgnoreParenImpCasts());
  return Use && Use->getDecl() == Variable;
}

/// The variable that \p Init sets, and its value.
std::pair<const VarDecl *, const clang::Expr *> startOf(const Stmt *Init) {
  if (const auto *Declared = dyn_cast<DeclStmt>(Init)) {
    const auto *Only =
        Declared->isSingleDecl() ? dyn_cast<VarDecl>(Declared->getSingleDecl()) : nullptr;
    if (Only && Only->hasInit() && Only->getInitStyle() == VarDecl::CInit)
      return {Only, Only->getInit()};
  }
  const auto *Set = dyn_cast<BinaryOperator>(Init);
  const auto Path = Set && Set->getOpcode() == BO_Assign ? pathOf(*Set->getLHS()) : std::nullopt;
  if (Path && Path->IsVariable)
    return {Path->Root, Set->getRHS()};
  return {};
}

/// The variable that \p Source itself assigns or steps.
const VarDecl *variableChangedBy(const Stmt &Source) {
  const auto *Step = dyn_cast<UnaryOperator>(&Source);
  const auto *Set = dyn_cast<BinaryOperator>(&Source);
  const clang::Expr *Changed = Step && Step->isIncrementDecrementOp() ? Step->getSubExpr()
                               : Set && Set->isAssignmentOp()         ? Set->getLHS()
                                                                      : nullptr;
  const auto *Use = Changed ? dyn_cast<DeclRefExpr>(Changed->IgnoreParens()) : nullptr;
  return Use ? dyn_cast<VarDecl>(Use->getDecl()) : nullptr;
}

/// The last statement of a `while`, unless a `continue` can skip it.
const clang::Expr *lastStepOf(const WhileStmt &Loop) {
  const auto *Block = dyn_cast<CompoundStmt>(Loop.getBody());
  bool Skips = !Block || Block->size() < 2;
  forEachPart(Block, [&](const Stmt &Part) {
    Skips |= isa<ContinueStmt>(Part);
    return !isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Part);
  });
  return Skips ? nullptr : dyn_cast<clang::Expr>(Block->body_back());
}

/// Finds the counter's own step among those of `i++, p++`, and lists the other variables.
bool splitSteps(const clang::Expr &Steps, Counting &Into) {
  if (const auto *Pair = dyn_cast<BinaryOperator>(&Steps); Pair && Pair->isCommaOp())
    return splitSteps(*Pair->getLHS(), Into) && splitSteps(*Pair->getRHS(), Into);
  const VarDecl *Changed = variableChangedBy(Steps);
  if (Changed == Into.Counter)
    return !std::exchange(Into.Step, &Steps);
  const auto *Set = dyn_cast<BinaryOperator>(&Steps);
  Into.AlsoSteps.push_back(Changed);
  return Changed && !(Set && Set->getRHS()->HasSideEffects(Changed->getASTContext()));
}

/// What \p Step adds to or takes from \p Counter, if it is `i += k` or `i = i + k`.
const clang::Expr *strideOf(const BinaryOperator &Step, const VarDecl *Counter) {
  if (!names(Step.getLHS(), Counter))
    return nullptr;
  if (Step.getOpcode() == BO_AddAssign || Step.getOpcode() == BO_SubAssign)
    return Step.getRHS();
  const auto *Sum = dyn_cast<BinaryOperator>(Step.getRHS()->IgnoreParenImpCasts());
  return Step.getOpcode() == BO_Assign && Sum && Sum->isAdditiveOp() &&
                 names(Sum->getLHS(), Counter)
             ? Sum->getRHS()
             : nullptr;
}

const clang::Expr *marginOf(const BinaryOperator &Test, const VarDecl *Counter) {
  const auto *Sum = dyn_cast<BinaryOperator>(Test.getLHS()->IgnoreParenImpCasts());
  return Test.getOpcode() == BO_LT && Sum && Sum->getOpcode() == BO_Add &&
                 names(Sum->getLHS(), Counter) &&
                 isa<IntegerLiteral>(Sum->getRHS()->IgnoreParenImpCasts())
             ? Sum->getRHS()
             : nullptr;
}

} // namespace

bool mentions(const Stmt *Source, const VarDecl *Variable) {
  bool Found = false;
  forEachPart(Source, [&](const Stmt &Part) {
    Found |= isa<DeclRefExpr>(Part) && names(cast<clang::Expr>(&Part), Variable);
    return !Found;
  });
  return Found;
}

llvm::DenseSet<const VarDecl *> assignedIn(const Stmt &Source, const Stmt *LeftOut) {
  llvm::DenseSet<const VarDecl *> Found;
  forEachPart(&Source, [&](const Stmt &Part) {
    if (const VarDecl *Changed = variableChangedBy(Part); Changed && &Part != LeftOut)
      Found.insert(Changed);
    return true;
  });
  return Found;
}

std::optional<Counting> countingOf(const Stmt &Loop) {
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const auto *While = dyn_cast<WhileStmt>(&Loop);
  const clang::Expr *Condition = For ? For->getCond() : While ? While->getCond() : nullptr;
  const clang::Expr *Steps = For ? For->getInc() : While ? lastStepOf(*While) : nullptr;
  if (!Condition || !Steps)
    return std::nullopt;
  Counting Made{.Test = dyn_cast<BinaryOperator>(Condition->IgnoreImplicit()),
                .Body = For ? For->getBody() : While->getBody()};
  if (For && For->getInit())
    std::tie(Made.Counter, Made.First) = startOf(For->getInit());
  else if (const VarDecl *Stepped = variableChangedBy(*Steps);
           Stepped && Stepped->hasLocalStorage())
    Made.Counter = Stepped;
  const VarDecl *Counter = Made.Counter;
  const BinaryOperator *Test = Made.Test;
  if (!Counter || !Counter->getType()->isIntegerType() || !Test ||
      !(Test->isRelationalOp() || Test->getOpcode() == BO_NE) || !splitSteps(*Steps, Made) ||
      !Made.Step)
    return std::nullopt;
  Made.Margin = marginOf(*Test, Counter);
  const clang::Expr *Limit = Made.Margin || names(Test->getLHS(), Counter) ? Test->getRHS()
                             : names(Test->getRHS(), Counter)              ? Test->getLHS()
                                                                           : nullptr;
  if (!Limit || mentions(Limit, Counter) || !Limit->getType()->isIntegerType())
    return std::nullopt;
  const auto *Step = dyn_cast<BinaryOperator>(Made.Step);
  const clang::Expr *Stride = Step ? strideOf(*Step, Counter) : nullptr;
  if (Step && (!Stride || mentions(Stride, Counter) || Test->getOpcode() == BO_NE))
    return std::nullopt;
  Made.StepsByOne = !Step || Stride->getIntegerConstantExpr(Counter->getASTContext()) == 1;
  return Made;
}

} // namespace offload::frontend::syntax
