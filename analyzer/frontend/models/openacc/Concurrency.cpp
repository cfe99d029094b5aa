//===- Concurrency.cpp - What OpenACC lets run at the same time -----------===//

#include "analyzer/frontend/models/openacc/Concurrency.h"
#include "analyzer/frontend/models/directives/Sharing.h"

namespace offload::frontend::models::openacc {

using namespace clang;
using namespace directives;
using namespace kernels;
using enum ir::WaitKind;
using ir::Value;

namespace {

/// The queue of an `async` with no number.
constexpr int64_t UnnumberedQueue = FirstNumberedQueue - 1;

template <class... Wanted> bool hasClause(const OpenACCConstructStmt &Source) {
  return llvm::any_of(Source.clauses(), llvm::IsaPred<Wanted...>);
}

template <class Wanted> auto clausesOf(const OpenACCConstructStmt &Source) {
  return llvm::map_range(llvm::make_filter_range(Source.clauses(), llvm::IsaPred<Wanted>),
                         llvm::CastTo<Wanted>);
}

Value queueNumbered(Lowering &Lowerer, Value Number) {
  return Lowerer.save(Lowerer.convert(std::move(Number), ir::SizeType) +
                      ir::integer(FirstNumberedQueue));
}

/// A number below zero may ask for no queue at all.
void waitIfSynchronous(Lowering &Lowerer, const Value &Queue) {
  Lowerer.branch(ir::derived(ir::Op::Less, ir::BoolType, {Queue, ir::integer(FirstNumberedQueue)}),
                 [&] { hostWaits(Lowerer, Possible); });
}

/// The host, or else \p Waiter, waits for the queues with these \p Numbers; for all if there are
/// none.
void waitFor(Lowering &Lowerer, const Value &Waiter, llvm::ArrayRef<clang::Expr *> Numbers) {
  auto Emit = [&](Value Awaited) {
    Waiter ? queueWaits(Lowerer, Explicit, Waiter, std::move(Awaited))
           : hostWaits(Lowerer, Explicit, std::move(Awaited));
  };
  if (Numbers.empty())
    Emit({});
  for (const clang::Expr *Number : Numbers)
    Emit(queueNumbered(Lowerer, Lowerer.value(Number)));
}

bool hidesOrder(const Stmt &Part) {
  const auto *Construct = dyn_cast<OpenACCConstructStmt>(&Part);
  if (!Construct)
    return hidesSharing(Part);
  return llvm::any_of(clausesOf<OpenACCReductionClause>(*Construct), [](const auto *Clause) {
    return llvm::any_of(Clause->getVarList(),
                        [](const clang::Expr *Item) { return !isPlainScalar(*Item); });
  });
}

template <class... Wanted> bool isListed(const Stmt &Part, const VarDecl &Variable) {
  const auto *Construct = dyn_cast<OpenACCConstructStmt>(&Part);
  return Construct && llvm::any_of(Construct->clauses(), [&](const OpenACCClause *Clause) {
           return isa<Wanted...>(Clause) &&
                  llvm::any_of(cast<OpenACCClauseWithVarList>(Clause)->getVarList(),
                               [&](const clang::Expr *Item) {
                                 return isPlainScalar(*Item) && rootOf(*Item) == &Variable;
                               });
         });
}

/// A loop over the gangs of a `parallel` construct. Gangs never wait for each other.
bool isOverGangs(const Stmt &Part) {
  const auto *Loop = dyn_cast<OpenACCLoopConstruct>(&Part);
  return Loop && Loop->getParentComputeConstructKind() == OpenACCDirectiveKind::Parallel &&
         !hasClause<OpenACCSeqClause, OpenACCAutoClause>(*Loop) &&
         (hasClause<OpenACCGangClause>(*Loop) ||
          !hasClause<OpenACCWorkerClause, OpenACCVectorClause>(*Loop));
}

bool asksForOneGang(const ASTContext &Context, const Stmt &Part) {
  const auto *Construct = dyn_cast<OpenACCConstructStmt>(&Part);
  return Construct &&
         llvm::any_of(clausesOf<OpenACCNumGangsClause>(*Construct), [&](const auto *Clause) {
           const auto Count = Clause->getIntExprs().front()->getIntegerConstantExpr(Context);
           return Count && Count->isOne();
         });
}

std::optional<ir::Concurrency> concurrencyOf(Lowering &Lowerer,
                                             const OpenACCConstructStmt &Source) {
  // A compiler runs an inner loop that names no level in order, once it has used up the levels.
  auto IsLoop = [](const Stmt *Outer) {
    return isa<OpenACCLoopConstruct, OpenACCCombinedConstruct>(Outer);
  };
  if (reachesPart(Source, hidesOrder) ||
      (isa<OpenACCLoopConstruct>(Source) &&
       !hasClause<OpenACCGangClause, OpenACCWorkerClause, OpenACCVectorClause>(Source) &&
       llvm::any_of(Surroundings(Lowerer, Source).around(), IsLoop)))
    return std::nullopt;
  // Any scalar that no data clause names is each gang's own.
  ir::Concurrency Threads;
  findSharedScalars(
      Lowerer, Source,
      [&](const VarDecl &Variable) {
        return isListed<OpenACCCopyClause, OpenACCCopyOutClause, OpenACCPresentClause>(Source,
                                                                                       Variable) &&
               Variable.getType()->isArithmeticType() &&
               !containsPart(&Source, [&](const Stmt &Part) {
                 return isListed<OpenACCReductionClause, OpenACCPrivateClause>(Part, Variable);
               });
      },
      Threads);
  if (llvm::any_of(Threads.SharedScalars,
                   std::mem_fn(&ir::Concurrency::SharedScalar::AssignedOnce)))
    Threads.DirectiveEnd = {};
  if (isOverGangs(Source) &&
      llvm::none_of(Surroundings(Lowerer, Source).around(), [&](const Stmt *Outer) {
        return IsLoop(Outer) || asksForOneGang(Lowerer.context(), *Outer);
      }))
    joinPhase(Lowerer, Source, isOverGangs, Threads);
  return Threads;
}

/// The number of gangs that each run all of \p Source, since it shares out no loop.
const clang::Expr *redundantGangs(const OpenACCConstructStmt &Source) {
  const auto Counts = clausesOf<OpenACCNumGangsClause>(Source);
  if (Source.getDirectiveKind() != OpenACCDirectiveKind::Parallel || Counts.empty() ||
      (*Counts.begin())->getIntExprs().size() != 1 ||
      reachesPart(Source, llvm::IsaPred<OpenACCLoopConstruct>))
    return nullptr;
  return (*Counts.begin())->getIntExprs().front();
}

/// Gives the last of the \p Depth parallel loops of \p Nest the size that `vector_length` asks for.
void prescribeGroups(Lowering &Lowerer, const OpenACCConstructStmt &Source, unsigned Depth,
                     ir::Stmts &Nest) {
  const auto Lengths = clausesOf<OpenACCVectorLengthClause>(Source);
  const auto Length =
      Lengths.empty() ? std::nullopt
                      : (*Lengths.begin())->getIntExpr()->getIntegerConstantExpr(Lowerer.context());
  // With workers, or with the lanes on an inner loop, a group is more than this loop shows.
  if (!Length || hasClause<OpenACCNumWorkersClause, OpenACCWorkerClause>(Source) ||
      containsPart(&Source, llvm::IsaPred<OpenACCLoopConstruct>))
    return;
  auto Visit = [&](auto &Self, ir::Stmts &Body) -> void {
    for (ir::Stmt &Statement : Body) {
      const bool Counts = Depth > 0 && Statement.Kind == ir::StmtKind::Loop &&
                          Statement.has(ir::Stmt::DeclaredParallel);
      if (Counts && --Depth == 0)
        llvm::append_values(Statement.Operands, ir::integer(Length->getExtValue()), ir::integer(0));
      Self(Self, Statement.Body);
    }
  };
  Visit(Visit, Nest);
}

} // namespace

void lowerThreads(Lowering &Lowerer, const OpenACCConstructStmt &Source, const Stmt *Body,
                  unsigned Depth) {
  auto Lower = [&] { Lowerer.associatedStatement(Body, Depth); };
  if (Depth > 0) {
    ir::Stmts Nest = Lowerer.build(
        [&] { markConcurrent(Lowerer, concurrencyOf(Lowerer, Source), Depth, Lower); });
    prescribeGroups(Lowerer, Source, Depth, Nest);
    return Lowerer.append(std::move(Nest));
  }
  const clang::Expr *Gangs = redundantGangs(Source);
  if (!Gangs)
    return isa<OpenACCComputeConstruct>(Source) ? perThread(Lowerer, Lower) : Lower();
  Lowerer.parallelFor(
      ir::integer(0), Lowerer.save(Lowerer.convert(Lowerer.value(Gangs), ir::SizeType)),
      [&](const Value &) { Lower(); }, ir::integer(1));
  if (!reachesPart(Source, hidesOrder))
    markConcurrent(Lowerer, {.Redundant = true});
}

bool lowerInQueueOrder(Lowering &Lowerer, const Stmt &Part) {
  const auto *Source = dyn_cast<OpenACCConstructStmt>(&Part);
  if (!Source)
    return lowerConstruct(Lowerer, Part);
  Value Queue;
  bool IsNumbered = false;
  for (const auto *Async : clausesOf<OpenACCAsyncClause>(*Source)) {
    IsNumbered = Async->hasIntExpr();
    Queue = IsNumbered ? queueNumbered(Lowerer, Lowerer.value(Async->getIntExpr()))
                       : ir::integer(UnnumberedQueue);
  }
  for (const auto *Wait : clausesOf<OpenACCWaitClause>(*Source))
    waitFor(Lowerer, Queue,
            Wait->getLParenLoc().isValid() ? Wait->getQueueIdExprs()
                                           : llvm::ArrayRef<clang::Expr *>());
  if (const auto *Wait = dyn_cast<OpenACCWaitConstruct>(Source))
    waitFor(Lowerer, Queue,
            Wait->getLParenLoc().isValid() ? Wait->getQueueIdExprs()
                                           : llvm::ArrayRef<clang::Expr *>());
  if (!Queue)
    return lowerConstruct(Lowerer, Part);

  ir::Stmts Built = Lowerer.build([&] { lowerConstruct(Lowerer, Part); });
  // Of a data construct, only the copies at its two ends are queued.
  for (ir::Stmt &Statement : Built) {
    const bool IsOwn =
        !isa<OpenACCDataConstruct>(Source) || Statement.Where.Begin == Lowerer.at(Part).Begin;
    ir::Stmts One;
    One.push_back(std::move(Statement));
    if (IsOwn && One.front().Kind != ir::StmtKind::Assign &&
        One.front().Kind != ir::StmtKind::Declare)
      enqueue(Lowerer, Queue, std::move(One));
    else
      Lowerer.append(std::move(One));
  }
  if (IsNumbered)
    waitIfSynchronous(Lowerer, Queue);
  return true;
}

Model perhapsQueued(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) {
    if (!Site.name().ends_with("_async") || Site.size() == 0)
      return Lower(Site);
    const Value Queue = queueNumbered(Site.Lowerer, Site.scalars().back());
    Outcome Result;
    enqueue(Site.Lowerer, Queue, Site.Lowerer.build([&] { Result = Lower(Site); }));
    waitIfSynchronous(Site.Lowerer, Queue);
    return Result;
  };
}

void addWaits(Registry &Into) {
  Into.add({"acc_wait", "acc_wait_all", "acc_async_wait", "acc_async_wait_all"}, [](Call &Site) {
    hostWaits(Site.Lowerer, Explicit,
              Site.size() ? queueNumbered(Site.Lowerer, Site.scalar(0)) : Value());
    return Nothing;
  });
  // ([awaited, ]waiter)
  Into.add({"acc_wait_async", "acc_wait_all_async"}, [](Call &Site) -> Outcome {
    if (Site.size() == 0)
      return std::nullopt;
    const Value Awaited = Site.size() > 1 ? queueNumbered(Site.Lowerer, Site.scalar(0)) : Value();
    queueWaits(Site.Lowerer, Explicit, queueNumbered(Site.Lowerer, Site.scalar(Site.size() - 1)),
               Awaited);
    return Nothing;
  });
  Into.add({"acc_async_test", "acc_async_test_all", "acc_wait_any", "acc_set_default_async"},
           [](Call &Site) {
             hostWaits(Site.Lowerer, Possible);
             return Site.unknownResult();
           });
}

} // namespace offload::frontend::models::openacc
