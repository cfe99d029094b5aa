#include "analyzer/polyhedral/sets/Dependences.h"
#include "analyzer/polyhedral/nest/Coalescing.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/polyhedral/sets/Layout.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

using Kind = DependenceKind;

bool commute(const ir::Access &First, const ir::Access &Second) {
  return (First.Atomic && Second.Atomic) ||
         (First.Update != ir::Op::None && reductionOf(First) == reductionOf(Second) &&
          First.Ty == Second.Ty);
}

/// The worst that can come of two accesses if their points meet.
Kind worstOf(const LoopAccess &Earlier, const SitePoints &First, const LoopAccess &Later,
             const SitePoints &Second) {
  if (commute(Earlier.access(), Later.access()))
    return Kind::Updates;
  const bool ArePlacedExactly =
      First.Precision.Exactness == Bound::Exact && Second.Precision.Exactness == Bound::Exact;
  return Earlier.Certain && Later.Certain && ArePlacedExactly ? Kind::Certain : Kind::Possible;
}

class ConflictFinder {
public:
  ConflictFinder(Workspace &Shared, ir::Path Subject, llvm::ArrayRef<LoopAccess> Accesses);
  Dependences find();

private:
  bool numberTripsByPosition(Solver &Solve);
  Dependences search(Solver &Solve, Strategy How);
  Kind meet(Solver &Solve, const Set &Earlier, const Set &Later, Quantity &Precision);
  Kind judge(Solver &Solve, const BasicSet &Both, const BasicSet &Apart,
             llvm::function_ref<bool(const Affine &)> NeededToRun, Quantity &Precision);

  Workspace &Shared;
  const Frame &Around;
  llvm::ArrayRef<LoopAccess> Accesses;
  int64_t Direction;
  std::vector<Site> Sites;    ///< The distinct ones, with the trip as their first subscript.
  std::vector<size_t> SiteOf; ///< For each access.
  VariableList Trip, OtherTrip, Address; ///< Coordinates.
  llvm::SmallVector<Expr, 8> Extents;
  Quantity Numbering; ///< What it takes for the numbers to tell trips apart.
  bool Lossy = false;
};

ConflictFinder::ConflictFinder(Workspace &Shared, ir::Path Subject,
                               llvm::ArrayRef<LoopAccess> Accesses)
    : Shared(Shared), Around(frameOf(Shared, Subject)), Accesses(Accesses),
      Direction(Subject.back()->as<ir::Loop>()->Descending ? -1 : 1) {
  // A size that only subscripts or the starts of loops have is an offset, and may well be small.
  auto AddBounds = [&](const Nest &Loops) {
    for (const Range &Range : Loops.Ranges)
      Extents.push_back(Range.End);
  };
  llvm::SmallDenseMap<uint64_t, size_t, 8> Known;
  for (const LoopAccess &Access : Accesses) {
    Site Made = Site::of(Access.access().At, Access.access().Bytes, Access.Loops, &Around,
                         Access.At->Where);
    Made.Points.Values.insert(Made.Points.Values.begin(), Access.Loops.Ranges.front().Counter);
    const auto [Entry, IsNew] =
        Known.try_emplace(mixHash(Made.Points.hash(), Made.Width), Sites.size());
    SiteOf.push_back(Entry->second);
    if (IsNew) {
      AddBounds(Made.Points);
      Sites.push_back(std::move(Made));
    }
  }
  AddBounds(Around.Around);
}

/// Where the trips share out one range, as the rows of a CSR matrix do, accesses at the same
/// position are on the same trip. With that as the trip's number, the loops can be joined.
bool ConflictFinder::numberTripsByPosition(Solver &Solve) {
  std::optional<Expr> Start;
  for (Site &Site : Sites) {
    Nest &Loops = Site.Points;
    const auto *Inner = llvm::find_if(llvm::drop_begin(Loops.Ranges), [&](const Range &Next) {
      const auto Found = findCoalescing(Solve, Loops, Loops.Ranges.front(), Next);
      if (!Found || Found->Start != Start.value_or(Found->Start))
        return false;
      Start = Found->Start;
      Loops.Values.front() = Next.Counter + Found->Shift;
      inherit(Numbering, Found->Precision);
      return true;
    });
    if (Inner == Loops.Ranges.end())
      return false;
  }
  return true;
}

/// \p Both are the conflicts, and \p Apart the same two accesses at any addresses.
Kind ConflictFinder::judge(Solver &Solve, const BasicSet &Both, const BasicSet &Apart,
                           llvm::function_ref<bool(const Affine &)> NeededToRun,
                           Quantity &Precision) {
  auto IsHidden = [&](const Affine &Constraint) {
    return Solve.Names.hasHiddenVariation(Constraint);
  };
  bool DependsOnScenario = false; // As a[i + shift[t]] = a[i] does.
  if (llvm::any_of(Both.constraints(), IsHidden))
    for (const BasicSet &Trips :
         Solve.project(Both, llvm::to_vector<8>(llvm::concat<Variable>(Trip, OtherTrip, Address))))
      DependsOnScenario |= llvm::any_of(Trips.constraints(), [&](const Affine &Constraint) {
        return IsHidden(Constraint) && !Solve.implies(Apart, Constraint);
      });

  Kind Worst = Kind::None;
  for (const BasicSet &Sizes : Solve.projectOntoSizes(Both)) {
    bool Likely = !DependsOnScenario;
    const Affine *Unmet = nullptr;
    for (const Affine &Constraint : Sizes.constraints()) {
      const Expr Condition = nonNegative(Solve.Names.toExpr(Constraint));
      // An open size is large, but need not be larger than one that is given.
      const Expr Open = Shared.Sizes.apply(Condition);
      const bool Compares = Open != Condition && !Open.constant();
      auto Holds = holdsAtLargeSizes(Condition, Shared.Sizes, Extents);
      if (Compares && Holds == false)
        Holds = holdsAtLargeSizes(Condition, {}, Extents);
      if (Holds == true ||
          (Solve.implies(Apart, Constraint) && (Holds != false || NeededToRun(Constraint))))
        continue;
      Likely = false;
      if (Holds == false)
        Unmet = &Constraint;
    }
    if (Unmet)
      require(Precision, nonNegative(Solve.Names.toExpr(complement(*Unmet))));
    else
      Worst = std::max(Worst, Likely ? Kind::Certain : Kind::Possible);
  }
  return Worst;
}

Kind ConflictFinder::meet(Solver &Solve, const Set &Earlier, const Set &Later,
                          Quantity &Precision) {
  Variables &Names = Solve.Names;
  Kind Worst = Kind::None;
  auto OnOtherTrip = [&](BasicSet Points) {
    for (const auto &[Name, Other] : llvm::zip(Trip, OtherTrip))
      Points = Names.substitute(Points, Name, Affine::of(Other));
    return Points;
  };
  auto Anywhere = [&](BasicSet Ordered, const BasicSet &First, const BasicSet &Second) {
    for (const BasicSet *Side : {&First, &Second})
      Ordered.addAll(Solve.shadow(*Side, Address));
    return Ordered;
  };
  for (const BasicSet &Piece : Later) {
    const BasicSet Second = OnOtherTrip(Piece);
    for (const BasicSet &First : Earlier) {
      BasicSet Order;
      for (const auto &[Name, Other] : llvm::zip(Trip, OtherTrip)) {
        const Affine Lead = Direction * (Affine::of(Other) - Affine::of(Name));
        const BasicSet Ordered = Order.with(Lead - 1);
        BasicSet Both = Ordered;
        Both.addAll(First);
        Both.addAll(Second);
        Order.addEquality(Lead);
        Solve.spend(Both.constraints().size());
        if (Solve.isEmpty(Both))
          continue;
        // What only these pieces need, such as a part that spills into the next row, may well fail
        // although both accesses happen.
        auto NeededToRun = [&](const Affine &Constraint) {
          return llvm::all_of(Earlier, [&](const BasicSet &One) {
            return llvm::all_of(Later, [&](const BasicSet &Another) {
              return Solve.implies(Anywhere(Ordered, One, OnOtherTrip(Another)), Constraint);
            });
          });
        };
        Worst = std::max(
            Worst, judge(Solve, Both, Anywhere(Ordered, First, Second), NeededToRun, Precision));
        if (Worst == Kind::Certain)
          return Worst;
      }
    }
  }
  return Worst;
}

Dependences ConflictFinder::search(Solver &Solve, Strategy How) {
  Dependences Found{.Precision = Numbering};
  Solve.Given = knownWithin(Shared, Around.Around, How, Found.Precision);
  std::vector<SiteRef> References;
  for (const Site &Site : Sites)
    References.push_back({&Site, 0});
  const Layout Plan = layOut(Shared, Solve, References, How, true);
  Lossy = Plan.Lossy;
  Trip = Plan.Axes.front().Coordinates;
  Address = VariableList(llvm::drop_begin(Plan.coordinates(), Trip.size()));
  OtherTrip.clear();
  while (OtherTrip.size() < Trip.size())
    OtherTrip.push_back(Solve.Names.variableFor(ownCounter(mixHash('t', OtherTrip.size()))));

  llvm::SmallDenseMap<std::pair<size_t, size_t>, Kind, 16> Met;
  for (const auto &[Earlier, First] : llvm::zip(Accesses, SiteOf))
    for (const auto &[Later, Second] : llvm::zip(Accesses, SiteOf)) {
      Solve.spend(1);
      const Kind AtWorst = worstOf(Earlier, Plan.Sites[First], Later, Plan.Sites[Second]);
      if ((!Earlier.access().Write && !Later.access().Write) || AtWorst <= Found.Kind)
        continue;
      const auto [Entry, IsNew] = Met.try_emplace({First, Second});
      if (IsNew)
        Entry->second =
            meet(Solve, Plan.Sites[First].Points, Plan.Sites[Second].Points, Found.Precision);
      if (const Kind Kind = std::min(Entry->second, AtWorst); Kind > Found.Kind)
        Found = {Kind, &Earlier, &Later, std::move(Found.Precision)};
    }
  for (const SitePoints &Site : Plan.Sites)
    inherit(Found.Precision, Site.Precision);
  for (const Expr &Condition : Plan.Conditions)
    require(Found.Precision, Condition);
  Found.TypedRows = Plan.TypedRows;
  return Found;
}

Dependences ConflictFinder::find() {
  Dependences Best{.Kind = Kind::Possible,
                   .Precision = Quantity::unknown(tooComplex(Sites[0].Where))};
  auto TryEachStrategy = [&](bool ByPosition) {
    for (const Strategy &How : strategiesFor(!Shared.Sizes.empty())) {
      Dependences Found;
      if (How.JoinEagerly ||
          !Shared.attempt({}, [&](Solver &Solve) { Found = search(Solve, How); }))
        continue;
      const bool Settled = !Lossy || Found.Kind == Kind::None || Found.Kind == Kind::Certain;
      if (!ByPosition || Found.Kind == Kind::None)
        Best = std::move(Found);
      if (Settled)
        return;
    }
  };
  TryEachStrategy(false);
  bool Renumbered = false;
  if (Best.Kind == Kind::Updates || Best.Kind == Kind::Possible)
    Shared.attempt({}, [&](Solver &Solve) { Renumbered = numberTripsByPosition(Solve); });
  if (Renumbered)
    TryEachStrategy(true);
  return Best;
}

} // namespace

Dependences findDependences(Workspace &Shared, ir::Path Subject,
                            llvm::ArrayRef<LoopAccess> Accesses) {
  return ConflictFinder(Shared, Subject, Accesses).find();
}

} // namespace offload::polyhedral
