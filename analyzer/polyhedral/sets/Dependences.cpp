#include "analyzer/polyhedral/sets/Dependences.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Doubts.h"
#include "analyzer/polyhedral/nest/Join.h"
#include "analyzer/polyhedral/sets/Layout.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

using Kind = Dependences::Kind;

bool commute(const ir::Access &First, const ir::Access &Second) {
  return (First.Atomic && Second.Atomic) ||
         (First.Update != ir::Op::None && reductionOf(First) == reductionOf(Second) &&
          First.Of == Second.Of);
}

/// The worst that can come of two accesses if their points meet.
Kind worstOf(const LoopAccess &Earlier, const Placement &First, const LoopAccess &Later,
             const Placement &Second) {
  if (commute(Earlier.access(), Later.access()))
    return Kind::Updates;
  const bool ArePlacedExactly = First.Trust.Is == Bound::Exact && Second.Trust.Is == Bound::Exact;
  return Earlier.Certain && Later.Certain && ArePlacedExactly ? Kind::Certain : Kind::Possible;
}

class ConflictFinder {
public:
  ConflictFinder(Workspace &Shared, ir::Path Subject, llvm::ArrayRef<LoopAccess> Accesses);
  Dependences find();

private:
  bool numberTripsByPosition(Solver &Solve);
  Dependences search(Solver &Solve, Strategy How);
  Kind meet(Solver &Solve, const Set &Earlier, const Set &Later, Quantity &Trust);
  Kind judge(Solver &Solve, const Piece &Both, const Piece &Apart, Quantity &Trust);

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
  // A size that only subscripts have is an offset, and may well be small.
  auto AddBounds = [&](const Nest &Loops) {
    for (const Range &Each : Loops.Ranges)
      Extents.append({Each.Begin, Each.End});
  };
  llvm::SmallDenseMap<uint64_t, size_t, 8> Known;
  for (const LoopAccess &Each : Accesses) {
    Site Made =
        Site::of(Each.access().At, Each.access().Bytes, Each.Loops, &Around, Each.At->Where);
    Made.Points.Values.insert(Made.Points.Values.begin(), Each.Loops.Ranges.front().Counter);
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
  for (Site &Each : Sites) {
    Nest &Loops = Each.Points;
    const auto *Inner = llvm::find_if(llvm::drop_begin(Loops.Ranges), [&](const Range &Next) {
      const auto Found = findTelescope(Solve, Loops, Loops.Ranges.front(), Next);
      if (!Found || Found->Start != Start.value_or(Found->Start))
        return false;
      Start = Found->Start;
      Loops.Values.front() = Next.Counter + Found->Shift;
      inherit(Numbering, Found->Trust);
      return true;
    });
    if (Inner == Loops.Ranges.end())
      return false;
  }
  return true;
}

/// \p Both are the conflicts, and \p Apart the same two accesses at any addresses.
Kind ConflictFinder::judge(Solver &Solve, const Piece &Both, const Piece &Apart, Quantity &Trust) {
  auto IsHidden = [&](const Affine &Row) { return Solve.Names.hasHiddenVariation(Row); };
  bool NeedsLuck = false; // As a[i + shift[t]] = a[i] does.
  if (llvm::any_of(Both.rows(), IsHidden))
    for (const Piece &Trips :
         Solve.project(Both, llvm::to_vector<8>(llvm::concat<Variable>(Trip, OtherTrip, Address))))
      NeedsLuck |= llvm::any_of(Trips.rows(), [&](const Affine &Row) {
        return IsHidden(Row) && !Solve.implies(Apart, Row);
      });

  Kind Worst = Kind::None;
  for (const Piece &Sizes : Solve.projectOntoSizes(Both)) {
    bool Likely = !NeedsLuck;
    const Affine *Unmet = nullptr;
    for (const Affine &Row : Sizes.rows()) {
      const Expr Condition = nonNegative(Solve.Names.toExpr(Row));
      // An open size is large, but need not be larger than one that is given.
      const Expr Open = Shared.Sizes.apply(Condition);
      const bool Compares = Open != Condition && !Open.constant();
      auto Holds = holdsAtLargeSizes(Condition, Shared.Sizes, Extents);
      if (Compares && Holds == false)
        Holds = holdsAtLargeSizes(Condition, {}, Extents);
      if (Holds == true || Solve.implies(Apart, Row))
        continue;
      Likely = false;
      if (Holds == false)
        Unmet = &Row;
    }
    if (Unmet)
      require(Trust, nonNegative(Solve.Names.toExpr(complement(*Unmet))));
    else
      Worst = std::max(Worst, Likely ? Kind::Certain : Kind::Possible);
  }
  return Worst;
}

Kind ConflictFinder::meet(Solver &Solve, const Set &Earlier, const Set &Later, Quantity &Trust) {
  Variables &Names = Solve.Names;
  Kind Worst = Kind::None;
  for (Piece Second : Later) {
    for (const auto &[Name, Other] : llvm::zip(Trip, OtherTrip))
      Second = Names.substitute(Second, Name, Affine::of(Other));
    for (const Piece &First : Earlier) {
      Piece Order;
      for (const auto &[Name, Other] : llvm::zip(Trip, OtherTrip)) {
        const Affine Lead = Direction * (Affine::of(Other) - Affine::of(Name));
        Piece Both = Order.with(Lead - 1), Apart = Both;
        Both.addAll(First);
        Both.addAll(Second);
        Order.addEquality(Lead);
        Solve.spend(Both.rows().size());
        if (Solve.isEmpty(Both))
          continue;
        for (const Piece *Side : {&First, static_cast<const Piece *>(&Second)})
          Apart.addAll(Solve.shadow(*Side, Address));
        Worst = std::max(Worst, judge(Solve, Both, Apart, Trust));
        if (Worst == Kind::Certain)
          return Worst;
      }
    }
  }
  return Worst;
}

Dependences ConflictFinder::search(Solver &Solve, Strategy How) {
  Dependences Found{.Trust = Numbering};
  Solve.Given = knownWithin(Shared, Around.Around, How, Found.Trust);
  std::vector<SiteRef> References;
  for (const Site &Each : Sites)
    References.push_back({&Each, 0});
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
      if ((!Earlier.access().Write && !Later.access().Write) || AtWorst <= Found.Is)
        continue;
      const auto [Entry, IsNew] = Met.try_emplace({First, Second});
      if (IsNew)
        Entry->second =
            meet(Solve, Plan.Sites[First].Points, Plan.Sites[Second].Points, Found.Trust);
      if (const Kind Is = std::min(Entry->second, AtWorst); Is > Found.Is)
        Found = {Is, &Earlier, &Later, std::move(Found.Trust)};
    }
  for (const Placement &Each : Plan.Sites)
    inherit(Found.Trust, Each.Trust);
  for (const Expr &Condition : Plan.Conditions)
    require(Found.Trust, Condition);
  return Found;
}

Dependences ConflictFinder::find() {
  Dependences Best{.Is = Kind::Possible, .Trust = Quantity::unknown(tooComplex(Sites[0].Where))};
  auto TryEachStrategy = [&](bool ByPosition) {
    for (const Strategy &How : strategiesFor(!Shared.Sizes.empty())) {
      Dependences Found;
      if (How.JoinEagerly ||
          !Shared.attempt({}, [&](Solver &Solve) { Found = search(Solve, How); }))
        continue;
      const bool Settled = !Lossy || Found.Is == Kind::None || Found.Is == Kind::Certain;
      if (!ByPosition || Found.Is == Kind::None)
        Best = std::move(Found);
      if (Settled)
        return;
    }
  };
  TryEachStrategy(false);
  bool Renumbered = false;
  if (Best.Is == Kind::Updates || Best.Is == Kind::Possible)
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
