// A function's frame: its parameters, and what constructors and destructors do unasked.

#include "analyzer/frontend/Lowering.h"
#include "clang/AST/ASTLambda.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Shape = ir::Variable::Shape;

void FunctionLowering::function(const FunctionDecl &Definition) {
  Lowered = &Definition;
  Lowerer.Here = Lowerer.at(*Definition.getBody());
  parameters(Definition);
  if (const QualType Result = Definition.getReturnType(); Lowerer.isScalar(Result)) {
    ReturnPlace = Lowerer.temporary(Lowerer.typeOf(Result));
    Lowerer.output().Result = static_cast<int>(ReturnPlace.Number);
  }
  Lowerer.labelled(Return, [&] {
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Definition))
      memberInitialisers(*Constructor);
    if (const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
        Method && Method->isLambdaStaticInvoker())
      forwardToLambda(*Method);
    Lowerer.statement(Definition.getBody());
  });
  // With no early return, the result is set once and needs no memory.
  if (Lowerer.output().Result >= 0 && Lowerer.output().Body.back().Kind == ir::StmtKind::Assign &&
      Lowerer.output().Body.back().Operands[0].Kind == ir::ValueKind::Local &&
      Lowerer.output().Body.back().Operands[0].Number == Lowerer.output().Result)
    Lowerer.output().Body.back().Flags = ir::Stmt::Initialises;
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Definition))
    destroyMembers(*Destructor->getParent());
  findRegisters();
}

void FunctionLowering::initialiser(const VarDecl &Global) {
  Lowerer.fullExpression([&] {
    Lowerer.initialise(ir::globalAddress(Lowerer.unit().require(Global)), Global.getType(),
                       Global.getInit());
  });
  findRegisters();
}

void FunctionLowering::parameters(const FunctionDecl &Definition) {
  auto AddPointer = [&](ir::Variable Made) {
    Made.Register = true;
    return ir::load(ir::localAddress(Lowerer.addLocal(Made)), ir::PointerType);
  };
  if (const QualType Result = Definition.getReturnType();
      !Result->isVoidType() && !Lowerer.isScalar(Result))
    ReturnPlace = AddPointer({.Name = "result", .Ty = ir::PointerType, .Kind = Shape::Reference});
  const auto *Method = dyn_cast<CXXMethodDecl>(&Definition);
  if (Method && Method->isImplicitObjectMemberFunction())
    This = AddPointer({.Ty = ir::PointerType, .Kind = Shape::This});

  for (const ParmVarDecl *Parameter : Definition.parameters()) {
    ir::Variable Made = describe(*Parameter, Lowerer.unit().locator());
    if (const QualType Written = Parameter->getOriginalType(); Written->isConstantArrayType())
      Made.DeclaredBytes = bytesOf(Lowerer.context(), Written);
    if (Made.Kind == Shape::Scalar) {
      Lowerer.bind(*Parameter, ir::localAddress(Lowerer.addLocal(Made)));
      continue;
    }
    Made.Kind = Made.Kind == Shape::Reference ? Shape::Reference : Shape::Owned;
    Made.Ty = ir::PointerType;
    Lowerer.bind(*Parameter, AddPointer(Made));
  }
  Lowerer.output().Parameters = Lowerer.output().Locals.size();

  if (Method && isLambdaCallOperator(Method) && This)
    captures(*Method->getParent());
  for (const ParmVarDecl *Parameter : Definition.parameters())
    Lowerer.saveArraySizes(Parameter->getType());
}

/// From here on, `this` is the one that the lambda captured, and no longer the closure.
void FunctionLowering::captures(const CXXRecordDecl &Closure) {
  llvm::DenseMap<const ValueDecl *, FieldDecl *> Captures;
  FieldDecl *CapturedThis = nullptr;
  Closure.getCaptureFields(Captures, CapturedThis);
  auto Captured = [&](const FieldDecl &Member, llvm::StringRef Name, bool Indirect) {
    Value Place = Lowerer.memberOf(This, Member);
    Place.Text = intern(Name);
    return Indirect ? ir::load(std::move(Place), ir::PointerType) : Place;
  };
  for (const auto &[Variable, Member] : Captures)
    Lowerer.bind(*Variable,
                 Captured(*Member, Variable->getName(), Member->getType()->isReferenceType()));
  This = CapturedThis ? Captured(*CapturedThis, "this", CapturedThis->getType()->isPointerType())
                      : Value();
}

/// A lambda converts to a pointer to \p Invoker, whose body Clang leaves empty.
void FunctionLowering::forwardToLambda(const CXXMethodDecl &Invoker) {
  const FunctionDecl *Operator = Invoker.getParent()->getLambdaCallOperator();
  if (FunctionTemplateDecl *Generic = Operator->getDescribedFunctionTemplate()) {
    void *Unused = nullptr;
    Operator =
        Generic->findSpecialization(Invoker.getTemplateSpecializationArgs()->asArray(), Unused);
  }
  std::vector<Value> Operands{Operator ? ir::functionAddress(Lowerer.unit().require(*Operator))
                                       : ir::unknown(ir::PointerType)};
  for (unsigned Index = 0; Index < Lowerer.output().Parameters; ++Index)
    Operands.push_back(
        ir::load(ir::localAddress(static_cast<int>(Index)), Lowerer.output().Locals[Index].Ty));
  // The closure is empty, so it needs no address.
  Operands.insert(Operands.end() - Invoker.getNumParams(), ir::integer(0, ir::PointerType));
  ir::Stmt &Made = Lowerer.emit(ir::StmtKind::Call, std::move(Operands));
  if (Lowerer.output().Result >= 0)
    Lowerer.assign(ReturnPlace, Lowerer.resultOf(Made, Lowerer.typeOf(Invoker.getReturnType())));
}

static Value baseOf(const Value &Object, const CXXRecordDecl &Class, QualType Base,
                    bool IsVirtual) {
  return ir::field(Object, offsetOfBase(Class, Base, IsVirtual));
}

/// Each constructor and destructor is lowered for a whole object. Run for \p Base as a part of one,
/// it handles the virtual bases a second time, and perhaps at another offset.
void FunctionLowering::doubtVirtualBases(QualType Base) {
  auto HasData = [&](const CXXBaseSpecifier &CXXBaseSpecifier) {
    const CXXRecordDecl *Shared = CXXBaseSpecifier.getType()->getAsCXXRecordDecl();
    return !Lowerer.unit().isInLibrary(*Shared) && !Shared->field_empty();
  };
  if (llvm::any_of(Base->getAsCXXRecordDecl()->vbases(), HasData))
    Lowerer
        .opaque(ir::Obstacle::Unsupported,
                "has an object that inherits a virtual base class with data", {This})
        .Flags = ir::Stmt::Unbounded;
}

void FunctionLowering::memberInitialisers(const CXXConstructorDecl &Constructor) {
  const CXXRecordDecl &Class = *Constructor.getParent();
  for (const CXXCtorInitializer *Init : Constructor.inits())
    Lowerer.fullExpression([&] {
      if (Lowerer.loseIfDamaged(*Init->getInit()))
        return;
      if (Init->isBaseInitializer()) {
        const QualType Base(Init->getBaseClass(), 0);
        Lowerer.initialise(baseOf(This, Class, Base, Init->isBaseVirtual()), Base, Init->getInit());
        doubtVirtualBases(Base);
      } else if (Init->isDelegatingInitializer()) {
        Lowerer.initialise(This, Init->getInit()->getType(), Init->getInit());
      } else {
        Value Record = This;
        if (const IndirectFieldDecl *Nested = Init->getIndirectMember())
          for (const NamedDecl *Step : Nested->chain().drop_back())
            Record = Lowerer.memberOf(std::move(Record), *cast<FieldDecl>(Step));
        Lowerer.initialiseMember(Record, *Init->getAnyMember(), Init->getInit());
      }
    });
  if (!Class.isPolymorphic())
    return;
  // A call through a second base would have to adjust `this`, so its target is left unknown.
  for (const CXXBaseSpecifier &Base : Class.bases())
    if (Value Part = baseOf(This, Class, Base.getType(), Base.isVirtual()); Part.Number != 0)
      Lowerer.assign(ir::slot(std::move(Part), "class"), ir::unknown(ir::PointerType));
  Lowerer.assign(ir::slot(This, "class"), ir::functionAddress(Lowerer.unit().requireTable(Class)));
}

void FunctionLowering::destroyMembers(const CXXRecordDecl &Class) {
  if (Class.isUnion())
    return;
  const auto Members = llvm::to_vector(Class.fields());
  for (const FieldDecl *Member : llvm::reverse(Members))
    Lowerer.destroy(Lowerer.memberOf(This, *Member), Member->getType());
  for (const CXXBaseSpecifier &Base : llvm::reverse(Class.bases())) {
    Lowerer.destroy(baseOf(This, Class, Base.getType(), Base.isVirtual()), Base.getType());
    if (Base.getType().isDestructedType())
      doubtVirtualBases(Base.getType());
  }
}

void FunctionLowering::findRegisters() {
  std::vector<bool> NeedsMemory(Lowerer.output().Locals.size());
  auto Scan = [&](const Value &Part) {
    if (Part.Kind == ir::ValueKind::Local)
      NeedsMemory[Part.Number] = true;
    return Part.Kind != ir::ValueKind::Load || Part.Operands[0].Kind != ir::ValueKind::Local ||
           Part.Ty != Lowerer.output().Locals[Part.Operands[0].Number].Ty;
  };
  ir::forEachStmt(Lowerer.output().Body, [&](const ir::Stmt &Statement) {
    for (const Value &Operand :
         llvm::drop_begin(Statement.Operands, Statement.has(ir::Stmt::Initialises)))
      ir::forEachValue(Operand, Scan);
  });
  for (auto [Local, InMemory] : llvm::zip(Lowerer.output().Locals, NeedsMemory))
    Local.Register = !InMemory && Local.Ty.Kind != ir::TypeKind::None;
}

void FunctionLowering::returnStatement(const ReturnStmt &Source) {
  if (const clang::Expr *Result = Source.getRetValue()) {
    if (const Value Status = Lowered->isMain() ? Lowerer.constant(*Result) : Value();
        Status.Number != 0) {
      Lowerer.abort(ir::Obstacle::ErrorExit);
      return;
    }
    if (ReturnPlace)
      Lowerer.initialise(ReturnPlace, Lowered->getReturnType(), Result);
    else
      Lowerer.discard(Result);
  }
  Lowerer.jump(Return);
}

} // namespace offload::frontend
