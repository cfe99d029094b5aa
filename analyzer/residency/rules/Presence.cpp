//===- Presence.cpp - What of an object is mapped when a kernel runs ------===//

#include "analyzer/residency/rules/Presence.h"
#include "analyzer/residency/Survey.h"

namespace offload::residency {

Presence presenceAt(TimelineQuery &Query, const Event &Kernel) {
  using enum EventKind;
  Presence Found;
  std::vector<polyhedral::ByteSet> Gone;
  const Outcome Reached = Query.look(Kernel, Look::Back, [&](const EventView &View) {
    const Event &Seen = View.Seen;
    if (Seen.On != Side::Device)
      return Seen.Kind == Begin && View.Happens == Chance::Certain ? Then::Stop : Then::GoOn;
    // An inherited mapping was never seen to begin.
    if (Seen.Cause && Seen.Cause->Request && !Seen.Cause->MappedBy && Gone.empty() &&
        (Seen.Kind != Mention || isSharedWithCaller(Query.Tree, *Kernel.Target)))
      Found.IsKnown = false;
    if (Seen.Kind == End && View.isLikely())
      Gone.push_back(Seen.Does.Writes);
    if (Seen.Kind != Begin)
      return Then::GoOn;
    if (const auto Undone =
            llvm::find_if(Gone, [&](const auto &Set) { return Set.isSameAs(Seen.Does.Writes); });
        Undone != Gone.end()) {
      Gone.erase(Undone);
    } else {
      Found.Mapped = Found.Mapped | View.Does.Writes;
      Found.Mappings.push_back(&Seen);
    }
    return Then::GoOn;
  });
  // What the kernel's own construct has just mapped is known whatever came before.
  Found.IsKnown &= Reached != Outcome::Unclear ||
                   (!Found.Mappings.empty() && Found.Mappings.front()->Kernel == Kernel.Kernel);
  return Found;
}

polyhedral::ByteSet mappedPartOf(TimelineQuery &Query, const Event &Kernel,
                                 const polyhedral::ByteSet &Bytes) {
  if (Kernel.Target->ResidentOnDevice)
    return Bytes;
  const Presence There = presenceAt(Query, Kernel);
  return There.IsKnown || !There.Mappings.empty() ? Bytes & There.Mapped.possible() : Bytes;
}

} // namespace offload::residency
