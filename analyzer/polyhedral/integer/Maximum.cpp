#include "analyzer/polyhedral/integer/Maximum.h"
#include "analyzer/polyhedral/integer/Bounds.h"
#include "analyzer/polyhedral/integer/Lowering.h"
#include "analyzer/polyhedral/integer/SetAlgebra.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/MapVector.h"

#include <numeric>

namespace offload::polyhedral {
namespace {

/// Substituting in a polynomial costs about this many rows.
constexpr size_t CostOfStep = 200;

/// The values that the formula takes at the ends of its ranges, each with the parameters for which
/// it does.
using Candidates = llvm::MapVector<Expr, Set>;

VariableList without(VariableList Open, Variable Name) {
  llvm::erase(Open, Name);
  return Open;
}

/// A variable that would end up inside a floor in a bound of \p Name, with the step that avoids it.
std::optional<Affine::Entry> residueNeeded(const BasicSet &Points, const VariableList &Open,
                                           Variable Name) {
  for (const Affine &Constraint : Points.constraints())
    if (const int64_t Divisor = std::abs(Constraint.coefficient(Name)); Divisor > 1)
      for (const auto &[Other, By] : Constraint.entries())
        if (By % Divisor != 0 && llvm::is_contained(Open, Other))
          return Affine::Entry{Other, Divisor / std::gcd(By, Divisor)};
  return std::nullopt;
}

class Climb {
public:
  explicit Climb(Solver &Solve) : Solve(Solve), Names(Solve.Names) {}

  void climb(BasicSet Points, VariableList Open, Expr Value, Candidates &Found);
  bool isNeverNegative(const BasicSet &Points, const VariableList &Open, const Expr &Value);

private:
  void liftFloors(BasicSet &Points, VariableList &Open, Expr &Value);
  std::optional<Affine> signOf(const BasicSet &Points, const VariableList &Open,
                               const Expr &Growth);
  void moveToEnd(const BasicSet &Points, const VariableList &Open, const Expr &Value, Variable Name,
                 bool Upwards, Candidates &Found);

  Solver &Solve;
  Variables &Names;
};

void Climb::liftFloors(BasicSet &Points, VariableList &Open, Expr &Value) {
  Value = Rewriter(
      [&](const Expr &Atom) -> std::optional<Expr> {
        if (Atom.hasRole(Symbol::Role::Counter))
          return Atom;
        const auto Form = Names.toAffine(Atom, EveryLoop);
        if (!Form)
          throw TooComplex();
        Open.push_back(Names.fresh());
        Points.addEquality(*Form - Affine::of(Open.back()));
        return Names.value(Open.back());
      },
      EveryLoop)(Value);
  Solve.liftFloors(Points, Open);
}

bool Climb::isNeverNegative(const BasicSet &Points, const VariableList &Open, const Expr &Value) {
  const Expr Whole = Value * Value.denominator();
  if (const auto Form = Names.toAffine(Whole, EveryLoop); Form && Solve.implies(Points, *Form))
    return true;
  auto IsPositiveTerm = [&](const Term &Term) {
    return Term.Coefficient > 0 && llvm::all_of(Term.Factors, [&](const Expr &Factor) {
             return Solve.implies(Points, Names.toAffine(Factor));
           });
  };
  if (llvm::all_of(Whole.terms(), IsPositiveTerm))
    return true;
  if (!Whole.loops())
    return false;
  Candidates Lowest;
  climb(Points, Open, -Whole, Lowest);
  return llvm::all_of(Lowest, [&](const auto &Entry) {
    return llvm::all_of(Entry.second, [&](const BasicSet &Guard) {
      return isNeverNegative(Guard, {}, -Entry.first);
    });
  });
}

/// A row that holds where \p Growth is positive and fails where it is negative.
std::optional<Affine> Climb::signOf(const BasicSet &Points, const VariableList &Open,
                                    const Expr &Growth) {
  Expr Whole = Growth * Growth.denominator();
  // Factors that all terms share, such as the length of a row, often have a known sign.
  if (const auto Terms = Growth.terms(); !Terms.empty())
    for (const Expr &Factor : Terms.front().Factors)
      if (const auto [Rest, Remainder] = divide(Whole, Factor);
          Remainder == 0 && Solve.implies(Points, Names.toAffine(Factor)))
        Whole = Rest;
  if (auto Form = Names.toAffine(Whole, EveryLoop))
    return Form;
  if (isNeverNegative(Points, Open, Whole))
    return Affine(0);
  if (isNeverNegative(Points, Open, -Whole))
    return Affine(-1);
  return std::nullopt;
}

void Climb::moveToEnd(const BasicSet &Points, const VariableList &Open, const Expr &Value,
                      Variable Name, bool Upwards, Candidates &Found) {
  if (Solve.isEmpty(Points))
    return;
  const Bounds Range = boundsOf(Names, Points.constraints(), Name);
  const auto &Ends = Upwards ? Range.Upper : Range.Lower;
  if (Ends.empty())
    throw TooComplex();
  // A bound that is not the tightest breaks the one that is.
  for (const Affine &End : Ends)
    if (BasicSet Face = Names.substitute(Points, Name, End); !Solve.isEmpty(Face))
      climb(std::move(Face), without(Open, Name),
            substitute(Value, Names.value(Name), Names.toExpr(End)), Found);
}

void Climb::climb(BasicSet Points, VariableList Open, Expr Value, Candidates &Found) {
  Solve.spend(CostOfStep);
  if (!Value.loops()) {
    Set Where = Solve.project(std::move(Points), Open);
    Found[Value] = unite(Solve, std::move(Found[Value]), std::move(Where));
    return;
  }
  liftFloors(Points, Open, Value);

  // Inner counters first, as their bounds are in terms of outer ones.
  std::optional<Affine::Entry> Split;
  for (const Variable Name : llvm::reverse(Open)) {
    if (const auto Obstacle = residueNeeded(Points, Open, Name)) {
      Split = Split.value_or(*Obstacle);
      continue;
    }
    const Expr &Counter = Names.value(Name);
    if (!contains(Value, Counter)) {
      for (BasicSet &Basic : Solve.project(Points, {Name}))
        climb(std::move(Basic), without(Open, Name), Value, Found);
      return;
    }
    if (auto Rises = signOf(Points, Open, substitute(Value, Counter, Counter + 1) - Value)) {
      moveToEnd(Points.with(*Rises), Open, Value, Name, true, Found);
      moveToEnd(Points.with(complement(*Rises)), Open, Value, Name, false, Found);
      return;
    }
  }
  if (!Split)
    throw TooComplex();
  for (int64_t Residue = 0; Residue < Split->By; ++Residue) {
    const Affine Class = Affine::of(Split->Var, Split->By) + Residue;
    if (BasicSet Part = Names.substitute(Points, Split->Var, Class); !Solve.isEmpty(Part))
      climb(std::move(Part), Open, substitute(Value, Names.value(Split->Var), Names.toExpr(Class)),
            Found);
  }
}

/// Drops each candidate that another is at least as large as, wherever it applies.
void dropBeaten(Solver &Solve, Candidates &Found) {
  for (auto &[Value, Where] : Found)
    for (const auto &[Rival, RivalWhere] : Found) {
      if (Rival == Value || RivalWhere.empty())
        continue;
      const Expr Lead = Rival - Value;
      llvm::erase_if(Where, [&](const BasicSet &Guard) {
        return Climb(Solve).isNeverNegative(Guard, {}, Lead) &&
               subtract(Solve, {Guard}, RivalWhere).empty();
      });
    }
  Found.remove_if([](const auto &Entry) { return Entry.second.empty(); });
}

} // namespace

Maximum maximize(Solver &Solve, const Set &Points, const VariableList &Counters,
                 const Expr &Value) {
  Lowering Cases(Solve, EveryLoop);
  llvm::SmallVector<std::pair<BasicSet, Expr>, 4> Cells;
  for (const BasicSet &Point : Points)
    Cases.forEachCase(Point, Value, [&](BasicSet Cell, llvm::ArrayRef<Expr> Chosen) {
      Cells.emplace_back(std::move(Cell), Chosen.front());
    });
  if (Cases.Widened)
    throw TooComplex();

  if (llvm::all_equal(llvm::make_second_range(Cells)) && !Cells.empty() && !Cells[0].second.loops())
    return {Cells[0].second, true};

  Candidates Found;
  for (auto &[Cell, Polynomial] : Cells)
    if (Polynomial != 0)
      Climb(Solve).climb(std::move(Cell), Counters, Polynomial, Found);
  dropBeaten(Solve, Found);

  const Set Runs = Solve.project(Points, Counters);
  std::optional<Expr> Largest;
  for (auto &[Candidate, Where] : Found) {
    Solve.simplify(Where);
    const bool Always = subtract(Solve, Runs, Where).empty();
    const Expr Guarded = Always ? Candidate : select(Solve.Names.toCondition(Where), Candidate, 0);
    Largest = Largest ? max(*Largest, Guarded) : Guarded;
  }
  return {Largest.value_or(0)};
}

Expr maximizeSigned(Solver &Solve, const BasicSet &Points, const VariableList &Counters,
                    const Expr &Value) {
  Candidates Found;
  Climb(Solve).climb(Points, Counters, Value, Found);
  dropBeaten(Solve, Found);
  // Each candidate is the value of a point only for its own parameters.
  std::optional<Expr> Largest;
  Set Covered;
  for (auto &[Candidate, Where] : Found) {
    Solve.simplify(Where);
    const Expr Applies = Solve.Names.toCondition(Where);
    if (!Largest)
      Largest = Candidate;
    else if (intersect(Solve, Covered, Where).empty())
      Largest = select(Applies, Candidate, *Largest);
    else
      Largest = select(both(Applies, either(negation(Solve.Names.toCondition(Covered)),
                                            less(*Largest, Candidate))),
                       Candidate, *Largest);
    Covered = unite(Solve, std::move(Covered), std::move(Where));
  }
  return Largest.value_or(0);
}

} // namespace offload::polyhedral
