//===- SectionTooSmall.cpp - A section leaves out what is needed ----------===//
//
//     map(to: x[0:n])             ->      map(to: x[0:n + 1])
//     y[i] = x[i + 1] - x[i];
//
// An upload that is too short is found by the rule for missing copies in.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/residency/Mappings.h"
#include "analyzer/residency/rules/Presence.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using enum Event::Kind;
using polyhedral::ByteSet;
using polyhedral::Section;

constexpr llvm::StringLiteral Name = "section-too-small";

std::optional<Repair> widen(Inquiry &Ask, const Event &Mapping, const Event &Kernel) {
  const Step &Cause = *Mapping.Cause;
  const auto Hull = polyhedral::hullOf(Ask.In, Kernel.Does.Touched | Mapping.Does.Writes);
  const auto &Extent = Kernel.Target->Bytes;
  const Comparer Order(Ask.In.sizes(), Kernel.Path);
  // Other directives may name the old section, and the bug may be in the kernel's bounds.
  if (!Hull || Kernel.Switched ||
      Ask.mayHappenBetween(Mapping, Kernel, Kernel.Target,
                           [](const Sight &Each) { return Each.Seen.Is == Mention; }) ||
      (Extent && !(Order.atMost(0, Hull->Begin) && Order.atMost(Hull->End, *Extent))))
    return std::nullopt;
  bool EndsItself = false;
  Ask.look(Kernel, Look::Ahead, [&](const Sight &Each) {
    EndsItself = Each.is(End, Side::Device) && Each.Seen.node().Where == Cause.node().Where;
    return Each.is(End, Side::Device) ? Then::Stop : Then::GoOn;
  });
  return EndsItself ? resize(Cause, *Hull, Form::Both, Ask.In.sizes()) : std::nullopt;
}

bool mayStickOut(const Inquiry &Ask, const Event &Kernel, const Section &Touched,
                 const Section &Mapped) {
  const Comparer Order(Ask.In.sizes(), Kernel.Path);
  return mentionsOnlySizesOf(Ask, Touched, Mapped) &&
         !(Order.atMost(Mapped.Begin, Touched.Begin) && Order.atMost(Touched.End, Mapped.End));
}

std::optional<Finding> judgeKernel(Inquiry &Ask, const Event &Kernel) {
  if (!Kernel.Kernel || Kernel.OnlyScalars || isGuardedByTrip(Kernel) || Ask.Tree.UnifiedMemory ||
      Kernel.Target->ResidentOnDevice)
    return std::nullopt;
  const Presence There = presenceAt(Ask, Kernel);
  if (!There.IsKnown || There.Mappings.empty())
    return std::nullopt;
  const Event &Mapping = *There.Mappings.front();
  const Step *Cause = Mapping.Cause;
  // A record's members are mapped one by one, and a pointer to the others is only translated.
  if (Cause && !Cause->isTracked() &&
      (Cause->Request->Wording.ElementBytes == 0 ||
       !Ask.mayMeet(Kernel.Does.Touched, Mapping.Does.Writes)) &&
      Kernel.Target->ElementBytes != Cause->Request->Wording.ElementBytes)
    return std::nullopt;
  const ByteSet Outside = Kernel.Does.Touched - There.Possible;
  const auto Touched = polyhedral::hullOf(Ask.In, Kernel.Does.Touched.certain());
  const auto Mapped = polyhedral::hullOf(Ask.In, Mapping.Does.Writes);
  if (!Touched || !Mapped || !mayStickOut(Ask, Kernel, *Touched, *Mapped) || !Ask.hasBytes(Outside))
    return std::nullopt;

  const std::string Message = "the device touches " + describe(Ask, *Kernel.Target, *Touched) +
                              ", but only " + describe(Ask, *Kernel.Target, *Mapped) +
                              (Cause ? " is mapped" : " is allocated");
  Finding Defect = Cause ? findingAt(Name, *Cause, Message) : findingAt(Name, Kernel, Message);
  Defect.Notes.push_back({Kernel.accessed(), "it is used here"});
  if (!Cause)
    Defect.Notes.push_back({Mapping.node().Where, "it is allocated here"});
  Defect.Cost = costOf(Cause, Side::Device, polyhedral::sizeOf(Ask.In, Outside), nothing());
  if (Defect.Cost->BytesIn.Formula.loops())
    Defect.Cost.reset();
  if (Cause && There.Mappings.size() == 1)
    Defect.Fix = widen(Ask, Mapping, Kernel);
  return Defect;
}

/// What kernels have written to the allocation of \p Download, since it was last sent or fetched.
ByteSet resultsBefore(Inquiry &Ask, const Event &Download) {
  ByteSet Written;
  Ask.look(Download, Look::Back, [&](const Sight &Each) {
    if (Each.Seen.Is == Use && Each.Seen.Kernel && Each.isLikely())
      Written = Written | Each.Does.Writes.certain();
    return Each.Seen.Is == Use ? Then::GoOn : Then::Stop;
  });
  return Written;
}

void judgeDownload(Inquiry &Ask, const Event &Download, Findings &Out) {
  const Step &Cause = *Download.Cause;
  if (Cause.Request || Cause.WithinDevice || !Cause.Host.Target || Download.VariesWith)
    return;
  const ByteSet Results = resultsBefore(Ask, Download);
  const auto Hull = polyhedral::hullOf(Ask.In, Results);
  const Section Copied = Cause.section(Side::Device);
  if (!Hull || !mentionsOnlySizesOf(Ask, *Hull, Copied) ||
      !Ask.hasBytes(Results - Download.Does.Reads))
    return;
  const Expr Missing = leadingPiece(Hull->End, Ask.In.sizes()) - Copied.End;
  const ByteSet Rest = ByteSet::interval({Download.Target, {}, Copied.End}, Missing);
  const Outcome Later = Ask.look(Download, Look::Ahead, [&](const Sight &Each) {
    return Each.Seen.Is == Send && Ask.mayMeet(Each.Does.Reads, Rest) ? Then::Stop : Then::GoOn;
  });
  if (Later != Outcome::RanOut || !Ask.hasBytes(Rest))
    return;
  // Fetching a part is often meant. It is not if the host reads on, or if it counts elements.
  const Event *Reader =
      readerOf(Ask, Download,
               ByteSet::interval({Cause.Host.Target, {}, Cause.section(Side::Host).End}, Missing));
  const Expr InElements = Cause.Bytes * Download.Target->ElementBytes;
  if (isTiny(Cause) || (!Reader && Ask.In.sizes().apply(InElements - Cause.Bytes - Missing) != 0))
    return;

  Finding Defect =
      findingAt(Name, Cause,
                "the device wrote " + describe(Ask, *Download.Target, *Hull) + ", but only " +
                    describe(Ask, *Download.Target, Copied) + " is copied back");
  Defect.Cost = costOf(&Cause, Side::Host, largest(Ask, Cause.Path, Missing), nothing());
  addOnce(Out, Defect);
  if (!Reader)
    return;
  Defect.Name = "missing-copy-out";
  Defect.Message = "the host reads more of " + quoted(Cause.name()) + " than is copied back";
  Defect.Notes.push_back({Reader->Read, "the host reads it here"});
  addOnce(Out, Defect);
}

} // namespace

void findSmallSections(Inquiry &Ask, Findings &Out) {
  reportIfEver(
      Ask, Ask.all(Use, Side::Device), [&](const Event &Each) { return judgeKernel(Ask, Each); },
      Out);
  for (const Event *Download : Ask.all(Send, Side::Device))
    if (!Download->isUnlikely() && !Ask.Book.Tangled.contains(Download->Target))
      judgeDownload(Ask, *Download, Out);
}

} // namespace offload::residency
