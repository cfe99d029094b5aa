//===- Surroundings.cpp - How the code in and around a directive uses names ===//

#include "analyzer/frontend/models/directives/Surroundings.h"

namespace offload::frontend::models::directives {

using namespace clang;

namespace {

void visitParts(const Stmt *Part, llvm::function_ref<void(Ancestry)> Visit,
                std::vector<const Stmt *> &At) {
  while (const auto *Captured = dyn_cast_or_null<CapturedStmt>(Part))
    Part = Captured->getCapturedStmt();
  if (!Part)
    return;
  At.push_back(Part);
  Visit(At);
  for (const Stmt *Child : Part->children())
    visitParts(Child, Visit, At);
  At.pop_back();
}

/// Whether \p Outer names a part of the object that its operand \p Inner names.
bool selectsPart(const Stmt &Outer, const Stmt &Inner) {
  if (const auto *Cast = dyn_cast<ImplicitCastExpr>(&Outer))
    return Cast->getCastKind() == CK_ArrayToPointerDecay || Cast->getCastKind() == CK_NoOp;
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(&Outer))
    return Element->getBase() == &Inner;
  return isa<ParenExpr, MemberExpr>(Outer);
}

bool isDirective(const Stmt *Part) {
  return isa<OMPExecutableDirective, OpenACCConstructStmt>(Part);
}

} // namespace

void forEachPart(const Stmt *Root, llvm::function_ref<void(Ancestry)> Visit) {
  std::vector<const Stmt *> At;
  visitParts(Root, Visit, At);
}

bool containsPart(const Stmt *Root, llvm::function_ref<bool(const Stmt &)> Test) {
  bool Found = false;
  forEachPart(Root, [&](Ancestry At) { Found = Found || Test(*At.back()); });
  return Found;
}

const VarDecl *rootOf(const clang::Expr &Item) {
  const clang::Expr *Inner = Item.IgnoreParenImpCasts();
  if (const auto *Section = dyn_cast<ArraySectionExpr>(Inner))
    return rootOf(*Section->getBase());
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Inner))
    return rootOf(*Element->getBase());
  if (const auto *Member = dyn_cast<MemberExpr>(Inner))
    return rootOf(*Member->getBase());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Inner))
    return rootOf(*Unary->getSubExpr());
  const auto *Named = dyn_cast<DeclRefExpr>(Inner);
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  return isa_and_nonnull<OMPCapturedExprDecl>(Variable) ? rootOf(*Variable->getInit()) : Variable;
}

Surroundings::Surroundings(const Lowering &Lowerer, const Stmt &Directive) : Directive(Directive) {
  forEachPart(Lowerer.definition() ? Lowerer.definition()->getBody() : &Directive,
              [&](Ancestry At) {
                const Stmt *Part = At.back();
                if (Part == &Directive) {
                  Around = At.drop_back().vec();
                  Reached = true;
                }
                if (const auto *Named = dyn_cast<DeclRefExpr>(Part)) {
                  if (const auto *Variable = dyn_cast<VarDecl>(Named->getDecl());
                      Variable && Named->isNonOdrUse() != NOUR_Unevaluated)
                    note(*Variable, At);
                } else if (isa<DeclStmt, CXXThisExpr, LambdaExpr>(Part) &&
                           llvm::is_contained(At, &Directive)) {
                  UsesThis |= isa<CXXThisExpr>(Part);
                  if (const auto *Declared = dyn_cast<DeclStmt>(Part))
                    DeclaredInside.insert_range(Declared->decls());
                  if (const auto *Lambda = dyn_cast<LambdaExpr>(Part))
                    DeclaredInside.insert_range(Lambda->getCallOperator()->parameters());
                }
              });
}

void Surroundings::note(const VarDecl &Variable, Ancestry At) {
  size_t Top = At.size() - 1;
  while (Top > 1 && selectsPart(*At[Top - 1], *At[Top]))
    --Top;
  const auto *Cast = dyn_cast<ImplicitCastExpr>(At[Top - 1]);
  const auto *Binary = dyn_cast<BinaryOperator>(At[Top - 1]);
  const auto *Whole = dyn_cast<clang::Expr>(At[Top]);
  using enum MentionKind;
  const MentionKind Kind =
      (Cast && Cast->getCastKind() == CK_LValueToRValue) || Whole->getType().isConstQualified()
          ? Read
      : Binary && Binary->getOpcode() == BO_Assign ? Assign
                                                   : Change;
  if (Kind != Read) {
    const bool Steps = llvm::any_of(llvm::zip(At, At.drop_front()), [](const auto &Pair) {
      const auto *Loop = dyn_cast<ForStmt>(std::get<0>(Pair));
      return Loop && Loop->getInc() == std::get<1>(Pair);
    });
    Changes[&Variable].push_back({Kind, Steps, At.vec()});
  }
  if (!Reached)
    return;
  if (!llvm::is_contained(At, &Directive))
    NextUse.try_emplace(&Variable, Kind);
  else if (!DeclaredInside.contains(&Variable) && !Variable.isImplicit() &&
           !Variable.isInitCapture())
    Used.insert(&Variable);
}

bool Surroundings::isChangedIn(const VarDecl &Variable, const Stmt &Part) const {
  return llvm::any_of(Changes.lookup(&Variable), [&](const Mention &Mention) {
    return llvm::is_contained(Mention.Within, &Part);
  });
}

bool Surroundings::isChangedUnderAnyDirective(const VarDecl &Variable) const {
  return llvm::any_of(Changes.lookup(&Variable), [](const Mention &Mention) {
    return llvm::any_of(Mention.Within, isDirective);
  });
}

bool Surroundings::isCounter(const VarDecl &Variable) const {
  return llvm::any_of(Changes.lookup(&Variable), [&](const Mention &Mention) {
    return Mention.Steps && llvm::is_contained(Mention.Within, &Directive);
  });
}

bool Surroundings::isReadAfterwards(const VarDecl &Variable) const {
  return NextUse.lookup_or(&Variable, MentionKind::Assign) != MentionKind::Assign;
}

} // namespace offload::frontend::models::directives
