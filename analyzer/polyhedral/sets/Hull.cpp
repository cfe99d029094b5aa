#include "analyzer/polyhedral/sets/Hull.h"
#include "analyzer/polyhedral/integer/Bounds.h"
#include "analyzer/polyhedral/integer/Maximum.h"
#include "analyzer/polyhedral/integer/SetAlgebra.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/polyhedral/sets/Size.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::polyhedral {
namespace {

/// The coordinates of a piece's first or last point.
using Corner = llvm::SmallVector<Expr, 3>;

struct Outline {
  const BasicSet *Piece = nullptr;
  BasicSet Points; ///< Those of Piece, and the gaps between them.
  Corner First, Last;
  /// Whether the corners are the ends of Piece. With a stride they may lie beyond: for i += 2 below
  /// an even n, the outline of a[i + 1][j] takes in row n.
  bool IsExact = true;

  const Corner &corner(int64_t Sign) const { return Sign > 0 ? Last : First; }
};

class HullFinder {
public:
  HullFinder(Solver &Solve, const Layout &Plan)
      : Solve(Solve), Names(Solve.Names), Plan(Plan), Axis(Plan.Axes.back()) {}
  /// The hull is tight at \p Sizes.
  std::optional<Hull> find(const Set &Points, const Bindings &Sizes);
  std::optional<std::vector<Hull>> findByOccupancy(const Set &Points);

private:
  std::optional<Outline> outline(const BasicSet &Points);
  bool staysWithin(const BasicSet &Points, const Corner &Limit, int64_t Sign);
  bool isWithin(const Outline &Inner, const Outline &Outer, int64_t Sign);
  BasicSet withStrides(BasicSet Points);
  Expr offsetOf(const Corner &Point) const;
  Expr reachOf(const Outline &Part, int64_t Sign);
  Expr extreme(llvm::ArrayRef<Outline> Parts, int64_t Sign);
  Section endsOf(llvm::ArrayRef<Outline> Parts);
  Section tighten(const Section &Wide, std::vector<Outline> Parts, const Bindings &Sizes);
  Expr occupied(const Set &Points);

  Solver &Solve;
  Variables &Names;
  const Layout &Plan;
  const Layout::Axis &Axis;
};

/// Each coordinate goes as far as it can once those before it have.
std::optional<Outline> HullFinder::outline(const BasicSet &Points) {
  VariableList Hidden = Plan.coordinates();
  BasicSet Shadow = Points;
  Solve.liftFloors(Shadow, Hidden);
  llvm::erase_if(Hidden, [&](Variable Name) { return llvm::is_contained(Axis.Coordinates, Name); });
  Outline Found{&Points};
  Found.Points = Solve.shadow(std::move(Shadow), Hidden, &Found.IsExact);
  for (const auto &[Level, Name] : llvm::enumerate(Axis.Coordinates)) {
    BasicSet Slice = Solve.shadow(
        Found.Points, VariableList(llvm::ArrayRef(Axis.Coordinates).drop_front(Level + 1)),
        &Found.IsExact);
    Bounds Range = boundsOf(Names, Slice.constraints(), Name);
    if (Range.Lower.size() > 1 || Range.Upper.size() > 1) {
      Solve.simplify(Slice);
      Range = boundsOf(Names, Slice.constraints(), Name);
    }
    if (Range.Lower.empty() || Range.Upper.empty())
      return std::nullopt;
    auto Extend = [&](Corner &Known, Expr Next) {
      for (const auto &[Outer, Value] : llvm::zip(Axis.Coordinates, Known))
        Next = substitute(Next, Names.value(Outer), Value);
      Known.push_back(std::move(Next));
    };
    // Where rows may overlap, a long one can reach past the end of the next.
    if (!Plan.KeepsRows)
      for (const Affine &End : llvm::concat<Affine>(Range.Lower, Range.Upper))
        Found.IsExact &= !Names.mentions(End, Axis.Coordinates);
    Extend(Found.First, tightest(Names, Range.Lower, max));
    Extend(Found.Last, tightest(Names, Range.Upper, min));
  }
  return Found;
}

/// Whether no point comes after \p Limit, or before it if \p Sign is negative.
bool HullFinder::staysWithin(const BasicSet &Points, const Corner &Limit, int64_t Sign) {
  BasicSet Level = Points;
  for (const auto &[Name, Value] : llvm::zip(Axis.Coordinates, Limit)) {
    const Affine Room = Sign * (Names.toAffine(Value) - Affine::of(Name));
    if (!Solve.implies(Level, Room))
      return false;
    Level.addEquality(Room);
  }
  // The corner of a piece that is empty at these sizes may lie outside its row.
  for (size_t Inner = 1; Inner < Limit.size(); ++Inner)
    if (!Solve.implies(
            Points,
            Names.toAffine(Sign > 0 ? Limit[Inner] : Axis.Form.extent(Inner) - 1 - Limit[Inner])))
      return false;
  return true;
}

Expr HullFinder::offsetOf(const Corner &Point) const {
  Expr Offset;
  for (const auto &[Value, Stride] : llvm::zip(Point, Axis.Form.Strides))
    Offset += Value * Stride;
  return Offset;
}

/// A stride is a size, and so not negative.
BasicSet HullFinder::withStrides(BasicSet Points) {
  for (const Expr &Stride : Axis.Form.Strides)
    Points.add(Names.toAffine(Stride));
  return Points;
}

/// The offset of the last point of \p Part, or of the first if \p Sign is negative.
Expr HullFinder::reachOf(const Outline &Part, int64_t Sign) {
  if (Part.IsExact)
    return offsetOf(Part.corner(Sign));
  const Expr Offset = offsetOf(
      llvm::map_to_vector<3>(Axis.Coordinates, [&](Variable Name) { return Names.value(Name); }));
  return Sign * maximizeSigned(Solve, withStrides(*Part.Piece), Plan.coordinates(), Sign * Offset);
}

/// Whether \p Inner reaches no further than \p Outer would, if that had points.
bool HullFinder::isWithin(const Outline &Inner, const Outline &Outer, int64_t Sign) {
  if (Plan.KeepsRows && Outer.IsExact)
    return staysWithin(Inner.Points, Outer.corner(Sign), Sign);
  const Expr Lead = Sign * (reachOf(Outer, Sign) - reachOf(Inner, Sign));
  return Solve.implies(withStrides(Inner.Points), Names.toAffine(Lead * Lead.denominator()));
}

Expr HullFinder::extreme(llvm::ArrayRef<Outline> Parts, int64_t Sign) {
  llvm::SmallVector<const Outline *, 4> Leaders;
  auto Beats = [&](const Outline *Winner, const Outline *Loser) {
    return isWithin(*Loser, *Winner, Sign);
  };
  // The second pass only adds: what a leader beat need not be beaten by the one that beat it, as
  // that leader may be empty.
  for (const bool MayReplace : {true, false})
    for (const Outline &Next : Parts)
      if (llvm::none_of(Leaders,
                        [&](auto *Leader) { return Leader == &Next || Beats(Leader, &Next); })) {
        llvm::erase_if(Leaders, [&](auto *Leader) { return MayReplace && Beats(&Next, Leader); });
        Leaders.push_back(&Next);
      }
  std::optional<Expr> Best;
  for (const Outline *Leader : Leaders) {
    const Expr Offset = reachOf(*Leader, Sign);
    Best = !Best ? Offset : Sign > 0 ? max(*Best, Offset) : min(*Best, Offset);
  }
  return *Best;
}

Expr HullFinder::occupied(const Set &Points) {
  Set Guards = Solve.project(Points, Plan.coordinates());
  Solve.simplify(Guards);
  return Names.toCondition(unite(Solve, {}, std::move(Guards)));
}

Section HullFinder::endsOf(llvm::ArrayRef<Outline> Parts) {
  const Delinearisation &Form = Axis.Form;
  return {Form.Base + extreme(Parts, -1) * Form.Granule,
          Form.Base + (extreme(Parts, 1) + 1) * Form.Granule};
}

/// Leaves out the parts that are empty at \p Sizes, wherever they are all empty.
Section HullFinder::tighten(const Section &Wide, std::vector<Outline> Parts,
                            const Bindings &Sizes) {
  if (Parts.size() == 1 || Sizes.empty())
    return Wide;
  Expr NeedsWide = 0;
  llvm::erase_if(Parts, [&](const Outline &Part) {
    const Expr Occupied = Names.toCondition(Solve.shadow(Part.Points, Axis.Coordinates));
    const bool IsEmpty = Sizes.apply(Occupied) == 0;
    if (IsEmpty)
      NeedsWide = either(NeedsWide, Occupied);
    return IsEmpty;
  });
  if (NeedsWide == 0 || Parts.empty())
    return Wide;
  auto Choose = [&](const Expr &Far, const Expr &Near) {
    return Sizes.apply(Far - Near) == 0 ? Far : select(NeedsWide, Far, Near);
  };
  const Section Narrow = endsOf(Parts);
  return {Choose(Wide.Begin, Narrow.Begin), Choose(Wide.End, Narrow.End)};
}

std::optional<Hull> HullFinder::find(const Set &Points, const Bindings &Sizes) {
  std::vector<Outline> Parts;
  for (const BasicSet &Point : Points) {
    auto Part = outline(Point);
    if (!Part)
      return std::nullopt;
    Parts.push_back(std::move(*Part));
  }
  if (Parts.empty())
    return Hull{.Occupied = 0};
  const Section Wide = endsOf(Parts);
  return Hull{tighten(Wide, std::move(Parts), Sizes), occupied(Points)};
}

std::optional<std::vector<Hull>> HullFinder::findByOccupancy(const Set &Points) {
  llvm::MapVector<Expr, std::vector<Outline>> Groups;
  for (const BasicSet &Point : Points) {
    auto Part = outline(Point);
    if (!Part)
      return std::nullopt;
    if (const Expr Occupied = occupied({Point}); Occupied != 0)
      Groups[Occupied].push_back(std::move(*Part));
  }
  // A group adds nothing if it lies within another that is there whenever it is.
  auto IsCovered = [&](llvm::ArrayRef<Outline> Inner, llvm::ArrayRef<Outline> Outer) {
    return llvm::all_of(Inner, [&](const Outline &Part) {
      auto IsPassed = [&](int64_t Sign) {
        return llvm::any_of(Outer, [&](const Outline &Wider) {
          bool IsExact = Wider.IsExact;
          const BasicSet Sizes = Solve.shadow(Wider.Points, Axis.Coordinates, &IsExact);
          return IsExact && isWithin(Part, Wider, Sign) &&
                 llvm::all_of(Sizes.constraints(), [&](const Affine &Needed) {
                   return Solve.implies(Part.Points, Needed);
                 });
        });
      };
      return IsPassed(-1) && IsPassed(1);
    });
  };
  for (auto &[Occupied, Parts] : Groups)
    if (llvm::any_of(Groups, [&](const auto &Other) {
          return Other.first != Occupied && IsCovered(Parts, Other.second);
        }))
      Parts.clear();
  std::vector<Hull> Found;
  for (const auto &[Occupied, Parts] : Groups)
    if (!Parts.empty())
      Found.push_back({endsOf(Parts), Occupied});
  return Found;
}

} // namespace

std::optional<std::vector<Hull>> hullsByOccupancy(Solver &Solve, const Layout &Plan,
                                                  const Set &Points) {
  return HullFinder(Solve, Plan).findByOccupancy(Points);
}

const std::optional<Hull> &hullAround(Workspace &Shared, const Setting &Env, const ByteSet &Bytes,
                                      HullFit Fit) {
  static const std::optional<Hull> Nothing = Hull{.Occupied = 0};
  if (!Bytes.root())
    return Nothing;
  const bool IsTight = Fit == HullFit::Tight;
  return Shared.remember(mixHash(Env.keyFor(Bytes), IsTight), [&] {
    const Bindings Unbound;
    const Site &First = firstSiteOf(Bytes);
    std::optional<Hull> Found;
    Quantity Precision;
    bool Guessed = false;
    const bool Solved = withSolution(Shared, Env, Bytes, [&](Solver &Solve, const auto &Points) {
      Found = HullFinder(Solve, Points.Plan).find(Points.May, IsTight ? Shared.Sizes : Unbound);
      Precision = Points.Precision;
      Guessed = !Points.Guessed.empty();
    });
    if (!Solved)
      Precision.weaken(Bound::Upper, tooComplex(First.Where));

    const auto &Extent = First.Target ? First.Target->Bytes : std::nullopt;
    if (Extent && !(Extent->loops() & Env.Around.Inner)) {
      if (!Found || hasUnboundTrips(Found->Ends.End, Shared.Sizes))
        Found = Hull{{0, *Extent}};
      else if (Guessed)
        Found->Ends = {max(Found->Ends.Begin, 0), min(Found->Ends.End, *Extent)};
    }
    if (Found)
      Found->Precision = std::move(Precision);
    return Found;
  });
}

} // namespace offload::polyhedral
