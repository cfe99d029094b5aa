// Random effect trees, measured and then run. test/property does the same from C source.

#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/polyhedral/Parallelism.h"
#include "analyzer/symbolic/Print.h"
#include "test/polyhedral/Interpreter.h"
#include "test/polyhedral/Trees.h"

#include <doctest/doctest.h>

using namespace offload;
using namespace offload::polyhedral;
using namespace offload::test;

namespace {

const Expr N = size("n"), M = size("m"), Lda = size("lda");

class RandomTree : public TreeBuilder {
public:
  explicit RandomTree(Dice &Roll) : Roll(Roll), WithData(Roll.oneIn(4)) {
    Row = Roll.among<Expr>({M, M, Lda, M + 2, 7});
    addLoop();
    if (Roll.oneIn(3))
      addLoop();
  }

private:
  Expr counter() { return Counters[Roll.between(0, Counters.size() - 1)]; }
  Expr shifted() { return counter() + Roll.among({0, 0, 0, 0, 1, -1, 2}); }

  Expr subscript() {
    if (WithData && Roll.oneIn(5))
      return Roll.among<Expr>({data(counter()), data(counter()) * Row + counter()});
    if (!Roll.oneIn(4))
      return Roll.oneIn(2) ? shifted() : Roll.among<Expr>({shifted() * Row + shifted()});
    return Roll.among<Expr>({counter() * 2, counter() * 3 + 1, counter() + counter(),
                             N - 1 - counter(), floorDiv(counter(), 2), mod(counter(), 3),
                             mod(shifted(), M), floorDiv(counter(), M), counter() * Row,
                             min(counter() + 1, N - 1), 0, counter() * counter()});
  }

  Expr condition() {
    if (WithData && Roll.oneIn(2))
      return both(isZero(data(counter())), Roll.oneIn(3) ? less(0, counter()) : 1);
    return Roll.among<Expr>({less(0, counter()), less(counter(), counter()),
                             isZero(mod(counter(), 2)), negation(isZero(counter() - counter())),
                             less(counter() + counter(), N), less(M, N),
                             either(isZero(counter()), isZero(counter() - N + 1))});
  }

  void addAccess() {
    const ir::Object &Target = Roll.oneIn(3) ? B : A;
    const Expr Index = subscript(), Count = Roll.oneIn(12) ? Roll.among<Expr>({2, M, N * M}) : 1;
    if (Roll.oneIn(2))
      read(Target, Index, Count);
    else
      write(Target, Index, Count);
    flop();
  }

  void addBlock(int64_t Most) {
    for (int64_t Left = Roll.between(1, Most); Left > 0; --Left) {
      if (Counters.size() < 3 && Roll.oneIn(Counters.size() + 1))
        addLoop();
      else if (Roll.oneIn(6))
        branch(condition(), [&] { addBlock(1); }, [&] { Roll.oneIn(2) ? addAccess() : void(); });
      else
        addAccess();
    }
  }

  void addLoop() {
    Expr Begin = Roll.among({0, 0, 0, 1}), End = Roll.among<Expr>({N, N, M, M, N - 1, M - 1, 3});
    if (!Counters.empty() && Roll.oneIn(3)) {
      const Expr Outer = counter();
      std::tie(Begin, End) =
          Roll.among<std::pair<Expr, Expr>>({{0, Outer},
                                             {Outer + 1, End},
                                             {max(Outer - 1, 0), min(Outer + 2, End)},
                                             {Outer * 2, min(Outer * 2 + 2, End)},
                                             {Outer * M, Outer * M + M}});
    } else if (Roll.oneIn(10)) {
      End = N * M;
    }
    loop(
        Begin, End,
        [&](const Expr &Counter) {
          Counters.push_back(Counter);
          addBlock(3);
          Counters.pop_back();
        },
        Roll.oneIn(6));
  }

  Dice &Roll;
  bool WithData;
  Expr Row;
  const ir::Object &A = array("a"), &B = array("b");
  std::vector<Expr> Counters;
};

struct Score {
  unsigned Figures = 0, Exact = 0;

  /// \p Figure may have been measured under other sizes than \p Sizes.
  void check(llvm::StringRef Name, const Quantity &Figure, const Bindings &Sizes, int64_t True) {
    ++Figures;
    Exact += Figure.Exactness == Bound::Exact;
    if (Figure.Exactness == Bound::Unknown || !allHold(Figure.Conditions, Sizes))
      return;
    INFO(Name.str(), " = ", toString(Figure.Formula).substr(0, 600));
    const auto Value = Sizes.evaluate(Figure.Formula);
    REQUIRE(Value);
    if (Figure.Exactness == Bound::Exact)
      CHECK(*toInt64(*Value) == True);
    else
      CHECK(*toInt64(*Value) >= True);
  }

  static bool allHold(llvm::ArrayRef<Expr> Conditions, const Bindings &Sizes) {
    return llvm::all_of(Conditions,
                        [&](const Expr &Condition) { return Sizes.apply(Condition) == 1; });
  }
};

/// \p Measured are the sizes that \p Ctx was made with.
void compare(Context &Ctx, ir::Path Subject, const Truth &True, const Bindings &Sizes,
             bool Measured, Score &Total) {
  INFO("at ", Subject.empty() ? "the root" : toString(Subject.back()->as<ir::Loop>()->Counter));
  const Footprint &Bytes = measureFootprint(Ctx, Subject);
  Total.check("in", Bytes.BytesIn, Sizes, True.BytesIn);
  Total.check("out", Bytes.BytesOut, Sizes, True.BytesOut);
  Total.check("flops", countWork(Ctx, Subject).Flops, Sizes, True.Flops);
  Total.check("launches", countExecutions(Ctx, Subject), Sizes, True.Executions);
  CHECK((!Measured || Score::allHold(Bytes.BytesIn.Conditions, Sizes)));

  Quantity Spans{.Exactness = Bound::Upper};
  for (const ObjectSections &Object : measureSections(Ctx, Subject).Objects)
    Spans =
        Spans + (Object.Written.Hull || Object.Written.Bytes.Formula == 0 ? Object.Written.Bytes
                                                                          : Quantity::unknown({}));
  Score().check("span", Spans, Sizes, True.WrittenSpan);
  if (Subject.empty())
    return;
  const Parallelism &Found = classifyLoop(Ctx, Subject);
  if (Found.Kind == ParallelismKind::Parallel && Score::allHold(Found.Conditions, Sizes))
    CHECK(!True.Conflict);
}

} // namespace

TEST_CASE("random trees: exact is equal, a bound is never below, parallel has no conflict") {
  Score Total;
  for (const unsigned Seed : seeds(60)) {
    Dice Roll(Seed);
    const RandomTree Made(Roll);
    auto RandomSizes = [&] {
      return bound({{N, Roll.between(0, 7)}, {M, Roll.between(1, 6)}, {Lda, Roll.between(4, 8)}});
    };
    const Bindings Known = Roll.oneIn(4) ? Bindings() : RandomSizes();
    Context Ctx(Made.Tree, Known);
    // A formula must also be right at other sizes, where its conditions hold.
    for (const bool Measured : {!Known.empty(), false}) {
      const Bindings Sizes = Measured ? Known : RandomSizes();
      INFO("seed ", Seed, ", n m lda = ", toString(Sizes.apply(N)), " ", toString(Sizes.apply(M)),
           " ", toString(Sizes.apply(Lda)), "\n", print(Made.Tree.Body));
      const auto True = run(Made.Tree, Sizes);
      compare(Ctx, {}, True.at(nullptr), Sizes, Measured, Total);
      ir::walk(Made.Tree.Body, [&](ir::Path At) {
        if (const auto Found = True.find(At.back()); Found != True.end())
          compare(Ctx, At, Found->second, Sizes, Measured, Total);
        return true;
      });
    }
  }
  MESSAGE(Total.Exact, " of ", Total.Figures, " figures are exact");
  CHECK(Total.Exact > Total.Figures * 3 / 4);
}
