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
ROWS = "    for (int r = 0; r < n; ++r)\n"
COLUMNS = "    for (int c = 0; c < m; ++c)\n"
HALO = f"""\
void exchange(double *row, int length);
void relax(int n, int m, int steps, double *u, double *w) {{
#pragma omp target data map(tofrom: u[0:n * m]) map(to: w[0:n * m])
  for (int t = 0; t < steps; ++t) {{
#pragma omp target teams distribute parallel for collapse(2) nowait
{ROWS}{COLUMNS}      u[r * m + c] += w[r * m + c];
#pragma omp taskwait
#pragma omp target update from(u[0:m])
    exchange(u, m);
#pragma omp target update to(u[0:m])
  }}
}}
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
        self.assertIn("taken from the base", self.review(status=1).stdout)
        self.git("add", ".offload-estimate.yaml")
        self.git("commit", "--message", "allow more")
        self.assertIn("solve.c", self.review(status=0).stdout)

    def test_a_change_cannot_ignore_or_exclude_its_own_finding(self) -> None:
        self.write(".offload-estimate.yaml", "ignore: [weak-fp64]\n")
        self.commit()
        self.write("clear.c", WASTEFUL)
        self.write(".offload-estimate.yaml", "ignore: [unneeded-copy-in]\nexclude: [clear.c]\n")
        self.assertIn("unneeded-copy-in", self.review(status=1).stdout)

    def test_an_ignore_comment_counts_only_once_it_is_in_the_base(self) -> None:
        silenced = WASTEFUL.replace("#pragma", "// offload-estimate: ignore unneeded-copy-in\n#pragma", 1)
        self.write("clear.c", silenced)
        said = self.review(status=1).stdout
        self.assertIn("unneeded-copy-in", said)
        self.assertIn("adds 1 'ignore' comment", said)
        self.commit()
        self.write("clear.c", "// Moved down.\n" + silenced)
        self.assertNotIn("ignore", self.review(status=0).stdout)

    def test_from_a_subfolder_with_a_database_behind_a_link(self) -> None:
        (link := self.scratch / "link").symlink_to(self.folder)
        self.write("build/compile_commands.json", json.dumps(
            [{"directory": str(link), "file": name, "command": f"gcc -c {name}"} for name in ("main.c", "solve.c")]))
        self.review("-p", ".", cwd=self.folder / "build")
        self.write("solve.c", SOLVER.replace(DATA_REGION, ""))
        self.review("-p", ".", cwd=self.folder / "build", status=1)


class WithoutSizes(ReviewTest):
    """No size is bound, and a library that is not seen is given the array."""

    def setUp(self) -> None:
        super().setUp()
        self.write("halo.c", HALO)
        self.commit()

    def edited(self, old: str, new: str, status: int = 1) -> str:
        self.assertIn(old, HALO)
        self.write("halo.c", HALO.replace(old, new))
        return self.review("halo.c", status=status).stdout

    def test_a_new_copy_in_a_loop(self) -> None:
        update = "#pragma omp target update to(w[0:n * m])\n"
        self.assertIn("in loops", self.edited("    exchange(", update + "    exchange("))

    def test_a_dropped_update_is_never_better(self) -> None:
        comment = self.edited("#pragma omp target update from(u[0:m])\n", "")
        self.assertIn("dropped", comment)
        self.assertNotIn("better", comment)

    def test_a_dropped_wait(self) -> None:
        self.assertIn("wait", self.edited("#pragma omp taskwait\n", ""))

    def test_a_dropped_wait_for_a_kernel_that_an_option_chooses(self) -> None:
        halo = """__global__ void pack(double *u) { u[threadIdx.x] = 1; }
            double send(int language, double *managed) {
              if (language == 0)
                pack<<<1, 32>>>(managed);
              cudaDeviceSynchronize();
              return managed[0];
            }
            """
        self.write("halo.cu", halo)
        self.commit()
        self.write("halo.cu", halo.replace("cudaDeviceSynchronize();", ""))
        self.assertIn("wait", self.tool("review", "--base", "HEAD", "--fail-on", "regression", status=1).stdout)

    def test_a_lost_collapse(self) -> None:
        self.assertIn("loops spread over threads", self.edited(" collapse(2)", ""))

    def test_swapped_loops(self) -> None:
        self.assertIn("strided", self.edited(ROWS + COLUMNS, COLUMNS + ROWS))

    def test_a_group_of_one_thread(self) -> None:
        self.assertIn("threads in a group", self.edited("collapse(2)", "collapse(2) thread_limit(1)"))

    def test_a_larger_group_passes(self) -> None:
        border = """__global__ void mirror(int x, int y, int depth, double *u) {
              const int thread = threadIdx.x + blockDim.x * blockIdx.x;
              if (thread >= y * depth) return;
              const int from = 2 + thread / depth * (x - depth) + thread;
              u[from - (1 + thread % depth * 2)] = u[from];
            }
            void update(int x, int y, int depth, double *u) {
              mirror<<<(y * depth + 255) / 256, 256>>>(x, y, depth, u);
            }
            """
        self.write("border.cu", border)
        self.commit()
        self.write("border.cu", border.replace("256", "512").replace("255", "511"))
        self.assertIn("Judged 1 of 1 changed kernel", self.review("border.cu").stdout)

    def test_a_kernel_that_falls_back_to_the_host(self) -> None:
        self.assertIn("the host", self.edited("collapse(2)", "collapse(2) if(0)"))

    def test_a_kernel_that_turns_unknown_is_not_judged(self) -> None:
        self.assertIn("Judged 0 of 1 changed kernel", self.edited("u[r * m + c] += w[r * m + c]", "exchange(u, r)"))

    def test_other_arithmetic_and_other_names_pass(self) -> None:
        self.assertIn("Judged 1 of 1 changed kernel", self.edited("+= w", "+= 2 * w", status=0))
        self.write("halo.c", re.sub(r"\bu\b", "heat", HALO))
        self.review("halo.c")


class Safety(ReviewTest):
    def all_that_is_said(self, *flags: str) -> str:
        run = self.tool("review", "--base", "HEAD", "--artifacts", self.scratch / "out", "--", "-fopenmp", *flags,
                        status=None)
        return run.stdout + run.stderr + "".join(path.read_text() for path in (self.scratch / "out").iterdir())

    def test_a_file_outside_the_repository_is_not_read(self) -> None:
        (private := self.scratch / "private.txt").write_text("CLASSIFIED words\n")
        (self.folder / ".git/private").write_text("CLASSIFIED words\n")
        (self.folder / "link.h").symlink_to(private)
        for name in (private, "../private.txt", "link.h", ".git/private"):
            self.write("new.c", f'#include "{name}"\n')
            self.assertNotIn("CLASSIFIED", self.all_that_is_said())

    def test_a_header_outside_the_repository_is_read_but_not_quoted(self) -> None:
        (headers := self.scratch / "library").mkdir()
        (headers / "broken.h").write_text("CLASSIFIED words\n")
        (headers / "macro.h").write_text("#define VALUE CLASSIFIED\n")
        (headers / "waste.h").write_text(WASTEFUL.replace("x[0:n])", "x[0:n]) // CLASSIFIED"))
        for source in ('#include "broken.h"\n', '#include "macro.h"\nint f(void) { return VALUE; }\n',
                       '#include "waste.h"\nvoid f(float *x) { clear(9, x); }\n'):
            self.write("new.c", source)
            said = self.all_that_is_said(f"-I{headers}")
            self.assertNotIn("CLASSIFIED", said)
            self.assertNotIn("Permission denied", said)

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
    def test_on_a_runner_that_is_not_debian_the_program_runs_in_a_container(self) -> None:
        self.write("bin/docker", f'#!/bin/sh\necho "$@" >>{self.scratch}/calls\n').chmod(0o755)
        self.environment.update(OS_RELEASE=str(self.write("os-release", "ID=ubuntu\n")), ARTIFACTS="/out",
                                PATH=f"{self.folder / 'bin'}:{os.environ['PATH']}", RUNNER_TEMP=str(self.scratch),
                                GITHUB_WORKSPACE=str(self.folder), GITHUB_PATH=str(self.scratch / "path"))
        self.execute(ROOT / "integrations/github/install", self.scratch / "prefix")
        self.execute(Path((self.scratch / "path").read_text().strip(), "offload-estimate"), "review")
        calls = (self.scratch / "calls").read_text().splitlines()
        self.assertIn("debian:12", calls[0])
        self.assertRegex(calls[-1], "^run --rm --network none .*/prefix/bin/offload-estimate review$")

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
