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
#include "analyzer/residency/threads/Threads.h"

#include "llvm/Support/FormatVariadic.h"

namespace offload::residency {
namespace {

using enum EventKind;
using polyhedral::ByteSet;
using polyhedral::Section;

constexpr FindingId Id = FindingId::SectionTooSmall;

std::optional<Repair> widen(TimelineQuery &Query, const Event &Mapping, const Event &Kernel) {
  const DataOp &Cause = *Mapping.Cause;
  const auto Hull = polyhedral::hullOf(Query.Ctx, Kernel.Does.Touched | Mapping.Does.Writes);
  const auto &Extent = Kernel.Target->Bytes;
  const Comparer Order(Query.Ctx.sizes(), Kernel.Path);
  // Other directives may name the old section, and the bug may be in the kernel's bounds.
  if (!Hull || Kernel.Switched ||
      Query.mayHappenBetween(Mapping, Kernel, Kernel.Target,
                             [](const EventView &View) { return View.Seen.Kind == Mention; }) ||
      (Extent && !(Order.atMost(0, Hull->Begin) && Order.atMost(Hull->End, *Extent))))
    return std::nullopt;
  bool EndsItself = false;
  Query.look(Kernel, Look::Ahead, [&](const EventView &View) {
    EndsItself = View.is(End, Side::Device) && View.Seen.node().Where == Cause.node().Where;
    return View.is(End, Side::Device) ? Then::Stop : Then::GoOn;
  });
  return EndsItself ? resize(Cause, *Hull, Form::Both, Query.Ctx.sizes()) : std::nullopt;
}

bool mayStickOut(const TimelineQuery &Query, const Event &Kernel, const Section &Touched,
                 const Section &Mapped) {
  const Comparer Order(Query.Ctx.sizes(), Kernel.Path);
  // A section that moves with a loop of the host reaches as far as that loop's own size says.
  const bool MovesFreely = llvm::any_of(Kernel.Path, [&](const ir::Node *Around) {
    const auto *Repeated = Around->as<ir::Loop>();
    return Repeated && (Touched.End.loops() & ~Mapped.End.loops() & loopBit(Repeated->Depth)) &&
           (Repeated->Begin.hasData() || Repeated->End.hasData() ||
            !mentionsOnlySizesOf(Query, {Repeated->Begin, Repeated->End}, Mapped));
  });
  // Large sizes say nothing of a length such as `last - first`, so the overrun must not need them.
  if (!Order.atMost(Mapped.Begin, Mapped.End) && !Order.atMost(Mapped.End + 1, Touched.End) &&
      !Order.atMost(Touched.Begin + 1, Mapped.Begin))
    return false;
  return !MovesFreely && mentionsOnlySizesOf(Query, Touched, Mapped) &&
         !(Order.atMost(Mapped.Begin, Touched.Begin) && Order.atMost(Touched.End, Mapped.End));
}

/// Pieces that are mapped apart lie apart on the device, and one pointer reaches only one of them.
std::optional<Finding> judgePieces(TimelineQuery &Query, const Event &Kernel,
                                   const Presence &There) {
  const auto Pointers =
      llvm::count_if(Kernel.Kernel->as<ir::Region>()->Body, [&](const ir::Node &Step) {
        const auto *Asked = Step.as<ir::Map>();
        return Asked && Asked->At.Target == Kernel.Target &&
               Asked->Request->When == ir::MapRequest::Phase::Enter;
      });
  if (Pointers != 1)
    return std::nullopt;
  const Event *First = nullptr;
  for (const Event *Piece : There.Mappings) {
    if (!Piece->Cause || Piece->Cause->isTracked() ||
        Piece->Cause->Request->Wording.ElementBytes == 0 || Piece->Varies ||
        chanceOf(Piece->If, Kernel.If) < Chance::Likely ||
        !Query.hasBytes(Kernel.Does.Touched & Piece->Does.Writes))
      continue;
    if (!First || Query.mayMeet(First->Does.Writes, Piece->Does.Writes)) {
      First = Piece;
      continue;
    }
    Finding Defect = findingAt(Id, *First->Cause,
                               describe(Query, *Kernel.Target, First->Cause->Storage) + " and " +
                                   describe(Query, *Kernel.Target, Piece->Cause->Storage) +
                                   " are mapped apart, but the device uses them as one array");
    Defect.Notes = {{placeOf(*Piece->Cause), "the other piece is mapped here"},
                    {Kernel.accessed(), "it is used here"}};
    return Defect;
  }
  return std::nullopt;
}

/// Where subscripts are not affine, the sets only bound what is touched. One thread is a witness.
std::optional<Finding> judgeThreads(TimelineQuery &Query, const Event &Kernel, const DataOp &Cause,
                                    const Section &Mapped) {
  const auto Bytes = Query.Ctx.sizes().apply(Mapped.End).smallConstant();
  if (Bytes <= 0 || Kernel.Switched || Kernel.VariesWith)
    return std::nullopt;
  const ir::Path ToKernel(Kernel.Path.begin(), std::next(llvm::find(Kernel.Path, Kernel.Kernel)));
  const auto End = findAccessPast(ToKernel, *Kernel.Target, *Bytes, Query.Ctx.sizes());
  if (!End)
    return std::nullopt;
  Finding Defect = findingAt(
      Id, Cause,
      llvm::formatv("the device touches element {0} of {1}, but only {2} is mapped",
                    (*End - 1) / std::max<int64_t>(Kernel.Target->ElementBytes, 1),
                    quoted(Kernel.Target->Name), describe(Query, *Kernel.Target, Mapped)));
  Defect.Notes.push_back({Kernel.accessed(), "it is used here"});
  return Defect;
}

std::optional<Finding> judgeKernel(TimelineQuery &Query, const Event &Kernel) {
  if (!Kernel.Kernel || Kernel.OnlyScalars || isGuardedByTrip(Kernel) || Query.Tree.UnifiedMemory ||
      Kernel.Target->ResidentOnDevice)
    return std::nullopt;
  const Presence There = presenceAt(Query, Kernel);
  if (!There.IsKnown || There.Mappings.empty())
    return std::nullopt;
  if (There.Mappings.size() > 1)
    if (auto Defect = judgePieces(Query, Kernel, There))
      return Defect;
  const Event &Mapping = *There.Mappings.front();
  const DataOp *Cause = Mapping.Cause;
  // A record's members are mapped one by one, and a pointer to the others is only translated.
  if (Cause && !Cause->isTracked() &&
      (Cause->Request->Wording.ElementBytes == 0 ||
       !Query.mayMeet(Kernel.Does.Touched, Mapping.Does.Writes)) &&
      Kernel.Target->ElementBytes != Cause->Request->Wording.ElementBytes)
    return std::nullopt;
  const ByteSet Outside = Kernel.Does.Touched - There.Mapped;
  const auto Touched = polyhedral::hullOf(Query.Ctx, Kernel.Does.Touched.certain());
  const auto Mapped = polyhedral::hullOf(Query.Ctx, Mapping.Does.Writes);
  if (!Mapped)
    return std::nullopt;
  if (!Touched || !mayStickOut(Query, Kernel, *Touched, *Mapped) || !Query.hasBytes(Outside))
    return Cause && !Cause->isTracked() && There.Mappings.size() == 1 && !Mapping.Varies &&
                   !Query.isEmpty(Outside)
               ? judgeThreads(Query, Kernel, *Cause, *Mapped)
               : std::nullopt;

  const std::string Message = "the device touches " + describe(Query, *Kernel.Target, *Touched) +
                              ", but only " + describe(Query, *Kernel.Target, *Mapped) +
                              (Cause ? " is mapped" : " is allocated");
  Finding Defect = Cause ? findingAt(Id, *Cause, Message) : findingAt(Id, Kernel, Message);
  Defect.Notes.push_back({Kernel.accessed(), "it is used here"});
  if (!Cause)
    Defect.Notes.push_back({Mapping.node().Where, "it is allocated here"});
  Defect.Cost = costOf(Cause, Side::Device, polyhedral::sizeOf(Query.Ctx, Outside), nothing());
  if (Defect.Cost->BytesIn.Formula.loops())
    Defect.Cost.reset();
  if (Cause && There.Mappings.size() == 1)
    Defect.Fix = widen(Query, Mapping, Kernel);
  return Defect;
}

/// What kernels have written to the allocation of \p Download, since it was last sent, or fetched
/// into the same host array.
ByteSet resultsBefore(TimelineQuery &Query, const Event &Download) {
  ByteSet Written;
  Query.look(Download, Look::Back, [&](const EventView &View) {
    if (View.Seen.Kind == Use && View.Seen.Kernel && View.isLikely())
      Written = Written | View.Does.Writes.certain();
    const bool GoesElsewhere =
        View.Seen.Kind == Send && View.Seen.Cause->Host.Target != Download.Cause->Host.Target;
    return View.Seen.Kind == Use || GoesElsewhere ? Then::GoOn : Then::Stop;
  });
  return Written;
}

void judgeDownload(TimelineQuery &Query, const Event &Download, Findings &Out) {
  const DataOp &Cause = *Download.Cause;
  if (Cause.Request || Cause.WithinDevice || !Cause.Host.Target || Download.VariesWith)
    return;
  const ByteSet Results = resultsBefore(Query, Download);
  const auto Hull = polyhedral::hullOf(Query.Ctx, Results);
  const Section Copied = Cause.section(Side::Device);
  if (!Hull || !mentionsOnlySizesOf(Query, *Hull, Copied) ||
      !Query.hasBytes(Results - Download.Does.Reads))
    return;
  const Expr Missing = leadingPiece(Hull->End, Query.Ctx.sizes()) - Copied.End;
  const ByteSet Rest = ByteSet::interval({Download.Target, {}, Copied.End}, Missing);
  const Outcome Later = Query.look(Download, Look::Ahead, [&](const EventView &View) {
    return View.Seen.Kind == Send && Query.mayMeet(View.Does.Reads, Rest) ? Then::Stop : Then::GoOn;
  });
  if (Later != Outcome::RanOut || !Query.hasBytes(Rest))
    return;
  // Fetching a part is often meant. It is not if the host reads on, or if it counts elements.
  const Event *Reader =
      readerOf(Query, Download,
               ByteSet::interval({Cause.Host.Target, {}, Cause.section(Side::Host).End}, Missing));
  const Expr InElements = Cause.Bytes * Download.Target->ElementBytes;
  const bool HasOwnValues =
      llvm::any_of(Query.Events.of(Cause.Host.Target), [&](const Event &Other) {
        return Other.Cause != &Cause && (Other.Kind == Receive || Other.Kind == Unfollowed ||
                                         (Other.Kind == Use && Other.Written && !Other.OnlyClears));
      });
  if ((isTiny(Cause) &&
       (!Reader || HasOwnValues || Cause.Host.Target->Kind != ir::Object::Storage::Heap)) ||
      (!Reader && Query.Ctx.sizes().apply(InElements - Cause.Bytes - Missing) != 0))
    return;

  Finding Defect =
      findingAt(Id, Cause,
                "the device wrote " + describe(Query, *Download.Target, *Hull) + ", but only " +
                    describe(Query, *Download.Target, Copied) + " is copied back");
  Defect.Cost = costOf(&Cause, Side::Host, largest(Query, Cause.Path, Missing), nothing());
  addOnce(Out, Defect);
  if (!Reader)
    return;
  Defect.Id = FindingId::MissingCopyOut;
  Defect.Message = "the host reads more of " + quoted(Cause.name()) + " than is copied back";
  Defect.Notes.push_back({Reader->Read, "the host reads it here"});
  addOnce(Out, Defect);
}

} // namespace

void findSmallSections(TimelineQuery &Query, Findings &Out) {
  reportIfEver(
      Query, Query.all(Use, Side::Device),
      [&](const Event &Event) { return judgeKernel(Query, Event); }, Out);
  for (const Event *Download : Query.all(Send, Side::Device))
    if (!Download->isUnlikely() && !Query.Table.Tangled.contains(Download->Target))
      judgeDownload(Query, *Download, Out);
}

} // namespace offload::residency
