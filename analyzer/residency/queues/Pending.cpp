//===- Pending.cpp - The commands that the host has not waited for --------===//

#include "analyzer/residency/queues/Pending.h"
#include "analyzer/ir/Walk.h"

namespace offload::residency {

/// The oldest are forgotten, which keeps the work linear in a program that never waits.
static constexpr size_t MostPending = 64;

static void addFollower(PendingCommand &Earlier, const Expr &Queue) {
  if (!llvm::is_contained(Earlier.Followers, Queue))
    Earlier.Followers.push_back(Queue);
}

QueueNames::QueueNames(const ir::EffectTree &Tree) : Tree(Tree) {
  llvm::DenseMap<Expr, ir::QueueKind> Made;
  llvm::DenseSet<const ir::Object *> Spoilt;
  llvm::DenseMap<Expr, const ir::Object *> Homes;
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto *New = At.back()->as<ir::NewQueue>())
      Made[New->Queue] = New->Kind;
    if (const auto *Skipped = At.back()->as<ir::Opaque>())
      Spoilt.insert_range(Skipped->Writes);
    const auto *Touch = At.back()->as<ir::Access>();
    // A container clears its elements before they are made.
    if (!Touch || !Touch->Write || (Touch->Value == 0 && !Tables.contains(Touch->At.Target)))
      return !At.back()->Queued;
    const ir::Object *Array = Touch->At.Target;
    const auto Queue = Made.find(Touch->Value);
    if (Queue == Made.end()) {
      Spoilt.insert(Array);
    } else if (!Touch->Scalar) {
      const auto [Home, IsFirst] = Homes.try_emplace(Touch->Value, Array);
      if (!IsFirst || (Touch->At.Offset.loops() & ~Touch->Value.loops()) ||
          Tables.try_emplace(Array, Queue->second).first->second != Queue->second)
        Spoilt.insert_range(std::array{Array, Home->second});
    }
    return false;
  });
  for (const ir::Object *Array : Spoilt)
    Tables.erase(Array);
  // Only a queue that is made on each trip of a loop is lost in its array.
  for (const auto &[Queue, Array] : Homes)
    if (Queue.loops())
      Stored.insert(Queue);
    else
      Tables.erase(Array);
}

const ir::Object *QueueNames::tableOf(const Expr &Queue) const {
  if (!Queue.is(ExprKind::Address) || Queue.operands().size() != 1)
    return nullptr;
  const ir::Object *Table = Tree.Objects[Queue.symbol()->Code].Table;
  return Tables.contains(Table) ? Table : nullptr;
}

std::optional<ir::QueueKind> QueueNames::kindOf(const Expr &Queue) const {
  if (const ir::Object *Table = tableOf(Queue))
    return Tables.at(Table);
  return Kinds.contains(Queue) ? std::optional(Kinds.at(Queue)) : std::nullopt;
}

bool QueueNames::mayBeSame(const Expr &Left, const Expr &Right) const {
  if (tableOf(Left) && tableOf(Left) == tableOf(Right))
    return (Left.operand(0) - Right.operand(0)).smallConstant().value_or(0) == 0;
  return Left == Right || !isKnown(Left) || !isKnown(Right);
}

bool QueueNames::follows(const Expr &Later, const Expr &Earlier) const {
  auto Blocks = [&](const Expr &Queue) { return kindOf(Queue) == ir::QueueKind::Blocking; };
  return Later == Earlier || (Later == ir::DefaultQueue && Blocks(Earlier)) ||
         (Earlier == ir::DefaultQueue && Blocks(Later));
}

bool QueueNames::mayFollow(const Expr &Later, const Expr &Earlier) const {
  return mayBeSame(Later, Earlier) || follows(Later, Earlier);
}

bool PendingCommands::mayPrecede(const PendingCommand &Earlier, const Expr &Queue) const {
  return llvm::any_of(Earlier.Followers,
                      [&](const Expr &Follower) { return Names->mayFollow(Queue, Follower); });
}

bool PendingCommands::allPrecede(const Expr &Queue) const {
  return llvm::all_of(Commands, [&](const PendingCommand &Earlier) {
    return Earlier.IsCertain && Names->follows(Queue, Earlier.Followers.front());
  });
}

void PendingCommands::enqueue(PendingCommand New) {
  for (PendingCommand &Earlier : Commands)
    if (mayPrecede(Earlier, New.Followers.front()))
      addFollower(Earlier, New.Followers.front());
  llvm::erase_if(Commands, [&](const PendingCommand &Old) { return Old.Does == New.Does; });
  if (Commands.size() >= MostPending)
    Commands.erase(Commands.begin());
  Commands.push_back(std::move(New));
}

void PendingCommands::wait(const ir::Wait &Edge) {
  auto IsAwaited = [&](const PendingCommand &Earlier) {
    return !Edge.Awaited || mayPrecede(Earlier, *Edge.Awaited);
  };
  if (!Edge.Waiter)
    return llvm::erase_if(Commands, IsAwaited);
  for (PendingCommand &Earlier : Commands)
    if (IsAwaited(Earlier))
      addFollower(Earlier, *Edge.Waiter);
}

void PendingCommands::doubtAll() {
  for (PendingCommand &Earlier : Commands)
    Earlier.IsCertain = false;
}

void PendingCommands::rename(const Expr &Queue) {
  // No queue has this name, so only a wait on one that is not known finds the old commands.
  const Expr Retired = INT64_MIN;
  for (PendingCommand &Earlier : Commands)
    llvm::replace(Earlier.Followers, Queue, Retired);
}

void PendingCommands::join(PendingCommands Other) {
  for (PendingCommand &Own : Commands) {
    const auto Same = std::ranges::find(Other.Commands, Own.Does, &PendingCommand::Does);
    Own.IsCertain &= Same != Other.Commands.end() && Same->IsCertain;
    if (Same == Other.Commands.end())
      continue;
    Own.EarlierTrips |= Same->EarlierTrips;
    for (const Expr &Follower : Same->Followers)
      addFollower(Own, Follower);
    Other.Commands.erase(Same);
  }
  addInDoubt(std::move(Other));
}

void PendingCommands::addInDoubt(PendingCommands Other) {
  Other.doubtAll();
  Commands.insert(Commands.begin(), Other.Commands.begin(), Other.Commands.end());
}

void PendingCommands::keepOnlyNewerThan(const PendingCommands &Earlier) {
  llvm::erase_if(Commands, [&](const PendingCommand &Own) {
    return llvm::is_contained(llvm::map_range(Earlier.Commands, std::mem_fn(&PendingCommand::Does)),
                              Own.Does);
  });
}

} // namespace offload::residency
