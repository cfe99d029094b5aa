#include "analyzer/frontend/syntax/Recorder.h"

#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/ir/NamedPower.h"

#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

unsigned Recorder::tableFor(const Body &Fn, NamePath Root) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Fn.Function);
  Root.FromOutside = Root.Root && Root.Root->isFileVarDecl();
  const QualType Declared = Root.Root ? Root.Root->getType() : Root.Ty;
  const auto [Entry, IsNew] = Tables.try_emplace(
      {Declared.getAsOpaquePtr(), Method && !Root.FromOutside ? Method->getParent() : nullptr},
      Out.Tables.size());
  if (IsNew) {
    Root.Text = Root.Spelled = "@";
    Out.Tables.push_back(Fn.namesFrom(Root));
  }
  return Entry->second;
}

void Recorder::addVariable(const Body &Fn, const VarDecl &Variable, unsigned VisibleUntil,
                           std::vector<ir::VisibleVariable> &Into) {
  if (!Variable.getIdentifier() || Variable.isInvalidDecl())
    return;
  Location Declared = Fn.Places.at(Variable.getLocation());
  Declared.End = Declared.Begin + 1;
  const bool IsGlobal = Variable.hasGlobalStorage();
  // One that has no place in the summary still hides the others of its name.
  const bool IsKnown = (!IsGlobal || Variable.isReferenced()) && !Variable.getTLSKind();
  Into.push_back({Variable.getName().str(), Declared, VisibleUntil,
                  IsGlobal && IsKnown ? Unit.require(Variable) : "",
                  IsKnown ? tableFor(Fn, variablePath(Variable)) : UINT_MAX,
                  Fn.isStable(Variable)});
}

void Recorder::addLocals(const Body &Fn, const Stmt &Scope, ir::FunctionSyntax &Into) {
  if (!isa<CompoundStmt>(Scope) || Scope.getBeginLoc().isFileID())
    for (const Stmt *Child : Scope.children())
      if (const auto *Declared = dyn_cast_or_null<DeclStmt>(Child))
        for (const Decl *Part : Declared->decls())
          if (const auto *Variable = dyn_cast<VarDecl>(Part))
            addVariable(Fn, *Variable, Fn.rangeOf(Scope).End + !isa<CompoundStmt>(Scope) - 1,
                        Into.Variables);
  for (const Stmt *Inner : statementsIn(Scope))
    if (Inner && !isa<clang::Expr>(Inner))
      addLocals(Fn, *Inner, Into);
}

/// Each x of `if (x == 0 && ...)`, if the other threads just skip that statement.
static llvm::SmallVector<const clang::Expr *, 1> numbersTestedBy(const Stmt &Source) {
  llvm::SmallVector<const clang::Expr *, 1> Numbers;
  const auto *If = dyn_cast<IfStmt>(&Source);
  bool IsSkipped = If && !If->getElse();
  forEachPart(IsSkipped ? If->getThen() : nullptr, [&](const Stmt &Part) {
    return IsSkipped &= !isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(Part);
  });
  forEachPart(IsSkipped ? If->getCond() : nullptr, [&](const Stmt &Part) {
    const auto *Test = dyn_cast<BinaryOperator>(&Part);
    if (const auto *Zero = Test && Test->getOpcode() == BO_EQ
                               ? dyn_cast<IntegerLiteral>(Test->getRHS()->IgnoreParenImpCasts())
                               : nullptr;
        Zero && Zero->getValue() == 0)
      Numbers.push_back(Test->getLHS());
    return isa<ParenExpr, ImplicitCastExpr>(Part) || (Test && Test->getOpcode() == BO_LAnd);
  });
  return Numbers;
}

/// The calls of omp_get_thread_num that only single out thread 0, as `omp master` would. A team of
/// one thread does all that such code asks for.
static llvm::DenseSet<const Stmt *> findTestsForThreadZero(const Body &Fn) {
  llvm::DenseSet<const Stmt *> Tested;
  llvm::DenseMap<const Decl *, int> OtherUses;
  std::vector<const VarDecl *> Numbers;
  auto CalleeOf = [](const clang::Expr &Value) {
    const auto *Call = dyn_cast<CallExpr>(Value.IgnoreParenImpCasts());
    return Call ? Call->getCallee()->IgnoreParenImpCasts() : nullptr;
  };
  forEachPart(Fn.Function.getBody(), [&](const Stmt &Part) {
    for (const clang::Expr *Number : numbersTestedBy(Part)) {
      Tested.insert(CalleeOf(*Number));
      --OtherUses[Number->getReferencedDeclOfCallee()];
    }
    if (const auto *Use = dyn_cast<DeclRefExpr>(&Part))
      ++OtherUses[Use->getDecl()];
    if (const auto *Declared = dyn_cast<DeclStmt>(&Part); Declared && Declared->isSingleDecl())
      if (const auto *Number = dyn_cast<VarDecl>(Declared->getSingleDecl());
          Number && Number->hasInit())
        Numbers.push_back(Number);
    return true;
  });
  for (const VarDecl *Number : Numbers)
    if (OtherUses.lookup(Number) == 0)
      Tested.insert(CalleeOf(*Number->getInit()));
  return Tested;
}

void Recorder::addUsedDeclarations(const Body &Fn, ir::FunctionSyntax &Into) {
  forEachPart(Fn.Function.getBody(), [&](const Stmt &Part) {
    const auto *Use = dyn_cast<DeclRefExpr>(&Part);
    const ValueDecl *Used = Use ? Use->getDecl() : nullptr;
    if (!Used || !Used->getIdentifier())
      return true;
    Out.ReadsErrno |= Used->getName() == "__errno_location";
    Into.AsksAboutThreads |=
        llvm::is_contained({"omp_get_num_threads", "omp_get_max_threads"}, Used->getName()) ||
        (Used->getName() == "omp_get_thread_num" && !findTestsForThreadZero(Fn).contains(Use));
    Into.AsksForMaxThreads |= Used->getName() == "omp_get_max_threads";
    const auto *Enumerator = dyn_cast<EnumConstantDecl>(Used);
    if (Enumerator && Used->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
        Listed.insert(Used).second)
      Out.Constants.push_back({Used->getName().str(), Enumerator->getInitVal().getExtValue(),
                               Fn.Places.at(Used->getLocation())});
    return true;
  });
}

/// Where the declaration at namespace scope starts that holds \p Definition.
static SourceLocation startOfOutermost(const FunctionDecl &Definition) {
  const Decl *Outermost = Definition.getTemplateInstantiationPattern();
  Outermost = Outermost ? Outermost : &Definition;
  while (!Outermost->getLexicalDeclContext()->getRedeclContext()->isFileContext())
    Outermost = cast<Decl>(Outermost->getLexicalDeclContext());
  const TemplateDecl *Template = Outermost->getDescribedTemplate();
  return (Template ? Template : Outermost)->getBeginLoc();
}

std::string Recorder::record(const FunctionDecl &Definition) {
  if (!isa_and_nonnull<CompoundStmt>(Definition.getBody()))
    return "";
  const Body Fn(Definition, Unit, Text);
  const SourceManager &Sources = Fn.Context.getSourceManager();
  auto OffsetOf = [&](SourceLocation Where) {
    return Sources.getFileOffset(Sources.getExpansionLoc(Where));
  };
  ir::FunctionSyntax Made{
      .Definition = {OffsetOf(Definition.getBeginLoc()), Fn.rangeOf(*Definition.getBody()).End},
      .Start = OffsetOf(startOfOutermost(Definition)),
      .NeedsDeclareTarget =
          !isa<CXXMethodDecl>(Definition) && !Definition.isTemplateInstantiation(),
      .InMacro = Definition.getBody()->getBeginLoc().isMacroID()};
  Fn.listStatements(Made);
  Made.Inactive = Fn.inactiveCode();
  Made.Whole = Fn.whole();
  addUsedDeclarations(Fn, Made);
  for (const RawToken &Token : Fn.Lexed.tokensIn(Made.Definition))
    if (Token.isWord())
      Made.Identifiers.push_back(Token.Text);
  llvm::sort(Made.Identifiers);
  Made.Identifiers.erase(llvm::unique(Made.Identifiers), Made.Identifiers.end());

  // Only a function with a loop or a call can come to hold a directive.
  bool MayHoldDirective = false;
  forEachPart(Definition.getBody(), [&](const Stmt &Part) {
    MayHoldDirective |= isa<CallExpr, CXXConstructExpr, ForStmt, CXXForRangeStmt>(Part);
    return !MayHoldDirective;
  });
  if (!MayHoldDirective)
    return ir::packSyntax(Made);
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Definition)) {
    for (const FieldDecl *Member : Method->getParent()->fields()) // These hide globals.
      Made.Variables.push_back({.Name = Member->getNameAsString(), .Table = UINT_MAX});
    if (Method->isInstance())
      Made.Variables.push_back(
          {.Name = "this", .Table = tableFor(Fn, thisPath(*Method)), .IsStable = true});
  }
  for (const ParmVarDecl *Parameter : Definition.parameters())
    addVariable(Fn, *Parameter, 0, Made.Variables);
  addLocals(Fn, *Definition.getBody(), Made);
  if (Listed.insert(Fn.Context.getTranslationUnitDecl()).second)
    for (const Decl *Part : Fn.Context.getTranslationUnitDecl()->decls())
      if (const auto *Global = dyn_cast<VarDecl>(Part);
          Global && !Unit.isInLibrary(*Global) && !Global->isStaticDataMember() &&
          !Global->isTemplated() && Listed.insert(Global->getCanonicalDecl()).second)
        addVariable(Fn, *Global, 0, Out.Globals);
  return ir::packSyntax(Made);
}

std::optional<ir::NamedConstant> Recorder::constantFor(const clang::Expr &Source) {
  const SourceManager &Sources = Text.Macros.getSourceManager();
  const MacroInfo *Chosen = nullptr;
  llvm::StringRef Name;
  for (const SourceLocation Mention : Text.macrosThatGive(Source.getSourceRange())) {
    const llvm::StringRef Word = Text.wordAt(Mention);
    const MacroInfo *Macro = Text.macroAt(Word, Sources.getExpansionLoc(Mention));
    if (!Macro || Sources.isInSystemHeader(Macro->getDefinitionLoc()) ||
        Sources.isWrittenInBuiltinFile(Macro->getDefinitionLoc()) ||
        Text.Macros.getLocalMacroDirective(Text.Macros.getIdentifierInfo(Word))->getPrevious())
      continue;
    // Where it is made of other names, a section may as well use those.
    if (Text.isConfigurable(*Macro) ||
        llvm::none_of(Macro->tokens(), std::mem_fn(&Token::getIdentifierInfo)))
      std::tie(Chosen, Name) = std::pair(Macro, Word);
  }
  const auto Value = Chosen && !Text.integerOf(*Chosen) && !Source.isValueDependent()
                         ? Source.getIntegerConstantExpr(Unit.context())
                         : std::nullopt;
  if (!Value || !Value->isRepresentableByInt64())
    return std::nullopt;
  // Another build's definition may lack the brackets that this one has.
  const bool IsOperand = isa<ParenExpr>(Source) && !Text.isConfigurable(*Chosen);
  ir::NamedConstant Made{IsOperand ? Name.str() : "(" + Name.str() + ")", Value->getExtValue(),
                         Unit.locator().at(Chosen->getDefinitionLoc()),
                         Text.isConfigurable(*Chosen)};
  if (!llvm::is_contained(llvm::map_range(Out.Constants, std::mem_fn(&ir::NamedConstant::Name)),
                          Made.Name))
    Out.Constants.push_back(Made);
  return Made;
}

void Recorder::addMacros() {
  const SourceManager &Sources = Text.Macros.getSourceManager();
  for (const auto &[Name, State] : Text.Macros.macros()) {
    const MacroDirective *Last = Text.Macros.getLocalMacroDirective(Name);
    const MacroInfo *Macro = Last ? Last->getMacroInfo() : nullptr;
    const SourceLocation Where = Macro ? Macro->getDefinitionLoc() : SourceLocation();
    if (Where.isInvalid() || Sources.isInSystemHeader(Where) ||
        Sources.isWrittenInBuiltinFile(Where))
      continue;
    const bool IsOption = Sources.isWrittenInCommandLineFile(Where);
    if (!IsOption)
      Out.Macros.push_back(Name->getName().str());
    const std::optional<int64_t> Value = Text.integerOf(*Macro);
    if (!Value || Last->getPrevious())
      continue;
    const ir::NamedConstant Made{Name->getName().str(), *Value, Unit.locator().at(Where),
                                 Text.isConfigurable(*Macro)};
    Out.Constants.push_back(Made);
    if (auto Power = ir::twoToThe(Made))
      Out.Constants.push_back(std::move(*Power));
  }
  llvm::sort(Out.Macros);
  llvm::sort(Out.Constants, [](const auto &A, const auto &B) { return A.Name < B.Name; });
}

std::string Recorder::finish() {
  addMacros();
  return ir::packSyntax(Out);
}

} // namespace offload::frontend::syntax
