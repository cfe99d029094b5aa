#include "analyzer/residency/placement/TableHistory.h"

#include "analyzer/ir/OpenTest.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency::placement {

using Storage = ir::Object::Storage;

/// A block of records, or a byte, may be any part of anything.
static bool isUntyped(const ir::Access &Touch) { return Touch.Ty.Bytes <= 1; }

Expr conditionFor(const ir::Branch &Test, const ir::Node &Inner) {
  const Expr Plain = ir::unwrapTests(Test.Condition);
  return llvm::is_contained(llvm::make_pointer_range(Test.Then), &Inner) ? isTrue(Plain)
                                                                         : isZero(Plain);
}

bool Event::setsPointer() const {
  return access() && access()->Ty.isPointer() && !access()->Bulk && !Clears;
}

bool Column::mayBeChangedBy(const ir::Node &Effect) const {
  if (const auto *Hidden = Effect.as<ir::Opaque>())
    return llvm::is_contained(Hidden->Writes, Array);
  if (const auto *Freed = Effect.as<ir::Free>())
    return Freed->Target == Array;
  const auto *Touch = Effect.as<ir::Access>();
  if (!Touch || !Touch->Write || Touch->At.Target != Array)
    return false;
  const Spacing Written = Spacing::of(Touch->At.Offset);
  // A subscript of a member array leaves only the type to tell which member is meant.
  if (Where.Stride > Ty.Bytes && Written.Stride % Where.Stride != 0 && !isUntyped(*Touch) &&
      (Touch->Ty.isPointer() != Ty.isPointer() || Touch->Ty.isFloating()))
    return false;
  const std::optional<int64_t> Bytes = Touch->Bytes.smallConstant();
  return !Bytes || Where.meets(Ty.Bytes, Written, *Bytes);
}

TableHistory::TableHistory(const ir::EffectTree &Tree) : Tree(Tree) {
  for (const ir::Object &Rows : Tree.Objects)
    Tables.insert(Rows.Table);
  ir::walk(Tree.Body, [&](ir::Path At) {
    ++Order;
    note(At);
    if (!At.back()->as<ir::Work>() && !At.back()->as<ir::Fits>())
      Previous = At.back();
    return true;
  });
}

void TableHistory::note(ir::Path At) {
  if (const auto *Touch = At.back()->as<ir::Access>()) {
    noteAccess(At, *Touch);
  } else if (const auto *Born = At.back()->as<ir::Alloc>()) {
    Births[Born->Target].push_back({At.vec(), Order});
    if (const auto *Call = Previous ? Previous->as<ir::Opaque>() : nullptr;
        Call && Call->Kind == ir::Obstacle::Allocation && Call->Arguments.size() == 1 &&
        !Call->Unbounded && Born->Target->Kind == Storage::Heap)
      BytesOnTrip.try_emplace(Born->Target, Call->Arguments.front());
  } else if (const auto *Freed = At.back()->as<ir::Free>()) {
    Changes[Freed->Target].push_back({At.vec(), Order});
  } else if (const auto *Hidden = At.back()->as<ir::Opaque>()) {
    for (const ir::Object *Target : Hidden->Writes)
      Changes[Target].push_back({At.vec(), Order});
    for (const Expr &Argument : Hidden->Arguments)
      noteEntriesIn(Argument);
    CallsUnseen |= Hidden->Unbounded && Hidden->Kind != ir::Obstacle::ErrorExit;
  }
}

/// The accesses of a block that a kernel could copy stand in a loop, and have no value.
static bool isOfBlock(ir::Path At) {
  return At.back()->as<ir::Access>()->Bulk || llvm::any_of(At, [](const ir::Node *Around) {
           return Around->as<ir::Region>() && Around->as<ir::Region>()->Mark->BlockElement;
         });
}

void TableHistory::noteAccess(ir::Path At, const ir::Access &Touch) {
  const ir::Object &Target = *Touch.At.Target;
  if (Target.Kind == Storage::Rows && !Touch.At.Row.empty()) {
    noteEntry(Target, Touch.At.Row.back());
    Event &Last = LastUses[&Target];
    Last.Path.assign(At.begin(), At.end());
    Last.Order = Order;
    if (Touch.Write && Touch.Bulk && Touch.At.Offset == 0 && !Touch.Bytes.hasData())
      Filled.try_emplace(&Target, Touch.Bytes);
  }
  if (Touch.Ty.isPointer())
    noteEntriesIn(Touch.Value);
  if (!Touch.Write || (Touch.Ty.isFloating() && !Tables.contains(&Target)))
    return;
  const auto *Born = Previous ? Previous->as<ir::Alloc>() : nullptr;
  const bool Clears = isOfBlock(At)
                          ? Born && Born->Target == &Target && Target.Kind == Storage::Heap
                          : Touch.Ty.isPointer() && Touch.Value == 0;
  Changes[&Target].push_back({At.vec(), Order, Clears});
  if (Target.Kind != Storage::Foreign && Target.Kind != Storage::Rows)
    return;
  if (Touch.Ty.isPointer() || Touch.Ty.Kind == ir::TypeKind::None)
    GivenPointers.insert(&Target);
  if (Touch.Ty.isInteger() || Touch.Ty.Kind == ir::TypeKind::None)
    GivenIntegers.insert(&Target);
}

void TableHistory::noteEntry(const ir::Object &Rows, const Expr &Offset) {
  const Spacing Own = Spacing::of(Offset);
  Spacing &All = Entries.try_emplace(&Rows, Own).first->second;
  All = All.joinedWith(Own);
}

void TableHistory::noteEntriesIn(const Expr &Pointer) {
  forEachAtom(Pointer, [&](const Expr &Atom) {
    if (objectAt(Atom) && !Atom.operands().empty())
      noteEntry(*objectAt(Atom), Atom.operands().back());
    return Atom.hasAddress();
  });
}

llvm::ArrayRef<Event> TableHistory::find(const Events &All, const ir::Object &Array) {
  const auto Found = All.find(&Array);
  return Found == All.end() ? llvm::ArrayRef<Event>() : llvm::ArrayRef(Found->second);
}

static const ir::Object *outermostTableOf(const ir::Object *Array) {
  return Array->Table ? outermostTableOf(Array->Table) : Array;
}

bool TableHistory::mayChangeUnseen(const Column &Held) const {
  const bool IsRows = Held.Array->Kind == Storage::Rows;
  auto MayBeIt = [&](const ir::Object *Written) {
    return Written->Kind == Storage::Foreign ||
           outermostTableOf(Written) != outermostTableOf(Held.Array);
  };
  auto IsForeign = [](const ir::Object *Written) { return Written->Kind == Storage::Foreign; };
  const auto &Written = Held.Ty.isPointer() ? GivenPointers : GivenIntegers;
  return Held.Array->Kind == Storage::Foreign ||
         (IsRows && (CallsUnseen || llvm::any_of(Written, IsForeign))) ||
         (Held.Array->Exposed && (CallsUnseen || llvm::any_of(Written, MayBeIt)));
}

std::optional<Spacing> TableHistory::entriesOf(const ir::Object &Rows) const {
  const auto Found = Entries.find(&Rows);
  return Found == Entries.end() ? std::nullopt : std::optional(Found->second);
}

bool TableHistory::isAfterAllUses(const Event &Change, const ir::Object &Rows,
                                  const Event &Fill) const {
  const auto Last = LastUses.find(&Rows);
  return Last == LastUses.end() ||
         (Last->second.Order < Change.Order &&
          llvm::none_of(
              Change.Path,
              [&](const ir::Node *Around) {
                return Around->as<ir::Loop>() && Last->second.isIn(*Around) && !Fill.isIn(*Around);
              }));
}

std::optional<Expr> TableHistory::bytesOf(const ir::Object &Array) const {
  const auto OnTrip = BytesOnTrip.find(&Array);
  return OnTrip == BytesOnTrip.end() ? Array.Bytes : OnTrip->second;
}

const ir::Object *TableHistory::objectAt(const Expr &Address) const {
  return Address.is(ExprKind::Address) ? &Tree.Objects[Address.symbol()->Code] : nullptr;
}

} // namespace offload::residency::placement
