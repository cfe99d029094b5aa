#!/usr/bin/env python3
"""Several files as one program."""
import itertools
import re
from typing import Any

from harness import SCALE, ToolTest, main

MAIN = "void scale(int n, float *x);\nfloat x[1000];\nint main(void) {{ scale({}, x); }}\n"


class WholePrograms(ToolTest):
    def analyse(self, files: dict[str, str], *arguments: str) -> Any:
        for name, text in files.items():
            self.write(name, text)
        return self.report(*arguments, *(name for name in files if not name.endswith(".h")), "--")["regions"]

    def test_a_helper_gives_the_same_from_a_header_and_from_another_file(self) -> None:
        helper = "float at(const float *x, int i) { return x[2 * i] + 1; }\n"
        loop = "void f(const float *x, float *y) { for (int i = 0; i < 9; ++i) y[i] = at(x, i); }\n"
        [here] = self.analyse({"at.h": helper, "a.c": '#include "at.h"\n' + loop})
        [there] = self.analyse({"at.c": helper, "a.c": "float at(const float *, int);\n" + loop})
        self.assertEqual((here["bytes_in"]["value"], here["flops"]["value"]), (36, 9))
        for figure in ("bytes_in", "bytes_out", "flops", "parallelism"):
            self.assertEqual(here[figure], there[figure])

    def test_a_size_comes_from_another_file_and_says_so(self) -> None:
        [region] = self.analyse({"scale.c": SCALE, "main.c": MAIN.format(250)})
        self.assertEqual((region["bytes_in"]["value"], region["bytes_in"]["formula"]), (1000, "4*n"))
        self.assertIn("main.c", str(region["sizes"]))

    def test_a_region_in_a_header_is_reported_once_at_its_largest(self) -> None:
        user = '#include "scale.h"\nvoid {}(float *x) {{ scale({}, x); }}\n'
        regions = self.analyse({"scale.h": "static inline " + SCALE,
                                "a.c": user.format("a", 10), "b.c": user.format("b", 30)})
        self.assertEqual([region["bytes_in"]["value"] for region in regions], [120])

    def test_statics_that_share_a_name_stay_apart(self) -> None:
        source = "static int count(void) {{ return {}; }}\nstatic " + SCALE.replace("{", "{{").replace("}", "}}")
        source += "void {}(float *x) {{ scale(count(), x); }}\n"
        regions = self.analyse({"a/util.c": source.format(3, "a"), "b/util.c": source.format(5, "b")})
        self.assertEqual([(region["id"], region["bytes_in"]["value"]) for region in regions],
                         [("scale/0", 12), ("scale#2/0", 20)])

    def test_each_main_calls_the_definition_beside_it(self) -> None:
        regions = self.analyse({"a/main.c": MAIN.format(10), "a/scale.c": SCALE,
                                "b/main.c": MAIN.format(20), "b/scale.c": SCALE.replace("++i", "i += 4")})
        self.assertEqual([region["bytes_in"]["value"] for region in regions], [40, 20])

    def test_a_call_with_two_equally_near_definitions_is_not_guessed(self) -> None:
        user = "void scale(int, float *);\nvoid f(float *x) { for (int t = 0; t < 2; ++t) scale(9, x); }\n"
        regions = self.analyse({"f.c": user, "one.c": SCALE, "two.c": SCALE.replace("++i", "i += 2")},
                               "--function", "f")
        self.assertEqual(regions[0]["bytes_in"]["bound"], "unknown")

    def test_a_global_that_another_file_changes_is_no_constant(self) -> None:
        loop = "int n = 10;\nvoid f(float *x) { for (int i = 0; i < n; ++i) x[i] = 0; }\n"
        [fixed] = self.analyse({"f.c": loop})
        [free] = self.analyse({"f.c": loop, "set.c": "extern int n;\nvoid set(int to) { n = to; }\n"})
        self.assertEqual((fixed["bytes_out"]["value"], free["bytes_out"]["value"]), (40, None))

    def test_a_global_that_a_constructor_changes_before_main_is_no_constant(self) -> None:
        [region] = self.analyse({"a.cpp": "int n = 10;\nstruct Doubler { Doubler() { n *= 2; } } doubler;\n"
                                          "float x[99];\nint main() { for (int i = 0; i < n; ++i) x[i] = 1; }\n"})
        self.assertEqual((region["bytes_out"]["formula"], region["bytes_out"]["value"]), ("4*n", None))

    def test_the_edges_of_a_grid_get_short_formulas(self) -> None:
        self.write("a.c", """double a[100][100], u[13][13][13][5];
            void edges(int n, int m) { for (int j = 0; j < n; ++j) { a[0][j] = a[1][j]; a[m - 1][j] = a[m - 2][j]; } }
            void face(int n, int m) { for (int j = 1; j <= m; ++j) for (int i = 1; i <= n; ++i) u[1][j][i][0] = 1; }
            void flat(int n, int m) { double *p = &a[3][0]; for (int k = 0; k < n; ++k) p[k] = a[0][0]; }""")
        edges, face, _, flat = self.report("a.c", "--")["regions"]
        self.assertEqual([edges["bytes_in"]["formula"], edges["bytes_out"]["formula"]], ["16*n", "16*n"])
        self.assertEqual([each["text"] for each in edges["assumptions"]], ["n <= 100"])
        self.assertEqual(face["bytes_out"]["formula"], "8*m*n")
        self.assertNotIn("n <= 100", [each["text"] for each in flat.get("assumptions", [])])

    def test_a_formula_holds_whichever_of_two_loops_is_the_longer(self) -> None:
        self.write("a.c", """double a[900][900];
            void f(int n, int m, int rows, int last) {
              for (int k = 0; k < 3; ++k) {
                for (int i = 1; i <= m; ++i) a[0][i] = a[last + 1][i] = 0;
                for (int i = 1; i <= n - 2; ++i) for (int j = 1; j <= rows - 2; ++j) a[j][i] = 1;
              }
            }""")
        formula = self.report("a.c", "--")["regions"][0]["bytes_out"]["formula"]
        formula = re.sub(r"\(([^()?]*)\?([^:]*): 0\)", r"(\1) * (\2)", formula).replace("&&", "and")
        for n, m, rows, last in itertools.product([100, 200], [50, 150, 250], [100, 200], [50, 98, 150]):
            written = {(j, i) for j in (0, last + 1) for i in range(1, m + 1)}
            written |= set(itertools.product(range(1, rows - 1), range(1, n - 1)))
            self.assertEqual(eval(formula, {"n": n, "m": m, "rows": rows, "last": last}), 8 * len(written), formula)

    def test_a_formula_keeps_a_flag_that_has_no_value(self) -> None:
        [region] = self.analyse({"a.c": "void f(int n, int mode, float *x) {\n"
                                        "  for (int i = 0; i < n; ++i) if (mode == 0) x[i] = 1;\n}\n"})
        self.assertEqual(region["bytes_out"]["formula"], "4*(mode == 0 ? n : 0)")

    def test_a_size_read_from_a_file_keeps_its_name(self) -> None:
        [region] = self.analyse({"a.c": '#include <stdio.h>\nfloat x[99];\nint main(void) {\n  int cells;\n'
                                        '  scanf("%d", &cells);\n  for (int i = 0; i < cells; ++i) x[i] = 0;\n}\n'})
        self.assertEqual((region["bytes_out"]["formula"], region["bytes_out"]["value"]), ("4*cells", None))

    def test_two_sizes_do_not_take_the_name_of_one_parameter(self) -> None:
        *_, region = self.analyse({"a.cpp": """#include <cstdlib>
            int rows = 10, columns = 20;
            float a[1000000];
            void fill(int n, int m) { for (int i = 0; i < n * m; ++i) a[i] = 0; }
            template <class... Each> void pass(Each... sizes) { fill(sizes...); }
            int main(int argc, char **argv) {
              for (int i = 1; i < argc; ++i)
                if (*argv[i] == '-') rows = atoi(argv[++i]); else columns = atoi(argv[i]);
              for (int t = 0; t < 3; ++t) pass(rows, columns);
            }"""})
        self.assertEqual(region["bytes_out"]["formula"], "4*columns*rows")

    def test_a_call_with_no_body_proves_no_dependence(self) -> None:
        for update, expected in [("hidden(&s);", "unknown"), ("s = s * s + 1; hidden(0);", "serial")]:
            [region] = self.analyse({"a.c": "void hidden(int *);\nvoid f(float *x) {\n  int s = 2;\n"
                                            f"  for (int i = 0; i < 99; ++i) {{ x[i] = s; {update} }}\n}}\n"})
            self.assertEqual(region["parallelism"], expected)

    def test_blockers_are_named_with_their_lines(self) -> None:
        [region] = self.analyse({"a.cpp": '#include <cstdio>\nvoid hidden(int);\nvoid f(float **x) {\n'
                                          '  for (int i = 0; i < 9; ++i) {\n    std::printf("%d", i);\n'
                                          '    x[i] = new float;\n    if (!x[0]) throw 1;\n    hidden(i);\n  }\n}\n'})
        self.assertEqual([(blocker["line"], blocker["text"].split()[0]) for blocker in region["blockers"]],
                         [(5, "does"), (6, "allocates"), (7, "throws"), (8, "calls")])


if __name__ == "__main__":
    main()
