// The addresses of expressions.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

Value Lowering::addressOf(const ValueDecl &Variable) {
  if (Value Known = Addresses.lookup(&Variable))
    return Known;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Variable))
    return ir::functionAddress(Unit.treatmentOf(*Function).Follow ? Unit.require(*Function)
                                                                  : Unit.keyOf(*Function));
  if (const auto *Part = dyn_cast<BindingDecl>(&Variable); Part && Part->getBinding())
    return place(Part->getBinding());
  const auto *Declared = dyn_cast<VarDecl>(&Variable);
  if (Declared && Declared->hasGlobalStorage() && !Declared->isInvalidDecl()) {
    Value Place = ir::globalAddress(Unit.require(*Declared));
    return Declared->getType()->isReferenceType() ? ir::load(std::move(Place), ir::PointerType)
                                                  : Place;
  }
  // A constant of an enclosing function, or an expression that OpenMP has given a name.
  if (Declared && Declared->getInit() &&
      (isa<OMPCapturedExprDecl>(Declared) || Declared->isConstexpr()))
    return place(Declared->getInit());
  return ir::unknown(ir::PointerType, Variable.getNameAsString());
}

/// The method that does nothing but return \p Member, by which outsiders know it.
static const CXXMethodDecl *accessorOf(const FieldDecl &Member) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Member.getParent());
  if (!Class)
    return nullptr;
  for (const CXXMethodDecl *Method : Class->methods()) {
    if (Method->getNumParams() != 0 || !Method->getIdentifier())
      continue;
    const FunctionDecl *Pattern = Method->getInstantiatedFromMemberFunction();
    const clang::Expr *Result = onlyResultOf(*(Pattern ? Pattern : Method));
    const auto *Returned = Result ? dyn_cast<MemberExpr>(Result->IgnoreParenCasts()) : nullptr;
    if (Returned && isa<CXXThisExpr>(Returned->getBase()->IgnoreParenImpCasts()) &&
        Returned->getMemberDecl()->getDeclName() == Member.getDeclName())
      return Method;
  }
  return nullptr;
}

Value Lowering::memberOf(Value Record, const FieldDecl &Member) {
  if (Member.getParent()->isInvalidDecl())
    return ir::unknown(ir::PointerType);
  auto Offset = static_cast<int64_t>(context().getFieldOffset(&Member) / context().getCharWidth());
  if (Member.isBitField())
    Offset -= Offset % std::max<int64_t>(bytesOf(context(), Member.getType()), 1);
  // A library's member is part of what the user names: std::array's elements, a tuple's.
  const bool Hidden = Member.getName().starts_with("_") && Unit.isInLibrary(Member);
  if (const CXXMethodDecl *Accessor = Hidden ? nullptr : accessorOf(Member))
    return ir::field(std::move(Record), Offset,
                     (Member.getName() + " " + Accessor->getName() + "()").str());
  return ir::field(std::move(Record), Offset, Hidden ? "" : Member.getName());
}

Value Lowering::place(const clang::Expr *Source) {
  Source = Source->IgnoreParens();
  if (Source->isGLValue())
    for (const auto &Hook : models::registry().Expressions)
      if (auto Modelled = Hook(*this, *Source))
        return std::move(*Modelled);
  if (const auto *Member = dyn_cast<MemberExpr>(Source)) {
    const auto *Field = dyn_cast<FieldDecl>(Member->getMemberDecl());
    if (!Field)
      return addressOf(*Member->getMemberDecl());
    Value Place =
        memberOf(Member->isArrow() ? value(Member->getBase()) : place(Member->getBase()), *Field);
    return Field->getType()->isReferenceType()
               ? ir::load(std::move(Place), ir::PointerType, at(*Source))
               : Place;
  }
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Source)) {
    const clang::Expr *Base = Element->getBase();
    Value First = Base->getType()->isVectorType() ? place(Base) : value(Base);
    return ir::index(std::move(First), value(Element->getIdx()), sizeOf(Source->getType()));
  }
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(Source))
    return materialise(*Literal->getInitializer(), /*Extended=*/true);
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(Source); Opaque && Source->isGLValue()) {
    if (Value Known = Saved.lookup(Opaque))
      return Known;
    if (Opaque->getSourceExpr())
      return place(Opaque->getSourceExpr());
  }
  if (Source->isPRValue() && !Source->getType()->isFunctionType())
    return materialise(*Source, /*Extended=*/false);

  if (const auto *Named = dyn_cast<DeclRefExpr>(Source))
    return addressOf(*Named->getDecl());
  if (const auto *Cast = dyn_cast<CastExpr>(Source))
    return castPlace(*Cast);
  if (const auto *Called = dyn_cast<CallExpr>(Source)) {
    Value Result = call(*Called, {});
    return Result ? Result : ir::unknown(ir::PointerType);
  }
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(Source))
    return materialise(*Temporary->getSubExpr(), Temporary->getExtendingDecl());
  if (const auto *Unary = dyn_cast<UnaryOperator>(Source)) {
    if (Unary->isIncrementDecrementOp())
      return update(*Unary).first;
    if (Unary->getOpcode() == UO_Deref)
      return value(Unary->getSubExpr());
    return ir::field(place(Unary->getSubExpr()),
                     Unary->getOpcode() == UO_Imag ? bytesOf(context(), Source->getType()) : 0);
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(Source); Binary && !Binary->isPtrMemOp()) {
    if (Binary->isAssignmentOp())
      return update(*Binary).first;
    discard(Binary->getLHS());
    return place(Binary->getRHS());
  }
  if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(Source))
    return choose(*Choice, ir::PointerType, [&](const clang::Expr *Arm) { return place(Arm); });
  if (const auto *Full = dyn_cast<FullExpr>(Source))
    return withCleanups([&] { return place(Full->getSubExpr()); });
  if (const auto *Text = dyn_cast<StringLiteral>(Source))
    return ir::stringConstant(Text->getBytes());
  if (isa<PredefinedExpr, CXXTypeidExpr>(Source))
    return ir::stringConstant("");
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
            bytesOf(context(), Several ? Several->getElementType() : Source->getType()));
  }
  unsupported(*Source);
  return ir::unknown(ir::PointerType);
}

Value Lowering::castPlace(const CastExpr &Source) {
  Value From = place(Source.getSubExpr());
  return Source.path_empty() ? From : classCast(std::move(From), Source);
}

/// Moves the address \p Object up to a base class, or down to a derived one.
Value Lowering::classCast(Value Object, const CastExpr &Source) {
  const bool Down = Source.getCastKind() == CK_BaseToDerived;
  const QualType Start = Down ? Source.getType() : Source.getSubExpr()->getType();
  const CXXRecordDecl *Class =
      Start->isPointerType() ? Start->getPointeeCXXRecordDecl() : Start->getAsCXXRecordDecl();
  int64_t Offset = 0;
  for (const CXXBaseSpecifier *Step : Source.path()) {
    if (!Class || Class->isInvalidDecl())
      break;
    Offset += offsetOfBase(*Class, Step->getType(), Step->isVirtual());
    Class = Step->getType()->getAsCXXRecordDecl();
  }
  return Offset == 0 ? Object : ir::field(std::move(Object), Down ? -Offset : Offset);
}

Value Lowering::materialise(const clang::Expr &Source, bool Extended) {
  const QualType Ty = Source.getType();
  Value Place = temporary(Ty);
  initialise(Place, Ty, &Source);
  if (Ty.isDestructedType())
    (Extended ? Cleanups : Temporaries).push_back({Place, Ty});
  return Place;
}

} // namespace offload::frontend
