//===- NamedPower.h - A power of two that a macro gives -------------------===//

#pragma once

#include "analyzer/ir/Syntax.h"

namespace offload::ir {

/// `1 << LOG` is no polynomial in LOG, so a section can only name it as a constant of its own.
inline std::optional<NamedConstant> twoToThe(NamedConstant Exponent) {
  constexpr int64_t LargestInInt = 30;
  if (Exponent.Value < 0 || Exponent.Value > LargestInInt)
    return std::nullopt;
  Exponent.Name = "(1L << " + Exponent.Name + ")";
  Exponent.Value = int64_t{1} << Exponent.Value;
  return Exponent;
}

} // namespace offload::ir
