#include "analyzer/polyhedral/sets/Solved.h"
#include "analyzer/polyhedral/integer/SetAlgebra.h"

namespace offload::polyhedral {
namespace {

using Node = ByteSet::Node;
using Kind = SetNodeKind;

/// A set that is known to lie between two others.
struct Between {
  Set May;
  std::optional<Set> Must; ///< Nothing if it is May.

  const Set &must() const { return Must ? *Must : May; }
};

class Evaluator {
public:
  Evaluator(Solver &Solve, const llvm::DenseMap<uint64_t, const SitePoints *> &Leaves,
            const Bindings *Sizes, bool SkipGuessed)
      : Solve(Solve), Leaves(Leaves), Sizes(Sizes), SkipGuessed(SkipGuessed) {}

  const Between &evaluate(const ByteSet &Bytes);

  Quantity Precision; ///< With every doubt that was met, whether it matters or not.

private:
  Between compute(const Node &Root);
  Between ofLeaf(const Node &Root);
  Between ofEither(const Node &Root);
  Set unlessPossibly(const Set &Points, const Expr &Condition);

  Solver &Solve;
  const llvm::DenseMap<uint64_t, const SitePoints *> &Leaves;
  const Bindings *Sizes; ///< To be bound, if not null.
  bool SkipGuessed;
  std::unordered_map<uint64_t, Between> Done;
};

const Between &Evaluator::evaluate(const ByteSet &Bytes) {
  if (auto Known = Done.find(Bytes.root()->Hash); Known != Done.end())
    return Known->second;
  Between Result = compute(*Bytes.root());
  Solve.spend(Result.May.size());
  return Done.emplace(Bytes.root()->Hash, std::move(Result)).first->second;
}

Between Evaluator::ofLeaf(const Node &Root) {
  const SitePoints &Placed = *Leaves.at(Root.Hash);
  inherit(Precision, Placed.Precision);
  if (Placed.Precision.Exactness == Bound::Exact)
    return {Placed.Points};
  return {SkipGuessed && Placed.Guessed ? Set() : Placed.Points, Set()};
}

Set Evaluator::unlessPossibly(const Set &Points, const Expr &Condition) {
  Lowering Lower(Solve, EveryLoop);
  Set Rest =
      Lower.narrow(Points, negation(Sizes ? bindSizes(Condition, *Sizes, Precision) : Condition));
  return Lower.Widened ? Set() : Rest;
}

/// A byte is certain if both sides have it, or if it is on the only side that is possible.
Between Evaluator::ofEither(const Node &Root) {
  const Between &Left = evaluate(Root.Left), &Right = evaluate(Root.Right);
  Precision.weaken(Bound::Upper, Root.Reason);
  Set Must = intersect(Solve, Left.must(), Right.must());
  Must = unite(Solve, std::move(Must), unlessPossibly(Left.must(), Root.MayBeRight));
  Must = unite(Solve, std::move(Must), unlessPossibly(Right.must(), Root.MayBeLeft));
  return {unite(Solve, Left.May, Right.May), std::move(Must)};
}

Between Evaluator::compute(const Node &Root) {
  if (Root.Kind == Kind::Leaf)
    return ofLeaf(Root);
  if (Root.Kind == Kind::Either)
    return ofEither(Root);
  const Between &Left = evaluate(Root.Left);
  if (Left.May.empty() && Root.Kind != Kind::Union)
    return {};
  const Between &Right = Root.Right.root() ? evaluate(Root.Right) : Left;
  auto Combine = [&](auto Operation, const Set &ForMay, const Set &ForMust) {
    Between Result{Operation(Left.May, ForMay)};
    if (Left.Must || Right.Must)
      Result.Must = Operation(Left.must(), ForMust);
    return Result;
  };
  switch (Root.Kind) {
  case Kind::Union:
    return Combine([&](const Set &A, const Set &B) { return unite(Solve, A, B); }, Right.May,
                   Right.must());
  case Kind::Intersection:
    return Combine([&](const Set &A, const Set &B) { return intersect(Solve, A, B); }, Right.May,
                   Right.must());
  case Kind::Difference:
    return Combine([&](const Set &A, const Set &B) { return subtract(Solve, A, B); }, Right.must(),
                   Right.May);
  case Kind::Over:
    return Combine(
        [&](const Set &Trip, const Set &) {
          Set All = Solve.project(Trip, {Solve.Names.variableFor(Root.Counter)});
          Solve.simplify(All);
          return unite(Solve, {}, std::move(All));
        },
        {}, {});
  case Kind::Perhaps:
    Precision.weaken(Bound::Upper, Root.Reason);
    return {Left.May, Set()};
  default:
    return {Root.Kind == Kind::Possible ? Left.May : Left.must()};
  }
}

Solved solve(Workspace &Shared, Solver &Solve, const Setting &Env, const ByteSet &Bytes,
             Strategy How) {
  Solved Result;
  Solve.Given = knownWithin(Shared, Env.Around.Around, How, Result.Precision);
  std::vector<SiteRef> Sites;
  std::vector<uint64_t> Hashes;
  forEachLeaf(Bytes, [&](const Node &Leaf) {
    Sites.push_back({Leaf.At.get(), Leaf.Free});
    Hashes.push_back(Leaf.Hash);
  });
  const BasicSet Known = Solve.Given;
  Result.Plan = layOut(Shared, Solve, Sites, How, Env.WithOuterData);
  if (Env.AtEverySize && Result.Plan.GuessesRows) {
    Solve.Given = Known;
    Result.Plan = layOut(Shared, Solve, Sites, How, Env.WithOuterData, /*KeepsRows=*/false);
  }
  llvm::DenseMap<uint64_t, const SitePoints *> Leaves;
  for (const auto &[Hash, Placed] : llvm::zip(Hashes, Result.Plan.Sites))
    Leaves[Hash] = &Placed;

  const Bindings *Sizes = How.BindSizes ? &Shared.Sizes : nullptr;
  Evaluator Whole(Solve, Leaves, Sizes, false);
  const Between &Limits = Whole.evaluate(Bytes);
  Result.May = Limits.May;
  if (Limits.Must && !subtract(Solve, Limits.May, *Limits.Must).empty()) {
    Result.Must = Limits.Must;
    forEachAddedLeaf(Bytes, [&](const Node &Leaf) {
      if (Leaves.at(Leaf.Hash)->Guessed)
        Result.Guessed.push_back(Leaf.At);
    });
    if (!Result.Guessed.empty())
      Result.Regular = Evaluator(Solve, Leaves, Sizes, true).evaluate(Bytes).May;
  } else {
    dropImprecision(Whole.Precision);
    Result.Plan.Lossy = false;
  }
  inherit(Result.Precision, Whole.Precision);
  for (const Expr &Condition : Result.Plan.Conditions)
    require(Result.Precision, Condition);
  Result.Given = Solve.Given;
  Result.Plan.Sites.clear();
  return Result;
}

const std::optional<Solved> &solution(Workspace &Shared, const Setting &Env, const ByteSet &Bytes,
                                      Strategy How) {
  return Shared.remember(mixHash(Env.keyFor(Bytes), 2 * How.BindSizes + How.JoinEagerly), [&] {
    std::optional<Solved> Result;
    Shared.attempt({}, [&](Solver &Solve) { Result = solve(Shared, Solve, Env, Bytes, How); });
    return Result;
  });
}

} // namespace

bool withSolution(Workspace &Shared, const Setting &Env, const ByteSet &Bytes,
                  llvm::function_ref<void(Solver &, const Solved &)> Use) {
  auto HasBoundSize = [&] {
    bool Found = hasBoundSize(Env.Around.Around, Shared.Sizes);
    forEachLeaf(Bytes, [&](const Node &Leaf) {
      Found = Found || hasBoundSize(Leaf.At->Points, Shared.Sizes);
    });
    return Found;
  };
  // The second round settles for the solutions that lost something, which are remembered by then.
  for (const bool Lossy : {false, true}) {
    bool TooLarge = false; // The last strategy ran out of budget, in its solution or in its use.
    for (const Strategy &How : strategiesFor(!Shared.Sizes.empty())) {
      // Joining helps with shapes, not with size.
      if ((How.JoinEagerly && TooLarge) || (How.BindSizes && !HasBoundSize()))
        continue;
      const auto &Found = solution(Shared, Env, Bytes, How);
      const bool Suits = Found && Found->Plan.Lossy == Lossy;
      if (Suits && Shared.attempt(Found->Given, [&](Solver &Solve) { Use(Solve, *Found); }))
        return true;
      TooLarge = !Found || Suits;
    }
  }
  return false;
}

Setting settingOf(Workspace &Shared, const ByteSet &Bytes) {
  const Frame &Around = Shared.remember(Bytes.root()->Hash, [&] {
    Frame Made;
    llvm::SmallDenseSet<uint64_t, 8> Taken;
    forEachLeaf(Bytes, [&](const ByteSet::Node &Leaf) {
      for (const Range &Own : Leaf.At->Points.Ranges)
        Taken.insert(Own.Counter.hash());
    });
    forEachLeaf(Bytes, [&](const ByteSet::Node &Leaf) {
      if (!Leaf.At->Around)
        return;
      Made.Inner &= Leaf.At->Around->Inner;
      for (const Range &Outer : Leaf.At->Around->Around.Ranges)
        if (Taken.insert(Outer.Counter.hash()).second)
          Made.Around.Ranges.push_back(Outer);
    });
    Made.Hash = Made.Around.hash();
    return Made;
  });
  return {Around, true};
}

ByteSet allSitesOf(const ByteSet &Bytes) {
  std::vector<ByteSet> Parts;
  forEachAddedLeaf(Bytes, [&](const Node &Leaf) { Parts.push_back(leaf(Leaf.At, 0)); });
  for (size_t Step = 1; Step < Parts.size(); Step *= 2) // By halves, to stay shallow.
    for (size_t Index = 0; Index + Step < Parts.size(); Index += 2 * Step)
      Parts[Index] = Parts[Index] | Parts[Index + Step];
  return Parts.empty() ? ByteSet() : Parts.front();
}

} // namespace offload::polyhedral
