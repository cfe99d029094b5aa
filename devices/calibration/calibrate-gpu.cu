//===- calibrate-gpu.cu - Measures a GPU and prints its device file -------===//
//
//     nvcc -O3 -std=c++17 --extended-lambda -arch=native calibrate-gpu.cu -o calibrate-gpu
//     ./calibrate-gpu NAME > NAME.yaml
//
// It needs 3 GB of the device's memory and about ten seconds. What it does not
// measure, the file inherits from the defaults for GPUs.
//
//===----------------------------------------------------------------------===//

#include "Kernels.cuh"

#include <cmath>
#include <ctime>
#include <numeric>
#include <random>

constexpr int Group = 256;
constexpr size_t MiB = 1 << 20;
constexpr size_t LargeBytes = 1024 * MiB;
constexpr unsigned LargeWords = LargeBytes / 4;

/// What later measurements build on.
struct Device {
  cudaDeviceProp Is;
  unsigned *Words, *OtherWords;
  int FullGrid;
  size_t CachedBytes; ///< A power of two that is well inside L2.
  double Clock, Launch, Fp32Rate, Fp64Rate, Bandwidth, L2Cycles, DramCycles;
};

static void section(const char *Name) { std::printf("%s:\n  source: calibration\n", Name); }

static void figure(const char *Key, double Value, const char *Unit = "") {
  std::printf("  %s: %.4g%s%s\n", Key, Value, *Unit ? " " : "", Unit);
}

struct OperationTime {
  double PerSecond, Cycles;
};

/// Single instructions need a long \p Unroll to hide the loop; functions would overflow the cache.
template <class T, int Unroll = 64, class Step>
OperationTime timeOperation(const Device &On, Step Next) {
  constexpr int Rounds = 2048;
  T *Out = reinterpret_cast<T *>(On.OtherWords);
  const double Many = queuedSeconds(
      [&] { arithmetic<4, Unroll><<<On.FullGrid, Group>>>(Out, T(1), Rounds, Next); }, 2);
  const double One =
      queuedSeconds([&] { arithmetic<1, Unroll><<<1, 32>>>(Out, T(1), 8 * Rounds, Next); }, 2);
  return {4.0 * Rounds * On.FullGrid * Group / (Many - On.Launch),
          (One - On.Launch) * On.Clock / (8 * Rounds)};
}

/// A function, followed by a multiply-add that keeps its argument in range.
template <class T, class Function> struct Bounded {
  Function Inner;
  __device__ T operator()(T X, T One) const { return Inner(X, One) * T(0.25) + One; }
};

template <class T> void measureFunctions(const Device &On, const char *Type, double Rate) {
  const double Own =
      timeOperation<T>(On, [] __device__(T X, T One) { return X * T(0.25) + One; }).Cycles;
  auto Print = [&](const char *Name, auto Function) {
    const OperationTime Time = timeOperation<T, 4>(On, Bounded<T, decltype(Function)>{Function});
    std::printf("cost.%s.%s: {value: %.3g, source: calibration}\n", Type, Name,
                Rate / Time.PerSecond - 1);
    std::printf("latency.%s.%s: {value: %.0f cycles, source: calibration}\n", Type, Name,
                Time.Cycles - Own);
  };
  std::printf("latency.%s.multiply: {value: %.3g cycles, source: calibration}\n", Type, Own);
  Print("divide", [] __device__(T X, T One) { return One / X; });
  Print("reciprocal", [] __device__(T X, T) { return T(1) / X; });
  Print("sqrt", [] __device__(T X, T) { return sqrt(X); });
  Print("rsqrt", [] __device__(T X, T) { return rsqrt(X); });
  Print("exp", [] __device__(T X, T) { return exp(-X); });
  Print("log", [] __device__(T X, T) { return log(X); });
  Print("sin", [] __device__(T X, T) { return sin(X); });
  Print("tanh", [] __device__(T X, T) { return tanh(X); });
  Print("erf", [] __device__(T X, T) { return erf(X); });
  Print("atan", [] __device__(T X, T) { return atan(X); });
  Print("pow", [] __device__(T X, T One) { return pow(X, One * T(0.75)); });
}

/// Two limits of equal length take 2^(1/p) times as long together. Here they are the latency of a
/// stream with few threads, and the bandwidth.
static double overlapExponent(const Device &On) {
  constexpr int Rounds = 256;
  constexpr double BytesOfGroup = Rounds * 4.0 * Group * sizeof(unsigned);
  unsigned First = 0; // Moves on, so that even a small grid finds nothing cached.
  auto Seconds = [&](int Groups) {
    return queuedSeconds([&] {
             stream<<<Groups, Group>>>(On.Words, LargeWords - 1, Rounds, First);
             First += Groups * Group * Rounds * 4;
           }) -
           On.Launch;
  };
  const double Waiting = Seconds(std::max(1, On.Is.multiProcessorCount / 8));
  const int Balanced = std::clamp<int>(Waiting * On.Bandwidth / BytesOfGroup, 1, On.FullGrid);
  const double Streaming = Balanced * BytesOfGroup / On.Bandwidth;
  const double Both = Seconds(Balanced);
  double Exponent = 1;
  while (Exponent < 10 &&
         std::pow(Waiting / Both, Exponent) + std::pow(Streaming / Both, Exponent) > 1)
    Exponent += 0.05;
  return Exponent;
}

static void measureCompute(Device &On) {
  On.Fp32Rate = timeOperation<float>(On, [] __device__(float X, float One) {
                  return X * 0.25f + One;
                }).PerSecond;
  On.Fp64Rate = timeOperation<double>(On, [] __device__(double X, double One) {
                  return X * 0.25 + One;
                }).PerSecond;
  const double Integers = 2 * timeOperation<unsigned>(On, [] __device__(unsigned X, unsigned One) {
                                return X ^ (X >> One);
                              }).PerSecond;
  section("compute");
  figure("units", On.Is.multiProcessorCount);
  figure("clock", On.Clock / 1e6, "MHz");
  figure("simd_width", On.Is.warpSize);
  figure("threads_per_unit", On.Is.maxThreadsPerMultiProcessor);
  figure("groups_per_unit", On.Is.maxBlocksPerMultiProcessor);
  figure("fp32", 2 * On.Fp32Rate / 1e12, "TFLOP/s");
  figure("fp64", 2 * On.Fp64Rate / 1e12, "TFLOP/s");
  figure("integer_share", Integers / On.Fp32Rate);
  figure("overlap", overlapExponent(On));
}

/// A random cycle through the first \p Bytes, with one pointer in each line.
static double chaseCycles(const Device &On, size_t Bytes) {
  constexpr size_t LineSlots = 128 / sizeof(void *);
  constexpr int Steps = 20000;
  void **Slots = reinterpret_cast<void **>(On.OtherWords);
  std::vector<void *> Next(Bytes / sizeof(void *));
  std::vector<size_t> Order(Next.size() / LineSlots);
  std::iota(Order.begin(), Order.end(), 0);
  std::shuffle(Order.begin(), Order.end(), std::mt19937(1));
  for (size_t At = 0; At < Order.size(); ++At)
    Next[Order[At] * LineSlots] = Slots + Order[(At + 1) % Order.size()] * LineSlots;
  Next[1] = Slots;
  check(cudaMemcpy(Slots, Next.data(), Bytes, cudaMemcpyHostToDevice));
  return queuedSeconds([&] { chase<<<1, 1>>>(Slots, Steps); }, 2) * On.Clock / Steps;
}

static double readRate(const Device &On, size_t Bytes) {
  constexpr int Rounds = 4;
  const int Groups = LargeBytes / (Rounds * 4 * Group * sizeof(uint4));
  return LargeBytes / (queuedSeconds([&] {
                         stream<<<Groups, Group>>>(reinterpret_cast<uint4 *>(On.Words),
                                                   Bytes / sizeof(uint4) - 1, Rounds);
                       }) -
                       On.Launch);
}

template <class T, class Visit> double scatterSeconds(const Device &On, size_t Bytes, Visit Touch) {
  const int Groups = 2 * On.FullGrid;
  const double All = queuedSeconds(
      [&] {
        scatter<<<Groups, Group>>>(reinterpret_cast<T *>(On.OtherWords), Bytes / sizeof(T) - 1,
                                   Touch);
      },
      2);
  return (All - On.Launch) / (double(Groups) * Group * ScatterRounds);
}

struct Read {
  __device__ unsigned operator()(unsigned *At) const { return __ldcg(At); }
};
struct Write {
  __device__ unsigned operator()(unsigned *At) const { return *At = threadIdx.x; }
};
struct Add {
  template <class T> __device__ T operator()(T *At) const {
    atomicAdd(At, T(threadIdx.x));
    return 0;
  }
};

template <class T> double copySeconds(const Device &On, size_t Bytes) {
  return queuedSeconds([&] {
           copyOne<<<Bytes / sizeof(T) / Group, Group>>>(reinterpret_cast<T *>(On.Words),
                                                         reinterpret_cast<T *>(On.OtherWords));
         }) -
         On.Launch;
}

static void measureMemory(Device &On) {
  On.Bandwidth = readRate(On, LargeBytes);
  On.DramCycles = chaseCycles(On, LargeBytes / 2);
  On.L2Cycles = chaseCycles(On, std::min(On.CachedBytes, 2 * MiB));
  section("memory");
  figure("capacity", On.Is.totalGlobalMem / 1e9, "GB");
  figure("bandwidth", On.Bandwidth / 1e9, "GB/s");
  figure("copy_share",
         std::min(1.0, 2 * LargeBytes / copySeconds<uint4>(On, LargeBytes) / On.Bandwidth));
  figure("latency", On.DramCycles / On.Clock * 1e9, "ns");
  figure("scattered_read", scatterSeconds<unsigned>(On, LargeBytes, Read()) * On.Bandwidth, "B");
  figure("scattered_write", scatterSeconds<unsigned>(On, LargeBytes, Write()) * On.Bandwidth, "B");
}

static void measureCaches(const Device &On) {
  const double Reading = readRate(On, On.CachedBytes);
  const int Groups = LargeBytes / (4 * Group * sizeof(uint4));
  const double Writing = LargeBytes / queuedSeconds([&] {
                           streamOut<<<Groups, Group>>>(reinterpret_cast<uint4 *>(On.OtherWords),
                                                        On.CachedBytes / sizeof(uint4) - 1);
                         });
  const double UnitCycles = On.Clock * On.Is.multiProcessorCount;
  section("l2");
  figure("capacity", On.Is.l2CacheSize / double(MiB), "MiB");
  figure("latency", On.L2Cycles, "cycles");
  figure("read", Reading / UnitCycles, "B/cycle");
  figure("write", Writing / UnitCycles, "B/cycle");
  figure("read_request", scatterSeconds<unsigned>(On, On.CachedBytes, Read()) * Reading, "B");
  figure("write_request", scatterSeconds<unsigned>(On, On.CachedBytes, Write()) * Writing, "B");
  section("l1");
  figure("latency", chaseCycles(On, 8192), "cycles");
  constexpr int Rounds = 1000;
  const double Storing = queuedSeconds([&] { storeLines<<<1, Group>>>(On.OtherWords, Rounds); });
  figure("store", (Storing - On.Launch) * On.Clock / (Rounds * Group), "cycles");
}

static void measureLaunches(const Device &On) {
  constexpr int Groups = 1 << 18;
  constexpr int Barriers = 10000;
  section("launch");
  figure("queued", On.Launch * 1e6, "us");
  figure("synchronised", awaitedSeconds([] { empty<<<1, Group>>>(); }, 201) * 1e6, "us");
  section("group");
  figure("memory", On.Is.sharedMemPerMultiprocessor / 1024.0, "KiB");
  figure("barrier",
         (queuedSeconds([] { barriers<<<1, Group>>>(Barriers); }) - On.Launch) * On.Clock /
             Barriers,
         "cycles");
  figure("dispatch", (queuedSeconds([] { empty<<<Groups, Group>>>(); }) - On.Launch) / Groups * 1e9,
         "ns");
  // A copy of one byte a thread uses little bandwidth, and its groups each wait for one load.
  const double Waves = double(LargeBytes) / Group / On.FullGrid;
  figure("turnaround",
         std::max(0.0, copySeconds<char>(On, LargeBytes) / Waves - On.DramCycles / On.Clock) * 1e9,
         "ns");
}

static void measureAtomics(const Device &On) {
  section("atomics");
  figure("integer", scatterSeconds<unsigned>(On, 4, Add()) * 1e9, "ns");
  figure("float", scatterSeconds<float>(On, 4, Add()) * 1e9, "ns");
  std::printf("  spread:\n    value: %.3g ns\n    by_size:\n",
              scatterSeconds<unsigned>(On, On.CachedBytes, Add()) * 1e9);
  for (size_t Bytes = 128; Bytes <= On.CachedBytes; Bytes *= 4)
    std::printf("      %zu B: %.3g ns\n", Bytes, scatterSeconds<unsigned>(On, Bytes, Add()) * 1e9);
}

constexpr size_t LargestCopy = 256 * MiB;

static void measureCopies(const char *Key, void *To, const void *From) {
  auto Seconds = [&](size_t Bytes) {
    return awaitedSeconds([&] { check(cudaMemcpy(To, From, Bytes, cudaMemcpyDefault)); },
                          Bytes < MiB ? 51 : 7);
  };
  std::printf("  %s:\n    value: %.3g GB/s\n    by_size:\n", Key,
              LargestCopy / Seconds(LargestCopy) / 1e9);
  for (size_t Bytes = 1024; Bytes <= LargestCopy; Bytes *= 4)
    std::printf("      %zu KiB: %.4g us\n", Bytes / 1024, Seconds(Bytes) * 1e6);
}

/// The time for which a kernel waits for \p Bytes of managed memory that the host wrote last.
static double migrationSeconds(size_t Bytes) {
  unsigned *Managed = nullptr;
  check(cudaMallocManaged(&Managed, Bytes));
  std::vector<double> Times;
  for (int Pass = 0; Pass < 5; ++Pass) {
    std::fill_n(Managed, Bytes / 4, Pass);
    Times.push_back(awaitedSeconds([&] { fill<<<Bytes / 4 / Group, Group>>>(Managed); }, 1));
  }
  check(cudaFree(Managed));
  return median(Times);
}

static void measureLink(const Device &On) {
  std::vector<char> Pageable(LargestCopy, 1);
  void *Pinned = nullptr;
  check(cudaMallocHost(&Pinned, LargestCopy));
  section("link");
  std::printf("  shares_memory: %s\n", On.Is.integrated ? "true" : "false");
  figure("latency",
         awaitedSeconds([&] { check(cudaMemcpy(Pageable.data(), On.Words, 4, cudaMemcpyDefault)); },
                        51) *
             1e6,
         "us");
  measureCopies("to_device_pageable", On.OtherWords, Pageable.data());
  measureCopies("to_host_pageable", Pageable.data(), On.OtherWords);
  measureCopies("to_device_pinned", On.OtherWords, Pinned);
  measureCopies("to_host_pinned", Pinned, On.OtherWords);
  figure("migration", 64 * MiB / migrationSeconds(64 * MiB) / 1e9, "GB/s");
  figure("migration_latency", migrationSeconds(4096) * 1e6, "us");
  check(cudaFreeHost(Pinned));
}

/// These belong to the compiler, so they are printed as comments for a toolchain's file.
static void measureCode(const Device &On) {
  constexpr int Trips = 4096;
  const auto *In = reinterpret_cast<float *>(On.Words);
  auto *Out = reinterpret_cast<float *>(On.OtherWords);
  auto InFlight = [&](auto Kernel) {
    return On.L2Cycles * Trips /
           ((queuedSeconds([&] { Kernel<<<1, 32>>>(In, Out, Trips, 32); }) - On.Launch) * On.Clock);
  };
  std::printf("# code.loads_in_flight with 1, 2 and 4 loads a trip: %.3g, %.3g, %.3g\n",
              InFlight(plainLoop<1>), InFlight(plainLoop<2>), InFlight(plainLoop<4>));
  constexpr int Runs = 512;
  constexpr int Longest = 8;
  double Sum = 0;
  for (int Inner = 1; Inner <= Longest; ++Inner) {
    const double Seconds =
        queuedSeconds([&] { shortLoops<<<On.FullGrid, Group>>>(In, Out, Runs, Inner); }) -
        On.Launch;
    Sum += Seconds * On.Fp32Rate / (double(On.FullGrid) * Group * Runs) -
           2 * Inner; // Less the loads and additions.
  }
  std::printf("# code.loop_entry_instructions: %.3g\n", Sum / Longest);
}

static Device openDevice() {
  constexpr long long SpinCycles = 20000000;
  Device On{};
  check(cudaGetDeviceProperties(&On.Is, 0));
  check(cudaMalloc(&On.Words, LargeBytes));
  check(cudaMalloc(&On.OtherWords, LargeBytes));
  fill<<<LargeWords / Group, Group>>>(On.Words);
  On.FullGrid = On.Is.multiProcessorCount * (On.Is.maxThreadsPerMultiProcessor / Group);
  On.CachedBytes = size_t{1} << int(std::log2(On.Is.l2CacheSize / 2));
  On.Clock = SpinCycles / queuedSeconds([] { spin<<<1, 1>>>(SpinCycles); }, 4);
  On.Launch = queuedSeconds([] { empty<<<1, Group>>>(); }, 500);
  return On;
}

int main(int Count, char **Words) {
  if (Count != 2) {
    std::fprintf(stderr, "usage: calibrate-gpu NAME > NAME.yaml\n");
    return 2;
  }
  Device On = openDevice();
  std::printf("format: 1\nkind: gpu\nname: \"%s\"\ntitle: \"%s\"\n", Words[1], On.Is.name);
  measureMemory(On);
  measureCompute(On);
  measureCaches(On);
  measureLaunches(On);
  measureAtomics(On);
  measureLink(On);
  measureFunctions<float>(On, "f32", On.Fp32Rate);
  measureFunctions<double>(On, "f64", On.Fp64Rate);
  measureCode(On);
  const std::time_t Now = std::time(nullptr);
  char Date[16];
  std::strftime(Date, sizeof(Date), "%F", std::gmtime(&Now));
  std::printf("sources:\n  calibration: {kind: measured, date: %s, method: calibrate-gpu}\n", Date);
}
