//===- DevicePointers.h - host_data, use_device_ptr and use_device_addr ---===//
//
// Mapped data is one object with two copies, so no other address can name the
// device's. Instead, what the block does through these pointers becomes a copy
// within the device, which residency takes to use the device's copy.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend::models::directives {

/// Lowers \p Body, in which each of \p Items stands for its copy on the device.
void withDevicePointers(Lowering &Lowerer, llvm::ArrayRef<const clang::Expr *> Items, Builder Body);

} // namespace offload::frontend::models::directives
