#include "costmodel/Times.h"
#include "costmodel/Database.h"
#include "costmodel/Traffic.h"

#include <doctest/doctest.h>

#include <random>

using namespace offload::costmodel;

namespace {

const Database Shipped("devices");

Gpu inTimingHost(llvm::StringRef Name) {
  Gpu Device = llvm::cantFail(Shipped.gpu(Name));
  attach(Device, llvm::cantFail(Shipped.host("timing-host")));
  return Device;
}

const Gpu H100 = inTimingHost("h100-sxm");
const Toolchain Native = llvm::cantFail(Shipped.toolchain("native"));

doctest::Approx about(double Value, double Share = 0.01) {
  return doctest::Approx(Value).epsilon(Share).scale(0);
}

/// A perfect nest, whose first \p Parallel loops are threads.
Workload nest(std::initializer_list<double> Trips, unsigned Parallel) {
  Workload Work{.ParallelDepth = Parallel, .Arrays = std::vector<Array>(2)};
  for (const double Trip : Trips)
    Work.Loops.push_back({.Parent = static_cast<unsigned>(Work.Loops.size() - 1),
                          .Trips = Trip,
                          .MostTrips = Trip,
                          .Runs = Work.Loops.back().Runs * Trip});
  return Work;
}

void add(Workload &Work, Instruction Step) {
  Step.Loop = Work.Loops.size() - 1;
  Work.Instructions.push_back(std::move(Step));
}

void touch(Workload &Work, Operation Opcode, Access What) {
  add(Work, {.Opcode = Opcode, .Ty = Number::F32, .Touches = std::move(What)});
}

double covered(const Workload &Work, double Granule) {
  const Stream Only = findStreams(Work).front();
  return cover(Only, Only.Reads, withInnerLoops(Work, Box(Work.Loops.size(), 1), 0), Granule).Bytes;
}

} // namespace

TEST_CASE("a stride wastes granules until each element has its own") {
  for (const auto &[Step, Bytes] : {std::pair(4.0, 256), std::pair(16.0, 1024),
                                    std::pair(32.0, 2048), std::pair(4096.0, 2048)}) {
    Workload Work = nest({64}, 1);
    touch(Work, Operation::Load, {0, 4, 0, {{1, Step}}});
    CHECK(covered(Work, 32) == Bytes);
  }
}

TEST_CASE("a stencil's rows count once while the cache holds three of them") {
  constexpr double Row = 8000;
  Workload Work = nest({1000, 1000}, 0);
  for (const double Offset : {0.0, Row, 2 * Row})
    touch(Work, Operation::Load, {0, 8, Offset, {{1, Row}, {2, 8}}});
  auto Below = [&](double Bytes) {
    return trafficBelow({.Bytes = Bytes, .Granule = 64, .Together = Box(3, 1)}, Work,
                        findStreams(Work))
        .front()
        .Read.Bytes;
  };
  CHECK(Below(2 * Row) == about(3000 * Row));
  CHECK(Below(4 * Row) == about(1002 * Row));
  CHECK(Below(2000 * Row) == 0);
}

TEST_CASE("random reads cover no more than their table") {
  Workload Work = nest({1e6}, 1);
  touch(Work, Operation::Load, {0, 4, 0, {{1, 0, true}}});
  Work.Arrays[0].Bytes = 1024;
  CHECK(covered(Work, 32) == about(1024));
  Work.Arrays[0].Bytes = 1e12;
  CHECK(covered(Work, 32) == about(32e6));
}

// The figures below are rows of test/timing/ceilings/h100-sxm.tsv.

TEST_CASE("a copy of one element a thread follows the measured rate at each width") {
  for (const auto &[Width, Rate] :
       {std::pair(1.0, 814.9e9), std::pair(4.0, 2428e9), std::pair(16.0, 3030e9)}) {
    constexpr double Bytes = 1 << 30;
    Workload Work = nest({Bytes / 2 / Width}, 1);
    touch(Work, Operation::Load, {0, Width, 0, {{1, Width}}});
    touch(Work, Operation::Store, {1, Width, 0, {{1, Width}}});
    CHECK(Bytes / kernelTime(Work, H100, Native).Seconds == about(Rate, 0.15));
  }
}

TEST_CASE("a warp's load that hits costs L1 as many cycles as it has bank conflicts") {
  for (const auto &[Step, Cycles] : {std::pair(4.0, 1.0), std::pair(16.0, 4.0),
                                     std::pair(128.0, 32.0), std::pair(4000.0, 10.0)}) {
    Workload Work = nest({H100.Units * 256, 1e4}, 1);
    touch(Work, Operation::Load, {0, 4, 0, {{1, Step}}});
    CHECK(kernelTime(Work, H100, Native).L1 * H100.Clock / 8e4 == about(Cycles));
  }
}

TEST_CASE("a chain is bound by its latency in few threads, and by its pipe in many") {
  auto Time = [](double Threads) {
    Workload Work = nest({Threads, 1e6}, 1);
    add(Work, {.Count = 0});
    add(Work, {.Opcode = Operation::Multiply, .Ty = Number::F64, .Inputs = {0}});
    Work.Loops[2].Carried = {{0, 1}};
    return kernelTime(Work, H100, Native);
  };
  CHECK(Time(32).Seconds == about(1e6 * 8.05 / H100.Clock, 0.15));
  CHECK(Time(1e7).Pipe == "FP64");
  CHECK(Time(1e7).Seconds == about(1e13 / 16680e9, 0.15));
}

TEST_CASE("atomic updates queue on one address, and spread over a table") {
  Workload Work = nest({1e8}, 1);
  touch(Work, Operation::Atomic, {0, 4, 0, {}});
  CHECK(1e8 / kernelTime(Work, H100, Native).Seconds == about(0.569e9));
  Work.Instructions[0].Touches.Strides = {{1, 0, true}};
  Work.Arrays[0].Bytes = 4 * 1024;
  CHECK(1e8 / kernelTime(Work, H100, Native).Seconds == about(11.73e9, 0.05));
}

TEST_CASE("a warp pays for a branch that any of its lanes takes") {
  auto Time = [](Guard When) {
    Workload Work = nest({1e8}, 1);
    add(Work, {.Opcode = Operation::Pow, .Ty = Number::F64, .When = When});
    return kernelTime(Work, H100, Native).Compute;
  };
  CHECK(Time({.Share = 0.5, .Flips = 1}) == Time({}));
  CHECK(Time({.Share = 0.5}) == about(Time({}) / 2, 0.06));
}

TEST_CASE("live values cost occupancy, and beyond the limit they are spilled") {
  auto Time = [](double Words) {
    Workload Work = nest({1e7}, 1);
    Work.RegisterArrayWords = Words;
    add(Work, {.Opcode = Operation::Multiply, .Ty = Number::F32});
    return kernelTime(Work, H100, Native);
  };
  CHECK(Time(8).Occupancy == 1);
  CHECK(Time(110).Occupancy == 0.25);
  CHECK(Time(110).L2Bytes == 0);
  CHECK(Time(500).L2Bytes > 0);
}

TEST_CASE("no level passes on more than it is asked for, and more bandwidth never slows a kernel") {
  // NOLINTNEXTLINE(bugprone-random-generator-seed): a test must repeat.
  std::mt19937 Random(1);
  auto Pick = [&](std::initializer_list<double> From) {
    return From.begin()[Random() % From.size()];
  };
  for (int Round = 0; Round < 2000; ++Round) {
    Workload Work =
        nest({Pick({1, 40, 3000}), Pick({7, 256, 5000}), Pick({1, 9, 700})}, 1 + (Random() % 2));
    for (Array &Table : Work.Arrays)
      Table.Bytes = Pick({4e3, 4e9});
    for (unsigned Left = 1 + (Random() % 4); Left > 0; --Left) {
      Access What{static_cast<unsigned>(Random() % 2), Pick({1, 4, 16}), Pick({0, 16, 1e6})};
      for (unsigned Loop = 1; Loop <= 3; ++Loop)
        if (const double Step = Pick({0, 0, -1, 1, 3, 64, 5000}); Step != 0)
          What.Strides.push_back({Loop, std::max(0.0, Step) * What.Bytes, Step < 0});
      touch(Work, std::array{Operation::Load, Operation::Store, Operation::Atomic}[Random() % 3],
            What);
      Work.Instructions.back().When = {Pick({1, 1, 0.01}), Pick({0, 0.01})};
    }
    CAPTURE(Round);
    const KernelTime Time = kernelTime(Work, H100, Native);
    CHECK(Time.DramBytes <= Time.L2Bytes * 1.000001);
    CHECK(Time.L2Bytes <= Time.RequestedBytes * 1.000001);
    for (double Gpu::*Rate : {&Gpu::Bandwidth, &Gpu::L2ReadPerCycle, &Gpu::L2WritePerCycle}) {
      Gpu Faster = H100;
      Faster.*Rate *= 2;
      CHECK(kernelTime(Work, Faster, Native).Seconds <= Time.Seconds * 1.000001);
    }
  }
}

TEST_CASE("a cache beside the memory serves what fits it, and each die fetches shared rows anew") {
  const Gpu Mi300a = inTimingHost("mi300a");
  auto Reading = [&](double Threads, std::initializer_list<double> Offsets) {
    Workload Work = nest({Threads}, 1);
    for (const double Offset : Offsets)
      touch(Work, Operation::Load, {0, 16, Offset, {{1, 16}}});
    return kernelTime(Work, Mi300a, Native).Dram;
  };
  CHECK(Reading(1e7, {0}) == about(16e7 / 4100e9));
  CHECK(Reading(1e8, {0}) == about(16e8 / 3034e9));
  // Two groups want each sector, and are on the same one of six dies once in six times.
  CHECK(Reading(1e7, {0, 65536}) == about(16e7 * (2 - (1.0 / 6)) / 4100e9, 0.03));
}

TEST_CASE("a copy depends on its size, its direction and the memory") {
  using enum Direction;
  using enum HostMemory;
  CHECK(transferTime(4, ToDevice, Pageable, H100, Native) == about(6.887e-6));
  CHECK(transferTime(1 << 28, ToDevice, Pageable, H100, Native) == about(41.94e-3));
  CHECK(transferTime(1 << 28, ToHost, Pageable, H100, Native) == about(21.36e-3));
  CHECK(transferTime(1e10, ToDevice, Pinned, H100, Native) == about(1e10 / 50.3e9));
  CHECK(transferTime(1e9, ToDevice, Managed, H100, Native) == about(1e9 / H100.MigrationRate));
  // The host's staging is the limit, so a card on an older link is no faster.
  CHECK(transferTime(1 << 28, ToDevice, Pageable, inTimingHost("v100"), Native) == about(41.94e-3));
  CHECK(transferTime(0, ToDevice, Pageable, H100, Native) == 0);
  CHECK(transferTime(1e9, ToDevice, Pageable, llvm::cantFail(Shipped.gpu("uhd-630")), Native) == 0);
}

TEST_CASE("the host gains from vectors and from threads, which cost time to start") {
  const Host Machine = llvm::cantFail(Shipped.host("timing-host"));
  Workload Work = nest({1e8}, 1);
  add(Work, {.Opcode = Operation::Multiply, .Ty = Number::F64, .Count = 100});
  const double Scalar = hostTime(Work, Machine, Cores::One).Seconds;
  Work.Loops[1].Vectorisable = true;
  CHECK(hostTime(Work, Machine, Cores::One).Seconds == about(Scalar / 4));
  CHECK(2e10 / hostTime(Work, Machine, Cores::All).Seconds == about(347.3e9));
  CHECK(hostTime(nest({16}, 1), Machine, Cores::All).Seconds == about(4.8e-6));
}
