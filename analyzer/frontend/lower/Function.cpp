// A function's frame: its parameters, and what constructors and destructors do unasked.

#include "analyzer/frontend/Lowering.h"
#include "clang/AST/ASTLambda.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Shape = ir::Variable::Shape;

ir::Variable describe(const VarDecl &Decl, Locator &Places) {
  const ASTContext &Context = Decl.getASTContext();
  const QualType Ty = Decl.getType();
  ir::Space AddressSpace = ir::Space::Host;
  if (Decl.hasAttr<CUDASharedAttr>() ||
      Context.getBaseElementType(Ty).getAddressSpace() == LangAS::opencl_local)
    AddressSpace = ir::Space::Group;
  return {.Name = Decl.isImplicit() && !Decl.isInitCapture() ? "" : intern(Decl.getNameAsString()),
          .Ty = scalarType(Context, Ty),
          .Kind = shapeOf(Context, Ty),
          .AddressSpace = AddressSpace,
          .Restrict = Ty.isRestrictQualified(),
          .Where = Places.at(Decl.getLocation())};
}

Lowering::Lowering(UnitLowering &Unit, ir::Function &Out, RegionNumbering &Numbering)
    : Unit(Unit), Out(Out), Numbering(Numbering), Current(&Out.Body) {}

int Lowering::addLocal(const ir::Variable &Made) {
  Out.Locals.push_back(Made);
  if (Out.InLibrary) // Its names would mean nothing to the user.
    Out.Locals.back().Name = {};
  return static_cast<int>(Out.Locals.size()) - 1;
}

void Lowering::function(const FunctionDecl &Definition) {
  Lowered = &Definition;
  Here = at(*Definition.getBody());
  parameters(Definition);
  if (const QualType Result = Definition.getReturnType(); isScalar(Result)) {
    ReturnPlace = temporary(typeOf(Result));
    Out.Result = static_cast<int>(ReturnPlace.Number);
  }
  labelled(Return, [&] {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
      memberInitialisers(*Constructor);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
        Method && Method->isLambdaStaticInvoker())
      forwardToLambda(*Method);
    statement(Definition.getBody());
  });
  // With no early return, the result is set once and needs no memory.
  if (Out.Result >= 0 && Out.Body.back().Kind == ir::StmtKind::Assign &&
      Out.Body.back().Operands[0].Kind == ir::ValueKind::Local &&
      Out.Body.back().Operands[0].Number == Out.Result)
    Out.Body.back().Flags = ir::Stmt::Initialises;
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Definition))
    destroyMembers(*Destructor->getParent());
  findRegisters();
}

void Lowering::initialiser(const VarDecl &Global) {
  fullExpression([&] {
    initialise(ir::globalAddress(Unit.require(Global)), Global.getType(), Global.getInit());
  });
  findRegisters();
}

void Lowering::parameters(const FunctionDecl &Definition) {
  auto AddPointer = [&](ir::Variable Made) {
    Made.Register = true;
    return ir::load(ir::localAddress(addLocal(Made)), ir::PointerType);
  };
  if (const QualType Result = Definition.getReturnType();
      !Result->isVoidType() && !isScalar(Result))
    ReturnPlace = AddPointer({.Name = "result", .Ty = ir::PointerType, .Kind = Shape::Reference});
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  if (Method && Method->isImplicitObjectMemberFunction())
    This = AddPointer({.Ty = ir::PointerType, .Kind = Shape::This});

  for (const ParmVarDecl *Parameter : Definition.parameters()) {
    ir::Variable Made = describe(*Parameter, Unit.locator());
    if (const QualType Written = Parameter->getOriginalType(); Written->isConstantArrayType())
      Made.DeclaredBytes = bytesOf(context(), Written);
    if (Made.Kind == Shape::Scalar) {
      Addresses[Parameter] = ir::localAddress(addLocal(Made));
      continue;
    }
    Made.Kind = Made.Kind == Shape::Reference ? Shape::Reference : Shape::Owned;
    Made.Ty = ir::PointerType;
    Addresses[Parameter] = AddPointer(Made);
  }
  Out.Parameters = Out.Locals.size();

  if (Method && isLambdaCallOperator(Method) && This)
    captures(*Method->getParent());
  for (const ParmVarDecl *Parameter : Definition.parameters())
    saveArraySizes(Parameter->getType());
}

/// From here on, `this` is the one that the lambda captured, and no longer the closure.
void Lowering::captures(const CXXRecordDecl &Closure) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *CapturedThis = nullptr;
  Closure.getCaptureFields(Captures, CapturedThis);
  auto Captured = [&](const FieldDecl &Member, llvm::StringRef Name, bool Indirect) {
    Value Place = memberOf(This, Member);
    Place.Text = intern(Name);
    return Indirect ? ir::load(std::move(Place), ir::PointerType) : Place;
  };
  for (const auto &[Variable, Member] : Captures)
    Addresses[Variable] =
        Captured(*Member, Variable->getName(), Member->getType()->isReferenceType());
  This = CapturedThis ? Captured(*CapturedThis, "this", CapturedThis->getType()->isPointerType())
                      : Value();
}

/// A lambda converts to a pointer to \p Invoker, whose body Clang leaves empty.
void Lowering::forwardToLambda(const CXXMethodDecl &Invoker) {
  const FunctionDecl *Operator = Invoker.getParent()->getLambdaCallOperator();
  if (FunctionTemplateDecl *Generic = Operator->getDescribedFunctionTemplate()) {
    void *Unused = nullptr;
    Operator =
        Generic->findSpecialization(Invoker.getTemplateSpecializationArgs()->asArray(), Unused);
  }
  std::vector<Value> Operands{Operator ? ir::functionAddress(Unit.require(*Operator))
                                       : ir::unknown(ir::PointerType)};
  for (unsigned Index = 0; Index < Out.Parameters; ++Index)
    Operands.push_back(ir::load(ir::localAddress(static_cast<int>(Index)), Out.Locals[Index].Ty));
  // The closure is empty, so it needs no address.
  Operands.insert(Operands.end() - Invoker.getNumParams(), ir::integer(0, ir::PointerType));
  ir::Stmt &Made = emit(ir::StmtKind::Call, std::move(Operands));
  if (Out.Result >= 0)
    assign(ReturnPlace, resultOf(Made, typeOf(Invoker.getReturnType())));
}

Value Lowering::thisPointer() {
  if (Initialised)
    return Initialised;
  return This ? This : ir::unknown(ir::PointerType, "this");
}

static Value baseOf(const Value &Object, const CXXRecordDecl &Class, QualType Base,
                    bool IsVirtual) {
  return ir::field(Object, offsetOfBase(Class, Base, IsVirtual));
}

/// Each constructor and destructor is lowered for a whole object. Run for \p Base as a part of one,
/// it handles the virtual bases a second time, and perhaps at another offset.
void Lowering::doubtVirtualBases(QualType Base) {
  auto HasData = [&](const CXXBaseSpecifier &CXXBaseSpecifier) {
    const CXXRecordDecl *Shared = CXXBaseSpecifier.getType()->getAsCXXRecordDecl();
    return !Unit.isInLibrary(*Shared) && !Shared->field_empty();
  };
  if (llvm::any_of(Base->getAsCXXRecordDecl()->vbases(), HasData))
    opaque(ir::Obstacle::Unsupported, "has an object that inherits a virtual base class with data",
           {This})
        .Flags = ir::Stmt::Unbounded;
}

void Lowering::memberInitialisers(const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  for (const CXXCtorInitializer *Init : Constructor.inits())
    fullExpression([&] {
      if (Init->isBaseInitializer()) {
        const QualType Base(Init->getBaseClass(), 0);
        initialise(baseOf(This, Class, Base, Init->isBaseVirtual()), Base, Init->getInit());
        doubtVirtualBases(Base);
      } else if (Init->isDelegatingInitializer()) {
        initialise(This, Init->getInit()->getType(), Init->getInit());
      } else {
        Value Record = This;
        if (const IndirectFieldDecl *Nested = Init->getIndirectMember())
          for (const NamedDecl *Step : Nested->chain().drop_back())
            Record = memberOf(std::move(Record), *cast<FieldDecl>(Step));
        initialiseMember(Record, *Init->getAnyMember(), Init->getInit());
      }
    });
  if (!Class.isPolymorphic())
    return;
  // A call through a second base would have to adjust `this`, so its target is left unknown.
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (Value Part = baseOf(This, Class, Base.getType(), Base.isVirtual()); Part.Number != 0)
      assign(ir::slot(std::move(Part), "class"), ir::unknown(ir::PointerType));
  assign(ir::slot(This, "class"), ir::functionAddress(Unit.requireTable(Class)));
}

void Lowering::destroyMembers(const CXXRecordDecl &Class) {
  if (Class.isUnion())
    return;
  const auto Members = llvm::to_vector(Class.fields());
  for (const FieldDecl *Member : llvm::reverse(Members))
    destroy(memberOf(This, *Member), Member->getType());
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases())) {
    destroy(baseOf(This, Class, Base.getType(), Base.isVirtual()), Base.getType());
    if (Base.getType().isDestructedType())
      doubtVirtualBases(Base.getType());
  }
}

void Lowering::findRegisters() {
  std::vector<bool> NeedsMemory(Out.Locals.size());
  auto Scan = [&](const Value &Part) {
    if (Part.Kind == ir::ValueKind::Local)
      NeedsMemory[Part.Number] = true;
    return Part.Kind != ir::ValueKind::Load || Part.Operands[0].Kind != ir::ValueKind::Local ||
           Part.Ty != Out.Locals[Part.Operands[0].Number].Ty;
  };
  ir::forEachStmt(Out.Body, [&](const ir::Stmt &Statement) {
    for (const Value &Operand :
         llvm::drop_begin(Statement.Operands, Statement.has(ir::Stmt::Initialises)))
      ir::forEachValue(Operand, Scan);
  });
  for (auto [Local, InMemory] : llvm::zip(Out.Locals, NeedsMemory))
    Local.Register = !InMemory && Local.Ty.Kind != ir::TypeKind::None;
}

} // namespace offload::frontend
