#include "analyzer/advice/plan/Search.h"

#include <doctest/doctest.h>

#include <random>

namespace offload::advice::plan {
namespace {

/// Loops in a row, some inside others, that pass values among themselves and the host.
Problem generate(unsigned Seed) {
  std::mt19937 Random(Seed);
  auto Below = [&](unsigned Limit) { return static_cast<unsigned>(Random() % Limit); };
  Problem Made{.Capacity = Seed % 2 ? 0.0 : 4 + Below(12)};
  const unsigned Choices = 2 + Below(7);
  for (unsigned Index = 1; Index < Choices; ++Index) {
    Made.Loops.push_back({.Gain = Below(30) - 10.0, .Pinned = Below(10) == 0});
    if (Index > 1 && Below(4) == 0)
      Made.Loops.back().Inside.push_back(1 + Below(Index - 1));
  }
  Made.Values.resize(Below(10));
  for (Problem::Value &Value : Made.Values) {
    Value.Writer = Below(Choices);
    for (unsigned Left = 1 + Below(4); Left > 0; --Left)
      Value.Readers.push_back({Below(Choices), 1.0 * Below(12), 1.0 * Below(12)});
  }
  Made.Arrays.resize(Below(6));
  for (Problem::Array &Array : Made.Arrays) {
    Array.Bytes = 1 + Below(6);
    for (unsigned Left = 1 + Below(3); Left > 0; --Left) {
      const unsigned By = Below(Choices);
      Array.Uses.push_back({By, By, By});
    }
  }
  return Made;
}

double leastCostOfAll(const Problem &Given) {
  double Least = 0;
  for (unsigned Bits = 0; Bits < 1U << Given.Loops.size(); ++Bits) {
    Assignment Tried;
    for (size_t Index = 0; Index < Given.Loops.size(); ++Index)
      Tried.push_back((Bits >> Index & 1) != 0);
    if (isAllowed(Given, Tried))
      Least = std::min(Least, costOf(Given, Tried));
  }
  return Least;
}

TEST_CASE("the search finds what trying every choice finds") {
  for (unsigned Seed = 0; Seed < 600; ++Seed) {
    CAPTURE(Seed);
    const Problem Given = generate(Seed);
    const Assignment Found = search(Given);
    CHECK(isAllowed(Given, Found));
    CHECK(costOf(Given, Found) == leastCostOfAll(Given));
  }
}

TEST_CASE("a loop that loses goes along if that saves a round trip") {
  Problem Given;
  llvm::append_values(Given.Loops, Problem::Loop{10}, Problem::Loop{-1}, Problem::Loop{10});
  CHECK(search(Given) == Assignment{false, true, false, true});
  Given.Values = {{1, {{2, 2, 2}}}, {2, {{3, 2, 2}}}};
  CHECK(search(Given) == Assignment{false, true, true, true});
}

TEST_CASE("of two loops whose arrays do not fit together, the one that gains more moves") {
  Problem Given{.Arrays = {{6, {{1, 0, 9}}}, {6, {{2, 0, 9}}}}, .Capacity = 10};
  llvm::append_values(Given.Loops, Problem::Loop{3}, Problem::Loop{5});
  CHECK(search(Given) == Assignment{false, false, true});
}

} // namespace
} // namespace offload::advice::plan
