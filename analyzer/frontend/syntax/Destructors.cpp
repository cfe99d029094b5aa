#include "analyzer/frontend/syntax/Destructors.h"
#include "analyzer/frontend/syntax/Body.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

class Inspection {
public:
  bool onlyFrees(QualType Ty);

private:
  bool onlyFreesPointee(QualType Ty);
  bool onlyFreesContents(const CXXRecordDecl &Standard);
  bool isHarmless(const Stmt &Part);

  llvm::SmallPtrSet<const CXXRecordDecl *, 8> Entered; ///< A tree's node owns others.
};

bool Inspection::onlyFreesPointee(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  const bool MayBeDerived = Class && Class->hasDefinition() && Class->getDestructor() &&
                            Class->getDestructor()->isVirtual() && !Class->isEffectivelyFinal();
  return !MayBeDerived && onlyFrees(Ty);
}

/// The library's other owners are not followed anyway.
bool Inspection::onlyFreesContents(const CXXRecordDecl &Standard) {
  const auto *Made = dyn_cast<ClassTemplateSpecializationDecl>(&Standard);
  if (!Made || (Made->getName() != "vector" && Made->getName() != "unique_ptr"))
    return true;
  const QualType Owned = Made->getTemplateArgs()[0].getAsType();
  if (Made->getName() == "vector")
    return onlyFrees(Owned);
  const CXXRecordDecl *Deleter = Made->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  return Deleter && Deleter->isInStdNamespace() && onlyFreesPointee(Owned);
}

/// Leaving aside the parts of \p Part.
bool Inspection::isHarmless(const Stmt &Part) {
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&Part))
    return onlyFreesPointee(Delete->getDestroyedType());
  if (const auto *Call = dyn_cast<CallExpr>(&Part)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    return Callee && Callee->getIdentifier() && Callee->getName() == "free";
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Part)) {
    const auto *Member = dyn_cast<MemberExpr>(Binary->getLHS()->IgnoreParens());
    return !Binary->isAssignmentOp() ||
           (Member && isa<CXXThisExpr>(Member->getBase()->IgnoreImpCasts()) &&
            isa<FieldDecl>(Member->getMemberDecl()) &&
            !Member->getMemberDecl()->getType()->isReferenceType());
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(&Part))
    return !Unary->isIncrementDecrementOp();
  return isa<CompoundStmt, IfStmt, NullStmt, CastExpr, ParenExpr, MemberExpr, DeclRefExpr,
             CXXThisExpr, IntegerLiteral, CXXNullPtrLiteralExpr, GNUNullExpr, CXXBoolLiteralExpr>(
      Part);
}

bool Inspection::onlyFrees(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Class || !Ty.isDestructedType() || !Class->getDestructor() || !Entered.insert(Class).second)
    return true;
  if (const CXXDestructorDecl &Own = *Class->getDestructor(); Own.isUserProvided()) {
    if (Class->isInStdNamespace())
      return onlyFreesContents(*Class);
    bool Harmless = Own.hasBody();
    forEachPart(Own.getBody(),
                [&](const Stmt &Part) { return Harmless = Harmless && isHarmless(Part); });
    if (!Harmless)
      return false;
  }
  return llvm::all_of(Class->fields(),
                      [&](const FieldDecl *Field) { return onlyFrees(Field->getType()); }) &&
         llvm::all_of(Class->bases(), [&](const auto &Base) { return onlyFrees(Base.getType()); });
}

} // namespace

bool onlyFreesMemory(QualType Ty) { return Inspection().onlyFrees(Ty); }

} // namespace offload::frontend::syntax
