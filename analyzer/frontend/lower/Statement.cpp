// Statements and declarations, but for those that jump.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Kind = ir::StmtKind;

void Lowering::statement(const Stmt *Source) {
  if (!Source)
    return;
  const llvm::SaveAndRestore Place(Here, at(*Source));
  if (const auto *Expression = dyn_cast<clang::Expr>(Source)) {
    discard(Expression);
    return;
  }
  switch (Source->getStmtClass()) {
  case Stmt::NullStmtClass:
    return;
  case Stmt::CompoundStmtClass:
    return scoped(
        [&] { sequence(llvm::to_vector_of<const Stmt *>(cast<CompoundStmt>(Source)->body())); });
  case Stmt::DeclStmtClass:
    for (const Decl *Decl : cast<DeclStmt>(Source)->decls()) {
      if (const auto *Variable = dyn_cast<VarDecl>(Decl))
        declaration(*Variable);
      else if (const auto *Alias = dyn_cast<TypedefNameDecl>(Decl))
        saveArraySizes(Alias->getUnderlyingType());
      else // A directive may be a declaration.
        for (const auto &Hook : models::registry().Statements)
          Hook(*this, *Source);
    }
    return;
  case Stmt::IfStmtClass:
    return scoped([&] { ifStatement(*cast<IfStmt>(Source)); });
  case Stmt::SwitchStmtClass:
    return scoped([&] { switchStatement(*cast<SwitchStmt>(Source)); });
  case Stmt::ForStmtClass:
  case Stmt::CXXForRangeStmtClass:
  case Stmt::WhileStmtClass:
  case Stmt::DoStmtClass:
    return loopStatement(*Source);
  case Stmt::BreakStmtClass:
    return jump(Break);
  case Stmt::ContinueStmtClass:
    return jump(Continue);
  case Stmt::ReturnStmtClass:
    return returnStatement(*cast<ReturnStmt>(Source));
  case Stmt::GotoStmtClass:
    if (auto Known = Labels.find(cast<GotoStmt>(Source)->getLabel()->getStmt());
        Known != Labels.end())
      return jump(Known->second);
    return unsupported(*Source);
  case Stmt::LabelStmtClass:
    return statement(cast<LabelStmt>(Source)->getSubStmt());
  case Stmt::AttributedStmtClass:
    return statement(cast<AttributedStmt>(Source)->getSubStmt());
  case Stmt::CapturedStmtClass:
    return statement(cast<CapturedStmt>(Source)->getCapturedStmt());
  case Stmt::CXXTryStmtClass: // A throw is taken never to happen.
    return statement(cast<CXXTryStmt>(Source)->getTryBlock());
  default:
    if (llvm::none_of(models::registry().Statements,
                      [&](const auto &Hook) { return Hook(*this, *Source); }))
      unsupported(*Source);
  }
}

void Lowering::unsupported(const Stmt &Source) {
  std::string What =
      std::string("a construct that is not supported (") + Source.getStmtClassName() + ")";
  std::vector<Value> Touched;
  if (const auto *Assembly = dyn_cast<AsmStmt>(&Source)) {
    What = "inline assembly";
    for (const clang::Expr *Output : Assembly->outputs())
      Touched.push_back(place(Output));
  } else if (isa<GotoStmt, IndirectGotoStmt, SwitchCase>(Source)) {
    What = "a jump into another block";
  } else if (isa<RecoveryExpr>(Source)) {
    What = "code that does not compile";
  }
  opaque(ir::Obstacle::Unsupported, "has " + What, std::move(Touched)).Flags = ir::Stmt::Unbounded;
}

void Lowering::scoped(Builder Body) {
  const size_t Outer = Cleanups.size();
  Body();
  runCleanups(Outer);
  Cleanups.resize(Outer);
}

void Lowering::runCleanups(size_t DownTo) {
  for (size_t Index = Cleanups.size(); Index > DownTo; --Index) {
    const Cleanup Next = Cleanups[Index - 1];
    if (Next.Function)
      invoke(*Next.Function, {}, Operand{Next.Place, context().getPointerType(Next.Ty)});
    else
      destroy(Next.Place, Next.Ty);
  }
}

void Lowering::saveArraySizes(QualType Ty) {
  while (!Ty.isNull() && Ty->isVariablyModifiedType()) {
    const ArrayType *Array = context().getAsArrayType(Ty);
    if (const auto *Variable = dyn_cast_or_null<VariableArrayType>(Array))
      if (const clang::Expr *Count = Variable->getSizeExpr(); Count && !Saved.contains(Count)) {
        Value Size = save(value(Count));
        Saved[Count] = std::move(Size);
      }
    Ty = Array ? Array->getElementType() : Ty->getPointeeType();
  }
}

Value Lowering::declare(const VarDecl &Variable) {
  saveArraySizes(Variable.getType());
  const int Index = addLocal(describe(Variable, Unit.locator()));
  emit(Kind::Declare, {sizeOf(Variable.getType())}).Number = Index;
  return ir::localAddress(Index);
}

void Lowering::declaration(const VarDecl &Variable) {
  const QualType Ty = Variable.getType();
  const bool SharedByGroup = Variable.hasAttr<CUDASharedAttr>();
  if ((Variable.hasGlobalStorage() && !SharedByGroup) || Variable.isInvalidDecl())
    return;
  const Value Place = declare(Variable);
  Addresses[&Variable] = Ty->isReferenceType() ? ir::load(Place, ir::PointerType) : Place;
  if (const clang::Expr *Init = Variable.getInit(); Init && isScalar(Ty)) {
    Value First = withCleanups([&] { return Ty->isReferenceType() ? place(Init) : value(Init); });
    First.Ty = typeOf(Ty);
    emit(Kind::Assign, ir::operands(Place, std::move(First))).Flags = ir::Stmt::Initialises;
  } else if (Init) {
    initialise(Place, Ty, Init);
  }
  if (Ty.isDestructedType())
    Cleanups.push_back({Place, Ty});
  if (const auto *Attribute = Variable.getAttr<CleanupAttr>())
    Cleanups.push_back(
        {addressOf(Variable), Ty.getNonReferenceType(), Attribute->getFunctionDecl()});
  if (const auto *Decomposed = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Part : Decomposed->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declaration(*Holder);
}

void Lowering::withAddress(const VarDecl &Variable, Value Place, Builder Body) {
  Value Outer = std::exchange(Addresses[&Variable], std::move(Place));
  Body();
  Addresses[&Variable] = std::move(Outer);
}

void Lowering::ifStatement(const IfStmt &Source) {
  statement(Source.getInit());
  statement(Source.getConditionVariableDeclStmt());
  if (Source.isConsteval())
    return statement(Source.isNegatedConsteval() ? Source.getThen() : Source.getElse());
  if (auto Kept = Source.getNondiscardedCase(context()))
    return statement(*Kept);
  branch(
      condition(Source.getCond()), [&] { scoped([&] { statement(Source.getThen()); }); },
      [&] { scoped([&] { statement(Source.getElse()); }); });
}

void Lowering::returnStatement(const ReturnStmt &Source) {
  if (const clang::Expr *Result = Source.getRetValue()) {
    if (const Value Status = Lowered->isMain() ? constant(*Result) : Value(); Status.Number != 0) {
      abort(ir::Obstacle::ErrorExit);
      return;
    }
    if (ReturnPlace)
      initialise(ReturnPlace, Lowered->getReturnType(), Result);
    else
      discard(Result);
  }
  jump(Return);
}

} // namespace offload::frontend
