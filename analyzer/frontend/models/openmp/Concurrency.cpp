//===- Concurrency.cpp - What OpenMP lets run at the same time ------------===//
//
// Each deferred target task is a queue of its own. Dependences are not told
// apart by their addresses: a task that has any comes after all earlier ones that
// have any, which can only hide a missing wait.
//
//===----------------------------------------------------------------------===//

#include "analyzer/frontend/models/openmp/Concurrency.h"

namespace offload::frontend::models::openmp {

using namespace clang;
using namespace directives;
using namespace kernels;

namespace {

/// These wait for every deferred task, and for every one with a dependence.
constexpr int64_t AllTasks = FirstNumberedQueue - 3, DependentTasks = FirstNumberedQueue - 2;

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
         !asksForOneThread(Lowerer.context(), Team) && !hidesOrder(Team) &&
         !reachesPart(Team, hidesSharing);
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

} // namespace

std::optional<ir::Concurrency> concurrencyOfLoops(Lowering &Lowerer,
                                                  const OMPExecutableDirective &Directive) {
  const OMPExecutableDirective *Team =
      isa<OMPLoopDirective>(Directive) ? teamOf(Lowerer, Directive) : nullptr;
  auto IsLoop = [](const Stmt &Part) { return isa<OMPLoopDirective>(Part); };
  if (!Team || asksForOneThread(Lowerer.context(), *Team) || reachesPart(Directive, hidesOrder) ||
      (Team != &Directive && (hidesOrder(*Team) || reachesPart(*Team, tellsThreadsApart, IsLoop))))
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
    if (Depends)
      queueWaits(Lowerer, Explicit, Task, numberedQueue(DependentTasks));
    enqueue(Lowerer, Task, Lowerer.build(Lower));
    queueWaits(Lowerer, Implied, numberedQueue(AllTasks), Task);
    if (Depends)
      queueWaits(Lowerer, Implied, numberedQueue(DependentTasks), Task);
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
