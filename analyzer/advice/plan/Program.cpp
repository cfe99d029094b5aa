#include "analyzer/advice/plan/Program.h"

#include "analyzer/advice/timing/RegionModel.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice::plan {
namespace {

/// The trips of a loop that only data ends, such as a solver's. The plan says where it guesses.
constexpr int64_t GuessedTrips = 100;

bool holdsRegion(const ir::Block &Nodes) {
  bool Found = false;
  ir::walk(Nodes, [&](ir::Path At) { return !(Found |= At.back()->as<ir::Region>() != nullptr); });
  return Found;
}

Refusal needsSizes(const Location &Where, llvm::ArrayRef<Expr> Sizes) {
  const auto Names = llvm::map_range(Sizes, [](const Expr &Size) { return toString(Size); });
  return {{Where, "its time depends on " + llvm::join(Names, ", ")}, "give a value with --param"};
}

} // namespace

struct Program::Walk {
  const Refusals &Refused;
  bool EveryLevel;
};

std::optional<double> Program::numberOf(const Quantity &Count) const {
  if (Count.Exactness == Bound::Unknown)
    return std::nullopt;
  Rewriter Guess([](const Expr &Atom) {
    return Atom.hasRole(Symbol::Role::Trips) ? std::optional<Expr>(GuessedTrips) : std::nullopt;
  });
  const auto Number = Count.Value ? Count.Value : Guess(Tree.Sizes.apply(Count.Formula)).constant();
  return Number ? std::optional(toDouble(*Number)) : std::nullopt;
}

void Program::leaveOut(Remark Gap) {
  if (!llvm::is_contained(Unpriced, Gap))
    Unpriced.push_back(std::move(Gap));
}

/// A region is priced at its largest execution. In a triangular nest the others are smaller.
double Program::averageShare(const NodePath &Path, const NodePath &Innermost, double Executions) {
  const bool Varies = llvm::any_of(llvm::drop_begin(Innermost, Path.size()), [](const auto *Node) {
    const auto *Loop = Node->template as<ir::Loop>();
    return Loop && (Loop->End - Loop->Begin).loops();
  });
  if (!Varies || Executions <= 1)
    return 1;
  const auto All = numberOf(polyhedral::countTrips(Ctx, Innermost, Start.size()));
  const auto Most = numberOf(polyhedral::countTrips(Ctx, Innermost, Path.size()));
  return All && Most && *Most > 0 ? std::min(1.0, *All / (*Most * Executions)) : 1;
}

void Program::price(PricedLoop &PricedLoop, bool OnDevice) {
  const ir::RegionMark &Mark = *PricedLoop.mark();
  const costmodel::Toolchain &Compiler = Machines.toolchainFor(ModelName);
  PricedLoop.Executions = polyhedral::countExecutions(Ctx, PricedLoop.Path, Start.size());
  const std::optional<double> Executions = numberOf(PricedLoop.Executions);
  if (!Executions) {
    PricedLoop.Stays =
        PricedLoop.Executions.Exactness == Bound::Unknown
            ? Refusal{{Mark.Where, "it runs an unknown number of times"}}
            : needsSizes(Mark.Where, sizesIn(Tree.Sizes.apply(PricedLoop.Executions.Formula)));
    return;
  }
  RegionModel Model(Ctx, PricedLoop.Path, Compiler.GroupSize);
  if (const auto &Why = Model.unpriced())
    PricedLoop.Stays = Refusal{{Why->Where, "it " + Why->Text}};
  else if (!Model.missingSizes().empty())
    PricedLoop.Stays = needsSizes(Mark.Where, Model.missingSizes());
  if (PricedLoop.Stays)
    return;
  if (OnDevice)
    Model.addCopies(Ctx, PricedLoop.Path, /*UnifiedMemory=*/false);
  const RegionWork Work = Model.workAt(std::nullopt);
  const Launch *Only = Model.onlyLaunch();
  const double Share = Only && !Only->Threads.empty()
                           ? averageShare(PricedLoop.Path, Only->Innermost, *Executions)
                           : 1;
  const HostTimes Host = priceOnHost(Work, Machines.Host);
  PricedLoop.AllCores = *Executions * Share * Host.AllCores;
  PricedLoop.Host =
      Mark.Kind == ir::RegionKind::Loop ? *Executions * Share * Host.OneCore : PricedLoop.AllCores;
  if (!OnDevice)
    return;
  const costmodel::Gpu &Device = Machines.Devices.front();
  if (const Misfit Kind = findMisfit(Work, Device); Kind != Misfit::None) {
    PricedLoop.Stays =
        Kind == Misfit::NoFp64
            ? Refusal{{Mark.Where, "the device has no double precision"}, "use float"}
            : Refusal{{Mark.Where,
                       "its " + inBytes(Work.DeviceBytes) + " do not fit in the device's memory"},
                      "work on the data in parts"};
    return;
  }
  const DeviceTimes Times = priceOnDevice(Work, Device, Compiler, Machines.Limits);
  const double Idle = std::min(Times.Longest.Launch, Times.Time.Kernel);
  PricedLoop.Device =
      *Executions * (Times.Time.Overhead + Idle + Share * (Times.Time.Kernel - Idle));
  PricedLoop.CopyTimeAlone = *Executions * Share * (Times.Time.Transfer + Times.Preserving);
  for (const RegionWork::Copy &Copied : Work.Copies)
    PricedLoop.BytesAlone += *Executions * Share * Copied.Bytes;
}

void Program::addLoop(NodePath &Path, std::optional<unsigned> Outer, Walk &How) {
  const ir::Region &Marked = *Path.back()->as<ir::Region>();
  const auto Known = How.Refused.find(Marked.Mark);
  const std::variant<Kernel, Refusal> Judged =
      Known != How.Refused.end() ? Known->second : makeKernel(Ctx, Path);
  const auto *Safe = std::get_if<Kernel>(&Judged);
  const bool Splits = !Safe && holdsRegion(Marked.Body);

  auto [Entry, IsNew] = Priced.try_emplace(Path.back(), PricedLoop{Path});
  if (IsNew && !Splits)
    price(Entry->second, Safe != nullptr);
  const unsigned Index = Loops.size();
  PricedLoop &Added = Loops.emplace_back(Splits ? PricedLoop{Path} : Entry->second);
  Added.Outer = Outer;
  Added.NeedsAtomics = Safe && !Safe->Atomic.empty();
  if (Outer)
    Loops[*Outer].HasInner = true;
  if (!Splits && !Added.Host)
    leaveOut({Marked.Mark->Where, Added.Stays->Reason.Text});
  if (!Safe)
    Added.Stays = std::get<Refusal>(Judged);
  else if (How.EveryLevel && !Added.Host)
    Added.Stays.reset();

  // Inner loops cannot win if their launches alone take longer than this kernel.
  bool Descends = Splits || (Safe && (How.EveryLevel ? Added.NeedsAtomics : !Added.Device));
  if (Safe && Added.Device && !How.EveryLevel && holdsRegion(Marked.Body)) {
    NodePath ToLoop = Path;
    ToLoop.push_back(Safe->Loop);
    const double Trips = numberOf(polyhedral::countTrips(Ctx, ToLoop, Start.size())).value_or(0);
    Descends = Trips * launchOverhead(Machines.Devices.front(), Machines.toolchainFor(ModelName)) <
               *Added.Device;
  }
  if (Descends)
    visit(Marked.Body, Path, Index, How);
}

void Program::visit(const ir::Block &Nodes, NodePath &Path, std::optional<unsigned> Outer,
                    Walk &How) {
  const bool InKernel = Outer && !Loops[*Outer].Stays;
  for (const ir::Node &Node : Nodes) {
    if (const auto *Hidden = Node.as<ir::Opaque>(); Hidden && Hidden->Unbounded)
      leaveOut({Node.Where, "it " + Hidden->Reason});
    if (const auto *Loop = Node.as<ir::Loop>(); Loop && Loop->End.hasRole(Symbol::Role::Trips) &&
                                                !Tree.Sizes.evaluate(Loop->End) &&
                                                holdsRegion(Loop->Body))
      leaveOut({Node.Where, llvm::formatv("its trips depend on data, and are taken as {0}; give "
                                          "them with --param '{1}=COUNT'",
                                          GuessedTrips, toString(Loop->End))});
    Path.push_back(&Node);
    if (Node.as<ir::Region>())
      addLoop(Path, Outer, How);
    else if (!InKernel || !Node.as<ir::Call>())
      for (const ir::Block *Inner : ir::children(Node))
        visit(*Inner, Path, Outer, How);
    Path.pop_back();
  }
}

void Program::findLoops(const Refusals &Refused, bool EveryLevel) {
  Loops.clear();
  Unpriced.clear();
  NodePath Path = Start;
  Walk How{Refused, EveryLevel};
  visit(body(), Path, std::nullopt, How);
}

} // namespace offload::advice::plan
