//===- Concurrency.cpp - What OpenMP lets run at the same time ------------===//
//
// Each deferred target task is a queue of its own, and so is each array that a
// dependence names. A task with any other dependence comes after all that have
// one, and `in` counts as `inout`. Both can only hide a missing wait.
//
//===----------------------------------------------------------------------===//

#include "analyzer/frontend/models/openmp/Concurrency.h"
#include "analyzer/frontend/models/openmp/Callers.h"

namespace offload::frontend::models::openmp {

using namespace clang;
using namespace directives;
using namespace kernels;

namespace {

/// These wait for every deferred task, for every one with a dependence, and for every one with a
/// dependence that is on no array.
constexpr int64_t AllTasks = FirstNumberedQueue - 3, DependentTasks = FirstNumberedQueue - 2,
                  UnplacedTasks = FirstNumberedQueue - 4;

/// The addresses of the arrays that \p Task depends on. None unless all its dependences are such.
std::vector<ir::Value> arraysAwaitedBy(Lowering &Lowerer, const OMPExecutableDirective &Task) {
  std::vector<const clang::Expr *> Arrays;
  for (const auto *Clause : Task.getClausesOfKind<OMPDependClause>()) {
    if (Clause->getModifier() ||
        !llvm::is_contained({OMPC_DEPEND_in, OMPC_DEPEND_out, OMPC_DEPEND_inout},
                            Clause->getDependencyKind()))
      return {};
    for (const clang::Expr *Item : Clause->varlist()) {
      const auto *Section = dyn_cast<ArraySectionExpr>(Item);
      const auto *Element = dyn_cast<ArraySubscriptExpr>(Item);
      const clang::Expr *Base = Section   ? Section->getBase()
                                : Element ? Element->getBase()
                                          : nullptr;
      if (!Base || !isa<DeclRefExpr, MemberExpr>(Base->IgnoreParenImpCasts()) ||
          !Base->getType()->isPointerType())
        return {};
      Arrays.push_back(Base);
    }
  }
  std::vector<ir::Value> Addresses;
  for (const clang::Expr *Base : Arrays)
    Addresses.push_back(Lowerer.save(Lowerer.value(Base)));
  return Addresses;
}

/// Calls \p Visit for the items of the clauses that give each thread a copy and say how to combine
/// them.
void forEachCombinedItem(const OMPExecutableDirective &Directive,
                         llvm::function_ref<void(const clang::Expr &)> Visit) {
  for (const OMPClause *Clause : Directive.clauses())
    if (isa<OMPReductionClause, OMPInReductionClause, OMPLastprivateClause, OMPLinearClause>(
            Clause))
      for (const Stmt *Item : Clause->children())
        if (const auto *Listed = dyn_cast_or_null<clang::Expr>(Item))
          Visit(*Listed);
}

/// Whether \p Part shares memory or orders threads in a way that the effect tree does not show.
bool hidesOrder(const Stmt &Part) {
  const auto *Directive = dyn_cast<OMPExecutableDirective>(&Part);
  if (!Directive)
    return hidesSharing(Part);
  bool CombinesMemory = false;
  forEachCombinedItem(*Directive,
                      [&](const clang::Expr &Item) { CombinesMemory |= !isPlainScalar(Item); });
  return CombinesMemory || isOpenMPTaskingDirective(Directive->getDirectiveKind()) ||
         isa<OMPOrderedDirective, OMPMasterDirective, OMPMaskedDirective, OMPScanDirective,
             OMPFlushDirective>(Directive);
}

/// Whether \p Part, outside the loop, may give each thread a number of its own.
bool tellsThreadsApart(const Stmt &Part) {
  return isa<OMPAtomicDirective, OMPCriticalDirective>(Part) ||
         llvm::is_contained({"omp_get_thread_num", "omp_get_team_num"},
                            identifierOf(calleeOf(Part)));
}

bool asksForOneThread(const ASTContext &Context, const OMPExecutableDirective &Team) {
  auto Is = [&](const clang::Expr *Source, int64_t Number) {
    clang::Expr::EvalResult Folded;
    return Source->EvaluateAsInt(Folded, Context) && Folded.Val.getInt() == Number;
  };
  const auto *Threads = Team.getSingleClause<OMPNumThreadsClause>();
  const auto *Teams = Team.getSingleClause<OMPNumTeamsClause>();
  // A threshold on a size is passed by large ones. Any other test may well be there to avoid a
  // race.
  const bool IsSwitched =
      llvm::any_of(Team.getClausesOfKind<OMPIfClause>(), [](const OMPIfClause *Clause) {
        const clang::Expr *Test = Clause->getCondition()->IgnoreParenImpCasts();
        if (const auto *Saved =
                dyn_cast_or_null<OMPCapturedExprDecl>(Test->getReferencedDeclOfCallee()))
          Test = Saved->getInit()->IgnoreParenImpCasts();
        const auto *Order = dyn_cast<BinaryOperator>(Test);
        return !Order || (Order->getOpcode() != BO_GT && Order->getOpcode() != BO_GE);
      });
  return (Threads && Is(Threads->getNumThreads(), 1)) || IsSwitched ||
         (Teams && !isOpenMPParallelDirective(Team.getDirectiveKind()) &&
          Is(Teams->getNumTeams().front(), 1));
}

/// A parallel region inside another gets one thread, unless the environment asks for more.
bool isNested(Lowering &Lowerer, const OMPExecutableDirective &Team) {
  auto KindOf = [](const Stmt *Part) {
    const auto *Directive = dyn_cast<OMPExecutableDirective>(Part);
    return Directive ? Directive->getDirectiveKind() : llvm::omp::OMPD_unknown;
  };
  if (!isOpenMPParallelDirective(KindOf(&Team)) || isOpenMPTargetExecutionDirective(KindOf(&Team)))
    return false;
  const Surroundings Code(Lowerer, Team);
  for (const Stmt *Outer : llvm::reverse(Code.around())) {
    if (isOpenMPParallelDirective(KindOf(Outer)))
      return true;
    if (isOpenMPTargetExecutionDirective(KindOf(Outer)))
      break;
  }
  return false;
}

/// The directive that starts the threads which share the loop of \p Directive, if it is in sight.
const OMPExecutableDirective *teamOf(Lowering &Lowerer, const OMPExecutableDirective &Directive) {
  const OpenMPDirectiveKind Kind = Directive.getDirectiveKind();
  if (isOpenMPParallelDirective(Kind) || isOpenMPTeamsDirective(Kind))
    return &Directive;
  if (!isOpenMPWorksharingDirective(Kind) && !isOpenMPDistributeDirective(Kind) &&
      !isOpenMPGenericLoopDirective(Kind))
    return nullptr;
  const Surroundings Code(Lowerer, Directive);
  const auto Outer = llvm::find_if(llvm::reverse(Code.around()),
                                   llvm::IsaPred<OMPExecutableDirective, LambdaExpr>);
  const auto *Team =
      Outer == Code.around().rend() ? nullptr : dyn_cast<OMPExecutableDirective>(*Outer);
  return Team && !isa<OMPLoopDirective>(Team) &&
                 (isOpenMPParallelDirective(Team->getDirectiveKind()) ||
                  (isOpenMPTeamsDirective(Team->getDirectiveKind()) &&
                   !isOpenMPWorksharingDirective(Kind)))
             ? Team
             : nullptr;
}

/// Whether a loop of \p Team may use a number that differs from thread to thread. The tree would
/// show it as the same in all of them.
bool mayUseThreadNumber(Lowering &Lowerer, const OMPExecutableDirective &Team,
                        const OMPExecutableDirective &Loop) {
  if (!reachesPart(Team, tellsThreadsApart, llvm::IsaPred<OMPLoopDirective>))
    return false;
  const Surroundings Code(Lowerer, Loop);
  llvm::DenseSet<const Decl *> SetByTeam;
  forEachPart(&Team, [&](Ancestry At) {
    if (llvm::is_contained(At, &Loop))
      return;
    if (const auto *Declared = dyn_cast<DeclStmt>(At.back()))
      SetByTeam.insert_range(Declared->decls());
    if (const auto *Named = dyn_cast<DeclRefExpr>(At.back());
        Named && llvm::none_of(At, llvm::IsaPred<OMPLoopDirective>))
      SetByTeam.insert(Named->getDecl());
  });
  return llvm::any_of(Code.used(), [&](const VarDecl *Used) { return SetByTeam.contains(Used); });
}

/// Teams never wait for each other, and threads do not after `nowait`.
bool endsWithoutBarrier(const Stmt &Part) {
  const auto *Loop = dyn_cast<OMPLoopDirective>(&Part);
  return Loop && (isOpenMPDistributeDirective(Loop->getDirectiveKind())
                      ? !isOpenMPTeamsDirective(Loop->getDirectiveKind())
                      : isa<OMPForDirective, OMPForSimdDirective>(Loop) &&
                            Loop->hasClausesOfKind<OMPNowaitClause>());
}

/// The variables that \p Team declares, or that a clause or a loop in it makes private.
llvm::DenseSet<const Decl *> privatesIn(const OMPExecutableDirective &Team) {
  llvm::DenseSet<const Decl *> Privates;
  auto Add = [&](const clang::Expr &Item) { Privates.insert(rootOf(Item)); };
  forEachPart(&Team, [&](Ancestry At) {
    if (const auto *Declared = dyn_cast<DeclStmt>(At.back()))
      Privates.insert_range(Declared->decls());
    const auto *Inner = dyn_cast<OMPExecutableDirective>(At.back());
    if (!Inner)
      return;
    forEachCombinedItem(*Inner, Add);
    // What a target gets by value is one copy, which its threads share.
    for (const OMPClause *Clause : Inner->clauses())
      if (isa<OMPPrivateClause>(Clause) ||
          (isa<OMPFirstprivateClause>(Clause) && !Clause->isImplicit()))
        for (const Stmt *Item : Clause->children())
          Add(*cast<clang::Expr>(Item));
    if (const auto *Loop = dyn_cast<OMPLoopDirective>(Inner))
      for (const clang::Expr *Counter : Loop->counters())
        if (Counter)
          Add(*Counter);
  });
  return Privates;
}

bool sharesByDefault(const OMPExecutableDirective &Team) {
  const auto *Default = Team.getSingleClause<OMPDefaultClause>();
  return !Default || Default->getDefaultKind() == llvm::omp::OMP_DEFAULT_shared ||
         Default->getDefaultKind() == llvm::omp::OMP_DEFAULT_none;
}

/// Compilers give each team its own copy of a scalar, unless a clause maps it.
bool isSharedByTeams(const OMPExecutableDirective &Teams, const VarDecl &Variable) {
  bool Mapped = false, Private = false;
  forEachVariable<OMPMapClause>(Teams, [&](const VarDecl &Listed, const OMPClause &Clause) {
    Mapped |= &Listed == &Variable && !Clause.isImplicit();
  });
  forEachCombinedItem(Teams,
                      [&](const clang::Expr &Item) { Private |= rootOf(Item) == &Variable; });
  forEachPart(&Teams, [&](Ancestry At) {
    if (const auto *Inner = dyn_cast<OMPExecutableDirective>(At.back()))
      forEachVariable<OMPPrivateClause>(
          *Inner, [&](const VarDecl &Listed, const auto &) { Private |= &Listed == &Variable; });
  });
  return Mapped && !Private;
}

/// Whether \p Part is no more than `sum += part` or `if (part > most) most = part`, of \p Variable.
bool onlyCombines(const Stmt &Part, const VarDecl &Variable) {
  const auto *Choice = dyn_cast<IfStmt>(&Part);
  if (!Choice)
    return isa<CompoundAssignOperator, UnaryOperator, BinaryOperator>(Part);
  return containsPart(Choice->getCond(), [&](const Stmt &Inner) {
    return isa<DeclRefExpr>(Inner) && cast<DeclRefExpr>(Inner).getDecl() == &Variable;
  });
}

/// Whether the threads of the host's \p Team can be told to share what no clause names.
bool isPlainTeam(Lowering &Lowerer, const OMPExecutableDirective &Team) {
  return isa<OMPParallelDirective>(Team) && sharesByDefault(Team) &&
         !asksForOneThread(Lowerer.context(), Team) && !isNested(Lowerer, Team) &&
         !hidesOrder(Team) && !reachesPart(Team, hidesSharing);
}

/// A variable cannot be in a `shared` clause, or be mapped, and be private too.
bool clashesWithClause(const OMPExecutableDirective &Directive, const ir::Concurrency &Threads) {
  bool Clashes = false;
  auto Check = [&](const VarDecl &Variable, const OMPClause &Clause) {
    for (const ir::Concurrency::SharedScalar &Scalar : Threads.SharedScalars)
      Clashes |= Scalar.Name == Variable.getName() && !Clause.isImplicit() &&
                 (isa<OMPSharedClause>(Clause) || Scalar.AssignedOnce);
  };
  forEachVariable<OMPSharedClause>(Directive, Check);
  forEachVariable<OMPMapClause>(Directive, Check);
  return Clashes;
}

/// For an `omp for` whose `parallel` stands in a caller. Of the variables that it names, only the
/// globals are shared.
std::optional<ir::Concurrency> concurrencyOfOrphan(Lowering &Lowerer,
                                                   const OMPExecutableDirective &Directive) {
  const FunctionDecl *Function = Lowerer.definition();
  if (!Function || !isa<OMPForDirective, OMPForSimdDirective>(Directive))
    return std::nullopt;
  const Surroundings Code(Lowerer, Directive);
  // A caller in another file may have no team, and the tree would then show one scratch array.
  const bool MayHaveScratch =
      Function->isExternallyVisible() && llvm::any_of(Code.used(), [](const VarDecl *Used) {
        return Used->isLocalVarDecl() && !Used->isStaticLocal() &&
               !Used->getType()->isArithmeticType();
      });
  auto IsSimpleTeam = [&](const OMPExecutableDirective &Team) {
    return isPlainTeam(Lowerer, Team) &&
           !reachesPart(Team, tellsThreadsApart, llvm::IsaPred<OMPLoopDirective>);
  };
  if (MayHaveScratch ||
      llvm::any_of(Code.around(), llvm::IsaPred<OMPExecutableDirective, LambdaExpr>) ||
      !isOnlyCalledByTeams(Lowerer, *Function, IsSimpleTeam) || reachesPart(Directive, hidesOrder))
    return std::nullopt;
  ir::Concurrency Threads;
  const llvm::DenseSet<const Decl *> Privates = privatesIn(Directive);
  findSharedScalars(
      Lowerer, Directive,
      [&](const VarDecl &Variable) {
        return Variable.hasGlobalStorage() && !Privates.contains(&Variable);
      },
      Threads);
  return Threads;
}

std::optional<ir::Concurrency> concurrencyInTeam(Lowering &Lowerer,
                                                 const OMPExecutableDirective &Directive,
                                                 const OMPExecutableDirective *Team) {
  if (asksForOneThread(Lowerer.context(), *Team) || isNested(Lowerer, *Team) ||
      reachesPart(Directive, hidesOrder) ||
      (Team != &Directive && (hidesOrder(*Team) || mayUseThreadNumber(Lowerer, *Team, Directive))))
    return std::nullopt;
  ir::Concurrency Threads;
  if (!sharesByDefault(*Team))
    return Threads;
  if (!isOpenMPParallelDirective(Team->getDirectiveKind())) {
    findSharedScalars(
        Lowerer, Directive,
        [&](const VarDecl &Variable) { return isSharedByTeams(*Team, Variable); }, Threads);
    if (Team != &Directive || clashesWithClause(Directive, Threads))
      Threads.DirectiveEnd = {};
    return Threads;
  }
  const llvm::DenseSet<const Decl *> Privates = privatesIn(*Team);
  findSharedScalars(
      Lowerer, Directive, [&](const VarDecl &Variable) { return !Privates.contains(&Variable); },
      Threads);
  if (clashesWithClause(Directive, Threads))
    Threads.DirectiveEnd = {};
  return Threads;
}

} // namespace

std::optional<ir::Concurrency> concurrencyOfLoops(Lowering &Lowerer,
                                                  const OMPExecutableDirective &Directive) {
  if (!isa<OMPLoopDirective>(Directive))
    return std::nullopt;
  const OMPExecutableDirective *Team = teamOf(Lowerer, Directive);
  auto Threads =
      Team ? concurrencyInTeam(Lowerer, Directive, Team) : concurrencyOfOrphan(Lowerer, Directive);
  const bool IsOneOfSeveral =
      endsWithoutBarrier(Directive) || isa<OMPForDirective, OMPForSimdDirective>(Directive);
  if (Threads && IsOneOfSeveral &&
      llvm::none_of(Surroundings(Lowerer, Directive).around(), [&](const Stmt *Outer) {
        const auto *Around = dyn_cast<OMPExecutableDirective>(Outer);
        return Around && asksForOneThread(Lowerer.context(), *Around);
      }))
    joinPhase(Lowerer, Directive, endsWithoutBarrier, *Threads);
  return Threads;
}

std::optional<ir::Concurrency> concurrencyOfMembers(const OMPExecutableDirective &Directive,
                                                    Level Members) {
  if (reachesPart(Directive, hidesOrder) || Directive.hasClausesOfKind<OMPIfClause>())
    return std::nullopt;
  const bool OfThreads = Members == Level::Threads;
  return ir::Concurrency{
      .LockStep = OfThreads ? WarpLanes : 1, .HasGroups = OfThreads, .Redundant = true};
}

std::optional<ir::Concurrency> concurrencyOfHostTeam(Lowering &Lowerer,
                                                     const OMPExecutableDirective &Team) {
  auto MayShareOut = [&](const Stmt &Part) {
    const FunctionDecl *Callee = calleeOf(Part);
    return (&Part != &Team && isa<OMPExecutableDirective>(Part)) || tellsThreadsApart(Part) ||
           (isa<CallExpr>(Part) &&
            (!Callee || (!Callee->getBody() && !Lowerer.unit().isInLibrary(*Callee))));
  };
  if (!isPlainTeam(Lowerer, Team) || reachesPart(Team, MayShareOut) ||
      !containsPart(&Team, llvm::IsaPred<ForStmt>))
    return std::nullopt;
  ir::Concurrency Threads{.Redundant = true};
  const llvm::DenseSet<const Decl *> Privates = privatesIn(Team);
  findSharedScalars(
      Lowerer, Team, [&](const VarDecl &Variable) { return !Privates.contains(&Variable); },
      Threads);
  Threads.DirectiveEnd = {};
  return Threads;
}

std::optional<ir::Concurrency>
concurrencyOfUpdate(Lowering &Lowerer, const OMPExecutableDirective &Team, const Stmt &Part) {
  if (!isa<IfStmt, BinaryOperator, UnaryOperator>(Part) ||
      containsPart(&Part, llvm::IsaPred<OMPExecutableDirective, CallExpr>))
    return std::nullopt;
  ir::Concurrency Threads{.Redundant = true};
  findSharedScalars(
      Lowerer, Part,
      [&](const VarDecl &Variable) {
        return onlyCombines(Part, Variable) && !privatesIn(Team).contains(&Variable);
      },
      Threads);
  if (Threads.SharedScalars.empty() || !isPlainTeam(Lowerer, Team))
    return std::nullopt;
  return Threads;
}

void inTaskOrder(Lowering &Lowerer, const OMPExecutableDirective &Directive, Builder Lower) {
  using enum ir::WaitKind;
  const OpenMPDirectiveKind Kind = Directive.getDirectiveKind();
  const bool IsTarget =
      isOpenMPTargetExecutionDirective(Kind) || isOpenMPTargetDataManagementDirective(Kind);
  const bool Depends = Directive.hasClausesOfKind<OMPDependClause>();
  if (IsTarget && Directive.hasClausesOfKind<OMPNowaitClause>()) {
    const ir::Value Task = newQueue(Lowerer, ir::QueueKind::Independent);
    const std::vector<ir::Value> Arrays = arraysAwaitedBy(Lowerer, Directive);
    if (Depends)
      queueWaits(Lowerer, Explicit, Task,
                 numberedQueue(Arrays.empty() ? DependentTasks : UnplacedTasks));
    for (const ir::Value &Array : Arrays)
      queueWaits(Lowerer, Explicit, Task, Array);
    enqueue(Lowerer, Task, Lowerer.build(Lower));
    queueWaits(Lowerer, Implied, numberedQueue(AllTasks), Task);
    if (Depends)
      queueWaits(Lowerer, Implied, numberedQueue(DependentTasks), Task);
    if (Depends && Arrays.empty())
      queueWaits(Lowerer, Implied, numberedQueue(UnplacedTasks), Task);
    for (const ir::Value &Array : Arrays)
      queueWaits(Lowerer, Implied, Array, Task);
    return;
  }
  if (Depends)
    hostWaits(Lowerer, IsTarget ? Implied : Possible, numberedQueue(DependentTasks));
  Lower();
  if (isa<OMPTaskwaitDirective>(Directive) && !Depends)
    hostWaits(Lowerer, Explicit, numberedQueue(AllTasks));
  else if (!IsTarget &&
           !isa<OMPAtomicDirective, OMPCriticalDirective, OMPSimdDirective, OMPTaskDirective>(
               Directive))
    hostWaits(Lowerer, Possible, numberedQueue(AllTasks)); // It may end at a barrier.
}

} // namespace offload::frontend::models::openmp
