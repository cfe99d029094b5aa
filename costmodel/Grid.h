//===- Grid.h - How a launch is laid over a GPU ---------------------------===//

#pragma once

#include "costmodel/Machines.h"
#include "costmodel/Streams.h"

namespace offload::costmodel {

class Grid {
public:
  Grid(const Workload &Work, const Gpu &Device, const Toolchain &Compiler);

  /// How often some warp runs the body of a loop, and an instruction. A warp runs what any of its
  /// lanes needs.
  double warpRuns(unsigned Loop) const { return WarpRuns[Loop]; }
  double warpRuns(const Instruction &Step) const {
    return WarpRuns[Step.Loop] * warpShare(Step.When) * Step.DistinctShare;
  }
  double warpShare(const Guard &When) const;
  /// The trips that a warp makes of a loop which it enters: those of its slowest lane.
  double warpTrips(const Loop &Subject) const;
  /// Of the lanes of a warp that runs \p Step, those that take part.
  double busyShare(const Instruction &Step) const {
    return Work.runs(Step) * Step.DistinctShare / (warpRuns(Step) * Lanes);
  }

  const Workload &Work;
  const Gpu &Device;
  const Toolchain &Compiler;

  double Lanes = 1;          ///< The iterations that a warp runs at once.
  double GroupSize = 1;      ///< In iterations.
  double Groups = 1;         ///< As if each ran one iteration in every thread.
  double LaunchedGroups = 1; ///< Fewer where the runtime has each take several turns.
  bool SumsInTurns = false;  ///< A thread adds up all its turns before its group does.
  double GroupsOnUnit = 1;   ///< At one time, on the fullest unit.
  double Resident = 1;       ///< Groups at one time, on the whole device.
  double Waves = 1;
  double Imbalance = 1; ///< The fullest unit's work over the mean of all units.
  double Occupancy = 0;
  double Registers = 0;    ///< That each thread wants.
  double SpilledShare = 0; ///< Of those, what it cannot have.

private:
  void countWarpRuns();

  std::vector<double> WarpRuns;
};

} // namespace offload::costmodel
