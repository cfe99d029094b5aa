//===- DeviceSide.h - One unit from the host's and the device's parse -----===//
//
// Where `#ifdef __CUDA_ARCH__` or its like makes a function differ, kernels must
// run the device's version and the host its own. A function that only a device
// runs is replaced. Any other gets a second copy, which kernels call. A kernel of
// another file knows of no copy, so the host's version passes such calls on.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Code.h"

#include "llvm/ADT/StringSet.h"

namespace offload::frontend {

/// A place that holds 1 while a kernel runs.
ir::Value onDeviceFlag();

/// \p DeviceOnly has the keys of functions that the host cannot call, whoever calls them here.
void addDeviceSide(ir::Unit &Host, ir::Unit Device, const llvm::StringSet<> &DeviceOnly);

} // namespace offload::frontend
