#include "analyzer/evaluate/startup/Operations.h"
#include "analyzer/evaluate/Fold.h"

namespace offload::evaluate::startup {

using ir::Op;

std::optional<bool> truthOf(const Datum &Condition) {
  if (!Condition.isKnown() || (Condition.isPointer() && Condition.Target->mayBeNull()))
    return std::nullopt;
  return Condition.isPointer() || Condition.Number != 0 || Condition.Real != 0;
}

static std::optional<int64_t> onIntegers(const ir::Value &Subject, int64_t Left, int64_t Right) {
  const bool IsSigned = Subject.Operands[0].Ty.Kind == ir::TypeKind::Signed;
  const auto LeftBits = static_cast<uint64_t>(Left), RightBits = static_cast<uint64_t>(Right);
  const bool IsLess = IsSigned ? Left < Right : LeftBits < RightBits;
  const bool CanDivide = Right != 0 && (!IsSigned || Right != -1 || Left != INT64_MIN);
  const bool CanShift = RightBits < std::numeric_limits<uint64_t>::digits;
  auto If = [](bool Defined, auto Compute) {
    return Defined ? std::optional(static_cast<int64_t>(Compute())) : std::nullopt;
  };
  switch (Subject.Operator) {
  case Op::Add:
    return LeftBits + RightBits;
  case Op::Subtract:
    return LeftBits - RightBits;
  case Op::Multiply:
    return LeftBits * RightBits;
  case Op::Divide:
    return If(CanDivide, [&] { return IsSigned ? Left / Right : LeftBits / RightBits; });
  case Op::Remainder:
    return If(CanDivide, [&] { return IsSigned ? Left % Right : LeftBits % RightBits; });
  case Op::Negate:
    return -LeftBits;
  case Op::BitAnd:
    return Left & Right;
  case Op::BitOr:
    return Left | Right;
  case Op::BitXor:
    return Left ^ Right;
  case Op::BitNot:
    return ~Left;
  case Op::ShiftLeft:
    return If(CanShift, [&] { return LeftBits << Right; });
  case Op::ShiftRight:
    return If(CanShift, [&] { return IsSigned ? Left >> Right : LeftBits >> Right; });
  case Op::Less:
    return IsLess;
  case Op::LessEqual:
    return IsLess || Left == Right;
  case Op::Equal:
    return Left == Right;
  case Op::NotEqual:
    return Left != Right;
  case Op::Min:
    return IsLess ? Left : Right;
  case Op::Max:
    return IsLess ? Right : Left;
  case Op::Convert:
    return Left;
  case Op::Math:
    return foldInteger(Subject.Text, Left);
  case Op::Not:
  case Op::None:
    break;
  }
  return std::nullopt;
}

static Datum onPointers(const ir::Value &Subject, const Datum &Left, const Datum &Right) {
  const Op Opcode = Subject.Operator;
  if (Opcode == Op::Convert)
    return Subject.Ty.Bytes == ir::PointerType.Bytes ? Left : Datum();
  if (Left.Target == Right.Target) {
    const bool Compares = ir::isComparison(Opcode);
    const auto Result = Compares || Opcode == Op::Subtract
                            ? onIntegers(Subject, Left.Number, Right.Number)
                            : std::nullopt;
    return Result ? Datum::integer(*Result / (Compares ? 1 : std::max<int64_t>(Subject.Number, 1)))
                  : Datum();
  }
  if (Opcode == Op::Equal || Opcode == Op::NotEqual)
    return truthOf(Left) && truthOf(Right) ? Datum::integer(Opcode == Op::NotEqual) : Datum();
  if (Opcode == Op::Add && Left.isInteger())
    return Right.movedBy(Left.Number);
  if (Right.isInteger() && Right.Number != INT64_MIN &&
      (Opcode == Op::Add || Opcode == Op::Subtract))
    return Left.movedBy(Opcode == Op::Add ? Right.Number : -Right.Number);
  return {};
}

static Datum onReals(const ir::Value &Subject, llvm::ArrayRef<Datum> Operands) {
  const bool IsUnsigned = Subject.Operands[0].Ty.Kind == ir::TypeKind::Unsigned;
  const auto Numbers = llvm::map_to_vector<2>(Operands, [&](const Datum &Operand) {
    if (!Operand.isInteger())
      return Operand.Real;
    return IsUnsigned ? static_cast<double>(static_cast<uint64_t>(Operand.Number))
                      : static_cast<double>(Operand.Number);
  });
  const std::optional<double> Result = fold(Subject.Operator, Subject.Text, Numbers);
  if (Result && !foldsExactly(Subject.Operands.front().Ty, Numbers, *Result))
    return {};
  if (Result && Subject.Ty.Kind == ir::TypeKind::Float)
    return Datum::real(*Result, Subject.Ty);
  const auto Whole = Result ? wholePart(*Result) : std::nullopt;
  return Whole && truncate(*Whole, Subject.Ty) == *Whole ? Datum::integer(*Whole) : Datum();
}

Datum compute(const ir::Value &Subject, llvm::ArrayRef<Datum> Operands) {
  const ir::Type Ty = Subject.Ty;
  if (Operands.empty() || !llvm::all_of(Operands, std::mem_fn(&Datum::isKnown)) || Ty.Lanes != 1 ||
      Ty.Kind == ir::TypeKind::Complex || Ty.Bytes > (Ty.isFloating() ? 16 : sizeof(int64_t)))
    return {};
  const Datum &Left = Operands.front(), &Right = Operands.back();
  Datum Result;
  if (Subject.Operator == Op::Not || (Subject.Operator == Op::Convert && Ty == ir::BoolType)) {
    if (const std::optional<bool> Holds = truthOf(Left))
      Result = Datum::integer(*Holds != (Subject.Operator == Op::Not));
  } else if (Left.isPointer() || Right.isPointer()) {
    Result = onPointers(Subject, Left, Right);
  } else if (!Left.isInteger() || !Right.isInteger() || Ty.isFloating()) {
    Result = onReals(Subject, Operands);
  } else if (const auto Bits = onIntegers(Subject, Left.Number, Right.Number)) {
    Result = Datum::integer(truncate(*Bits, Ty));
  }
  if (Subject.Operator == Op::Convert && Result.isSameAs(Left))
    return Left;
  Result.Origin = Left.Origin ? Left.Origin : Right.Origin;
  return Result;
}

} // namespace offload::evaluate::startup
