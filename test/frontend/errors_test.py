#!/usr/bin/env python3
"""A compile error costs the statements that it touches, and no figure rests on what Clang guessed."""
from harness import SCALE, ToolTest, main

LOOP = "for (int i = 0; i < n; ++i) x[i] *= 2;"


class Errors(ToolTest):
    def figures(self, source: str, name: str = "a.cpp", *flags: str) -> dict[str, int | None]:
        self.write(name, source)
        return self.bytes_in(name, "--", *flags, status=2)

    def test_a_missing_header_costs_only_its_users(self) -> None:
        found = self.figures(f"""#include <absent.h>
            void good(float *x) {{ int n = 10; {LOOP} }}
            void bad(float *x) {{ for (int i = 0; i < 10; ++i) {{ x[i] = absent::scale(x[i]); }} }}""")
        self.assertEqual(found, {"good": 40, "bad": None})

    def test_an_object_of_a_missing_class_may_have_arguments(self) -> None:
        found = self.figures(f"""struct Queue {{ Queue(int, int); }};
            void f(float *x) {{ Queue q(absent[0], 1); std::vector<int> v(1, 2); int n = 10; {LOOP} }}""")
        self.assertEqual(found, {"f": 40})

    def test_the_report_says_first_how_much_was_lost(self) -> None:
        self.write("a.cpp", SCALE + "void g() { Absent a; a.run(); }")
        run = self.tool("a.cpp", status=2)
        self.assertIn("1 with errors that leave 2 statements unknown", run.stdout.splitlines()[1])
        self.assertIn("unknown type name 'Absent'", run.stderr)
        self.assertEqual(self.report("a.cpp", status=2)["failed_files"][0]["unknown_statements"], 2)

    def test_a_lost_statement_may_change_what_it_names(self) -> None:
        found = self.figures(f"""#define GROW() n += absent
            void named(float *x) {{ int n = 10; absent(&n); {LOOP} }}
            void silently(float *x) {{ Absent a; int n = 10; a.set(n); {LOOP} }}
            void in_branch(float *x) {{ Absent a; int n = 10; if (x) a.set(n); {LOOP} }}
            void in_macro(float *x) {{ int n = 10; GROW(); {LOOP} }}
            void other(float *x) {{ int n = 10, m = 0; absent(&m); {LOOP} }}""")
        self.assertEqual(found, {"named": None, "silently": None, "in_branch": None, "in_macro": None, "other": 40})

    def test_guessed_types_and_constants_give_no_figure(self) -> None:
        found = self.figures("""
            typedef absent_t real;
            enum { Few = ABSENT, More };
            const int Count = ABSENT + 1;
            struct Cell { absent_t first; float second; };
            void typed(real *x) { for (int i = 0; i < 10; ++i) x[i] *= 2; }
            void listed(float *x) { for (int i = 0; i < More; ++i) x[i] *= 2; }
            void counted(float *x) { for (int i = 0; i < Count; ++i) x[i] *= 2; }
            void laid_out(Cell *x) { for (int i = 0; i < 10; ++i) x[i].second *= 2; }
            void sized(char *x) { for (int i = 0; i < sizeof(real); ++i) x[i] *= 2; }
            void good(float *x) { for (int i = 0; i < 10; ++i) x[i] *= 2; }""")
        self.assertEqual({name for name, value in found.items() if value is not None}, {"good"})

    def test_a_near_spelling_is_not_taken(self) -> None:
        self.assertFalse(any(self.figures(
            "void f(float *x) { int count = 10; for (int i = 0; i < cuont; ++i) x[i] *= 2; }").values()))

    def test_lost_code_may_copy_so_no_copy_is_missed(self) -> None:
        self.write("a.cu", """
            __global__ void twice(float *x) { x[threadIdx.x] *= 2; }
            void f(float *h) {
              float *d;
              cudaMalloc(&d, 128);
              absent::upload(d, h);
              twice<<<1, 32>>>(d);
              cudaMemcpy(h, d, 128, cudaMemcpyDeviceToHost);
            }""")
        report = self.report("a.cu", "--", "-nocudainc", status=2)
        self.assertEqual(report["regions"][0]["bytes_in"]["value"], 128)
        self.assertEqual(next(f for f in report["functions"] if f["name"] == "f")["declared_in"]["bound"], "unknown")
        self.assertEqual([found for found in report["findings"] if found["name"] == "missing-copy-in"], [])

    def test_a_directive_with_an_error_raises_no_finding(self) -> None:
        self.write("a.c", """
            double f(double *x) {
            #pragma omp target teams distribute parallel for map(tofrom: x[0:absent])
              for (int i = 0; i < 1000; ++i) x[i] *= 2;
              return x[0];
            }""")
        self.assertEqual(self.report("a.c", "--", "-fopenmp", status=2)["findings"], [])

    def test_nothing_is_edited(self) -> None:
        source = SCALE + "void g(void) { absent_t a; }"
        path = self.write("a.c", source)
        self.refuses(["rewrite", "a.c", "--diff"], "nothing was rewritten")
        self.refuses(["--fix", "a.c"], "no fix was applied")
        self.assertEqual(path.read_text(), source)

    def test_the_cache_keeps_the_errors(self) -> None:
        self.write("a.c", '#include "later.h"\n' + SCALE)
        self.assertEqual(self.report("a.c", status=2), self.report("a.c", status=2))
        self.write("later.h", "")
        self.assertEqual(self.report("a.c")["failed_files"], [])


if __name__ == "__main__":
    main()
