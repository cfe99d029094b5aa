#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"
#include "analyzer/symbolic/Quantity.h"

#include <doctest/doctest.h>

#include <random>

namespace offload {
namespace {

Expr size(uint64_t Id, const char *Name) {
  return Expr(std::make_shared<Symbol>(Symbol{.Id = Id, .Kind = Symbol::Role::Size, .Name = Name}));
}

const Expr N = size(1, "n"), M = size(2, "m"), I = size(3, "i");

Bindings with(int64_t First, int64_t Second) {
  Bindings Sizes;
  Sizes.bind(N, {Integer(First), {}});
  Sizes.bind(M, {Integer(Second), {}});
  return Sizes;
}

TEST_CASE("equal polynomials are one value, printed highest degree first") {
  CHECK(toString((M + 1) * N - (N + N * M)) == "0");
  CHECK(toString((M + 1) * N * 4) == "4*m*n + 4*n");
  CHECK(toString(*sumOver(I + 1, I, 0, N)) == "(n*n + n)/2");
}

TEST_CASE("a result has its own operands' names, although another tree has their ids") {
  CHECK(toString(N * M + 1) == "m*n + 1");
  CHECK(toString(size(1, "rows") * M + 1) == "m*rows + 1");
}

TEST_CASE("a size that is bound again gives its new number") {
  Bindings Sizes = with(2, 3);
  CHECK(toString(Sizes.apply(N * M)) == "6");
  Sizes.bind(N, {Integer(5), {}});
  CHECK(toString(Sizes.apply(N * M)) == "15");
}

TEST_CASE("the rounds of a hash are not printed in full") {
  std::array<Expr, 6> State{N, M, I, N + M, N + I, M + I};
  for (int64_t Round = 0; Round < 100; ++Round) {
    Expr Sum = Round;
    for (const Expr &Word : State)
      Sum += mod(Word, 1000 + Round);
    State[Round % State.size()] = Sum;
  }
  CHECK(toString(State.front()).size() < 100'000);
}

TEST_CASE("a test that is compared as a number is printed in parentheses") {
  CHECK(toString(Expr::atom(ExprKind::NonNegative, {less(0, N) - M})) == "(n >= 1) >= m");
}

TEST_CASE("a quotient and its remainder join up again") {
  CHECK(toString(floorDiv(I, M) * M * 4 + mod(I, M) * 4) == "4*i");
  CHECK(toString(divide(I * M + 2 * I + N, M + 2).Quotient) == "i");
}

TEST_CASE("a choice of the smaller is a minimum") {
  CHECK(toString(select(less(N, M), N, M)) == "min(m, n)");
}

TEST_CASE("the large-size piece is shown, and small sizes still count right") {
  const Expr Area = max(N - 2, 0) * max(M - 2, 0);
  CHECK(toString(leadingPiece(Area, {})) == "m*n - 2*m - 2*n + 4");
  CHECK(with(1, 1).evaluate(Area) == Integer(0));
}

TEST_CASE("values pass 64 bits") {
  CHECK(toString(*with(int64_t{1} << 40, 0).evaluate(N * N)) == "1208925819614629174706176");
}

/// An expression beside the number that plain arithmetic gives for it.
struct Sample {
  Expr Symbolic;
  int64_t Number;
};

Sample generate(std::mt19937 &Random, int64_t First, int64_t Second, int Depth) {
  const int64_t Constant = static_cast<int64_t>(Random() % 9) - 4,
                Divisor = 1 + static_cast<int64_t>(Random() % 6);
  if (Depth == 0)
    return std::array{Sample{N, First}, Sample{M, Second},
                      Sample{Constant, Constant}}[Random() % 3];
  const auto [A, X] = generate(Random, First, Second, Depth - 1);
  const auto [B, Y] = generate(Random, First, Second, Depth - 1);
  return std::array{
      Sample{A + B, X + Y},
      Sample{A * Constant - B, X * Constant - Y},
      Sample{A * B, X * Y},
      Sample{floorDiv(A, Divisor), llvm::divideFloorSigned(X, Divisor)},
      Sample{mod(A, Divisor), llvm::mod(X, Divisor)},
      Sample{min(A, B), std::min(X, Y)},
      Sample{max(A, B), std::max(X, Y)},
      Sample{select(less(A, Constant), A, B), X < Constant ? X : Y},
      Sample{both(lessEqual(A, B), isTrue(A)), X <= Y && X != 0},
      Sample{either(equal(A, B), less(B, Constant)), X == Y || Y < Constant}}[Random() % 10];
}

TEST_CASE("simplification never changes a value") {
  for (unsigned Seed = 0; Seed < 1500; ++Seed) {
    std::mt19937 Random(Seed);
    const int64_t First = static_cast<int64_t>(Random() % 13) - 6,
                  Second = static_cast<int64_t>(Random() % 13) - 6;
    const Sample Made = generate(Random, First, Second, 3);
    INFO(toString(Made.Symbolic), " at n = ", First, ", m = ", Second);
    REQUIRE(with(First, Second).evaluate(Made.Symbolic) == Integer(Made.Number));
  }
}

} // namespace
} // namespace offload
