#include "analyzer/polyhedral/sets/Size.h"
#include "analyzer/polyhedral/integer/Counter.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Figures.h"
#include "analyzer/polyhedral/nest/Imprecision.h"

namespace offload::polyhedral {
namespace {

/// Arrays that are walked alike have the same points, so these are counted once.
Quantity count(Workspace &Shared, Solver &Solve, const Layout &Plan, const Set &Points) {
  const VariableList Counted = Plan.coordinates();
  uint64_t Key = 0;
  for (const Variable Name : Counted)
    Key = mixHash(Key, Name);
  for (const BasicSet &Point : Points)
    Key = mixHash(Key, Point.hash());
  const auto &Number =
      Shared.remember(Solve, Key, [&] { return countPoints(Solve, Points, Counted); });
  return {.Formula = Number.value_or(0) * Plan.Axes.back().Form.Granule,
          .Exactness = Number ? Bound::Exact : Bound::Unknown};
}

Quantity bytesAccessed(Workspace &Shared, const Setting &Env, const Site &At) {
  if (At.Points.Values.empty())
    return {.Exactness = Bound::Unknown};
  const Frame &Around = At.Around ? *At.Around : Env.Around;
  Quantity Accesses = countDistinctValues(Shared, Around, At.Points, At.Where);
  if (Accesses.Exactness == Bound::Unknown && !At.Points.Conditions.empty()) {
    Nest Always = At.Points;
    Always.Conditions.clear();
    Accesses = countDistinctValues(Shared, Around, connectedPart(std::move(Always)), At.Where);
    Accesses.weaken(Bound::Upper, tooComplex(At.Where));
  }
  // Whatever the subscripts are, each trip of the loops that move them touches one element.
  if (Accesses.Exactness == Bound::Unknown) {
    Nest Trips = At.Points;
    Trips.Conditions.clear();
    Trips.Ranges.erase(Trips.Ranges.begin(), Trips.Ranges.begin() + std::exchange(Trips.Free, 0));
    Trips = connectedPart(std::move(Trips));
    Trips.Values = {1};
    Accesses = sumOverNest(Shared, Around, Trips, At.Where);
    Accesses.weaken(Bound::Upper, tooComplex(At.Where));
  }
  Accesses.Formula *= At.Width;
  return Accesses;
}

Quantity extentOf(const ir::Object *Target, const Setting &Env) {
  const bool Known = Target && Target->Bytes && Target->Kind != ir::Object::Storage::Rows &&
                     !(Target->Bytes->loops() & Env.Around.Inner);
  return {.Formula = Known ? *Target->Bytes : 0,
          .Exactness = Known ? Bound::Upper : Bound::Unknown};
}

/// The least of the bounds that a set with guessed sites has.
Quantity limitGuessed(Workspace &Shared, const Setting &Env, Solver &Solve, const Solved &Found,
                      Quantity ByRange) {
  Quantity ByAccesses = count(Shared, Solve, Found.Plan, Found.Regular);
  for (const auto &At : Found.Guessed)
    ByAccesses = ByAccesses + bytesAccessed(Shared, Env, *At);
  return leastOf(Shared, std::move(ByRange), ByAccesses);
}

std::optional<Quantity> countSolution(Workspace &Shared, const Setting &Env, const ByteSet &Bytes) {
  Quantity Size;
  const bool Counted = withSolution(Shared, Env, Bytes, [&](Solver &Solve, const Solved &Found) {
    Size = count(Shared, Solve, Found.Plan, Found.May);
    if (!Found.Guessed.empty())
      Size = limitGuessed(Shared, Env, Solve, Found, Size);
    if (!Found.Guessed.empty() || Size.Exactness == Bound::Unknown ||
        hasUnboundTrips(Size.Formula, Shared.Sizes))
      Size = leastOf(Shared, Size, extentOf(firstSiteOf(Bytes).Target, Env));
    inherit(Size, Found.Precision);
  });
  return Counted ? std::optional(Size) : std::nullopt;
}

Quantity addUpSites(Workspace &Shared, const Setting &Env, const ByteSet &Bytes) {
  Quantity Sum;
  forEachAddedLeaf(Bytes, [&](const ByteSet::Node &Leaf) {
    if (Sum.Exactness == Bound::Unknown)
      return;
    const auto Own =
        Bytes.root() == &Leaf ? std::nullopt : countSolution(Shared, Env, leaf(Leaf.At, 0));
    Sum = Sum +
          (Own && Own->Exactness != Bound::Unknown ? *Own : bytesAccessed(Shared, Env, *Leaf.At));
  });
  return leastOf(Shared, Sum, extentOf(firstSiteOf(Bytes).Target, Env));
}

Quantity measure(Workspace &Shared, const Setting &Env, const ByteSet &Bytes) {
  const auto Size = countSolution(Shared, Env, Bytes);
  // Loops that stayed outside a difference could not be joined or limited, but now they can.
  const bool InDoubt = Size && (Size->Exactness == Bound::Unknown ||
                                (!Env.WithOuterData && variesWithData(Size->Formula, EveryLoop)));
  if (Size && !InDoubt)
    return *Size;
  const ByteSet Sites = allSitesOf(Bytes);
  if (Size && Size->Exactness != Bound::Unknown && Sites.isSameAs(Bytes))
    return *Size;

  Quantity Limit =
      Sites.isSameAs(Bytes) ? addUpSites(Shared, Env, Bytes) : bytesOf(Shared, Env, Sites);
  if (!Size || Size->Reasons.empty())
    Limit.weaken(Bound::Upper, tooComplex(firstSiteOf(Bytes).Where));
  for (const Remark &Reason : Size ? Size->Reasons : std::vector<Remark>())
    Limit.weaken(Bound::Upper, Reason);
  return Limit;
}

} // namespace

const Quantity &bytesOf(Workspace &Shared, const Setting &Env, const ByteSet &Bytes) {
  static const Quantity Nothing;
  if (!Bytes.root())
    return Nothing;
  return Shared.remember(Env.keyFor(Bytes), [&] {
    Quantity Size = measure(Shared, Env, Bytes);
    Size.Value.reset();
    if (const Site &First = firstSiteOf(Bytes);
        Size.Exactness == Bound::Unknown && Size.Reasons.empty())
      Size.Reasons.push_back(
          {First.Where, "the size of '" + First.Target->Name + "' is not known"});
    return Size;
  });
}

const Site &firstSiteOf(const ByteSet &Bytes) {
  const ByteSet::Node *Next = Bytes.root();
  while (!Next->At)
    Next = Next->Left.root();
  return *Next->At;
}

} // namespace offload::polyhedral
