#!/usr/bin/env python3
"""--profile: the line counts of a small run replace guesses at any size."""
import json
import shutil
from typing import Any

from harness import ToolTest, main

SOURCE = """#include <math.h>
#include <stdlib.h>
void rows(int n, const int *count, double *x) {
  for (int i = 0; i < n; ++i) {
    double sum = x[i];
    for (int k = 0; k < count[i]; ++k)
      sum = pow(sum, 0.3);
    x[i] = sum;
  }
}
void some(int n, const int *count, double *x) {
  for (int i = 0; i < n; ++i) {
    if (count[i] > 200) {
      x[i] = pow(x[i], 0.3);
    }
  }
}
int main(void) {
  static int count[100];
  static double x[100];
  for (int i = 0; i < 100; ++i) count[i] = i < 10 ? 290 : 190;
  rows(100, count, x);
  some(100, count, x);
}
"""


class Profiles(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("a.c", SOURCE)

    def estimate(self, function: str, *arguments: str) -> Any:
        return self.report("a.c", "--function", function, "--param", "n=1e6", *arguments, "--")["regions"][0][
            "estimates"][0]

    def check(self) -> None:
        rows, some = (self.estimate(name, "--profile", "run.json") for name in ("rows", "some"))
        self.assertEqual(rows["host_s"], self.estimate("rows", "--guess", "row-length=200")["host_s"])
        self.assertEqual(some["host_s"], self.estimate("some", "--guess", "branch-rate=0.1")["host_s"])
        self.assertIn("200 trips, as in the profile (line 6)", rows["range_cause"])

    def test_gcov(self) -> None:
        if not shutil.which("gcov"):
            self.skipTest("gcov is not installed")
        self.execute("gcc", "--coverage", "a.c", "-o", "a", "-lm")
        self.execute("./a")
        self.write("run.json", self.execute("gcov", "--json-format", "--stdout", "a.c").stdout)
        self.check()

    def test_llvm_cov_from_another_folder(self) -> None:
        segments = [[3, 47, 1], [4, 31, 100], [6, 21, 20100], [6, 35, 20000], [7, 7, 20000], [7, 26, 100], [9, 4, 1],
                    [12, 31, 100], [13, 25, 10], [15, 6, 100], [16, 4, 1]]
        self.write("run.json", json.dumps({"data": [{"files": [
            {"filename": "/elsewhere/a.c", "segments": [[*each, True, True, False] for each in segments]}]}]}))
        self.check()

    def test_a_changed_profile_is_not_answered_from_the_cache(self) -> None:
        def after(trips: int) -> float:
            self.write("run.json", json.dumps({"files": [{"file": "a.c", "lines": [
                {"line_number": 6, "count": trips + 1}, {"line_number": 7, "count": trips}]}]}))
            return float(self.estimate("rows", "--profile", "run.json")["host_s"])
        self.assertGreater(after(1000), 5 * after(100))

    def test_other_files_are_refused_with_the_cause(self) -> None:
        for content, cause in [(b"\x1f\x8b\x08", "compressed"), (b"{}\nline", "run.json:2: this is not JSON"),
                               (b'{"files": 3}', "counts no lines")]:
            self.write("run.json", content)
            self.refuses(["a.c", "--profile", "run.json"], cause)
        self.refuses(["a.c", "--profile", "absent.json"], "cannot read the profile")


if __name__ == "__main__":
    main()
