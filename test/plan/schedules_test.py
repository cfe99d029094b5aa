#!/usr/bin/env python3
"""A nest in a new order computes the same, at sizes that it was not planned for.

The generated nests have integers only, so no rounding can hide a wrong order.
OFFLOAD_SEEDS=FIRST:COUNT runs other seeds.
"""
import os
import random

from harness import ROOT, TOOL, ToolTest, main, require_offload_runtime

NESTS_IN_PROGRAM = 6
PRELUDE = """\
// tool: rewrite --argv '900 800 1'
// args: {sizes} 8
#include <stdio.h>
#include <stdlib.h>
#define AT(p, i, j) p[((i) + 1) * ld + (j) + 1]
static void show(const unsigned *p, int count) {{
  unsigned h = 0;
  for (int i = 0; i < count; ++i) h = h * 31 + p[i];
  printf("%u\\n", h);
}}
"""


class Nest:
    """Loops over n, m or a triangle, around statements that meet in three matrices and a vector."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.declared = rng.choice(["int ", "", "long "])

    def element(self, counters: str) -> str:
        def subscript(counter: str) -> str:
            return counter + self.rng.choice(["", "", "", "", " - 1", " + 1"])
        row, column = self.rng.sample(counters, 2) if len(counters) > 1 else counters * 2
        if self.rng.random() < 0.15:
            return f"v[{row}]"
        return f"AT({self.rng.choice('aabc')}, {subscript(row)}, {subscript(column)})"

    def statement(self, counters: str) -> str:
        target, value = self.element(counters), f"{self.element(counters)} * 3 + {self.rng.choice(counters)}"
        value = value.replace("AT(a", "AT(d") if self.rng.random() < 0.7 else value
        return self.rng.choice([
            f"{target} += {value};", f"{target} = {target} * 5 + {value};", f"{target} = {value};",
            f"if ({self.element(counters)} % 3) {target} ^= {value};",
            f"{{ const unsigned w = AT(d, {counters[0]}, {counters[-1]}); {target} += w * ({value}); }}"])

    def header(self, counter: str, outer: str) -> str:
        first, limit = self.rng.choice([("0", "n"), ("0", "m"), ("1", "n - 1")] +
                                       [pair for other in outer[-1:] for pair in (("0", other), (other, "m"))])
        if self.rng.random() < 0.15:
            return f"for ({self.declared}{counter} = {limit} - 1; {counter} >= {first}; {counter}--)"
        return f"for ({self.declared}{counter} = {first}; {counter} < {limit}; {counter}++)"

    def loop(self, outer: str) -> str:
        counter = "ijk"[len(outer)]
        inner = outer + counter
        body = [self.statement(inner) if len(inner) == 3 or self.rng.random() < 0.6 else self.loop(inner)
                for _ in range(self.rng.randint(0, 1))]
        if len(inner) == 2 and self.rng.random() < 0.25:
            body.append(f"t = 1;\n{self.header('k', inner)} t = t * 3 + {self.element('ijk')};\n"
                        f"{self.element(inner)} += t;")
        elif len(inner) == 1 and self.rng.random() < 0.15:
            body.append(f"for (int p = 0; p < m; p++) s[p] = {self.element('ip')};\n"
                        f"for (int p = 0; p < m; p++) AT(a, i, p) += s[m - 1 - p];")
        else:
            goes_on = len(inner) == 1 or (len(inner) == 2 and self.rng.random() < 0.6)
            body.append(self.loop(inner) if goes_on else self.statement(inner))
        self.rng.shuffle(body)
        return self.header(counter, outer) + " {\n" + "\n".join(body) + "\n}"


def generate(seed: int) -> str:
    rng = random.Random(seed)
    text = [PRELUDE.format(sizes=f"{rng.randint(5, 9)} {rng.randint(5, 9)}")]
    for number in range(NESTS_IN_PROGRAM):
        text += [f"static void nest{number}(int n, int m) {{", "int i, j, k, ld = 1000, all = 1000 * ld;\nunsigned t;",
                 *(f"unsigned *{name} = (unsigned *)calloc(all, sizeof(unsigned));" for name in "abcdvs"),
                 "for (int e = 0; e < all; ++e) { a[e] = e; b[e] = e % 7; c[e] = 3 * e; d[e] = e % 11; }",
                 Nest(rng).loop(""), "show(a, all); show(b, all); show(c, all); show(v, all);",
                 "free(a); free(b); free(c); free(d); free(v); free(s);\n}"]
    text += ["int main(int argc, char **argv) {\nfor (int less = 0; less < atoi(argv[3]); ++less) {",
             *(f"nest{number}(atoi(argv[1]) - less, atoi(argv[2]) - less / 2 * 3);"
               for number in range(NESTS_IN_PROGRAM)), "}\n}\n"]
    return "\n".join(text)


def generate_steps(seed: int) -> str:
    """A time step of short loops that may be fused, and a short loop around long ones."""
    rng = random.Random(seed)

    def element(written: bool = False) -> str:
        return f"{rng.choice('abc')}[{rng.choice(['i'] * 8 + ['i + 1'] + ['at[i]', '0'] * (not written))}]"

    def statement() -> str:
        target = element(written=True)
        value = f"{element()} * 3 + {rng.choice(['i', 'step', 'total', 'd[i]'])}".replace(target[0] + "[", "d[")
        return rng.choice([f"{target} += {value};", f"{target} = {value};", f"t = {value}; {target} ^= t * t;",
                           f"if (d[i] % 3) {target} = {value};", f"total += {element()};",
                           f"const unsigned own = {value}; {target} -= own;",
                           f"if (d[i] % 2) continue; {target} += 7;",
                           f"{target} += {value}; if (loud) printf(\"%u\\n\", {element()});"])

    def loop() -> str:
        return (rng.choice([""] * 5 + ["if (step != 1) ", "if (total > 5) "]) +
                f"for ({rng.choice(['int ', 'int ', ''])}i = 0; i < {rng.choice(['n'] * 7 + ['m'])}; i++) "
                f"{{ {statement()} }}")

    def inner() -> str:
        def cell(name: str) -> str:
            return f"{name}[(k * (n + 1) + j{rng.choice(['', '', ' + 1'])}) * (n + 1) + i]"
        return rng.choice([
            f"for (j = 0; j < n; j++) for (i = 0; i < n; i++) {{ t = {cell('u')}; {cell('v')} += t * 3; }}",
            f"for (j = 0; j < n; j++) for (i = 0; i < n; i++) {cell('u')} ^= {cell('v')} + part;",
            f"for (j = 0; j < n; j++) for (i = 0; i < n; i++) part += {cell('v')};",
            f"j = n - 1; for (i = 0; i < n; i++) {cell('v')} += {cell('v')};",
            f"for (j = 0; j < n; j++) {{ i = 0; total += {cell('u')}; }}"])

    prelude = PRELUDE.replace("--argv '900 800 1'", "--all --argv '400 300 5000'")
    return "\n".join([
        prelude.format(sizes=f"{rng.randint(5, 9)} {rng.randint(5, 9)}"),
        "int main(int argc, char **argv) {",
        "const int n = atoi(argv[1]), m = atoi(argv[2]), all = n + m + 1, cells = 100 * (n + 1) * (n + 1);",
        *(f"unsigned *{name} = (unsigned *)calloc(all, sizeof(unsigned));" for name in ("a", "b", "c", "d", "at")),
        *(f"unsigned *{name} = (unsigned *)calloc(cells, sizeof(unsigned));" for name in "uv"),
        "unsigned t, total = 1;\nint i, j, k;",
        "for (i = 0; i < all; i++) { a[i] = i; b[i] = i % 7; c[i] = 3 * i; d[i] = i % 11; at[i] = (5 * i + 2) % n; }",
        "for (i = 0; i < cells; i++) u[i] = i;",
        "for (int step = 0; step < atoi(argv[3]); step++) {\nconst int loud = step == atoi(argv[2]) - 4;",
        *(loop() for _ in range(14)), "}\nshow(a, all); show(b, all); show(c, all);",
        "#pragma omp parallel for private(i, j, t) reduction(+ : total)",
        "for (k = 0; k < 100; k++) {\nunsigned part = k;", *(inner() for _ in range(4)),
        "v[k * (n + 1) * (n + 1)] += part;\n}", "show(u, cells); show(v, cells); show(&total, 1);\n}\n"])


GEMM = """\
void gemm(int n, double beta, double (*c)[1000], const double (*a)[1000], const double (*b)[1000]) {
  for (int i = 0; i < n; i++) {
    for (int j = 0; j < n; j++)
      c[i][j] *= beta;  // Scale first.
    for (int k = 0; k < n; k++)
      for (int j = 0; j < n; j++)
        c[i][j] += a[i][k] * b[k][j];
  }
}
"""
CALLER = """\
static double x[1000][1000], y[1000][1000];
int main(void) { gemm(1000, 2, %s, y, y); return x[3][4] + y[1][2]; }
"""
FLAGGED = """\
#include <math.h>
#include <stdlib.h>
void mark(int kind);
static double a[1000000];
int main(int argc, char **argv) {
  const int counts = atoi(argv[1]);
  for (int t = 0; t < 1000; t++)
    for (int i = 0; i < 1000000; i++) {
      a[i] = cos(a[i]);
      if (counts) mark(1);
    }
  return a[5] > 1;
}
"""


class Schedules(ToolTest):
    def port(self, text: str, *options: str) -> str:
        self.write("a.c", text)
        self.execute(TOOL, "rewrite", "a.c", "-o", "port", "--force", *options)
        return (self.folder / "port/a.c").read_text()

    def test_a_product_is_interchanged_and_summed_in_a_local(self) -> None:
        port = self.port("static " + GEMM + CALLER % "x")
        for expected in ("interchange k and j", "collapse(2)", "c[i][j] *= beta;  // Scale first.",
                         "sum += a[i][k] * b[k][j];"):
            self.assertIn(expected, port)
        self.assertNotIn("atomic", port)
        [move] = self.report("a.c")["plans"][0]["moves"]
        self.assertIn("interchange k and j", move["why"])

    def test_two_names_for_one_array_keep_their_order(self) -> None:
        self.assertNotIn("interchange", self.port("static " + GEMM + CALLER % "y"))

    def test_an_unseen_caller_gets_the_old_order_where_arrays_overlap(self) -> None:
        port = self.port(GEMM, "--param", "n=1000")
        _, new, old = port.replace("} else", "if (independent)").split("if (independent)")
        self.assertIn("sum += a[i][k] * b[k][j];", new)
        self.assertIn("c[i][j] += a[i][k] * b[k][j];", old)
        self.assertNotIn("#pragma omp target teams", old)

    def test_a_loop_whose_flag_is_on_stays(self) -> None:
        self.write("a.c", FLAGGED)
        self.write("b.c", "long marks[8];\nvoid mark(int kind) { marks[kind]++; }\n")
        moves = [len(self.report("a.c", "b.c", "--argv", flag)["plans"][0]["moves"]) for flag in "01"]
        self.assertEqual([1, 0], moves)

    def test_fused_loops_have_one_launch(self) -> None:
        [plan] = self.report(ROOT / "test/plan/programs/fused.c")["plans"]
        self.assertEqual([move["launches"]["value"] for move in plan["moves"]], [5000, 0])
        self.assertIn("fuse with the loop at line 8", plan["moves"][1]["why"])

    def test_generated_nests_compute_the_same(self) -> None:
        first, count = map(int, os.environ.get("OFFLOAD_SEEDS", "0:4").split(":"))
        for seed in range(first, first + count):
            self.write(f"made{seed}.c", generate(seed))
        self.assertIn(f"{count} passed", self.execute(ROOT / "test/plan/check-ports", TOOL, self.folder).stdout)
        self.assertIn("over threads", self.port(generate(first), "--argv", "900 800 1"))

    def test_generated_steps_compute_the_same(self) -> None:
        first, count = map(int, os.environ.get("OFFLOAD_SEEDS", "0:4").split(":"))
        for seed in range(first, first + count):
            self.write(f"made{seed}.c", generate_steps(seed))
        self.assertIn(f"{count} passed", self.execute(ROOT / "test/plan/check-ports", TOOL, self.folder).stdout)
        ports = "".join(self.port(generate_steps(seed), "--all", "--argv", "400 300 5000") for seed in range(4))
        for form in ("loops into one launch", "teams distribute private", "if (!offloads"):
            self.assertIn(form, ports)


if __name__ == "__main__":
    require_offload_runtime()
    main()
