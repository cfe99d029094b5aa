#include "analyzer/evaluate/Fold.h"

#include "llvm/ADT/StringSwitch.h"

#include <cmath>

namespace offload::evaluate {

static double mathOf(llvm::StringRef Function, double Left, double Right) {
  using Unary = double (*)(double);
  if (Function == "pow")
    return std::pow(Left, Right);
  const Unary Apply = llvm::StringSwitch<Unary>(Function)
                          .Case("sqrt", std::sqrt)
                          .Case("cbrt", std::cbrt)
                          .Case("abs", std::fabs)
                          .Case("ceil", std::ceil)
                          .Case("floor", std::floor)
                          .Case("trunc", std::trunc)
                          .Cases({"round", "lround", "llround"}, std::round)
                          .Cases({"rint", "lrint", "nearbyint"}, std::rint)
                          .Case("log", std::log)
                          .Case("log2", std::log2)
                          .Case("log10", std::log10)
                          .Case("exp", std::exp)
                          .Case("exp2", std::exp2)
                          .Default(nullptr);
  return Apply ? Apply(Left) : NAN;
}

static double resultOf(ir::Op Opcode, llvm::StringRef Function, double Left, double Right) {
  using enum ir::Op;
  switch (Opcode) {
  case Add:
    return Left + Right;
  case Subtract:
    return Left - Right;
  case Multiply:
    return Left * Right;
  case Divide:
    return Left / Right;
  case Negate:
    return -Left;
  case ShiftLeft:
    return Left * std::exp2(Right);
  case ShiftRight:
    return std::floor(Left / std::exp2(Right));
  case Less:
    return Left < Right;
  case LessEqual:
    return Left <= Right;
  case Equal:
    return Left == Right;
  case NotEqual:
    return Left != Right;
  case Min:
    return std::min(Left, Right);
  case Max:
    return std::max(Left, Right);
  case Convert:
    return Left;
  case Math:
    return mathOf(Function, Left, Right);
  default:
    return NAN;
  }
}

std::optional<double> fold(ir::Op Opcode, llvm::StringRef Function,
                           llvm::ArrayRef<double> Numbers) {
  const double Result =
      Numbers.empty() ? NAN : resultOf(Opcode, Function, Numbers.front(), Numbers.back());
  return std::isfinite(Result) ? std::optional(Result) : std::nullopt;
}

} // namespace offload::evaluate
