//===- Estimate.h - What a region would take on one device ----------------===//
//
// Times are in seconds and rates in units per second. A sentence is written
// for the user, in lower case and without a final stop.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Location.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace offload::result {

enum class Limit : uint8_t { Dram, Cache, Compute, Latency, Atomics, Dependences, Launch };

struct Range {
  double Low = 0, High = 0;
};

/// The parts of one launch.
struct Times {
  double Kernel = 0;   ///< Steady state, with the data on the device.
  double Transfer = 0; ///< Both directions, from pageable memory.
  double Overhead = 0;
  double Total = 0;
  double Host = 0; ///< The same work on all the host's cores.
  Limit BoundBy = Limit::Launch;

  double speedup() const { return Total > 0 ? Host / Total : 0; }
};

/// One line of the model's working.
struct TimeTerm {
  enum class Part : uint8_t { Kernel, Transfer, Overhead, Host };
  Part Kind = Part::Kernel;
  std::string Name; ///< "DRAM", "copy in".
  double Seconds = 0;
  std::string Working; ///< "8.0 MB at 2.9 TB/s".
};

struct Bandwidth {
  double Achieved = 0;
  double Attainable = 0;
  std::string Source; ///< Of the attainable rate.
};

struct Occupancy {
  double Share = 0; ///< Of the threads that the device can hold, from 0 to 1.
  double GlobalSize = 0;
  unsigned LocalSize = 0;
  unsigned SimdWidth = 0;
  std::optional<double> Registers; ///< Of each thread, as estimated.
};

/// Where the kernel sits under the device's roofs.
struct RooflinePoint {
  double Flops = 0;
  double DramBytes = 0;
};

/// When offloading starts to pay. Several answers may hold at once.
struct BreakEven {
  std::optional<double> FromSize; ///< Of the region's main size.
  std::optional<double> Launches; ///< On resident data, to repay the copies.
  std::string NeverBecause;       ///< Why no size pays: "the copies alone take longer than ...".
};

/// The model's answer with the region's main size set to Size.
struct CurvePoint {
  double Size = 0;
  double BytesIn = 0, BytesOut = 0;
  Times Time;
};

struct Estimate {
  std::string Device;
  std::string Toolchain;
  /// Nothing if a size is unbound or the device cannot run the region; WhyNoTime then says why.
  std::optional<Times> Time;
  std::string WhyNoTime;
  bool CannotRun =
      false; ///< The device is at fault (no FP64, too little memory), not our ignorance.

  std::optional<Range> SpeedupRange;
  std::optional<Range> TotalRange;
  std::optional<Range> KernelRange; ///< Meant to hold the measured time four times in five.
  std::string RangeCause;           ///< If the time depends on data: "the loop may exit early".

  std::optional<double> HostOneCore;
  std::optional<double> PreservingCopy;   ///< The copy in that only keeps unwritten elements.
  std::optional<double> DeclaredTransfer; ///< Of the copies as the program makes them.
  std::optional<double> BaselineKernel;   ///< On Result::Baseline.
  bool HostIsMeasured = false, BaselineIsMeasured = false; ///< The user's times stand in.

  std::vector<TimeTerm> Terms;
  std::optional<Bandwidth> Memory;
  std::optional<Occupancy> Threads;
  std::optional<RooflinePoint> Roofline;
  std::vector<std::string> Advice; ///< Most important first.
  BreakEven PaysFrom;
  std::vector<CurvePoint> Curve; ///< By rising size. Use the same sizes for all regions.
};

/// One whole call of code that is already offloaded, as it is written, on one device.
struct CallTime {
  /// All launches of one kernel, each at its own size.
  struct Kernel {
    std::string Name;
    Location Where;
    double Launches = 0, Seconds = 0;
  };
  /// What the host does meanwhile. These add up to the total.
  struct HostParts {
    double Code = 0, Launching = 0, Allocating = 0, Waiting = 0;
  };

  std::string Device;
  bool IsBaseline = false;
  std::optional<double> KernelTime;
  std::optional<double> Transfer; ///< Copies and migration.
  std::optional<double> Total;    ///< With overlap, waits and host code.
  std::string WhyNoTime;          ///< Why there is no total.
  std::optional<Range> KernelRange, TotalRange;
  std::optional<HostParts> Host;
  /// If data stayed on the device until the host used it.
  std::optional<double> TotalWithNeededCopies;
  std::vector<Kernel> Kernels; ///< The longest first.
  std::vector<Remark> Guesses;
  std::vector<Remark> LeftOut; ///< Code that has no price.
};

/// A GPU or host as the run used it, so that a saved result stands alone.
struct Machine {
  struct Fact {
    std::string Name;  ///< "memory.bandwidth".
    std::string Value; ///< "820 GB/s".
    std::string Source;
  };
  std::string Name;  ///< "h100-sxm".
  std::string Title; ///< "NVIDIA H100 SXM5 80 GB".
  double Bandwidth = 0;
  double Fp32 = 0, Fp64 = 0; ///< Peak flops; 0 where it lacks them.
  std::vector<Fact> Facts;
};

} // namespace offload::result
