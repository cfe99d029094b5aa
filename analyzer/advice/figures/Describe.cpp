#include "analyzer/advice/figures/Describe.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/Parallelism.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {

using result::Figure;

namespace {

/// A report that lists more says nothing new.
constexpr size_t MaxBlockers = 8;

void addNew(std::vector<Remark> &Into, llvm::ArrayRef<Remark> More) {
  for (const Remark &Each : More)
    if (!llvm::is_contained(Into, Each))
      Into.push_back(Each);
}

void describeWork(const polyhedral::WorkCounts &Counted, const Bindings &Sizes,
                  result::Region &Out) {
  Out.Flops = Figure::of(Counted.Flops, Sizes);
  std::map<std::string, Quantity> Functions;
  for (const polyhedral::OperationCount &Each : Counted.Operations)
    if (Each.Is == ir::Op::Math || (Each.Is == ir::Op::Divide && Each.Of.isFloating())) {
      Quantity &Total = Functions[Each.Is == ir::Op::Math ? Each.Function.str() : "division"];
      Total = Total + Each.Count;
    }
  auto Add = [&](std::string Name, const Quantity &Count) {
    if (Figure Shown = Figure::of(Count, Sizes); !Shown.isZero())
      Out.Operations.push_back({std::move(Name), std::move(Shown)});
  };
  for (const auto &[Of, Count] : Counted.FlopsByType)
    Add("fp" + std::to_string(8 * Of.Bytes), Count);
  Add("integer", Counted.IntegerOperations);
  for (const auto &[Name, Count] : Functions)
    Add(Name, Count);
}

void describeArrays(const Setting &At, const NodePath &Path, const polyhedral::Footprint &Measured,
                    result::Region &Out) {
  const Bindings &Sizes = At.In->sizes();
  Out.Arrays = arraysOf(Measured, Sizes);
  for (const polyhedral::ObjectSections &Each : polyhedral::measureSections(*At.In, Path).Objects)
    for (result::ArrayUse &Use : Out.Arrays) {
      if (Use.Name != Each.Target->Name)
        continue;
      if (Each.Read.Hull && !Use.BytesIn.isZero())
        Use.SectionIn = polyhedral::describe(*Each.Target, *Each.Read.Hull, Sizes);
      if (Each.Written.Hull && !Use.BytesOut.isZero())
        Use.SectionOut = polyhedral::describe(*Each.Target, *Each.Written.Hull, Sizes);
      if (!Each.WritesCoverSection && !Use.BytesOut.isZero() && Use.BytesIn.isZero())
        Use.PreservedIn = Figure::of(Each.Written.Bytes, Sizes);
    }
  for (const ir::ScalarResult &Each : Path.back()->as<ir::Region>()->Results)
    if (Each.Live)
      Out.Arrays.push_back({.Name = Each.Name, .BytesOut = Figure::exact(Integer(Each.Bytes))});
}

/// Those of \p Conditions that neither the bound sizes nor large ones settle, such as m <= lda.
std::vector<Remark> openConditions(llvm::ArrayRef<Expr> Conditions, const Bindings &Sizes,
                                   const Location &Where) {
  std::vector<Remark> Listed;
  for (const Expr &Each : Conditions) {
    auto IsStricter = [&](const Expr &Other) {
      return Each.is(Expr::Kind::NonNegative) && Other.is(Expr::Kind::NonNegative) &&
             (Each.operand(0) - Other.operand(0)).smallConstant() > 0;
    };
    if (!Sizes.evaluate(Each) && leadingPiece(Each, {}) != 1 &&
        llvm::none_of(Conditions, IsStricter))
      Listed.push_back({Where, toString(Each)});
  }
  return Listed;
}

/// The evaluator's, as far as they concern the region's sizes. That these are not negative goes
/// without saying.
std::vector<Remark> conditionsOn(const ir::EffectTree &Tree, const result::Region &Region,
                                 const Bindings &Sizes) {
  std::vector<Remark> Listed;
  for (const Expr &Each : Tree.Conditions) {
    auto IsShown = [&](const Expr &Size) {
      return llvm::any_of(Region.Sizes,
                          [&](const result::Size &Shown) { return Shown.Name == toString(Size); });
    };
    if (!Sizes.evaluate(Each) && constantTerm(Each.operand(0)) < 0 &&
        llvm::all_of(sizesIn(Each), IsShown))
      Listed.push_back({Region.Where, toString(Each)});
  }
  return Listed;
}

} // namespace

void describeParallelism(const Setting &At, NodePath Path, result::Region &Out) {
  const ir::Region &Marked = *Path.back()->as<ir::Region>();
  const ir::Node *Outermost = ir::outermostLoop(Marked);
  if (!Outermost) {
    Out.Is = result::Parallelism::Serial;
    Out.Conflict = {{Marked.Mark->Where, "it has no loop to spread over threads"}};
    for (const ir::Node &Each : Marked.Body)
      if (const auto *Hidden = Each.as<ir::Opaque>(); Hidden && Hidden->Is == ir::Obstacle::Limit) {
        Out.Is = result::Parallelism::Unknown;
        Out.Conflict = {{Each.Where, Hidden->Reason}};
      }
    return;
  }
  ir::walk(Marked.Body, [&](ir::Path Inner) {
    if (Inner.back() == Outermost)
      llvm::append_range(Path, Inner);
    return !Inner.back()->as<ir::Loop>();
  });
  const polyhedral::Parallelism &Found = polyhedral::classifyLoop(*At.In, Path);
  static constexpr std::array Kinds{result::Parallelism::Parallel, result::Parallelism::Reduction,
                                    result::Parallelism::Unknown, result::Parallelism::Serial};
  Out.Is = Kinds[static_cast<size_t>(Found.Is)];
  if (Found.Between)
    Out.Conflict = {Found.Between->First, Found.Between->Second};
  else
    Out.Conflict = Found.Reasons;
  if (Out.Is == result::Parallelism::Reduction)
    for (const polyhedral::Shared &Each : Found.Reductions)
      Out.Conflict.push_back({Each.Scalar ? Each.Scalar->Written : Outermost->Where,
                              "accumulates into '" + Each.Name + "'"});
  addNew(Out.Assumptions, Found.Assumptions);
  addNew(Out.Assumptions, openConditions(Found.Conditions, At.In->sizes(), Marked.Mark->Where));
}

std::vector<result::Size> sizesOf(llvm::ArrayRef<const Quantity *> Measured,
                                  const Bindings &Sizes) {
  std::map<std::string, result::Size> ByName;
  for (const Quantity *Each : Measured)
    for (const Expr &Size : sizesIn(Each->Formula)) {
      const Binding *Bound = Sizes.find(Size);
      const std::string Name = toString(Size);
      ByName.try_emplace(Name, Bound ? result::Size{Name, Bound->Value, Bound->Origin}
                                     : result::Size{Name,
                                                    std::nullopt,
                                                    {Size.symbol()->Where,
                                                     "is not known before the program runs"}});
    }
  return {llvm::make_second_range(ByName).begin(), llvm::make_second_range(ByName).end()};
}

std::vector<result::ArrayUse> arraysOf(const polyhedral::Footprint &Measured,
                                       const Bindings &Sizes) {
  std::vector<result::ArrayUse> Arrays;
  for (const polyhedral::ObjectFootprint &Each : Measured.Objects)
    if (!Each.Private)
      Arrays.push_back(
          {Each.Target->Name, Figure::of(Each.BytesIn, Sizes), Figure::of(Each.BytesOut, Sizes)});
  return Arrays;
}

Quantity countLaunches(const Setting &At, ir::Path Within) {
  Quantity Total = Quantity::exact(0, {});
  ir::walk(Within.empty() ? At.Tree->Body : *ir::children(*Within.back()).front(),
           [&](ir::Path Inner) {
             if (const auto *Hidden = Inner.back()->as<ir::Opaque>(); Hidden && Hidden->HidesDevice)
               Total.weaken(Bound::Unknown, {Inner.back()->Where, Hidden->Reason});
             const auto *Marked = Inner.back()->as<ir::Region>();
             if (!Marked || Marked->OnDevice == 0)
               return true;
             NodePath Whole = Within.vec();
             llvm::append_range(Whole, Inner);
             Total = Total +
                     polyhedral::sumOverExecutions(*At.In, Whole, Marked->OnDevice, Within.size());
             return false;
           });
  return Total;
}

std::pair<bool, Integer> magnitude(const Quantity &In, const Quantity &Out) {
  return {In.Value && Out.Value, In.Value.value_or(Integer(0)) + Out.Value.value_or(Integer(0))};
}

void describeRegion(const Setting &At, const NodePath &Largest, llvm::ArrayRef<NodePath> All,
                    result::Region &Out) {
  const Bindings &Sizes = At.In->sizes();
  const ir::Region &Marked = *Largest.back()->as<ir::Region>();
  const polyhedral::Footprint &Measured = polyhedral::measureFootprint(*At.In, Largest);
  const polyhedral::WorkCounts Work = polyhedral::countWork(*At.In, Largest);
  Quantity Launches = Quantity::exact(0, {});
  for (const NodePath &Each : All)
    Launches = Launches + polyhedral::countExecutions(*At.In, Each, At.Frame);

  Out.Offloaded = Sizes.apply(Marked.OnDevice) != 0;
  Out.BytesIn = Figure::of(Measured.BytesIn, Sizes);
  Out.BytesOut = Figure::of(Measured.BytesOut, Sizes);
  Out.Launches = Figure::of(Launches, Sizes);
  describeWork(Work, Sizes, Out);
  describeArrays(At, Largest, Measured, Out);
  Out.Sizes = sizesOf(
      {&Measured.BytesIn, &Measured.BytesOut, &Work.Flops, &Work.IntegerOperations, &Launches},
      Sizes);
  for (const auto &[Name, Bound] : Marked.Constants)
    if (llvm::none_of(Out.Sizes, [&](const result::Size &Each) { return Each.Name == Name; }))
      Out.Sizes.push_back({Name, Bound.Value, Bound.Origin});

  for (const Quantity *Each : {&Measured.BytesIn, &Measured.BytesOut}) {
    addNew(Out.Assumptions, Each->Assumptions);
    addNew(Out.Assumptions, openConditions(Each->Conditions, Sizes, Out.Where));
  }
  addNew(Out.Assumptions, conditionsOn(*At.Tree, Out, Sizes));
  describeParallelism(At, Largest, Out);
  ir::walk(Marked.Body, [&](ir::Path Inner) {
    const auto *Obstacle = Inner.back()->as<ir::Opaque>();
    // A limit of ours makes the figures unknown, but says nothing against the loop.
    if (!Obstacle || Obstacle->Is == ir::Obstacle::Limit)
      return true;
    if (Obstacle->Is == ir::Obstacle::ErrorExit)
      addNew(Out.Assumptions, Remark{Out.Where, "no assertion fails and no error exit is taken"});
    else if (Out.Blockers.size() < MaxBlockers)
      addNew(Out.Blockers, Remark{Inner.back()->Where, Obstacle->Reason});
    return true;
  });
}

} // namespace offload::advice
