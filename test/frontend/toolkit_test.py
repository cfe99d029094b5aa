#!/usr/bin/env python3
"""What the installed CUDA toolkit's compiler accepts is read, with the toolkit's own headers."""
import json
import shutil
from pathlib import Path

from harness import ROOT, TOOL, ToolTest, main, skip

NVCC = shutil.which("nvcc")
KERNEL = "__global__ void empty() {}\n"
LIBRARIES = ["cub/cub.cuh", "thrust/device_vector.h", "thrust/sort.h", "cuda/atomic", "cuda/barrier", "cuda/pipeline",
             "cuda/std/array", "cooperative_groups/reduce.h", "nvtx3/nvToolsExt.h"]


class Toolkit(ToolTest):
    def test_every_public_header(self) -> None:
        assert NVCC
        folder = Path(NVCC).resolve().parents[1] / "include"
        # The generated headers describe the API to a profiler, and are not for programs.
        headers = [path.name for path in sorted(folder.glob("*.h")) if not path.name.startswith("generated_")]
        files = {f"{number}.cu": header for number, header in enumerate(headers + LIBRARIES)}
        for name, header in files.items():
            self.write(name, f"#include <{header}>\n{KERNEL}")
        self.write_database({name: f"{NVCC} -c {name}" for name in files})
        report = self.tool("-p", "build", "--format", "json", status=None).stdout
        unread = [Path(failed["file"]).name for failed in json.loads(report)["failed_files"]]
        accepted = [files[name] for name in unread if self.execute(NVCC, "-c", name, status=None).returncode == 0]
        self.assertEqual(accepted, [])
        self.assertEqual(json.loads(report).get("stand_in_headers", []), [])

    def test_the_cases_have_the_same_answers_without_it(self) -> None:
        self.environment["CASE_FLAGS_CUDA"] = "-nocudainc"
        cases = ROOT / "test/cases"
        self.execute(cases / "check-cases", TOOL, *(cases / name for name in ("cuda", "gpu-code", "gpu-libraries")))

    def test_a_program_for_an_older_thrust(self) -> None:
        self.write("a.cu", """#include <thrust/execution_policy.h>
            #include <thrust/scan.h>
            void f(int *x, int *y) { thrust::exclusive_scan(thrust::device, x, x + 100, y); }""")
        self.write_database({"a.cu": f"{NVCC} -std=c++14 -c a.cu"})
        self.assertEqual(self.bytes_in("-p", "build"), {"f": 400})

    def test_cublas_lt(self) -> None:
        self.write("a.cu", """#include <cublasLt.h>
            void f(cublasLtHandle_t handle, void *a, void *b, void *d, void *bias) {
              cublasLtMatmulDesc_t product;
              cublasLtMatrixLayout_t left, right, result;
              cublasLtMatmulDescCreate(&product, CUBLAS_COMPUTE_32F, CUDA_R_32F);
              const cublasOperation_t flip = CUBLAS_OP_T;
              const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_BIAS;
              cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_TRANSA, &flip, sizeof flip);
              cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue, sizeof epilogue);
              cublasLtMatmulDescSetAttribute(product, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias, sizeof bias);
              cublasLtMatrixLayoutCreate(&left, CUDA_R_16BF, 30, 10, 30);
              cublasLtMatrixLayoutCreate(&right, CUDA_R_16BF, 30, 20, 30);
              cublasLtMatrixLayoutCreate(&result, CUDA_R_16BF, 10, 20, 10);
              const float one = 1, zero = 0;
              cublasLtMatmul(handle, product, &one, a, left, b, right, &zero, d, result, d, result, 0, 0, 0, 0);
            }""")
        if not (Path(NVCC or "").resolve().parents[1] / "include/cublasLt.h").exists():
            self.skipTest("the toolkit has no cuBLAS")
        self.assertEqual(self.bytes_in("a.cu"), {"f": 2 * (300 + 600 + 10)})


if __name__ == "__main__":
    if not NVCC:
        skip("there is no CUDA toolkit: nvcc is not on the PATH")
    main()
