#include "costmodel/Operation.h"

namespace offload::costmodel {

llvm::StringRef spelling(Number Ty) {
  static constexpr std::array Names = {"i32", "i64", "f32", "f64"};
  return Names[static_cast<unsigned>(Ty)];
}

llvm::StringRef spelling(Operation Opcode) {
  static constexpr std::array Names = {
      "add",        "multiply", "logic", "convert", "divide", "divide_by_invariant",
      "reciprocal", "sqrt",     "rsqrt", "exp",     "log",    "sin",
      "tanh",       "erf",      "atan",  "pow",     "load",   "store",
      "atomic",     "barrier"};
  return Names[static_cast<unsigned>(Opcode)];
}

} // namespace offload::costmodel
