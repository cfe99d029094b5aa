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

using enum Event::Kind;
using Phase = ir::MapRequest::Phase;

bool isIn(const Event &Each, const ir::Node &Loop) { return llvm::is_contained(Each.Path, &Loop); }

/// What the events of one object in the loop add up to.
struct Stay {
  const Step *Model = nullptr; ///< A map that allocates, and whose item can be repeated outside.
  bool Safe = true;
  bool Mapped = false, Unfetched = false; ///< At the event last seen.
  bool Sent = false, DeviceWrites = false, HostReads = false;

  void add(const Event &Each, const ir::Node &Loop) {
    if (Each.Cause)
      addMap(Each, Loop);
    else if (Each.is(Use, Side::Device))
      addKernel(Each);
    else
      Safe &= Each.Is == Use && !Each.Written;
    HostReads |= Each.is(Use, Side::Host);
  }

private:
  void addKernel(const Event &Each) {
    Safe &= Mapped;
    if (Each.Written)
      DeviceWrites = Unfetched = true;
  }

  void addMap(const Event &Each, const ir::Node &Loop) {
    const Step &Cause = *Each.Cause;
    // Outside the loop, a copy that a condition on sizes or trips leaves out would be made.
    Safe &= std::none_of(llvm::find(Each.Path, &Loop), Each.Path.end(), [](const ir::Node *Part) {
      return Part->as<ir::Branch>() && !Part->as<ir::Branch>()->Condition.hasData();
    });
    Safe &= Cause.Request && !Cause.isTracked() && !Cause.Request->Delete &&
            !Cause.Request->Always && !Cause.Request->Zeroed;
    if (Each.Is == Begin) {
      First = First ? First : &Cause;
      if (!Model && canHoist(Cause, Loop))
        Model = &Cause;
      Safe &= !Mapped && !Each.VariesWith && Cause.Storage.Begin == First->Storage.Begin &&
              Cause.Storage.End == First->Storage.End;
      Mapped = true;
    }
    Safe &= Mapped;
    Sent |= Each.is(Receive, Side::Device);
    if (Each.is(Send, Side::Device) && Cause.is(Phase::Exit) && First &&
        Cause.Bytes == First->Bytes)
      Unfetched = false;
    if (Each.Is == End) {
      Safe &= !Unfetched;
      Mapped = false;
    }
  }

  const Step *First = nullptr;
};

std::optional<KeptOnDevice> keepOver(Inquiry &Ask, const ir::Object *Target, const ir::Node &Loop) {
  Stay Seen;
  for (const Event &Each : Ask.Events.of(Target))
    if (isIn(Each, Loop))
      Seen.add(Each, Loop);
  if (!Seen.Safe || !Seen.Model || Seen.Mapped || Ask.Book.Tangled.contains(Target) ||
      copiesVariable(*Seen.Model) || (Seen.DeviceWrites && Seen.HostReads) || !Seen.Sent)
    return std::nullopt;

  return KeptOnDevice{Seen.Model, formOf(true, Seen.DeviceWrites)};
}

} // namespace

std::optional<Repair> hoistOutOfLoop(Inquiry &Ask, const Event &Copy) {
  for (const ir::Node *Loop : Copy.Path) {
    if (!Loop->as<ir::Loop>() || !keepOver(Ask, Copy.Target, *Loop))
      continue;
    std::vector<KeptOnDevice> Arrays;
    for (const ir::Object *Target : llvm::make_first_range(Ask.Events.Objects))
      if (const auto Kept = keepOver(Ask, Target, *Loop))
        Arrays.push_back(*Kept);
    return hoist(*Loop, Arrays);
  }
  return std::nullopt;
}

ArrayTraffic costOfUploads(Inquiry &Ask, const Step &Cause, const Expr &When) {
  return costOf(&Cause, Side::Device,
                sumOverCopies(Ask.In, Cause, Side::Device, Cause.Bytes * When),
                sumOverCopies(Ask.In, Cause, Side::Device, When));
}

} // namespace offload::residency
