#!/usr/bin/env python3
"""Options, compilation databases, and the message for each kind of bad input."""
import json
import os
import re

from harness import ROOT, SCALE, TOOL, ToolTest, main

SIZED = "void fill(float *x) {\n  for (int i = 0; i < N; ++i)\n    x[i] += 1;\n}\n"


class Usage(ToolTest):
    def test_help_and_version(self) -> None:
        self.assertIn("--param", self.tool("--help").stdout)
        self.assertIn("--base", self.tool("review", "-h").stdout)
        self.assertRegex(self.tool("--version").stdout, r"^offload-estimate \d+\.\d+\.\d+")

    def test_every_option_is_in_the_manual(self) -> None:
        subcommands = re.findall(r"(?m)^  ([a-z]+)  ", self.tool("--help").stdout)
        helps = [self.tool(*name.split(), "--help").stdout for name in ["", *subcommands]]
        manual = (ROOT / "docs/usage.md").read_text()
        self.assertEqual([name for name in set(re.findall(r"--[a-z-]+", "".join(helps)))
                          if not re.search(rf"{name}\b", manual)], [])

    def test_wrong_usage_names_the_cause(self) -> None:
        self.write("a.c", SCALE)
        for arguments, cause in [
                ("", "no input"), ("--parm n=4 a.c", "did you mean '--param'"), ("-DN=4 a.c", "after '--'"),
                ("a.c --param", "needs a value"), ("--param n a.c", "NAME=VALUE"),
                ("--param n=ten a.c", "'ten' is not a number"), ("--param n=1.5 a.c", "not a whole number"),
                ("--format jsn a.c", "did you mean 'json'"), ("-j many a.c", "whole number"),
                ("--shard 3/2 a.c", "K/N"), ("--base HEAD a.c", "only for 'review'"),
                ("--fail-on round-trap a.c", "did you mean 'round-trip'"), ("revew", "did you mean 'review'"),
                ("--device h100-sxn a.c", "h100-sxm"), ("--sweep n=9 a.c", "FROM..TO"),
                ("--function scael a.c", "scael"), ("missing.c", "'missing.c': No such file"),
                ("-o a.c a.c", "would replace a source file"), ("-o no/folder/out.json a.c", "cannot write")]:
            with self.subTest(arguments):
                self.refuses(arguments.split(), cause)
        self.assertEqual((self.folder / "a.c").read_text(), SCALE)

    def test_no_output_replaces_an_input(self) -> None:
        source = self.write("a.c", SCALE)
        self.write_database({"a.c": "cc -c a.c"})
        self.tool("a.c", "-o", "saved.json")
        for arguments in ["-o a.c a.c", "report saved.json -o a.c", "review --base HEAD -o a.c", "devices -o a.c",
                          "summarize a.c -o a.summary --depfile a.c", "report saved.json -o saved.json",
                          "a.c -o build/compile_commands.json"]:
            self.refuses(arguments.split(), "would replace")
        self.assertEqual(source.read_text(), SCALE)

    def test_no_output_replaces_a_machine_or_a_file_that_was_found(self) -> None:
        self.write("a.c", SCALE)
        for name, text in {"my.yaml": "", "t.csv": "", "compile_flags.txt": "-O2"}.items():
            self.write(name, text)
        for arguments in ["--baseline my.yaml -o my.yaml", "--toolchain my.yaml -o my.yaml", "-o compile_flags.txt"]:
            self.refuses(["a.c", *arguments.split()], "would replace an input")
        self.write(".offload-estimate.yaml", "devices: my.yaml\ntimings: t.csv\n")
        for name in (".offload-estimate.yaml", "my.yaml", "t.csv"):
            self.refuses(["a.c", "-o", name], "would replace an input")

    def test_a_file_that_the_shell_opened_is_added_to(self) -> None:
        self.write("a.c", SCALE)
        for output in ("/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>"):
            log = self.write("log", "earlier\n")
            self.execute("sh", "-c", f'"$0" a.c -o {output} log', TOOL)
            self.assertRegex(log.read_text(), "(?s)^earlier\n.*scale")

    def test_a_dump_heeds_the_output(self) -> None:
        self.write("a.c", SCALE)
        for what in ("code", "commands"):
            self.assertEqual(self.tool("--dump", what, "a.c", "-o", "dump").stdout, "")
            self.assertEqual((self.folder / "dump").read_text(), self.tool("--dump", what, "a.c").stdout)
        self.refuses(["--dump", "effects", "a.c", "-o", "dump"], "standard output only")

    def test_explain_takes_no_folder_for_a_region(self) -> None:
        self.write("src/a.c", SCALE)
        self.assertEqual(self.tool("--explain", "src").stdout, self.tool("src", "--explain").stdout)

    def test_directives_that_the_flags_leave_off_get_a_warning(self) -> None:
        for directive, flag in [("omp target", "-fopenmp"), ("acc parallel loop", "-fopenacc")]:
            self.write("a.c", SCALE.replace("  for", f"#pragma {directive}\n  for"))
            self.assertRegex(self.tool("a.c", "--").stderr, f"a.c:2: .* no {flag}")
            self.assertEqual(self.tool("a.c", "--", flag).stderr, "")
        self.write("a.c", SCALE.replace("  for", "#ifdef _OPENMP\n#pragma omp target\n#endif\n  for"))
        self.assertEqual(self.tool("a.c", "--").stderr, "")

    def test_a_comparison_with_a_file_missing_cannot_pass(self) -> None:
        self.write("a.c", SCALE)
        self.write("b.c", "")
        self.tool("a.c", "b.c", "-o", "old.json")
        self.write("b.c", "broken")
        self.tool("a.c", "b.c", "-o", "new.json", status=2)
        self.tool("compare", "old.json", "new.json")
        self.assertIn("b.c", self.tool("compare", "--fail-on", "regression", "old.json", "new.json", status=2).stdout)

    def test_a_param_that_matches_nothing_is_reported(self) -> None:
        self.write("a.c", SCALE)
        self.assertIn("--param 'm' matches nothing", self.tool("--param", "m=4", "a.c").stderr)
        self.assertEqual(self.tool("--param", "n=4", "a.c").stderr, "")

    def test_sizes_as_people_type_them(self) -> None:
        self.write("a.c", SCALE)
        for size in ("n=1e6", "n=1,000,000", "scale:n = 10^6"):
            self.assertEqual(self.bytes_in(f"--param={size}", "a.c"), {"scale": 4_000_000})

    def test_fail_on_sets_the_status(self) -> None:
        self.write("a.c", "void f(int n, float *x) {\n#pragma omp target map(tofrom: x[0:n])\n"
                          "  for (int i = 0; i < n; ++i) x[i] = 1;\n}\n")
        for condition, status in [("findings", 1), ("Unneeded-Copy-In,error", 1), ("round-trip", 0)]:
            self.tool("--fail-on", condition, "a.c", status=status)
        self.tool("a.c", status=0)


class BadFiles(ToolTest):
    def check_the_rest_is_reported(self, cause: str) -> None:
        self.write("good.c", SCALE)
        run = self.tool("--format", "json", "--param", "n=10", "bad.c", "good.c", status=2)
        self.assertIn("bad.c", run.stderr)
        self.assertIn(cause, run.stderr)
        self.assertEqual([region["bytes_in"]["value"] for region in json.loads(run.stdout)["regions"]], [40])

    def test_a_missing_file(self) -> None:
        self.check_the_rest_is_reported("No such file")

    def test_a_compile_error(self) -> None:
        self.write("bad.c", "int f(void) { return nothing; }\n")
        self.check_the_rest_is_reported("undeclared identifier 'nothing'")

    def test_a_crash_of_the_parser(self) -> None:
        self.write("bad.c", "#pragma clang __debug crash\n")
        self.check_the_rest_is_reported("crashed")

    def test_a_file_past_the_size_limit(self) -> None:
        os.truncate(self.write("bad.c", ""), 65 << 20)
        self.check_the_rest_is_reported("limit of 64 MiB")

    def test_a_header_that_is_a_pipe(self) -> None:
        os.mkfifo(self.folder / "pipe.h")
        self.write("bad.c", '#include "pipe.h"\n')
        self.check_the_rest_is_reported("pipe.h")


class Databases(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("src/a.c", SIZED)

    def test_the_example_gives_84_bytes(self) -> None:
        regions = self.report("-p", ROOT / "compile_commands.example.json")["regions"]
        [dot] = [region for region in regions if region["function"] == "dot"]
        self.assertEqual((dot["bytes_in"]["value"], dot["bytes_out"]["value"]), (80, 4))

    def test_it_is_found_without_being_named(self) -> None:
        self.write_database({"src/a.c": "gcc -DN=10 -c src/a.c"})
        for arguments in ("-p build", "src/a.c", "src", ""):
            self.assertEqual(self.bytes_in(*arguments.split()), {"fill": 40})

    def test_a_folder_that_is_named_twice_adds_no_unbuilt_file(self) -> None:
        self.write("src/windows.c", "does not compile")
        self.write_database({"src/a.c": "gcc -DN=10 -c src/a.c"})
        self.assertEqual(self.bytes_in("-p", "build", ".", "src"), {"fill": 40})

    def test_flags_after_the_dashes_replace_or_extend_it(self) -> None:
        self.write_database({"src/a.c": "gcc -DN=M -c src/a.c"})
        self.assertEqual(self.bytes_in("src/a.c", "--", "-DN=2"), {"fill": 8})
        self.assertEqual(self.bytes_in("-p", "build", "--", "-DM=3"), {"fill": 12})

    def test_a_list_of_flags_serves_as_one(self) -> None:
        self.write("compile_flags.txt", "-D\r\nN=5\r\n")
        self.assertEqual(self.bytes_in("src/a.c"), {"fill": 20})

    def test_as_windows_tools_save_it(self) -> None:
        self.write("my headers/size.h", "\ufeff#define N 10\r\n")
        self.write("flags.rsp", '\ufeff"-I../my headers"\r\n-include size.h\r\n')
        entry = {"directory": ".", "file": "../src/a.c", "arguments": ["ccache", "cc", "@../flags.rsp"], "x": 1}
        self.write("build/compile_commands.json", "\ufeff" + json.dumps([entry], indent=1).replace("\n", "\r\n"))
        self.assertEqual(self.bytes_in("-p", "build"), {"fill": 40})

    def test_a_file_is_found_through_a_link(self) -> None:
        self.write_database({"src/a.c": "gcc -DN=10 -c src/a.c"})
        (self.folder / "link").symlink_to("src")
        self.assertEqual(self.tool("-p", "build", "link/a.c").stderr, "")

    def test_a_relative_path_leaves_a_linked_folder_as_the_compiler_s_would(self) -> None:
        (self.folder / "src/out").mkdir()
        (self.folder / "link").symlink_to("src/out")
        self.write("compile_commands.json", '[{"directory": "link", "file": "../a.c", "command": "cc -DN=10"}]')
        self.assertEqual(self.bytes_in(), {"fill": 40})

    def test_a_new_file_borrows_flags_with_a_note(self) -> None:
        self.write_database({"src/old.c": "gcc -DN=10 -c src/old.c", "other/b.c": "gcc -DN=1 -c other/b.c"})
        self.assertEqual(self.bytes_in("-p", "build", "src/a.c"), {"fill": 40})
        self.assertIn("flags are guessed", self.tool("-p", "build", "src/a.c").stderr)

    def test_other_languages_are_skipped_with_one_note(self) -> None:
        self.write_database({"src/a.c": "gcc -DN=1 -c src/a.c", "b.f90": "gfortran -c b.f90", "c.S": "gcc -c c.S"})
        self.assertEqual(self.tool("-p", "build").stderr.count("skipped 2 files"), 1)

    def test_what_gcc_only_warns_of_is_no_error(self) -> None:
        self.write("old.c", "main() { int *p = 1; return undeclared(p); }\n")
        self.tool("old.c", "--", "-Werror")

    def test_a_broken_one_is_named_with_the_cause(self) -> None:
        self.refuses(["-p", "src"], "no compile_commands.json in 'src'", "CMAKE_EXPORT_COMPILE_COMMANDS")
        self.write("self.rsp", "@self.rsp")
        entry = {"directory": "..", "file": "src/a.c"}
        for content, cause in [
                ('[\n{"file" 1}]', "invalid JSON at [2:"), ("", "invalid JSON"), ("{}", "not a list"),
                ("[]", "no C or C++ file"), ("[" * 100_000, "nested"), ('[{"file": "a.c"}]', '"directory"'),
                (json.dumps([entry]), 'entry 1: it has no "command"'),
                (json.dumps([{**entry, "command": "cc @gone.rsp"}]), "gone.rsp"),
                (json.dumps([{**entry, "command": "cc @self.rsp"}]), "includes itself")]:
            with self.subTest(cause):
                self.write("build/compile_commands.json", content)
                self.refuses(["-p", "build"], cause)


if __name__ == "__main__":
    main()
