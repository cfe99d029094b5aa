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
  bool Read = false, Updated = false, OnlyConstants = true;
};

/// A test for equality may pick one thread, and an inner directive may protect the variable.
bool isGuarded(Ancestry At) {
  return llvm::any_of(At.drop_front(), [](const Stmt *Outer) {
    const auto *Choice = dyn_cast<IfStmt>(Outer);
    const auto *Test = Choice && Choice->getCond()
                           ? dyn_cast<BinaryOperator>(Choice->getCond()->IgnoreParenImpCasts())
                           : nullptr;
    const bool PicksOne = Test && Test->getOpcode() == BO_EQ &&
                          (variableIn(Test->getLHS()->IgnoreImpCasts()) ||
                           isa<CallExpr>(Test->getLHS()->IgnoreImpCasts()));
    return PicksOne || isa<OMPExecutableDirective, OpenACCConstructStmt, LambdaExpr>(Outer);
  });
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
  llvm::MapVector<const VarDecl *, ScalarUses> Uses;
  forEachPart(&Directive, [&](Ancestry At) {
    const Stmt *Part = At.back();
    const auto *Cast = dyn_cast<ImplicitCastExpr>(Part);
    const auto *Binary = dyn_cast<BinaryOperator>(Part);
    const auto *Unary = dyn_cast<UnaryOperator>(Part);
    const bool Reads = Cast && Cast->getCastKind() == CK_LValueToRValue;
    const VarDecl *Variable = Reads                                ? variableIn(Cast->getSubExpr())
                              : Binary && Binary->isAssignmentOp() ? variableIn(Binary->getLHS())
                              : Unary && Unary->isIncrementDecrementOp()
                                  ? variableIn(Unary->getSubExpr())
                                  : nullptr;
    if (!Variable || !Variable->getType().getNonReferenceType()->isScalarType() ||
        (!Reads && isGuarded(At)))
      return;
    ScalarUses &Seen = Uses.try_emplace(Variable).first->second;
    const bool Assigns = Binary && Binary->getOpcode() == BO_Assign;
    Seen.Read |= !Assigns;
    if (Reads)
      return;
    if (++Seen.Changes == 1)
      Seen.FirstChange = Part;
    Seen.Updated |= !Assigns;
    Seen.OnlyConstants &= Assigns && Binary->getRHS()->isEvaluatable(Lowerer.context());
  });

  const VarDecl *Any = nullptr;
  for (const auto &[Variable, Seen] : Uses)
    if (Seen.Read && !Seen.OnlyConstants && IsShared(*Variable)) {
      Into.SharedScalars.push_back({Variable->getNameAsString(), Lowerer.at(*Seen.FirstChange),
                                    Seen.Changes == 1 && !Seen.Updated});
      Any = Variable;
    }
  static constexpr Syntax NoDataClauses{};
  if (Any)
    Into.DirectiveEnd = Wording(Lowerer, Directive.getSourceRange(), NoDataClauses,
                                Surroundings(Lowerer, Directive))
                            .forImplicit(*Any)
                            .DirectiveEnd;
}

} // namespace offload::frontend::models::directives
