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

llvm::SmallVector<Occurrence, 16> occurrencesIn(const Piece &Points) {
  llvm::SmallVector<Occurrence, 16> All;
  for (const Affine &Row : Points.rows())
    for (const Affine::Entry &Each : Row.entries()) {
      Occurrence *Found = All.begin();
      while (Found != All.end() && Found->Name != Each.Of)
        ++Found;
      if (Found == All.end())
        Found = &All.emplace_back(Each.Of);
      ++(Each.By > 0 ? Found->Lower : Found->Upper);
      Found->SteepLower |= Each.By > 1;
      Found->SteepUpper |= Each.By < -1;
    }
  return All;
}

/// Calls \p Visit(a, Lower, b, Upper) for each pair a * x + ... >= 0 and -b * x + ... >= 0.
template <class Visitor>
void forEachPair(llvm::ArrayRef<Affine> Rows, Variable Name, Visitor Visit) {
  for (const Affine &Lower : Rows)
    if (const int64_t Rise = Lower.coefficient(Name); Rise > 0)
      for (const Affine &Upper : Rows)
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

Piece Solver::withAllThatIsKnown(const Piece &Points) {
  Piece System = Points;
  llvm::SmallVector<Variable, 16> Reached;
  auto Reach = [&](const Affine &Row) {
    for (const Affine::Entry &Each : Row.entries())
      if (!llvm::is_contained(Reached, Each.Of))
        Reached.push_back(Each.Of);
  };
  auto Add = [&](const Affine &Row) {
    System.add(Row);
    Reach(Row);
  };
  llvm::for_each(Points.rows(), Reach);
  llvm::SmallVector<const Affine *, 16> Unused(llvm::make_pointer_range(Given.rows()));
  for (size_t Next = 0; Next < Reached.size(); ++Next) { // NOLINT(modernize-loop-convert): grows.
    const Variable Name = Reached[Next];
    llvm::for_each(Names.facts(Name), Add);
    for (const Affine *&Row : Unused)
      if (Row && Names.mentions(*Row, Name))
        Add(*std::exchange(Row, nullptr));
  }
  return System;
}

bool Solver::eliminateExactly(Piece &Points, Variable Name) {
  spend(Points.rows().size());
  for (const Affine &Row : Points.rows())
    if (Row.coefficient(Name) == 1 && Points.isEquality(Row)) {
      const Affine Zero = Row;
      for (const Affine &Other : Points.extract(Name))
        Points.add(Affine::combine(1, Other, -Other.coefficient(Name), Zero));
      return true;
    }

  llvm::SmallVector<Affine, 8> Shadow;
  bool Exact = true;
  forEachPair(Points.rows(), Name,
              [&](int64_t Rise, const Affine &Lower, int64_t Fall, const Affine &Upper) {
                Shadow.push_back(Affine::combine(Fall, Lower, Rise, Upper));
                Exact &= isExactPair(Rise, Fall, Shadow.back());
              });
  spend(Shadow.size());
  if (!Exact || Shadow.size() > MostPairs)
    return false;
  Points.eraseRowsWith(Name);
  for (Affine &Row : Shadow)
    Points.add(std::move(Row));
  return true;
}

/// Takes the cheapest variable of \p Among, or of all if that is null.
bool Solver::eliminateOneExactly(Piece &Points, const VariableList *Among) {
  auto Candidates = occurrencesIn(Points);
  if (Among)
    llvm::erase_if(Candidates,
                   [&](const Occurrence &Each) { return !llvm::is_contained(*Among, Each.Name); });
  // A variable that is bounded on one side only can meet all its rows. These go in one pass.
  VariableList OneSided;
  for (const Occurrence &Each : Candidates)
    if (Each.Lower == 0 || Each.Upper == 0)
      OneSided.push_back(Each.Name);
  if (!OneSided.empty()) {
    spend(Points.rows().size());
    Points.eraseRowsWith(OneSided);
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

bool Solver::isEmpty(const Piece &Points) {
  if (Points.isPlainlyEmpty())
    return true;
  spend(Points.rows().size());
  // The accesses of one loop body ask the same questions again and again.
  const uint64_t Question = mixHash(Points.hash(), Given.hash());
  if (const auto Known = Names.Emptiness.find(Question); Known != Names.Emptiness.end())
    return Known->second;
  Piece System = withAllThatIsKnown(Points);
  while (!System.isPlainlyEmpty() && eliminateOneExactly(System, nullptr)) {
  }
  const bool IsSettled = System.isPlainlyEmpty() || System.rows().empty();
  spend(IsSettled ? 0 : CostOfIslEmptiness);
  return Names.Emptiness[Question] = IsSettled ? System.isPlainlyEmpty() : !hasIntegerPoint(System);
}

bool Solver::isEmpty(const Set &Points) {
  return llvm::all_of(Points, [&](const Piece &Each) { return isEmpty(Each); });
}

void Solver::dropEmpty(Set &Points) {
  llvm::erase_if(Points, [&](const Piece &Each) { return isEmpty(Each); });
}

bool Solver::implies(const Piece &Points, const Affine &Row) {
  return Points.plainlyImplies(Row) || isEmpty(Points.with(complement(Row)));
}

/// Whether nothing but \p Row keeps one of its variables from running off to one side.
bool Solver::isSoleBound(const Piece &Points, const Affine &Row) const {
  return llvm::any_of(Row.entries(), [&](const Affine::Entry &Own) {
    auto MayBound = [&](const Affine &Other) {
      const int64_t By = Other.coefficient(Own.Of);
      auto MayTellOfIt = [&](const Affine::Entry &Each) {
        return llvm::any_of(Names.facts(Each.Of), [&](const Affine &Fact) {
          return Each.Of == Own.Of || Fact.entries().size() > 1;
        });
      };
      return (&Other != &Row && By != 0 && (By > 0) == (Own.By > 0)) ||
             llvm::any_of(Other.entries(), MayTellOfIt);
    };
    return llvm::none_of(Points.rows(), MayBound) && llvm::none_of(Given.rows(), MayBound);
  });
}

void Solver::simplify(Piece &Points) {
  // Rows that came last go first: they are the derived ones.
  for (size_t Index = Points.rows().size(); Index-- > 0;) {
    if (isSoleBound(Points, Points.rows()[Index]))
      continue;
    Piece Others = Points;
    Others.erase(Index);
    if (implies(Others, Points.rows()[Index]))
      Points = std::move(Others);
  }
}

void Solver::simplify(Set &Points) {
  for (Piece &Each : Points)
    simplify(Each);
}

void Solver::liftFloors(Piece &Points, VariableList &Open) {
  auto FindFloor = [&]() -> std::optional<Variable> {
    for (const Affine &Row : Points.rows())
      for (const Affine::Entry &Each : Row.entries())
        if (const auto *Floor = Names.quotient(Each.Of))
          if (Names.mentions(Floor->Dividend, Open))
            return Each.Of;
    return std::nullopt;
  };
  while (const auto Floor = FindFloor()) {
    if (Points.isPlainlyEmpty())
      return;
    spend(Points.rows().size());
    for (const Affine &Definition : Names.facts(*Floor))
      Points.add(Definition);
    Open.push_back(Names.fresh());
    Points = Names.substitute(Points, *Floor, Affine::of(Open.back()));
  }
}

/// There is an integer between two bounds where the upper one admits the ceiling of the lower.
void Solver::eliminateWithFloors(Piece &Points, Variable Name) {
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

Set Solver::project(Piece Points, VariableList Hidden) {
  liftFloors(Points, Hidden);
  for (;;) {
    while (!Points.isPlainlyEmpty() && eliminateOneExactly(Points, &Hidden)) {
    }
    if (Points.isPlainlyEmpty())
      return {};
    llvm::erase_if(Hidden, [&](Variable Name) {
      return llvm::none_of(Points.rows(), [&](const Affine &Row) { return Row.coefficient(Name); });
    });
    if (Hidden.empty())
      return {std::move(Points)};

    // Floors of the other hidden variables would only have to be lifted again.
    auto StandsAlone = [&](Variable Name) {
      return llvm::none_of(Points.rows(), [&](const Affine &Row) {
        return Row.coefficient(Name) && Names.mentions(Row.without(Name), Hidden);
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
  for (const Piece &Each : Points)
    for (Piece &Part : project(Each, Hidden))
      Shadow.push_back(std::move(Part));
  return Shadow;
}

Piece Solver::shadow(Piece Points, VariableList Hidden) {
  liftFloors(Points, Hidden);
  while (eliminateOneExactly(Points, &Hidden)) {
  }
  for (const Variable Name : Hidden)
    forEachPair(Points.extract(Name), Name,
                [&](int64_t Rise, const Affine &Lower, int64_t Fall, const Affine &Upper) {
                  spend(Points.rows().size());
                  Points.add(Affine::combine(Fall, Lower, Rise, Upper));
                });
  return Points;
}

Set Solver::projectOntoSizes(const Piece &Points) {
  const Piece System = withAllThatIsKnown(Points);
  VariableList Hidden;
  for (const Occurrence &Each : occurrencesIn(System))
    if (Names.value(Each.Name).loops() && !Names.quotient(Each.Name))
      Hidden.push_back(Each.Name);
  Set Sizes = project(System, Hidden);
  dropEmpty(Sizes);
  simplify(Sizes);
  return Sizes;
}

} // namespace offload::polyhedral
