// Giving memory its first value, and taking it away.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

/// A longer list is a table of data, and none of its items is a size.
static constexpr size_t MaxListItems = 64;

void Lowering::initialise(const Value &Place, QualType Of, const clang::Expr *Source) {
  if (Of->isReferenceType()) {
    assign(Place, place(Source));
  } else if (const auto *Built = dyn_cast<CXXConstructExpr>(Source->IgnoreParens())) {
    construct(Place, *Built);
  } else if (isScalar(Of)) {
    Value First = value(Source);
    First.Of = typeOf(Of);
    assign(Place, std::move(First));
  } else {
    initialiseRecord(Place, Of, *Source->IgnoreParens());
  }
}

void Lowering::initialiseRecord(const Value &Place, QualType Of, const clang::Expr &Source) {
  auto From = [&](const clang::Expr *Inner) { initialise(Place, Of, Inner); };
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  if (const auto *Text = dyn_cast<StringLiteral>(&Source))
    return copy(Place, ir::stringConstant(Text->getBytes()), sizeOf(Of));
  if (Source.isGLValue() || isa<MemberExpr, CompoundLiteralExpr>(Source))
    return copyObject(Place, place(&Source), Of);
  if (const auto *Called = dyn_cast<CallExpr>(&Source)) {
    call(*Called, Place);
  } else if (const auto *Full = dyn_cast<FullExpr>(&Source)) {
    fullExpression([&] { From(Full->getSubExpr()); });
  } else if (const auto *List = dyn_cast<InitListExpr>(&Source)) {
    if (List->isTransparent() || List->isStringLiteralInit())
      return From(List->getInit(0));
    initialiseList(Place, Of, List->inits(), List->getInitializedFieldInUnion());
  } else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(&Source)) {
    initialiseList(Place, Of, Parens->getInitExprs(), Parens->getInitializedFieldInUnion());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Source)) {
    for (const auto &[Member, Init] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Init)
        initialiseMember(Place, *Member, Init);
    if (!Out.InLibrary)
      Unit.lowerLambda(*Lambda, Numbering);
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Source)) {
    choose(*Choice, ir::BoolType, [&](const clang::Expr *Arm) {
      From(Arm);
      return Value();
    });
  } else if (const auto *Items = dyn_cast<CXXStdInitializerListExpr>(&Source)) {
    const QualType Array = Items->getSubExpr()->getType();
    const ConstantArrayType *Sized = context().getAsConstantArrayType(Array);
    assign(ir::slot(Place, "data()"), ir::decay(place(Items->getSubExpr()), sizeOf(Array),
                                                bytesOf(context(), Sized->getElementType())));
    assign(ir::slot(Place, "size()"), ir::integer(Sized->getSExtSize()));
  } else if (const auto *Each = dyn_cast<ArrayInitLoopExpr>(&Source)) {
    copyObject(Place, place(Each->getCommonExpr()), Of);
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&Source)) {
    std::vector<Operand> Arguments;
    for (const ParmVarDecl *Parameter : Lowered->parameters())
      Arguments.push_back(
          {addressOf(*Parameter), Parameter->getType().getNonReferenceType(), true});
    invoke(*Inherited->getConstructor(), Place, Arguments);
  } else if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Source)) {
    fill(Place, sizeOf(Of), ir::integer(0));
  } else if (Binary && Binary->isAssignmentOp()) {
    copyObject(Place, update(*Binary).first, Of);
  } else if (Binary && Binary->isCommaOp()) {
    discard(Binary->getLHS());
    From(Binary->getRHS());
  } else if (const auto *Cast = dyn_cast<CastExpr>(&Source)) {
    initialise(Place, Cast->getSubExpr()->getType(), Cast->getSubExpr());
  } else if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&Source)) {
    From(Bound->getSubExpr());
  } else if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(&Source)) {
    From(Argument->getExpr());
  } else if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&Source)) {
    From(Default->getExpr());
  } else if (!isa<NoInitExpr>(Source)) {
    if (Source.HasSideEffects(context()))
      unsupported(Source);
    fill(Place, sizeOf(Of), ir::unknown(ir::IntType));
  }
}

void Lowering::initialiseList(const Value &Place, QualType Of, llvm::ArrayRef<clang::Expr *> Items,
                              const FieldDecl *UnionMember) {
  if (const ArrayType *Array = context().getAsArrayType(Of)) {
    const QualType Element = Array->getElementType();
    const Value First =
        save(ir::decay(Place, sizeOf(Of), bytesOf(context(), context().getBaseElementType(Of))));
    const bool IsTable = Items.size() > MaxListItems;
    if (IsTable ||
        std::cmp_not_equal(Items.size() * bytesOf(context(), Element), bytesOf(context(), Of)))
      fill(First, sizeOf(Of), IsTable ? ir::unknown(ir::IntType) : ir::integer(0));
    for (const auto &[Index, Item] : llvm::enumerate(Items))
      if (!IsTable || !Item->isConstantInitializer(context(), false))
        initialise(
            save(ir::index(First, ir::integer(static_cast<int64_t>(Index)), sizeOf(Element))),
            Element, Item);
    return;
  }
  const RecordDecl *Record = Of->getAsRecordDecl();
  if (!Record || Record->isInvalidDecl())
    return;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (!Items.empty())
        initialise(ir::field(Place, offsetOfBase(*Class, Base.getType(), Base.isVirtual())),
                   Base.getType(), Items.consume_front());
  for (const FieldDecl *Member : Record->fields())
    if (!Items.empty() && !Member->isUnnamedBitField() &&
        (!Record->isUnion() || Member == UnionMember))
      initialiseMember(Place, *Member, Items.consume_front());
}

void Lowering::initialiseMember(const Value &Record, const FieldDecl &Member,
                                const clang::Expr *Source) {
  const llvm::SaveAndRestore Self(Initialised,
                                  isa<CXXDefaultInitExpr>(Source) ? Record : Initialised);
  if (Member.isBitField())
    assign(memberOf(Record, Member),
           ir::derived("bits", typeOf(Member.getType()), ir::operands(value(Source))));
  else if (Member.isZeroSize(context())) // It must not change the member at its address.
    initialise(temporary(Member.getType()), Member.getType(), Source);
  else
    initialise(memberOf(Record, Member), Member.getType(), Source);
}

void Lowering::forEachElement(const Value &Place, QualType Array, IndexedBuilder Body) {
  const Value Bytes = sizeOf(context().getBaseElementType(Array));
  const Value First = save(ir::decay(Place, sizeOf(Array), Bytes.Number));
  countedLoop(sizeOf(Array) / Bytes,
              [&](const Value &Index) { Body(save(ir::index(First, Index, Bytes))); });
}

void Lowering::store(const Value &Place, QualType Of, const Operand &From) {
  if (isScalar(Of)) {
    assign(Place, convert(scalarOf(From), typeOf(Of)));
    return;
  }
  if (const CXXRecordDecl *Class = Of->getAsCXXRecordDecl();
      Class && !Class->hasTrivialCopyAssignment())
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->isCopyAssignmentOperator() && !Method->isDeleted()) {
        invoke(*Method, Place, From);
        return;
      }
  copyObject(Place, addressOf(From), Of);
}

void Lowering::copyConstruct(const Value &Place, QualType Of, const Value &From) {
  if (const CXXRecordDecl *Class = Of->getAsCXXRecordDecl();
      Class && !Class->hasTrivialCopyConstructor())
    for (const CXXConstructorDecl *Constructor : Class->ctors())
      if (Constructor->isCopyConstructor() &&
          (Constructor->hasBody() || Constructor->isUserProvided())) {
        invoke(*Constructor, Place, Operand{From, Of, true});
        return;
      }
  copyObject(Place, From, Of);
}

void Lowering::valueInitialise(const Value &Place, QualType Of) {
  if (isScalar(Of))
    return assign(Place, convert(ir::integer(0), typeOf(Of)));
  if (const CXXRecordDecl *Class = Of->getAsCXXRecordDecl();
      Class && !Class->hasTrivialDefaultConstructor())
    for (const CXXConstructorDecl *Constructor : Class->ctors())
      if (Constructor->getNumParams() == 0 &&
          (Constructor->hasBody() || Constructor->isUserProvided())) {
        invoke(*Constructor, Place, {});
        return;
      }
  fill(Place, sizeOf(Of), ir::integer(0));
}

void Lowering::destroy(const Value &Place, QualType Of) {
  // The elements of an array could only free memory that is not followed one by one.
  const CXXRecordDecl *Class = Of->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor() && Class->getDestructor())
    invoke(*Class->getDestructor(), Place, {});
}

Value Lowering::newExpression(const CXXNewExpr &Source) {
  const QualType Of = Source.getAllocatedType();
  const auto Size = Source.getArraySize();
  const Value Count = Size ? save(value(*Size)) : ir::integer(1);
  const FunctionDecl *Allocator = Source.getOperatorNew();
  const bool InPlace = Allocator && Allocator->isReservedGlobalPlacementOperator();
  Value Place = InPlace ? save(value(Source.getPlacementArg(0))) : allocate(Count * sizeOf(Of));
  const clang::Expr *Init = Source.getInitializer();
  if (!Init)
    return Place;
  const auto *Built = dyn_cast<CXXConstructExpr>(Init);
  if (!Size || Of->isArrayType()) {
    if (!Size)
      initialise(Place, Of, Init);
  } else if (Built && !Built->getConstructor()->isTrivial()) {
    countedLoop(Count, [&](const Value &Index) {
      valueInitialise(save(ir::index(Place, Index, sizeOf(Of))), Of);
    });
  } else if (!Built || Built->requiresZeroInitialization()) {
    const auto *List = dyn_cast<InitListExpr>(Init);
    fill(Place, Count * sizeOf(Of),
         List && List->getNumInits() ? ir::unknown(ir::IntType) : ir::integer(0));
  }
  return Place;
}

void Lowering::deleteExpression(const CXXDeleteExpr &Source) {
  const Value Place = save(value(Source.getArgument()));
  if (!Source.isArrayForm() && !Source.getDestroyedType().isNull())
    destroy(Place, Source.getDestroyedType());
  release(Place);
}

} // namespace offload::frontend
