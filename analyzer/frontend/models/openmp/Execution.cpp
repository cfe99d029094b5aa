//===- Execution.cpp - Teams, threads, loops and synchronisation ----------===//
//
// Shared work is lowered as one thread doing all of it, with its loops declared
// parallel. Device code that shares nothing is lowered as a loop over teams or
// threads, if it states their count or asks for its own number. So are host
// threads that each use the device. A kernel's parallel loops also say how they
// are laid over teams, for the time model.
//
//===----------------------------------------------------------------------===//

#include "analyzer/frontend/models/kernels/Records.h"
#include "analyzer/frontend/models/openmp/Concurrency.h"

namespace offload::frontend::models::openmp {

using namespace clang;
using namespace directives;
using ir::Value;

namespace {

/// The kernel's directive, then the teams directive inside it if there is one.
thread_local llvm::SmallVector<const OMPExecutableDirective *, 2> Launch;

const Stmt *statementOf(const OMPExecutableDirective &Directive) {
  return Directive.hasAssociatedStmt() && !Directive.isStandaloneDirective()
             ? Directive.getRawStmt()
             : nullptr;
}

const OMPExecutableDirective *onlyDirectiveIn(const Stmt *Body) {
  return Body ? dyn_cast<OMPExecutableDirective>(Body->IgnoreContainers(/*IgnoreCaptured=*/true))
              : nullptr;
}

/// Whether the statement of \p Directive is lowered for each of its members. It must share no loop
/// by \p Shares, and either call one of \p Routines or be run in full by a stated \p Count of them.
bool runsOnEach(const OMPExecutableDirective &Directive, const clang::Expr *Count,
                llvm::ArrayRef<llvm::StringRef> Routines, bool (*Shares)(OpenMPDirectiveKind)) {
  auto IsShared = [&](const Stmt &Part) {
    const auto *Inner = dyn_cast<OMPExecutableDirective>(&Part);
    return Inner && (Shares(Inner->getDirectiveKind()) ||
                     isOpenMPGenericLoopDirective(Inner->getDirectiveKind()));
  };
  auto IsMasked = [](const Stmt &Part) {
    const auto *Inner = dyn_cast<OMPExecutableDirective>(&Part);
    return Inner && llvm::any_of(llvm::omp::getLeafConstructsOrSelf(Inner->getDirectiveKind()),
                                 [](OpenMPDirectiveKind Leaf) {
                                   return Leaf == llvm::omp::OMPD_master ||
                                          Leaf == llvm::omp::OMPD_masked;
                                 });
  };
  auto Asks = [&](const Stmt &Part) {
    return llvm::is_contained(Routines, identifierOf(calleeOf(Part)));
  };
  // Teams that do not distribute a loop each run all of it.
  const bool Repeats = Count || (isOpenMPTeamsDirective(Directive.getDirectiveKind()) &&
                                 Shares == isOpenMPDistributeDirective);
  return !reachesPart(Directive, IsShared) &&
         ((Repeats && !reachesPart(Directive, IsMasked)) || reachesPart(Directive, Asks));
}

const clang::Expr *teamCount() {
  for (const OMPExecutableDirective *Outer : Launch)
    if (const auto *Asked = Outer->getSingleClause<OMPNumTeamsClause>())
      return Asked->getNumTeams().front();
  return nullptr;
}

const clang::Expr *threadCount(const OMPExecutableDirective &Directive) {
  if (const auto *Asked = Directive.getSingleClause<OMPNumThreadsClause>())
    return Asked->getNumThreads();
  for (const OMPExecutableDirective *Outer : llvm::reverse(Launch))
    if (const auto *Limit = Outer->getSingleClause<OMPThreadLimitClause>())
      return Limit->getThreadLimit().front();
  return nullptr;
}

/// Slots of a global, so that callees see them too.
Value slotOf(Level Level, llvm::StringRef Name) {
  return ir::slot(ir::globalAddress("work-item"),
                  (Level == Level::Teams ? "team " : "thread ") + Name.str());
}

void forEachMember(Lowering &Lowerer, Level Level, const clang::Expr *Count, Builder Body,
                   std::optional<ir::Concurrency> Threads = {}) {
  const bool OfTeams = Level == Level::Teams;
  const Value Total = Lowerer.save(Lowerer.convert(
      Count ? Lowerer.value(Count) : ir::unknown(ir::IntType, OfTeams ? "teams" : "threads"),
      ir::SizeType));
  Lowerer.assign(slotOf(Level, "known"), ir::integer(1));
  // The count itself would lend the slot's name to the size that it comes from.
  Lowerer.assign(slotOf(Level, "last"), Total - ir::integer(1));
  Lowerer.parallelFor(
      ir::integer(0), Total,
      [&](const Value &Index) {
        Lowerer.assign(slotOf(Level, "number"), Index);
        Body();
      },
      OfTeams ? ir::integer(1) : Total);
  if (Threads)
    kernels::markConcurrent(Lowerer, std::move(*Threads));
  Lowerer.assign(slotOf(Level, "known"), ir::integer(0));
}

/// Whether \p Count can be read inside the kernel, which must not seem to touch the host's memory.
bool isPlain(const clang::Expr &Count) {
  return !containsPart(&Count, [](const Stmt &Part) {
    const auto *Named = dyn_cast<DeclRefExpr>(&Part);
    const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
    if (isa_and_nonnull<OMPCapturedExprDecl>(Variable))
      return !isPlain(*Variable->getInit());
    if (Variable)
      return !Variable->getType()->isArithmeticType() ||
             (Variable->hasGlobalStorage() && !Variable->getType().isConstQualified());
    return isa<CallExpr, MemberExpr>(Part);
  });
}

/// Gives the first \p Left parallel loops of \p Nest their groups, and the last of them its size.
void layOut(ir::Stmts &Nest, unsigned &Left, const Value &GroupSize, const Value &Groups) {
  for (ir::Stmt &Statement : Nest) {
    if (Left > 0 && Statement.Kind == ir::StmtKind::Loop &&
        Statement.has(ir::Stmt::DeclaredParallel))
      llvm::append_values(Statement.Operands, --Left == 0 ? GroupSize : ir::integer(0), Groups);
    layOut(Statement.Body, Left, GroupSize, Groups);
  }
}

std::vector<Private> privatesOf(const OMPExecutableDirective &Directive) {
  std::vector<Private> Privates;
  forEachVariable<OMPPrivateClause>(
      Directive, [&](const VarDecl &Variable, const auto &) { Privates.push_back({&Variable}); });
  return Privates;
}

/// Only those that the statement may change: for the others, the original serves as well.
std::vector<Private> firstPrivatesOf(const Lowering &Lowerer,
                                     const OMPExecutableDirective &Directive) {
  if (!Directive.hasClausesOfKind<OMPFirstprivateClause>())
    return {};
  const Surroundings Code(Lowerer, Directive);
  llvm::DenseSet<const VarDecl *> CopiedBack;
  forEachVariable<OMPLastprivateClause>(
      Directive, [&](const VarDecl &Variable, const auto &) { CopiedBack.insert(&Variable); });
  std::vector<Private> Privates;
  forEachVariable<OMPFirstprivateClause>(Directive, [&](const VarDecl &Variable, const auto &) {
    if (Code.isChangedInside(Variable) && !CopiedBack.contains(&Variable))
      Privates.push_back({&Variable, /*Initialised=*/true});
  });
  return Privates;
}

unsigned parallelDepth(const OMPExecutableDirective &Directive) {
  const auto *Loop = dyn_cast<OMPLoopDirective>(&Directive);
  const bool Ordered =
      Directive.hasClausesOfKind<OMPOrderedClause>() ||
      (isa<OMPSimdDirective>(Directive) && Directive.hasClausesOfKind<OMPSafelenClause>());
  return Loop && !Ordered ? Loop->getLoopsNumber() : 0;
}

void lowerStatement(Lowering &Lowerer, const OMPExecutableDirective &Directive, bool OwnsRegion) {
  const Stmt *Body = statementOf(Directive);
  const OMPExecutableDirective *Inner = onlyDirectiveIn(Body);
  if (Inner && OwnsRegion && !isa<OMPLoopDirective>(Directive) &&
      !isOpenMPTargetExecutionDirective(Inner->getDirectiveKind())) {
    const llvm::SaveAndRestore Place(Lowerer.Here, Lowerer.at(*Inner));
    std::vector<Private> Privates = firstPrivatesOf(Lowerer, *Inner);
    llvm::append_range(Privates, privatesOf(*Inner));
    withPrivates(Lowerer, Privates, [&] { lowerExecution(Lowerer, *Inner, OwnsRegion); });
  } else if (OwnsRegion) {
    const unsigned Depth = parallelDepth(Directive);
    kernels::markConcurrent(Lowerer, concurrencyOfLoops(Lowerer, Directive), Depth,
                            [&] { Lowerer.associatedStatement(Body, Depth); });
  } else {
    Lowerer.statement(Body);
  }
}

/// `distribute` alone gives each trip to one thread of a team, and `for` alone stays in one team.
void lowerSharedLoops(Lowering &Lowerer, const OMPExecutableDirective &Directive, Builder Body) {
  auto CountOf = [&](const clang::Expr *Count) {
    return Count && isPlain(*Count)
               ? Lowerer.save(Lowerer.convert(Lowerer.value(Count), ir::SizeType))
               : ir::integer(0);
  };
  const OpenMPDirectiveKind Kind = Directive.getDirectiveKind();
  const bool OverTeams = isOpenMPDistributeDirective(Kind);
  const Value GroupSize =
      isOpenMPWorksharingDirective(Kind) ? CountOf(threadCount(Directive)) : ir::integer(1);
  const Value Groups = OverTeams ? CountOf(teamCount()) : ir::integer(1);
  ir::Stmts Nest = Lowerer.build(Body);
  unsigned Left = parallelDepth(Directive);
  layOut(Nest, Left, GroupSize, Groups);
  Lowerer.emit(ir::StmtKind::Block).Body = std::move(Nest);
}

/// Lowers \p Body as one thread doing the work of all those that \p Directive may start.
void runOnce(Lowering &Lowerer, const OMPExecutableDirective &Directive, Builder Body) {
  const OpenMPDirectiveKind Kind = Directive.getDirectiveKind();
  if (!isa<OMPLoopDirective>(Directive) &&
      (isOpenMPParallelDirective(Kind) || isOpenMPTeamsDirective(Kind)))
    kernels::perThread(Lowerer, Body);
  else
    Body();
}

void lowerOnDevice(Lowering &Lowerer, const OMPExecutableDirective &Directive, bool OwnsRegion) {
  const OpenMPDirectiveKind Kind = Directive.getDirectiveKind();
  auto Body = [&] { lowerStatement(Lowerer, Directive, OwnsRegion); };
  if (isOpenMPTeamsDirective(Kind) &&
      runsOnEach(Directive, teamCount(), {"omp_get_team_num", "omp_get_num_teams"},
                 isOpenMPDistributeDirective)) {
    forEachMember(Lowerer, Level::Teams, teamCount(), Body,
                  concurrencyOfMembers(Directive, Level::Teams));
  } else if (isOpenMPParallelDirective(Kind) &&
             runsOnEach(Directive, threadCount(Directive),
                        {"omp_get_thread_num", "omp_get_num_threads"},
                        isOpenMPWorksharingDirective)) {
    forEachMember(Lowerer, Level::Threads, threadCount(Directive), Body,
                  concurrencyOfMembers(Directive, Level::Threads));
  } else if (isa<OMPLoopDirective>(Directive) && !isOpenMPGenericLoopDirective(Kind)) {
    lowerSharedLoops(Lowerer, Directive, Body);
  } else {
    runOnce(Lowerer, Directive, Body);
  }
}

bool usesDevice(const Stmt &Part) {
  const auto *Inner = dyn_cast<OMPExecutableDirective>(&Part);
  return Inner && (isOpenMPTargetExecutionDirective(Inner->getDirectiveKind()) ||
                   isOpenMPTargetDataManagementDirective(Inner->getDirectiveKind()));
}

/// Its statement is run once for the whole team, by one thread or in shares.
bool isDoneOnce(const Stmt &Part) {
  const auto *Inner = dyn_cast<OMPExecutableDirective>(&Part);
  return Inner && !usesDevice(Part) &&
         (isOpenMPWorksharingDirective(Inner->getDirectiveKind()) ||
          isa<OMPMasterDirective, OMPMaskedDirective, OMPGenericLoopDirective>(Inner));
}

/// The name tells the time model whether the loop asks for threads, vectors or both.
ir::RegionMark markHostLoop(Lowering &Lowerer, const OMPExecutableDirective &Directive) {
  ir::RegionMark Mark = markFor(Lowerer, Directive, ir::RegionKind::ParallelLoop, ModelName);
  if (isOpenMPSimdDirective(Directive.getDirectiveKind()))
    Mark.Name = isa<OMPSimdDirective>(Directive) ? "simd" : "for simd";
  return Mark;
}

/// Lowers the block of \p Team with its unprotected updates as loops over the threads, so that they
/// are seen to race. False if it has none.
bool lowerWithUpdates(Lowering &Lowerer, const OMPExecutableDirective &Team) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(statementOf(Team));
  if (!Block || !isa<OMPParallelDirective>(Team) || Lowerer.unit().damage() ||
      llvm::none_of(Block->body(),
                    [&](const Stmt *Part) {
                      return concurrencyOfUpdate(Lowerer, Team, *Part).has_value();
                    }) ||
      containsPart(Block, llvm::IsaPred<LabelStmt>))
    return false;
  kernels::perThread(Lowerer, [&] {
    Lowerer.scoped([&] {
      for (const Stmt *Part : Block->body()) {
        const llvm::SaveAndRestore Place(Lowerer.Here, Lowerer.at(*Part));
        auto Lower = [&] { Lowerer.statement(Part); };
        if (auto Threads = concurrencyOfUpdate(Lowerer, Team, *Part))
          forEachMember(Lowerer, Level::Threads, threadCount(Team), Lower, std::move(Threads));
        else
          Lower();
      }
    });
  });
  return true;
}

void lowerOnHost(Lowering &Lowerer, const OMPExecutableDirective &Directive, bool OwnsRegion) {
  auto Body = [&] { lowerStatement(Lowerer, Directive, OwnsRegion); };
  if (auto Threads = concurrencyOfHostTeam(Lowerer, Directive))
    return forEachMember(Lowerer, Level::Threads, threadCount(Directive), Body, std::move(Threads));
  if (!reachesPart(Directive, usesDevice) && lowerWithUpdates(Lowerer, Directive))
    return;
  if (!isa<OMPParallelDirective>(Directive) || !reachesPart(Directive, usesDevice, isDoneOnce))
    return runOnce(Lowerer, Directive, Body);
  if (!reachesPart(Directive, isDoneOnce, usesDevice))
    return forEachMember(Lowerer, Level::Threads, threadCount(Directive), Body);
  Lowerer.opaque(ir::Obstacle::IndirectCall, "has threads that share work and each use the device")
      .Flags |= ir::Stmt::Unbounded;
  Body();
}

} // namespace

Value askMembers(Lowering &Lowerer, Level Level, Asked What) {
  auto Read = [&](llvm::StringRef Name) {
    return kernels::loadOr(slotOf(Level, Name), ir::integer(0));
  };
  return kernels::either(Lowerer, kernels::isSet(Read("known")),
                         What == Asked::Number ? Read("number") : Read("last") + ir::integer(1),
                         ir::unknown(ir::SizeType, Level == Level::Teams ? "teams" : "threads"));
}

void lowerExecution(Lowering &Lowerer, const OMPExecutableDirective &Directive, bool OwnsRegion) {
  const OpenMPDirectiveKind Kind = Directive.getDirectiveKind();
  if (const auto *Choice = dyn_cast<OMPMetaDirective>(&Directive))
    return Lowerer.statement(Choice->getIfStmt());
  if (isa<OMPAtomicDirective, OMPCriticalDirective>(Directive))
    return Lowerer.atomically([&] { Lowerer.statement(statementOf(Directive)); });
  // A barrier outside any construct may be in a function that a kernel calls.
  if (isa<OMPBarrierDirective>(Directive) &&
      (!Launch.empty() || llvm::none_of(Surroundings(Lowerer, Directive).around(),
                                        llvm::IsaPred<OMPExecutableDirective>)))
    Lowerer.emit(ir::StmtKind::Sync);

  const llvm::SaveAndRestore Outer(Launch);
  if (isOpenMPTargetExecutionDirective(Kind) || (isOpenMPTeamsDirective(Kind) && !Launch.empty()))
    Launch.push_back(&Directive);
  auto Run = [&](bool InRegion) {
    Launch.empty() ? lowerOnHost(Lowerer, Directive, InRegion)
                   : lowerOnDevice(Lowerer, Directive, InRegion);
  };
  if (OwnsRegion)
    return Run(true);
  // These copies are made before the region, whose figures count only what it uses of them.
  withPrivates(Lowerer, firstPrivatesOf(Lowerer, Directive), [&] {
    if (isa<OMPLoopDirective>(Directive))
      Lowerer.region(markHostLoop(Lowerer, Directive), ir::integer(0),
                     [&] { withPrivates(Lowerer, privatesOf(Directive), [&] { Run(true); }); });
    else
      withPrivates(Lowerer, privatesOf(Directive), [&] { Run(false); });
  });
}

} // namespace offload::frontend::models::openmp
