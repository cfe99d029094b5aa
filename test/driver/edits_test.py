#!/usr/bin/env python3
"""After an edit, a run with the cache says what a run without it says, and repeats little."""
import random
import re
from pathlib import Path

from harness import SCALE, ToolTest, main

# Each file is one way in which a function's figures rest on code elsewhere.
PROGRAM = {
    "scale.c": SCALE,
    "half.c": "int half(int n) { return n / 2; }\n",
    "front.c": "int half(int);\nvoid front(int n, float *x) { for (int i = 0; i < half(n); ++i) x[i]++; }\n",
    "add.c": "void add(int n, float *y, float *x) { for (int i = 0; i < n; ++i) y[i] += x[i + 1]; }\n",
    "length.c": "int length = 12;\n",
    "setter.c": "extern int length;\nvoid set(int n) { (void)n; }\n",
    "fixed.c": "extern int length;\nvoid fixed(float *x) { for (int i = 0; i < length; ++i) x[i]--; }\n",
    "table.c": "int half(int);\nstatic int same(int n) { return n; }\nint (*const count)(int) = half;\n",
    "counted.c": "extern int (*const count)(int);\n"
                 "void counted(float *x) { for (int i = 0; i < count(40); ++i) x[i] *= 3; }\n",
    "rows.c": "void row(int n, float *x) { for (int i = 0; i < n; ++i) x[i] += 5; }\n",
    "heavy.c": "void heavy(int n, float *a) {\n  for (int i = 0; i < n; ++i)\n"
               "    for (int k = 0; k < 900; ++k) a[i] = a[i] * a[i] + k;\n}\n",
    "device.c": "void launch(int n, float *x) {\n#pragma omp target teams distribute parallel for map(tofrom: x[0:n])\n"
                "  for (int i = 0; i < n; ++i) x[i] += 7;\n}\n",
    "mapper.c": "void launch(int, float *);\nvoid mapper(float *x) {\n  //data\n  launch(50, x);\n}\n",
    "other.c": "void heavy(int, float *);\nvoid other(float *a) { heavy(2000000, a); }\n",
    "entry.c": """\
void scale(int, float *), front(int, float *), add(int, float *, float *), row(int, float *), heavy(int, float *);
float a[4000000], b[100];
int ENTRY(void) {
  scale(10, a);
  front(20, a);
  add(30, a, b);
  for (int r = 0; r < 8; ++r) row(r, a);
  heavy(3000000, a);
  return 0;
}
"""}
EDITS = [
    ("half.c", "n / 2", "n / 4"),
    ("entry.c", "scale(10", "scale(11"),
    ("entry.c", "a, b)", "a, a)"),
    ("entry.c", "r < 8", "r < 9"),
    ("entry.c", "float a[", "\n\nfloat a["),
    ("length.c", "12", "13"),
    ("setter.c", "(void)n", "length = n"),
    ("table.c", "= half", "= same"),
    ("mapper.c", "//data", "#pragma omp target data map(tofrom: x[0:50])\n  for (int t = 0; t < 3; ++t)"),
    ("device.c", "tofrom", "from"),
    ("other.c", "2000000, a", "2000000, a); heavy(a[0], a"),
    ("heavy.c", "a[i] * a[i]", "a[i] * a[0]"),
    ("fixed.c", "extern", "static void scale(float *x) { for (int i = 0; i < 3; ++i) x[i]++; }\nextern"),
    ("entry.c", "front(20, a);", ""),
    ("half.c", "int half", "static int half")]

SHAPES = {
    "base.h": "struct Base { virtual int size() const { return 10; } };\n",
    "use.cpp": '#include "base.h"\nvoid use(const Base &b, float *x) { for (int i = 0; i < b.size(); ++i) x[i]++; }\n',
    "make.cpp": '#include "base.h"\nBase one;\n',
    "main.cpp": "int main() {}\n"}


class Edits(ToolTest):
    def start(self, files: dict[str, str], *flags: str) -> None:
        for name, text in files.items():
            self.write(name, text)
        self.arguments = ["--format", "json", *(name for name in files if not name.endswith(".h")), "--", *flags]
        self.last = self.figures()

    def figures(self, *options: str) -> str:
        """Without the sources, which any edit changes."""
        return self.tool(*options, *self.arguments, status=None).stdout.partition('"sources"')[0]

    def edit(self, name: str, old: str, new: str) -> bool:
        """Whether it changed the report."""
        path = self.folder / name
        path.write_text(path.read_text().replace(old, new))
        before, self.last = self.last, self.figures()
        self.assertEqual(self.last, self.figures("--no-cache"), f"{name}: {new}")
        return self.last != before

    def check_edits(self, entry: str) -> None:
        self.start(PROGRAM, "-fopenmp", f"-DENTRY={entry}")
        self.assertEqual([each for each in EDITS if not self.edit(*each)], [])

    def test_an_edit_to_a_program_reaches_all_that_rests_on_it(self) -> None:
        self.check_edits("main")

    def test_an_edit_to_a_library_reaches_all_that_rests_on_it(self) -> None:
        self.check_edits("solve")

    def test_a_new_class_reaches_a_virtual_call(self) -> None:
        self.start(SHAPES)
        self.assertTrue(self.edit("make.cpp", "Base one;",
                                  "struct Wide : Base { int size() const override { return 99; } } two;\nBase one;"))

    def test_a_function_behind_a_pointer_from_another_file_gets_its_sizes(self) -> None:
        self.start({"scale.c": SCALE,
                    "table.c": "void scale(int, float *);\nvoid (*const chosen)(int, float *) = scale;\n",
                    "get.c": "typedef void (*F)(int, float *);\nextern const F chosen;\n"
                             "F get(void) { return chosen; }\n",
                    "main.c": "void (*get(void))(int, float *);\nfloat a[90];\n"
                              "int main(void) { for (int t = 0; t < 2; ++t) get()(90, a); }\n//more"})
        self.assertEqual(self.bytes_in(*self.arguments[2:])["scale"], 360)
        self.edit("main.c", "//more", "void scale(int, float *);\nvoid unrelated(float *x) { scale(7, x); }")

    def test_a_plan_names_the_definition_that_it_runs(self) -> None:
        scan = "void scan(int n, float *a) { for (int i = 1; i < n; ++i) a[i] += a[i - 1]; }\n"
        self.start({"scan.h": f"void scale(int, float *);\n#ifdef A\n{scan}#else\n{scan}#endif\n", "scale.c": SCALE,
                    "a/a.c": '#define A\n#include "../scan.h"\nvoid a(float *x) { scan(900, x); scale(1, x); }\n',
                    "b/b.c": '#include "../scan.h"\nvoid b(float *x) { scan(900, x); scale(1, x); }\n'})
        plans = self.report(*self.arguments[2:])["plans"]
        self.assertEqual([plan["stays"][0]["region"] for plan in plans], ["scan/0", "scan#2/0"])
        self.assertTrue(self.edit("b/b.c", '#include "../scan.h"\nvoid b', "//"))

    def test_an_entry_that_only_passes_overlapping_arrays_has_a_say_in_the_plan(self) -> None:
        self.start({"mix.c": "void mix(int n, float *a, float *b, int on) {\n  if (on) for (int i = 0; i < n; ++i)\n"
                             "    for (int k = 0; k < 900; ++k) a[i] = a[i] * b[i] + k;\n}\n",
                    "one.c": "void mix(int, float *, float *, int);\n"
                             "void one(float *a, float *b) { mix(3000000, a, b, 1); }\n",
                    "two.c": "void mix(int, float *, float *, int);\n"
                             "void two(float *a, float *b) { mix(5, a, b, 0); }\n"})

        def moves() -> int:
            return len(self.report(*self.arguments[2:])["plans"][0]["moves"])
        self.assertEqual(moves(), 1)
        self.edit("two.c", "a, b, 0", "b + 1, b, 1")
        self.assertEqual(moves(), 0)

    def test_random_edits(self) -> None:
        self.start(PROGRAM, "-fopenmp", "-DENTRY=solve")
        chance = random.Random(1)
        changes = 0
        for _ in range(25):
            name = chance.choice(list(PROGRAM))
            old = chance.choice(re.findall(r"\b\d+\b|\n", (self.folder / name).read_text()))
            changes += self.edit(name, old, "\n\n" if old == "\n" else str(chance.randrange(1, 60)))
        self.assertGreater(changes, 10)

    def entries_written_by(self, name: str, old: str, new: str) -> int:
        def entries() -> set[tuple[Path, int]]:
            return {(path, path.stat().st_mtime_ns) for path in self.cache.glob("llvmcache-*")}
        before = entries()
        self.edit(name, old, new)
        return len(entries() - before)

    def test_what_an_edit_cannot_change_is_kept(self) -> None:
        self.start(PROGRAM, "-fopenmp", "-DENTRY=main")
        summary_and_report = 2
        # The answers about 'fixed' alone.
        self.assertEqual(self.entries_written_by("fixed.c", "x[i]--", "x[i]++"), summary_and_report + 1)
        # About 'main', about 'scale', whose size it is, and about 'row', which is measured in main's tree.
        self.assertEqual(self.entries_written_by("entry.c", "scale(10", "scale(11"), summary_and_report + 3)


if __name__ == "__main__":
    main()
