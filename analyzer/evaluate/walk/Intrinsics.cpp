#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using ir::Direction;
using ir::Space;
using Storage = ir::Object::Storage;

/// A block that is not one record or scalar is part of an array.
static bool spansElements(const Evaluator &Walk, const Place &At, const Expr &Bytes,
                          ir::Type Element) {
  constexpr int64_t MaxRecordBytes = 1024;
  // A proof has a symbol even for a fixed length, once a variable has held it.
  const auto Length = (Walk.Proof ? Walk.Tree.Sizes.apply(Bytes) : Bytes).smallConstant();
  if (At.inArray() || At.Object->Quiet)
    return false;
  return !Length || *Length > MaxRecordBytes || (Element.Bytes && *Length > Element.Bytes);
}

void IntrinsicWalk::accessBlock(const Place &At, const Expr &Bytes, ir::Type Ty, bool Write) {
  const size_t Before = Walk.Out->size();
  Walk.Accesses.access(At, Bytes, Ty, Write);
  if (Walk.Out->size() > Before)
    Walk.Out->back().as<ir::Access>()->Bulk = true;
}

/// No device's runtime carries out a block that the host itself moves, as in memcpy and fwrite. On
/// a device's memory it is a plain access, and so a fault.
static void noteIfByHost(const ir::Stmt &Subject, llvm::MutableArrayRef<ir::Node> Made) {
  for (ir::Node &Step : Made)
    if (auto *Touch = Step.as<ir::Access>();
        Touch && static_cast<Direction>(Subject.Number) == Direction::OnHost &&
        Touch->At.Target->AddressSpace == Space::Device)
      Touch->Bulk = false;
}

void IntrinsicWalk::copy(const ir::Stmt &Subject) {
  const Value To = Walk.Values.evaluate(Subject.Operands[0]),
              From = Walk.Values.evaluate(Subject.Operands[1]);
  const Expr Bytes = Walk.Values.evaluate(Subject.Operands[2]).Sym;
  if (Bytes == 0)
    return;
  const size_t First = Walk.Out->size();
  Walk.Accesses.forEachTarget(From, {}, [&](const Place &Source) {
    if (spansElements(Walk, Source, Bytes, Subject.Ty) && !Source.Path)
      Walk.Pointers.makeArray(*Source.Object);
    if (To.Sym != 0) {
      Walk.Accesses.forEachTarget(
          To, {}, [&](const Place &Target) { copyBetween(Target, Source, Bytes, Subject); });
      return;
    }
    Mem.useAll(*Source.Object);
    accessBlock(Source, Bytes, Subject.Ty, /*Write=*/false);
  });
  if (!Walk.InKernel)
    noteIfByHost(Subject, llvm::MutableArrayRef(*Walk.Out).drop_front(First));
}

void IntrinsicWalk::copyBetween(const Place &To, const Place &From, const Expr &Bytes,
                                const ir::Stmt &Subject) {
  if (spansElements(Walk, To, Bytes, Subject.Ty) && !To.Path)
    Walk.Pointers.makeArray(*To.Object);
  auto Way = static_cast<Direction>(Subject.Number);
  Space &Into = To.Object->Public->AddressSpace, &OutOf = From.Object->Public->AddressSpace;
  if (Way == Direction::BySpaces && !Walk.InKernel &&
      (Into == Space::Device || OutOf == Space::Device))
    Way = Into != Space::Device    ? Direction::ToHost
          : OutOf != Space::Device ? Direction::ToDevice
                                   : Direction::OnDevice;

  // A copy with a name is a device runtime's, which tells the direction from the addresses.
  if (Way == Direction::BySpaces && !Subject.Text.empty() && !Walk.InKernel &&
      (Into == Space::Unknown || OutOf == Space::Unknown) && Into != Space::Managed &&
      OutOf != Space::Managed)
    Walk.emit(ir::Opaque{.Kind = ir::Obstacle::HostLibrary,
                         .Reason = "calls '" + Subject.Text.str() +
                                   "' on memory whose allocation is not seen",
                         .HidesDevice = true});
  if (Way == Direction::BySpaces || Way == Direction::OnHost) {
    accessCopied(To, From, Bytes, Subject);
  } else {
    if (Into == Space::Unknown && Way != Direction::ToHost)
      Into = Space::Device;
    if (OutOf == Space::Unknown && Way != Direction::ToDevice)
      OutOf = Space::Device;
    To.Object->Quiet = From.Object->Quiet = false;
    ++Walk.Landmarks;
    Walk.emit(ir::Transfer{To.pointer(), From.pointer(), Bytes, Way});
  }
  if (!To.Offset.constant())
    for (const Cell &Cell : Mem.contents(*From.Object).Cells)
      Walk.Accesses.escape(Cell.Holds);
  if (To.inArray() && From.inArray() && To.Object != From.Object)
    Walk.Shared.noteCopied(*To.Object);
  if (To.inArray())
    for (const Cell &Cell : Mem.contents(*From.Object).Cells)
      Walk.Shared.noteStored(To, Cell.Holds);
  if (Walk.Proof &&
      (To.inArray() || To.Object->Public->Exposed || To.Object->IsStray || !Bytes.constant()))
    for (const Cell &Stored : Mem.contents(*From.Object).Cells)
      Walk.Proof->expose(Stored.Holds.Sym);
  Mem.copy(To, From, Bytes, Subject.Ty, Walk.Here);
}

/// The read and the write of a copy that no device runtime makes.
void IntrinsicWalk::accessCopied(const Place &To, const Place &From, const Expr &Bytes,
                                 const ir::Stmt &Subject) {
  // A record that holds arrays moves them too.
  auto Touch = [&](const Place &At, bool Write) {
    const size_t Before = Walk.Out->size();
    accessBlock(At, Bytes, Subject.Ty, Write);
    if (Walk.Out->size() > Before &&
        (Subject.has(ir::Stmt::OfArrays) ||
         (At.Object->Public->Kind == Storage::Local && !Subject.has(ir::Stmt::OfScalars))))
      Walk.Out->back().as<ir::Access>()->Scalar = false;
  };
  Touch(From, /*Write=*/false);
  Touch(To, /*Write=*/true);
}

void IntrinsicWalk::fill(const ir::Stmt &Subject) {
  const Value To = Walk.Values.evaluate(Subject.Operands[0]);
  const Expr Bytes = Walk.Values.evaluate(Subject.Operands[1]).Sym,
             Filler = Walk.Values.evaluate(Subject.Operands[2]).Sym;
  if (Bytes == 0)
    return;
  const size_t First = Walk.Out->size();
  Walk.Accesses.forEachTarget(To, {}, [&](const Place &At) {
    if (spansElements(Walk, At, Bytes, Subject.Ty) && !At.Path)
      Walk.Pointers.makeArray(*At.Object);
    accessBlock(At, Bytes, Subject.Ty, /*Write=*/true);
    Mem.overwrite(At, Bytes, Filler == 0 || realLiteral(Filler) == 0.0, Walk.Here);
  });
  if (!Walk.InKernel)
    noteIfByHost(Subject, llvm::MutableArrayRef(*Walk.Out).drop_front(First));
}

/// Visits the accesses in \p Effects, if there is nothing else but the choices among their arrays.
static bool forEachAccess(ir::Block &Effects, llvm::function_ref<bool(ir::Access &)> Visit) {
  return llvm::all_of(Effects, [&](ir::Node &Effect) {
    if (auto *Choice = Effect.as<ir::Branch>())
      return forEachAccess(Choice->Then, Visit) && forEachAccess(Choice->Else, Visit);
    return Effect.as<ir::Access>() && Visit(*Effect.as<ir::Access>());
  });
}

bool IntrinsicWalk::makeLoop(ir::Block &Effects, int64_t ElementBytes) {
  const auto Depth = static_cast<unsigned>(Mem.Open.size());
  std::optional<Expr> Bytes;
  // A row that a loop copies on each trip is a part of that loop, and stays one access.
  const bool IsWhole = forEachAccess(Effects, [&](const ir::Access &Touch) {
    Bytes = Bytes.value_or(Touch.Bytes);
    return Touch.Bulk && !Touch.Scalar && Touch.Bytes == Bytes && !Touch.At.Offset.loops() &&
           Touch.At.Row.empty() && (Walk.Proof || (!Bytes->hasData() && !Bytes->loops()));
  });
  if (!IsWhole || !Bytes || Depth >= MaxLoopDepth)
    return false;
  // A proof has a symbol for the size of a declared array, which holds whole elements.
  const Expr Count = floorDiv(*Bytes, ElementBytes);
  if (mod(Walk.Proof ? Walk.Proof->Constants.apply(*Bytes) : *Bytes, ElementBytes) != 0)
    return false;
  const Expr Counter(Names.make(Symbol::Role::Counter, "i", loopBit(Depth), Walk.Here));
  forEachAccess(Effects, [&](ir::Access &Touch) {
    Touch.At.Offset += Counter * ElementBytes;
    Touch.Bytes = ElementBytes;
    Touch.Bulk = false;
    return true;
  });
  ir::Loop Repeated{
      .Counter = Counter, .Depth = Depth, .End = Count, .Body = std::exchange(Effects, {})};
  const llvm::SaveAndRestore Into(Walk.Out, &Effects);
  Walk.emit(std::move(Repeated));
  return true;
}

MemoryObject &IntrinsicWalk::makeHeapObject(Space AddressSpace) {
  MemoryObject &Fresh = Objects.make(Storage::Heap, "memory", MemoryObject::Spelled::Pointee,
                                     Mem.loops(), Mem.tick());
  Fresh.NamedAtDepth = SIZE_MAX - 1;
  Fresh.Public->AddressSpace = AddressSpace;
  Fresh.Public->Declared = Walk.Here;
  Walk.emit(ir::Alloc{Fresh.Public});
  return Fresh;
}

void IntrinsicWalk::allocate(const ir::Stmt &Subject) {
  const Expr Bytes = Walk.Values.evaluate(Subject.Operands[0]).Sym;
  const Value Old =
      Subject.Operands.size() > 1 ? Walk.Values.evaluate(Subject.Operands[1]) : Value();
  if (Bytes != 0 && (!Walk.Regions.empty() || Walk.Proof)) {
    ir::Opaque Call{.Kind = ir::Obstacle::Allocation, .Reason = "allocates memory"};
    if (Old.Sym.hasAddress())
      Call.Arguments = {Bytes, Old.Sym};
    else if (Bytes.loops()) // An object keeps no extent that differs from trip to trip.
      Call.Arguments = {Bytes};
    Walk.emit(std::move(Call));
  }
  Value Made = Old;
  if (Old.Sym.hasAddress() && static_cast<Space>(Subject.Number) == Space::Pinned && Bytes == 0) {
    for (const auto &[When, At] : Objects.targets(Old)) { // It is pinned where it lies.
      At.Object->Public->AddressSpace = Space::Pinned;
      At.Object->Public->Registered = true;
    }
  } else if (Old.Sym.hasAddress()) {
    // An object has one extent for its whole life, so it is known only if it had none before.
    for (const auto &[When, At] : Objects.targets(Old)) {
      if (Walk.Proof)
        Walk.emit(
            ir::Opaque{ir::Obstacle::Allocation, "may move an array", {}, {At.Object->Public}});
      std::optional<Expr> &Extent = At.Object->Public->Bytes;
      if (Extent != Bytes)
        Extent = Extent == 0 && Mem.Open.empty() ? std::optional(Bytes) : std::nullopt;
    }
  } else {
    const MemoryObject &Fresh =
        makeHeapObject(Subject.Number ? static_cast<Space>(Subject.Number) : Space::Host);
    Fresh.Public->Bytes = Bytes;
    Made = {Fresh.address()};
  }
  if (Subject.Result >= 0)
    Walk.Variables.setLocal(Subject.Result, Made);
}

void IntrinsicWalk::release(const ir::Stmt &Subject) {
  const Value Pointer = Walk.Values.evaluate(Subject.Operands[0]);
  if (Walk.Proof && Pointer.Sym != 0 && !Pointer.Sym.hasAddress())
    Walk.Unseen.opaque(
        {.Kind = ir::Obstacle::Allocation, .Reason = "frees memory", .Unbounded = true}, Pointer,
        0);
  if (!Pointer.Sym.hasAddress())
    return;
  Walk.Accesses.forEachTarget(Pointer, {}, [&](const Place &At) {
    if (At.Row.empty() || Walk.Proof)
      Walk.emit(ir::Free{At.Object->Public, static_cast<ir::Deallocator>(Subject.Number)});
  });
}

void IntrinsicWalk::map(const ir::Stmt &Subject) {
  const Value Pointer = Walk.Values.evaluate(Subject.Operands[0]);
  ir::Map Made{.Request = Subject.Request.get(),
               .Bytes = Walk.Values.evaluate(Subject.Operands[1]).Sym};
  for (const ir::Value &Size : llvm::drop_begin(Subject.Operands, 2))
    Made.Sizes.push_back(Walk.Values.evaluate(Size).Sym);
  ++Walk.Landmarks;
  if (Objects.targets(Pointer).empty()) {
    Walk.emit(std::move(Made));
    return;
  }
  Walk.Accesses.forEachTarget(Pointer, {}, [&](const Place &At) {
    At.Object->Quiet = false;
    Made.At = At.pointer();
    Walk.emit(ir::Map(Made));
  });
}

void IntrinsicWalk::input(const Value &Pointer, ir::Type Ty) {
  Walk.Accesses.forEachTarget(Pointer, {}, [&](const Place &At) {
    Walk.Accesses.store(At, Ty, Walk.Values.unknown(Ty, spell(At)));
  });
}

} // namespace offload::evaluate
