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

bool isOnlyOnHost(const Inquiry &Ask, const Event &Use, const Step *Pointer) {
  const ir::Object &Target = *Use.Target;
  if (Target.ResidentOnDevice)
    return false;
  // The pointer itself was mapped, so it keeps its host address whatever else is there.
  if (Pointer && Pointer->Request->Private)
    return Target.In == ir::Space::Host || Target.In == ir::Space::Unknown;
  if (Target.In != ir::Space::Host || Target.Is == Storage::Foreign)
    return false;
  // Kernels also receive variables by value, arrays in them included.
  if (Target.Is == Storage::Local || Target.Is == Storage::Global)
    return Pointer && !Target.Constant &&
           (Target.Is == Storage::Local || !isSharedWithCaller(Ask.Tree, Target));
  return Target.Is == Storage::Heap || !isSharedWithCaller(Ask.Tree, Target);
}

/// A program that can run on either side allocates here or there, and launches only in one case.
bool isOneOfSeveral(Inquiry &Ask, const Event &Use) {
  return llvm::any_of(Ask.Events.of(Use.Target), [&](const Event &Each) {
    return Each.is(Event::Kind::Begin, Side::Host) && Each.Time < Use.Time &&
           isWithin(Use.During, Each.During) && chanceOf(Each.If, Use.If) < Chance::Likely;
  });
}

std::optional<Repair> addMap(Inquiry &Ask, const Event &Use, const Step &Pointer) {
  auto Hull = polyhedral::hullOf(Ask.In, Use.Does.Touched);
  if (!Hull && Use.Target->Bytes)
    Hull = {0, *Use.Target->Bytes};
  if (!Hull || Use.Switched || !Pointer.Device.Row.empty())
    return std::nullopt;
  const auto Whole = polyhedral::ByteSet::interval({Use.Target, {}, Hull->Begin}, Hull->bytes());
  const bool NeedsOld = !Ask.isEmpty(Use.Does.Reads) || !Ask.covers(Use.Does.Writes, Whole);
  return resize(Pointer, *Hull, formOf(NeedsOld, static_cast<bool>(Use.Written)), Ask.In.sizes());
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Use) {
  const Step *Pointer = Use.Kernel ? ownMapOf(Ask, Use) : nullptr;
  if (!Use.Kernel || (Pointer && Pointer->Bytes != 0) || (Use.OnlyScalars && !Pointer) ||
      !isOnlyOnHost(Ask, Use, Pointer))
    return std::nullopt;
  const Presence There = presenceAt(Ask, Use);
  if (!There.IsKnown || isOneOfSeveral(Ask, Use) || !There.Mappings.empty() ||
      Ask.isEmpty(Use.Does.Touched))
    return std::nullopt;

  const std::string Name = quotedName(Ask, Use);
  Finding Defect =
      findingAt("unmapped-pointer", Use, Name + " points to host memory that is not on the device");
  Defect.Notes.push_back(
      {Use.accessed(), Use.Read ? "the device reads it here" : "the device writes it here"});
  if (Pointer && Pointer->Request->Private)
    Defect.Notes.push_back({placeOf(*Pointer), "this maps the pointer, not what it points to"});
  else if (Use.Target->Declared)
    Defect.Notes.push_back({Use.Target->Declared, "it is allocated here"});
  Defect.Cost = costOf(Ask, Use, Use.Does.Touched, Use.Read ? Side::Device : Side::Host);
  if (Pointer)
    Defect.Fix = addMap(Ask, Use, *Pointer);
  return Defect;
}

} // namespace

void findUnmappedPointers(Inquiry &Ask, Findings &Out) {
  if (!Ask.Tree.UnifiedMemory)
    reportIfEver(
        Ask, Ask.all(Event::Kind::Use, Side::Device),
        [&](const Event &Use) { return judge(Ask, Use); }, Out);
}

} // namespace offload::residency
