#include "analyzer/frontend/models/stdlib/Instantiated.h"

#include "clang/AST/ExprCXX.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace offload::frontend::models::stdlib {

using namespace clang;

static const FunctionDecl *namedBy(const Stmt &Part) {
  if (const auto *Named = dyn_cast<DeclRefExpr>(&Part))
    return dyn_cast<FunctionDecl>(Named->getDecl());
  if (const auto *Member = dyn_cast<MemberExpr>(&Part))
    return dyn_cast<FunctionDecl>(Member->getMemberDecl());
  const auto *Built = dyn_cast<CXXConstructExpr>(&Part);
  return Built ? Built->getConstructor() : nullptr;
}

const FunctionDecl *findUsed(const FunctionDecl &From,
                             llvm::function_ref<bool(const FunctionDecl &)> Wanted) {
  llvm::SmallPtrSet<const FunctionDecl *, 32> Seen;
  llvm::SmallVector<const Stmt *, 64> Pending;
  auto Enter = [&](const FunctionDecl &Function) {
    const FunctionDecl *Definition = nullptr;
    Pending.push_back(Function.getBody(Definition));
    if (const auto *Constructor = dyn_cast_or_null<CXXConstructorDecl>(Definition))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        Pending.push_back(Init->getInit());
  };
  for (Enter(From); !Pending.empty();) {
    const Stmt *Part = Pending.pop_back_val();
    if (!Part)
      continue;
    if (const FunctionDecl *Used = namedBy(*Part); Used && Seen.insert(Used).second) {
      if (Wanted(*Used))
        return Used;
      Enter(*Used);
    }
    llvm::append_range(Pending, llvm::reverse(llvm::to_vector(Part->children())));
  }
  return nullptr;
}

const FunctionDecl *findOperator(const FunctionDecl &From,
                                 OverloadedOperatorKind OverloadedOperatorKind, unsigned Arity,
                                 QualType On) {
  const CXXRecordDecl *Class = On->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return nullptr;
  return findUsed(From, [&](const FunctionDecl &FunctionDecl) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&FunctionDecl);
    if (FunctionDecl.getOverloadedOperator() != OverloadedOperatorKind ||
        FunctionDecl.getNumParams() + (Method ? 1 : 0) != Arity)
      return false;
    const CXXRecordDecl *First =
        Method
            ? Method->getParent()
            : FunctionDecl.getParamDecl(0)->getType().getNonReferenceType()->getAsCXXRecordDecl();
    return First && (declaresSameEntity(First, Class) || Class->isDerivedFrom(First));
  });
}

const CXXMethodDecl *findAccessor(QualType Class, llvm::StringRef Name) {
  const CXXRecordDecl *Record = Class->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return nullptr;
  const CXXMethodDecl *Best = nullptr;
  for (const CXXMethodDecl *Method : Record->methods())
    if (Method->getIdentifier() && Method->getName() == Name && Method->getNumParams() == 0 &&
        (!Best || (Method->isUsed() && !Best->isUsed())))
      Best = Method;
  for (const CXXBaseSpecifier &Base : Record->bases())
    if (!Best)
      Best = findAccessor(Base.getType(), Name);
  return Best;
}

} // namespace offload::frontend::models::stdlib
