// Allocation, block copies, maps, and calls that were not followed.

#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using ir::Direction;
using ir::Space;
using Storage = ir::Object::Storage;

/// For what a device cannot do, but that changes no figure. Outside regions that is no matter.
void Evaluator::obstructRegions(ir::Obstacle Kind, const llvm::Twine &Reason) {
  if (!Regions.empty())
    emit(ir::Opaque{.Kind = Kind, .Reason = Reason.str()});
}

/// A block that is not one record or scalar is part of an array.
static bool spansElements(const Place &At, const Expr &Bytes, ir::Type Element) {
  constexpr int64_t MaxRecordBytes = 1024;
  const auto Length = Bytes.smallConstant();
  if (At.inArray() || At.Object->Quiet)
    return false;
  return !Length || *Length > MaxRecordBytes || (Element.Bytes && *Length > Element.Bytes);
}

void Evaluator::copy(const ir::Stmt &Subject) {
  const Value To = evaluate(Subject.Operands[0]), From = evaluate(Subject.Operands[1]);
  const Expr Bytes = evaluate(Subject.Operands[2]).Sym;
  if (Bytes == 0)
    return;
  forEachTarget(From, {}, [&](const Place &Source) {
    if (spansElements(Source, Bytes, Subject.Ty) && !Source.Path)
      makeArray(*Source.Object);
    if (To.Sym != 0) {
      forEachTarget(To, {},
                    [&](const Place &Target) { copyBetween(Target, Source, Bytes, Subject); });
      return;
    }
    Mem.useAll(*Source.Object);
    access(Source, Bytes, Subject.Ty, /*Write=*/false);
  });
}

void Evaluator::copyBetween(const Place &To, const Place &From, const Expr &Bytes,
                            const ir::Stmt &Subject) {
  if (spansElements(To, Bytes, Subject.Ty) && !To.Path)
    makeArray(*To.Object);
  auto Way = static_cast<Direction>(Subject.Number);
  Space &Into = To.Object->Public->AddressSpace, &OutOf = From.Object->Public->AddressSpace;
  if (Way == Direction::BySpaces && !InKernel && (Into == Space::Device || OutOf == Space::Device))
    Way = Into != Space::Device    ? Direction::ToHost
          : OutOf != Space::Device ? Direction::ToDevice
                                   : Direction::OnDevice;

  // A copy with a name is a device runtime's, which tells the direction from the addresses.
  if (Way == Direction::BySpaces && !Subject.Text.empty() && !InKernel &&
      (Into == Space::Unknown || OutOf == Space::Unknown) && Into != Space::Managed &&
      OutOf != Space::Managed)
    emit(ir::Opaque{.Kind = ir::Obstacle::HostLibrary,
                    .Reason =
                        "calls '" + Subject.Text.str() + "' on memory whose allocation is not seen",
                    .HidesDevice = true});
  if (Way == Direction::BySpaces || Way == Direction::OnHost) {
    accessCopied(To, From, Bytes, Subject);
  } else {
    if (Into == Space::Unknown && Way != Direction::ToHost)
      Into = Space::Device;
    if (OutOf == Space::Unknown && Way != Direction::ToDevice)
      OutOf = Space::Device;
    To.Object->Quiet = From.Object->Quiet = false;
    ++Landmarks;
    emit(ir::Transfer{To.pointer(), From.pointer(), Bytes, Way});
  }
  if (!To.Offset.constant())
    for (const Cell &Cell : Mem.contents(*From.Object).Cells)
      escape(Cell.Holds);
  if (To.inArray() && From.inArray() && To.Object != From.Object)
    Shared.noteCopied(*To.Object);
  if (To.inArray())
    for (const Cell &Cell : Mem.contents(*From.Object).Cells)
      Shared.noteStored(To, Cell.Holds);
  Mem.copy(To, From, Bytes, Subject.Ty, Here);
}

/// The read and the write of a copy that no device runtime makes.
void Evaluator::accessCopied(const Place &To, const Place &From, const Expr &Bytes,
                             const ir::Stmt &Subject) {
  // A record that holds arrays moves them too.
  auto Touch = [&](const Place &At, bool Write) {
    const size_t Before = Out->size();
    access(At, Bytes, Subject.Ty, Write);
    if (Out->size() > Before &&
        (Subject.has(ir::Stmt::OfArrays) ||
         (At.Object->Public->Kind == Storage::Local && !Subject.has(ir::Stmt::OfScalars))))
      Out->back().as<ir::Access>()->Scalar = false;
  };
  Touch(From, /*Write=*/false);
  Touch(To, /*Write=*/true);
}

void Evaluator::fill(const ir::Stmt &Subject) {
  const Value To = evaluate(Subject.Operands[0]);
  const Expr Bytes = evaluate(Subject.Operands[1]).Sym, Filler = evaluate(Subject.Operands[2]).Sym;
  if (Bytes == 0)
    return;
  forEachTarget(To, {}, [&](const Place &At) {
    if (spansElements(At, Bytes, Subject.Ty) && !At.Path)
      makeArray(*At.Object);
    access(At, Bytes, Subject.Ty, /*Write=*/true);
    Mem.overwrite(At, Bytes, Filler == 0 || realLiteral(Filler) == 0.0, Here);
  });
}

void Evaluator::allocate(const ir::Stmt &Subject) {
  const Expr Bytes = evaluate(Subject.Operands[0]).Sym;
  const Value Old = Subject.Operands.size() > 1 ? evaluate(Subject.Operands[1]) : Value();
  if (Bytes != 0)
    obstructRegions(ir::Obstacle::Allocation, "allocates memory");
  Value Made = Old;
  if (Old.Sym.hasAddress() && static_cast<Space>(Subject.Number) == Space::Pinned && Bytes == 0) {
    for (const auto &[When, At] : Objects.targets(Old)) // It is pinned where it lies.
      At.Object->Public->AddressSpace = Space::Pinned;
  } else if (Old.Sym.hasAddress()) {
    // An object has one extent for its whole life, so it is known only if it had none before.
    for (const auto &[When, At] : Objects.targets(Old)) {
      std::optional<Expr> &Extent = At.Object->Public->Bytes;
      if (Extent != Bytes)
        Extent = Extent == 0 && Mem.Open.empty() ? std::optional(Bytes) : std::nullopt;
    }
  } else {
    MemoryObject &Fresh = Objects.make(Storage::Heap, "memory", MemoryObject::Spelled::Pointee,
                                       Mem.loops(), Mem.tick());
    Fresh.NamedAtDepth = SIZE_MAX - 1;
    Fresh.Public->Bytes = Bytes;
    Fresh.Public->AddressSpace = Subject.Number ? static_cast<Space>(Subject.Number) : Space::Host;
    Fresh.Public->Declared = Here;
    emit(ir::Alloc{Fresh.Public});
    Made = {Fresh.address()};
  }
  if (Subject.Result >= 0)
    setLocal(Subject.Result, Made);
}

void Evaluator::release(const ir::Stmt &Subject) {
  const Value Pointer = evaluate(Subject.Operands[0]);
  if (!Pointer.Sym.hasAddress())
    return;
  forEachTarget(Pointer, {}, [&](const Place &At) {
    if (At.Row.empty())
      emit(ir::Free{At.Object->Public});
  });
}

void Evaluator::map(const ir::Stmt &Subject) {
  const Value Pointer = evaluate(Subject.Operands[0]);
  ir::Map Made{.Request = Subject.Request.get(), .Bytes = evaluate(Subject.Operands[1]).Sym};
  for (const ir::Value &Size : llvm::drop_begin(Subject.Operands, 2))
    Made.Sizes.push_back(evaluate(Size).Sym);
  ++Landmarks;
  if (Objects.targets(Pointer).empty()) {
    emit(std::move(Made));
    return;
  }
  forEachTarget(Pointer, {}, [&](const Place &At) {
    At.Object->Quiet = false;
    Made.At = At.pointer();
    emit(ir::Map(Made));
  });
}

void Evaluator::input(const Value &Pointer, ir::Type Ty) {
  forEachTarget(Pointer, {}, [&](const Place &At) { store(At, Ty, unknown(Ty, spell(At))); });
}

/// The objects that \p Arguments point to, each with whether it may be written. With \p Deep, also
/// all that those lead to.
llvm::MapVector<MemoryObject *, bool> Evaluator::reachable(llvm::ArrayRef<Value> Arguments,
                                                           uint64_t ReadOnly, bool Deep) {
  llvm::MapVector<MemoryObject *, bool> Reached;
  std::function<void(MemoryObject &, bool)> Reach = [&](MemoryObject &Found, bool Writable) {
    Writable &= !Found.Public->Constant;
    auto [Entry, IsNew] = Reached.try_emplace(&Found, Writable);
    if ((!IsNew && (Entry->second || !Writable)) || !Deep) {
      Entry->second |= Writable;
      return;
    }
    Entry->second = Writable;
    // A container's elements are as constant as it is; a pointer's target is not.
    for (MemoryObject *Child : Found.Children)
      Reach(*Child, Writable || !Child->Public->InContainer);
    for (const Cell &Cell : Mem.contents(Found).Cells)
      for (const Target &Pointee : Objects.targets(Cell.Holds))
        Reach(*Pointee.At.Object, Writable || Cell.Slot.empty());
  };
  for (const auto &[Index, Argument] : llvm::enumerate(Arguments))
    for (const Target &Target : Objects.targets(Argument))
      Reach(*Target.At.Object, Index >= 64 || !(ReadOnly >> Index & 1));
  return Reached;
}

void Evaluator::opaque(ir::Opaque Made, llvm::ArrayRef<Value> Arguments, uint64_t ReadOnly) {
  // A known library goes no deeper than what it is handed.
  const bool Deep = Made.Unbounded || Made.Kind == ir::Obstacle::NoBody;
  const auto Reached = reachable(Arguments, ReadOnly, Deep);
  for (const Value &Argument : Arguments)
    Made.Arguments.push_back(Argument.Sym);

  if (Made.Unbounded)
    for (const ir::Object *Object : Disclosed)
      if (!Reached.contains(&Objects[Object->Id]))
        Made.Reads.push_back(Object);
  for (const auto &[Found, Writable] : Reached) {
    Mem.useAll(*Found);
    Found->Touched = true;
    // A library that is handed device memory may copy it or launch kernels.
    Made.HidesDevice |=
        Found->Public->AddressSpace == Space::Device && !InKernel &&
        (Made.Kind == ir::Obstacle::Unsupported || Made.Kind == ir::Obstacle::HostLibrary);
    if (Deep && Found->Public->Kind == Storage::Heap)
      Found->Public->Escapes = true;
    if (Made.Kind == ir::Obstacle::NoBody && Made.Unbounded &&
        Found->Public->Kind == Storage::Local && Found->Indexed && !Found->Quiet)
      Disclosed.insert(Found->Public);
    if (!Found->Quiet)
      Made.Reads.push_back(Found->Public);
    if (!Writable)
      continue;
    if (!Found->Quiet)
      Made.Writes.push_back(Found->Public);
    if (!Mem.isForgotten(*Found))
      Mem.overwrite({Found}, std::nullopt, /*Zero=*/false, Here);
  }
  emit(std::move(Made));
}

/// Code that is not seen is taken to change only the globals that seen code changes too.
void Evaluator::forgetGlobals(bool StaticsToo) {
  GlobalsForgotten = true;
  for (const auto &[Key, Object] : Globals) {
    if (Object->Public->Kind != Storage::Global || Object->Public->Constant ||
        (!StaticsToo && Object->Key.contains('@')))
      continue;
    if (const program::Variable *Known = Linked.global(Object->Key, *Object->NamedIn);
        Known && (Known->Writes > 0 || !Known->Declared->Defined) && !Mem.isForgotten(*Object))
      Mem.forget(*Object, INT64_MIN, INT64_MAX, AllClasses);
  }
}

} // namespace offload::evaluate
