#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/models/Registry.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

namespace offload::frontend {

using namespace clang;
using Kind = ir::Type::Kind;

static Kind kindOf(QualType Of) {
  if (Of->isBooleanType())
    return Kind::Bool;
  if (Of->isIntegralOrEnumerationType())
    return Of->isSignedIntegerOrEnumerationType() ? Kind::Signed : Kind::Unsigned;
  if (Of->isAnyComplexType())
    return Kind::Complex;
  if (Of->isRealFloatingType())
    return Kind::Float;
  if (Of->isAnyPointerType() || Of->isNullPtrType() || Of->isBlockPointerType())
    return Kind::Pointer;
  return Of->isMemberPointerType() ? Kind::Unsigned : Kind::None;
}

ir::Type scalarType(const ASTContext &Context, QualType Of) {
  if (Of->isReferenceType())
    return ir::PointerType;
  Of = Of.getAtomicUnqualifiedType();
  ir::Type Result{kindOf(Of)};
  if (const auto *Vector = Of->getAs<VectorType>()) {
    Result.Is = kindOf(Vector->getElementType());
    Result.Lanes = std::min(Vector->getNumElements(), MaxLanes);
  } else if (const auto *Class = Of->getAsCXXRecordDecl()) {
    Result = models::registry().scalarClass(*Class);
  }
  if (Result.Is != Kind::None)
    Result.Bytes = bytesOf(Context, Of);
  return Result;
}

int64_t bytesOf(const ASTContext &Context, QualType Of) {
  if (Of->isVoidType() || Of->isFunctionType())
    return 1; // As in GNU C's pointer arithmetic.
  if (Of->isIncompleteType() || Of->isDependentType() || Of->isUndeducedType() ||
      Of->containsErrors() || !Of->isConstantSizeType())
    return 0;
  if (const auto *Record = Of->getBaseElementTypeUnsafe()->getAsRecordDecl())
    if (Record->isInvalidDecl())
      return 0;
  return Context.getTypeSizeInChars(Of).getQuantity();
}

int64_t offsetOfBase(const CXXRecordDecl &Class, QualType Base, bool IsVirtual) {
  const ASTRecordLayout &Layout = Class.getASTContext().getASTRecordLayout(&Class);
  const CXXRecordDecl *Part = Base->getAsCXXRecordDecl();
  return (IsVirtual ? Layout.getVBaseClassOffset(Part) : Layout.getBaseClassOffset(Part))
      .getQuantity();
}

static bool holdsArray(QualType Of) {
  const RecordDecl *Record = Of->getAsRecordDecl();
  if (!Record)
    return Of->isArrayType();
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

ir::Variable::Shape shapeOf(const ASTContext &Context, QualType Of) {
  using Shape = ir::Variable::Shape;
  if (Of->isReferenceType())
    return Shape::Reference;
  if (scalarType(Context, Of).Is != Kind::None)
    return Shape::Scalar;
  return holdsArray(Of) ? Shape::Aggregate : Shape::Record;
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

std::string apiName(QualType Of) {
  const RecordDecl *Record = Of.getNonReferenceType()->getAsRecordDecl();
  return Record ? apiName(*Record) : "";
}

llvm::ArrayRef<TemplateArgument> templateArguments(QualType Of) {
  const auto *Instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Of.getNonReferenceType()->getAsCXXRecordDecl());
  return Instance ? Instance->getTemplateArgs().asArray() : llvm::ArrayRef<TemplateArgument>();
}

bool pointsToConstant(QualType Of) {
  return (Of->isPointerType() || Of->isReferenceType()) && Of->getPointeeType().isConstQualified();
}

} // namespace offload::frontend
