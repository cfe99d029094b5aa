// Where a function's variables and their members are, and how large.

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

using namespace clang;
using ir::Value;

using Kind = ir::StmtKind;

/// Our prelude makes `__shared__` an annotation, as Clang refuses uses of it that nvcc allows.
static bool isSharedByGroup(const VarDecl &Variable) {
  return Variable.hasAttr<CUDASharedAttr>() ||
         llvm::any_of(Variable.specific_attrs<AnnotateAttr>(),
                      [](const AnnotateAttr *Note) { return Note->getAnnotation() == "shared"; });
}

ir::Variable describe(const VarDecl &Decl, Locator &Places) {
  const ASTContext &Context = Decl.getASTContext();
  const QualType Ty = Decl.getType();
  ir::Space AddressSpace = ir::Space::Host;
  if (isSharedByGroup(Decl) ||
      Context.getBaseElementType(Ty).getAddressSpace() == LangAS::opencl_local)
    AddressSpace = ir::Space::Group;
  return {.Name = Decl.isImplicit() && !Decl.isInitCapture() ? "" : intern(Decl.getNameAsString()),
          .Ty = scalarType(Context, Ty),
          .Kind = shapeOf(Context, Ty),
          .AddressSpace = AddressSpace,
          .Restrict = Ty.isRestrictQualified(),
          .Where = Places.at(Decl.getLocation())};
}

Value Variables::addressOf(const ValueDecl &Variable) {
  if (Value Known = Addresses.lookup(&Variable))
    return Known;
  if (const auto *Function = dyn_cast<FunctionDecl>(&Variable))
    return ir::functionAddress(Lowerer.unit().treatmentOf(*Function).Follow
                                   ? Lowerer.unit().require(*Function)
                                   : Lowerer.unit().keyOf(*Function));
  if (const auto *Part = dyn_cast<BindingDecl>(&Variable); Part && Part->getBinding())
    return Lowerer.place(Part->getBinding());
  const auto *Declared = dyn_cast<VarDecl>(&Variable);
  if (Declared && Declared->hasGlobalStorage() && !Declared->isInvalidDecl()) {
    Value Place = ir::globalAddress(Lowerer.unit().require(*Declared));
    return Declared->getType()->isReferenceType() ? ir::load(std::move(Place), ir::PointerType)
                                                  : Place;
  }
  // A constant of an enclosing function, or an expression that OpenMP has given a name.
  if (Declared && Declared->getInit() &&
      (isa<OMPCapturedExprDecl>(Declared) || Declared->isConstexpr()))
    return Lowerer.place(Declared->getInit());
  return ir::unknown(ir::PointerType, Variable.getNameAsString());
}

std::vector<Value>
Variables::addressesOf(llvm::function_ref<bool(llvm::StringRef)> IsWanted) const {
  std::vector<const ValueDecl *> Named;
  for (const auto &[Variable, Place] : Addresses)
    if (Place && IsWanted(identifierOf(Variable)))
      Named.push_back(Variable);
  std::ranges::sort(Named, {}, [](const ValueDecl *Variable) { return Variable->getID(); });
  std::vector<Value> Places;
  for (const ValueDecl *Variable : Named)
    Places.push_back(Addresses.lookup(Variable));
  return Places;
}

Value Variables::thisPointer() {
  if (const Value &Record = Lowerer.recordBeingInitialised())
    return Record;
  return Lowerer.self() ? Lowerer.self() : ir::unknown(ir::PointerType, "this");
}

void Variables::withAddress(const VarDecl &Variable, Value Place, Builder Body) {
  Value Outer = std::exchange(Addresses[&Variable], std::move(Place));
  Body();
  Addresses[&Variable] = std::move(Outer);
}

Value Variables::declare(const VarDecl &Variable) {
  saveArraySizes(Variable.getType());
  const int Index = Lowerer.addLocal(describe(Variable, Lowerer.unit().locator()));
  Lowerer.emit(Kind::Declare, {sizeOf(Variable.getType())}).Number = Index;
  return ir::localAddress(Index);
}

void Variables::declaration(const VarDecl &Variable) {
  const QualType Ty = Variable.getType();
  const bool SharedByGroup = isSharedByGroup(Variable);
  if ((Variable.hasGlobalStorage() && !SharedByGroup) || Variable.isInvalidDecl())
    return;
  const Value Place = declare(Variable);
  Addresses[&Variable] = Ty->isReferenceType() ? ir::load(Place, ir::PointerType) : Place;
  if (SharedByGroup) // No constructor runs for it.
    return;
  if (const clang::Expr *Init = Variable.getInit(); Init && Lowerer.isScalar(Ty)) {
    Value First = Lowerer.withCleanups(
        [&] { return Ty->isReferenceType() ? Lowerer.place(Init) : Lowerer.value(Init); });
    First.Ty = Lowerer.typeOf(Ty);
    Lowerer.emit(Kind::Assign, ir::operands(Place, std::move(First))).Flags = ir::Stmt::Initialises;
  } else if (Init) {
    Lowerer.initialise(Place, Ty, Init);
  }
  if (Ty.isDestructedType())
    Lowerer.atScopeEnd({Place, Ty});
  if (const auto *Attribute = Variable.getAttr<CleanupAttr>())
    Lowerer.atScopeEnd(
        {addressOf(Variable), Ty.getNonReferenceType(), Attribute->getFunctionDecl()});
  if (const auto *Decomposed = dyn_cast<DecompositionDecl>(&Variable))
    for (const BindingDecl *Part : Decomposed->flat_bindings())
      if (const VarDecl *Holder = Part->getHoldingVar())
        declaration(*Holder);
}

Value Variables::temporary(QualType Ty, llvm::StringRef Name) {
  const int Index = Lowerer.addLocal({.Name = intern(Name),
                                      .Ty = Lowerer.typeOf(Ty),
                                      .Kind = shapeOf(Lowerer.context(), Ty),
                                      .Where = Lowerer.Here});
  Lowerer.emit(Kind::Declare, {sizeOf(Ty)}).Number = Index;
  return ir::localAddress(Index);
}

void Variables::saveArraySizes(QualType Ty) {
  while (!Ty.isNull() && Ty->isVariablyModifiedType()) {
    const ArrayType *Array = Lowerer.context().getAsArrayType(Ty);
    if (const auto *Variable = dyn_cast_or_null<VariableArrayType>(Array))
      if (const clang::Expr *Count = Variable->getSizeExpr(); Count && !Saved.contains(Count)) {
        Value Size = Lowerer.save(Lowerer.value(Count));
        Saved[Count] = std::move(Size);
      }
    Ty = Array ? Array->getElementType() : Ty->getPointeeType();
  }
}

Value Variables::sizeOf(QualType Ty) {
  const VariableArrayType *Variable = Lowerer.context().getAsVariableArrayType(Ty);
  if (Variable && Variable->getSizeExpr()) {
    Value Count = Saved.lookup(Variable->getSizeExpr());
    return (Count ? std::move(Count) : Lowerer.value(Variable->getSizeExpr())) *
           sizeOf(Variable->getElementType());
  }
  return Ty->isReferenceType() ? ir::integer(ir::PointerType.Bytes)
                               : ir::integer(bytesOf(Lowerer.context(), Ty));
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

Value Variables::memberOf(Value Record, const FieldDecl &Member) {
  if (Member.getParent()->isInvalidDecl())
    return ir::unknown(ir::PointerType);
  auto Offset = static_cast<int64_t>(Lowerer.context().getFieldOffset(&Member) /
                                     Lowerer.context().getCharWidth());
  if (Member.isBitField())
    Offset -= Offset % std::max<int64_t>(bytesOf(Lowerer.context(), Member.getType()), 1);
  // A library's member is part of what the user names: std::array's elements, a tuple's.
  const bool Hidden = Member.getName().starts_with("_") && Lowerer.unit().isInLibrary(Member);
  if (const CXXMethodDecl *Accessor = Hidden ? nullptr : accessorOf(Member))
    return ir::field(std::move(Record), Offset,
                     (Member.getName() + " " + Accessor->getName() + "()").str());
  return ir::field(std::move(Record), Offset, Hidden ? "" : Member.getName());
}

} // namespace offload::frontend
