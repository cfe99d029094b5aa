#include "analyzer/evaluate/Overlaps.h"
#include "analyzer/ir/Walk.h"

namespace offload::evaluate {

using Storage = ir::Object::Storage;

void Overlaps::noteStored(const Place &Table, const Value &Pointer) {
  for (const auto &[When, At] : Objects.targets(Pointer)) {
    const ir::Object &Target = *At.Object->Public;
    const bool Repeats = Table.Offset.loops() & ~Pointer.Sym.loops();
    const bool IsOwnRow = Target.Kind == Storage::Heap && !At.Offset.loops() && !Repeats;
    // Rows that change places are still apart.
    if (IsOwnRow || Target.Constant || Target.Table == Table.Object->Public)
      continue;
    Pointees[Table.Object].insert(At.Object);
    if (Repeats)
      Pointees[Table.Object].insert(Table.Object);
  }
}

void Overlaps::noteSame(const MemoryObject &Name, const Value &Pointer) {
  for (const Target &Target : Objects.targets(Pointer))
    if (Target.At.Object != &Name && !Target.At.Object->Address->Loops)
      Pairs.insert({Name.Public, Target.At.Object->Public});
}

void Overlaps::noteAccess(const Place &At) {
  if (At.Path && !At.Path->Member.empty() && At.inArray())
    MembersUsed[At.Object].insert(At.Path->Member);
}

bool Overlaps::leadsInto(const MemoryObject &Table, const MemoryObject &Other) const {
  const auto Known = Pointees.find(&Table);
  return Known != Pointees.end() && Known->second.contains(&Other);
}

void Overlaps::findPairsOf(const MemoryObject &Rows) {
  const MemoryObject &Table = Objects[Rows.Public->Table->Id];
  // A container's copy has elements of its own.
  Rows.Public->Escapes |= Copies.contains(&Table) && !Rows.Public->InContainer;
  for (const MemoryObject *Object : Pointees.lookup(&Table)) {
    Rows.Public->Escapes = true;
    Pairs.insert({Rows.Public, Object == &Table ? Rows.Public : Object->Public});
  }
  // A member that points to one record is a link, and several may lead to the same.
  if (!Rows.IsMember || Rows.Indexed)
    return;
  Pairs.insert({Rows.Public, Rows.Public});
  const auto &OfTable = MembersUsed.lookup(&Table);
  if (llvm::any_of(MembersUsed.lookup(&Rows), [&](auto Name) { return OfTable.contains(Name); }))
    Pairs.insert({Rows.Public, Table.Public});
}

llvm::SmallDenseMap<const ir::Object *, bool> Overlaps::markLoops(ir::Block &Nodes,
                                                                  const Location *Loop) {
  llvm::SmallDenseMap<const ir::Object *, bool> Touched;
  for (ir::Node &Node : Nodes) {
    if (const auto *Touch = Node.as<ir::Access>(); Touch && Paired.contains(Touch->At.Target))
      Touched[Touch->At.Target] |= Touch->Write;
    for (ir::Block *Child : ir::children(Node))
      for (const auto &[Target, Written] :
           markLoops(*Child, Node.as<ir::Loop>() ? &Node.Where : nullptr))
        Touched[Target] |= Written;
  }
  if (!Loop || Touched.empty())
    return Touched;
  const auto *Met = llvm::find_if(Pairs, [&](const Pair &Pair) {
    return Touched.contains(Pair.first) && Touched.contains(Pair.second) &&
           (Touched.lookup(Pair.first) || Touched.lookup(Pair.second));
  });
  if (Met != Pairs.end())
    Nodes.push_back(
        {*Loop,
         ir::Opaque{.Kind = ir::Obstacle::LinkedData,
                    .Reason = Met->first == Met->second
                                  ? "writes through the pointers '" + Met->first->Name +
                                        "', of which several may be equal"
                                  : "uses '" + Met->first->Name + "' and '" + Met->second->Name +
                                        "', which may be the same memory"}});
  return Touched;
}

void Overlaps::mark(ir::EffectTree &Tree) {
  for (const MemoryObject &Object : Objects.all())
    if (Object.Public->Kind == Storage::Rows)
      findPairsOf(Object);
  for (const auto &[First, Second] : Pairs)
    Paired.insert_range(std::array{First, Second});
  if (!Pairs.empty())
    markLoops(Tree.Body, nullptr);
}

} // namespace offload::evaluate
