//===- Names.h - How values are spelt for other programs ------------------===//

#pragma once

#include "analyzer/result/Result.h"

namespace offload::result {

/// The spellings of an enumeration's values, in their order. The argument only picks the list.
llvm::ArrayRef<llvm::StringLiteral> spellings(Bound);
llvm::ArrayRef<llvm::StringLiteral> spellings(Limit);
llvm::ArrayRef<llvm::StringLiteral> spellings(Parallelism);
llvm::ArrayRef<llvm::StringLiteral> spellings(Severity);
llvm::ArrayRef<llvm::StringLiteral> spellings(TimeTerm::Part);

template <typename Enum> llvm::StringRef nameOf(Enum Value) {
  return spellings(Value)[static_cast<size_t>(Value)];
}

/// \p Text with what is not UTF-8 replaced, as JSON and HTML need it.
std::string validText(llvm::StringRef Text);

/// The fewest digits that read back as \p Value.
std::string shortestDigits(double Value);

} // namespace offload::result
