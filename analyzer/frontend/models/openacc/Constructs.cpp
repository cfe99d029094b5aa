//===- Constructs.cpp - OpenACC's compute, data and loop constructs -------===//
//
// Of the variables in no clause, arrays and records are copied both ways, and
// scalars too in a `kernels` construct. No size is guessed for a pointer.
//
//===----------------------------------------------------------------------===//

#include "analyzer/frontend/commands/Command.h"
#include "analyzer/frontend/models/directives/DevicePointers.h"
#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/frontend/models/openacc/Concurrency.h"

#include "clang/AST/DeclOpenACC.h"

namespace offload::frontend::models::openacc {

using namespace clang;
using namespace directives;
using ir::MapRequest;

namespace {

constexpr llvm::StringLiteral ModelName = "openacc";
using Clauses = llvm::ArrayRef<const OpenACCClause *>;

template <class Wanted> const Wanted *findClause(const OpenACCConstructStmt &Source) {
  const auto *Found = llvm::find_if(Source.clauses(), llvm::IsaPred<Wanted>);
  return Found == Source.clauses().end() ? nullptr : cast<Wanted>(*Found);
}

llvm::ArrayRef<clang::Expr *> itemsOf(const OpenACCClause &Clause) {
  if (const auto *Self = dyn_cast<OpenACCSelfClause>(&Clause))
    return Self->isVarListClause() ? Self->getVarList() : llvm::ArrayRef<clang::Expr *>();
  const auto *Listed = dyn_cast<OpenACCClauseWithVarList>(&Clause);
  return Listed ? Listed->getVarList() : llvm::ArrayRef<clang::Expr *>();
}

template <class Copying> MapRequest copying(const OpenACCClause &Clause, bool To, bool From) {
  using enum OpenACCModifierKind;
  return {.To = To,
          .From = From,
          .Always = isOpenACCModifierBitSet(cast<Copying>(Clause).getModifierList(),
                                            Always | AlwaysIn | AlwaysOut)};
}

std::optional<MapRequest> requestOf(const OpenACCClause &Clause) {
  if (isa<OpenACCCopyClause>(Clause))
    return copying<OpenACCCopyClause>(Clause, true, true);
  if (isa<OpenACCCopyInClause>(Clause))
    return copying<OpenACCCopyInClause>(Clause, true, false);
  if (isa<OpenACCCopyOutClause>(Clause))
    return copying<OpenACCCopyOutClause>(Clause, false, true);
  if (isa<OpenACCCreateClause, OpenACCDeleteClause>(Clause))
    return MapRequest();
  if (isa<OpenACCPresentClause>(Clause))
    return MapRequest{.Present = true};
  if (isa<OpenACCDeviceClause>(Clause))
    return MapRequest{.To = true};
  if (isa<OpenACCHostClause, OpenACCSelfClause>(Clause))
    return MapRequest{.From = true};
  return std::nullopt;
}

/// The one end of its construct at which `copy(alwaysin: a)` or `copy(alwaysout: a)` always copies.
std::optional<Phase> alwaysAt(const OpenACCClause &Clause) {
  using enum OpenACCModifierKind;
  const auto *Copy = dyn_cast<OpenACCCopyClause>(&Clause);
  auto Has = [&](OpenACCModifierKind Modifier) {
    return Copy && isOpenACCModifierBitSet(Copy->getModifierList(), Always | Modifier);
  };
  if (Has(AlwaysIn) == Has(AlwaysOut))
    return std::nullopt;
  return Has(AlwaysIn) ? Phase::Enter : Phase::Exit;
}

bool startsAsZero(const OpenACCClause &Clause) {
  const auto *Create = dyn_cast<OpenACCCreateClause>(&Clause);
  const auto *Out = dyn_cast<OpenACCCopyOutClause>(&Clause);
  return (Create || Out) &&
         isOpenACCModifierBitSet(Create ? Create->getModifierList() : Out->getModifierList(),
                                 OpenACCModifierKind::Zero);
}

const Syntax &syntaxOf(const OpenACCConstructStmt &Source) {
  static constexpr Syntax Structured{
      {"create", "copyin", "copyout", "copy"}, "", "(", "#pragma acc data"};
  static constexpr Syntax Enter{{"create", "copyin"}, "", "("};
  static constexpr Syntax Exit{{"delete", "", "copyout"}, "", "("};
  static constexpr Syntax Update{};
  return isa<OpenACCEnterDataConstruct>(Source)  ? Enter
         : isa<OpenACCExitDataConstruct>(Source) ? Exit
         : isa<OpenACCUpdateConstruct>(Source)   ? Update
                                                 : Structured;
}

const Stmt *statementOf(const OpenACCConstructStmt &Source) {
  return Source.Stmt::children().empty() ? nullptr : *Source.child_begin();
}

bool names(Clauses Among, const VarDecl *Variable,
           llvm::function_ref<bool(const OpenACCClause &)> Test) {
  return llvm::any_of(Among, [&](const OpenACCClause *Clause) {
    return Test(*Clause) && llvm::any_of(itemsOf(*Clause), [&](const clang::Expr *Item) {
             return rootOf(*Item) == Variable;
           });
  });
}

/// \p Item, if it is `p[first:length]` of a variable that is a pointer.
const ArraySectionExpr *sectionOfPointer(const clang::Expr &Item) {
  const auto *Section = dyn_cast<ArraySectionExpr>(&Item);
  const clang::Expr *Base = Section ? Section->getBase()->IgnoreParenImpCasts() : nullptr;
  return isa_and_nonnull<DeclRefExpr>(Base) && Base->getType()->isPointerType() &&
                 Section->getLength()
             ? Section
             : nullptr;
}

std::vector<Private> privatesOf(const OpenACCConstructStmt &Source) {
  std::vector<Private> Privates;
  for (const OpenACCClause *Clause : Source.clauses())
    if (isa<OpenACCPrivateClause>(Clause))
      for (const clang::Expr *Item : itemsOf(*Clause)) {
        if (const VarDecl *Variable = rootOf(*Item);
            Variable && (isa<DeclRefExpr>(Item) || Variable->getType()->isArrayType()))
          Privates.push_back({Variable});
        else if (const ArraySectionExpr *Section = sectionOfPointer(*Item))
          Privates.push_back({Variable, false, Section});
      }
  return Privates;
}

/// In `kernels` the compiler must prove a loop parallel, unless it is marked independent.
unsigned parallelDepth(const ASTContext &Context, const OpenACCConstructStmt &Source) {
  using enum OpenACCDirectiveKind;
  const auto *Inner = dyn_cast<OpenACCLoopConstruct>(&Source);
  const OpenACCDirectiveKind OpenACCDirectiveKind =
      Inner ? Inner->getParentComputeConstructKind() : Source.getDirectiveKind();
  if (isa<OpenACCComputeConstruct>(Source) || findClause<OpenACCSeqClause>(Source) ||
      findClause<OpenACCAutoClause>(Source) || OpenACCDirectiveKind == Serial ||
      OpenACCDirectiveKind == SerialLoop ||
      ((OpenACCDirectiveKind == Kernels || OpenACCDirectiveKind == KernelsLoop) &&
       !findClause<OpenACCIndependentClause>(Source)))
    return 0;
  if (const auto *Tile = findClause<OpenACCTileClause>(Source))
    return Tile->getSizeExprs().size();
  const auto *Collapse = findClause<OpenACCCollapseClause>(Source);
  const auto Count =
      Collapse ? Collapse->getLoopCount()->getIntegerConstantExpr(Context) : std::nullopt;
  return Count ? Count->getLimitedValue() : 1;
}

/// The statement of a construct that has made a region for it.
void lowerInRegion(Lowering &Lowerer, const OpenACCConstructStmt &Source) {
  withPrivates(Lowerer, privatesOf(Source), [&] {
    const Stmt *Body = statementOf(Source);
    const auto *Inner = dyn_cast<OpenACCLoopConstruct>(Body->IgnoreContainers());
    Inner ? lowerInRegion(Lowerer, *Inner)
          : lowerThreads(Lowerer, Source, Body, parallelDepth(Lowerer.context(), Source));
  });
}

class ConstructLowering {
public:
  ConstructLowering(Lowering &Lowerer, const OpenACCConstructStmt &Source)
      : Lowerer(Lowerer), Source(Source), Made(Lowerer, Source, syntaxOf(Source)) {}

  void run() {
    addConditions();
    for (const OpenACCClause *Clause : Source.clauses())
      addItems(*Clause);
    if (isa<OpenACCComputeConstruct, OpenACCCombinedConstruct>(Source)) {
      for (const VarDecl *Variable : Made.code().used())
        addVariable(*Variable);
      addThis();
      Made.kernel(ModelName, [&] { lowerInRegion(Lowerer, Source); });
    } else if (isa<OpenACCDataConstruct>(Source)) {
      Made.dataRegion([&] { Lowerer.statement(statementOf(Source)); });
    } else {
      Made.standalone(isa<OpenACCEnterDataConstruct>(Source)  ? Phase::Enter
                      : isa<OpenACCExitDataConstruct>(Source) ? Phase::Exit
                                                              : Phase::Update);
    }
  }

private:
  void addConditions() {
    if (kernels::isDefined(Lowerer.context(), build::OpenACCOnHost))
      Made.onlyIf(ir::integer(0, ir::BoolType));
    if (const auto *If = findClause<OpenACCIfClause>(Source))
      Made.onlyIf(Lowerer.condition(If->getConditionExpr()));
    if (const auto *Self = findClause<OpenACCSelfClause>(Source);
        Self && Self->isConditionExprClause())
      Made.onlyIf(Self->hasConditionExpr()
                      ? ir::derived(ir::Op::Not, ir::BoolType,
                                    {Lowerer.condition(Self->getConditionExpr())})
                      : ir::integer(0, ir::BoolType));
  }

  void addItems(const OpenACCClause &Clause) {
    auto Request = requestOf(Clause);
    if (!Request)
      return;
    Request->Delete = findClause<OpenACCFinalizeClause>(Source) != nullptr;
    Request->Dynamic = isa<OpenACCEnterDataConstruct, OpenACCExitDataConstruct>(Source);
    Request->Zeroed = startsAsZero(Clause);
    const auto Items = llvm::to_vector_of<const clang::Expr *>(itemsOf(Clause));
    const WrittenClause Written{Clause.getSourceRange(), Clause.getBeginLoc(), Items};
    for (const clang::Expr *Item : Items) {
      const Storage Bytes(Lowerer, *Item, /*Gaps=*/isa<OpenACCUpdateConstruct>(Source));
      MapRequest Described = Made.describe(*Item, &Written, *Request);
      // A modifier may not be allowed on another clause.
      if (Described.Present || llvm::any_of(Described.Wording.Retypes, [&](const Remark &Edit) {
            return llvm::StringRef(Edit.Text).split('[').first.contains(':');
          }))
        Described.Wording.Retypes.clear();
      Made.map(Bytes, Described, /*Perhaps=*/false, alwaysAt(Clause));
    }
  }

  bool isInOuterDataClause(const VarDecl *Variable) const {
    return llvm::any_of(Made.code().around(), [&](const Stmt *Outer) {
      const auto *Data = dyn_cast<OpenACCDataConstruct>(Outer);
      return Data && names(Data->clauses(), Variable, [](const OpenACCClause &OpenACCClause) {
               return requestOf(OpenACCClause).has_value();
             });
    });
  }

  template <class Wanted> bool isInClauseInside(const VarDecl &Variable) const {
    return containsPart(&Source, [&](const Stmt &Part) {
      const auto *Inner = dyn_cast<OpenACCConstructStmt>(&Part);
      return Inner && names(Inner->clauses(), &Variable, llvm::IsaPred<Wanted>);
    });
  }

  /// The section of \p Variable that a clause of this construct names.
  template <class Wanted> const clang::Expr *sectionIn(const VarDecl &Variable) const {
    for (const OpenACCClause *Clause : Source.clauses())
      for (const clang::Expr *Item : itemsOf(*Clause))
        if (isa<Wanted>(Clause) && isa<ArraySectionExpr>(Item) && rootOf(*Item) == &Variable)
          return Item;
    return nullptr;
  }

  void mapSection(const clang::Expr &Item, const MapRequest &Request) {
    MapRequest Described = Made.describe(Item, nullptr, Request);
    Described.Implicit = !Request.Private;
    Made.map(Storage(Lowerer, Item, /*Gaps=*/false), Described);
  }

  /// The construct's own, or that of the closest data construct around it that has one.
  const OpenACCDefaultClause *visibleDefault() const {
    const auto *Default = findClause<OpenACCDefaultClause>(Source);
    for (const Stmt *Outer : llvm::reverse(Made.code().around()))
      if (const auto *Data = dyn_cast<OpenACCDataConstruct>(Outer); Data && !Default)
        Default = findClause<OpenACCDefaultClause>(*Data);
    return Default;
  }

  MapRequest byDefault(bool IsScalar) const {
    const auto *Default = visibleDefault();
    if (!IsScalar && Default &&
        Default->getDefaultClauseKind() == OpenACCDefaultClauseKind::Present)
      return {.Present = true};
    return {.To = true, .From = true};
  }

  void addVariable(const VarDecl &Variable) {
    const QualType Ty = Variable.getType().getNonReferenceType();
    const bool IsScalar = Lowerer.isScalar(Ty);
    if (const auto *Item = sectionIn<OpenACCFirstPrivateClause>(Variable))
      return mapSection(*Item, {.To = true, .Private = true});
    if (names(Source.clauses(), &Variable, llvm::IsaPred<OpenACCFirstPrivateClause>))
      return Made.passByValue(Variable, /*Implicit=*/false);
    if (names(Source.clauses(), &Variable,
              [](const OpenACCClause &OpenACCClause) {
                return !isa<OpenACCReductionClause>(OpenACCClause);
              }) ||
        isInClauseInside<OpenACCPrivateClause>(Variable) || isDeclaredOnDevice(Variable) ||
        (IsScalar && Variable.isUsableInConstantExpressions(Lowerer.context())))
      return;
    if (const auto *Item = sectionIn<OpenACCReductionClause>(Variable))
      return mapSection(*Item, {.To = true, .From = true});
    if (Ty->isPointerType() || (IsScalar && Made.code().isCounter(Variable)))
      return Made.passByValue(Variable, /*Implicit=*/true);
    const OpenACCDirectiveKind OpenACCDirectiveKind = Source.getDirectiveKind();
    const bool IsReduced = isInClauseInside<OpenACCReductionClause>(Variable);
    if (!IsScalar || OpenACCDirectiveKind == OpenACCDirectiveKind::Kernels ||
        OpenACCDirectiveKind == OpenACCDirectiveKind::KernelsLoop || IsReduced ||
        isInOuterDataClause(&Variable))
      Made.map(Variable, byDefault(IsScalar || IsReduced));
    else
      Made.passByValue(Variable, /*Implicit=*/true);
  }

  /// The standard is silent on the object of a method. Compilers copy it.
  void addThis() {
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Lowerer.definition());
    if (!Made.code().usesThis() || !Method || Method->getParent()->isLambda() ||
        names(Source.clauses(), nullptr, [](const OpenACCClause &) { return true; }))
      return;
    MapRequest Request = byDefault(false);
    Request.Implicit = true;
    Request.Name = "*this";
    Made.map(Storage(Lowerer, Lowerer.thisPointer(), Method->getFunctionObjectParameterType()),
             Request,
             /*Perhaps=*/true);
  }

  Lowering &Lowerer;
  const OpenACCConstructStmt &Source;
  Construct Made;
};

void lowerHostData(Lowering &Lowerer, const OpenACCConstructStmt &Source) {
  std::vector<const clang::Expr *> Items;
  for (const OpenACCClause *Clause : Source.clauses())
    if (isa<OpenACCUseDeviceClause>(Clause) &&
        !kernels::isDefined(Lowerer.context(), build::OpenACCOnHost))
      llvm::append_range(Items, itemsOf(*Clause));
  withDevicePointers(Lowerer, Items, [&] { Lowerer.statement(statementOf(Source)); });
}

/// In a function, `declare` maps its items until the function ends, which is not modelled.
bool lowerDeclare(Lowering &Lowerer, const DeclStmt &Source) {
  const auto *Declare = dyn_cast<OpenACCDeclareDecl>(*Source.decl_begin());
  if (!Declare)
    return false;
  Lowerer.opaque(ir::Obstacle::IndirectCall, "has a 'declare' directive, which is not modelled")
      .Flags |= ir::Stmt::Unbounded;
  return true;
}

} // namespace

bool lowerConstruct(Lowering &Lowerer, const Stmt &Part) {
  if (const auto *Declared = dyn_cast<DeclStmt>(&Part))
    return lowerDeclare(Lowerer, *Declared);
  const auto *Source = dyn_cast<OpenACCConstructStmt>(&Part);
  if (!Source)
    return false;
  if (isa<OpenACCComputeConstruct, OpenACCCombinedConstruct, OpenACCDataConstruct,
          OpenACCEnterDataConstruct, OpenACCExitDataConstruct, OpenACCUpdateConstruct>(Source))
    ConstructLowering(Lowerer, *Source).run();
  else if (isa<OpenACCLoopConstruct>(Source))
    Lowerer.region(markFor(Lowerer, *Source, ir::RegionKind::ParallelLoop, ModelName),
                   ir::integer(0), [&] { lowerInRegion(Lowerer, *Source); });
  else if (isa<OpenACCAtomicConstruct>(Source))
    Lowerer.atomically([&] { Lowerer.statement(statementOf(*Source)); });
  else if (isa<OpenACCHostDataConstruct>(Source))
    lowerHostData(Lowerer, *Source);
  return true;
}

bool isDeclaredOnDevice(const VarDecl &Global) {
  if (!Global.getASTContext().getLangOpts().OpenACC || !Global.hasGlobalStorage())
    return false;
  for (const Decl *Next = Global.getCanonicalDecl(); Next; Next = Next->getNextDeclInContext())
    if (const auto *Declare = dyn_cast<OpenACCDeclareDecl>(Next))
      for (const OpenACCClause *Clause : Declare->clauses())
        for (const clang::Expr *Item : itemsOf(*Clause))
          if (const VarDecl *Named = rootOf(*Item);
              Named && declaresSameEntity(Named, &Global) && !isa<OpenACCLinkClause>(Clause))
            return true;
  return false;
}

} // namespace offload::frontend::models::openacc
