//===- MissingCopyOut.cpp - The host reads results that never came back ---===//
//
//     map(to: y[0:n])      ->      map(tofrom: y[0:n])
//     y[i] *= 2;
//     ...
//     return y[0];
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Presence.h"
#include "analyzer/residency/rules/Rules.h"
#include "analyzer/symbolic/Algebra.h"

#include "analyzer/residency/rules/Reference.h"
#include "llvm/ADT/Sequence.h"

namespace offload::residency {
namespace {

using enum EventKind;
using Phase = ir::MapRequest::Phase;
using polyhedral::ByteSet;

constexpr FindingId Id = FindingId::MissingCopyOut;

struct Trace {
  const Event *Writer = nullptr;
  ByteSet Missing;
  const DataOp *Idle = nullptr;    ///< A clause that asks for the copy, but is not the last.
  const DataOp *Dropped = nullptr; ///< The end of the mapping.
};

/// Whether \p Kernel stands in a loop that is over before \p Reader, and in which only kernels use
/// its object. They then write all that the loop does.
bool writesForWholeLoop(const TimelineQuery &Query, const Event &Kernel, const Event &Reader) {
  return Kernel.WidenedOver && !llvm::is_contained(Reader.Path, Kernel.WidenedOver) &&
         llvm::none_of(Query.Events.of(Kernel.Target), [&](const Event &Other) {
           return Other.On == Side::Host && llvm::is_contained(Other.Path, Kernel.WidenedOver);
         });
}

/// Whether \p Reader, reading \p Wanted on the host, misses what \p Kernel writes.
bool misses(TimelineQuery &Query, const Event &Reader, const ByteSet &Wanted,
            const EventView &Kernel) {
  if (Kernel.Seen.IsLost)
    return Kernel.Seen.OnlyScalars ? Query.mayMeet(Wanted, Kernel.Does.Touched)
                                   : Query.hasBytes(Wanted & Kernel.Does.Touched.possible());
  if (!Query.mayMeet(Wanted, Kernel.Does.Writes))
    return false;
  const ByteSet Writes =
      mappedPartOf(Query, Kernel.Seen,
                   writesForWholeLoop(Query, Kernel.Seen, Reader) ? Kernel.Seen.WrittenByLoop
                                                                  : Kernel.Does.Writes);
  // Which elements a scatter writes is in doubt, but not if the host reads them all.
  return Query.hasBytes(Wanted & Writes) || (!Kernel.Seen.Switched && !Query.isEmpty(Writes) &&
                                             Query.isEmpty(Writes.possible() - Wanted));
}

Trace traceBack(TimelineQuery &Query, const Event &Reader) {
  Trace Found{.Missing = Reader.Does.Reads};
  Query.look(Reader, Look::Back, [&](const EventView &View) {
    const Event &Seen = View.Seen;
    if (Seen.Kind == Mention && Seen.Cause->Request->From && !Seen.Cause->Request->Implicit &&
        Seen.Cause->is(Phase::Exit))
      Found.Idle = Seen.Cause;
    if (Seen.is(End, Side::Device))
      Found.Dropped = Seen.Cause;
    if (Seen.Kind == Use && Seen.Kernel && (Seen.On == Side::Device || Seen.IsLost)) {
      if (!Seen.Written || !View.isLikely() || earlierTripsMayHide(Seen, Reader) ||
          !misses(Query, Reader, Found.Missing, View))
        return Then::GoOn;
      Found.Writer = &Seen;
      return Then::Stop;
    }
    if (Seen.On != Side::Host || !View.Does.Writes.root())
      return Then::GoOn;
    Found.Missing = Found.Missing - View.Does.Writes.possible();
    return Query.isEmpty(Found.Missing) ? Then::Stop : Then::GoOn;
  });
  return Found;
}

/// Whether the clause that ends a mapping must copy in, once it copies back. Without that, a
/// section that \p Writer fills only in part would come back as garbage.
bool needsCopyIn(TimelineQuery &Query, const DataOp &Dropped, const Event &Writer) {
  const bool AlsoBeginsIt = Dropped.MappedBy->Where == Dropped.node().Where;
  return Dropped.Request->To ||
         (AlsoBeginsIt &&
          !Query.covers(Writer.Does.Writes, ByteSet::interval(Dropped.Device, Dropped.Bytes)));
}

Finding blame(TimelineQuery &Query, const Trace &Found) {
  const Event &Writer = *Found.Writer;
  const std::string What = quotedName(Query, Writer);
  const std::string Message = "the host reads " + What + ", but what the device wrote to it " +
                              (Writer.IsLost ? "is lost" : "is not copied back");
  const DataOp *Dropped = Found.Dropped && !Found.Dropped->isTracked() ? Found.Dropped : nullptr;
  const DataOp *Blamed = Writer.IsLost ? ownMapOf(Query, Writer)
                         : Found.Idle  ? Found.Idle
                                       : Dropped;
  Finding Defect = Blamed ? findingAt(Id, *Blamed, Message) : findingAt(Id, Writer, Message);
  if (Writer.IsLost) {
    Defect.Notes.push_back({Defect.Where, "no clause maps it, so the kernel has its own copy"});
    Defect.Fix = Blamed ? retype(*Blamed, Form::Both) : std::nullopt;
    return Defect;
  }
  if (Found.Idle)
    Defect.Notes.push_back(
        {placeOf(*Found.Idle), "this copies nothing: " + What + " stays mapped after it"});
  if (Dropped && !Dropped->Request->From && Dropped->MappedBy && Dropped->Bytes != 0)
    Defect.Fix = retype(*Dropped, formOf(needsCopyIn(Query, *Dropped, Writer), true));
  else if (Found.Idle && !Found.Idle->Request->To)
    Defect.Fix = retype(*Found.Idle, Form::AlwaysFrom);
  return Defect;
}

void explain(TimelineQuery &Query, Finding &Defect, const Event &Writer, const Event &Reader) {
  Defect.Notes.push_back({Writer.Written, "the device writes it here"});
  Defect.Notes.push_back({Reader.Read, "the host reads it here"});
  Defect.Cost = costOf(Query, Reader, Reader.Does.Reads, Side::Host);
}

/// Whether one chosen trip of a loop fetches \p Target, as in `if (step == 1)`. The host then means
/// to look at that snapshot.
bool hasSnapshot(const TimelineQuery &Query, const ir::Object *Target) {
  auto PicksOneTrip = [](const Expr &Condition) {
    bool IsPlain = Condition.is(ExprKind::IsZero) && Condition.loops() && !Condition.hasData();
    forEachAtom(Condition, [&](const Expr &Atom) { return IsPlain &= !Atom.is(ExprKind::Mod); });
    return IsPlain;
  };
  return llvm::any_of(Query.Events.of(Target), [&](const Event &Copy) {
    return Copy.is(Send, Side::Device) &&
           llvm::any_of(llvm::seq<size_t>(1, Copy.Path.size()), [&](size_t Index) {
             const ir::Node &Parent = *Copy.Path[Index - 1];
             return Parent.as<ir::Branch>() &&
                    PicksOneTrip(conditionFor(Parent, *Copy.Path[Index]));
           });
  });
}

/// The addresses that a kernel puts in such a table are the device's, and the host keeps its own.
bool isTableOfRows(const ir::EffectTree &Tree, const ir::Object *Array) {
  return Array->ElementBytes == ir::PointerType.Bytes &&
         llvm::is_contained(llvm::map_range(Tree.Objects, std::mem_fn(&ir::Object::Table)), Array);
}

std::optional<Finding> judgeMapped(TimelineQuery &Query, const Event &Reader) {
  if (!Reader.Read || isGuardedByTrip(Reader) || Reader.IsLost)
    return std::nullopt;
  const bool Mapped = Query.isMapped(Reader.Target) && !Query.Tree.UnifiedMemory;
  if (!Mapped && llvm::none_of(Query.Events.of(Reader.Target), std::mem_fn(&Event::IsLost)))
    return std::nullopt;
  const Trace Found = traceBack(Query, Reader);
  if (!Found.Writer || hasSnapshot(Query, Reader.Target) ||
      isTableOfRows(Query.Tree, Reader.Target) || isReferenceFor(Query, Reader, *Found.Writer))
    return std::nullopt;
  // A private copy that a clause asks for is meant to be thrown away.
  if (const DataOp *Own = ownMapOf(Query, *Found.Writer);
      Found.Writer->IsLost && !(Own && Own->Request->Implicit))
    return std::nullopt;
  Finding Defect = blame(Query, Found);
  explain(Query, Defect, *Found.Writer, Reader);
  return Defect;
}

/// An array that is never copied, and merely has the same size, must also have no values of its
/// own.
bool awaitsResults(llvm::ArrayRef<Event> OfPartner) {
  auto GivesValues = [](const Event &Event) {
    return Event.Kind == Unfollowed || (Event.Kind == Use && Event.Written && !Event.OnlyClears);
  };
  return llvm::any_of(OfPartner, std::mem_fn(&Event::Cause)) ||
         llvm::none_of(OfPartner, GivesValues);
}

/// For device allocations: a kernel's results are never used, yet the host goes on to read the
/// partner array. If other results are fetched, that array must never have had any values.
std::optional<Finding> judgeAllocation(TimelineQuery &Query, const Event &Writer,
                                       unsigned LastDownload) {
  if (!Writer.Kernel || !Writer.Written || Writer.Target->AddressSpace != ir::Space::Device ||
      isSharedWithCaller(Query.Tree, *Writer.Target) || hasSnapshot(Query, Writer.Target))
    return std::nullopt;
  const auto *Marked = Writer.Kernel->as<ir::Region>();
  if (llvm::any_of(Marked->Results, std::mem_fn(&ir::ScalarResult::Live)) ||
      Query.look(Writer, Look::Ahead, [](const EventView &View) {
        return View.Does.Reads.root() ? Then::Stop : Then::GoOn;
      }) != Outcome::RanOut)
    return std::nullopt;

  const Event *Best = nullptr;
  for (const ir::Object *Partner : Query.partnersOf(Writer.Target)) {
    const Event *Reader = nullptr;
    Query.look(Writer, Look::Ahead, Partner, [&](const EventView &View) {
      if (View.is(Use, Side::Host) && !View.Seen.Kernel && View.isLikely() &&
          Query.hasBytes(View.Does.Reads))
        Reader = &View.Seen;
      // A copy with its arguments the wrong way round leaves the host's array as it is.
      return View.is(Send, Side::Host) ? Then::GoOn : Then::Stop;
    });
    const llvm::ArrayRef<Event> History = Query.Events.of(Partner);
    const bool IsForgotten =
        Writer.Time >= LastDownload || (!Writer.Read && !Partner->Escapes &&
                                        Partner->ElementBytes == Writer.Target->ElementBytes &&
                                        llvm::none_of(History, std::mem_fn(&Event::Cause)));
    if (Reader && !Best && IsForgotten && awaitsResults(History))
      Best = Reader;
  }
  if (!Best)
    return std::nullopt;
  Finding Defect =
      findingAt(Id, Writer,
                "the host reads " + quoted(Best->Target->Name) + ", but what the device wrote to " +
                    quotedName(Query, Writer) + " is not copied back");
  explain(Query, Defect, Writer, *Best);
  return Defect;
}

/// The wrong allocation is fetched: one that nothing has ever written.
std::optional<Finding> judgeEmptyDownload(TimelineQuery &Query, const Event &Download) {
  const DataOp &Cause = *Download.Cause;
  if (Cause.Request || Cause.WithinDevice || !Cause.Host.Target || Download.VariesWith ||
      Download.Target->Kind != ir::Object::Storage::Heap || Download.Target->Escapes ||
      llvm::any_of(Query.Events.of(Download.Target),
                   [](const Event &Other) {
                     return Other.Kind == Use || Other.Kind == Receive || Other.Kind == Unfollowed;
                   }) ||
      llvm::none_of(Query.all(Use, Side::Device), [&](const Event *Kernel) {
        return Kernel->Written && Kernel->Time < Download.Time;
      }))
    return std::nullopt;
  const Event *Reader = readerOf(Query, Download, ByteSet::interval(Cause.Host, Cause.Bytes));
  if (!Reader)
    return std::nullopt;
  Finding Defect = findingAt(Id, Cause,
                             "the host reads " + quoted(Cause.name()) + ", but it is copied from " +
                                 quoted(Download.Target->Name) + ", which nothing has written");
  Defect.Notes = {{Download.Target->Declared, "it is allocated here, with no values"},
                  {Reader->Read, "the host reads it here"}};
  return Defect;
}

} // namespace

void findMissingCopiesOut(TimelineQuery &Query, Findings &Out) {
  reportIfEver(
      Query, Query.all(Use, Side::Host),
      [&](const Event &Event) { return judgeMapped(Query, Event); }, Out);
  reportIfEver(
      Query, Query.all(Send, Side::Device),
      [&](const Event &Event) { return judgeEmptyDownload(Query, Event); }, Out);
  unsigned LastDownload = 0;
  for (const Event *Download : Query.all(Receive, Side::Host))
    LastDownload = std::max(LastDownload, Download->Time);
  reportIfEver(
      Query, Query.all(Use, Side::Device),
      [&](const Event &Event) { return judgeAllocation(Query, Event, LastDownload); }, Out);
}

} // namespace offload::residency
