//===- ReportTest.cpp - What the reports say ------------------------------===//

#include "analyzer/report/Markdown.h"
#include "analyzer/report/Readable.h"
#include "analyzer/report/Sources.h"
#include "analyzer/report/Units.h"
#include "analyzer/report/Wording.h"
#include "test/report/Samples.h"

using namespace offload;
using namespace offload::report;
using namespace offload::result;
using namespace offload::test;

/// Adds a loop like the dot product, on its own line.
static Region &addLoop(Result &R, const std::string &Id, double Total, double Host) {
  Region Loop = dotProduct().Regions[0];
  Loop.Id = Id;
  Loop.Function = llvm::StringRef(Id).split('/').first;
  Loop.Where.Line = 100 + R.Regions.size();
  Loop.BytesIn = exactly(1000);
  Loop.Estimates[0].Time = timesOf(Total, Host);
  return R.Regions.emplace_back(Loop);
}

TEST_CASE("numbers round to two digits, and small byte counts not at all") {
  CHECK(bytes(9999) == "9999 bytes");
  CHECK(bytes(4e6) == "4.0 MB");
  CHECK(bytes(999'900) == "1.0 MB");
  CHECK(bytes(1e30) == "1e12 EB");
  CHECK(seconds(9.97e-6) == "10 us");
  CHECK(seconds(1.7e-4) == "170 us");
  CHECK(seconds(9000) == "2.5 h");
  CHECK(factor(0.00037) == "0.00037x");
  CHECK(factor(2718) == "2,700x");
  CHECK(count(1234567) == "1,234,567");
  CHECK(percent(0.001) == "<1%");
}

TEST_CASE("a number that holds only for large sizes says so") {
  CHECK(countOf(formula("4", "q")).Text == "4 (for large q)");
  CHECK(countOf(formula("4*q", "q")).Text == "4*q");
}

TEST_CASE("a reader meets the source's names, and the name in a --param stays whole") {
  const std::string Element = "memory->start[nx*nx*nx + 3*nx*nx + 3*nx + 1000]";
  CHECK(readable("it depends on " + Element) == "it depends on start[...]");
  CHECK(readable("--param '" + Element + "=N'") == "--param '" + Element + "=N'");
  CHECK(readable("4*trips_12 + my_trips_3 + trips_x") == "4*trips(line 12) + my_trips_3 + trips_x");
  CHECK(readable("pool.memory->n and a[0:n]") == "pool.memory->n and a[0:n]");
  CHECK(readable("'a', 'b', 'c', 'd', 'e', 'f', 'g', 'h' and 'i' do not overlap") ==
        "'a', 'b', 'c' and 6 more do not overlap");
}

TEST_CASE("a long formula gives way to the sizes that it depends on") {
  const Figure Long = formula("4*start[n + 1] + 248*nx*nx*nx + 264*nx*nx + 276*nx + 44*ny*nz + 232",
                              "start[n + 1]");
  CHECK(bytesOf(Long).Text == "depends on start[]");
  CHECK(transferOf(Long, exactly(8)) == "bytes in that depend on start[], 8 bytes out");
}

TEST_CASE("a repeated reason is said once") {
  Result R = dotProduct();
  R.Regions[0].BytesIn.Exactness = Bound::Upper;
  for (unsigned Line = 10; Line < 58; ++Line)
    R.Regions[0].BytesIn.Reasons.push_back(
        {{"dot.c", Line}, Line % 2 ? "'y' is gathered" : "'x' is gathered"});
  const std::string Text = rendered(R, {.Explain = "dot"});
  CHECK_SAYS(Text, "'x' is gathered; likewise for 'y', in 47 more places (dot.c:10)");
  CHECK(llvm::StringRef(Text).count("is gathered") == 1);
}

TEST_CASE("a gain within the error of the model is not green") {
  Result R = dotProduct();
  const auto IsGreen = [&](double After) {
    R.Plans = {{.Root = "main",
                .Device = "example-gpu",
                .TimeNow = 8,
                .TimeAfter = After,
                .Moves = {{.Region = "dot/0", .HostTime = 8, .DeviceTime = After}}}};
    return llvm::StringRef(rendered(R, {.As = Format::Html})).contains(R"(class="good")");
  };
  CHECK(IsGreen(2));
  CHECK(!IsGreen(7.9));
}

TEST_CASE("the dot product's whole report") {
  CHECK(rendered(dotProduct()) == R"(The loop is not worth offloading to example-gpu.
1 file analysed. Device: example-gpu (Example GPU). Host: example-host.

dot.c:3:3: loop in 'dot' is not worth offloading: 2,500x slower than the host
    3 |   for (int i = 0; i < 10; ++i)
  data      80 bytes in, 4 bytes out, 84 bytes in all
  time      25 us on example-gpu: copies 18 us, launch 5.0 us, kernel 2.5 us
            10 ns on example-host
  speed-up  0.00040x; 0.0013x with the data already there
  kernel    bound by launch overhead
  pays      never, because a launch outlasts the loop
  assumes   'a' and 'b' do not overlap
)");
}

TEST_CASE("a finding gives its claim, evidence, cost and edit") {
  CHECK_SAYS(rendered(waveKernel()), R"(
wave.c:2:44: warning: 'next' is copied to the device, but its old values are never used [unneeded-copy-in]
    2 |   #pragma omp target map(to: now[0:n]) map(tofrom: next[0:n])
      |                                            ^~~~~~
wave.c:4:5: note: all of next[0:n] is written here
note: costs 4*n bytes per launch
fix: map 'next' with 'from'
    2 -   #pragma omp target map(to: now[0:n]) map(tofrom: next[0:n])
      +   #pragma omp target map(to: now[0:n]) map(from: next[0:n])
)");
}

TEST_CASE("an unbound size gives the formula and the option to pass") {
  Result R = dotProduct();
  R.Regions[0].BytesIn = formula("8*row[n]", "row[n]");
  R.Regions[0].Estimates[0].Time.reset();
  CHECK_SAYS(rendered(R), "8*row[n] bytes in, 4 bytes out, 8*row[n] + 4 bytes in all");
  CHECK_SAYS(rendered(R), "--param 'row[n]=N'");
}

TEST_CASE("the loop that saves most comes first, and the smallest keeps its total") {
  Result R = dotProduct();
  for (int Index = 0; Index < 100; ++Index)
    addLoop(R, "f" + std::to_string(Index) + "/0", 1, Index == 50 ? 9 : 2);
  const std::string Text = rendered(R);
  CHECK(Text.find("loop in 'f50'") == Text.find("loop in"));
  CHECK_OMITS(Text, "loop in 'dot'");
  CHECK_SAYS(Text, "3 (84 bytes)");
  CHECK_SAYS(rendered(R, {.All = true}), "loop in 'dot'");
}

TEST_CASE("a blocked loop with no time is folded to a row with its reason") {
  Result R = dotProduct();
  for (const char *Id : {"a/0", "b/0", "print/0"})
    addLoop(R, Id, 1, 2);
  R.Regions.back().Blockers = {{{}, "does input or output"}};
  R.Regions.back().Estimates.clear();
  CHECK_OMITS(rendered(R), "loop in 'print'");
  CHECK_SAYS(rendered(R), "blocked: does input or output");
}

TEST_CASE("a nest is answered by its outermost parallel loop") {
  Result R = dotProduct();
  addLoop(R, "steps/0", 1, 8).Parallel = Parallelism::Serial;
  addLoop(R, "rows/0", 1, 4).Parent = "steps/0";
  addLoop(R, "columns/0", 1, 2).Parent = "rows/0";
  const std::string Text = rendered(R);
  CHECK_SAYS(Text, "1 of 2 loops is worth offloading");
  CHECK_SAYS(Text, "loop in 'rows' is worth offloading: 4.0x faster");
  CHECK_OMITS(Text, "columns");
}

TEST_CASE("the report opens with the plan, whose choice overrides a loop's own verdict") {
  Result R = dotProduct();
  R.Plans = {{.Root = "main",
              .Device = "example-gpu",
              .TimeNow = 8,
              .TimeAfter = 2,
              .Moves = {{"dot/0"}}}};
  const std::string Text = rendered(R);
  CHECK(Text.starts_with("Offloading 1 loop to example-gpu would take 'main' from 8.0 s to 2.0 s"));
  CHECK_SAYS(Text, "is worth offloading as part of the plan");
}

TEST_CASE("devices are ranked, and one that cannot run a region says why") {
  Result R = dotProduct();
  R.Regions[0].Estimates.push_back(
      {.Device = "tiny", .WhyNoTime = "it lacks FP64", .CannotRun = true});
  R.Regions[0].Estimates.push_back({.Device = "quick", .Time = timesOf(1e-6, 1e-8)});
  const std::string Text = rendered(R);
  CHECK(Text.find("\n  quick") < Text.find("\n  example-gpu"));
  CHECK(Text.find("\n  example-gpu") < Text.find("\n  tiny"));
  CHECK_SAYS(Text, "it lacks FP64");
}

TEST_CASE("a region to explain is named by id, function or line") {
  for (const char *Name : {"", "dot/0", "dot", "dot.c:3", "src/dot.c:3", "3"})
    CHECK_SAYS(rendered(dotProduct(), {.Explain = Name}), "a[0:10]");
  CHECK_SAYS(rendered(dotProduct(), {.Explain = "ot.c:3"}), "error: --explain: no region is named");
}

TEST_CASE("a fix that wraps a loop is shown as added lines") {
  const Result R = waveKernel();
  Location Start = locate(R, "  for"), End = locate(R, "}\n");
  Start.End = Start.Begin;
  End.End = End.Begin;
  std::string Shown;
  for (const DiffLine &Line : Sources(R).diff({"", {{End, "  }\r\n"}, {Start, "  {\r\n"}}}))
    Shown += Line.Mark + Line.Text + "\n";
  CHECK(Shown == "+  {\n   for (int i = 0; i < n; ++i)\n+  }\n }\n");
}

TEST_CASE("a terminal obeys only our own colours") {
  Result R = dotProduct();
  R.Regions[0].Function = "f\033[2J";
  CHECK_OMITS(rendered(R), "\033");
  CHECK_SAYS(rendered(R, {.Colour = true}), "\033[1mdot.c:3:3: ");
  CHECK_OMITS(rendered(R, {.Colour = true}), "\033[2J");
}

TEST_CASE("Markdown gets no markup, mention, link or command from a name") {
  CHECK(escapeMarkdown("a|b <i> *x* my_name _y_") == R"(a\|b &lt;i&gt; \*x\* my_name \_y\_)");
  CHECK(escapeMarkdown("@all #1") == R"(@&#8288;all \#&#8288;1)");
  CHECK(escapeMarkdown("[x](http://www.y)") == R"(\[x\](http:&#8288;//www.&#8288;y))");
  CHECK(escapeMarkdown("::error\n/close") == R"(:&#8288;:error\\x0a/close)");
  CHECK(escapeMarkdown("/close") == R"(\/close)");
  CHECK(fenced("c", "```\n") == "````c\n```\n````\n");
}

TEST_CASE("a spreadsheet gets no formula from a name") {
  Result R = dotProduct();
  R.Regions[0].Where.File = "=cmd(\"x\",1).c";
  CHECK_SAYS(rendered(R, {.As = Format::Csv}), R"(dot/0,,"'=cmd(""x"",1).c",3,dot,)");
}

TEST_CASE("SARIF names files from the repository's top and counts columns in characters") {
  Result R = waveKernel();
  R.Directory = "my app";
  R.Sources[0].Text.insert(R.Sources[0].Text.find("map"), "/*é*/");
  R.Findings[0].Where = locate(R, "tofrom");
  const std::string Text = rendered(R, {.As = Format::Sarif});
  CHECK_SAYS(Text, R"("uri": "my%20app/wave.c")");
  CHECK_SAYS(Text, R"("startColumn": 49)");
}

TEST_CASE("a fingerprint outlasts a move, and tells twins apart") {
  const auto PrintsOf = [](const Result &R) {
    std::vector<std::string> Prints;
    const auto Issues = llvm::cantFail(llvm::json::parse(rendered(R, {.As = Format::CodeQuality})));
    for (const llvm::json::Value &Issue : *Issues.getAsArray())
      Prints.emplace_back(*Issue.getAsObject()->getString("fingerprint"));
    return Prints;
  };
  Result Moved = waveKernel();
  Moved.Findings[0].Where.Line += 2;
  Moved.Findings.push_back(Moved.Findings[0]);
  CHECK(PrintsOf(Moved)[0] == PrintsOf(waveKernel())[0]);
  CHECK(PrintsOf(Moved)[0] != PrintsOf(Moved)[1]);
}

TEST_CASE("a format is known by name or by extension, in any case") {
  CHECK(llvm::cantFail(parseFormat("HTML")) == Format::Html);
  CHECK(formatOfPath("out/Report.MD") == Format::Markdown);
  CHECK(formatOfPath("a.sarif.json") == Format::Sarif);
  CHECK(formatOfPath("report") == std::nullopt);
  CHECK_SAYS(llvm::toString(parseFormat("pdf").takeError()), "unknown format 'pdf'");
}
