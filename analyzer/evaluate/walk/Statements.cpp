#include "analyzer/evaluate/Bounded.h"
#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/ir/OpenTest.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using Kind = ir::StmtKind;

/// A test that was computed in more steps than this is left as a branch, whatever its sizes.
static constexpr unsigned MaxDecidedHeight = 16;
/// What an inlined statement counts for in the tree of a function that main calls.
static constexpr uint64_t WeightOfSecondaryStep = 4;

namespace {

/// The conjunctions of lists that start alike, as the guards of a block's exits do.
class Conjunctions {
public:
  Expr of(llvm::ArrayRef<Expr> Conditions) {
    const size_t Shared = std::ranges::mismatch(Last, Conditions).in1 - Last.begin();
    Prefixes.truncate(Shared + 1);
    for (const Expr &Next : Conditions.drop_front(Shared))
      Prefixes.push_back(both(Prefixes.back(), Next));
    Last = Conditions;
    return Prefixes.back();
  }

private:
  llvm::ArrayRef<Expr> Last;
  llvm::SmallVector<Expr, 8> Prefixes{Expr(1)}; ///< Of each length.
};

} // namespace

Flow StatementWalk::run(llvm::ArrayRef<ir::Stmt> Body) {
  while (!Body.empty()) {
    Flow Falls = bounded(run(Body.consume_front()), ir::BoolType, Names);
    if (Falls == 1)
      continue;
    if (Falls == 0 || Body.empty())
      return Falls;
    ir::Branch Rest{Falls};
    const Location Left = Walk.Exits.empty() ? Walk.Here : Walk.Exits.back().Where;
    const Flow Further = Walk.into(Rest.Then, Falls, [&] { return run(Body); });
    if (!Rest.Then.empty())
      Walk.emitAt(Left, std::move(Rest));
    return both(Falls, Further);
  }
  return 1;
}

Flow StatementWalk::run(const ir::Stmt &Subject) {
  // Main's tree follows the same calls with more knowledge, so the others get a smaller budget.
  const bool IsSecondary = Walk.Frames.size() > 1 && !Tree.IsMain && !Walk.Sites &&
                           Linked.hasMain() && !Walk.Result.Root->ReachesDevice;
  Walk.Steps += IsSecondary ? WeightOfSecondaryStep : 1;
  const llvm::SaveAndRestore Place(Walk.Here, Walk.where(Subject.Where));
  if (!Walk.Sites)
    return dispatch(Subject);
  const llvm::SaveAndRestore Site(Walk.Site);
  Walk.Sites->begin(Subject);
  Flow Falls = dispatch(Subject);
  Walk.Sites->end(Subject);
  return Falls;
}

Flow StatementWalk::dispatch(const ir::Stmt &Subject) {
  switch (Subject.Kind) {
  case Kind::Call:
    return Walk.Calls.call(Subject);
  case Kind::If:
    return ifStatement(Subject);
  case Kind::Loop:
  case Kind::ParallelFor:
    return Walk.StartUp.loop(Subject, [&] { return walkLoop(Walk, Subject); });
  case Kind::Block:
    if (Walk.Proof && Subject.has(ir::Stmt::Try))
      return Walk.Proof->tryBlock(Subject);
    return Subject.has(ir::Stmt::Team) ? Walk.Queues.team([&] { return block(Subject); })
                                       : block(Subject);
  case Kind::Region:
    return region(Subject);
  case Kind::Exit:
    return exit(Subject.Number);
  case Kind::Abort:
    Walk.Unseen.obstructRegions(static_cast<ir::Obstacle>(Subject.Number),
                                Subject.Number == static_cast<int64_t>(ir::Obstacle::Throw)
                                    ? "throws an exception"
                                    : "ends the program on an error");
    return 0;
  case Kind::Declare:
    Walk.Variables.declare(Subject.Number, Walk.Values.evaluate(Subject.Operands[0]).Sym);
    break;
  case Kind::Assign:
    Walk.Accesses.assign(Subject);
    break;
  case Kind::Evaluate:
    Walk.Values.evaluate(Subject.Operands[0]);
    break;
  case Kind::Copy:
    Walk.Intrinsics.copy(Subject);
    break;
  case Kind::Fill:
    Walk.Intrinsics.fill(Subject);
    break;
  case Kind::Alloc:
    Walk.Intrinsics.allocate(Subject);
    break;
  case Kind::Free:
    Walk.Intrinsics.release(Subject);
    break;
  case Kind::Map:
    Walk.Intrinsics.map(Subject);
    break;
  case Kind::Sync:
    Walk.emit(ir::Sync{static_cast<ir::SyncScope>(Subject.Number)});
    break;
  case Kind::Enqueue:
    return Walk.Queues.enqueue(Subject);
  case Kind::NewQueue:
    Walk.Queues.newQueue(Subject);
    break;
  case Kind::Wait:
    Walk.Queues.wait(Subject);
    break;
  case Kind::Prefetch:
    Walk.Queues.prefetch(Subject);
    break;
  case Kind::Opaque:
    Walk.Unseen.opaque(
        {.Kind = static_cast<ir::Obstacle>(Subject.Number),
         .Reason = Subject.Text.str(),
         .Unbounded = Subject.has(ir::Stmt::Unbounded),
         .HidesDevice =
             !Walk.InKernel && Subject.Number == static_cast<int64_t>(ir::Obstacle::IndirectCall)},
        llvm::map_to_vector(
            Subject.Operands,
            [&](const ir::Value &Operand) { return Walk.Values.evaluate(Operand); }),
        Subject.ReadOnly);
    if (Subject.has(ir::Stmt::Unbounded) &&
        Subject.Number == static_cast<int64_t>(ir::Obstacle::IndirectCall))
      Walk.Unseen.forgetWhatIsKept();
    break;
  case Kind::Input:
    Walk.Intrinsics.input(Walk.Values.evaluate(Subject.Operands[0]), Subject.Ty);
    break;
  case Kind::TextCall:
    return Walk.StartUp.routine(Subject);
  }
  return 1;
}

/// Sizes with values settle a statement's test. A test of what only a run would tell is about data,
/// even though that value could be named as a size.
Expr StatementWalk::decide(const Expr &Condition) {
  if (Condition.constant())
    return Condition;
  if (Condition.is(ExprKind::And) || Condition.is(ExprKind::Or))
    return Condition.withOperands(
        llvm::map_to_vector(Condition.operands(), [&](const Expr &Part) { return decide(Part); }));
  if (Condition.loops() || Condition.height() > MaxDecidedHeight)
    return Condition;
  Expr Known = Tree.Sizes.apply(Condition);
  if (Walk.guessesCounts() && Known.hasData()) // Such as a test of (double)nx / ny.
    if (const Expr Computed = Maths.recompute(Known); Computed.constant())
      Known = Computed;
  // The root's own branches stay, so that the regions in either arm are reported.
  if (Known.constant())
    return Walk.Frames.size() > 1 || Tree.IsMain ? Known : Condition;
  if (Known.hasData() ||
      llvm::none_of(sizesIn(Known), [&](const Expr &Size) { return Names.isExternal(Size); }) ||
      !Walk.Regions.empty())
    return Condition;
  const bool Inverted = negation(Condition) < Condition;
  const Expr Tested = Names.apply(ir::Op::Math, ir::BoolType,
                                  {Inverted ? negation(Condition) : Condition}, ir::OpenTestName);
  return Inverted ? isZero(Tested) : isTrue(Tested);
}

/// What the answer rests on is assumed, so that a caller which breaks it is not held to this tree.
static bool isKnownToHold(const Expr &Condition, const Prover &Known) {
  if (const Expr Opposite = negation(Condition);
      Opposite.is(ExprKind::NonNegative) &&
      Known.isNonNegative(Opposite.operand(0), /*AtLargeSizes=*/false))
    return false;
  return Known.decide(Condition).value_or(false);
}

Flow StatementWalk::ifStatement(const ir::Stmt &Subject) {
  Expr Condition =
      bounded(isTrue(Walk.Values.evaluate(Subject.Operands[0]).Sym), ir::BoolType, Names);
  if (Subject.has(ir::Stmt::OnlyIfKnown))
    Condition = isKnownToHold(Condition, Walk.facts()) ? 1 : 0;
  if (!Walk.Proof)
    Condition = Walk.StartUp.assumeFilesExist(Condition, Subject);
  // n < 64 ? n : 64 stays a formula.
  if (!Subject.has(ir::Stmt::InExpression) || Walk.StartUp.mentionsCount(Condition))
    Condition = decide(Condition);
  if (llvm::is_contained(Walk.Guards, Condition))
    Condition = 1;
  else if (!Condition.constant() && llvm::is_contained(Walk.Guards, negation(Condition)))
    Condition = 0;
  return fork(Condition, [&] { return run(Subject.Body); }, [&] { return run(Subject.Other); });
}

/// Gives a throw at the end of \p Effects its condition as an argument, in case that never holds.
static void noteWhenThrown(ir::Block &Effects, const Expr &Condition) {
  auto *Thrown = Effects.empty() ? nullptr : Effects.back().as<ir::Opaque>();
  if (Thrown && Thrown->Kind == ir::Obstacle::Throw && Condition.loops() && !Condition.hasData())
    Thrown->Arguments = {Condition};
}

Flow StatementWalk::fork(const Expr &Condition, Arm Then, Arm Else) {
  if (Condition.constant())
    return Condition == 0 ? Else() : Then();

  struct Outcome {
    ir::Block Effects;
    Flow Falls;
    Changes Changed;
    bool IsErrorExit = false;
  };
  const size_t Mark = Mem.mark(), FirstExit = Walk.Exits.size();
  auto Take = [&](const Expr &Guard, Arm Body) {
    Outcome Taken;
    const size_t ExitsBefore = Walk.Exits.size();
    const unsigned LandmarksBefore = Walk.Landmarks;
    Taken.Falls = Walk.into(Taken.Effects, Guard, Body);
    if (Taken.Falls != 0)
      Taken.Changed = Mem.since(Mark);
    else if (Walk.Exits.size() == ExitsBefore && Walk.Landmarks != LandmarksBefore)
      Walk.into(Taken.Effects, Guard, [&] { return leave(Exit::Halt); });
    else
      Taken.IsErrorExit = Walk.Exits.size() == ExitsBefore;
    Mem.rewind(Mark);
    return Taken;
  };
  const Time Forked = Mem.now();
  Outcome First = Take(Condition, Then), Second = Take(negation(Condition), Else);

  // An error exit is taken never to happen, so the other arm is unconditional.
  if (First.IsErrorExit || Second.IsErrorExit) {
    Outcome &Kept = Second.IsErrorExit ? First : Second,
            &Dropped = Second.IsErrorExit ? Second : First;
    noteWhenThrown(Dropped.Effects, Second.IsErrorExit ? negation(Condition) : Condition);
    if (Walk.Proof)
      Walk.emit(ir::Branch{Second.IsErrorExit ? negation(Condition) : Condition,
                           std::move(Dropped.Effects)});
    else if (!Dropped.Effects.empty() && Dropped.Effects.back().as<ir::Opaque>())
      Walk.Out->push_back(std::move(Dropped.Effects.back()));
    llvm::move(Kept.Effects, std::back_inserter(*Walk.Out));
    for (Exit &Exit : llvm::drop_begin(Walk.Exits, FirstExit))
      Exit.Guards[Walk.Guards.size()] = 1;
    Mem.apply(Kept.Changed);
    return Kept.Falls;
  }

  if (First.Falls != 0 && Second.Falls != 0)
    Mem.apply(Mem.merge(Condition, First.Changed, Second.Changed, Walk.joinsMakeSizes(), Forked));
  else
    Mem.apply(First.Falls != 0 ? First.Changed : Second.Changed);
  if (!First.Effects.empty() || !Second.Effects.empty())
    Walk.emit(ir::Branch{Condition, std::move(First.Effects), std::move(Second.Effects)});
  return select(Condition, First.Falls, Second.Falls);
}

Flow StatementWalk::exit(int64_t Number) {
  for (const Label &Open : llvm::reverse(Walk.Labels))
    if (Open.Frame == Walk.Frames.size() && Open.Number == Number)
      return leave(&Open - Walk.Labels.data());
  return leave(Exit::Halt); // Its block lies outside the statements that are walked.
}

Flow StatementWalk::leave(size_t To) {
  const size_t Loop = Walk.LoopMarks.empty() ? 0 : Walk.LoopMarks.back();
  Walk.Exits.push_back(
      {To, Walk.Guards,
       To == Exit::Halt ? Changes() : Mem.since(std::max(Walk.Labels[To].Mark, Loop)), Walk.Here});
  return 0;
}

Flow StatementWalk::block(const ir::Stmt &Subject) {
  const llvm::SaveAndRestore Atomic(Walk.InAtomic, Walk.InAtomic || Subject.has(ir::Stmt::Atomic));
  const size_t Own = Walk.Labels.size(), Mark = Mem.mark(), FirstExit = Walk.Exits.size();
  Walk.Labels.push_back({Subject.Number, Walk.Frames.size(), Mark,
                         Subject.Body.empty() ? nullptr : &Subject.Body.back()});
  const Time Entered = Mem.now();
  Flow Falls = run(Subject.Body);
  Walk.Labels.pop_back();
  auto Inside = llvm::drop_begin(Walk.Exits, FirstExit);
  if (llvm::none_of(Inside, [&](const Exit &Exit) { return Exit.To == Own; }))
    return Falls;

  std::optional<Changes> Joined;
  if (Falls != 0)
    Joined = Mem.since(Mark);
  Mem.rewind(Mark);
  // Ruling out the other exits gives the simplest condition, but is too slow in a long switch.
  constexpr ptrdiff_t FewExits = 8;
  const bool RuleOut =
      llvm::count_if(Inside, [&](const Exit &Exit) { return Exit.To != Own; }) <= FewExits;
  Falls = RuleOut ? 1 : Falls;
  Conjunctions All;
  auto ConditionOf = [&](const Exit &Exit) {
    return All.of(llvm::ArrayRef(Exit.Guards).drop_front(Walk.Guards.size()));
  };
  for (const Exit &Exit : llvm::reverse(Inside)) {
    if (Exit.To != Own) {
      Falls = RuleOut ? both(Falls, negation(ConditionOf(Exit))) : Falls;
      continue;
    }
    const Expr Taken = bounded(ConditionOf(Exit), ir::BoolType, Names);
    Falls = RuleOut ? Falls : either(Falls, Taken);
    Joined = Joined ? Mem.merge(Taken, Exit.Changed, *Joined, Walk.joinsMakeSizes(), Entered)
                    : Exit.Changed;
  }
  Mem.apply(Joined.value_or(Changes()));
  Walk.Exits.erase(std::remove_if(Inside.begin(), Inside.end(),
                                  [&](const Exit &Exit) { return Exit.To == Own; }),
                   Walk.Exits.end());
  return Falls;
}

Flow StatementWalk::region(const ir::Stmt &Subject) {
  if (Walk.InKernel) {
    Walk.Result.InsideKernels.insert(Subject.Mark.get());
    return run(Subject.Body);
  }
  const int64_t BlockElement = Subject.Mark->BlockElement;
  if (BlockElement && Walk.Result.Root->ReachesDevice)
    return run(Subject.Body);
  ir::Region Made{Subject.Mark.get(), isTrue(Walk.Values.evaluate(Subject.Operands[0]).Sym)};
  if (Subject.Operands.size() > 1)
    Made.GroupBytes = Walk.Values.evaluate(Subject.Operands[1]).Sym;
  const llvm::SaveAndRestore Kernel(Walk.InKernel, Made.Mark->Kind == ir::RegionKind::Kernel ||
                                                       Made.OnDevice == 1);
  const size_t Mark = Mem.mark();
  const Time Start = Mem.tick();
  Walk.Regions.push_back(&Made);
  Flow Falls = Walk.Captures.watch(
      Made, Start, [&] { return Walk.into(Made.Body, 1, [&] { return run(Subject.Body); }); });
  Walk.Regions.pop_back();

  if (BlockElement
          ? !Walk.Intrinsics.makeLoop(Made.Body, BlockElement)
          : Made.Mark->Kind == ir::RegionKind::Loop && std::exchange(Walk.Interpreted, false)) {
    llvm::move(Made.Body, std::back_inserter(*Walk.Out));
    return Falls;
  }
  Made.Results = resultsSince(Mark, Start);
  ++Walk.Landmarks;
  Walk.emit(std::move(Made));
  return Falls;
}

std::vector<ir::ScalarResult> StatementWalk::resultsSince(size_t Mark, Time Start) {
  std::vector<ir::ScalarResult> Results;
  for (const auto &[Id, Holds] : Mem.since(Mark)) {
    MemoryObject &Object = Objects[Id];
    if (Object.Born > Start || Object.belongsToModel())
      continue;
    // What a function is handed counts whatever its callers do with it.
    const bool Visible =
        Object.Public->Escapes || (!Walk.Frames.empty() && Object.Born < Walk.frame().Entered &&
                                   Walk.frame().Running->Code->Maker.empty());
    for (Cell Stored : Holds->Cells) {
      const Place At = Stored.placeIn(Object);
      const bool InRecord = llvm::any_of(Holds->Cells, [&](const Cell &Other) {
        return Other.isRecord() && !Stored.isRecord() && Other.Last > Start &&
               Other.overlaps(Stored.Offset, Stored.Offset + 1);
      });
      // The host can move a pointer along by itself.
      if (Stored.Last < Start || (At.inArray() && !Object.Quiet) || InRecord ||
          Stored.Ty.isPointer() || Stored.Slot == "class")
        continue;
      Stored.Livenesses.push_back(Mem.newLiveness(Visible));
      Results.push_back({Object.Public->Name.empty() ? "result" : spell(At), Stored.Bytes, false,
                         Stored.Livenesses.back(), At.pointer()});
      Mem.put(Object, std::move(Stored));
    }
  }
  return Results;
}

} // namespace offload::evaluate
