#!/usr/bin/env python3
"""Each way to install does the main job, away from the checkout."""
import json
import os
import re
import shutil
import unittest
from pathlib import Path

from harness import ROOT, TOOL, ToolTest, main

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

        # It needs nothing of the system but the C library, and reads its own copy of Clang's headers.
        for program in (prefix / "bin").iterdir():
            libraries = re.findall(r"(\S+) => (.*) \(", self.execute("ldd", program).stdout)
            self.assertEqual([name for name, path in libraries if not Path(path).resolve().is_relative_to(prefix)
                              and not re.match(r"lib(c|dl|m|pthread|rt)\.so", name)], [])
        for header in ("stddef.h", "omp.h"):
            with open(prefix / "lib/offload-estimate/clang/include" / header, "a") as text:
                text.write(f"#define OWN_{header[:-2]}\n")
        self.write("own.c", "#include <stddef.h>\n#include <omp.h>\n"
                            "#if !defined OWN_stddef || !defined OWN_omp\n#error\n#endif\n")
        self.execute(self.scratch / "link", "own.c", "--", "-fopenmp")

        self.assertEqual([path for path in prefix.rglob("*")
                          if path.is_file() and f"{ROOT}/".encode() in path.read_bytes()], [])
        if shutil.which("man"):
            page = self.execute("man", "--warnings", "-l", prefix / "share/man/man1/offload-estimate.1")
            self.assertEqual(("--param" in page.stdout, page.stderr), (True, ""))
        self.assertEqual(self.complete(prefix, "review", "--ba"), ["--base", "--baseline"])
        self.assertEqual(self.complete(prefix, "--format", "j"), ["json"])
        self.assertIn("h100-sxm", self.complete(prefix, "--device", "h"))

    def test_no_library_is_loaded_from_the_working_directory(self) -> None:
        self.write("libstdc++.so.6", "A reviewed change may hold any file.")
        self.tool("--version")

    def complete(self, prefix: Path, previous: str, current: str) -> list[str]:
        script = ('source "$0/share/bash-completion/completions/offload-estimate"; COMP_WORDS=(x "$1" "$2"); '
                  'COMP_CWORD=2; _offload_estimate "$0/bin/offload-estimate" "$2" "$1"; echo "${COMPREPLY[@]}"')
        return self.execute("bash", "-c", script, prefix, previous, current).stdout.split()


@unittest.skipIf("OFFLOAD_PACKAGES" in os.environ, "this build is from conda's packages")
class DebianPackage(InstallTest):
    def test_it_names_its_dependencies_and_works(self) -> None:
        self.execute("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.scratch)
        [package] = self.scratch.glob("offload-estimate_*.deb")
        depends = self.execute("dpkg-deb", "--field", package, "Depends").stdout
        for needed in ("libclang-cpp22", "libllvm22", "libyaml-cpp", "libgmp10", "libstdc++"):
            self.assertIn(needed, depends)
        self.execute("apt-get", "install", "--simulate", "--no-install-recommends", package)
        self.execute("dpkg-deb", "--extract", package, self.scratch / "root")
        self.check_main_job(self.scratch / "root/usr/bin/offload-estimate")


class WithoutRoot(ToolTest):
    """scripts/install-packages on a system that is not Debian, with a stand-in for conda."""

    def setUp(self) -> None:
        super().setUp()
        (self.folder / "bin").mkdir()
        for name in ("bash", "dirname", "env", "grep", "mkdir", "sort", "uname"):
            (self.folder / "bin" / name).symlink_to(str(shutil.which(name)))
        self.environment = {"PATH": str(self.folder / "bin"), "HOME": str(self.scratch),
                            "OS_RELEASE": str(self.write("os-release", 'ID="rocky"\n'))}

    def install(self, *lists: str, status: int = 0) -> str:
        return self.execute(ROOT / "scripts/install-packages", *lists, status=status).stderr

    def test_without_conda_one_line_says_what_is_missing(self) -> None:
        [line] = self.install("build", status=1).splitlines()
        self.assertIn("conda or micromamba", line)

    def test_conda_is_asked_once_for_each_list(self) -> None:
        script = '#!/usr/bin/env bash\necho "$@" >>"$HOME/asked"\nmkdir -p "$5/conda-meta"\n'
        self.write("bin/conda", script).chmod(0o755)
        for lists in (["build"], ["build"], ["build", "test"], ["test"]):
            self.install(*lists)
        first, second = (self.scratch / "asked").read_text().splitlines()
        self.assertRegex(first, f"^create .* --prefix {self.scratch}/.* --channel conda-forge .*clangdev=22")
        self.assertRegex(second, "^install .*jsonschema")

    def test_the_recipe_builds_this_release_with_the_same_packages(self) -> None:
        recipe = (ROOT / "packaging/conda/recipe.yaml").read_text().replace("${{ llvm }}", "22")
        self.assertIn(f"version: {self.tool('--version').stdout.split()[1]}", recipe)
        for package in re.findall(r"(?m)^[a-z].*", (ROOT / "scripts/packages/conda/build.txt").read_text()):
            if package not in ("ccache", "git", "make"):
                self.assertIn("- " + re.sub(r"(?<!>)=", " ", package).replace(">=", " >="), recipe)


class Clone(InstallTest):
    def test_the_first_command_of_the_readme(self) -> None:
        if not (ROOT / ".git").exists():
            self.skipTest("this is no git checkout")
        clone = self.scratch / "clone"
        self.execute("git", "clone", ROOT.as_uri(), clone)
        # With the options of this build, every object comes from ccache.
        [werror] = [line for line in (BUILD / "CMakeCache.txt").read_text().splitlines()
                    if line.startswith("OFFLOAD_WERROR:")]
        self.assertRegex(self.execute(clone / "scripts/quickstart", f"-D{werror}").stdout, r"\b84\b")
        self.check_main_job(clone / "build/offload-estimate")


if __name__ == "__main__":
    main()
