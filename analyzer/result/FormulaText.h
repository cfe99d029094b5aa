//===- FormulaText.h - Arithmetic on printed formulas ---------------------===//
//
// A saved result keeps formulas only as symbolic/Print.h spells them. That is
// enough to add two of them and to see which one grows faster.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace offload::result {

/// "8*n + 4" and "4*n" give "12*n + 4".
std::string addFormulas(llvm::StringRef Left, llvm::StringRef Right);

/// The value of \p Formula in real arithmetic, with \p SizeOf giving each size by its spelling.
/// Nothing if it holds a condition or a remainder.
std::optional<double> evaluateFormula(llvm::StringRef Formula,
                                      llvm::function_ref<double(llvm::StringRef)> SizeOf);

} // namespace offload::result
