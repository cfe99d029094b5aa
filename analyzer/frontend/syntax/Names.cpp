// The names that expressions spell, and what a rewrite needs to know of each.

#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;
using Shape = ir::Named::Shape;

namespace {

QualType elementOf(const ASTContext &Context, QualType Ty) {
  if (const ArrayType *Array = Context.getAsArrayType(Ty))
    return Array->getElementType();
  if (addressMethod(Ty).empty())
    return Ty->getPointeeType();
  const auto &Class = cast<ClassTemplateSpecializationDecl>(*Ty->getAsCXXRecordDecl());
  const QualType Held = Class.getTemplateArgs()[0].getAsType();
  if (Class.getName() == "unique_ptr")
    return Held->isArrayType() ? elementOf(Context, Held) : Held;
  return Ty.isConstQualified() && Class.getName() != "span" ? Held.withConst() : Held;
}

} // namespace

NamePath variablePath(const VarDecl &Variable) {
  return {&Variable, Variable.getName().str(), Variable.getType().getNonReferenceType(), true};
}

bool isAccessor(const CXXMethodDecl &Method) {
  return Method.getIdentifier() && Method.isConst() && Method.getNumParams() == 0 &&
         Method.getReturnType()->isIntegerType();
}

int64_t plainBytes(QualType Ty, const ASTContext &Context) {
  bool Plain = Ty->isArithmeticType() || Ty->isEnumeralType();
  if (const RecordDecl *Record = Ty->getAsRecordDecl(); Record && Record->isCompleteDefinition()) {
    const auto *Class = dyn_cast<CXXRecordDecl>(Record);
    Plain = Ty.isTriviallyCopyableType(Context) &&
            !(Class && (Class->isLambda() || Class->getNumBases() > 0)) &&
            llvm::all_of(Record->fields(), [&](const FieldDecl *Field) {
              return plainBytes(Field->getType(), Context) > 0;
            });
  }
  return Plain ? Context.getTypeSizeInChars(Ty).getQuantity() : 0;
}

llvm::StringRef addressMethod(QualType Ty) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Ty->getAsCXXRecordDecl());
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
    if (Pointer && (Bare->getType()->isArithmeticType() ||
                    (Pointer->IsVariable && Bare->getType()->isPointerType())))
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
  if (!Base || Base->Text.starts_with("*"))
    return std::nullopt;
  return NamePath{Base->Root, Base->Text + (Member->isArrow() ? "->" : ".") + Name,
                  Bare->getType()};
}

Body::Body(const FunctionDecl &Function, Preprocessor &Macros)
    : Function(Function), Context(Function.getASTContext()), Places(Context), Macros(Macros) {
  findChanges();
}

Location Body::declarationOf(const VarDecl &Global) const {
  const VarDecl &First = *Global.getFirstDecl();
  const SourceManager &Sources = Context.getSourceManager();
  if (!First.isFileVarDecl() || First.isStaticDataMember() || First.getEndLoc().isMacroID() ||
      Sources.isInSystemHeader(First.getLocation()) ||
      (Sources.isInMainFile(First.getLocation()) &&
       First.hasDefinition() == VarDecl::DeclarationOnly))
    return {};
  auto Next = Lexer::findNextToken(First.getEndLoc(), Sources, Context.getLangOpts());
  while (Next && !Next->isOneOf(tok::semi, tok::eof))
    Next = Lexer::findNextToken(Next->getLocation(), Sources, Context.getLangOpts());
  return Next ? Places.over({First.getBeginLoc(), Next->getLocation()}) : Location();
}

ir::Named Body::describe(const NamePath &Path) const {
  const bool LeadsToRecord = Path.Ty->isPointerType() && Path.Ty->getPointeeType()->isRecordType();
  ir::Named Made{.Text = Path.Text,
                 .Spelled = Path.Spelled.empty() ? Path.Text : Path.Spelled,
                 .Getters = Path.Getters,
                 .Global = Path.IsVariable ? declarationOf(*Path.Root) : Location(),
                 .IsExternal = Path.IsVariable && Path.Root->isExternallyVisible(),
                 .PlainBytes =
                     plainBytes(LeadsToRecord ? Path.Ty->getPointeeType() : Path.Ty, Context),
                 .IsVariable = Path.IsVariable,
                 .IsReference = Path.IsVariable && Path.Root->getType()->isReferenceType()};
  QualType Local = Path.Ty.getUnqualifiedType();
  const QualType Element = elementOf(Context, Path.Ty);
  if (Path.Ty->isArithmeticType() || Path.Ty->isEnumeralType()) {
    Made.Kind = Shape::Scalar;
    // An accessor's type may have a name that only its class knows.
    if (!Path.IsVariable && Path.Text.ends_with("()"))
      Local = Context.getLangOpts().CPlusPlus11 && Local->getAs<TypedefType>()
                  ? Context.getAutoDeductType()
                  : Local.getCanonicalType();
  } else if (!Element.isNull() && !Element->isIncompleteType() && !Element->isFunctionType()) {
    Made.Kind = Path.Ty->isPointerType() ? Shape::Pointer
                : Path.Ty->isArrayType() ? Shape::Array
                                         : Shape::Container;
    Local = Context.getPointerType(Element);
    for (QualType Level = Element; !Level.isNull();
         Level = Level->isArrayType() ? elementOf(Context, Level) : QualType())
      Made.ElementBytes.push_back(
          Level->isConstantSizeType() ? Context.getTypeSizeInChars(Level).getQuantity() : 0);
  }
  if (Made.Kind == Shape::Container) {
    Made.Address = "." + addressMethod(Path.Ty).str() + "()";
    Made.Count = Made.Address == ".data()" ? Made.Spelled + ".size()" : "";
  }
  std::string Declaration;
  llvm::raw_string_ostream Out(Declaration);
  PrintingPolicy Style = Context.getPrintingPolicy();
  Style.SuppressUnwrittenScope = true;
  Local.print(Out, Style, "@");
  std::tie(Made.TypeBefore, Made.TypeAfter) = llvm::StringRef(Declaration).split('@');
  return Made;
}

std::optional<ir::Named> Body::lookUp(unsigned Offset, llvm::StringRef Name) const {
  const std::optional<NamePath> Path = resolve(Offset, Name);
  if (!Path)
    return std::nullopt;
  ir::Named Made = describe(*Path);
  ir::TextRange Repeated;
  for (const Stmt *Outer : around(Offset)) {
    if (!isLoop(Outer) || rangeOf(*Outer).Begin == Offset)
      continue;
    Repeated = Repeated.End ? Repeated : rangeOf(*Outer);
    const auto Counts = countingOf(*Outer);
    Made.IsCounter |= Counts && Counts->StepsByOne && Counts->Counter == Path->Root;
  }
  Made.Definitions = Path->IsVariable && isa<ParmVarDecl>(Path->Root);
  const Change *First = nullptr;
  for (const Change &Change : Changes) {
    const unsigned At = rangeOf(*Change.By).Begin;
    if (Change.Path.Root != Path->Root || Change.Path.Text != Path->Text ||
        (At >= Offset && !Repeated.holds(At)))
      continue;
    // What comes from outside the function has its first value already.
    if (Made.Definitions == 0 && Change.Swaps && !isa<DeclStmt>(Change.By) && !Path->IsVariable)
      Made.Definitions = 1;
    Made.Swaps += Made.Definitions++ > 0 && Change.Swaps;
    Made.LastDefinedOn = At >= Offset ? UINT_MAX : Places.at(Change.By->getBeginLoc()).Line;
    First = First ? First : &Change;
  }
  if (First && First->Value && Made.Kind == Shape::Pointer)
    Made.Count = countOf(*First, Made.ElementBytes.front(), Offset);
  return Made;
}

} // namespace offload::frontend::syntax
