#!/usr/bin/env python3
"""The time of a whole program that is already offloaded: its kernels, copies, queues and waits."""
import csv
import statistics
from typing import Any

from harness import ROOT, ToolTest, main

TIMING = ROOT / "test/timing"
PRELUDE = """#include <cuda_runtime.h>
#include <cstdlib>
const int N = 1 << 24;
__global__ void work(float *x, int n) {
  int i = blockIdx.x * 256 + threadIdx.x;
  if (i < n) { float v = x[i]; for (int k = 0; k < 2000; ++k) v = v * v + 1; x[i] = v; }
}
__global__ void nothing() {}
"""
BUFFERS = ("float *h, *d, *e; cudaMallocHost(&h, 4 * N); cudaMalloc(&d, 4 * N); cudaMalloc(&e, 4 * N);"
           "cudaStream_t s, t; cudaStreamCreate(&s); cudaStreamCreate(&t);")
# docs/accuracy-times.md says why each of these is off by more than a factor of 2.
KNOWN_MISSES = {"accumulate_global", "cas_max", "check_error", "cub_sort", "ell_spmv", "half_atomic", "match_text",
                "nbody", "newton", "rare_atomic", "rotate_image", "sha_like", "wrong_order3d"}


def table(name: str) -> list[dict[str, str]]:
    with open(TIMING / name, newline="") as file:
        return list(csv.DictReader(file, delimiter="\t"))


class ProgramTest(ToolTest):
    def times(self, *arguments: Any) -> Any:
        return next(each for each in self.report(*arguments)["functions"] if each["name"] == "main")["estimates"]

    def cuda(self, body: str, *arguments: str) -> Any:
        self.write("a.cu", f"{PRELUDE}int main(int argc, char **argv) {{\n{body}\n}}\n")
        return self.times("a.cu", *arguments, "--")[0]

    def assertNear(self, value: float, expected: float, share: float = 0.05) -> None:
        self.assertAlmostEqual(value / expected, 1, delta=share)


class Measured(ProgramTest):
    def test_programs_with_streams_and_managed_memory_are_near_their_measured_times(self) -> None:
        for row in table("programs/measured.tsv"):
            with self.subTest(row["program"]):
                time = self.times(TIMING / f"programs/{row['program']}.cu", "--")[0]
                self.assertNear(time["total_s"], float(row["total_s"]), 0.3)

    def test_common_cuda_kernels_are_near_their_measured_times(self) -> None:
        measured = {row["kernel"]: float(row["seconds"]) for row in table("kernels/measured.tsv")}
        factors = {}
        for name in ("patterns", "idioms", "lanes", "matrices"):
            for region in self.report(TIMING / f"kernels/{name}.cu", "--", "-nocudainc", "-std=c++17")["regions"]:
                if region.get("kernel") in measured:
                    ratio = region["estimates"][0]["kernel_s"] / measured[region["kernel"]]
                    factors[region["kernel"]] = max(ratio, 1 / ratio)
        self.assertEqual(factors.keys(), measured.keys())
        self.assertLess(statistics.median(factors.values()), 1.2)
        self.assertLessEqual({name for name, factor in factors.items() if factor > 2}, KNOWN_MISSES)

    def test_maths_functions_are_near_their_measured_times_with_and_without_fast_math(self) -> None:
        for column, flags in (("precise_s", []), ("fast_s", ["-use_fast_math"])):
            report = self.report(TIMING / "kernels/maths.cu", "--", "-nocudainc", *flags)
            regions = report["regions"]
            predicted = {each.get("kernel"): each["estimates"][0]["kernel_s"] for each in regions}
            for row in table("kernels/maths.tsv"):
                with self.subTest(f"{row['kernel']}, {column}"):
                    self.assertNear(predicted[row["kernel"]], float(row[column]), 0.3)

    def test_a_prefetch_costs_the_same_in_the_form_before_cuda_13(self) -> None:
        program = TIMING / "programs/managed-prefetch.cu"
        self.assertNear(self.times(program, "--", "-nocudainc")[0]["total_s"], self.times(program, "--")[0]["total_s"])

    def test_few_threads_with_long_loops_under_clang_are_within_a_factor_of_2_5(self) -> None:
        regions = self.report(ROOT / "devices/calibration/calibrate-rows.c", "--", "-fopenmp")["regions"]
        times = {each["function"]: each["estimates"][0]["kernel_s"] for each in regions if each["kind"] == "target"}
        for row in table("ceilings/clang-19-rows.tsv"):
            with self.subTest(row["kernel"]):
                self.assertTrue(0.4 < times[row["kernel"]] / float(row["clang_s"]) < 2.5, times[row["kernel"]])


class Kernels(ProgramTest):
    def kernel(self, parameters: str, body: str, launch: str) -> float:
        self.write("a.cu", f"""__global__ void k(float *x, {parameters}) {{
            int t = blockIdx.x * 32 + threadIdx.x; {body} }}
            int main() {{ float *x; cudaMalloc(&x, 1 << 28); cudaMemset(x, 0, 1 << 28); k{launch}; }}""")
        regions = self.report("a.cu", "--", "-nocudainc")["regions"]
        return float(next(each for each in regions if each["kind"] == "kernel")["estimates"][0]["kernel_s"])

    def test_nvcc_unrolls_over_a_step_from_the_launch_only_if_the_counter_is_signed(self) -> None:
        def summing(counter: str) -> float:
            return self.kernel(f"{counter} n, {counter} step",
                               f"float s = 0; for ({counter} i = t; i < n; i += step) s += x[i]; x[t] = s;",
                               "<<<256, 32>>>(x, 1 << 26, 8192)")
        self.assertNear(summing("unsigned") / summing("int"), 4, 0.25)

    def test_each_thread_of_nvcc_fills_its_own_table(self) -> None:
        def looking_up(storage: str) -> float:
            return self.kernel("int", f"{storage} const float table[64] = {{{'1, 2, ' * 32}}};"
                                      " x[t] = table[(int)x[t] & 63];", "<<<1 << 20, 32>>>(x, 0)")
        self.assertGreater(looking_up(""), 2 * looking_up("static"))

    def test_a_triangle_within_each_thread_is_half_its_square(self) -> None:
        def nest(end: str) -> float:
            return self.kernel("int n", f"float s = x[t]; for (int i = 0; i < n; ++i) for (int j = 0; j < {end}; ++j)"
                                        " s = s * s + 1; x[t] = s;", "<<<4, 32>>>(x, 2000)")
        self.assertNear(nest("i"), nest("n") / 2, 0.1)

    def test_a_very_long_chain_takes_as_long_as_its_steps(self) -> None:
        def chain(steps: int) -> float:
            return self.kernel("int n", f"for (int i = 0; i < n; ++i) {{ float s = x[t]; {'s = s * s + 1;' * steps}"
                                        " x[t] = s; }", "<<<4, 32>>>(x, 10000)")
        self.assertNear(chain(1120) / chain(140), 8, 0.15)

    def test_a_grid_far_larger_than_its_data_does_all_the_work(self) -> None:
        def covering(groups: int) -> float:
            return self.kernel("int n", "if (t < n) { float s = x[t]; for (int i = 0; i < 1000000; ++i) s = s * s + 1;"
                                        " x[t] = s; }", f"<<<{groups}, 32>>>(x, 1 << 18)")
        self.assertNear(covering(1 << 23), covering(1 << 13), 0.2)

    def test_lanes_that_take_turns_along_a_row_share_its_guessed_length(self) -> None:
        def summing(first: str, step: int) -> float:
            return self.kernel("const int *length", f"float s = x[t]; for (int j = {first}; j < length[blockIdx.x];"
                               f" j += {step}) for (int i = 0; i < 999; ++i) s = s * s + 1; x[t] = s;",
                               "<<<1 << 16, 32>>>(x, (int *)x)")
        self.assertNear(summing("0", 1) / summing("threadIdx.x", 32), 32, 0.1)

    def test_a_loop_with_a_small_limit_keeps_its_array_in_registers(self) -> None:
        def filling(end: str) -> float:
            return self.kernel("int n", "float v[4] = {}; for (int r = 0; r < 999; ++r)"
                                        f" for (int i = 0; i < {end}; ++i) v[i] = v[i] * x[i] + r;"
                                        " x[t] = v[0] + v[3];", "<<<1 << 16, 32>>>(x, 4)")
        self.assertLess(filling("min(n + t - 3, 4)"), filling("n") / 2)

    def test_a_load_waits_for_the_load_that_guards_it(self) -> None:
        def copying(test: str) -> float:
            self.write("a.cu", f"""__global__ void k(const int *m, const int *x, int *y, size_t n) {{
                size_t i = blockDim.x * blockIdx.x + threadIdx.x; if (i >= n) return; {test} }}
                int main() {{ int *m, *x, *y; cudaMalloc(&m, 1 << 20); cudaMalloc(&x, 1 << 20); cudaMalloc(&y, 1 << 20);
                              k<<<32, 256>>>(m, x, y, 8192); }}""")
            regions = self.report("a.cu", "--", "-nocudainc")["regions"]
            terms = next(each for each in regions if each["kind"] == "kernel")["estimates"][0]["terms"]
            return float(next(each["time_s"] for each in terms if each["name"] == "latency"))
        self.assertGreater(copying("if (m[i] == 0) y[i] = x[i];"), 1.6 * copying("y[i] = x[i] + m[i];"))

    def test_restrict_holds_only_in_the_kernel_that_has_it(self) -> None:
        def plain_after(promise: str) -> float:
            body = "{ for (int i = 0; i < 999; ++i) y[32 * i + threadIdx.x] = x[32 * i + threadIdx.x]; }"
            self.write("a.cu", f"""__global__ void first(const int *{promise} x, int *{promise} y) {body}
                __global__ void plain(const int *x, int *y) {body}
                int main() {{ int *x, *y; cudaMalloc(&x, 1 << 20); cudaMalloc(&y, 1 << 20);
                              first<<<1, 32>>>(x, y); plain<<<1, 32>>>(x, y); }}""")
            regions = self.report("a.cu", "--", "-nocudainc")["regions"]
            first, plain = (each["estimates"][0]["kernel_s"] for each in regions if each["kind"] == "kernel")
            self.assertEqual(first < plain, bool(promise))
            return float(plain)
        self.assertEqual(plain_after("__restrict__"), plain_after(""))

    def test_a_sum_of_thrust_is_no_slower_than_twice_its_reading(self) -> None:
        self.write("a.cu", """#include <thrust/device_vector.h>
            #include <thrust/reduce.h>
            int main() { thrust::device_vector<short> x(1 << 28, 1); return thrust::reduce(x.begin(), x.end(), 0); }""")
        kernels = self.times("a.cu", "--", "-nocudainc")[0]["kernels"]
        self.assertLess(next(each["time_s"] for each in kernels if "reduce" in each["name"]), 2 * 2 ** 29 / 3.2e12)

    def test_each_launch_counts_at_its_own_size(self) -> None:
        whole = self.cuda(BUFFERS + "work<<<N / 256, 256>>>(d, N);")["kernel_s"]
        levels = self.cuda(BUFFERS + "for (int l = 0; l < 6; ++l) work<<<(N >> l) / 256, 256>>>(d, N >> l);")
        self.assertNear(levels["kernel_s"], whole * 63 / 32)
        self.assertEqual([(each["name"], each["launches"]) for each in levels["kernels"]], [("work", 6)])

    def test_a_launch_on_every_hundredth_step_counts_so(self) -> None:
        time = self.cuda(BUFFERS + "for (int i = 0; i < 1000000; ++i) { nothing<<<1, 1>>>();"
                                   " if (i % 1000 == 7) work<<<N / 256, 256>>>(d, N); }")
        self.assertEqual([(each["name"], round(each["launches"])) for each in time["kernels"]],
                         [("nothing", 1000000), ("work", 1000)])

    def test_a_missing_size_is_named_and_gives_no_time(self) -> None:
        time = self.cuda(BUFFERS + "int steps = atoi(argv[1]); for (int i = 0; i < steps; ++i) nothing<<<1, 1>>>();")
        self.assertEqual((time["kernel_s"], time["total_s"]), (None, None))
        self.assertIn("steps", time["why_no_time"])

    def test_devices_are_compared_with_the_baseline(self) -> None:
        self.cuda(BUFFERS + "work<<<N / 256, 256>>>(d, N);")
        arguments = ("a.cu", "--device", "a100-80gb", "--baseline", "t4", "--")
        faster, baseline = self.times(*arguments)
        self.assertEqual((baseline["device"], baseline["is_baseline"]), ("t4", True))
        self.assertNear(baseline["kernel_s"] / faster["kernel_s"], 19.49 / 8.1, 0.15)
        self.assertRegex(self.tool(*arguments).stdout, r"(?s)^'main' takes about .*faster than on t4")


class Amd(ProgramTest):
    def convolution(self, store: str, *arguments: str, bounds: str = "") -> Any:
        self.write("a.cu", f"""__constant__ float weights[225];
            __global__ void {bounds} k(float *x, int n) {{
              __shared__ float tile[16][272];
              int t = threadIdx.x, first = blockIdx.x * 256 + t;
              for (int i = 0; i < 16; ++i) tile[i][t] = x[first];
              __syncthreads();
              float sum[4] = {{}};
              for (int i = 0; i < 15; ++i) for (int j = 0; j < 15; ++j) for (int c = 0; c < 4; ++c)
                sum[c] += tile[i][t + 64 * c + j] * weights[15 * i + j];
              for (int c = 0; c < 4; ++c) {store} x[first + 64 * c] = sum[c];
            }}
            int main() {{ float *x; cudaMalloc(&x, 1 << 26); k<<<65536, 64>>>(x, 16777000); }}""")
        regions = self.report("a.cu", *arguments, "--", "-nocudainc")["regions"]
        return next(each for each in regions if each["kind"] == "kernel")["estimates"][0]

    def test_loads_wait_in_registers_for_guarded_stores_only_on_amd(self) -> None:
        def slowing(device: str) -> float:
            return float(self.convolution("if (first + 64 * c < n)", "--device", device)["kernel_s"] /
                         self.convolution("", "--device", device)["kernel_s"])
        self.assertGreater(slowing("mi250x"), 3)
        self.assertNear(slowing("a100-40gb"), 1)

    def test_launch_bounds_leave_a_small_group_more_registers(self) -> None:
        times = [self.convolution("if (first + 64 * c < n)", "--device", "mi250x", bounds=bounds)["kernel_s"]
                 for bounds in ("__launch_bounds__(64)", "")]
        self.assertLess(times[0], 0.7 * times[1])

    def test_clang_14_reads_a_row_of_floats_lane_by_lane(self) -> None:
        time = self.convolution("", "--device", "mi250x", "--toolchain", "hipcc-14")["kernel_s"]
        self.assertNear(time, 2 ** 24 * 225 / 2 / 110 / 1.7e9, 0.1)


class Queues(ProgramTest):
    def waiting(self, commands: str) -> tuple[float, float, float]:
        time = self.cuda(f"{BUFFERS} for (int i = 0; i < 500; ++i) {{ {commands} }} cudaDeviceSynchronize();")
        self.assertNear(sum(time["host"].values()), time["total_s"], 1e-6)
        return time["total_s"] - time["host"]["allocating_s"], time["kernel_s"], time["transfer_s"]

    def test_a_copy_overlaps_a_kernel_only_on_another_stream(self) -> None:
        commands = "cudaMemcpyAsync(e, h, 4 * N, cudaMemcpyHostToDevice, s); work<<<N / 256, 256, 0, {}>>>(d, N);"
        total, kernels, copies = self.waiting(commands.format("t"))
        self.assertNear(total, max(kernels, copies))
        for stream in ("s", "0"):
            self.assertNear(self.waiting(commands.format(stream))[0], kernels + copies)

    def test_a_launch_that_is_awaited_costs_more_than_a_queued_one(self) -> None:
        self.assertNear(self.waiting("nothing<<<1, 1>>>();")[0], 500 * 3.74e-6)
        self.assertNear(self.waiting("nothing<<<1, 1>>>(); cudaDeviceSynchronize();")[0], 500 * 9.72e-6)

    def test_a_pitched_copy_is_one_call(self) -> None:
        rows = self.waiting("cudaMemcpy2D(d, 8192, h, 4096, 4096, 1024, cudaMemcpyHostToDevice);")
        flat = self.waiting("cudaMemcpy(d, h, 4096 * 1024, cudaMemcpyHostToDevice);")
        self.assertNear(rows[0], flat[0])

    def test_openmp_copies_what_the_runtime_copies(self) -> None:
        def copying(around: str) -> Any:
            self.write("a.c", "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n = 1 << 24;"
                              f"float *a = calloc(n, 4);\n{around}\nfor (int t = 0; t < 50; ++t)\n"
                              "#pragma omp target teams distribute parallel for map(a[0:n])\n"
                              'for (int i = 0; i < n; ++i) a[i] += 1; printf("%g", a[0]); }')
            return self.times("a.c", "--", "-fopenmp")[0]
        each_time, once = copying(""), copying("#pragma omp target data map(a[0:n])")
        self.assertNear(each_time["transfer_s"], 50 * once["transfer_s"])
        self.assertNear(each_time["total_with_needed_copies_s"], once["total_s"], 0.2)


class Managed(ProgramTest):
    def migrating(self, step: str) -> float:
        return float(self.cuda("float *x; cudaMallocManaged(&x, 4 * N); for (int i = 0; i < N; ++i) x[i] = 0;"
                               "for (int t = 0; t < 100; ++t) { work<<<N / 256, 256>>>(x, N); cudaDeviceSynchronize();"
                               f"{step} }} return x[0];")["transfer_s"])

    def test_pages_move_only_when_the_other_side_touches_them(self) -> None:
        once = 4 * 2**24 / 7.8e9
        self.assertNear(self.migrating(""), once)
        self.assertNear(self.migrating("for (int i = 0; i < N; ++i) x[i] /= 2;"), 100 * (once + once / 0.57))
        self.assertLess(self.migrating("x[0] = 1;"), 4 * once)

    def test_a_prefetch_to_the_current_device_goes_there(self) -> None:
        body = ("float *x; int d; cudaGetDevice(&d); cudaMallocManaged(&x, 4 * N);"
                "for (int i = 0; i < N; ++i) x[i] = 0;"
                "cudaMemPrefetchAsync(x, 4 * N, {}); work<<<N / 256, 256>>>(x, N);")
        times = []
        for device in ("d", "0"):
            self.write("a.cu", f"{PRELUDE}int main() {{ {body.format(device)} }}\n")
            times.append(self.times("a.cu", "--", "-nocudainc")[0]["transfer_s"])
        self.assertNear(times[0], times[1])

    def test_a_prefetch_goes_to_the_host_that_a_helper_is_given(self) -> None:
        helper = "void move(float *x, int to) { cudaMemPrefetchAsync(x, 4 * N, to); }"
        body = ("float *x; cudaMallocManaged(&x, 4 * N); work<<<N / 256, 256>>>(x, N);"
                "{}; cudaDeviceSynchronize(); for (int i = 0; i < N; ++i) x[i] += 1;")
        times = []
        for call in ("move(x, cudaCpuDeviceId)", "cudaMemPrefetchAsync(x, 4 * N, cudaCpuDeviceId)", "move(x, 0)"):
            self.write("a.cu", f"{PRELUDE}{helper}\nint main() {{ {body.format(call)} }}\n")
            times.append(self.times("a.cu", "--", "-nocudainc")[0]["transfer_s"])
        self.assertNear(times[0], times[1])
        self.assertLess(times[0], times[2])


if __name__ == "__main__":
    main()
