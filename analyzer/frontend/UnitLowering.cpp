#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/Closures.h"
#include "analyzer/frontend/Lowering.h"
#include "analyzer/frontend/parse/Damage.h"
#include "analyzer/frontend/syntax/Recorder.h"

#include "clang/AST/ASTLambda.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/ASTMatchers/ASTMatchFinder.h"

namespace offload::frontend {

using namespace clang;

namespace {

bool isInModelledNamespace(const Decl &Subject) {
  const auto *Outermost = dyn_cast<NamespaceDecl>(&Subject);
  for (const DeclContext *Scope = Subject.getDeclContext(); Scope; Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Outermost = Namespace;
  return Outermost && models::registry().isLibrary(Outermost->getName());
}

class MatchHandler : public ast_matchers::MatchFinder::MatchCallback {
public:
  explicit MatchHandler(llvm::function_ref<void(const ast_matchers::BoundNodes &)> Handle)
      : Handle(Handle) {}
  void run(const ast_matchers::MatchFinder::MatchResult &Match) override { Handle(Match.Nodes); }

private:
  llvm::function_ref<void(const ast_matchers::BoundNodes &)> Handle;
};

std::string qualifiedName(const FunctionDecl &Function) {
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  PrintingPolicy Policy = Function.getASTContext().getPrintingPolicy();
  Policy.SuppressUnwrittenScope = true;
  Policy.AnonymousTagLocations = false;
  Function.getNameForDiagnostic(Out, Policy, /*Qualified=*/true);
  // Clang prints all lambdas alike.
  constexpr llvm::StringLiteral Unnamed = "(lambda";
  if (const size_t At = Name.find(Unnamed); At != std::string::npos)
    if (const std::optional<LambdaUse> Given = lambdaGivenTo(Function))
      Name.insert(At + Unnamed.size(),
                  " " + std::to_string(Given->Number) + " of " + Given->Maker->getNameAsString());
  return Name;
}

} // namespace

UnitLowering::UnitLowering(ASTContext &Context, Preprocessor &Macros, Damage *Errors)
    : Context(Context), Errors(Errors), Places(Context),
      Mangler(ItaniumMangleContext::create(Context, Context.getDiagnostics())),
      Syntax(std::make_unique<syntax::Recorder>(*this, Macros)) {}

UnitLowering::~UnitLowering() = default;

ir::Unit UnitLowering::run() {
  const SourceManager &Sources = Context.getSourceManager();
  Result.File = Places.at(Sources.getLocForStartOfFile(Sources.getMainFileID())).File;
  for (const auto &Hook : models::registry().Units)
    Hook(*this, Result);
  findUserCode();
  for (; !Pending.empty(); Pending.pop_front()) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Pending.front()))
      lower(*Function, nullptr);
    else
      lower(*cast<VarDecl>(Pending.front()), Keys.lookup(Pending.front()));
  }
  Result.Syntax = Syntax->finish();
  return std::move(Result);
}

bool UnitLowering::isInLibrary(const Decl &Subject) const {
  return Subject.getLocation().isInvalid() ||
         Context.getSourceManager().isInSystemHeader(Subject.getLocation()) ||
         isInModelledNamespace(Subject);
}

void UnitLowering::findUserCode() {
  using namespace ast_matchers;
  auto Handle = [&](const BoundNodes &Nodes) {
    if (const auto *Loop = Nodes.getNodeAs<Stmt>("loop")) {
      Loops.insert(Loop);
    } else if (const auto *Function = Nodes.getNodeAs<FunctionDecl>("function")) {
      if (Errors && Function->isInvalidDecl())
        Errors->loseFunction(*Function);
      else if (!Function->isDependentContext() && !isLambdaCallOperator(Function))
        require(*Function);
    } else if (const auto *Global = Nodes.getNodeAs<VarDecl>("global");
               !Global->isTemplated() && !Global->isInvalidDecl() &&
               Global->isExternallyVisible() && !Global->isInline()) {
      require(*Global);
    }
  };
  MatchHandler Handler(Handle);
  MatchFinder Finder;
  // `do { ... } while (0)` only groups a macro's statements.
  const auto Never =
      ignoringParenImpCasts(anyOf(integerLiteral(equals(0)), cxxBoolLiteral(equals(false))));
  Finder.addMatcher(forStmt().bind("loop"), &Handler);
  Finder.addMatcher(cxxForRangeStmt().bind("loop"), &Handler);
  Finder.addMatcher(whileStmt().bind("loop"), &Handler);
  Finder.addMatcher(doStmt(unless(hasCondition(Never))).bind("loop"), &Handler);
  Finder.addMatcher(functionDecl(isDefinition(), unless(isDefaulted())).bind("function"), &Handler);
  Finder.addMatcher(varDecl(hasGlobalStorage(), isDefinition()).bind("global"), &Handler);

  std::vector<Decl *> UserCode;
  for (Decl *Decl : Context.getTranslationUnitDecl()->decls())
    if (!isInLibrary(*Decl))
      UserCode.push_back(Decl);
  const std::vector<Decl *> Before(Context.getTraversalScope());
  Context.setTraversalScope(UserCode);
  Finder.matchAST(Context);
  Context.setTraversalScope(Before);
}

llvm::StringRef UnitLowering::linkName(const NamedDecl &Subject, GlobalDecl Variant) {
  std::string Key;
  llvm::raw_string_ostream Out(Key);
  if (Mangler->shouldMangleDeclName(&Subject))
    Mangler->mangleName(Variant, Out);
  else
    Out << Subject.getDeclName();
  if (const auto *Local = dyn_cast<VarDecl>(&Subject); Local && Local->isStaticLocal())
    Out << ":" << Places.at(Local->getLocation()).Begin;
  if (!Subject.isExternallyVisible())
    Out << "@" << Result.File;
  return intern(Key);
}

llvm::StringRef UnitLowering::keyOf(const FunctionDecl &Function) {
  llvm::StringRef &Key = Keys[Function.getCanonicalDecl()];
  if (!Key.empty())
    return Key;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    return Key = linkName(Function, GlobalDecl(Constructor, Ctor_Complete));
  if (const auto *Destructor = dyn_cast<CXXDestructorDecl>(&Function))
    return Key = linkName(Function, GlobalDecl(Destructor, Dtor_Complete));
  return Key = linkName(Function, GlobalDecl(&Function));
}

llvm::StringRef UnitLowering::require(const FunctionDecl &Function) {
  const FunctionDecl *Definition = nullptr;
  if (Function.hasBody(Definition) && Definition->getBody() && !Definition->isInvalidDecl() &&
      !Definition->isDependentContext() && Required.insert(Definition).second)
    Pending.push_back(Definition);
  return keyOf(Function);
}

llvm::StringRef UnitLowering::require(const VarDecl &Global) {
  const VarDecl *First = Global.getCanonicalDecl();
  if (Required.insert(First).second) {
    Keys[First] = linkName(*First, GlobalDecl(First));
    Pending.push_back(First);
  }
  return Keys.lookup(First);
}

llvm::StringRef UnitLowering::requireTable(const CXXRecordDecl &Class) {
  if (auto Known = Keys.find(&Class); Known != Keys.end())
    return Known->second;
  ir::ClassTable Table;
  llvm::raw_string_ostream Out(Table.Key);
  Mangler->mangleCXXVTable(&Class, Out);
  if (!Class.isExternallyVisible())
    Out << "@" << Result.File;
  const llvm::StringRef Key = Keys[&Class] = intern(Table.Key);

  CXXFinalOverriderMap Overriders;
  Class.getFinalOverriders(Overriders);
  for (const auto &[Method, BySubobject] : Overriders) {
    const CXXMethodDecl *Final = BySubobject.begin()->second.front().Method;
    if (!Final->isPureVirtual())
      Table.Entries.push_back(
          {keyOf(*Method).str(),
           (treatmentOf(*Final).Follow ? require(*Final) : keyOf(*Final)).str()});
  }
  Result.Classes.push_back(std::move(Table));
  return Key;
}

const UnitLowering::Treatment &UnitLowering::treatmentOf(const FunctionDecl &Function) {
  auto [Entry, IsNew] = Treatments.try_emplace(Function.getCanonicalDecl());
  Treatment &Known = Entry->second;
  if (!IsNew)
    return Known;
  Known.Name = apiName(Function);
  const FunctionDecl *Definition = nullptr;
  const bool HasBody = Function.hasBody(Definition);
  if (HasBody && !isInLibrary(*Definition))
    return Known;
  Known.InLibrary = isInLibrary(*Function.getCanonicalDecl());
  Known.Models = models::registry().find(Known.Name);
  if (isInModelledNamespace(Function))
    Known.Follow = HasBody && models::registry().isReadable(Known.Name);
  else
    Known.Follow =
        HasBody || !(Function.getBuiltinID() || isInLibrary(*Function.getCanonicalDecl()));
  return Known;
}

void UnitLowering::lowerLambda(const LambdaExpr &Lambda, RegionNumbering &Numbering) {
  const FunctionTemplateDecl *Generic = Lambda.getDependentCallOperator();
  if (!Generic) {
    lower(*Lambda.getCallOperator(), &Numbering);
    return;
  }
  for (const FunctionDecl *Instance : Generic->specializations())
    lower(*Instance, &Numbering);
}

void UnitLowering::lower(const FunctionDecl &Definition, RegionNumbering *Maker) {
  if (!Definition.getBody() || Definition.isInvalidDecl() || Definition.isDependentContext() ||
      !Lowered.insert(&Definition).second)
    return;
  ir::Function Made{.Key = keyOf(Definition).str(),
                    .Name = Definition.getNameAsString(),
                    .QualifiedName = Maker ? Maker->Open.front().Id : qualifiedName(Definition),
                    .Maker = Maker ? Maker->Function : "",
                    .Where = Places.over({Definition.getLocation(), Definition.getEndLoc()}),
                    .InLibrary = isInLibrary(Definition) || Definition.isDefaulted(),
                    .IsKernel = Definition.hasAttr<CUDAGlobalAttr>() ||
                                Definition.hasAttr<DeviceKernelAttr>()};
  if (Made.IsKernel ||
      (Definition.hasAttr<CUDADeviceAttr>() && !Definition.hasAttr<CUDAHostAttr>()))
    DeviceFunctions.insert(Made.Key);
  RegionNumbering Own{Made.Key, {{Made.QualifiedName}}};
  Lowering(*this, Made, Maker ? *Maker : Own).function(Definition);
  if (!Made.InLibrary && !Made.IsKernel && !isLambdaCallOperator(&Definition))
    Made.Syntax = Syntax->record(Definition);
  add(std::move(Made));
}

void UnitLowering::lower(const VarDecl &Global, llvm::StringRef Key) {
  const VarDecl *Initialised = nullptr;
  const clang::Expr *Init = Global.getAnyInitializer(Initialised);
  const VarDecl &Best = Init ? *Initialised : *Global.getMostRecentDecl();
  const QualType Ty = Best.getType();
  ir::Global Made{.Key = Key.str(),
                  .As = describe(Best, Places),
                  .Bytes = bytesOf(Context, Ty),
                  .Defined = Init || Best.hasDefinition() != VarDecl::DeclarationOnly,
                  .Constant = Context.getBaseElementType(Ty).isConstQualified()};
  if (Errors && (Errors->isGuessed(Best) || (Init && Errors->lossOf(*Init)))) {
    Made.Defined = Made.Constant = false; // Its value is then taken to come from elsewhere.
  } else if (Init && !Init->isValueDependent()) {
    ir::Function Setter{.Key = "init:" + Made.Key, .Name = Made.As.Name.str(), .InLibrary = true};
    RegionNumbering Unused{Setter.Key, {{Setter.Name}}};
    Lowering(*this, Setter, Unused).initialiser(Best);
    Made.Initialiser = Setter.Key;
    add(std::move(Setter));
  }
  for (const auto &Hook : models::registry().Globals)
    Hook(Best, Made);
  Result.Globals.push_back(std::move(Made));
}

} // namespace offload::frontend
