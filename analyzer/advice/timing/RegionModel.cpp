#include "analyzer/advice/timing/RegionModel.h"
#include "analyzer/advice/timing/LikelyTrips.h"

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/advice/timing/Wording.h"
#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {

using costmodel::Direction;
using costmodel::HostMemory;

costmodel::ArrayBytes RegionWork::Kernel::bytesTouched(const ir::Object &Target) const {
  const auto Found = llvm::find_if(Source->Arrays,
                                   [&](const CodeArray &Array) { return Array.Target == &Target; });
  if (Found == Source->Arrays.end())
    return {};
  if (Touched.empty())
    Touched = costmodel::bytesTouched(Work);
  return Touched[Found - Source->Arrays.begin()];
}

double RegionWork::bytesCopied(Direction Way) const {
  double Sum = 0;
  for (const Copy &Copy : Copies)
    Sum += Copy.Way == Way && !Copy.OnlyPreserves ? Copy.Bytes : 0;
  return Sum;
}

RegionModel::RegionModel(polyhedral::Context &Ctx, ir::Path Subject, std::vector<Launch> Launches,
                         const ModelSettings &Settings)
    : Sizes(Ctx.sizes()), TeamSize(Settings.TeamSize),
      OwnRuns(Ctx, Subject, Settings.Frame, EnclosingLoops(Subject, Sizes, Settings.Facts), {},
              Settings.Facts) {
  for (Launch &Plan : Launches)
    if (!Unpriced)
      addPart(Ctx, std::move(Plan), Settings);
  require(OwnRuns, Subject.back()->Where, Settings.Facts);
  chooseMainSize();
  readInputs(Table.inputs());
}

RegionModel::RegionModel(polyhedral::Context &Ctx, ir::Path Subject, double TeamSize)
    : RegionModel(Ctx, Subject, findLaunches(Ctx, Subject, {}),
                  {FactTable(), Subject.size(), TeamSize}) {}

void RegionModel::require(const Executions &Runs, const Location &Where, const FactTable &Facts) {
  addGuesses(Guesses, Runs.guesses());
  readInputs(Runs.inputs());
  for (const Expr &Leaf : Runs.sizes()) {
    if (Leaf.hasRole(Symbol::Role::Counter) || !Required.insert(Leaf) || Sizes.evaluate(Leaf) ||
        InputValues.lookup(Leaf))
      continue;
    if (const std::optional<Guess> Counted = guessCount(Leaf, Sizes, Facts)) {
      InputValues[Leaf] = Counted->Taken.Number.Value;
      Counts[Leaf] = Counted->Taken.Number;
      addGuesses(Guesses, *Counted);
    } else if (llvm::is_contained(sizesIn(Leaf), Leaf) || isChangingElement(Leaf))
      Missing.push_back(Leaf);
    else if (!Unpriced)
      Unpriced = Remark{Where, "runs a loop whose length is only known at run time"};
  }
}

/// A kernel may size its launch by asking the device, and covers its data whatever the answer is.
void RegionModel::guessLaunchSizes(const Launch &Plan, const FactTable &Facts) {
  auto Take = [&](const Expr &Size, const Guess &Guessed) {
    if (Size.loops() || Sizes.evaluate(Size) || InputValues.lookup(Size))
      return;
    InputValues[Size] = Guessed.Taken.Number.Value;
    addGuesses(Guesses, Guessed);
  };
  auto TakeFact = [&](const Expr &Size, FactKind Kind, llvm::StringRef Meaning) {
    Take(Size, {Size.symbol()->Where,
                llvm::formatv("'{0}' is taken as {1} {2}", toString(Size),
                              asCount(Facts[Kind].Number.Value), Meaning),
                Facts[Kind]});
  };
  for (const ir::Loop *Loop :
       Plan.AsWritten ? llvm::ArrayRef(Plan.Threads) : llvm::ArrayRef<const ir::Loop *>()) {
    const Expr Length = Loop->End - Loop->Begin;
    for (const Expr &Size : leavesOf(Length))
      if (const std::optional<Guess> Answer = Facts.answerQuery(Size))
        Take(Size, *Answer);
    if (Plan.Threads.size() == 1 && Loop->GroupSize && Loop->GroupSize->hasRole(Symbol::Role::Size))
      TakeFact(*Loop->GroupSize, FactKind::GroupSize, "threads in a group");
    for (const Term &Product : Length.terms())
      if (llvm::any_of(Product.Factors, [&](const Expr &Factor) {
            return Factor.symbol() && Facts.answerQuery(Factor);
          }))
        for (const Expr &Factor : Product.Factors)
          if (Factor.hasRole(Symbol::Role::Size))
            TakeFact(Factor, FactKind::ResidentGroups, "groups for each unit");
  }
}

void RegionModel::addPart(polyhedral::Context &Ctx, Launch Plan, const ModelSettings &Settings) {
  const EnclosingLoops Around(Plan.Path, Sizes, Settings.Facts);
  llvm::SmallVector<unsigned, 8> Counters = Around.defineCounters(Table);
  Plan.Ctx = &Ctx;
  Code Compiled = compile(Plan, Around.Loops, Sizes, Settings.Facts, Table);
  Unpriced = Compiled.Unpriced;
  addGuesses(Guesses, Compiled.Guesses);
  llvm::append_range(Unfollowed, Compiled.Unfollowed);
  guessLaunchSizes(Plan, Settings.Facts);
  Executions Runs(Ctx, Plan.Path, Settings.Frame, Around, Compiled.Sizes.getArrayRef(),
                  Settings.Facts);
  require(Runs, Plan.Path.back()->Where, Settings.Facts);
  Parts.push_back({std::move(Plan), std::move(Compiled), std::move(Runs), std::move(Counters)});
}

size_t RegionModel::instructions() const {
  size_t Sum = 0;
  for (const Part &Part : Parts)
    Sum += Part.Compiled.Instructions.size();
  return Sum;
}

void RegionModel::chooseMainSize() {
  Main = Missing;
  const auto *First =
      llvm::find_if(Required, [](const Expr &Value) { return Value.hasRole(Symbol::Role::Size); });
  if (Main.empty() && First != Required.end())
    Main = {*First};
}

bool RegionModel::selectMainSize(llvm::StringRef Name) {
  const auto *Named =
      llvm::find_if(Required, [&](const Expr &Value) { return toString(Value) == Name; });
  if (Named == Required.end())
    return false;
  Main = Missing;
  llvm::erase(Main, *Named);
  Main.insert(Main.begin(), *Named);
  return true;
}

std::optional<double> RegionModel::mainValue() const {
  const std::optional<Integer> Value = Main.empty() ? std::nullopt : Sizes.evaluate(Main.front());
  return Value ? std::optional(toDouble(*Value)) : std::nullopt;
}

void RegionModel::readInputs(llvm::ArrayRef<Expr> Inputs) {
  for (const Expr &Input : Inputs)
    if (auto [Entry, IsNew] = InputValues.try_emplace(Input); IsNew)
      if (const std::optional<Integer> Value = Sizes.evaluate(Input))
        Entry->second = toDouble(*Value);
}

HostMemory memoryOf(ir::Space AddressSpace) {
  if (AddressSpace == ir::Space::Managed)
    return HostMemory::Managed;
  return AddressSpace == ir::Space::Pinned ? HostMemory::Pinned : HostMemory::Pageable;
}

void RegionModel::addCopies(polyhedral::Context &Ctx, ir::Path Subject, bool UnifiedMemory) {
  auto AmountOf = [&](const polyhedral::Span &Part) {
    const bool Known = Part.Bytes.Exactness != Bound::Unknown &&
                       llvm::all_of(leavesOf(Part.Bytes.Formula), [&](const Expr &Leaf) {
                         return Required.contains(Leaf) || Sizes.evaluate(Leaf);
                       });
    return Known ? Amount{Table.add(Part.Bytes.Formula), !Part.Hull} : Amount{};
  };
  auto IsNothing = [](const Quantity &Bytes) {
    return Bytes.Exactness != Bound::Unknown && Bytes.Formula == 0;
  };
  for (const auto &[Uses, Spans] :
       llvm::zip_equal(polyhedral::measureFootprint(Ctx, Subject).Objects,
                       polyhedral::measureSections(Ctx, Subject).Objects)) {
    if (Uses.Private)
      continue;
    Travelling &Array = Arrays.emplace_back(Travelling{
        .Target = Uses.Target,
        .Held = AmountOf(Spans.Touched),
        .From = UnifiedMemory ? HostMemory::Managed : memoryOf(Uses.Target->AddressSpace)});
    if (Uses.IsRead && !IsNothing(Uses.BytesIn))
      Array.In = AmountOf(Spans.Read);
    if (Uses.IsWritten && Uses.LiveAfter)
      Array.Out = AmountOf(Spans.Written);
    Array.Preserved = Array.Out && !Array.In && !Spans.WritesCoverSection;
  }
  if (const auto *Marked = Subject.back()->as<ir::Region>())
    for (const ir::ScalarResult &Result : Marked->Results)
      if (Result.Live)
        Arrays.push_back({.Out = Amount{Table.add(Result.Bytes)}});
  readInputs(Table.inputs());
}

std::vector<double> RegionModel::inputsAt(llvm::ArrayRef<Expr> Inputs, std::optional<double> Size,
                                          DataScenario Data) const {
  auto ValueOf = [&](const Expr &Input) -> std::optional<double> {
    if (const auto Guessed = Counts.find(Input); Guessed != Counts.end())
      return Guessed->second.in(Data);
    return Size && llvm::is_contained(Main, Input) ? Size : InputValues.lookup(Input);
  };
  double Largest = 1;
  for (const Expr &Input : Required)
    Largest = std::max(Largest, ValueOf(Input).value_or(1));
  // What only subscripts mention, such as a leading dimension, is as large as the rest.
  std::vector<double> Values;
  for (const Expr &Input : Inputs)
    Values.push_back(ValueOf(Input).value_or(Largest));
  return Values;
}

std::vector<RegionWork::Kernel> RegionModel::kernelsOf(const Part &Part, EvaluationContext Given,
                                                       std::optional<double> Size,
                                                       double Outside) const {
  std::vector<RegionWork::Kernel> Kernels;
  for (const ExecutionGroup &Group :
       Part.Runs.groups(inputsAt(Part.Runs.inputs(), Size, Given.Data), Outside, Given.Data)) {
    for (const auto &[Counter, Fraction] : llvm::zip_equal(Part.Counters, Group.At))
      Given.Around[Counter].Fraction = Fraction;
    Kernels.push_back(
        {makeWorkload(Part.Compiled, Table, Given), Group.Count, &Part.Plan, &Part.Compiled});
  }
  return Kernels;
}

static double countTrips(llvm::ArrayRef<RegionWork::Kernel> Kernels) {
  double Sum = 0;
  for (const RegionWork::Kernel &Kernel : Kernels)
    for (const costmodel::Loop &Loop : Kernel.Work.Loops)
      Sum += Kernel.Repeats * Loop.Runs;
  return Sum;
}

/// What the workloads touch of \p Target, for when the exact figure is not known.
static costmodel::ArrayBytes estimateBytes(const RegionWork &Work, const ir::Object &Target) {
  costmodel::ArrayBytes Most;
  for (const RegionWork::Kernel &Kernel : Work.Kernels) {
    const costmodel::ArrayBytes Bytes = Kernel.bytesTouched(Target);
    Most = {std::max(Most.Read, Bytes.Read), std::max(Most.Written, Bytes.Written)};
  }
  return Most;
}

void RegionModel::addCopiesAt(llvm::ArrayRef<double> Values, DataScenario Data,
                              RegionWork &Into) const {
  for (const Travelling &Array : Arrays) {
    auto BytesOf = [&](const Amount &Part) {
      const double Counted = Part.Bytes ? std::max(0.0, Values[*Part.Bytes]) : HUGE_VAL;
      if (Part.Bytes && (!Part.IsLoose || Data == DataScenario::Worst))
        return Counted;
      const costmodel::ArrayBytes Touched = estimateBytes(Into, *Array.Target);
      return std::min(Counted, std::max(Touched.Read, Touched.Written));
    };
    if (Array.In)
      Into.Copies.push_back({BytesOf(*Array.In), Direction::ToDevice, Array.From});
    if (Array.Out)
      Into.Copies.push_back({BytesOf(*Array.Out), Direction::ToHost, Array.From});
    if (Array.Preserved)
      Into.Copies.push_back({Into.Copies.back().Bytes, Direction::ToDevice, Array.From, true});
    if (Array.Target)
      Into.DeviceBytes += BytesOf(Array.Held);
  }
}

RegionWork RegionModel::workAt(std::optional<double> Size, DataScenario Data) const {
  const std::vector<double> Inputs = inputsAt(Table.inputs(), Size, Data);
  const EvaluationContext Given{
      Inputs, std::vector<Formulas::Position>(Table.counters(), {.Fraction = 0.5}), Data, TeamSize};
  const std::vector<double> Values = Table.evaluate(Inputs, Given.Around);
  RegionWork Work{.Executions = 0};
  for (const ExecutionGroup &Group :
       OwnRuns.groups(inputsAt(OwnRuns.inputs(), Size, Data), 0.5, Data))
    Work.Executions += Group.Count;
  for (const Part &Part : Parts) {
    const bool Varies = Part.Runs.dependsOnFrame();
    std::vector<RegionWork::Kernel> Kernels = kernelsOf(Part, Given, Size, Varies ? 0 : 0.5);
    // Figures are for the largest execution of the frame, which is its first or its last.
    if (Varies)
      if (auto Last = kernelsOf(Part, Given, Size, Formulas::LastTrip);
          countTrips(Last) > countTrips(Kernels))
        Kernels = std::move(Last);
    std::ranges::move(Kernels, std::back_inserter(Work.Kernels));
  }
  addCopiesAt(Values, Data, Work);
  return Work;
}

} // namespace offload::advice
