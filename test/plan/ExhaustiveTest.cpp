#include "analyzer/advice/plan/Plan.h"
#include "analyzer/driver/parts/Forest.h"
#include "analyzer/evaluate/trace/Tracer.h"
#include "analyzer/frontend/Summarize.h"

#include <doctest/doctest.h>

#include <random>

namespace offload::advice {
namespace {

constexpr unsigned Loops = 5;

/// Light and heavy loops of several lengths over three arrays, in a time loop with host code. Its
/// step of two keeps it from being given a new order as a whole.
std::string generate(unsigned Seed) {
  std::mt19937 Random(Seed);
  auto OneOf = [&](std::initializer_list<const char *> All) {
    return All.begin()[Random() % All.size()];
  };
  std::string Text = llvm::formatv("double sin(double);\n"
                                   "void run(double *a0, double *a1, double *a2) {{\n"
                                   "for (int t = 0; t < {0}; t += 2) {{\n",
                                   OneOf({"4", "20", "400"}));
  const char *Length = OneOf({"20000", "300000", "8000000"});
  for (unsigned Index = 0; Index < Loops; ++Index) {
    const unsigned To = Random() % 3, From = (To + 1 + Random() % 2) % 3;
    const char *Trips = OneOf({Length, Length, Length, "100"});
    const char *Step = OneOf({"= 2 *", "+= 2 *", "= sin"});
    Text += llvm::formatv("for (int i = 0; i < {0}; ++i) a{1}[i] {2}(a{3}[i]);\n", Trips, To, Step,
                          From);
    if (Random() % 5 == 0)
      Text += llvm::formatv("for (int i = 1; i < {0}; ++i) a{1}[i] += a{1}[i - 1];\n", Length, To);
    else if (Random() % 5 == 0)
      Text += llvm::formatv("a{0}[0] = a{1}[7];\n", To, From);
  }
  return Text + "}}";
}

class Sample {
public:
  explicit Sample(const std::string &Text)
      : Linked(parse(Text)), Trees(driver::evaluateProgram(Linked, Config, Faults)),
        Whole{Trees.front().Root->Code, Trees.front().Tree.get(), true, true} {}

  /// With its scopes and updates laid out as they would be written.
  result::Plan plan(const Targets &Machines, const PlanRequest &Asked) {
    return planPrograms(Whole, *evaluate::makeTracer(Linked, Config.Inputs), Machines, Asked).at(0);
  }

  double leastTimeOfAll(const Targets &Machines) {
    std::vector<Location> Safe;
    for (const result::Plan::Move &Move : plan(Machines, {.All = true}).Moves)
      for (const auto &[Mark, Paths] : regionsOf(Whole.Code->Key, *Whole.Tree))
        if (Mark->Id == Move.Region)
          Safe.push_back(Mark->Where);
    REQUIRE(Safe.size() == Loops);
    double Least = HUGE_VAL;
    for (unsigned Bits = 0; Bits < 1U << Loops; ++Bits) {
      PlanRequest Asked{.All = true};
      for (unsigned Index = 0; Index < Loops; ++Index)
        if (Bits >> Index & 1)
          Asked.Withheld.push_back(Safe[Index]);
      Least = std::min(Least, plan(Machines, Asked).TimeAfter.value_or(HUGE_VAL));
    }
    return Least;
  }

private:
  static std::vector<ir::Unit> parse(const std::string &Text) {
    const auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    Files->addFile("/made.c", 0, llvm::MemoryBuffer::getMemBufferCopy(Text));
    std::vector<ir::Unit> Units;
    Units.push_back(
        llvm::cantFail(frontend::summarize({.File = "/made.c", .Directory = "/"}, "/", Files))
            .Unit);
    return Units;
  }

  program::Program Linked;
  driver::Settings Config;
  driver::Crashes Faults;
  std::vector<evaluate::Evaluation> Trees;
  Subject Whole;
};

TEST_CASE("a program's plan is as fast as the best of every choice of its loops") {
  Targets Machines = llvm::cantFail(loadTargets({"devices"}));
  // A plan would otherwise forgo a gain that lies within the error of the forecast.
  Machines.Host.Error = Machines.Devices.front().Error = 0;
  for (unsigned Seed = 0; Seed < 40; ++Seed) {
    const std::string Text = generate(Seed);
    CAPTURE(Text);
    Sample Made(Text);
    CHECK(Made.plan(Machines, {}).TimeAfter.value_or(HUGE_VAL) <=
          1.01 * Made.leastTimeOfAll(Machines));
  }
}

} // namespace
} // namespace offload::advice
