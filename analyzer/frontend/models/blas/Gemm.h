//===- Gemm.h - Products of matrices, one or a batch ----------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Elements.h"

namespace offload::frontend::models::blas {

/// A column-major matrix, or a batch of them.
struct Matrix {
  ir::Value First, Leading;
  kernels::ElementType Element;
  ir::Value Transposed = ir::integer(0, ir::BoolType);
  ir::Value Stride = ir::integer(0); ///< From one of a batch to the next, in elements.
  bool IsTable = false;              ///< First leads to a pointer for each of the batch.
};

/// Result = Alpha * Left * Right + Beta * Added
struct Product {
  Matrix Left, Right, Added, Result;
  ir::Value Rows, Columns, Terms, Alpha, Beta;
  ir::Value Batch; ///< None for a single product.
};

/// Emits the loops of \p Asked, with no region around them.
void multiply(Lowering &Lowerer, const Product &Asked);

/// \p Place = \p Alpha * (the sum of \p Count terms) + \p Beta * \p Old. As the BLAS promise, a
/// factor of zero keeps what it multiplies from being read.
void updateElement(Lowering &Lowerer, const ir::Value &Place, const ir::Value &Old,
                   const ir::Value &Alpha, const ir::Value &Beta, const ir::Value &Count,
                   llvm::function_ref<ir::Value(const ir::Value &)> Term);

/// The forms of gemm that only cuBLAS and hipBLAS have: batched, with types as arguments, and Lt.
void addDeviceGemms(Registry &Into);

} // namespace offload::frontend::models::blas
