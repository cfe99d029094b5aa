//===- Shadow.cpp - Who last touched each address -------------------------===//

#include "analyzer/residency/threads/Shadow.h"

namespace offload::residency {

static const ir::Access &accessOf(const ir::Node *Subject) { return *Subject->as<ir::Access>(); }

/// A plain read beside atomic updates of global memory is how programs skip a needless update.
static bool conflict(const ir::Access &Left, const ir::Access &Right) {
  if (!Left.Atomic && !Right.Atomic)
    return true;
  const ir::Access &Other = Left.Atomic ? Right : Left;
  return !Other.Atomic && (Other.Write || (Left.Atomic && Left.Write &&
                                           Left.At.Target->AddressSpace == ir::Space::Group));
}

void ShadowMemory::beginAccess(const ir::Node &Subject, bool IsUpdate) {
  Current = &Subject;
  Updates = IsUpdate;
  ++Step;
}

bool ShadowMemory::shareWarp(unsigned Left, unsigned Right) const {
  return Lanes[Left].Group == Lanes[Right].Group &&
         Lanes[Left].InGroup / LockStep == Lanes[Right].InGroup / LockStep;
}

bool ShadowMemory::isConcurrent(const Mark &Earlier, unsigned Index) const {
  return Earlier.Access && !shareWarp(Earlier.Lane, Index) &&
         (Earlier.Phase == Phase || Lanes[Earlier.Lane].Group != Lanes[Index].Group) &&
         conflict(accessOf(Earlier.Access), accessOf(Current));
}

const ShadowMemory::Mark *ShadowMemory::read(Cell &Place, unsigned Index) {
  if (!Place.WrittenAlike && isConcurrent(Place.Writer, Index))
    return &Place.Writer;
  if (Place.Readers[0].Access && !shareWarp(Place.Readers[0].Lane, Index))
    Place.Readers[1] = Place.Readers[0];
  Place.Readers[0] = {Current, Index, Phase};
  return nullptr;
}

std::optional<ShadowMemory::Mark> ShadowMemory::write(Cell &Place, unsigned Index,
                                                      const LaneValue &Value) {
  const bool Atomic = accessOf(Current).Atomic;
  if (!Place.Writer.Access || !Value.isSameAs(Place.Value))
    for (const Mark &Reader : Place.Readers)
      if (isConcurrent(Reader, Index))
        return Reader;
  const bool Overlaps = isConcurrent(Place.Writer, Index);
  if (Overlaps &&
      (Value.differsFrom(Place.Value) || Atomic != accessOf(Place.Writer.Access).Atomic))
    return Place.Writer;
  Place.WrittenAlike = Overlaps || (Place.WrittenAlike && Place.Writer.Phase == Phase);
  Place.Writer = {Current, Index, Phase};
  Place.Value = Value;
  return std::nullopt;
}

void ShadowMemory::noteFilled(const Cell &Place, unsigned Index, int64_t Offset) {
  const ir::Access &Touch = accessOf(Current);
  if (Touch.Atomic || Lanes[Index].Group != 0 ||
      (Place.Writer.Access && Place.Writer.Phase == Phase))
    return;
  Filling &Table = Fillings[Touch.At.Target];
  const Mark Own{Current, Index, Phase};
  if (!Table.First.Access || Table.First.Phase != Phase)
    Table = {Own, Own, Offset, Offset};
  if (!shareWarp(Table.First.Lane, Index)) {
    Table.Last = Own;
    Table.LastOffset = Offset;
  }
  Table.Bytes += Touch.Bytes.smallConstant().value_or(0);
}

const ShadowMemory::Mark *ShadowMemory::scatterBefore(unsigned Index) const {
  const ir::Access &Touch = accessOf(Current);
  const auto Found = Scatters.find(Touch.At.Target);
  if (Found == Scatters.end() || Touch.Write || Touch.Atomic || Lanes[Index].Group != 0)
    return nullptr;
  const auto *Other = llvm::find_if(Found->second, [&](const Mark &Update) {
    return Update.Phase == Phase && !shareWarp(Update.Lane, Index);
  });
  return Other == Found->second.end() ? nullptr : Other;
}

std::optional<Race> ShadowMemory::lookUp(unsigned Index, int64_t Extent) {
  if (accessOf(Current).Write && Lanes[Index].Group == 0) {
    auto &[First, Last] = Scatters[accessOf(Current).At.Target];
    Last = {Current, Index, Phase};
    if (!First.Access || First.Phase != Phase)
      First = Last;
  }
  const Filling Table = Fillings.lookup(accessOf(Current).At.Target);
  if (!Table.First.Access || Table.First.Phase != Phase || Table.Bytes < Extent ||
      Lanes[Index].Group != 0 || shareWarp(Table.First.Lane, Table.Last.Lane))
    return std::nullopt;
  const bool NearFirst = shareWarp(Table.First.Lane, Index);
  const Mark &Other = NearFirst ? Table.Last : Table.First;
  return Race{Other.Access, Current, Lanes[Other.Lane], Lanes[Index],
              NearFirst ? Table.LastOffset : Table.FirstOffset};
}

std::optional<Race> ShadowMemory::access(unsigned Index, uint64_t Row, int64_t Offset,
                                         const LaneValue &Value, bool Certain) {
  const ir::Access &Touch = accessOf(Current);
  if (!Certain && !Updates)
    return std::nullopt;
  const bool PerGroup = Touch.At.Target->AddressSpace == ir::Space::Group;
  Cell &Place = Cells[{Touch.At.Target, PerGroup ? Row + Lanes[Index].Group : Row, Offset}];
  auto With = [&](const Mark &Earlier) {
    return Race{Earlier.Access, Current, Lanes[Earlier.Lane], Lanes[Index], Offset};
  };
  if (Updates) {
    if (Place.UpdatedAt == Step)
      return With({Current, Place.UpdatedBy});
    Place.UpdatedAt = Step;
    Place.UpdatedBy = Index;
  }
  if (!Certain)
    return std::nullopt;
  if (Touch.Write) {
    if (PerGroup)
      noteFilled(Place, Index, Offset);
    const auto Earlier = write(Place, Index, Value);
    return Earlier ? std::optional(With(*Earlier)) : std::nullopt;
  }
  const Mark *Earlier = read(Place, Index);
  if (!Earlier && PerGroup)
    Earlier = scatterBefore(Index);
  return Earlier ? std::optional(With(*Earlier)) : std::nullopt;
}

} // namespace offload::residency
