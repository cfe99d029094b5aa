//===- CompareTest.cpp - What counts as a change, and as a regression -----===//

#include "test/report/Samples.h"

using namespace offload;
using namespace offload::report;
using namespace offload::result;
using namespace offload::test;

static unsigned regressions(const Result &Before, const Result &After, CompareOptions How = {}) {
  return compare(Before, After, How).regressions();
}

static Result copying(Figure Figure) {
  Result R = waveKernel();
  R.Functions[0].DeclaredIn = std::move(Figure);
  R.Functions[0].DeclaredOut = {};
  return R;
}

TEST_CASE("moving code and renaming its file changes nothing") {
  const Result Before = waveKernel();
  Result After = Before;
  After.Sources[0] = {"moved.c", "\n\n" + Before.Sources[0].Text};
  After.Regions[0].Where = locate(After, "#pragma");
  After.Regions[0].EndLine += 2;
  After.Functions[0].Where = locate(After, "step");
  After.Findings[0].Where = locate(After, "tofrom");
  const Comparison C = compare(Before, After, {});
  CHECK(C.empty());
  CHECK(llvm::count(rendered(C, {.As = Format::Markdown}), '\n') == 1);
}

TEST_CASE("a loop put before another is the new one, though it takes its id") {
  const Result Before = dotProduct();
  Result After = Before;
  After.Regions[0].Id = "dot/1";
  After.Regions.insert(After.Regions.begin(),
                       {.Id = "dot/0", .Where = locate(After, "float sum"), .Function = "dot"});
  const Comparison C = compare(Before, After, {});
  CHECK(C.Changes.empty());
  CHECK(C.AddedRegions == std::vector<const Region *>{After.Regions.data()});
}

TEST_CASE("a new warning is a regression; an old one, a fixed one and a remark are not") {
  const Result Flawed = waveKernel();
  Result Clean = Flawed, Advised = Flawed;
  Clean.Findings.clear();
  Advised.Findings[0].Level = Severity::Remark;
  CHECK(regressions(Clean, Flawed) == 1);
  CHECK(regressions(Flawed, Flawed) == 0);
  CHECK(regressions(Clean, Advised) == 0);
  CHECK(compare(Flawed, Clean, {}).FixedFindings.size() == 1);
  const std::string Comment = rendered(compare(Clean, Flawed, {}), {.As = Format::Markdown});
  CHECK_SAYS(Comment, "`unneeded-copy-in`");
  CHECK_SAYS(Comment, "costs 4\\*n bytes per launch");
}

TEST_CASE("renaming the array of an old finding does not make it new") {
  Result After = waveKernel();
  After.Findings[0].Subject = "later";
  CHECK(compare(waveKernel(), After, {}).NewFindings.empty());
}

TEST_CASE("findings in a file that did not compile before are not new") {
  const Result Broken{.FailedFiles = {{"wave.c", "error"}}}, After = waveKernel();
  CHECK(regressions(Broken, After) == 0);
  CHECK_SAYS(rendered(compare(Broken, After, {})), "wave.c could not be analysed before");
}

TEST_CASE("copies that grow past the threshold are a regression") {
  CHECK(regressions(copying(exactly(1000)), copying(exactly(1100))) == 1);
  CHECK(regressions(copying(exactly(1000)), copying(exactly(1040))) == 0);
  CHECK(regressions(copying(exactly(1000)), copying(exactly(1100)), {.BytesThreshold = 0.2}) == 0);
  CHECK(regressions(copying(exactly(1100)), copying(exactly(1000))) == 0);
}

TEST_CASE("formulas are compared where sizes are unbound") {
  const Result Once = copying(formula("8*n"));
  CHECK(regressions(Once, copying(formula("8*n*steps"))) == 1);
  CHECK(regressions(Once, copying(formula("12*n"))) == 1);
  CHECK(regressions(Once, copying(formula("8*n + 16"))) == 0);
  CHECK(regressions(Once, copying(formula("8*count"))) == 0);
  CHECK(regressions(copying(exactly(80)), Once) == 0);
}

TEST_CASE("a larger problem or a first port is no regression, but a larger bound is") {
  const auto Sized = [](int64_t Value, const char *Formula, Bound Exactness) {
    return copying({Integer(Value), Formula, Exactness});
  };
  CHECK(regressions(Sized(80, "8*n", Bound::Exact), Sized(800, "8*n", Bound::Exact)) == 0);
  CHECK(regressions(Sized(80, "80", Bound::Upper), Sized(800, "800", Bound::Upper)) == 1);
  CHECK(regressions(copying({}), copying(exactly(800))) == 0);
}

TEST_CASE("a loop that becomes serial is a regression, unless it was too small to matter") {
  Result Serial = dotProduct();
  Serial.Regions[0].Parallel = Parallelism::Serial;
  CHECK(regressions(dotProduct(), Serial) == 1);
  Serial.Regions[0].Blockers = {{{}, "it prints"}};
  CHECK(regressions(dotProduct(), Serial) == 0);
}

TEST_CASE("a slower kernel is a regression, on the same device only") {
  const auto Taking = [](double Total, const char *Device) {
    Result R = waveKernel();
    R.Devices[0].Name = Device;
    R.Regions[0].Estimates = {{.Device = Device, .Time = timesOf(Total, 1)}};
    return R;
  };
  CHECK(regressions(Taking(1, "a"), Taking(1.5, "a")) == 1);
  CHECK(regressions(Taking(1, "a"), Taking(1.05, "a")) == 0);
  CHECK(regressions(Taking(1, "a"), Taking(1.5, "b")) == 0);
}
