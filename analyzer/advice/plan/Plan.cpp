#include "analyzer/advice/plan/Plan.h"

#include "analyzer/advice/plan/Asides.h"
#include "analyzer/advice/schedule/Fusion.h"
#include "analyzer/ir/Walk.h"

namespace offload::advice {

using namespace plan;

/// Another choice is laid out only if it may save this share of the program's time.
constexpr double WorthTrying = 0.005;
/// Proofs are spared if all that could move takes less than this share of the heaviest loop's time.
constexpr double WorthProving = 0.001;
/// Loops keep their own text unless fusing them saves this many seconds.
constexpr double WorthFusing = 0.01;

static bool isAt(const ir::RegionMark &Mark, const Location &Where) {
  return Mark.Where.File == Where.File && Mark.Where.Begin == Where.Begin;
}

polyhedral::Context &Evidence::contextOf(const ir::EffectTree &Tree) {
  return Contexts.try_emplace(&Tree, Tree, Tree.Sizes).first->second;
}

placement::Run &Evidence::forecastOf(const ir::Function &Root) {
  ir::Tracer &Source = Proofs.Runs.Source;
  const auto Found = Forecasts.find(&Root);
  return (Found != Forecasts.end()
              ? Found
              : Forecasts.try_emplace(&Root, Source, Source.forecast(Root)).first)
      ->second;
}

Planner::Planner(Evidence &Known, const Targets &Machines, const PlanRequest &Asked)
    : Known(Known), Machines(Machines), Asked(Asked),
      Forms(Known.Proofs, std::bind_front(&Evidence::forecastOf, &Known)) {
  findPrograms();
  refuseUnasked();
  // Where no loop could gain, nothing needs a proof.
  bool MayGain = Asked.All;
  for (Program &Whole : Programs) {
    if (!MayGain)
      Whole.findLoops(Known.Proofs, Refused, Program::Depth::Prospect);
    const Marks Nests = findNestsToReorder(Whole, Known.Proofs);
    double AtStake = 0, Heaviest = 0;
    for (const PricedLoop &Loop : Whole.Loops) {
      Heaviest = std::max(Heaviest, Loop.Weight);
      if ((!Loop.Stays && Loop.gain() > 0) || Nests.contains(Loop.mark()))
        AtStake += Whole.hostTimeOf(Loop).Value;
    }
    MayGain |= AtStake > WorthProving * Heaviest;
  }
  if (MayGain)
    search();
}

/// A function that is asked for by name gets its sizes from its first call.
void Planner::findPrograms() {
  const llvm::ArrayRef<Subject> Subjects = Known.Subjects;
  const bool HasMain =
      llvm::any_of(Subjects, [](const Subject &Function) { return Function.Tree->IsMain; });
  for (const Subject &Function : Subjects) {
    bool IsStart =
        Asked.FromReported || (HasMain && !Asked.All ? Function.Tree->IsMain : Function.IsRoot);
    if (Asked.Only)
      IsStart = llvm::any_of(regionsOf(Function.Code->Key, *Function.Tree),
                             [&](const auto &Region) { return isAt(*Region.first, Asked.Only); });
    if (!IsStart || !Function.Reported || usesDevice(*Function.Tree))
      continue;
    const Subject *Root = &Function;
    NodePath Start;
    for (const Subject &Caller : Function.IsRoot ? llvm::ArrayRef<Subject>() : Subjects)
      ir::walk(Caller.Tree->Body, [&](ir::Path At) {
        const auto *Called = At.back()->as<ir::Call>();
        if (Caller.IsRoot && Start.empty() && Called && Called->Callee == Function.Tree->Function)
          std::tie(Root, Start) = std::pair(&Caller, At.vec());
        return Caller.IsRoot && Start.empty();
      });
    Programs.emplace_back(Function, *Root, std::move(Start), Known.contextOf(*Root->Tree),
                          Machines);
  }
}

void Planner::refuseUnasked() {
  auto IsUnasked = [&](const ir::RegionMark &Mark) {
    return (Asked.Only && !isAt(Mark, Asked.Only)) ||
           llvm::any_of(Asked.Withheld, [&](const Location &Where) {
             return Where.Line ? isAt(Mark, Where) : Mark.Where.File == Where.File;
           });
  };
  for (const Program &Whole : Programs)
    ir::walk(Whole.body(), [&](ir::Path At) {
      if (const auto *Marked = At.back()->as<ir::Region>(); Marked && IsUnasked(*Marked->Mark))
        Refused.try_emplace(Marked->Mark);
      return Asked.Only || !Asked.Withheld.empty();
    });
}

Port Planner::layOut(const Marks &Tried) {
  llvm::SetVector<const Kernel *> Kernels;
  for (const Program &Whole : Programs)
    for (const PricedLoop &Loop : Whole.Loops)
      if (Tried.contains(Loop.mark()) && Loop.Proved)
        Kernels.insert(Loop.Proved);
  Port Made;
  auto WeightOf = [&](const Kernel *Moved) {
    auto IsKernel = [&](const PricedLoop &Loop) {
      return Loop.Proved && Tried.contains(Loop.mark());
    };
    double Sum = 0;
    for (const Program &Whole : Programs)
      for (const PricedLoop &Loop : Whole.Loops)
        Sum += Loop.Proved == Moved && !Whole.isInside(Loop, IsKernel) ? Loop.Weight : 0;
    return Sum;
  };
  // An inner loop is chosen for the calls in which the outer has one trip. It can serve them all.
  for (const Kernel *Outer : Kernels)
    if (llvm::any_of(Kernels, [&](const Kernel *Inner) {
          return Outer != Inner && placement::StatementRange(Outer->Loop).holds(Inner->Loop) &&
                 WeightOf(Inner) > WeightOf(Outer);
        }))
      Made.Data.Refused.emplace_back(Outer->Loop, "a loop inside it moves in its place");
  if (!Made.Data.Refused.empty())
    return Made;
  // A device cannot launch, so a loop that a kernel's text can reach stays as it is.
  for (const Kernel *Inner : Kernels)
    if (llvm::any_of(Kernels, [&](const Kernel *Outer) {
          return llvm::is_contained(Outer->Callees, Inner->Loop.Fn) ||
                 (Outer != Inner && placement::StatementRange(Outer->Loop).holds(Inner->Loop)) ||
                 llvm::any_of(Outer->code().Helpers, [&](const auto &Copy) {
                   return Copy.Original == Inner->Loop.Fn->Code->Key;
                 });
        }))
      Made.Data.Refused.emplace_back(Inner->Loop, "it also runs inside another loop that moves");
  // The data of such a loop would seem to be the fault of the loop around it.
  return Kernels.empty() || !Made.Data.Refused.empty()
             ? Made
             : Known.Proofs.layOut(Kernels.getArrayRef().vec());
}

std::vector<placement::Copies> Planner::copiesOf(const Program &Whole, const Marks &Tried,
                                                 const Port &Laid) {
  const bool Copies =
      !Laid.Data.Clauses.empty() && Known.Proofs.Runs.Source.sourceOf(*Whole.Root.Code) &&
      llvm::any_of(Whole.Loops,
                   [&](const PricedLoop &Loop) { return Tried.contains(Loop.mark()); });
  return Copies ? measureCopies(Known.forecastOf(*Whole.Root.Code), Laid.Data, Known.Proofs.Words,
                                *Whole.Function.Code)
                : std::vector<placement::Copies>();
}

result::Plan Planner::addUp(const Program &Whole, const Marks &Tried, const Port &Laid) {
  return plan::addUp(Whole, Tried, copiesOf(Whole, Tried, Laid));
}

/// A kernel joins the one before it if its launches take a noticeable part of the port's time.
void Planner::fuseKernels() {
  llvm::DenseMap<const Kernel *, double> Overheads;
  double Total = 0;
  for (const Program &Whole : Programs) {
    Total += addUp(Whole, Moved, Chosen).MovedTimeAfter;
    for (const PricedLoop &Loop : Whole.Loops)
      if (Loop.Price.Executions.Value > 1)
        Overheads[Loop.Proved] += Loop.overhead();
  }
  Chosen.Fused = findFusions(Chosen, Known.Proofs, [&](const Kernel &Added) {
    return Overheads.lookup(&Added) > std::max(WorthTrying * Total, WorthFusing);
  });
  for (const Fusion &Run : Chosen.Fused)
    for (Program &Whole : Programs)
      for (PricedLoop &Loop : Whole.Loops)
        if (llvm::any_of(llvm::drop_begin(Run.Parts), [&](const Kernel *Part) {
              return Known.Proofs.loopOf(*Loop.mark()) == Part->Loop;
            })) {
          if (Loop.overhead() > 0)
            Loop.Price.Device = *Loop.Price.Device * (Loop.Price.Kernel / Loop.Price.Device->Value);
          Loop.LaunchesEach = Quantity::exact(0, Whole.Tree.Sizes);
          Loop.FusedWith = Run.Parts.front();
        }
}

/// Scratch that is mapped on every step would go to the driver each time.
void Planner::askForPool() {
  for (const Program &Whole : Programs)
    if (const auto Made = copiesOf(Whole, Moved, Chosen);
        savedByPool(Whole, Made) > NoticeableShare * plan::addUp(Whole, Moved, Made).MovedTimeAfter)
      Chosen.PoolsMemory = Known.Proofs.Runs.Source.sourceOf(*Whole.Function.Code);
}

/// Such a port is right, but in the run that is forecast it would stay on the host.
bool Planner::refuseFlagsThatAreOn() {
  const size_t Before = Refused.size();
  for (const Program &Whole : Programs)
    for (const PricedLoop &Loop : Whole.Loops)
      if (Loop.Proved && !Loop.Proved->Data.Flags.empty() &&
          Known.Proofs.Runs.Source.sourceOf(*Whole.Root.Code) &&
          !showsIdleAside(*Loop.Path.back()->as<ir::Region>(), Loop.Proved->Loop,
                          Whole.Tree.Sizes) &&
          reachesAside(Known.forecastOf(*Whole.Root.Code), Loop.Proved->Loop))
        Refused.try_emplace(Loop.mark(),
                            Refusal{{Loop.mark()->Where, "it has a statement that needs the host"},
                                    "move that out of the loop"});
  return Refused.size() > Before;
}

bool Planner::refuseUnmapped() {
  for (const auto &[Statement, Why] : Chosen.Data.Refused)
    for (const Program &Whole : Programs)
      for (const PricedLoop &Loop : Whole.Loops)
        if (Loop.Proved && Loop.Proved->Loop == Statement)
          Refused.try_emplace(Loop.mark(), Refusal{{Loop.mark()->Where, Why}});
  return !Chosen.Data.Refused.empty();
}

/// \p Moved, and every safe loop that shares a host loop with one of them.
static Marks withNeighbours(const std::deque<Program> &Programs, Marks Moved) {
  for (const Program &Whole : Programs) {
    llvm::DenseSet<const PricedLoop *> Launching;
    for (const PricedLoop &Loop : Whole.Loops)
      for (auto Outer = Loop.Outer; Outer && Moved.contains(Loop.mark());
           Outer = Whole.Loops[*Outer].Outer)
        Launching.insert(&Whole.Loops[*Outer]);
    for (const PricedLoop &Loop : Whole.Loops)
      if (!Loop.Stays && !Launching.contains(&Loop) &&
          Whole.isInside(Loop,
                         [&](const PricedLoop &Outer) { return Launching.contains(&Outer); }) &&
          !Whole.isInside(Loop,
                          [&](const PricedLoop &Outer) { return Moved.contains(Outer.mark()); }))
        Moved.insert(Loop.mark());
  }
  return Moved;
}

/// \p Moved, less the loops that gain under \p Least and come before the first that repeats.
static Marks withoutSetUp(const std::deque<Program> &Programs, const Marks &Moved, double Least) {
  Marks Kept;
  for (const Program &Whole : Programs) {
    bool IsSetUp = true;
    for (const PricedLoop &Loop : Whole.Loops)
      if (Moved.contains(Loop.mark())) {
        IsSetUp &= Loop.Price.Executions.Value <= 1;
        if (!IsSetUp || Loop.gain() >= Least)
          Kept.insert(Loop.mark());
      }
    // Nothing repeats, so all of it is the work itself.
    if (IsSetUp && Kept.empty())
      return Moved;
  }
  return Kept;
}

void Planner::improve(const Choices &Posed) {
  auto CostOf = [&](const Marks &Tried, const Port &Laid) {
    double Added = Laid.Data.Refused.empty() ? 0 : HUGE_VAL;
    for (Program &Whole : Programs)
      if (std::isfinite(Added)) {
        const result::Plan Sum = addUp(Whole, Tried, Laid);
        Added += Sum.MovedTimeAfter - Sum.MovedTimeNow;
      }
    return Added;
  };
  double Now = 0;
  for (const Program &Whole : Programs)
    Now += plan::addUp(Whole, {}, {}).TimeNow.value_or(0);
  std::vector<std::pair<Marks, double>> Costs{{Moved, CostOf(Moved, Chosen)}};
  auto Recall = [&](const Marks &Tried) {
    const auto Found = std::ranges::find(Costs, Tried, &std::pair<Marks, double>::first);
    return Found != Costs.end() ? Found->second
                                : Costs.emplace_back(Tried, CostOf(Tried, layOut(Tried))).second;
  };
  const double First = Costs.front().second,
               Margin = WorthTrying * std::max(Now + First, -First / 100);
  Marks Best = Posed.choose(Margin, Recall);
  // Where host code must exchange whole arrays, it may pay to move all its loops or none.
  llvm::DenseMap<const ir::RegionMark *, double> Gains;
  for (const Program &Whole : Programs)
    for (const PricedLoop &Loop : Whole.Loops)
      Gains[Loop.mark()] += Loop.gain();
  Marks Paying;
  Paying.insert_range(
      llvm::make_filter_range(Best, [&](const ir::RegionMark *Mark) { return Gains[Mark] > 0; }));
  for (const Marks &Other : {Paying, withNeighbours(Programs, Best)})
    if (Recall(Other) < Recall(Best) - Margin)
      Best = Other;
  // A set-up loop that gains next to nothing is not worth its directives, nor its copies back.
  const Marks Lean = withoutSetUp(Programs, Best, NoticeableShare * (Now + Recall(Best)));
  double Forgone = Margin;
  for (const ir::RegionMark *Mark : Best)
    Forgone += Lean.contains(Mark) ? 0 : std::max(Gains[Mark], 0.0);
  if (Recall(Lean) < Recall(Best) + Forgone)
    Best = Lean;
  if (Best != Moved)
    Chosen = layOut(Moved = Best);
}

bool Planner::refuseUnprofitable() {
  const size_t Before = Refused.size();
  // A smaller gain lies where the ranges of the two times overlap, and could as well be a loss.
  const double Error = (1 + Machines.Host.Error) * (1 + Machines.Devices.front().Error);
  for (Program &Whole : Programs)
    if (const result::Plan Sum = addUp(Whole, Moved, Chosen);
        Sum.MovedTimeAfter * Error > Sum.MovedTimeNow)
      for (const PricedLoop &Loop : Whole.Loops)
        if (Moved.contains(Loop.mark()))
          Refused.try_emplace(
              Loop.mark(),
              Sum.MovedTimeAfter > Sum.MovedTimeNow
                  ? Refusal{{Loop.mark()->Where,
                             "its data cannot stay on the device between launches"},
                            "keep other uses of its arrays out of the loop around it"}
                  : Refusal{{Loop.mark()->Where,
                             "with its copies, it gains less than the error of the forecast"},
                            "it would pay with more work on the same data"});
  return Refused.size() > Before;
}

/// Each round but the last leaves at least one more loop behind.
void Planner::search() {
  while (true) {
    for (Program &Whole : Programs)
      Whole.findLoops(Known.Proofs, Refused,
                      Asked.All ? Program::Depth::Every : Program::Depth::Paying);
    if (refuseFlagsThatAreOn())
      continue;
    Forms.tune(Programs, Refused);
    const Choices Posed(Programs, Asked.All);
    Chosen = layOut(Moved = Posed.choose());
    if (refuseUnmapped())
      continue;
    if (!Asked.All && !Moved.empty())
      improve(Posed);
    if (Asked.All || !refuseUnprofitable()) {
      Crowded = Posed.crowdedOut();
      fuseKernels();
      askForPool();
      return;
    }
  }
}

static bool describeLoops(const Program &Whole, const Marks &Moved, const Marks &Crowded,
                          RegionIds IdOf, result::Plan &Sum) {
  listMoves(Whole, Moved, IdOf, Sum);
  auto Stays = listStays(Whole, Moved, Crowded);
  addPotential(Whole, Moved, Stays, Sum);
  for (auto &[Mark, Left] : Stays)
    if (Sum.TimeAfter ? Left.HostTime >= NoticeableShare * *Sum.TimeAfter
                      : Left.Share >= NoticeableShare) {
      Left.Region = IdOf(*Mark);
      Sum.Stays.push_back(std::move(Left));
    }
  return Sum.PricedLoops > 0 || !Sum.Moves.empty() || (Whole.Tree.IsMain && !Sum.Stays.empty());
}

std::vector<result::Plan> Planner::describe(RegionIds IdOf) {
  std::vector<result::Plan> Plans;
  for (Program &Whole : Programs) {
    result::Plan Sum = addUp(Whole, Moved, Chosen);
    if (!describeLoops(Whole, Moved, Crowded, IdOf, Sum))
      continue;
    llvm::StringSet<> Reached{Whole.Function.Code->Key};
    ir::walk(Whole.body(), [&](ir::Path At) {
      if (const auto *Called = At.back()->as<ir::Call>())
        Reached.insert(Called->Callee);
      return true;
    });
    placement::Placement Own = Chosen.Data;
    llvm::erase_if(Own.Clauses, [&](const placement::DataClause &Clause) {
      return Sum.Moves.empty() ||
             (Programs.size() > 1 && !Reached.contains(Clause.Over.Fn->Code->Key));
    });
    if (llvm::any_of(Own.Clauses, [](const auto &Clause) {
          return Clause.Kind < placement::ClauseKind::Update ||
                 Clause.Kind == placement::ClauseKind::Allocation;
        }))
      listScopes(Own, Known.Proofs.Words.Words, Sum);
    Plans.push_back(std::move(Sum));
  }
  return Plans;
}

std::vector<Remark> Planner::listRefused() {
  std::vector<Remark> Listed;
  Marks Seen;
  for (const Subject &Function : Known.Subjects)
    if (Function.IsRoot && Function.Reported && usesDevice(*Function.Tree))
      Listed.push_back(
          {Function.Code->Where, quoted(Function.Code->Name) + " uses a device already"});
  for (const Program &Whole : Programs)
    for (const auto &[Mark, Left] : listStays(Whole, Moved, Crowded)) {
      const auto &[Where, Why] = Left.Reason;
      const bool IsElsewhere = Where && Where.Line != Mark->Where.Line;
      if (!Why.empty() && (!Mark->BlockElement || Left.Share >= NoticeableShare) &&
          Seen.insert(Mark).second)
        Listed.push_back(
            {Mark->Where, Why + (IsElsewhere ? " (line " + std::to_string(Where.Line) + ")" : "") +
                              (Left.WouldChange.empty() ? "" : "; ") + Left.WouldChange});
    }
  return Listed;
}

static std::vector<Targets> oneForEachDevice(const Targets &Machines) {
  std::vector<Targets> All(Machines.Devices.size(), Machines);
  for (auto [Own, Device] : llvm::zip_equal(All, Machines.Devices))
    Own.Devices = {Device};
  return All;
}

std::vector<result::Plan> planPrograms(llvm::ArrayRef<Subject> Subjects, ir::Tracer &Source,
                                       const Targets &Machines, const PlanRequest &Asked,
                                       RegionIds IdOf) {
  Evidence Known(Subjects, Source);
  std::vector<result::Plan> Plans;
  for (const Targets &Own : oneForEachDevice(Machines))
    llvm::append_range(Plans, Planner(Known, Own, Asked).describe(IdOf));
  return Plans;
}

StandalonePlan standalonePlanOf(const Subject &Root, ir::Tracer &Source, const Targets &Machines,
                                RegionIds IdOf) {
  Evidence Known(Root, Source);
  StandalonePlan Seen;
  std::set<std::string> Owners;
  for (const Targets &Own : oneForEachDevice(Machines)) {
    Program Whole(Root, Root, {}, Known.contextOf(*Root.Tree), Own);
    Whole.findLoops(Known.Proofs, Refusals(), Program::Depth::Prospect);
    if (result::Plan Sum = addUp(Whole, {}, {}); describeLoops(Whole, {}, {}, IdOf, Sum))
      Seen.WithoutMoves.push_back(std::move(Sum));
    const Marks Nests = findNestsToReorder(Whole, Known.Proofs);
    for (const PricedLoop &Loop : Whole.Loops) {
      if (Loop.Stays && !Nests.contains(Loop.mark()))
        continue;
      Seen.Gains |= Loop.gain() > 0 || !Nests.empty();
      Owners.insert(Loop.mark()->Function);
    }
  }
  Seen.Owners.assign(Owners.begin(), Owners.end());
  return Seen;
}

} // namespace offload::advice
