//===- Samples.cpp - Small results, built by hand -------------------------===//

#include "test/report/Samples.h"

namespace offload::test {

using namespace result;

Figure exactly(int64_t Value) { return Figure::exact(Integer(Value)); }

Figure formula(std::string Text, std::string Unbound) {
  Figure F(std::nullopt, std::move(Text), Bound::Exact);
  F.Unbound = {std::move(Unbound)};
  return F;
}

Times timesOf(double Total, double Host) {
  return {.Kernel = 0.1 * Total,
          .Transfer = 0.7 * Total,
          .Overhead = 0.2 * Total,
          .Total = Total,
          .Host = Host};
}

Location locate(const Result &R, llvm::StringRef Text) {
  const llvm::StringRef Whole = R.Sources.front().Text;
  const llvm::StringRef Before = Whole.take_front(Whole.find(Text));
  const auto Begin = static_cast<unsigned>(Before.size());
  return {R.Sources.front().File, 1 + static_cast<unsigned>(Before.count('\n')),
          Begin - static_cast<unsigned>(Before.rfind('\n')), Begin,
          Begin + static_cast<unsigned>(Text.size())};
}

static Result withSource(llvm::StringRef File, std::string Text) {
  return {.ToolVersion = "1.0",
          .FilesAnalysed = 1,
          .Devices = {{"example-gpu", "Example GPU", 8e11, 14e12, 7e12}},
          .Host = {"example-host"},
          .Sources = {{File, std::move(Text)}}};
}

Result dotProduct() {
  Result R = withSource("dot.c", R"c(float dot(float a[10], float b[10]) {
  float sum = 0;
  for (int i = 0; i < 10; ++i)
    sum += a[i] * b[i];
  return sum;
}
)c");
  R.Regions = {{.Id = "dot/0",
                .Where = locate(R, "for"),
                .EndLine = 4,
                .Function = "dot",
                .BytesIn = exactly(80),
                .BytesOut = exactly(4),
                .Flops = exactly(20),
                .Launches = exactly(1),
                .Arrays = {{"a", exactly(40), {}, "a[0:10]"},
                           {"b", exactly(40), {}, "b[0:10]"},
                           {"sum", {}, exactly(4)}},
                .Parallel = Parallelism::Reduction,
                .Assumptions = {{{}, "'a' and 'b' do not overlap"}},
                .Estimates = {{.Device = "example-gpu",
                               .Time = timesOf(25e-6, 1e-8),
                               .Terms = {{TimeTerm::Part::Transfer, "copy in", 9e-6, "2 copies"}},
                               .PaysFrom = {.NeverBecause = "a launch outlasts the loop"}}}}};
  return R;
}

Result waveKernel() {
  Result R = withSource("wave.c", R"c(void step(int n, const float *now, float *next) {
  #pragma omp target map(to: now[0:n]) map(tofrom: next[0:n])
  for (int i = 0; i < n; ++i)
    next[i] = 2 * now[i];
}
)c");
  R.Regions = {{.Id = "step/0",
                .Where = locate(R, "#pragma"),
                .EndLine = 4,
                .Function = "step",
                .Kind = "target",
                .Model = "OpenMP",
                .Offloaded = true,
                .BytesIn = formula("4*n"),
                .BytesOut = formula("4*n"),
                .Launches = exactly(1),
                .DeclaredIn = formula("8*n"),
                .DeclaredOut = formula("4*n"),
                .Parallel = Parallelism::Parallel}};
  R.Functions = {{"step", "step", "", locate(R, "step"), formula("4*n"), formula("4*n"),
                  formula("8*n"), formula("4*n"), exactly(1)}};
  R.Findings = {{.Name = "unneeded-copy-in",
                 .Where = locate(R, "tofrom"),
                 .Message = "'next' is copied to the device, but its old values are never used",
                 .Function = "step",
                 .Subject = "next",
                 .Notes = {{locate(R, "next[i]"), "all of next[0:n] is written here"}},
                 .CostBytes = formula("4*n"),
                 .CostPer = "launch",
                 .Repair = Fix{"map 'next' with 'from'", {{locate(R, "tofrom"), "from"}}}}};
  return R;
}

} // namespace offload::test
