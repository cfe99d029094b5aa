//===- MissingCopyIn.cpp - A kernel reads values that it does not have ----===//
//
//     map(from: y[0:n])      ->      map(tofrom: y[0:n])
//     y[i] += x[i];
//
// The bytes that a kernel reads are traced back. A kernel that may have written
// them or a copy that may have brought them explains them; the start of their
// storage or a write on the host does not.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Presence.h"
#include "analyzer/residency/rules/Reference.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using enum EventKind;
using polyhedral::ByteSet;

constexpr FindingId Id = FindingId::MissingCopyIn;

struct Trace {
  const Event *Source = nullptr; ///< The Begin or the host's write.
  ByteSet Missing;
  const DataOp *Idle = nullptr;    ///< A clause that asks for the copy, but finds the data present.
  const DataOp *Short = nullptr;   ///< A copy that brings other bytes.
  const DataOp *Discard = nullptr; ///< An accessor that gives up a buffer's values.
};

/// A kernel's own clause that only allocates says that the caller has mapped the data.
bool mayBeInherited(const TimelineQuery &Query, const Event &Start) {
  return Start.Cause && Start.Kernel && !Start.Cause->Request->From &&
         isSharedWithCaller(Query.Tree, *Start.Target);
}

/// A record is copied with its padding, which nothing ever writes.
bool mayOnlyMissPadding(const TimelineQuery &Query, const Event &Reader) {
  return Reader.ReadsBlocks && llvm::any_of(Query.Events.of(Reader.Target), [](const Event &Other) {
           return Other.is(Use, Side::Device) && Other.WritesMembers;
         });
}

/// Whether \p Kernel stores to its array before it first loads from it. Its threads run at once, so
/// what one of them reads may then come from any other.
bool writesFirst(const Event &Kernel) {
  const ir::Access *First = nullptr;
  ir::walk(Kernel.Kernel->as<ir::Region>()->Body, [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>();
        !First && Touch && Touch->At.Target == Kernel.Target)
      First = Touch;
    return !First;
  });
  return First && First->Write && First->Update == ir::Op::None && !First->Atomic;
}

/// Whether \p Kernel is run only to warm the device up: it and the kernels after it change nothing
/// but its array, and that is filled anew before anything else sees it.
bool onlyWarmsUp(TimelineQuery &Query, const Event &Kernel) {
  auto KeepsToItsArray = [&](const Event &Run) {
    return llvm::none_of(Run.Kernel->as<ir::Region>()->Results,
                         std::mem_fn(&ir::ScalarResult::Live)) &&
           llvm::none_of(Query.all(Use, Side::Device), [&](const Event *Other) {
             return Other->Kernel == Run.Kernel && Other->Written && Other->Target != Run.Target;
           });
  };
  if (!Kernel.Written || !KeepsToItsArray(Kernel))
    return false;
  bool Refilled = false;
  Query.look(Kernel, Look::Ahead, [&](const EventView &View) {
    const Event &Seen = View.Seen;
    if (Seen.On != Side::Device || Seen.Kind == Mention)
      return Then::GoOn;
    Refilled = (Seen.Kind == Receive || (Seen.Kind == Use && !Seen.Read)) && View.isLikely() &&
               Query.covers(View.Does.Writes, Kernel.Does.Writes.possible());
    return !Refilled && Seen.Kind == Use && Seen.Kernel && KeepsToItsArray(Seen) ? Then::GoOn
                                                                                 : Then::Stop;
  });
  return Refilled;
}

Trace traceBack(TimelineQuery &Query, const Event &Kernel) {
  Trace Found{.Missing = Kernel.Does.Reads};
  // Which elements a gather reads is in doubt, but that matters only once some have values.
  bool NoneHaveValues =
      Kernel.Kind == Use && !Kernel.Written && !Kernel.Switched && !Query.isEmpty(Found.Missing);
  Query.look(Kernel, Look::Back, [&](const EventView &View) {
    const Event &Seen = View.Seen;
    if (Seen.Kind == Mention && Seen.Cause->Request->To && !Seen.Cause->Request->Implicit &&
        Seen.Cause->is(ir::MapRequest::Phase::Enter) && !Found.Idle)
      Found.Idle = Seen.Cause;
    if (Seen.Cause && Seen.Cause->is(ir::MapRequest::Phase::AcquireOnDevice) &&
        !Seen.Cause->Request->To && !Found.Discard)
      Found.Discard = Seen.Cause;
    // What the host has written does not change what a copy back finds on the device.
    if (!View.Does.Writes.root() ||
        (Seen.On == Side::Host && (Seen.Kind != Use || Kernel.Kind == Send)))
      return Then::GoOn;
    const bool Spoils =
        Seen.On == Side::Host || (Seen.Kind == Begin && !mayBeInherited(Query, Seen));
    if (Spoils && View.isLikely() && !earlierTripsMayHide(Seen, Kernel) &&
        (Query.hasBytes(Found.Missing & View.Does.Writes) ||
         (NoneHaveValues && Seen.Kind == Begin &&
          Query.mayMeet(Found.Missing, View.Does.Writes)))) {
      Found.Source = &Seen;
      Found.Missing = Found.Missing & View.Does.Writes;
      return Then::Stop;
    }
    if (Seen.On == Side::Host || Seen.Kind == Begin)
      return Then::GoOn;
    NoneHaveValues = false;
    if (Seen.Kind == Receive && !Found.Short && !Seen.Cause->WithinDevice)
      Found.Short = Seen.Cause;
    Found.Missing = Found.Missing - View.Does.Writes.possible();
    return Query.isEmpty(Found.Missing) ? Then::Stop : Then::GoOn;
  });
  return Found;
}

Finding blame(TimelineQuery &Query, const Event &Kernel, const Trace &Found) {
  const Event &Source = *Found.Source;
  const std::string What = quotedName(Query, Kernel);
  const std::string Message = Source.Kind == Use
                                  ? "the device reads old values of " + What
                                  : "the device reads " + What + ", which was never copied to it";
  const DataOp *Mapping = Source.Cause;
  if (Found.Short && !Found.Short->Request)
    return findingAt(FindingId::SectionTooSmall, *Found.Short,
                     "this copies only " +
                         describe(Query, *Kernel.Target, Found.Short->section(Side::Device)) +
                         ", but the device reads more");
  // A buffer that never had values is not the accessor's fault.
  if (Found.Discard && (!Mapping || Mapping->Request->To))
    return findingAt(Id, *Found.Discard,
                     "the device reads " + What + ", but this accessor discards its values");
  Finding Defect = Found.Idle                         ? findingAt(Id, *Found.Idle, Message)
                   : Found.Short && Mapping           ? findingAt(Id, *Found.Short, Message)
                   : Mapping && !Mapping->isTracked() ? findingAt(Id, *Mapping, Message)
                                                      : findingAt(Id, Kernel, Message);
  if (Found.Idle)
    Defect.Notes.push_back(
        {placeOf(*Found.Idle), "this copies nothing: " + What + " is on the device already"});
  if (Mapping && !Mapping->Request->To)
    Defect.Fix = retype(*Mapping, formOf(true, Mapping->Request->From));
  else if (Found.Idle && !Query.isWrittenOnDevice(Kernel.Target))
    Defect.Fix = retype(*Found.Idle, Form::AlwaysTo);
  return Defect;
}

/// For device allocations: the host fills a partner array, and nothing ever takes those values.
const Event *unsentValues(TimelineQuery &Query, const Event &Kernel) {
  for (const ir::Object *Partner : Query.partnersOf(Kernel.Target)) {
    const Event *Filled = nullptr;
    Query.look(Kernel, Look::Back, Partner, [&](const EventView &View) {
      const Event &Seen = View.Seen;
      if (Seen.Kind == Use && Seen.Written && !Seen.OnlyClears && View.isLikely() &&
          Query.hasBytes(View.Does.Writes))
        Filled = &Seen;
      return Then::Stop;
    });
    if (!Filled)
      continue;
    const bool WasSent = llvm::any_of(Query.Events.of(Partner), [&](const Event &Event) {
      return Event.Kind == Send && Event.Cause->Device.Target == Kernel.Target;
    });
    const bool OthersFillIt = llvm::any_of(Query.Events.of(Kernel.Target), [&](const Event &Event) {
      const bool Sets =
          Event.Kind == Receive || (Event.Kind == Use && Event.Written && !Event.OnlyClears);
      return Sets && Event.Time < Kernel.Time && (!WasSent || Event.Time > Filled->Time);
    });
    bool Taken = false;
    const Outcome Later = Query.look(Kernel, Look::Ahead, Partner, [&](const EventView &View) {
      Taken = View.Does.Reads.root();
      return Taken || View.Seen.Kind == Receive ? Then::Stop : Then::GoOn;
    });
    // Sums that start from zero are a result, which replaces whatever the host has put there.
    if (!OthersFillIt && !Taken && Later != Outcome::Unclear && (WasSent || !Kernel.Written) &&
        (WasSent || !(Partner->Escapes || isSharedWithCaller(Query.Tree, *Kernel.Target))))
      return Filled;
  }
  return nullptr;
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Kernel) {
  const bool Mapped = Query.isMapped(Kernel.Target);
  if (!Kernel.Kernel || !Kernel.Read || isGuardedByTrip(Kernel) ||
      (Mapped ? Query.Tree.UnifiedMemory : Kernel.Target->AddressSpace != ir::Space::Device) ||
      mayOnlyMissPadding(Query, Kernel))
    return std::nullopt;
  Event Reading = Kernel;
  // The runtime sets the device's pointers itself, when it maps what they point to. Bytes that are
  // not mapped at all are another rule's.
  if (Mapped)
    Reading.Does.Reads = mappedPartOf(Query, Kernel, Kernel.Does.Reads - Kernel.Pointers);
  if (Kernel.Written && writesFirst(Kernel))
    Reading.Does.Reads = Reading.Does.Reads - Kernel.Does.Writes.possible();
  std::optional<Finding> Defect;
  const Trace Found = traceBack(Query, Reading);
  const Event *Source = Found.Source;
  if (Source &&
      (Source->Kind == Use ? isReferenceFor(Query, *Source, Kernel) : onlyWarmsUp(Query, Kernel)))
    return std::nullopt;
  if (Source) {
    Defect = blame(Query, Kernel, Found);
    Defect->Cost = costOf(Query, Kernel, Found.Missing, Side::Device);
  } else if (!Mapped && Query.hasBytes(Kernel.Does.Reads) &&
             (Source = unsentValues(Query, Kernel))) {
    Defect =
        findingAt(Id, Kernel,
                  "the device reads " + quotedName(Query, Kernel) + ", but the new values in " +
                      quoted(Source->Target->Name) + " are never copied to it");
    Defect->Cost = costOf(Query, Kernel, Kernel.Does.Reads, Side::Device);
  } else {
    return std::nullopt;
  }
  Defect->Notes.push_back(
      Source->Kind == Use ? Remark{Source->Written, "the host writes it here"}
                          : Remark{Source->node().Where, "it is allocated here, with no values"});
  Defect->Notes.push_back({Kernel.Read, "the device reads it here"});
  return Defect;
}

/// A copy call fetches elements of an allocation that its kernels skip, as when a grid is rounded
/// down, and the host reads them.
std::optional<Finding> judgeDownload(TimelineQuery &Query, const Event &Copy) {
  const DataOp &Cause = *Copy.Cause;
  if (Cause.WithinDevice || !Cause.Host.Target || Cause.Host.Offset != Cause.Device.Offset ||
      Copy.Target->Kind != ir::Object::Storage::Heap || !Query.isWrittenOnDevice(Copy.Target) ||
      !Query.Ctx.sizes().evaluate(Cause.Bytes))
    return std::nullopt;
  const Trace Found = traceBack(Query, Copy);
  if (!Found.Source || Found.Source->Kind != Begin || !Query.hasBytes(Found.Missing))
    return std::nullopt;
  // The last element stands for all, since a set cannot be moved to the host's array.
  const Expr Last = Cause.Device.Offset + Cause.Bytes - 1;
  if (!Query.hasBytes(Found.Missing & ByteSet::interval({Copy.Target, {}, Last}, 1)))
    return std::nullopt;
  const Event *Reader = readerOf(Query, Copy, ByteSet::interval({Cause.Host.Target, {}, Last}, 1));
  if (!Reader || Reader->ReadsBlocks)
    return std::nullopt;
  Finding Defect = findingAt(Id, Cause,
                             "the device never writes the last elements of " +
                                 quoted(Copy.Target->Name) + ", so they come back as garbage");
  Defect.Notes = {{Copy.Target->Declared, "it is allocated here, with no values"},
                  {Reader->Read, "the host reads them here"}};
  return Defect;
}

/// A copy back reads too: bytes that the device skipped replace the host's values with garbage.
std::optional<Finding> judgeCopyBack(TimelineQuery &Query, const Event &Copy) {
  if (Copy.Cause->isTracked() || isGuardedByTrip(Copy))
    return std::nullopt;
  if (!Copy.Cause->Request)
    return judgeDownload(Query, Copy);
  const Trace Found = traceBack(Query, Copy);
  if (!Found.Source || Found.Source->Kind != Begin || Found.Source->Cause->Request->To)
    return std::nullopt;
  bool HadValues = Copy.Target->Kind == ir::Object::Storage::Foreign;
  Query.look(Copy, Look::Back, [&](const EventView &View) {
    HadValues |= View.is(Use, Side::Host) && Query.hasBytes(View.Does.Writes & Found.Missing);
    return HadValues || View.is(Begin, Side::Host) ? Then::Stop : Then::GoOn;
  });
  const Event *Reader = HadValues ? readerOf(Query, Copy, Found.Missing) : nullptr;
  if (!Reader || mayOnlyMissPadding(Query, *Reader) || !Query.hasBytes(Found.Missing))
    return std::nullopt;
  const DataOp &Mapping = *Found.Source->Cause;
  const bool Written = Query.isWrittenOnDevice(Copy.Target);
  Finding Defect =
      findingAt(Id, Mapping,
                Written ? "elements of " + quoted(Mapping.name()) +
                              " that the device does not write come back as garbage"
                        : "the device never writes " + quoted(Mapping.name()) +
                              ", so copying it back replaces the host's values with garbage");
  Defect.Notes.push_back({Reader->Read, "the host reads them here"});
  Defect.Cost = costOf(Query, Copy, Copy.Does.Reads, Side::Device);
  Defect.Fix = retype(Mapping, formOf(true, Written && Mapping.Request->From));
  return Defect;
}

} // namespace

void findMissingCopiesIn(TimelineQuery &Query, Findings &Out) {
  reportIfEver(
      Query, Query.all(Use, Side::Device), [&](const Event &Event) { return judge(Query, Event); },
      Out);
  reportIfEver(
      Query, Query.all(Send, Side::Device),
      [&](const Event &Event) { return judgeCopyBack(Query, Event); }, Out);
}

} // namespace offload::residency
