#include "analyzer/evaluate/Arithmetic.h"
#include "analyzer/evaluate/Fold.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::evaluate {

using ir::Op;
using Kind = ir::TypeKind;

namespace {

bool isIntegral(ir::Type Ty) { return Ty.isInteger() || Ty.isPointer(); }

Integer powerOfTwo(int64_t Exponent) {
  constexpr int64_t AtOnce = 62;
  return Exponent <= AtOnce ? Integer(int64_t{1} << std::max<int64_t>(Exponent, 0))
                            : powerOfTwo(AtOnce) * powerOfTwo(Exponent - AtOnce);
}

/// A product that is more likely a hash than a subscript, and whose wrapping matters.
bool looksLikeHash(const Expr &Product, ir::Type Ty) {
  const auto Terms = Product.terms();
  const Integer Large = powerOfTwo(8 * Ty.Bytes - 8);
  return Terms.size() > MaxTerms || llvm::any_of(Terms, [&](const Term &Term) {
           return Term.Factors.size() > MaxDegree ||
                  (Ty.Kind == Kind::Unsigned && Ty.Bytes >= 4 && !Term.Factors.empty() &&
                   abs(Term.Coefficient) > Large);
         });
}

bool isBoolean(const Expr &Value) {
  const auto Limits = Value.symbol() ? Value.symbol()->Limits : std::nullopt;
  return Value.isCondition() || Value == 0 || Value == 1 ||
         (Limits && Limits->Least == 0 && Limits->Most == 1);
}

/// Where \p Mask keeps or clears the low bits. Objects are taken to be aligned, so an address's low
/// bits are those of its offset.
std::optional<Expr> masked(const Expr &Value, int64_t Mask) {
  const Expr Offset =
      Rewriter([](const Expr &Atom) { return Atom.hasAddress() ? 0 : Atom; })(Value);
  if (Mask >= 0 && llvm::isMask_64(Mask))
    return mod(Offset, Integer(Mask) + 1);
  if (Mask < 0 && llvm::isMask_64(~Mask))
    return Value - Offset + floorDiv(Offset, -Integer(Mask)) * -Integer(Mask);
  return std::nullopt;
}

/// As C would write it, for a size that has no name of its own.
std::string spell(const Expr &Value) {
  if (auto Literal = realLiteral(Value))
    return llvm::formatv("{0}", llvm::format("%g", *Literal));
  if (!Value.is(ExprKind::Apply))
    return Value.is(ExprKind::Sum) ? "(" + toString(Value) + ")" : toString(Value);
  const auto Parts = llvm::to_vector(llvm::map_range(Value.operands(), spell));
  if (operationOf(Value) == Op::Convert)
    return Parts[0];
  if (Parts.size() == 2 && operationOf(Value) < Op::Min)
    return "(" + Parts[0] + " " + Value.symbol()->Name + " " + Parts[1] + ")";
  return Value.symbol()->Name + "(" + llvm::join(Parts, ", ") + ")";
}

} // namespace

Integer wrap(const Integer &Value, ir::Type Ty) {
  if (Ty.Kind == Kind::Bool)
    return Integer(Value != 0);
  if (!Ty.isInteger() || Ty.Bytes == 0 ||
      (Value >= 0 && Value < powerOfTwo(std::min(8 * Ty.Bytes - 1, 62))))
    return Value;
  const Integer Range = powerOfTwo(int64_t{8} * Ty.Bytes), Bits = llvm::mod(Value, Range);
  return Ty.Kind == Kind::Signed && Bits * 2 >= Range ? Bits - Range : Bits;
}

Expr wrapped(const Expr &Value, ir::Type Ty) {
  const Integer Range = powerOfTwo(int64_t{8} * Ty.Bytes);
  if (Ty.Kind == Kind::Unsigned)
    return mod(Value, Range);
  return mod(Value + Range / 2, Range) - Range / 2;
}

Expr Arithmetic::compute(const Computation &Asked) {
  const bool Integral = isIntegral(Asked.Argument) && isIntegral(Asked.Result);
  if (auto Known = Integral ? onIntegers(Asked) : onReals(Asked))
    return *Known;
  const bool MakesFloat =
      Asked.Opcode == Op::Convert && isIntegral(Asked.Argument) && Asked.Result.Kind == Kind::Float;
  const bool Compares = ir::isComparison(Asked.Opcode) && Asked.Result.isInteger();
  const Expr Applied = Names.apply(Asked.Opcode, Compares ? ir::BoolType : Asked.Result,
                                   Asked.Operands, MakesFloat ? FromInteger : Asked.Function);
  ResultTypes.try_emplace(Applied.symbol().get(), Compares ? ir::BoolType : Asked.Result);
  if (Compares || Asked.Result.Kind == Kind::Bool)
    return isTrue(Applied);
  return Asked.Result.isInteger() ? derivedSize(Applied, Asked) : Applied;
}

Expr Arithmetic::recompute(const Expr &Value) {
  Rewriter Redo([&](const Expr &Atom) -> std::optional<Expr> {
    const auto Typed = ResultTypes.find(Atom.symbol().get());
    if (Typed == ResultTypes.end())
      return std::nullopt;
    Computation Again{operationOf(Atom), Typed->second};
    for (const Expr &Operand : Atom.operands())
      Again.Operands.push_back(Redo(Operand));
    if (!llvm::all_of(Again.Operands, isNumber))
      return Atom;
    Again.Argument = Again.Operands.front().constant()
                         ? ir::SizeType
                         : ir::Type{Kind::Float, std::max<uint16_t>(8, Again.Result.Bytes)};
    Again.Function = Again.Opcode == Op::Math ? llvm::StringRef(Atom.symbol()->Name) : "";
    const bool Integral = isIntegral(Again.Argument) && isIntegral(Again.Result);
    return (Integral ? onIntegers(Again) : onReals(Again)).value_or(Atom);
  });
  return Redo(Value);
}

/// (int)sqrt(n) and 1 << k are no polynomials, but they are sizes, with a value if theirs have one.
Expr Arithmetic::derivedSize(const Expr &Value, const Computation &Asked) {
  // Anything more is a hash. Each size hides the height of its operands, but its name repeats
  // theirs.
  constexpr size_t MaxSizeHeight = 12, MaxSizeName = 1000;
  if (Value.loops() || Value.height() > MaxSizeHeight)
    return Value;
  auto [Known, IsNew] = DerivedSizes.try_emplace(Value);
  if (!IsNew)
    return Known->second;
  const std::string Name = spell(Value);
  if (Name.size() > MaxSizeName)
    return Known->second = Value;
  Known->second = Names.external(Name, Asked.Result, 0, Asked.Where);
  if (const auto Number = recompute(Sizes.apply(Value)).constant())
    Sizes.bind(Known->second, {*Number, {Asked.Where, "is computed here"}});
  return Known->second;
}

/// The integer that a floating-point value was made from.
std::optional<Expr> Arithmetic::integerBehind(const Expr &Value) {
  if (auto Literal = realLiteral(Value))
    return *Literal == std::trunc(*Literal) && std::abs(*Literal) < 0x1p53
               ? std::optional(Expr(static_cast<int64_t>(*Literal)))
               : std::nullopt;
  if (operationOf(Value) != Op::Convert && operationOf(Value) != Op::Math)
    return std::nullopt;
  // Single precision rounds larger integers.
  constexpr int64_t LargestExactFloat = int64_t{1} << std::numeric_limits<float>::digits;
  const bool IsSingle = ResultTypes.lookup(Value.symbol().get()).Bytes == sizeof(float);
  if (Value.symbol()->Name == FromInteger)
    return !IsSingle || Value.loops() ||
                   Assumed.assume(lessEqual(Value.operand(0), LargestExactFloat))
               ? std::optional(Value.operand(0))
               : std::nullopt;
  if (operationOf(Value) == Op::Convert)
    return integerBehind(Value.operand(0));
  if (Value.symbol()->Name != "ceil" && Value.symbol()->Name != "floor")
    return std::nullopt;
  Expr Rounded = Value.operand(0);
  if (operationOf(Rounded) == Op::Convert && Rounded.symbol()->Name != FromInteger)
    Rounded = Expr(Rounded.operand(0));
  if (operationOf(Rounded) != Op::Divide)
    return integerBehind(Rounded);
  auto Top = integerBehind(Rounded.operand(0)), Bottom = integerBehind(Rounded.operand(1));
  if (!Top || !Bottom || Bottom->constant().value_or(Integer(1)) <= 0)
    return std::nullopt;
  return Value.symbol()->Name == "ceil" ? ceilDiv(*Top, *Bottom) : floorDiv(*Top, *Bottom);
}

std::optional<Expr> Arithmetic::onReals(const Computation &Asked) {
  if (Asked.Result.Lanes != 1 || Asked.Result.Kind == Kind::Complex || Asked.Operands.empty())
    return std::nullopt;
  if (Asked.Opcode == Op::Convert && Asked.Result.isInteger() && Asked.Result.Kind != Kind::Bool)
    if (auto Whole = integerBehind(Asked.Operands[0]))
      return Whole;
  llvm::SmallVector<double, 2> Numbers;
  for (const Expr &Operand : Asked.Operands) {
    auto Number = Operand.constant() ? toDouble(constantTerm(Operand)) : realLiteral(Operand);
    if (!Number)
      return std::nullopt;
    Numbers.push_back(*Number);
  }
  auto Result = fold(Asked.Opcode, Asked.Function, Numbers);
  if (!Result || !foldsExactly(Asked.Argument, Numbers, *Result))
    return std::nullopt;
  if (Asked.Result.Kind == Kind::Float)
    return Names.real(Asked.Result.Bytes == sizeof(float) ? static_cast<float>(*Result) : *Result);
  if (Asked.Result.Kind == Kind::Bool)
    return *Result != 0;
  return wholePart(*Result);
}

std::optional<Expr> Arithmetic::onIntegers(const Computation &Asked) {
  if (Asked.Operands.empty())
    return std::nullopt;
  const Expr &Left = Asked.Operands.front(), &Right = Asked.Operands.back();
  // Only unsigned constants wrap: a signed overflow is the program's fault, and is reported.
  auto InType = [&](const Expr &Value) -> Expr {
    auto Number = Value.constant();
    return Number && Asked.Result.Kind == Kind::Unsigned ? wrap(*Number, Asked.Result) : Value;
  };
  switch (Asked.Opcode) {
  case Op::Add:
    return InType(Left + Right);
  case Op::Subtract:
    return InType(Left - Right);
  case Op::Negate:
    return InType(-Left);
  case Op::BitNot:
    return InType(-Left - 1);
  case Op::Multiply: {
    if (Left.hasAddress() || Right.hasAddress())
      return std::nullopt;
    const Expr Product = Left * Right;
    return looksLikeHash(Product, Asked.Result) ? std::nullopt : std::optional(InType(Product));
  }
  case Op::Divide:
  case Op::Remainder:
    return quotientOrRemainder(Asked);
  case Op::Less:
    return less(Left, Right);
  case Op::LessEqual:
    return lessEqual(Left, Right);
  case Op::Equal:
    return equal(Left, Right);
  case Op::NotEqual:
    return negation(equal(Left, Right));
  case Op::Not:
    return isZero(Left);
  case Op::Min:
    return min(Left, Right);
  case Op::Max:
    return max(Left, Right);
  case Op::Convert:
    return convertInteger(Asked);
  case Op::Math:
    if (const auto Number = Left.smallConstant(); Number && Asked.Operands.size() == 1)
      return foldInteger(Asked.Function, *Number);
    return Asked.Function == "abs" ? std::optional(max(Left, -Left)) : std::nullopt;
  default:
    if (auto Bits = onBits(Asked))
      return InType(*Bits);
    return std::nullopt;
  }
}

/// C rounds toward zero. The sign is mostly settled later, once the loops' ranges are known.
std::optional<Expr> Arithmetic::quotientOrRemainder(const Computation &Asked) {
  const Expr &Value = Asked.Operands[0], &Divisor = Asked.Operands[1];
  const Integer Known = Sizes.evaluate(Divisor).value_or(Integer(1));
  if (Value.hasAddress() || Divisor.hasAddress() || Known == 0)
    return std::nullopt;
  const Expr Size = Known < 0 ? -Divisor : Divisor;
  const Expr Positive = Asked.Result.Kind == Kind::Unsigned ? 1 : nonNegative(Value);
  if (Asked.Opcode == Op::Remainder)
    return select(Positive, mod(Value, Size), -mod(-Value, Size));
  if (const Division Parts = divide(Value, Divisor); Parts.Remainder == 0)
    return Parts.Quotient;
  return select(Positive, floorDiv(Value, Size), -floorDiv(-Value, Size)) * (Known < 0 ? -1 : 1);
}

std::optional<Expr> Arithmetic::shift(const Computation &Asked) {
  constexpr int64_t WidestInteger = 128;
  const Expr &Left = Asked.Operands.front(), &Right = Asked.Operands.back();
  if (Left.hasAddress())
    return std::nullopt;
  const auto Count = Right.smallConstant();
  if (!Count && Asked.Opcode == Op::ShiftLeft && Left != 1 && !Right.loops())
    return Left *
           compute({Op::ShiftLeft, Asked.Result, Asked.Argument, {}, {1, Right}, Asked.Where});
  if (!Count || *Count < 0 || *Count >= WidestInteger)
    return std::nullopt;
  if (Asked.Opcode == Op::ShiftRight)
    return floorDiv(Left, powerOfTwo(*Count));
  // Bits of data that are shifted out are meant to be lost.
  const Expr Shifted = Left * powerOfTwo(*Count);
  return looksLikeHash(Shifted, Asked.Result) ? std::nullopt : std::optional(Shifted);
}

std::optional<Expr> Arithmetic::onBits(const Computation &Asked) {
  if (Asked.Opcode == Op::ShiftLeft || Asked.Opcode == Op::ShiftRight)
    return shift(Asked);
  Expr Left = Asked.Operands.front(), Right = Asked.Operands.back();
  if (Asked.Argument.Kind == Kind::Bool || (isBoolean(Left) && isBoolean(Right))) {
    if (Asked.Opcode == Op::BitXor)
      return select(Left, isZero(Right), isTrue(Right));
    return Asked.Opcode == Op::BitAnd ? both(Left, Right) : either(Left, Right);
  }
  if (Left.constant())
    std::swap(Left, Right);
  auto Mask = Right.constant()
                  ? toInt64(wrap(constantTerm(Right),
                                 {Kind::Signed, std::min<uint16_t>(Asked.Result.Bytes, 8)}))
                  : std::nullopt;
  if (!Mask) {
    // x & (n - 1) is only ever written for a power of two.
    auto Size = Asked.Opcode == Op::BitAnd && !Right.loops()
                    ? Sizes.apply(Right + 1).smallConstant()
                    : std::nullopt;
    return Size && llvm::isPowerOf2_64(*Size) && !Left.hasAddress()
               ? std::optional(mod(Left, Right + 1))
               : std::nullopt;
  }
  if (auto Other = Left.constant()) {
    const auto Bits = static_cast<int64_t>(wrap(*Other, ir::SizeType));
    return Asked.Opcode == Op::BitAnd  ? Bits & *Mask
           : Asked.Opcode == Op::BitOr ? Bits | *Mask
                                       : Bits ^ *Mask;
  }
  if (Asked.Opcode != Op::BitAnd)
    return *Mask == 0 ? std::optional(Left) : std::nullopt;
  return masked(Left, *Mask);
}

std::optional<Expr> Arithmetic::convertInteger(const Computation &Asked) {
  const Expr &Value = Asked.Operands[0];
  const ir::Type From = Asked.Argument, To = Asked.Result;
  if (To.Kind == Kind::Bool)
    return isTrue(Value);
  if (auto Number = Value.constant())
    return To.Kind == Kind::Unsigned || To.Bytes <= From.Bytes ? wrap(*Number, To) : *Number;
  const bool Widens = From.Kind == Kind::Bool ||
                      (To.Bytes > From.Bytes && (To.Kind == Kind::Signed || From.Kind == To.Kind));
  if (To.Bytes >= 4 || Widens || Value.hasAddress())
    return Value;
  return wrapped(Value, To);
}

} // namespace offload::evaluate
