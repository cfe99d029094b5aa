#include "analyzer/evaluate/startup/Interpreter.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/startup/Library.h"
#include "analyzer/evaluate/startup/Operations.h"

namespace offload::evaluate::startup {

using Outcome = Interpreter::Outcome;

static llvm::StringRef slotOf(const ir::Value &Place) {
  return Place.Kind == ir::ValueKind::Slot ? Place.Text : llvm::StringRef();
}

Interpreter::Interpreter(Evaluator &Walk) : Memory(Walk), Walk(Walk), Here(Walk.Here) {}

Outcome Interpreter::runLoop(const ir::Stmt &Loop) {
  Calls.push_back(
      {Walk.frame().Running, std::vector<std::optional<Datum>>(Walk.frame().Locals.size())});
  return loop(Loop);
}

std::optional<Datum> Interpreter::runRoutine(const ir::Stmt &Call,
                                             llvm::ArrayRef<Value> Arguments) {
  const auto Known =
      llvm::map_to_vector(Arguments, [&](const Value &Outer) { return Memory.import(Outer); });
  const std::optional<Datum> Result = Library(Walk, Memory, Call, Known, Here).compute();
  return Memory.GaveUp ? std::nullopt : Result;
}

std::optional<Datum> Interpreter::returned() const {
  const int Result = Calls.front().Running->Code->Result;
  return Result >= 0 && variable(Result).Register ? Calls.front().Locals[Result] : std::nullopt;
}

Outcome Interpreter::giveUp() {
  Memory.GaveUp = true;
  return {Outcome::Form::Aborts};
}

const ir::Variable &Interpreter::variable(int64_t Index) const {
  return Calls.back().Running->Code->Locals[Index];
}

Datum Interpreter::local(int64_t Index) {
  std::optional<Datum> &Held = Calls.back().Locals[Index];
  const bool IsRegister = variable(Index).Register;
  if (!Held && Calls.size() == 1 && (!IsRegister || Walk.frame().Locals[Index]))
    Held = Memory.import(Walk.Variables.local(Index));
  else if (!Held)
    Held = IsRegister ? Datum() : Datum::pointer(Memory.make());
  return *Held;
}

void Interpreter::setLocal(int64_t Index, const Datum &New) {
  if (variable(Index).Register)
    Calls.back().Locals[Index] = New;
  else
    Memory.store(local(Index), variable(Index).Ty, New);
}

Datum Interpreter::address(const ir::Value &Subject) {
  const ir::Unit &From = *Calls.back().Running->Owner;
  const std::pair Key(&From, Subject.Text.data());
  if (const auto Known = Addresses.find(Key); Known != Addresses.end())
    return Known->second;
  const MemoryObject &Object = Subject.Kind == ir::ValueKind::Global
                                   ? Walk.Variables.global(Subject.Text, From)
                                   : Walk.Variables.functionObject(Subject.Text, From);
  return Addresses[Key] = Memory.import({Object.address()});
}

Datum Interpreter::load(const ir::Value &Subject) {
  const ir::Value &From = Subject.Operands[0];
  Datum Loaded;
  if (From.Kind == ir::ValueKind::Local && variable(From.Number).Register) {
    Loaded = local(From.Number);
  } else {
    const Datum Pointer = evaluate(From);
    Loaded = Memory.load(Pointer, Subject.Ty, slotOf(From));
    const bool IsElement = Pointer.Path && Pointer.Path->Member.empty();
    Computes |= IsElement && Subject.Ty.isFloating();
    TextsRead += Subject.Ty.Bytes == 1 && Subject.Ty != ir::BoolType && Loaded.isKnown();
  }
  Parses |= InOutermostTest && Loaded.Imported && Walk.StartUp.mentionsCount(Loaded.Imported->Sym);
  return Loaded;
}

Datum Interpreter::evaluate(const ir::Value &Subject) {
  using enum ir::ValueKind;
  switch (Subject.Kind) {
  case Integer:
    return Datum::integer(Subject.Number < 0 ? truncate(Subject.Number, Subject.Ty)
                                             : Subject.Number);
  case Real:
    return Datum::real(std::bit_cast<double>(Subject.Number), Subject.Ty);
  case String:
    return Memory.lastingConstant(Subject.Text);
  case Local:
    return local(Subject.Number);
  case Global:
  case Function:
    return address(Subject);
  case Field:
  case Slot: {
    Datum Member = evaluate(Subject.Operands[0]).movedBy(Subject.Number);
    Member.Path = Walk.Objects.member(Member.Path, Subject.Text);
    return Member;
  }
  case Decay:
    return evaluate(Subject.Operands[0]);
  case Index: {
    const auto Parts = evaluate(Subject.Operands);
    int64_t Bytes = 0;
    if (!Parts[1].isInteger() || !Parts[2].isInteger() ||
        llvm::MulOverflow(Parts[1].Number, Parts[2].Number, Bytes))
      return {};
    if (Parts[0].isNull() && Bytes == 0)
      return Parts[0];
    Datum Element = Parts[0].movedBy(Bytes);
    Element.Path = Walk.Objects.subscript(Element.Path, Parts[2].Number);
    return Element;
  }
  case Load:
    return load(Subject);
  case Operation:
  case Derived:
    return compute(Subject, evaluate(Subject.Operands));
  case Unknown:
    return Subject.Operands.empty() ? Datum() : evaluate(Subject.Operands[0]);
  case None:
    break;
  }
  return {};
}

llvm::SmallVector<Datum, 4> Interpreter::evaluate(llvm::ArrayRef<ir::Value> Subjects) {
  return llvm::map_to_vector<4>(Subjects, [&](const ir::Value &Part) { return evaluate(Part); });
}

int64_t Interpreter::bytes(const ir::Value &Subject) {
  const Datum Count = evaluate(Subject);
  Memory.GaveUp |= !Count.isInteger();
  return Count.Number;
}

Outcome Interpreter::run(llvm::ArrayRef<ir::Stmt> Body) {
  for (const ir::Stmt &Statement : Body)
    if (const Outcome Left = run(Statement); !Left.falls())
      return Left;
  return {};
}

Outcome Interpreter::run(const ir::Stmt &Subject) {
  // Only reading text earns more steps, so a loop over the program's data ends the run early.
  const uint64_t Allowed =
      Computes ? MinInterpretedSteps : MinInterpretedSteps + StepsPerTextRead * TextsRead;
  if (Memory.GaveUp || ++Memory.Steps > std::min(Allowed, MaxInterpretedSteps))
    return giveUp();
  const llvm::SaveAndRestore Place(Here, Subject.Where ? Subject.Where : Here);
  using enum ir::StmtKind;
  switch (Subject.Kind) {
  case If:
    return branch(Subject);
  case Loop:
    return loop(Subject);
  case Call:
    return call(Subject);
  case TextCall:
    return routine(Subject);
  case Block: {
    const Outcome Left = run(Subject.Body);
    return Left == Outcome{Outcome::Form::Exits, Subject.Number} ? Outcome() : Left;
  }
  case Exit:
    return {Outcome::Form::Exits, Subject.Number};
  case Abort:
    // A handler may catch what is thrown, and handlers are not followed.
    return Subject.Number == static_cast<int64_t>(ir::Obstacle::Throw) && !InUndecidedArm
               ? giveUp()
               : Outcome{Outcome::Form::Aborts};
  case Region:
    return evaluate(Subject.Operands[0]).isNull() ? run(Subject.Body) : giveUp();
  default:
    runEffect(Subject);
    return Memory.GaveUp ? giveUp() : Outcome();
  }
}

void Interpreter::runEffect(const ir::Stmt &Subject) {
  const auto &Operands = Subject.Operands;
  using enum ir::StmtKind;
  switch (Subject.Kind) {
  case Declare:
    Calls.back().Locals[Subject.Number] =
        variable(Subject.Number).Register ? Datum() : Datum::pointer(Memory.make());
    break;
  case Assign: {
    const Datum New = evaluate(Operands[1]);
    Parses |= New.isPointer() && slotOf(Operands[0]) == TextSlot; // Only a run keeps the texts.
    if (Operands[0].Kind == ir::ValueKind::Local && variable(Operands[0].Number).Register)
      setLocal(Operands[0].Number, New);
    else
      Memory.store(evaluate(Operands[0]), Operands[1].Ty, New, slotOf(Operands[0]));
    break;
  }
  case Evaluate:
    evaluate(Operands[0]);
    break;
  case Copy: {
    const auto Way = static_cast<ir::Direction>(Subject.Number);
    Memory.GaveUp |= Way != ir::Direction::BySpaces && Way != ir::Direction::OnHost;
    if (const Datum To = evaluate(Operands[0]); !To.isNull())
      Memory.copy(To, evaluate(Operands[1]), bytes(Operands[2]));
    break;
  }
  case Fill:
    if (const int64_t Bytes = bytes(Operands[1]); Bytes > 0)
      Memory.fill(evaluate(Operands[0]), Bytes,
                  truthOf(evaluate(Operands[2])) == false ? Layer::Form::Zero
                                                          : Layer::Form::Unknown);
    break;
  case Alloc:
    allocate(Subject);
    break;
  case Free:
    if (const Datum Pointer = evaluate(Operands[0]); Pointer.isPointer() && !Pointer.Target->Text)
      Memory.edit(Pointer)->Freed = true;
    break;
  case Opaque:
    opaque(Subject);
    break;
  case Input:
    Memory.store(evaluate(Operands[0]), Subject.Ty, {});
    break;
  default:
    giveUp();
  }
}

void Interpreter::allocate(const ir::Stmt &Subject) {
  const auto AddressSpace = static_cast<ir::Space>(Subject.Number);
  Memory.GaveUp |= AddressSpace != ir::Space::Unknown && AddressSpace != ir::Space::Host;
  const Datum Bytes = evaluate(Subject.Operands[0]);
  Datum Made = Subject.Operands.size() > 1 ? evaluate(Subject.Operands[1]) : Datum::integer(0);
  if (Made.isNull())
    Made = Memory.allocate(0, Here);
  if (Block::Changes *State = Memory.edit(Made))
    State->AllocatedBytes = Bytes.isInteger() ? Bytes.Number : -1;
  if (Subject.Result >= 0)
    setLocal(Subject.Result, Made);
}

void Interpreter::opaque(const ir::Stmt &Subject) {
  using enum ir::Obstacle;
  Memory.GaveUp |= Subject.has(ir::Stmt::Unbounded) ||
                   !llvm::is_contained({InputOutput, HostLibrary, Communication, LinkedData},
                                       static_cast<ir::Obstacle>(Subject.Number));
  for (const auto &[Index, Operand] : llvm::enumerate(Subject.Operands)) {
    const Datum Argument = evaluate(Operand);
    const bool IsRead =
        Index < std::numeric_limits<uint64_t>::digits && Subject.ReadOnly >> Index & 1;
    if (!IsRead && Operand.Ty.isPointer() && !Argument.isInteger())
      Memory.forget(Argument);
  }
}

Outcome Interpreter::branch(const ir::Stmt &Subject) {
  const std::optional<bool> Holds = truthOf(evaluate(Subject.Operands[0]));
  if (Holds || Subject.has(ir::Stmt::OnlyIfKnown))
    return run(Holds.value_or(false) ? Subject.Body : Subject.Other);

  auto Take = [&](const ir::Stmts &Body) {
    const llvm::SaveAndRestore Undecided(InUndecidedArm, true);
    Memory.beginArm();
    const Outcome Left = run(Body);
    return std::pair(Left, Memory.endArm());
  };
  auto [AfterThen, Then] = Take(Subject.Body);
  auto [AfterElse, Else] = Take(Subject.Other);
  // As in the evaluator, an error exit is taken never to happen.
  if (AfterThen.Kind == Outcome::Form::Aborts || AfterElse.Kind == Outcome::Form::Aborts) {
    const bool KeepsThen = AfterElse.Kind == Outcome::Form::Aborts;
    Memory.apply(KeepsThen ? Then : Else);
    return Memory.GaveUp ? giveUp() : KeepsThen ? AfterThen : AfterElse;
  }
  Memory.join(Then, Else);
  return AfterThen == AfterElse ? AfterThen : giveUp();
}

Outcome Interpreter::loop(const ir::Stmt &Subject) {
  const llvm::SaveAndRestore Depth(OpenLoops, OpenLoops + 1);
  const uint64_t TextsBefore = TextsRead;
  Computes |= Subject.has(ir::Stmt::DeclaredParallel);
  for (unsigned Trip = 0;; ++Trip) {
    if (Trip > 0 || !Subject.has(ir::Stmt::TestLast)) {
      const llvm::SaveAndRestore InTest(InOutermostTest, OpenLoops == 1);
      if (const Outcome Left = run(Subject.Other); !Left.falls())
        return Left;
      const std::optional<bool> Holds = truthOf(evaluate(Subject.Operands[0]));
      if (!Holds || ++Memory.Steps > MaxInterpretedSteps)
        return giveUp();
      if (!*Holds)
        return {};
    }
    Computes |= Trip > MaxTripsWithoutText && TextsRead == TextsBefore;
    if (const Outcome Left = run(Subject.Body); !Left.falls())
      return Left;
  }
}

const program::Definition *Interpreter::calleeOf(const ir::Stmt &Subject,
                                                 llvm::ArrayRef<Datum> Arguments) {
  const ir::Value &Callee = Subject.Operands[0];
  const ir::Unit &From = *Calls.back().Running->Owner;
  const bool IsVirtual =
      Subject.has(ir::Stmt::Virtual) && std::cmp_less(Subject.Number, Arguments.size());
  if (!IsVirtual && Callee.Kind == ir::ValueKind::Function)
    return Walk.Linked.function(Callee.Text, From);
  const Datum Pointer = IsVirtual ? Memory.load(Arguments[Subject.Number], ir::PointerType, "class")
                                  : evaluate(Callee);
  const MemoryObject *Named = Pointer.isPointer() ? Pointer.Target->Outer : nullptr;
  if (!Named || !Named->NamedIn)
    return nullptr;
  return IsVirtual ? Walk.Linked.function(Walk.Linked.overrider(Named->Key, Callee.Text), From)
                   : Walk.Linked.function(Named->Key, *Named->NamedIn);
}

Outcome Interpreter::call(const ir::Stmt &Subject) {
  const auto Arguments = evaluate(llvm::ArrayRef(Subject.Operands).drop_front());
  const program::Definition *Callee = calleeOf(Subject, Arguments);
  // A tree's fingerprint covers only the functions that the evaluator could inline.
  if (!Callee || Calls.size() > MaxCallDepth || !Walk.Calls.isCovered(*Callee))
    return giveUp();
  const ir::Function &Code = *Callee->Code;
  Calls.push_back({Callee, std::vector<std::optional<Datum>>(Code.Locals.size())});
  for (const auto &[Index, Argument] :
       llvm::enumerate(llvm::ArrayRef(Arguments).take_front(Code.Parameters)))
    setLocal(static_cast<int64_t>(Index), Argument);
  const Outcome Left = run(Code.Body);
  Datum Returned = Code.Result < 0 ? Datum() : local(Code.Result);
  if (Code.Result >= 0 && !variable(Code.Result).Register)
    Returned = Memory.load(Returned, variable(Code.Result).Ty);
  Calls.pop_back();
  if (Subject.Result >= 0)
    setLocal(Subject.Result, Returned);
  return Left.Kind == Outcome::Form::Exits ? giveUp() : Left;
}

Outcome Interpreter::routine(const ir::Stmt &Subject) {
  const auto Arguments = evaluate(Subject.Operands);
  Library Called(Walk, Memory, Subject, Arguments, Here);
  const std::optional<Datum> Result = Called.compute();
  if (Result) {
    ++TextsRead;
    Parses |= Called.takesInput() || (!InOutermostTest && Called.parses());
  } else {
    Called.loseStream();
  }
  if (Subject.Result >= 0)
    setLocal(Subject.Result, Result ? *Result : Memory.import(Walk.StartUp.resultOf(Subject)));
  return run(Result ? Subject.Body : Subject.Other);
}

} // namespace offload::evaluate::startup
