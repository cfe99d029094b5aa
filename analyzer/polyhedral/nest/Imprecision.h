//===- Imprecision.h - Common reasons why a figure is not exact -----------===//

#pragma once

#include "analyzer/symbolic/Location.h"

namespace offload::polyhedral {

/// A report that lists more says nothing new.
constexpr size_t MostReasons = 8;

inline Remark branchDependsOnData(const Location &Where) {
  return {Where, "whether this branch is taken depends on data"};
}

inline Remark tripsDependOnData(const Location &Where) {
  return {Where, "how often this loop runs depends on data"};
}

inline Remark boundIsNotLinear(const Location &Where) {
  return {Where, "a bound or a condition here is not linear in the loop counters"};
}

inline Remark tooComplex(const Location &Where) {
  return {Where, "the bounds and subscripts here are too complex to count exactly"};
}

} // namespace offload::polyhedral
