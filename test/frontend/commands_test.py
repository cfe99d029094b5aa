#!/usr/bin/env python3
"""What other compilers' commands mean, and where their toolkits are found."""
import json
import platform

from harness import ToolTest, main

TARGET = """void f(double *x) {
#pragma %s
  for (int i = 0; i < 1000; ++i) x[i] *= 2;
}"""
OPENMP = TARGET % "omp target teams distribute parallel for map(tofrom: x[0:1000])"
OPENACC = TARGET % "acc parallel loop copy(x[0:1000])"


class Commands(ToolTest):
    def flags(self, command: str, file: str) -> list[str]:
        self.write(file, "")
        self.write_database({file: f"{command} -c {file}"})
        return list(json.loads(self.tool("-p", "build", "--dump", "commands").stdout)[0]["arguments"])

    def offloads(self, command: str, source: str) -> bool:
        self.write("a.c", source)
        self.write_database({"a.c": f"{command} -c a.c"})
        return bool(self.report("-p", "build")["regions"][0]["offloaded"])

    def program(self, name: str) -> str:
        """A compiler that must not be run."""
        path = self.write(name, f"#!/bin/sh\ntouch '{self.scratch}/ran'\n")
        path.chmod(0o755)
        self.addCleanup(lambda: self.assertFalse((self.scratch / "ran").exists()))
        return f"'{path}'"

    def toolkit(self, root: str) -> str:
        for header in ("cuda_runtime.h", "crt/host_defines.h", "cccl/thrust/version.h"):
            self.write(f"{root}/include/{header}", "")
        return f"-isystem{self.folder}/{root}/include"

    def test_flags_say_whether_directives_offload(self) -> None:
        for command, source, expected in [
                ("cc -homp -target-accel=nvidia80 -target-cpu=x86-milan", OPENMP, True),
                ("cc -h omp -target-accel=host", OPENMP, False), ("cc -hacc", OPENACC, True),
                ("nvc -mp -target=gpu", OPENMP, True), ("nvc -mp=gpu -cuda", OPENMP, True),
                ("nvc -mp=multicore", OPENMP, False), ("nvc -ta=tesla:cc70", OPENACC, True),
                ("nvc -acc -target=multicore", OPENACC, False), ("nvc -acc=multicore", OPENACC, False),
                ("nvc -acc=gpu,multicore", OPENACC, True)]:
            with self.subTest(command):
                self.assertEqual(self.offloads(command, source), expected)

    def test_the_language(self) -> None:
        for command, file, language in [("nvc -cuda", "a.c", "c"), ("nvc++ -cuda", "a.cpp", "cuda"),
                                        ("nvcc_wrapper", "a.cpp", "cuda"), ("nvcc", "a.cpp", "c++"),
                                        ("nvcc -target-dir x86_64-linux", "a.cu", "cuda")]:
            with self.subTest(command):
                flags = self.flags(command, file)
                self.assertEqual(flags[flags.index("-x") + 1], language)
                self.assertFalse([flag for flag in flags if flag.startswith("--target")])

    def test_processors_define_their_macros(self) -> None:
        if platform.machine() != "x86_64":
            self.skipTest("these are x86 processors")
        self.write("a.c", "#ifndef __AVX2__\n#error\n#endif\n")
        for flag in ("-xCORE-AVX2", "-tp=zen3", "-target-cpu=x86-rome"):
            self.tool("a.c", "--", flag)

    def test_the_toolkit_beside_the_compiler_comes_first(self) -> None:
        own, named = self.toolkit("own"), self.toolkit("named")
        self.environment["CUDA_HOME"] = str(self.folder / "named")
        self.assertLessEqual({own, own + "/cccl"}, set(self.flags(self.program("own/bin/nvcc"), "a.cu")))
        self.assertIn(named, self.flags("clang++", "a.cu"))
        self.assertIn(own, self.flags("clang++ --cuda-path=own", "a.cu"))
        self.assertNotIn(named, self.flags("clang++ -nocudainc", "a.cu"))

    def test_a_gcc_from_a_module_brings_its_library(self) -> None:
        compiler = self.program("gcc/bin/g++")
        self.write("gcc/lib/gcc/x86_64-pc-linux-gnu/14.2.0/crtbegin.o", "")
        self.write("gcc/include/c++/14.2.0/only_in_14", "")
        self.write("a.cpp", "#include <only_in_14>\n")
        self.write_database({"a.cpp": f"{compiler} -c a.cpp"})
        self.tool("-p", "build")
        self.environment["PATH"] = f"{self.folder}/gcc/bin:{self.environment['PATH']}"
        self.write_database({"a.cpp": "icpx -c a.cpp"})
        self.tool("-p", "build")


if __name__ == "__main__":
    main()
