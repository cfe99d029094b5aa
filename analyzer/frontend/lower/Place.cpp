// The addresses of expressions.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

Value ExpressionLowering::place(const clang::Expr *Source) {
  Source = Source->IgnoreParens();
  if (Source->isGLValue())
    for (const auto &Hook : models::registry().Expressions)
      if (auto Modelled = Hook(Lowerer, *Source))
        return std::move(*Modelled);
  if (const auto *Member = dyn_cast<MemberExpr>(Source)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field)
      return Lowerer.addressOf(*Member->getMemberDecl());
    Value Place = Lowerer.memberOf(
        Member->isArrow() ? value(Member->getBase()) : place(Member->getBase()), *Field);
    return Field->getType()->isReferenceType()
               ? ir::load(std::move(Place), ir::PointerType, Lowerer.at(*Source))
               : Place;
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Source)) {
    const clang::Expr *Base = Element->getBase();
    Value First = Base->getType()->isVectorType() ? place(Base) : value(Base);
    return ir::index(std::move(First), value(Element->getIdx()), Lowerer.sizeOf(Source->getType()));
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Source))
    return materialise(*Literal->getInitializer(), /*Extended=*/true);
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Source); Opaque && Source->isGLValue()) {
    if (Value Known = Lowerer.remembered(Opaque))
      return Known;
    if (Opaque->getSourceExpr())
      return place(Opaque->getSourceExpr());
  }
  if (Source->isPRValue() && !Source->getType()->isFunctionType())
    return materialise(*Source, /*Extended=*/false);

  if (const auto *Named = dyn_cast<DeclRefExpr>(Source))
    return Lowerer.addressOf(*Named->getDecl());
  if (const auto *Cast = dyn_cast<CastExpr>(Source))
    return castPlace(*Cast);
  if (const auto *Called = dyn_cast<CallExpr>(Source)) {
    Value Result = Lowerer.call(*Called, {});
    return Result ? Result : ir::unknown(ir::PointerType);
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Source))
    return materialise(*Temporary->getSubExpr(), Temporary->getExtendingDecl());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Source)) {
    if (Unary->isIncrementDecrementOp())
      return update(*Unary).first;
    if (Unary->getOpcode() == UO_Deref)
      return value(Unary->getSubExpr());
    return ir::field(place(Unary->getSubExpr()), Unary->getOpcode() == UO_Imag
                                                     ? bytesOf(Lowerer.context(), Source->getType())
                                                     : 0);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(Source)) {
    if (Binary->isPtrMemOp()) {
      Value Record =
          Binary->getOpcode() == BO_PtrMemI ? value(Binary->getLHS()) : place(Binary->getLHS());
      Value Offset = Lowerer.convert(value(Binary->getRHS()), ir::SizeType) - ir::integer(1);
      return ir::derived(ir::Op::Add, ir::PointerType,
                         ir::operands(std::move(Record), std::move(Offset)));
    }
    if (Binary->isAssignmentOp())
      return update(*Binary).first;
    discard(Binary->getLHS());
    return place(Binary->getRHS());
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Source))
    return choose(*Choice, ir::PointerType, [&](const clang::Expr *Arm) { return place(Arm); });
  if (const auto *Full = dyn_cast<FullExpr>(Source))
    return Lowerer.withCleanups([&] { return place(Full->getSubExpr()); });
  if (const auto *Text = dyn_cast<StringLiteral>(Source))
    return ir::stringConstant(Text->getBytes());
  if (const auto *Name = dyn_cast<PredefinedExpr>(Source); Name && Name->getFunctionName())
    return place(Name->getFunctionName());
  if (isa<PredefinedExpr, CXXTypeidExpr>(Source))
    return ir::unknown(ir::PointerType);
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(Source))
    return place(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(Source))
    return place(Default->getExpr());
  if (const auto *List = dyn_cast<InitListExpr>(Source); List && List->getNumInits() == 1)
    return place(List->getInit(0));
  if (const auto *Argument = dyn_cast<SubstNonTypeTemplateParmExpr>(Source))
    return place(Argument->getReplacement());
  if (const auto *Lanes = dyn_cast<ExtVectorElementExpr>(Source)) {
    llvm::SmallVector<uint32_t> Indices;
    Lanes->getEncodedElementAccess(Indices);
    const auto *Several = Source->getType()->getAs<VectorType>();
    return ir::field(
        Lanes->isArrow() ? value(Lanes->getBase()) : place(Lanes->getBase()),
        *llvm::min_element(Indices) *
            bytesOf(Lowerer.context(), Several ? Several->getElementType() : Source->getType()));
  }
  Lowerer.unsupported(*Source);
  return ir::unknown(ir::PointerType);
}

Value ExpressionLowering::castPlace(const CastExpr &Source) {
  Value From = place(Source.getSubExpr());
  return Source.path_empty() ? From : classCast(std::move(From), Source);
}

/// Moves the address \p Object up to a base class, or down to a derived one.
/// Otherwise it may be part of a larger object, which decides where its virtual bases lie.
static bool isCompleteObject(const clang::Expr &Object) {
  const auto *Named = dyn_cast<DeclRefExpr>(Object.IgnoreParenImpCasts());
  return Named && Named->getDecl()->getType()->isRecordType();
}

static bool hasOwnData(Lowering &Lowerer, const CXXBaseSpecifier &Base) {
  const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
  return Class && !Lowerer.unit().isInLibrary(*Class) && !Class->field_empty();
}

Value ExpressionLowering::classCast(Value Object, const CastExpr &Source) {
  const bool Down = Source.getCastKind() == CK_BaseToDerived;
  const QualType Start = Down ? Source.getType() : Source.getSubExpr()->getType();
  const CXXRecordDecl *Class =
      Start->isPointerType() ? Start->getPointeeCXXRecordDecl() : Start->getAsCXXRecordDecl();
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Step : Source.path()) {
    if (!Class || Class->isInvalidDecl())
      break;
    if (Step->isVirtual() && !isCompleteObject(*Source.getSubExpr()) &&
        hasOwnData(Lowerer, *Step)) {
      Object = Lowerer.save(std::move(Object));
      Lowerer.opaque(ir::Obstacle::Unsupported, "uses the data of a virtual base class", {Object})
          .Flags = ir::Stmt::Unbounded;
    }
    Offset += offsetOfBase(*Class, Step->getType(), Step->isVirtual());
    Class = Step->getType()->getAsCXXRecordDecl();
  }
  return Offset == 0 ? Object : ir::field(std::move(Object), Down ? -Offset : Offset);
}

Value ExpressionLowering::materialise(const clang::Expr &Source, bool Extended) {
  const QualType Ty = Source.getType();
  Value Place = Lowerer.temporary(Ty);
  Lowerer.initialise(Place, Ty, &Source);
  if (Ty.isDestructedType())
    Extended ? Lowerer.atScopeEnd({Place, Ty}) : Lowerer.atFullExpressionEnd({Place, Ty});
  return Place;
}

} // namespace offload::frontend
