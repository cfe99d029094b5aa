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

namespace offload::residency {
namespace {

using enum Event::Kind;
using Phase = ir::MapRequest::Phase;
using polyhedral::ByteSet;

constexpr llvm::StringLiteral Name = "missing-copy-out";

struct Trace {
  const Event *Writer = nullptr;
  ByteSet Missing;
  const Step *Idle = nullptr;    ///< A clause that asks for the copy, but is not the last.
  const Step *Dropped = nullptr; ///< The end of the mapping.
};

/// Whether the host, reading \p Wanted, misses what \p Kernel writes.
bool misses(Inquiry &Ask, const ByteSet &Wanted, const Sight &Kernel) {
  if (Kernel.Seen.IsLost)
    return Ask.hasBytes(Wanted & Kernel.Does.Touched.possible());
  if (!Ask.mayMeet(Wanted, Kernel.Does.Writes))
    return false;
  const ByteSet Writes = mappedPartOf(Ask, Kernel.Seen, Kernel.Does.Writes);
  // Which elements a scatter writes is in doubt, but not if the host reads them all.
  return Ask.hasBytes(Wanted & Writes) ||
         (!Kernel.Seen.Switched && !Ask.isEmpty(Writes) && Ask.isEmpty(Writes.possible() - Wanted));
}

Trace traceBack(Inquiry &Ask, const Event &Reader) {
  Trace Found{.Missing = Reader.Does.Reads};
  Ask.look(Reader, Look::Back, [&](const Sight &Each) {
    const Event &Seen = Each.Seen;
    if (Seen.Is == Mention && Seen.Cause->Request->From && !Seen.Cause->Request->Implicit &&
        Seen.Cause->is(Phase::Exit))
      Found.Idle = Seen.Cause;
    if (Seen.is(End, Side::Device))
      Found.Dropped = Seen.Cause;
    if (Seen.Is == Use && Seen.Kernel && (Seen.On == Side::Device || Seen.IsLost)) {
      if (!Seen.Written || !Each.isLikely() || earlierTripsMayHide(Seen, Reader) ||
          !misses(Ask, Found.Missing, Each))
        return Then::GoOn;
      Found.Writer = &Seen;
      return Then::Stop;
    }
    if (Seen.On != Side::Host || !Each.Does.Writes.root())
      return Then::GoOn;
    Found.Missing = Found.Missing - Each.Does.Writes.possible();
    return Ask.isEmpty(Found.Missing) ? Then::Stop : Then::GoOn;
  });
  return Found;
}

/// Whether the clause that ends a mapping must copy in, once it copies back. Without that, a
/// section that \p Writer fills only in part would come back as garbage.
bool needsCopyIn(Inquiry &Ask, const Step &Dropped, const Event &Writer) {
  const bool AlsoBeginsIt = Dropped.MappedBy->Where == Dropped.node().Where;
  return Dropped.Request->To ||
         (AlsoBeginsIt &&
          !Ask.covers(Writer.Does.Writes, ByteSet::interval(Dropped.Device, Dropped.Bytes)));
}

Finding blame(Inquiry &Ask, const Trace &Found) {
  const Event &Writer = *Found.Writer;
  const std::string What = quotedName(Ask, Writer);
  const std::string Message = "the host reads " + What + ", but what the device wrote to it " +
                              (Writer.IsLost ? "is lost" : "is not copied back");
  const Step *Dropped = Found.Dropped && !Found.Dropped->isTracked() ? Found.Dropped : nullptr;
  const Step *Blamed = Writer.IsLost ? ownMapOf(Ask, Writer) : Found.Idle ? Found.Idle : Dropped;
  Finding Defect = Blamed ? findingAt(Name, *Blamed, Message) : findingAt(Name, Writer, Message);
  if (Writer.IsLost) {
    Defect.Notes.push_back({Defect.Where, "no clause maps it, so the kernel has its own copy"});
    Defect.Fix = Blamed ? retype(*Blamed, Form::Both) : std::nullopt;
    return Defect;
  }
  if (Found.Idle)
    Defect.Notes.push_back(
        {placeOf(*Found.Idle), "this copies nothing: " + What + " stays mapped after it"});
  if (Dropped && !Dropped->Request->From && Dropped->MappedBy && Dropped->Bytes != 0)
    Defect.Fix = retype(*Dropped, formOf(needsCopyIn(Ask, *Dropped, Writer), true));
  else if (Found.Idle && !Found.Idle->Request->To)
    Defect.Fix = retype(*Found.Idle, Form::AlwaysFrom);
  return Defect;
}

void explain(Inquiry &Ask, Finding &Defect, const Event &Writer, const Event &Reader) {
  Defect.Notes.push_back({Writer.Written, "the device writes it here"});
  Defect.Notes.push_back({Reader.Read, "the host reads it here"});
  Defect.Cost = costOf(Ask, Reader, Reader.Does.Reads, Side::Host);
}

std::optional<Finding> judgeMapped(Inquiry &Ask, const Event &Reader) {
  if (!Reader.Read || isGuardedByTrip(Reader) || Reader.IsLost)
    return std::nullopt;
  const bool Mapped = Ask.isMapped(Reader.Target) && !Ask.Tree.UnifiedMemory;
  if (!Mapped && llvm::none_of(Ask.Events.of(Reader.Target), std::mem_fn(&Event::IsLost)))
    return std::nullopt;
  const Trace Found = traceBack(Ask, Reader);
  if (!Found.Writer)
    return std::nullopt;
  // A private copy that a clause asks for is meant to be thrown away.
  if (const Step *Own = ownMapOf(Ask, *Found.Writer);
      Found.Writer->IsLost && !(Own && Own->Request->Implicit))
    return std::nullopt;
  Finding Defect = blame(Ask, Found);
  explain(Ask, Defect, *Found.Writer, Reader);
  return Defect;
}

/// An array that is never copied, and merely has the same size, must also have no values of its
/// own.
bool awaitsResults(llvm::ArrayRef<Event> OfPartner) {
  auto GivesValues = [](const Event &Each) {
    return Each.Is == Unfollowed || (Each.Is == Use && Each.Written && !Each.OnlyClears);
  };
  return llvm::any_of(OfPartner, std::mem_fn(&Event::Cause)) ||
         llvm::none_of(OfPartner, GivesValues);
}

/// For device allocations: a kernel's results are never used and nothing at all is fetched after
/// it, yet the host goes on to read the partner array.
std::optional<Finding> judgeAllocation(Inquiry &Ask, const Event &Writer, unsigned LastDownload) {
  if (!Writer.Kernel || !Writer.Written || Writer.Target->In != ir::Space::Device ||
      Writer.Time < LastDownload || isSharedWithCaller(Ask.Tree, *Writer.Target))
    return std::nullopt;
  const auto *Marked = Writer.Kernel->as<ir::Region>();
  if (llvm::any_of(Marked->Results, std::mem_fn(&ir::ScalarResult::Live)) ||
      Ask.look(Writer, Look::Ahead, [](const Sight &Each) {
        return Each.Does.Reads.root() ? Then::Stop : Then::GoOn;
      }) != Outcome::RanOut)
    return std::nullopt;

  const Event *Best = nullptr;
  for (const ir::Object *Partner : Ask.partnersOf(Writer.Target)) {
    const Event *Reader = nullptr;
    Ask.look(Writer, Look::Ahead, Partner, [&](const Sight &Each) {
      if (Each.is(Use, Side::Host) && !Each.Seen.Kernel && Each.isLikely() &&
          Ask.hasBytes(Each.Does.Reads))
        Reader = &Each.Seen;
      return Then::Stop;
    });
    if (Reader && !Best && awaitsResults(Ask.Events.of(Partner)))
      Best = Reader;
  }
  if (!Best)
    return std::nullopt;
  Finding Defect =
      findingAt(Name, Writer,
                "the host reads " + quoted(Best->Target->Name) + ", but what the device wrote to " +
                    quotedName(Ask, Writer) + " is not copied back");
  explain(Ask, Defect, Writer, *Best);
  return Defect;
}

} // namespace

void findMissingCopiesOut(Inquiry &Ask, Findings &Out) {
  reportIfEver(
      Ask, Ask.all(Use, Side::Host), [&](const Event &Each) { return judgeMapped(Ask, Each); },
      Out);
  unsigned LastDownload = 0;
  for (const Event *Download : Ask.all(Receive, Side::Host))
    LastDownload = std::max(LastDownload, Download->Time);
  reportIfEver(
      Ask, Ask.all(Use, Side::Device),
      [&](const Event &Each) { return judgeAllocation(Ask, Each, LastDownload); }, Out);
}

} // namespace offload::residency
