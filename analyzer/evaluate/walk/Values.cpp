// Constants and operations, with the checks that integers stay within their types.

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

/// Whether the arithmetic in \p Number could take it out of its type at sizes that programs use.
static bool couldLeave(const Expr &Number, ir::Type In) {
  if (!In.isInteger() || In.Is == ir::Type::Kind::Bool || Number.hasAddress() ||
      !Number.is(Expr::Kind::Sum))
    return false;
  auto CouldLeave = [&](const Term &Each) {
    if (In.Is == ir::Type::Kind::Unsigned && Each.Coefficient < 0)
      return true;
    return In.Bytes == 4 &&
           (Each.Factors.size() > 1 || (!Each.Factors.empty() && abs(Each.Coefficient) > 1));
  };
  return In.Bytes < 4 || llvm::any_of(Number.terms(), CouldLeave);
}

void Evaluator::requireFits(const Expr &Number, ir::Type In) {
  if (!Regions.empty() && couldLeave(Number, In))
    emit(ir::Fits{Number, In});
}

/// \p Number, wrapped if the sizes known so far make it wrap. Otherwise \p Check leaves a check for
/// those that are bound later.
Expr Evaluator::heldIn(ir::Type In, const Expr &Number, bool Check) {
  const bool IsData = Number.loops() && (Number.mentions(Symbol::Role::Array) ||
                                         Number.mentions(Symbol::Role::Function));
  if (Number.constant() || Number.hasAddress() || IsData)
    return Number;
  if (const auto Known = Number.loops() ? std::nullopt : Tree.Sizes.evaluate(Number);
      Known && wrap(*Known, In) != *Known)
    return wrapped(Number, In);
  if (Check)
    emit(ir::Fits{Number, In});
  return Number;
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

/// Sums and products wrap harmlessly. It shows where a value is compared, divided or widened.
static bool revealsWrapping(const Computation &Asked) {
  if (Asked.Is == Op::Convert && Asked.Result.isFloating()) // In a loop, that makes mere data.
    return Asked.Argument.Is == ir::Type::Kind::Unsigned && !Asked.Operands[0].loops();
  if (Asked.Is == Op::Convert)
    return Asked.Result.isInteger() && Asked.Result.Bytes > Asked.Argument.Bytes;
  return ir::isComparison(Asked.Is) ||
         llvm::is_contained({Op::Divide, Op::Remainder, Op::ShiftRight, Op::Min, Op::Max},
                            Asked.Is);
}

/// A conversion that Arithmetic takes to keep the value, though its type may not hold it.
static bool narrows(const Computation &Asked) {
  const ir::Type From = Asked.Argument, To = Asked.Result;
  if (Asked.Is != Op::Convert || !From.isInteger() || !To.isInteger() || To.Bytes < 4)
    return false;
  const Expr &Number = Asked.Operands[0];
  if (To.Bytes == From.Bytes) // An index that becomes an int is left to the checks of subscripts.
    return To.Is == ir::Type::Kind::Signed && From.Is != To.Is && !Number.loops();
  // A hash is cut on purpose. Like any unsigned product, it is checked where its wrapping shows.
  const bool IsCheckedLater =
      To.Is == ir::Type::Kind::Unsigned && Number.loops() && couldLeave(Number, To);
  return To.Bytes < From.Bytes && !IsCheckedLater;
}

/// The type that the work is counted in. An operation on a complex and a real number is complex.
static ir::Type typeOfWork(const Computation &Asked) {
  const bool ByResult =
      ir::isArithmetic(Asked.Is) || (Asked.Is == Op::Math && !Asked.Argument.isFloating());
  return ByResult && Asked.Result.isFloating() ? Asked.Result : Asked.Argument;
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
  const bool Reveals = revealsWrapping(Asked) && !CountsDown;
  const bool IsUnsigned = Asked.Argument.Is == ir::Type::Kind::Unsigned;
  if (Reveals && IsUnsigned && Regions.empty())
    for (Expr &Operand : Asked.Operands)
      Operand = heldIn(Asked.Argument, Operand, couldLeave(Operand, Asked.Argument));
  const bool HasPointer =
      llvm::any_of(Asked.Operands, [](const Expr &Each) { return Each.hasAddress(); });
  auto Compared =
      HasPointer && Asked.Is != Op::Math ? comparePointers(Asked, Subject.Number) : std::nullopt;
  Made.Is = Compared ? *Compared : Maths.compute(Asked);
  if (Asked.Is == Op::Subtract && Subject.Number > 1)
    Made.Is = floorDiv(Made.Is, Subject.Number);
  const bool IsFlop = Asked.Argument.isFloating() && ir::isArithmetic(Asked.Is);
  if (isNumber(Made.Is) && !IsFlop)
    return Made;

  if (narrows(Asked))
    Made.Is = heldIn(Asked.Result, Made.Is, /*Check=*/true);
  if (Reveals && (IsUnsigned || Asked.Is == Op::Convert || InLoopTest))
    for (const Expr &Operand : Asked.Operands)
      requireFits(Operand, Asked.Argument);
  if (Asked.Result.Bytes < 4 && ir::isArithmetic(Asked.Is))
    requireFits(Made.Is, Asked.Result);

  if (Subject.Is == Kind::Operation && (!Regions.empty() || !Mem.Open.empty()))
    Out->push_back({Asked.Where, ir::Work{Asked.Is, typeOfWork(Asked), Asked.Function,
                                          std::move(Asked.Operands), Made.Is}});
  return Made;
}

} // namespace offload::evaluate
