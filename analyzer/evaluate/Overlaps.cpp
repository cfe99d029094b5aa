#include "analyzer/evaluate/Overlaps.h"
#include "analyzer/ir/Walk.h"

namespace offload::evaluate {

using Storage = ir::Object::Storage;

void Overlaps::noteStored(const Place &Table, const Value &Pointer) {
  for (const auto &[When, At] : Things.targets(Pointer)) {
    const ir::Object &Target = *At.In->Public;
    const bool Repeats = Table.Offset.loops() & ~Pointer.Is.loops();
    const bool IsOwnRow = Target.Is == Storage::Heap && !At.Offset.loops() && !Repeats;
    // Rows that change places are still apart.
    if (IsOwnRow || Target.Constant || Target.Table == Table.In->Public)
      continue;
    Pointees[Table.In].insert(At.In);
    if (Repeats)
      Pointees[Table.In].insert(Table.In);
  }
}

void Overlaps::noteSame(const Thing &Name, const Value &Pointer) {
  for (const Target &Each : Things.targets(Pointer))
    if (Each.At.In != &Name && !Each.At.In->Address->Loops)
      Pairs.insert({Name.Public, Each.At.In->Public});
}

void Overlaps::noteAccess(const Place &At) {
  if (At.Path && !At.Path->Member.empty() && At.inArray())
    MembersUsed[At.In].insert(At.Path->Member);
}

void Overlaps::findPairsOf(const Thing &Rows) {
  const Thing &Table = Things[Rows.Public->Table->Id];
  // A container's copy has elements of its own.
  Rows.Public->Escapes |= Copies.contains(&Table) && !Rows.Public->InContainer;
  for (const Thing *Each : Pointees.lookup(&Table)) {
    Rows.Public->Escapes = true;
    Pairs.insert({Rows.Public, Each == &Table ? Rows.Public : Each->Public});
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
  for (ir::Node &Each : Nodes) {
    if (const auto *Touch = Each.as<ir::Access>(); Touch && Paired.contains(Touch->At.Target))
      Touched[Touch->At.Target] |= Touch->Write;
    for (ir::Block *Child : ir::children(Each))
      for (const auto &[Target, Written] :
           markLoops(*Child, Each.as<ir::Loop>() ? &Each.Where : nullptr))
        Touched[Target] |= Written;
  }
  if (!Loop || Touched.empty())
    return Touched;
  const auto *Met = llvm::find_if(Pairs, [&](const Pair &Each) {
    return Touched.contains(Each.first) && Touched.contains(Each.second) &&
           (Touched.lookup(Each.first) || Touched.lookup(Each.second));
  });
  if (Met != Pairs.end())
    Nodes.push_back(
        {*Loop,
         ir::Opaque{.Is = ir::Obstacle::LinkedData,
                    .Reason = Met->first == Met->second
                                  ? "writes through the pointers '" + Met->first->Name +
                                        "', of which several may be equal"
                                  : "uses '" + Met->first->Name + "' and '" + Met->second->Name +
                                        "', which may be the same memory"}});
  return Touched;
}

void Overlaps::mark(ir::EffectTree &Tree) {
  for (const Thing &Each : Things.all())
    if (Each.Public->Is == Storage::Rows)
      findPairsOf(Each);
  for (const auto &[First, Second] : Pairs)
    Paired.insert_range(std::array{First, Second});
  if (!Pairs.empty())
    markLoops(Tree.Body, nullptr);
}

} // namespace offload::evaluate
