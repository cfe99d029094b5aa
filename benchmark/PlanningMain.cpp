//===- PlanningMain.cpp - How long a plan for 1,000 regions takes ---------===//
//
// The program has 100 functions of 10 loops, which a time loop in main calls
// over 8 arrays. Only planning is timed, on one thread: the proofs, the prices,
// the search and the layout, but not parsing or evaluation.
//
//===----------------------------------------------------------------------===//

#include "analyzer/advice/plan/Plan.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Forest.h"
#include "analyzer/evaluate/trace/Tracer.h"
#include "analyzer/frontend/Summarize.h"

#include <ctime>

namespace offload {
namespace {

constexpr unsigned Functions = 100, LoopsEach = 10, Arrays = 8, Rounds = 3;

std::string makeProgram() {
  std::string Text, Calls;
  for (unsigned Function = 0; Function < Functions; ++Function) {
    Text += llvm::formatv("void part{0}(int n, double *v0, double *v1, double *v2) {{\n", Function);
    for (unsigned Loop = 0; Loop < LoopsEach; ++Loop)
      Text +=
          llvm::formatv("for (int i = 1; i < n - 1; ++i) v{0}[i] = {3} * v{1}[i - 1] + v{2}[i];\n",
                        Loop % 3, (Loop + 1) % 3, (Loop + 2) % 3, Function + Loop + 2);
    Text += "}\n";
    Calls += llvm::formatv("part{0}(1000000, a{1}, a{2}, a{3});\n", Function, Function % Arrays,
                           (Function + 1) % Arrays, (Function + 3) % Arrays);
  }
  for (unsigned Array = 0; Array < Arrays; ++Array)
    Text += llvm::formatv("double a{0}[1000000];\n", Array);
  return Text + "int main(void) { for (int t = 0; t < 100; ++t) {\n" + Calls +
         "} return a0[1]; }\n";
}

void measure() {
  const llvm::ExitOnError Check("benchmark-planning: ");
  const auto Files = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
  Files->addFile("/made.c", 0, llvm::MemoryBuffer::getMemBufferCopy(makeProgram()));
  std::vector<ir::Unit> Units;
  Units.push_back(
      Check(frontend::summarize({.File = "/made.c", .Directory = "/"}, "/", Files)).Unit);
  const program::Program Linked(std::move(Units));
  const driver::Settings Config{.Jobs = 1};
  driver::Crashes Faults;
  const auto Trees = driver::evaluateProgram(Linked, Config, Faults);
  std::vector<advice::Subject> Subjects;
  for (const evaluate::Evaluation &Tree : Trees)
    Subjects.push_back({Tree.Root->Code, Tree.Tree.get(), driver::isRoot(*Tree.Root), true});
  const advice::Targets Machines = Check(advice::loadTargets({driver::devicesDirectory()}));

  for (unsigned Round = 0; Round < Rounds; ++Round) {
    const std::clock_t Start = std::clock();
    const auto Plans =
        advice::planPrograms(Subjects, *evaluate::makeTracer(Linked, Config.Inputs), Machines, {});
    llvm::outs() << llvm::formatv("{0} regions, {1} offloaded: {2:f3} s of processor time\n",
                                  Functions * LoopsEach, Plans.at(0).Moves.size(),
                                  static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC);
  }
}

} // namespace
} // namespace offload

int main() { offload::driver::runWithLargeStacks(offload::measure); }
