//===- Print.h - Expressions as C, in the program's own names -------------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

namespace offload {

/// Highest degree first, then by name: "4*m*n + 4*n".
std::string toString(const Expr &Value);

} // namespace offload
