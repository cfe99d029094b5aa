#include "analyzer/evaluate/LikelyCounts.h"

#include "analyzer/ir/Likely.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/SetVector.h"

#include <cmath>

namespace offload::evaluate {

/// A count that starts at this or more is a population, which its loop changes only by a part. A
/// smaller one may be a seed, and says nothing about later trips.
static constexpr double LeastPopulation = 16;
static constexpr double LargestCount = 1e18;
/// Telling a counter evaluates its step again. This many such tests may nest.
static constexpr unsigned MaxNestedTests = 4;

class LikelyCounts::Means {
public:
  using Mean = std::optional<double>;

  Means(const LikelyCounts &Noted, const Bindings &Sizes, unsigned Depth = 0)
      : Noted(Noted), Sizes(Sizes), Depth(Depth) {}

  Mean meanOf(const Expr &Value) {
    if (const std::optional<Integer> Number = Value.constant())
      return toDouble(*Number);
    if (const auto [Entry, IsNew] = Known.try_emplace(Value); !IsNew)
      return Entry->second;
    const Mean Found = Value.is(ExprKind::Sum) || Value.is(ExprKind::Constant) ? ofSum(Value)
                       : Value.symbol()                                        ? ofSymbol(Value)
                                                                               : ofAtom(Value);
    return Known[Value] = Found;
  }

private:
  Mean ofSum(const Expr &Value) {
    double Sum = 0;
    for (const Term &Part : Value.terms()) {
      double Product = toDouble(Part.Coefficient);
      for (const Expr &Factor : Part.Factors) {
        const Mean Own = meanOf(Factor);
        if (!Own)
          return std::nullopt;
        Product *= *Own;
      }
      Sum += Product;
    }
    return Sum / toDouble(Value.denominator());
  }

  Mean ofAtom(const Expr &Value) {
    if (Value.isCondition()) {
      const std::optional<Integer> Holds = Value.loops() ? std::nullopt : Sizes.evaluate(Value);
      return Holds ? toDouble(*Holds) : 0.5;
    }
    llvm::SmallVector<double, 3> Parts;
    for (const Expr &Operand : Value.operands()) {
      const Mean Own = meanOf(Operand);
      if (!Own)
        return std::nullopt;
      Parts.push_back(*Own);
    }
    if (Value.is(ExprKind::Select))
      return std::lerp(Parts[2], Parts[1], Parts[0]);
    if (Value.is(ExprKind::Min))
      return std::ranges::min(Parts);
    if (Value.is(ExprKind::Max))
      return std::ranges::max(Parts);
    if (Parts[1] <= 0)
      return std::nullopt;
    return Value.is(ExprKind::Mod) ? std::fmod(Parts[0], Parts[1]) : Parts[0] / Parts[1];
  }

  Mean ofSymbol(const Expr &Value) {
    if (const Binding *Bound = Sizes.find(Value))
      return toDouble(Bound->Value);
    if (const auto Start = Noted.Starts.find(Value); Start != Noted.Starts.end())
      return meanOf(Start->second);
    if (const auto Left = Noted.Results.find(Value); Left != Noted.Results.end())
      return ofResult(Left->second);
    const auto Closing = Noted.Approaches.find(Value);
    return Closing == Noted.Approaches.end() ? std::nullopt : ofApproach(Closing->second);
  }

  Mean ofApproach(const Approach &Closing) {
    Means After(Noted, Sizes, Depth);
    for (const auto &[Head, Next] : Closing.Steps) {
      if (!isCounter(Head, Next)) // A bisection does not go on as it starts.
        return std::nullopt;
      After.Known[Head] = meanOf(Next);
    }
    const Mean Distance = meanOf(Closing.Distance), Rest = After.meanOf(Closing.Distance);
    if (!Distance || !Rest || *Distance < LeastPopulation || *Rest >= *Distance)
      return std::nullopt;
    // A limit that rises, as particles are born, is taken to do so seldom.
    return std::ceil(*Distance / std::max(*Distance - *Rest, 1.0));
  }

  Mean ofResult(const Result &Left) {
    const Mean First = meanOf(Left.Head), Next = meanOf(Left.Next), Base = meanOf(Left.Base);
    if (!First || !Next || !Base || !isCounter(Left.Head, Left.Next))
      return std::nullopt;
    if (*Next <= *First)
      return *First - *Base;
    const Mean Trips = meanOf(Left.Trips);
    if (!Trips)
      return std::nullopt;
    const double Growth = *Trips * (*Next - *First);
    return *First + (*First < LeastPopulation ? Growth : std::min(Growth, *First)) - *Base;
  }

  /// Whether a trip adds to the old value, as opposed to scaling or replacing it.
  bool isCounter(const Expr &Head, const Expr &Next) {
    const Mean First = meanOf(Head), Second = meanOf(Next);
    if (!First || !Second)
      return false;
    if (Depth == MaxNestedTests)
      return true;
    Means Shifted(Noted, Sizes, Depth + 1);
    Shifted.Known[Head] = *First + 1;
    const Mean Moved = Shifted.meanOf(Next);
    return Moved && std::abs(*Moved - *Second - 1) < 0.1;
  }

  const LikelyCounts &Noted;
  const Bindings &Sizes;
  unsigned Depth;
  llvm::DenseMap<Expr, Mean> Known;
};

void LikelyCounts::publish(ir::EffectTree &Tree) const {
  llvm::SetVector<Expr> Lacking;
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto *Repeated = At.back()->as<ir::Loop>())
      for (const Expr &Bound : {Repeated->Begin, Repeated->End})
        forEachAtom(Bound, [&](const Expr &Atom) {
          if (Atom.is(ExprKind::Symbol) && !Tree.Sizes.find(Atom))
            Lacking.insert(Atom);
          return !Atom.symbol();
        });
    return true;
  });
  Means Guessed(*this, Tree.Sizes);
  for (const Expr &Count : Lacking)
    if (const double Mean = Guessed.meanOf(Count).value_or(0);
        Mean >= (Starts.contains(Count) ? LeastPopulation : 1) && Mean < LargestCount)
      Tree.Sizes.bind(ir::likelyAtom(Count), {Integer(std::llround(Mean))});
}

} // namespace offload::evaluate
