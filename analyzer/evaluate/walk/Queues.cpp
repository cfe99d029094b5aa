// Queues, waits, and the teams of threads.

#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/ir/Walk.h"

namespace offload::evaluate {

using Storage = ir::Object::Storage;

/// The rest is the host's own work: evaluating arguments, and building temporaries.
static bool isCommand(const ir::Node &Subject) {
  if (const auto *Marked = Subject.as<ir::Region>())
    return Marked->OnDevice != 0;
  if (const auto *Touch = Subject.as<ir::Access>())
    return Touch->Bulk && (!Touch->Scalar || Touch->At.Target->Kind != Storage::Local);
  if (const auto *Made = Subject.as<ir::Alloc>())
    return Made->Target->Kind == Storage::Heap;
  if (const auto *Freed = Subject.as<ir::Free>())
    return Freed->Target && Freed->Target->Kind != Storage::Local;
  return Subject.as<ir::Transfer>() || Subject.as<ir::Map>() || Subject.as<ir::Prefetch>();
}

static void putOnQueue(llvm::MutableArrayRef<ir::Node> Nodes, const ir::Command &Queued) {
  for (ir::Node &Subject : Nodes) {
    if (isCommand(Subject))
      Subject.Queued = Subject.Queued.value_or(Queued);
    else if (!Subject.as<ir::Region>())
      for (ir::Block *Child : ir::children(Subject))
        putOnQueue(*Child, Queued);
  }
}

void QueueWalk::newQueue(const ir::Stmt &Subject) {
  const Expr Queue = Names.data("queue_" + llvm::Twine(Walk.Here.Line), Mem.loops(), Walk.Here);
  if (!Walk.InKernel)
    Walk.emit(ir::NewQueue{Queue, static_cast<ir::QueueKind>(Subject.Number)});
  if (Subject.Result >= 0)
    Walk.Variables.setLocal(Subject.Result, {Queue});
}

Flow QueueWalk::enqueue(const ir::Stmt &Subject) {
  const ir::Command Queued{Walk.Values.evaluate(Subject.Operands[0]).Sym,
                           Subject.has(ir::Stmt::StagesPageable)};
  const size_t First = Walk.Out->size();
  Flow Falls = Walk.Statements.run(Subject.Body);
  if (!Walk.InKernel)
    putOnQueue(llvm::MutableArrayRef(*Walk.Out).drop_front(First), Queued);
  return Falls;
}

void QueueWalk::wait(const ir::Stmt &Subject) {
  if (Walk.InKernel)
    return;
  ir::Wait Made{.Kind = static_cast<ir::WaitKind>(Subject.Number)};
  llvm::ArrayRef<ir::Value> Queues = Subject.Operands;
  if (Subject.has(ir::Stmt::ByQueue))
    Made.Waiter = Walk.Values.evaluate(Queues.consume_front()).Sym;
  if (!Queues.empty())
    Made.Awaited = Walk.Values.evaluate(Queues.front()).Sym;
  if (!Made.Waiter || Made.Waiter != Made.Awaited)
    Walk.emit(std::move(Made));
}

void QueueWalk::prefetch(const ir::Stmt &Subject) {
  const Value Pointer = Walk.Values.evaluate(Subject.Operands[0]);
  const Expr Bytes = Walk.Values.evaluate(Subject.Operands[1]).Sym;
  const Expr ToHost =
      Subject.Operands.size() > 2 ? Walk.Values.evaluate(Subject.Operands[2]).Sym : 0;
  if (Walk.InKernel || Objects.targets(Pointer).empty())
    return;
  auto Move = [&](ir::Direction Way) {
    ir::Block Moves;
    const llvm::SaveAndRestore Into(Walk.Out, &Moves);
    Walk.Accesses.forEachTarget(
        Pointer, {}, [&](const Place &At) { Walk.emit(ir::Prefetch{At.pointer(), Bytes, Way}); });
    return Moves;
  };
  const auto Usual = static_cast<ir::Direction>(Subject.Number);
  // A number that the runtime or an unseen caller gives is a device's.
  if (ToHost.loops() && !ToHost.hasData())
    Walk.emit(ir::Branch{ToHost, Move(ir::Direction::ToHost), Move(Usual)});
  else
    llvm::append_range(*Walk.Out, Move(ToHost == 1 ? ir::Direction::ToHost : Usual));
}

Flow QueueWalk::team(Arm Body) {
  const size_t First = Tree.Objects.size();
  Flow Falls = Body();
  for (ir::Object &Made : llvm::drop_begin(Tree.Objects, First))
    Made.PerThread |= Made.Kind == Storage::Local || Made.Kind == Storage::Heap;
  return Falls;
}

const ir::Concurrency *QueueWalk::threadsOf(const ir::Stmt &Loop) {
  const ir::Concurrency *Own = Loop.Threads.get();
  return Own ? Nests
                   .try_emplace({Walk.frame().Running, Own->DirectiveEnd.Begin, Own->HasGroups,
                                 Own->Redundant},
                                Own)
                   .first->second
             : nullptr;
}

static void dropPossibleWaits(ir::Block &Nodes) {
  std::erase_if(Nodes, [](const ir::Node &Subject) {
    return Subject.as<ir::Wait>() && Subject.as<ir::Wait>()->Kind == ir::WaitKind::Possible;
  });
  for (ir::Node &Subject : Nodes)
    for (ir::Block *Child : ir::children(Subject))
      dropPossibleWaits(*Child);
}

void dropIdleWaits(ir::Block &Body) {
  bool HasCommands = false, HasWaits = false;
  ir::walk(Body, [&](ir::Path At) {
    HasCommands |= At.back()->Queued.has_value();
    HasWaits |= At.back()->as<ir::Wait>() != nullptr;
    return !HasCommands;
  });
  if (HasWaits && !HasCommands)
    dropPossibleWaits(Body);
}

} // namespace offload::evaluate
