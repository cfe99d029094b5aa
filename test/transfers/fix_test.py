#!/usr/bin/env python3
"""--fix: what it writes, and what it leaves alone. In a source, {{old|new}} marks a change."""
import re

from harness import TOOL, ToolTest, main

CHANGE = re.compile(r"\{\{(.*?)\|(.*?)\}\}", re.S)
COPY = """\
void copy(int n, const float *x, float *restrict y) {
  #pragma omp target map(to: x[0:n]) map({{tofrom|from}}: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] = x[i];
}
"""
FILL = """\
void fill(int n, int m, float *y) {
  #pragma omp target map({{tofrom|from}}: y[0:n])
  for (int i = 0; i < m; ++i)
    y[i] = 1;
}
"""
TIME_LOOP = """\
void cool(int n, int steps, const double *loss, double *heat) {
\t{{|#pragma omp target data map(to: loss[0:n]) map(tofrom: heat[0:n])
\t}}for (int t = 0; t < steps; ++t) {
\t\t#pragma omp target map(to: loss[0:n]) map(tofrom: heat[0:n])
\t\tfor (int i = 0; i < n; ++i)
\t\t\theat[i] -= loss[i];
\t}
}
"""


class Fix(ToolTest):
    def check(self, source: str, flag: str = "-fopenmp") -> None:
        path = self.write("a.c", CHANGE.sub(r"\1", source))
        for _ in range(2):
            self.tool("--fix", "a.c", "--", flag)
            self.assertEqual(path.read_bytes().decode(), CHANGE.sub(r"\2", source))

    def reports_but_leaves(self, finding: str, source: str) -> None:
        self.check(source)
        self.assertIn(finding, [found["name"] for found in self.report("a.c", "--", "-fopenmp")["findings"]])

    def test_no_conditional_is_written_into_a_data_region(self) -> None:
        """Clang 22 miscompiles one there."""
        plain = CHANGE.sub(r"\1", TIME_LOOP)
        self.reports_but_leaves("round-trip", plain.replace("[0:n]", "[0:n > 1 ? n : 1]"))
        self.reports_but_leaves("round-trip", "#define MAX(a, b) ((a) > (b) ? (a) : (b))\n"
                                + plain.replace("[0:n]", "[0:MAX(n, 1)]"))

    def test_a_map_type(self) -> None:
        self.check(COPY)

    def test_an_item_leaves_its_clause(self) -> None:
        self.check(COPY.replace("map(to: x[0:n]) map({{tofrom|from}}: y[0:n])",
                                "{{map(x[0:n], y[0:n])|map(from: y[0:n]) map(to: x[0:n])}} // both"))

    def test_spacing_and_modifiers_stay(self) -> None:
        self.check(COPY.replace("map({{tofrom|from}}: y[0:n])", "\\\n    map ( always,{{tofrom|from}}:y[:n] )"))

    def test_implicit_maps_get_clauses_before_a_comment(self) -> None:
        self.check("""\
float x[512], y[512];
void copy(void) {
  #pragma omp target{{| map(to: x) map(from: y)}} /* all of it */
  for (int i = 0; i < 512; ++i)
    y[i] = x[i];
}
""")

    def test_a_section_shrinks_in_the_programs_names(self) -> None:
        self.check("""\
void first_row(int rows, int cols, const float *table, float *restrict row) {
  #pragma omp target map(to: table[0:{{rows * cols|cols}}]) map(from: row[0:cols])
  for (int c = 0; c < cols; ++c)
    row[c] = table[c];
}
""")

    def test_both_ends_of_a_mapping_shrink_together(self) -> None:
        self.check("""\
void halve(int n, float *x) {
  #pragma omp target enter data map(to: x[0:{{4 * n|n}}])
  #pragma omp target
  for (int i = 0; i < n; ++i)
    x[i] /= 2;
  #pragma omp target exit data map(from: x[0:{{4 * n|n}}])
}
""")

    def test_a_section_grows(self) -> None:
        self.check(COPY.replace("x[0:n]", "x[0:{{n|n + 1}}]").replace("= x[i]", "= x[i + 1] - x[i]"))

    def test_missing_maps(self) -> None:
        self.check("""\
#include <stdlib.h>
#define ITEMS 600
double total(void) {
  double *x = calloc(ITEMS, sizeof(double)), sum = 0;
  #pragma omp target{{| map(to: x[0:ITEMS]) map(tofrom: sum)}}
  for (int i = 0; i < ITEMS; ++i)
    sum += x[i];
  return sum;
}
""")

    def test_a_missing_copy_in(self) -> None:
        self.check(COPY.replace("{{tofrom|from}}", "{{from|tofrom}}").replace("] = x", "] += x"))

    def test_one_data_region_is_hoisted_for_all_arrays(self) -> None:
        self.check(TIME_LOOP)

    def test_one_fix_opens_the_next(self) -> None:
        self.check(TIME_LOOP.replace("\t\t#pragma omp target map(to:", "\t\t#pragma omp target map({{tofrom|to}}:"))

    def test_line_endings_and_a_byte_order_mark_stay(self) -> None:
        self.check("\ufeff// é\r\n" + TIME_LOOP.replace("\n", "\r\n").rstrip())

    def test_openacc(self) -> None:
        self.check("""\
void sweep(int n, int steps, const float *rhs, float *x) {
  {{|#pragma acc data copyin(rhs[0:n]) copy(x[0:n])
  }}for (int t = 0; t < steps; ++t) {
    #pragma acc parallel loop {{copy|copyin}}(rhs[0:n]) copy(x[0:n])
    for (int i = 0; i < n; ++i)
      x[i] += rhs[i];
  }
}
""", "-fopenacc")

    def test_a_loop_that_is_left_by_return_gets_no_data_region(self) -> None:
        self.reports_but_leaves("transfer-in-loop", CHANGE.sub(r"\1", TIME_LOOP).replace(
            "\t}\n}", "\t\tif (t > 1000)\n\t\t\treturn;\n\t}\n}"))

    def test_a_size_that_is_declared_in_the_loop_is_not_hoisted(self) -> None:
        self.reports_but_leaves("transfer-in-loop", CHANGE.sub(r"\1", TIME_LOOP).replace("0:n", "0:m").replace(
            "++t) {\n", "++t) {\n\t\tint m = n;\n"))

    def test_macros_are_left_alone(self) -> None:
        self.reports_but_leaves("unneeded-copy-in", CHANGE.sub(r"\1", COPY).replace(
            "#pragma omp target map(to: x[0:n]) map(tofrom: y[0:n])", "OFFLOAD").replace(
            "void", '#define OFFLOAD _Pragma("omp target map(to: x[0:n]) map(tofrom: y[0:n])")\nvoid'))
        self.reports_but_leaves("unneeded-copy-in", "#define BOTH tofrom\n" + COPY.replace("{{tofrom|from}}", "BOTH"))

    def test_a_clause_that_one_caller_needs_stays(self) -> None:
        self.check("""\
static void fill(int n, int step, float *y) {
  #pragma omp target map(tofrom: y[0:n])
  for (int i = 0; i < n; i += step)
    y[i] = 1;
}
void all(float *y) { fill(100, 1, y); }
void some(float *y) { fill(100, 2, y); }
""")

    def test_a_caller_that_is_not_seen_may_pass_one_array_twice(self) -> None:
        self.reports_but_leaves("unneeded-copy-in", CHANGE.sub(r"\1", COPY).replace("restrict ", ""))

    def test_a_callee_s_restrict_says_nothing_of_its_caller_s_arrays(self) -> None:
        source = CHANGE.sub(r"\1", COPY).replace("restrict ", "").replace("y[i] = x[i]", "set(y, i, x[i])")
        self.reports_but_leaves("unneeded-copy-in",
                                "static void set(float *restrict y, int i, float value) { y[i] = value; }\n" + source)

    def test_a_caller_that_is_not_seen_may_pass_other_sizes(self) -> None:
        source = FILL + "int main(void) { static float y[100]; fill(100, 100, y); return y[1]; }\n"
        self.reports_but_leaves("unneeded-copy-in", CHANGE.sub(r"\1", source))
        self.check("static " + source)

    def test_given_sizes_prove_nothing(self) -> None:
        path = self.write("a.c", source := CHANGE.sub(r"\1", FILL))
        run = self.tool("--fix", "--param", "n=9", "--param", "m=9", "a.c", "--", "-fopenmp")
        self.assertIn("left 1 finding", run.stderr)
        self.assertEqual(path.read_text(), source)

    def test_a_macro_that_a_build_can_set_has_no_value(self) -> None:
        source = "static " + FILL + "int main(void) { static float y[100]; fill(100, M, y); return y[1]; }\n"
        self.check("#define M 100\n" + source)
        self.reports_but_leaves("unneeded-copy-in", "#ifndef M\n#define M 100\n#endif\n" + CHANGE.sub(r"\1", source))

    def test_code_that_this_run_or_build_skips_may_read_the_array(self) -> None:
        for reader in ('#ifdef TRACE\nprintf("%g", heat[0]);\n#endif\n', "assert(heat[0] > 0);\n",
                       'if (t > n) { printf("%g", heat[0]); exit(1); }\n'):
            source = ("#define NDEBUG\n#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                      + CHANGE.sub(r"\1", TIME_LOOP).replace("\t}\n}", reader + "\t}\n}"))
            path = self.write("a.c", source)
            self.tool("--fix", "a.c", "--", "-fopenmp")
            self.assertNotRegex(path.read_text(), "target data.*heat")

    def test_a_race_gets_its_clauses(self) -> None:
        self.check("""\
double spread(int n, const double *x) {
  double t, sum = 0;
  #pragma omp parallel for{{| reduction(+: sum) private(t)}}
  for (int i = 0; i < n; ++i) {
    t = x[i] - 1;
    sum += t * t;
  }
  return sum;
}
""")

    def test_a_hard_link_stays(self) -> None:
        other = self.write("other.c", CHANGE.sub(r"\1", COPY))
        (self.folder / "a.c").hardlink_to(other)
        self.tool("--fix", "a.c", "--", "-fopenmp")
        self.assertEqual(other.read_text(), CHANGE.sub(r"\2", COPY))

    def test_a_failure_part_way_names_the_files_that_changed(self) -> None:
        self.write("a.c", CHANGE.sub(r"\1", COPY))
        large = self.write("b.c", source := CHANGE.sub(r"\1", COPY).replace("copy", "other") + "\n" * 5000)
        run = self.execute("bash", "-c", f"trap '' XFSZ; ulimit -f 4; '{TOOL}' --fix --no-cache a.c b.c -- -fopenmp",
                           status=2)
        self.assertRegex(run.stderr, r"cannot write.*b\.c.*fixed already: a\.c")
        self.assertEqual(large.read_text(), source)

    def test_a_link_and_permissions_stay(self) -> None:
        real = self.write("real/a.c", CHANGE.sub(r"\1", COPY))
        real.chmod(0o640)
        (self.folder / "a.c").symlink_to(real)
        self.tool("--fix", "a.c", "--", "-fopenmp")
        self.assertTrue((self.folder / "a.c").is_symlink())
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), (CHANGE.sub(r"\2", COPY), 0o640))

    def test_nothing_is_fixed_while_a_file_does_not_compile(self) -> None:
        path = self.write("a.c", CHANGE.sub(r"\1", COPY))
        self.write("b.c", "int broken(")
        self.assertIn("no fix was applied", self.tool("--fix", "a.c", "b.c", "--", "-fopenmp", status=2).stderr)
        self.assertEqual(path.read_text(), CHANGE.sub(r"\1", COPY))

    def test_the_status_is_that_of_what_remains(self) -> None:
        self.write("a.c", CHANGE.sub(r"\1", COPY))
        self.tool("--fail-on", "unneeded-copy-in", "a.c", "--", "-fopenmp", status=1)
        self.tool("--fix", "--fail-on", "unneeded-copy-in", "a.c", "--", "-fopenmp")


if __name__ == "__main__":
    main()
