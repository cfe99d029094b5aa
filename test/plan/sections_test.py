#!/usr/bin/env python3
"""A section holds all that is touched and ends where that ends, at every size.

OFFLOAD_SEEDS=FIRST:COUNT runs other seeds.
"""
import os

from harness import ROOT, TOOL, ToolTest, main, require_offload_runtime
from section_programs import generate

NESTS_IN_PROGRAM = 30


class Sections(ToolTest):
    def test_no_section_passes_an_end_of_what_is_touched(self) -> None:
        first, count = map(int, os.environ.get("OFFLOAD_SEEDS", "0:8").split(":"))
        for seed in range(first, first + count):
            program, unnamed = generate(seed, NESTS_IN_PROGRAM)
            self.write(f"made{seed}.c", "// tool: rewrite --all\n// launches: 100\n" + program)
            self.write(f"unnamed/made{seed}.c", unnamed)
        self.assertIn(f"{count} passed", self.execute(ROOT / "test/plan/check-ports", TOOL, self.folder).stdout)


if __name__ == "__main__":
    require_offload_runtime()
    main()
