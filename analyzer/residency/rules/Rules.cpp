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

bool isAbout(const Finding &Found, llvm::StringRef Name, const Finding &Like) {
  return Found.Name == Name && Found.Where == Like.Where && Found.Subject == Like.Subject;
}

void addOnce(Findings &Out, Finding New) {
  const auto Same =
      llvm::find_if(Out, [&](const Finding &Each) { return isAbout(Each, New.Name, New); });
  if (Same == Out.end())
    Out.push_back(std::move(New));
  else
    merge(*Same, std::move(New));
}

void reportIfAlways(Inquiry &Ask, llvm::ArrayRef<const Event *> Copies, Judge Verdict,
                    Findings &Out) {
  std::map<decltype(keyOf({}, {})), std::vector<const Event *>> Sites;
  for (const Event *Copy : Copies)
    if (const Step &Cause = *Copy->Cause; !Cause.WithinDevice)
      Sites[keyOf(placeOf(Cause), Cause.Request ? Cause.Request->Name : "")].push_back(Copy);

  for (const std::vector<const Event *> &Site : llvm::make_second_range(Sites)) {
    std::optional<Finding> Kept;
    bool Agree = true;
    const bool Always = llvm::all_of(Site, [&](const Event *Copy) {
      auto Found = Ask.Book.Tangled.contains(Copy->Target) ? std::nullopt : Verdict(*Copy);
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

void reportIfEver(Inquiry &Ask, llvm::ArrayRef<const Event *> Origins, Judge Verdict,
                  Findings &Out) {
  llvm::DenseSet<std::pair<const ir::Node *, const ir::Object *>> Reported;
  for (const Event *Origin : Origins) {
    const std::pair Key(&Origin->node(), Origin->Target);
    if (Origin->isUnlikely() || Ask.Book.Tangled.contains(Origin->Target) || Reported.contains(Key))
      continue;
    if (auto Found = Verdict(*Origin)) {
      Reported.insert(Key);
      addOnce(Out, std::move(*Found));
    }
  }
}

Finding findingAt(llvm::StringRef Name, const Step &Cause, const llvm::Twine &Message) {
  const bool InKernel = llvm::any_of(Cause.Path, [](const auto *Each) { return isKernel(*Each); });
  return {.Name = Name,
          .Where = placeOf(Cause),
          .Subject = Cause.name(),
          .Message = Message.str(),
          .Path = Cause.Path,
          .CostIsPer = InKernel ? Finding::Per::Launch : Finding::Per::Copy};
}

Finding findingAt(llvm::StringRef Name, const Event &Use, const llvm::Twine &Message) {
  Location Where = Use.Kernel->as<ir::Region>()->Mark->Where;
  Where.End = 0;
  return {.Name = Name,
          .Where = Where,
          .Subject = Use.Target->Name,
          .Message = Message.str(),
          .Path = Use.Path};
}

ArrayTraffic costOf(const Step *Cause, Side Where, const Quantity &Bytes, const Quantity &Copies) {
  ArrayTraffic Cost;
  if (Cause && Cause->Host.Target)
    Cost.HostSide = Cause->Host.Target->In;
  (Where == Side::Device ? Cost.BytesIn : Cost.BytesOut) = Bytes;
  (Where == Side::Device ? Cost.CopiesIn : Cost.CopiesOut) = Copies;
  return Cost;
}

Quantity largest(Inquiry &Ask, ir::Path At, const Expr &Bytes) {
  const Quantity Each = Quantity::exact(Bytes, Ask.In.sizes());
  return Bytes.loops() ? polyhedral::largestOverExecutions(Ask.In, At, Each) : Each;
}

std::optional<ArrayTraffic> costOf(Inquiry &Ask, const Event &Use, const polyhedral::ByteSet &Set,
                                   Side Where) {
  const auto Hull = polyhedral::hullOf(Ask.In, Set);
  if (!Hull)
    return std::nullopt;
  return costOf(nullptr, Where, largest(Ask, Use.Path, Hull->bytes()), once());
}

const Step *ownMapOf(const Inquiry &Ask, const Event &Use) {
  const Step *Found = nullptr;
  ir::walk(Use.Kernel->as<ir::Region>()->Body, [&](ir::Path At) {
    const Step *Each = Ask.Book.find(*At.back());
    if (!Found && Each && Each->Request && Each->Device.Target == Use.Target)
      Found = Each;
    return At.back()->as<ir::Branch>() != nullptr;
  });
  return Found;
}

std::string quotedName(const Inquiry &Ask, const Event &Use) {
  const Step *Own = Use.Kernel ? ownMapOf(Ask, Use) : nullptr;
  return quoted(Own ? Own->name() : Use.Target->Name);
}

std::string describe(const Inquiry &Ask, const ir::Object &Target,
                     const polyhedral::Section &Part) {
  return polyhedral::describe(Target, Part, Ask.In.sizes());
}

const Event *readerOf(Inquiry &Ask, const Event &Download, polyhedral::ByteSet Part) {
  const Event *Reader = nullptr;
  Ask.look(Download, Look::Ahead, Download.Cause->Host.Target, [&](const Sight &Each) {
    if (Each.is(Event::Kind::Use, Side::Host) && Each.isLikely() &&
        Ask.hasBytes(Each.Does.Reads & Part))
      Reader = &Each.Seen;
    // The download's own arrival is not a write that hides anything.
    if (!Each.Seen.isArrivalOf(Download) && Each.Seen.On == Side::Host)
      Part = Part - Each.Does.Writes;
    return Reader ? Then::Stop : Then::GoOn;
  });
  return Reader;
}

bool isTiny(const Step &Cause) {
  constexpr int64_t LargestScalar = 16;
  return Cause.Bytes.smallConstant().value_or(LargestScalar + 1) <= LargestScalar;
}

bool isImplicitScalar(const Step &Cause) {
  return isTiny(Cause) && Cause.Request && Cause.Request->Implicit;
}

bool copiesElements(const Step &Cause) {
  return !isTiny(Cause) &&
         (!Cause.Request || Cause.isTracked() || Cause.Request->Wording.ElementBytes != 0);
}

bool copiesVariable(const Step &Cause) {
  const ir::Object *Source = Cause.Host.Target;
  return isTiny(Cause) ||
         (Source && Source->Is == ir::Object::Storage::Local && Source->ElementBytes == 0);
}

bool isGuardedByTrip(const Event &Use) { return Use.VariesWith && Use.guardedLoops(); }

bool earlierTripsMayHide(const Event &Cause, const Event &Use) {
  const LoopMask Loops = Use.Varies | Use.guardedLoops();
  for (const Trip *Each = Use.During; !isWithin(Cause.During, Each); Each = Each->Outer)
    if (Each->isEarly() && (Loops & loopBit(Each->loop().Depth)))
      return true;
  return false;
}

std::vector<Expr> unboundSizesIn(const Inquiry &Ask, const polyhedral::Section &Part) {
  std::vector<Expr> All = sizesIn(Ask.In.sizes().apply(Part.Begin));
  llvm::append_range(All, sizesIn(Ask.In.sizes().apply(Part.End)));
  return All;
}

bool mentionsOnlySizesOf(const Inquiry &Ask, const polyhedral::Section &Part,
                         const polyhedral::Section &Other) {
  const std::vector<Expr> Known = unboundSizesIn(Ask, Other);
  return llvm::all_of(unboundSizesIn(Ask, Part),
                      [&](const Expr &Size) { return llvm::is_contained(Known, Size); });
}

} // namespace offload::residency
