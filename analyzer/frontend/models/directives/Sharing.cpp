//===- Sharing.cpp - What the threads of a directive have in common -------===//

#include "analyzer/frontend/models/directives/Sharing.h"
#include "analyzer/frontend/models/directives/Wording.h"
#include "analyzer/frontend/models/kernels/Queries.h"

namespace offload::frontend::models::directives {

using namespace clang;

namespace {

const VarDecl *variableIn(const Stmt *Part) {
  const auto *Source = dyn_cast_or_null<clang::Expr>(Part);
  const auto *Named = Source ? dyn_cast<DeclRefExpr>(Source->IgnoreParens()) : nullptr;
  return Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
}

struct ScalarUses {
  const Stmt *FirstChange = nullptr;
  unsigned Changes = 0;
  bool Read = false, Updated = false, OnlyConstants = true, InCallee = false;
};

/// By a variable and what follows its name, such as ".x".
using UsesByScalar = llvm::MapVector<std::pair<const VarDecl *, llvm::StringRef>, ScalarUses>;

/// The std::vector that \p Part appends to.
const VarDecl *grownVector(const Stmt &Part) {
  const auto *Call = dyn_cast<CXXMemberCallExpr>(&Part);
  return Call &&
                 llvm::is_contained({"push_back", "emplace_back"},
                                    identifierOf(Call->getMethodDecl())) &&
                 kernels::className(Call->getObjectType()) == "vector"
             ? variableIn(Call->getImplicitObjectArgument())
             : nullptr;
}

/// A test for equality may pick one thread, and an inner directive may protect the variable.
bool isGuarded(Ancestry At) {
  return llvm::any_of(At.drop_front(), [](const Stmt *Outer) {
    const auto *Choice = dyn_cast<IfStmt>(Outer);
    const auto *Test = Choice && Choice->getCond()
                           ? dyn_cast<BinaryOperator>(Choice->getCond()->IgnoreParenImpCasts())
                           : nullptr;
    const clang::Expr *Left =
        Test && Test->getOpcode() == BO_EQ ? Test->getLHS()->IgnoreImpCasts() : nullptr;
    const VarDecl *Tested = variableIn(Left);
    const bool HoldsElement = Tested && Tested->getInit() &&
                              isa<ArraySubscriptExpr>(Tested->getInit()->IgnoreParenImpCasts());
    const bool PicksOne = (Tested && !HoldsElement) || isa_and_nonnull<CallExpr>(Left);
    return PicksOne || isa<OMPExecutableDirective, OpenACCConstructStmt, LambdaExpr>(Outer);
  });
}

/// The threads of an inner team add their sum to the variable as one plain update.
void noteReductions(Ancestry At, UsesByScalar &Uses) {
  const auto *Inner = dyn_cast<OMPExecutableDirective>(At.back());
  const auto *Outer = dyn_cast<OMPExecutableDirective>(At.front());
  if (!Inner || !Outer || Inner == Outer || isOpenMPParallelDirective(Outer->getDirectiveKind()) ||
      !isOpenMPTeamsDirective(Outer->getDirectiveKind()) || isGuarded(At.drop_back()))
    return;
  for (const auto *Clause : Inner->getClausesOfKind<OMPReductionClause>())
    for (const clang::Expr *Item : Clause->varlist())
      if (isPlainScalar(*Item))
        Uses[{variableIn(Item->IgnoreImpCasts()), ""}] = {.FirstChange = Inner,
                                                          .Changes = 1,
                                                          .Read = true,
                                                          .Updated = true,
                                                          .OnlyConstants = false};
}

} // namespace

bool reachesPart(const Stmt &Root, PartTest Test, PartTest Skips) {
  llvm::SetVector<const Stmt *> Bodies;
  Bodies.insert(&Root);
  bool Found = false;
  for (size_t Next = 0; Next < Bodies.size() && !Found; ++Next)
    forEachPart(Bodies[Next], [&](Ancestry At) {
      if (Skips && llvm::any_of(At.drop_back(), [&](const Stmt *Outer) { return Skips(*Outer); }))
        return;
      if (const FunctionDecl *Callee = calleeOf(*At.back()); Callee && Callee->getBody())
        Bodies.insert(Callee->getBody());
      Found = Found || Test(*At.back());
    });
  return Found;
}

bool hidesSharing(const Stmt &Part) {
  if (const auto *Named = dyn_cast<DeclRefExpr>(&Part)) {
    const auto *Variable = dyn_cast<VarDecl>(Named->getDecl());
    return Variable && (Variable->getTLSKind() != VarDecl::TLS_None ||
                        Variable->hasAttr<OMPThreadPrivateDeclAttr>());
  }
  const auto *Made = dyn_cast<CXXConstructExpr>(&Part);
  const llvm::StringRef Name =
      Made ? kernels::className(Made->getType()) : identifierOf(calleeOf(Part));
  return Name.contains("_lock") || Name.starts_with_insensitive("lock") || Name.contains("Lock") ||
         Name == "call_once";
}

bool isPlainScalar(const clang::Expr &Item) {
  const VarDecl *Variable = variableIn(Item.IgnoreImpCasts());
  return Variable && !isa<OMPCapturedExprDecl>(Variable) && Variable->getType()->isScalarType();
}

void findSharedScalars(Lowering &Lowerer, const Stmt &Directive,
                       llvm::function_ref<bool(const VarDecl &)> IsShared, ir::Concurrency &Into) {
  UsesByScalar Uses;
  llvm::SetVector<const Stmt *> Bodies;
  Bodies.insert(&Directive);
  bool MayHaveLeft = false; // A callee has passed an early return.
  auto Visit = [&](Ancestry At) {
    const Stmt *Part = At.back();
    const bool InCallee = At.front() != &Directive;
    MayHaveLeft |= InCallee && isa<ReturnStmt>(Part) && At.size() > 2;
    // Which path a callee takes is seldom known, so only what it always does counts.
    if (InCallee &&
        (MayHaveLeft ||
         llvm::any_of(At, llvm::IsaPred<IfStmt, SwitchStmt, AbstractConditionalOperator>)))
      return;
    if (const FunctionDecl *Callee = calleeOf(*Part);
        Callee && Callee->getBody() && !Lowerer.unit().isInLibrary(*Callee) && !isGuarded(At))
      Bodies.insert(Callee->getBody());
    noteReductions(At, Uses);
    if (const VarDecl *Grown = grownVector(*Part); Grown && !InCallee && !isGuarded(At))
      Uses[{Grown, ".size()"}] = {
          .FirstChange = Part, .Changes = 2, .Read = true, .OnlyConstants = false};
    const auto *Cast = dyn_cast<ImplicitCastExpr>(Part);
    const auto *Binary = dyn_cast<BinaryOperator>(Part);
    const auto *Unary = dyn_cast<UnaryOperator>(Part);
    const bool Reads = Cast && Cast->getCastKind() == CK_LValueToRValue;
    const clang::Expr *Place = Reads                                      ? Cast->getSubExpr()
                               : Binary && Binary->isAssignmentOp()       ? Binary->getLHS()
                               : Unary && Unary->isIncrementDecrementOp() ? Unary->getSubExpr()
                                                                          : nullptr;
    const auto *Member = Place ? dyn_cast<MemberExpr>(Place->IgnoreParens()) : nullptr;
    const VarDecl *Variable = variableIn(Member && !Member->isArrow() ? Member->getBase() : Place);
    if (!Variable || !Place->getType()->isScalarType() || (!Reads && isGuarded(At)) ||
        (InCallee && !Variable->hasGlobalStorage()))
      return;
    ScalarUses &Seen =
        Uses[{Variable, Member ? intern("." + Member->getMemberDecl()->getNameAsString()) : ""}];
    const bool Assigns = Binary && Binary->getOpcode() == BO_Assign;
    Seen.Read |= !Assigns;
    if (Reads)
      return;
    if (++Seen.Changes == 1)
      Seen.FirstChange = Part;
    Seen.Updated |= !Assigns;
    Seen.InCallee |= InCallee;
    Seen.OnlyConstants &= Assigns && Binary->getRHS()->isEvaluatable(Lowerer.context());
  };
  for (size_t Next = 0; Next < Bodies.size(); ++Next) {
    MayHaveLeft = false;
    forEachPart(Bodies[Next], Visit);
  }
  const VarDecl *Any = nullptr;
  bool ClausesHelp = true;
  for (const auto &[Scalar, Seen] : Uses)
    if (const auto &[Variable, Member] = Scalar;
        Seen.Read && !Seen.OnlyConstants && IsShared(*Variable)) {
      Into.SharedScalars.push_back({(Variable->getName() + Member).str(),
                                    Lowerer.at(*Seen.FirstChange),
                                    Seen.Changes == 1 && !Seen.Updated});
      Any = Variable;
      ClausesHelp &= !Seen.InCallee && Member.empty();
    }
  static constexpr Syntax NoDataClauses{};
  if (Any && ClausesHelp && isa<OMPExecutableDirective, OpenACCConstructStmt>(Directive))
    Into.DirectiveEnd = Wording(Lowerer, Directive.getSourceRange(), NoDataClauses,
                                Surroundings(Lowerer, Directive))
                            .forImplicit(*Any)
                            .DirectiveEnd;
}

void joinPhase(Lowering &Lowerer, const Stmt &Loop, PartTest EndsOpen, ir::Concurrency &Threads) {
  const Surroundings Code(Lowerer, Loop);
  const Stmt *Own = &Loop;
  Ancestry Around = Code.around();
  for (; !Around.empty() && isa<ExprWithCleanups>(Around.back()); Around = Around.drop_back())
    Own = Around.back();
  const auto *Block = Around.empty() ? nullptr : dyn_cast<CompoundStmt>(Around.back());
  // A shared variable needs the place of its own directive, for the clause that mends it.
  if (!Block || !Threads.SharedScalars.empty())
    return;
  const Stmt *First = nullptr;
  for (const Stmt *Part : llvm::make_range(Block->body_begin(), llvm::find(Block->body(), Own))) {
    if (EndsOpen(*Part))
      First = First ? First : Part;
    else if (containsPart(Part, llvm::IsaPred<CallExpr, CXXConstructExpr, OMPExecutableDirective,
                                              OpenACCConstructStmt, LabelStmt>))
      First = nullptr;
  }
  if (!First && !EndsOpen(*Own))
    return;
  Threads.DirectiveEnd = Lowerer.at(First ? *First : *Own);
  Threads.DirectiveEnd.InMacro = true; // No clause can be added there.
}

} // namespace offload::frontend::models::directives
