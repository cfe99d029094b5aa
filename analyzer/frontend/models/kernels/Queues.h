//===- Queues.h - Commands, waits and concurrent loops --------------------===//
//
// ir/Annotations.h says what a queue is. A model names its queues by the values
// of its own handles, or by constants from FirstNumberedQueue on.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Call.h"

namespace offload::frontend::models::kernels {

constexpr int64_t FirstNumberedQueue = 1024;

inline ir::Value numberedQueue(int64_t Number) { return ir::integer(Number, ir::PointerType); }
ir::Value newQueue(Lowering &Lowerer, ir::QueueKind Kind);
/// The kernels and copies of \p Commands go on \p Queue.
ir::Stmt &enqueue(Lowering &Lowerer, ir::Value Queue, ir::Stmts Commands);
/// Puts the region that was just emitted on \p Queue.
void enqueueLaunch(Lowering &Lowerer, ir::Value Queue);
/// Without \p Awaited, they wait for every queue.
void hostWaits(Lowering &Lowerer, ir::WaitKind Kind, ir::Value Awaited = {});
void queueWaits(Lowering &Lowerer, ir::WaitKind Kind, ir::Value Waiter, ir::Value Awaited = {});

/// Says of the nest of parallel loops that was just emitted that threads run it at once.
void markConcurrent(Lowering &Lowerer, ir::Concurrency Threads);
/// The same for the first \p Depth loops of \p Body that are declared parallel.
void markConcurrent(Lowering &Lowerer, std::optional<ir::Concurrency> Threads, unsigned Depth,
                    Builder Body);
/// Each thread that runs \p Body has its own of the objects that it makes.
void perThread(Lowering &Lowerer, Builder Body);

/// The lanes of NVIDIA's warps, and of AMD's widest wavefronts.
constexpr unsigned WarpLanes = 32, WavefrontLanes = 64;

} // namespace offload::frontend::models::kernels
