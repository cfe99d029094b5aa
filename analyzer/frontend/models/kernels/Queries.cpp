#include "analyzer/frontend/models/kernels/Queries.h"

namespace offload::frontend::models::kernels {

using namespace clang;
using ir::Value;

Value sizeArgument(Call &Site, size_t Index) {
  return Site.Lowerer.save(Site.Lowerer.convert(Site.scalar(Index), ir::SizeType));
}

size_t givenArguments(const Call &Site) {
  size_t Count = Site.size();
  while (Count > 0 && Site.isDefault(Count - 1))
    --Count;
  return Count;
}

std::optional<size_t> findArgument(const Call &Site, llvm::function_ref<bool(QualType)> Wanted) {
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    if (Wanted(Site.type(Index)))
      return Index;
  return std::nullopt;
}

std::optional<size_t> findArgument(const Call &Site, llvm::StringRef Class) {
  return findArgument(Site, [&](QualType Ty) { return apiName(Ty) == Class; });
}

bool copiesOwnClass(const Call &Site) {
  return Site.hasSelf() && givenArguments(Site) == 1 &&
         apiName(Site.type(0)) == apiName(Site.selfType()) &&
         (isa<CXXConstructorDecl>(Site.Callee) || Site.name() == "operator=");
}

static llvm::StringRef enumeratorName(QualType Ty, const llvm::APSInt &Number) {
  if (const EnumDecl *Names = Ty->getAsEnumDecl())
    for (const EnumConstantDecl *Enumerator : Names->enumerators())
      if (llvm::APSInt::isSameValue(Enumerator->getInitVal(), Number))
        return Enumerator->getName();
  return {};
}

llvm::StringRef enumeratorName(const TemplateArgument &Argument) {
  return Argument.getKind() == TemplateArgument::Integral
             ? enumeratorName(Argument.getIntegralType(), Argument.getAsIntegral())
             : "";
}

llvm::StringRef enumeratorName(const Call &Site, size_t Index) {
  const clang::Expr *Source = Index < Site.size() ? Site.expression(Index) : nullptr;
  clang::Expr::EvalResult Folded;
  return Source && Source->EvaluateAsInt(Folded, Site.Lowerer.context())
             ? enumeratorName(Source->getType(), Folded.Val.getInt())
             : "";
}

llvm::SmallVector<QualType> typeArguments(QualType Ty) {
  llvm::SmallVector<QualType> Types;
  for (const TemplateArgument &Outer : templateArguments(Ty))
    for (const TemplateArgument &TemplateArgument :
         Outer.getKind() == TemplateArgument::Pack ? Outer.pack_elements() : Outer)
      if (TemplateArgument.getKind() == TemplateArgument::Type)
        Types.push_back(TemplateArgument.getAsType());
  return Types;
}

QualType memberType(QualType Ty, llvm::StringRef Name) {
  const CXXRecordDecl *Class = Ty.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return {};
  for (const NamedDecl *Found : Class->lookup(&Class->getASTContext().Idents.get(Name)))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found->getUnderlyingDecl()))
      return Alias->getUnderlyingType();
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const QualType Inherited = memberType(Base.getType(), Name); !Inherited.isNull())
      return Inherited;
  return {};
}

llvm::StringRef className(QualType Ty) {
  const RecordDecl *Record = Ty.getNonReferenceType()->getAsRecordDecl();
  return Record ? Record->getName() : "";
}

bool isDefined(const ASTContext &Context, llvm::StringRef Macro) {
  const auto Found = Context.Idents.find(Macro);
  return Found != Context.Idents.end() && Found->second->hasMacroDefinition();
}

bool anyStatement(const Stmt *Root, llvm::function_ref<bool(const Stmt &)> Visit) {
  return Root && (Visit(*Root) || llvm::any_of(Root->children(), [&](const Stmt *Child) {
                    return anyStatement(Child, Visit);
                  }));
}

std::string variableName(const clang::Expr *Source) {
  std::string Name;
  anyStatement(Source, [&](const Stmt &Part) {
    if (const auto *Member = dyn_cast<MemberExpr>(&Part);
        Member && isa<FieldDecl>(Member->getMemberDecl()))
      Name = Member->getMemberDecl()->getNameAsString();
    else if (const auto *Named = dyn_cast<DeclRefExpr>(&Part);
             Named && isa<VarDecl>(Named->getDecl()))
      Name = Named->getDecl()->getNameAsString();
    return !Name.empty();
  });
  return Name;
}

bool mayCall(const UnitLowering &Unit, const FunctionDecl &Function, llvm::StringRef Callee) {
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(&Function);
  auto Visit = [&](const Stmt &Statement) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Statement))
      if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
        Reached.insert_range(Generic->specializations());
    const FunctionDecl *Target = calleeOf(Statement);
    if (Target && !Unit.isInLibrary(*Target))
      Reached.insert(Target);
    return identifierOf(Target) == Callee;
  };
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    if (anyStatement(Reached[Next]->getBody(), Visit))
      return true;
  return false;
}

} // namespace offload::frontend::models::kernels
