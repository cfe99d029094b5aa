// The values of scalar expressions.

#include "analyzer/frontend/Lowering.h"
#include "analyzer/frontend/syntax/Recorder.h"
#include "clang/Lex/Lexer.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

/// \p Source as a number with its macro's name, if a port must write that name for it.
static Value macroConstant(const clang::Expr *Source, Lowering &Lowerer) {
  while (Source->getBeginLoc().isMacroID() && Source->isPRValue() &&
         Source->getType()->isIntegerType() &&
         isa<ParenExpr, BinaryOperator, ConditionalOperator, IntegerLiteral>(Source) &&
         !Lowerer.context().getSourceManager().isInSystemHeader(Source->getBeginLoc())) {
    if (const auto Named = Lowerer.unit().syntax().constantFor(*Source)) {
      Value Made = ir::integer(Named->Value, Lowerer.typeOf(Source->getType()));
      Made.Text = intern(Named->Name);
      Made.Where = Named->Defined;
      return Made;
    }
    const auto *Brackets = dyn_cast<ParenExpr>(Source);
    if (!Brackets)
      break;
    Source = Brackets->getSubExpr();
  }
  return {};
}

Value ExpressionLowering::value(const clang::Expr *Source) {
  if (Value Named = macroConstant(Source, Lowerer))
    return Named;
  Source = Source->IgnoreParens();
  if (Source->isGLValue() || Source->getType()->isFunctionType()) {
    const QualType Ty = Source->getType();
    // Loading in each arm keeps the names of the two variables.
    if (const auto *Choice = dyn_cast<ConditionalOperator>(Source); Choice && Ty->isScalarType())
      return choose(*Choice, Lowerer.typeOf(Ty),
                    [&](const clang::Expr *Arm) { return value(Arm); });
    return Ty->isFunctionType() || Ty->isArrayType() ? place(Source)
                                                     : loadFrom(place(Source), *Source);
  }
  for (const auto &Hook : models::registry().Expressions)
    if (auto Modelled = Hook(Lowerer, *Source))
      return std::move(*Modelled);
  if (const auto *Cast = dyn_cast<CastExpr>(Source))
    return castValue(*Cast);
  if (const auto *Binary = dyn_cast<BinaryOperator>(Source))
    return binary(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(Source))
    return unary(*Unary);
  if (const auto *Called = dyn_cast<CallExpr>(Source)) {
    const FunctionDecl *Callee = Called->getDirectCallee();
    const bool MayFold = Callee && (Callee->isConstexpr() || Callee->getBuiltinID()) &&
                         (Called->getNumArgs() == 0 || Source->getType()->isIntegerType());
    Value Result = MayFold ? constant(*Source) : Value();
    if (!Result)
      Result = Lowerer.call(*Called, {});
    return Result ? Result : ir::unknown(Lowerer.typeOf(Source->getType()));
  }
  return otherValue(*Source);
}

Value ExpressionLowering::otherValue(const clang::Expr &Source) {
  const QualType Ty = Source.getType();
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Source))
    return choose(*Choice, Lowerer.typeOf(Ty), [&](const clang::Expr *Arm) { return value(Arm); });
  if (isa<CXXThisExpr>(Source))
    return Lowerer.thisPointer();
  if (isa<ArrayInitIndexExpr>(Source))
    return Lowerer.copiedIndex();
  if (const auto *Full = dyn_cast<ExprWithCleanups>(&Source))
    return Lowerer.withCleanups([&] { return value(Full->getSubExpr()); });
  if (const auto *New = dyn_cast<CXXNewExpr>(&Source))
    return Lowerer.newExpression(*New);
  if (const auto *Block = dyn_cast<StmtExpr>(&Source))
    return statementExpression(*Block);
  if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Source);
      Size && Size->getKind() == UETT_SizeOf && Size->getTypeOfArgument()->isVariableArrayType())
    return Lowerer.sizeOf(Size->getTypeOfArgument());
  if (const auto *List = dyn_cast<InitListExpr>(&Source); List && List->getNumInits() == 1)
    return Lowerer.convert(value(List->getInit(0)), Lowerer.typeOf(Ty));
  if (isa<CXXNullPtrLiteralExpr, GNUNullExpr, ImplicitValueInitExpr, CXXScalarValueInitExpr>(
          Source))
    return Lowerer.convert(ir::integer(0), Lowerer.typeOf(Ty));
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&Source))
    return value(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Source))
    return value(Default->getExpr());
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&Source))
    return value(Rewritten->getSemanticForm());
  if (const auto *Pseudo = dyn_cast<PseudoObjectExpr>(&Source); Pseudo && Pseudo->getResultExpr())
    return value(Pseudo->getResultExpr());
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&Source)) {
    if (Value Known = Lowerer.remembered(Opaque))
      return Known;
    if (Opaque->getSourceExpr())
      return value(Opaque->getSourceExpr());
  }
  if (isa<MemberExpr, CXXConstructExpr, CompoundLiteralExpr, ArraySubscriptExpr>(Source))
    return loadFrom(place(&Source), Source);
  if (Value Folded = constant(Source))
    return Folded;
  if (isa<InitListExpr, ImaginaryLiteral, ShuffleVectorExpr, ConvertVectorExpr,
          ExtVectorElementExpr, VAArgExpr, CXXBindTemporaryExpr, FullExpr>(Source)) {
    std::vector<Value> Parts;
    for (const Stmt *Child : Source.children())
      if (const auto *Part = cast<clang::Expr>(Child); Lowerer.isScalar(Part->getType()))
        Parts.push_back(value(Part));
    if (isa<CXXBindTemporaryExpr, FullExpr>(Source) && Parts.size() == 1)
      return std::move(Parts.front());
    return isa<VAArgExpr>(Source) ? ir::unknown(Lowerer.typeOf(Ty))
                                  : ir::derived("compose", Lowerer.typeOf(Ty), std::move(Parts));
  }
  Lowerer.unsupported(Source);
  return ir::unknown(Lowerer.typeOf(Ty));
}

/// Notes in \p Result the variable, enumerator or macro that \p Source is, if it is one.
static void nameConstant(Value &Result, const clang::Expr &Source, const ASTContext &Context,
                         Locator &Places) {
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation Start = Source.getBeginLoc();
  while (Sources.isMacroArgExpansion(Start))
    Start = Sources.getImmediateSpellingLoc(Start);
  if (const auto *Named = dyn_cast<DeclRefExpr>(Source.IgnoreImpCasts())) {
    Result.Text = intern(Named->getDecl()->getNameAsString());
    Result.Where = Places.at(Named->getDecl()->getLocation());
  } else if (const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(&Source);
             Size && Size->getKind() == UETT_SizeOf && Size->getTypeOfArgument()->isArrayType()) {
    Result.Configurable = true; // A macro may give the array's length.
  } else if (Start.isMacroID() && isa<IntegerLiteral>(Source)) {
    // A literal is a macro's value only if it is all of the macro, give or take brackets.
    const SourceLocation Spelling = Sources.getSpellingLoc(Start);
    const llvm::StringRef Name =
        Lexer::getImmediateMacroName(Start, Sources, Context.getLangOpts());
    const auto [File, Offset] = Sources.getDecomposedLoc(Spelling);
    const llvm::StringRef Text = Sources.getBufferData(File),
                          Rest = Text.drop_front(Offset).drop_while(llvm::isAlnum).ltrim(" \t)\r");
    if (Text.take_front(Offset).rtrim(" \t(").ends_with(Name) &&
        (Rest.empty() || Rest.starts_with("\n") || Rest.starts_with("//") ||
         Rest.starts_with("/*"))) {
      Result.Text = intern(Name);
      Result.Where = Places.at(Spelling);
    }
  }
}

Value ExpressionLowering::constant(const clang::Expr &Source) {
  clang::Expr::EvalResult Folded;
  if (Source.isValueDependent() || Source.containsErrors() ||
      !Source.EvaluateAsRValue(Folded, Lowerer.context()) || Folded.HasSideEffects)
    return {};
  const ir::Type Ty = Lowerer.typeOf(Source.getType());
  if (Folded.Val.isFloat()) {
    llvm::APFloat Number = Folded.Val.getFloat();
    bool Rounded = false;
    Number.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &Rounded);
    return ir::real(Number.convertToDouble(), Ty);
  }
  if (!Folded.Val.isInt() || Folded.Val.getInt().getBitWidth() > 64)
    return {};

  const llvm::APSInt &Number = Folded.Val.getInt();
  Value Result = ir::integer(
      Number.isSigned() ? Number.getSExtValue() : static_cast<int64_t>(Number.getZExtValue()), Ty);
  nameConstant(Result, Source, Lowerer.context(), Lowerer.unit().locator());
  return Result;
}

Value ExpressionLowering::castValue(const CastExpr &Source) {
  const clang::Expr *From = Source.getSubExpr();
  const ir::Type To = Lowerer.typeOf(Source.getType());
  switch (Source.getCastKind()) {
  case CK_LValueToRValue:
    // A library's constant, or one that a lambda uses without capturing it.
    if (const auto *Named = dyn_cast<DeclRefExpr>(From->IgnoreParens()))
      if (const auto *Variable = dyn_cast<VarDecl>(Named->getDecl());
          Variable && Variable->getType().isConstQualified() && !Lowerer.hasAddress(*Variable) &&
          (Variable->hasLocalStorage() || Lowerer.unit().isInLibrary(*Variable)))
        if (Value Folded = constant(Source))
          return Folded;
    return value(From);
  case CK_ArrayToPointerDecay: {
    const QualType Element = Lowerer.context().getBaseElementType(From->getType());
    Value Array = place(From);
    if (Array.Kind == ir::ValueKind::String)
      return Array;
    return ir::decay(std::move(Array), Lowerer.sizeOf(From->getType()),
                     bytesOf(Lowerer.context(), Element));
  }
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
    return place(From);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase:
  case CK_BaseToDerived:
    return classCast(value(From), Source);
  case CK_NullToPointer:
  case CK_NullToMemberPointer:
    return ir::integer(0, To);
  case CK_BaseToDerivedMemberPointer:
  case CK_DerivedToBaseMemberPointer:
    discard(From);
    return ir::unknown(To);
  case CK_ToVoid:
    discard(From);
    return ir::integer(0);
  case CK_LValueToRValueBitCast:
    return ir::load(place(From), To, Lowerer.at(Source));
  default:
    return Lowerer.convert(value(From), To);
  }
}

Value ExpressionLowering::condition(const clang::Expr *Source) {
  return Lowerer.convert(value(Source), ir::BoolType);
}

void ExpressionLowering::discard(const clang::Expr *Source) {
  Source = Source->IgnoreParens();
  const auto *Unary = dyn_cast<UnaryOperator>(Source);
  const auto *Binary = dyn_cast<BinaryOperator>(Source);
  if (const auto *Full = dyn_cast<ExprWithCleanups>(Source)) {
    Lowerer.fullExpression([&] { discard(Full->getSubExpr()); });
  } else if ((Unary && Unary->isIncrementDecrementOp()) || (Binary && Binary->isAssignmentOp())) {
    update(*Source);
  } else if (Binary && Binary->isCommaOp()) {
    discard(Binary->getLHS());
    discard(Binary->getRHS());
  } else if (const auto *Thrown = dyn_cast<CXXThrowExpr>(Source)) {
    Lowerer.abort(ir::Obstacle::Throw).Where = Lowerer.at(*Thrown);
  } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(Source)) {
    Lowerer.deleteExpression(*Delete);
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(Source)) {
    Lowerer.branch(
        condition(Choice->getCond()), [&] { discard(Choice->getTrueExpr()); },
        [&] { discard(Choice->getFalseExpr()); });
  } else {
    const bool HasValue = Source->isPRValue() &&
                          (Lowerer.isScalar(Source->getType()) || Source->getType()->isVoidType());
    if (Value Unused = HasValue ? value(Source) : place(Source); !Unused.Operands.empty())
      Lowerer.emit(ir::StmtKind::Evaluate, ir::operands(std::move(Unused)));
  }
}

Value ExpressionLowering::statementExpression(const StmtExpr &Source) {
  const CompoundStmt &Body = *Source.getSubStmt();
  const auto *Last = Body.body_empty() ? nullptr : dyn_cast<clang::Expr>(Body.body_back());
  if (!Last || !Lowerer.isScalar(Source.getType())) {
    Lowerer.statement(&Body);
    return ir::integer(0);
  }
  Value Result;
  Lowerer.scoped([&] {
    Lowerer.sequence(llvm::to_vector_of<const Stmt *>(llvm::drop_end(Body.body())));
    Result = Lowerer.save(value(Last));
  });
  return Result;
}

Value ExpressionLowering::loadFrom(Value Place, const clang::Expr &Source) {
  const ir::Type Ty = Lowerer.typeOf(Source.getType());
  Value Loaded = ir::load(std::move(Place), Ty, Lowerer.at(Source));
  if (const FieldDecl *Bits = Source.getSourceBitField())
    return ir::derived(Bits->getName(), Ty, ir::operands(std::move(Loaded)));
  return Loaded;
}

void ExpressionLowering::storeTo(Value Place, const clang::Expr &Target, Value New) {
  const ir::Type Ty = Lowerer.typeOf(Target.getType());
  New.Ty = Ty;
  if (Target.getSourceBitField()) // Its neighbours in the same unit are written back too.
    New = ir::derived("bits", Ty,
                      ir::operands(ir::load(Place, Ty, Lowerer.at(Target)), std::move(New)));
  const llvm::SaveAndRestore Where(Lowerer.Here, Lowerer.at(Target));
  Lowerer.assign(std::move(Place), std::move(New));
}

Value ExpressionLowering::choose(const AbstractConditionalOperator &Source, ir::Type Ty,
                                 llvm::function_ref<Value(const clang::Expr *)> Arm) {
  if (const auto *Shared = dyn_cast<BinaryConditionalOperator>(&Source)) {
    const clang::Expr *Common = Shared->getCommon();
    Value Once = Lowerer.save(Common->isGLValue() ? place(Common) : value(Common));
    Lowerer.remember(Shared->getOpaqueValue(), std::move(Once));
  }
  const Value Result = Lowerer.temporary(Ty);
  auto Take = [&](const clang::Expr *Chosen) {
    if (Chosen->getType()->isVoidType())
      discard(Chosen);
    else if (Value Taken = Lowerer.withCleanups([&] { return Arm(Chosen); }))
      Lowerer.assign(Result, std::move(Taken));
  };
  Lowerer.branch(
      condition(Source.getCond()), [&] { Take(Source.getTrueExpr()); },
      [&] { Take(Source.getFalseExpr()); });
  Lowerer.lastStatement().Flags = ir::Stmt::InExpression;
  return ir::load(Result, Ty);
}

} // namespace offload::frontend
