#!/usr/bin/env python3
"""The cases have the same answers with a library's own headers as with our stand-ins.

The tests named cases-* use what Debian has: Kokkos's and OpenCL's own headers, and stand-ins for the rest.
"""
import shutil
from pathlib import Path

from harness import ROOT, TOOL, ToolTest, main, skip

CASES = ROOT / "test/cases"
STAND_INS = ROOT / "analyzer/frontend/models/include"


class HeaderTest(ToolTest):
    def check(self, library: str, folder: Path, stands_in: bool) -> None:
        """Runs the library's cases with its headers taken from the folder."""
        flags = f"-isystem{folder}"
        self.environment[f"CASE_FLAGS_{library.upper()}"] = flags
        cases = sorted([*CASES.glob(f"parallel-for/{library}-*"), *CASES.glob(f"{library}/*")])
        self.execute(CASES / "check-cases", TOOL, *cases)
        sample = next(case for case in cases if f"// needs: {library}" in case.read_text())
        self.assertEqual("stand-in headers" in self.tool(sample, "--", flags).stdout, stands_in)

    def install(self, *packages: str) -> Path:
        if not shutil.which("micromamba"):
            skip("micromamba is not installed")
        prefix = self.scratch / "headers"
        self.execute("micromamba", "create", "--yes", "--prefix", prefix, "--channel", "conda-forge", "--no-deps",
                     *packages)
        return prefix


class StandIns(HeaderTest):
    def test_kokkos(self) -> None:
        self.check("kokkos", STAND_INS, stands_in=True)

    def test_opencl(self) -> None:
        shutil.copytree(STAND_INS / "CL", self.scratch / "include/CL")
        self.check("opencl", self.scratch / "include", stands_in=True)


class Sycl(HeaderTest):
    def test_dpcpp(self) -> None:
        self.check("sycl", self.install("intel-sycl-rt=2025.3") / "include", stands_in=False)


class Cuda(HeaderTest):
    def test_toolkit(self) -> None:
        prefix = self.install("cuda-cudart-dev_linux-64=12", "cuda-crt-dev_linux-64=12",
                              "cuda-cccl_linux-64=12")
        self.check("cuda", prefix / "targets/x86_64-linux/include", stands_in=False)


if __name__ == "__main__":
    main()
