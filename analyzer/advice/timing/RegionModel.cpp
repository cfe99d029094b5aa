#include "analyzer/advice/timing/RegionModel.h"

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/Footprint.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {

using costmodel::Direction;
using costmodel::HostMemory;

double RegionWork::bytesCopied(Direction Way) const {
  double Sum = 0;
  for (const Copy &Copy : Copies)
    Sum += Copy.Way == Way && !Copy.OnlyPreserves ? Copy.Bytes : 0;
  return Sum;
}

RegionModel::RegionModel(polyhedral::Context &Ctx, ir::Path Subject, double TeamSize)
    : Sizes(Ctx.sizes()), TeamSize(TeamSize) {
  for (Launch &Plan : findLaunches(Ctx, Subject))
    if (!Unpriced)
      addPart(Ctx, std::move(Plan), Subject.size());
  chooseMainSize();
  readInputs();
}

void RegionModel::require(const Expr &Value, const Location &Where) {
  for (const Expr &Leaf : leavesOf(Value)) {
    if (Leaf.hasRole(Symbol::Role::Counter) || !Required.insert(Leaf) || Sizes.evaluate(Leaf))
      continue;
    if (llvm::is_contained(sizesIn(Leaf), Leaf))
      Missing.push_back(Leaf);
    else if (!Unpriced)
      Unpriced = Remark{Where, "runs a loop whose length is only known at run time"};
  }
}

void RegionModel::addPart(polyhedral::Context &Ctx, Launch Plan, size_t RegionDepth) {
  Part &Made = Parts.emplace_back(Part{std::move(Plan)});
  const ir::Path Around = ir::Path(Made.Plan.Path).drop_back();
  std::vector<unsigned> Counters(Around.size());
  for (const auto &[Node, Counter] : llvm::zip_equal(Around, Counters))
    if (const auto *Loop = Node->as<ir::Loop>())
      Counter = Table.defineCounter(Loop->Counter, Table.add(Loop->Begin),
                                    Table.add(Loop->End - Loop->Begin));
  Made.Compiled = compile(Made.Plan, Sizes, Table);
  Unpriced = Made.Compiled.Unpriced;
  if (!OnData)
    OnData = Made.Compiled.OnData;

  const Location &Where = Made.Plan.Path.back()->Where;
  llvm::SetVector<Expr> Needed = Made.Compiled.Sizes;
  bool Repeats = false;
  for (size_t Depth = Around.size(); Depth-- > 0;) {
    const auto *Loop = Around[Depth]->as<ir::Loop>();
    const bool InRegion = Depth + 1 >= RegionDepth;
    Repeats |= InRegion && (Loop || Around[Depth]->as<ir::Branch>());
    if (!Loop || !Needed.contains(Loop->Counter))
      continue;
    (InRegion ? Made.HostCounters : Made.OuterCounters).push_back(Counters[Depth]);
    Needed.insert_range(leavesOf(Loop->Begin));
    Needed.insert_range(leavesOf(Loop->End));
  }
  for (const Expr &Leaf : Needed)
    require(Leaf, Where);
  if (!Repeats)
    return;
  const Quantity Count = polyhedral::countExecutions(Ctx, Made.Plan.Path, RegionDepth);
  if (Count.Exactness == Bound::Unknown && !Unpriced)
    Unpriced = Remark{Where, "repeats a loop an unknown number of times"};
  require(Count.Formula, Where);
  Made.Repeats = Table.add(Count.Formula);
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

void RegionModel::readInputs() {
  for (const Expr &Input : Table.inputs().drop_front(InputValues.size())) {
    const std::optional<Integer> Value = Sizes.evaluate(Input);
    InputValues.push_back(Value ? std::optional(toDouble(*Value)) : std::nullopt);
  }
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
  readInputs();
}

std::vector<double> RegionModel::inputsAt(std::optional<double> Size) const {
  std::vector<std::optional<double>> Given = InputValues;
  double Largest = 1;
  for (const auto &[Input, Value] : llvm::zip_equal(Table.inputs(), Given)) {
    if (Size && llvm::is_contained(Main, Input))
      Value = Size;
    if (Value && Required.contains(Input))
      Largest = std::max(Largest, *Value);
  }
  // What only subscripts mention, such as a leading dimension, is as large as the rest.
  std::vector<double> Inputs;
  for (const std::optional<double> &Value : Given)
    Inputs.push_back(Value.value_or(Largest));
  return Inputs;
}

void RegionModel::addKernels(const Part &Part, EvaluationContext Given, double Repeats,
                             RegionWork &Into) const {
  auto WorkWith = [&](llvm::ArrayRef<unsigned> Counters, double Fraction) {
    for (const unsigned Counter : Counters)
      Given.Around[Counter].Fraction = Fraction;
    return makeWorkload(Part.Compiled, Table, Given);
  };
  // Figures are for the largest execution of the region, which is its first or its last.
  if (!Part.OuterCounters.empty()) {
    const double AtLast = WorkWith(Part.OuterCounters, Formulas::LastTrip).Loops.back().Runs;
    if (WorkWith(Part.OuterCounters, 0).Loops.back().Runs < AtLast)
      WorkWith(Part.OuterCounters, Formulas::LastTrip);
  }
  // Launches that grow or shrink are summed by Gauss's rule with two points, exact for cubics.
  const double Offset = Part.HostCounters.empty() ? 0 : 0.5 / std::sqrt(3.0);
  Into.Kernels.push_back(
      {WorkWith(Part.HostCounters, 0.5 - Offset), Repeats, &Part.Plan, &Part.Compiled});
  if (Offset == 0)
    return;
  Into.Kernels.back().Repeats /= 2;
  Into.Kernels.push_back(
      {WorkWith(Part.HostCounters, 0.5 + Offset), Repeats / 2, &Part.Plan, &Part.Compiled});
}

/// What the workloads touch of \p Target, for when the exact figure is not known.
static costmodel::ArrayBytes estimateBytes(const RegionWork &Work, const ir::Object *Target) {
  costmodel::ArrayBytes Most;
  for (const RegionWork::Kernel &Kernel : Work.Kernels)
    for (const auto &[Array, Bytes] :
         llvm::zip_equal(Kernel.Source->Arrays, costmodel::bytesTouched(Kernel.Work)))
      if (Array.Target == Target)
        Most = {std::max(Most.Read, Bytes.Read), std::max(Most.Written, Bytes.Written)};
  return Most;
}

void RegionModel::addCopiesAt(llvm::ArrayRef<double> Values, DataScenario Data,
                              RegionWork &Into) const {
  for (const Travelling &Array : Arrays) {
    auto BytesOf = [&](const Amount &Part) {
      const double Counted = Part.Bytes ? std::max(0.0, Values[*Part.Bytes]) : HUGE_VAL;
      if (Part.Bytes && (!Part.IsLoose || Data == DataScenario::Worst))
        return Counted;
      const costmodel::ArrayBytes Touched = estimateBytes(Into, Array.Target);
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
  const std::vector<double> Inputs = inputsAt(Size);
  const EvaluationContext Given{
      Inputs, std::vector<Formulas::Position>(Table.counters(), {.Fraction = 0.5}), Data, TeamSize};
  const std::vector<double> Values = Table.evaluate(Inputs, Given.Around);
  RegionWork Work;
  for (const Part &Part : Parts)
    if (const double Repeats = Part.Repeats ? Values[*Part.Repeats] : 1; Repeats > 0)
      addKernels(Part, Given, Repeats, Work);
  addCopiesAt(Values, Data, Work);
  return Work;
}

} // namespace offload::advice
