//===- LaunchValues.cpp - What a kernel only learns when it is launched ---===//

#include "analyzer/frontend/lower/LaunchValues.h"

#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SmallPtrSet.h"

namespace offload::frontend {

using namespace clang;

/// A helper is inlined, and its parameters may well be literals.
static bool mayBeKernel(const DeclContext *Scope) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Scope);
  return Function &&
         (Function->hasAttr<CUDAGlobalAttr>() || Function->getOverloadedOperator() == OO_Call);
}

static bool mentionsLaunch(const Stmt &Part, llvm::SmallPtrSetImpl<const VarDecl *> &Followed) {
  if (isa<CXXThisExpr>(Part))
    return true;
  if (const auto *Property = dyn_cast<PseudoObjectExpr>(&Part))
    return mentionsLaunch(*Property->getResultExpr(), Followed);
  if (const auto *Opaque = dyn_cast<OpaqueValueExpr>(&Part))
    return Opaque->getSourceExpr() && mentionsLaunch(*Opaque->getSourceExpr(), Followed);
  const auto *Named = dyn_cast<DeclRefExpr>(&Part);
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  if (!Variable)
    return llvm::any_of(Part.children(), [&](const Stmt *Child) {
      return Child && mentionsLaunch(*Child, Followed);
    });
  if (Named->isNonOdrUse() || Variable->isUsableInConstantExpressions(Variable->getASTContext()))
    return false;
  if (!Variable->isLocalVarDeclOrParm() || !mayBeKernel(Variable->getDeclContext()))
    return true;
  if (isa<ParmVarDecl>(Variable))
    return cast<FunctionDecl>(Variable->getDeclContext())->hasAttr<CUDAGlobalAttr>();
  return Variable->getInit() && Followed.insert(Variable).second &&
         mentionsLaunch(*Variable->getInit(), Followed);
}

bool comesFromLaunch(const FunctionDecl *Function, const clang::Expr &Source) {
  llvm::SmallPtrSet<const VarDecl *, 8> Followed;
  return mayBeKernel(Function) && mentionsLaunch(Source, Followed);
}

} // namespace offload::frontend
