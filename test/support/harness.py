"""What the tests of the command line share: a scratch folder, and the program to run in it."""
import json
import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
TOOL = Path(sys.argv[1]).resolve()
SANITIZED = bool(os.environ.get("OFFLOAD_SANITIZE"))
SKIPPED = 77

Run = subprocess.CompletedProcess[str]

SCALE = """\
void scale(int n, float *x) {
  for (int i = 0; i < n; ++i)
    x[i] *= 2;
}
"""


class ToolTest(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="offload-test-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.folder = self.scratch / "projet été"
        self.folder.mkdir()
        self.cache = self.scratch / "cache" / "offload-estimate"
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.cache.parent)}

    def write(self, name: str, content: str | bytes) -> Path:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def write_database(self, commands: dict[str, str], name: str = "build/compile_commands.json") -> None:
        self.write(name, json.dumps([{"directory": str(self.folder), "file": file, "command": command}
                                     for file, command in commands.items()]))

    def execute(self, *command: str | Path, status: int | None = 0, cwd: Path | None = None) -> Run:
        run = subprocess.run(command, cwd=cwd or self.folder, env=self.environment, capture_output=True,
                             encoding="utf-8", errors="replace", stdin=subprocess.DEVNULL)
        if status is not None:
            self.assertEqual(run.returncode, status, f"{command}\n{run.stdout[-3000:]}{run.stderr[-3000:]}")
        return run

    def tool(self, *arguments: str | Path, status: int | None = 0, cwd: Path | None = None) -> Run:
        return self.execute(TOOL, *arguments, status=status, cwd=cwd)

    def report(self, *arguments: str | Path, status: int = 0, cwd: Path | None = None) -> Any:
        return json.loads(self.tool("--format", "json", *arguments, status=status, cwd=cwd).stdout)

    def bytes_in(self, *arguments: str | Path, status: int = 0) -> dict[str, int | None]:
        """Each function's outermost region, and the bytes that it needs."""
        return {region["function"]: region["bytes_in"]["value"]
                for region in self.report(*arguments, status=status)["regions"] if not region["parent"]}

    def refuses(self, arguments: list[str], *causes: str) -> None:
        run = self.tool(*arguments, status=2)
        for cause in causes:
            self.assertIn(cause, run.stderr)


def skip(reason: str) -> None:
    print(f"skipped: {reason}")
    sys.exit(SKIPPED)


def require_offload_runtime() -> None:
    """Debian has it in liboffload-22-dev; conda-forge has none."""
    clang = shutil.which(os.environ.get("CLANG", "clang-22"))
    if not clang or not any((Path(clang).resolve().parents[1] / "lib").glob("libomptarget.so*")):
        skip("the OpenMP oracle needs Clang 22 with its offload runtime")


def main() -> None:
    """Runs the calling script's tests; arguments after the program's path select among them."""
    unittest.main(argv=[sys.argv[0], *sys.argv[2:]])
