#include "analyzer/polyhedral/nest/TreeIndex.h"

namespace offload::polyhedral {

TreeIndex::TreeIndex(const ir::EffectTree &Tree) { index(Tree.Body, nullptr); }

void TreeIndex::index(const ir::Block &Nodes, const ir::Node *Loop) {
  for (const ir::Node &Node : Nodes) {
    if (Node.as<ir::Work>())
      continue;
    const unsigned Position = Next++;
    noteUses(Node, Position);
    if (Node.as<ir::Loop>() || Node.as<ir::Alloc>())
      Parents[&Node] = Loop;
    for (const ir::Block *Child : ir::children(Node))
      index(*Child, Node.as<ir::Loop>() ? &Node : Loop);
    Stretches[&Node] = {Position, Next - 1};
  }
}

void TreeIndex::noteUses(const ir::Node &Subject, unsigned Position) {
  if (const auto *Touch = Subject.as<ir::Access>(); Touch && !Touch->Write) {
    ByObject[Touch->At.Target].Reads.push_back(Position);
  } else if (const auto *Hidden = Subject.as<ir::Opaque>()) {
    Obstacles.push_back(&Subject);
    for (const ir::Object *Target : Hidden->Reads)
      ByObject[Target].Reads.push_back(Position);
  } else if (const auto *Copy = Subject.as<ir::Transfer>()) {
    ByObject[Copy->From.Target].Reads.push_back(Position);
    ByObject[Copy->From.Target].Copied = true;
  } else if (const auto *Mapped = Subject.as<ir::Map>()) {
    ByObject[Mapped->At.Target].Copied = true;
    if (Mapped->Request->From || Mapped->Request->Tracked)
      ByObject[Mapped->At.Target].LastCopyBack = Position;
  } else if (const auto *Made = Subject.as<ir::Alloc>()) {
    if (Uses &Uses = ByObject[Made->Target]; !Uses.Allocation)
      Uses.Allocation = &Subject;
  }
}

bool TreeIndex::isAllocatedIn(const ir::Object &Target, ir::Path Subject) const {
  const auto Found = ByObject.find(&Target);
  return Found != ByObject.end() && Found->second.Allocation &&
         stretchOf(Subject).holds(stretchOf(Found->second.Allocation).First);
}

const ir::Node *TreeIndex::repeatedAllocation(const ir::Object &Target, ir::Path Subject) const {
  if (!isAllocatedIn(Target, Subject))
    return nullptr;
  const ir::Node *Allocation = ByObject.at(&Target).Allocation;
  const ir::Node *Loop = Parents.lookup(Allocation);
  return Loop && stretchOf(Subject).holds(stretchOf(Loop).First) ? Allocation : nullptr;
}

/// What a function is handed counts whatever its callers do with it.
bool TreeIndex::comesFromCaller(const ir::Object &Target, ir::Path Subject) const {
  while (!Subject.empty() && !Subject.back()->as<ir::Call>())
    Subject = Subject.drop_back();
  return !Subject.empty() && !isAllocatedIn(Target, Subject);
}

bool TreeIndex::isScratch(const ir::Object &Target, ir::Path Subject) const {
  const auto Found = ByObject.find(&Target);
  return Found != ByObject.end() && Found->second.Allocation && !Found->second.Copied &&
         !Target.Escapes && !comesFromCaller(Target, Subject);
}

bool TreeIndex::isLiveAfter(const ir::Object &Target, ir::Path Subject, bool NeedsOldValues) const {
  if (Target.AddressSpace == ir::Space::Group)
    return false;
  if (Target.Escapes || comesFromCaller(Target, Subject))
    return true;
  const auto Found = ByObject.find(&Target);
  if (Found == ByObject.end())
    return false;
  const auto &[Reads, LastCopyBack, Allocation, Copied] = Found->second;
  const Stretch Own = stretchOf(Subject);
  if (!Reads.empty() && Reads.back() > Own.Last)
    return true;

  // The outermost loop that keeps the object from trip to trip runs earlier code again.
  const unsigned Born = Allocation ? stretchOf(Allocation).First : 0;
  const ir::Path Around = pathAround(Subject);
  const auto *Keeper = llvm::find_if(Around, [&](const ir::Node *Node) {
    return Node->as<ir::Loop>() && stretchOf(Node).First > Born;
  });
  const bool Repeats = Keeper != Around.end();
  const unsigned Again = Repeats ? stretchOf(*Keeper).First : Own.First;
  if (LastCopyBack >= Again && !repeatedAllocation(Target, Subject))
    return true;
  const auto Read = llvm::lower_bound(Reads, Again);
  return Repeats && Read != Reads.end() && (*Read < Own.First || NeedsOldValues);
}

llvm::ArrayRef<const ir::Node *> TreeIndex::obstaclesIn(ir::Path Subject) const {
  const Stretch Own = stretchOf(Subject);
  const llvm::ArrayRef All(Obstacles);
  return {
      llvm::partition_point(All, [&](auto *Node) { return stretchOf(Node).First < Own.First; }),
      llvm::partition_point(All, [&](auto *Node) { return stretchOf(Node).First <= Own.Last; })};
}

unsigned TreeIndex::sizeOf(ir::Path Subject) const {
  const Stretch Own = stretchOf(Subject);
  return std::min(Own.Last, Next) - Own.First;
}

bool TreeIndex::isHopeless(ir::Path Subject) const {
  constexpr unsigned FewNodes = 100;
  return sizeOf(Subject) > FewNodes && llvm::any_of(obstaclesIn(Subject), [](const ir::Node *Node) {
           return Node->as<ir::Opaque>()->Unbounded;
         });
}

} // namespace offload::polyhedral
