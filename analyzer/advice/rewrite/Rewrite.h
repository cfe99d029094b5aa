//===- Rewrite.h - A plan as OpenMP offload directives --------------------===//

#pragma once

#include "analyzer/advice/plan/Plan.h"
#include "analyzer/advice/rewrite/Patches.h"

namespace offload::advice {

struct Rewrite {
  std::vector<result::Edit> Edits; ///< By file, then in order.
  std::vector<result::Plan> Plans; ///< As they are written.
  std::vector<Remark> Offloaded;   ///< Each loop, with its function's name.
  std::vector<Remark> Refused;     ///< Each loop that stays on the host, and why.
  std::vector<Remark> Assumptions; ///< What may differ from the original.
  std::string Dump;                ///< What the edits were printed from.
};

/// Plans as a report does, and prints that plan. It decides nothing itself.
Rewrite rewriteProgram(llvm::ArrayRef<Subject> Subjects, ir::Tracer &Source,
                       const Targets &Machines, const PlanRequest &Asked, rewrite::TextOf Read);

} // namespace offload::advice
