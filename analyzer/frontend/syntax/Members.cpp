// What a name means at a place, and how a private member can be reached from there.

#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

/// The field, or the accessor if \p Name ends in "()".
const ValueDecl *findMember(const RecordDecl *Record, llvm::StringRef Name) {
  if (!Record || !Record->isCompleteDefinition())
    return nullptr;
  const bool IsCall = Name.ends_with("()");
  for (const NamedDecl *Found :
       Record->lookup(&Record->getASTContext().Idents.get(Name.rtrim("()"))))
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Found);
        IsCall ? Method && isAccessor(*Method) : isa<FieldDecl>(Found))
      return cast<ValueDecl>(Found);
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const ValueDecl *Found = findMember(Base.getType()->getAsRecordDecl(), Name))
        return Found;
  return nullptr;
}

bool isAccessible(const ValueDecl &Member, const FunctionDecl &From) {
  if (Member.getAccess() == AS_public || Member.getAccess() == AS_none)
    return true;
  const auto *Method = dyn_cast<CXXMethodDecl>(&From);
  const auto *Class = cast<CXXRecordDecl>(Member.getDeclContext());
  return Method &&
         (declaresSameEntity(Method->getParent(), Class) ||
          (Member.getAccess() == AS_protected && Method->getParent()->isDerivedFrom(Class)));
}

/// A public method that gives the number in \p Field.
const CXXMethodDecl *findReader(const FieldDecl &Field) {
  for (const CXXMethodDecl *Method : cast<CXXRecordDecl>(Field.getParent())->methods()) {
    const clang::Expr *Result = onlyResultOf(*Method);
    const auto *Member = Result ? dyn_cast<MemberExpr>(Result->IgnoreParenImpCasts()) : nullptr;
    if (Member && Member->getMemberDecl() == &Field && isa<CXXThisExpr>(Member->getBase()) &&
        Method->getAccess() == AS_public && isAccessor(*Method) && !Method->isVirtual() &&
        Field.getASTContext().hasSameUnqualifiedType(Method->getReturnType(), Field.getType()))
      return Method;
  }
  return nullptr;
}

} // namespace

const NamedDecl *Body::findVisible(unsigned Offset, llvm::StringRef Identifier) const {
  const NamedDecl *Found = nullptr;
  auto Consider = [&](const Decl *Decl) {
    if (const auto *Named = dyn_cast<NamedDecl>(Decl);
        Named && Named->getIdentifier() && Named->getName() == Identifier)
      Found = Named;
  };
  llvm::for_each(Function.parameters(), Consider);
  for (const Stmt *Outer : around(Offset))
    for (const Stmt *Child : Outer->children())
      if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Child);
          Declared && !isa<clang::Expr>(Outer) && rangeOf(*Child).End <= Offset)
        llvm::for_each(Declared->decls(), Consider);
  for (const DeclContext *Scope = Function.getDeclContext(); Scope && !Found;
       Scope = Scope->getParent())
    if (Scope->isLookupContext())
      for (const NamedDecl *NamedDecl : Scope->lookup(&Context.Idents.get(Identifier)))
        if (!Scope->isFileContext() ||
            Context.getSourceManager().isBeforeInTranslationUnit(
                NamedDecl->getCanonicalDecl()->getLocation(), Function.getBody()->getBeginLoc()))
          Found = NamedDecl;
  return Found;
}

/// Goes on to the member \p Name of \p Record, which \p Path leads to.
bool Body::stepInto(NamePath &Path, QualType Record, llvm::StringRef Name) const {
  const ValueDecl *Member = findMember(Record->getAsRecordDecl(), Name);
  const auto *Field = dyn_cast_or_null<FieldDecl>(Member);
  if (!Member)
    return false;
  Path.Ty = !Field ? cast<CXXMethodDecl>(Member)->getReturnType()
            : Field->getType()->isReferenceType()
                ? Field->getType().getNonReferenceType()
                : Field->getType().withCVRQualifiers(Record.getCVRQualifiers());
  if (isAccessible(*Member, Function)) {
    Path.Spelled += Name;
    return true;
  }
  if (const CXXMethodDecl *Reader = Field ? findReader(*Field) : nullptr) {
    Path.Spelled += Reader->getNameAsString() + "()";
    return true;
  }
  const SourceLocation End =
      cast<RecordDecl>(Member->getDeclContext())->getDefinition()->getBraceRange().getEnd();
  if (!Field || Field->isBitField() || !Context.getLangOpts().CPlusPlus14 || End.isInvalid() ||
      End.isMacroID() || Context.getSourceManager().isInSystemHeader(End))
    return false;
  const std::string Call = Name.trim('_').str() + "_member()";
  Path.Getters.push_back({Places.at(End), "auto &" + Call +
                                              (Record.isConstQualified() ? " const" : "") +
                                              " { return " + Name.str() + "; }"});
  Path.Spelled += Call;
  return true;
}

std::optional<NamePath> Body::resolve(unsigned Offset, llvm::StringRef Name) const {
  if (Name.starts_with("(*"))
    Name = Name.drop_front().drop_back();
  NamePath Path{.Text = Name.str()};
  auto Take = [&](llvm::StringRef Token) {
    const bool Found = Name.consume_front(Token);
    Path.Spelled += Found ? Token : "";
    return Found;
  };
  auto NextName = [&] {
    const llvm::StringRef Next = Name.take_until([](char C) { return C == '.' || C == '-'; });
    Name = Name.drop_front(Next.size());
    return Next;
  };
  const bool Derefs = Take("*"), OnThis = Take("this->");
  const llvm::StringRef First = NextName();
  const NamedDecl *Found = OnThis ? nullptr : findVisible(Offset, First);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  Path.Root = dyn_cast_or_null<VarDecl>(Found);
  if (Path.Root || isa_and_nonnull<EnumConstantDecl>(Found) || Macros.isMacroDefined(First)) {
    Path.Ty = Path.Root ? Path.Root->getType().getNonReferenceType() : Context.IntTy;
    Path.Spelled += First;
  } else if (!Method || !Method->isInstance() ||
             !stepInto(Path, Method->getThisType()->getPointeeType(), First)) {
    return std::nullopt;
  }
  Path.IsVariable = Path.Root && Name.empty() && !Derefs;
  while (!Name.empty()) {
    const bool IsPointer = Path.Ty->isPointerType();
    if (!Take(IsPointer ? "->" : ".") ||
        !stepInto(Path, IsPointer ? Path.Ty->getPointeeType() : Path.Ty, NextName()))
      return std::nullopt;
  }
  if (Derefs && !Path.Ty->isPointerType())
    return std::nullopt;
  Path.Ty = Derefs ? Path.Ty->getPointeeType() : Path.Ty;
  return Path;
}

} // namespace offload::frontend::syntax
