#!/usr/bin/env python3
"""The cache saves work and never changes an answer."""
import os
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, SANITIZED, SCALE, TOOL, ToolTest, main

CALLER = '#include "size.h"\nvoid scale(int, float *);\nvoid run(float *x) { scale(N, x); }\n'
ARGUMENTS = ["scale.c", "run.c", "--", "-Ifirst", "-Isecond"]


class Cache(ToolTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("scale.c", SCALE)
        self.write("run.c", CALLER)
        self.header = self.write("second/size.h", "#define N 10\n")

    def needed(self, *more: str) -> int | None:
        return self.bytes_in(*ARGUMENTS, *more)["scale"]

    def entries(self) -> dict[Path, tuple[int, int]]:
        return {path: (path.stat().st_ino, path.stat().st_mtime_ns) for path in self.cache.glob("llvmcache-*")}

    def test_a_second_run_makes_nothing_again(self) -> None:
        self.needed()
        first = self.entries()
        os.utime(self.header)
        self.assertEqual(self.needed(), 40)
        self.assertEqual(self.entries(), first)
        self.assertGreaterEqual(len(first), 2)

    def test_no_cache_leaves_no_trace(self) -> None:
        self.tool("--no-cache", *ARGUMENTS)
        self.assertFalse(self.cache.exists())

    def test_output_is_the_same_cold_warm_and_at_any_width(self) -> None:
        cases = sorted((ROOT / "test/cases/openmp").glob("*.c"))[:8]
        for form in ("json", "text", "html"):
            outputs = {self.tool("--format", form, *options, *cases, "--", "-fopenmp").stdout
                       for options in (["--no-cache", "-j1"], ["-j4"], ["-j2"])}
            self.assertEqual(len(outputs), 1, form)

    @unittest.skipIf(SANITIZED, "sanitizers reserve terabytes")
    def test_many_jobs_fit_a_limited_address_space(self) -> None:
        self.write("many.c", "".join(SCALE.replace("scale", f"scale{index}") for index in range(64)))
        limited = self.execute("bash", "-c", 'ulimit -v 8000000; exec "$@"', "-", TOOL, "-j64", "many.c", "--")
        self.assertEqual(limited.stdout, self.tool("--no-cache", "many.c", "--").stdout)

    def test_an_edit_that_keeps_size_and_time_is_seen(self) -> None:
        self.needed()
        before = self.header.stat()
        self.header.write_text("#define N 20\n")
        os.utime(self.header, ns=(before.st_atime_ns, before.st_mtime_ns))
        self.assertEqual(self.needed(), 80)

    def test_a_new_header_that_hides_the_old_is_seen(self) -> None:
        self.needed()
        self.write("first/size.h", "#define N 30\n")
        self.assertEqual(self.needed(), 120)
        self.write("size.h", "#define N 40\n")
        self.assertEqual(self.needed(), 160)

    def test_a_header_that_was_missing_is_seen(self) -> None:
        self.header.unlink()
        self.refuses(ARGUMENTS, "size.h")
        self.refuses(ARGUMENTS, "size.h")
        self.header.write_text("#define N 1\n")
        self.assertEqual(self.needed(), 4)

    def test_a_kernel_file_that_appears_beside_its_host_code_is_seen(self) -> None:
        if not Path("/usr/include/CL/cl.h").exists():
            self.skipTest("it needs the OpenCL headers")
        self.write("host.c", (ROOT / "test/cases/opencl/kernel-not-found.c").read_text())
        self.assertEqual(self.bytes_in("host.c", "--param", "n=10", "--"), {"run": None})
        self.write("kernels.cl", "kernel void elsewhere(global float *x) { x[get_global_id(0)] *= 2; }")
        self.assertIn(40, self.bytes_in("host.c", "--param", "n=10", "--").values())

    def test_flags_and_settings_are_seen(self) -> None:
        self.needed()
        self.assertEqual(self.needed("-Dfloat=double"), 80)
        self.write(".offload-estimate.yaml", "sizes: {n: 3}")
        self.assertEqual(self.needed(), 12)
        self.assertEqual(self.bytes_in("--param", "n=5", *ARGUMENTS), {"scale": 20})

    def test_an_edit_reaches_every_part_that_rests_on_it(self) -> None:
        files = {
            "helper.c": "int half(int n) { return n / 2; }\n",
            "global.c": "int length = 12;\n",
            "setter.c": "void set(void) {}\n",
            "a.c": "int half(int);\nvoid a(float *x) { for (int i = 0; i < half(8); ++i) x[i]++; }\n",
            "b.c": "extern int length;\nvoid b(float *x) { for (int i = 0; i < length; ++i) x[i]++; }\n"}
        for name, text in files.items():
            self.write(name, text)
        arguments = [*files, *ARGUMENTS]
        edits = [("helper.c", "int half(int n) { return n / 4; }\n", {"a": 8, "b": 48, "scale": 40}),
                 ("global.c", "int length = 13;\n", {"a": 8, "b": 52, "scale": 40}),
                 ("setter.c", "extern int length;\nvoid set(int n) { length = n; }\n",
                  {"a": 8, "b": None, "scale": 40}),
                 ("run.c", "", {"a": 8, "b": None, "scale": None})]
        self.assertEqual(self.bytes_in(*arguments), {"a": 16, "b": 48, "scale": 40})
        for name, text, expected in edits:
            self.write(name, text)
            self.assertEqual(self.bytes_in(*arguments), expected, name)
            self.assertEqual(self.report(*arguments), self.report("--no-cache", *arguments), name)

    def test_an_edited_device_file_is_seen(self) -> None:
        device = self.write("mine.yaml", "name: mine\nextends: h100-sxm\n")
        first = self.report("--device", device, *ARGUMENTS)
        device.write_text("name: mine\nextends: uhd-630\n")
        self.assertNotEqual(self.report("--device", device, *ARGUMENTS)["regions"], first["regions"])

    def test_a_damaged_entry_is_rebuilt(self) -> None:
        self.needed()
        whole = {path: path.read_bytes() for path in self.entries()}
        for keep, tail in [(0, b""), (40, b""), (-9, b""), (-1, b"\xa5")]:
            for path, content in whole.items():
                path.write_bytes(content[:keep] + tail)
            self.assertEqual(self.needed(), 40)
            self.assertEqual({path: path.read_bytes() for path in whole}, whole)

    def test_runs_at_the_same_time_agree(self) -> None:
        with ThreadPoolExecutor(6) as pool:
            self.assertEqual(list(pool.map(lambda _: self.needed(), range(6))), [40] * 6)

    def test_a_cache_that_cannot_be_written_costs_nothing_else(self) -> None:
        expected = self.tool("--no-cache", *ARGUMENTS).stdout
        full_disk = self.execute("bash", "-c", 'trap "" XFSZ; ulimit -f 0; exec "$@"', "-", TOOL, *ARGUMENTS)
        self.assertEqual((full_disk.stdout, self.entries()), (expected, {}))
        shutil.rmtree(self.cache)
        self.cache.write_text("a file in the way")
        self.assertEqual(self.tool(*ARGUMENTS).stdout, expected)

    def test_it_keeps_to_its_size_and_to_its_own_files(self) -> None:
        self.cache.mkdir(parents=True)
        (self.cache / "notes.txt").write_text("mine")
        for index in range(8):
            (self.cache / f"llvmcache-old{index}").write_bytes(bytes(300_000))
        self.tool("--cache-size", "1", *ARGUMENTS)
        self.assertLessEqual(sum(path.stat().st_size for path in self.entries()), 1 << 20)
        self.assertTrue((self.cache / "notes.txt").exists())


if __name__ == "__main__":
    main()
