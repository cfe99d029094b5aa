#!/usr/bin/env python3
"""The mapping table and the timeline, as `--dump residency` prints them."""
from harness import ToolTest, main

KERNEL = """\
#pragma omp target map(tofrom: x[0:n])
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
"""


class Residency(ToolTest):
    def dump(self, body: str) -> list[str]:
        self.write("a.c", f"void use(float *);\nvoid f(int n, float *x) {{\n{body}}}\n")
        return [line.strip() for line in self.tool("--dump", "residency", "a.c", "--", "-fopenmp").stdout.splitlines()]

    def test_a_construct_copies_at_both_ends(self) -> None:
        self.assertEqual(self.dump(KERNEL), [
            "residency of f",
            "3: enter x[0:n], allocates, copies in",
            "3: exit x[0:n], copies out, frees",
            "object x",
            "3: begin on device",
            "3: send on host, reads x[0:n]",
            "3: receive on device, writes x[0:n]",
            "5: use on device, reads x[0:n], writes x[0:n]",
            "3: send on device, reads x[0:n]",
            "3: receive on host, writes x[0:n]",
            "3: end on device"])

    def test_a_clause_inside_a_data_region_only_counts(self) -> None:
        lines = self.dump("#pragma omp target data map(to: x[0:n])\n" + KERNEL)
        self.assertEqual(lines[1:5], ["3: enter x[0:n], allocates, copies in", "4: enter x[0:n]", "4: exit x[0:n]",
                                      "3: exit x[0:n], frees"])

    def test_a_mapping_that_is_never_ended_copies_on_the_first_trip(self) -> None:
        lines = self.dump("for (int t = 0; t < 9; ++t) {\n#pragma omp target enter data map(to: x[0:n])\n}\n")
        self.assertRegex(lines[1], r"^4: enter x\[0:n\], allocates if .*\bt\b.*, copies in if .*\bt\b")
        self.assertEqual([line for line in lines if "later trip" in line], ["4: mention on device, later trip"])

    def test_a_call_without_a_body_may_do_anything(self) -> None:
        self.assertIn("6: unfollowed", self.dump(KERNEL + "use(x);\n"))


if __name__ == "__main__":
    main()
