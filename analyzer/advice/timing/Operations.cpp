#include "analyzer/advice/timing/Operations.h"

#include "analyzer/ir/Dialects.h"

#include <bit>

namespace offload::advice {
namespace {

using costmodel::Number;
using enum costmodel::Operation;

MachineOperation selectIntrinsic(ir::Intrinsic Family, llvm::StringRef Name, Number Ty,
                                 const FactTable &Facts) {
  switch (Family) {
  case ir::Intrinsic::Reinterpretation:
    return {Logic, Ty, 0};
  case ir::Intrinsic::PackedIntegers:
    return {Logic, Ty, Facts[FactKind::PackedSteps].Number.Value};
  case ir::Intrinsic::BitCount: // Bits are counted by the same narrow unit that converts.
  case ir::Intrinsic::Conversion:
    return {Convert, Ty};
  case ir::Intrinsic::Approximation: // One step of the unit for special functions, as rsqrt is.
    // A power is a logarithm and an exponential. A tangent is priced like it.
    return {
        Rsqrt, Ty,
        llvm::StringSwitch<double>(ir::preciseFormOf(Name)).Cases({"pow", "tan"}, 2).Default(1)};
  case ir::Intrinsic::Other:
    break;
  }
  return {Logic, Ty};
}

/// Each function is priced as the measured one that is built most like it.
MachineOperation selectFunction(llvm::StringRef Name, Number Ty, const FactTable &Facts) {
  if (const std::optional<ir::Intrinsic> Family = ir::intrinsicOf(Name, isFloating(Ty)))
    return selectIntrinsic(*Family, Name, Ty, Facts);
  return llvm::StringSwitch<MachineOperation>(Name)
      .Cases({"fabs", "abs", "real", "imag", "creal", "cimag", "conj"}, {Logic, Ty, 0})
      .Cases({"fmin", "fmax", "min", "max", "copysign", "isnan", "isinf", "isfinite", "signbit"},
             {Logic, Ty})
      .Cases({"clamp", "fdim", "ldexp", "frexp", "scalbn", "sign", "step"}, {Logic, Ty, 2})
      .Cases({"floor", "ceil", "trunc", "round", "rint", "nearbyint", "lround", "lrint", "llround",
              "modf"},
             {Convert, Ty})
      .Cases({"fma", "mad", "norm", "dot"}, {Multiply, Ty})
      .Cases({"fmod", "remainder"}, {Divide, Ty, 2})
      .Cases({"sqrt", "hypot", "cabs", "length"}, {Sqrt, Ty})
      .Case("rsqrt", {Rsqrt, Ty})
      .Cases({"exp", "exp2", "exp10"}, {Exp, Ty})
      .Cases({"sin", "cos", "tan", "sincos", "sinpi", "cospi"}, {Sin, Ty})
      .Cases({"tanh", "sinh", "cosh", "expm1"}, {Tanh, Ty})
      .Cases({"erf", "erfc", "erfinv", "normcdf"}, {Erf, Ty})
      .Cases({"atan", "asin", "acos", "cbrt"}, {Atan, Ty})
      .Case("atan2", {Atan, Ty, 2})
      .Cases({"pow", "tgamma", "lgamma"}, {Pow, Ty})
      .Default({Log, Ty});
}

/// The number that \p Value spells, if it is a literal of any type.
std::optional<double> literal(const Expr &Value) {
  if (const std::optional<int64_t> Whole = Value.smallConstant())
    return static_cast<double>(*Whole);
  if (!Value.is(ExprKind::Apply) || Value.operands().size() != 1)
    return std::nullopt;
  if (static_cast<ir::Op>(Value.symbol()->Code) == ir::Op::Convert)
    return literal(Value.operand(0));
  const std::optional<int64_t> Bits = Value.operand(0).smallConstant();
  return Bits && Value.symbol()->Name == "real" ? std::optional(std::bit_cast<double>(*Bits))
                                                : std::nullopt;
}

MachineOperation selectDivision(const ir::Work &Step, Number Ty, LoopMask Repeated,
                                bool AtRunTime) {
  if (Step.Operands.size() != 2)
    return {Divide, Ty};
  if (isApproximateDivision(Step)) // By the reciprocal, which is a value of its own.
    return {Multiply, Ty};
  if (!isFloating(Ty))
    return selectIntegerDivision(Step.Operands[1], !AtRunTime, Ty, Repeated);
  int Exponent = 0;
  if (std::frexp(literal(Step.Operands[1]).value_or(0), &Exponent) == 0.5)
    return {Multiply, Ty};
  return {literal(Step.Operands[0]) == 1 ? Reciprocal : Divide, Ty};
}

/// Tensor cores take as many bytes of factors in a cycle, whatever their type.
MachineOperation selectMatrixProduct(const ir::Work &Step, Number Ty) {
  return {.Opcode = Matrix,
          .Ty = Ty,
          .MultiplyAdds = literal(Step.Operands.back()).value_or(1) *
                          (Ty == Number::F64 ? 1 : Step.Ty.Bytes / 2.0)};
}

MachineOperation selectScalar(const ir::Work &Step, LoopMask Repeated, bool AtRunTime,
                              const FactTable &Facts) {
  const Number Ty = numberOf(Step.Ty);
  switch (Step.Opcode) {
  case ir::Op::Add:
  case ir::Op::Subtract:
    return {Add, Ty};
  case ir::Op::Multiply:
    return {Multiply, Ty};
  case ir::Op::Divide:
  case ir::Op::Remainder:
    return selectDivision(Step, Ty, Repeated, AtRunTime);
  case ir::Op::None: // Only a new name for its operand.
    return {Logic, Ty, 0};
  case ir::Op::Negate:
  case ir::Op::Not:
  case ir::Op::BitNot:
    return {Logic, Ty, 0}; // The instruction that uses the value negates it.
  case ir::Op::Convert:
    // The type is that of the operand: an integer becomes a float cheaply, the rest does not.
    if (!isFloating(Ty))
      return {Convert, Number::F32};
    return {Convert, Ty == Number::F32 ? Number::I32 : Ty};
  case ir::Op::Math:
    if (Step.Function == ir::LaneExchange)
      return {Exchange, Ty, literal(Step.Operands.back()).value_or(1)};
    if (Step.Function == ir::MatrixProduct)
      return selectMatrixProduct(Step, Ty);
    if (Step.Function == "pow" && Step.Operands.size() == 2 && literal(Step.Operands[1]) == 2)
      return {.Opcode = Multiply, .Ty = Ty, .IsSquare = true};
    return selectFunction(Step.Function, Ty, Facts);
  default:
    return {Logic, Ty};
  }
}

} // namespace

Number numberOf(ir::Type Ty) {
  const int Parts = std::max<int>(1, Ty.Lanes) * (Ty.Kind == ir::TypeKind::Complex ? 2 : 1);
  const bool Wide = std::cmp_greater(Ty.Bytes / Parts, sizeof(float));
  if (Ty.isFloating())
    return Wide ? Number::F64 : Number::F32;
  return Wide ? Number::I64 : Number::I32;
}

bool isApproximateDivision(const ir::Work &Step) {
  return Step.Opcode == ir::Op::Divide && ir::preciseFormOf(Step.Function) != Step.Function;
}

MachineOperation selectIntegerDivision(const Expr &Divisor, bool IsInSource, Number Ty,
                                       LoopMask Repeated) {
  // A double holds every power of two, 2^63 included.
  if (const std::optional<Integer> Constant = Divisor.constant(); Constant && IsInSource) {
    int Exponent = 0;
    return std::frexp(toDouble(*Constant), &Exponent) == 0.5 ? MachineOperation{Logic, Ty}
                                                             : MachineOperation{Multiply, Ty, 2};
  }
  return {Repeated && !(Divisor.loops() & Repeated) ? DivideByInvariant : Divide, Ty};
}

MachineOperation selectOperation(const ir::Work &Step, LoopMask Repeated, bool AtRunTime,
                                 const FactTable &Facts) {
  MachineOperation Chosen = selectScalar(Step, Repeated, AtRunTime, Facts);
  // Halves are worked on in pairs.
  const bool Paired = Step.Ty.Lanes > 1 && Step.Ty.Bytes == 2 * Step.Ty.Lanes;
  Chosen.Count *= Paired ? Step.Ty.Lanes / 2 : Step.Ty.Lanes;
  if (Step.Ty.Kind == ir::TypeKind::Complex)
    Chosen.Count *= Step.Opcode == ir::Op::Multiply ? 2 * 2 : 2; // Each part by each.
  return Chosen;
}

} // namespace offload::advice
