#include "analyzer/evaluate/Stepping.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {
namespace {

/// Anything higher is a hash or a random number, and no size.
constexpr unsigned MaxStepHeight = 24;

/// Integers are mathematical here, so a value that would have wrapped is no answer.
bool fits(const Expr &Number, ir::Type Ty) {
  const std::optional<Integer> Whole = Number.constant();
  return !Whole || wrap(*Whole, Ty) == *Whole;
}

class Stepper {
public:
  Stepper(Arithmetic &Maths, const Bindings &Sizes) : Maths(Maths), Sizes(Sizes) {}

  void start(llvm::ArrayRef<Recurrence> All) {
    llvm::DenseMap<Expr, Expr> First;
    for (const Recurrence &Recurrence : All)
      if (auto Number = numberOf(Recurrence.First))
        First[Recurrence.Head] = *Number;
    Out.Last = std::move(First);
  }

  /// Returns whether anything has changed.
  bool step(llvm::ArrayRef<Recurrence> All) {
    llvm::DenseMap<Expr, Expr> Next;
    for (const Recurrence &Recurrence : All)
      if (auto Number =
              Out.Last.contains(Recurrence.Head) ? numberOf(Recurrence.Next) : std::nullopt;
          Number && fits(*Number, Recurrence.Ty))
        Next[Recurrence.Head] = *Number;
    ++Out.Trips;
    return std::exchange(Out.Last, std::move(Next)) != Out.Last;
  }

  /// Drops those of \p Tests that have no number.
  bool fails(llvm::SmallVector<Expr, 2> &Tests) {
    bool Failed = false;
    llvm::erase_if(Tests, [&](const Expr &Test) {
      const std::optional<Expr> Holds = numberOf(Test);
      Failed |= Holds == Expr();
      Out.IsLimit |= !Holds;
      return !Holds;
    });
    return Failed;
  }

  Stepped Out;

private:
  std::optional<Expr> numberOf(const Expr &Value) {
    if (Value.height() > MaxStepHeight || Value.hasAddress() || Value.mentions(Symbol::Role::Array))
      return std::nullopt;
    const Expr Filled = Rewriter([&](const Expr &Atom) {
      const auto Known = Out.Last.find(Atom);
      return Known == Out.Last.end() ? std::nullopt : std::optional(Known->second);
    })(Value);
    const Expr Bound = Sizes.apply(Filled);
    Expr Number = Maths.recompute(Bound);
    if (!Number.smallConstant() && !realLiteral(Number))
      return std::nullopt;
    Out.UsesSizes |= Bound != Filled;
    return Number;
  }

  Arithmetic &Maths;
  const Bindings &Sizes;
};

} // namespace

std::optional<Stepped> stepThrough(llvm::ArrayRef<Recurrence> All, const Expr &Test,
                                   const Expr &Again, int64_t MaxTrips, Arithmetic &Maths,
                                   const Bindings &Sizes) {
  auto AtStart = conjuncts(Test), AtEnd = conjuncts(Again);
  Stepper Run(Maths, Sizes);
  Run.start(All);
  while (Run.Out.Trips <= MaxTrips && !(AtStart.empty() && AtEnd.empty())) {
    if (Run.fails(AtStart))
      return std::move(Run.Out);
    const bool IsLast = Run.fails(AtEnd);
    const bool Moves = Run.step(All);
    if (IsLast)
      return std::move(Run.Out);
    if (!Moves)
      break;
  }
  return std::nullopt;
}

} // namespace offload::evaluate
