// Giving memory its first value, and taking it away.

#include "analyzer/frontend/Lowering.h"
#include "analyzer/frontend/syntax/Destructors.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

/// A longer list is a table of data, and none of its items is a size.
static constexpr size_t MaxListItems = 64;
/// Up to this many elements are built and destroyed without a loop, so their members stay known.
static constexpr int64_t MaxUnrolledElements = 8;

/// Whether initialising by \p Source does no more than clearing the memory.
static bool isZero(const clang::Expr *Source, const ASTContext &Context) {
  if (!Source || isa<ImplicitValueInitExpr>(Source))
    return true;
  if (const auto *Built = dyn_cast<CXXConstructExpr>(Source))
    return Built->getNumArgs() == 0 && Built->getConstructor()->isTrivial();
  if (const auto *List = dyn_cast<InitListExpr>(Source))
    return isZero(List->getArrayFiller(), Context) &&
           llvm::all_of(List->inits(),
                        [&](const clang::Expr *Item) { return isZero(Item, Context); });
  bool IsSet = true;
  return Source->isPRValue() && Source->getType()->isScalarType() &&
         !Source->HasSideEffects(Context) && Source->EvaluateAsBooleanCondition(IsSet, Context) &&
         !IsSet;
}

/// Where `new[]` leaves the number of objects for destroy(), which gets a type `T[]`.
static Value countSlot(const Value &First) { return ir::slot(First, "count"); }

void ObjectLowering::initialise(const Value &Place, QualType Ty, const clang::Expr *Source) {
  if (Ty->isReferenceType()) {
    Lowerer.assign(Place, Lowerer.place(Source));
  } else if (const auto *Built = dyn_cast<CXXConstructExpr>(Source->IgnoreParens())) {
    Lowerer.construct(Place, *Built);
  } else if (Lowerer.isScalar(Ty)) {
    Value First = Lowerer.value(Source);
    First.Ty = Lowerer.typeOf(Ty);
    Lowerer.assign(Place, std::move(First));
  } else {
    initialiseRecord(Place, Ty, *Source->IgnoreParens());
  }
}

void ObjectLowering::initialiseRecord(const Value &Place, QualType Ty, const clang::Expr &Source) {
  auto From = [&](const clang::Expr *Inner) { initialise(Place, Ty, Inner); };
  const auto *Binary = dyn_cast<BinaryOperator>(&Source);
  if (const auto *Text = dyn_cast<StringLiteral>(&Source))
    return Lowerer.copy(Place, ir::stringConstant(Text->getBytes()), Lowerer.sizeOf(Ty));
  if (Source.isGLValue() || isa<MemberExpr, CompoundLiteralExpr>(Source))
    return copyObject(Place, Lowerer.place(&Source), Ty);
  if (const auto *Called = dyn_cast<CallExpr>(&Source)) {
    Lowerer.call(*Called, Place);
  } else if (const auto *Full = dyn_cast<FullExpr>(&Source)) {
    Lowerer.fullExpression([&] { From(Full->getSubExpr()); });
  } else if (const auto *List = dyn_cast<InitListExpr>(&Source)) {
    if (List->isTransparent() || List->isStringLiteralInit())
      return From(List->getInit(0));
    initialiseList(Place, Ty, List->inits(), List->getInitializedFieldInUnion(),
                   List->getArrayFiller());
  } else if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(&Source)) {
    initialiseList(Place, Ty, Parens->getInitExprs(), Parens->getInitializedFieldInUnion(),
                   Parens->getArrayFiller());
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(&Source)) {
    for (const auto &[Member, Init] :
         llvm::zip(Lambda->getLambdaClass()->fields(), Lambda->capture_inits()))
      if (Init)
        initialiseMember(Place, *Member, Init);
    if (!Lowerer.output().InLibrary)
      Lowerer.unit().lowerLambda(*Lambda, Lowerer.numbering());
  } else if (const auto *Choice = dyn_cast<AbstractConditionalOperator>(&Source)) {
    Lowerer.choose(*Choice, ir::BoolType, [&](const clang::Expr *Arm) {
      From(Arm);
      return Value();
    });
  } else if (const auto *Items = dyn_cast<CXXStdInitializerListExpr>(&Source)) {
    const QualType Array = Items->getSubExpr()->getType();
    const ConstantArrayType *Sized = Lowerer.context().getAsConstantArrayType(Array);
    Lowerer.assign(ir::slot(Place, "data()"),
                   ir::decay(Lowerer.place(Items->getSubExpr()), Lowerer.sizeOf(Array),
                             bytesOf(Lowerer.context(), Sized->getElementType())));
    Lowerer.assign(ir::slot(Place, "size()"), ir::integer(Sized->getSExtSize()));
  } else if (const auto *Expr = dyn_cast<ArrayInitLoopExpr>(&Source)) {
    copyElements(Place, *Expr);
  } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(&Source)) {
    std::vector<Operand> Arguments;
    for (const ParmVarDecl *Parameter : Lowerer.definition()->parameters())
      Arguments.push_back(
          {Lowerer.addressOf(*Parameter), Parameter->getType().getNonReferenceType(), true});
    Lowerer.invoke(*Inherited->getConstructor(), Place, Arguments);
  } else if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr>(Source)) {
    Lowerer.fill(Place, Lowerer.sizeOf(Ty), ir::integer(0));
  } else if (Binary && Binary->isAssignmentOp()) {
    copyObject(Place, Lowerer.update(*Binary).first, Ty);
  } else if (Binary && Binary->isCommaOp()) {
    Lowerer.discard(Binary->getLHS());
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
    if (Source.HasSideEffects(Lowerer.context()))
      Lowerer.unsupported(Source);
    Lowerer.fill(Place, Lowerer.sizeOf(Ty), ir::unknown(ir::IntType));
  }
}

void ObjectLowering::initialiseList(const Value &Place, QualType Ty,
                                    llvm::ArrayRef<clang::Expr *> Items,
                                    const FieldDecl *UnionMember, const clang::Expr *Filler) {
  if (const ArrayType *Array = Lowerer.context().getAsArrayType(Ty))
    return initialiseElements(firstElement(Place, Ty), countIn(Ty, Array->getElementType()),
                              Array->getElementType(), Items, Filler);
  const RecordDecl *Record = Ty->getAsRecordDecl();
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

/// \p Filler is for the elements after the last of \p Items.
void ObjectLowering::initialiseElements(const Value &First, const Value &Count, QualType Element,
                                        llvm::ArrayRef<clang::Expr *> Items,
                                        const clang::Expr *Filler) {
  auto Set = [&](const Value &Index, const clang::Expr *Item) {
    initialise(Lowerer.save(ir::index(First, Index, Lowerer.sizeOf(Element))), Element, Item);
  };
  const Value Listed = ir::integer(static_cast<int64_t>(Items.size()));
  const bool IsTable = Items.size() > MaxListItems, IsFixed = Count.Kind == ir::ValueKind::Integer;
  if (IsTable || !IsFixed || Count.Number != Listed.Number)
    Lowerer.fill(First, Count * Lowerer.sizeOf(Element),
                 IsTable ? ir::unknown(ir::IntType) : ir::integer(0));
  for (const auto &[Index, Item] : llvm::enumerate(Items))
    if (!IsTable || !Item->isConstantInitializer(Lowerer.context(), false))
      Set(ir::integer(static_cast<int64_t>(Index)), Item);
  if (!isZero(Filler, Lowerer.context()))
    forEachIndex(IsFixed ? ir::integer(Count.Number - Listed.Number) : Count - Listed,
                 [&](const Value &Index) { Set(Listed + Index, Filler); });
}

void ObjectLowering::copyElements(const Value &Place, const ArrayInitLoopExpr &Source) {
  const QualType Ty = Source.getType(), Element = Source.getSubExpr()->getType();
  const Value From = Lowerer.save(Lowerer.place(Source.getCommonExpr()->getSourceExpr()));
  if (Ty.isTriviallyCopyableType(Lowerer.context()))
    return copyObject(Place, From, Ty);
  Lowerer.remember(Source.getCommonExpr(), From);
  const Value First = firstElement(Place, Ty);
  forEachIndex(countIn(Ty, Element), [&](const Value &Index) {
    const llvm::SaveAndRestore Copied(CopiedIndex, Index);
    initialise(Lowerer.save(ir::index(First, Index, Lowerer.sizeOf(Element))), Element,
               Source.getSubExpr());
  });
}

void ObjectLowering::initialiseMember(const Value &Record, const FieldDecl &Member,
                                      const clang::Expr *Source) {
  const llvm::SaveAndRestore Self(Initialised,
                                  isa<CXXDefaultInitExpr>(Source) ? Record : Initialised);
  if (Member.isBitField())
    Lowerer.assign(
        Lowerer.memberOf(Record, Member),
        ir::derived("bits", Lowerer.typeOf(Member.getType()), ir::operands(Lowerer.value(Source))));
  else if (Member.isZeroSize(Lowerer.context())) // It must not change the member at its address.
    initialise(Lowerer.temporary(Member.getType()), Member.getType(), Source);
  else
    initialise(Lowerer.memberOf(Record, Member), Member.getType(), Source);
}

Value ObjectLowering::firstElement(const Value &Place, QualType Array) {
  return Lowerer.save(
      ir::decay(Place, Lowerer.sizeOf(Array),
                bytesOf(Lowerer.context(), Lowerer.context().getBaseElementType(Array))));
}

/// How many of \p Element make one \p Ty: a constant, unless that is a variable-length array.
Value ObjectLowering::countIn(QualType Ty, QualType Element) {
  if (!Ty->isConstantSizeType())
    return Lowerer.save(Lowerer.sizeOf(Ty) / Lowerer.sizeOf(Element));
  return ir::integer(bytesOf(Lowerer.context(), Ty) /
                     std::max<int64_t>(bytesOf(Lowerer.context(), Element), 1));
}

void ObjectLowering::forEachIndex(const Value &Count, IndexedBuilder Body) {
  if (Count.Kind != ir::ValueKind::Integer || Count.Number > MaxUnrolledElements)
    return Lowerer.countedLoop(Count, Body);
  for (int64_t Index = 0; Index < Count.Number; ++Index)
    Body(ir::integer(Index));
}

void ObjectLowering::store(const Value &Place, QualType Ty, const Operand &From) {
  if (Lowerer.isScalar(Ty)) {
    Lowerer.assign(Place, Lowerer.convert(Lowerer.scalarOf(From), Lowerer.typeOf(Ty)));
    return;
  }
  if (const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
      Class && !Class->hasTrivialCopyAssignment())
    for (const CXXMethodDecl *Method : Class->methods())
      if (Method->isCopyAssignmentOperator() && !Method->isDeleted()) {
        Lowerer.invoke(*Method, Place, From);
        return;
      }
  copyObject(Place, Lowerer.addressOf(From), Ty);
}

void ObjectLowering::copyConstruct(const Value &Place, QualType Ty, const Value &From) {
  if (const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
      Class && !Class->hasTrivialCopyConstructor())
    for (const CXXConstructorDecl *Constructor : Class->ctors())
      if (Constructor->isCopyConstructor() &&
          (Constructor->hasBody() || Constructor->isUserProvided())) {
        Lowerer.invoke(*Constructor, Place, Operand{From, Ty, true});
        return;
      }
  copyObject(Place, From, Ty);
}

void ObjectLowering::valueInitialise(const Value &Place, QualType Ty) {
  if (Lowerer.isScalar(Ty))
    return Lowerer.assign(Place, Lowerer.convert(ir::integer(0), Lowerer.typeOf(Ty)));
  if (const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
      Class && !Class->hasTrivialDefaultConstructor()) {
    for (const CXXConstructorDecl *Constructor : Class->ctors())
      if (Constructor->getNumParams() == 0 &&
          (Constructor->hasBody() || Constructor->isUserProvided())) {
        Lowerer.invoke(*Constructor, Place, {});
        return;
      }
    if (Class->hasUserProvidedDefaultConstructor()) // With default arguments.
      return Lowerer.fill(Place, Lowerer.sizeOf(Ty), ir::unknown(ir::IntType));
  }
  Lowerer.fill(Place, Lowerer.sizeOf(Ty), ir::integer(0));
}

void ObjectLowering::destroy(const Value &Place, QualType Ty) {
  if (Ty->isArrayType() && Ty.isDestructedType()) {
    const QualType Element = Lowerer.context().getBaseElementType(Ty);
    if (!Ty->isIncompleteArrayType())
      return destroyElements(firstElement(Place, Ty), countIn(Ty, Element), Element);
    if (syntax::onlyFreesMemory(Ty))
      return;
    return Lowerer.branch(Lowerer.convert(Place, ir::BoolType), [&] {
      destroyElements(Place, Lowerer.save(ir::load(countSlot(Place), ir::SizeType, Lowerer.Here)),
                      Lowerer.context().getAsArrayType(Ty)->getElementType());
    });
  }
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor() && Class->getDestructor())
    Lowerer.invoke(*Class->getDestructor(), Place, {});
}

void ObjectLowering::destroyElements(const Value &First, const Value &Count, QualType Element) {
  const bool AreFew = Count.Kind == ir::ValueKind::Integer && Count.Number <= MaxUnrolledElements;
  if (!AreFew && syntax::onlyFreesMemory(Element))
    return;
  forEachIndex(Count, [&](const Value &Index) {
    destroy(Lowerer.save(ir::index(First, Count - ir::integer(1) - Index, Lowerer.sizeOf(Element))),
            Element);
  });
}

Value ObjectLowering::newExpression(const CXXNewExpr &Source) {
  const QualType Ty = Source.getAllocatedType();
  const auto Size = Source.getArraySize();
  const Value Count = Size ? Lowerer.save(Lowerer.value(*Size)) : ir::integer(1);
  const FunctionDecl *Allocator = Source.getOperatorNew();
  const bool InPlace = Allocator && Allocator->isReservedGlobalPlacementOperator();
  Value Place = InPlace ? Lowerer.save(Lowerer.value(Source.getPlacementArg(0)))
                        : Lowerer.allocate(Count * Lowerer.sizeOf(Ty));
  if (const clang::Expr *Init = Source.getInitializer())
    Size ? initialiseNewArray(Place, Count, Ty, *Init) : initialise(Place, Ty, Init);
  if (Size && !syntax::onlyFreesMemory(Ty))
    Lowerer.assign(countSlot(Place), Lowerer.convert(Count, ir::SizeType));
  return Place;
}

void ObjectLowering::initialiseNewArray(const Value &First, const Value &Count, QualType Element,
                                        const clang::Expr &Source) {
  if (const auto *List = dyn_cast<InitListExpr>(&Source); List && !List->isStringLiteralInit())
    return initialiseElements(First, Count, Element, List->inits(), List->getArrayFiller());
  if (const auto *Parens = dyn_cast<CXXParenListInitExpr>(&Source))
    return initialiseElements(First, Count, Element, Parens->getInitExprs(),
                              Parens->getArrayFiller());
  const auto *Built = dyn_cast<CXXConstructExpr>(&Source);
  if (!Built || Built->requiresZeroInitialization())
    Lowerer.fill(First, Count * Lowerer.sizeOf(Element),
                 Built || isZero(&Source, Lowerer.context()) ? ir::integer(0)
                                                             : ir::unknown(ir::IntType));
  if (Built && !Built->getConstructor()->isTrivial())
    Lowerer.constructEach(First,
                          Element->isArrayType()
                              ? Count *
                                    countIn(Element, Lowerer.context().getBaseElementType(Element))
                              : Count,
                          *Built);
}

void ObjectLowering::deleteExpression(const CXXDeleteExpr &Source) {
  const Value Place = Lowerer.save(Lowerer.value(Source.getArgument()));
  if (const QualType Ty = Source.getDestroyedType(); !Ty.isNull())
    Lowerer.destroyPointee(Place, Source.isArrayForm() ? Lowerer.context().getIncompleteArrayType(
                                                             Ty, ArraySizeModifier::Normal, 0)
                                                       : Ty);
  const FunctionDecl *Operator = Source.getOperatorDelete();
  Lowerer.release(Place, Operator && !Operator->hasBody() && !isa<CXXMethodDecl>(Operator)
                             ? ir::Deallocator::OfHost
                             : ir::Deallocator::Any);
}

void ObjectLowering::copyObject(Value To, Value From, QualType Ty) {
  Lowerer.emit(ir::StmtKind::Copy, ir::operands(std::move(To), std::move(From), Lowerer.sizeOf(Ty)))
      .Flags |= shapeOf(Lowerer.context(), Ty) == ir::Variable::Shape::Aggregate
                    ? ir::Stmt::OfArrays
                    : ir::Stmt::OfScalars;
}

} // namespace offload::frontend
