#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using Kind = ir::ValueKind;
using Storage = ir::Object::Storage;
using ir::Op;

Value PointerWalk::member(const ir::Value &Subject) {
  const Value Record = Walk.Values.evaluate(Subject.Operands[0]);
  return {Record.Sym + Subject.Number, Objects.member(Record.Path, Subject.Text)};
}

void PointerWalk::makeArray(MemoryObject &Subject) {
  if (std::exchange(Subject.Indexed, true) || !Subject.UsedAsScalar)
    return;
  Walk.WalkAgain |= Walk.Retry.Arrays.insert(Subject.Public->Name).second;
}

Value PointerWalk::decay(const ir::Value &Subject) {
  Value Array = Walk.Values.evaluate(Subject.Operands[0]);
  const Expr Bytes = Walk.Values.evaluate(Subject.Operands[1]).Sym;
  for (const auto &[When, At] : Objects.targets(Array)) {
    const auto Begin = At.Offset.smallConstant();
    if (!At.Object->Public->ElementBytes)
      At.Object->Public->ElementBytes = Subject.Number;
    if (At.inArray() || !Begin)
      continue;
    const auto Length = Bytes.smallConstant().value_or(0);
    if (*Begin == 0 && (!At.Path || Length == 0))
      makeArray(*At.Object);
    else if (Length > 0 && llvm::SaturatingAdd<uint64_t>(*Begin, Length) <= INT64_MAX)
      At.Object->MemberArrays.push_back({*Begin, *Begin + Length});
    else // One without a length ends its record.
      At.Object->MemberArrays.push_back({*Begin, INT64_MAX});
  }
  return Array;
}

static bool isFromOutside(const MemoryObject &Object) {
  return llvm::is_contained({Storage::Foreign, Storage::Rows}, Object.Public->Kind);
}

/// A subscript stays inside its array, so it fits the row. Nor is it a negative remainder, if it
/// comes from a table or counts \p FromStart.
static Expr confine(const Expr &Subscript, const ir::Value &Array, const Value &First,
                    int64_t Stride, bool FromStart) {
  if (Subscript.is(ExprKind::Select) && Subscript.operand(1).is(ExprKind::Mod) &&
      Subscript.operand(0) == nonNegative(Subscript.operand(1).operand(0)) &&
      Array.Kind != Kind::Index &&
      (FromStart || (Subscript.mentions(Symbol::Role::Array) && Subscript.loops())))
    return Subscript.operand(1);
  if (!Subscript.is(ExprKind::Load) || !Subscript.loops() || Array.Kind != Kind::Decay ||
      !First.Path)
    return Subscript;
  const ir::Value &RowBytes = Array.Operands[1];
  return RowBytes.Kind == Kind::Integer && Stride > 0 && RowBytes.Number > Stride
             ? mod(Subscript, RowBytes.Number / Stride)
             : Subscript;
}

Value PointerWalk::index(const ir::Value &Subject) {
  const ir::Value &Array = Subject.Operands[0];
  const Value First = Walk.Values.evaluate(Array);
  const Expr Written = Walk.Values.evaluate(Subject.Operands[1]).Sym;
  const Expr Stride = Walk.Values.evaluate(Subject.Operands[2]).Sym;
  if (Subject.Operands[1].Ty.Bytes <= 4)
    Walk.Values.requireFits(Written, Subject.Operands[1].Ty);

  const int64_t Fixed = Stride.smallConstant().value_or(0);
  const auto Targets = Objects.targets(First);
  const bool FromStart = Array.Kind == Kind::Decay || llvm::all_of(Targets, [](const auto &Target) {
                           const auto &[When, At] = Target;
                           return At.Offset == 0 && !isFromOutside(*At.Object);
                         });
  const Expr Subscript = confine(Written, Array, First, Fixed, FromStart);
  for (const auto &[When, At] : Targets) {
    const MemoryObject::MemberArray *Member =
        At.Object->memberArrayAt(toInt64(constantTerm(At.Offset)).value_or(-1));
    if ((Member && At.Path && Fixed <= Member->End - Member->Begin) ||
        (At.Object->Quiet && Subscript.constant()))
      continue;
    makeArray(*At.Object);
    ir::Object &Shape = *At.Object->Public;
    if (Fixed > 0 && (!Shape.ElementBytes || !At.Path || At.Path->Member.empty()) &&
        !(Array.Kind == Kind::Decay && Array.Operands[0].Kind == Kind::Field))
      Shape.ElementBytes = Shape.ElementBytes ? std::min(Shape.ElementBytes, Fixed) : Fixed;
    // Only a row of a multi-dimensional array is subscripted again straight away.
    if (Array.Kind != Kind::Decay || Array.Operands[0].Kind != Kind::Index)
      Shape.FlatStride = Fixed > 0 ? std::min(Shape.FlatStride, Fixed) : Shape.FlatStride;
    else if (const Expr Row = Walk.Values.evaluate(Array.Operands[1]).Sym;
             !Row.loops() && !llvm::is_contained(Shape.Strides, Row))
      Shape.Strides.push_back(Row);
  }
  return {First.Sym + Subscript * Stride, Objects.subscript(First.Path, Fixed)};
}

/// Only a pointer from outside, or one that a loop moves, may be null.
Expr PointerWalk::isNotNull(const Expr &Pointer) {
  if (Pointer.is(ExprKind::Select))
    return select(Pointer.operand(0), isNotNull(Pointer.operand(1)), isNotNull(Pointer.operand(2)));
  if (!Pointer.hasAddress())
    return isTrue(Pointer);
  const bool MayBeNull = Pointer.is(ExprKind::Address)
                             ? isFromOutside(Objects[Pointer.symbol()->Code])
                             : Pointer.loops() != 0;
  // A section may depend on the test, as on a size: bias[0:bias != 0 ? n : 0].
  if (MayBeNull && Walk.Proof && !Pointer.loops()) {
    auto [Test, IsNew] = NullTests.try_emplace(Pointer);
    if (IsNew)
      Test->second = Expr(Names.make(Symbol::Role::Size, "valid", 0, Walk.Here));
    return less(0, Test->second);
  }
  return MayBeNull ? isTrue(Names.apply(Op::Math, ir::BoolType, {Pointer}, "valid")) : 1;
}

/// Two parameters may be the ends of one range, whose length is then a size.
Expr PointerWalk::bytesBetween(const Place &First, const Place &Last, int64_t ElementBytes) {
  const bool Forward = First.Object->id() < Last.Object->id();
  const MemoryObject &Low = *(Forward ? First : Last).Object,
                     &High = *(Forward ? Last : First).Object;
  auto [Bytes, IsNew] = RangeBytes.try_emplace(High.address() - Low.address());
  if (IsNew) {
    const std::string Name = High.Public->Name + "-" + Low.Public->Name;
    const Expr Length(
        Names.make(Symbol::Role::Size, Name, High.Address->Loops | Low.Address->Loops, Walk.Here));
    Bytes->second = Namer.assigned(Length, {Name}, {}) * std::max<int64_t>(ElementBytes, 1);
  }
  return Bytes->second * (Forward ? 1 : -1) + Last.Offset - First.Offset;
}

/// A function that compares two pointers from outside shows that they may be equal. Only a proof
/// also counts on that where an object tests for an assignment to itself.
static bool mayBeSame(const ir::Object &Left, const ir::Object &Right, bool Proves) {
  auto IsUnknown = [](const ir::Object &Own) {
    return Own.Kind == Storage::Foreign || Own.Kind == Storage::Rows;
  };
  auto IsFindable = [&](const ir::Object &Own) { return Own.Escapes || Own.Exposed; };
  if (Proves)
    return (IsUnknown(Left) && (IsUnknown(Right) || IsFindable(Right))) ||
           (IsUnknown(Right) && IsFindable(Left));
  return llvm::all_of(std::array{&Left, &Right}, [](const ir::Object *Own) {
    return Own->Kind == Storage::Foreign && !Own->InContainer && Own->Name != "this";
  });
}

/// Pointers into one object are just integers. Nothing if that is the case here.
std::optional<Expr> PointerWalk::comparePointers(const Computation &Asked, int64_t ElementBytes) {
  const Expr &Left = Asked.Operands.front();
  const Expr Right = Asked.Operands.size() > 1 ? Asked.Operands.back() : 0, Gap = Left - Right;
  const bool Ordered = Asked.Opcode == Op::Less || Asked.Opcode == Op::LessEqual;
  const bool WantsEqual = Asked.Opcode == Op::Equal || Asked.Opcode == Op::Not;
  const bool TestsEquality =
      !Ordered && (WantsEqual || Asked.Opcode == Op::NotEqual || Asked.Result == ir::BoolType);
  if (!Gap.hasAddress() || (!TestsEquality && !Ordered && Asked.Opcode != Op::Subtract))
    return std::nullopt;

  if (!Left.hasAddress() || !Right.hasAddress()) {
    if (!TestsEquality)
      return std::nullopt;
    const Expr Valid = isNotNull(Left.hasAddress() ? Left : Right);
    return WantsEqual ? negation(Valid) : Valid;
  }

  const auto First = Objects.only({Right}), Last = Objects.only({Left});
  if (TestsEquality && First && Last && First->Object != Last->Object && !Gap.loops() &&
      !Walk.InLoopTest) {
    const Expr Same = mayBeSame(*First->Object->Public, *Last->Object->Public, Walk.Proof)
                          ? isTrue(Names.apply(Op::Math, ir::BoolType, {Left, Right}, "same"))
                          : 0;
    return WantsEqual ? Same : negation(Same);
  }
  Expr Bytes = Names.apply(Op::Subtract, ir::SizeType, {Left, Right});
  if (First && Last && First->Row.empty() && Last->Row.empty())
    Bytes = bytesBetween(*First, *Last, ElementBytes);
  return Asked.Opcode == Op::Subtract
             ? Bytes
             : Maths.compute({Asked.Opcode, Asked.Result, ir::SizeType, {}, {Bytes, 0}});
}

} // namespace offload::evaluate
