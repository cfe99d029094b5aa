#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;
using Shape = ir::Named::Shape;

namespace {

NamePath variablePath(const VarDecl &Variable) {
  return {&Variable, Variable.getName().str(), Variable.getType().getNonReferenceType(), true};
}

bool isAccessor(const CXXMethodDecl &Method) {
  return Method.getIdentifier() && Method.isConst() && Method.getNumParams() == 0 &&
         Method.getReturnType()->isIntegerType();
}

/// The type of the field, or of the accessor if \p Name ends in "()".
std::optional<QualType> memberOf(QualType Of, llvm::StringRef Name, const FunctionDecl &From) {
  const RecordDecl *Record = Of->getAsRecordDecl();
  if (!Record || !Record->isCompleteDefinition())
    return std::nullopt;
  const auto *Method = dyn_cast<CXXMethodDecl>(&From);
  const bool IsOwn = Method && declaresSameEntity(Method->getParent(), Record);
  const bool IsCall = Name.consume_back("()");
  for (const NamedDecl *Found : Record->lookup(&From.getASTContext().Idents.get(Name))) {
    const auto *Accessor = dyn_cast<CXXMethodDecl>(Found);
    if (!IsOwn && Found->getAccess() != AS_public && Found->getAccess() != AS_none &&
        !(Method && Found->getAccess() == AS_protected))
      return std::nullopt;
    if (IsCall && Accessor && isAccessor(*Accessor))
      return Accessor->getReturnType();
    if (const auto *Field = dyn_cast<FieldDecl>(Found); Field && !IsCall)
      return Field->getType().getNonReferenceType().withCVRQualifiers(
          Field->getType()->isReferenceType() ? 0 : Of.getCVRQualifiers());
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(Record))
    for (const CXXBaseSpecifier &Base : Class->bases())
      if (auto Found = memberOf(Base.getType().withCVRQualifiers(Of.getCVRQualifiers()),
                                IsCall ? Name.str() + "()" : Name.str(), From))
        return Found;
  return std::nullopt;
}

QualType elementOf(const ASTContext &Context, QualType Of) {
  if (const ArrayType *Array = Context.getAsArrayType(Of))
    return Array->getElementType();
  if (addressMethod(Of).empty())
    return Of->getPointeeType();
  const auto &Class = cast<ClassTemplateSpecializationDecl>(*Of->getAsCXXRecordDecl());
  const QualType Held = Class.getTemplateArgs()[0].getAsType();
  if (Class.getName() == "unique_ptr")
    return Held->isArrayType() ? elementOf(Context, Held) : Held;
  return Of.isConstQualified() && Class.getName() != "span" ? Held.withConst() : Held;
}

void collectFactors(const clang::Expr &Product, llvm::SmallVectorImpl<const clang::Expr *> &Into) {
  const auto *Times = dyn_cast<BinaryOperator>(Product.IgnoreImpCasts());
  if (!Times || Times->getOpcode() != BO_Mul)
    return Into.push_back(Product.IgnoreImpCasts());
  collectFactors(*Times->getLHS(), Into);
  collectFactors(*Times->getRHS(), Into);
}

/// The factors of the number of elements that \p Value allocates; none if it is no allocation.
llvm::SmallVector<const clang::Expr *> allocatedBy(const clang::Expr &Value, int64_t ElementBytes,
                                                   const ASTContext &Context) {
  llvm::SmallVector<const clang::Expr *> Factors;
  if (const auto *New = dyn_cast<CXXNewExpr>(Value.IgnoreParenImpCasts());
      New && New->getArraySize())
    return {(*New->getArraySize())->IgnoreImpCasts()};
  const auto *Call = dyn_cast<CallExpr>(Value.IgnoreParenCasts());
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || !Callee->getIdentifier() ||
      !llvm::is_contained({"malloc", "calloc", "aligned_alloc"}, Callee->getName()))
    return {};
  for (const clang::Expr *Argument :
       llvm::drop_begin(Call->arguments(), Callee->getName() == "aligned_alloc"))
    collectFactors(*Argument, Factors);
  const auto *Element = llvm::find_if(Factors, [&](const clang::Expr *Each) {
    return isa<UnaryExprOrTypeTraitExpr>(Each->IgnoreParens()) &&
           Each->getIntegerConstantExpr(Context) == ElementBytes;
  });
  if (Element == Factors.end())
    return {};
  Factors.erase(Element);
  return Factors;
}

} // namespace

llvm::StringRef addressMethod(QualType Of) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Of->getAsCXXRecordDecl());
  if (!Class || !Class->isInStdNamespace() || Class->getTemplateArgs().size() == 0 ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type ||
      Class->getTemplateArgs()[0].getAsType()->isBooleanType())
    return {};
  return llvm::StringSwitch<llvm::StringRef>(Class->getName())
      .Cases({"vector", "array", "span"}, "data")
      .Case("unique_ptr", "get")
      .Default("");
}

std::optional<NamePath> pathOf(const clang::Expr &Source) {
  const clang::Expr *Bare = Source.IgnoreParenImpCasts();
  if (const auto *Use = dyn_cast<DeclRefExpr>(Bare); Use && isa<VarDecl>(Use->getDecl()))
    return variablePath(*cast<VarDecl>(Use->getDecl()));
  if (const auto *Star = dyn_cast<UnaryOperator>(Bare); Star && Star->getOpcode() == UO_Deref) {
    const auto Pointer = pathOf(*Star->getSubExpr());
    if (Pointer && Bare->getType()->isArithmeticType())
      return NamePath{Pointer->Root, "*" + Pointer->Text, Bare->getType()};
  }
  const auto *Call = dyn_cast<CXXMemberCallExpr>(Bare);
  if (Call && !(Call->getMethodDecl() && isAccessor(*Call->getMethodDecl())))
    return std::nullopt;
  const auto *Member = dyn_cast<MemberExpr>(Call ? Call->getCallee()->IgnoreParens() : Bare);
  if (!Member || (!Call && !isa<FieldDecl>(Member->getMemberDecl())))
    return std::nullopt;
  const std::string Name = Member->getMemberDecl()->getNameAsString() + (Call ? "()" : "");
  if (const auto *Self = dyn_cast<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts()))
    return NamePath{nullptr, (Self->isImplicit() ? "" : "this->") + Name, Bare->getType()};
  const auto Base = pathOf(*Member->getBase());
  if (!Base)
    return std::nullopt;
  return NamePath{Base->Root, Base->Text + (Member->isArrow() ? "->" : ".") + Name,
                  Bare->getType()};
}

Body::Body(const FunctionDecl &Function, Preprocessor &Macros)
    : Function(Function), Context(Function.getASTContext()), Places(Context), Macros(Macros) {
  findChanges();
}

/// A record that is passed on is not counted: the effect tree follows what callees do to it.
void Body::addChanges(const CallExpr &Call) {
  const FunctionDecl *Callee = Call.getDirectCallee();
  const bool Swaps = Callee && Callee->getIdentifier() && Callee->getName() == "swap";
  auto Passed = llvm::to_vector_of<const clang::Expr *>(Call.arguments());
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call); Method && Swaps)
    Passed.push_back(Method->getImplicitObjectArgument());
  for (const clang::Expr *Each : Passed)
    if (auto Path = pathOf(*Each); Path && Each->isLValue() &&
                                   !Each->getType().isConstQualified() &&
                                   (Swaps || Path->Of->isScalarType()))
      Changes.push_back({std::move(*Path), &Call, nullptr, Swaps});
}

void Body::findChanges() {
  auto Assign = [&](std::optional<NamePath> Path, const Stmt &By, const clang::Expr *Value) {
    if (Path && !(Value && Path->Of->isPointerType() &&
                  Value->isNullPointerConstant(Context, clang::Expr::NPC_NeverValueDependent)))
      Changes.push_back({std::move(*Path), &By, Value, Value && pathOf(*Value)});
  };
  forEachPart(Function.getBody(), [&](const Stmt &Part) {
    if (const auto *Declared = dyn_cast<DeclStmt>(&Part)) {
      for (const Decl *Each : Declared->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Each); Variable && Variable->hasInit())
          Assign(variablePath(*Variable), Part, Variable->getInit());
    } else if (const auto *Set = dyn_cast<BinaryOperator>(&Part); Set && Set->isAssignmentOp()) {
      Assign(pathOf(*Set->getLHS()), Part, Set->isCompoundAssignmentOp() ? nullptr : Set->getRHS());
    } else if (const auto *Step = dyn_cast<UnaryOperator>(&Part);
               Step && (Step->isIncrementDecrementOp() || Step->getOpcode() == UO_AddrOf) &&
               Step->getSubExpr()->getType()->isScalarType()) {
      Assign(pathOf(*Step->getSubExpr()), Part, nullptr);
    } else if (const auto *Call = dyn_cast<CallExpr>(&Part)) {
      addChanges(*Call);
    }
    return true;
  });
}

const NamedDecl *Body::findVisible(unsigned Offset, llvm::StringRef Identifier) const {
  const NamedDecl *Found = nullptr;
  auto Consider = [&](const Decl *Each) {
    if (const auto *Named = dyn_cast<NamedDecl>(Each);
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
      for (const NamedDecl *Each : Scope->lookup(&Context.Idents.get(Identifier)))
        if (!Scope->isFileContext() ||
            Context.getSourceManager().isBeforeInTranslationUnit(
                Each->getCanonicalDecl()->getLocation(), Function.getBody()->getBeginLoc()))
          Found = Each;
  return Found;
}

std::optional<NamePath> Body::resolve(unsigned Offset, llvm::StringRef Name) const {
  NamePath Path{.Text = Name.str()};
  const bool Derefs = Name.consume_front("*");
  auto NextName = [&] {
    const llvm::StringRef Next = Name.take_until([](char C) { return C == '.' || C == '-'; });
    Name = Name.drop_front(Next.size());
    return Next;
  };
  const bool OnThis = Name.consume_front("this->");
  const llvm::StringRef First = NextName();
  const NamedDecl *Found = OnThis ? nullptr : findVisible(Offset, First);
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  std::optional<QualType> Of;
  if ((Path.Root = dyn_cast_or_null<VarDecl>(Found)))
    Of = Path.Root->getType().getNonReferenceType();
  else if (isa_and_nonnull<EnumConstantDecl>(Found) || Macros.isMacroDefined(First))
    Of = Context.IntTy;
  else if (Method && Method->isInstance())
    Of = memberOf(Method->getThisType()->getPointeeType(), First, Function);
  Path.IsVariable = Path.Root && Name.empty() && !Derefs;
  while (Of && !Name.empty()) {
    const bool Arrow = Name.consume_front("->");
    if (Arrow != (*Of)->isPointerType() || (!Arrow && !Name.consume_front(".")))
      return std::nullopt;
    Of = memberOf(Arrow ? (*Of)->getPointeeType() : *Of, NextName(), Function);
  }
  if (!Of || (Derefs && !(*Of)->isPointerType()))
    return std::nullopt;
  Path.Of = Derefs ? (*Of)->getPointeeType() : *Of;
  return Path;
}

ir::Named Body::describe(const NamePath &Path) const {
  ir::Named Made{.Text = Path.Text,
                 .IsVariable = Path.IsVariable,
                 .IsReference = Path.IsVariable && Path.Root->getType()->isReferenceType()};
  QualType Local = Path.Of.getUnqualifiedType();
  const QualType Element = elementOf(Context, Path.Of);
  if (Path.Of->isArithmeticType() || Path.Of->isEnumeralType()) {
    Made.Is = Shape::Scalar;
    if (!Path.IsVariable && Path.Text.ends_with("()"))
      Local = Local.getCanonicalType();
  } else if (!Element.isNull() && !Element->isIncompleteType() && !Element->isFunctionType()) {
    Made.Is = Path.Of->isPointerType() ? Shape::Pointer
              : Path.Of->isArrayType() ? Shape::Array
                                       : Shape::Container;
    Local = Context.getPointerType(Element);
    for (QualType Level = Element; !Level.isNull();
         Level = Level->isArrayType() ? elementOf(Context, Level) : QualType())
      Made.ElementBytes.push_back(
          Level->isConstantSizeType() ? Context.getTypeSizeInChars(Level).getQuantity() : 0);
  }
  if (Made.Is == Shape::Container) {
    Made.Address = "." + addressMethod(Path.Of).str() + "()";
    Made.Count = Made.Address == ".data()" ? Path.Text + ".size()" : "";
  }
  std::string Declaration;
  llvm::raw_string_ostream Out(Declaration);
  PrintingPolicy Style = Context.getPrintingPolicy();
  Style.SuppressUnwrittenScope = true;
  Local.print(Out, Style, "@");
  std::tie(Made.TypeBefore, Made.TypeAfter) = llvm::StringRef(Declaration).split('@');
  return Made;
}

std::string Body::countOf(const Change &Allocation, int64_t ElementBytes, unsigned Offset) const {
  const SourceManager &Sources = Context.getSourceManager();
  const llvm::StringRef Text =
      Sources.getBufferData(Sources.getFileID(Sources.getExpansionLoc(Function.getLocation())));
  std::vector<llvm::StringRef> Words;
  bool Holds = true;
  for (const clang::Expr *Factor : allocatedBy(*Allocation.Value, ElementBytes, Context)) {
    const auto Tokens = tokensOf(*Factor);
    Holds &= Tokens && !Factor->HasSideEffects(Context);
    Words.push_back(Tokens ? Text.slice(Tokens->Begin, Tokens->End) : "");
    forEachPart(Factor, [&](const Stmt &Part) {
      const auto Path = isa<clang::Expr>(Part) ? pathOf(cast<clang::Expr>(Part)) : std::nullopt;
      Holds &= !isa<ArraySubscriptExpr>(Part);
      if (Path)
        Holds &= (!Path->Root || findVisible(Offset, Path->Root->getName()) == Path->Root) &&
                 llvm::none_of(Changes, [&](const Change &Each) {
                   return Each.Of.Text == Path->Text && Each.Of.Root == Path->Root &&
                          rangeOf(*Each.By).Begin > rangeOf(*Allocation.By).Begin;
                 });
      return true;
    });
  }
  return Holds ? llvm::join(Words, " * ") : "";
}

std::optional<ir::Named> Body::lookUp(unsigned Offset, llvm::StringRef Name) const {
  const std::optional<NamePath> Path = resolve(Offset, Name);
  if (!Path)
    return std::nullopt;
  ir::Named Made = describe(*Path);
  ir::TextRange Repeated;
  for (const Stmt *Outer : around(Offset)) {
    if (!isa<ForStmt, CXXForRangeStmt, WhileStmt, DoStmt>(Outer) || rangeOf(*Outer).Begin == Offset)
      continue;
    Repeated = Repeated.End ? Repeated : rangeOf(*Outer);
    const auto Counts = countingOf(*Outer);
    Made.IsCounter |= Counts && Counts->StepsByOne && Counts->Counter == Path->Root;
  }
  Made.Definitions = Path->IsVariable && isa<ParmVarDecl>(Path->Root);
  const Change *First = nullptr;
  for (const Change &Each : Changes) {
    const unsigned At = rangeOf(*Each.By).Begin;
    if (Each.Of.Root != Path->Root || Each.Of.Text != Path->Text ||
        (At >= Offset && !Repeated.holds(At)))
      continue;
    // What comes from outside the function has its first value already.
    if (Made.Definitions == 0 && Each.Swaps && !isa<DeclStmt>(Each.By) && !Path->IsVariable)
      Made.Definitions = 1;
    Made.Swaps += Made.Definitions++ > 0 && Each.Swaps;
    Made.LastDefinedOn = At >= Offset ? UINT_MAX : Places.at(Each.By->getBeginLoc()).Line;
    First = First ? First : &Each;
  }
  if (First && First->Value && Made.Is == Shape::Pointer)
    Made.Count = countOf(*First, Made.ElementBytes.front(), Offset);
  return Made;
}

} // namespace offload::frontend::syntax
