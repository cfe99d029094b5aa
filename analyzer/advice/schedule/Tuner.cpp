#include "analyzer/advice/schedule/Tuner.h"

#include "analyzer/advice/schedule/InnerLoops.h"
#include "analyzer/advice/schedule/OrderPrice.h"
#include "analyzer/advice/schedule/Proposals.h"

namespace offload::advice::plan {
namespace {

/// The plainer form stays unless another takes at most this share of its time.
constexpr double ClearGain = 0.85;
/// A nest is scheduled if it takes this share of what the program would, and as long as this many
/// launches.
constexpr double LeastShare = 0.01, LeastLaunches = 10;
/// The copies of a scratch array may take this share of the device's memory.
constexpr double MostScratchShare = 0.125;
/// A kernel gets one group for each unit only if no thread then has more trips than this.
constexpr double MostTurns = 128;
constexpr int64_t LargeStack = 4096;
/// The threads of a group that has a unit to itself.
constexpr unsigned LargeGroup = 512;
/// Loops in groups are priced as if they were collapsed, so they must gain this much.
constexpr double TwoLevelDoubt = 3;

/// For each loop, the least that it and the loops in it could take as they are now, without copies.
std::vector<double> leastTimes(const Program &Whole) {
  std::vector<double> Least(Whole.Loops.size());
  for (size_t Index = Whole.Loops.size(); Index-- > 0;) {
    const PricedLoop &Loop = Whole.Loops[Index];
    const double Host = Loop.isPriced() ? Loop.Price.Host.Value : 0;
    double &Own = Least[Index];
    Own = Loop.IsSplit ? Host + Own : Loop.HasInner ? std::min(Host, Own) : Host;
    if (!Loop.Stays && Loop.isPriced() && Loop.Price.Device)
      Own = std::min(Own, Loop.Price.Device->Value);
    if (Loop.Outer)
      Least[*Loop.Outer] += Own;
  }
  return Least;
}

/// Whether it touches arrays outside its inner loops, which would need copies between launches.
bool hasOwnAccesses(const PricedLoop &Loop) {
  bool Found = false;
  ir::walk(Loop.Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
    Found |= At.back()->as<ir::Access>() && !At.back()->as<ir::Access>()->Scalar;
    return !At.back()->as<ir::Region>();
  });
  return Found;
}

/// The kernels directly inside \p Outer, if it holds nothing else. A new order can then only save
/// launches.
unsigned countKernelsIn(const Program &Whole, const PricedLoop &Outer) {
  unsigned Kernels = 0;
  for (const PricedLoop &Loop : Whole.Loops) {
    if (Loop.Outer != &Outer - Whole.Loops.data())
      continue;
    if (Loop.Stays)
      return 0;
    ++Kernels;
  }
  // A counter in a subscript may let a loop inside change places with this one.
  bool IsTime = Outer.IsSplit && !hasOwnAccesses(Outer);
  const ir::Node *Own = ownLoopOf(*Outer.Path.back()->as<ir::Region>());
  ir::walk(Outer.Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>(); Own && Touch && Touch->Write)
      IsTime &= !(Touch->At.Offset.loops() & loopBit(Own->as<ir::Loop>()->Depth));
    return IsTime;
  });
  return IsTime ? Kernels : 0;
}

std::vector<Location> callsOn(llvm::ArrayRef<const ir::Node *> Path) {
  std::vector<Location> Calls;
  for (const ir::Node *Node : Path)
    if (Node->as<ir::Call>())
      Calls.push_back(Node->Where);
  return Calls;
}

/// The size of group to try for a launch of \p Threads, or 0. Small groups spread a short loop over
/// more of the device's units.
unsigned smallGroupFor(double Threads, const Targets &Machines) {
  const double Warp = Machines.Devices.front().SimdWidth;
  return Threads > Warp && Threads <= Machines.toolchainFor(ModelName).MostGroups * Warp
             ? static_cast<unsigned>(Warp)
             : 0;
}

/// One group combines the parts of all the others in turn, and for a record or an array that takes
/// longer than a short kernel does.
bool hasWideReduction(const Kernel &Moved) {
  return Moved.code().Extreme || !Moved.Data.Summed.empty();
}

void forEachLaunch(polyhedral::Schedule &Nodes, llvm::function_ref<void(ScheduleNode &)> Visit) {
  for (ScheduleNode &Node : Nodes) {
    if (Node.Kind == ScheduleNode::Shape::Launch)
      Visit(Node);
    forEachLaunch(Node.Body, Visit);
    forEachLaunch(Node.Else, Visit);
  }
}

} // namespace

Marks findNestsToReorder(const Program &Whole, Legality &Proofs) {
  const std::vector<double> Least = leastTimes(Whole);
  llvm::MapVector<const ir::RegionMark *, std::pair<double, const PricedLoop *>> ByMark;
  double Total = 0;
  for (const auto &[Loop, Seconds] : llvm::zip_equal(Whole.Loops, Least)) {
    ByMark.try_emplace(Loop.mark(), 0, &Loop).first->second.first += Seconds;
    Total += Loop.Outer ? 0 : Seconds;
  }
  const double Floor = std::max(
      LeastShare * Total, LeastLaunches * (Whole.Machines.toolchainFor(ModelName).LaunchOverhead +
                                           Whole.Machines.Devices.front().LaunchQueued));
  Marks Found;
  for (const auto &[Mark, Own] : ByMark)
    if (const auto Loop = Own.first >= Floor ? Proofs.loopOf(*Mark) : std::nullopt;
        Loop && mayBeReordered(*Loop) &&
        !findBlocker(Own.second->Path.back()->as<ir::Region>()->Body, Whole.Tables))
      Found.insert(Mark);
  return Found;
}

Kernel Tuner::findBestGroups(llvm::ArrayRef<Use> Uses, const Kernel &Plain) {
  const Targets &Machines = Uses.front().Whole->Machines;
  const costmodel::Gpu &Device = Machines.Devices.front();
  double Threads = 0, Overhead = 0;
  for (const Use &At : Uses) {
    Threads = std::max(Threads, At.Loop->Price.Threads);
    Overhead += At.Loop->overhead();
  }
  auto TimeOf = [&](const Kernel &Tried) {
    double Seconds = 0;
    for (const Use &At : Uses)
      Seconds += At.priceAs(Tried).Device ? At.priceAs(Tried).Device->Value : HUGE_VAL;
    return Seconds;
  };
  Kernel Best = Plain, Tried = Plain;
  if (hasWideReduction(Plain)) {
    if (const double Turns = Threads / (Device.Units * Machines.toolchainFor(ModelName).GroupSize);
        Turns > 1 && Turns <= MostTurns)
      Best.Groups = static_cast<unsigned>(Device.Units);
    return Best;
  }
  Tried.GroupSize = smallGroupFor(Threads, Machines);
  // Large stacks compete for a unit's cache, which the model does not see.
  const double Wanted = Plain.stackBytes() > LargeStack ? 1 / ClearGain : ClearGain;
  if (Tried.GroupSize && TimeOf(Tried) <= Wanted * TimeOf(Best))
    Best = Tried;
  // Most units must get a group, and a launch must be too short to matter.
  if (Threads < Device.Units / 4 || Threads > Device.Units * Device.GroupsPerUnit ||
      TimeOf(Best) < LeastLaunches * Overhead)
    return Best;
  const auto [Entry, IsNew] = InnerLoops.try_emplace(&Plain);
  if (IsNew)
    Entry->second = findInnerLoops(Plain, Proofs);
  Tried.Inner = Entry->second;
  Tried.GroupSize = Threads <= Device.Units ? LargeGroup : 0;
  Tried.UsesLanes = false;
  for (const Kernel &Inner : Tried.Inner)
    llvm::append_range(Tried.Assumptions, Inner.Assumptions);
  return !Tried.Inner.empty() && TimeOf(Tried) * TwoLevelDoubt <= TimeOf(Best) ? Tried : Best;
}

void Tuner::tryGroups(llvm::ArrayRef<Use> All) {
  const auto Uses = llvm::filter_to_vector(All, [](const Use &At) { return At.Loop->Proved; });
  if (Uses.empty() || Uses.front().Loop->Proved->Loop.Fn->isRepeated())
    return;
  const Kernel &Plain = *Uses.front().Loop->Proved;
  const costmodel::Gpu &Device = Uses.front().Whole->Machines.Devices.front();
  const bool IsPriced = llvm::all_of(Uses, [](const Use &At) {
    return !At.Loop->Stays && At.Loop->isPriced() && At.Loop->Price.Device;
  });
  Kernel Made = Plain;
  if (std::ranges::count(Plain.Variables, Sharing::Scratch, &Variable::Role) > 0) {
    Made.GroupSize = static_cast<unsigned>(Device.SimdWidth);
    Made.Groups = static_cast<unsigned>(Device.Units * Device.GroupsPerUnit);
    Made.ScratchBytes = static_cast<int64_t>(MostScratchShare * Device.Capacity);
  } else if (IsPriced) {
    Made = findBestGroups(Uses, Plain);
  }
  if (!Made.GroupSize && !Made.Groups && Made.Inner.empty())
    return;
  const Kernel &Tuned = WithOwnGroups.insert_or_assign(&Plain, std::move(Made)).first->second;
  for (const Use &At : Uses) {
    if (IsPriced) {
      At.Loop->Price.Device = At.priceAs(Tuned).Device;
      At.Loop->Price.Kernel = At.priceAs(Tuned).Kernel;
    }
    At.Loop->Proved = &Tuned;
  }
}

/// The forecast that knows its statements is another tree, with the same calls.
const placement::Instance *Tuner::instanceOf(const Use &At) {
  const StatementId Loop = *Proofs.loopOf(*At.Loop->mark());
  if (!Proofs.Runs.Source.sourceOf(*At.Whole->Root.Code))
    return nullptr;
  for (const placement::Instance *Call : Forecasts(*At.Whole->Root.Code).InOrder)
    if (Call->Source == Loop && !Call->Regions.empty() &&
        callsOn(Call->Regions.front()) == callsOn(At.Loop->Path))
      return Call;
  return nullptr;
}

double Tuner::price(const Nest &Own, Reordering &Text, llvm::ArrayRef<Use> Uses, Reordered &Into) {
  const Targets &Machines = Uses.front().Whole->Machines;
  std::deque<OrderPricer> Pricers;
  for (const Use &At : Uses) {
    const placement::Instance *Call = instanceOf(At);
    if (!Call || Pricers.emplace_back(Own, Text, *Call, Machines).scratchBytes() >
                     MostScratchShare * Machines.Devices.front().Capacity)
      return HUGE_VAL;
    Into.Prices[At.Loop->Path.back()] = {{.Device = Ranged()}, Pricers.back().countLaunches()};
  }
  double Total = 0;
  size_t Index = 0;
  forEachLaunch(Text.Order, [&](ScheduleNode &Launch) {
    double Threads = 0;
    auto PriceWith = [&](unsigned Size) {
      std::pair<double, std::vector<RegionPrice>> Made;
      for (const auto &[At, Pricer] : llvm::zip_equal(Uses, Pricers)) {
        const RegionPrice &Once = Made.second.emplace_back(Pricer.priceOf(Index, Size));
        Made.first += Once.Device ? Once.Device->Value * At.Loop->Price.Executions.Value : HUGE_VAL;
        Threads = std::max(Threads, Once.Threads);
      }
      return Made;
    };
    auto Best = PriceWith(0);
    if (const unsigned Size = smallGroupFor(Threads, Machines))
      if (auto Tried = PriceWith(Size); Tried.first < ClearGain * Best.first)
        std::tie(Best, Launch.GroupSize) = std::pair(std::move(Tried), Size);
    for (const auto &[At, Once] : llvm::zip_equal(Uses, Best.second)) {
      RegionPrice &Sum = Into.Prices[At.Loop->Path.back()].first;
      *Sum.Device += Once.Device.value_or(Ranged());
      Sum.Kernel += Once.Kernel;
      Sum.Launches += Once.Launches;
    }

    Total += Best.first;
    ++Index;
  });
  return Total;
}

std::optional<Tuner::Reordered> Tuner::findBestOrder(llvm::ArrayRef<Use> Uses) {
  const unsigned Kernels = countKernelsIn(*Uses.front().Whole, *Uses.front().Loop);
  std::optional<Nest> Own =
      Kernels == 1 ? std::nullopt : readNest(Proofs, *Proofs.loopOf(*Uses.front().Loop->mark()));
  if (!Own)
    return std::nullopt;
  Own->Problem.LaunchesInTrip = Kernels;
  std::optional<Reordered> Best;
  double Least = HUGE_VAL;
  for (Reordering &Text : proposeOrders(Proofs, *Own)) {
    Reordered Tried{Own->Moved};
    if (const double Seconds = price(*Own, Text, Uses, Tried); Seconds < ClearGain * Least) {
      Tried.Moved.Order = std::make_shared<const Reordering>(std::move(Text));
      std::tie(Best, Least) = std::pair(std::move(Tried), Seconds);
    }
  }
  return Best;
}

void Tuner::tryOrders(llvm::ArrayRef<Use> Uses) {
  if (!llvm::all_of(Uses, [](const Use &At) { return At.Loop->isPriced(); }))
    return;
  const auto [Entry, IsNew] = Orders.try_emplace(Uses.front().Loop->mark());
  if (IsNew)
    Entry->second = findBestOrder(Uses);
  if (!Entry->second)
    return;
  const Reordered &Best = *Entry->second;
  double Now = 0, Tried = 0;
  std::vector<RegionPrice> Prices;
  for (const auto &[Whole, Loop] : Uses) {
    const auto Found = Best.Prices.find(Loop->Path.back());
    RegionPrice &Price =
        Prices.emplace_back(Whole->priceOf(Loop->Path, Program::Form{.ThreadLoops = 0}));
    if (Found == Best.Prices.end() || !Price.IsPriced || !Price.Missing.empty() ||
        Price.WhyNoDevice)
      return;
    const RegionPrice &Once = Found->second.first;
    Price.Host = Whole->hostTimeOf(*Loop);
    Price.Device = *Once.Device * Price.Executions;
    Price.Kernel = Once.Kernel * Price.Executions.Value;
    Price.Launches = Once.Launches * Price.Executions.Value;
    Tried += Price.Device->Value;
    Now += Loop->IsSplit && hasOwnAccesses(*Loop) ? Price.Host.Value
                                                  : leastTimes(*Whole)[Loop - Whole->Loops.data()];
  }
  if (Tried > ClearGain * Now)
    return;
  for (const auto &[At, Price] : llvm::zip_equal(Uses, Prices)) {
    PricedLoop &Loop = *At.Loop;
    Loop.Stays.reset();
    Loop.Potential.reset();
    Loop.IsSplit = false;
    Loop.Proved = &Best.Moved;
    Loop.Weight = Price.Host.Value;
    Loop.Price = std::move(Price);
    Loop.LaunchesEach = Best.Prices.at(Loop.Path.back()).second;
  }
}

void Tuner::tune(std::deque<Program> &Programs, const Refusals &Refused) {
  // Inner loops come first, so an outer one is held against the best that they can do.
  llvm::MapVector<const ir::RegionMark *, std::vector<Use>> ByMark;
  for (Program &Whole : Programs)
    for (PricedLoop &Loop : llvm::reverse(Whole.Loops))
      if (!Refused.contains(Loop.mark()))
        ByMark[Loop.mark()].push_back({&Whole, &Loop});
  for (const std::vector<Use> &Uses : llvm::make_second_range(ByMark))
    tryGroups(Uses);
  Marks Wanted;
  for (const Program &Whole : Programs)
    Wanted.insert_range(findNestsToReorder(Whole, Proofs));
  for (const auto &[Mark, Uses] : ByMark)
    if (Wanted.contains(Mark))
      tryOrders(Uses);
}

} // namespace offload::advice::plan
