#include "analyzer/ir/Operation.h"

#include <array>

namespace offload::ir {

llvm::StringRef spelling(Op Is) {
  static constexpr std::array Spellings = {
      "",   "+",  "-", "*",  "/",  "%",  "neg", "&",   "|",   "^",       "~",
      "<<", ">>", "<", "<=", "==", "!=", "!",   "min", "max", "convert", "math"};
  static_assert(Spellings.size() == static_cast<size_t>(Op::Math) + 1);
  return Spellings[static_cast<size_t>(Is)];
}

std::string spelling(Type Of) {
  static constexpr std::array Prefixes = {"raw", "b", "i", "u", "f", "c", "p"};
  const std::string Element =
      Prefixes[static_cast<size_t>(Of.Is)] + std::to_string(8 * Of.Bytes / Of.Lanes);
  return Of.Lanes == 1 ? Element : Element + "x" + std::to_string(Of.Lanes);
}

} // namespace offload::ir
