#!/usr/bin/env python3
"""What a round trip is said to cost. The array has 80 bytes, and the loop 5 trips."""
from harness import ToolTest, main

KERNEL = """
#pragma omp target map(tofrom: y[0:n])
for (int i = 0; i < n; ++i) y[i] *= 2;
"""
TRIPS = "for (int t = 0; t < steps; ++t)"


class RoundTripCost(ToolTest):
    def costs(self, body: str) -> list[int]:
        self.write("a.c", f"void f(int n, int steps, double *y) {{ {body} }}")
        report = self.report("--param", "n=10", "--param", "steps=5", "a.c", "--", "-fopenmp")
        return [found["cost_bytes"]["value"] for found in report["findings"] if found["name"] == "round-trip"]

    def test_every_gap_between_trips_counts_both_ways(self) -> None:
        self.assertEqual(self.costs(f"{TRIPS} {{ {KERNEL} }}"), [4 * 160])

    def test_a_turn_on_which_the_host_needs_the_data_does_not_count(self) -> None:
        self.assertEqual(self.costs(f"{TRIPS} {{ {KERNEL} if (t % 2 == 1) y[0] += 1; }}"), [2 * 160])
        self.assertEqual(self.costs(f"{TRIPS} {{ {KERNEL} if (t % 3 == 2) y[0] += 1; }}"), [3 * 160])

    def test_a_round_trip_into_the_first_trip_counts_once(self) -> None:
        self.assertEqual(self.costs(f"{KERNEL} {TRIPS} {{ {KERNEL} y[0] += 1; }}"), [80])

    def test_the_gaps_between_runs_of_an_inner_loop_count(self) -> None:
        self.assertEqual(self.costs(f"{TRIPS} for (int s = 0; s < 2; ++s) {{ {KERNEL} }}"), [9 * 160])


if __name__ == "__main__":
    main()
