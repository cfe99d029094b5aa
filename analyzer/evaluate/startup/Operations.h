//===- Operations.h - C's operators on known values -----------------------===//

#pragma once

#include "analyzer/evaluate/startup/Store.h"

namespace offload::evaluate::startup {

/// Whether \p Condition holds, if that is known.
std::optional<bool> truthOf(const Datum &Condition);
/// The Operation \p Subject on \p Operands. It is unknown where C leaves it undefined.
Datum compute(const ir::Value &Subject, llvm::ArrayRef<Datum> Operands);

} // namespace offload::evaluate::startup
