#include "analyzer/polyhedral/nest/Domain.h"
#include "analyzer/polyhedral/nest/Coalescing.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/polyhedral/nest/Quotients.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

/// Whether \p Value keeps changing with \p Counter, as t does and t % 2 does not.
bool movesWith(const Expr &Value, const Expr &Counter) {
  bool Moves = false;
  forEachAtom(Value, [&](const Expr &Atom) {
    Moves |= Atom == Counter || (isData(Atom) && (Atom.loops() & Counter.loops()));
    return !Atom.is(ExprKind::Mod) && !Atom.isCondition();
  });
  return Moves;
}

/// \p End with one number or name for the trips of all executions of its loop.
Expr withFixedTrips(const Expr &End, const Bindings &Sizes) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (!Atom.loops() || !(Atom.hasRole(Symbol::Role::Trips) || Atom.hasRole(Symbol::Role::Size)))
      return std::nullopt;
    if (const Binding *Bound = Sizes.find(Atom))
      return Bound->Value;
    auto Fixed = std::make_shared<Symbol>(*Atom.symbol());
    Fixed->Id = mixHash(Fixed->Id, 't');
    Fixed->Loops = 0;
    return Expr(Fixed);
  })(End);
}

/// The program's own name for the most that \p Element ever is: "max(count[])".
Expr largestOf(const Expr &Element) {
  const Symbol &Array = *Element.symbol();
  return Expr(
      std::make_shared<Symbol>(Symbol{.Id = mixHash(Array.Id, 'm'),
                                      .Kind = Symbol::Role::Size,
                                      .Name = "max(" + Array.Name + "[]" + Array.Member + ")",
                                      .Where = Array.Where}));
}

/// \p Length with each varying element that adds to it at its largest.
Expr withLargestElements(const Expr &Length) {
  auto Terms = llvm::to_vector<4>(Length.terms());
  for (Term &Term : Terms)
    for (Expr &Factor : Term.Factors)
      if (Term.Coefficient > 0 && Factor.is(ExprKind::Load) && Factor.loops())
        Factor = largestOf(Factor);
  return Expr::polynomial(std::move(Terms), Length.denominator());
}

class DomainMaker {
public:
  DomainMaker(Workspace &Shared, Nest Loops, const DomainRules &Rules)
      : Shared(Shared), Loops(std::move(Loops)), Rules(Rules) {}
  Domain make(Solver &Solve);

private:
  void addBounds(const Expr &Counter, const std::optional<Expr> &Begin,
                 const std::optional<Expr> &End);
  void addDataLoop(size_t Index);
  std::optional<Expr> tripLimit(const Range &Loop);
  bool matters(size_t Index) const;

  Workspace &Shared;
  Nest Loops;
  const DomainRules &Rules;
  Domain Made;
};

void DomainMaker::addBounds(const Expr &Counter, const std::optional<Expr> &Begin,
                            const std::optional<Expr> &End) {
  // Every access in a loop has the same two.
  if (Begin)
    Loops.Conditions.push_back(Shared.remember(mixHash(Begin->hash(), Counter.hash()),
                                               [&] { return lessEqual(*Begin, Counter); }));
  if (End)
    Loops.Conditions.push_back(
        Shared.remember(mixHash(Counter.hash(), End->hash()), [&] { return less(Counter, *End); }));
}

/// Whether more trips of a loop could add to the result.
bool DomainMaker::matters(size_t Index) const {
  const Expr &Counter = Loops.Ranges[Index].Counter;
  auto Moves = [&](const Expr &Value) { return movesWith(Value, Counter); };
  return Rules.CountsTrips || llvm::any_of(Loops.Values, Moves) ||
         llvm::any_of(llvm::drop_begin(Loops.Ranges, Index + 1), [&](const Range &Inner) {
           return contains(Inner.Begin, Counter) || contains(Inner.End, Counter);
         });
}

/// From the types in its bounds, or a trip count that the user has bound; else from the arrays that
/// it walks; else a name that the user could bind.
std::optional<Expr> DomainMaker::tripLimit(const Range &Loop) {
  const Expr Length = Loop.End - Loop.Begin;
  if (auto Most = limitsOf(Length, Rules.DataLoops).Most)
    return Most;
  const Expr Fixed = withFixedTrips(Length, Shared.Sizes);
  auto Named = limitsOf(Fixed, Rules.DataLoops).Most;
  if (!Loop.Source || (Named && !hasUnboundTrips(*Named, Shared.Sizes)))
    return Named;
  const auto &Most = mostTrips(Shared, *Loop.Source);
  if (!Most)
    return Named ? Named : limitsOf(withLargestElements(Fixed), Rules.DataLoops).Most;
  inherit(Made.Precision, *Most);
  return Rules.How.BindSizes ? bindSizes(Most->Formula, Shared.Sizes, Made.Precision)
                             : Most->Formula;
}

void DomainMaker::addDataLoop(size_t Index) {
  const Range Loop = Loops.Ranges[Index];
  const auto Begin = limitsOf(Loop.Begin, Rules.DataLoops).Least;
  auto End = limitsOf(Loop.End, Rules.DataLoops).Most;
  if (End && !matters(Index) && hasUnboundTrips(*End, Shared.Sizes))
    End.reset();
  // A free counter stands for a trip that happens, so nothing is in doubt yet.
  if (Index < Loops.Free)
    return addBounds(Loop.Counter, Begin, End);

  Made.Precision.weaken(Bound::Upper, tripsDependOnData(Loop.Where));
  if (!matters(Index) || (Begin && End && !Loop.End.hasData()))
    return addBounds(Loop.Counter, Begin, End);
  const auto Trips = tripLimit(Loop);
  if (!Trips || (Begin && End && Begin != Loop.Begin))
    return addBounds(Loop.Counter, Begin, End);
  if (Begin == Loop.Begin)
    return addBounds(Loop.Counter, Begin, *Begin + *Trips);
  Loops.substitute(Loop.Counter, Loop.Counter + Loop.Begin);
  addBounds(Loop.Counter, 0, Trips);
}

Domain DomainMaker::make(Solver &Solve) {
  if (Rules.How.BindSizes)
    Loops.forEachExpr([&](Expr &Value) { Value = bindSizes(Value, Shared.Sizes, Made.Precision); });
  for (Expr &Value : Loops.Values)
    Value = withExactQuotients(Value);
  joinLoops(Solve, Loops, Rules.How.JoinEagerly, Made.Precision);
  // That a grid has threads is assumed already, and its size need not be known to count its work.
  llvm::erase_if(Loops.Conditions, [&](const Expr &Condition) {
    return llvm::is_contained(Shared.Tree.Conditions, Condition);
  });
  for (size_t Index = 0; Index < Loops.Ranges.size(); ++Index) {
    const Range &Loop = Loops.Ranges[Index];
    if (hasDataBounds(Loop, Rules.DataLoops, Shared.Sizes))
      addDataLoop(Index);
    else
      addBounds(Loop.Counter, Loop.Begin, Loop.End);
    if (Index >= Loops.Free)
      Made.Counters.push_back(Loop.Counter);
  }
  Made.Conditions.assign(Loops.Conditions);
  Made.Values = std::move(Loops.Values);
  Made.Varying = Rules.Varying;
  removeQuotients(Shared, Solve, Made);
  return std::move(Made);
}

} // namespace

llvm::ArrayRef<Strategy> strategiesFor(bool HasBoundSize) {
  static constexpr Strategy All[] = {
      {}, {.JoinEagerly = true}, {.BindSizes = true}, {.JoinEagerly = true, .BindSizes = true}};
  return llvm::ArrayRef(All).take_while(
      [&](const Strategy &How) { return HasBoundSize || !How.BindSizes; });
}

bool hasBoundSize(const Nest &Loops, const Bindings &Sizes) {
  auto IsBound = [&](const Expr &Atom) { return Sizes.find(Atom) != nullptr; };
  return !Sizes.empty() &&
         Loops.anyExpr([&](const Expr &Value) { return anyAtom(Value, IsBound); });
}

VariableList Domain::variables(Variables &Names) const {
  VariableList All;
  for (const Expr &Counter : Counters)
    All.push_back(Names.variableFor(Counter));
  return All;
}

Lowering Domain::lowering(Solver &Solve) const {
  Lowering Lower(Solve, Varying);
  Lower.Radices = Radices;
  return Lower;
}

/// They do not depend on the values, so the accesses of one block share them.
Set Domain::points(Workspace &Shared, Solver &Solve, Lowering &Lower) const {
  uint64_t Key = mixHash(Varying, Radices.size());
  for (const Expr &Condition : llvm::concat<const Expr>(Radices, Conditions))
    Key = mixHash(Key, Condition.hash());
  const auto &[Found, Widened] = Shared.remember(Solve, Key, [&] {
    Lowering Own = lowering(Solve);
    Set Points{BasicSet()};
    for (const Expr &Condition : Conditions)
      Points = Own.narrow(std::move(Points), Condition);
    Solve.dropEmpty(Points);
    return std::pair(std::move(Points), Own.Widened);
  });
  Lower.Widened |= Widened;
  return Found;
}

BasicSet knownWithin(Workspace &Shared, Nest Around, Strategy How, Quantity &Precision) {
  if (How.BindSizes)
    Around.forEachExpr([&](Expr &Value) { Value = bindSizes(Value, Shared.Sizes, Precision); });
  return knownWithin(Shared.Names, Around);
}

bool hasDataBounds(const Range &Loop, LoopMask DataLoops, const Bindings &Sizes) {
  return variesWithData(Loop.Begin, DataLoops) || variesWithData(Loop.End, DataLoops) ||
         hasUnboundTrips(Loop.End, Sizes);
}

Domain makeDomain(Workspace &Shared, Solver &Solve, Nest Loops, const DomainRules &Rules) {
  return DomainMaker(Shared, std::move(Loops), Rules).make(Solve);
}

void guessData(Domain &Points) {
  Rewriter Guess(
      [&](const Expr &Atom) -> std::optional<Expr> {
        if (!isData(Atom) && !isSymbolicQuotient(Atom, Points.Varying))
          return std::nullopt;
        Expr Counter = ownCounter(Atom.hash());
        const auto [Least, Most] = Atom.is(ExprKind::Mod) ? Limits{0, Atom.operand(1) - 1}
                                   : isData(Atom)         ? limitsOf(Atom, Points.Varying)
                                                          : Limits();
        if (Least)
          Points.Conditions.push_back(lessEqual(*Least, Counter));
        if (Most)
          Points.Conditions.push_back(lessEqual(Counter, *Most));
        Points.Counters.push_back(Counter);
        Points.Guessed = true;
        return Counter;
      },
      Points.Varying);
  for (Expr &Value : Points.Values)
    Value = Guess(Value);
}

} // namespace offload::polyhedral
