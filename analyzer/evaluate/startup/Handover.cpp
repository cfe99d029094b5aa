#include "analyzer/evaluate/startup/Handover.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/startup/Library.h"

#include "llvm/ADT/SmallPtrSet.h"

namespace offload::evaluate::startup {

static bool isChanged(const Block &Subject) {
  const Block::Changes &State = Subject.State;
  return !State.Cells.empty() || !State.Layers.empty() || State.AllocatedBytes || State.Freed;
}

bool Handover::isPossible() const {
  llvm::SmallPtrSet<const MemoryObject *, 4> Copied;
  for (const Block &Own : Run.Blocks)
    for (const Layer &Written : Own.State.Layers)
      if (Written.Source && (Own.Outer || Own.OnHeap))
        Copied.insert(Written.Source);
  return llvm::none_of(
      Run.Blocks, [&](const Block &Own) { return isChanged(Own) && Copied.contains(Own.Outer); });
}

MemoryObject *Handover::objectOf(Block &Own) {
  if (Own.Outer)
    return Own.Outer;
  if (Own.Text)
    return &Walk.Variables.textObject(intern(*Own.Text));
  if (!Own.OnHeap) // A local of a call that has ended.
    return nullptr;
  const llvm::SaveAndRestore Where(Walk.Here, Own.Made);
  Own.Outer = Own.IsLibraryState ? &Walk.StartUp.makeState()
                                 : &Walk.Intrinsics.makeHeapObject(ir::Space::Host);
  Pending.push_back(&Own);
  return Own.Outer;
}

Value Handover::valueOf(const Datum &Known, ir::Type Ty, const llvm::Twine &Name) {
  if (Known.Imported)
    return *Known.Imported;
  if (Known.Kind == Datum::Form::Real)
    return {Names.real(Known.Real)};
  if (Known.isInteger()) {
    const Integer Number = wrap(Integer(Known.Number), Ty);
    if (!Known.Origin || !Ty.isInteger())
      return {Number};
    const Expr Size = Names.external(toString(Number), Ty, 0, Known.Origin->Where);
    Tree.Sizes.bind(Size, {Number, *Known.Origin});
    return {Size};
  }
  if (const MemoryObject *Target = Known.isPointer() ? objectOf(*Known.Target) : nullptr)
    return {Target->address() + Known.Number, Known.Path};
  return Walk.Values.unknown(Ty, Name);
}

void Handover::writeLayer(MemoryObject &Object, const Layer &Written) {
  const Place At{&Object, {}, Written.Begin, {}, Written.Path};
  if (Written.Begin < 0) {
    Walk.Unseen.opaque({.Kind = ir::Obstacle::HostLibrary, .Reason = "calls a library function"},
                       Value{Object.address()}, /*ReadOnly=*/0);
    return;
  }
  const int64_t Bytes = Written.End - Written.Begin;
  if (Written.Kind == Layer::Form::Text && !At.Path && !At.inArray() && !Object.Quiet)
    Walk.Pointers.makeArray(Object);
  Walk.Accesses.access(At, Bytes, {}, /*Write=*/true);
  if (Written.Kind == Layer::Form::Unknown || Written.Kind == Layer::Form::Zero)
    return Mem.overwrite(At, Bytes, Written.Kind == Layer::Form::Zero, Walk.Here);
  MemoryObject &Source =
      Written.Source ? *Written.Source : Walk.Variables.textObject(intern(Written.Text));
  const Place From{&Source, {}, Written.Begin + Written.Shift, {}, Written.SourcePath};
  Walk.Accesses.access(From, Bytes, {}, /*Write=*/false);
  Mem.copy(At, From, Bytes, {}, Walk.Here);
}

/// Whether \p Path goes into an object as into an array.
static bool startsWithSubscript(const PathElement *Path) {
  while (Path && Path->Before)
    Path = Path->Before;
  return Path && Path->Member.empty();
}

void Handover::writeCell(MemoryObject &Object, const Block::Position &Where,
                         const Block::Scalar &Written) {
  const Place At{&Object, {}, Where.first, Where.second, Written.Path};
  if (startsWithSubscript(At.Path) && !Object.Quiet)
    Walk.Pointers.makeArray(Object);
  Value New = valueOf(Written.Holds, Written.Ty, spell(At));
  if (isLibraryState(At.Slot))
    Mem.store(At, Written.Ty, New, Walk.Here);
  else
    Walk.Accesses.store(At, Written.Ty, std::move(New));
}

static bool isCharacter(const std::pair<const Block::Position, Block::Scalar> &Entry) {
  const auto &[Where, Written] = Entry;
  return Where.second.empty() && Written.Ty.Bytes == 1 && Written.Ty != ir::BoolType &&
         Written.Holds.isInteger() && (!Written.Path || Written.Path->Member.empty());
}

void Handover::writeBlock(Block &Changed) {
  MemoryObject &Object = *Changed.Outer;
  const Block::Changes &State = Changed.State;
  if (State.AllocatedBytes) {
    std::optional<Expr> &Extent = Object.Public->Bytes;
    const bool HadNone = Changed.OnHeap || Extent == 0;
    Extent = HadNone && *State.AllocatedBytes >= 0 ? std::optional<Expr>(*State.AllocatedBytes)
                                                   : std::nullopt;
  }
  for (const Layer &Written : State.Layers)
    writeLayer(Object, Written);
  for (auto Next = State.Cells.begin(); Next != State.Cells.end();) {
    // The evaluator keeps few cells of an array, so a row of characters becomes one text.
    const auto First = Next;
    const int64_t Begin = First->first.first;
    std::string Text;
    while (Next != State.Cells.end() && isCharacter(*Next) &&
           Next->first.first == Begin + std::ssize(Text))
      Text += static_cast<char>(Next++->second.Holds.Number);
    if (Text.size() > 1) {
      writeLayer(Object, {Layer::Form::Text, Begin, Begin + std::ssize(Text), -Begin, Text});
    } else {
      writeCell(Object, First->first, First->second);
      Next = std::next(First);
    }
  }
  if (State.Freed)
    Walk.emit(ir::Free{Object.Public});
}

void Handover::replaceWalk() {
  for (const auto &[Key, Read] : Run.Imports) {
    const Value Held = Mem.load(Read.At, Read.Ty, Walk.Here);
    if (!isLibraryState(Read.At.Slot))
      Walk.Accesses.access(Read.At, Read.Ty.Bytes, Read.Ty, /*Write=*/false, Held.Sym);
  }
  for (Block &Own : Run.Blocks)
    if (Own.Outer && !Own.OnHeap && isChanged(Own))
      Pending.push_back(&Own);
  // A new block comes after the pointer to it, which gives it its name.
  for (size_t Next = 0; Next < Pending.size(); ++Next) // NOLINT(modernize-loop-convert): it grows.
    writeBlock(*Pending[Next]);
  Pending.clear();
}

Value Handover::refined(const Place &At, const Block::Scalar &Written) {
  // The loop's trips may rest on sizes, even where this number's own arithmetic does not.
  Datum Known = Written.Holds;
  if (!Known.Origin && Run.readsSizes())
    Known.Origin = Walk.Values.origin(Walk.Here, "is computed by this loop");
  return Walk.Variables.named(valueOf(Known, Written.Ty, {}), Written.Ty,
                              [&] { return std::vector{spell(At)}; }, {});
}

void Handover::refineCell(const Place &At, const Block::Scalar &Written) {
  const Expr Walked = Mem.peek(At, Written.Ty).Sym;
  if (isNumber(Maths.recompute(Tree.Sizes.apply(Walked))))
    return;
  if (Written.Holds.isInteger() && Walked.is(ExprKind::Symbol) && Names.isExternal(Walked))
    return Tree.Sizes.bind(Walked, {wrap(Integer(Written.Holds.Number), Written.Ty),
                                    {Walk.Here, "is computed by this loop"}});
  Value New = refined(At, Written);
  const Cell *Old = Mem.contents(*At.Object).find(std::get<1>(keyOf(At)), At.Slot);
  if (!Old)
    return Mem.store(At, Written.Ty, New, Walk.Here);
  Cell Refined = *Old;
  Refined.Holds = std::move(New);
  Mem.put(*At.Object, std::move(Refined));
}

/// Whether the run has only put a few known integers into the array \p Own.
static bool isTableOfNumbers(const Block &Own) {
  const Block::Changes &State = Own.State;
  return Own.Outer && !State.Cells.empty() && State.Cells.size() <= MaxRefinedCells &&
         State.Layers.empty() &&
         llvm::all_of(llvm::make_second_range(State.Cells), [](const Block::Scalar &Written) {
           return Written.Ty.isInteger() && Written.Holds.isInteger() && Written.Path &&
                  Written.Path->Member.empty();
         });
}

Flow Handover::refineWalk(Arm Symbolically) {
  // A walk forgets all of an array that it writes, though the run has left most of it alone.
  Changes Before;
  for (const Block &Own : Run.Blocks)
    if (isTableOfNumbers(Own))
      Before.ByObject.emplace_back(Own.Outer->id(),
                                   std::make_shared<const Contents>(Mem.contents(*Own.Outer)));
  Flow Falls = Symbolically();
  std::erase_if(Before.ByObject,
                [&](const Changes::Entry &Old) { return !Objects[Old.first].Indexed; });
  Mem.apply(Before);

  for (const Block &Own : Run.Blocks) {
    if (!Own.Outer || Own.State.Cells.size() > MaxRefinedCells)
      continue;
    const bool IsRestored = Own.Outer->Indexed && isTableOfNumbers(Own);
    for (const auto &[Where, Written] : Own.State.Cells) {
      const Place At{Own.Outer, {}, Where.first, Where.second, Written.Path};
      if (IsRestored)
        Mem.store(At, Written.Ty, refined(At, Written), Walk.Here);
      else if (Written.Holds.isInteger() ? Written.Ty.isInteger()
                                         : Written.Holds.Kind == Datum::Form::Real && !At.inArray())
        refineCell(At, Written);
    }
  }
  return Falls;
}

} // namespace offload::evaluate::startup
