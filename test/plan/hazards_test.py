#!/usr/bin/env python3
"""Generated programs are planned for one run, and must print the same in another.

OFFLOAD_SEEDS=FIRST:COUNT runs other seeds.
"""
import os
import re

from harness import ROOT, TOOL, ToolTest, main, require_offload_runtime
from hazard_programs import generate


class Hazards(ToolTest):
    def test_a_port_holds_in_a_run_that_was_not_planned(self) -> None:
        first, count = map(int, os.environ.get("OFFLOAD_SEEDS", "0:24").split(":"))
        for seed in range(first, first + count):
            is_cxx = seed % 3 == 0
            name = f"made{seed}.{'cpp' if is_cxx else 'c'}"
            program, unnamed = generate(seed, is_cxx)
            self.write(name, program)
            if unnamed:
                self.write("unnamed/" + name, unnamed)
        said = self.execute(ROOT / "test/plan/check-ports", TOOL, self.folder).stdout
        print(said)
        self.assertIn(f"{count} passed", said)
        [with_one] = re.findall(r"moved, in (\d+) programs", said)
        self.assertGreaterEqual(int(with_one), 0.7 * count)


if __name__ == "__main__":
    require_offload_runtime()
    main()
