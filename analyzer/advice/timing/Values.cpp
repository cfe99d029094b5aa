#include "analyzer/advice/timing/Values.h"

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/ir/RunTimeOperand.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice {

using costmodel::Number;
using costmodel::Operation;

/// The evaluator lists the values of `s /= 2` trip by trip, which in the program is one shift.
static bool listsValues(const Expr &Value) {
  return Value.is(ExprKind::Select) && !Value.dataLoops() && llvm::has_single_bit(Value.loops()) &&
         llvm::any_of(Value.operands().drop_front(),
                      [](const Expr &Side) { return Side.is(ExprKind::Select); });
}

unsigned Values::open(Scope Made) {
  Made.Parent = Current;
  Out.Scopes.push_back(std::move(Made));
  return Current = Out.Scopes.size() - 1;
}

void Values::carry(unsigned Loop, costmodel::Recurrence Handed) {
  // With more chains than this, a loop has so much to issue that none of them limits it.
  constexpr size_t MostChains = 16;
  if (std::vector<costmodel::Recurrence> &Chains = Out.Scopes[Loop].Known.Carried;
      Chains.size() < MostChains)
    Chains.push_back(Handed);
}

unsigned Values::scopeFor(LoopMask Loops) const {
  unsigned Chosen = Current;
  for (unsigned At = Current; At != 0; At = Out.Scopes[At].Parent) {
    const Scope &Around = Out.Scopes[At];
    if (!Around.isLoop())
      continue;
    if (Around.Kind != ScopeKind::Loop || !Around.Source || (Loops & loopBit(Around.Source->Depth)))
      break;
    Chosen = Around.Parent;
  }
  return Chosen;
}

LoopMask Values::repeated() const {
  for (unsigned At = Current; At != 0; At = Out.Scopes[At].Parent)
    if (const Scope &Around = Out.Scopes[At]; Around.Kind == ScopeKind::Loop && Around.Source)
      return loopBit(Around.Source->Depth);
  return 0;
}

unsigned Values::emit(MachineOperation MachineOperation, unsigned Scope, LoopMask Loops,
                      Inputs From) {
  Out.Instructions.push_back({.Known = {.Opcode = MachineOperation.Opcode,
                                        .Ty = MachineOperation.Ty,
                                        .Count = MachineOperation.Count,
                                        .MultiplyAdds = MachineOperation.MultiplyAdds,
                                        .IsSquare = MachineOperation.IsSquare,
                                        .Inputs = std::move(From)},
                              .Scope = Scope,
                              .Moves = Loops});
  return Out.Instructions.size() - 1;
}

/// The tree joins the divisors of a / b / c, so a multiple of one that is not known is not either.
bool Values::isCompileTimeConstant(const Expr &Divisor) const {
  const std::optional<Integer> Number = Divisor.constant();
  return Number &&
         llvm::none_of(RunTimeDivisors, [&](const Integer &Own) { return *Number % Own == 0; });
}

void Values::addWork(const ir::Work &Step, const FactTable &Facts) {
  const bool AtRunTime = IsKernel && Step.Function == ir::RunTimeOperand;
  if (AtRunTime && (Step.Opcode == ir::Op::Divide || Step.Opcode == ir::Op::Remainder))
    if (const std::optional<Integer> Divisor = Step.Operands.back().constant();
        Divisor && *Divisor > 1 && !llvm::is_contained(RunTimeDivisors, *Divisor))
      RunTimeDivisors.push_back(*Divisor);
  // Index arithmetic is rearranged by any compiler, so it is priced from its result, if it is used.
  if (!Step.Ty.isFloating() && !dataLoops(Step.Result, Nest) && Step.Opcode != ir::Op::Convert) {
    if (!Step.Operands.empty())
      IndexTypes.try_emplace(Step.Operands.front(), Step.Ty);
    return;
  }
  const bool Folded = llvm::all_of(Step.Operands, [](const Expr &Operand) {
    return !Operand.loops() && leavesOf(Operand).empty();
  });
  if (isKnown(Step.Result) || Folded || llvm::is_contained(Step.Operands, Step.Result))
    return;
  Inputs From;
  for (const Expr &Operand : Step.Operands)
    need(Operand, From);
  if (isApproximateDivision(Step))
    needReciprocal(Step.Operands.back(), From);
  const LoopMask Loops = Step.Result.loops();
  define(Step.Result, emit(selectOperation(Step, repeated(), AtRunTime, Facts), scopeFor(Loops),
                           Loops, std::move(From)));
  Out.Instructions.back().IsShift =
      Step.Opcode == ir::Op::ShiftLeft || Step.Opcode == ir::Op::ShiftRight;
}

/// Without its sign, and without the terms that are the same throughout the launch.
Expr Values::varyingPart(const Expr &Sum) const {
  const Expr Part = keepTerms(Sum, [&](const Term &Own) { return Own.varies(Nest); });
  return Part != 0 && Part.terms().front().Coefficient < 0 ? -Part : Part;
}

void Values::define(const Expr &Value, unsigned Instruction) {
  Known[Value] = Instruction;
  if (Value.is(ExprKind::Sum))
    ByVaryingPart.try_emplace(varyingPart(Value), Instruction);
}

void Values::noteLoad(const ir::Access &Load) {
  if (!Load.Value.is(ExprKind::Load) || Load.Value.operand(0) == Load.At.Offset)
    return;
  llvm::SmallVector<Expr, 3> Operands(Load.Value.operands());
  Operands.front() = Load.At.Offset;
  Loads[Load.Value.withOperands(Operands)] = Load.Value;
}

Expr Values::asLoaded(const Expr &Simplified) const {
  if (Loads.empty() || !Simplified.mentions(Symbol::Role::Array))
    return Simplified;
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.is(ExprKind::Load))
      return Loads.lookup_or(Atom, Atom);
    return Atom.mentions(Symbol::Role::Array) ? std::nullopt : std::optional(Atom);
  })(Simplified);
}

void Values::needReciprocal(const Expr &Divisor, Inputs &Into) {
  auto [Entry, IsNew] = Reciprocals.try_emplace(Divisor);
  if (IsNew) {
    Inputs From;
    need(Divisor, From);
    Entry->second = emit({Operation::Rsqrt, Number::F32}, scopeFor(Divisor.loops()),
                         Divisor.loops(), std::move(From));
  }
  Into.push_back(Entry->second);
}

void Values::need(const Expr &Value, Inputs &Into) {
  if (!Known.contains(Value)) {
    const std::optional<unsigned> Made = compute(Value);
    Known[Value] = Made;
  }
  if (const std::optional<unsigned> Made = Known[Value])
    Into.push_back(*Made);
}

std::optional<unsigned> Values::compute(const Expr &Value) {
  if (!(Value.loops() & Nest) || Value.is(ExprKind::Symbol) || Value.is(ExprKind::Load))
    return std::nullopt;
  if (Value.is(ExprKind::Sum))
    return computePolynomial(Value);
  if (listsValues(Value))
    return emit({Operation::Logic, Number::I32}, scopeFor(Value.loops()), Value.loops(), {});
  Inputs From;
  // The tree compares a difference with 0, where the machine compares its two sides.
  const bool Compares = Value.is(ExprKind::NonNegative) || Value.is(ExprKind::IsZero);
  for (const Expr &Operand : Value.operands())
    if (!Compares)
      need(Operand, From);
    else if (const auto Side = ByVaryingPart.find(varyingPart(Operand));
             Side != ByVaryingPart.end())
      From.push_back(Side->second);
    else
      need(varyingPart(Operand), From);
  if (Value.is(ExprKind::FloorDiv) || Value.is(ExprKind::Mod))
    return computeDivision(Value, std::move(From));
  // Without a Work of its own, a call only names a part of its operand or changes its type.
  const bool Free = (Value.symbol() && !isBitOperation(Value)) || Value.is(ExprKind::Not) ||
                    (Value.is(ExprKind::IsZero) && Value.operand(0).is(ExprKind::Apply));
  return emit({Operation::Logic, Number::I32, Free ? 0.0 : 1.0}, scopeFor(Value.loops()),
              Value.loops(), std::move(From));
}

std::optional<unsigned> Values::computePolynomial(const Expr &Value) {
  const unsigned Scope = scopeFor(Value.loops());
  const Expr Varying = varyingPart(Value);
  if (const auto Near = ByVaryingPart.find(Varying); Near != ByVaryingPart.end())
    return emit({Operation::Add, Number::I32}, Scope, Value.loops(), {Near->second});
  const LoopMask Own = Out.Scopes[Scope].Kind == ScopeKind::Loop && Out.Scopes[Scope].Source
                           ? loopBit(Out.Scopes[Scope].Source->Depth)
                           : Nest;
  Inputs From;
  llvm::SmallDenseSet<Expr, 4> Changing; // Each takes one multiply-add, by Horner's rule.
  for (const Term &Term : Value.terms())
    for (const Expr &Factor : Term.Factors)
      if ((Factor.loops() & Own) && Changing.insert(Factor).second)
        need(Factor, From);
  const double Count = std::max<double>(1, Changing.size());
  return ByVaryingPart[Varying] =
             emit({Operation::Add, Number::I32, Count}, Scope, Value.loops(), std::move(From));
}

std::optional<unsigned> Values::computeDivision(const Expr &Value, Inputs From) {
  const Expr &Dividend = Value.operand(0);
  const Expr &Divisor = Value.operand(1);
  // The hardware hands out a thread's place in its group.
  if (llvm::any_of(Out.Scopes, [&](const Scope &Scope) {
        return Scope.Source && Scope.Source->Counter == Dividend &&
               Scope.Source->GroupSize == Divisor;
      }))
    return std::nullopt;
  const Number Ty = numberOf(IndexTypes.lookup_or(Dividend, ir::IntType));
  const Expr Other = Value.is(ExprKind::Mod) ? floorDiv(Dividend, Divisor) : mod(Dividend, Divisor);
  MachineOperation MachineOperation =
      selectIntegerDivision(Divisor, isCompileTimeConstant(Divisor), Ty, repeated());
  if (const std::optional<unsigned> Shared = Known.lookup(Other)) { // One division gives both.
    MachineOperation = {Operation::Multiply, Ty};
    From.push_back(*Shared);
  }
  return emit(MachineOperation, scopeFor(Value.loops()), Value.loops(), std::move(From));
}

void Values::needAddress(unsigned Array, const Expr &Offset, Inputs &Into) {
  // A constant displacement is part of the access.
  const Expr Base = Offset - constantTerm(Offset);
  if (!(Base.loops() & Nest))
    return;
  auto [Entry, IsNew] = Addresses.try_emplace({Array, Base});
  if (IsNew) {
    Inputs From;
    const unsigned Scope = scopeFor(Base.loops());
    const ir::Loop *Around =
        Out.Scopes[Scope].Kind == ScopeKind::Loop ? Out.Scopes[Scope].Source : nullptr;
    const std::optional<Linear> Step = Around && !(dataLoops(Base, Nest) & loopBit(Around->Depth))
                                           ? linearIn(Base, Around->Counter)
                                           : std::nullopt;
    // A loop steps its pointers, and with a constant step unrolling leaves displacements only.
    if (!Step)
      need(Base, From);
    const bool Free = Step && Step->Slope.constant();
    Entry->second =
        emit({Operation::Add, Number::I32, Free ? 0.0 : 1.0}, Scope, Base.loops(), std::move(From));
  }
  Into.push_back(Entry->second);
}

void Values::needGuard(Inputs &Into) const {
  for (unsigned At = Current; At != 0 && !Out.Scopes[At].isLoop(); At = Out.Scopes[At].Parent)
    if (Out.Scopes[At].Test)
      return Into.push_back(*Out.Scopes[At].Test);
}

std::vector<unsigned> Values::countUses() const {
  std::vector<unsigned> Uses(Out.Instructions.size());
  for (const CodeInstruction &Instruction : Out.Instructions)
    for (const unsigned Input : Instruction.Known.Inputs)
      ++Uses[Input];
  return Uses;
}

void Values::fuseIntegers() {
  const std::vector<unsigned> Uses = countUses();
  std::vector<bool> Fused(Out.Instructions.size());
  auto IsSimple = [](const costmodel::Instruction &Step) {
    return (Step.Opcode == Operation::Add || Step.Opcode == Operation::Logic) &&
           !isFloating(Step.Ty) && Step.Count == 1 && !Step.FusedOnGpu;
  };
  for (auto [Index, Outer] : llvm::enumerate(Out.Instructions))
    for (const unsigned Input : Outer.Known.Inputs) {
      CodeInstruction &Inner = Out.Instructions[Input];
      if (!Fused[Index] && !Fused[Input] && Uses[Input] == 1 && Inner.Scope == Outer.Scope &&
          IsSimple(Outer.Known) && IsSimple(Inner.Known) && !Outer.IsShift && !Inner.IsShift &&
          Inner.Known.Opcode == Outer.Known.Opcode)
        Inner.Known.FusedOnGpu = Fused[Index] = true;
    }
}

void Values::fuseMultiplyAdds() {
  const std::vector<unsigned> Uses = countUses();
  std::vector<bool> Fused(Out.Instructions.size());
  for (auto [Index, Sum] : llvm::enumerate(Out.Instructions)) {
    if (Sum.Known.Opcode != Operation::Add)
      continue;
    // The later product is the one that the sum would have waited for.
    for (const unsigned Input : llvm::reverse(Sum.Known.Inputs)) {
      CodeInstruction &Product = Out.Instructions[Input];
      if (Product.Known.Opcode != Operation::Multiply || Product.Known.Ty != Sum.Known.Ty ||
          Product.Scope != Sum.Scope || Uses[Input] != 1 || Fused[Input])
        continue;
      Sum.Known.Opcode = Operation::Multiply;
      Sum.Known.Count = std::exchange(Product.Known.Count, 0);
      Fused[Index] = true;
      break;
    }
  }
}

void Values::fuseRotations() {
  const std::vector<unsigned> Uses = countUses();
  auto IsShift = [&](unsigned Index) {
    const CodeInstruction &Step = Out.Instructions[Index];
    return Step.IsShift && Step.Known.Inputs.size() == 1 && Uses[Index] == 1;
  };
  for (const CodeInstruction &Join : Out.Instructions)
    if (const Inputs &Parts = Join.Known.Inputs;
        Join.Known.Opcode == Operation::Logic && Parts.size() == 2 &&
        llvm::all_of(Parts, IsShift) &&
        Out.Instructions[Parts[0]].Known.Inputs == Out.Instructions[Parts[1]].Known.Inputs)
      for (const unsigned Shift : Parts)
        Out.Instructions[Shift].Known.FusedOnGpu = true;
}

/// Infinite if the compiler does not know them.
static double unrolledTrips(const Scope &Loop) {
  return Loop.Known.FixedTrips ? toDouble(*(Loop.Source->End - Loop.Source->Begin).constant())
                               : HUGE_VAL;
}

void Values::findReuse(double MostTrips, double MostValues) {
  for (CodeInstruction &Step : Out.Instructions) {
    if (!isArithmetic(Step.Known.Opcode) && Step.Known.Opcode != Operation::Load)
      continue;
    LoopMask Differs = Step.Moves | Step.Pinned | Step.Scatters;
    for (const unsigned Input : Step.Known.Inputs)
      Differs |= Out.Instructions[Input].Pinned;
    Step.Pinned = Differs; // What is computed from it is repeated wherever it is.
    double Copies = 1, Kept = 1;
    for (unsigned At = Step.Scope; At != 0; At = Out.Scopes[At].Parent) {
      const Scope &Around = Out.Scopes[At];
      if (Around.Kind == ScopeKind::Branch)
        continue;
      if (Around.Kind != ScopeKind::Loop || !Around.Source)
        break;
      const double Trips = unrolledTrips(Around);
      Copies *= std::max(1.0, Trips);
      if (!(Differs & loopBit(Around.Source->Depth)))
        Step.Reuses |= loopBit(Around.Source->Depth);
      else if (Copies > MostTrips || (Kept *= Trips) > MostValues)
        break;
    }
  }
}

void Values::findFolded(double MostTrips) {
  std::vector<bool> Folded(Out.Instructions.size());
  for (auto [Index, Step] : llvm::enumerate(Out.Instructions)) {
    LoopMask Left = Step.Moves & Nest;
    if (!Left || Step.Known.Opcode > Operation::Logic || isFloating(Step.Known.Ty) ||
        !llvm::all_of(Step.Known.Inputs, [&](unsigned Input) { return Folded[Input]; }))
      continue;
    double Copies = 1;
    for (unsigned At = Step.Scope; At != 0 && Left; At = Out.Scopes[At].Parent)
      if (const Scope &Around = Out.Scopes[At]; Around.isLoop()) {
        if (Around.Kind != ScopeKind::Loop || !Around.Source || !Around.Source->Begin.constant() ||
            (Copies *= unrolledTrips(Around)) > MostTrips)
          break;
        Left &= ~loopBit(Around.Source->Depth);
      }
    Folded[Index] = Left == 0;
    Step.Known.FusedOnGpu |= Left == 0;
  }
}

void Values::findUniform() {
  for (CodeInstruction &Instruction : Out.Instructions)
    Instruction.Known.Uniform =
        isArithmetic(Instruction.Known.Opcode) && !(Instruction.Moves & Nest) &&
        llvm::all_of(Instruction.Known.Inputs,
                     [&](unsigned Input) { return Out.Instructions[Input].Known.Uniform; });
}

} // namespace offload::advice
