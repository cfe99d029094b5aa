//===- Pending.h - The commands that the host has not waited for ----------===//
//
// Each remembers the queues whose next command will come after it. A wait adds
// its waiter to those, or ends the command if the host is the waiter. Where it
// is not known which queue a name stands for, it is taken for any, so doubt only
// adds order.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/queues/Uses.h"

namespace offload::residency {

/// The queues that the tree makes.
class QueueNames {
public:
  /// Finds the arrays in which each element holds a queue of its own.
  explicit QueueNames(const ir::EffectTree &Tree);

  void add(const ir::NewQueue &Made) { Kinds[Made.Queue] = Made.Kind; }
  bool mayBeSame(const Expr &Left, const Expr &Right) const;
  /// Whether \p Queue is an element of an array of distinct queues.
  bool isElement(const Expr &Queue) const { return tableOf(Queue) != nullptr; }
  /// Whether the next command of \p Later may come after those that \p Earlier has now.
  bool mayFollow(const Expr &Later, const Expr &Earlier) const;
  /// Whether it certainly does.
  bool follows(const Expr &Later, const Expr &Earlier) const;

private:
  /// A runtime keeps the first few numbers as other names for its default queue.
  bool isKnown(const Expr &Queue) const {
    constexpr int64_t Reserved = 16;
    const auto Number = Queue.smallConstant();
    return Number ? *Number <= ir::DefaultQueue || *Number >= Reserved
                  : (Kinds.contains(Queue) && !Stored.contains(Queue)) || tableOf(Queue) ||
                        isArray(Queue);
  }
  /// A task's dependence on an array is a queue with that array's address for a name.
  bool isArray(const Expr &Queue) const {
    return Queue.is(ExprKind::Address) && Queue.operands().empty() && !Queue.loops() &&
           Tree.Objects[Queue.symbol()->Code].ElementBytes > 0;
  }

  /// The array of distinct queues that \p Queue is an element of, if any.
  const ir::Object *tableOf(const Expr &Queue) const;
  std::optional<ir::QueueKind> kindOf(const Expr &Queue) const;

  const ir::EffectTree &Tree;
  llvm::DenseMap<Expr, ir::QueueKind> Kinds;
  llvm::DenseMap<const ir::Object *, ir::QueueKind> Tables;
  llvm::DenseSet<Expr> Stored; ///< The queues that are also elements of an array.
};

struct PendingCommand {
  const Action *Does = nullptr;
  llvm::SmallVector<Expr, 2> Followers;
  /// Else it is pending on only some paths, or unseen code may have waited for it.
  bool IsCertain = true;
  LoopMask EarlierTrips = 0; ///< The open loops on an earlier trip of which it was queued.
};

class PendingCommands {
public:
  explicit PendingCommands(const QueueNames &Names) : Names(&Names) {}

  llvm::MutableArrayRef<PendingCommand> all() { return Commands; }
  bool empty() const { return Commands.empty(); }
  bool mayPrecede(const PendingCommand &Earlier, const Expr &Queue) const;
  bool allPrecede(const Expr &Queue) const;

  void enqueue(PendingCommand New);
  void wait(const ir::Wait &Edge);
  /// Something may have waited for all of them.
  void doubtAll();
  /// \p Queue now names another queue than it did.
  void rename(const Expr &Queue);
  /// What is pending after either of two paths.
  void join(PendingCommands Other);
  void addInDoubt(PendingCommands Other);
  /// Drops the commands that \p Earlier has too.
  void keepOnlyNewerThan(const PendingCommands &Earlier);

private:
  const QueueNames *Names;
  std::vector<PendingCommand> Commands;
};

} // namespace offload::residency
