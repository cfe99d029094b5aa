// Walking a loop's body until what it carries is known, and going on after it.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/evaluate/walk/LoopWalk.h"
#include "analyzer/ir/Build.h"
#include "analyzer/ir/Walk.h"

namespace offload::evaluate {

using Kind = ir::StmtKind;

/// Whether \p Subject is a callee's loop around other loops, which the bound sizes give one trip.
static bool wrapsOnce(Evaluator &Walk, const ir::Stmt &Subject) {
  const ir::Value &Test = Subject.Operands[0];
  if (!Walk.guessesCounts() || Walk.Frames.size() == 1 || Walk.Result.Root->ReachesDevice ||
      Subject.Kind != Kind::Loop || Subject.has(ir::Stmt::TestLast) ||
      Subject.has(ir::Stmt::DeclaredParallel) || !Subject.Other.empty() ||
      (Test.Operator != ir::Op::Less && Test.Operator != ir::Op::LessEqual))
    return false;
  ir::Block Dropped;
  const llvm::SaveAndRestore Out(Walk.Out, &Dropped);
  const Expr First = Walk.Values.evaluate(Test.Operands[0]).Sym;
  const Expr Span = Walk.Values.evaluate(Test.Operands[1]).Sym - First;
  if (!First.constant() || Span.loops() ||
      Walk.Tree.Sizes.apply(Span) != (Test.Operator == ir::Op::Less ? 1 : 0))
    return false;
  bool Wraps = false;
  ir::forEachStmt(Subject.Body, [&](const ir::Stmt &Inner) {
    Wraps |= Inner.Kind == Kind::Loop || Inner.Kind == Kind::Call || Inner.Kind == Kind::Alloc;
  });
  return Wraps;
}

/// A loop over one tile or one block is walked as straight code, so that what `tiles[t]` holds is
/// as well known as a variable.
static Flow walkOnlyTrip(Evaluator &Walk, const ir::Stmt &Subject) {
  Flow Falls = Walk.Statements.run(Subject.Body);
  ir::Branch Rest{Falls};
  if (Falls != 0)
    Falls = both(Falls, Walk.into(Rest.Then, Falls, [&]() -> Flow {
      const Expr Again = Walk.Values.evaluate(Subject.Operands[0]).Sym;
      return Walk.Tree.Sizes.apply(Again) == 0 ? 1 : LoopWalk(Walk, Subject).run();
    }));
  if (Rest.Condition == 1)
    llvm::move(Rest.Then, std::back_inserter(*Walk.Out));
  else if (!Rest.Then.empty())
    Walk.emit(std::move(Rest));
  Walk.Interpreted = true;
  return Falls;
}

/// Nothing unless the bound sizes settle every test, and end the loop soon.
static std::optional<Flow> walkTripByTrip(Evaluator &Walk, const ir::Stmt &Subject) {
  auto Test = [&] {
    const Expr Holds = isTrue(Walk.Values.evaluate(Subject.Operands[0]).Sym);
    return Walk.Maths.recompute(Walk.Tree.Sizes.apply(Holds)).smallConstant();
  };
  for (int64_t Trip = 0; Trip <= MaxUnrolledTrips && fitsBudget(*Walk.frame().Running, Walk.Steps);
       ++Trip) {
    if (Trip > 0 || !Subject.has(ir::Stmt::TestLast)) {
      const llvm::SaveAndRestore InTest(Walk.InLoopTest, true);
      if (Walk.Statements.run(Subject.Other) != 1)
        break;
      const auto GoesOn = Test();
      if (!GoesOn)
        break;
      if (*GoesOn == 0)
        return 1;
    }
    // Data may end only the last trip early.
    if (const Flow Falls = Walk.Statements.run(Subject.Body); Falls != 1) {
      ir::Block Dropped;
      const llvm::SaveAndRestore Out(Walk.Out, &Dropped);
      return Falls == 0 || (Subject.Other.empty() && Test() == 0) ? std::optional(Falls)
                                                                  : std::nullopt;
    }
  }
  return std::nullopt;
}

Flow walkLoop(Evaluator &Walk, const ir::Stmt &Subject) {
  Walk.Interpreted = false;
  if (const auto Own = placeOfLoop(Walk.Here);
      Subject.Kind == Kind::Loop && !Walk.InKernel && !Subject.has(ir::Stmt::DeclaredParallel) &&
      Walk.Retry.Unrolled.contains(Own) && !Walk.Retry.NotUnrolled.contains(Own)) {
    const llvm::SaveAndRestore NoTest(Walk.InLoopTest, false);
    if (const std::optional<Flow> Falls = walkTripByTrip(Walk, Subject)) {
      Walk.Interpreted = true;
      return *Falls;
    }
    Walk.Retry.NotUnrolled.insert(Own);
  }
  // A grid has all three dimensions, of which a program may use fewer.
  if (Subject.Kind == Kind::ParallelFor && Subject.Body.size() == 1 &&
      Subject.Body.front().Kind == Kind::ParallelFor)
    if (const Value Begin = Walk.Values.evaluate(Subject.Operands[0]);
        Walk.Values.evaluate(Subject.Operands[1]).Sym - Begin.Sym == 1) {
      Walk.Variables.setLocal(Subject.Number, Begin);
      return Walk.Statements.run(Subject.Body);
    }
  if (Walk.Mem.Open.size() < MaxLoopDepth &&
      Walk.Steps < (Walk.frame().Running->HasFlopsInLoops ? MaxStepsForHotCode + MaxSteps
                                                          : MaxStepsWithRetries)) {
    const llvm::SaveAndRestore NoTest(Walk.InLoopTest, false);
    if (wrapsOnce(Walk, Subject))
      return walkOnlyTrip(Walk, Subject);
    Flow Falls = LoopWalk(Walk, Subject).run();
    Walk.Interpreted = false;
    return Falls;
  }
  Walk.Unseen.notFollowed(
      Subject, ir::Obstacle::Limit, "has a loop past the limit for nesting or size",
      Walk.Unseen.localsInReachOf(Subject), Walk.frame().Running->ReachesDevice);
  return 1;
}

LoopWalk::LoopWalk(Evaluator &Walk, const ir::Stmt &Subject)
    : Walk(Walk), Mem(Walk.Mem), Subject(Subject), Outer(Walk.Loops.Innermost),
      Space{.Depth = static_cast<unsigned>(Mem.Open.size()), .Known = Walk.facts()} {
  Space.Trip =
      Expr(Walk.Names.make(Symbol::Role::Counter, "trip", loopBit(Space.Depth), Walk.Here));
  Made.Depth = Space.Depth;
  Made.Threads = Walk.Queues.threadsOf(Subject);
  Made.DeclaredParallel =
      Subject.Kind == Kind::ParallelFor || Subject.has(ir::Stmt::DeclaredParallel);
}

Expr LoopWalk::run() {
  evaluateShape();
  seed();
  if (Outer)
    Outer->HoldsLoops = true;
  for (bool Settled = false; !Settled;) {
    const uint64_t Before = Walk.Steps;
    walkBody();
    Settled = settle();
    countSparedWalks(Walk.Steps - Before, Settled);
  }
  solveLoop();
  if (Walk.Sites)
    Walk.Sites->noteSolved(RecordedBody, Solved);
  return leaveLoop();
}

/// The limits also bound what is later done with the tree, and that grows with the depth of a
/// tangled nest much as these walks would. So each counts as if it had been made.
void LoopWalk::countSparedWalks(uint64_t Steps, bool IsLast) {
  const uint64_t Inside = std::exchange(PutOffInside, 0), Again = Steps - Inside;
  const uint64_t Own = PutsOff ? Again : 0;
  Walk.Steps += Own + (SparesPointers && IsLast ? Again : 0);
  if (Outer)
    Outer->PutOffInside += Inside + Own;
}

/// The range of a parallel loop, and the groups that the program prescribes.
void LoopWalk::evaluateShape() {
  if (Subject.Kind == Kind::ParallelFor) {
    Made.Counter =
        Expr(Walk.Names.make(Symbol::Role::Counter, "index", loopBit(Space.Depth), Walk.Here));
    Made.Begin = Walk.Values.evaluate(Subject.Operands[0]).Sym;
    Made.End = Walk.Values.evaluate(Subject.Operands[1]).Sym;
    if (Subject.Operands.size() > 2)
      Made.GroupSize = Walk.Values.evaluate(Subject.Operands[2]).Sym;
  } else if (Subject.Operands.size() > 2) {
    auto Prescribed = [&](const ir::Value &Count) {
      const Expr Given = Walk.Values.evaluate(Count).Sym;
      return Given == 0 ? std::nullopt : std::optional(Given);
    };
    Made.GroupSize = Prescribed(Subject.Operands[1]);
    Made.Groups = Prescribed(Subject.Operands[2]);
  }
}

/// Starts with the variables that the loop assigns by name, and those that earlier walks found.
void LoopWalk::seed() {
  if (Mem.Open.empty()) {
    Walk.Loops.ChangedInNest.clear();
    Walk.Loops.LostInNest.clear();
  }
  for (const auto &[At, Ty] : Walk.Loops.ChangedInNest[&Subject])
    carry(At, Ty);
  auto [Known, IsNew] = Walk.Loops.ChangedByLoop.try_emplace(&Subject);
  if (IsNew) {
    std::set<int64_t> Assigned, Declared;
    for (const ir::Stmts *Part : {&Subject.Other, &Subject.Body})
      ir::forEachStmt(*Part, [&](const ir::Stmt &Statement) {
        if (Statement.Kind == Kind::Declare)
          Declared.insert(Statement.Number);
        else if (Statement.Kind == Kind::Assign &&
                 Statement.Operands[0].Kind == ir::ValueKind::Local)
          Assigned.insert(Statement.Operands[0].Number);
      });
    for (const int64_t Local : Assigned)
      if (!Declared.contains(Local) && !Walk.variable(Local).Register &&
          Walk.variable(Local).Ty.Bytes)
        Known->second.push_back({Local, 0, {}, Walk.variable(Local).Ty, nullptr});
  }
  for (const LoopMemo::Changing &Changing : Known->second)
    if (auto At = Walk.Objects.only(Walk.Variables.local(Changing.Local)))
      carry({At->Object, {}, Changing.Offset, Changing.Slot, Changing.Path}, Changing.Ty);
}

bool LoopWalk::carry(const Place &At, ir::Type Ty) {
  auto [Entry, IsNew] = Scalars.try_emplace(keyOf(At), Carried{At, Ty});
  if (!IsNew)
    return false;
  Carried &Scalar = Entry->second;
  if (At.inArray() && !At.Object->Quiet) {
    Scalar.Kind = Carried::Form::Element;
    return true;
  }
  Scalar.First = Mem.peek(At, Ty);
  Scalar.Head =
      Walk.Names.data(spell(At), loopsToHere(), Walk.Here, Ty.isPointer() ? ir::Type() : Ty);
  Scalar.Start = Ty.isPointer() ? Scalar.First.Sym + Scalar.Head : Scalar.Head;
  if (Walk.guessesCounts() && Ty.isInteger())
    Walk.Likely.noteStart(Scalar.Head, Scalar.First.Sym);
  if (Ty.isPointer() && Walk.Loops.LostInNest.contains(keyOfPointer(At))) {
    lose(Scalar);
    Scalar.LeftAt = Scalar.Start;
    SparesPointers = true;
  }
  return true;
}

void LoopWalk::install(Carried &Scalar) {
  MemoryObject &Object = *Scalar.At.Object;
  const int64_t Offset = std::get<1>(keyOf(Scalar.At));
  if (Scalar.Kind == Carried::Form::Element) {
    Mem.forget(Object, Offset, Offset + Scalar.Ty.Bytes, AllClasses);
    return;
  }
  // It keeps its times, so that reading it still counts as a read from before the loop.
  const Cell *Before = Mem.contents(Object).find(Offset, Scalar.At.Slot);
  Cell Start =
      Before ? *Before : Cell{Offset, Scalar.At.Slot, Scalar.Ty.Bytes, Scalar.Ty, Scalar.At.Path};
  Start.Holds = {Scalar.Start, Scalar.Kind == Carried::Form::Lost ? nullptr : Scalar.First.Path};
  Mem.put(Object, std::move(Start));
}

void LoopWalk::walkBody() {
  const size_t Outside = Mem.mark(), FirstExit = Walk.Exits.size();
  const llvm::SaveAndRestore Innermost(Walk.Loops.Innermost, this);
  ++Walks;
  IsDraft = false;
  Mem.Open.push_back({.Entry = Mem.tick()});
  for (auto &[Key, Scalar] : Scalars)
    install(Scalar);
  Walk.LoopMarks.push_back(Outside);
  if (Walk.Sites)
    Walk.Sites->enterBody();
  Made.Body.clear();
  Test = Again = 1;

  auto EvaluateTest = [&] {
    const llvm::SaveAndRestore InTest(Walk.InLoopTest, true);
    const Expr Reached = Walk.Statements.run(Subject.Other);
    return both(Reached, Walk.Values.evaluate(Subject.Operands[0]).Sym);
  };
  const Expr Falls = Walk.into(Made.Body, 1, [&]() -> Expr {
    if (Subject.Kind == Kind::ParallelFor)
      Walk.Variables.setLocal(Subject.Number, {Made.Counter});
    else if (!Subject.has(ir::Stmt::TestLast))
      Test = EvaluateTest();
    Expr Ends = Walk.Statements.run(Subject.Body);
    if (Subject.has(ir::Stmt::TestLast) && Ends != 0) {
      ir::Branch Rest{Ends};
      Walk.into(Ends == 1 ? Made.Body : Rest.Then, Ends, [&] { return Again = EvaluateTest(); });
      if (!Rest.Then.empty())
        Walk.emit(std::move(Rest));
    }
    return Ends;
  });
  ReachesEnd = Falls != 0;
  Again = both(Falls, Again);

  AtEnd = Mem.since(Outside);
  Recurrences.clear();
  for (auto &[Key, Scalar] : Scalars) {
    if (ReachesEnd && Scalar.LeftAt)
      Scalar.LeftAt = Mem.peek(Scalar.At, Scalar.Ty).Sym;
    const bool Varies = ReachesEnd && Scalar.Kind == Carried::Form::Placeholder;
    Recurrences.push_back({Scalar.Start, Scalar.First.Sym,
                           Varies ? Mem.peek(Scalar.At, Scalar.Ty).Sym : Scalar.Start});
  }
  if (Walk.Sites)
    RecordedBody = Walk.Sites->leaveBody();
  Seen = std::move(Mem.Open.back());
  Mem.Open.pop_back();
  Walk.LoopMarks.pop_back();
  Mem.rewind(Outside);
  Exits.assign(std::move_iterator(Walk.Exits.begin() + static_cast<ptrdiff_t>(FirstExit)),
               std::move_iterator(Walk.Exits.end()));
  Walk.Exits.resize(FirstExit);
}

static bool changedSince(const Backing *Layer, Time Entry, int64_t Offset, ir::Type Ty) {
  for (; Layer && Layer->Made > Entry; Layer = Layer->Under.get()) {
    if (Layer->Kind == BackingKind::Choice
            ? changedSince(Layer->Then.get(), Entry, Offset, Ty)
            : Layer->Begin < Offset + Ty.Bytes && Offset < Layer->End &&
                  (Layer->Classes & classesOf(Ty)))
      return true;
  }
  return false;
}

/// Whether what was found about \p At still holds when the outermost loop is walked again.
bool LoopWalk::outlastsNest(const Place &At) const {
  return !Mem.Open.empty() && At.Object->Born < Mem.Open.front().Entry;
}

void LoopWalk::tellOuterLoops(const OpenLoop::Read &Read, bool IsLost) const {
  // One draft finds the scalars, and a second the pointers that are lost.
  constexpr unsigned MostDrafts = 2;
  for (LoopWalk *Around = Outer; Around && Read.Since < Mem.Open[Around->Space.Depth].Entry;
       Around = Around->Outer) {
    const auto *Known = Around->Scalars.find(keyOf(Read.At));
    const bool IsNews = Known == Around->Scalars.end() ||
                        (IsLost && Known->second.Kind == Carried::Form::Placeholder);
    Around->IsDraft |= IsNews && Around->Walks <= MostDrafts;
  }
}

/// Whether the last walk stands. If not, what it has found is ready for the next.
bool LoopWalk::settle() {
  for (const auto &[Key, Scalar] : Scalars)
    if (Scalar.LeftAt)
      noteLeadsTo(Scalar, *Scalar.LeftAt);
  const std::vector<OpenLoop::Read> More = findMoreCarried();
  const bool MayPutOff = HoldsLoops && llvm::all_of(More, [&](const OpenLoop::Read &Read) {
                           return outlastsNest(Read.At);
                         });
  if (More.empty() && reformPointers(MayPutOff))
    return false;
  if (MayPutOff && isInDraft()) {
    PutsOff = !More.empty();
    return true;
  }
  for (const OpenLoop::Read &Read : More)
    carry(Read.At, Read.Ty);
  return More.empty() && !IsDraft;
}

/// Notes each of them for later walks of this loop.
std::vector<OpenLoop::Read> LoopWalk::findMoreCarried() {
  std::vector<OpenLoop::Read> Found;
  for (const auto &[Key, Read] : Seen.Exposed) {
    const auto &[Id, Offset, Slot] = Key;
    const Contents *Changed = AtEnd.find(Id);
    if (!ReachesEnd || !Changed || Scalars.contains(Key))
      continue;
    const Cell *Own = Changed->find(Offset, Slot);
    const bool Overwritten = llvm::any_of(Changed->Cells, [&](const Cell &Cell) {
      return Cell.Last > Seen.Entry && !Cell.isRecord() && Cell.meets(Offset, Slot, Read.Ty.Bytes);
    });
    if (!Overwritten && (Own || !changedSince(Changed->Base.get(), Seen.Entry, Offset, Read.Ty)))
      continue;
    Found.push_back(Read);
    // A pointer that a trip sets to new memory cannot stay in its object, nor take turns.
    auto IsNew = [&](const Target &Pointee) { return Pointee.At.Object->Born > Seen.Entry; };
    if (Own && Read.Ty.isPointer() && !Read.At.inArray() &&
        llvm::any_of(Walk.Objects.targets(Own->Holds), IsNew)) {
      Walk.Loops.LostInNest.insert(keyOfPointer(Read.At));
      SparesPointers = true;
    }
    if (outlastsNest(Read.At)) {
      Walk.Loops.ChangedInNest[&Subject].emplace_back(Read.At, Read.Ty);
      tellOuterLoops(Read, /*IsLost=*/false);
    }
    for (const auto &[Local, Address] : llvm::enumerate(Walk.frame().Locals))
      if (Address && Address->Sym == Read.At.Object->address() &&
          !Walk.variable(static_cast<int64_t>(Local)).Register)
        Walk.Loops.ChangedByLoop[&Subject].push_back(
            {static_cast<int64_t>(Local), Offset, Slot, Read.Ty, Read.At.Path});
  }
  return Found;
}

/// The same in each walk of this loop by the same calls, although a local is then a new object.
uint64_t LoopWalk::keyOfPointer(const Place &At) const {
  return llvm::hash_combine(Walk.frame().Calls, &Subject, spell(At), At.Offset.hash());
}

void LoopWalk::lose(Carried &Pointer) {
  Pointer.Kind = Carried::Form::Lost;
  MemoryObject &Anywhere =
      Mem.foreign(spell(Pointer.At), MemoryObject::Spelled::Pointee, loopsToHere());
  Pointer.Start = Anywhere.address();
  Anywhere.IsStray = true;
  for (const auto &[Linked, Writable] :
       Walk.Unseen.reachable(Value{Pointer.First.Sym}, /*ReadOnly=*/0, /*Deep=*/true))
    Anywhere.Aliases.insert({Linked, 0});
  noteLeadsTo(Pointer, Pointer.First.Sym);
}

void LoopWalk::noteLeadsTo(const Carried &Lost, const Expr &Target) {
  Walk.Shared.noteSame(Walk.Objects[Lost.Start.symbol()->Code], {Target});
  if (Walk.Proof)
    Walk.Proof->expose(Target);
}

/// A placeholder stands for a pointer that moves within its object. Gives those that do not another
/// form, unless a draft can leave that to the next walk.
bool LoopWalk::reformPointers(bool MayPutOff) {
  bool Found = false;
  for (const auto &[Index, Entry] : llvm::enumerate(Scalars)) {
    auto &[Key, Scalar] = Entry;
    const Recurrence &Own = Recurrences[Index];
    if (Scalar.Kind != Carried::Form::Placeholder || !Scalar.Ty.isPointer() ||
        !(Own.Next - Own.Head).hasAddress() || !Seen.Exposed.contains(Key))
      continue;
    if (auto Cycle = cycleOf(Index, Recurrences); !Cycle.empty()) {
      Scalar.Kind = Carried::Form::InTurn;
      Scalar.Start =
          inTurn(llvm::map_to_vector(Cycle, [&](size_t Other) { return Recurrences[Other].First; }),
                 Space.Trip);
      Found = true;
      continue;
    }
    Walk.Loops.LostInNest.insert(keyOfPointer(Scalar.At));
    if (outlastsNest(Scalar.At))
      tellOuterLoops(Seen.Exposed.find(Key)->second, /*IsLost=*/true);
    if (MayPutOff && isInDraft()) {
      SparesPointers = true;
      continue;
    }
    lose(Scalar);
    noteLeadsTo(Scalar, Own.Next);
    Found = true;
  }
  return Found;
}

/// Memory that is reached through a pointer that goes from object to object is a linked structure.
void LoopWalk::markLostPointers() {
  for (const auto &[Key, Scalar] : Scalars) {
    if (Scalar.Kind != Carried::Form::Lost)
      continue;
    if (auto Pointee = Walk.Objects.only({Scalar.Start}); Pointee && Pointee->Object->Touched)
      Made.Body.push_back(
          {Seen.Exposed.lookup(Key).Where,
           ir::Opaque{.Kind = ir::Obstacle::LinkedData,
                      .Reason = "follows '" + spell(Scalar.At) + "' to other memory on each trip",
                      .Unbounded = true}});
  }
}

/// What this loop used from before the trip of the loop around, that one has used too.
void LoopWalk::passUsesOutward(Rewriter &Replace) {
  if (Mem.Open.empty())
    return;
  OpenLoop &Outer = Mem.Open.back();
  for (const auto &[Key, Read] : Seen.Exposed)
    if (Read.Since < Outer.Entry && Read.At.Object->Born < Outer.Entry)
      Outer.Exposed.try_emplace(Key, Read);
  for (const Expr &Use : Seen.HiddenUses)
    Outer.HiddenUses.push_back(Replace(Use));
}

Expr LoopWalk::leaveLoop() {
  const std::vector<Written> Cells = writtenCells();
  classify(Cells);
  classifyRecords(Cells);
  markLostPointers();
  Rewriter Replace = replacer();
  if (!isInDraft() || !HoldsLoops) // What an innermost loop stores can steer even a draft.
    ir::rewriteExprs(Made.Body, Replace);
  for (ir::CarriedScalar &Scalar : Made.Carried)
    Scalar.Next = Replace(Scalar.Next);
  passUsesOutward(Replace);

  const Expr Trips = max(Made.End - Made.Begin, 0);
  const bool RunsAllTrips = !Made.StopsEarly && Exits.empty();
  const size_t Position = Walk.Out->size();
  Walk.emit(ir::Sync{}); // Holds the loop's place while the effects of its last test follow.
  forgetWrittenMemory();
  // The test runs once more than the body, unless the loop is left early.
  auto RunToEnd = [&]() -> Expr {
    storeResults(Cells, Trips, Replace, /*RanToEnd=*/true);
    if (Subject.Kind == Kind::Loop && !Subject.has(ir::Stmt::TestLast)) {
      const llvm::SaveAndRestore InTest(Walk.InLoopTest, true);
      Walk.Statements.run(Subject.Other);
      Walk.Values.evaluate(Subject.Operands[0]);
    }
    return 1;
  };
  if (RunsAllTrips) {
    keepCleared();
    RunToEnd();
  } else {
    const size_t Before = Mem.mark();
    Walk.Statements.fork(isTrue(Walk.Names.data("last test", Mem.loops())), RunToEnd,
                         [] { return Expr(1); });
    Mem.rewind(Before);
    storeResults(Cells, Trips, Replace, /*RanToEnd=*/false);
  }
  recordLiveness();
  // Its values have a closed form, but a container grows one element after another.
  for (auto [Written, Scalar] : llvm::zip(Cells, Made.Carried))
    if (Written.Last.Slot == "size()" && Scalar.Kind == ir::CarriedKind::Induction)
      Scalar.Kind = ir::CarriedKind::Recurrence;
  (*Walk.Out)[Position].Data = std::move(Made);
  return raiseExits();
}

/// Exits to blocks further out than the loop's own go on from after it, for reasons unknown.
Expr LoopWalk::raiseExits() {
  const bool HasOwnLabel = !Walk.Labels.empty() && Walk.Labels.back().Last == &Subject;
  llvm::MapVector<size_t, Location> Outward;
  bool Ends = Test != 1 || Subject.Kind == Kind::ParallelFor || Subject.has(ir::Stmt::TestLast);
  for (const Exit &Exit : Exits) {
    if (HasOwnLabel && Exit.To == Walk.Labels.size() - 1)
      Ends = true;
    else
      Outward.try_emplace(Exit.To == Exit::Halt ? Walk.Labels.size() : Exit.To, Exit.Where);
  }
  Expr Falls = 1;
  for (const auto &[To, Where] : Outward) {
    const llvm::SaveAndRestore Place(Walk.Here, Where);
    const Expr Taken = !Ends && To == Outward.back().first
                           ? 1
                           : isTrue(Walk.Names.data("exit", Mem.loops(), Where));
    Walk.into(*Walk.Out, both(Falls, Taken),
              [&] { return Walk.Statements.leave(To == Walk.Labels.size() ? Exit::Halt : To); });
    Falls = both(Falls, negation(Taken));
  }
  return Falls;
}

} // namespace offload::evaluate
