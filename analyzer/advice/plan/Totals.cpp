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

  void add(polyhedral::Context &In, ir::Path At, const Expr &Each, const Expr &When = 1) {
    auto &[Bytes, Copies] = BySize[Each];
    Bytes = Bytes + polyhedral::sumOverExecutions(In, At, Each * When);
    Copies = Copies + polyhedral::countExecutions(In, At);
  }
};
using BothWays = std::array<Traffic, 2>;
constexpr size_t ToDevice = 0, ToHost = 1;

/// For one call, in the function's own sizes.
BothWays trafficOf(const FunctionLayout &Function) {
  BothWays Sum;
  polyhedral::Context &In = *Function.In;
  for (const DataScope &Each : Function.Scopes) {
    if (Each.To)
      Sum[ToDevice].add(In, Each.Path, Each.Part.Bytes.bytes());
    if (Each.From)
      Sum[ToHost].add(In, Each.Path, Each.Part.Bytes.bytes(), Each.OnlyIf.value_or(1));
  }
  for (const Update &Each : Function.Updates)
    Sum[Each.Fetches ? ToHost : ToDevice].add(In, Each.Path, Each.Part.Bytes.bytes());
  for (const Kernel &Each : Function.Kernels) {
    for (const ir::CarriedScalar *Result : Each.results()) {
      if (Each.needsOldValue(*Result))
        Sum[ToDevice].add(In, Each.Path, Result->Of.Bytes);
      Sum[ToHost].add(In, Each.Path, Result->Of.Bytes);
    }
    for (const int64_t Bytes : Each.ValuesSent)
      Sum[ToDevice].add(In, Each.Path, Bytes);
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
      const auto Given = llvm::find_if(Sizes, [&](const auto &Each) { return Each.Size == Atom; });
      return Given == Sizes.end() ? std::nullopt : std::optional(Given->Value);
    })(Function.Of->Tree->Sizes.apply(Formula));
  }
  Quantity Sum = At.size() == Whole.Start.size()
                     ? Quantity::exact(Formula, Whole.Tree.Sizes)
                     : polyhedral::sumOverExecutions(Whole.In, At, Formula, Whole.Start.size());
  for (const Remark &Reason : Own.Reasons)
    Sum.weaken(Own.Is, Reason);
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
    return polyhedral::describe(*Part.Target, Part.Bytes, Function.In->sizes());
  };
  struct Directive {
    Plan::Scope Shown;
    llvm::MapVector<llvm::StringRef, std::vector<std::string>> PartsByType;
  };
  llvm::MapVector<std::pair<unsigned, unsigned>, Directive> ByStretch;
  for (const DataScope &Each : Function.Scopes) {
    auto &[Shown, PartsByType] = ByStretch[{Each.Over.First.Begin, Each.Over.Last.Begin}];
    Shown.Where = Each.Over.First;
    Shown.EndLine = Each.Over.Last.Line;
    PartsByType[mapType(Each)].push_back(Spell(Each.Part));
  }
  for (auto &[Shown, PartsByType] : llvm::make_second_range(ByStretch)) {
    for (const auto &[Type, Parts] : PartsByType)
      Shown.Clauses.push_back("map(" + Type.str() + ": " + llvm::join(Parts, ", ") + ")");
    Shown.EndLine = endOfLoopOn(*Function.Of->Tree, Shown.EndLine);
    Into.Scopes.push_back(std::move(Shown));
  }
  if (Into.Scopes.empty())
    return;
  for (const Update &Each : Function.Updates)
    Into.Scopes.back().Updates.push_back(
        {Each.Fetches ? Each.Around.First : Each.Around.Last,
         Each.Fetches ? "fetch " + Spell(Each.Part) + " for the host"
                      : "send " + Spell(Each.Part) + ", which the host writes"});
}

void addTime(const Program &Whole, const Traffic::Part &All, ir::Direction Way, Plan &Into) {
  const auto Bytes = Whole.numberOf(All.Bytes), Copies = Whole.numberOf(All.Copies);
  const Remark Gap{Into.Where, "some copies have a size that is not known"};
  if (Bytes && Copies && *Copies > 0)
    Into.TransferTime +=
        *Copies * copyTime(Whole.For, *Bytes / *Copies, Way, ir::Space::Host, ModelName);
  else if (!(Bytes && Copies) && !llvm::is_contained(Into.Unpriced, Gap))
    Into.Unpriced.push_back(Gap);
}

void addCopies(Program &Whole, llvm::ArrayRef<FunctionLayout> Functions, Plan &Into) {
  llvm::StringMap<std::vector<NodePath>> Calls;
  Calls[Whole.Of.Tree->Function] = {Whole.Start};
  ir::walk(Whole.body(), [&](ir::Path At) {
    if (const auto *Called = At.back()->as<ir::Call>())
      llvm::append_range(Calls[Called->Callee].emplace_back(Whole.Start), At);
    return true;
  });
  std::array Sum{Quantity::exact(0, {}), Quantity::exact(0, {})};
  for (const FunctionLayout &Function : Functions) {
    if (!Calls.contains(Function.Of->Tree->Function))
      continue;
    listScopes(Function, Into);
    const BothWays Own = trafficOf(Function);
    for (const NodePath &At : Calls[Function.Of->Tree->Function])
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
      launchOverhead(Whole.For.Devices.front(), Whole.For.toolchainFor(ModelName));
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
  Plan Sum{.Root = Whole.Of.Code->Name,
           .Where = Whole.Of.Code->Where,
           .Device = Whole.For.Devices.front().About.Name,
           .Unpriced = Whole.Unpriced,
           .Toolchain = Whole.For.toolchainFor(ModelName).About.Name};
  Quantity Launches = Quantity::exact(0, {});
  double BytesAlone = 0, OnAllCores = 0;
  Marks Priced;
  for (const PricedLoop &Each : Whole.Loops) {
    if (Each.Host && !isInside(Whole, Each, [](const PricedLoop &Outer) { return !!Outer.Host; })) {
      Sum.TimeNow += *Each.Host;
      Priced.insert(Each.mark());
    }
    if (!Moved.contains(Each.mark()) || isInside(Whole, Each, [&](const PricedLoop &Outer) {
          return Moved.contains(Outer.mark());
        }))
      continue;
    Launches = Launches + Each.Executions;
    Sum.MovedTimeNow += Each.Host.value_or(0);
    Sum.MovedTimeAfter += Each.Device.value_or(0);
    BytesAlone += Each.BytesAlone;
    OnAllCores += std::min(Each.AllCores, Each.Host.value_or(0));
  }
  addCopies(Whole, Functions, Sum);
  Sum.PricedLoops = Priced.size();
  Sum.Launches = Figure::of(Launches, Whole.Tree.Sizes);
  Sum.BytesWithoutReuse = Figure::exact(Integer(std::llround(std::min(BytesAlone, MostBytes))));
  if (BytesAlone > 0)
    Sum.BytesWithoutReuse.Is = Bound::Upper;
  Sum.MovedTimeAfter += Sum.TransferTime;
  const double Rest = std::max(0.0, Sum.TimeNow - Sum.MovedTimeNow);
  Sum.TimeAfter = Rest + Sum.MovedTimeAfter;
  Sum.TimeOnAllCores = Rest + OnAllCores;
  return Sum;
}

void listMoves(const Program &Whole, const Marks &Moved,
               llvm::function_ref<std::string(const ir::RegionMark &)> IdOf, Plan &Into) {
  llvm::MapVector<const ir::RegionMark *, PricedLoop> Sums;
  for (const PricedLoop &Each : Whole.Loops) {
    if (!Moved.contains(Each.mark()))
      continue;
    PricedLoop &Sum = Sums[Each.mark()];
    Sum.Executions = Sum.Executions + Each.Executions;
    Sum.Host = Sum.Host.value_or(0) + Each.Host.value_or(0);
    Sum.Device = Sum.Device.value_or(0) + Each.Device.value_or(0);
    Sum.AllCores += Each.AllCores;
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
    const PricedLoop &Each = Whole.Loops[Index];
    Launches[Index] = Launches[Index] || Moved.contains(Each.mark());
    Times[Index] = Each.Host ? Each.Host : Times[Index];
    if (Each.Outer && Launches[Index])
      Launches[*Each.Outer] = true;
    if (Each.Outer && Times[Index])
      Times[*Each.Outer] = Times[*Each.Outer].value_or(0) + *Times[Index];
  }
  llvm::MapVector<const ir::RegionMark *, Plan::Stay> Stays;
  for (const auto &[Index, Each] : llvm::enumerate(Whole.Loops)) {
    const Refusal Why = explainStay(Whole, Each, Crowded);
    if (Launches[Index] || isInside(Whole, Each, [&](const PricedLoop &Outer) {
          return !Outer.Stays ||
                 (Outer.Stays->Reason == Why.Reason && Stays.contains(Outer.mark()));
        }))
      continue;
    Plan::Stay &Left =
        Stays.try_emplace(Each.mark(), Plan::Stay{{}, {}, Why.Reason, Why.WouldChange})
            .first->second;
    if (Times[Index])
      Left.HostTime = Left.HostTime.value_or(0) + *Times[Index];
  }
  return Stays;
}

bool matters(const Plan::Stay &Left, const Plan &In) {
  return Left.HostTime && *Left.HostTime >= NoticeableShare * In.TimeAfter;
}

} // namespace offload::advice::plan
