//===- Pending.cpp - The commands that the host has not waited for --------===//

#include "analyzer/residency/queues/Pending.h"

namespace offload::residency {

/// The oldest are forgotten, which keeps the work linear in a program that never waits.
static constexpr size_t MostPending = 64;

static void addFollower(PendingCommand &Earlier, const Expr &Queue) {
  if (!llvm::is_contained(Earlier.Followers, Queue))
    Earlier.Followers.push_back(Queue);
}

bool QueueNames::mayBeSame(const Expr &Left, const Expr &Right) const {
  return Left == Right || !isKnown(Left) || !isKnown(Right);
}

bool QueueNames::follows(const Expr &Later, const Expr &Earlier) const {
  auto Blocks = [&](const Expr &Queue) { return Kinds.lookup(Queue) == ir::QueueKind::Blocking; };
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
  Other.doubtAll();
  Commands.insert(Commands.begin(), Other.Commands.begin(), Other.Commands.end());
}

} // namespace offload::residency
