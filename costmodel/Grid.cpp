#include "costmodel/Grid.h"

#include "costmodel/Registers.h"

#include <cmath>

namespace offload::costmodel {

/// The groups that one unit has threads, registers and shared memory for.
static double placesOnUnit(const Workload &Work, const Gpu &Device, double WarpsInGroup,
                           double Registers) {
  double Places =
      std::min({Device.GroupsPerUnit, Device.ThreadsPerUnit / Device.SimdWidth / WarpsInGroup,
                Device.RegistersPerUnit / (Registers * Device.SimdWidth * WarpsInGroup)});
  if (const double Shared = std::max(Work.bytesIn(Array::Space::Group), Work.DynamicGroupBytes);
      Shared > 0)
    Places = std::min(Places, Device.GroupMemoryBytes / Shared);
  return std::max(1.0, std::floor(Places));
}

/// Unless the program says.
static double usualGroupSize(const Workload &Work, const Gpu &Device, const Toolchain &Compiler) {
  if (Compiler.OneLane)
    return std::max(1.0, Compiler.GroupSize / Device.SimdWidth);
  double Size = Compiler.GroupSize;
  while (Compiler.Spreads && Work.Groups == 0 && Size / 2 >= Device.SimdWidth &&
         Work.threads() <= Compiler.MostGroups * Size / 2)
    Size /= 2;
  return Size;
}

Grid::Grid(const Workload &Work, const Gpu &Device, const Toolchain &Compiler)
    : Work(Work), Device(Device), Compiler(Compiler) {
  const double Threads = std::max(1.0, Work.threads());
  const double Width = Compiler.OneLane ? 1 : Device.SimdWidth;
  GroupSize = std::min(Threads, Work.GroupSize > 0 ? Work.GroupSize
                                                   : usualGroupSize(Work, Device, Compiler));
  const double WarpsInGroup = std::ceil(GroupSize / Width);
  Lanes = GroupSize / WarpsInGroup;

  Groups = std::ceil(Threads / GroupSize);
  LaunchedGroups = std::min(Groups, Work.Groups > 0 ? Work.Groups : Compiler.MostGroups);
  if (Compiler.KeepsChunks && !Compiler.OneLane && Work.GroupSize == 0)
    LaunchedGroups = std::min(LaunchedGroups, std::ceil(Threads / Compiler.GroupSize));
  // A compiler spills rather than leave no room for one group.
  Registers =
      Compiler.BaseRegisters + liveWords(Work) + (Device.SinksArithmetic ? strandedWords(Work) : 0);
  const double Largest =
      std::max(WarpsInGroup * Device.SimdWidth, Work.TakesAnyGroup ? Device.AssumedGroup : 0);
  const double Granted =
      std::min({Registers, Device.MostRegisters, Device.RegistersPerUnit / Largest});
  SpilledShare = Registers > 0 ? 1 - (Granted / Registers) : 0;
  const double Places = placesOnUnit(Work, Device, WarpsInGroup, std::max(1.0, Granted));
  SumsInTurns = Work.IsLibrarySum && Compiler.SumsInTurns;
  if (SumsInTurns)
    LaunchedGroups = std::min(LaunchedGroups, Places * Device.Units);
  const double OnFullest = std::ceil(LaunchedGroups / Device.Units);
  GroupsOnUnit = std::min(Places, OnFullest);
  Resident = std::min(LaunchedGroups, Places * Device.Units);
  Waves = std::ceil(std::ceil(LaunchedGroups / Resident) * Groups / LaunchedGroups);
  Imbalance = OnFullest * Device.Units / LaunchedGroups;
  Occupancy = std::min(1.0, Resident * GroupSize / (Device.ThreadsPerUnit * Device.Units));

  countWarpRuns();
}

void Grid::countWarpRuns() {
  // For each loop, the trips that its lanes sit through over those on which they work.
  std::vector<double> Waiting(Work.Loops.size(), 1);
  for (const Loop &Loop : Work.Loops) {
    double &Factor = Waiting[WarpRuns.size()];
    Factor = Waiting[Loop.Parent];
    if (Loop.Entered.Share > 0)
      Factor *= warpShare(Loop.Entered) / Loop.Entered.Share;
    if (Loop.Trips > 0)
      Factor *= warpTrips(Loop) / Loop.Trips;
    Factor = std::min(Factor, Lanes);
    WarpRuns.push_back(Loop.Runs * Factor / Lanes);
  }
}

double Grid::warpTrips(const Loop &Subject) const {
  if (Subject.Ragged)
    return Subject.MostTrips;
  // As with the flips of a branch, half of the steps from lane to lane go up.
  return std::max(Subject.Trips,
                  std::min(Subject.MostTrips, Subject.Trips + (Subject.Uneven * (Lanes - 1) / 2)));
}

double Grid::warpShare(const Guard &When) const {
  // Half of the flips are from idle to busy, and each such puts an idle first lane's warp to work.
  return std::min(1.0, When.Share + (When.Flips * (Lanes - 1) / 2));
}

} // namespace offload::costmodel
