#include "analyzer/advice/timing/Guesses.h"

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/advice/timing/LikelyTrips.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {
namespace {

using llvm::formatv;

constexpr LoopMask AllLoops = loopsFrom(0);

bool holdsLoop(const ir::Block &Nodes) {
  return llvm::any_of(Nodes, [](const ir::Node &Node) {
    return Node.as<ir::Loop>() || llvm::any_of(ir::children(Node), [](const ir::Block *Inner) {
             return holdsLoop(*Inner);
           });
  });
}

/// Whether \p Subject, outside any loop, stores atomically without accumulating.
bool exchanges(const ir::Node &Subject) {
  if (const auto *Touch = Subject.as<ir::Access>())
    return Touch->Atomic && Touch->Write && Touch->Update == ir::Op::None;
  return !Subject.as<ir::Loop>() && llvm::any_of(ir::children(Subject), [](const ir::Block *Inner) {
    return llvm::any_of(*Inner, exchanges);
  });
}

/// min(limit, data) is at most its limit, and max(start, data) at least its start.
Expr dropDataOperands(const Expr &Bound, ExprKind Clamp) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.is(Clamp))
      for (const Expr &Operand : Atom.operands())
        if (!dataLoops(Operand, AllLoops))
          return Operand;
    return Atom;
  })(Bound);
}

/// Whether one end of a range moves to its middle.
bool bisects(const ir::CarriedScalar &Value) {
  if (Value.Kind != ir::CarriedKind::Recurrence || !Value.Next.is(ExprKind::Select))
    return false;
  bool Found = false;
  forEachAtom(Value.Next, [&](const Expr &Atom) {
    Found |= Atom.is(ExprKind::FloorDiv) && Atom.operand(1) == 2 &&
             contains(Atom.operand(0), Value.Head);
    return !Found && !Atom.symbol();
  });
  return Found;
}

bool halvesOrDoubles(const ir::CarriedScalar &Value) {
  if (Value.Kind != ir::CarriedKind::Recurrence || !Value.Ty.isInteger())
    return false;
  // Trying a value sees through C's rounding.
  constexpr int64_t Tried = 1024;
  const std::optional<int64_t> Next = substitute(Value.Next, Value.Head, Tried).smallConstant();
  return Next ? *Next == Tried / 2 || *Next == Tried * 2 : bisects(Value);
}

class TripGuesser {
public:
  TripGuesser(const ir::Loop &Subject, const Location &Where,
              llvm::ArrayRef<const ir::Loop *> Around, const Bindings &Sizes,
              const FactTable &Facts)
      : Subject(Subject), Where(Where), Around(Around), Sizes(Sizes), Facts(Facts),
        Begin(withoutData(Subject.Begin, AllLoops)), Length(Subject.End - Subject.Begin) {}

  TripCount guess(LoopMask Nest, bool InThread) const {
    auto IsSolver = [&] {
      return !InThread && holdsLoop(Subject.Body) &&
             !runsForEachElement(Subject, Around, Sizes, Facts);
    };
    if (Subject.StopsEarly && Length.hasRole(Symbol::Role::Trips)) {
      if (Sizes.evaluate(Length))
        return {Begin, Length};
      if (llvm::any_of(Subject.Carried, halvesOrDoubles) && !Facts.profiledTrips(Where))
        return countBits().value_or(climbTree());
      if (!holdsLoop(Subject.Body) && llvm::any_of(Subject.Body, exchanges))
        return absolute(Facts.guessTrips(Length, FactKind::Retries));
      if (std::optional<Guess> Counted = guessCount(Length, Sizes, Facts);
          Counted && !Facts.profiledTrips(Where))
        return absolute(std::move(*Counted));
      return absolute(Facts.guessTrips(Length, IsSolver() ? FactKind::SolverTrips
                                               : endsOnFlag(Subject, Where)
                                                   ? FactKind::Retries
                                                   : FactKind::SearchTrips));
    }
    if (std::optional<TripCount> Level = countFrontier(Nest, InThread))
      return *Level;
    if (differsBetweenRuns(Nest))
      return guessRows();
    if (std::optional<TripCount> Listed = countIndexList())
      return *Listed;
    if (!Subject.StopsEarly)
      return {Begin, Length};
    if (std::optional<Guess> Profiled = Facts.profiledTrips(Where)) {
      TripCount Count = absolute(std::move(*Profiled));
      Count.Total = min(Count.Total, Length);
      return Count;
    }
    if (llvm::any_of(Subject.Carried, bisects))
      return climbTree();
    return shareOf(Length, IsSolver() ? FactKind::SolverShare : FactKind::SearchShare,
                   "a loop may end early");
  }

private:
  /// A value that only the loops around the launch change, other than by picking an element, is
  /// more likely a size that was lost than the length of a row.
  bool differsBetweenRuns(LoopMask Nest) const {
    const bool SizesLaunch =
        Subject.DeclaredParallel || llvm::any_of(Around, [&](const ir::Loop *Loop) {
          return Loop->DeclaredParallel && (Nest & loopBit(Loop->Depth));
        });
    return llvm::any_of(leavesOf(Length), [&](const Expr &Leaf) {
      if (Leaf.hasRole(Symbol::Role::Counter) || !Leaf.loops() || Sizes.evaluate(Leaf))
        return false;
      return (Leaf.loops() & Nest) ||
             (!SizesLaunch && ((Leaf.is(ExprKind::Load) && Leaf.operand(0).loops()) ||
                               runsForEachElement(Subject, Around, Sizes, Facts)));
    });
  }

  /// Each level of a breadth-first search starts in the queue where the one before it ended, so
  /// together they pass through the queue once.
  std::optional<TripCount> countFrontier(LoopMask Nest, bool InThread) const {
    if (Around.empty() || !Around.back()->StopsEarly || !Length.loops() ||
        Facts.profiledTrips(Where) ||
        llvm::none_of(Around.back()->Carried, [&](const ir::CarriedScalar &Value) {
          return Value.Kind == ir::CarriedKind::Recurrence && Value.Head == Subject.Begin;
        }))
      return std::nullopt;
    return findInAccesses([&](const ir::Access &Touch) -> std::optional<TripCount> {
      const std::optional<Linear> Step = linearIn(Touch.At.Offset, Subject.Counter);
      if (!Step || Step->Slope.smallConstant().value_or(0) <= 0 || !extentOf(*Touch.At.Target))
        return std::nullopt;
      const ir::Loop &Levels = *Around.back();
      return TripCount{
          .Total = floorDiv(*Touch.At.Target->Bytes, Step->Slope),
          .Per = TripGuesser(Levels, Levels.StopsEarly->Where, Around.drop_back(), Sizes, Facts)
                     .guess(Nest, InThread)
                     .Total,
          .Guessed = Guess{Where,
                           "the levels of a search are taken to pass once through '" +
                               Touch.At.Target->Name + "'",
                           {"frontier", Ranged{1}, FactOrigin::Source}},
          .IsRagged = true};
    });
  }

  /// A threaded loop over one of several lists of indices, such as the elements of one material.
  /// The lists are taken to share out the smallest array that the loop over them indexes with data.
  std::optional<TripCount> countIndexList() const {
    if (!Subject.DeclaredParallel || !Length.is(ExprKind::Load) || Sizes.evaluate(Length))
      return std::nullopt;
    const auto *Lists = llvm::find_if(
        Around, [&](const ir::Loop *Loop) { return contains(Length, Loop->Counter); });
    if (Lists == Around.end() || ((*Lists)->End - (*Lists)->Begin).loops())
      return std::nullopt;
    if (std::optional<TripCount> Told = countByParam())
      return Told;
    std::optional<Expr> Elements;
    ir::walk((*Lists)->Body, [&](ir::Path At) {
      const auto *Touch = At.back()->as<ir::Access>();
      if (!Touch || Touch->Scalar || !dataLoops(Touch->At.Offset, AllLoops) ||
          !extentOf(*Touch->At.Target))
        return true;
      const Expr Own =
          floorDiv(*Touch->At.Target->Bytes, std::max<int64_t>(Touch->At.Target->ElementBytes, 1));
      if (!Elements || Sizes.evaluate(Own) < Sizes.evaluate(*Elements))
        Elements = Own;
      return true;
    });
    if (!Elements)
      return std::nullopt;
    return TripCount{
        .Begin = Begin,
        .Total = floorDiv(*Elements, (*Lists)->End - (*Lists)->Begin),
        .Guessed =
            Guess{Where, "lists of indices are taken to share their array equally" + paramHint(),
                  Facts[FactKind::RowLength]}};
  }

  TripCount absolute(Guess Made) const {
    const auto Span = std::max<int64_t>(1, std::llround(Made.Taken.Number.Value));
    const Ranged Share = Made.Taken.Number * (1 / static_cast<double>(Span));
    return {.Begin = Begin, .Total = Span, .Share = Share, .Guessed = std::move(Made)};
  }

  TripCount shareOf(const Expr &Limit, FactKind Kind, const llvm::Twine &Cause) const {
    const Fact &Taken = Facts[Kind];
    return {.Begin = Begin,
            .Total = Limit,
            .Share = Taken.Number,
            .Guessed = Guess{Where,
                             formatv("{0}; it is taken to run {1} of the trips that it can",
                                     Cause.str(), asShare(Taken.Number.Value)),
                             Taken}};
  }

  /// Calls \p Visit on the loop's accesses until it returns a count.
  std::optional<TripCount>
  findInAccesses(llvm::function_ref<std::optional<TripCount>(const ir::Access &)> Visit) const {
    std::optional<TripCount> Found;
    ir::walk(Subject.Body, [&](ir::Path At) {
      if (const auto *Touch = At.back()->as<ir::Access>(); !Found && Touch && Touch->At.Target)
        Found = Visit(*Touch);
      return !Found;
    });
    return Found;
  }

  std::optional<Integer> extentOf(const ir::Object &Array) const {
    return Array.Bytes && !Array.Table ? Sizes.evaluate(*Array.Bytes) : std::nullopt;
  }

  /// `for (; n > 0; n /= 2)` has a trip for each bit of the value that it starts from.
  std::optional<TripCount> countBits() const {
    constexpr int64_t Tried = 1024, MostBits = 32;
    const auto Halved = llvm::find_if(Subject.Carried, [&](const ir::CarriedScalar &Value) {
      return Value.First && substitute(Value.Next, Value.Head, Tried) == Tried / 2 &&
             llvm::all_of(leavesOf(*Value.First), [&](const Expr &Leaf) {
               return Leaf.hasRole(Symbol::Role::Counter) || Sizes.evaluate(Leaf);
             });
    });
    if (Halved == Subject.Carried.end() || llvm::count_if(Subject.Carried, halvesOrDoubles) > 1)
      return std::nullopt;
    Expr Bits = 0;
    for (int64_t Bit = 0; Bit < MostBits; ++Bit)
      Bits += lessEqual(int64_t{1} << Bit, *Halved->First);
    return TripCount{.Begin = Begin, .Total = Bits};
  }

  /// A bisection of an array takes the logarithm of its length.
  TripCount climbTree() const {
    auto Of = [&](const Fact &Taken) {
      TripCount Count = absolute({Where,
                                  formatv("a loop halves or doubles a value; it is taken to run "
                                          "{0} trips",
                                          asCount(Taken.Number.Value)),
                                  Taken});
      Count.IsDepth = true;
      return Count;
    };
    const Fact &Usual = Facts[FactKind::TreeDepth];
    if (llvm::none_of(Subject.Carried, bisects))
      return Of(Usual);
    return findInAccesses([&](const ir::Access &Touch) -> std::optional<TripCount> {
             const std::optional<Integer> Bytes = extentOf(*Touch.At.Target);
             if (!Bytes || !dataLoops(Touch.At.Offset, loopBit(Subject.Depth)))
               return std::nullopt;
             const double Depth = std::ceil(
                 std::log2(std::max(2.0, toDouble(*Bytes) / std::max<int>(1, Touch.Ty.Bytes))));
             return Of({Usual.Name, {Depth, Depth / 2, Depth}, FactOrigin::Source});
           })
        .value_or(Of(Usual));
  }

  TripCount guessRows() const {
    std::optional<TripCount> Sparse;
    for (const ir::Loop *Rows : llvm::reverse(Around))
      if (!Sparse)
        Sparse = countRows(*Rows);
    if (Sparse && !Sparse->Guessed)
      return *Sparse;
    if (std::optional<TripCount> Told = countByParam())
      return *Told;
    if (Facts.profiledTrips(Where))
      return Sparse ? *Sparse : usualRow("");
    const Expr Limit = dropDataOperands(Subject.End, ExprKind::Min) -
                       dropDataOperands(Subject.Begin, ExprKind::Max);
    if (!dataLoops(Limit, AllLoops) && !Limit.mentions(Symbol::Role::Trips))
      return shareOf(Limit, FactKind::SearchShare, "a loop may end early");
    // `for (j = k; j > found; --j)` runs at most k times, since an index is not negative.
    const Expr Data = keepTerms(Length, [](const Term &Part) {
      return llvm::any_of(Part.Factors,
                          [](const Expr &Factor) { return dataLoops(Factor, AllLoops); });
    });
    if (Data.terms().size() == 1 && Data.terms().front().Coefficient == -1 &&
        !(Length - Data).constant() && !Length.mentions(Symbol::Role::Trips))
      return partOfRow(Length - Data);
    if (std::optional<TripCount> Held =
            findInAccesses([&](const ir::Access &Touch) { return countByStorage(Touch); }))
      return *Held;
    return Sparse ? *Sparse : usualRow(paramHint());
  }

  TripCount usualRow(const std::string &Hint) const {
    Fact Taken = Facts[FactKind::RowLength];
    const double Lanes = lanesOnRow();
    for (double *Trips : {&Taken.Number.Value, &Taken.Number.Low, &Taken.Number.High})
      *Trips = Lanes > 1 ? std::ceil(*Trips / Lanes) : *Trips;
    TripCount Count = absolute(Facts.profiledTrips(Where).value_or(
        Guess{Where,
              formatv("a loop's length depends on data, and is taken as {0}{1}",
                      asCount(Taken.Number.Value), Hint),
              Taken}));
    Count.IsRagged = true;
    return Count;
  }

  /// The threads that take turns along one row, as in `for (j = first + lane; j < last; j += 32)`.
  double lanesOnRow() const {
    double Lanes = 1;
    forEachAtom(Length, [&](const Expr &Atom) {
      if (Atom.is(ExprKind::FloorDiv) && dataLoops(Atom.operand(0), AllLoops) &&
          withoutData(Atom.operand(0), AllLoops).mentions(Symbol::Role::Counter))
        Lanes = std::max(Lanes, toDouble(Sizes.evaluate(Atom.operand(1)).value_or(Integer(1))));
      return !Atom.symbol();
    });
    return Lanes;
  }

  /// "mean(count[])", if the length is count[i].
  std::string paramName(llvm::StringRef Function) const {
    return Length.is(ExprKind::Load)
               ? (Function + "(" + Length.symbol()->Name + "[]" + Length.symbol()->Member + ")")
                     .str()
               : "";
  }

  std::string paramHint() const {
    const std::string Name = paramName("mean");
    return Name.empty() ? "" : "; give its mean with --param '" + Name + "=COUNT'";
  }

  std::optional<TripCount> countByParam() const {
    auto Given = [&](llvm::StringRef Function) {
      return Sizes.find(Expr(std::make_shared<Symbol>(
          Symbol{.Id = INT64_MAX, .Kind = Symbol::Role::Size, .Name = paramName(Function)})));
    };
    if (const Binding *Mean = Given("mean"))
      return TripCount{.Begin = Begin, .Total = Mean->Value, .IsRagged = true};
    if (const Binding *Most = Given("max"))
      return partOfRow(Most->Value);
    return std::nullopt;
  }

  TripCount partOfRow(const Expr &Room) const {
    TripCount Count = shareOf(Room, FactKind::SearchShare, "a loop's length depends on data");
    Count.Guessed->Text += paramHint();
    Count.IsRagged = true;
    return Count;
  }

  /// Programs leave generous room for a list. Its length is taken as the geometric mean of that
  /// room and a usual row's length, if that is less than the usual share.
  TripCount partOfPaddedRow(const Expr &Room) const {
    TripCount Count = partOfRow(Room);
    const double Elements = toDouble(Sizes.evaluate(Room).value_or(Integer(1)));
    const double Share = std::sqrt(Facts[FactKind::RowLength].Number.Value / Elements);
    if (Share >= Count.Share.Value || Count.Guessed->Taken.Origin != FactOrigin::Default)
      return Count;
    Count.Share = Count.Guessed->Taken.Number = {Share, Share * Share, 1};
    Count.Guessed->Text =
        formatv("a loop's length depends on data, and is taken as {0} of the {1} that fit{2}",
                asCount(std::round(Share * Elements)), asCount(Elements), paramHint());
    return Count;
  }

  /// The rows [p[i], p[i + 1]) of all i together run from p's first element to its last.
  std::optional<TripCount> countRows(const ir::Loop &Rows) const {
    auto StartOf = [&](const Expr &Row) { return substitute(Subject.Begin, Rows.Counter, Row); };
    if (StartOf(Rows.Counter + 1) != Subject.End)
      return std::nullopt;
    const Expr Total = StartOf(Rows.End) - Sizes.evaluate(StartOf(Rows.Begin)).value_or(Integer(0));
    const Expr Count = Rows.End - Rows.Begin;
    TripCount Made{.Total = Total, .Per = Count};
    if (!Sizes.evaluate(Total) || dataLoops(Count, AllLoops))
      Made = usualRow(Total.loops() ? ""
                                    : "; give the sum of the lengths with --param '" +
                                          toString(Total) + "=COUNT'");
    Made.Begin =
        (Rows.Counter - withoutData(Rows.Begin, AllLoops)) * floorDiv(Made.Total, Made.Per);
    Made.IsRagged = Made.IsAdjacent = true;
    return Made;
  }

  /// Runs that start at \p Start, one after another, and fill \p Elements between them.
  std::optional<TripCount> shareOut(const Expr &Elements, const Expr &Start) const {
    Expr Runs = 1, Number = 0;
    for (const ir::Loop *Loop : Around)
      if (picksElement(Start, *Loop)) {
        Runs *= Loop->End - Loop->Begin;
        Number = Number * (Loop->End - Loop->Begin) + Loop->Counter - Loop->Begin;
      }
    // More draws than elements must come back to the same rows.
    if (Runs.loops() || Runs == 1 ||
        (isDrawn(Start) && Sizes.evaluate(Runs) > Sizes.evaluate(Elements)))
      return std::nullopt;
    return TripCount{.Begin = Subject.Begin == Begin ? Begin : Number * floorDiv(Elements, Runs),
                     .Total = Elements,
                     .Per = Runs,
                     .IsRagged = true,
                     .IsAdjacent = true};
  }

  /// Whether data picks the row, as in `first[kind[i]]`, and not a counter, as in `first[i]`.
  static bool isDrawn(const Expr &Start) {
    return llvm::none_of(Start.terms(), [](const Term &Part) {
      return llvm::any_of(Part.Factors, [](const Expr &Factor) {
        return Factor.is(ExprKind::Load) && Factor.loops() &&
               !dataLoops(Factor.operand(0), AllLoops);
      });
    });
  }

  /// A time loop that rewrites the table of starts makes no more rows.
  static bool picksElement(const Expr &Start, const ir::Loop &Loop) {
    return contains(Start, Loop.Counter) ||
           (Loop.DeclaredParallel && (Start.loops() & loopBit(Loop.Depth)));
  }

  /// The distance between rows, if the subscript of the loop's length also picks the row at \p
  /// Start, as `m` does in `for (i = 0; i < count[m]; ++i) list[m * most + i]`.
  std::optional<Expr> pitchOfPickedRow(const Expr &Start) const {
    if (!Length.is(ExprKind::Load))
      return std::nullopt;
    for (const Term &Part : Length.operand(0).terms())
      for (const Expr &Picked : Part.Factors)
        if (const auto Row = dataLoops(Picked, AllLoops) ? linearIn(Start, Picked) : std::nullopt;
            Row && !Row->Slope.loops())
          return Row->Slope;
    return std::nullopt;
  }

  /// A loop that steps through an array ends within its row, or else within its extent. If data
  /// also decides where each run starts, the runs are taken to share the array.
  std::optional<TripCount> countByStorage(const ir::Access &Touch) const {
    if (llvm::none_of(Touch.At.Offset.terms(), [&](const Term &Part) {
          return Part.Factors.size() == 1 && Part.Factors.front() == Subject.Counter;
        }))
      return std::nullopt;
    const std::optional<Linear> Step = linearIn(Touch.At.Offset, Subject.Counter);
    const int64_t Slope = Step ? Step->Slope.smallConstant().value_or(0) : 0;
    if (Slope <= 0)
      return std::nullopt;
    const Expr Start = substitute(Touch.At.Offset, Subject.Counter, Subject.Begin);
    if (!dataLoops(Start, AllLoops))
      for (const ir::Loop *Rows : llvm::reverse(Around))
        if (const std::optional<Linear> Row = linearIn(Start, Rows->Counter);
            Row && !Row->Slope.loops() && Sizes.evaluate(Row->Slope).value_or(Integer(0)) > Slope)
          return partOfPaddedRow(floorDiv(Row->Slope, Slope));
    if (const std::optional<Expr> Pitch = pitchOfPickedRow(Start);
        Pitch && Sizes.evaluate(*Pitch).value_or(Integer(0)) > Slope)
      return partOfPaddedRow(floorDiv(*Pitch, Slope));
    if (!extentOf(*Touch.At.Target))
      return std::nullopt;
    const Expr Elements = floorDiv(*Touch.At.Target->Bytes, Slope);
    if (!Start.loops())
      return shareOf(Elements, FactKind::SearchShare, "a loop's length depends on data");
    return dataLoops(Start, AllLoops) ? shareOut(Elements, Start) : std::nullopt;
  }

  const ir::Loop &Subject;
  const Location &Where;
  llvm::ArrayRef<const ir::Loop *> Around;
  const Bindings &Sizes;
  const FactTable &Facts;
  Expr Begin, Length;
};

/// \p Condition if no value is infinite or not a number.
Expr withFiniteValues(const Expr &Condition) {
  return Rewriter([](const Expr &Atom) -> std::optional<Expr> {
    if (!Atom.is(ExprKind::Apply))
      return Atom.symbol() ? std::optional(Atom) : std::nullopt;
    const auto Opcode = static_cast<ir::Op>(Atom.symbol()->Code);
    const llvm::StringRef Name = Atom.symbol()->Name;
    if (Opcode == ir::Op::Math && Name == "is full") // A vector doubles its room.
      return 0;
    if (Opcode == ir::Op::Math && (Name == "isnan" || Name == "isinf" || Name == "isfinite"))
      return Name == "isfinite" ? 1 : 0;
    if ((Opcode == ir::Op::Equal || Opcode == ir::Op::NotEqual) && llvm::all_equal(Atom.operands()))
      return Opcode == ir::Op::Equal ? 1 : 0;
    return Atom;
  })(Condition);
}

/// How often \p Test holds, if it compares data with a size, as `ticket == groups - 1` does. The
/// data is taken to be spread over at least that many values.
std::optional<double> rateOfMatch(const Expr &Test, const Bindings &Sizes, const FactTable &Facts) {
  const bool Differs = Test.is(ExprKind::Not);
  const Expr &Equality = Differs ? Test.operand(0) : Test;
  if (!Equality.is(ExprKind::IsZero))
    return std::nullopt;
  const Expr Size =
      keepTerms(Equality.operand(0), [](const Term &Part) { return !Part.varies(AllLoops); });
  const std::optional<Integer> Value =
      Size == Equality.operand(0) || Size.constant() ? std::nullopt : Sizes.evaluate(Size);
  if (!Value ||
      std::abs(toDouble(*Value)) < std::max(1.0, Facts[FactKind::ManyValues].Number.Value))
    return std::nullopt;
  const double Rate = 1 / std::abs(toDouble(*Value));
  return Differs ? 1 - Rate : Rate;
}

/// Whether \p Test compares a value with the best so far, which \p Around then replaces.
bool setsRecord(const Expr &Test, const ir::Loop &Around) {
  return llvm::any_of(Around.Carried, [&](const ir::CarriedScalar &Best) {
    if (!Best.Next.is(ExprKind::Select) || !Best.Ty.isFloating() ||
        !((Best.Next.operand(0) == Test && Best.Next.operand(2) == Best.Head) ||
          (Best.Next.operand(0) == negation(Test) && Best.Next.operand(1) == Best.Head)))
      return false;
    bool Compares = false;
    forEachAtom(Test, [&](const Expr &Atom) {
      Compares |= Atom.is(ExprKind::Apply) && llvm::is_contained(Atom.operands(), Best.Head);
      return !Atom.symbol();
    });
    return Compares;
  });
}

/// The first place in \p Side that follows \p Branch in its file. Inlined callees lie elsewhere.
Location firstPlaceIn(const ir::Block &Side, const Location &Branch) {
  Location First;
  for (const ir::Node &Node : Side)
    if (Node.Where.File == Branch.File && Node.Where.Line >= Branch.Line &&
        (!First || Node.Where.Line < First.Line))
      First = Node.Where;
  return First;
}

/// Whether \p Output puts text or a character into a stream, which formats no number.
bool streamsText(const ir::Opaque &Output) {
  return ir::insertsIntoStream(Output.Reason) &&
         llvm::all_of(Output.Arguments, [](const Expr &Printed) {
           const SymbolRef &Head = Printed.symbol();
           return Printed.constant() || (Head && Head->Limits && Head->Limits->Most <= UINT8_MAX);
         });
}

/// Whether \p Side ends the program, or does nothing but print a message.
bool reportsError(const ir::Block &Side, bool InLoop) {
  bool Prints = false;
  for (const ir::Node &Node : Side)
    if (const auto *Hidden = Node.as<ir::Opaque>()) {
      if (Hidden->Kind == ir::Obstacle::ErrorExit || Hidden->Kind == ir::Obstacle::Throw)
        return !holdsLoop(Side);
      Prints |= Hidden->Kind == ir::Obstacle::InputOutput;
    }
  return Prints && InLoop && !holdsLoop(Side);
}

} // namespace

TripCount guessTrips(const ir::Loop &Subject, const Location &Where,
                     llvm::ArrayRef<const ir::Loop *> Around, LoopMask Nest, bool InThread,
                     const Bindings &Sizes, const FactTable &Facts) {
  return TripGuesser(Subject, Where, Around, Sizes, Facts).guess(Nest, InThread);
}

BranchOdds guessBranch(const ir::Branch &Choice, bool Then, const Location &Where,
                       const ir::Loop *Around, llvm::function_ref<bool(const Expr &)> CanDecide,
                       const Bindings &Sizes, const FactTable &Facts) {
  const Expr Condition = Then ? Choice.Condition : negation(Choice.Condition);
  if (CanDecide(Condition))
    return {Condition};
  BranchOdds Odds;
  Expr Open = 1;
  for (const Expr &Part : conjuncts(Condition)) {
    Expr &Into = CanDecide(Part) ? Odds.Decided : Open;
    Into = both(Into, Part);
  }

  const ir::Block &Side = Then ? Choice.Then : Choice.Else;
  const ir::Block &Other = Then ? Choice.Else : Choice.Then;
  if (const std::optional<double> Rate = Facts.Counted.rate(Where, firstPlaceIn(Side, Where))) {
    Odds.Rate = Ranged{*Rate};
    Odds.Decided = 1; // The profile has counted that part too.
    Odds.Guessed = {Where,
                    "a branch is taken " + asShare(*Rate) + " of the time, as in the profile",
                    {"profiled-rate", {*Rate}, FactOrigin::Profile}};
    return Odds;
  }
  const Expr IfFinite = withFiniteValues(Open);
  if (IfFinite == 0 || reportsError(Side, Around != nullptr)) {
    Odds.Rate = Facts[FactKind::ErrorRate].Number;
    return Odds;
  }
  auto AtRate = [&](FactKind Kind, const std::string &Because) {
    const Fact &Taken = Facts[Kind];
    Odds.Rate = Taken.Number;
    Odds.Guessed = {Where, Because + " " + asShare(Taken.Number.Value) + " of the time", Taken};
    return Odds;
  };
  if (Facts[FactKind::BranchRate].Origin == FactOrigin::Default && Then && Other.empty() &&
      drawsEvent(Open))
    return AtRate(FactKind::EventRate, "a branch draws a random event, which is taken to happen");
  // What follows the test that ends a loop runs on all its trips but the last.
  const bool FollowsExit = Around && Around->StopsEarly && Other.empty() &&
                           llvm::none_of(Around->Carried, halvesOrDoubles);
  if (IfFinite == 1 || FollowsExit || reportsError(Other, Around != nullptr))
    return Odds;

  if (Around && Other.empty() && Facts[FactKind::BranchRate].Origin == FactOrigin::Default &&
      setsRecord(Condition, *Around))
    return AtRate(FactKind::RecordRate,
                  "a branch looks for a new best value, and is taken to find one");
  if (const Fact &Even = Facts[FactKind::BranchRate]; Even.Origin == FactOrigin::Default)
    if (const std::optional<double> Rate = rateOfMatch(Open, Sizes, Facts)) {
      Odds.Rate = Ranged{*Rate, std::max(0.0, (2 * *Rate) - 1), std::min(1.0, 2 * *Rate)};
      Odds.Guessed = {Where,
                      "a branch tests data for one value among many, which is taken to be rare",
                      {Even.Name, *Odds.Rate, FactOrigin::Source}};
      return Odds;
    }
  // The rest of a function stands in such a branch after `if (!file) return;`.
  const bool Guards = !Open.loops() && holdsLoop(Side) && !holdsLoop(Other);
  const Fact &Taken = Facts[Guards ? FactKind::GuardRate : FactKind::BranchRate];
  Odds.Rate = Taken.Number;
  if (!Guards)
    Odds.Guessed = {Where,
                    formatv("a branch depends on data; each side is taken to run {0} of the time",
                            asShare(Taken.Number.Value)),
                    Taken};
  return Odds;
}

std::optional<Guess> guessCall(const ir::Opaque &Hidden, const Location &Where, bool InKernel,
                               const FactTable &Facts) {
  using enum ir::Obstacle;
  const bool Slight = (Hidden.Kind == Unsupported || Hidden.Kind == LinkedData) &&
                      !Hidden.Unbounded && Hidden.Reads.empty() && Hidden.Writes.empty();
  // A block that grows is seldom moved.
  const bool Grows = Hidden.Kind == Allocation && Hidden.Arguments.size() > 1;
  if (Slight || Grows || Hidden.Kind == ErrorExit || Hidden.Kind == Throw ||
      (InKernel && Hidden.Kind == InputOutput))
    return std::nullopt;
  FactKind Kind = hidesWork(Hidden) ? FactKind::UnseenCall : FactKind::LibraryCall;
  if ((Hidden.Kind == InputOutput && !streamsText(Hidden)) || Hidden.Kind == Communication)
    Kind = FactKind::InputOutput;
  else if (Hidden.Kind == Allocation)
    Kind = FactKind::Allocation;
  else if (InKernel && (Hidden.Kind == NoBody || !hidesWork(Hidden)))
    Kind = FactKind::DeviceCall;
  return Guess{Where,
               formatv("it {0}; that is taken to cost {1} cycles", Hidden.Reason,
                       asCount(Facts[Kind].Number.Value)),
               Facts[Kind]};
}

bool hidesWork(const ir::Opaque &Hidden) {
  using enum ir::Obstacle;
  return Hidden.HidesDevice ||
         llvm::is_contained({NoBody, IndirectCall, Recursion, Limit}, Hidden.Kind);
}

bool findsBest(const ir::Loop &Subject) {
  auto IsBest = [](const ir::CarriedScalar &Value) {
    const Expr &Next = Value.Next;
    const bool IsExtreme =
        Next.is(ExprKind::Apply) &&
        llvm::is_contained({ir::Op::Min, ir::Op::Max}, static_cast<ir::Op>(Next.symbol()->Code));
    return Value.Kind == ir::CarriedKind::Recurrence && Value.Ty.isFloating() &&
           (IsExtreme || Next.is(ExprKind::Select));
  };
  return llvm::any_of(Subject.Carried, IsBest) &&
         std::ranges::count(Subject.Carried, ir::CarriedKind::Conditional,
                            &ir::CarriedScalar::Kind) > 0;
}

} // namespace offload::advice
