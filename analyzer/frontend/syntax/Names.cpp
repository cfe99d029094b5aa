// The names that expressions spell, and what a rewrite needs to know of each.

#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;
using ir::NameKind;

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

NamePath variablePath(const VarDecl &Variable) {
  NamePath Path{&Variable, Variable.getName().str(), Variable.getType().getNonReferenceType(),
                true};
  Path.Steps.emplace(Variable.getType()->isReferenceType() ? 1 : 0,
                     ir::AccessPath::Step{.Loaded = ir::PointerType});
  return Path;
}

NamePath thisPath(const CXXMethodDecl &Method) {
  return {.Text = "this", .Ty = Method.getThisType(), .Steps = std::vector<ir::AccessPath::Step>()};
}

bool isTrueConstant(const VarDecl &Variable) {
  const VarDecl *Defined = nullptr;
  const clang::Expr *First = Variable.getAnyInitializer(Defined);
  return Variable.hasGlobalStorage() && Variable.getType().isConstant(Variable.getASTContext()) &&
         First && !First->isValueDependent() &&
         (!Variable.getASTContext().getLangOpts().CPlusPlus ||
          Defined->hasConstantInitialization());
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
              return !Field->getType()->isIncompleteArrayType() &&
                     plainBytes(Context.getBaseElementType(Field->getType()), Context) > 0;
            });
  }
  return Plain ? Context.getTypeSizeInChars(Ty).getQuantity() : 0;
}

llvm::StringRef addressMethod(QualType Ty) {
  if (Ty.isNull()) // The arguments of a constructor that an error has hidden.
    return {};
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

bool isNestedVector(QualType Ty, const ASTContext &Context) {
  auto IsVector = [](QualType Own) {
    return addressMethod(Own) == "data" && apiName(Own) == "std::vector";
  };
  return IsVector(Ty) && IsVector(elementOf(Context, Ty)) &&
         plainBytes(elementOf(Context, elementOf(Context, Ty)), Context) > 0;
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

Body::Body(const FunctionDecl &Function, UnitLowering &Unit, Preprocessing &Text)
    : Function(Function), Context(Function.getASTContext()), Unit(Unit), Places(Unit.locator()),
      Text(Text),
      File(Context.getSourceManager().getFileID(
          Context.getSourceManager().getExpansionLoc(Function.getBody()->getBeginLoc()))),
      Lexed(Text.lexed(File)) {
  forEachPart(Function.getBody(), [&](const Stmt &Part) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(&Part);
    if (Cast && Cast->getCastKind() == CK_LValueToRValue &&
        isa<DeclRefExpr>(Cast->getSubExpr()->IgnoreParens()))
      return false;
    if (const auto *Use = dyn_cast<DeclRefExpr>(&Part))
      Changed.insert(dyn_cast<VarDecl>(Use->getDecl()));
    return !isa<UnaryExprOrTypeTraitExpr>(Part);
  });
}

bool Body::isStable(const VarDecl &Variable) const {
  const QualType Ty = Variable.getType();
  return Ty->isArrayType() || Ty.isConstQualified() ||
         (Variable.hasLocalStorage() && !Ty->isReferenceType() && !Changed.contains(&Variable));
}

/// Adds the last load, which gives a number, a pointer or a container's elements.
static std::optional<ir::AccessPath> accessPathOf(const NamePath &Path, const ir::Named &Name,
                                                  const ASTContext &Context) {
  if (!Path.Steps)
    return std::nullopt;
  ir::AccessPath Made{.Steps = *Path.Steps};
  if (Name.Kind == NameKind::Container && !Name.IsInline)
    Made.Steps.push_back({.Slot = "data()", .Loaded = ir::PointerType});
  else if (Name.Kind <= NameKind::Pointer && !Path.Text.ends_with("()"))
    Made.Steps.push_back({.Loaded = scalarType(Context, Path.Ty)});
  return Made;
}

static void describeRows(const Body &Fn, QualType Table, ir::Named &Into) {
  Into.HasVectorRows = isNestedVector(Table, Fn.Context);
  QualType Held = elementOf(Fn.Context, Table);
  uint8_t Levels = 0;
  for (; Held->isPointerType() || (Into.HasVectorRows && Levels == 0); ++Levels)
    Held = elementOf(Fn.Context, Held);
  if (Levels == 0 || (Into.RowElementBytes = plainBytes(Held, Fn.Context)) == 0)
    return;
  Into.RowLevels = Levels;
  Into.RowElement = Fn.declare(Held, "");
}

ir::Named Body::describe(const NamePath &Path) const {
  const QualType Pointee = Path.Ty->isPointerType() ? Path.Ty->getPointeeType() : Path.Ty;
  ir::Named Made{.Text = Path.Text,
                 .Spelled = Path.Spelled.empty() ? Path.Text : Path.Spelled,
                 .Getters = Path.Getters,
                 .IsVariable = Path.IsVariable,
                 .IsReference = Path.IsVariable && Path.Root->getType()->isReferenceType(),
                 .IsInteger = Path.Ty->isIntegralOrUnscopedEnumerationType(),
                 .IsView = apiName(Path.Ty) == "std::span",
                 .IsInline = apiName(Path.Ty) == "std::array",
                 .IsStable = Path.IsVariable && isStable(*Path.Root),
                 .PlainBytes = plainBytes(Pointee, Context)};
  QualType Local = Path.Ty.getUnqualifiedType();
  const QualType Element = elementOf(Context, Path.Ty);
  if (!Path.Ty->isPointerType() && scalarType(Context, Path.Ty).Kind != ir::TypeKind::None) {
    Made.Kind = NameKind::Scalar;
    Made.IsClass = Path.Ty->isRecordType();
  } else if (!Element.isNull() && !Element->isIncompleteType() && !Element->isFunctionType()) {
    Made.Kind = Path.Ty->isPointerType() ? NameKind::Pointer
                : Path.Ty->isArrayType() ? NameKind::Array
                                         : NameKind::Container;
    Local = Context.getPointerType(Element);
    for (QualType Level = Element; !Level.isNull();
         Level = Level->isArrayType() ? elementOf(Context, Level) : QualType())
      Made.ElementBytes.push_back(bytesOf(Context, Level));
    describeRows(*this, Path.Ty, Made);
  }
  if (Made.Kind == NameKind::Container)
    Made.Address = "." + addressMethod(Path.Ty).str() + "()";
  Made.Path = accessPathOf(Path, Made, Context);
  if (Made.Path && Path.Root && Path.Root->hasGlobalStorage())
    Made.Path->Global = Path.Text.starts_with('@') ? "" : Unit.require(*Path.Root);
  else if (Made.Path && Path.Root)
    Made.Path->Declared = Places.at(Path.Root->getLocation()).Begin;
  const std::string Declaration = declare(Local, "@");
  std::tie(Made.TypeBefore, Made.TypeAfter) = llvm::StringRef(Declaration).split('@');
  return Made;
}

/// A name that only a class or a template knows is no use elsewhere.
static bool hasLocalName(QualType Ty) {
  while (!isa<TypedefType>(Ty) && (isa<PointerType, ReferenceType>(Ty) || Ty->isArrayType()))
    Ty = Ty->isArrayType() ? Ty->getAsArrayTypeUnsafe()->getElementType() : Ty->getPointeeType();
  const auto *Alias = dyn_cast<TypedefType>(Ty);
  return Alias ? !Alias->getDecl()->getDeclContext()->getRedeclContext()->isTranslationUnit()
               : !isa<BuiltinType>(Ty);
}

std::string Body::declare(QualType Ty, llvm::StringRef Name) const {
  std::string Declaration;
  llvm::raw_string_ostream Out(Declaration);
  PrintingPolicy Style = Context.getPrintingPolicy();
  Style.SuppressUnwrittenScope = true;
  // A typedef is the only name that an anonymous struct has, and printing finds that one.
  (hasLocalName(Ty) && !Ty->isVariablyModifiedType() ? Ty.getCanonicalType() : Ty)
      .print(Out, Style, Name);
  return Declaration;
}

} // namespace offload::frontend::syntax
