#!/usr/bin/env python3
"""What the front end makes of a few lines of source, as --dump code prints it."""
import re

from harness import ToolTest, main


class Code(ToolTest):
    def lowered(self, function: str, source: str, name: str = "a.cpp", *flags: str) -> list[str]:
        """The lines of the last function that is so named."""
        self.write(name, source)
        parts = re.split(r"^function ", self.tool("--dump", "code", name, "--", *flags).stdout, flags=re.M)
        return [part for part in parts if part.startswith(function + " ")][-1].splitlines()[1:]

    def calls(self, lines: list[str]) -> list[str]:
        """The callees and the exits, in the order that they are printed."""
        return [found[1] or "exit" for line in lines if (found := re.search(r"call[^']*'([^']*)'|^ *exit", line))]

    def test_break_is_an_exit_from_a_block_around_the_loop(self) -> None:
        lines = self.lowered("f", "void f(int *a) { while (*a) if (a[1]) break; }", "a.c")
        kinds = [re.split(r"[ (]", line.strip())[0] for line in lines]
        self.assertEqual(kinds, ["region", "block", "loop", "if", "exit"])
        self.assertEqual(lines[1].split()[1], lines[-1].split()[1])

    def test_destructors_run_in_reverse_on_each_way_out(self) -> None:
        lines = self.lowered("f", """
            struct A { ~A(); }; struct B { ~B(); }; void g();
            void f(bool early) { A a; B b; if (early) return; g(); }""")
        self.assertEqual(self.calls(lines), ["~B", "~A", "exit", "g", "~B", "~A"])

    def test_a_temporary_ends_with_its_expression_unless_it_is_bound(self) -> None:
        lines = self.lowered("f", """
            struct A { ~A(); }; A make(); void g();
            void f() { make(); g(); const A &kept = make(); g(); }""")
        self.assertEqual(self.calls(lines), ["make", "~A", "g", "make", "g", "~A"])

    def test_the_right_side_of_and_is_evaluated_under_the_left(self) -> None:
        lines = self.lowered("f", "bool g(); bool h(); bool f() { return g() && h(); }")
        depths = {name: len(line) - len(line.lstrip()) for line in lines for name in self.calls([line])}
        self.assertLess(depths["g"], depths["h"])

    def test_a_reference_is_a_pointer(self) -> None:
        lines = self.lowered("f", "struct P { int m, n; }; void f(P &p) { p.n = 7; }")
        self.assertEqual(lines, ["  assign(.n@4(load.p64(p%0)), 7)"])

    def test_a_launch_is_a_region_of_parallel_loops_around_a_call(self) -> None:
        lines = self.lowered("f", "__global__ void k() {} void f() { k<<<2, 32>>>(); }", "a.cu", "-nocudainc")
        kinds = [line.split()[0] for line in lines if re.match(r" *(region|parallel-for|call 'k')", line)]
        self.assertEqual(kinds, ["region", "parallel-for", "parallel-for", "parallel-for", "call"])

    def test_a_kernel_calls_the_device_version_of_a_function_for_both_sides(self) -> None:
        source = """
            __host__ __device__ int side() {
            #ifdef __CUDA_ARCH__
              return 1;
            #else
              return 0;
            #endif
            }
            __global__ void k(int *x) { *x = side(); }
            int f() { return side(); }"""
        self.assertIn("'_Z4sidev.device'", "".join(self.lowered("k", source, "a.cu", "-nocudainc")))
        self.assertIn("'_Z4sidev'", "".join(self.lowered("f", source, "a.cu", "-nocudainc")))

    def test_so_does_a_kernel_in_another_file(self) -> None:
        self.write("a.cu", """__host__ __device__ float weight(const float *w, int i);
            __global__ void k(float *x, const float *w) { x[threadIdx.x] = weight(w, threadIdx.x); }
            void launch(float *x, const float *w) { k<<<1, 256>>>(x, w); }
            void loop(float *x, const float *w) { for (int i = 0; i < 256; ++i) x[i] = weight(w, i); }""")
        self.write("b.cu", """__host__ __device__ float weight(const float *w, int i) {
            #ifdef __CUDA_ARCH__
              return w[i];
            #else
              return 1;
            #endif
            }""")
        regions = self.report("a.cu", "b.cu", "--", "-nocudainc")["regions"]
        self.assertEqual({each["function"]: each["bytes_in"]["value"] for each in regions}, {"launch": 1024, "loop": 0})


if __name__ == "__main__":
    main()
