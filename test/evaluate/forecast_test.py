#!/usr/bin/env python3
"""Whole programs get a time where their own code, and not their input, makes the sizes."""
from typing import Any

from harness import ToolTest, main

HEADERS = "".join(f"#include <{name}>\n" for name in "cmath cstdio cstdlib string vector".split())
SCALE = "static void scale(long n, double *x) {\n  for (long i = 0; i < n; ++i)\n    x[i] = sqrt(x[i]);\n}\n"


class ForecastTest(ToolTest):
    def analyse(self, body: str, before: str = "", argv: str = "1000000") -> Any:
        self.write("main.cpp", f"{HEADERS}{SCALE}{before}\nint main(int, char **argv) {{\n"
                               f"  int n = atoi(argv[1]);\n  double *x = new double[n];\n{body}\n}}\n")
        return self.report("--argv", argv, "main.cpp", "--")

    def plan(self, body: str, before: str = "") -> Any:
        return self.analyse(body, before)["plans"][0]

    def assert_takes(self, plan: Any, plain: str) -> None:
        """As long, within a quarter, as the program whose sizes are plain to see."""
        self.assertAlmostEqual(plan["time_now_s"] / self.plan(plain)["time_now_s"], 1, delta=0.25)

    def guesses(self, plan: Any) -> str:
        return str(plan["guesses"])


class Counts(ForecastTest):
    def test_a_count_of_matches_is_guessed_and_stays_out_of_the_figures(self) -> None:
        report = self.analyse("""
          int kept = 0;
          for (int i = 0; i < n; ++i)
            if (x[i] > 0) ++kept;
          for (int t = 0; t < 500; ++t) scale(kept, x);""")
        self.assert_takes(report["plans"][0], "for (int t = 0; t < 500; ++t) scale(n / 2, x);")
        self.assertIn("counts 'kept' as it runs", self.guesses(report["plans"][0]))
        self.assertEqual([region["bytes_in"]["value"] for region in report["regions"]
                          if region["function"] == "scale"], [None])

    def test_a_population_stays_near_its_first_size(self) -> None:
        self.assert_takes(self.plan("""
          for (int t = 0; t < 500; ++t) {
            scale(n, x);
            if (x[t] > 1) --n;
          }"""), "for (int t = 0; t < 500; ++t) scale(n, x);")

    def test_chunks_are_counted_from_the_first(self) -> None:
        self.assertIn("taken to give 1,000", self.guesses(self.plan("""
          int chunks = 0;
          for (int end = 0; end < n; ++chunks)
            for (end += 1000; x[end] == x[end - 1];) --end;
          for (int t = 0; t < 500; ++t) scale(chunks, x);""")))

    def test_a_bisection_is_not_taken_to_step_evenly(self) -> None:
        self.assertNotIn("as it runs", self.guesses(self.plan("""
          for (int i = 0; i < n; ++i) {
            int low = 0, high = n;
            for (int length = n; length > 1; length = high - low)
              if (int middle = low + length / 2; x[middle] > i) high = middle; else low = middle;
            x[i] = low;
          }""")))

    def test_an_element_that_each_step_changes_can_be_given(self) -> None:
        body = "int *count = new int[n];\nfor (int t = 0; t < 500; ++t) {\ncount[t] = x[t];\nscale(count[3], x);\n}"
        self.assertIsNone(self.plan(body)["time_now_s"])
        given = self.report("--argv", "1000000", "--param", "count[3]=1000000", "main.cpp", "--")["plans"][0]
        self.assert_takes(given, "for (int t = 0; t < 500; ++t) scale(n, x);")

    def test_a_size_from_outside_is_not_guessed(self) -> None:
        self.assertIsNone(self.plan('scanf("%d", &n);\nfor (int t = 0; t < 500; ++t) scale(n, x);')["time_now_s"])


class Structure(ForecastTest):
    def test_the_only_tile_keeps_its_sizes(self) -> None:
        self.assert_takes(self.plan("run(atoi(argv[1]) / 1000000, n);", """
          struct Tile { int cells; double *x; };
          static void run(int count, int n) {
            Tile *tiles = new Tile[count];
            for (int k = 0; k < count; ++k)
              tiles[k] = {n / count, new double[n / count]};
            for (int t = 0; t < 500; ++t)
              for (int k = 0; k < count; ++k) scale(tiles[k].cells, tiles[k].x);
          }"""), "for (int t = 0; t < 500; ++t) scale(n, x);")

    def test_a_recursion_over_levels_is_followed(self) -> None:
        self.assert_takes(self.plan("for (int t = 0; t < 100; ++t) cycle(4, n, x);", """
          static void cycle(int level, int n, double *x) {
            scale(n, x);
            if (level > 0) cycle(level - 1, n, x);
          }"""), "for (int t = 0; t < 500; ++t) scale(n, x);")

    def test_a_loop_for_each_element_is_no_solver(self) -> None:
        self.assertIn("taken to run 16 trips", self.guesses(self.plan("""
          double w[8] = {};
          for (int i = 0; i < n; ++i)
            while (x[i] > 1)
              for (int k = 0; k < 8; ++k) x[i] = x[i] / 2 + w[k];""")))

    def test_a_nest_that_stays_is_counted_once(self) -> None:
        plan = self.plan("""
          for (int i = 0; i < 10000; ++i)
            for (int j = 0; j < 10000; ++j) x[j] = sqrt(x[j] + x[j + 1]) + drand48();""")
        self.assertAlmostEqual(sum(stay["share"] for stay in plan["stays"] if not stay.get("holds_loops")),
                               1, delta=0.05)

    def test_a_random_event_is_rare(self) -> None:
        self.assertIn("draws a random event", self.guesses(self.plan("""
          for (int i = 0; i < n; ++i)
            if (drand48() < 1 - exp(-x[i])) x[i] = cos(x[i]);""")))

    def test_a_proof_ends_though_a_loop_catches_exceptions(self) -> None:
        self.assertTrue(self.plan("""
          for (int i = 0; i < n; ++i) x[i] = next(argv[0]);
          for (int t = 0; t < 5000; ++t) scale(n, x);
          printf("%g", x[1]);""", """
          static double next(const char *text) {
            std::vector<std::string> words{text};
            double value = 0;
            try { value = std::stod(words[0]); } catch (...) { exit(1); }
            return value;
          }""")["moves"])


class LongSwitch(ForecastTest):
    def test_it_selects_what_a_short_one_would(self) -> None:
        cases = "".join(f"case {k}: m = {k + 1}; break;\n" for k in range(40))
        body = f"""int m = 0;
          switch (n) {{ case 50: m = 100; case 51: m += 7; break; default: m = 3; case 52: m += 2; break; {cases} }}
          scale(m, x);"""
        for n, m in {0: 1, 39: 40, 50: 107, 51: 7, 52: 2, 60: 5}.items():
            with self.subTest(n):
                self.assertEqual([region["bytes_in"]["value"] for region in self.analyse(body, argv=str(n))["regions"]
                                  if region["function"] == "scale"], [8 * m])


if __name__ == "__main__":
    main()
