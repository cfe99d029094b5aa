//===- Sampling.h - How often each scope of a launch runs -----------------===//

#pragma once

#include "analyzer/advice/timing/Workloads.h"

namespace offload::advice {

struct ScopeCount {
  double Runs = 0;  ///< Of its body, in the whole launch.
  double Trips = 1; ///< Of a loop, each time that it is entered.
  double MostTrips = 0;
  /// The share of a branch's tests that the next thread answers otherwise, or the trips by which it
  /// differs in a loop.
  double Flips = 0;
};

/// For each of Subject.Scopes.
std::vector<ScopeCount> countScopes(const Code &Subject, const Formulas &Table,
                                    const EvaluationContext &Given);

} // namespace offload::advice
