//===- Sycl.h - Models of SYCL 2020 and 1.2.1 -----------------------------===//
//
// A buffer is its host memory, which the runtime tracks on both sides. An
// accessor acquires it for one side and is then a pointer with strides.
// Items and groups hold nothing: they describe the work-item that is running.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Launch.h"

namespace offload::frontend::models::sycl {

using namespace kernels;
using Point = std::vector<ir::Value>;

/// Of an id, range, item, group, buffer or accessor; 1 for anything else.
unsigned dimensionsOf(clang::QualType Ty);
/// The numbers in an id, range or item, or a lone integer.
Point pointIn(Lowering &Lowerer, const Operand &From);
/// What the running work-item is told about itself, in its first \p Dimensions.
Point coordinates(Coordinate Asked, unsigned Dimensions);
/// Makes the id or range at \p Place. Returns Nothing.
ir::Value setPoint(Lowering &Lowerer, const ir::Value &Place, llvm::ArrayRef<ir::Value> Parts);
/// The global range, the local range and the offset of the nd_range at \p Place.
std::vector<GridAxis> gridIn(const ir::Value &Place, unsigned Dimensions);

/// Whether a property of the class \p Name is written among the call's arguments.
bool hasProperty(const Call &Site, llvm::StringRef Name);
/// The slots of a buffer or an accessor that hold its range.
Point rangeOf(const ir::Value &Place, unsigned Dimensions);
/// The elements from the start of its buffer to the first that the accessor at \p Place covers.
ir::Value originOf(const ir::Value &Place);
/// Consecutive elements: where they start in the buffer, how many the accessor has before them, and
/// how many they are.
using Run = llvm::function_ref<void(const ir::Value &First, const ir::Value &Before,
                                    const ir::Value &Count)>;
/// Emits \p Visit for all that the accessor at \p Place covers, row by row if there are gaps.
void forEachRun(Lowering &Lowerer, const ir::Value &Place, unsigned Dimensions, Run Visit);
/// Emits \p Request for the whole buffer behind the buffer or accessor at \p Place.
void mapBuffer(Lowering &Lowerer, const ir::Value &Place, ir::MapRequest Request);

bool isReduction(clang::QualType Ty);
/// Gives the reduction's variable its identity, if that was asked for.
void beginReduction(Lowering &Lowerer, const Operand &Reduction);

void addIndices(Registry &Into);
void addBuffers(Registry &Into);
void addAccessors(Registry &Into);
void addCommands(Registry &Into);
void addReductions(Registry &Into);
/// A subscript of an accessor, or of what subscripting one has left; declines any other.
Outcome subscript(Call &Site);
/// An operator on ids or ranges; declines any other.
Outcome pointOperator(Call &Site);

} // namespace offload::frontend::models::sycl
