#!/usr/bin/env python3
"""The plan in a report: what moves, what stays and why."""
from typing import Any

from harness import ROOT, ToolTest, main

HEAT = ROOT / "examples/heat/heat.c"

STEPS = """\
void run(int n, float *a, float *b, float *c) {
  for (int t = 0; t < 500; ++t) {
    for (int i = 1; i < n - 1; ++i)
      b[i] = a[i - 1] + a[i + 1];
    for (int i = 0; i < n; i += 100000)
      b[i] = 0;
    for (int i = 1; i < n - 1; ++i)
      a[i] = b[i - 1] + b[i + 1];
  }
  for (int i = 1; i < n; ++i)
    c[i] = c[i - 1] / a[i];
}
"""


class Plans(ToolTest):
    def plan(self, *arguments: Any) -> Any:
        [only] = self.report(*arguments, "--")["plans"]
        return only

    def test_data_stays_on_the_device_between_steps(self) -> None:
        plan = self.plan(HEAT, "--argv", "1000000 1000")
        self.assertEqual(sorted(move["region"] for move in plan["moves"]), ["relax/0/0", "relax/0/1"])
        self.assertEqual(plan["launches"]["value"], 2000)
        self.assertLess(plan["bytes_in"]["value"], 17_000_000)
        self.assertGreater(plan["bytes_without_reuse"]["value"], 30_000_000_000)

    def test_it_says_when_threads_on_the_host_would_do_better(self) -> None:
        self.write("a.c", "#include <math.h>\nvoid f(int n, double *x) {\n"
                          "  for (int i = 0; i < n; ++i) x[i] = exp(x[i]) + log(x[i]);\n}\n")
        plan = self.plan("a.c", "--param", "n=1e8")
        self.assertLess(plan["time_on_all_cores_s"], plan["time_after_s"])
        self.assertLess(plan["time_after_s"], plan["time_now_s"])
        self.assertIn("would do better", self.tool("a.c", "--param", "n=1e8").stdout)
        self.assertNotIn("would do better", self.tool(HEAT, "--argv", "100000000 1000").stdout)

    def test_a_small_problem_stays(self) -> None:
        plan = self.plan(HEAT, "--argv", "100 1000")
        self.assertEqual(plan["moves"], [])
        self.assertIn("too small", str(plan["stays"]))

    def test_it_can_start_from_a_function(self) -> None:
        plan = self.plan(HEAT, "--argv", "1000000 1000", "--function", "relax")
        self.assertEqual((plan["root"], len(plan["moves"])), ("relax", 2))

    def test_a_cheap_loop_goes_along_and_a_serial_one_stays(self) -> None:
        self.write("a.c", STEPS)
        plan = self.plan("a.c", "--param", "n=10000000")
        self.assertEqual(sorted(move["region"] for move in plan["moves"]), ["run/0/0", "run/0/1", "run/0/2"])
        self.assertIn("saves copying", str(plan["moves"]))
        self.assertIn("the same element", str(plan["stays"]))

    def test_the_memory_of_the_device_limits_it(self) -> None:
        plan = self.plan(HEAT, "--argv", "1000000000 1000", "--device", "rtx-3080")
        self.assertEqual(plan["moves"], [])
        self.assertIn("do not fit", str(plan["stays"]))

    def test_each_device_has_a_plan_of_its_own(self) -> None:
        plans = self.report(HEAT, "--argv", "10000000 1000", "--device", "rtx-3080", "--device", "h100-sxm",
                            "--")["plans"]
        self.assertEqual([plan["device"] for plan in plans], ["rtx-3080", "h100-sxm"])
        self.assertGreater(plans[0]["time_after_s"], 2 * plans[1]["time_after_s"])

    def test_a_program_whose_main_work_has_no_price_has_no_time(self) -> None:
        plan = self.plan(HEAT)
        self.assertEqual([plan[key] for key in ("time_now_s", "time_after_s", "time_potential_s")], [None] * 3)
        self.assertGreater(max(stay["share"] for stay in plan["stays"]), 0.4)

    def test_an_obstacle_has_its_gain_on_the_first_screen(self) -> None:
        fills = "for (int i = 0; i < 9; ++i) u[0][i] += 1;\n" * 12
        self.write("a.c", "#include <math.h>\n#include <stdlib.h>\nint main(void) {\nint n = 4000;\n"
                          "double **u = malloc(n * sizeof *u);\n"
                          "for (int i = 0; i < n; ++i) u[n - 1 - i] = calloc(n + i, sizeof **u);\n"
                          "for (int t = 0; t < 100; ++t)\nfor (int i = 0; i < n; ++i)\n"
                          f"for (int j = 0; j < n; ++j) u[i][j] = exp(-u[i][j]);\n{fills}return u[1][1];\n}}\n")
        plan = self.plan("a.c")
        self.assertLess(5 * plan["time_potential_s"], plan["time_after_s"])
        screen = self.tool("a.c", "--").stdout
        self.assertRegex(screen, r"a.c:9: .*; .*: [\d.,]+x more")
        self.assertLessEqual(len(screen.splitlines()), 25)

    def test_set_up_is_no_forecast_for_rounds_that_double(self) -> None:
        rounds = ("for (long rounds = 1;; rounds *= 2) {\nfor (long r = 0; r < rounds; ++r)\n"
                  "for (int i = 0; i < n; ++i) u[i] = exp(-u[i]);\nif (rounds > 4096) break;\n}\n")
        self.write("a.c", "#include <math.h>\n#include <stdlib.h>\nint main(void) {\nint n = 1 << 22;\n"
                          "double *u = malloc(n * sizeof *u);\nfor (int i = 0; i < n; ++i) u[i] = sin(i);\n"
                          f"{rounds * 3}return u[1];\n}}\n")
        self.assertIsNone(self.plan("a.c")["time_now_s"])

    def write_large_program(self) -> None:
        helpers = "".join(f"void fill{k}(double *u) {{ for (int i = 0; i < 9; ++i) u[i] += {k}; }}\n"
                          for k in range(13))
        self.write("a.c", f"#include <math.h>\n#include <stdlib.h>\n{helpers}"
                          "void spare(int m, double *u) { for (int i = 0; i < m; ++i) u[i] = 1; }\n"
                          "int main(void) {\nint n = 1 << 22;\ndouble *u = calloc(n, sizeof *u);\nfill3(u);\n"
                          "for (int t = 0; t < 100; ++t)\nfor (int i = 0; i < n; ++i) u[i] = exp(-u[i]);\n"
                          "return u[1];\n}\n")

    def test_the_first_screen_has_the_verdict_of_the_whole_report(self) -> None:
        self.write_large_program()
        [brief, whole] = [self.tool("--no-cache", *more, "a.c", "--").stdout.splitlines() for more in ([], ["--all"])]
        self.assertRegex(brief[0], "^Offloading 1 loop")
        self.assertEqual(brief[0], whole[0])

    def test_a_first_screen_in_the_cache_does_not_stand_for_the_regions(self) -> None:
        self.write_large_program()
        self.tool("--cache-dir", "cache", "a.c", "--")
        self.assertEqual(self.report("--cache-dir", "cache", "a.c", "--"), self.report("--no-cache", "a.c", "--"))

    def test_the_first_screen_knows_a_size_that_only_a_region_uses(self) -> None:
        self.write_large_program()
        self.assertEqual(self.tool("--param", "m=5", "a.c", "--").stderr, "")
        self.assertIn("'mm'", self.tool("--param", "mm=5", "a.c", "--").stderr)

    def test_a_loop_that_gains_but_cannot_be_moved_is_not_promised(self) -> None:
        self.write("a.c", "#include <math.h>\n#include <stdlib.h>\nint calls;\n"
                          "void count(int on) { if (on) ++calls; }\n"
                          "int main(int argc, char **argv) {\nint n = 1 << 22;\ndouble *u = calloc(n, sizeof *u);\n"
                          "#pragma omp parallel for\nfor (int i = 0; i < n; ++i) {\ncount(argc > 1);\n"
                          "for (int t = 0; t < 1000; ++t) u[i] = exp(-u[i]);\n}\nreturn u[1];\n}\n")
        lines = self.tool("--argv", "", "a.c", "--", "-fopenmp").stdout.splitlines()
        self.assertRegex(lines[0], "^'main' takes .* needs changes by hand")

    def test_a_loop_over_small_chunks_has_the_potential_of_the_work_inside(self) -> None:
        self.write("a.c", "#include <math.h>\n#include <stdlib.h>\nint main(void) {\nint n = 1 << 22;\n"
                          "double *u = calloc(n, sizeof *u);\nfor (int t = 0; t < 100; ++t)\n"
                          "for (int chunk = 0; chunk < n; chunk += 128) {\ndouble *w = malloc(128 * sizeof *w);\n"
                          "for (int i = 0; i < 128; ++i) w[i] = exp(-u[chunk + i]);\n"
                          "for (int i = 0; i < 128; ++i) u[chunk + i] = w[i] + w[127 - i];\nfree(w);\n}\n"
                          "return u[1];\n}\n")
        plan = self.plan("a.c")
        self.assertLess(5 * plan["time_potential_s"], plan["time_after_s"])
        self.assertEqual([stay["region"] for stay in plan["stays"] if stay.get("saves_s")], ["main/0/0"])

    def test_the_call_with_most_time_says_why_a_loop_stays(self) -> None:
        self.write("a.c", "static double a[4000], b[4000];\n"
                          "static void shift(double *to, double *from, int n) {\n"
                          "for (int i = 1; i < n; ++i) to[i] = from[i - 1] + 1;\n}\n"
                          "int main(void) {\nshift(a, b, 4);\nfor (int t = 0; t < 999; ++t) shift(a, a, 4000);\n"
                          "return a[9];\n}\n")
        self.assertRegex(self.tool("a.c", "--all", "--").stdout, r"a.c:3 +shift .* one trip writes")

    def test_bins_that_each_step_sizes_anew_do_not_hide_the_forecast(self) -> None:
        self.write("a.c", "#include <math.h>\nstatic double x[99999], box[3];\nstatic int start[9999];\n"
                          "int main(void) {\nfor (int t = 0; t < 999; ++t) {\nint bins[3];\n"
                          "for (int d = 0; d < 3; ++d) bins[d] = box[d] + x[d];\n"
                          "for (int b = 1; b < bins[0] * bins[1] * bins[2]; ++b) start[b] += start[b - 1];\n"
                          "for (int i = 0; i < 99999; ++i) x[i] = exp(-x[i]);\n}\nreturn x[1];\n}\n")
        self.assertGreater(self.plan("a.c")["time_now_s"], 0.1)

    def test_the_levels_of_a_search_pass_once_through_its_queue(self) -> None:
        self.write("a.c", "#include <math.h>\nstatic int queue[1 << 20], next[1 << 20];\nstatic double x[1 << 20];\n"
                          "int main(void) {\nfor (int i = 0; i < 1 << 20; ++i) x[i] = exp(-x[i]);\n"
                          "int low = 0, high = next[0], end = high;\nwhile (low < high) {\n"
                          "for (int k = low; k < high; ++k)\n"
                          "if (x[k] = exp(-x[k]), next[queue[k]]) queue[end++] = next[queue[k]];\n"
                          "low = high;\nhigh = end;\n}\nreturn x[1];\n}\n")
        self.assertIn("the levels of a search are taken to pass once through", str(self.plan("a.c")))

    def test_a_search_among_few_neighbours_pays_for_its_branch(self) -> None:
        def time(result: str) -> float:
            self.write("a.c", "static double h[9999], out[9999];\nint main(void) {\nfor (int c = 0; c < 9000; ++c) {\n"
                              "double best = 0;\nint at = 0;\nfor (int n = 0; n < 8; ++n)\n"
                              f"if (h[c + n] > best) {{ best = h[c + n]; at = n; }}\nout[c] = {result};\n}}\n"
                              "return out[1];\n}\n")
            return self.plan("a.c")["time_now_s"]
        self.assertGreater(time("at"), 1.5 * time("best"))

    def test_scratch_of_every_step_asks_for_a_pool(self) -> None:
        self.write("a.c", "#include <stdlib.h>\nint main(void) {\nint n = 1 << 22;\n"
                          "double *u = calloc(n, sizeof *u);\nfor (int t = 0; t < 999; ++t) {\n"
                          "double *w = malloc(n * sizeof *w);\nfor (int i = 0; i < n; ++i) w[i] = u[i] + i;\n"
                          "for (int i = 0; i < n; ++i) u[i] = w[n - 1 - i];\nfree(w);\n}\nreturn u[1];\n}\n")
        self.assertIn("OFFLOAD_POOL", self.tool("rewrite", "--diff", "a.c", "--").stdout)

    def test_the_dump_shows_each_variable_s_role_and_each_clause(self) -> None:
        dumped = self.tool(HEAT, "--argv", "1000000 1000", "--dump", "plan", "--").stdout.splitlines()
        for line in ("  reduction change", "  mapped u", "update relax:15-15 from u[1:1]"):
            self.assertIn(line, dumped)


if __name__ == "__main__":
    main()
