// The form of loop that OpenMP can share out.

#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

bool names(const clang::Expr *Source, const VarDecl *Variable) {
  const auto *Use = dyn_cast<DeclRefExpr>(Source->IgnoreParenImpCasts());
  return Use && Use->getDecl() == Variable;
}

const VarDecl *variableSetBy(const Stmt *Init) {
  if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Init)) {
    const auto *Only =
        Declared->isSingleDecl() ? dyn_cast<VarDecl>(Declared->getSingleDecl()) : nullptr;
    return Only && Only->hasInit() && Only->getInitStyle() == VarDecl::CInit ? Only : nullptr;
  }
  const auto *Set = dyn_cast_or_null<BinaryOperator>(Init);
  const auto Path = Set && Set->getOpcode() == BO_Assign ? pathOf(*Set->getLHS()) : std::nullopt;
  return Path && Path->IsVariable ? Path->Root : nullptr;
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

std::optional<Counting> countingOf(const Stmt &Loop) {
  const auto *For = dyn_cast<ForStmt>(&Loop);
  const VarDecl *Counter = For ? variableSetBy(For->getInit()) : nullptr;
  if (!Counter || !Counter->getType()->isIntegerType() || !For->getCond() || !For->getInc())
    return std::nullopt;
  const ASTContext &Context = Counter->getASTContext();
  const auto *Test = dyn_cast<BinaryOperator>(For->getCond()->IgnoreImplicit());
  if (!Test || !(Test->isRelationalOp() || Test->getOpcode() == BO_NE))
    return std::nullopt;
  const clang::Expr *Margin = marginOf(*Test, Counter);
  const clang::Expr *Limit = Margin || names(Test->getLHS(), Counter) ? Test->getRHS()
                             : names(Test->getRHS(), Counter)         ? Test->getLHS()
                                                                      : nullptr;
  if (!Limit || mentions(Limit, Counter) || !Limit->getType()->isIntegerType())
    return std::nullopt;
  if (const auto *Step = dyn_cast<UnaryOperator>(For->getInc());
      Step && Step->isIncrementDecrementOp() && names(Step->getSubExpr(), Counter))
    return Counting{Counter, true, Margin};
  const auto *Step = dyn_cast<BinaryOperator>(For->getInc());
  const clang::Expr *Stride = Step ? strideOf(*Step, Counter) : nullptr;
  if (!Stride || mentions(Stride, Counter) || Test->getOpcode() == BO_NE)
    return std::nullopt;
  return Counting{Counter, Stride->getIntegerConstantExpr(Context) == 1, Margin};
}

} // namespace offload::frontend::syntax
