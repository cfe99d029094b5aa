// Calls: to a model, to a function that the evaluator will inline, or to the unknown.

#include "analyzer/frontend/Call.h"
#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

namespace {

/// The class of a method's object as the program has it, which may derive from the method's own.
QualType writtenClass(const clang::Expr &Object) {
  const QualType Ty = Object.IgnoreParenBaseCasts()->getType();
  return Ty->isPointerType() ? Ty->getPointeeType() : Ty;
}

unsigned matchingParameters(const FunctionDecl &Candidate, llvm::ArrayRef<Operand> Given) {
  return llvm::count_if(llvm::zip(Candidate.parameters(), Given), [](const auto &Pair) {
    const auto &[Parameter, Argument] = Pair;
    return ASTContext::hasSameUnqualifiedType(Parameter->getType().getNonReferenceType(),
                                              Argument.Ty);
  });
}

} // namespace

Operand CallLowering::argument(const clang::Expr *Source) {
  const bool IsPlace = Source->isGLValue() || !Lowerer.isScalar(Source->getType());
  return {Lowerer.save(IsPlace ? Lowerer.place(Source) : Lowerer.value(Source)), Source->getType(),
          IsPlace};
}

Value CallLowering::call(const CallExpr &Source, const Value &Result) {
  const llvm::SaveAndRestore Where(Lowerer.Here, Lowerer.at(Source));
  const clang::Expr *Called = Source.getCallee()->IgnoreParens();
  if (isa<CXXPseudoDestructorExpr>(Called))
    return {};
  if (Called->getType()->isSpecificPlaceholderType(BuiltinType::BoundMember) &&
      !isa<MemberExpr, BinaryOperator>(Called)) {
    Lowerer.unsupported(Source);
    return {};
  }

  Call Site(Lowerer, Source.getDirectCallee());
  Site.Source = &Source;
  Site.Result = Result;
  Site.ResultType = Source.getCallReturnType(Lowerer.context());
  llvm::ArrayRef<const clang::Expr *> Arguments(Source.getArgs(), Source.getNumArgs());
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Site.Callee)) {
    const auto *Member = dyn_cast<MemberExpr>(Called);
    const clang::Expr *Object = Member ? Member->getBase() : nullptr;
    if (isa<CXXOperatorCallExpr>(Source) && !Method->isExplicitObjectMemberFunction())
      Object = Arguments.consume_front();
    if (Object && Method->isImplicitObjectMemberFunction()) {
      Site.SelfSource = Object;
      Site.SelfType = writtenClass(*Object);
      Site.Virtual = Method->isVirtual() && !(Member && Member->hasQualifier()) &&
                     Method->getDevirtualizedMethod(Object, false) != Method;
    }
  } else if (const auto *Bound = dyn_cast<BinaryOperator>(Called); Bound && Bound->isPtrMemOp()) {
    std::vector<const clang::Expr *> WithObject{Bound->getLHS()};
    llvm::append_range(WithObject, Arguments);
    Site.Target = ir::unknown(ir::PointerType);
    Site.addArguments(WithObject);
    return dispatch(Site);
  } else if (!Site.Callee) {
    Site.Target = Lowerer.save(Lowerer.value(Called));
  }
  Site.addArguments(Arguments);
  return dispatch(Site);
}

void CallLowering::construct(const Value &Place, const CXXConstructExpr &Source) {
  const CXXConstructorDecl *Constructor = Source.getConstructor();
  const QualType Ty = Source.getType();
  if (Source.isElidable())
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(
            Source.getArg(0)->IgnoreParenNoopCasts(Lowerer.context())))
      return Lowerer.initialise(Place, Ty, Temporary->getSubExpr());
  if (Source.requiresZeroInitialization())
    Lowerer.fill(Place, Lowerer.sizeOf(Ty), ir::integer(0));
  if (!Ty->isArrayType())
    constructEach(Place, {}, Source);
  else if (!Constructor->isTrivial())
    constructEach(Lowerer.firstElement(Place, Ty),
                  Lowerer.countIn(Ty, Lowerer.context().getBaseElementType(Ty)), Source);
}

void CallLowering::constructEach(const Value &First, const Value &Count,
                                 const CXXConstructExpr &Source) {
  const QualType Ty = Lowerer.context().getBaseElementType(Source.getType());
  const llvm::SaveAndRestore Where(Lowerer.Here, Lowerer.at(Source));
  auto One = [&](const Value &Element) {
    Call Site(Lowerer, Source.getConstructor());
    Site.Source = &Source;
    Site.Self = Element;
    Site.SelfType = Ty;
    Site.ResultType = Lowerer.context().VoidTy;
    Site.addArguments({Source.getArgs(), Source.getNumArgs()});
    dispatch(Site);
  };
  if (!Count)
    return One(First);
  Lowerer.forEachIndex(Count, [&](const Value &Index) {
    One(Lowerer.save(ir::index(First, Index, Lowerer.sizeOf(Ty))));
  });
}

void CallLowering::destroyPointee(const Value &Pointer, QualType Ty) {
  if (Ty->isArrayType())
    return Lowerer.destroy(Pointer, Ty);
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class || !Ty.isDestructedType() || !Class->getDestructor())
    return;
  Call Site(Lowerer, Class->getDestructor());
  Site.Self = Pointer;
  Site.SelfType = Ty;
  Site.ResultType = Lowerer.context().VoidTy;
  Site.Virtual = Class->getDestructor()->isVirtual() && !Class->isEffectivelyFinal();
  Lowerer.branch(Lowerer.convert(Pointer, ir::BoolType), [&] { dispatch(Site); });
}

Operand CallLowering::invoke(const FunctionDecl &Callee, Value Self,
                             llvm::ArrayRef<Operand> Arguments, Value Result) {
  Call Site(Lowerer, &Callee);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Callee);
      Method && Method->isImplicitObjectMemberFunction()) {
    Site.Self = std::move(Self);
    Site.SelfType = Method->getFunctionObjectParameterType();
  }
  Site.Result = std::move(Result);
  Site.ResultType = Callee.getReturnType();
  for (const Operand &Argument : Arguments)
    Site.Arguments.push_back(
        {nullptr, {Lowerer.save(Argument.Val), Argument.Ty, Argument.IsPlace}});
  const QualType Ty = Site.ResultType.getNonReferenceType();
  Value Returned = dispatch(Site);
  if (Ty->isVoidType() || Lowerer.isScalar(Site.ResultType))
    return {std::move(Returned), Ty, Site.ResultType->isReferenceType()};
  return {Site.result(), Ty, true};
}

Operand CallLowering::invoke(const Operand &Callable, llvm::ArrayRef<Operand> Arguments) {
  if (const FunctionDecl *Method = callOperator(Callable.Ty, Arguments.size(), Arguments))
    return invoke(*Method, Callable.Val, Arguments);
  const QualType Function =
      Callable.Ty->isPointerType() ? Callable.Ty->getPointeeType() : Callable.Ty;
  const auto *Prototype = Function->getAs<FunctionProtoType>();
  Call Site(Lowerer, nullptr);
  Site.ResultType = Prototype ? Prototype->getReturnType() : Lowerer.context().IntTy;
  Site.Target = Prototype ? Lowerer.scalarOf(Callable) : ir::unknown(ir::PointerType);
  for (const auto &[Index, Operand] : llvm::enumerate(Arguments)) {
    const bool Typed = Prototype && Index < Prototype->getNumParams();
    const QualType Ty = Typed ? Prototype->getParamType(Index) : Operand.Ty;
    const bool ByAddress = Ty->isReferenceType() || !Lowerer.isScalar(Ty);
    Site.Arguments.push_back(
        {nullptr,
         {Lowerer.save(ByAddress ? Lowerer.addressOf(Operand)
                                 : Lowerer.convert(Lowerer.scalarOf(Operand), Lowerer.typeOf(Ty))),
          Operand.Ty, ByAddress}});
  }
  Value Returned = plainCall(Site);
  const bool IsRecord = !Returned && Site.Result;
  return {IsRecord ? Site.Result : Returned, Site.ResultType.getNonReferenceType(),
          IsRecord || Site.ResultType->isReferenceType()};
}

const FunctionDecl *CallLowering::callOperator(QualType Class, size_t Arity,
                                               llvm::ArrayRef<Operand> Given) const {
  const CXXRecordDecl *Record = Class.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return nullptr;
  const FunctionDecl *Best = nullptr;
  auto Consider = [&](const FunctionDecl *Candidate) {
    auto Merit = [&](const FunctionDecl &FunctionDecl) {
      return std::pair(FunctionDecl.hasBody(), matchingParameters(FunctionDecl, Given));
    };
    if (Candidate->getNumParams() == Arity && (!Best || Merit(*Candidate) > Merit(*Best)))
      Best = Candidate;
  };
  for (const NamedDecl *Found :
       Record->lookup(Lowerer.context().DeclarationNames.getCXXOperatorName(OO_Call))) {
    if (const auto *Generic = dyn_cast<FunctionTemplateDecl>(Found))
      llvm::for_each(Generic->specializations(), Consider);
    else if (const auto *Plain = dyn_cast<FunctionDecl>(Found))
      Consider(Plain);
  }
  for (const CXXBaseSpecifier &Base : Record->bases())
    if (!Best)
      Best = callOperator(Base.getType(), Arity, Given);
  return Best;
}

Value CallLowering::dispatch(Call &Site) {
  if (!Site.Callee)
    return plainCall(Site);
  const UnitLowering::Treatment &Known = Lowerer.unit().treatmentOf(*Site.Callee);
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  if (Method && Method->isTrivial())
    return trivialMember(Site);

  auto Models = Known.Models;
  if (Site.hasSelf() && !Known.Follow &&
      Site.SelfType->getAsCXXRecordDecl() != Method->getParent()) {
    const auto Inherited =
        models::registry().find(apiName(Site.SelfType) + "::" + Site.name().str());
    Models.insert(Models.begin(), Inherited.begin(), Inherited.end());
  }
  if (Known.InLibrary)
    llvm::append_range(Models, llvm::make_pointer_range(models::registry().Fallbacks));
  for (const models::Model *Lower : Models)
    if (models::Outcome Result = (*Lower)(Site)) {
      Value Kept = Lowerer.save(std::move(*Result));
      Site.lowerRemainingEffects();
      return Kept;
    }

  // Any later statement may jump back here, with whatever it has left in the variables.
  if (Site.Callee->hasAttr<ReturnsTwiceAttr>() || Site.name().ends_with("setjmp")) {
    Lowerer
        .opaque(ir::Obstacle::IndirectCall, "calls '" + Known.Name + "', which may return twice",
                Lowerer.addressesOf([](llvm::StringRef) { return true; }))
        .Flags = ir::Stmt::Unbounded;
    return Site.unknownResult();
  }
  if (Site.Callee->isNoReturn() && !Site.Callee->hasBody()) {
    Lowerer.abort(ir::Obstacle::ErrorExit);
    return Site.unknownResult();
  }
  if (Known.Follow)
    return plainCall(Site);
  if (isa<CXXDestructorDecl>(Site.Callee))
    return {};
  if (Site.Callee->hasAttr<ConstAttr>() && Site.ResultType->isArithmeticType())
    return ir::math(Site.name(), Lowerer.typeOf(Site.ResultType), Site.scalars(), Lowerer.Here);
  // A C library reaches only what it is handed. An object may hold memory that we cannot see.
  if (Method || llvm::StringRef(Known.Name).contains("::"))
    return Site.opaque(ir::Obstacle::Unsupported,
                       "calls '" + Known.Name + "', which is not modelled", true);
  return Site.opaque(ir::Obstacle::HostLibrary, "calls the library function '" + Known.Name + "'");
}

Value CallLowering::trivialMember(Call &Site) {
  if (Site.size() == 1) {
    const QualType Ty = cast<CXXMethodDecl>(Site.Callee)->getFunctionObjectParameterType();
    const Value From = Site.address(0);
    if (Lowerer.isScalar(Ty))
      Lowerer.assign(Site.self(), ir::load(From, Lowerer.typeOf(Ty), Lowerer.Here));
    else
      Lowerer.copyObject(Site.self(), From, Ty);
  }
  return Site.self();
}

/// What a parameter of type \p Ty receives for \p Given.
Value CallLowering::passAs(QualType Ty, const Operand &Given) {
  if (Ty->isReferenceType()) {
    const QualType Referee = Ty.getNonReferenceType();
    const bool Converts = Lowerer.isScalar(Referee) && Lowerer.isScalar(Given.Ty) &&
                          Lowerer.typeOf(Referee) != Lowerer.typeOf(Given.Ty);
    return Lowerer.addressOf(
        Converts
            ? Operand{Lowerer.convert(Lowerer.scalarOf(Given), Lowerer.typeOf(Referee)), Referee}
            : Given);
  }
  if (Lowerer.isScalar(Ty))
    return Lowerer.save(Lowerer.convert(Lowerer.scalarOf(Given), Lowerer.typeOf(Ty)));
  Value Copy = Lowerer.temporary(Ty);
  Lowerer.copyConstruct(Copy, Ty, Lowerer.addressOf(Given));
  return Copy;
}

Value CallLowering::plainCall(Call &Site) {
  const FunctionDecl *Callee = Site.Callee;
  const bool ReturnsScalar = Lowerer.isScalar(Site.ResultType);
  const bool ReturnsRecord = !ReturnsScalar && !Site.ResultType->isVoidType();
  std::vector<Value> Operands{Callee ? ir::functionAddress(Lowerer.unit().require(*Callee))
                                     : Site.Target};
  uint64_t ReadOnly = 0;
  auto Pass = [&](Value Argument, bool Constant) {
    ReadOnly |= Constant ? readOnlyBit(Operands.size() - 1) : 0;
    Operands.push_back(std::move(Argument));
  };
  if (ReturnsRecord)
    Pass(Site.result(), false);
  if (Site.hasSelf())
    Pass(Site.self(), cast<CXXMethodDecl>(Callee)->isConst());

  for (size_t Index = 0; Index < Site.size(); ++Index) {
    const bool Declared = Callee && Index < Callee->getNumParams();
    const QualType Ty = Declared ? Callee->getParamDecl(Index)->getType() : Site.type(Index);
    const Operand &Given = Site.operand(Index);
    // Clang converts the arguments in the source, but not those that a model gives.
    Pass(Site.expression(Index) || !Declared ? Given.Val : passAs(Ty, Given), pointsToConstant(Ty));
  }

  ir::Stmt &Made = Lowerer.emit(ir::StmtKind::Call, std::move(Operands));
  Made.ReadOnly = ReadOnly;
  Made.Number = ReturnsRecord ? 1 : 0; // The argument that is a method's object.
  if (Callee) {
    Made.Text = intern(Site.name());
    Made.Flags =
        (Site.Virtual ? ir::Stmt::Virtual : 0) |
        (Site.hasSelf() && Site.size() == 0 && Callee->getIdentifier() ? ir::Stmt::Accessor : 0) |
        (Callee->hasAttr<ConstAttr>() || Callee->hasAttr<PureAttr>() ? ir::Stmt::Pure : 0);
  }
  return ReturnsScalar ? Lowerer.resultOf(Made, Lowerer.typeOf(Site.ResultType)) : Value();
}

} // namespace offload::frontend
