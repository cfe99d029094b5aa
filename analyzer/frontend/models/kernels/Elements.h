//===- Elements.h - Element types that a call gives as a value ------------===//
//
// The C libraries of CUDA and HIP take `void *` and a cudaDataType.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Records.h"

namespace offload::frontend::models::kernels {

/// A type that is known here, or a cudaDataType that is known once calls are inlined.
struct ElementType {
  ir::Type Known;
  ir::Value Code;
};

/// For the cudaDataType or hipDataType in argument \p Index.
ElementType elementTypeIn(Call &Site, size_t Index);
/// Emits \p Body once for each type that \p Element may be.
void withType(Lowering &Lowerer, const ElementType &Element,
              llvm::function_ref<void(ir::Type)> Body);

inline ir::Value elementAt(ir::Value First, ir::Value Index, ir::Type Element) {
  return ir::index(std::move(First), std::move(Index), ir::integer(Element.Bytes));
}

/// Stores a new descriptor where argument \p Index points, and returns it to have its slots set.
ir::Value makeDescriptor(Call &Site, size_t Index);

} // namespace offload::frontend::models::kernels
