// Streams and events, as queues.

#include "analyzer/frontend/models/cuda/Streams.h"

namespace offload::frontend::models::cuda {

using namespace clang;
using enum ir::WaitKind;
using ir::Value;

namespace {

bool isStream(QualType Ty) {
  return Ty->isPointerType() && className(Ty->getPointeeType()).contains_insensitive("stream");
}

/// (&stream[, flags[, priority]]) or (&event[, flags])
Outcome create(Call &Site) {
  using enum ir::QueueKind;
  clang::Expr::EvalResult Flags;
  const clang::Expr *Given = Site.size() > 1 ? Site.expression(1) : nullptr;
  const bool NonBlocking =
      Given && Given->EvaluateAsInt(Flags, Site.Lowerer.context()) && Flags.Val.getInt()[0];
  const Value Place = Site.scalar(0);
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'");
  Site.Lowerer.assign(Place, newQueue(Site.Lowerer, Site.name().contains("Event") ? Event
                                                    : NonBlocking                 ? Independent
                                                                                  : Blocking));
  return Nothing;
}

/// (), (stream) or (event)
Outcome synchronise(Call &Site) {
  const Value Awaited = Site.size() ? Site.scalar(0) : Value();
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'");
  hostWaits(Site.Lowerer, Explicit, Awaited);
  return Nothing;
}

/// (event, stream) to record, or (stream, event) to wait: the first waits for the second.
Outcome link(Call &Site) {
  const Value Waiter = Site.scalar(0);
  const Value Awaited = Site.size() > 1 ? Site.scalar(1) : numberedQueue(ir::DefaultQueue);
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'");
  queueWaits(Site.Lowerer, Site.name().contains("Record") ? Implied : Explicit, Waiter, Awaited);
  return Nothing;
}

/// (pointer, bytes, device, stream), where a device below zero is the host. Since CUDA 13 it is
/// (pointer, bytes, location, flags, stream).
Outcome prefetch(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Pointer = Site.scalar(0), Bytes = sizeArgument(Site, 1);
  if (Site.name().contains("Advise")) {
    Lowerer.emit(ir::StmtKind::Prefetch, {Pointer, Bytes}).Number =
        static_cast<int64_t>(ir::Direction::BySpaces);
    return Nothing;
  }
  // A cudaMemLocation begins with its kind, and those from 2 on are the host's.
  const Value ToHost = Lowerer.save(
      Site.type(2)->isRecordType()
          ? ir::derived(ir::Op::Less, ir::BoolType,
                        {ir::integer(1, ir::IntType), ir::load(Site.address(2), ir::IntType)})
          : ir::derived(ir::Op::Less, ir::BoolType, {Site.scalar(2), ir::integer(0, ir::IntType)}));
  const Value Stream = streamOf(Site);
  enqueue(Lowerer, Stream, Lowerer.build([&] {
    Lowerer.emit(ir::StmtKind::Prefetch, {Pointer, Bytes, ToHost}).Number =
        static_cast<int64_t>(ir::Direction::ToDevice);
  }));
  return Nothing;
}

} // namespace

Value streamOf(Call &Site) {
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    if (Index < Site.Callee->getNumParams() &&
        isStream(Site.Callee->getParamDecl(Index)->getType()))
      return Site.scalar(Index);
  return numberedQueue(ir::DefaultQueue);
}

Model onStream(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) {
    Lowering &Lowerer = Site.Lowerer;
    for (const size_t Index : llvm::seq(givenArguments(Site)))
      Site.operand(Index);
    const Value Stream = streamOf(Site);
    const bool IsAsynchronous = Site.name().contains("Async");
    Outcome Result;
    ir::Stmt &Made = enqueue(Lowerer, Stream, Lowerer.build([&] { Result = Lower(Site); }));
    if (IsAsynchronous)
      Made.Flags |= ir::Stmt::StagesPageable;
    else // A fill blocks only for some kinds of memory.
      hostWaits(Lowerer, Site.name().contains("Memset") ? Possible : Implied, Stream);
    return Result;
  };
}

void addStreams(Registry &Into) {
  addRuntimeCalls(Into,
                  "StreamCreate StreamCreateWithFlags StreamCreateWithPriority EventCreate "
                  "EventCreateWithFlags",
                  create);
  addRuntimeCalls(Into, "DeviceSynchronize ThreadSynchronize StreamSynchronize EventSynchronize",
                  synchronise);
  addRuntimeCalls(Into, "EventRecord EventRecordWithFlags StreamWaitEvent", link);
  addRuntimeCalls(Into, "MemPrefetchAsync MemPrefetchAsync_v2 MemAdvise MemAdvise_v2", prefetch);
  addRuntimeCalls(Into, "Free FreeHost HostFree", releaseWhenIdle);
  addRuntimeCalls(Into, "FreeAsync", onStream(release));
  // Some runtimes finish a stream's work before they destroy it.
  addRuntimeCalls(Into, "StreamDestroy", [](Call &Site) {
    hostWaits(Site.Lowerer, Possible, Site.scalar(0));
    return askRuntime(Site);
  });
}

} // namespace offload::frontend::models::cuda
