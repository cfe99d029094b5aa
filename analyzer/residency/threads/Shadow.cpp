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
    const auto Earlier = write(Place, Index, Value);
    return Earlier ? std::optional(With(*Earlier)) : std::nullopt;
  }
  const Mark *Earlier = read(Place, Index);
  return Earlier ? std::optional(With(*Earlier)) : std::nullopt;
}

} // namespace offload::residency
