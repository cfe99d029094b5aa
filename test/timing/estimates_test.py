#!/usr/bin/env python3
"""From source to times: what limits a kernel, when it pays, and what the user can supply."""
import json
from typing import Any

from harness import ROOT, ToolTest, main

LARGE = ("--param", "n=1e8")
NONE: list[str] = []
TARGET = "#pragma omp target teams distribute parallel for"


class EstimateTest(ToolTest):
    def analyse(self, body: str, *arguments: str) -> Any:
        self.write("a.c", "#include <math.h>\n#include <omp.h>\n"
                          "static void set(float *a) { a[omp_get_team_num() * 64 + omp_get_thread_num()] = 1; }\n"
                          f"void f(int n, int m, float *a, float *b, double *d, int *k) {{\n{body}\n}}\n")
        return self.report("a.c", *arguments, "--", "-fopenmp")

    def estimate(self, body: str, *arguments: str) -> Any:
        return self.analyse(body, *arguments)["regions"][0]["estimates"][0]

    def kernel(self, body: str, *arguments: str) -> float:
        return float(self.estimate(body, *arguments)["kernel_s"])

    def assertNear(self, value: float, expected: float, share: float = 0.1) -> None:
        self.assertAlmostEqual(value / expected, 1, delta=share)


class Kernels(EstimateTest):
    def test_each_limit_is_recognised(self) -> None:
        for limit, size, loop in [
                ("launch", 100, "for (int i = 0; i < n; ++i) a[i] = b[i];"),
                ("dram", 1e8, "for (int i = 0; i < n; ++i) d[i] *= 2;"),
                ("compute", 1e8, "for (int i = 0; i < n; ++i) d[i] = pow(d[i], 0.3);"),
                ("cache", 1e3, "for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) a[j * n + i] = 0;"),
                ("atomics", 1e8, "for (int i = 0; i < n; ++i) b[k[i] & 31] += 1;"),
                ("latency", 1e5, "for (int i = 0; i < 64; ++i) for (int j = 0; j < n; ++j) a[i] = a[i] * a[i] + 1;"),
                ("dependences", 1e6, "for (int i = 1; i < n; ++i) a[i] += a[i - 1];")]:
            with self.subTest(limit):
                self.assertEqual(self.estimate(loop, "--param", f"n={size:.0f}")["bound_by"], limit)

    def test_work_that_a_compiler_hoists_or_reuses_is_priced_once(self) -> None:
        def summing(term: str) -> float:
            return self.kernel(f"for (int i = 0; i < n; ++i) {{ float s = 0; for (int j = 0; j < 1000; ++j)"
                               f" s += {term}; a[i] = s; }}", "--param", "n=1e6")
        self.assertNear(summing("b[j] * logf(a[i])"), summing("b[j] * a[i]"))
        self.assertNear(summing("logf(b[j]) * logf(b[j])"), summing("logf(b[j])"))
        self.assertGreater(summing("logf(b[j])"), 4 * summing("b[j]"))

    def test_a_flattened_nest_takes_as_long_as_the_nest(self) -> None:
        sizes = ("--param", "n=8000", "--param", "m=8000")
        self.assertNear(self.kernel("for (int t = 0; t < n * m; ++t) a[t] = b[t % m * n + t / m];", *sizes),
                        self.kernel("for (int i = 0; i < n; ++i) for (int j = 0; j < m; ++j)"
                                    " a[i * m + j] = b[j * n + i];", *sizes))

    def test_a_triangle_is_half_its_square(self) -> None:
        nest = "for (int i = 0; i < n; ++i) for (int j = 0; j < {}; ++j) d[i * n + j] = pow(d[i * n + j], 0.3);"
        self.assertNear(self.kernel(nest.format("i"), "--param", "n=20000"),
                        self.kernel(nest.format("n"), "--param", "n=20000") / 2, 0.15)

    def test_a_serial_loop_launches_its_nest_on_every_trip_and_copies_once(self) -> None:
        outer, inner = (region["estimates"][0] for region in self.analyse(
            "for (int t = 0; t < 50; ++t) for (int i = 0; i < n; ++i) a[i] = a[i] * a[i] + 1;", *LARGE)["regions"])
        self.assertNear(outer["kernel_s"], 50 * inner["kernel_s"], 0.01)
        self.assertEqual(outer["transfer_s"], inner["transfer_s"])

    def test_a_time_that_depends_on_data_is_a_range_with_its_cause(self) -> None:
        estimate = self.estimate("for (int i = 0; i < n; ++i) { float x = a[i];\n"
                                 "for (int j = 0; j < 100000 && x < 4; ++j) x = x * x + 0.2f; a[i] = x; }", *LARGE)
        self.assertIn("may end early", estimate["range_cause"])
        self.assertIn("line 6", estimate["range_cause"])
        self.assertGreater(estimate["total_range_s"]["high"], 5 * estimate["total_range_s"]["low"])

    def test_sparse_rows_need_only_their_total(self) -> None:
        rows = "for (int i = 0; i < n; ++i) for (int e = k[i]; e < k[i + 1]; ++e) a[i] += b[e];"
        self.assertIn("--param 'k[n]=COUNT'", self.estimate(rows, "--param", "n=1e6")["range_cause"])
        self.assertNear(self.kernel(rows, "--param", "n=1e6", "--guess", "row-length=100"),
                        self.kernel(rows, "--param", "n=1e6", "--param", "k[n]=1e8"), 0.01)
        self.assertGreater(self.kernel(rows, "--param", "n=1e6", "--param", "k[n]=1e8"), 4e8 / 3.3e12)

    def test_a_tree_reduction_has_a_time(self) -> None:
        estimate = self.estimate(f"{TARGET}\nfor (int i = 0; i < n; ++i) for (int s = m; s > 0; s /= 2) a[i] += s;",
                                 *LARGE)
        self.assertIn("halves or doubles", estimate["range_cause"])

    def test_a_length_that_each_thread_computes_is_not_offered_as_a_size(self) -> None:
        estimate = self.estimate("for (int i = 0; i < n; ++i) { int s = 0; for (int j = 0; j < 9; ++j) s += k[i + j];"
                                 " for (int j = 0; j < s; ++j) a[i] *= a[i]; }", *LARGE)
        self.assertIn("depends on data, and is taken as 32 (line", estimate["range_cause"])

    def test_a_call_that_is_not_followed_takes_a_named_guess(self) -> None:
        loop = "void g(float *); for (int i = 0; i < n; ++i) g(a + i);"
        estimate = self.estimate(loop, *LARGE)
        self.assertIn("'g'", estimate["range_cause"])
        self.assertNear(self.estimate(loop, *LARGE, "--guess", "unseen-call=5000")["host_s"],
                        100 * estimate["host_s"])

    def test_a_neighbour_list_ends_within_its_row(self) -> None:
        loop = "for (int i = 0; i < n; ++i) for (int j = 0; j < k[i]; ++j) a[i] += expf(b[i * m + j]);"
        sizes = ("--param", "n=1e6", "--param", "m=100")
        self.assertIn("--param 'mean(k[])=COUNT'", self.estimate(loop, *sizes)["range_cause"])
        self.assertNear(self.kernel(loop, *sizes), self.kernel(loop, *sizes, "--param", "mean(k[])=50"), 0.01)

    def test_lookups_that_draw_a_row_do_not_share_out_the_table(self) -> None:
        loop = ("static float table[12 * 100];\nfor (int i = 0; i < n; ++i) {{ int row = (int)(12 * sinf(a[i]));\n"
                "for (int j = 0; j < k[row]; ++j) a[i] += expf(table[{} + j]); }}")
        for start, mean in (("row * 100", 50), ("k[12 + row]", 32)):
            self.assertNear(*(self.estimate(loop.format(start), "--param", "n=1e6", *more)["host_s"]
                              for more in ([], ["--param", f"mean(k[])={mean}"])))

    def test_a_test_for_an_error_is_rare(self) -> None:
        loop = "for (int i = 0; i < n; ++i) {{ d[i] *= 2; if ({}) d[i] = pow(d[i], 0.3) + pow(d[i], 0.7); }}"
        never = self.kernel(loop.format("0"), *LARGE)
        for test in ("isnan(d[i])", "!isfinite(d[i])", "d[i] != d[i]"):
            self.assertNear(self.kernel(loop.format(test), *LARGE), never)
        self.assertGreater(self.kernel(loop.format("d[i] > 1"), *LARGE), 2 * never)

    def test_launches_that_differ_in_size_are_each_priced_at_their_own(self) -> None:
        inner = "for (int i = 0; i < {}; ++i) d[i] = pow(d[i], 0.3);"
        whole = self.kernel("for (int t = 0; t < 1000; ++t) " + inner.format("t * n"), "--param", "n=1e5")
        self.assertNear(whole, 1000 * self.kernel(inner.format("n"), "--param", "n=5e7"), 0.02)

    def test_a_stream_on_an_integrated_gpu_is_bound_by_dram_and_copies_nothing(self) -> None:
        estimate = self.estimate("for (int i = 0; i < n; ++i) a[i] += b[i];", *LARGE,
                                 "--device", "uhd-630", "--host", "i5-9300h")
        self.assertEqual((estimate["bound_by"], estimate["transfer_s"]), ("dram", 0))
        self.assertTrue(19e9 <= estimate["bandwidth"]["achieved"] <= 26e9)

    def test_the_toolchain_follows_the_model_unless_it_is_chosen(self) -> None:
        copy = "for (int i = 0; i < n; ++i) d[i] = d[n + i];"
        plain, clang, gcc = (self.estimate(loop, "--param", "n=64e6", "--device", "h200", *more) for loop, more in
                             [(copy, NONE), (f"{TARGET}\n{copy}", NONE), (copy, ["--toolchain", "gcc"])])
        self.assertEqual([each["toolchain"] for each in (plain, clang, gcc)], ["native", "clang", "gcc"])
        self.assertNear(gcc["kernel_s"], 2.9e-3, 1)


class Compiled(EstimateTest):
    TEAMS = ("#pragma omp target teams num_teams(n) thread_limit(64)\n"
             "{{ float tile[4096];\n#pragma omp parallel\n{{ int t = omp_get_thread_num(); {} }} }}")

    def each(self, statement: str, *arguments: str) -> float:
        return self.kernel(f"{TARGET}\nfor (int i = 0; i < n; ++i) {{ {statement} }}", "--param", "n=1e7", *arguments)

    def test_literals_make_divisions_cheap_and_squares_where_pow_is_no_call(self) -> None:
        loop = "double s = d[i]; for (int j = 0; j < 100; ++j) s = {} + 1; d[i] = s;"
        self.assertLess(4 * self.each(loop.format("s / 2.0")), self.each(loop.format("s / 3.0")))
        on_amd = ("--device", "mi300x")
        for square in ("pow(s, 2)", "pow(s, 2.0)"):
            self.assertLess(4 * self.each(loop.format(square), *on_amd), self.each(loop.format("pow(s, 2.5)"), *on_amd))
        self.assertGreater(2 * self.each(loop.format("pow(s, 2)")), self.each(loop.format("pow(s, 2.5)")))

    def test_a_thread_that_takes_turns_divides_the_arguments_once(self) -> None:
        weak = ("--device", "rtx-3080")
        self.assertNear(self.each("d[i] *= n / (m + 0.1) / (m + 0.2);", *weak), self.each("d[i] *= 3;", *weak))

    def test_a_store_stays_in_a_loop_whose_loads_it_may_overlap(self) -> None:
        loop = "for (int j = 0; j < 100; ++j) a[16 * i] += {}[j];"
        self.assertGreater(self.each(loop.format("b")), 3 * self.each(loop.format("k")))

    def test_a_table_of_constants_is_shared_and_a_filled_array_is_not(self) -> None:
        table = self.each("const float t[200] = {" + "1, 2, " * 100 + "}; a[i] = t[k[i]];")
        self.assertLess(table, 2 * self.each("a[i] = k[i];"))
        self.assertGreater(self.each("float t[200]; for (int j = 0; j < 200; ++j) t[j] = j * i; a[i] = t[k[i]];"),
                           10 * table)

    def test_a_small_array_stays_in_registers_inside_a_long_loop(self) -> None:
        loop = ("float t[4] = {{0}}; for (int j = 0; j < 1000; ++j) for (int s = 0; s < 4; ++s) {0} = {0} * {0} + s;"
                " a[i] = t[0] + t[3];")
        self.assertLess(self.each(loop.format("t[s]")), 1.5 * self.each(loop.format("t[0]")))

    def test_data_seldom_equals_one_of_many_values(self) -> None:
        body = "if (k[i] {} n - 1) {{ double s = d[i]; for (int j = 0; j < 100; ++j) s = 1 / s + 1; d[i] = s; }}"
        self.assertLess(10 * self.each(body.format("==")), self.each(body.format("!=")))

    def test_a_scaled_coordinate_is_no_gather_but_a_hash_is(self) -> None:
        plain = self.each("a[i] = b[i];")
        self.assertLess(self.each("a[i] = b[(int)floorf(i * 0.9f)];"), 1.5 * plain)
        self.assertGreater(self.each("a[i] = b[(i * 2654435761u ^ i) % n];"), 1.5 * plain)

    def test_an_array_of_a_team_has_banks_and_is_reread_after_a_barrier(self) -> None:
        def exchanging(stride: int) -> float:
            return self.kernel(self.TEAMS.format(
                f"for (int j = 0; j < 1000; ++j) {{ tile[{stride} * t] += tile[{stride} * (63 - t)];"
                "\n#pragma omp barrier\n} a[omp_get_team_num() + t] = tile[t];"), "--param", "n=1e5")
        self.assertGreater(exchanging(32), 5 * exchanging(1))

    def test_a_team_with_an_array_still_has_rows_of_threads(self) -> None:
        def copying(column: str) -> float:
            return self.kernel(self.TEAMS.format(
                f"tile[t] = t; a[omp_get_team_num() * 64 + t] = b[omp_get_team_num() * 4096 + {column}];"),
                "--param", "n=1e6")
        self.assertNear(copying("t / 32 * 2048 + t % 32"), copying("t"), 0.2)

    def test_a_callee_may_ask_for_its_thread_s_number(self) -> None:
        region = self.analyse(self.TEAMS.format("set(a);").replace("int t = omp_get_thread_num();", ""),
                              "--param", "n=1000")["regions"][0]
        self.assertEqual((region["bytes_out"]["value"], region["bytes_out"]["bound"]), (256000, "exact"))
        self.assertEqual(region["estimates"][0]["occupancy"]["global_size"], 64000)

    def test_directives_say_how_many_threads_run(self) -> None:
        rows = "for (int i = 0; i < n; ++i) {}for (int j = 0; j < n; ++j) a[i * n + j] *= 2;"
        shared = "\n#pragma omp parallel for\n"
        for directive, inner, threads, group in [
                ("teams distribute parallel for thread_limit(512)", "", 4096, 512),
                ("teams distribute parallel for", "", 4096, 32),
                ("teams distribute parallel for", shared, 4096, 32),
                ("teams distribute parallel for collapse(2)", "", 4096**2, 128),
                ("teams distribute", "", 4096, 1),
                ("teams distribute thread_limit(64)", shared, 4096 * 64, 64)]:
            with self.subTest(directive + inner):
                launch = self.estimate(f"#pragma omp target {directive}\n{rows.format(inner)}",
                                       "--param", "n=4096")["occupancy"]
                self.assertEqual((launch["global_size"], launch["local_size"]), (threads, group))

    def test_a_loop_without_teams_or_with_few_uses_few_units(self) -> None:
        loop = "\nfor (int i = 0; i < n; ++i) a[i] *= 2;"
        every = self.kernel(TARGET + loop, *LARGE)
        for directive in ("#pragma omp target parallel for", f"{TARGET} num_teams(2)"):
            self.assertGreater(self.kernel(directive + loop, *LARGE), 50 * every)

    def test_a_bisection_has_a_time(self) -> None:
        estimate = self.estimate(f"{TARGET}\nfor (int i = 0; i < n; ++i) {{ int low = 0, high = m;"
                                 " while (high - low > 1) { int mid = (low + high) / 2;"
                                 " if (b[mid] > a[i]) high = mid; else low = mid; } k[i] = low; }", *LARGE)
        self.assertIn("halves or doubles", estimate["range_cause"])

    def test_rows_are_taken_to_fill_an_array_of_known_extent(self) -> None:
        rows = "static float v[100000000]; for (int i = 0; i < n; ++i) for (int e = {}; ++e) a[i] += v[e];"
        told = self.kernel(rows.format("k[i]; e < k[i + 1]"), "--param", "n=1e6", "--param", "k[n]=1e8")
        for bounds in ("k[i]; e < k[i + 1]", "k[2 * i]; e < k[2 * i + 1]"):
            self.assertNear(self.kernel(rows.format(bounds), "--param", "n=1e6"), told, 0.5)

    def test_a_library_multiplies_matrices_at_the_peak_rate(self) -> None:
        estimate = self.estimate(
            "void cblas_sgemm(int, int, int, int, int, int, float, const float *, int, const float *, int, float,"
            " float *, int); cblas_sgemm(101, 111, 111, n, n, n, 1, a, n, a + n * n, n, 0, b, n);", "--param", "n=4096")
        self.assertEqual(estimate["bound_by"], "compute")
        self.assertNear(estimate["kernel_s"], 2 * 4096**3 / 65.19e12)


class BreakEven(EstimateTest):
    HEAVY = "for (int i = 0; i < n; ++i) a[i] = powf(sinf(a[i]), erff(a[i]));"

    def test_a_missing_size_gives_the_size_from_which_it_pays(self) -> None:
        size = self.estimate(self.HEAVY)["break_even"]["from_size"]
        self.assertGreater(self.estimate(self.HEAVY, "--param", f"n={size:.0f}")["speedup"], 1)
        self.assertLess(self.estimate(self.HEAVY, "--param", f"n={size * 0.8:.0f}")["speedup"], 1)

    def test_a_stream_pays_only_on_resident_data(self) -> None:
        estimate = self.estimate("for (int i = 0; i < n; ++i) a[i] += b[i];", *LARGE)
        self.assertIn("the copies alone", estimate["break_even"]["never_because"])
        gain = estimate["host_s"] - estimate["kernel_s"] - estimate["overhead_s"]
        self.assertAlmostEqual(estimate["break_even"]["launches"], estimate["transfer_s"] / gain, delta=1)

    def test_a_sweep_agrees_with_single_runs(self) -> None:
        curve = self.estimate(self.HEAVY, "--sweep", "n=1e3..1,000,000")["curve"]
        self.assertEqual([point["size"] for point in curve], [1e3, 3e3, 1e4, 3e4, 1e5, 3e5, 1e6])
        self.assertEqual(curve[-1]["total_s"], self.estimate(self.HEAVY, "--param", "n=1e6")["total_s"])


class Findings(EstimateTest):
    def found(self, loop: str, *arguments: str) -> dict[str, str]:
        findings = self.analyse(f"{TARGET} is_device_ptr(a, b, d) {loop}", *arguments)["findings"]
        return {each["name"]: each["message"] for each in findings}

    def test_uncoalesced_access_names_the_loop_to_move(self) -> None:
        nest = "collapse(2)\nfor (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) a[{}] *= 2;"
        self.assertIn("move the loop over 'i' inward",
                      self.found(nest.format("j * n + i"), "--param", "n=1e4")["uncoalesced-access"])
        self.assertEqual(self.found(nest.format("i * n + j"), "--param", "n=1e4"), {})

    def test_too_few_threads_and_small_launches(self) -> None:
        loop = "\nfor (int i = 0; i < n; ++i) for (int j = 0; j < m; ++j) a[i] = a[i] * a[i] + 1;"
        for sizes, expected in [("64 1e6", ["too-few-threads"]), ("64 1", ["small-launch"]), ("1e7 100", [])]:
            n, m = sizes.split()
            self.assertEqual(list(self.found(loop, "--param", f"n={n}", "--param", f"m={m}")), expected)

    def test_double_precision_on_a_device_that_is_weak_in_it_or_lacks_it(self) -> None:
        loop = "\nfor (int i = 0; i < n; ++i) a[i] = {}(a[i]);"
        self.assertIn("1/64", self.found(loop.format("log"), *LARGE, "--device", "rtx-3080")["weak-fp64"])
        self.assertIn("lacks", self.found(loop.format("log"), *LARGE, "--device", "arc-a770")["weak-fp64"])
        self.assertEqual(self.found(loop.format("log"), *LARGE), {})
        self.assertEqual(self.found(loop.format("logf"), *LARGE, "--device", "arc-a770"), {})

    def test_data_that_does_not_fit_has_no_time(self) -> None:
        loop, sizes = "\nfor (int i = 0; i < n; ++i) a[i] = b[i];", ("--param", "n=1e9", "--device", "iris-xe-max")
        self.assertIn("8 GB", self.found(loop, *sizes)["exceeds-device-memory"])
        estimate = self.estimate(loop, *sizes)
        self.assertEqual((estimate["cannot_run"], estimate["total_s"]), (True, None))


class Supplied(EstimateTest):
    LOOP = "for (int i = 0; i < n; ++i) a[i] += b[i];"

    def test_a_baseline_is_priced_as_a_device_is(self) -> None:
        self.assertEqual(self.estimate(self.LOOP, *LARGE, "--baseline", "v100")["baseline_kernel_s"],
                         self.kernel(self.LOOP, *LARGE, "--device", "v100"))

    def test_measured_times_replace_the_model_however_they_were_saved(self) -> None:
        for text in [b"region,machine,time\nf,host,0.0125\na.c:5,V100,2 ms\n",
                     b"\xef\xbb\xbfRun 7\r\n\r\nTime (ms);Device;Region\r\n12,5;HOST;f/0\r\n;;\r\n2;baseline;\"f\"",
                     "region\tmachine\ttime_us\nf\thost\t12500\nf\tv100\t1e3\nf\tv100\t3e3\n".encode("utf-16")]:
            self.write("my times.csv", text)
            estimate = self.estimate(self.LOOP, *LARGE, "--baseline", "v100", "--timings", "my times.csv")
            self.assertAlmostEqual(estimate["host_s"], 0.0125)
            self.assertAlmostEqual(estimate["baseline_kernel_s"], 0.002)

    def test_bad_timings_and_options_are_refused_with_the_cause(self) -> None:
        self.write("a.c", "")
        for text, cause in [("f,host,1", "no row names the columns"),
                            ("region,machine,time\nf,host,fast", "t.csv:2: 'fast' is not a number"),
                            ("region,machine,time\nf,host,1,5", "t.csv:2: this row has more cells"),
                            ("region;machine;time\nf;host;1,500", "ambiguous"),
                            ("region,machine,time\nf,a100,1", "neither the host nor the --baseline")]:
            self.write("t.csv", text)
            self.refuses(["a.c", "--timings", "t.csv"], cause)
        self.refuses(["a.c", "--sweep", "n=9..3"], "must rise")
        self.refuses(["a.c", "--threshold", "drams=1"], "coalescing, dram")
        self.refuses(["a.c", "--guess", "rows=1"], "row-length")
        self.refuses(["a.c", "--guess", "branch-rate=2"], "between 0 and 1")
        self.refuses(["a.c", "--device", "h100"], "h100-sxm")

    def test_a_threshold_moves_the_judgement_and_not_the_time(self) -> None:
        usual, moved = (self.estimate(self.LOOP, *LARGE, *more) for more in (NONE, ["--threshold", "launch=0.1%"]))
        self.assertEqual((usual["bound_by"], moved["bound_by"]), ("dram", "launch"))
        self.assertEqual(usual["total_s"], moved["total_s"])

    def test_a_gpu_is_chosen_by_its_pci_address(self) -> None:
        for address, device in [("0000:01:00.0", "0x2206"), ("0000:02:00.0", "0x1eb8")]:
            for name, value in [("class", "0x030000"), ("vendor", "0x10de"), ("device", device)]:
                self.write(f"sys/bus/pci/devices/{address}/{name}", value + "\n")
        self.environment["OFFLOAD_SYSFS"] = str(self.folder / "sys")
        self.assertRegex(self.tool("devices", "--detect").stdout, r"0000:01:00.0 +10de:2206 +rtx-3080")
        self.assertEqual(self.estimate(self.LOOP, "--device", "02:00.0")["device"], "t4")
        self.refuses(["a.c", "--device", "auto"], "rtx-3080", "t4")

    def test_calibrated_files_are_accepted(self) -> None:
        self.tool("calibrate", "-o", "mine.yaml")
        [host] = json.loads(self.tool("devices", "mine.yaml", "--format", "json").stdout)["devices"]
        self.assertEqual((host["name"], host["figures"]["memory.bandwidth"]["kind"]), ("mine", "measured"))
        gpu = str(ROOT / "test/timing/ceilings/calibrate-gpu.yaml")
        self.assertNear(self.kernel(self.LOOP, *LARGE, "--device", gpu, "--host", "mine.yaml"),
                        self.kernel(self.LOOP, *LARGE))


if __name__ == "__main__":
    main()
