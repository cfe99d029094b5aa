#!/usr/bin/env python3
"""`rewrite` makes ports that run, refuses what is not safe, and leaves the originals alone."""
from harness import ROOT, SCALE, Run, main, require_offload_runtime
from ports import ORACLE, PortTest

PROGRAMS = ROOT / "test/plan/programs"
KERNEL = "#pragma omp target teams distribute parallel for"


class Ports(PortTest):
    def port_of(self, name: str) -> str:
        return self.check_port(name, (PROGRAMS / name).read_text())

    def test_a_time_loop_keeps_its_data_and_fetches_what_it_prints(self) -> None:
        text = self.check_port("heat.c", (ROOT / "examples/heat/heat.c").read_text(), "50", "120")
        self.assertIn("reduction(max: change)", text)
        self.assertIn("#pragma omp target update from(u[1:1])", text)

    def test_swapped_buffers_and_an_existing_directive(self) -> None:
        text = self.port_of("swap.c")
        self.assertIn("a[0:N*N]", text)
        self.assertIn("collapse(2)", text)
        self.assertNotIn("#pragma omp parallel", text)

    def test_a_small_macro_can_be_changed_after_the_port(self) -> None:
        source = """#include <stdio.h>
#include <stdlib.h>
#define LOG 4
#define DIM 3
int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  int *a = malloc(sizeof(int) * DIM * n), *k = malloc(sizeof(int) * DIM * n);
  int *table = calloc(1 << LOG, sizeof(int));
  for (int i = 0; i < DIM * n; ++i) { k[i] = rand() % (1 << LOG); table[k[i]] = rand(); }
  for (int i = 0; i < n; ++i)
    for (int d = 0; d < DIM; ++d) a[DIM * i + d] = table[k[DIM * i + d]];
  printf("%d\\n", a[DIM * n - 1]);
}
"""
        self.write("a.c", source)
        self.tool("rewrite", "--all", "--argv", "50", "a.c", "-o", "port", "--")
        text = (self.folder / "port/a.c").read_text()
        self.assertIn(KERNEL, text)
        for name, code in (("a.c", source), ("b.c", text)):
            self.write(name, code.replace("LOG 4", "LOG 9").replace("DIM 3", "DIM 5"))
        self.assertEqual(self.execute(ORACLE, "--json", "b.c", "--", "--", "50").stderr,
                         self.run_plain(self.folder / "a.c", "50"))

    def test_a_section_with_too_many_cases_to_write_is_given_up(self) -> None:
        lengths = [f"m{k}" for k in range(40)]
        loops = "".join(f"for (int j = 0; j < {length}; ++j) a[i] += b[j];\n" for length in lengths)
        self.write("a.c", f"void f(int n, double *restrict a, double *restrict b, int {', int '.join(lengths)}) {{\n"
                          f"for (int i = 0; i < n; ++i) {{\n{loops}}}\n}}\n")
        said = self.tool("rewrite", "--all", "--diff", "a.c", "--").stderr
        self.assertIn("a.c:3: offloaded", said)
        self.assertNotIn("a.c:2: offloaded", said)

    def test_vectors_and_members(self) -> None:
        self.assertEqual(self.port_of("members.cpp").count(KERNEL), 3)
        self.assertEqual(self.run_plain(self.folder / "port/members.cpp"), self.run_plain(self.folder / "members.cpp"))

    def test_accessors_records_and_shared_regions(self) -> None:
        text = self.port_of("accessors.cpp")
        self.assertEqual(text.count(KERNEL), 4)
        self.assertIn("firstprivate(step)", text)
        self.assertNotIn("omp for", text)

    def test_callees_structs_and_atomics(self) -> None:
        text = self.check_port("calls.c", (PROGRAMS / "calls.c").read_text(), tidy=False)
        self.assertEqual(text.count(KERNEL), 6)
        self.assertIn("#pragma omp declare target\nstatic double square", text)
        self.assertIn("#pragma omp atomic", text)


class SparedCopies(PortTest):
    FILL = "for (int i = 0; i < N; ++i) a[i] = i + t;"
    SWEEP = "for (int i = 1; i < N; ++i) a[i] += a[i - 1] % 7;"
    REFILL = "for (int i = 0, x = t; i < N; ++i) a[i] = x = x * 5 % 11;"
    SUM = "for (int i = 0; i < N; ++i) s += a[i];"
    PRINT = 'for (int i = 0; i < N; ++i) printf("%ld\\n", a[i]);'

    def port_of(self, *statements: str, tidy: bool = True) -> str:
        body = "\n".join(statements)
        return self.check_port("a.c", "#include <stdio.h>\n#define N 40\nstatic long a[N], b[N];\n"
                               f"int main(int argc, char **argv) {{\nint t = argc;\nlong s = 0;\n{body}\n"
                               'printf("%ld\\n", s);\n}\n', "1", tidy=tidy)

    def test_what_the_host_has_in_full_is_not_fetched_again(self) -> None:
        text = self.port_of(self.FILL, self.SWEEP, self.SUM, self.PRINT, self.SUM, self.PRINT)
        self.assertEqual(text.count("from(a"), 1)
        self.assertIn("map(alloc: a", text)

    def test_a_part_that_the_host_has_is_not_fetched_again(self) -> None:
        half = 'for (int i = 0; i < N / 2; ++i) printf("%ld\\n", a[i]);'
        self.assertEqual(self.port_of(self.FILL, half, self.SUM, half, self.SUM).count("from(a"), 1)

    def test_a_fetch_under_a_condition_spares_nothing(self) -> None:
        text = self.port_of(self.FILL, f"if (t > 5) {{\n{self.SWEEP}\n}}", self.SUM, self.PRINT)
        self.assertIn("map(from: a", text)

    def test_what_the_host_replaces_is_not_fetched_first(self) -> None:
        text = self.port_of(self.FILL, self.SUM, self.REFILL, self.SUM)
        self.assertEqual((text.count("from(a"), text.count("to(a")), (0, 1))

    def test_a_kernel_that_may_not_run_replaces_nothing(self) -> None:
        maybe = f"for (int k = 2; k < t; ++k) {{\n{self.FILL}\nputs(\"step\");\n}}"
        self.assertIn("to(a", self.port_of(self.FILL, self.SWEEP, maybe, self.SUM, tidy=False))

    def test_an_array_in_a_dead_branch_stays_where_it_is(self) -> None:
        text = self.port_of("for (int i = 0; i < N; ++i) if (N > 99) a[i] = b[i]; else a[i] = i;", self.PRINT)
        self.assertIn("map(alloc: b[0:0])", text)


class ExistingText(PortTest):
    FILL = "for (int i = 0; i < N; ++i) a[i] = i;"

    def program(self, body: str, above: str = "") -> str:
        return (f"#include <stdio.h>\n#define N 40\ndouble a[N];\n{above}int main(int argc, char **argv) {{\n"
                f'double t = 3;\n{body}\nprintf("%g %g\\n", t, a[3]);\n}}\n')

    def diff_of(self, body: str, *flags: str) -> Run:
        self.write("a.c", self.program(body))
        return self.tool("rewrite", "--all", "--diff", "a.c", "--", *flags)

    def test_a_directive_in_a_comment_or_a_string_is_none(self) -> None:
        for text in ("/* was:\n#pragma omp parallel for */", "// was: \\\n#pragma omp parallel for",
                     't = sizeof R"x(")"\n#pragma omp parallel\n)x";'):
            with self.subTest(text):
                port = self.check_port("a.cpp", self.program(f"{text}\n{self.FILL}\n/* print */"))
                self.assertIn(text, port)

    def test_what_only_looks_like_a_comment_hides_no_directive(self) -> None:
        for text in ('t = sizeof "\\"/*";', "t = '\"' + sizeof \"/*\";", "t = 1'000; /* it's */", "// /*"):
            with self.subTest(text):
                port = self.check_port("a.cpp", self.program(f"{text}\n#pragma omp parallel for\n{self.FILL} /**/"))
                self.assertNotIn("omp parallel", port)

    def test_a_comment_may_follow_a_directive(self) -> None:
        port = self.check_port("a.c", self.program(f"#pragma omp parallel for /* a\nb */\n/* fill */\n{self.FILL}"))
        self.assertIn("/* fill */", port)

    def test_only_an_atomic_outside_a_conditional_is_relied_on(self) -> None:
        for atomic in ("#if 0\n#pragma omp atomic\n#endif", "#pragma omp atomic"):
            port = self.check_port("a.c", self.program(f"for (int i = 0; i < N; ++i) {{\n{atomic}\na[i % 4] += 1;\n}}"))
            self.assertEqual((port.count("omp atomic"), port.count("#if")), (1, 0))

    def test_a_firstprivate_variable_keeps_its_value(self) -> None:
        for body in ("t = i; a[i] = t;", "t += i; a[i] = i;"):
            loop = f"#pragma omp parallel for firstprivate(t)\nfor (int i = 0; i < N; ++i) {{ {body} }}"
            self.assertIn(f"{KERNEL} firstprivate(t) map(from: a[0:N])\n", self.diff_of(loop, "-fopenmp").stdout)

    def test_the_last_value_comes_back_where_the_original_s_does(self) -> None:
        loop = "\nfor (int i = 0; i < N; ++i) { t = i; a[i] = t; }"
        for directive in ("#pragma omp parallel for firstprivate(t) lastprivate(t)",
                          "#if 0\n#pragma omp parallel for firstprivate(t)\n#endif"):
            self.assertIn("simd lastprivate(t)", self.diff_of(directive + loop, "-fopenmp").stdout)

    def test_copies_that_a_port_would_lose_keep_the_loop_on_the_host(self) -> None:
        for reason, body in {
            "own copy of 'a'": f"#pragma omp parallel for firstprivate(a)\n{self.FILL}",
            "default(firstprivate)": f"#pragma omp parallel for default(firstprivate) shared(a)\n{self.FILL}",
        }.items():
            self.assertIn(reason, self.diff_of(body, "-fopenmp").stderr)

    def test_an_inner_loop_s_private_variable_is_not_merged_with_the_outer_one(self) -> None:
        nest = ("for (int i = 0; i < 4; ++i) {\n#pragma omp simd private(t)\n"
                "for (int j = 1; j < 10; ++j) { t = j; a[10 * i + j] = t; }\na[10 * i] = FIRST;\n}")
        self.assertIn(" 4 launches", self.diff_of(nest.replace("FIRST", "t"), "-fopenmp").stderr)

    def test_a_region_s_shared_variable_may_be_reduced_into(self) -> None:
        run = self.diff_of("long double s = 0;\n#pragma omp parallel default(none) shared(a, s)\n{\n"
                           f"#pragma omp for\n{self.FILL}\n#pragma omp for reduction(+: s)\n"
                           "for (int i = 0; i < N; ++i) s += a[i];\n}\nt = s;", "-fopenmp")
        self.assertIn(KERNEL, run.stdout)
        self.assertIn("+#pragma omp parallel for reduction(+: s)\n", run.stdout)

    def test_a_sum_into_a_global_that_a_callee_reads(self) -> None:
        port = self.check_port("a.c", self.program(
            f"{self.FILL}\ntotal = 5;\nfor (int i = 0; i < N; ++i) total += a[i];\nt = total;\n"
            "for (int i = 0; i < N; ++i) a[i] = share(a[i]);",
            above="double total;\ndouble share(double x) { if (x < 0) x = -x; return x / total; }\n"), tidy=False)
        self.assertEqual(port.count(KERNEL), 3)

    def test_a_local_is_kept_from_the_next_case(self) -> None:
        self.write("a.cpp", self.program(
            "std::vector<double> v(N);\nswitch (argc) {\ncase 1:\nt = 1;\nfor (int i = 0; i < N; ++i) v[i] = i;\n"
            "break;\ndefault:\nt = 2;\n}\nt += v[7];", above="#include <vector>\n"))
        self.assertIn("offloaded", self.tool("rewrite", "--all", "a.cpp", "-o", "port", "--").stdout)
        self.assertEqual(self.run_plain(self.folder / "port/a.cpp"), "8 0\n")


class Refusals(PortTest):
    def test_what_is_not_safe_stays_with_its_reason(self) -> None:
        cases = {
            "the same element": "for (int i = 1; i < n; ++i) x[i] = x[i - 1];",
            "has no body": "for (int i = 0; i < n; ++i) x[i] = outside(i);",
            "holds addresses": "for (int i = 0; i < n; ++i) rows[i][0] = 1;",
            "changes 'k'": "int k = 0; for (int i = 0; i < n; i += 2) x[k++] = 1;",
            "changes its counter": "for (int i = 0; i < n; ++i) x[i++] = 1;",
            "counter 'i' is used": "int i; for (i = 0; i < n; i += 2) x[i] = 1; x[0] = i;",
            "extents are not known": "for (int i = 0; i < n; ++i) x[i] = y[(int)x[i]];",
            "does not count from a start": "EACH(i) x[i] = 1;",
            "inside 'omp sections'": "\n#pragma omp sections\n{ for (int i = 0; i < n; ++i) x[i] = 1; }",
        }
        self.write("a.c", "#define EACH(i) for (int i = 0; i < n; ++i) if (i > 2)\nfloat outside(int);\n" + "".join(
            f"void f{number}(int n, float *x, float *y, float **rows) {{ {body} }}\n"
            for number, body in enumerate(cases.values())))
        run = self.tool("rewrite", "--all", "--diff", "a.c", "--")
        self.assertEqual(run.stdout, "")
        for reason in cases:
            self.assertIn(reason, run.stderr)

    def test_one_call_with_overlapping_arrays_is_enough(self) -> None:
        shift = "static void shift(int n, float *x, float *y) { for (int i = 0; i < n; ++i) x[i] = y[i]; }\n"
        self.write("apart.c", shift + "void f(float *a, float *b) { shift(9, a + 1, b); }")
        self.write("joined.c", shift + "void f(float *a, float *b) { shift(9, a, b); shift(9, a + 1, a); }")
        apart = self.tool("rewrite", "--all", "--diff", "apart.c", "--")
        self.assertIn(KERNEL, apart.stdout)
        self.assertIn("OFFLOAD_APART(", apart.stdout)
        self.assertEqual(self.tool("rewrite", "--all", "--diff", "joined.c", "--").stdout, "")


class Spelling(PortTest):
    def test_a_product_of_ints_is_taken_as_long(self) -> None:
        self.write("a.c", "void fill(int n, int m, char *x) {\nfor (long i = 0; i < (long)n * m; ++i) x[i] = 1;\n}\n")
        self.assertRegex(self.tool("rewrite", "--all", "--diff", "a.c", "--").stdout, r"x\[0:\(long\)[nm]\*[nm]\]")

    def test_no_part_of_a_bound_wraps_as_an_unsigned_int(self) -> None:
        self.write("a.c", "void fill(unsigned n, char *x) {\nfor (unsigned i = 2; i < n; ++i) x[i] = 1;\n}\n")
        self.assertIn("(long)n - 2", self.tool("rewrite", "--all", "--diff", "a.c", "--").stdout)


class DormantThreads(PortTest):
    def test_a_team_with_settings_of_its_own_is_not_woken(self) -> None:
        self.write("a.c", "#include <stdlib.h>\nstatic int a[99];\nint main(void) {\n#pragma omp parallel\n{\n"
                          "#ifdef THREADS\nunsigned seed = 1;\na[0] = rand_r(&seed);\n#else\na[0] += rand();\n"
                          "#endif\n}\nfor (int i = 1; i < 99; ++i) a[i] = i;\nreturn a[9];\n}\n")
        self.assertIn("starts the threads at line", self.tool("rewrite", "--all", "a.c", "-o", "port", "--").stdout)


class Verification(PortTest):
    def test_it_gives_the_measured_copies_beside_the_plan_s(self) -> None:
        said = self.tool("rewrite", "--all", "--verify", "--argv", "50 3", ROOT / "examples/heat/heat.c",
                         "-o", "port", "--").stdout
        self.assertIn("424 bytes in, 432 bytes out, 6 launches", said)
        self.assertIn("measured: in 424 bytes, out 432 bytes, launches 6", said)

    def test_a_port_that_prints_something_else_is_not_written(self) -> None:
        self.write("a.c", "#include <stdio.h>\nint a[9];\nint main(void) {\n"
                          'for (int i = 0; i < 9; ++i) a[i] = i;\nprintf("%d at line %d\\n", a[3], __LINE__);\n}\n')
        self.refuses(["rewrite", "--all", "--verify", "a.c", "-o", "port", "--"], "3 at line 5", "nothing was written")
        self.assertFalse((self.folder / "port").exists())

    def write_printer(self, *formats: str) -> None:
        """A directive moves the calls down, so each format gets another number in the port."""
        self.write("a.c", "#include <stdio.h>\nint a[9];\nint main(void) {\nfor (int i = 0; i < 9; ++i) a[i] = i;\n"
                          + "".join(f'printf("{text}\\n", __LINE__);\n' for text in formats) + "return a[0];\n}\n")

    def test_times_and_rates_may_differ(self) -> None:
        self.write_printer("%d.0 s, set-up", "loss 2.5 (took %d ms)", "Triad %d (MB/s)", "Mon Jan 4 10:20:%02d")
        self.assertIn("verified", self.tool("rewrite", "--all", "--verify", "a.c", "-o", "port", "--").stdout)

    def test_a_result_beside_a_time_is_compared(self) -> None:
        self.write_printer("loss %d (took 40 ms)")
        self.refuses(["rewrite", "--all", "--verify", "a.c", "-o", "port", "--"], "loss 5", "nothing was written")

    def test_it_needs_an_edit(self) -> None:
        self.write("a.c", SCALE)
        self.refuses(["--verify", "a.c", "--"], "--fix")


class Files(PortTest):
    def test_a_port_that_was_edited_is_only_replaced_by_force(self) -> None:
        self.write("a.c", SCALE)
        command = ["rewrite", "--all", "a.c", "-o", "port"]
        self.tool(*command, "--")
        self.tool(*command, "--")
        edited = self.write("port/a.c", "// by hand\n")
        self.refuses([*command, "--"], "--force")
        self.assertEqual(edited.read_text(), "// by hand\n")
        self.tool(*command, "--force", "--")
        self.assertIn(KERNEL, edited.read_text())

    def test_a_caller_that_only_the_database_names_is_read(self) -> None:
        self.write("shift.c", "void shift(int n, int *x, int *y) { for (int i = 0; i < n; ++i) x[i] = y[i]; }\n")
        self.write("main.c", "void shift(int, int *, int *);\nint a[9];\n"
                             "int main(void) { shift(8, a + 1, a); return a[8]; }\n")
        self.write_database({"shift.c": "cc -c shift.c", "main.c": "cc -c main.c"})
        self.assertEqual(self.tool("rewrite", "--all", "--diff", "-p", "build", "shift.c").stdout, "")

    def test_a_loop_that_does_not_pay_is_only_taken_with_all(self) -> None:
        self.write("a.c", SCALE)
        self.assertIn("too small", self.tool("rewrite", "--param", "n=10", "a.c", "-o", "port", "--").stdout)
        self.assertEqual((self.folder / "port/a.c").read_text(), SCALE)

    def test_line_endings_and_the_byte_order_mark_are_kept(self) -> None:
        self.write("a.c", ("\ufeff" + SCALE).replace("\n", "\r\n"))
        self.tool("rewrite", "--all", "a.c", "-o", "port", "--")
        expected = "\ufeff" + SCALE.replace("  for", f"  {KERNEL} simd map(tofrom: x[0:n])\n  for")
        self.assertEqual((self.folder / "port/a.c").read_bytes(), expected.replace("\n", "\r\n").encode())

    def test_the_patch_gives_the_copy(self) -> None:
        source = self.write("two words.c", (PROGRAMS / "calls.c").read_text().rstrip())
        self.tool("rewrite", "--all", source.name, "-o", "port", "--")
        self.write("patch", self.tool("rewrite", "--all", "--diff", source.name, "--").stdout)
        self.execute("git", "apply", "patch")
        self.assertEqual(source.read_text(), (self.folder / "port" / source.name).read_text())

    def test_the_patch_can_go_to_a_file(self) -> None:
        self.write("a.c", SCALE)
        self.assertEqual(self.tool("rewrite", "--all", "--diff", "a.c", "-o", "patch", "--").stdout, "")
        self.assertIn(KERNEL, (self.folder / "patch").read_text())

    def test_with_every_file_excluded_there_is_nothing_to_write(self) -> None:
        self.write("a.c", SCALE)
        self.refuses(["rewrite", "--exclude", "a.c", "a.c", "-o", "port", "--"], "no file to rewrite")

    def test_the_originals_are_never_replaced(self) -> None:
        source = self.write("a.c", SCALE)
        (self.folder / "here").symlink_to(".")
        self.refuses(["rewrite", "--all", "a.c", "-o", "here", "--"], "would replace the original")
        self.refuses(["rewrite", "a.c", "--"], "-o FOLDER")
        self.assertEqual(source.read_text(), SCALE)


if __name__ == "__main__":
    require_offload_runtime()
    main()
