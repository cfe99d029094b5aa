#!/usr/bin/env python3
"""Random data-mapping programs, held against the OpenMP runtime's own log.

MAPPING_SEED and MAPPING_PROGRAMS choose other programs, or more of them.
"""
import json
import os
from collections import Counter, defaultdict

from harness import ROOT, ToolTest, main, require_offload_runtime
from mapping_programs import STEPS, generate

ARGUMENTS = ["100", str(STEPS)]
OPTIONS = ["--argv", " ".join(ARGUMENTS), "programs.c", "--", "-fopenmp"]
DEFECTS = {"section-too-small", "missing-copy-in", "missing-copy-out", "unmapped-pointer"}


class Properties(ToolTest):
    ran: set[int]  # The lines of the directives that were reached.

    def owners(self) -> list[str]:
        """The program that each line belongs to."""
        names = [""]
        for line in (self.folder / "programs.c").read_text().splitlines():
            names.append(line.split()[-1] if line.startswith("// begin") else names[-1])
        return names

    def measure(self) -> tuple[dict[str, Counter[str]], dict[str, str]]:
        """What each program really copies, and what it prints."""
        run = self.execute(ROOT / "test/oracles/openmp/omp-transfers", "--json", "programs.c", "--", "--", *ARGUMENTS)
        owners = self.owners()
        copied: dict[str, Counter[str]] = defaultdict(Counter)
        self.ran = set()
        for row in json.loads(run.stdout)["lines"]:
            self.ran.add(row["line"])
            copied[owners[row["line"]]].update(declared_in=row["to_bytes"], declared_out=row["from_bytes"],
                                               launches=row["launches"])
        return copied, dict(line.split() for line in run.stderr.splitlines() if line.startswith("program"))

    def test_random_programs(self) -> None:
        text, programs = generate(int(os.environ.get("MAPPING_SEED", 1)), int(os.environ.get("MAPPING_PROGRAMS", 9)))
        self.write("programs.c", text)
        copied, printed = self.measure()
        report, owners = self.report(*OPTIONS), self.owners()
        functions = {function["name"]: function for function in report["functions"]}
        exact = 0
        for name in programs:
            for key, truth in copied[name].items():
                figure = functions[name][key]
                exact += figure["bound"] == "exact"
                with self.subTest(name, figure=key):
                    if figure["bound"] == "exact":
                        self.assertEqual(figure["value"], truth)
                    self.assertGreaterEqual(figure["value"], truth)
        self.assertGreaterEqual(exact, 0.95 * 3 * len(programs))
        # A program is only known to be correct on the path that it takes.
        defects = [(owners[found["line"]], found["line"], found["name"])
                   for found in report["findings"] if found["name"] in DEFECTS and found["line"] in self.ran]
        self.assertEqual([defect for defect in defects if programs[defect[0]]], [], "false alarms")

        self.tool("--fix", *OPTIONS)
        fixed = (self.folder / "programs.c").read_text()
        copied_after, printed_after = self.measure()
        saved = 0
        for name in filter(programs.get, programs):
            with self.subTest(name, after="--fix"):
                self.assertEqual(printed_after[name], printed[name])
                for key in ("declared_in", "declared_out"):
                    self.assertLessEqual(copied_after[name][key], copied[name][key])
                    saved += copied[name][key] - copied_after[name][key]
        self.assertGreater(saved, 0)
        self.tool("--fix", *OPTIONS)
        self.assertEqual((self.folder / "programs.c").read_text(), fixed, "a second run changed the file")
        print(f"{exact} of {3 * len(programs)} figures exact; a defect found in "
              f"{len({defect[0] for defect in defects})} of {list(programs.values()).count(False)} broken programs")


if __name__ == "__main__":
    require_offload_runtime()
    main()
