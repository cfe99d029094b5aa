#include "analyzer/ir/Operation.h"

#include <array>

namespace offload::ir {

llvm::StringRef spelling(Op Opcode) {
  static constexpr std::array Spellings = {
      "",   "+",  "-", "*",  "/",  "%",  "neg", "&",   "|",   "^",       "~",
      "<<", ">>", "<", "<=", "==", "!=", "!",   "min", "max", "convert", "math"};
  static_assert(Spellings.size() == static_cast<size_t>(Op::Math) + 1);
  return Spellings[static_cast<size_t>(Opcode)];
}

std::string spelling(Type Ty) {
  static constexpr std::array Prefixes = {"raw", "b", "i", "u", "f", "c", "p"};
  const std::string Element =
      Prefixes[static_cast<size_t>(Ty.Kind)] + std::to_string(8 * Ty.Bytes / Ty.Lanes);
  return Ty.Lanes == 1 ? Element : Element + "x" + std::to_string(Ty.Lanes);
}

} // namespace offload::ir
