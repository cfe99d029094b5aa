// What a name means at a place, and how a private member can be reached from there.

#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Body.h"
#include "analyzer/frontend/syntax/Matrices.h"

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

/// A public method without arguments that gives \p Field, of an object that is \p Constant or not.
const CXXMethodDecl *findReader(const FieldDecl &Field, bool Constant) {
  for (const CXXMethodDecl *Method : cast<CXXRecordDecl>(Field.getParent())->methods()) {
    const clang::Expr *Result = onlyResultOf(*Method);
    const auto *Member = Result ? dyn_cast<MemberExpr>(Result->IgnoreParenImpCasts()) : nullptr;
    if (Member && Member->getMemberDecl() == &Field && isa<CXXThisExpr>(Member->getBase()) &&
        Method->getAccess() == AS_public && Method->getIdentifier() && Method->param_empty() &&
        !Method->isVirtual() && (Method->isConst() || !Constant) &&
        (isAccessor(*Method) || Method->getReturnType()->isReferenceType()) &&
        Field.getASTContext().hasSameType(Method->getReturnType().getNonReferenceType(),
                                          Field.getType()))
      return Method;
  }
  return nullptr;
}

/// Where \p Field lies in an object of \p Record, which may inherit it.
std::optional<int64_t> offsetIn(const RecordDecl &Record, const FieldDecl &Field) {
  const ASTContext &Context = Field.getASTContext();
  if (declaresSameEntity(&Record, Field.getParent()))
    return Context.getFieldOffset(&Field) / Context.getCharWidth();
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (const auto Within = offsetIn(*Base.getType()->getAsRecordDecl(), Field);
          Within && !Base.isVirtual())
        return *Within + offsetOfBase(*Class, Base.getType(), /*IsVirtual=*/false);
  return std::nullopt;
}

/// Extends the steps of \p Path, which lead to a \p Record, to its \p Member.
void addSteps(NamePath &Path, QualType Record, const ValueDecl &Member) {
  const auto *Field = dyn_cast<FieldDecl>(&Member);
  if (Path.Steps && !Field && Member.getName() == "size" &&
      llvm::is_contained({"std::vector", "std::span"}, apiName(Record)))
    return Path.Steps->push_back({.Slot = "size()", .Loaded = ir::SizeType});
  const bool IsCall = !Field;
  if (const clang::Expr *Result = IsCall ? onlyResultOf(cast<CXXMethodDecl>(Member)) : nullptr)
    if (const auto *Read = dyn_cast<MemberExpr>(Result->IgnoreParenImpCasts());
        Read && isa<CXXThisExpr>(Read->getBase()->IgnoreImpCasts()))
      Field = dyn_cast<FieldDecl>(Read->getMemberDecl());
  const auto Offset =
      Field && !Field->isBitField() ? offsetIn(*Record->getAsRecordDecl(), *Field) : std::nullopt;
  if (!Path.Steps || !Offset)
    return Path.Steps.reset();
  const bool Loads = IsCall || Field->getType()->isReferenceType();
  Path.Steps->push_back(
      {.Offset = *Offset,
       .Loaded = Loads ? scalarType(Field->getASTContext(), Field->getType()) : ir::Type()});
}

/// A matrix's own methods may not be instantiated, so the way goes through its private members.
bool stepIntoMatrix(NamePath &Path, QualType Record, llvm::StringRef Method,
                    const ASTContext &Context) {
  const std::optional<Matrix> Kind = matrixOf(Record);
  const auto Members = Kind ? Kind->membersBehind(Method) : decltype(Kind->membersBehind(Method))();
  if (Members.empty())
    return false;
  for (const llvm::StringRef Name : Members) {
    const ValueDecl *Member = findMember(Record->getAsRecordDecl(), Name);
    if (!Member)
      return false;
    addSteps(Path, Record, *Member);
    Record = Member->getType();
  }
  if (Path.Steps)
    Path.Steps->back().Loaded = scalarType(Context, Record);
  Path.Ty =
      Record->isPointerType() ? Context.getPointerType(Kind->Element) : Record.getCanonicalType();
  Path.Spelled += Method;
  return true;
}

void dereference(NamePath &Path) {
  if (Path.Steps)
    Path.Steps->push_back({.Loaded = ir::PointerType});
}

/// The named fields of a record of the user's, with those that it inherits.
llvm::SmallVector<llvm::StringRef> fieldsOf(QualType Record, UnitLowering &Unit) {
  llvm::SmallVector<llvm::StringRef> Names;
  llvm::SmallVector<const RecordDecl *> Parts{Record->getAsRecordDecl()};
  while (!Parts.empty()) {
    const RecordDecl *Part = Parts.pop_back_val();
    if (!Part || !Part->isCompleteDefinition() || Part->isInvalidDecl() || Unit.isInLibrary(*Part))
      continue;
    for (const FieldDecl *Member : Part->fields())
      if (Member->getIdentifier() &&
          !(Member->getType()->isPointerType() &&
            Member->getType()->getPointeeType()->getAsRecordDecl() == Part))
        Names.push_back(Member->getName());
    if (const auto *Class = dyn_cast<CXXRecordDecl>(Part))
      for (const CXXBaseSpecifier &Base : Class->bases())
        Parts.push_back(Base.getType()->getAsRecordDecl());
  }
  return Names;
}

/// The values of \p Ty, if it is a scoped enumeration that any function can name.
std::vector<ir::NamedConstant> labelsOf(QualType Ty) {
  const EnumDecl *Enum = Ty->isScopedEnumeralType() ? Ty->getAsEnumDecl() : nullptr;
  if (!Enum || !Enum->getDeclContext()->getRedeclContext()->isFileContext())
    return {};
  PrintingPolicy Style = Enum->getASTContext().getPrintingPolicy();
  Style.SuppressUnwrittenScope = true;
  std::vector<ir::NamedConstant> Labels;
  for (const EnumConstantDecl *Label : Enum->enumerators())
    if (const std::optional<int64_t> Value = Label->getInitVal().tryExtValue()) {
      llvm::raw_string_ostream Out(Labels.emplace_back(ir::NamedConstant{.Value = *Value}).Name);
      Label->printQualifiedName(Out, Style);
    }
  return Labels;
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
  if (stepIntoMatrix(Path, Record, Name, Context))
    return true;
  const ValueDecl *Member = findMember(Record->getAsRecordDecl(), Name);
  const auto *Field = dyn_cast_or_null<FieldDecl>(Member);
  if (!Member)
    return false;
  Path.Ty = !Field ? cast<CXXMethodDecl>(Member)->getReturnType()
            : Field->getType()->isReferenceType()
                ? Field->getType().getNonReferenceType()
                : Field->getType().withCVRQualifiers(Record.getCVRQualifiers());
  addSteps(Path, Record, *Member);
  if (Path.FromOutside ? Member->getAccess() == AS_public || Member->getAccess() == AS_none
                       : isAccessible(*Member, Function)) {
    Path.Spelled += Name;
    return true;
  }
  if (const CXXMethodDecl *Reader =
          Field ? findReader(*Field, Record.isConstQualified()) : nullptr) {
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
  if (Path.Root) {
    Path.Ty = Path.Root->getType().getNonReferenceType();
    Path.Steps = variablePath(*Path.Root).Steps;
    Path.Spelled += First;
  } else {
    Path.Steps.emplace();
    dereference(Path);
    if (!Method || !Method->isInstance() ||
        !stepInto(Path, Method->getThisType()->getPointeeType(), First))
      return std::nullopt;
  }
  Path.IsVariable = Path.Root && Name.empty() && !Derefs;
  while (!Name.empty()) {
    const bool IsPointer = Path.Ty->isPointerType();
    if (IsPointer)
      dereference(Path);
    if (!Take(IsPointer ? "->" : ".") ||
        !stepInto(Path, IsPointer ? Path.Ty->getPointeeType() : Path.Ty, NextName()))
      return std::nullopt;
  }
  if (Derefs && !Path.Ty->isPointerType())
    return std::nullopt;
  if (Derefs) {
    Path.Ty = Path.Ty->getPointeeType();
    dereference(Path);
  }
  return Path;
}

/// \p Path leads from a record to something that the record holds in itself.
void Body::collectMembers(const NamePath &Path, std::vector<ir::ElementMember> &Into) const {
  ir::ElementMember Own{Path.Spelled, Path.Getters};
  for (const ir::AccessPath::Step &Step : *Path.Steps) {
    if (Step.Loaded.Kind != ir::TypeKind::None)
      return;
    Own.Way.Offset += Step.Offset;
  }
  const bool IsVector = addressMethod(Path.Ty) == "data" && apiName(Path.Ty) == "std::vector";
  if (Path.Ty->isIntegralOrUnscopedEnumerationType()) {
    Own.Way.Loaded = scalarType(Context, Path.Ty);
    return Into.push_back(std::move(Own));
  }
  if (IsVector || Path.Ty->isPointerType()) {
    const QualType Element = elementOf(Context, Path.Ty);
    Own.Way = {Own.Way.Offset, IsVector ? "data()" : "", ir::PointerType};
    Own.Element = declare(Element, "");
    Own.ElementBytes = plainBytes(Element, Context);
    return Own.ElementBytes > 0 ? Into.push_back(std::move(Own)) : void();
  }
  for (const llvm::StringRef Name : fieldsOf(Path.Ty, Unit)) {
    NamePath Inner = Path;
    Inner.Spelled += ".";
    if (stepInto(Inner, Path.Ty, Name) && Inner.Steps)
      collectMembers(Inner, Into);
  }
}

void Body::describeElements(const NamePath &Array, ir::Named &Into) const {
  NamePath Element{.Ty = elementOf(Context, Array.Ty), .FromOutside = Array.FromOutside};
  Element.Steps.emplace();
  Into.HoldsIntegers = Element.Ty->isIntegralOrUnscopedEnumerationType();
  if (Element.Ty->isRecordType() && Into.RowLevels == 0 && plainBytes(Element.Ty, Context) == 0)
    collectMembers(Element, Into.Members);
}

void Body::collectNames(const NamePath &Path, unsigned Depth, std::vector<ir::Named> &Into) const {
  // A solver's state is seldom deeper than `sim->mesh->u.data`, nor wider than a few hundred names.
  constexpr unsigned MaxDepth = 3, MaxNames = 600;
  if (Path.Ty->isFloatingType() || !Path.Steps || Into.size() > MaxNames)
    return;
  ir::Named Own = describe(Path);
  Own.Labels = labelsOf(Path.Ty);
  if (Own.ElementBytes.size() == 1 && (Path.Root || Depth > 0))
    describeElements(Path, Own);
  if (Own.IsInteger || Own.hasElements() || !Own.Labels.empty())
    Into.push_back(std::move(Own));
  const bool IsPointer = Path.Ty->isPointerType();
  const QualType Record = IsPointer ? Path.Ty->getPointeeType() : Path.Ty;
  auto Follow = [&](llvm::StringRef Name) {
    NamePath Inner = Path;
    Inner.IsVariable = false;
    Inner.Text += (IsPointer ? "->" : ".") + Name.str();
    Inner.Spelled += IsPointer ? "->" : ".";
    if (IsPointer)
      dereference(Inner);
    if (stepInto(Inner, Record, Name))
      collectNames(Inner, Depth + 1, Into);
  };
  if (addressMethod(Record) == "data")
    return Follow("size()");
  if (const std::optional<Matrix> Kind = matrixOf(Record))
    for (const llvm::StringRef Method : {"data()", "rows()", "cols()", "size()"})
      if (!Kind->membersBehind(Method).empty())
        Follow(Method);
  if (Depth < MaxDepth)
    llvm::for_each(fieldsOf(Record, Unit), Follow);
}

std::vector<ir::Named> Body::namesFrom(const NamePath &Root) const {
  std::vector<ir::Named> Names;
  collectNames(Root, 0, Names);
  return Names;
}

} // namespace offload::frontend::syntax
