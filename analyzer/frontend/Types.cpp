#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/models/Registry.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

namespace offload::frontend {

using namespace clang;
using Kind = ir::TypeKind;

static Kind kindOf(QualType Ty) {
  if (Ty->isBooleanType())
    return Kind::Bool;
  if (Ty->isIntegralOrEnumerationType())
    return Ty->isSignedIntegerOrEnumerationType() ? Kind::Signed : Kind::Unsigned;
  if (Ty->isAnyComplexType())
    return Kind::Complex;
  if (Ty->isRealFloatingType())
    return Kind::Float;
  if (Ty->isAnyPointerType() || Ty->isNullPtrType() || Ty->isBlockPointerType())
    return Kind::Pointer;
  return Ty->isMemberPointerType() ? Kind::Unsigned : Kind::None;
}

ir::Type scalarType(const ASTContext &Context, QualType Ty) {
  if (Ty->isReferenceType())
    return ir::PointerType;
  Ty = Ty.getAtomicUnqualifiedType();
  ir::Type Result{kindOf(Ty)};
  if (const auto *Vector = Ty->getAs<VectorType>()) {
    Result.Kind = kindOf(Vector->getElementType());
    Result.Lanes = std::min(Vector->getNumElements(), MaxLanes);
  } else if (const auto *Class = Ty->getAsCXXRecordDecl()) {
    Result = models::registry().scalarClass(*Class);
  }
  if (Result.Kind != Kind::None)
    Result.Bytes = bytesOf(Context, Ty);
  return Result;
}

int64_t bytesOf(const ASTContext &Context, QualType Ty) {
  if (Ty->isVoidType() || Ty->isFunctionType())
    return 1; // As in GNU C's pointer arithmetic.
  if (Ty->isIncompleteType() || Ty->isDependentType() || Ty->isUndeducedType() ||
      Ty->containsErrors() || !Ty->isConstantSizeType())
    return 0;
  if (const auto *Record = Ty->getBaseElementTypeUnsafe()->getAsRecordDecl())
    if (Record->isInvalidDecl())
      return 0;
  return Context.getTypeSizeInChars(Ty).getQuantity();
}

int64_t offsetOfBase(const CXXRecordDecl &Class, QualType Base, bool IsVirtual) {
  const ASTRecordLayout &Layout = Class.getASTContext().getASTRecordLayout(&Class);
  const CXXRecordDecl *Part = Base->getAsCXXRecordDecl();
  // The models keep the state of a stream with the stream, whichever of its bases a call names.
  if (IsVirtual && Part->isInStdNamespace())
    return 0;
  return (IsVirtual ? Layout.getVBaseClassOffset(Part) : Layout.getBaseClassOffset(Part))
      .getQuantity();
}

static bool holdsArray(QualType Ty) {
  const RecordDecl *Record = Ty->getAsRecordDecl();
  if (!Record)
    return Ty->isArrayType();
  // What a library keeps in a class whose code is not read is not the program's data.
  if (const std::string Name = apiName(*Record);
      !Record->isInStdNamespace() &&
      models::registry().isLibrary(llvm::StringRef(Name).split("::").first) &&
      !models::registry().isReadable(Name + "::*"))
    return false;
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record); Class && Class->hasDefinition())
    if (llvm::any_of(Class->bases(), [](const auto &Base) { return holdsArray(Base.getType()); }))
      return true;
  return llvm::any_of(Record->fields(),
                      [](const FieldDecl *Field) { return holdsArray(Field->getType()); });
}

ir::Variable::Shape shapeOf(const ASTContext &Context, QualType Ty) {
  using Shape = ir::Variable::Shape;
  if (Ty->isReferenceType())
    return Shape::Reference;
  if (scalarType(Context, Ty).Kind != Kind::None)
    return Shape::Scalar;
  return holdsArray(Ty) ? Shape::Aggregate : Shape::Record;
}

static std::string plainName(const NamedDecl &Decl) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Decl))
    return (isa<CXXDestructorDecl>(Decl) ? "~" : "") +
           cast<CXXMethodDecl>(Decl).getParent()->getName().str();
  if (isa<CXXConversionDecl>(Decl))
    return "operator cast";
  if (const auto *Tag = dyn_cast<TagDecl>(&Decl); Tag && Tag->getTypedefNameForAnonDecl())
    return Tag->getTypedefNameForAnonDecl()->getName().str();
  return Decl.getNameAsString();
}

std::string apiName(const NamedDecl &Decl) {
  std::string Name = plainName(Decl);
  for (const DeclContext *Scope = Decl.getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Named = dyn_cast<NamedDecl>(Scope); Named && !Scope->isInlineNamespace())
      Name.insert(0, plainName(*Named) + "::");
  return models::registry().canonicalName(std::move(Name));
}

std::string apiName(QualType Ty) {
  const RecordDecl *Record = Ty.getNonReferenceType()->getAsRecordDecl();
  return Record ? apiName(*Record) : "";
}

llvm::ArrayRef<TemplateArgument> templateArguments(QualType Ty) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Ty.getNonReferenceType()->getAsCXXRecordDecl());
  return Instance ? Instance->getTemplateArgs().asArray() : llvm::ArrayRef<TemplateArgument>();
}

bool pointsToConstant(QualType Ty) {
  return (Ty->isPointerType() || Ty->isReferenceType()) && Ty->getPointeeType().isConstQualified();
}

} // namespace offload::frontend
