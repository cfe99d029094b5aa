#include "analyzer/frontend/models/kernels/Launch.h"
#include "analyzer/frontend/Closures.h"

namespace offload::frontend::models::kernels {

using ir::Value;

void launch(Lowering &Lowerer, ir::RegionMark Mark, bool OnDevice, Builder Prepare, Builder Body) {
  if (OnDevice && Lowerer.definition())
    if (const std::optional<LambdaUse> Given = lambdaGivenTo(*Lowerer.definition()))
      Mark.Where = Lowerer.unit().locator().over(Given->Call->getSourceRange());
  ir::Stmts Before;
  ir::Stmts Marked = Lowerer.build([&] {
    Lowerer.region(std::move(Mark), ir::integer(OnDevice, ir::BoolType), [&] {
      Before = Lowerer.build(Prepare);
      Body();
    });
  });
  for (ir::Stmt &Statement : llvm::concat<ir::Stmt>(Before, Marked))
    Lowerer.emit(Statement.Kind) = std::move(Statement);
}

std::vector<Axis> boxOf(llvm::ArrayRef<Value> Sizes) {
  std::vector<Axis> Box;
  for (const Value &Size : Sizes)
    Box.push_back({ir::integer(0), Size});
  return Box;
}

void forEachPoint(Lowering &Lowerer, llvm::ArrayRef<Axis> Axes, Fastest Order,
                  llvm::function_ref<void(Indices)> Body) {
  std::vector<Value> Point(Axes.size());
  const std::function<void(size_t)> Nest = [&](size_t Depth) {
    if (Depth == Axes.size())
      return Body(Point);
    const size_t Dimension = Order == Fastest::Last ? Depth : Axes.size() - 1 - Depth;
    const Axis &Along = Axes[Dimension];
    Lowerer.parallelFor(
        Along.Begin, Along.End,
        [&](const Value &Index) {
          Point[Dimension] = Index;
          Nest(Depth + 1);
        },
        Along.GroupSize);
  };
  Nest(0);
}

static Value placeOf(Coordinate Which, unsigned Dimension) {
  static constexpr llvm::StringLiteral Names[] = {
      "global_id", "local_id", "group_id", "global_size", "local_size", "num_groups", "offset"};
  return ir::slot(ir::globalAddress("work-item"),
                  (Names[static_cast<size_t>(Which)] + "(" + llvm::Twine(Dimension) + ")").str());
}

Value workItem(Coordinate Asked, unsigned Dimension) {
  return ir::load(placeOf(Asked, Dimension), ir::SizeType);
}

Value workItem(Lowering &Lowerer, Coordinate Asked, const Value &Dimension) {
  return pick(Lowerer, Dimension, GridDimensions,
              [&](unsigned Item) { return workItem(Asked, Item); });
}

void setWorkItem(Lowering &Lowerer, Coordinate Which, unsigned Dimension, Value To) {
  Lowerer.assign(placeOf(Which, Dimension), std::move(To));
}

/// Where the runtime chooses the groups, their size is not known.
static GridAxis completed(Lowering &Lowerer, const GridAxis &Given) {
  GridAxis Whole{Lowerer.save(Given.Size)};
  Whole.GroupSize = Lowerer.save(
      Given.GroupSize ? Given.GroupSize : ir::unknown(ir::SizeType, "the work-group size"));
  Whole.Groups = Lowerer.save(Given.Groups ? Given.Groups : Whole.Size / Whole.GroupSize);
  Whole.Offset = Lowerer.save(Given.Offset ? Given.Offset : ir::integer(0));
  return Whole;
}

static void setCoordinates(Lowering &Lowerer, unsigned Dimension, const GridAxis &Along,
                           const Value &Index) {
  using enum Coordinate;
  setWorkItem(Lowerer, GlobalId, Dimension, Index + Along.Offset);
  setWorkItem(Lowerer, LocalId, Dimension, Index % Along.GroupSize);
  setWorkItem(Lowerer, GroupId, Dimension, Index / Along.GroupSize);
  setWorkItem(Lowerer, GlobalSize, Dimension, Along.Size);
  setWorkItem(Lowerer, LocalSize, Dimension, Along.GroupSize);
  setWorkItem(Lowerer, Groups, Dimension, Along.Groups);
  setWorkItem(Lowerer, Offset, Dimension, Along.Offset);
}

void forEachWorkItem(Lowering &Lowerer, llvm::ArrayRef<GridAxis> Axes, Fastest Order,
                     Builder Body) {
  std::vector<GridAxis> Grid;
  std::vector<Axis> Box;
  for (const GridAxis &Given : Axes) {
    const GridAxis &Along = Grid.emplace_back(completed(Lowerer, Given));
    Box.push_back({ir::integer(0), Along.Size, Given.GroupSize ? Along.GroupSize : Value()});
  }
  forEachPoint(Lowerer, Box, Order, [&](Indices Point) {
    for (const auto &[Dimension, Along] : llvm::enumerate(Grid))
      setCoordinates(Lowerer, Dimension, Along, Point[Dimension]);
    Body();
  });
}

} // namespace offload::frontend::models::kernels
