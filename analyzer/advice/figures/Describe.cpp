#include "analyzer/advice/figures/Describe.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/Parallelism.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::advice {

using result::Figure;

namespace {

/// A report that lists more says nothing new.
constexpr size_t MaxBlockers = 8;

void addNew(std::vector<Remark> &Into, llvm::ArrayRef<Remark> More) {
  for (const Remark &Note : More)
    if (!llvm::is_contained(Into, Note))
      Into.push_back(Note);
}

void describeWork(const polyhedral::WorkCounts &Counted, const Bindings &Sizes,
                  result::Region &Out) {
  Out.Flops = Figure::of(Counted.Flops, Sizes);
  std::map<std::string, Quantity> Functions;
  for (const polyhedral::OperationCount &Operation : Counted.Operations)
    if (Operation.Opcode == ir::Op::Math ||
        (Operation.Opcode == ir::Op::Divide && Operation.Ty.isFloating())) {
      Quantity &Total =
          Functions[Operation.Opcode == ir::Op::Math ? Operation.Function.str() : "division"];
      Total = Total + Operation.Count;
    }
  auto Add = [&](std::string Name, const Quantity &Count) {
    if (Figure Shown = Figure::of(Count, Sizes); !Shown.isZero())
      Out.Operations.push_back({std::move(Name), std::move(Shown)});
  };
  for (const auto &[Ty, Count] : Counted.FlopsByType)
    Add("fp" + std::to_string(8 * Ty.Bytes), Count);
  Add("integer", Counted.IntegerOperations);
  for (const auto &[Name, Count] : Functions)
    Add(Name, Count);
}

void describeArrays(const Setting &At, const NodePath &Path, const polyhedral::Footprint &Measured,
                    result::Region &Out) {
  const Bindings &Sizes = At.Ctx->sizes();
  Out.Arrays = arraysOf(Measured, Sizes);
  for (const polyhedral::ObjectSections &Object :
       polyhedral::measureSections(*At.Ctx, Path).Objects)
    for (result::ArrayUse &Use : Out.Arrays) {
      if (Use.Name != Object.Target->Name)
        continue;
      if (Object.Read.Hull && !Use.BytesIn.isZero())
        Use.SectionIn = polyhedral::describe(*Object.Target, *Object.Read.Hull, Sizes);
      if (Object.Written.Hull && !Use.BytesOut.isZero())
        Use.SectionOut = polyhedral::describe(*Object.Target, *Object.Written.Hull, Sizes);
      if (!Object.WritesCoverSection && !Use.BytesOut.isZero() && Use.BytesIn.isZero())
        Use.PreservedIn = Figure::of(Object.Written.Bytes, Sizes);
    }
  for (const ir::ScalarResult &Result : Path.back()->as<ir::Region>()->Results)
    if (Result.Live)
      Out.Arrays.push_back({.Name = Result.Name, .BytesOut = Figure::exact(Integer(Result.Bytes))});
}

/// Those of \p Conditions that neither the bound sizes nor large ones settle, such as m <= lda.
std::vector<Remark> openConditions(llvm::ArrayRef<Expr> Conditions, const Bindings &Sizes,
                                   const Location &Where) {
  std::vector<Remark> Listed;
  for (const Expr &Condition : Conditions) {
    auto IsStricter = [&](const Expr &Other) {
      return Condition.is(ExprKind::NonNegative) && Other.is(ExprKind::NonNegative) &&
             (Condition.operand(0) - Other.operand(0)).smallConstant() > 0;
    };
    if (!Sizes.evaluate(Condition) && leadingPiece(Condition, {}) != 1 &&
        llvm::none_of(Conditions, IsStricter))
      Listed.push_back({Where, toString(Condition)});
  }
  return Listed;
}

/// The evaluator's, as far as they concern the region's sizes. That these are not negative goes
/// without saying.
std::vector<Remark> conditionsOn(const ir::EffectTree &Tree, const result::Region &Region,
                                 const Bindings &Sizes) {
  std::vector<Remark> Listed;
  for (const Expr &Condition : Tree.Conditions) {
    auto IsShown = [&](const Expr &Size) {
      return llvm::any_of(Region.Sizes,
                          [&](const result::Size &Shown) { return Shown.Name == toString(Size); });
    };
    if (!Sizes.evaluate(Condition) && constantTerm(Condition.operand(0)) < 0 &&
        llvm::all_of(sizesIn(Condition), IsShown))
      Listed.push_back({Region.Where, toString(Condition)});
  }
  return Listed;
}

} // namespace

void describeParallelism(const Setting &At, NodePath Path, result::Region &Out) {
  const ir::Region &Marked = *Path.back()->as<ir::Region>();
  const ir::Node *Outermost = ir::outermostLoop(Marked);
  if (!Outermost) {
    Out.Parallel = result::Parallelism::Serial;
    Out.Conflict = {{Marked.Mark->Where, "it has no loop to spread over threads"}};
    for (const ir::Node &Node : Marked.Body)
      if (const auto *Hidden = Node.as<ir::Opaque>();
          Hidden && Hidden->Kind == ir::Obstacle::Limit) {
        Out.Parallel = result::Parallelism::Unknown;
        Out.Conflict = {{Node.Where, Hidden->Reason}};
      }
    return;
  }
  ir::walk(Marked.Body, [&](ir::Path Inner) {
    if (Inner.back() == Outermost)
      llvm::append_range(Path, Inner);
    return !Inner.back()->as<ir::Loop>();
  });
  const polyhedral::Parallelism &Found = polyhedral::classifyLoop(*At.Ctx, Path);
  static constexpr std::array Kinds{result::Parallelism::Parallel, result::Parallelism::Reduction,
                                    result::Parallelism::Unknown, result::Parallelism::Serial};
  Out.Parallel = Kinds[static_cast<size_t>(Found.Kind)];
  if (Found.Between)
    Out.Conflict = {Found.Between->First, Found.Between->Second};
  else
    Out.Conflict = Found.Reasons;
  if (Out.Parallel == result::Parallelism::Reduction)
    for (const polyhedral::Shared &Reduction : Found.Reductions)
      Out.Conflict.push_back({Reduction.Scalar ? Reduction.Scalar->Written : Outermost->Where,
                              "accumulates into '" + Reduction.Name + "'"});
  addNew(Out.Assumptions, Found.Assumptions);
  addNew(Out.Assumptions, openConditions(Found.Conditions, At.Ctx->sizes(), Marked.Mark->Where));
}

std::vector<result::Size> sizesOf(llvm::ArrayRef<const Quantity *> Measured,
                                  const Bindings &Sizes) {
  std::map<std::string, result::Size> ByName;
  for (const Quantity *Amount : Measured)
    for (const Expr &Size : sizesIn(Amount->Formula)) {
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
  for (const polyhedral::ObjectFootprint &Object : Measured.Objects)
    if (!Object.Private)
      Arrays.push_back({Object.Target->Name, Figure::of(Object.BytesIn, Sizes),
                        Figure::of(Object.BytesOut, Sizes)});
  return Arrays;
}

Quantity countLaunches(const Setting &At, ir::Path Within) {
  Quantity Total = Quantity::exact(0, {});
  std::vector<polyhedral::Summand> Kernels;
  ir::walk(Within.empty() ? At.Tree->Body : *ir::children(*Within.back()).front(),
           [&](ir::Path Inner) {
             if (const auto *Hidden = Inner.back()->as<ir::Opaque>(); Hidden && Hidden->HidesDevice)
               Total.weaken(Bound::Unknown, {Inner.back()->Where, Hidden->Reason});
             const auto *Marked = Inner.back()->as<ir::Region>();
             if (!Marked || Marked->OnDevice == 0)
               return true;
             NodePath Whole = Within.vec();
             llvm::append_range(Whole, Inner);
             Kernels.push_back({std::move(Whole), Marked->OnDevice});
             return false;
           });
  return Total + polyhedral::sumOverExecutions(*At.Ctx, Kernels, Within.size());
}

std::pair<bool, Integer> magnitude(const Quantity &In, const Quantity &Out) {
  return {In.Value && Out.Value, In.Value.value_or(Integer(0)) + Out.Value.value_or(Integer(0))};
}

void describeRegion(const Setting &At, const NodePath &Largest, llvm::ArrayRef<NodePath> All,
                    result::Region &Out) {
  const Bindings &Sizes = At.Ctx->sizes();
  const ir::Region &Marked = *Largest.back()->as<ir::Region>();
  const polyhedral::Footprint &Measured = polyhedral::measureFootprint(*At.Ctx, Largest);
  const polyhedral::WorkCounts Work = polyhedral::countWork(*At.Ctx, Largest);
  const auto Executions =
      llvm::map_to_vector(All, [](const NodePath &Path) { return polyhedral::Summand{Path, 1}; });
  const Quantity Launches = polyhedral::sumOverExecutions(*At.Ctx, Executions, At.Frame);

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
    if (llvm::none_of(Out.Sizes, [&](const result::Size &Size) { return Size.Name == Name; }))
      Out.Sizes.push_back({Name, Bound.Value, Bound.Origin});

  for (const Quantity *Amount : {&Measured.BytesIn, &Measured.BytesOut}) {
    addNew(Out.Assumptions, Amount->Assumptions);
    addNew(Out.Assumptions, openConditions(Amount->Conditions, Sizes, Out.Where));
  }
  addNew(Out.Assumptions, conditionsOn(*At.Tree, Out, Sizes));
  describeParallelism(At, Largest, Out);
  ir::walk(Marked.Body, [&](ir::Path Inner) {
    const auto *Obstacle = Inner.back()->as<ir::Opaque>();
    // A limit of ours makes the figures unknown, but says nothing against the loop.
    if (!Obstacle || Obstacle->Kind == ir::Obstacle::Limit)
      return true;
    if (Obstacle->Kind == ir::Obstacle::ErrorExit)
      addNew(Out.Assumptions, Remark{Out.Where, "no assertion fails and no error exit is taken"});
    else if (Out.Blockers.size() < MaxBlockers)
      addNew(Out.Blockers, Remark{Inner.back()->Where, Obstacle->Reason});
    return true;
  });
}

} // namespace offload::advice
