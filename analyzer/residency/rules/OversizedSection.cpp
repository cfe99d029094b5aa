//===- OversizedSection.cpp - Much more is copied than is touched ---------===//
//
//     map(to: x[0:CAPACITY])      ->      map(to: x[0:n])
//     for (i = 0; i < n; ++i) ... x[i] ...
//
// Gaps inside a section and a border around it do not count.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/Edits.h"
#include "analyzer/residency/Mappings.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/residency/rules/Rules.h"

namespace offload::residency {
namespace {

using enum EventKind;
using polyhedral::ByteSet;
using polyhedral::Section;

constexpr FindingId Id = FindingId::OversizedSection;
/// Less waste than this share of the section, or than this many bytes, is a border.
constexpr int64_t BorderShare = 4, BorderBytes = 64;

/// All that happens to the device's storage while it holds one copy.
struct Lifetime {
  ByteSet Touched;
  const Event *FirstUse = nullptr;
  std::vector<const DataOp *> Maps;
};

/// Data that copy calls only pass through the device is used, unless it goes back where it came
/// from.
bool passesThrough(const Event &Seen, const Event &Copy) {
  if (!Seen.Cause || Seen.Cause->Request)
    return false;
  return Seen.Cause->WithinDevice || (Copy.Kind == Send && Seen.Kind != Send &&
                                      Seen.Cause->Host.Target != Copy.Cause->Host.Target);
}

std::optional<Lifetime> lifetimeOf(TimelineQuery &Query, const Event &Copy) {
  Lifetime Life{.Maps = {Copy.Cause}};
  bool Sure = true;
  for (const Look Way : {Look::Back, Look::Ahead}) {
    const Outcome Reached = Query.look(Copy, Way, [&](const EventView &View) {
      const Event &Seen = View.Seen;
      if (Seen.On != Side::Device)
        return Then::GoOn;
      if (Seen.Cause && !llvm::is_contained(Life.Maps, Seen.Cause))
        Life.Maps.push_back(Seen.Cause);
      if ((Seen.Kind == Use && (Seen.Kernel || Copy.Kind == Send)) || passesThrough(Seen, Copy))
        Life.Touched = Life.Touched | View.Does.Touched.possible();
      if (Seen.Kind == Use && Seen.Kernel && (!Life.FirstUse || Way == Look::Back))
        Life.FirstUse = &Seen;
      Sure &= !Seen.Switched;
      const bool IsLimit = Seen.Kind == (Way == Look::Back ? Begin : End) &&
                           View.Happens == Chance::Certain &&
                           Query.covers(View.Does.Writes, Copy.Does.Touched);
      return IsLimit ? Then::Stop : Then::GoOn;
    });
    Sure &= Reached == Outcome::Stopped ||
            (Reached == Outcome::RanOut && !isSharedWithCaller(Query.Tree, *Copy.Target));
  }
  return Sure && Life.FirstUse ? std::optional(Life) : std::nullopt;
}

/// Every map of the storage must shrink together, or a later one would stick out of it.
std::optional<Repair> shrink(TimelineQuery &Query, const DataOp &Cause, const Lifetime &Life,
                             const Section &Used) {
  auto FunctionOf = [](const DataOp &Op) {
    const auto Found = llvm::find_if(llvm::reverse(Op.Path),
                                     [](const ir::Node *Node) { return Node->as<ir::Call>(); });
    return Found == Op.Path.rend() ? nullptr : *Found;
  };
  std::optional<Repair> All;
  for (const DataOp *Map : Life.Maps) {
    const Comparer Order(Query.Ctx.sizes(), Map->Path);
    const Section Own = Map->section(Side::Device);
    if (Order.atMost(Used.Begin, Own.Begin) && Order.atMost(Own.End, Used.End))
      continue;
    if (!Map->Request || FunctionOf(*Map) != FunctionOf(Cause) ||
        !Order.atMost(Own.Begin, Used.Begin) || !Order.atMost(Used.End, Own.End))
      return std::nullopt;
    auto One = resize(*Map, Used, formOf(Map->Request->To, Map->Request->From), Query.Ctx.sizes());
    if (!One)
      return std::nullopt;
    if (!All)
      All = std::move(One);
    else if (!llvm::is_contained(All->Edits, One->Edits.front()))
      All->Edits.push_back(One->Edits.front());
  }
  return All;
}

void addCost(TimelineQuery &Query, const DataOp &Cause, const Expr &Excess, Finding &Waste) {
  const Quantity Bytes = largest(Query, Cause.Path, Excess);
  Waste.Cost = costOf(&Cause, Cause.CopiesIn != 0 ? Side::Device : Side::Host, Bytes, nothing());
  if (Cause.is(ir::MapRequest::Phase::Enter) && Cause.Request->From)
    Waste.Cost->BytesOut = Bytes;
}

std::optional<Finding> pastAllocation(TimelineQuery &Query, const Event &Copy) {
  const DataOp &Cause = *Copy.Cause;
  for (const Side Where : {Side::Host, Side::Device}) {
    const ir::Object *Target = Cause.end(Where).Target;
    const Section Part = Cause.section(Where);
    if (!Target || !Target->Bytes || isGuardedByTrip(Copy) ||
        !Comparer(Query.Ctx.sizes(), Cause.Path).atMost(*Target->Bytes + 1, Part.End) ||
        !mentionsOnlySizesOf(Query, Part, {0, *Target->Bytes}))
      continue;
    // A count that each trip computes, such as that of its hits, is not taken to be large.
    if (const Expr Excess = Query.Ctx.sizes().apply(Part.End - *Target->Bytes);
        Excess.hasData() && Excess.loops())
      continue;
    // A copy call is a fault of its own, where a clause that is too long can be shortened.
    Finding Waste =
        findingAt(Cause.Request ? Id : FindingId::SectionTooSmall, Cause,
                  (Cause.Request ? "the section " : "the copy of ") +
                      describe(Query, *Target, Part) + " runs past the end of its allocation");
    const Section Inside{Part.Begin, *Target->Bytes};
    Waste.Notes.push_back({Target->Declared, "only " + describe(Query, *Target, {0, Inside.End}) +
                                                 " is allocated here"});
    addCost(Query, Cause, Part.End - Inside.End, Waste);
    if (const auto Life = lifetimeOf(Query, Copy))
      Waste.Fix = shrink(Query, Cause, *Life, Inside);
    return Waste;
  }
  return std::nullopt;
}

std::optional<Finding> judge(TimelineQuery &Query, const Event &Copy) {
  const DataOp &Cause = *Copy.Cause;
  if (auto Waste = pastAllocation(Query, Copy))
    return Waste;
  if (!copiesElements(Cause))
    return std::nullopt;
  const auto Life = lifetimeOf(Query, Copy);
  const auto Hull = Life ? polyhedral::hullOf(Query.Ctx, Life->Touched) : std::nullopt;
  if (!Hull || !Query.hasBytes(Life->Touched & Copy.Does.Touched))
    return std::nullopt;
  const Section Copied = Cause.section(Side::Device);
  const Section Used{leadingPiece(Hull->Begin, Query.Ctx.sizes()),
                     leadingPiece(Hull->End, Query.Ctx.sizes())};
  // A size that is not bound may be just as large as the constant that the device counts to.
  if (unboundSizesIn(Query, Used).empty() && !unboundSizesIn(Query, Copied).empty())
    return std::nullopt;
  const Comparer Order(Query.Ctx.sizes(), Cause.Path);
  const Expr Excess = Cause.Bytes - (Used.End - Used.Begin);
  if (!Order.atMost(Copied.Begin, Used.Begin) || !Order.atMost(Used.End, Copied.End) ||
      !Order.atMost(Cause.Bytes, Excess * BorderShare) || !Order.atMost(BorderBytes + 1, Excess))
    return std::nullopt;

  Finding Waste =
      findingAt(Id, Cause,
                describe(Query, *Copy.Target, Copied) + " is copied, but the device touches only " +
                    describe(Query, *Copy.Target, Used));
  Waste.Notes.push_back({Life->FirstUse->accessed(), "it is used here"});
  addCost(Query, Cause, Excess, Waste);
  // Used is right for large sizes. At small ones, n - 2 would be a negative length.
  const Expr Length = Used.End - Used.Begin;
  if (!Query.ForEveryInput ||
      (llvm::all_of(Length.terms(), [](const Term &Part) { return Part.Coefficient > 0; }) &&
       Query.covers(ByteSet::interval({Copy.Target, {}, Used.Begin}, Length), Life->Touched)))
    Waste.Fix = shrink(Query, Cause, *Life, Used);
  return Waste;
}

} // namespace

void findOversizedSections(TimelineQuery &Query, Findings &Out) {
  for (const EventKind Kind : {Receive, Send})
    reportIfAlways(
        Query, Query.all(Kind, Side::Device), [&](const Event &Copy) { return judge(Query, Copy); },
        Out);
}

} // namespace offload::residency
