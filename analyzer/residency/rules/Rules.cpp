//===- Rules.cpp - What the rules share -----------------------------------===//

#include "analyzer/residency/rules/Rules.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/residency/Survey.h"

#include <map>

namespace offload::residency {
namespace {

auto keyOf(const Location &Where, const std::string &Name) {
  return std::tuple(Where.File, Where.Line, Where.Column, Name);
}

/// One line may stand for several nodes: one for each call, and for each buffer that takes a turn.
void merge(Finding &Kept, Finding Other) {
  if (!Kept.Fix)
    Kept.Fix = std::move(Other.Fix);
  if (Kept.CostIsPer == Finding::Per::Call && Kept.Cost && Other.Cost)
    *Kept.Cost += *Other.Cost;
}

} // namespace

void addOnce(Findings &Out, Finding New) {
  const auto Same = llvm::find_if(
      Out, [&](const Finding &Old) { return Old.Id == New.Id && Old.isAboutSameAs(New); });
  if (Same == Out.end())
    Out.push_back(std::move(New));
  else
    merge(*Same, std::move(New));
}

void reportIfAlways(TimelineQuery &Query, llvm::ArrayRef<const Event *> Copies, Judge Verdict,
                    Findings &Out) {
  std::map<decltype(keyOf({}, {})), std::vector<const Event *>> Sites;
  for (const Event *Copy : Copies)
    if (const DataOp &Cause = *Copy->Cause; !Cause.WithinDevice)
      Sites[keyOf(placeOf(Cause), Cause.Request ? Cause.Request->Name : "")].push_back(Copy);

  for (const std::vector<const Event *> &Site : llvm::make_second_range(Sites)) {
    std::optional<Finding> Kept;
    bool Agree = true;
    const bool Always = llvm::all_of(Site, [&](const Event *Copy) {
      auto Found = Query.Table.Tangled.contains(Copy->Target) ? std::nullopt : Verdict(*Copy);
      if (!Found)
        return false;
      Agree &= !Kept || Kept->Fix == Found->Fix;
      if (!Kept)
        Kept = std::move(Found);
      return true;
    });
    if (!Always || llvm::all_of(Site, [](const Event *Copy) { return Copy->isUnlikely(); }))
      continue;
    if (!Agree)
      Kept->Fix.reset();
    addOnce(Out, std::move(*Kept));
  }
}

void reportIfEver(TimelineQuery &Query, llvm::ArrayRef<const Event *> Origins, Judge Verdict,
                  Findings &Out) {
  llvm::DenseSet<std::pair<const ir::Node *, const ir::Object *>> Reported;
  for (const Event *Origin : Origins) {
    const std::pair Key(&Origin->node(), Origin->Target);
    if (Origin->isUnlikely() || Query.Table.Tangled.contains(Origin->Target) ||
        Reported.contains(Key))
      continue;
    if (auto Found = Verdict(*Origin)) {
      Reported.insert(Key);
      addOnce(Out, std::move(*Found));
    }
  }
}

Finding findingAt(FindingId Id, const DataOp &Cause, const llvm::Twine &Message) {
  const bool InKernel = llvm::any_of(Cause.Path, [](const auto *Node) { return isKernel(*Node); });
  return {.Id = Id,
          .Where = placeOf(Cause),
          .Subject = Cause.name(),
          .Message = Message.str(),
          .Path = Cause.Path,
          .CostIsPer = InKernel ? Finding::Per::Launch : Finding::Per::Copy};
}

Finding findingAt(FindingId Id, const Event &Use, const llvm::Twine &Message) {
  return {.Id = Id,
          .Where = placeOf(*Use.Kernel->as<ir::Region>()),
          .Subject = Use.Target->Name,
          .Message = Message.str(),
          .Path = Use.Path.vec()};
}

ArrayTraffic costOf(const DataOp *Cause, Side Where, const Quantity &Bytes,
                    const Quantity &Copies) {
  ArrayTraffic Cost;
  if (Cause && Cause->Host.Target)
    Cost.HostSide = Cause->Host.Target->AddressSpace;
  (Where == Side::Device ? Cost.BytesIn : Cost.BytesOut) = Bytes;
  (Where == Side::Device ? Cost.CopiesIn : Cost.CopiesOut) = Copies;
  return Cost;
}

Quantity largest(TimelineQuery &Query, ir::Path At, const Expr &Bytes) {
  const Quantity Amount = Quantity::exact(Bytes, Query.Ctx.sizes());
  return Bytes.loops() ? polyhedral::largestOverExecutions(Query.Ctx, At, Amount) : Amount;
}

std::optional<ArrayTraffic> costOf(TimelineQuery &Query, const Event &Use,
                                   const polyhedral::ByteSet &Set, Side Where) {
  const auto Hull = polyhedral::hullOf(Query.Ctx, Set);
  if (!Hull)
    return std::nullopt;
  return costOf(nullptr, Where, largest(Query, Use.Path, Hull->bytes()), once());
}

const DataOp *ownMapOf(const TimelineQuery &Query, const Event &Use) {
  const DataOp *Found = nullptr;
  ir::walk(Use.Kernel->as<ir::Region>()->Body, [&](ir::Path At) {
    const DataOp *Op = Query.Table.find(*At.back());
    if (!Found && Op && Op->Request && Op->Device.Target == Use.Target)
      Found = Op;
    return At.back()->as<ir::Branch>() != nullptr;
  });
  return Found;
}

std::string quotedName(const TimelineQuery &Query, const Event &Use) {
  const DataOp *Own = Use.Kernel ? ownMapOf(Query, Use) : nullptr;
  return quoted(Own ? Own->name() : Use.Target->Name);
}

std::string describe(const TimelineQuery &Query, const ir::Object &Target,
                     const polyhedral::Section &Part) {
  return polyhedral::describe(Target, Part, Query.Ctx.sizes());
}

const Event *readerOf(TimelineQuery &Query, const Event &Download, polyhedral::ByteSet Part) {
  const Event *Reader = nullptr;
  Query.look(Download, Look::Ahead, Download.Cause->Host.Target, [&](const EventView &View) {
    if (View.is(EventKind::Use, Side::Host) && View.isLikely() &&
        Query.hasBytes(View.Does.Reads & Part))
      Reader = &View.Seen;
    // The download's own arrival is not a write that hides anything.
    if (!View.Seen.isArrivalOf(Download) && View.Seen.On == Side::Host)
      Part = Part - View.Does.Writes;
    return Reader ? Then::Stop : Then::GoOn;
  });
  return Reader;
}

bool isTiny(const DataOp &Cause) {
  constexpr int64_t LargestScalar = 16;
  return Cause.Bytes.smallConstant().value_or(LargestScalar + 1) <= LargestScalar;
}

bool isImplicitScalar(const DataOp &Cause) {
  return isTiny(Cause) && Cause.Request && Cause.Request->Implicit;
}

bool copiesElements(const DataOp &Cause) {
  return !isTiny(Cause) &&
         (!Cause.Request || Cause.isTracked() || Cause.Request->Wording.ElementBytes != 0);
}

bool copiesVariable(const DataOp &Cause) {
  const ir::Object *Source = Cause.Host.Target;
  return isTiny(Cause) ||
         (Source && Source->Kind == ir::Object::Storage::Local && Source->ElementBytes == 0);
}

bool isGuardedByTrip(const Event &Use) { return Use.VariesWith && Use.guardedLoops(); }

bool earlierTripsMayHide(const Event &Cause, const Event &Use) {
  const LoopMask Loops = Use.Varies | Use.guardedLoops();
  for (const Trip *Trip = Use.During; !isWithin(Cause.During, Trip); Trip = Trip->Outer)
    if (Trip->isEarly() && (Loops & loopBit(Trip->loop().Depth)))
      return true;
  return false;
}

std::vector<Expr> unboundSizesIn(const TimelineQuery &Query, const polyhedral::Section &Part) {
  std::vector<Expr> All = sizesIn(Query.Ctx.sizes().apply(Part.Begin));
  llvm::append_range(All, sizesIn(Query.Ctx.sizes().apply(Part.End)));
  return All;
}

bool mentionsOnlySizesOf(const TimelineQuery &Query, const polyhedral::Section &Part,
                         const polyhedral::Section &Other) {
  const std::vector<Expr> Known = unboundSizesIn(Query, Other);
  return llvm::all_of(unboundSizesIn(Query, Part),
                      [&](const Expr &Size) { return llvm::is_contained(Known, Size); });
}

} // namespace offload::residency
