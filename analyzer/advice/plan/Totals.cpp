#include "analyzer/advice/plan/Totals.h"

#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {
namespace {

using result::Figure;
using result::Plan;

/// A loop that stays is listed if it takes this share of the program's time.
constexpr double NoticeableShare = 0.01;
/// A loop is called too small if its launches take more than this share of its device time.
constexpr double LaunchBoundShare = 0.25;
/// Just within what llround() can give.
constexpr double MostBytes = 9e18;

/// What crosses the link in one direction. Copies of different sizes have different rates.
struct Traffic {
  struct Part {
    Quantity Bytes, Copies;
  };
  llvm::MapVector<Expr, Part> BySize;

  void add(polyhedral::Context &Ctx, ir::Path At, const Expr &Value, const Expr &When = 1) {
    auto &[Bytes, Copies] = BySize[Value];
    Bytes = Bytes + polyhedral::sumOverExecutions(Ctx, At, Value * When);
    Copies = Copies + polyhedral::countExecutions(Ctx, At);
  }
};
using BothWays = std::array<Traffic, 2>;
constexpr size_t ToDevice = 0, ToHost = 1;

/// For one call, in the function's own sizes.
BothWays trafficOf(const FunctionLayout &Function) {
  BothWays Sum;
  polyhedral::Context &Ctx = *Function.Ctx;
  for (const DataScope &Scope : Function.Scopes) {
    if (Scope.To)
      Sum[ToDevice].add(Ctx, Scope.Path, Scope.Part.Bytes.bytes());
    if (Scope.From)
      Sum[ToHost].add(Ctx, Scope.Path, Scope.Part.Bytes.bytes(), Scope.OnlyIf.value_or(1));
  }
  for (const Update &Update : Function.Updates)
    Sum[Update.Fetches ? ToHost : ToDevice].add(Ctx, Update.Path, Update.Part.Bytes.bytes());
  for (const Kernel &Kernel : Function.Kernels) {
    for (const ir::CarriedScalar *Result : Kernel.results()) {
      if (Kernel.needsOldValue(*Result))
        Sum[ToDevice].add(Ctx, Kernel.Path, Result->Ty.Bytes);
      Sum[ToHost].add(Ctx, Kernel.Path, Result->Ty.Bytes);
    }
    for (const int64_t Bytes : Kernel.ValuesSent)
      Sum[ToDevice].add(Ctx, Kernel.Path, Bytes);
  }
  return Sum;
}

/// \p Own, a figure for one call of \p Function, over all executions of the call at \p At.
Quantity overCalls(Program &Whole, ir::Path At, const FunctionLayout &Function,
                   const Quantity &Own) {
  Expr Formula = Own.Formula;
  if (!At.empty()) {
    const auto &Sizes = At.back()->as<ir::Call>()->Sizes;
    Formula = Rewriter([&](const Expr &Atom) {
      const auto Given = llvm::find_if(Sizes, [&](const auto &Size) { return Size.Size == Atom; });
      return Given == Sizes.end() ? std::nullopt : std::optional(Given->Value);
    })(Function.Function->Tree->Sizes.apply(Formula));
  }
  Quantity Sum = At.size() == Whole.Start.size()
                     ? Quantity::exact(Formula, Whole.Tree.Sizes)
                     : polyhedral::sumOverExecutions(Whole.Ctx, At, Formula, Whole.Start.size());
  for (const Remark &Reason : Own.Reasons)
    Sum.weaken(Own.Exactness, Reason);
  return Sum;
}

/// The last line of the loop that starts on \p Line, or that line if none does.
unsigned endOfLoopOn(const ir::EffectTree &Tree, unsigned Line) {
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (const auto *Marked = At.back()->as<ir::Region>();
        Marked && Marked->Mark->Where.Line == Line)
      Line = Marked->Mark->EndLine;
    return !At.back()->as<ir::Call>();
  });
  return Line;
}

void listScopes(const FunctionLayout &Function, Plan &Into) {
  auto Spell = [&](const ArrayPart &Part) {
    return polyhedral::describe(*Part.Target, Part.Bytes, Function.Ctx->sizes());
  };
  struct Directive {
    Plan::Scope Shown;
    llvm::MapVector<llvm::StringRef, std::vector<std::string>> PartsByType;
  };
  llvm::MapVector<std::pair<unsigned, unsigned>, Directive> ByStretch;
  for (const DataScope &Scope : Function.Scopes) {
    auto &[Shown, PartsByType] = ByStretch[{Scope.Over.First.Begin, Scope.Over.Last.Begin}];
    Shown.Where = Scope.Over.First;
    Shown.EndLine = Scope.Over.Last.Line;
    PartsByType[mapType(Scope)].push_back(Spell(Scope.Part));
  }
  for (auto &[Shown, PartsByType] : llvm::make_second_range(ByStretch)) {
    for (const auto &[Type, Parts] : PartsByType)
      Shown.Clauses.push_back("map(" + Type.str() + ": " + llvm::join(Parts, ", ") + ")");
    Shown.EndLine = endOfLoopOn(*Function.Function->Tree, Shown.EndLine);
    Into.Scopes.push_back(std::move(Shown));
  }
  if (Into.Scopes.empty())
    return;
  for (const Update &Update : Function.Updates)
    Into.Scopes.back().Updates.push_back(
        {Update.Fetches ? Update.Around.First : Update.Around.Last,
         Update.Fetches ? "fetch " + Spell(Update.Part) + " for the host"
                        : "send " + Spell(Update.Part) + ", which the host writes"});
}

void addTime(const Program &Whole, const Traffic::Part &All, ir::Direction Way, Plan &Into) {
  const auto Bytes = Whole.numberOf(All.Bytes), Copies = Whole.numberOf(All.Copies);
  const Remark Gap{Into.Where, "some copies have a size that is not known"};
  if (Bytes && Copies && *Copies > 0)
    Into.TransferTime +=
        *Copies * copyTime(Whole.Machines, *Bytes / *Copies, Way, ir::Space::Host, ModelName);
  else if (!(Bytes && Copies) && !llvm::is_contained(Into.Unpriced, Gap))
    Into.Unpriced.push_back(Gap);
}

void addCopies(Program &Whole, llvm::ArrayRef<FunctionLayout> Functions, Plan &Into) {
  llvm::StringMap<std::vector<NodePath>> Calls;
  Calls[Whole.Function.Tree->Function] = {Whole.Start};
  ir::walk(Whole.body(), [&](ir::Path At) {
    if (const auto *Called = At.back()->as<ir::Call>())
      llvm::append_range(Calls[Called->Callee].emplace_back(Whole.Start), At);
    return true;
  });
  std::array Sum{Quantity::exact(0, {}), Quantity::exact(0, {})};
  for (const FunctionLayout &Function : Functions) {
    if (!Calls.contains(Function.Function->Tree->Function))
      continue;
    listScopes(Function, Into);
    const BothWays Own = trafficOf(Function);
    for (const NodePath &At : Calls[Function.Function->Tree->Function])
      for (const size_t Way : {ToDevice, ToHost})
        for (const auto &[Size, One] : Own[Way].BySize) {
          const Traffic::Part All{overCalls(Whole, At, Function, One.Bytes),
                                  overCalls(Whole, At, Function, One.Copies)};
          Sum[Way] = Sum[Way] + All.Bytes;
          addTime(Whole, All, Way == ToDevice ? ir::Direction::ToDevice : ir::Direction::ToHost,
                  Into);
        }
  }
  Into.BytesIn = Figure::of(Sum[ToDevice], Whole.Tree.Sizes);
  Into.BytesOut = Figure::of(Sum[ToHost], Whole.Tree.Sizes);
}

/// Whether a loop around \p Inner passes \p Test.
bool isInside(const Program &Whole, const PricedLoop &Inner,
              llvm::function_ref<bool(const PricedLoop &)> Test) {
  return Inner.Outer &&
         (Test(Whole.Loops[*Inner.Outer]) || isInside(Whole, Whole.Loops[*Inner.Outer], Test));
}

Refusal explainStay(const Program &Whole, const PricedLoop &Left, const Marks &Crowded) {
  const Location &Where = Left.mark()->Where;
  if (Left.Stays)
    return *Left.Stays;
  if (!Left.Device)
    return {{Where, "a loop inside it runs on the device in its place"}};
  if (Crowded.contains(Left.mark()))
    return {{Where, "its arrays do not fit on the device beside the others"},
            "a device with more memory would take it"};
  if (*Left.Device < *Left.Host)
    return {{Where, "copies would cost more than the " + inSeconds(*Left.Host - *Left.Device) +
                        " that it gains"},
            "it would pay with more work on the same data"};
  const double Overhead =
      Whole.numberOf(Left.Executions).value_or(1) *
      launchOverhead(Whole.Machines.Devices.front(), Whole.Machines.toolchainFor(ModelName));
  if (Overhead > *Left.Device * LaunchBoundShare && *Left.Host > 0)
    return {{Where, "it is too small to repay a launch"},
            "it needs at least " + asCount(std::ceil(*Left.Device / *Left.Host)) +
                " times the work"};
  return {{Where, "it would take " + inSeconds(*Left.Device) + " on the device"},
          Left.NeedsAtomics ? "its trips would have to update separate elements"
                            : "it needs more independent trips"};
}

} // namespace

llvm::StringRef mapType(const DataScope &Scope) {
  if (Scope.To)
    return Scope.From ? "tofrom" : "to";
  return Scope.From ? "from" : "alloc";
}

Plan addUp(Program &Whole, const Marks &Moved, llvm::ArrayRef<FunctionLayout> Functions) {
  Plan Sum{.Root = Whole.Function.Code->Name,
           .Where = Whole.Function.Code->Where,
           .Device = Whole.Machines.Devices.front().About.Name,
           .Unpriced = Whole.Unpriced,
           .Toolchain = Whole.Machines.toolchainFor(ModelName).About.Name};
  Quantity Launches = Quantity::exact(0, {});
  double BytesAlone = 0, OnAllCores = 0;
  Marks Priced;
  for (const PricedLoop &Loop : Whole.Loops) {
    if (Loop.Host && !isInside(Whole, Loop, [](const PricedLoop &Outer) { return !!Outer.Host; })) {
      Sum.TimeNow += *Loop.Host;
      Priced.insert(Loop.mark());
    }
    if (!Moved.contains(Loop.mark()) || isInside(Whole, Loop, [&](const PricedLoop &Outer) {
          return Moved.contains(Outer.mark());
        }))
      continue;
    Launches = Launches + Loop.Executions;
    Sum.MovedTimeNow += Loop.Host.value_or(0);
    Sum.MovedTimeAfter += Loop.Device.value_or(0);
    BytesAlone += Loop.BytesAlone;
    OnAllCores += std::min(Loop.AllCores, Loop.Host.value_or(0));
  }
  addCopies(Whole, Functions, Sum);
  Sum.PricedLoops = Priced.size();
  Sum.Launches = Figure::of(Launches, Whole.Tree.Sizes);
  Sum.BytesWithoutReuse = Figure::exact(Integer(std::llround(std::min(BytesAlone, MostBytes))));
  if (BytesAlone > 0)
    Sum.BytesWithoutReuse.Exactness = Bound::Upper;
  Sum.MovedTimeAfter += Sum.TransferTime;
  const double Rest = std::max(0.0, Sum.TimeNow - Sum.MovedTimeNow);
  Sum.TimeAfter = Rest + Sum.MovedTimeAfter;
  Sum.TimeOnAllCores = Rest + OnAllCores;
  return Sum;
}

void listMoves(const Program &Whole, const Marks &Moved,
               llvm::function_ref<std::string(const ir::RegionMark &)> IdOf, Plan &Into) {
  llvm::MapVector<const ir::RegionMark *, PricedLoop> Sums;
  for (const PricedLoop &Loop : Whole.Loops) {
    if (!Moved.contains(Loop.mark()))
      continue;
    PricedLoop &Sum = Sums[Loop.mark()];
    Sum.Executions = Sum.Executions + Loop.Executions;
    Sum.Host = Sum.Host.value_or(0) + Loop.Host.value_or(0);
    Sum.Device = Sum.Device.value_or(0) + Loop.Device.value_or(0);
    Sum.AllCores += Loop.AllCores;
  }
  for (const auto &[Mark, Sum] : Sums) {
    Plan::Move &Made = Into.Moves.emplace_back(Plan::Move{
        IdOf(*Mark), Figure::of(Sum.Executions, Whole.Tree.Sizes), *Sum.Host, *Sum.Device});
    if (Made.DeviceTime > Made.HostTime)
      Made.Why = "saves copying its arrays to the host and back";
    else if (Sum.AllCores < Made.DeviceTime)
      Made.Why = "all the host's cores would take " + inSeconds(Sum.AllCores);
  }
}

llvm::MapVector<const ir::RegionMark *, Plan::Stay>
listStays(const Program &Whole, const Marks &Moved, const Marks &Crowded) {
  // A loop that launches kernels has not been left behind, and one without a time has its inner
  // ones'.
  std::vector<bool> Launches(Whole.Loops.size());
  std::vector<std::optional<double>> Times(Whole.Loops.size());
  for (size_t Index = Whole.Loops.size(); Index-- > 0;) {
    const PricedLoop &PricedLoop = Whole.Loops[Index];
    Launches[Index] = Launches[Index] || Moved.contains(PricedLoop.mark());
    Times[Index] = PricedLoop.Host ? PricedLoop.Host : Times[Index];
    if (PricedLoop.Outer && Launches[Index])
      Launches[*PricedLoop.Outer] = true;
    if (PricedLoop.Outer && Times[Index])
      Times[*PricedLoop.Outer] = Times[*PricedLoop.Outer].value_or(0) + *Times[Index];
  }
  llvm::MapVector<const ir::RegionMark *, Plan::Stay> Stays;
  for (const auto &[Index, Loop] : llvm::enumerate(Whole.Loops)) {
    const Refusal Why = explainStay(Whole, Loop, Crowded);
    if (Launches[Index] || isInside(Whole, Loop, [&](const PricedLoop &Outer) {
          return !Outer.Stays ||
                 (Outer.Stays->Reason == Why.Reason && Stays.contains(Outer.mark()));
        }))
      continue;
    Plan::Stay &Left =
        Stays.try_emplace(Loop.mark(), Plan::Stay{{}, {}, Why.Reason, Why.WouldChange})
            .first->second;
    if (Times[Index])
      Left.HostTime = Left.HostTime.value_or(0) + *Times[Index];
  }
  return Stays;
}

bool matters(const Plan::Stay &Left, const Plan &Plan) {
  return Left.HostTime && *Left.HostTime >= NoticeableShare * Plan.TimeAfter;
}

} // namespace offload::advice::plan
