#!/usr/bin/env python3
"""Absurd sources get an answer or a reason, and never a wrong figure or a crash."""
import resource
from typing import Any

from harness import SCALE, ToolTest, main


class Limits(ToolTest):
    def outermost(self, source: str, *arguments: str) -> Any:
        self.write("a.c", source)
        regions = self.report("a.c", *arguments)["regions"]
        self.assertLess(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, 4 << 20)  # In KiB.
        return next(region for region in regions if region["function"] in ("top", "scale") and not region["parent"])

    def check_is_sound(self, figure: Any, truth: int) -> None:
        if figure["bound"] == "exact":
            self.assertEqual(figure["value"], truth)
        else:
            self.assertTrue(figure["reasons"])
            self.assertGreaterEqual(truth if figure["value"] is None else figure["value"], truth)

    def test_200_nested_loops(self) -> None:
        loops = "".join(f"for (int i{d} = 0; i{d} < 2; ++i{d})\n" for d in range(200))
        region = self.outermost(f"void top(float *x) {{\n{loops}x[i0 + i199] += 1;\n}}\n")
        self.check_is_sound(region["bytes_in"], 12)
        self.check_is_sound(region["flops"], 2 ** 200)
        self.assertEqual((region.get("blockers"), region["parallelism"]), (None, "unknown"))

    def test_a_call_tree_that_doubles_60_times(self) -> None:
        calls = "".join(f"void f{d + 1}(float *x) {{ f{d}(x); f{d}(x + 1); }}\n" for d in range(60))
        region = self.outermost(f"void f0(float *x) {{ *x += 1; }}\n{calls}"
                                "void top(float *x) { for (int i = 0; i < 4; ++i) f60(x + i); }\n")
        self.check_is_sound(region["bytes_in"], 4 * 64)

    def test_a_function_of_100_000_statements(self) -> None:
        body = "".join(f"x[i + {k}] += 1;\n" for k in range(100_000))
        region = self.outermost(f"void top(float *x) {{ for (int i = 0; i < 2; ++i) {{\n{body}}} }}\n")
        self.check_is_sound(region["bytes_in"], 4 * 100_001)
        self.check_is_sound(region["flops"], 200_000)
        self.assertIn(region["parallelism"], ("serial", "unknown"))

    def test_a_function_past_the_limit_says_so_and_spares_the_others(self) -> None:
        self.write("a.c", SCALE + "void top(float *x) {\n" + "for (int i = 0; i < 9; ++i) x[i] += 1;\n" * 20_000 + "}")
        scale, first, *_ = self.report("a.c", "--param", "n=10")["regions"]
        self.assertEqual((scale["bytes_in"]["value"], first["parallelism"]), (40, "unknown"))
        self.assertIn("more than 50000 statements", str(first["bytes_in"]["reasons"]))

    def test_a_state_that_100_loops_may_each_change(self) -> None:
        stages = "for (int i = 0; i < 4; ++i) { if (x[i] > 1) state = i; if (x[i] < 0) break; }\n" * 100
        self.write("a.c", f"int top(float *x) {{ int state = 0; {stages} return state; }}")
        self.assertEqual(self.bytes_in("a.c"), {"top": 16})

    def test_an_expression_of_20_000_terms(self) -> None:
        terms = " + ".join(["x[i]"] * 20_000)
        region = self.outermost(f"void top(float *x) {{ for (int i = 0; i < 2; ++i) x[i] = {terms}; }}\n")
        self.check_is_sound(region["bytes_in"], 8)

    def test_sizes_past_2_to_the_64(self) -> None:
        region = self.outermost(SCALE.replace("int", "__int128"), "--param", "n=2^70")
        self.check_is_sound(region["bytes_in"], 2 ** 72)


if __name__ == "__main__":
    main()
