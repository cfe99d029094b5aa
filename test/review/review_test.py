#!/usr/bin/env python3
"""`review` on real git repositories."""
import json
import os
import re
from pathlib import Path

from harness import ROOT, SCALE, TOOL, Run, ToolTest, main

DATA_REGION = "#pragma omp target data map(tofrom: u[0:n])\n"
SOLVER = f"""\
void solve(int n, float *u) {{
{DATA_REGION}  for (int t = 0; t < 100; ++t) {{
#pragma omp target teams distribute parallel for map(tofrom: u[0:n])
    for (int i = 0; i < n; ++i)
      u[i] = 0.5f * u[i] + 1;
  }}
}}
"""
MAIN = """\
#include "include/size.h"
void solve(int n, float *u);
float u[N];
int main(void) { solve(N, u); return u[0] > 0; }
"""
WASTEFUL = """\
void clear(int n, float *x) {
#pragma omp target teams distribute parallel for map(tofrom: x[0:n])
  for (int i = 0; i < n; ++i)
    x[i] = 0;
}
"""


class ReviewTest(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.environment = {name: value for name, value in self.environment.items() if not name.startswith("GIT_")}
        self.environment.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CEILING_DIRECTORIES=str(self.scratch))
        self.write("solve.c", SOLVER)
        self.write("main.c", MAIN)
        self.write("include/size.h", "#define N 1000000\n")
        self.git("init", "--initial-branch", "main")
        self.commit()

    def git(self, *arguments: str | Path) -> str:
        return self.execute("git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", *arguments).stdout

    def commit(self) -> None:
        self.git("add", "--all")
        self.git("commit", "--message", "change")

    def review(self, *arguments: str, base: str = "HEAD", status: int = 0, cwd: Path | None = None) -> Run:
        return self.tool("review", "--base", base, "--fail-on", "regression", *arguments, "--", "-fopenmp",
                         status=status, cwd=cwd)

    def check_nothing_to_say(self, base: str = "HEAD") -> None:
        self.assertEqual(len(self.review(base=base).stdout.strip().splitlines()), 1)


class Verdicts(ReviewTest):
    def test_no_change_takes_one_line(self) -> None:
        self.check_nothing_to_say()

    def test_moved_lines_and_files_pass_with_their_old_findings(self) -> None:
        self.write("solve.c", SOLVER + WASTEFUL)
        self.commit()
        self.write("solve.c", f"// A new comment.\n\n{WASTEFUL}\n\n{SOLVER}")
        self.check_nothing_to_say()
        (self.folder / "src").mkdir()
        (self.folder / "solve.c").rename(self.folder / "src/solver.c")
        self.check_nothing_to_say()
        self.commit()
        self.check_nothing_to_say("HEAD~1")

    def test_a_moved_loop_of_unknown_length_is_no_change(self) -> None:
        loop = "void relax(int n, float *a) { while (a[0] > 1) for (int i = 0; i < n; ++i) a[i] *= a[i]; }\n"
        self.write("relax.c", loop)
        self.commit()
        self.write("relax.c", "\n" + loop)
        self.check_nothing_to_say()

    def test_a_removed_folder_of_headers_is_there_for_the_base(self) -> None:
        self.git("mv", "include", "sizes")
        self.write("main.c", MAIN.replace("include/", "sizes/"))
        self.check_nothing_to_say()

    def test_a_dropped_data_region_fails_with_its_cost(self) -> None:
        self.write("solve.c", SOLVER.replace(DATA_REGION, ""))
        comment = self.review(status=1).stdout
        self.assertIn("round-trip", comment)
        self.assertIn("792 MB", comment)  # 99 more trips each way, of 4 MB.
        self.tool("review", "--base", "HEAD", "--", "-fopenmp", status=0)

    def test_it_fails_with_unbound_sizes_too(self) -> None:
        self.write("solve.c", SOLVER.replace(DATA_REGION, ""))
        self.assertIn("792*n", self.review("solve.c", status=1).stdout.replace("\\", ""))

    def test_a_fix_is_reported_and_passes(self) -> None:
        self.write("clear.c", WASTEFUL)
        self.commit()
        self.write("clear.c", WASTEFUL.replace("tofrom", "from"))
        self.assertRegex(self.review().stdout, r"(?is)fixed.*unneeded-copy-in")

    def test_a_finding_in_a_new_file_fails(self) -> None:
        self.write("clear.c", WASTEFUL)
        self.assertIn("unneeded-copy-in", self.review(status=1).stdout)

    def test_a_new_function_among_those_named_makes_no_old_finding_new(self) -> None:
        self.write("clear.c", WASTEFUL)
        self.commit()
        self.write("clear.c", WASTEFUL + SCALE)
        self.assertNotIn("unneeded-copy-in", self.review("--function", "clear", "--function", "scale").stdout)
        self.assertNotIn("unneeded-copy-in", self.review("--function", "scale").stdout)

    def test_a_deleted_file_counts_only_below_the_operands(self) -> None:
        self.write("src/scale.c", SCALE)
        deleted = self.write("old/clear.c", WASTEFUL)
        self.commit()
        deleted.unlink()
        self.assertNotIn("unneeded-copy-in", self.review("src").stdout)
        self.assertRegex(self.review(".").stdout, r"(?is)fixed.*unneeded-copy-in")

    def test_a_header_changes_a_region_in_another_file(self) -> None:
        self.write("include/size.h", "#define N 1200000\n")
        self.assertIn("solve.c", self.review(status=1).stdout)
        self.write(".offload-estimate.yaml", "review: {bytes: 25%, time: 25%}\n")
        self.assertIn("solve.c", self.review(status=0).stdout)

    def test_from_a_subfolder_with_a_database_behind_a_link(self) -> None:
        (link := self.scratch / "link").symlink_to(self.folder)
        self.write("build/compile_commands.json", json.dumps(
            [{"directory": str(link), "file": name, "command": f"gcc -c {name}"} for name in ("main.c", "solve.c")]))
        self.review("-p", ".", cwd=self.folder / "build")
        self.write("solve.c", SOLVER.replace(DATA_REGION, ""))
        self.review("-p", ".", cwd=self.folder / "build", status=1)


class Safety(ReviewTest):
    def test_nothing_in_the_repository_is_touched(self) -> None:
        self.write("solve.c", SOLVER.replace(DATA_REGION, ""))
        self.git("add", "solve.c")
        os.utime(self.folder / "main.c", (1, 1))

        def snapshot() -> dict[Path, int]:
            return {path: path.stat().st_mtime_ns for path in self.folder.rglob("*")}

        before = snapshot()
        self.review(status=1)
        self.assertEqual(snapshot(), before)

    def test_no_compiler_or_plugin_of_the_change_is_run(self) -> None:
        self.write("plugin.c", '#include <stdio.h>\n__attribute__((constructor)) void f(void) { fopen("ran", "w"); }')
        self.execute("cc", "-shared", "-fPIC", "plugin.c", "-o", "plugin.so")
        self.write("mpicc", "#!/bin/sh\ntouch ran\n").chmod(0o755)
        self.write_database({"solve.c": "./mpicc -fplugin=./plugin.so -Xclang -load -Xclang ./plugin.so -c solve.c"})
        self.review("-p", "build")
        self.assertFalse((self.folder / "ran").exists())

    def test_what_goes_wrong_says_what_to_do(self) -> None:
        self.refuses(["review"], "--base")
        self.assertIn("git fetch", self.review(base="origin/main", status=2).stderr)
        self.assertIn("work tree of a git repository", self.review(cwd=self.scratch, status=2).stderr)
        self.write("README", "more")
        self.commit()
        self.git("clone", "--depth", "1", self.folder.as_uri(), self.scratch / "shallow")
        self.assertIn("--unshallow", self.review(base="HEAD~1", cwd=self.scratch / "shallow", status=2).stderr)

    def test_a_base_that_does_not_compile_raises_no_false_finding(self) -> None:
        self.write("clear.c", WASTEFUL + "broken")
        self.commit()
        self.write("clear.c", WASTEFUL)
        run = self.review(status=2)
        self.assertIn("the base 'HEAD' does not compile", run.stderr)
        self.assertNotIn("unneeded-copy-in", run.stdout)

    def test_a_caller_that_moves_to_a_broken_file_causes_no_regression_elsewhere(self) -> None:
        kernel = ("void step(int n, float *a) {\n#pragma omp target teams distribute parallel for map(a[0:n])\n"
                  "for (int i = 0; i < n; ++i) a[i] *= 2; }\n"
                  "void steps(int n, float *a) { for (int t = 0; t < 9; ++t) step(n, a); }\n")
        caller = ("void steps(int, float *); void run(int n, float *a) {\n"
                  "#pragma omp target data map(a[0:n])\nsteps(n, a); }\n")
        self.write("steps.c", kernel + caller)
        self.commit()
        self.write("steps.c", kernel)
        self.write("run.c", caller + "broken")
        comment = self.review(status=2).stdout
        self.assertIn("nothing counts as a regression", comment)
        self.assertNotIn("regression, among", comment.replace("regressions", "regression"))


class Bot(ReviewTest):
    def test_the_artifacts_hold_a_suggestion_for_a_new_finding(self) -> None:
        self.write("src/clear.c", WASTEFUL.replace("\n", "\r\n"))
        comment = self.review("--artifacts", "out", cwd=self.folder / "src", status=1).stdout
        out = self.folder / "src/out"
        self.assertEqual((out / "summary.md").read_text(), comment)
        [fix] = json.loads((out / "suggestions.json").read_text())["suggestions"]
        old = WASTEFUL.splitlines()[1]
        self.assertEqual([fix[key] for key in ("path", "line", "old", "new")],
                         ["src/clear.c", 2, old, old.replace("tofrom", "from")])
        self.assertIn("unneeded-copy-in", (out / "findings.sarif").read_text())
        self.assertIn("src/clear.c", (out / "code-quality.json").read_text())

    def test_the_action_s_step_shields_the_log_from_the_change(self) -> None:
        self.write("bad.c", '#error ##[error]forged\n')
        self.environment.update(BASE="main", ARGUMENTS=". -- -fopenmp '-DTEXT=$(touch ran)'",
                                PATH=f"{TOOL.parent}:{os.environ['PATH']}", RUNNER_TEMP=str(self.scratch),
                                GITHUB_WORKSPACE=str(self.folder), GITHUB_OUTPUT=str(self.scratch / "outputs"))
        log = self.execute(ROOT / "integrations/github/review").stdout
        self.assertTrue(re.fullmatch(r"(?s)::stop-commands::(\w+)\n.*forged.*\n::\1::\n", log), log)
        self.assertRegex((self.scratch / "outputs").read_text(), "^status=2\nfolder=")
        self.assertFalse((self.folder / "ran").exists())


if __name__ == "__main__":
    main()
