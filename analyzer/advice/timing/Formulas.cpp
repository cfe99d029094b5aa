#include "analyzer/advice/timing/Formulas.h"

#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/BitVector.h"

namespace offload::advice {

static double evaluateAtom(ExprKind Kind, double First, double Second, double Third) {
  using enum ExprKind;
  switch (Kind) {
  case FloorDiv:
    return Second > 0 ? std::floor(First / Second) : 0;
  case Mod:
    return Second > 0 ? First - (Second * std::floor(First / Second)) : 0;
  case Min:
    return std::min(First, Second);
  case Max:
    return std::max(First, Second);
  case Select:
    return First != 0 ? Second : Third;
  case NonNegative:
    return First >= 0;
  case And:
    return First != 0 && Second != 0;
  case Or:
    return First != 0 || Second != 0;
  default: // IsZero and Not.
    return First == 0;
  }
}

static double evaluateBits(ir::Op Opcode, double First, double Second) {
  constexpr double Widest = 0x1p62, LongestShift = 64;
  const auto Left = static_cast<int64_t>(std::clamp(First, -Widest, Widest));
  const auto Right = static_cast<int64_t>(std::clamp(Second, -Widest, Widest));
  switch (Opcode) {
  case ir::Op::BitAnd:
    return static_cast<double>(Left & Right);
  case ir::Op::BitOr:
    return static_cast<double>(Left | Right);
  case ir::Op::BitXor:
    return static_cast<double>(Left ^ Right);
  case ir::Op::ShiftLeft:
    return First * std::exp2(std::clamp(Second, 0.0, LongestShift));
  default:
    return std::floor(First / std::exp2(std::clamp(Second, 0.0, LongestShift)));
  }
}

bool isBitOperation(const Expr &Atom) {
  using enum ir::Op;
  return Atom.is(ExprKind::Apply) && Atom.operands().size() == 2 &&
         llvm::is_contained({BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight},
                            static_cast<ir::Op>(Atom.symbol()->Code));
}

llvm::SmallVector<Expr, 4> leavesOf(const Expr &Value) {
  llvm::SmallVector<Expr, 4> Leaves;
  forEachAtom(Value, [&](const Expr &Atom) {
    const bool IsLeaf = Atom.symbol() && !isBitOperation(Atom);
    if (IsLeaf)
      Leaves.push_back(Atom);
    return !IsLeaf;
  });
  return Leaves;
}

Formulas::Handle Formulas::push(const Instruction &Next) {
  Steps.push_back(Next);
  return Steps.size() - 1;
}

Formulas::Handle Formulas::addPolynomial(const Expr &Value) {
  std::optional<Handle> Sum;
  for (const Term &Term : Value.terms()) {
    Handle Product = add(Term.Coefficient);
    for (const Expr &Factor : Term.Factors)
      Product = push({.Kind = Code::Multiply, .Operands = {Product, add(Factor)}});
    Sum = Sum ? push({.Kind = Code::Add, .Operands = {*Sum, Product}}) : Product;
  }
  if (Value.denominator() == 1)
    return *Sum;
  return push({.Kind = Code::Divide, .Operands = {*Sum, add(Value.denominator())}});
}

Formulas::Handle Formulas::addAtom(const Expr &Value) {
  if (isBitOperation(Value))
    return push({.Kind = Code::Bits,
                 .Operands = {add(Value.operand(0)), add(Value.operand(1))},
                 .Opcode = static_cast<ir::Op>(Value.symbol()->Code)});
  if (Value.symbol()) {
    const size_t Index = llvm::find(Inputs, Value) - Inputs.begin();
    if (Index == Inputs.size())
      Inputs.push_back(Value);
    return push({.Kind = Code::Input, .Operands = {static_cast<unsigned>(Index)}});
  }
  const llvm::ArrayRef<Expr> Operands = Value.operands();
  if (Value.is(ExprKind::Select))
    return push({Code::Atom, Value.kind(), {add(Operands[0]), add(Operands[1]), add(Operands[2])}});
  Handle Folded = add(Operands.front());
  if (Operands.size() == 1)
    return push({Code::Atom, Value.kind(), {Folded}});
  for (const Expr &Next : Operands.drop_front())
    Folded = push({Code::Atom, Value.kind(), {Folded, add(Next)}});
  return Folded;
}

Formulas::Handle Formulas::add(const Expr &Value) {
  if (auto Found = Known.find(Value); Found != Known.end())
    return Found->second;
  Handle Made = 0;
  if (const std::optional<Integer> Number = Value.constant())
    Made = push({.Constant = toDouble(*Number)});
  else if (Value.is(ExprKind::Sum) || Value.is(ExprKind::Constant))
    Made = addPolynomial(Value);
  else
    Made = addAtom(Value);
  Known[Value] = Made;
  return Made;
}

unsigned Formulas::defineCounter(const Expr &Counter, Handle Begin, Handle Trips) {
  // A callee that is inlined twice may bring the same counter, with other bounds.
  if (Known.contains(Counter))
    for (auto At = Known.begin(); At != Known.end(); ++At)
      if (At->first.loops() & Counter.loops())
        Known.erase(At);
  Known[Counter] = push({.Kind = Code::Counter, .Operands = {Begin, Trips, Counters}});
  return Counters++;
}

llvm::ArrayRef<Formulas::Handle> Formulas::Instruction::handles() const {
  if (Kind == Code::Constant || Kind == Code::Input)
    return {};
  return llvm::ArrayRef(Operands).drop_back(Kind != Code::Atom);
}

inline double Formulas::Instruction::evaluate(const double *Values,
                                              llvm::ArrayRef<double> InputValues,
                                              llvm::ArrayRef<Position> At) const {
  const auto [First, Second, Third] = Operands;
  switch (Kind) {
  case Code::Constant:
    break;
  case Code::Input:
    return InputValues[First];
  case Code::Counter:
    return Values[First] + std::floor(At[Third].Fraction * std::max(0.0, Values[Second])) +
           At[Third].Shift;
  case Code::Add:
    return Values[First] + Values[Second];
  case Code::Multiply:
    return Values[First] * Values[Second];
  case Code::Divide:
    return Values[First] / Values[Second];
  case Code::Bits:
    return evaluateBits(Opcode, Values[First], Values[Second]);
  case Code::Atom:
    return evaluateAtom(Atom, Values[First], Values[Second], Values[Third]);
  }
  return Constant;
}

std::vector<double> Formulas::evaluate(llvm::ArrayRef<double> InputValues,
                                       llvm::ArrayRef<Position> At) const {
  std::vector<double> Values(Steps.size());
  for (auto [Step, Value] : llvm::zip_equal(Steps, Values))
    Value = Step.evaluate(Values.data(), InputValues, At);
  return Values;
}

void Formulas::update(const Slice &Part, llvm::ArrayRef<double> InputValues,
                      llvm::ArrayRef<Position> At, llvm::MutableArrayRef<double> Values) const {
  for (const Handle Next : Part)
    Values[Next] = Steps[Next].evaluate(Values.data(), InputValues, At);
}

Formulas::Slice Formulas::sliceFor(llvm::ArrayRef<Handle> Wanted) const {
  llvm::BitVector Needed(Steps.size());
  for (const Handle Next : Wanted)
    Needed.set(Next);
  Slice Found;
  for (int Next = Needed.find_last(); Next >= 0; Next = Needed.find_prev(Next)) {
    Found.push_back(Next);
    for (const Handle Operand : Steps[Next].handles())
      Needed.set(Operand);
  }
  std::ranges::reverse(Found);
  return Found;
}

Formulas::Slice Formulas::movingIn(Slice Whole, std::optional<unsigned> Position) const {
  llvm::BitVector Moves(Steps.size());
  for (const Handle Next : Whole) {
    const Instruction &Step = Steps[Next];
    Moves[Next] = (Step.Kind == Code::Counter && (!Position || Step.Operands[2] == Position)) ||
                  llvm::any_of(Step.handles(), [&](Handle Operand) { return Moves.test(Operand); });
  }
  llvm::erase_if(Whole, [&](Handle Next) { return !Moves.test(Next); });
  return Whole;
}

} // namespace offload::advice
