//===- Arithmetic.h - The bounds of new loops as C ------------------------===//

#pragma once

#include "analyzer/advice/rewrite/Patches.h"

namespace offload::advice::rewrite {

/// \p Value with each symbol as \p Names has it. Any part may be negative, so a division rounds
/// down. The macros that it needs are defined before \p User.
std::string spellInC(const Expr &Value, const std::map<Expr, std::string> &Names,
                     const ir::SourceFunction &User, Patches &Files);

} // namespace offload::advice::rewrite
