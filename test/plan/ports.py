"""Rewrites a program, and holds the result against the original and against the OpenMP oracle."""
import json
import math
import re
from pathlib import Path

from harness import ROOT, ToolTest

ORACLE = ROOT / "test/oracles/openmp/omp-transfers"
TRANSFER_FINDINGS = {"unmapped-pointer", "section-too-small", "missing-copy-in", "missing-copy-out",
                     "unneeded-copy-in", "unneeded-copy-out", "oversized-section", "transfer-in-loop", "round-trip"}


class PortTest(ToolTest):
    def run_plain(self, source: Path, *arguments: str) -> str:
        self.execute("clang++-22" if source.suffix == ".cpp" else "clang-22", source, "-lm", "-o", "plain")
        return self.execute(self.folder / "plain", *arguments).stdout

    def assert_same_numbers(self, expected: str, printed: str) -> None:
        self.assertEqual(len(expected.split()), len(printed.split()), printed)
        for left, right in zip(expected.split(), printed.split()):
            if left != right:
                self.assertTrue(math.isclose(float(left), float(right), rel_tol=1e-5), f"{left} != {right}")

    def check_port(self, name: str, source: str, *arguments: str, tidy: bool = True) -> str:
        """Returns the rewritten text. If tidy, our analysis must also find no waste in it."""
        original = self.write(name, source)
        sizes = ["--argv", " ".join(arguments)] if arguments else []
        account = self.tool("rewrite", "--all", "--force", *sizes, name, "-o", "port", "--").stdout
        port = self.folder / "port" / name
        text = port.read_text()
        self.assertEqual(original.read_bytes(), source.encode())

        measured = self.execute(ORACLE, "--json", port, "--", "--", *arguments)
        self.assert_same_numbers(self.run_plain(original, *arguments), measured.stderr)
        total = json.loads(measured.stdout)["total"]
        planned = re.search(r"([\d,]+) bytes in, ([\d,]+) bytes out, ([\d,]+) launch", account)
        assert planned, account
        figures = [int(figure.replace(",", "")) for figure in planned.groups()]
        self.assertEqual([total["to_bytes"], total["from_bytes"], total["launches"]], figures, text)

        report = self.report(port, *sizes, "--", "-fopenmp")
        [whole] = [function for function in report["functions"] if function["name"] == "main"]
        self.assertEqual([whole[key]["value"] for key in ("declared_in", "declared_out", "launches")], figures, text)
        if tidy:
            self.assertEqual([each["message"] for each in report["findings"] if each["name"] in TRANSFER_FINDINGS],
                             [], text)
        return text
