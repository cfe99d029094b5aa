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

using enum Event::Kind;
using polyhedral::ByteSet;
using polyhedral::Section;

constexpr llvm::StringLiteral Name = "oversized-section";
/// Less waste than this share of the section, or than this many bytes, is a border.
constexpr int64_t BorderShare = 4, BorderBytes = 64;

/// All that happens to the device's storage while it holds one copy.
struct Lifetime {
  ByteSet Touched;
  const Event *FirstUse = nullptr;
  std::vector<const Step *> Maps;
};

/// Data that copy calls only pass through the device is used, unless it goes back where it came
/// from.
bool passesThrough(const Event &Seen, const Event &Copy) {
  if (!Seen.Cause || Seen.Cause->Request)
    return false;
  return Seen.Cause->WithinDevice ||
         (Copy.Is == Send && Seen.Is != Send && Seen.Cause->Host.Target != Copy.Cause->Host.Target);
}

std::optional<Lifetime> lifetimeOf(Inquiry &Ask, const Event &Copy) {
  Lifetime Life{.Maps = {Copy.Cause}};
  bool Sure = true;
  for (const Look Way : {Look::Back, Look::Ahead}) {
    const Outcome Reached = Ask.look(Copy, Way, [&](const Sight &Each) {
      const Event &Seen = Each.Seen;
      if (Seen.On != Side::Device)
        return Then::GoOn;
      if (Seen.Cause && !llvm::is_contained(Life.Maps, Seen.Cause))
        Life.Maps.push_back(Seen.Cause);
      if ((Seen.Is == Use && (Seen.Kernel || Copy.Is == Send)) || passesThrough(Seen, Copy))
        Life.Touched = Life.Touched | Each.Does.Touched.possible();
      if (Seen.Is == Use && Seen.Kernel && (!Life.FirstUse || Way == Look::Back))
        Life.FirstUse = &Seen;
      Sure &= !Seen.Switched;
      const bool IsLimit = Seen.Is == (Way == Look::Back ? Begin : End) &&
                           Each.Happens == Chance::Certain &&
                           Ask.covers(Each.Does.Writes, Copy.Does.Touched);
      return IsLimit ? Then::Stop : Then::GoOn;
    });
    Sure &= Reached == Outcome::Stopped ||
            (Reached == Outcome::RanOut && !isSharedWithCaller(Ask.Tree, *Copy.Target));
  }
  return Sure && Life.FirstUse ? std::optional(Life) : std::nullopt;
}

/// Every map of the storage must shrink together, or a later one would stick out of it.
std::optional<Repair> shrink(Inquiry &Ask, const Step &Cause, const Lifetime &Life,
                             const Section &Used) {
  auto FunctionOf = [](const Step &Each) {
    const auto Found = llvm::find_if(llvm::reverse(Each.Path),
                                     [](const ir::Node *Node) { return Node->as<ir::Call>(); });
    return Found == Each.Path.rend() ? nullptr : *Found;
  };
  std::optional<Repair> All;
  for (const Step *Each : Life.Maps) {
    const Comparer Order(Ask.In.sizes(), Each->Path);
    const Section Own = Each->section(Side::Device);
    if (Order.atMost(Used.Begin, Own.Begin) && Order.atMost(Own.End, Used.End))
      continue;
    if (!Each->Request || FunctionOf(*Each) != FunctionOf(Cause) ||
        !Order.atMost(Own.Begin, Used.Begin) || !Order.atMost(Used.End, Own.End))
      return std::nullopt;
    auto One = resize(*Each, Used, formOf(Each->Request->To, Each->Request->From), Ask.In.sizes());
    if (!One)
      return std::nullopt;
    if (!All)
      All = std::move(One);
    else if (!llvm::is_contained(All->Edits, One->Edits.front()))
      All->Edits.push_back(One->Edits.front());
  }
  return All;
}

void addCost(Inquiry &Ask, const Step &Cause, const Expr &Excess, Finding &Waste) {
  const Quantity Bytes = largest(Ask, Cause.Path, Excess);
  Waste.Cost = costOf(&Cause, Cause.CopiesIn != 0 ? Side::Device : Side::Host, Bytes, nothing());
  if (Cause.is(ir::MapRequest::Phase::Enter) && Cause.Request->From)
    Waste.Cost->BytesOut = Bytes;
}

std::optional<Finding> pastAllocation(Inquiry &Ask, const Event &Copy) {
  const Step &Cause = *Copy.Cause;
  for (const Side Where : {Side::Host, Side::Device}) {
    const ir::Object *Target = Cause.end(Where).Target;
    const Section Part = Cause.section(Where);
    if (!Target || !Target->Bytes || isGuardedByTrip(Copy) ||
        !Comparer(Ask.In.sizes(), Cause.Path).atMost(*Target->Bytes + 1, Part.End) ||
        !mentionsOnlySizesOf(Ask, Part, {0, *Target->Bytes}))
      continue;
    Finding Waste = findingAt(Name, Cause,
                              "the section " + describe(Ask, *Target, Part) +
                                  " runs past the end of its allocation");
    const Section Inside{Part.Begin, *Target->Bytes};
    Waste.Notes.push_back({Target->Declared, "only " + describe(Ask, *Target, {0, Inside.End}) +
                                                 " is allocated here"});
    addCost(Ask, Cause, Part.End - Inside.End, Waste);
    if (const auto Life = lifetimeOf(Ask, Copy))
      Waste.Fix = shrink(Ask, Cause, *Life, Inside);
    return Waste;
  }
  return std::nullopt;
}

std::optional<Finding> judge(Inquiry &Ask, const Event &Copy) {
  const Step &Cause = *Copy.Cause;
  if (auto Waste = pastAllocation(Ask, Copy))
    return Waste;
  if (!copiesElements(Cause))
    return std::nullopt;
  const auto Life = lifetimeOf(Ask, Copy);
  const auto Hull = Life ? polyhedral::hullOf(Ask.In, Life->Touched) : std::nullopt;
  if (!Hull || !Ask.hasBytes(Life->Touched & Copy.Does.Touched))
    return std::nullopt;
  const Section Copied = Cause.section(Side::Device);
  const Section Used{leadingPiece(Hull->Begin, Ask.In.sizes()),
                     leadingPiece(Hull->End, Ask.In.sizes())};
  // A size that is not bound may be just as large as the constant that the device counts to.
  if (unboundSizesIn(Ask, Used).empty() && !unboundSizesIn(Ask, Copied).empty())
    return std::nullopt;
  const Comparer Order(Ask.In.sizes(), Cause.Path);
  const Expr Excess = Cause.Bytes - (Used.End - Used.Begin);
  if (!Order.atMost(Copied.Begin, Used.Begin) || !Order.atMost(Used.End, Copied.End) ||
      !Order.atMost(Cause.Bytes, Excess * BorderShare) || !Order.atMost(BorderBytes + 1, Excess))
    return std::nullopt;

  Finding Waste =
      findingAt(Name, Cause,
                describe(Ask, *Copy.Target, Copied) + " is copied, but the device touches only " +
                    describe(Ask, *Copy.Target, Used));
  Waste.Notes.push_back({Life->FirstUse->accessed(), "it is used here"});
  addCost(Ask, Cause, Excess, Waste);
  Waste.Fix = shrink(Ask, Cause, *Life, Used);
  return Waste;
}

} // namespace

void findOversizedSections(Inquiry &Ask, Findings &Out) {
  for (const Event::Kind Is : {Receive, Send})
    reportIfAlways(
        Ask, Ask.all(Is, Side::Device), [&](const Event &Copy) { return judge(Ask, Copy); }, Out);
}

} // namespace offload::residency
