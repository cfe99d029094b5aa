#!/usr/bin/env python3
"""Each of the three ways to install does the main job, away from the checkout."""
import json
import shutil
from pathlib import Path

from harness import ROOT, TOOL, ToolTest, main, skip

BUILD = TOOL.parent


class InstallTest(ToolTest):
    def check_main_job(self, program: Path) -> None:
        shutil.copytree(ROOT / "examples/dot-product", self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("build"))
        self.execute("cmake", "-B", "build", "-DCMAKE_CXX_COMPILER=g++")
        self.assertRegex(self.execute(program, "-p", "build", *self.folder.glob("src/*.cpp")).stdout, r"\b84\b")
        # This needs the stand-in headers.
        kernel = shutil.copy(ROOT / "test/cases/parallel-for/cuda-guarded-kernel.cu", self.folder)
        self.assertTrue(json.loads(self.execute(program, "--format", "json", kernel, "--").stdout)["regions"])


class MovedTree(InstallTest):
    def test_it_works_where_it_is_moved_to(self) -> None:
        self.execute("cmake", "--install", BUILD, "--strip", "--prefix", self.scratch / "first")
        prefix = (self.scratch / "first").rename(self.scratch / "moved here")
        (self.scratch / "link").symlink_to(prefix / "bin/offload-estimate")
        self.check_main_job(self.scratch / "link")

        self.assertEqual([path for path in prefix.rglob("*")
                          if path.is_file() and f"{ROOT}/".encode() in path.read_bytes()], [])
        page = self.execute("man", "--warnings", "-l", prefix / "share/man/man1/offload-estimate.1")
        self.assertEqual(("--param" in page.stdout, page.stderr), (True, ""))
        self.assertEqual(self.complete(prefix, "review", "--ba"), ["--base", "--baseline"])
        self.assertEqual(self.complete(prefix, "--format", "j"), ["json"])
        self.assertIn("h100-sxm", self.complete(prefix, "--device", "h"))

    def complete(self, prefix: Path, previous: str, current: str) -> list[str]:
        script = ('source "$0/share/bash-completion/completions/offload-estimate"; COMP_WORDS=(x "$1" "$2"); '
                  'COMP_CWORD=2; _offload_estimate "$0/bin/offload-estimate" "$2" "$1"; echo "${COMPREPLY[@]}"')
        return self.execute("bash", "-c", script, prefix, previous, current).stdout.split()


class DebianPackage(InstallTest):
    def test_it_names_its_dependencies_and_works(self) -> None:
        self.execute("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.scratch)
        [package] = self.scratch.glob("offload-estimate_*.deb")
        depends = self.execute("dpkg-deb", "--field", package, "Depends").stdout
        for needed in ("libclang-cpp22", "libllvm22", "libyaml-cpp", "libgmp10", "libclang-common-22-dev"):
            self.assertIn(needed, depends)
        self.execute("apt-get", "install", "--simulate", "--no-install-recommends", package)
        self.execute("dpkg-deb", "--extract", package, self.scratch / "root")
        self.check_main_job(self.scratch / "root/usr/bin/offload-estimate")


class Clone(InstallTest):
    def test_the_first_command_of_the_readme(self) -> None:
        if not (ROOT / ".git").exists():
            skip("this is no git checkout")
        clone = self.scratch / "clone"
        self.execute("git", "clone", ROOT.as_uri(), clone)
        # With the options of this build, every object comes from ccache.
        [werror] = [line for line in (BUILD / "CMakeCache.txt").read_text().splitlines()
                    if line.startswith("OFFLOAD_WERROR:")]
        self.assertRegex(self.execute(clone / "scripts/quickstart", f"-D{werror}").stdout, r"\b84\b")
        self.check_main_job(clone / "build/offload-estimate")


if __name__ == "__main__":
    main()
