#include "analyzer/advice/timing/Operations.h"

#include <bit>

namespace offload::advice {
namespace {

using costmodel::Number;
using enum costmodel::Operation;

/// Each function is priced as the measured one that is built most like it.
MachineOperation selectFunction(llvm::StringRef Name, Number Of) {
  if (!isFloating(Of))
    return {Logic, Of};
  return llvm::StringSwitch<MachineOperation>(Name)
      .Cases({"fabs", "abs", "real", "imag", "creal", "cimag", "conj"}, {Logic, Of, 0})
      .Cases({"fmin", "fmax", "min", "max", "copysign", "isnan", "isinf", "isfinite", "signbit"},
             {Logic, Of})
      .Cases({"clamp", "fdim", "ldexp", "frexp", "scalbn", "sign", "step"}, {Logic, Of, 2})
      .Cases({"floor", "ceil", "trunc", "round", "rint", "nearbyint", "lround", "lrint", "llround",
              "modf"},
             {Convert, Of})
      .Cases({"fma", "mad", "norm", "dot"}, {Multiply, Of})
      .Cases({"fmod", "remainder"}, {Divide, Of, 2})
      .Cases({"sqrt", "hypot", "cabs", "length"}, {Sqrt, Of})
      .Case("rsqrt", {Rsqrt, Of})
      .Cases({"exp", "exp2", "exp10"}, {Exp, Of})
      .Cases({"sin", "cos", "tan", "sincos", "sinpi", "cospi"}, {Sin, Of})
      .Cases({"tanh", "sinh", "cosh", "expm1"}, {Tanh, Of})
      .Cases({"erf", "erfc", "erfinv", "normcdf"}, {Erf, Of})
      .Cases({"atan", "asin", "acos", "cbrt"}, {Atan, Of})
      .Case("atan2", {Atan, Of, 2})
      .Cases({"pow", "tgamma", "lgamma"}, {Pow, Of})
      .Default({Log, Of});
}

/// The number that \p Value spells, if it is a literal of any type.
std::optional<double> literal(const Expr &Value) {
  if (const std::optional<int64_t> Whole = Value.smallConstant())
    return static_cast<double>(*Whole);
  if (!Value.is(Expr::Kind::Apply) || Value.operands().size() != 1)
    return std::nullopt;
  if (static_cast<ir::Op>(Value.symbol()->Code) == ir::Op::Convert)
    return literal(Value.operand(0));
  const std::optional<int64_t> Bits = Value.operand(0).smallConstant();
  return Bits && Value.symbol()->Name == "real" ? std::optional(std::bit_cast<double>(*Bits))
                                                : std::nullopt;
}

MachineOperation selectDivision(const ir::Work &Step, Number Of, LoopMask Repeated) {
  if (Step.Operands.size() != 2)
    return {Divide, Of};
  if (!isFloating(Of))
    return selectIntegerDivision(Step.Operands[1], Of, Repeated);
  int Exponent = 0;
  if (std::frexp(literal(Step.Operands[1]).value_or(0), &Exponent) == 0.5)
    return {Multiply, Of};
  return {literal(Step.Operands[0]) == 1 ? Reciprocal : Divide, Of};
}

MachineOperation selectScalar(const ir::Work &Step, LoopMask Repeated) {
  const Number Of = numberOf(Step.Of);
  switch (Step.Is) {
  case ir::Op::Add:
  case ir::Op::Subtract:
    return {Add, Of};
  case ir::Op::Multiply:
    return {Multiply, Of};
  case ir::Op::Divide:
  case ir::Op::Remainder:
    return selectDivision(Step, Of, Repeated);
  case ir::Op::Negate:
  case ir::Op::Not:
  case ir::Op::BitNot:
    return {Logic, Of, 0}; // The instruction that uses the value negates it.
  case ir::Op::Convert:
    // The type is that of the operand: an integer becomes a float cheaply, the rest does not.
    if (!isFloating(Of))
      return {Convert, Number::F32};
    return {Convert, Of == Number::F32 ? Number::I32 : Of};
  case ir::Op::Math:
    if (Step.Function == "pow" && Step.Operands.size() == 2 && literal(Step.Operands[1]) == 2)
      return {Multiply, Of};
    return selectFunction(Step.Function, Of);
  default:
    return {Logic, Of};
  }
}

} // namespace

Number numberOf(ir::Type Of) {
  const bool Wide =
      Of.Bytes / std::max<int>(1, Of.Lanes) > (Of.Is == ir::Type::Kind::Complex ? 8 : 4);
  if (Of.isFloating())
    return Wide ? Number::F64 : Number::F32;
  return Wide ? Number::I64 : Number::I32;
}

MachineOperation selectIntegerDivision(const Expr &Divisor, Number Of, LoopMask Repeated) {
  if (const std::optional<int64_t> Constant = Divisor.smallConstant())
    return llvm::isPowerOf2_64(*Constant) ? MachineOperation{Logic, Of}
                                          : MachineOperation{Multiply, Of, 2};
  return {Repeated && !(Divisor.loops() & Repeated) ? DivideByInvariant : Divide, Of};
}

MachineOperation selectOperation(const ir::Work &Step, LoopMask Repeated) {
  MachineOperation Chosen = selectScalar(Step, Repeated);
  Chosen.Count *= Step.Of.Lanes;
  if (Step.Of.Is == ir::Type::Kind::Complex)
    Chosen.Count *= Step.Is == ir::Op::Multiply ? 4 : 2;
  return Chosen;
}

} // namespace offload::advice
