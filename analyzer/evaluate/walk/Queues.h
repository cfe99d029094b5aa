//===- Queues.h - Queues, waits, and the teams of threads -----------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

namespace offload::evaluate {

class QueueWalk : WalkPart {
public:
  explicit QueueWalk(Evaluator &Walk) : WalkPart(Walk) {}

  void newQueue(const ir::Stmt &Subject);
  Flow enqueue(const ir::Stmt &Subject);
  void wait(const ir::Stmt &Subject);
  void prefetch(const ir::Stmt &Subject);
  /// Walks \p Body, which each thread of a team runs.
  Flow team(Arm Body);
  /// The same pointer for all the loops of one launch or directive.
  const ir::Concurrency *threadsOf(const ir::Stmt &Loop);

private:
  std::map<std::tuple<const void *, unsigned, bool, bool>, const ir::Concurrency *> Nests;
};

/// Host constructs wait for deferred tasks in case there are any. A tree with no commands is left
/// without such waits.
void dropIdleWaits(ir::Block &Body);

} // namespace offload::evaluate
