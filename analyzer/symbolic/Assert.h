//===- Assert.h - Invariants that every build checks ----------------------===//
//
// A broken invariant would otherwise become a wrong figure or a wrong edit. The
// driver reports the abort as a failure of one function, and goes on. NDEBUG
// stays set for LLVM's headers, whose checks would slow every container.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/Support/ErrorHandling.h"

/// \p Invariant says in words what \p Condition tests.
#define offload_assert(Condition, Invariant)                                                       \
  (LLVM_LIKELY(Condition)                                                                          \
       ? void()                                                                                    \
       : llvm::llvm_unreachable_internal("broken invariant: " Invariant, __FILE__, __LINE__))
