#include "analyzer/polyhedral/integer/Solver.h"
#include "analyzer/polyhedral/integer/Isl.h"

namespace offload::polyhedral {
namespace {

/// In rows of our own.
constexpr size_t CostOfIslEmptiness = 2'000, CostOfIslProjection = 20'000;
/// Elimination can square the number of rows; past this, isl's simplex is the faster way.
constexpr unsigned MostPairs = 100;

struct Occurrence {
  Variable Name;
  unsigned Lower = 0, Upper = 0;
  bool SteepLower = false, SteepUpper = false; ///< Some such bound's coefficient is not 1.

  unsigned cost() const { return Lower * Upper + (SteepLower && SteepUpper ? MostPairs : 0); }
};

llvm::SmallVector<Occurrence, 32> occurrencesIn(const BasicSet &Points) {
  llvm::SmallVector<Occurrence, 32> All;
  std::array<uint8_t, 64> Hints{}; // Where a variable with such low bits was last found.
  for (const Affine &Constraint : Points.constraints())
    for (const Affine::Entry &Entry : Constraint.entries()) {
      uint8_t &Hint = Hints[Entry.Var % Hints.size()];
      Occurrence *Found = Hint ? &All[Hint - 1] : All.end();
      if (Hint && Found->Name != Entry.Var)
        Found = std::ranges::find(All, Entry.Var, &Occurrence::Name);
      if (Found == All.end())
        Found = &All.emplace_back(Entry.Var);
      Hint = ((Found - All.begin()) % UINT8_MAX) + 1;
      ++(Entry.By > 0 ? Found->Lower : Found->Upper);
      Found->SteepLower |= Entry.By > 1;
      Found->SteepUpper |= Entry.By < -1;
    }
  return All;
}

/// Calls \p Visit(a, Lower, b, Upper) for each pair a * x + ... >= 0 and -b * x + ... >= 0.
template <class Visitor>
void forEachPair(llvm::ArrayRef<Affine> Constraints, Variable Name, Visitor Visit) {
  for (const Affine &Lower : Constraints)
    if (const int64_t Rise = Lower.coefficient(Name); Rise > 0)
      for (const Affine &Upper : Constraints)
        if (const int64_t Fall = -Upper.coefficient(Name); Fall > 0)
          Visit(Rise, Lower, Fall, Upper);
}

/// Whether there is an integer between two bounds wherever \p Gap, their real shadow, holds.
bool isExactPair(int64_t Rise, int64_t Fall, const Affine &Gap) {
  return Rise == 1 || Fall == 1 ||
         (Gap.isConstant() && (Gap.constant() < 0 || Gap.constant() / (Rise - 1) >= Fall - 1));
}

} // namespace

void Solver::spend(size_t Operations) {
  Budget -= static_cast<int64_t>(Operations);
  if (Budget < 0)
    throw TooComplex();
}

BasicSet Solver::withAllThatIsKnown(const BasicSet &Points) {
  BasicSet System = Points;
  llvm::SmallVector<Variable, 16> Reached;
  auto Reach = [&](const Affine &Constraint) {
    for (const Affine::Entry &Entry : Constraint.entries())
      if (!llvm::is_contained(Reached, Entry.Var))
        Reached.push_back(Entry.Var);
  };
  auto Add = [&](const Affine &Constraint) {
    System.add(Constraint);
    Reach(Constraint);
  };
  llvm::for_each(Points.constraints(), Reach);
  llvm::SmallVector<const Affine *, 16> Unused(llvm::make_pointer_range(Given.constraints()));
  for (size_t Next = 0; Next < Reached.size(); ++Next) { // NOLINT(modernize-loop-convert): grows.
    const Variable Name = Reached[Next];
    llvm::for_each(Names.facts(Name), Add);
    for (const Affine *&Constraint : Unused)
      if (Constraint && Names.mentions(*Constraint, Name))
        Add(*std::exchange(Constraint, nullptr));
  }
  return System;
}

bool Solver::eliminateExactly(BasicSet &Points, Variable Name) {
  spend(Points.constraints().size());
  for (const Affine &Constraint : Points.constraints())
    if (Constraint.coefficient(Name) == 1 && Points.isEquality(Constraint)) {
      const Affine Zero = Constraint;
      for (const Affine &Other : Points.extract(Name))
        Points.add(Affine::combine(1, Other, -Other.coefficient(Name), Zero));
      return true;
    }

  llvm::SmallVector<Affine, 8> Shadow;
  bool Exact = true;
  forEachPair(Points.constraints(), Name,
              [&](int64_t Rise, const Affine &Lower, int64_t Fall, const Affine &Upper) {
                Shadow.push_back(Affine::combine(Fall, Lower, Rise, Upper));
                Exact &= isExactPair(Rise, Fall, Shadow.back());
              });
  spend(Shadow.size());
  if (!Exact || Shadow.size() > MostPairs)
    return false;
  Points.eraseConstraintsWith(Name);
  for (Affine &Constraint : Shadow)
    Points.add(std::move(Constraint));
  return true;
}

/// Takes the cheapest variable of \p Among, or of all if that is null.
bool Solver::eliminateOneExactly(BasicSet &Points, const VariableList *Among) {
  auto Candidates = occurrencesIn(Points);
  if (Among)
    llvm::erase_if(Candidates, [&](const Occurrence &Candidate) {
      return !llvm::is_contained(*Among, Candidate.Name);
    });
  // A variable that is bounded on one side only can meet all its rows. These go in one pass.
  VariableList OneSided;
  for (const Occurrence &Candidate : Candidates)
    if (Candidate.Lower == 0 || Candidate.Upper == 0)
      OneSided.push_back(Candidate.Name);
  if (!OneSided.empty()) {
    spend(Points.constraints().size());
    Points.eraseConstraintsWith(OneSided);
    return true;
  }
  while (!Candidates.empty()) {
    auto *Cheapest = llvm::min_element(
        Candidates, [](const Occurrence &A, const Occurrence &B) { return A.cost() < B.cost(); });
    if (eliminateExactly(Points, Cheapest->Name))
      return true;
    Candidates.erase(Cheapest);
  }
  return false;
}

bool Solver::isEmpty(const BasicSet &Points) {
  if (Points.isPlainlyEmpty())
    return true;
  spend(Points.constraints().size());
  // The accesses of one loop body ask the same questions again and again.
  const uint64_t Question = mixHash(Points.hash(), Given.hash());
  if (const auto Known = Names.Emptiness.find(Question); Known != Names.Emptiness.end())
    return Known->second;
  BasicSet System = withAllThatIsKnown(Points);
  while (!System.isPlainlyEmpty() && eliminateOneExactly(System, nullptr)) {
  }
  const bool IsSettled = System.isPlainlyEmpty() || System.constraints().empty();
  spend(IsSettled ? 0 : CostOfIslEmptiness);
  return Names.Emptiness[Question] = IsSettled ? System.isPlainlyEmpty() : !hasIntegerPoint(System);
}

bool Solver::isEmpty(const Set &Points) {
  return llvm::all_of(Points, [&](const BasicSet &Point) { return isEmpty(Point); });
}

void Solver::dropEmpty(Set &Points) {
  llvm::erase_if(Points, [&](const BasicSet &Point) { return isEmpty(Point); });
}

bool Solver::implies(const BasicSet &Points, const Affine &Constraint) {
  return Points.plainlyImplies(Constraint) || isEmpty(Points.with(complement(Constraint)));
}

/// Whether nothing but \p Constraint keeps one of its variables from running off to one side.
bool Solver::isSoleBound(const BasicSet &Points, const Affine &Constraint) const {
  return llvm::any_of(Constraint.entries(), [&](const Affine::Entry &Own) {
    auto MayBound = [&](const Affine &Other) {
      const int64_t By = Other.coefficient(Own.Var);
      auto MayTellOfIt = [&](const Affine::Entry &Entry) {
        return llvm::any_of(Names.facts(Entry.Var), [&](const Affine &Fact) {
          return Entry.Var == Own.Var || Fact.entries().size() > 1;
        });
      };
      return (&Other != &Constraint && By != 0 && (By > 0) == (Own.By > 0)) ||
             llvm::any_of(Other.entries(), MayTellOfIt);
    };
    return llvm::none_of(Points.constraints(), MayBound) &&
           llvm::none_of(Given.constraints(), MayBound);
  });
}

void Solver::simplify(BasicSet &Points) {
  // Rows that came last go first: they are the derived ones.
  for (size_t Index = Points.constraints().size(); Index-- > 0;) {
    if (isSoleBound(Points, Points.constraints()[Index]))
      continue;
    BasicSet Others = Points;
    Others.erase(Index);
    if (implies(Others, Points.constraints()[Index]))
      Points = std::move(Others);
  }
}

void Solver::simplify(Set &Points) {
  for (BasicSet &Point : Points)
    simplify(Point);
}

void Solver::liftFloors(BasicSet &Points, VariableList &Open) {
  auto FindFloor = [&]() -> std::optional<Variable> {
    for (const Affine &Constraint : Points.constraints())
      for (const Affine::Entry &Entry : Constraint.entries())
        if (const auto *Floor = Names.quotient(Entry.Var))
          if (Names.mentions(Floor->Dividend, Open))
            return Entry.Var;
    return std::nullopt;
  };
  while (const auto Floor = FindFloor()) {
    if (Points.isPlainlyEmpty())
      return;
    spend(Points.constraints().size());
    for (const Affine &Definition : Names.facts(*Floor))
      Points.add(Definition);
    Open.push_back(Names.fresh());
    Points = Names.substitute(Points, *Floor, Affine::of(Open.back()));
  }
}

/// There is an integer between two bounds where the upper one admits the ceiling of the lower.
void Solver::eliminateWithFloors(BasicSet &Points, Variable Name) {
  forEachPair(Points.extract(Name), Name,
              [&](int64_t Rise, const Affine &Lower, int64_t Fall, const Affine &Upper) {
                spend(1);
                const Affine Gap = Affine::combine(Fall, Lower, Rise, Upper);
                Points.add(isExactPair(Rise, Fall, Gap)
                               ? Gap
                               : Upper.without(Name) +
                                     Fall * Names.floor(Lower.without(Name), Rise));
              });
}

Set Solver::project(BasicSet Points, VariableList Hidden) {
  liftFloors(Points, Hidden);
  for (;;) {
    while (!Points.isPlainlyEmpty() && eliminateOneExactly(Points, &Hidden)) {
    }
    if (Points.isPlainlyEmpty())
      return {};
    llvm::erase_if(Hidden, [&](Variable Name) {
      return llvm::none_of(Points.constraints(),
                           [&](const Affine &Constraint) { return Constraint.coefficient(Name); });
    });
    if (Hidden.empty())
      return {std::move(Points)};

    // Floors of the other hidden variables would only have to be lifted again.
    auto StandsAlone = [&](Variable Name) {
      return llvm::none_of(Points.constraints(), [&](const Affine &Constraint) {
        return Constraint.coefficient(Name) && Names.mentions(Constraint.without(Name), Hidden);
      });
    };
    const auto *Alone = llvm::find_if(Hidden, StandsAlone);
    if (Alone == Hidden.end()) {
      spend(CostOfIslProjection);
      return projectWithIsl(Names, Points, Hidden);
    }
    eliminateWithFloors(Points, *Alone);
  }
}

Set Solver::project(const Set &Points, const VariableList &Hidden) {
  Set Shadow;
  for (const BasicSet &Point : Points)
    for (BasicSet &Part : project(Point, Hidden))
      Shadow.push_back(std::move(Part));
  return Shadow;
}

BasicSet Solver::shadow(BasicSet Points, VariableList Hidden, bool *IsExact) {
  liftFloors(Points, Hidden);
  while (eliminateOneExactly(Points, &Hidden)) {
  }
  for (const Variable Name : Hidden)
    forEachPair(Points.extract(Name), Name,
                [&](int64_t Rise, const Affine &Lower, int64_t Fall, const Affine &Upper) {
                  spend(Points.constraints().size());
                  Points.add(Affine::combine(Fall, Lower, Rise, Upper));
                  if (IsExact)
                    *IsExact = false;
                });
  return Points;
}

Set Solver::projectOntoSizes(const BasicSet &Points) {
  const BasicSet System = withAllThatIsKnown(Points);
  VariableList Hidden;
  for (const Occurrence &Occurrence : occurrencesIn(System))
    if (Names.value(Occurrence.Name).loops() && !Names.quotient(Occurrence.Name))
      Hidden.push_back(Occurrence.Name);
  Set Sizes = project(System, Hidden);
  dropEmpty(Sizes);
  simplify(Sizes);
  return Sizes;
}

} // namespace offload::polyhedral
