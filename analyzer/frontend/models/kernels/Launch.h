//===- Launch.h - Kernels, their index spaces and their work-items --------===//
//
// A grid of groups becomes one loop per dimension, over the global index g.
// The group is g / size and the place within it g % size, and the symbolic
// layer turns group * size + place back into g.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Records.h"

namespace offload::frontend::models::kernels {

/// Makes a region of \p Body. \p Prepare runs on the host before it, and yet the loops of a lambda
/// that it makes count as inside the region. A helper's kernel is placed where the helper is
/// called.
void launch(Lowering &Lowerer, ir::RegionMark Mark, bool OnDevice, Builder Prepare, Builder Body);

struct Axis {
  ir::Value Begin, End;
  ir::Value GroupSize; ///< If the program prescribes it.
};

std::vector<Axis> boxOf(llvm::ArrayRef<ir::Value> Sizes);

enum class Fastest { First, Last };
using Indices = llvm::ArrayRef<ir::Value>;

/// Runs \p Body for every point of the box, the points independent.
void forEachPoint(Lowering &Lowerer, llvm::ArrayRef<Axis> Axes, Fastest Order,
                  llvm::function_ref<void(Indices)> Body);

/// What a work-item can ask about itself, in each dimension.
enum class Coordinate { GlobalId, LocalId, GroupId, GlobalSize, LocalSize, Groups, Offset };
constexpr unsigned GridDimensions = 3;

ir::Value workItem(Coordinate Asked, unsigned Dimension);
ir::Value workItem(Lowering &Lowerer, Coordinate Asked, const ir::Value &Dimension);
void setWorkItem(Lowering &Lowerer, Coordinate Which, unsigned Dimension, ir::Value To);

/// One dimension of a grid.
struct GridAxis {
  ir::Value Size;                      ///< In work-items.
  ir::Value GroupSize, Groups, Offset; ///< Each may be missing.
};

/// Runs \p Body for every work-item, with workItem() answering for it.
void forEachWorkItem(Lowering &Lowerer, llvm::ArrayRef<GridAxis> Axes, Fastest Order, Builder Body);

} // namespace offload::frontend::models::kernels
