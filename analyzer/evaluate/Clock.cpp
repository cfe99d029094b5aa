#include "analyzer/evaluate/Clock.h"
#include "analyzer/evaluate/Fold.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/symbolic/Algebra.h"

#include <cmath>

namespace offload::evaluate {
namespace {

using ir::Op;

/// Straight-line code for one trip. Each value has a register.
class Tape {
public:
  Tape(llvm::ArrayRef<Recurrence> All, Arithmetic &Maths, const Bindings &Sizes)
      : All(All), Maths(&Maths), Sizes(&Sizes) {}

  /// The register of \p Value, with the code for all the variables that it needs.
  std::optional<size_t> compileWithVariables(const Expr &Value) {
    const std::optional<size_t> Result = compile(Value);
    for (; Result && Compiled < Variables.size(); ++Compiled) {
      // Compiling may add variables, which moves this one.
      const std::optional<size_t> Next = compile(Expr(Variables[Compiled].Next));
      if (!Next)
        return std::nullopt;
      Variables[Compiled].NextRegister = *Next;
    }
    return Result;
  }

  void runTrip() {
    for (const Instruction &Step : Code) {
      const double Left = Registers[Step.Left], Right = Registers[Step.Right];
      const double Result = Step.Opcode == Op::None
                                ? (Registers[Step.Test] != 0 ? Left : Right)
                                : fold(Step.Opcode, Step.Function, {Left, Right}).value_or(NAN);
      HasFailed |= std::isnan(Result);
      Registers[Step.Result] = Step.IsSingle ? static_cast<float>(Result) : Result;
    }
  }

  void advance() {
    for (Variable &Own : Variables)
      Own.NextValue = Registers[Own.NextRegister];
    for (const Variable &Own : Variables)
      Registers[Own.Register] = Own.NextValue;
  }

  size_t length() const { return Code.size() + Variables.size() + 1; }

  std::vector<double> Registers;
  bool UsesSizes = false;
  bool HasFailed = false; ///< A value has overflowed, or comes from a function that is not folded.

private:
  struct Instruction {
    Op Opcode; ///< None chooses by Test.
    size_t Left, Right, Test = 0;
    bool IsSingle = false;
    llvm::StringRef Function;
    size_t Result = 0;
  };
  struct Variable {
    size_t Register;
    Expr Next;
    size_t NextRegister = 0;
    double NextValue = 0;
  };

  size_t constant(double Number) {
    Registers.push_back(Number);
    return Registers.size() - 1;
  }
  size_t emit(Instruction Step) {
    Step.Result = constant(0);
    return Code.emplace_back(Step).Result;
  }

  std::optional<size_t> invariant(const Expr &Value) {
    const Expr Bound = Sizes->apply(Value), Number = Maths->recompute(Bound);
    UsesSizes |= Bound != Value;
    const auto Real = Number.constant() ? toDouble(constantTerm(Number)) : realLiteral(Number);
    return Real ? std::optional(constant(*Real)) : std::nullopt;
  }

  std::optional<size_t> compile(const Expr &Value) {
    if (const auto Known = RegisterOf.find(Value); Known != RegisterOf.end())
      return Known->second;
    const std::optional<size_t> Result = Value.loops() ? varying(Value) : invariant(Value);
    if (Result)
      RegisterOf[Value] = *Result;
    return Result;
  }

  std::optional<size_t> varying(const Expr &Value) {
    if (const auto *Own = std::ranges::find(All, Value, &Recurrence::Head); Own != All.end()) {
      const auto First = Own->First.loops() ? std::nullopt : invariant(Own->First);
      if (First)
        Variables.push_back({*First, Own->Next});
      return First;
    }
    if (Value.is(ExprKind::Sum))
      return polynomial(Value);
    llvm::SmallVector<size_t, 3> Parts;
    for (const Expr &Operand : Value.operands()) {
      const std::optional<size_t> Part = compile(Operand);
      if (!Part)
        return std::nullopt;
      Parts.push_back(*Part);
    }
    return Parts.empty() ? std::nullopt : atom(Value, Parts);
  }

  std::optional<size_t> polynomial(const Expr &Value) {
    size_t Total = constant(0);
    for (const Term &Part : Value.terms()) {
      size_t Product = constant(toDouble(Part.Coefficient) / toDouble(Value.denominator()));
      for (const Expr &Factor : Part.Factors) {
        const std::optional<size_t> Own = compile(Factor);
        if (!Own)
          return std::nullopt;
        Product = emit({Op::Multiply, Product, *Own});
      }
      Total = emit({Op::Add, Total, Product});
    }
    return Total;
  }

  std::optional<size_t> atom(const Expr &Value, llvm::ArrayRef<size_t> Parts) {
    using enum ExprKind;
    if (Value.is(Select))
      return emit({Op::None, Parts[1], Parts[2], Parts[0]});
    if (Value.is(NonNegative) || Value.is(IsZero) || Value.is(Not))
      return emit({Value.is(NonNegative) ? Op::LessEqual : Op::Equal, constant(0), Parts[0]});
    if (llvm::is_contained({Min, Max, And, Or}, Value.kind())) {
      size_t Result = Parts[0];
      for (const size_t Next : Parts.drop_front())
        Result = emit({Value.is(Min) || Value.is(And) ? Op::Min : Op::Max, Result, Next});
      return Result;
    }
    const ir::Type Ty = Maths->resultTypeOf(Value);
    if (Parts.size() > 2 || Ty.Bytes > sizeof(double) ||
        (Ty.Kind != ir::TypeKind::Float && !ir::isComparison(operationOf(Value))))
      return std::nullopt;
    return emit({operationOf(Value), Parts.front(), Parts.back(), 0,
                 Ty.isFloating() && Ty.Bytes == sizeof(float), Value.symbol()->Name});
  }

  llvm::ArrayRef<Recurrence> All;
  Arithmetic *Maths;
  const Bindings *Sizes;
  llvm::DenseMap<Expr, size_t> RegisterOf;
  std::vector<Instruction> Code;
  std::vector<Variable> Variables;
  size_t Compiled = 0; ///< The Variables whose next values have code.
};

} // namespace

std::optional<Stepped> countClockSteps(llvm::ArrayRef<Recurrence> All, const Expr &Test,
                                       const Expr &Again, Arithmetic &Maths,
                                       const Bindings &Sizes) {
  Tape Trip(All, Maths, Sizes);
  Stepped Counted;
  llvm::SmallVector<std::pair<size_t, bool>, 2> Tests; // With whether each is at the end of a trip.
  for (const bool AtEnd : {false, true})
    for (const Expr &Part : conjuncts(AtEnd ? Again : Test)) {
      Tape Longer = Trip;
      const auto Register =
          Part.mentions(Symbol::Role::Function) ? Longer.compileWithVariables(Part) : std::nullopt;
      Counted.IsLimit |= !Register;
      if (!Register)
        continue;
      Trip = std::move(Longer);
      Tests.emplace_back(*Register, AtEnd);
    }
  Counted.UsesSizes = Trip.UsesSizes;
  for (uint64_t Work = 0; !Tests.empty() && Work < MaxOperationsOfClock; Work += Trip.length()) {
    Trip.runTrip();
    if (Trip.HasFailed)
      break;
    for (const auto &[Register, AtEnd] : Tests)
      if (Trip.Registers[Register] == 0) {
        Counted.Trips += AtEnd;
        return Counted;
      }
    Trip.advance();
    ++Counted.Trips;
  }
  return std::nullopt;
}

} // namespace offload::evaluate
