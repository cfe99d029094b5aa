#!/usr/bin/env python3
"""The evaluator, held to the trees that --dump effects prints."""
import shlex

from harness import ROOT, ToolTest, main


class EffectsTest(ToolTest):
    def dump(self, source: str, *options: str, form: str = "effects") -> list[str]:
        """The lines about f(), without their line numbers and without arithmetic."""
        self.write("f.c", source)
        lines = self.tool("--dump", form, "--function", "f", *options, "f.c", "--").stdout.splitlines()
        return [text for line in lines[1:] if not (text := line.split(": ", 1)[-1].strip()).startswith("work ")]

    def has(self, source: str, *wanted: str) -> None:
        lines = self.dump(source)
        for start in wanted:
            self.assertTrue(any(line.startswith(start) for line in lines), f"no '{start}' in {lines}")


class Loops(EffectsTest):
    def test_a_moving_pointer_gets_a_closed_form(self) -> None:
        self.has("void f(int n, float *p) { for (int i = 0; i < n; ++i) *p++ = 0; }",
                 "loop i in [0, n), induction p", "write p#0 + 4*i, 4 bytes")

    def test_a_sum_is_a_reduction_and_a_filter_a_recurrence(self) -> None:
        source = "float f(int n, float *x) { float s = 0; for (int i = 0; i < n; ++i) s = %s; return s; }"
        self.has(source % "x[i] + s", "loop i in [0, n), reduction s (live)")
        self.has(source % "x[i] + s / 2", "loop i in [0, n), recurrence s (live)")

    def test_every_level_of_a_nest_carries_a_global_that_the_innermost_changes(self) -> None:
        self.has("""int next; static void put(float *x) { x[next++] = 0; }
          void f(float *x) {
            for (int i = 0; i < 2; ++i) for (int j = 0; j < 3; ++j)
              for (int k = 0; k < 4; ++k) for (int l = 0; l < 5; ++l) put(x);
          }""", "write x#0 + 240*i + 80*j + 20*k + 4*l + 4*next, 4 bytes")

    def test_every_level_of_a_nest_loses_a_pointer_that_the_innermost_replaces(self) -> None:
        lines = self.dump("""void *malloc(unsigned long); float *list;
          static void grow(void) { float *more = malloc(8); more[0] = list[0]; list = more; }
          void f(int n) {
            for (int i = 0; i < n; ++i) for (int j = 0; j < n; ++j) for (int k = 0; k < n; ++k) grow();
          }""")
        self.assertEqual([" recurrence list" in line for line in lines if line.startswith("loop")], [True] * 3)
        self.assertTrue(any(line.startswith("opaque 'follows 'list'") for line in lines), lines)

    def test_what_follows_a_continue_stands_in_a_branch(self) -> None:
        self.has("void f(int n, float *x) { for (int i = 0; i < n; ++i) { if (i < 3) continue; x[i] = 0; } }",
                 "if i >= 3")

    def test_a_callee_leaves_its_accesses_in_the_caller_s_terms(self) -> None:
        self.has("static void set(float *row, int j) { row[j] = 0; }\n"
                 "void f(int n, float *x) { for (int i = 0; i < n; ++i) set(x + 2, i); }",
                 "write x#0 + 4*i + 8, 4 bytes")

    def test_a_check_that_the_loop_passes_is_dropped(self) -> None:
        source = """int puts(const char *);
          void f(float *x) { for (int i = 0; i < 10; ++i) { if (i >= %d) puts("range"); x[i] = 0; } }"""
        self.assertEqual([any(line.startswith("opaque") for line in self.dump(source % limit)) for limit in (10, 9)],
                         [False, True])


class Sets(EffectsTest):
    def test_a_stencil_reads_more_than_it_writes(self) -> None:
        source = "void f(int n, float *a, float *b) { for (int i = 1; i < n - 1; ++i) b[i] = a[i - 1] + a[i + 1]; }"
        self.assertEqual(self.dump(source, form="sets"),
                         ["region f/0", "reads a[0:n], 4*n bytes", "writes b[1:n - 2], 4*n - 8 bytes"])


class Verifier(ToolTest):
    def test_the_trees_of_the_cases_are_well_formed(self) -> None:
        cases = [path for folder in ("loops", "sizes", "subscripts", "overlaps", "soundness", "openmp")
                 for path in sorted((ROOT / "test/cases" / folder).glob("*.c"))]
        self.assertTrue(cases)
        for path in cases:
            options, _, flags = (path.read_text().splitlines()[0].removeprefix("// run:") + " ").partition(" -- ")
            run = self.tool("--dump", "effects", *shlex.split(options), path, "--", *shlex.split(flags))
            with self.subTest(path.name):
                self.assertIn("tree ", run.stdout)
                self.assertEqual([line for line in run.stdout.splitlines() if line.startswith("fault ")], [])


if __name__ == "__main__":
    main()
