#include "analyzer/polyhedral/integer/Counter.h"
#include "analyzer/polyhedral/integer/Isl.h"
#include "analyzer/polyhedral/integer/Maximum.h"
#include "analyzer/symbolic/Print.h"
#include "test/polyhedral/Trees.h"

#include <doctest/doctest.h>

using namespace offload;
using namespace offload::polyhedral;
using namespace offload::test;

namespace {

/// Sets of (x, y, z) within a box, over the sizes n and m.
struct Space {
  static constexpr int64_t Least = -3, Most = 8;

  Variables Names;
  Expr N = size("n"), M = size("m");
  Variable NAt = Names.variableFor(N), MAt = Names.variableFor(M);
  VariableList Axes = {Names.fresh(), Names.fresh(), Names.fresh()};
  std::map<Variable, int64_t> Point;

  Affine randomForm(Dice &Roll) {
    Affine Form = Roll.between(-4, 6);
    for (const Variable Name : {Axes[0], Axes[1], Axes[2], NAt, MAt})
      if (Roll.oneIn(2))
        Form = Form + Affine::of(Name, Roll.among({1, 1, 1, -1, -1, -1, 2, -2, 3}));
    return Form;
  }

  BasicSet randomPiece(Dice &Roll) {
    BasicSet Made;
    for (const Variable Name : Axes) {
      Made.add(Affine::of(Name) - Roll.between(Least, 1));
      Made.add(Roll.oneIn(2) ? Affine::of(NAt) - Affine::of(Name) : Most - Affine::of(Name));
    }
    for (int64_t Rows = Roll.between(0, 2); Rows > 0; --Rows) {
      const Affine Form = randomForm(Roll);
      if (const int64_t Step = Roll.between(2, 3); Roll.oneIn(5))
        Made.addEquality(Form - Step * Names.floor(Form, Step));
      else if (Roll.oneIn(6))
        Made.addEquality(Form);
      else
        Made.add(Form);
    }
    return Made;
  }

  int64_t valueOf(const Affine &Form) {
    int64_t Sum = Form.constant();
    for (const auto &[Name, By] : Form.entries()) {
      const auto *Floor = Names.quotient(Name);
      Sum += By * (Floor ? llvm::divideFloorSigned(valueOf(Floor->Dividend), Floor->Divisor)
                         : Point.at(Name));
    }
    return Sum;
  }

  bool holds(const BasicSet &Points) {
    return !Points.isPlainlyEmpty() &&
           llvm::all_of(Points.constraints(), [&](const Affine &Row) { return valueOf(Row) >= 0; });
  }

  /// Chooses sizes, and visits the points of \p Points at them.
  Bindings enumerate(Dice &Roll, const Set &Points,
                     llvm::function_ref<void(int64_t, int64_t)> Visit) {
    Point[NAt] = Roll.between(-1, Most);
    Point[MAt] = Roll.between(-1, Most);
    int64_t &X = Point[Axes[0]], &Y = Point[Axes[1]], &Z = Point[Axes[2]];
    for (X = Least; X <= Most; ++X)
      for (Y = Least; Y <= Most; ++Y)
        for (Z = Least; Z <= Most; ++Z)
          if (llvm::any_of(Points, [&](const BasicSet &Point) { return holds(Point); }))
            Visit(X, Y);
    return bound({{N, Point[NAt]}, {M, Point[MAt]}});
  }
};

/// Runs \p Check on seeded cases. A few may run out of budget, which is no wrong answer.
void forEachSeed(llvm::function_ref<void(Space &, Solver &, Dice &)> Check) {
  const auto Seeds = seeds(100);
  unsigned GivenUp = 0;
  for (const unsigned Seed : Seeds) {
    CAPTURE(Seed);
    Space AddressSpace;
    Solver Solve(AddressSpace.Names);
    Dice Roll(Seed);
    try {
      Check(AddressSpace, Solve, Roll);
    } catch (const TooComplex &) {
      ++GivenUp;
    }
  }
  MESSAGE(GivenUp, " of ", Seeds.size(), " ran out of budget");
  CHECK(GivenUp <= Seeds.size() / 8);
}

int64_t at(const Expr &Formula, const Bindings &Sizes) {
  return *toInt64(*Sizes.evaluate(Formula));
}

} // namespace

TEST_CASE("the isl in use is ours, and not the one inside libLLVM") {
  // Where ours is a shared library, as with conda, LLVM has none.
#ifdef OFFLOAD_STATIC_ISL
  CHECK(islVersion().contains("GMP"));
#else
  CHECK(islVersion().starts_with("isl-"));
#endif
}

TEST_CASE("the count of a union agrees with enumeration") {
  forEachSeed([](Space &AddressSpace, Solver &Solve, Dice &Roll) {
    Set Points;
    for (int64_t Pieces = Roll.between(1, 2); Pieces > 0; --Pieces)
      Points.push_back(AddressSpace.randomPiece(Roll));
    const Expr Formula = *countPoints(Solve, Points, AddressSpace.Axes);
    for (int Trial = 0; Trial < 3; ++Trial) {
      int64_t Count = 0;
      const Bindings Sizes =
          AddressSpace.enumerate(Roll, Points, [&](int64_t, int64_t) { ++Count; });
      CHECK(at(Formula, Sizes) == Count);
    }
  });
}

TEST_CASE("the count of a projection agrees with enumeration") {
  forEachSeed([](Space &AddressSpace, Solver &Solve, Dice &Roll) {
    const Set Points{AddressSpace.randomPiece(Roll)};
    const Set Shadow = Solve.project(Points, {AddressSpace.Axes[1], AddressSpace.Axes[2]});
    const Expr Formula = *countPoints(Solve, Shadow, {AddressSpace.Axes[0]});
    std::set<int64_t> Seen;
    const Bindings Sizes =
        AddressSpace.enumerate(Roll, Points, [&](int64_t X, int64_t) { Seen.insert(X); });
    CHECK(at(Formula, Sizes) == static_cast<int64_t>(Seen.size()));
  });
}

TEST_CASE("a sum and a maximum agree with enumeration") {
  forEachSeed([](Space &AddressSpace, Solver &Solve, Dice &Roll) {
    const Set Points{AddressSpace.randomPiece(Roll)};
    const Expr &X = AddressSpace.Names.value(AddressSpace.Axes[0]),
               &Y = AddressSpace.Names.value(AddressSpace.Axes[1]);
    const Expr Value = (X + 3) * (Space::Most - X) + floorDiv(Y + 3, 2);
    int64_t Sum = 0, Largest = -1;
    const Bindings Sizes = AddressSpace.enumerate(Roll, Points, [&](int64_t AtX, int64_t AtY) {
      const int64_t Item = (AtX + 3) * (Space::Most - AtX) + (AtY + 3) / 2;
      Sum += Item;
      Largest = std::max(Largest, Item);
    });
    const Expr Total = *sumOverPoints(Solve, Points[0], AddressSpace.Axes, Value);
    CHECK(at(Total, Sizes) == Sum);
    const Expr Most = maximize(Solve, Points, AddressSpace.Axes, Value).Value;
    CHECK((Largest < 0 || at(Most, Sizes) == Largest));
  });
}

TEST_CASE("a set without end has no count") {
  Space AddressSpace;
  Solver Solve(AddressSpace.Names);
  CHECK(!countPoints(Solve, {BasicSet().with(Affine::of(AddressSpace.Axes[0]))},
                     {AddressSpace.Axes[0]}));
}

TEST_CASE("a spent budget ends the attempt") {
  Space AddressSpace;
  Dice Roll(1);
  Solver Solve(AddressSpace.Names, {}, 10);
  CHECK_THROWS_AS(countPoints(Solve, {AddressSpace.randomPiece(Roll)}, AddressSpace.Axes),
                  TooComplex);
}
