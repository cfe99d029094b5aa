#include "analyzer/frontend/models/kernels/Queues.h"

namespace offload::frontend::models::kernels {

using ir::Value;
using Kind = ir::StmtKind;

Value newQueue(Lowering &Lowerer, ir::QueueKind Which) {
  ir::Stmt &Made = Lowerer.emit(Kind::NewQueue);
  Made.Number = static_cast<int64_t>(Which);
  return Lowerer.resultOf(Made, ir::PointerType);
}

ir::Stmt &enqueue(Lowering &Lowerer, Value Queue, ir::Stmts Commands) {
  ir::Stmt &Made = Lowerer.emit(Kind::Enqueue, ir::operands(std::move(Queue)));
  Made.Body = std::move(Commands);
  return Made;
}

void enqueueLaunch(Lowering &Lowerer, Value Queue) {
  // Inside a library, a launch leaves no region.
  if (Lowerer.output().InLibrary)
    return;
  ir::Stmt &Last = Lowerer.lastStatement();
  ir::Stmt Around{.Kind = Kind::Enqueue,
                  .Statement = Last.Statement,
                  .Where = Last.Where,
                  .Operands = ir::operands(std::move(Queue))};
  Around.Body.push_back(std::move(Last));
  Last = std::move(Around);
}

void hostWaits(Lowering &Lowerer, ir::WaitKind Why, Value Awaited) {
  ir::Stmt &Made = Lowerer.emit(Kind::Wait);
  Made.Number = static_cast<int64_t>(Why);
  if (Awaited)
    Made.Operands.push_back(std::move(Awaited));
}

void queueWaits(Lowering &Lowerer, ir::WaitKind Why, Value Waiter, Value Awaited) {
  hostWaits(Lowerer, Why, std::move(Awaited));
  ir::Stmt &Made = Lowerer.lastStatement();
  Made.Flags |= ir::Stmt::ByQueue;
  Made.Operands.insert(Made.Operands.begin(), std::move(Waiter));
}

/// A summary gives each loop a copy, so the place is what tells that they belong together.
static std::shared_ptr<ir::Concurrency> placed(const Lowering &Lowerer, ir::Concurrency Threads) {
  if (!Threads.DirectiveEnd) {
    Threads.DirectiveEnd = Lowerer.Here;
    Threads.DirectiveEnd.InMacro = true; // No clause can be added there.
  }
  return std::make_shared<ir::Concurrency>(std::move(Threads));
}

void markConcurrent(Lowering &Lowerer, ir::Concurrency Threads) {
  const auto Shared = placed(Lowerer, std::move(Threads));
  for (ir::Stmt *Loop = &Lowerer.lastStatement(); Loop && Loop->Kind == Kind::ParallelFor;
       Loop = Loop->Body.size() == 1 ? Loop->Body.data() : nullptr)
    Loop->Threads = Shared;
}

static void markLoops(ir::Stmts &Nest, unsigned &Left,
                      const std::shared_ptr<ir::Concurrency> &Threads) {
  for (ir::Stmt &Statement : Nest) {
    if (Left == 0)
      return;
    if (Statement.Kind == Kind::Loop && Statement.has(ir::Stmt::DeclaredParallel)) {
      Statement.Threads = Threads;
      --Left;
    }
    markLoops(Statement.Body, Left, Threads);
  }
}

void markConcurrent(Lowering &Lowerer, std::optional<ir::Concurrency> Threads, unsigned Depth,
                    Builder Body) {
  if (!Threads)
    return Body();
  ir::Stmts Nest = Lowerer.build(Body);
  markLoops(Nest, Depth, placed(Lowerer, std::move(*Threads)));
  Lowerer.append(std::move(Nest));
}

void perThread(Lowering &Lowerer, Builder Body) {
  ir::Stmts Built = Lowerer.build(Body);
  ir::Stmt &Made = Lowerer.emit(Kind::Block);
  Made.Flags = ir::Stmt::Team;
  Made.Body = std::move(Built);
}

} // namespace offload::frontend::models::kernels
