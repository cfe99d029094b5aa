// What a loop carries from trip to trip, and what it leaves behind.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/Reductions.h"
#include "analyzer/evaluate/walk/LoopWalk.h"

namespace offload::evaluate {

using Class = ir::CarriedKind;

/// The scalars; an array's cells are just forgotten.
std::vector<LoopWalk::Written> LoopWalk::writtenCells() const {
  std::vector<Written> Cells;
  llvm::DenseMap<std::pair<CellKey, unsigned>, size_t> Known;
  auto Add = [&](const Changes &State, bool OnExit) {
    for (const auto &[Id, Holds] : State) {
      MemoryObject &Object = Walk.Objects[Id];
      if (Object.Born >= Seen.Entry || Object.belongsToModel())
        continue;
      for (const Cell &Cell : Holds->Cells) {
        const Written Found{&Object, Cell, OnExit};
        if (Cell.Last < Seen.Entry || (Found.place().inArray() && !Object.Quiet))
          continue;
        if (auto [Entry, IsNew] =
                Known.try_emplace({keyOf(Found.place()), Cell.isRecord()}, Cells.size());
            IsNew)
          Cells.push_back(Found);
        else
          Cells[Entry->second].Last.inheritLiveness(Cell);
      }
    }
  };
  if (ReachesEnd)
    Add(AtEnd, false);
  for (const Exit &Exit : Exits)
    Add(Exit.Changed, true);
  // A record's own cell comes first, since storing it forgets those of its members.
  std::ranges::stable_partition(Cells,
                                [](const Written &Written) { return Written.Last.isRecord(); });
  return Cells;
}

/// A loop that clears a few flags does what memset would, so a forecast can tell which are then
/// set.
void LoopWalk::keepCleared() {
  const auto Count = (Made.End - Made.Begin).smallConstant();
  if (!Walk.guessesCounts() || !Count || *Count <= 0 || *Count > MaxChoices)
    return;
  const ir::Access *Store = nullptr;
  for (const ir::Node &Effect : Made.Body) {
    const auto *Touch = Effect.as<ir::Access>();
    if (Touch && Touch->Write && !Store)
      Store = Touch;
    else if (Touch ? Touch->Write : !Effect.as<ir::Work>() && !Effect.as<ir::Fits>())
      return;
  }
  if (!Store || Store->Bulk || !Store->Ty.isInteger() || Store->Value != 0 ||
      !Store->At.Row.empty())
    return;
  const Expr First = Store->At.Offset - (Made.Counter - Made.Begin) * Store->Bytes;
  if (First.constant())
    Mem.overwrite({&Walk.Objects[Store->At.Target->Id], {}, First}, Store->Bytes * *Count,
                  /*Zero=*/true, Walk.Here, IntegerClass);
}

void LoopWalk::forgetWrittenMemory() {
  std::function<void(MemoryObject &, const Backing *)> ForgetNew = [&](MemoryObject &Object,
                                                                       const Backing *Layer) {
    for (; Layer && Layer->Made > Seen.Entry; Layer = Layer->Under.get()) {
      if (Layer->Kind == BackingKind::Choice)
        ForgetNew(Object, Layer->Then.get());
      else
        Mem.forget(Object, Layer->Begin, Layer->End, Layer->Classes);
    }
  };
  auto Forget = [&](const Changes &State) {
    for (const auto &[Id, Holds] : State) {
      MemoryObject &Object = Walk.Objects[Id];
      if (Object.Born > Seen.Entry)
        continue;
      ForgetNew(Object, Holds->Base.get());
      for (const Cell &Cell : Holds->Cells)
        if (Cell.Last > Seen.Entry && !Object.Quiet && Place{&Object, {}, Cell.Offset}.inArray()) {
          Mem.forget(Object, Cell.Offset, Cell.Offset + Cell.Bytes, AllClasses);
          Walk.Accesses.escape(Cell.Holds);
        }
      for (const auto &[Index, Version] : llvm::enumerate(Holds->Versions))
        if (Version.Made > Seen.Entry)
          Mem.newVersion(Object, 1 << Index);
    }
  };
  Forget(AtEnd);
  for (const Exit &Exit : Exits)
    Forget(Exit.Changed);
}

/// Whether \p Head goes into another scalar, one that outlasts the trip.
bool LoopWalk::feedsAnother(const Expr &Head, const std::vector<Written> &Cells) const {
  return llvm::any_of(Cells, [&](const Written &Other) {
    const CellKey Key = keyOf(Other.place());
    const auto *Own = Scalars.find(Key);
    const bool IsCarried = Own != Scalars.end();
    const bool Outlasts = Seen.Exposed.contains(Key) || Other.Object->Public->Escapes ||
                          (IsCarried && contains(Other.Last.Holds.Sym, Own->second.Head));
    return Outlasts && (!IsCarried || Own->second.Head != Head) &&
           contains(Other.Last.Holds.Sym, Head);
  });
}

/// A flag that goes from 2 to 1 is a minimum: `|` would leave 3.
static ir::Op reductionOf(const ir::CarriedScalar &Scalar, const Expr &First) {
  const ir::Op Opcode =
      Scalar.Ty.isPointer() ? ir::Op::None : accumulation(Scalar.Next, Scalar.Head);
  if (Opcode != ir::Op::BitOr || !First.constant() || First == 0)
    return Opcode;
  const Expr Setting = flagSetting(Scalar.Next, Scalar.Head).value_or(First);
  if (Setting == First)
    return Opcode;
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

  for (const Written &Cell : Cells) {
    const Place At = Cell.place();
    ir::CarriedScalar &Scalar = Made.Carried.emplace_back(ir::CarriedScalar{
        .Kind =
            Cell.Last.Since > Seen.Entry && !Cell.OnlyOnExit ? Class::Private : Class::Conditional,
        .Name = Cell.Object->Public->Name.empty() ? "result" : spell(At),
        .Ty = Cell.Last.Ty,
        .Written = Cell.Last.Written,
        .Liveness = Mem.newLiveness(Cell.Object->Public->Escapes),
        .Next = Cell.Last.Holds.Sym,
        .At = At.pointer()});
    const auto Own = Scalars.find(keyOf(At));
    if (Own == Scalars.end() || Cell.Last.isRecord() || Cell.OnlyOnExit)
      continue;
    const auto Read = Seen.Exposed.find(keyOf(At));
    Scalar.Head = Own->second.Head;
    if (Read != Seen.Exposed.end()) {
      Scalar.Read = Read->second.Where;
      Mem.use(Cell.Last); // By the next trip.
    }
    if (Recurrences[Own - Scalars.begin()].Closed || Own->second.Kind == Carried::Form::InTurn) {
      Scalar.Kind = Class::Induction;
    } else if (Read != Seen.Exposed.end() || Scalar.Kind == Class::Conditional) {
      Scalar.Reduces = reductionOf(Scalar, Own->second.First.Sym);
      if (Scalar.Reduces != ir::Op::None && !HasOtherUse(Scalar.Head))
        Scalar.Kind = Class::Reduction;
      else if (Read != Seen.Exposed.end())
        Scalar.Kind = Class::Recurrence;
      if (Scalar.Kind != Class::Reduction)
        Scalar.Reduces = ir::Op::None;
      if (Scalar.Kind == Class::Recurrence && Scalar.Ty.isInteger())
        Scalar.First = Own->second.First.Sym;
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
    if (Read == Seen.Exposed.end() || Scalar.Kind == Carried::Form::Element || !Holds ||
        Holds->find(Offset, Slot))
      continue;
    for (auto [Written, Record] : llvm::zip(Cells, Made.Carried))
      if (Written.Object == Scalar.At.Object && Written.Last.isRecord() &&
          Written.Last.overlaps(Offset, Offset + 1)) {
        Record.Kind = Class::Recurrence;
        Record.Read = Read->second.Where;
      }
  }
}

Value LoopWalk::valueAfter(const Written &Written, const ir::CarriedScalar &Scalar,
                           const Expr &Trips, Rewriter &Replace, bool RanToEnd) {
  const Place At = Written.place();
  const auto Own = Scalars.find(keyOf(At));
  const Value Before = Own != Scalars.end() ? Own->second.First : Mem.peek(At, Scalar.Ty);
  auto OnTrip = [&](const Expr &Value, const Expr &Trip) {
    return substitute(Replace(Value), Made.Counter,
                      Made.Descending ? Made.End - 1 - Trip : Made.Begin + Trip);
  };
  if (RanToEnd && Scalar.Kind == Class::Induction)
    return {OnTrip(Own->second.Start, Trips), Before.Path};
  if (RanToEnd && Scalar.Kind == Class::Private)
    if (const Expr Last = OnTrip(Written.Last.Holds.Sym, Trips - 1);
        !(Last.loops() & loopBit(Space.Depth)))
      return {Mem.contents(*Written.Object).Cells.empty() && !Written.Object->Defined
                  ? Last
                  : select(less(0, Trips), Last, Before.Sym),
              Written.Last.Holds.Path};

  if (RanToEnd && OnNumbers && !OnNumbers->IsLimit && Own != Scalars.end() &&
      Scalar.Ty.isInteger() && OnNumbers->Last.contains(Own->second.Head))
    return {steppedSize(OnNumbers->Last.at(Own->second.Head), Scalar.Name, Scalar.Ty)};

  if (!Mem.Open.empty() && Scalar.Kind != Class::Reduction && Seen.Exposed.contains(keyOf(At)))
    Mem.Open.back().HiddenUses.push_back(Before.Sym);
  if (Scalar.Ty.isPointer()) {
    const bool StaysInObject =
        Before.Sym.hasAddress() && !(Written.Last.Holds.Sym - Before.Sym).hasAddress();
    if (Own != Scalars.end() && Own->second.Kind == Carried::Form::InTurn)
      return {substitute(Own->second.Start, Space.Trip, Walk.Names.data("trips", Mem.loops())),
              Before.Path};
    if (StaysInObject)
      return {Before.Sym + Walk.Names.data(Scalar.Name, Mem.loops()), Before.Path};
    Walk.Accesses.escape(Written.Last.Holds);
    return Walk.Values.unknown(Scalar.Ty, Scalar.Name);
  }
  auto NoteLikely = [&](const Expr &Symbol, const Expr &Base) {
    if (Walk.guessesCounts() && Scalar.Ty.isInteger() && Own != Scalars.end())
      Walk.Likely.noteResult(Symbol, Base, Own->second.Head, Written.Last.Holds.Sym, Trips);
  };
  // Inside another loop a reduction goes on from its old value. Elsewhere it may well be a size.
  if (Scalar.Kind == Class::Reduction && !Mem.Open.empty()) {
    const Expr Gathered = Walk.Names.data(Scalar.Name, Mem.loops());
    if (const auto Setting = flagSetting(Scalar.Next, Scalar.Head))
      return {select(Gathered, *Setting, Before.Sym)};
    if (Scalar.Reduces == ir::Op::Add)
      NoteLikely(Gathered, Before.Sym);
    return {Walk.Maths.compute({Scalar.Reduces, Scalar.Ty, Scalar.Ty, {}, {Before.Sym, Gathered}})};
  }
  Value Fresh{Walk.Names.external(Scalar.Name, Scalar.Ty, Mem.loops(), Scalar.Written)};
  if (Scalar.Ty.isInteger() && !Written.Object->Public->Name.empty())
    Walk.Namer.input(Fresh.Sym, At);
  NoteLikely(Fresh.Sym, 0);
  return Fresh;
}

void LoopWalk::storeResults(const std::vector<Written> &Cells, const Expr &Trips, Rewriter &Replace,
                            bool RanToEnd) {
  for (const auto &[Written, Scalar] : llvm::zip(Cells, Made.Carried)) {
    Cell After = Written.Last;
    if (!After.isRecord())
      After.Holds = valueAfter(Written, Scalar, Trips, Replace, RanToEnd);
    After.Since = After.Last = Mem.tick();
    // The old value may show through: if no trip writes it, or if it is accumulated into.
    const Cell *Before = Mem.contents(*Written.Object).find(After.Offset, After.Slot);
    if (Scalar.Kind == Class::Conditional || Scalar.Kind == Class::Reduction) {
      After.Since = Before ? Before->Since : 0;
      if (Before)
        After.inheritLiveness(*Before);
    }
    Mem.put(*Written.Object, std::move(After));
  }
}

/// Comes after the last test, whose reads are the loop's own.
void LoopWalk::recordLiveness() {
  for (const ir::CarriedScalar &Scalar : Made.Carried) {
    MemoryObject &Object = Walk.Objects[Scalar.At.Target->Id];
    for (Cell Cell : llvm::to_vector(Mem.contents(Object).Cells))
      if (Cell.Offset == Scalar.At.Offset && Cell.Ty == Scalar.Ty && Cell.Last > Seen.Entry) {
        Cell.Livenesses.push_back(Scalar.Liveness);
        Mem.put(Object, std::move(Cell));
      }
  }
}

} // namespace offload::evaluate
