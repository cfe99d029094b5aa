//===- RunTimeOperand.h - Numbers that a kernel's compiler does not know --===//
//
// Inlining makes `n` in `scale<<<groups, 256>>>(x, 1000)` a constant of the tree.
// The compiler of the kernel has no such number, so it can neither unroll a loop
// over it nor divide by it cheaply.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

namespace offload::ir {

/// The Text of an integer comparison, division or `+=`, and the Function of its Work, if what it
/// compares, divides by or adds comes from the launch.
constexpr llvm::StringLiteral RunTimeOperand = "at run time";

} // namespace offload::ir
