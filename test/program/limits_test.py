#!/usr/bin/env python3
"""Code past the evaluator's limits gets an answer that says so."""
from typing import Any

from harness import ToolTest, main


class Limits(ToolTest):
    def outermost(self, source: str, *arguments: str) -> Any:
        self.write("a.c", source)
        return self.report("--function", "f", *arguments, "a.c", "--", "-fbracket-depth=1000")["regions"][0]

    def assert_refused(self, region: Any) -> None:
        self.assertEqual(region["bytes_out"]["bound"], "unknown")
        self.assertIn("limit", str(region["bytes_out"]["reasons"]))

    def test_200_nested_loops(self) -> None:
        heads = "".join(f"for (int i{k} = 0; i{k} < 2; ++i{k})\n" for k in range(200))
        self.assert_refused(self.outermost(f"void f(float *x) {{\n{heads} x[i199] = 0;\n}}\n"))

    def test_a_call_tree_that_doubles_60_times(self) -> None:
        calls = "".join(f"void g{k + 1}(float *x) {{ g{k}(x); g{k}(x + 1); }}\n" for k in range(60))
        self.assert_refused(self.outermost(f"void g0(float *x) {{ *x = 0; }}\n{calls}"
                                           "void f(float *x) { for (int i = 0; i < 9; ++i) g60(x + i); }\n"))

    def test_a_function_of_100000_statements(self) -> None:
        region = self.outermost("float f(float *x, float s) {\n" + "s = s * s + 1;\n" * 100000
                                + "for (int i = 0; i < 9; ++i) x[i] = s;\nreturn s;\n}\n")
        self.assertEqual(region["bytes_out"]["value"], 36)

    def test_sizes_past_64_bits(self) -> None:
        region = self.outermost("void f(long n, double (*x)[n][n]) {\n for (long i = 0; i < n; ++i)\n"
                                "  for (long j = 0; j < n; ++j)\n   for (long k = 0; k < n; ++k) x[i][j][k] = 0;\n}\n",
                                "--param", f"n={2 ** 22}")
        self.assertEqual((region["bytes_out"]["formula"], region["bytes_out"]["value"]), ("8*n*n*n", 2 ** 69))


if __name__ == "__main__":
    main()
