//===- ResultTest.cpp - Figures, verdicts and the saved form --------------===//

#include "analyzer/result/Finish.h"
#include "analyzer/result/FormulaText.h"
#include "analyzer/result/Json.h"
#include "analyzer/result/Verdict.h"
#include "test/report/Samples.h"

using namespace offload;
using namespace offload::result;
using namespace offload::test;

static std::string saved(const Result &R) { return rendered(R, {.As = report::Format::Json}); }

static std::string refusalOf(llvm::StringRef Text) {
  llvm::Expected<Result> Read = readJson(Text);
  return Read ? "accepted" : llvm::toString(Read.takeError());
}

TEST_CASE("adding formulas gathers like terms") {
  CHECK(addFormulas("8*n + 4", "4*n") == "12*n + 4");
  CHECK(addFormulas("4", "4*m*n - 8*n") == "4*m*n - 8*n + 4");
  CHECK(addFormulas("4*n - 8", "8") == "4*n");
  CHECK(addFormulas("4**xmax", "4*img->w + 4**xmax") == "8**xmax + 4*img->w");
  CHECK(addFormulas("8*row[n - 1]", "8*row[n - 1]") == "16*row[n - 1]");
}

TEST_CASE("adding formulas keeps what rounds or chooses in brackets") {
  CHECK(addFormulas("4*n/3", "4*n/3") == "2*(4*n/3)");
  CHECK(addFormulas("n >= 2 ? n + 1 : 0", "4") == "(n >= 2 ? n + 1 : 0) + 4");
  CHECK(addFormulas("9223372036854775807", "1") == "9223372036854775807 + 1");
}

TEST_CASE("a printed formula can be evaluated") {
  const auto At = [](llvm::StringRef Text) {
    return evaluateFormula(Text, [](llvm::StringRef Name) { return Name == "n" ? 10.0 : 3.0; });
  };
  CHECK(At("4*m*n - 8*n + 4") == 44);
  CHECK(At("(n*n + n)/2") == 55);
  CHECK(At("-n + 8*min(n, v.size())") == 14);
  CHECK(At("n % 2") == std::nullopt);
  CHECK(At(std::string(5000, '(') + "n" + std::string(5000, ')')) == std::nullopt);
}

TEST_CASE("a sum is no surer than its parts") {
  Figure Limit = exactly(40);
  Limit.Exactness = Bound::Upper;
  CHECK((Limit + exactly(4)).Exactness == Bound::Upper);
  CHECK((Limit + formula("4*n")).Value == std::nullopt);
  CHECK((Limit + Figure::unknown({{}, "a list"})).Formula.empty());
}

TEST_CASE("a figure names the sizes that it lacks") {
  const Expr N(std::make_shared<Symbol>(Symbol{1, Symbol::Role::Size, "n"}));
  const Expr M(std::make_shared<Symbol>(Symbol{2, Symbol::Role::Size, "m"}));
  Bindings Sizes;
  Sizes.bind(M, {Integer(5)});
  const Figure F = Figure::of(Quantity::exact(4 * M * max(N - 2, 0), Sizes), Sizes);
  CHECK(F.Formula == "4*m*n - 8*m");
  CHECK(F.Unbound == std::vector<std::string>{"n"});
}

TEST_CASE("the verdict follows what stands in the way before the times") {
  Region R = dotProduct().Regions[0];
  Estimate &On = R.Estimates[0];
  CHECK(verdictOf(R, &On) == Verdict::NotWorth);
  On.Time = timesOf(1, 2);
  CHECK(verdictOf(R, &On) == Verdict::Worth);
  R.Parallel = Parallelism::Unknown;
  CHECK(verdictOf(R, &On) == Verdict::WorthIfParallel);
  On.SpeedupRange = {0.8, 3};
  CHECK(verdictOf(R, &On) == Verdict::TooClose);
  R.Parallel = Parallelism::Serial;
  CHECK(verdictOf(R, &On) == Verdict::Serial);
}

TEST_CASE("a saved result reads back unchanged") {
  for (const Result &R : {dotProduct(), waveKernel()}) {
    const Result Read = llvm::cantFail(readJson(saved(R)));
    CHECK(saved(Read) == saved(R));
    CHECK(rendered(Read) == rendered(R));
  }
}

TEST_CASE("a value past 2^64 keeps every digit") {
  Result R = dotProduct();
  R.Regions[0].BytesIn = Figure::exact(Integer(INT64_MAX) * 10 + 1);
  CHECK_SAYS(saved(R), "\"value\":92233720368547758071,");
  Integer Huge = *R.Regions[0].BytesIn.Value;
  for (int Squared = 0; Squared < 6; ++Squared, Huge *= Huge) {
    R.Regions[0].BytesIn = Figure::exact(Huge);
    CHECK(llvm::cantFail(readJson(saved(R))).Regions[0].BytesIn == R.Regions[0].BytesIn);
  }
}

TEST_CASE("a fix keeps its place after saving a source that is not UTF-8") {
  Result R = waveKernel();
  R.Sources[0].Text.insert(0, "/* caf\xE9 */ ");
  R.Findings[0].Repair->Edits[0].Where = locate(R, "tofrom");
  CHECK_SAYS(rendered(llvm::cantFail(readJson(saved(R)))), "map(from: next[0:n])");
}

TEST_CASE("what is no saved result is refused with the cause") {
  CHECK(refusalOf("\xEF\xBB\xBF{\"schema\": 1,\r\n\"regions\": [], \"later\": 1}") == "accepted");
  CHECK_SAYS(refusalOf(R"({"schema": 2, "tool_version": "9.0"})"),
             "format 2 by offload-estimate 9.0");
  CHECK_SAYS(refusalOf("[1]"), "not a saved result");
  CHECK_SAYS(refusalOf("{\"schema\": 1,\n\"regions\": ["), "bad JSON in line 2");
  CHECK_SAYS(refusalOf("{\"schema\": 1, \"regions\": [{\n},\n{\n\"id\" 1}]}"),
             "bad JSON in line 4");
  CHECK_SAYS(refusalOf(std::string(100000, '[')), "bad JSON in line 1");
  CHECK_SAYS(refusalOf(R"({"schema": 1, "regions": [{"bytes_in": {"bound": "about"}}]})"),
             "result.regions[0].bytes_in.bound");
}

TEST_CASE("a time that was edited away is refused, or unknown, but never 0") {
  auto TryWith = [](const std::string &Times) {
    return R"({"schema": 1, "regions": [{"estimates": [{)" + Times + "}]}]}";
  };
  for (const char *Kernel : {"null", "\"soon\"", "\"nan\"", "true"})
    CHECK_SAYS(refusalOf(TryWith(std::string(R"("total_s": 1, "kernel_s": )") + Kernel)),
               "expected a number at result.regions[0].estimates[0].kernel_s");
  CHECK_SAYS(refusalOf(TryWith(R"("total_s": 1, "kernel_s": 1)")), "estimates[0].transfer_s");
  const Result Read = llvm::cantFail(readJson(TryWith(R"("total_s": null, "kernel_s": 1)")));
  CHECK(!Read.Regions[0].Estimates[0].Time);
}

TEST_CASE("the order in which a result was filled does not show") {
  Result R = waveKernel();
  R.Regions.push_back(dotProduct().Regions[0]);
  Result Reversed = R;
  std::ranges::reverse(Reversed.Regions);
  Reversed.Findings.push_back(R.Findings[0]);
  finish(R);
  finish(Reversed);
  CHECK(saved(R) == saved(Reversed));
}

TEST_CASE("reasons for unknown bytes are ranked by cause, whatever the names") {
  Result R;
  for (const char *Why : {"the loop's bound is 'x'", "'p' is a list", "'q' is a list"})
    R.Regions.push_back(
        {.BytesIn = Figure::unknown({{}, Why}), .BytesOut = Figure::unknown({{}, Why})});
  finish(R);
  REQUIRE(R.UnknownReasons.size() == 2);
  CHECK(R.UnknownReasons[0].Text == "'...' is a list");
  CHECK(R.UnknownReasons[0].Regions == 2);
  CHECK(R.UnknownReasons[1].Text == "the loop's bound is 'x'");
}

TEST_CASE("detached paths are relative, except for the system's") {
  const auto From = [](llvm::StringRef Working) {
    Result R{.Regions = {{.Where = {"/nowhere/app/src/a.c", 1},
                          .Blockers = {{{"/usr/include/stdio.h", 1}}}}}};
    detach(R, Working);
    CHECK(R.Regions[0].Blockers[0].Where.File.str() == "/usr/include/stdio.h");
    return R.Regions[0].Where.File.str();
  };
  CHECK(From("/nowhere/app") == "src/a.c");
  CHECK(From("/nowhere/app/build") == "../src/a.c");
  CHECK(From("/elsewhere/home") == "a.c");
}
