//===- UnmappedPointer.cpp - A kernel follows a pointer to host memory ----===//
//
//     target                 ->      target map(from: y[0:n])
//     y[i] = 0;
//
// Memory that a caller supplies may have been mapped by it.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Presence.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using Storage = ir::Object::Storage;

bool isOnlyOnHost(const TimelineQuery &Query, const Event &Use, const DataOp *Pointer) {
  const ir::Object &Target = *Use.Target;
  // Where algorithms run on managed memory, that is the heap and not the stack.
  const bool IsManaged = Query.Tree.UnifiedMemory &&
                         (Target.Kind != Storage::Local ||
                          Use.Kernel->as<ir::Region>()->Mark->Kind != ir::RegionKind::Algorithm);
  if (Target.ResidentOnDevice || IsManaged)
    return false;
  // The pointer itself was mapped, so it keeps its host address whatever else is there.
  if (Pointer && Pointer->Request->Private)
    return Target.AddressSpace == ir::Space::Host || Target.AddressSpace == ir::Space::Unknown;
  if (Target.AddressSpace != ir::Space::Host || Target.Kind == Storage::Foreign)
    return false;
  // Kernels also receive variables by value, arrays in them included.
  if (Target.Kind == Storage::Local || Target.Kind == Storage::Global)
    return Pointer && !Target.Constant &&
           (Target.Kind == Storage::Local || !isSharedWithCaller(Query.Tree, Target));
  return Target.Kind == Storage::Heap || !isSharedWithCaller(Query.Tree, Target);
}

/// A program that can run on either side allocates here or there, and launches only in one case.
bool isOneOfSeveral(TimelineQuery &Query, const Event &Use) {
  return llvm::any_of(Query.Events.of(Use.Target), [&](const Event &Event) {
    return Event.is(EventKind::Begin, Side::Host) && Event.Time < Use.Time &&
           isWithin(Use.During, Event.During) && chanceOf(Event.If, Use.If) < Chance::Likely;
  });
}

std::optional<Repair> addMap(TimelineQuery &Query, const Event &Use, const DataOp &Pointer) {
  auto Hull = polyhedral::hullOf(Query.Ctx, Use.Does.Touched);
  if (!Hull && Use.Target->Bytes)
    Hull = {0, *Use.Target->Bytes};
  if (!Hull || Use.Switched || !Pointer.Device.Row.empty())
    return std::nullopt;
  const auto Whole = polyhedral::ByteSet::interval({Use.Target, {}, Hull->Begin}, Hull->bytes());
  const bool NeedsOld = !Query.isEmpty(Use.Does.Reads) || !Query.covers(Use.Does.Writes, Whole);
  return resize(Pointer, *Hull, formOf(NeedsOld, static_cast<bool>(Use.Written)),
                Query.Ctx.sizes());
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Use) {
  const DataOp *Pointer = Use.Kernel ? ownMapOf(Query, Use) : nullptr;
  // A `declare` in a file that was not read may have mapped a global.
  const bool Demanded = Pointer && Pointer->Request->Present && !Pointer->isTracked() &&
                        Use.Target->Kind != Storage::Global;
  if (!Use.Kernel || (Pointer && Pointer->Bytes != 0 && !Demanded) ||
      (Use.OnlyScalars && !Pointer) || !isOnlyOnHost(Query, Use, Pointer))
    return std::nullopt;
  const Presence There = presenceAt(Query, Use);
  if (!There.IsKnown || isOneOfSeveral(Query, Use) || !There.Mappings.empty() ||
      Query.isEmpty(Use.Does.Touched))
    return std::nullopt;

  const std::string Name = quotedName(Query, Use);
  Finding Defect =
      findingAt(FindingId::UnmappedPointer, Use,
                Name + (Demanded ? " must be present on the device, but nothing has mapped it"
                                 : " points to host memory that is not on the device"));
  Defect.Notes.push_back(
      {Use.accessed(), Use.Read ? "the device reads it here" : "the device writes it here"});
  if (Pointer && Pointer->Request->Private && !Pointer->Request->Implicit)
    Defect.Notes.push_back({placeOf(*Pointer), "this maps the pointer, not what it points to"});
  else if (Use.Target->Declared)
    Defect.Notes.push_back({Use.Target->Declared, "it is allocated here"});
  Defect.Cost = costOf(Query, Use, Use.Does.Touched, Use.Read ? Side::Device : Side::Host);
  if (Pointer && !Demanded && !Pointer->Request->Name.empty())
    Defect.Fix = addMap(Query, Use, *Pointer);
  return Defect;
}

} // namespace

void findUnmappedPointers(TimelineQuery &Query, Findings &Out) {
  reportIfEver(
      Query, Query.all(EventKind::Use, Side::Device),
      [&](const Event &Use) { return judge(Query, Use); }, Out);
}

} // namespace offload::residency
