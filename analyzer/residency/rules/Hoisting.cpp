//===- Hoisting.cpp - Keeping data on the device over a host loop ---------===//
//
// With a data region around the loop, the maps inside only count references.
// That is invisible if each of them names the same section, is undone on the
// same trip, and keeps both sides equal, and if the host never needs them to be.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/rules/Hoisting.h"
#include "analyzer/residency/Declared.h"
#include "analyzer/residency/Edits.h"

namespace offload::residency {
namespace {

using enum EventKind;
using Phase = ir::MapRequest::Phase;

bool isIn(const Event &Event, const ir::Node &Loop) {
  return llvm::is_contained(Event.Path, &Loop);
}

/// What the events of one object in the loop add up to.
struct Stay {
  const DataOp *Model = nullptr; ///< A map that allocates, and whose item can be repeated outside.
  bool Safe = true;
  bool Mapped = false, Unfetched = false; ///< At the event last seen.
  bool Sent = false, DeviceWrites = false, HostReads = false;

  void add(const Event &Event, const ir::Node &Loop) {
    if (Event.Cause)
      addMap(Event, Loop);
    else if (Event.is(Use, Side::Device))
      addKernel(Event);
    else
      Safe &= Event.Kind == Use && !Event.Written;
    HostReads |= Event.is(Use, Side::Host);
  }

private:
  void addKernel(const Event &Event) {
    Safe &= Mapped;
    if (Event.Written)
      DeviceWrites = Unfetched = true;
  }

  void addMap(const Event &Event, const ir::Node &Loop) {
    const DataOp &Cause = *Event.Cause;
    // Outside the loop, a copy that a condition on sizes or trips leaves out would be made.
    Safe &= std::none_of(llvm::find(Event.Path, &Loop), Event.Path.end(), [](const ir::Node *Part) {
      return Part->as<ir::Branch>() && !Part->as<ir::Branch>()->Condition.hasData();
    });
    Safe &= Cause.Request && !Cause.isTracked() && !Cause.Request->Delete &&
            !Cause.Request->Always && !Cause.Request->Zeroed;
    if (Event.Kind == Begin) {
      First = First ? First : &Cause;
      if (!Model && canHoist(Cause, Loop))
        Model = &Cause;
      Safe &= !Mapped && !Event.VariesWith && Cause.Storage.Begin == First->Storage.Begin &&
              Cause.Storage.End == First->Storage.End;
      Mapped = true;
    }
    Safe &= Mapped;
    Sent |= Event.is(Receive, Side::Device);
    if (Event.is(Send, Side::Device) && Cause.is(Phase::Exit) && First &&
        Cause.Bytes == First->Bytes)
      Unfetched = false;
    if (Event.Kind == End) {
      Safe &= !Unfetched;
      Mapped = false;
    }
  }

  const DataOp *First = nullptr;
};

std::optional<KeptOnDevice> keepOver(TimelineQuery &Query, const ir::Object *Target,
                                     const ir::Node &Loop) {
  Stay Seen;
  for (const Event &Event : Query.Events.of(Target))
    if (isIn(Event, Loop))
      Seen.add(Event, Loop);
  if (!Seen.Safe || !Seen.Model || Seen.Mapped || Query.Table.Tangled.contains(Target) ||
      copiesVariable(*Seen.Model) || (Seen.DeviceWrites && Seen.HostReads) || !Seen.Sent)
    return std::nullopt;

  return KeptOnDevice{Seen.Model, formOf(true, Seen.DeviceWrites)};
}

} // namespace

std::optional<Repair> hoistOutOfLoop(TimelineQuery &Query, const Event &Copy) {
  for (const ir::Node *Loop : Copy.Path) {
    if (!Loop->as<ir::Loop>() || !keepOver(Query, Copy.Target, *Loop))
      continue;
    std::vector<KeptOnDevice> Arrays;
    for (const ir::Object *Target : llvm::make_first_range(Query.Events.Objects))
      if (const auto Kept = keepOver(Query, Target, *Loop))
        Arrays.push_back(*Kept);
    return hoist(*Loop, Arrays);
  }
  return std::nullopt;
}

ArrayTraffic costOfUploads(TimelineQuery &Query, const DataOp &Cause, const Expr &When) {
  return costOf(&Cause, Side::Device,
                sumOverCopies(Query.Ctx, Cause, Side::Device, Cause.Bytes * When),
                sumOverCopies(Query.Ctx, Cause, Side::Device, When));
}

} // namespace offload::residency
