//===- calibrate-runtime.cu - What a whole program pays beside kernels ----===//
//
// Prints rows of a table: launches, allocation, managed memory, the special
// units of a GPU, and what the host pays for fresh pages and random loads.
//
//     nvcc -O3 -std=c++17 --extended-lambda -arch=native -Xcompiler -fopenmp calibrate-runtime.cu
//
//===----------------------------------------------------------------------===//

#include "Timing.cuh"

#include <cuda_fp16.h>

constexpr size_t MiB = size_t{1} << 20;
constexpr int Group = 256;

static void row(const char *Kind, const char *Name, double Value, const char *Unit) {
  std::printf("%s\t%s\t%.4g\t%s\n", Kind, Name, Value, Unit);
}

static __global__ void empty() {}
static __global__ void bump(unsigned *Words) { ++Words[threadNumber()]; }

static void measureLaunches() {
  constexpr int Count = 500;
  row("launch", "submit", 1e6 / Count * awaitedSeconds([] {
    for (int Turn = 0; Turn < Count; ++Turn)
      empty<<<1, 32>>>();
  }), "us");
  row("launch", "synchronised", 1e6 * awaitedSeconds([] { empty<<<1, 32>>>(); }, 501), "us");
  row("launch", "idle_wait", 1e6 * awaitedSeconds([] {}, 501), "us");
}

static void measureAllocation() {
  for (const size_t Bytes : {size_t{4096}, 64 * MiB, 1024 * MiB}) {
    void *Block = nullptr;
    char Name[40];
    std::snprintf(Name, sizeof Name, "device_%zu", Bytes);
    row("allocation", Name, 1e6 * wallSeconds([&] {
      check(cudaMalloc(&Block, Bytes));
      check(cudaFree(Block));
    }, 5), "us");
    std::snprintf(Name, sizeof Name, "pinned_%zu", Bytes);
    row("allocation", Name, 1e6 * wallSeconds([&] {
      check(cudaMallocHost(&Block, Bytes));
      check(cudaFreeHost(Block));
    }, 3), "us");
  }
}

static void measureManaged() {
  constexpr size_t Bytes = 128 * MiB, Words = Bytes / 4;
  unsigned *Managed = nullptr;
  check(cudaMallocManaged(&Managed, Bytes));
  auto OnHost = [&] {
    for (size_t Word = 0; Word < Words; Word += 1024)
      ++Managed[Word];
  };
  auto OnDevice = [&] { bump<<<Words / Group, Group>>>(Managed); };
  auto Rate = [&](auto Before, auto Timed) {
    std::vector<double> Times;
    for (int Pass = 0; Pass < 5; ++Pass) {
      awaitedSeconds(Before, 1);
      Times.push_back(awaitedSeconds(Timed, 1));
    }
    return Bytes / median(Times) / 1e9;
  };
  auto Prefetch = [&](cudaMemLocationType To) {
    return [=] { check(cudaMemPrefetchAsync(Managed, Bytes, {To, 0}, 0)); };
  };
  row("managed", "first_touch_on_host", Bytes / wallSeconds(OnHost, 1) / 1e9, "GB/s");
  row("managed", "faults_on_device", Rate(OnHost, OnDevice), "GB/s");
  row("managed", "faults_on_host", Rate(OnDevice, OnHost), "GB/s");
  row("managed", "prefetch_to_device", Rate(OnHost, Prefetch(cudaMemLocationTypeDevice)), "GB/s");
  row("managed", "prefetch_to_host", Rate(OnDevice, Prefetch(cudaMemLocationTypeHost)), "GB/s");
  check(cudaFree(Managed));
}

__constant__ float Table[256];
constexpr int Steps = 512;

/// Four independent chains of \p Step in each thread.
template <class Action> static __global__ void chains(float *Out, Action Step) {
  float Values[4];
  for (int Chain = 0; Chain < 4; ++Chain)
    Values[Chain] = Out[Chain] + threadIdx.x;
  for (int Turn = 0; Turn < Steps; ++Turn)
    for (float &Value : Values)
      Value = Step(Value, Turn);
  Out[4 + threadNumber()] = Values[0] + Values[1] + Values[2] + Values[3];
}

static void measureUnits() {
  constexpr int Groups = 4224;
  float *Out = nullptr;
  check(cudaMalloc(&Out, 4 * (4 + Groups * Group)));
  check(cudaMemset(Out, 0, 16));
  auto Seconds = [&](auto Step) { return queuedSeconds([&] { chains<<<Groups, Group>>>(Out, Step); }, 3); };
  const double Fused = Seconds([] __device__(float X, int) { return X * X + 0.1f; });
  auto Cost = [&](const char *Name, auto Step) { row("cost", Name, Seconds(Step) / Fused, "multiply-adds"); };
  Cost("fast_exp", [] __device__(float X, int) { return __expf(X); });
  Cost("fast_sin", [] __device__(float X, int) { return __sinf(X); });
  Cost("fast_divide", [] __device__(float X, int) { return __fdividef(3, X); });
  Cost("population_count", [] __device__(float X, int Turn) { return __int_as_float(__popc(__float_as_int(X) ^ Turn)); });
  Cost("shuffle", [] __device__(float X, int Turn) { return __shfl_xor_sync(~0U, X, Turn); });
  Cost("half_pair", [] __device__(float X, int) {
    __half2 Pair = reinterpret_cast<__half2 &>(X);
    Pair = __hfma2(Pair, Pair, Pair);
    return reinterpret_cast<float &>(Pair);
  });
  Cost("constant_one_address", [] __device__(float X, int Turn) { return Table[(__float_as_int(X) >> 31) + Turn % 128]; });
  Cost("constant_32_addresses", [] __device__(float X, int) { return Table[(__float_as_int(X) >> 31) + threadIdx.x]; });
  check(cudaFree(Out));
}

static void measureHost() {
  constexpr size_t Bytes = 1024 * MiB;
  for (const bool Threaded : {false, true}) {
    const double Seconds = wallSeconds([&] {
      auto *Fresh = static_cast<volatile char *>(std::malloc(Bytes));
#pragma omp parallel for if (Threaded)
      for (size_t Byte = 0; Byte < Bytes; Byte += 4096)
        Fresh[Byte] = 1;
      std::free(const_cast<char *>(Fresh));
    }, 3);
    row("host", Threaded ? "first_touch" : "core_first_touch", Bytes / Seconds / 1e9, "GB/s");
  }
  constexpr size_t Lines = Bytes / 64, Loads = 1 << 21;
  std::vector<size_t> Next(8 * Lines);
  for (size_t Line = 0; Line < Lines; ++Line)
    Next[8 * Line] = 8 * (scramble(Line) % Lines);
  volatile size_t Sink = 0;
  row("host", "dependent_load", 1e9 / Loads * wallSeconds([&] {
    size_t At = Sink;
    for (size_t Load = 0; Load < Loads; ++Load)
      At = Next[(At + (8 * Load)) % Next.size()];
    Sink = At;
  }, 3), "ns");
  for (const bool Threaded : {false, true})
    row("host", Threaded ? "random_load" : "core_random_load", 1e9 / Lines * wallSeconds([&] {
      size_t Sum = 0;
#pragma omp parallel for reduction(+ : Sum) if (Threaded)
      for (size_t Load = 0; Load < Lines; ++Load)
        Sum += Next[8 * (scramble(Load) % Lines)];
      Sink = Sum;
    }, 3), "ns");
  row("host", "rand", 1e9 / Loads * wallSeconds([&] {
    for (size_t Call = 0; Call < Loads; ++Call)
      Sink = std::rand();
  }, 3), "ns");
}

int main() {
  measureLaunches();
  measureAllocation();
  measureManaged();
  measureUnits();
  measureHost();
}
