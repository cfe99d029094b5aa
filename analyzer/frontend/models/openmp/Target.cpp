//===- Target.cpp - OpenMP's device constructs and their data -------------===//
//
// Clang has already worked out the implicit maps and `defaultmap`. What it
// leaves to code generation is added here: reduction variables, mappers, and
// the pointer member through which a section is reached.
//
//===----------------------------------------------------------------------===//

#include "analyzer/frontend/commands/Command.h"
#include "analyzer/frontend/models/directives/DevicePointers.h"
#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/frontend/models/openmp/OpenMP.h"

namespace offload::frontend::models::openmp {

using namespace clang;
using namespace directives;
using ir::MapRequest;
using ir::Value;

namespace {

const Syntax &syntaxOf(const OMPExecutableDirective &Directive) {
  static constexpr Syntax Structured{
      {"alloc", "to", "from", "tofrom", "always, to", "always, from"},
      "map(",
      ": ",
      "#pragma omp target data"};
  static constexpr Syntax Enter{{"alloc", "to", "", "", "always, to"}, "map(", ": "};
  static constexpr Syntax Exit{{"release", "", "from", "", "", "always, from"}, "map(", ": "};
  static constexpr Syntax Update{};
  return isa<OMPTargetEnterDataDirective>(Directive)  ? Enter
         : isa<OMPTargetExitDataDirective>(Directive) ? Exit
         : isa<OMPTargetUpdateDirective>(Directive)   ? Update
                                                      : Structured;
}

MapRequest requestOf(const OMPMapClause &Clause) {
  const OpenMPMapClauseKind OpenMPMapClauseKind = Clause.getMapType();
  const auto Modifiers = Clause.getMapTypeModifiers();
  return {.To = OpenMPMapClauseKind == OMPC_MAP_to || OpenMPMapClauseKind == OMPC_MAP_tofrom,
          .From = OpenMPMapClauseKind == OMPC_MAP_from || OpenMPMapClauseKind == OMPC_MAP_tofrom,
          .Always = llvm::is_contained(Modifiers, OMPC_MAP_MODIFIER_always),
          .Delete = OpenMPMapClauseKind == OMPC_MAP_delete,
          .Present = llvm::is_contained(Modifiers, OMPC_MAP_MODIFIER_present)};
}

const OMPDeclareMapperDecl *mapperOf(const clang::Expr *Reference) {
  const auto *Named = dyn_cast_or_null<DeclRefExpr>(Reference);
  return Named ? dyn_cast<OMPDeclareMapperDecl>(Named->getDecl()) : nullptr;
}

/// The member pointer `s.p` or `this->p` that \p Item is a section of.
const MemberExpr *pointerMemberOf(const clang::Expr &Item) {
  const auto *Member = dyn_cast<MemberExpr>(&withoutSections(Item));
  if (!Member || Member == Item.IgnoreParenImpCasts() || !Member->getType()->isPointerType())
    return nullptr;
  const clang::Expr *Record = Member->getBase()->IgnoreParenImpCasts();
  return isa<CXXThisExpr>(Record) || (isa<DeclRefExpr>(Record) && !Member->isArrow()) ? Member
                                                                                      : nullptr;
}

class TargetLowering {
public:
  TargetLowering(Lowering &Lowerer, const OMPExecutableDirective &Directive)
      : Lowerer(Lowerer), Directive(Directive), Made(Lowerer, Directive, syntaxOf(Directive)),
        IsKernel(isOpenMPTargetExecutionDirective(Directive.getDirectiveKind())) {}

  void run() {
    addConditions();
    for (const OMPClause *OMPClause : Directive.clauses()) {
      if (const auto *Clause = dyn_cast<OMPMapClause>(OMPClause))
        addItems(*Clause, requestOf(*Clause), keywordOf(*Clause));
      else if (const auto *Clause = dyn_cast<OMPToClause>(OMPClause))
        addItems(*Clause, {.To = true}, {});
      else if (const auto *Clause = dyn_cast<OMPFromClause>(OMPClause))
        addItems(*Clause, {.From = true}, {});
    }
    if (IsKernel) {
      addPointerMembers();
      addDataSharing();
      Made.kernel(ModelName, [&] { lowerExecution(Lowerer, Directive, /*OwnsRegion=*/true); });
    } else if (isa<OMPTargetDataDirective>(Directive)) {
      Made.dataRegion([&] {
        withDevicePointers(Lowerer, devicePointers(),
                           [&] { Lowerer.statement(Directive.getRawStmt()); });
      });
    } else {
      Made.standalone(isa<OMPTargetEnterDataDirective>(Directive)  ? Phase::Enter
                      : isa<OMPTargetExitDataDirective>(Directive) ? Phase::Exit
                                                                   : Phase::Update);
    }
  }

private:
  using Sink = llvm::function_ref<void(const Storage &, const MapRequest &)>;

  std::vector<const clang::Expr *> devicePointers() const {
    std::vector<const clang::Expr *> Items;
    if (kernels::isDefined(Lowerer.context(), build::OpenMPOnHost))
      return Items;
    for (const auto *Clause : Directive.getClausesOfKind<OMPUseDevicePtrClause>())
      llvm::append_range(Items, Clause->varlist());
    for (const auto *Clause : Directive.getClausesOfKind<OMPUseDeviceAddrClause>())
      llvm::append_range(Items, Clause->varlist());
    return Items;
  }

  /// The map type stands before the colon, after any modifiers.
  SourceLocation keywordOf(const OMPMapClause &Clause) const {
    if (Clause.isImplicit() || Clause.varlist_empty())
      return {};
    auto Before = [&](SourceLocation Place) {
      return Lexer::findPreviousToken(Place, Lowerer.context().getSourceManager(),
                                      Lowerer.context().getLangOpts(), /*IncludeComments=*/false);
    };
    const SourceLocation List = (*Clause.varlist_begin())->getBeginLoc();
    const auto Colon = List.isFileID() ? Before(List) : std::nullopt;
    if (Colon && Colon->is(tok::l_paren))
      return {};
    const auto Keyword =
        Colon && Colon->is(tok::colon) ? Before(Colon->getLocation()) : std::nullopt;
    return Keyword ? Keyword->getLocation() : List;
  }

  void addConditions() {
    if (kernels::isDefined(Lowerer.context(), build::OpenMPOnHost))
      Made.onlyIf(ir::integer(0, ir::BoolType));
    for (const OMPIfClause *Clause : Directive.getClausesOfKind<OMPIfClause>())
      if (const OpenMPDirectiveKind Kind = Clause->getNameModifier();
          !IsKernel || Kind == llvm::omp::OMPD_unknown || Kind == llvm::omp::OMPD_target)
        Made.onlyIf(Lowerer.condition(Clause->getCondition()));
    const auto *Device = Directive.getSingleClause<OMPDeviceClause>();
    if (!Device)
      return;
    if (namesHost(*Device->getDevice()) || Device->getModifier() == OMPC_DEVICE_ancestor)
      Made.onlyIf(ir::integer(0, ir::BoolType));
    const VarDecl *Number = rootOf(*Device->getDevice());
    OnSeveralDevices =
        Number && llvm::any_of(Made.code().around(), [&](const Stmt *Outer) {
          return isa<ForStmt, WhileStmt>(Outer) && Made.code().isChangedIn(*Number, *Outer);
        });
  }

  template <class ClauseType>
  void addItems(const ClauseType &Clause, const MapRequest &Asked, SourceLocation Keyword) {
    const auto Items = llvm::to_vector_of<const clang::Expr *>(Clause.varlist());
    const WrittenClause Written{{Clause.getBeginLoc(), Clause.getEndLoc()}, Keyword, Items};
    bool Iterates = false;
    if constexpr (std::is_same_v<ClauseType, OMPMapClause>)
      Iterates = llvm::is_contained(Clause.getMapTypeModifiers(), OMPC_MAP_MODIFIER_iterator);
    else
      Iterates = llvm::is_contained(Clause.getMotionModifiers(), OMPC_MOTION_MODIFIER_iterator);
    for (const auto [Item, Mapper] : llvm::zip(Items, Clause.mapperlists())) {
      const MapRequest Request =
          Made.describe(*Item, Clause.isImplicit() ? nullptr : &Written, Asked);
      Mapped.push_back(Item);
      if (Iterates)
        Made.map(Storage::unknown(Lowerer, ir::unknown(ir::SizeType, "an iterator's sections")),
                 Request);
      else
        addItem(*Item, mapperOf(Mapper), Request);
    }
  }

  void addItem(const clang::Expr &Item, const OMPDeclareMapperDecl *Mapper, MapRequest Request) {
    const Storage Bytes(Lowerer, Item, /*Gaps=*/isa<OMPTargetUpdateDirective>(Directive));
    if (OnSeveralDevices)
      return Made.map(Storage::unknown(Lowerer, Bytes.bytes()), Request);
    if (!Mapper) {
      Made.map(Bytes, Request);
      if (IsKernel && isa<DeclRefExpr>(Item) && Item.getType()->isObjectPointerType() &&
          !Request.Implicit && !isSectionOf(*rootOf(Item)))
        Made.map(
            Storage::behind(Lowerer, ir::load(Bytes.object(), ir::PointerType), Item.getType()),
            {.Private = true, .Name = Request.Name, .Item = Request.Item});
      return;
    }
    Request.Wording = {};
    if (Bytes.object() && !Item.getType()->isArrayType())
      return applyMapper(*Mapper, Bytes.object(), Request,
                         [&](const Storage &Part, const MapRequest &How) { Made.map(Part, How); });
    Made.mapBy([=, this](Phase When) mutable {
      Request.When = When;
      Bytes.forEachElement([&](const Value &Element) {
        applyMapper(*Mapper, Element, Request, [&](const Storage &Part, const MapRequest &How) {
          Part.forEachPiece(
              [&](const Value &Start, const Value &Length) { Lowerer.map(How, {Start, Length}); });
        });
      });
    });
  }

  /// A mapper's item is copied only in the directions that both it and the clause ask for.
  void applyMapper(const OMPDeclareMapperDecl &Mapper, const Value &Object, const MapRequest &Outer,
                   Sink Add) {
    const llvm::SaveAndRestore Inside(Mappers);
    Mappers.push_back(&Mapper);
    Lowerer.withAddress(*rootOf(*Mapper.getMapperVarRef()), Lowerer.save(Object), [&] {
      for (const auto *Clause : llvm::map_range(Mapper.clauselists(), llvm::CastTo<OMPMapClause>)) {
        for (const auto [Item, Reference] : llvm::zip(Clause->varlist(), Clause->mapperlists())) {
          MapRequest Request = Outer;
          Request.To &= requestOf(*Clause).To;
          Request.From &= requestOf(*Clause).From;
          Request.Always |= requestOf(*Clause).Always;
          if (const auto *Member = dyn_cast<MemberExpr>(&withoutSections(*Item)))
            Request.Name += "." + Member->getMemberDecl()->getNameAsString();
          applyToItem(*Item, mapperOf(Reference), Request, Add);
        }
      }
    });
  }

  void applyToItem(const clang::Expr &Item, const OMPDeclareMapperDecl *Mapper,
                   const MapRequest &Request, Sink Add) {
    const Storage Part(Lowerer, Item, /*Gaps=*/false);
    if (!Mapper || (Mapper == Mappers.back() && isa<DeclRefExpr>(Item)))
      Add(Part, Request);
    else if (Part.object() && !Item.getType()->isArrayType() &&
             !llvm::is_contained(Mappers, Mapper))
      applyMapper(*Mapper, Part.object(), Request, Add);
    else
      Add(Storage::unknown(Lowerer, ir::unknown(ir::SizeType, "nested mappers")), Request);
  }

  bool isSectionOf(const VarDecl &Pointer) const {
    return llvm::any_of(
        Directive.getClausesOfKind<OMPMapClause>(), [&](const OMPMapClause *OMPMapClause) {
          return llvm::any_of(OMPMapClause->varlist(), [&](const clang::Expr *Item) {
            return !isa<DeclRefExpr>(Item) && rootOf(*Item) == &Pointer;
          });
        });
  }

  /// The pointer in `map(s.p[0:n])` is mapped too, unless all of `s` is.
  void addPointerMembers() {
    llvm::DenseSet<std::pair<const VarDecl *, const ValueDecl *>> Done;
    for (const clang::Expr *Item : Mapped) {
      const auto *Member = dyn_cast<MemberExpr>(Item);
      if (Member || !isa<MemberExpr>(withoutSections(*Item)))
        Done.insert({rootOf(*Item), Member ? Member->getMemberDecl() : nullptr});
    }
    for (const clang::Expr *Item : Mapped)
      if (const MemberExpr *Member = pointerMemberOf(*Item);
          Member && !Done.contains({rootOf(*Item), nullptr}) &&
          Done.insert({rootOf(*Item), Member->getMemberDecl()}).second)
        Made.map(Storage(Lowerer, *Member, /*Gaps=*/false),
                 Made.describe(*Member, nullptr, {.To = true, .From = true}));
  }

  bool isMapped(const VarDecl &Variable) const {
    return llvm::any_of(Mapped,
                        [&](const clang::Expr *Item) { return rootOf(*Item) == &Variable; });
  }

  bool isCapturedByReference(const VarDecl &Variable) const {
    return llvm::any_of(Directive.getCapturedStmt(llvm::omp::OMPD_target)->captures(),
                        [&](const CapturedStmt::Capture &Capture) {
                          return Capture.capturesVariable() &&
                                 Capture.getCapturedVar() == &Variable;
                        });
  }

  bool isPassedByValue(const VarDecl &Variable) const {
    bool Found = false;
    forEachVariable<OMPFirstprivateClause>(
        Directive, [&](const VarDecl &VarDecl, const auto &) { Found |= &VarDecl == &Variable; });
    return Found;
  }

  bool asksForPrivateCopies() const {
    return llvm::any_of(Directive.getClausesOfKind<OMPDefaultmapClause>(), [](const auto *Clause) {
      return Clause->getDefaultmapModifier() == OMPC_DEFAULTMAP_MODIFIER_firstprivate;
    });
  }

  void addDataSharing() {
    llvm::DenseSet<const VarDecl *> Results;
    auto AddResult = [&](const VarDecl &Variable, const OMPClause &Clause) {
      // The standard maps all three kinds, but Clang 22 only reductions.
      if (Results.insert(&Variable).second && !isMapped(Variable))
        Made.map(Variable, {.To = true, .From = true},
                 isa<OMPLastprivateClause, OMPLinearClause>(Clause));
    };
    forEachVariable<OMPReductionClause>(Directive, AddResult);
    forEachVariable<OMPLastprivateClause>(Directive, AddResult);
    forEachVariable<OMPLinearClause>(Directive, AddResult);
    forEachVariable<OMPPrivateClause>(
        Directive, [&](const VarDecl &Variable, const auto &) { Made.makePrivate(Variable); });
    // Clang adds no map for a variable that is shared by name, but its code copies it.
    forEachVariable<OMPSharedClause>(
        Directive, [&](const VarDecl &Variable, const OMPClause &Clause) {
          if (isCapturedByReference(Variable) && !isPassedByValue(Variable))
            AddResult(Variable, Clause);
        });
    forEachVariable<OMPFirstprivateClause>(
        Directive, [&](const VarDecl &Variable, const OMPClause &Clause) {
          if (Results.contains(&Variable) || isMapped(Variable))
            return;
          Made.passByValue(Variable, Clause.isImplicit() && !asksForPrivateCopies());
          // Runtimes may also copy what a lambda captures, each in its own way.
          if (const auto *Closure = Variable.getType().getNonReferenceType()->getAsCXXRecordDecl();
              Closure && Closure->isLambda() && !Closure->field_empty())
            Made.map(Variable, {.To = true, .Private = true}, /*Perhaps=*/true);
        });
  }

  Lowering &Lowerer;
  const OMPExecutableDirective &Directive;
  Construct Made;
  const bool IsKernel;
  bool OnSeveralDevices = false;
  std::vector<const clang::Expr *> Mapped;
  std::vector<const OMPDeclareMapperDecl *> Mappers; ///< Those being applied.
};

} // namespace

void lowerTarget(Lowering &Lowerer, const OMPExecutableDirective &Directive) {
  TargetLowering(Lowerer, Directive).run();
}

} // namespace offload::frontend::models::openmp
