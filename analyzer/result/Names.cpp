//===- Names.cpp - How values are spelt for other programs ----------------===//

#include "analyzer/result/Names.h"

#include <charconv>

namespace offload::result {

using Spellings = llvm::ArrayRef<llvm::StringLiteral>;

Spellings spellings(Bound) {
  static constexpr llvm::StringLiteral Names[] = {"exact", "upper", "unknown"};
  return Names;
}

Spellings spellings(Limit) {
  static constexpr llvm::StringLiteral Names[] = {"dram",    "cache",       "compute", "latency",
                                                  "atomics", "dependences", "launch"};
  return Names;
}

Spellings spellings(Parallelism) {
  static constexpr llvm::StringLiteral Names[] = {"parallel", "reduction", "serial", "unknown"};
  return Names;
}

Spellings spellings(Severity) {
  static constexpr llvm::StringLiteral Names[] = {"remark", "warning", "error"};
  return Names;
}

Spellings spellings(TimeTerm::Part) {
  static constexpr llvm::StringLiteral Names[] = {"kernel", "transfer", "overhead", "host"};
  return Names;
}

std::string validText(llvm::StringRef Text) {
  return llvm::json::isUTF8(Text) ? Text.str() : llvm::json::fixUTF8(Text);
}

std::string shortestDigits(double Value) {
  std::array<char, 32> Digits{};
  return {Digits.data(), std::to_chars(Digits.begin(), Digits.end(), Value).ptr};
}

} // namespace offload::result
