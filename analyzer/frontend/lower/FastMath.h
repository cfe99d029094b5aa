//===- FastMath.h - Where a build trades precision for speed --------------===//

#pragma once

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

/// Whether the build has the device's compiler put the hardware's approximations for the functions
/// of \p Ty, in the code that is being lowered.
bool usesFastMath(const Lowering &Lowerer, ir::Type Ty);

/// Marks \p Quotient as a product with the hardware's reciprocal.
ir::Value approximateDivision(ir::Value Quotient);

} // namespace offload::frontend
