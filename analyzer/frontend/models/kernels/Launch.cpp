#include "analyzer/frontend/models/kernels/Launch.h"

namespace offload::frontend::models::kernels {

using ir::Value;

void launch(Lowering &In, ir::RegionMark Mark, bool OnDevice, Lowering::Builder Prepare,
            Lowering::Builder Body) {
  ir::Stmts Before;
  ir::Stmts Marked = In.build([&] {
    In.region(std::move(Mark), ir::integer(OnDevice, ir::BoolType), [&] {
      Before = In.build(Prepare);
      Body();
    });
  });
  for (ir::Stmt &Each : llvm::concat<ir::Stmt>(Before, Marked))
    In.emit(Each.Is) = std::move(Each);
}

std::vector<Axis> boxOf(llvm::ArrayRef<Value> Sizes) {
  std::vector<Axis> Box;
  for (const Value &Size : Sizes)
    Box.push_back({ir::integer(0), Size});
  return Box;
}

void forEachPoint(Lowering &In, llvm::ArrayRef<Axis> Axes, Fastest Order,
                  llvm::function_ref<void(Indices)> Body) {
  std::vector<Value> Point(Axes.size());
  const std::function<void(size_t)> Nest = [&](size_t Depth) {
    if (Depth == Axes.size())
      return Body(Point);
    const size_t Dimension = Order == Fastest::Last ? Depth : Axes.size() - 1 - Depth;
    const Axis &Along = Axes[Dimension];
    In.parallelFor(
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

Value workItem(Lowering &In, Coordinate Asked, const Value &Dimension) {
  return pick(In, Dimension, GridDimensions, [&](unsigned Each) { return workItem(Asked, Each); });
}

void setWorkItem(Lowering &In, Coordinate Which, unsigned Dimension, Value To) {
  In.assign(placeOf(Which, Dimension), std::move(To));
}

/// Where the runtime chooses the groups, their size is not known.
static GridAxis completed(Lowering &In, const GridAxis &Given) {
  GridAxis Whole{In.save(Given.Size)};
  Whole.GroupSize =
      In.save(Given.GroupSize ? Given.GroupSize : ir::unknown(ir::SizeType, "the work-group size"));
  Whole.Groups = In.save(Given.Groups ? Given.Groups : Whole.Size / Whole.GroupSize);
  Whole.Offset = In.save(Given.Offset ? Given.Offset : ir::integer(0));
  return Whole;
}

static void setCoordinates(Lowering &In, unsigned Dimension, const GridAxis &Along,
                           const Value &Index) {
  using enum Coordinate;
  setWorkItem(In, GlobalId, Dimension, Index + Along.Offset);
  setWorkItem(In, LocalId, Dimension, Index % Along.GroupSize);
  setWorkItem(In, GroupId, Dimension, Index / Along.GroupSize);
  setWorkItem(In, GlobalSize, Dimension, Along.Size);
  setWorkItem(In, LocalSize, Dimension, Along.GroupSize);
  setWorkItem(In, Groups, Dimension, Along.Groups);
  setWorkItem(In, Offset, Dimension, Along.Offset);
}

void forEachWorkItem(Lowering &In, llvm::ArrayRef<GridAxis> Axes, Fastest Order,
                     Lowering::Builder Body) {
  std::vector<GridAxis> Grid;
  std::vector<Axis> Box;
  for (const GridAxis &Given : Axes) {
    const GridAxis &Along = Grid.emplace_back(completed(In, Given));
    Box.push_back({ir::integer(0), Along.Size, Given.GroupSize ? Along.GroupSize : Value()});
  }
  forEachPoint(In, Box, Order, [&](Indices Point) {
    for (const auto &[Dimension, Along] : llvm::enumerate(Grid))
      setCoordinates(In, Dimension, Along, Point[Dimension]);
    Body();
  });
}

} // namespace offload::frontend::models::kernels
