//===- Rewrite.h - A plan as OpenMP offload directives --------------------===//

#pragma once

#include "analyzer/advice/plan/Plan.h"
#include "analyzer/ir/Syntax.h"

namespace offload::advice {

struct Rewrite {
  std::vector<result::Edit> Edits; ///< By file, then in order.
  std::vector<result::Plan> Plans; ///< As they are written.
  std::vector<Remark> Offloaded;   ///< Each loop, with its function's name.
  std::vector<Remark> Refused;     ///< Each loop that stays on the host, and why.
  std::vector<Remark> Assumptions; ///< What the edits are safe under.
};

/// Plans with what \p Source allows, and writes that plan.
Rewrite rewriteProgram(llvm::ArrayRef<Subject> Subjects, const Targets &Machines,
                       const PlanRequest &Asked, ir::Syntax &Source, const Runner &Run);

} // namespace offload::advice
