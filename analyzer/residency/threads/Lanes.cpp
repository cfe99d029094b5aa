//===- Lanes.cpp - The values of expressions for many threads at once -----===//

#include "analyzer/residency/threads/Lanes.h"
#include "analyzer/ir/Operation.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/MathExtras.h"

namespace offload::residency {
namespace {

using Known = LaneValue::Known;
using Operands = llvm::ArrayRef<LaneValue>;

constexpr LaneValue Unknown{0, Known::Nothing};
constexpr int64_t SmallSize = 3, StencilSize = 4, LargeSize = 512, LargeStep = 128,
                  LargeVariants = 5;

LaneValue identityOf(uint64_t Seed, Operands Parts) {
  for (const LaneValue &Part : Parts) {
    if (Part.Kind == Known::Nothing)
      return Unknown;
    Seed = (std::rotl(Seed, 23) ^ Part.Bits) * 0x9e3779b97f4a7c15;
  }
  return {static_cast<int64_t>(Seed), Known::Identity};
}

/// The operation's type is not kept, so only results that every 32-bit type agrees on are numbers.
std::optional<int64_t> applyToBits(ir::Op Opcode, Operands Parts) {
  constexpr unsigned Width = 31;
  if (Parts.size() != 2 || !llvm::isUInt<Width>(Parts[0].Bits) ||
      !llvm::isUInt<Width>(Parts[1].Bits))
    return std::nullopt;
  const int64_t Left = Parts[0].Bits, Right = Parts[1].Bits;
  switch (Opcode) {
  case ir::Op::BitAnd:
    return Left & Right;
  case ir::Op::BitOr:
    return Left | Right;
  case ir::Op::BitXor:
    return Left ^ Right;
  case ir::Op::ShiftRight:
    return Right < Width ? std::optional(Left >> Right) : std::nullopt;
  case ir::Op::ShiftLeft:
    return Right < Width && llvm::isUInt<Width>(Left << Right) ? std::optional(Left << Right)
                                                               : std::nullopt;
  case ir::Op::Divide:
    return Right ? std::optional(Left / Right) : std::nullopt;
  case ir::Op::Remainder:
    return Right ? std::optional(Left % Right) : std::nullopt;
  default:
    return std::nullopt;
  }
}

std::optional<int64_t> applyToNumbers(const Expr &Atom, Operands Parts) {
  if (Parts.empty())
    return std::nullopt;
  const int64_t First = Parts.front().Bits, Last = Parts.back().Bits;
  switch (Atom.kind()) {
  case ExprKind::FloorDiv:
    return Last > 0 ? std::optional(llvm::divideFloorSigned(First, Last)) : std::nullopt;
  case ExprKind::Mod:
    return Last > 0 ? std::optional(llvm::mod(First, Last)) : std::nullopt;
  case ExprKind::Min:
    return std::ranges::min(Parts, {}, &LaneValue::Bits).Bits;
  case ExprKind::Max:
    return std::ranges::max(Parts, {}, &LaneValue::Bits).Bits;
  case ExprKind::NonNegative:
    return First >= 0;
  case ExprKind::IsZero:
  case ExprKind::Not:
    return First == 0;
  case ExprKind::And:
    return llvm::all_of(Parts, std::mem_fn(&LaneValue::Bits));
  case ExprKind::Or:
    return llvm::any_of(Parts, std::mem_fn(&LaneValue::Bits));
  case ExprKind::Apply:
    return applyToBits(static_cast<ir::Op>(Atom.symbol()->Code), Parts);
  default:
    return std::nullopt;
  }
}

LaneValue apply(const Expr &Atom, Operands Parts) {
  if (Atom.is(ExprKind::Select) && Parts[0].isNumber())
    return Parts[Parts[0].Bits ? 1 : 2];
  if (llvm::all_of(Parts, std::mem_fn(&LaneValue::isNumber)))
    if (const auto Number = applyToNumbers(Atom, Parts))
      return {*Number};
  if (Atom.is(ExprKind::And) || Atom.is(ExprKind::Or))
    for (const LaneValue &Part : Parts)
      if (Part.isNumber() && (Part.Bits != 0) == Atom.is(ExprKind::Or))
        return Part;
  return identityOf(Atom.symbol() ? Atom.symbol()->Id << 8 : static_cast<uint64_t>(Atom.kind()),
                    Parts);
}

LaneValue multiply(const LaneValue &Left, const LaneValue &Right) {
  if (!Left.isNumber() || !Right.isNumber())
    return Left.isSameAs({0}) || Right.isSameAs({0}) ? LaneValue{0}
                                                     : identityOf('*', {Left, Right});
  int64_t Product = 0;
  return llvm::MulOverflow(Left.Bits, Right.Bits, Product) ? Unknown : LaneValue{Product};
}

LaneValue add(const LaneValue &Left, const LaneValue &Right) {
  if (!Left.isNumber() || !Right.isNumber())
    return identityOf('+', {Left, Right});
  int64_t Sum = 0;
  return llvm::AddOverflow(Left.Bits, Right.Bits, Sum) ? Unknown : LaneValue{Sum};
}

LaneValue valueOf(const Integer &Number) {
  const auto Small = toInt64(Number);
  return Small ? LaneValue{*Small} : Unknown;
}

/// Into = Combine(Into, Other), lane by lane.
void combine(Column &Into, const Column &Other, auto Combine) {
  if (Into.isUniform())
    Into.Values.resize(Other.Values.size(), LaneValue(Into[0]));
  for (auto [Lane, Value] : llvm::enumerate(Into.Values))
    Value = Combine(Value, Other[Lane]);
}

} // namespace

const Column &LaneEvaluator::operator()(const Expr &Value) {
  if (const auto Found = memoOf(Value).find(Value.hash()); Found != memoOf(Value).end())
    return Found->second;
  Column Made = compute(Value);
  Steps += Made.Values.size();
  if (llvm::all_of(Made.Values, [&](const LaneValue &Other) {
        return Other.Kind == Made[0].Kind && Other.Bits == Made[0].Bits;
      }))
    Made.Values.truncate(1);
  return memoOf(Value)[Value.hash()] = std::move(Made);
}

std::optional<int64_t> LaneEvaluator::number(const Expr &Value) {
  const Column &Found = (*this)(Value);
  return Found.isUniform() && Found[0].isNumber() ? std::optional(Found[0].Bits) : std::nullopt;
}

void LaneEvaluator::beginTrip(unsigned Depth) {
  for (auto &Values : llvm::drop_begin(Memo, Depth + 1))
    if (!Values.empty())
      Values.clear();
}

void LaneEvaluator::bind(const Expr &Atom, Column Values) {
  memoOf(Atom)[Atom.hash()] = std::move(Values);
}

void LaneEvaluator::fork(size_t Count, LoopMask Loops) {
  Lanes = Count;
  Forked = Loops;
  beginTrip(std::countr_zero(Loops));
}

void LaneEvaluator::guess(const Expr &Value, int64_t Number) {
  for (const Expr &Size : sizesIn(Sizes.apply(Value))) {
    Guessed = true;
    if (!Size.loops())
      memoOf(Size).try_emplace(Size.hash(),
                               Column{{{Guess == Scenario::Large ? Number : SmallSize}}});
  }
}

bool LaneEvaluator::guessChanging(const Expr &Value) {
  bool Any = false;
  forEachAtom(Value, [&](const Expr &Atom) {
    if (Atom.is(ExprKind::Symbol) && Atom.loops())
      Any |= memoOf(Atom).try_emplace(Atom.hash(), Column{{guessFor(*Atom.symbol())}}).second;
    return !Atom.is(ExprKind::Load);
  });
  Guessed |= Any;
  return Any;
}

Column LaneEvaluator::compute(const Expr &Value) {
  if (const auto Number = Value.constant())
    return {{valueOf(*Number)}};
  if (Value.is(ExprKind::Sum))
    return computeSum(Value);
  if (const Binding *Bound = Value.symbol() && !Value.loops() ? Sizes.find(Value) : nullptr)
    return {{valueOf(Bound->Value)}};
  if (Value.is(ExprKind::Symbol))
    return {{computeSymbol(Value)}};

  constexpr size_t VersionOfLoad = 1;
  llvm::SmallVector<const Column *, 3> Inputs;
  for (const auto &[Index, Operand] : llvm::enumerate(Value.operands()))
    if (!Value.is(ExprKind::Load) || Index != VersionOfLoad)
      Inputs.push_back(&(*this)(Operand));
  Column Made;
  llvm::SmallVector<LaneValue, 3> Parts(Inputs.size());
  const size_t Count = llvm::all_of(Inputs, std::mem_fn(&Column::isUniform)) ? 1 : Lanes;
  Made.Values.reserve(Count);
  for (size_t Lane = 0; Lane < Count; ++Lane) {
    for (auto [Part, Input] : llvm::zip(Parts, Inputs))
      Part = (*Input)[Lane];
    Made.Values.push_back(apply(Value, Parts));
  }
  return Made;
}

Column LaneEvaluator::computeSum(const Expr &Value) {
  Column Sum{{{0}}};
  for (const Term &Summand : Value.terms()) {
    Column Product{{valueOf(Summand.Coefficient)}};
    for (const Expr &Factor : Summand.Factors)
      combine(Product, (*this)(Factor), multiply);
    combine(Sum, Product, add);
  }
  if (Value.denominator() != 1)
    combine(Sum, {{valueOf(Value.denominator())}}, [](LaneValue Top, const LaneValue &Bottom) {
      return Top.isNumber() && Bottom.isNumber() && Top.Bits % Bottom.Bits == 0
                 ? LaneValue{Top.Bits / Bottom.Bits}
                 : identityOf('/', {Top, Bottom});
    });
  return Sum;
}

LaneValue LaneEvaluator::computeSymbol(const Expr &Atom) {
  if (Atom.loops() & Forked)
    return Unknown;
  if (Atom.loops() || !Atom.hasRole(Symbol::Role::Size))
    return identityOf(Atom.hash(), LaneValue{++Identities});
  Guessed = true;
  return guessFor(*Atom.symbol());
}

LaneValue LaneEvaluator::guessFor(const Symbol &Size) const {
  const int64_t Number =
      Guess == Scenario::Small ? SmallSize
      : Guess == Scenario::Stencil
          ? StencilSize
          : LargeSize + LargeStep * static_cast<int64_t>(Size.Id % LargeVariants);
  return {Size.Limits ? std::min(Number, Size.Limits->Most) : Number};
}

} // namespace offload::residency
