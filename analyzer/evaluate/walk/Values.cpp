// The values of the code IR, but for loads.

#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using Kind = ir::Value::Kind;
using ir::Op;

const Remark *Evaluator::origin(const Location &Where, llvm::StringRef Text) {
  return &Origins.emplace_back(Remark{Where, Text.str()});
}

void Evaluator::noteConstant(llvm::StringRef Name, const Value &Constant) {
  if (Name.empty() || !Constant.Is.constant() || !Constant.Origin)
    return;
  for (ir::Region *Open : Regions)
    Open->Constants.try_emplace(Name.str(), Binding{constantTerm(Constant.Is), *Constant.Origin});
}

Value Evaluator::unknown(ir::Type Of, const llvm::Twine &Name) {
  if (!Of.isPointer())
    return {Names.external(Name, Of, Mem.loops(), Here)};
  Thing &Made = Mem.foreign(Name.str(), Thing::Spelled::Pointee, Mem.loops());
  Made.NamedAtDepth = SIZE_MAX;
  Made.Public->Declared = Here;
  return {Made.address()};
}

Value Evaluator::evaluate(const ir::Value &Subject) {
  switch (Subject.Is) {
  case Kind::Integer: {
    Value Constant{Subject.Number < 0 ? Expr(wrap(Integer(Subject.Number), Subject.Of))
                                      : Subject.Number};
    if (!Subject.Text.empty()) {
      Constant.Origin = origin(Subject.Where, "is defined here");
      if (InLoopTest)
        noteConstant(Subject.Text, Constant);
    }
    return Constant;
  }
  case Kind::Real:
    return {Names.real(std::bit_cast<double>(Subject.Number))};
  case Kind::String:
  case Kind::Function:
    return {constantThing(Subject.Text, Subject.Is == Kind::String).address()};
  case Kind::Local:
    return local(Subject.Number);
  case Kind::Global:
    return {global(Subject.Text, *frame().Running->In).address()};
  case Kind::Field:
  case Kind::Slot:
    return member(Subject);
  case Kind::Decay:
    return decay(Subject);
  case Kind::Index:
    return index(Subject);
  case Kind::Load:
    return load(Subject);
  case Kind::Operation:
  case Kind::Derived:
    return operation(Subject);
  default:
    return unknown(Subject.Of, Subject.Text.empty() ? NamelessValue : Subject.Text);
  }
}

Value Evaluator::member(const ir::Value &Subject) {
  const Value Record = evaluate(Subject.Operands[0]);
  return {Record.Is + Subject.Number, Things.member(Record.Path, Subject.Text)};
}

void Evaluator::makeArray(Thing &Subject) {
  if (std::exchange(Subject.Indexed, true) || !Subject.UsedAsScalar)
    return;
  WalkAgain |= Learned.Arrays.insert(Subject.Public->Name).second;
}

Value Evaluator::decay(const ir::Value &Subject) {
  Value Array = evaluate(Subject.Operands[0]);
  const Expr Bytes = evaluate(Subject.Operands[1]).Is;
  for (const auto &[When, At] : Things.targets(Array)) {
    const auto Begin = At.Offset.smallConstant();
    if (!At.In->Public->ElementBytes)
      At.In->Public->ElementBytes = Subject.Number;
    if (At.inArray() || !Begin)
      continue;
    const auto Length = Bytes.smallConstant().value_or(0);
    if (*Begin == 0 && (!At.Path || Length == 0))
      makeArray(*At.In);
    else if (Length > 0 && llvm::SaturatingAdd<uint64_t>(*Begin, Length) <= INT64_MAX)
      At.In->MemberArrays.push_back({*Begin, *Begin + Length});
    else // One without a length ends its record.
      At.In->MemberArrays.push_back({*Begin, INT64_MAX});
  }
  return Array;
}

void Evaluator::requireFits(const Expr &Number, ir::Type In) {
  if (Regions.empty() || !In.isInteger() || In.Is == ir::Type::Kind::Bool || Number.hasAddress() ||
      !Number.is(Expr::Kind::Sum))
    return;
  const bool CouldLeave =
      In.Bytes < 4 ||
      llvm::any_of(
          Number.terms(),
          [&](const Term &Each) {
            if (In.Is == ir::Type::Kind::Unsigned && Each.Coefficient < 0)
              return true;
            return In.Bytes == 4 && (Each.Factors.size() > 1 ||
                                     (!Each.Factors.empty() && abs(Each.Coefficient) > 1));
          });
  if (CouldLeave)
    emit(ir::Fits{Number, In});
}

Value Evaluator::index(const ir::Value &Subject) {
  const ir::Value &Array = Subject.Operands[0];
  const Value First = evaluate(Array);
  Expr Subscript = evaluate(Subject.Operands[1]).Is;
  const Expr Stride = evaluate(Subject.Operands[2]).Is;
  if (Subject.Operands[1].Of.Bytes <= 4)
    requireFits(Subscript, Subject.Operands[1].Of);

  // A subscript from data stays inside its array: it is no negative remainder, and fits the row.
  if (Subscript.is(Expr::Kind::Select) && Subscript.operand(1).is(Expr::Kind::Mod) &&
      Subscript.operand(0) == nonNegative(Subscript.operand(1).operand(0)) &&
      Array.Is != Kind::Index)
    Subscript = Expr(Subscript.operand(1));
  if (auto Bytes = Stride.smallConstant(); Subscript.is(Expr::Kind::Load) && Subscript.loops() &&
                                           Array.Is == Kind::Decay && First.Path &&
                                           Array.Operands[1].Is == Kind::Integer && Bytes > 0 &&
                                           Array.Operands[1].Number > *Bytes)
    Subscript = mod(Subscript, Array.Operands[1].Number / *Bytes);

  const int64_t Fixed = Stride.smallConstant().value_or(0);
  for (const auto &[When, At] : Things.targets(First)) {
    const Thing::MemberArray *Member =
        At.In->memberArrayAt(toInt64(constantTerm(At.Offset)).value_or(-1));
    if ((Member && At.Path && Fixed <= Member->End - Member->Begin) ||
        (At.In->Quiet && Subscript.constant()))
      continue;
    makeArray(*At.In);
    ir::Object &Shape = *At.In->Public;
    if (Fixed > 0 && (!Shape.ElementBytes || !At.Path || At.Path->Member.empty()) &&
        !(Array.Is == Kind::Decay && Array.Operands[0].Is == Kind::Field))
      Shape.ElementBytes = Shape.ElementBytes ? std::min(Shape.ElementBytes, Fixed) : Fixed;
    // Only a row of a multi-dimensional array is subscripted again straight away.
    if (Array.Is != Kind::Decay || Array.Operands[0].Is != Kind::Index)
      Shape.FlatStride = Fixed > 0 ? std::min(Shape.FlatStride, Fixed) : Shape.FlatStride;
    else if (const Expr Row = evaluate(Array.Operands[1]).Is;
             !Row.loops() && !llvm::is_contained(Shape.Strides, Row))
      Shape.Strides.push_back(Row);
  }
  return {First.Is + Subscript * Stride, Things.subscript(First.Path, Fixed)};
}

/// Pointers into one object are just integers. Nothing if that is the case here.
std::optional<Expr> Evaluator::comparePointers(const Computation &Asked, int64_t ElementBytes) {
  const Expr &Left = Asked.Operands.front();
  const Expr Right = Asked.Operands.size() > 1 ? Asked.Operands.back() : 0, Gap = Left - Right;
  const bool Tests = Asked.Is == Op::Equal || Asked.Is == Op::NotEqual || Asked.Is == Op::Not ||
                     Asked.Result == ir::BoolType;
  const bool Ordered = Asked.Is == Op::Less || Asked.Is == Op::LessEqual;
  if (!Gap.hasAddress() || (!Tests && !Ordered && Asked.Is != Op::Subtract))
    return std::nullopt;
  const bool WantsEqual = Asked.Is == Op::Equal || Asked.Is == Op::Not;

  if (!Left.hasAddress() || !Right.hasAddress()) {
    if (Ordered || !Tests)
      return std::nullopt;
    // Only a pointer from outside may be null.

    std::function<Expr(const Expr &)> NotNull = [&](const Expr &Pointer) -> Expr {
      if (Pointer.is(Expr::Kind::Select))
        return select(Pointer.operand(0), NotNull(Pointer.operand(1)), NotNull(Pointer.operand(2)));
      if (!Pointer.is(Expr::Kind::Address))
        return Pointer.hasAddress() && !Pointer.loops()
                   ? 1
                   : isTrue(Pointer.hasAddress()
                                ? Names.apply(Op::Math, ir::BoolType, {Pointer}, "valid")
                                : Pointer);
      const Thing &Pointee = Things[Pointer.symbol()->Code];
      const bool Outside = Pointee.Public->Is == ir::Object::Storage::Foreign ||
                           Pointee.Public->Is == ir::Object::Storage::Rows;
      return Outside ? isTrue(Names.apply(Op::Math, ir::BoolType, {Pointer}, "valid")) : 1;
    };
    const Expr Valid = NotNull(Left.hasAddress() ? Left : Right);
    return WantsEqual ? negation(Valid) : Valid;
  }

  const auto First = Things.only({Right}), Last = Things.only({Left});
  if (Tests && !Ordered && First && Last && First->In != Last->In && !Gap.loops() && !InLoopTest)
    return WantsEqual ? 0 : 1;
  Expr Bytes = Names.apply(Op::Subtract, ir::SizeType, {Left, Right});
  if (First && Last && First->Row.empty() && Last->Row.empty()) {
    // Two parameters may be the ends of one range, whose length is then a size.
    const bool Forward = First->In->id() < Last->In->id();
    const Thing &Low = *(Forward ? First : Last)->In, &High = *(Forward ? Last : First)->In;
    auto [Length, IsNew] = Strays.try_emplace(High.address() - Low.address());
    if (IsNew) {
      const std::string Name = High.Public->Name + "-" + Low.Public->Name;
      Length->second.Is =
          Namer.assigned(Expr(Names.make(Symbol::Role::Size, Name,
                                         High.Address->Loops | Low.Address->Loops, Here)),
                         {Name}, {});
      Length->second.Is *= std::max<int64_t>(ElementBytes, 1);
    }
    Bytes = Length->second.Is * (Forward ? 1 : -1) + Last->Offset - First->Offset;
  }
  return Asked.Is == Op::Subtract
             ? Bytes
             : Maths.compute({Asked.Is, Asked.Result, ir::SizeType, {}, {Bytes, 0}});
}

/// `i != (size_t)-1` waits for an unsigned counter to pass zero. Equality does not care how either
/// side wraps, so the constant can be the negative number that it was written as.
static bool readAsNegative(Computation &Asked) {
  if ((Asked.Is != Op::NotEqual && Asked.Is != Op::Equal) ||
      Asked.Argument.Is != ir::Type::Kind::Unsigned)
    return false;
  for (const unsigned Side : {0U, 1U}) {
    const auto Number = Asked.Operands[Side].constant();
    const Expr &Other = Asked.Operands[1 - Side];
    if (!Number || Other.constant() || Other.height() > 2 || Other.is(Expr::Kind::Select))
      continue;
    if (const Integer Signed = wrap(*Number, {ir::Type::Kind::Signed, Asked.Argument.Bytes});
        Signed < 0) {
      Asked.Operands[Side] = Signed;
      return true;
    }
  }
  return false;
}

Value Evaluator::operation(const ir::Value &Subject) {
  Computation Asked{
      Subject.Operator, Subject.Of, Subject.Operands.empty() ? Subject.Of : Subject.Operands[0].Of,
      Subject.Text,     {},         where(Subject.Where)};
  Value Made;
  for (const ir::Value &Each : Subject.Operands) {
    Value Operand = evaluate(Each);
    Made.Origin = Made.Origin ? Made.Origin : Operand.Origin;
    Made.Path = Made.Path ? Made.Path : Operand.Path;
    if (Operand.Is.height() > MaxHeight) {
      if (!Mem.Open.empty())
        Mem.Open.back().HiddenUses.push_back(Operand.Is);
      Operand.Is = Names.data("a long computation", Operand.Is.loops());
    }
    Asked.Operands.push_back(std::move(Operand.Is));
  }

  const bool CountsDown = InLoopTest && readAsNegative(Asked);
  const bool HasPointer =
      llvm::any_of(Asked.Operands, [](const Expr &Each) { return Each.hasAddress(); });
  auto Compared =
      HasPointer && Asked.Is != Op::Math ? comparePointers(Asked, Subject.Number) : std::nullopt;
  Made.Is = Compared ? *Compared : Maths.compute(Asked);
  if (Asked.Is == Op::Subtract && Subject.Number > 1)
    Made.Is = floorDiv(Made.Is, Subject.Number);
  if (Made.Is.constant() || realLiteral(Made.Is)) {
    if (!Asked.Argument.isFloating() || !ir::isArithmetic(Asked.Is))
      return Made;
  }

  // Sums and products wrap harmlessly. It shows where a value is compared, divided or widened.
  const bool Reads = (Asked.Is >= Op::Less && Asked.Is <= Op::NotEqual) || Asked.Is == Op::Divide ||
                     Asked.Is == Op::Remainder ||
                     (Asked.Is == Op::Convert && Asked.Result.isInteger() &&
                      Asked.Result.Bytes > Asked.Argument.Bytes);
  if (Reads && !CountsDown &&
      (Asked.Argument.Is == ir::Type::Kind::Unsigned || Asked.Is == Op::Convert || InLoopTest))
    for (const Expr &Operand : Asked.Operands)
      requireFits(Operand, Asked.Argument);
  if (Asked.Result.Bytes < 4 && ir::isArithmetic(Asked.Is))
    requireFits(Made.Is, Asked.Result);

  if (Subject.Is == Kind::Operation && (!Regions.empty() || !Mem.Open.empty())) {
    // An operation on a complex and a real number is a complex one.
    const ir::Type Of =
        ir::isArithmetic(Asked.Is) && Asked.Result.isFloating() ? Asked.Result
        : Asked.Is == Op::Math && Asked.Result.isFloating() && !Asked.Argument.isFloating()
            ? Asked.Result
            : Asked.Argument;
    Out->push_back(
        {Asked.Where, ir::Work{Asked.Is, Of, Asked.Function, std::move(Asked.Operands), Made.Is}});
  }
  return Made;
}

} // namespace offload::evaluate
