#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/symbolic/Print.h"
#include "test/polyhedral/Trees.h"

#include <doctest/doctest.h>

using namespace offload;
using namespace offload::polyhedral;
using namespace offload::test;

namespace {

const Expr N = size("n"), M = size("m"), Lda = size("lda");
const Bindings Unbound;

struct Grid : TreeBuilder {
  const ir::Object &A = array("a");

  void overGrid(int64_t Margin, llvm::function_ref<void(Expr, Expr)> Body) {
    loop(Margin, N - Margin,
         [&](const Expr &I) { loop(Margin, M - Margin, [&](const Expr &J) { Body(I, J); }); });
  }
  ByteSet elements(const Expr &Count) const { return ByteSet::interval({&A}, Count * 8); }
};

std::string shown(const Quantity &Figure) { return toString(leadingPiece(Figure.Formula, {})); }

} // namespace

TEST_CASE_FIXTURE(Grid, "a flat interval can be compared with a grid") {
  overGrid(0, [&](const Expr &I, const Expr &J) { write(A, I * M + J); });
  Context Ctx(Tree, Unbound);
  const ByteSet Written = accessesOf(Ctx, {}, Tree.Body).front().Written;
  CHECK(isEmpty(Ctx, elements(N * M) - Written) == Answer::Yes);
  CHECK(isEmpty(Ctx, Written - elements(N * M)) == Answer::Yes);
  CHECK(isEmpty(Ctx, Written - elements(N * M - 1)) == Answer::No);
  CHECK(shown(sizeOf(Ctx, Written & elements(M))) == "8*m");
}

TEST_CASE_FIXTURE(Grid, "a write under a branch on data is possible, and not certain") {
  loop(0, N, [&](const Expr &I) { branch(isZero(data(I)), [&] { write(A, I); }); });
  Context Ctx(Tree, Unbound);
  const ByteSet Written = accessesOf(Ctx, {}, Tree.Body).front().Written;
  CHECK(isEmpty(Ctx, elements(N) - Written) == Answer::Maybe);
  CHECK(isEmpty(Ctx, elements(N) - Written.possible()) == Answer::Yes);
  CHECK(isEmpty(Ctx, Written.certain()) == Answer::Yes);
  CHECK(sizeOf(Ctx, Written).Exactness == Bound::Upper);
}

TEST_CASE_FIXTURE(Grid, "an unbound flag is not taken to be large") {
  loop(0, N, [&](const Expr &I) { branch(isZero(size("mode") - 1), [&] { read(A, I); }); });
  Context Ctx(Tree, Unbound);
  CHECK(isEmpty(Ctx, accessesOf(Ctx, {}, Tree.Body).front().Read) == Answer::Maybe);
}

TEST_CASE_FIXTURE(Grid, "a size that changes from trip to trip proves no byte to be left over") {
  Expr Width;
  loop(0, 3, [&](const Expr &T) {
    Width = data(T);
    loop(0, N,
         [&](const Expr &I) { loop(0, Width, [&](const Expr &J) { read(A, I * Width + J); }); });
  });
  Context Ctx(Tree, Unbound);
  const ir::Node &Outer = Tree.Body.front();
  const ByteSet Read = accessesOf(Ctx, {&Outer}, Outer.as<ir::Loop>()->Body).front().Read;
  CHECK(isEmpty(Ctx, elements(N * Width) - Read) != Answer::No);
  CHECK(isEmpty(Ctx, Read - elements(N * Width)) != Answer::No);
}

TEST_CASE_FIXTURE(Grid, "the section of an interior has gaps that its writes do not cover") {
  overGrid(1, [&](const Expr &I, const Expr &J) { write(A, I * M + J); });
  const Bindings Sizes = bound({{N, 4}, {M, 5}});
  Context Ctx(Tree, Sizes);
  const ObjectSections &Found = measureSections(Ctx, {}).Objects.front();
  CHECK(describe(A, *Found.Written.Hull, Sizes) == "a[m + 1:m*n - 2*m - 2]");
  CHECK(toInt64(*Found.Written.Bytes.Value) == 64); // a[6] to a[13]
  CHECK(!Found.WritesCoverSection);
}

TEST_CASE_FIXTURE(Grid, "a section leaves out what only other sizes touch") {
  loop(0, N, [&](const Expr &I) {
    read(A, I);
    branch(less(0, M), [&] { read(A, I + 1000); });
  });
  const Bindings Sizes = bound({{N, 10}, {M, 0}}), Others = bound({{N, 10}, {M, 1}});
  Context Ctx(Tree, Sizes);
  const Span &Read = measureSections(Ctx, {}).Objects.front().Read;
  CHECK(describe(A, *Read.Hull, Sizes) == "a[0:n]");
  CHECK(toInt64(*Read.Bytes.Value) == 80);
  CHECK(toInt64(*Others.evaluate(Read.Bytes.Formula)) == 8080);
  // This one is written into source.
  CHECK(describe(A, *hullOf(Ctx, accessesOf(Ctx, {}, Tree.Body).front().Read), Sizes) ==
        "a[0:n + 1000]");
}

TEST_CASE_FIXTURE(Grid, "a write that only other sizes make does not widen what is touched") {
  loop(0, N, [&](const Expr &I) {
    read(A, I);
    branch(less(0, M), [&] { write(A, I + 1000); });
  });
  const Bindings Sizes = bound({{N, 10}, {M, 0}});
  Context Ctx(Tree, Sizes);
  CHECK(toInt64(*measureSections(Ctx, {}).Objects.front().Touched.Bytes.Value) == 80);
}

TEST_CASE_FIXTURE(Grid, "a leading dimension is assumed until sizes disprove it") {
  overGrid(0, [&](const Expr &I, const Expr &J) { read(A, I * Lda + J); });
  Context Open(Tree, Unbound);
  const Quantity &Assumed = measureFootprint(Open, {}).BytesIn;
  CHECK(shown(Assumed) == "8*m*n");
  CHECK(Assumed.Conditions == std::vector{lessEqual(M, Lda)});

  const Bindings Sizes = bound({{N, 10}, {M, 7}, {Lda, 2}});
  Context Overlapping(Tree, Sizes);
  const Quantity &Counted = measureFootprint(Overlapping, {}).BytesIn;
  CHECK(Counted.Exactness == Bound::Exact);
  CHECK(toInt64(*Counted.Value) == 8 * (9 * 2 + 7));
}

TEST_CASE_FIXTURE(Grid, "swapped buffers count once, whatever the number of steps") {
  const ir::Object &B = array("b");
  loop(0, size("steps"), [&](const Expr &T) {
    loop(0, N, [&](const Expr &I) {
      branch(isZero(mod(T, 2)), [&] { read(A, I); }, [&] { read(B, I); });
    });
  });
  const Bindings Sizes = bound({{N, 10}});
  Context Ctx(Tree, Sizes);
  const ir::Node &Steps = Tree.Body.front();
  const Quantity &Bytes =
      measureFootprint(Ctx, {&Steps, &Steps.as<ir::Loop>()->Body.front()}).BytesIn;
  CHECK(Bytes.Exactness == Bound::Exact);
  CHECK(toInt64(*Bytes.Value) == 80);
}

TEST_CASE_FIXTURE(Grid, "a 27-point stencil of unknown sizes has a formula") {
  const Expr Depth = size("depth");
  loop(1, Depth - 1, [&](const Expr &K) {
    overGrid(1, [&](const Expr &I, const Expr &J) {
      for (int64_t Point = 0; Point < 27; ++Point)
        read(A, ((K + Point / 9 - 1) * N + I + Point / 3 % 3 - 1) * M + J + Point % 3 - 1);
    });
  });
  Context Ctx(Tree, Unbound);
  CHECK(measureFootprint(Ctx, {}).BytesIn.Exactness == Bound::Exact);
  CHECK(shown(measureFootprint(Ctx, {}).BytesIn) == "8*depth*m*n");
}

TEST_CASE_FIXTURE(Grid, "sizes past 2^64 are counted") {
  overGrid(0, [&](const Expr &I, const Expr &J) { read(A, I * M + J); });
  const Bindings Sizes = bound({{N, int64_t{1} << 40}, {M, int64_t{1} << 40}});
  Context Ctx(Tree, Sizes);
  CHECK(toString(*measureFootprint(Ctx, {}).BytesIn.Value) == "9671406556917033397649408");
}
