#include "analyzer/advice/plan/Program.h"

#include "analyzer/advice/plan/Asides.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice::plan {
namespace {

/// Ranks the loops whose sizes are missing.
constexpr double RankingSize = 1000;
/// Of a threaded nest whose inner loops are in doubt, a port by hand is taken to spread this many.
constexpr unsigned MaxThreadLoops = 2;

bool holdsRegion(const ir::Block &Nodes) {
  bool Found = false;
  ir::walk(Nodes, [&](ir::Path At) { return !(Found |= At.back()->as<ir::Region>() != nullptr); });
  return Found;
}

/// A loop over chunks chooses what its inner loops touch. A time loop does not.
bool choosesData(const ir::Loop &Outer, const ir::Block &Inner) {
  bool Found = false;
  auto Varies = [&](const Expr &Value) {
    return (Value.loops() & loopBit(Outer.Depth)) && contains(Value, Outer.Counter);
  };
  ir::walk(Inner, [&](ir::Path At) {
    if (const auto *Loop = At.back()->as<ir::Loop>())
      Found |= Varies(Loop->Begin) || Varies(Loop->End);
    if (const auto *Touch = At.back()->as<ir::Access>(); Touch && !Touch->Scalar)
      Found |= Varies(Touch->At.Offset) || llvm::any_of(Touch->At.Row, Varies);
    return !Found;
  });
  return Found;
}

/// A directive that this build ignores still shows that the author has a way to share the trips.
bool isMeantToBeShared(std::optional<StatementId> Loop) {
  return Loop && llvm::any_of((*Loop)->Directives, [](const ir::Directive &Own) {
           return llvm::StringRef(Own.Name).contains("for");
         });
}

Refusal whyUnpriced(const Location &Where, const RegionPrice &Price) {
  if (Price.Unpriced)
    return {{Price.Unpriced->Where, "it " + Price.Unpriced->Text}};
  const auto Names =
      llvm::map_range(Price.Missing, [](const Expr &Size) { return toString(Size); });
  return {{Where, "its time depends on " + llvm::join(Names, ", ")}, "give a value with --param"};
}

} // namespace

struct Program::Walk {
  Legality &Proofs;
  const Refusals &Refused;
  Depth Reach;
  bool IsSerial = false; ///< Of the loop last judged: no change by hand makes its trips threads.
};

std::optional<double> Program::numberOf(const Quantity &Count) const {
  const Forecast Number = Machines.Facts.forecast(Count, Tree.Sizes);
  return Number.known() ? std::optional(Number.Value) : std::nullopt;
}

bool Program::isInside(const PricedLoop &Inner,
                       llvm::function_ref<bool(const PricedLoop &)> Test) const {
  return Inner.Outer && (Test(Loops[*Inner.Outer]) || isInside(Loops[*Inner.Outer], Test));
}

void Program::leaveOut(Remark Gap) {
  if (!llvm::is_contained(Unpriced, Gap))
    Unpriced.push_back(std::move(Gap));
}

const RegionPrice &Program::priceOf(const NodePath &Path, const Form &As) {
  const auto [Entry, IsNew] = Prices.try_emplace({Path.back(), As});
  if (!IsNew)
    return Entry->second;
  PriceRequest Asked{.Frame = Start.size(),
                     .OwnWorkOnly = As.OwnWorkOnly,
                     .Device = As.ThreadLoops ? &Machines.Devices.front() : nullptr,
                     .Compiler = &Machines.toolchainFor(ModelName),
                     .ThreadLoops = As.ThreadLoops.value_or(0),
                     .InGroups = As.InGroups,
                     .SumsInCopies = As.SumsInCopies,
                     .GroupSize = As.GroupSize,
                     .MissingSizesAt = RankingSize};
  Asked.WithCopies = !As.ByHand;
  double BytesOfThread = 0;
  if (As.ScratchBytes) {
    NodePath ToLoop = Path;
    ToLoop.push_back(ownLoopOf(*Path.back()->as<ir::Region>()));
    for (const polyhedral::Shared &Own : polyhedral::classifyLoop(Ctx, ToLoop).Private)
      if (const auto Bytes = Own.Array && Own.Array->Bytes ? Tree.Sizes.evaluate(*Own.Array->Bytes)
                                                           : std::nullopt) {
        Asked.InBlocks.push_back(Own.Array);
        BytesOfThread += toDouble(*Bytes);
      }
  }
  Entry->second = Pricer.price(Path, Asked);
  // The threads that the blocks have no room for take turns.
  if (RegionPrice &Price = Entry->second; As.ScratchBytes && Price.Device) {
    const double Wanted =
                     std::min(Price.Threads, Asked.Device->Units * Asked.Device->ThreadsPerUnit),
                 Turns = std::max(
                     1.0, std::ceil(Wanted * BytesOfThread / static_cast<double>(As.ScratchBytes)));
    *Price.Device += Ranged{Price.Kernel * (Turns - 1)};
    Price.Kernel *= Turns;
  }
  // No option can give what the program computes anew in a loop, such as the extents of a grid of
  // bins. Where one loop runs over their product, they rank as one size.
  if (const auto &Missing = Entry->second.Missing;
      Missing.size() > 1 && llvm::all_of(Missing, std::mem_fn(&Expr::loops)) &&
      !holdsRegion(Path.back()->as<ir::Region>()->Body)) {
    Asked.MissingSizesAt =
        std::round(std::pow(RankingSize, 1.0 / static_cast<double>(Missing.size())));
    Entry->second = Pricer.price(Path, Asked);
  }
  return Entry->second;
}

const RegionPrice &Program::priceOf(const NodePath &Path, const Kernel &Moved) {
  Form As{.ThreadLoops = Moved.ThreadLoops,
          .SumsInCopies = !Moved.Data.Summed.empty() && Moved.Atomic.empty(),
          .ScratchBytes = Moved.ScratchBytes,
          .GroupSize = Moved.GroupSize};
  for (const Kernel &Inner : Moved.Inner)
    As.InGroups[Inner.Loop->Over.Begin] = Inner.ThreadLoops;
  return priceOf(Path, As);
}

Ranged Program::hostTimeOf(const PricedLoop &Outer) const {
  const size_t Own = &Outer - Loops.data();
  Ranged Sum = Outer.isPriced() ? Outer.Price.Host : Ranged();
  for (size_t Inner = Own + 1; Outer.IsSplit && Inner < Loops.size() && Loops[Inner].Outer >= Own;
       ++Inner)
    if (Loops[Inner].Outer == Own)
      Sum += hostTimeOf(Loops[Inner]);
  return Sum;
}

Quantity Program::launchesOf(const PricedLoop &Moved) const {
  const Quantity Executions = polyhedral::countExecutions(Ctx, Moved.Path, Start.size());
  return Moved.LaunchesEach ? Executions * *Moved.LaunchesEach : Executions;
}

/// What fails in the run that is forecast fails in a proof too, which is then spared.
std::optional<Refusal> Program::checkForecast(const NodePath &Path, Legality &Proofs,
                                              bool &IsSerial) {
  const ir::Region &Marked = *Path.back()->as<ir::Region>();
  const ir::Node *Outermost = ownLoopOf(Marked);
  const std::optional<StatementId> Text = Proofs.loopOf(*Marked.Mark);
  const bool IsReworked =
      Text && (*Text)->Loop && ((*Text)->Loop->Code.Extreme || !(*Text)->Loop->Code.Checks.empty());
  IsSerial = !Outermost;
  if (!Outermost)
    return Proofs.checkText(*Marked.Mark)
        .value_or(Refusal{{Marked.Mark->Where, "it has no loop to spread over threads"}});
  if (IsReworked || (Text && (*Text)->Loop && showsIdleAside(Marked, *Text, Tree.Sizes)))
    return Proofs.checkText(*Marked.Mark);
  std::optional<Refusal> Why = findBlocker(Marked.Body, Tables, /*MayExit=*/true);
  NodePath ToLoop = Path;
  ToLoop.push_back(Outermost);
  const polyhedral::Parallelism &Found = polyhedral::classifyLoop(Ctx, ToLoop);
  IsSerial = (Found.Kind == polyhedral::ParallelismKind::Serial ||
              Outermost->as<ir::Loop>()->End.hasRole(Symbol::Role::Trips)) &&
             !isMeantToBeShared(Text);
  if (!Why)
    Why = checkDependences(Found, Marked.Mark->Where);
  if (Found.Between && Found.Between->IsPerThread && Outermost->as<ir::Loop>()->DeclaredParallel)
    Why = {{Marked.Mark->Where,
            "each of the host's threads works in its own " + quoted(Found.Between->Name)},
           "give each trip a small array of its own"};
  return Why ? Why : Proofs.checkText(*Marked.Mark);
}

std::optional<Refusal> Program::judge(PricedLoop &Loop, Walk &How) {
  std::optional<Refusal> Seen = checkForecast(Loop.Path, How.Proofs, How.IsSerial);
  if (const auto Known = How.Refused.find(Loop.mark()); Known != How.Refused.end())
    return Known->second;
  if (Seen || How.Reach == Depth::Prospect)
    return Seen;
  const Judgement &Proof = How.Proofs.judge(*How.Proofs.loopOf(*Loop.mark()));
  Loop.Proved = std::get_if<Kernel>(&Proof);
  return Loop.Proved ? std::nullopt : std::optional(std::get<Refusal>(Proof));
}

/// By hand, the trips of the split loop \p Own become groups, and the loops inside their threads.
void Program::seeThroughPieces(size_t Own, bool IsSerial, bool IsShared) {
  PricedLoop &Nest = Loops[Own];
  NodePath ToLoop = Nest.Path;
  ToLoop.push_back(ownLoopOf(*Nest.Path.back()->as<ir::Region>()));
  if (!ToLoop.back() || !Nest.isPriced())
    return;
  const costmodel::Gpu &Device = Machines.Devices.front();
  const double Host = hostTimeOf(Nest).Value;
  double InSmallLoops = 0, OnDevice = 0, Unpriced = 0;
  unsigned Pieces = 0;
  for (const PricedLoop &Inner : llvm::drop_begin(Loops, Own + 1)) {
    const bool IsPiece = !isInside(Inner, [&](const PricedLoop &Outer) {
      return &Outer > &Nest && (!Outer.IsSplit || Outer.Potential);
    });
    Unpriced += Inner.isPriced() ? 0 : Inner.Weight;
    if (!IsPiece || (Inner.IsSplit && !Inner.Potential))
      continue;
    const double Apart = std::min(Inner.Price.Device ? Inner.Price.Device->Value : HUGE_VAL,
                                  Inner.Potential.value_or(HUGE_VAL));
    const double Time = hostTimeOf(Inner).Value;
    OnDevice += std::isfinite(Apart) ? Apart : Time;
    Pieces += Time > Host * NoticeableShare;
    if (Apart > Time && (IsShared || choosesData(*ToLoop.back()->as<ir::Loop>(),
                                                 Inner.Path.back()->as<ir::Region>()->Body)))
      InSmallLoops += Time;
  }
  if (2 * InSmallLoops <= Host + Unpriced)
    return;
  if (const auto &Conflict = polyhedral::classifyLoop(Ctx, ToLoop).Between; IsSerial && Conflict) {
    const polyhedral::Parallelism Lenient = polyhedral::classifyWithOwnScratch(Ctx, ToLoop);
    IsSerial = Lenient.Kind == polyhedral::ParallelismKind::Serial;
    if (!IsSerial && Nest.Stays->Reason.Where == Conflict->Second.Where)
      Nest.Stays = Refusal{
          {Conflict->First.Where, "its trips all work in the one array " + quoted(Conflict->Name)},
          "give each trip a small array of its own"};
  }
  const double Executions = Nest.Price.Executions.Value,
               Launches = Executions * std::max(Pieces, 1U) * Device.LaunchQueued,
               Trips = numberOf(polyhedral::countTrips(Ctx, ToLoop, Start.size())).value_or(0);
  // A serial loop is an obstacle too, unless it is the program's time loop.
  Nest.HasSmallPieces = Trips > Executions && (!IsSerial || Nest.Outer);
  if (IsSerial || !Nest.HasSmallPieces)
    return;
  const double MostGain = Machines.Facts[FactKind::HandPort].Number.Value * Device.Bandwidth /
                          Machines.Host.CoreBandwidth;
  Nest.Potential = std::min(Nest.Potential.value_or(HUGE_VAL),
                            Launches + std::max(OnDevice * Executions / Trips, Host / MostGain));
}

void Program::addLoop(NodePath &Path, std::optional<unsigned> Outer, Walk &How) {
  const ir::Region &Marked = *Path.back()->as<ir::Region>();
  const Location &Where = Marked.Mark->Where;
  PricedLoop Added{Path, Outer};
  Added.Stays = judge(Added, How);
  const bool HoldsLoops = holdsRegion(Marked.Body);
  if (const ir::Node *Own = ownLoopOf(Marked);
      HoldsLoops && Added.Proved && Added.Proved->ThreadLoops == 1 && Own &&
      Own->as<ir::Loop>()->End - Own->as<ir::Loop>()->Begin == 1) {
    Added.Stays = Refusal{{Where, "it has only one trip"}};
    Added.Proved = nullptr;
  }
  // The driver sets aside a stack for every thread that the device can hold.
  if (const costmodel::Gpu &Device = Machines.Devices.front();
      Added.Proved &&
      static_cast<double>(Added.Proved->stackBytes()) * Device.Units * Device.ThreadsPerUnit >
          Device.Capacity / 2) {
    Added.Stays =
        Refusal{{Where, "the arrays of all its threads do not fit in the device's memory"},
                "give each trip smaller arrays"};
    Added.Proved = nullptr;
  }
  const bool IsSafe = !Added.Stays;
  // A team's loop is priced whole: its threads also run the loops inside it.
  const bool IsThreaded = Marked.Mark->Kind != ir::RegionKind::Loop;
  Added.IsSplit = !IsSafe && HoldsLoops && !IsThreaded;
  Added.Price = Added.Proved ? priceOf(Path, *Added.Proved)
                             : priceOf(Path, IsSafe ? Form{0} : Form{.OwnWorkOnly = Added.IsSplit});
  Added.Weight = Added.Price.IsPriced ? Added.Price.Host.Value : 0;
  // By hand, the loop itself may become threads, and so may the parallel loops inside it.
  for (unsigned Threaded = 0; !IsSafe && Threaded <= (How.IsSerial ? 0 : MaxThreadLoops);
       ++Threaded) {
    if ((Threaded == 0 && Added.IsSplit) || (Threaded > 1 && (!HoldsLoops || !IsThreaded)))
      continue;
    if (const RegionPrice &Freed = priceOf(Path, Form{.ThreadLoops = Threaded, .ByHand = true});
        Freed.Device && Freed.Missing.empty())
      Added.Potential = std::min(Added.Potential.value_or(HUGE_VAL), Freed.Device->Value);
  }

  // The program says that this is parallel, so a port by hand finds threads that we do not.
  if (Marked.Mark->Kind == ir::RegionKind::ParallelLoop && Added.isPriced() &&
      !Added.Price.WhyNoDevice) {
    const costmodel::Gpu &Device = Machines.Devices.front();
    const double Gain = Machines.Facts[FactKind::HandPort].Number.Value * Device.Bandwidth /
                        Machines.Host.Bandwidth;
    Added.Potential = std::min(Added.Potential.value_or(HUGE_VAL),
                               Added.Price.Host.Value / Gain +
                                   Added.Price.Executions.Value * Device.LaunchQueued);
  }

  if (!Added.isPriced()) {
    leaveOut(whyUnpriced(Where, Added.Price).Reason);
    HidesWork |= !Added.Price.IsPriced && !Added.IsSplit;
    if (IsSafe && How.Reach != Depth::Every)
      Added.Stays = whyUnpriced(Where, Added.Price);
  } else if (IsSafe && Added.Price.WhyNoDevice) {
    Added.Stays = Refusal{*Added.Price.WhyNoDevice, Added.Price.WouldChange};
  }

  // Inner loops cannot win if their launches alone take longer than this kernel.
  bool Descends =
      Added.IsSplit || (IsSafe && !IsThreaded && Added.isPriced() && !Added.Price.Device);
  if (IsSafe && HoldsLoops && How.Reach == Depth::Every) {
    Descends = !Added.Proved->Atomic.empty();
  } else if (IsSafe && HoldsLoops && Added.isPriced() && Added.Price.Device && !IsThreaded) {
    NodePath ToLoop = Path;
    ToLoop.push_back(ownLoopOf(Marked));
    const double Trips = numberOf(polyhedral::countTrips(Ctx, ToLoop, Start.size())).value_or(0);
    const double Launch =
        (Added.Price.Device->Value - Added.Price.Kernel) / std::max(Added.Price.Launches, 1.0);
    Descends = Trips * Launch < Added.Price.Device->Value;
  }
  if (Outer)
    Loops[*Outer].HasInner = true;
  Loops.push_back(std::move(Added));
  if (!Descends)
    return;
  const size_t Own = Loops.size() - 1;
  const bool IsSerial = How.IsSerial;
  visit(Marked.Body, Path, Own, How);
  if (Loops[Own].IsSplit && How.Reach != Depth::Every)
    seeThroughPieces(Own, IsSerial, isMeantToBeShared(How.Proofs.loopOf(*Marked.Mark)));
  // Priced alone, the loops inside miss each other's data in the cache, and would seem to gain
  // more.
  double Inner = 0;
  for (const PricedLoop &Loop : llvm::drop_begin(Loops, Own + 1))
    Inner += Loop.Outer == Own ? hostTimeOf(Loop).Value : 0;
  if (const double Whole = Loops[Own].Price.Host.Value; !Loops[Own].IsSplit && Inner > Whole)
    for (PricedLoop &Loop : llvm::drop_begin(Loops, Own + 1))
      Loop.Price.Host = Loop.Price.Host * (Whole / Inner);
}

void Program::visit(const ir::Block &Nodes, NodePath &Path, std::optional<unsigned> Outer,
                    Walk &How) {
  const bool InKernel = Outer && !Loops[*Outer].Stays;
  for (const ir::Node &Node : Nodes) {
    if (const auto *Hidden = Node.as<ir::Opaque>(); Hidden && Hidden->Unbounded) {
      leaveOut({Node.Where, "it " + Hidden->Reason});
      HidesWork |= Hidden->Kind != ir::Obstacle::NoBody;
    }
    Path.push_back(&Node);
    if (Node.as<ir::Region>())
      addLoop(Path, Outer, How);
    else if (!InKernel || !Node.as<ir::Call>())
      for (const ir::Block *Inner : ir::children(Node))
        visit(*Inner, Path, Outer, How);
    Path.pop_back();
  }
}

void Program::findLoops(Legality &Proofs, const Refusals &Refused, Depth How) {
  Loops.clear();
  Unpriced.clear();
  HidesWork = false;
  NodePath Path = Start;
  Walk State{Proofs, Refused, How};
  visit(body(), Path, std::nullopt, State);
}

} // namespace offload::advice::plan
