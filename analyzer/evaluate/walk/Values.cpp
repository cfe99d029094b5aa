#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/ir/NamedPower.h"
#include "analyzer/ir/RunTimeOperand.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using Kind = ir::ValueKind;
using ir::Op;

const Remark *ValueWalk::origin(const Location &Where, llvm::StringRef Text) {
  return &Origins.emplace_back(Remark{Where, Text.str()});
}

void ValueWalk::noteConstant(llvm::StringRef Name, const Value &Constant) {
  if (Name.empty() || !Constant.Sym.constant() || !Constant.Origin)
    return;
  for (ir::Region *Open : Walk.Regions)
    Open->Constants.try_emplace(Name.str(), Binding{constantTerm(Constant.Sym), *Constant.Origin});
}

Value ValueWalk::unknown(ir::Type Ty, const llvm::Twine &Name) {
  if (!Ty.isPointer())
    return {Names.external(Name, Ty, Mem.loops(), Walk.Here)};
  MemoryObject &Made = Mem.foreign(Name.str(), MemoryObject::Spelled::Pointee, Mem.loops());
  Made.NamedAtDepth = SIZE_MAX;
  Made.IsStray = true;
  Made.Public->Declared = Walk.Here;
  return {Made.address()};
}

/// `1 << LOG` as a constant with a name, if that is what \p Subject is.
static std::optional<ir::Value> asNamedPower(const ir::Value &Subject) {
  if (Subject.Operator != Op::ShiftLeft ||
      llvm::any_of(Subject.Operands, [](const auto &Part) { return Part.Kind != Kind::Integer; }))
    return std::nullopt;
  const ir::Value &One = Subject.Operands.front(), &Count = Subject.Operands.back();
  const auto Power = ir::twoToThe({Count.Text.str(), Count.Number});
  if (!Power || Count.Text.empty() || One.Number != 1 || !One.Text.empty())
    return std::nullopt;
  return ir::Value{
      .Kind = Kind::Integer, .Ty = Subject.Ty, .Number = Power->Value, .Text = intern(Power->Name)};
}

Value ValueWalk::evaluate(const ir::Value &Subject) {
  if (const auto Power = Walk.Proof ? asNamedPower(Subject) : std::nullopt)
    if (auto Name = Walk.Proof->symbolFor(*Power))
      return {*Name};
  switch (Subject.Kind) {
  case Kind::Integer: {
    if (Walk.Proof && (!Subject.Text.empty() || Subject.Configurable))
      if (auto Name = Walk.Proof->symbolFor(Subject))
        return {*Name};
    Value Constant{Subject.Number < 0 ? Expr(wrap(Integer(Subject.Number), Subject.Ty))
                                      : Subject.Number};
    if (!Subject.Text.empty()) {
      Constant.Origin = origin(Subject.Where, "is defined here");
      if (Walk.InLoopTest)
        noteConstant(Subject.Text.trim("()"), Constant);
    }
    return Constant;
  }
  case Kind::Real:
    return {Names.real(std::bit_cast<double>(Subject.Number))};
  case Kind::String:
    return {Walk.Variables.textObject(Subject.Text).address()};
  case Kind::Function:
    return {Walk.Variables.functionObject(Subject.Text, *Walk.frame().Running->Owner).address()};
  case Kind::Local:
    return Walk.Variables.local(Subject.Number);
  case Kind::Global:
    return {Walk.Variables.global(Subject.Text, *Walk.frame().Running->Owner).address()};
  case Kind::Field:
  case Kind::Slot:
    return Walk.Pointers.member(Subject);
  case Kind::Decay:
    return Walk.Pointers.decay(Subject);
  case Kind::Index:
    return Walk.Pointers.index(Subject);
  case Kind::Load:
    return Walk.Accesses.load(Subject);
  case Kind::Operation:
  case Kind::Derived:
    return operation(Subject);
  default:
    return unknown(Subject.Ty, Subject.Text.empty() ? NamelessValue : Subject.Text);
  }
}

/// Whether the arithmetic in \p Number could take it out of its type at sizes that programs use.
static bool couldLeave(const Expr &Number, ir::Type Ty) {
  if (!Ty.isInteger() || Ty.Kind == ir::TypeKind::Bool || Number.hasAddress() ||
      !Number.is(ExprKind::Sum))
    return false;
  auto CouldLeave = [&](const Term &Term) {
    if (Ty.Kind == ir::TypeKind::Unsigned && Term.Coefficient < 0)
      return true;
    return Ty.Bytes == 4 &&
           (Term.Factors.size() > 1 || (!Term.Factors.empty() && abs(Term.Coefficient) > 1));
  };
  return Ty.Bytes < 4 || llvm::any_of(Number.terms(), CouldLeave);
}

void ValueWalk::requireFits(const Expr &Number, ir::Type Ty) {
  if (!Walk.Regions.empty() && couldLeave(Number, Ty))
    Walk.emit(ir::Fits{Number, Ty});
}

/// \p Number, wrapped if the sizes known so far make it wrap. Otherwise \p Check leaves a check for
/// those that are bound later.
Expr ValueWalk::heldIn(ir::Type Ty, const Expr &Number, bool Check) {
  const bool IsData = Number.loops() && (Number.mentions(Symbol::Role::Array) ||
                                         Number.mentions(Symbol::Role::Function));
  if (Number.constant() || Number.hasAddress() || IsData)
    return Number;
  if (const auto Known = Number.loops() ? std::nullopt : Tree.Sizes.evaluate(Number);
      Known && wrap(*Known, Ty) != *Known)
    return wrapped(Number, Ty);
  if (Check)
    Walk.emit(ir::Fits{Number, Ty});
  return Number;
}

/// `i != (size_t)-1` waits for an unsigned counter to pass zero. Equality does not care how either
/// side wraps, so the constant can be the negative number that it was written as.
static bool readAsNegative(Computation &Asked) {
  if ((Asked.Opcode != Op::NotEqual && Asked.Opcode != Op::Equal) ||
      Asked.Argument.Kind != ir::TypeKind::Unsigned)
    return false;
  for (const unsigned Side : {0U, 1U}) {
    const auto Number = Asked.Operands[Side].constant();
    const Expr &Other = Asked.Operands[1 - Side];
    if (!Number || Other.constant() || Other.height() > 2 || Other.is(ExprKind::Select))
      continue;
    if (const Integer Signed = wrap(*Number, {ir::TypeKind::Signed, Asked.Argument.Bytes});
        Signed < 0) {
      Asked.Operands[Side] = Signed;
      return true;
    }
  }
  return false;
}

/// Sums and products wrap harmlessly. It shows where a value is compared, divided or widened.
static bool revealsWrapping(const Computation &Asked) {
  if (Asked.Opcode == Op::Convert && Asked.Result.isFloating()) // In a loop, that makes mere data.
    return Asked.Argument.Kind == ir::TypeKind::Unsigned && !Asked.Operands[0].loops();
  if (Asked.Opcode == Op::Convert)
    return Asked.Result.isInteger() && Asked.Result.Bytes > Asked.Argument.Bytes;
  return ir::isComparison(Asked.Opcode) ||
         llvm::is_contained({Op::Divide, Op::Remainder, Op::ShiftRight, Op::Min, Op::Max},
                            Asked.Opcode);
}

/// `i - r < n` on unsigned numbers tests both ends of a range, as a negative difference is huge.
static std::optional<Expr> rangeTest(const Computation &Asked) {
  if ((Asked.Opcode != Op::Less && Asked.Opcode != Op::LessEqual) ||
      Asked.Argument.Kind != ir::TypeKind::Unsigned)
    return std::nullopt;
  auto MayBeNegative = [](const Expr &Side) {
    return Side.loops() && !Side.hasAddress() &&
           llvm::any_of(Side.terms(), [](const Term &Part) { return Part.Coefficient < 0; });
  };
  const Expr &Left = Asked.Operands[0], &Right = Asked.Operands[1];
  if (MayBeNegative(Left) == MayBeNegative(Right) ||
      couldLeave(MayBeNegative(Left) ? Right : Left, Asked.Argument))
    return std::nullopt;
  const Expr Plain = Asked.Opcode == Op::Less ? less(Left, Right) : lessEqual(Left, Right);
  return MayBeNegative(Left) ? both(nonNegative(Left), Plain) : either(less(Right, 0), Plain);
}

/// `step < end / dt` limits an integer, once the quotient has a number.
std::optional<Expr> ValueWalk::limitOfCounter(const Computation &Asked) {
  if ((Asked.Opcode != Op::Less && Asked.Opcode != Op::LessEqual) || !Asked.Argument.isFloating())
    return std::nullopt;
  const bool LimitIsRight = Asked.Operands[0].loops() != 0;
  const Expr &Counter = Asked.Operands[!LimitIsRight], &Limit = Asked.Operands[LimitIsRight];
  if (operationOf(Counter) != Op::Convert || Counter.symbol()->Name != FromInteger ||
      Limit.loops() || !realLiteral(Maths.recompute(Tree.Sizes.apply(Limit))))
    return std::nullopt;
  const bool RoundsUp = LimitIsRight == (Asked.Opcode == Op::Less);
  const Expr Rounded = Maths.compute({Op::Math,
                                      Asked.Argument,
                                      Asked.Argument,
                                      RoundsUp ? "ceil" : "floor",
                                      {Limit},
                                      Asked.Where});
  const Expr Whole =
      Maths.compute({Op::Convert, ir::SizeType, Asked.Argument, {}, {Rounded}, Asked.Where});
  if (!Tree.Sizes.evaluate(Whole))
    return std::nullopt;
  Computation OnIntegers{Asked.Opcode, Asked.Result, ir::SizeType, {}, {Counter.operand(0), Whole}};
  if (!LimitIsRight)
    std::swap(OnIntegers.Operands[0], OnIntegers.Operands[1]);
  return Maths.compute(OnIntegers);
}

/// A conversion that Arithmetic takes to keep the value, though its type may not hold it.
static bool narrows(const Computation &Asked) {
  const ir::Type From = Asked.Argument, To = Asked.Result;
  if (Asked.Opcode != Op::Convert || !From.isInteger() || !To.isInteger() || To.Bytes < 4)
    return false;
  const Expr &Number = Asked.Operands[0];
  if (To.Bytes == From.Bytes) // An index that becomes an int is left to the checks of subscripts.
    return To.Kind == ir::TypeKind::Signed && From.Kind != To.Kind && !Number.loops();
  // A hash is cut on purpose. Like any unsigned product, it is checked where its wrapping shows.
  const bool IsCheckedLater =
      To.Kind == ir::TypeKind::Unsigned && Number.loops() && couldLeave(Number, To);
  return To.Bytes < From.Bytes && !IsCheckedLater;
}

/// The type that the work is counted in. An operation on a complex and a real number is complex.
static ir::Type typeOfWork(const Computation &Asked) {
  const bool ByResult =
      ir::isArithmetic(Asked.Opcode) || (Asked.Opcode == Op::Math && !Asked.Argument.isFloating());
  return ByResult && Asked.Result.isFloating() ? Asked.Result : Asked.Argument;
}

Value ValueWalk::operation(const ir::Value &Subject) {
  Computation Asked{Subject.Operator,
                    Subject.Ty,
                    Subject.Operands.empty() ? Subject.Ty : Subject.Operands[0].Ty,
                    Subject.Text == ir::RunTimeOperand ? "" : Subject.Text,
                    {},
                    Walk.where(Subject.Where)};
  Value Made;
  for (const ir::Value &Val : Subject.Operands) {
    Value Operand = evaluate(Val);
    Made.Origin = Made.Origin ? Made.Origin : Operand.Origin;
    Made.Path = Made.Path ? Made.Path : Operand.Path;
    if (Operand.Sym.height() > MaxHeight) {
      if (!Mem.Open.empty())
        Mem.Open.back().HiddenUses.push_back(Operand.Sym);
      const Expr Renamed = Names.data("a long computation", Operand.Sym.loops());
      // The machine still waits for the whole chain.
      Walk.emit(ir::Work{ir::Op::None, Val.Ty, {}, {std::exchange(Operand.Sym, Renamed)}, Renamed});
    }
    Asked.Operands.push_back(std::move(Operand.Sym));
  }

  if (Walk.Proof && (Asked.Opcode == Op::Equal || Asked.Opcode == Op::NotEqual))
    if (const ir::Value &Label = Subject.Operands.back();
        Label.Kind == Kind::Integer && !Label.Text.empty())
      Walk.Proof->Labels.try_emplace({Asked.Operands.front(), Label.Number}, Label.Text);

  const bool CountsDown = Walk.InLoopTest && readAsNegative(Asked);
  const std::optional<Expr> Rephrased = Walk.InLoopTest ? limitOfCounter(Asked) : rangeTest(Asked);
  const bool Reveals = revealsWrapping(Asked) && !CountsDown && !Rephrased;
  const bool IsUnsigned = Asked.Argument.Kind == ir::TypeKind::Unsigned;
  if (Reveals && IsUnsigned && Walk.Regions.empty())
    for (Expr &Operand : Asked.Operands)
      Operand = heldIn(Asked.Argument, Operand, couldLeave(Operand, Asked.Argument));
  const bool HasPointer =
      llvm::any_of(Asked.Operands, [](const Expr &Operand) { return Operand.hasAddress(); });
  if (HasPointer && Asked.Opcode == Op::Convert && Asked.Result.isInteger() &&
      Asked.Result != ir::BoolType)
    for (const Target &Pointee : Objects.targets({Asked.Operands.front()}))
      Walk.Unseen.noteKept(*Pointee.At.Object);
  auto Compared = HasPointer && Asked.Opcode != Op::Math
                      ? Walk.Pointers.comparePointers(Asked, Subject.Number)
                      : std::nullopt;
  Made.Sym = Rephrased ? *Rephrased : Compared ? *Compared : Maths.compute(Asked);
  if (Asked.Opcode == Op::Subtract && Subject.Number > 1)
    Made.Sym = floorDiv(Made.Sym, Subject.Number);
  const bool IsFlop = Asked.Argument.isFloating() && ir::isArithmetic(Asked.Opcode);
  if (isNumber(Made.Sym) && !IsFlop)
    return Made;

  if (narrows(Asked))
    Made.Sym = heldIn(Asked.Result, Made.Sym, /*Check=*/true);
  if (Reveals && (IsUnsigned || Asked.Opcode == Op::Convert || Walk.InLoopTest))
    for (const Expr &Operand : Asked.Operands)
      requireFits(Operand, Asked.Argument);
  if (Asked.Result.Bytes < 4 && ir::isArithmetic(Asked.Opcode))
    requireFits(Made.Sym, Asked.Result);

  if (Subject.Kind == Kind::Operation && (!Walk.Regions.empty() || !Mem.Open.empty()))
    Walk.emitAt(Asked.Where, ir::Work{Asked.Opcode, typeOfWork(Asked), Subject.Text,
                                      std::move(Asked.Operands), Made.Sym});
  return Made;
}

} // namespace offload::evaluate
