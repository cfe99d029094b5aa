//===- Workloads.h - Putting numbers into the code of a launch ------------===//
//
// Strides are differences of addresses at neighbouring trips, in the middle of
// the nest, where no boundary case applies. If a loop's length or a branch
// changes with the counters, evenly spread sample trips give its mean.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/timing/Code.h"

namespace offload::advice {

struct EvaluationContext {
  llvm::ArrayRef<double> Inputs;
  /// One for every counter; those of the launch are ignored.
  std::vector<Formulas::Position> Around;
  DataScenario Data = DataScenario::Typical;
  double TeamSize = 1; ///< The lanes that share a Team loop, unless the program says.
};

/// Its arrays and instructions are those of \p Subject, in the same order.
costmodel::Workload makeWorkload(const Code &Subject, const Formulas &Table,
                                 const EvaluationContext &Given);

} // namespace offload::advice
