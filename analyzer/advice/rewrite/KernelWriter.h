//===- KernelWriter.h - One loop as an OpenMP target construct ------------===//

#pragma once

#include "analyzer/advice/rewrite/Locals.h"

namespace offload::advice::rewrite {

/// The macro that is 1 in the builds that a port was checked for. It opens any condition it is in.
constexpr llvm::StringLiteral Switch = "USE_OFFLOAD";

/// Gives \p Moved the \p Maps of its own, and runs it on the device if \p Condition is empty or
/// holds.
void writeKernel(const plan::Kernel &Moved, llvm::ArrayRef<const placement::DataClause *> Maps,
                 const std::string &Condition, ir::Tracer &Source, Locals &Names, Patches &Files);

} // namespace offload::advice::rewrite
