#include "analyzer/polyhedral/integer/Counter.h"
#include "analyzer/polyhedral/integer/Bounds.h"
#include "analyzer/polyhedral/integer/SetAlgebra.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/MapVector.h"

#include <numeric>

namespace offload::polyhedral {
namespace {

/// Summing a polynomial costs about this many rows.
constexpr size_t CostOfSum = 300;
/// And multiplying it by the length of an interval, this many.
constexpr size_t CostOfProduct = 75;
/// Inclusion-exclusion has a term for each subset of the pieces.
constexpr size_t MostPiecesForInclusion = 5;

struct Summand {
  BasicSet Points;
  VariableList Open; ///< Still to be summed over.
  Expr Weight;
};

class Summation {
public:
  explicit Summation(Solver &Solve) : Solve(Solve), Names(Solve.Names) {}

  void add(Summand Part);
  /// Adds the union of \p Rest within \p Common, by inclusion and exclusion.
  void addUnion(const BasicSet &Common, llvm::ArrayRef<BasicSet> Rest, const VariableList &Counted,
                int64_t Sign);
  std::optional<Expr> total() const;

private:
  void sum(Summand Part);
  void replace(Summand &Part, Variable Name, const Affine &Value);
  bool solveEquality(Summand &Part);
  void factorOutIntervals(Summand &Part);
  bool isInterval(const Summand &Part, Variable Name) const;
  int64_t periodOf(const Summand &Part, Variable Name) const;
  double costOfSumming(const Summand &Part, Variable Name) const;
  void sumBetweenBounds(Summand Part, Variable Name);

  Solver &Solve;
  Variables &Names;
  llvm::MapVector<Expr, Expr> ByGuard;
  bool Endless = false;
};

void Summation::add(Summand Part) {
  Solve.liftFloors(Part.Points, Part.Open);
  sum(std::move(Part));
}

void Summation::addUnion(const BasicSet &Common, llvm::ArrayRef<BasicSet> Rest,
                         const VariableList &Counted, int64_t Sign) {
  for (const auto &[Index, Next] : llvm::enumerate(Rest)) {
    BasicSet Both = Common;
    Both.addAll(Next);
    if (Solve.isEmpty(Both))
      continue;
    add({Both, Counted, Sign});
    addUnion(Both, Rest.drop_front(Index + 1), Counted, -Sign);
  }
}

std::optional<Expr> Summation::total() const {
  if (Endless)
    return std::nullopt;
  Expr Total;
  for (const auto &[Guard, Value] : ByGuard)
    Total += select(Guard, Value, 0);
  return Total;
}

void Summation::replace(Summand &Part, Variable Name, const Affine &Value) {
  Solve.spend(Part.Points.constraints().size());
  Part.Points = Names.substitute(Part.Points, Name, Value);
  if (contains(Part.Weight, Names.value(Name)))
    Part.Weight = substitute(Part.Weight, Names.value(Name), Names.toExpr(Value));
}

/// Removes a variable that an equality fixes, or takes one step of Euclid's algorithm towards that.
bool Summation::solveEquality(Summand &Part) {
  for (const Affine &Constraint : Part.Points.constraints()) {
    if (!Part.Points.isEquality(Constraint) || Names.mentionsInFloor(Constraint, Part.Open))
      continue;
    llvm::SmallVector<Affine::Entry, 4> Open(
        llvm::make_filter_range(Constraint.entries(), [&](const Affine::Entry &Entry) {
          return llvm::is_contained(Part.Open, Entry.Var);
        }));
    const auto *Least = llvm::min_element(
        Open, [](const auto &A, const auto &B) { return std::abs(A.By) < std::abs(B.By); });
    if (Open.empty() || Least->By < 0) // The opposite row will serve.
      continue;
    if (Least->By == 1 || Open.size() == 1) {
      replace(Part, Least->Var, Names.floor(-1 * Constraint.without(Least->Var), Least->By));
      llvm::erase(Part.Open, Least->Var);
      return true;
    }
    Affine Sheared = Affine::of(Least->Var);
    for (const Affine::Entry &Other : Open)
      if (Other.Var != Least->Var)
        Sheared = Sheared - Affine::of(Other.Var, Other.By / Least->By);
    replace(Part, Least->Var, Sheared);
    return true;
  }
  return false;
}

/// Whether the number of values of \p Name is the same for all values of the other open variables.
bool Summation::isInterval(const Summand &Part, Variable Name) const {
  llvm::SmallVector<const Affine *, 4> Constraints;
  for (const Affine &Constraint : Part.Points.constraints()) {
    if (Names.mentionsInFloor(Constraint, Name))
      return false;
    if (Constraint.coefficient(Name))
      Constraints.push_back(&Constraint);
  }
  auto IsFixed = [&](const Affine *Constraint) {
    return !Names.mentions(Constraint->without(Name), Part.Open);
  };
  return llvm::all_of(Constraints, IsFixed) && !contains(Part.Weight, Names.value(Name));
}

/// A box is a product of lengths, with no case for each order of its bounds.
void Summation::factorOutIntervals(Summand &Part) {
  llvm::SmallVector<Bounds, 4> Sides;
  for (const Variable Name : VariableList(Part.Open))
    if (isInterval(Part, Name)) {
      Sides.push_back(boundsOf(Names, Part.Points.extract(Name), Name));
      llvm::erase(Part.Open, Name);
    }
  for (const auto &[Lower, Upper] : Sides) {
    if (Lower.empty() || Upper.empty()) {
      Endless = true;
      return;
    }
    Solve.spend(CostOfProduct);
    const Expr Length = tightest(Names, Upper, min) - tightest(Names, Lower, max) + 1;
    const bool NeverNegative = Lower.size() == 1 && Upper.size() == 1 &&
                               Solve.implies(Part.Points, Upper[0] - Lower[0] + 1);
    Part.Weight *= NeverNegative ? Length : max(Length, 0);
  }
}

/// The step of \p Name that takes it out of the innermost floors that hold it; 1 if there are none.
int64_t Summation::periodOf(const Summand &Part, Variable Name) const {
  int64_t Period = 1;
  auto Include = [&](const Expr &Atom) {
    if (!Atom.is(ExprKind::FloorDiv) && !Atom.is(ExprKind::Mod))
      return true;
    const int64_t Divisor = Atom.operand(1).smallConstant().value_or(1);
    for (const Term &Term : Atom.operand(0).terms())
      if (llvm::is_contained(Term.Factors, Names.value(Name)))
        Period =
            asWord(lcm(Integer(Period), Divisor / gcd(Integer(Divisor), abs(Term.Coefficient))));
    return true;
  };
  forEachAtom(Part.Weight, Include);
  for (const Affine &Constraint : Part.Points.constraints())
    for (const Affine::Entry &Entry : Constraint.entries())
      if (Names.quotient(Entry.Var))
        forEachAtom(Names.value(Entry.Var), Include);
  return Period;
}

/// About how many sums it leads to. A steep bound leaves a floor, which others are then split for.
double Summation::costOfSumming(const Summand &Part, Variable Name) const {
  double Lower = 0, Upper = 0, Splits = periodOf(Part, Name);
  for (const Affine &Constraint : Part.Points.constraints()) {
    const int64_t By = Constraint.coefficient(Name);
    Lower += By > 0;
    Upper += By < 0;
    if (std::abs(By) > 1 && Names.mentions(Constraint.without(Name), Part.Open))
      Splits *= std::abs(By);
  }
  return Lower * Upper * Splits;
}

/// Narrows \p Points to where Forms[Chosen] is the first of the largest, times \p Sign.
void requireTightest(const Variables &Names, BasicSet &Points, llvm::ArrayRef<Affine> Forms,
                     size_t Chosen, int64_t Sign) {
  for (const auto &[Index, Other] : llvm::enumerate(Forms))
    Points.add(Names.unfold(Sign * (Forms[Chosen] - Other) - (Index < Chosen ? 1 : 0)));
}

void Summation::sumBetweenBounds(Summand Part, Variable Name) {
  const auto [Lower, Upper] = boundsOf(Names, Part.Points.extract(Name), Name);
  Endless |= Lower.empty() || Upper.empty();
  llvm::erase(Part.Open, Name);
  for (const auto &[LowerIndex, First] : llvm::enumerate(Lower))
    for (const auto &[UpperIndex, Last] : llvm::enumerate(Upper)) {
      BasicSet Chamber = Part.Points.with(Names.unfold(Last - First));
      requireTightest(Names, Chamber, Lower, LowerIndex, 1);
      requireTightest(Names, Chamber, Upper, UpperIndex, -1);
      if (Solve.isEmpty(Chamber))
        continue;
      Solve.spend(CostOfSum * Part.Weight.terms().size());
      const auto Weight =
          sumOver(Part.Weight, Names.value(Name), Names.toExpr(First), Names.toExpr(Last + 1));
      if (!Weight)
        throw TooComplex();
      sum({std::move(Chamber), Part.Open, *Weight});
    }
}

void Summation::sum(Summand Part) {
  if (Endless || Part.Weight == 0 || Solve.isEmpty(Part.Points))
    return;
  while (solveEquality(Part)) {
  }
  Solve.simplify(Part.Points);
  factorOutIntervals(Part);
  if (Part.Open.empty()) {
    ByGuard[Names.toCondition(Part.Points)] += Part.Weight;
    return;
  }

  const Variable Name = *llvm::min_element(Part.Open, [&](Variable A, Variable B) {
    return costOfSumming(Part, A) < costOfSumming(Part, B);
  });
  const int64_t Period = periodOf(Part, Name);
  if (Period == 1)
    return sumBetweenBounds(std::move(Part), Name);
  Solve.spend(std::min(Period, Solver::UsualBudget) * CostOfSum);
  for (int64_t Residue = 0; Residue < Period; ++Residue) {
    Summand Class = Part;
    replace(Class, Name, Affine::of(Name, Period) + Residue);
    sum(std::move(Class));
  }
}

} // namespace

std::optional<Expr> countPoints(Solver &Solve, const Set &Points, const VariableList &Counted) {
  auto HasStride = [&](const BasicSet &Basic) {
    return llvm::any_of(Basic.constraints(), [&](const Affine &Constraint) {
      return Solve.Names.mentionsInFloor(Constraint, Counted);
    });
  };
  Summation Count(Solve);
  // What is left of the multiples of 997 without those of 1009 has no short description.
  if (Points.size() <= MostPiecesForInclusion && llvm::any_of(Points, HasStride)) {
    Count.addUnion({}, Points, Counted, 1);
    return Count.total();
  }
  for (const auto &[Index, Basic] : llvm::enumerate(Points))
    for (BasicSet &New : subtract(Solve, {Basic}, llvm::ArrayRef(Points).take_front(Index)))
      Count.add({std::move(New), Counted, 1});
  return Count.total();
}

std::optional<Expr> sumOverPoints(Solver &Solve, const BasicSet &Points,
                                  const VariableList &Counted, const Expr &Weight) {
  Summation Sum(Solve);
  Sum.add({Points, Counted, Weight});
  return Sum.total();
}

} // namespace offload::polyhedral
