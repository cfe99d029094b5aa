#!/usr/bin/env python3
"""Summaries as build outputs: one by one, in shards, and from a CMake target."""
import json
import shutil

from harness import ROOT, SCALE, TOOL, ToolTest, main

SOURCES = ["src/dot.cpp", "src/main.cpp", "src/nbody.cpp"]


class Summaries(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        shutil.copytree(ROOT / "examples/dot-product", self.folder, dirs_exist_ok=True,
                        ignore=shutil.ignore_patterns("build"))
        self.write_database({name: f"g++ -Iinclude -c {name}" for name in SOURCES}, "db/compile_commands.json")

    def test_shards_together_give_the_direct_report(self) -> None:
        for shard in range(1, 5):
            self.tool("summarize", "-p", "db", "--shard", f"{shard}/4", "-o", f"out/{shard}")
        self.assertEqual(len(list(self.folder.glob("out/*/*.summary"))), 3)
        self.assertEqual(self.report("out/4", "out/3", "out/2", "out/1"), self.report("-p", "db"))

    def test_one_from_a_whole_compile_command(self) -> None:
        self.tool("summarize", "-o", "dot.summary", "--", "g++", "-Iinclude", "-o", "dot.o", "-c", "src/dot.cpp")
        self.assertEqual(self.bytes_in("dot.summary", "src/main.cpp", "--", "-Iinclude")["dot"], 80)

    def test_the_last_run_knows_what_a_shard_could_not_read(self) -> None:
        self.write("src/nbody.cpp", "broken")
        self.tool("summarize", "-p", "db", "-o", "out", status=2)
        self.refuses(["out"], "src/nbody.cpp")
        self.assertEqual(self.bytes_in("out", status=2)["dot"], 80)

    def test_a_failure_leaves_no_output_for_a_build_tool(self) -> None:
        self.write("bad.c", "broken")
        self.tool("summarize", "bad.c", "-o", "bad.summary", status=2)
        self.assertFalse((self.folder / "bad.summary").exists())

    def test_one_that_lies_among_sources_does_not_hide_them(self) -> None:
        self.write("lib/a.c", SCALE)
        self.tool("summarize", "-o", "lib/dot.summary", "--", "g++", "-Iinclude", "-c", "src/dot.cpp")
        self.assertEqual(list(self.bytes_in("lib", "--")), ["scale"])

    def test_no_edit_rests_on_one(self) -> None:
        source = self.write("a.c", "void clear(int n, float *x) {\n#pragma omp target map(tofrom: x[0:n])\n"
                                   "  for (int i = 0; i < n; ++i) x[i] = 0;\n}\n")
        self.tool("summarize", "a.c", "-o", "a.summary")
        before = source.read_text()
        self.refuses(["--fix", "a.summary"], "needs source files")
        self.refuses(["rewrite", "--all", "--diff", "a.summary", "a.c"], "needs source files")
        self.assertEqual(source.read_text(), before)

    def test_a_damaged_one_is_refused(self) -> None:
        self.write("a.c", SCALE)
        self.tool("summarize", "a.c", "-o", "a.summary")
        self.write("a.summary", (self.folder / "a.summary").read_bytes()[:-7])
        self.refuses(["a.summary"], "a.summary")

    def test_the_cmake_target_makes_again_only_what_changed(self) -> None:
        with open(self.folder / "CMakeLists.txt", "a") as project:
            project.write("find_package(OffloadEstimate REQUIRED)\n"
                          "offload_estimate_add_report(offload TARGETS dot-product OUTPUT offload.json)\n")
        self.execute("cmake", "-B", "build", "-G", "Ninja", f"-DOFFLOAD_ESTIMATE={TOOL}",
                     f"-DOffloadEstimate_DIR={ROOT}/integrations/cmake")

        def summarized() -> int:
            return self.execute("cmake", "--build", "build", "--target", "offload").stdout.count("Summarizing")

        self.assertEqual([summarized(), summarized()], [3, 0])
        self.write("src/dot.cpp", (self.folder / "src/dot.cpp").read_text().replace("i < n", "i < n / 2"))
        self.assertEqual(summarized(), 1)
        regions = json.loads((self.folder / "build/offload.json").read_text())["regions"]
        self.assertEqual([region["bytes_in"]["value"] for region in regions if region["function"] == "dot"], [40])
        (self.folder / "include/kernels.h").touch()
        self.assertEqual(summarized(), 3)


if __name__ == "__main__":
    main()
