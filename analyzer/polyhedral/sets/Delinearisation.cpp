#include "analyzer/polyhedral/sets/Delinearisation.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallBitVector.h"

namespace offload::polyhedral {
namespace {

/// A diagonal, an anti-diagonal and a row: n + 1, n - 1 and n.
constexpr size_t MostLeadingStrides = 3;
constexpr size_t MostDimensions = 8;

Expr sharedBase(llvm::ArrayRef<Subscript> Subscripts) {
  return keepTerms(Subscripts.front().Value, [&](const Term &Term) {
    return !Term.Factors.empty() && llvm::all_of(Subscripts, [&](const Subscript &Other) {
      return !Term.varies(Other.Varying) && Other.Value.denominator() == 1 &&
             llvm::is_contained(Other.Value.terms(), Term);
    });
  });
}

Integer nearestQuotient(const Integer &Value, const Integer &Divisor) {
  const Integer Size = (abs(Value) + (Divisor - 1) / 2) / Divisor;
  return Value < 0 ? -Size : Size;
}

/// For a constant \p Stride each term takes the nearest multiple, so j - 1 stays in its row.
Division divideByStride(const Expr &Value, const Expr &Stride) {
  const auto Number = Stride.constant();
  if (!Number || Value.denominator() != 1)
    return divide(Value, Stride);
  llvm::SmallVector<Term, 4> Terms;
  for (const Term &Term : Value.terms())
    if (const Integer Times = nearestQuotient(Term.Coefficient, *Number); Times != 0)
      Terms.push_back({Times, Term.Factors});
  const Expr Quotient = Expr::polynomial(std::move(Terms));
  return {Quotient, addMultiple(Value, -*Number, Quotient)};
}

bool takesSteps(const Expr &Value, const Expr &Stride) {
  const auto Number = Stride.constant();
  if (!Number || Value.denominator() != 1)
    return divide(Value, Stride).Quotient != 0;
  return llvm::any_of(Value.terms(), [&](const Term &Term) {
    return nearestQuotient(Term.Coefficient, *Number) != 0;
  });
}

struct Candidate {
  Expr Stride;
  LoopMask Mover = 0; ///< The loops that take steps of this stride; none for a hint.

  size_t degree() const { return Stride.terms().front().Factors.size(); }
};

/// What multiplies each counter of \p Subscript, made positive.
void collectSteps(const Subscript &Subscript, std::vector<Candidate> &Into) {
  llvm::SmallMapVector<Expr, llvm::SmallVector<Term, 4>, 4> ByCounter;
  for (Term Term : Subscript.Value.terms()) {
    const LoopMask Moving = Term.varies(Subscript.Varying) ? Subscript.Varying : EveryLoop;
    auto *Counter =
        llvm::find_if(Term.Factors, [&](const Expr &Factor) { return Factor.loops() & Moving; });
    if (Counter == Term.Factors.end())
      continue;
    const Expr Key = *Counter;
    Term.Factors.erase(Counter);
    if (!Term.varies(Subscript.Varying))
      ByCounter[Key].push_back(std::move(Term));
  }
  for (auto &[Counter, Terms] : ByCounter)
    if (const Expr Step = Expr::polynomial(std::move(Terms)); Subscript.Value.denominator() == 1)
      Into.push_back({Step.terms().front().Coefficient < 0 ? -Step : Step, Counter.loops()});
}

/// The strides that are no constants, the likeliest to be the largest first.
std::vector<Candidate> symbolicCandidates(llvm::ArrayRef<Candidate> Steps) {
  std::vector<Candidate> Found;
  auto Primitive = [](const Expr &Step) { return exactDiv(Step, contentOf(Step)); };
  for (const Candidate &Next : Steps) {
    if (Next.Stride.constant())
      continue;
    const Expr Unit = Primitive(Next.Stride);
    auto Same = llvm::find_if(
        Found, [&](const Candidate &Candidate) { return Primitive(Candidate.Stride) == Unit; });
    if (Same == Found.end())
      Found.push_back(Next);
    else // Steps of 2 * m and of 3 * m are both whole rows of m.
      Same->Stride = Unit * contentOf(Next.Stride, contentOf(Same->Stride));
  }
  llvm::stable_sort(Found, [](const Candidate &A, const Candidate &B) {
    return std::tuple(B.degree(), A.Mover != 0, A.Stride.terms().size(), A.Mover) <
           std::tuple(A.degree(), B.Mover != 0, B.Stride.terms().size(), B.Mover);
  });
  return Found;
}

class ShapeGuesser {
public:
  ShapeGuesser(llvm::ArrayRef<Subscript> Subscripts, llvm::ArrayRef<Expr> Hints, const Expr &Base);
  /// Starts with the stride that is \p Rank places from the likeliest, if there is one.
  std::optional<Delinearisation> guess(size_t Rank) &&;

private:
  std::vector<Candidate> steps() const;
  void take(const Expr &Stride);
  void takeConstants();

  Delinearisation Made;
  llvm::SmallVector<Subscript, 4> Rests; ///< In granules, less the multiples of Made.Strides.
};

ShapeGuesser::ShapeGuesser(llvm::ArrayRef<Subscript> Subscripts, llvm::ArrayRef<Expr> Hints,
                           const Expr &Base)
    : Made{Base}, Rests(Subscripts) {
  llvm::SmallDenseSet<uint64_t, 16> Seen;
  llvm::erase_if(Rests, [&](const Subscript &Rest) {
    return !Seen.insert(mixHash(Rest.Value.hash(), Rest.Width, Rest.Varying)).second;
  });
  Integer Granule(0);
  for (Subscript &Rest : Rests) {
    Rest.Value = Rest.Value - Base;
    Granule = contentOf(Rest.Value, gcd(Granule, Integer(Rest.Width)));
  }
  Made.Granule = std::max<int64_t>(asWord(Granule), 1);
  for (Subscript &Rest : Rests)
    Rest.Value = exactDiv(Rest.Value, Integer(Made.Granule));
  for (const Expr &Hint : Hints)
    if (const Expr Stride = exactDiv(Hint, Integer(Made.Granule));
        Stride.denominator() == 1 && Stride != 1 && Stride != 0 &&
        Stride.terms().front().Coefficient > 0)
      Made.Declared.push_back(Stride);
}

std::vector<Candidate> ShapeGuesser::steps() const {
  std::vector<Candidate> Steps;
  for (const Expr &Hint : Made.Declared)
    if (llvm::any_of(Rests, [&](const Subscript &Rest) { return takesSteps(Rest.Value, Hint); }))
      Steps.push_back({Hint});
  for (const Subscript &Rest : Rests)
    collectSteps(Rest, Steps);
  return Steps;
}

void ShapeGuesser::take(const Expr &Stride) {
  Made.Strides.push_back(Stride);
  for (Subscript &Rest : Rests)
    Rest.Value = divideByStride(Rest.Value, Stride).Remainder;
}

/// Constant strides are affine as they are, but a set of rows is simpler than one with gaps.
void ShapeGuesser::takeConstants() {
  while (Made.Strides.size() < MostDimensions) {
    std::optional<Candidate> Best;
    for (const Candidate &Next : steps()) {
      const auto Size = Next.Stride.constant();
      if (!Size || *Size == 1 ||
          (!Made.Strides.empty() && (Made.Strides.back() == Next.Stride ||
                                     divide(Made.Strides.back(), Next.Stride).Remainder != 0)))
        continue;
      if (!Best ||
          std::pair(Next.Mover == 0, *Size) > std::pair(Best->Mover == 0, *Best->Stride.constant()))
        Best = Next;
    }
    if (!Best)
      return;
    take(Best->Stride);
  }
}

std::optional<Delinearisation> ShapeGuesser::guess(size_t Rank) && {
  while (Made.Strides.size() < MostDimensions) {
    const auto Candidates = symbolicCandidates(steps());
    if (Rank > 0 &&
        (Rank >= Candidates.size() || Candidates[Rank].degree() < Candidates[0].degree()))
      return std::nullopt;
    if (Candidates.empty() || llvm::is_contained(Made.Strides, Candidates[Rank].Stride))
      break;
    take(Candidates[std::exchange(Rank, 0)].Stride);
  }
  takeConstants();
  Made.Strides.emplace_back(1);
  return std::move(Made);
}

/// The 2*n of a[(k + 2)*(n + 4) + i] is part of two rows. As a base, it would leave their 8 to i.
void releasePartsOfRows(Delinearisation &Form) {
  Form.Base = keepTerms(Form.Base, [&](const Term &Own) {
    return llvm::none_of(Form.Strides, [&](const Expr &Stride) {
      return Stride.terms().size() > 1 && llvm::any_of(Stride.terms(), [&](const Term &Part) {
               return Part.Factors == Own.Factors;
             });
    });
  });
}

/// The 1 of a[k][j][n - 1] belongs to the base, n. Left over, it would borrow from j.
void absorbOffsets(Delinearisation &Form, llvm::ArrayRef<Subscript> Subscripts) {
  if (Form.Base == 0 || Form.Strides.size() < 3)
    return;
  llvm::SmallVector<int64_t, 4> Least(Form.Strides.size(), 0);
  llvm::SmallBitVector Moves(Form.Strides.size());
  for (const Subscript &Subscript : Subscripts)
    for (const auto &[Level, Value] : llvm::enumerate(Form.coordinatesOf(Subscript.Value)))
      if (const auto Number = Value.smallConstant())
        Least[Level] = std::min(Least[Level], *Number);
      else
        Moves.set(Level);
  for (size_t Level = 1; Level < Least.size(); ++Level)
    if (!Moves[Level])
      Form.Base = Form.Base + Form.Strides[Level] * Least[Level] * Form.Granule;
}

} // namespace

llvm::SmallVector<Expr, 3> Delinearisation::coordinatesOf(const Expr &Subscript) const {
  llvm::SmallVector<Expr, 3> Coordinates;
  Expr Rest = exactDiv(Subscript - Base, Integer(Granule));
  for (const Expr &Stride : llvm::drop_end(Strides)) {
    Division Parts = divideByStride(Rest, Stride);
    Coordinates.push_back(std::move(Parts.Quotient));
    Rest = std::move(Parts.Remainder);
  }
  Coordinates.push_back(std::move(Rest));
  return Coordinates;
}

uint64_t Delinearisation::hash() const {
  uint64_t Hash = mixHash(Base.hash(), Granule);
  for (const Expr &Stride : Strides)
    Hash = mixHash(Hash, Stride.hash());
  return Hash;
}

std::optional<Delinearisation> guessShape(llvm::ArrayRef<Subscript> Subscripts,
                                          llvm::ArrayRef<Expr> Hints, unsigned &Next) {
  if (Subscripts.empty())
    return Next++ == 0 ? std::optional(Delinearisation{.Strides = {1}}) : std::nullopt;
  const Expr Base = sharedBase(Subscripts);
  while (Next < MostLeadingStrides * (Base == 0 ? 1 : 2)) {
    const unsigned This = Next++;
    if (auto Found = ShapeGuesser(Subscripts, Hints, This < MostLeadingStrides ? Base : 0)
                         .guess(This % MostLeadingStrides)) {
      releasePartsOfRows(*Found);
      absorbOffsets(*Found, Subscripts);
      return Found;
    }
  }
  return std::nullopt;
}

} // namespace offload::polyhedral
