// What a loop carries from trip to trip, and what it leaves behind.

#include "analyzer/evaluate/Reductions.h"
#include "analyzer/evaluate/walk/LoopWalk.h"

namespace offload::evaluate {

using Class = ir::CarriedScalar::Kind;

/// The scalars; an array's cells are just forgotten.
std::vector<LoopWalk::Written> LoopWalk::writtenCells() const {
  std::vector<Written> Cells;
  llvm::DenseMap<std::pair<CellKey, unsigned>, size_t> Known;
  auto Add = [&](const Changes &State, bool OnExit) {
    for (const auto &[Id, Holds] : State) {
      Thing &In = Walk.Things[Id];
      if (In.Born >= Seen.Entry || In.belongsToModel())
        continue;
      for (const Cell &Each : Holds->Cells) {
        const Written Found{&In, Each, OnExit};
        if (Each.Last < Seen.Entry || (Found.place().inArray() && !In.Quiet))
          continue;
        if (auto [Entry, IsNew] =
                Known.try_emplace({keyOf(Found.place()), Each.isRecord()}, Cells.size());
            IsNew)
          Cells.push_back(Found);
        else
          Cells[Entry->second].Last.inheritFates(Each);
      }
    }
  };
  if (ReachesEnd)
    Add(AtEnd, false);
  for (const Evaluator::Exit &Each : Exits)
    Add(Each.Changed, true);
  // A record's own cell comes first, since storing it forgets those of its members.
  std::ranges::stable_partition(Cells, [](const Written &Each) { return Each.Last.isRecord(); });
  return Cells;
}

void LoopWalk::forgetWrittenMemory() {
  std::function<void(Thing &, const Backing *)> ForgetNew = [&](Thing &In, const Backing *Layer) {
    for (; Layer && Layer->Made > Seen.Entry; Layer = Layer->Under.get()) {
      if (Layer->Is == Backing::Kind::Choice)
        ForgetNew(In, Layer->Then.get());
      else
        Mem.forget(In, Layer->Begin, Layer->End, Layer->Classes);
    }
  };
  auto Forget = [&](const Changes &State) {
    for (const auto &[Id, Holds] : State) {
      Thing &In = Walk.Things[Id];
      if (In.Born > Seen.Entry)
        continue;
      ForgetNew(In, Holds->Base.get());
      for (const Cell &Each : Holds->Cells)
        if (Each.Last > Seen.Entry && !In.Quiet && Place{&In, {}, Each.Offset}.inArray()) {
          Mem.forget(In, Each.Offset, Each.Offset + Each.Bytes, AllClasses);
          Walk.escape(Each.Holds);
        }
      for (const auto &[Index, Version] : llvm::enumerate(Holds->Versions))
        if (Version.Made > Seen.Entry)
          Mem.newVersion(In, 1 << Index);
    }
  };
  Forget(AtEnd);
  for (const Evaluator::Exit &Each : Exits)
    Forget(Each.Changed);
}

/// Whether \p Head goes into another scalar, one that outlasts the trip.
bool LoopWalk::feedsAnother(const Expr &Head, const std::vector<Written> &Cells) const {
  return llvm::any_of(Cells, [&](const Written &Other) {
    const CellKey Key = keyOf(Other.place());
    const auto *Own = Scalars.find(Key);
    const bool IsCarried = Own != Scalars.end();
    const bool Outlasts = Seen.Exposed.contains(Key) || Other.In->Public->Escapes ||
                          (IsCarried && contains(Other.Last.Holds.Is, Own->second.Head));
    return Outlasts && (!IsCarried || Own->second.Head != Head) &&
           contains(Other.Last.Holds.Is, Head);
  });
}

/// A flag that goes from 2 to 1 is a minimum: `|` would leave 3.
static ir::Op reductionOf(const ir::CarriedScalar &Scalar, const Expr &First) {
  const ir::Op Is = Scalar.Of.isPointer() ? ir::Op::None : accumulation(Scalar.Next, Scalar.Head);
  if (Is != ir::Op::BitOr || !First.constant() || First == 0)
    return Is;
  const Expr Setting = flagSetting(Scalar.Next, Scalar.Head).value_or(First);
  if (Setting == First)
    return Is;
  return less(Setting, First) == 1 ? ir::Op::Min : ir::Op::Max;
}

void LoopWalk::classify(const std::vector<Written> &Cells) {
  std::optional<Uses> Used;
  auto HasOtherUse = [&](const Expr &Head) {
    if (!Used) {
      Used.emplace(loopBit(Space.Depth)).add(Made.Body);
      for (const Expr &Use :
           llvm::concat<const Expr>(Seen.HiddenUses, llvm::ArrayRef(Test), llvm::ArrayRef(Again)))
        Used->add(Use);
    }
    return Used->has(Head) || feedsAnother(Head, Cells);
  };

  for (const Written &Each : Cells) {
    const Place At = Each.place();
    ir::CarriedScalar &Scalar = Made.Carried.emplace_back(ir::CarriedScalar{
        .Is =
            Each.Last.Since > Seen.Entry && !Each.OnlyOnExit ? Class::Private : Class::Conditional,
        .Name = Each.In->Public->Name.empty() ? "result" : spell(At),
        .Of = Each.Last.Of,
        .Written = Each.Last.Written,
        .Fate = Mem.newFate(Each.In->Public->Escapes),
        .Next = Each.Last.Holds.Is,
        .At = At.pointer()});
    const auto Own = Scalars.find(keyOf(At));
    if (Own == Scalars.end() || Each.Last.isRecord() || Each.OnlyOnExit)
      continue;
    const auto Read = Seen.Exposed.find(keyOf(At));
    Scalar.Head = Own->second.Head;
    if (Read != Seen.Exposed.end()) {
      Scalar.Read = Read->second.Where;
      Mem.use(Each.Last); // By the next trip.
    }
    if (Recurrences[Own - Scalars.begin()].Closed || Own->second.Is == Carried::Form::InTurn) {
      Scalar.Is = Class::Induction;
    } else if (Read != Seen.Exposed.end() || Scalar.Is == Class::Conditional) {
      Scalar.Reduces = reductionOf(Scalar, Own->second.First.Is);
      if (Scalar.Reduces != ir::Op::None && !HasOtherUse(Scalar.Head))
        Scalar.Is = Class::Reduction;
      else if (Read != Seen.Exposed.end())
        Scalar.Is = Class::Recurrence;
      if (Scalar.Is != Class::Reduction)
        Scalar.Reduces = ir::Op::None;
    }
  }
}

/// A member that a whole record's copy has changed has no cell of its own, so the record carries
/// it.
void LoopWalk::classifyRecords(const std::vector<Written> &Cells) {
  for (const auto &[Key, Scalar] : Scalars) {
    const auto &[Id, Offset, Slot] = Key;
    const auto Read = Seen.Exposed.find(Key);
    const Contents *Holds = AtEnd.find(Id);
    if (Read == Seen.Exposed.end() || Scalar.Is == Carried::Form::Element || !Holds ||
        Holds->find(Offset, Slot))
      continue;
    for (auto [Each, Record] : llvm::zip(Cells, Made.Carried))
      if (Each.In == Scalar.At.In && Each.Last.isRecord() &&
          Each.Last.overlaps(Offset, Offset + 1)) {
        Record.Is = Class::Recurrence;
        Record.Read = Read->second.Where;
      }
  }
}

Value LoopWalk::valueAfter(const Written &Each, const ir::CarriedScalar &Scalar, const Expr &Trips,
                           Rewriter &Replace, bool RanToEnd) {
  const Place At = Each.place();
  const auto Own = Scalars.find(keyOf(At));
  const Value Before = Own != Scalars.end() ? Own->second.First : Mem.peek(At, Scalar.Of);
  auto OnTrip = [&](const Expr &Value, const Expr &Trip) {
    return substitute(Replace(Value), Made.Counter,
                      Made.Descending ? Made.End - 1 - Trip : Made.Begin + Trip);
  };
  if (RanToEnd && Scalar.Is == Class::Induction)
    return {OnTrip(Own->second.Start, Trips), Before.Path};
  if (RanToEnd && Scalar.Is == Class::Private)
    if (const Expr Last = OnTrip(Each.Last.Holds.Is, Trips - 1);
        !(Last.loops() & loopBit(Space.Depth)))
      return {Mem.contents(*Each.In).Cells.empty() && !Each.In->Defined
                  ? Last
                  : select(less(0, Trips), Last, Before.Is),
              Each.Last.Holds.Path};

  if (RanToEnd && OnNumbers && !OnNumbers->IsLimit && Own != Scalars.end() &&
      Scalar.Of.isInteger() && OnNumbers->Last.contains(Own->second.Head))
    return {steppedSize(OnNumbers->Last.at(Own->second.Head), Scalar.Name, Scalar.Of)};

  if (!Mem.Open.empty() && Scalar.Is != Class::Reduction && Seen.Exposed.contains(keyOf(At)))
    Mem.Open.back().HiddenUses.push_back(Before.Is);
  if (Scalar.Of.isPointer()) {
    const bool StaysInObject =
        Before.Is.hasAddress() && !(Each.Last.Holds.Is - Before.Is).hasAddress();
    if (Own != Scalars.end() && Own->second.Is == Carried::Form::InTurn)
      return {substitute(Own->second.Start, Space.Trip, Walk.Names.data("trips", Mem.loops())),
              Before.Path};
    if (StaysInObject)
      return {Before.Is + Walk.Names.data(Scalar.Name, Mem.loops()), Before.Path};
    Walk.escape(Each.Last.Holds);
    return Walk.unknown(Scalar.Of, Scalar.Name);
  }
  // Inside another loop a reduction goes on from its old value. Elsewhere it may well be a size.
  if (Scalar.Is == Class::Reduction && !Mem.Open.empty()) {
    const Expr Gathered = Walk.Names.data(Scalar.Name, Mem.loops());
    if (const auto Setting = flagSetting(Scalar.Next, Scalar.Head))
      return {select(Gathered, *Setting, Before.Is)};
    return {Walk.Maths.compute({Scalar.Reduces, Scalar.Of, Scalar.Of, {}, {Before.Is, Gathered}})};
  }
  Value Fresh{Walk.Names.external(Scalar.Name, Scalar.Of, Mem.loops(), Scalar.Written)};
  if (Scalar.Of.isInteger() && !Each.In->Public->Name.empty())
    Walk.Namer.input(Fresh.Is, At);
  return Fresh;
}

void LoopWalk::storeResults(const std::vector<Written> &Cells, const Expr &Trips, Rewriter &Replace,
                            bool RanToEnd) {
  for (const auto &[Each, Scalar] : llvm::zip(Cells, Made.Carried)) {
    Cell After = Each.Last;
    if (!After.isRecord())
      After.Holds = valueAfter(Each, Scalar, Trips, Replace, RanToEnd);
    After.Since = After.Last = Mem.tick();
    // The old value may show through: if no trip writes it, or if it is accumulated into.
    const Cell *Before = Mem.contents(*Each.In).find(After.Offset, After.Slot);
    if (Scalar.Is == Class::Conditional || Scalar.Is == Class::Reduction) {
      After.Since = Before ? Before->Since : 0;
      if (Before)
        After.inheritFates(*Before);
    }
    Mem.put(*Each.In, std::move(After));
  }
}

/// Comes after the last test, whose reads are the loop's own.
void LoopWalk::recordFates() {
  for (const ir::CarriedScalar &Scalar : Made.Carried) {
    Thing &In = Walk.Things[Scalar.At.Target->Id];
    for (Cell Each : llvm::to_vector(Mem.contents(In).Cells))
      if (Each.Offset == Scalar.At.Offset && Each.Of == Scalar.Of && Each.Last > Seen.Entry) {
        Each.Fates.push_back(Scalar.Fate);
        Mem.put(In, std::move(Each));
      }
  }
}

} // namespace offload::evaluate
