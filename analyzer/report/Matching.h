//===- Matching.h - Finding the same things in two results ----------------===//
//
// Things are paired in passes, from the surest likeness to the weakest, and
// each pass sees only what the earlier ones left over.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Result.h"

namespace offload::report {

template <typename T> struct Matched {
  std::vector<std::pair<const T *, const T *>> Pairs; ///< Old and new, in the new result's order.
  std::vector<const T *> Removed, Added;
};

struct Matching {
  Matched<result::Region> Regions;
  Matched<result::Function> Functions;
  Matched<result::Finding> Findings;
  Matched<result::Plan> Plans;
};

/// \p Renamed maps old paths to new ones; other renames are found by the files' likeness.
Matching match(const result::Result &Before, const result::Result &After,
               const std::map<std::string, std::string> &Renamed);

} // namespace offload::report
