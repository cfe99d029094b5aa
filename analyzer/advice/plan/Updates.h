//===- Updates.h - The copies around host code, inside a data scope -------===//
//
// They keep the rule of Layout.h: the device's copy is current wherever it is read.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Layout.h"

namespace offload::advice::plan {

struct Upkeep {
  std::vector<Update> Updates;
  /// The calls that launch kernels, and whether the device's copy may be the newer one at each.
  std::vector<std::pair<const Step *, bool>> Calls;
  bool EndsNewer = false; ///< Whether it may be so at the end.
};

/// A group of arrays that is on the device throughout some steps.
struct Residence {
  const Group &Arrays;
  Run Within;
  std::optional<polyhedral::Section> Mapped; ///< Not known if a caller holds them.
  bool Newer = false;                        ///< The device's copy may be so from the start.
};

/// The updates that \p Stay needs, or why they cannot be written.
std::variant<Upkeep, std::string> keepCurrent(FunctionSteps &Steps, const Residence &Stay,
                                              Notation &Source, const FunctionLayout &Layout);

} // namespace offload::advice::plan
