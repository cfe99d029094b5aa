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
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using enum Event::Kind;
using polyhedral::ByteSet;

constexpr llvm::StringLiteral Name = "missing-copy-in";

struct Trace {
  const Event *Source = nullptr; ///< The Begin or the host's write.
  ByteSet Missing;
  const Step *Idle = nullptr;  ///< A clause that asks for the copy, but finds the data present.
  const Step *Short = nullptr; ///< A copy that brings other bytes.
};

/// A kernel's own clause that only allocates says that the caller has mapped the data.
bool mayBeInherited(const Inquiry &Ask, const Event &Start) {
  return Start.Cause && Start.Kernel && !Start.Cause->Request->From &&
         isSharedWithCaller(Ask.Tree, *Start.Target);
}

Trace traceBack(Inquiry &Ask, const Event &Kernel) {
  Trace Found{.Missing = Kernel.Does.Reads};
  // Which elements a gather reads is in doubt, but that matters only once some have values.
  bool NoneHaveValues =
      Kernel.Is == Use && !Kernel.Written && !Kernel.Switched && !Ask.isEmpty(Found.Missing);
  Ask.look(Kernel, Look::Back, [&](const Sight &Each) {
    const Event &Seen = Each.Seen;
    if (Seen.Is == Mention && Seen.Cause->Request->To && !Seen.Cause->Request->Implicit &&
        Seen.Cause->is(ir::MapRequest::Phase::Enter) && !Found.Idle)
      Found.Idle = Seen.Cause;
    if (!Each.Does.Writes.root() || (Seen.On == Side::Host && Seen.Is != Use))
      return Then::GoOn;
    const bool Spoils = Seen.On == Side::Host || (Seen.Is == Begin && !mayBeInherited(Ask, Seen));
    if (Spoils && Each.isLikely() && !earlierTripsMayHide(Seen, Kernel) &&
        (Ask.hasBytes(Found.Missing & Each.Does.Writes) ||
         (NoneHaveValues && Seen.Is == Begin && Ask.mayMeet(Found.Missing, Each.Does.Writes)))) {
      Found.Source = &Seen;
      Found.Missing = Found.Missing & Each.Does.Writes;
      return Then::Stop;
    }
    if (Seen.On == Side::Host || Seen.Is == Begin)
      return Then::GoOn;
    NoneHaveValues = false;
    if (Seen.Is == Receive && !Found.Short && !Seen.Cause->WithinDevice)
      Found.Short = Seen.Cause;
    Found.Missing = Found.Missing - Each.Does.Writes.possible();
    return Ask.isEmpty(Found.Missing) ? Then::Stop : Then::GoOn;
  });
  return Found;
}

Finding blame(Inquiry &Ask, const Event &Kernel, const Trace &Found) {
  const Event &Source = *Found.Source;
  const std::string What = quotedName(Ask, Kernel);
  const std::string Message = Source.Is == Use
                                  ? "the device reads old values of " + What
                                  : "the device reads " + What + ", which was never copied to it";
  const Step *Mapping = Source.Cause;
  if (Found.Short && !Found.Short->Request)
    return findingAt("section-too-small", *Found.Short,
                     "this copies only " +
                         describe(Ask, *Kernel.Target, Found.Short->section(Side::Device)) +
                         ", but the device reads more");
  Finding Defect = Found.Idle                         ? findingAt(Name, *Found.Idle, Message)
                   : Found.Short && Mapping           ? findingAt(Name, *Found.Short, Message)
                   : Mapping && !Mapping->isTracked() ? findingAt(Name, *Mapping, Message)
                                                      : findingAt(Name, Kernel, Message);
  if (Found.Idle)
    Defect.Notes.push_back(
        {placeOf(*Found.Idle), "this copies nothing: " + What + " is on the device already"});
  if (Mapping && !Mapping->Request->To)
    Defect.Fix = retype(*Mapping, formOf(true, Mapping->Request->From));
  else if (Found.Idle && !Ask.isWrittenOnDevice(Kernel.Target))
    Defect.Fix = retype(*Found.Idle, Form::AlwaysTo);
  return Defect;
}

/// For device allocations: the host fills a partner array, and nothing ever takes those values.
const Event *unsentValues(Inquiry &Ask, const Event &Kernel) {
  for (const ir::Object *Partner : Ask.partnersOf(Kernel.Target)) {
    const Event *Filled = nullptr;
    Ask.look(Kernel, Look::Back, Partner, [&](const Sight &Each) {
      const Event &Seen = Each.Seen;
      if (Seen.Is == Use && Seen.Written && !Seen.OnlyClears && Each.isLikely() &&
          Ask.hasBytes(Each.Does.Writes))
        Filled = &Seen;
      return Then::Stop;
    });
    if (!Filled)
      continue;
    const bool WasSent = llvm::any_of(Ask.Events.of(Partner), [&](const Event &Each) {
      return Each.Is == Send && Each.Cause->Device.Target == Kernel.Target;
    });
    const bool OthersFillIt = llvm::any_of(Ask.Events.of(Kernel.Target), [&](const Event &Each) {
      const bool Sets = Each.Is == Receive || (Each.Is == Use && Each.Written && !Each.OnlyClears);
      return Sets && Each.Time < Kernel.Time && (!WasSent || Each.Time > Filled->Time);
    });
    bool Taken = false;
    const Outcome Later = Ask.look(Kernel, Look::Ahead, Partner, [&](const Sight &Each) {
      Taken = Each.Does.Reads.root();
      return Taken || Each.Seen.Is == Receive ? Then::Stop : Then::GoOn;
    });
    if (!OthersFillIt && !Taken && Later != Outcome::Unclear &&
        (WasSent || !(Partner->Escapes || isSharedWithCaller(Ask.Tree, *Kernel.Target))))
      return Filled;
  }
  return nullptr;
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Kernel) {
  const bool Mapped = Ask.isMapped(Kernel.Target);
  if (!Kernel.Kernel || !Kernel.Read || isGuardedByTrip(Kernel) ||
      (Mapped ? Ask.Tree.UnifiedMemory
              : Kernel.Target->In != ir::Space::Device && Kernel.Target->In != ir::Space::Unknown))
    return std::nullopt;
  Event Reading = Kernel;
  // The runtime sets the device's pointers itself, when it maps what they point to. Bytes that are
  // not mapped at all are another rule's.
  if (Mapped)
    Reading.Does.Reads = mappedPartOf(Ask, Kernel, Kernel.Does.Reads - Kernel.Pointers);
  std::optional<Finding> Defect;
  const Trace Found = traceBack(Ask, Reading);
  const Event *Source = Found.Source;
  if (Source) {
    Defect = blame(Ask, Kernel, Found);
    Defect->Cost = costOf(Ask, Kernel, Found.Missing, Side::Device);
  } else if (!Mapped && Ask.hasBytes(Kernel.Does.Reads) && (Source = unsentValues(Ask, Kernel))) {
    Defect = findingAt(Name, Kernel,
                       "the device reads " + quotedName(Ask, Kernel) + ", but the new values in " +
                           quoted(Source->Target->Name) + " are never copied to it");
    Defect->Cost = costOf(Ask, Kernel, Kernel.Does.Reads, Side::Device);
  } else {
    return std::nullopt;
  }
  Defect->Notes.push_back(
      Source->Is == Use ? Remark{Source->Written, "the host writes it here"}
                        : Remark{Source->node().Where, "it is allocated here, with no values"});
  Defect->Notes.push_back({Kernel.Read, "the device reads it here"});
  return Defect;
}

/// A copy back reads too: bytes that the device skipped replace the host's values with garbage.
std::optional<Finding> judgeCopyBack(Inquiry &Ask, const Event &Copy) {
  if (!Copy.Cause->Request || Copy.Cause->isTracked() || isGuardedByTrip(Copy))
    return std::nullopt;
  const Trace Found = traceBack(Ask, Copy);
  if (!Found.Source || Found.Source->Is != Begin || Found.Source->Cause->Request->To)
    return std::nullopt;
  bool HadValues = Copy.Target->Is == ir::Object::Storage::Foreign;
  Ask.look(*Found.Source, Look::Back, [&](const Sight &Each) {
    HadValues |= Each.is(Use, Side::Host) && Ask.hasBytes(Each.Does.Writes & Found.Missing);
    return HadValues || Each.is(Begin, Side::Host) ? Then::Stop : Then::GoOn;
  });
  const Event *Reader = HadValues ? readerOf(Ask, Copy, Found.Missing) : nullptr;
  if (!Reader || !Ask.hasBytes(Found.Missing))
    return std::nullopt;
  const Step &Mapping = *Found.Source->Cause;
  Finding Defect = findingAt(Name, Mapping,
                             "elements of " + quoted(Mapping.name()) +
                                 " that the device does not write come back as garbage");
  Defect.Notes.push_back({Reader->Read, "the host reads them here"});
  Defect.Cost = costOf(Ask, Copy, Copy.Does.Reads, Side::Device);
  Defect.Fix = retype(Mapping, formOf(true, Mapping.Request->From));
  return Defect;
}

} // namespace

void findMissingCopiesIn(Inquiry &Ask, Findings &Out) {
  reportIfEver(
      Ask, Ask.all(Use, Side::Device), [&](const Event &Each) { return judge(Ask, Each); }, Out);
  reportIfEver(
      Ask, Ask.all(Send, Side::Device), [&](const Event &Each) { return judgeCopyBack(Ask, Each); },
      Out);
}

} // namespace offload::residency
