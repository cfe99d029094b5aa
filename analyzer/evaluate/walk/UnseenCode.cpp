#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/ir/Build.h"

namespace offload::evaluate {

using ir::Obstacle;
using ir::Space;
using Storage = ir::Object::Storage;

/// For what a device cannot do, but that changes no figure. Outside regions that is no matter.
void UnseenCode::obstructRegions(ir::Obstacle Kind, const llvm::Twine &Reason) {
  if (!Walk.Regions.empty() || Walk.Proof)
    Walk.emit(ir::Opaque{.Kind = Kind, .Reason = Reason.str()});
}

/// The objects that \p Arguments point to, each with whether it may be written. With \p Deep, also
/// all that those lead to.
llvm::MapVector<MemoryObject *, bool> UnseenCode::reachable(llvm::ArrayRef<Value> Arguments,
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

void UnseenCode::noteKept(MemoryObject &Object) {
  if (Object.Public->Kind == Storage::Local && !Object.Indexed)
    Kept.insert(&Object);
}

void UnseenCode::noteStored(MemoryObject &Object) {
  if (Object.Public->Kind == Storage::Local && !Object.Indexed)
    Stored.insert(&Object);
}

/// A value from outside has no number that could be wrong, and keeps its name.
void UnseenCode::forgetNumbersIn(llvm::ArrayRef<MemoryObject *> All) {
  for (MemoryObject *Object : All)
    for (const Cell &Held : llvm::to_vector(Mem.contents(*Object).Cells))
      if (Held.Ty.isInteger() && Held.Slot.empty() && Tree.Sizes.evaluate(Held.Holds.Sym) &&
          !Names.isExternal(Held.Holds.Sym))
        Mem.forget(*Object, Held.Offset, Held.Offset + Held.Bytes, IntegerClass);
}

void UnseenCode::forgetWhatIsKept() {
  forgetNumbersIn(Kept.getArrayRef());
  Walk.Variables.forgetGlobals(/*StaticsToo=*/true, nullptr);
}

/// A library may call a function that it is handed, as qsort and pthread_create do.
bool UnseenCode::mayCallBack(llvm::ArrayRef<Value> Arguments) {
  bool Found = false;
  for (const Value &Argument : Arguments)
    if (const auto At = Objects.only(Argument);
        At && At->Object->NamedIn && At->Object->Public->Constant)
      if (const program::Definition *Callee =
              Linked.function(At->Object->Key, *At->Object->NamedIn)) {
        Walk.Variables.forgetGlobals(/*StaticsToo=*/true, Callee);
        Found = true;
      }
  return Found;
}

/// If each of \p Arguments that leads into the record \p Holder points into one of its member
/// arrays, those arrays. A library function that writes a string there leaves the rest of the
/// record alone.
static llvm::SmallVector<MemoryObject::MemberArray, 1>
memberArraysAt(ObjectTable &Objects, llvm::ArrayRef<Value> Arguments, const MemoryObject &Holder) {
  llvm::SmallVector<MemoryObject::MemberArray, 1> Found;
  if (Holder.Indexed || Holder.MemberArrays.empty())
    return Found;
  for (const Value &Argument : Arguments)
    for (const auto &[When, At] : Objects.targets(Argument)) {
      if (At.Object != &Holder)
        continue;
      const int64_t Offset = At.Offset.smallConstant().value_or(0);
      const MemoryObject::MemberArray *Member = Holder.memberArrayAt(Offset);
      if (!Member || (Offset == 0 && !At.Path))
        return {};
      Found.push_back(*Member);
    }
  return Found;
}

void UnseenCode::opaque(ir::Opaque Made, llvm::ArrayRef<Value> Arguments, uint64_t ReadOnly) {
  // A known library goes no deeper than what it is handed.
  const bool CallsBack = mayCallBack(Arguments);
  Made.Unbounded |= CallsBack && Walk.Proof;
  const bool Deep = CallsBack || Made.Unbounded || Made.Kind == ir::Obstacle::NoBody ||
                    Made.Kind == ir::Obstacle::LinkedData;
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
    if (Walk.Proof && Deep)
      Walk.Proof->expose(*Found);
    // A library that is handed device memory may copy it or launch kernels.
    Made.HidesDevice |=
        Found->Public->AddressSpace == Space::Device && !Walk.InKernel &&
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
    if (Made.Kind == Obstacle::NoBody)
      noteKept(*Found);
    if (!Found->Quiet)
      Made.Writes.push_back(Found->Public);
    const auto Members = memberArraysAt(
        Objects, !Deep && Made.Kind == Obstacle::HostLibrary ? Arguments : llvm::ArrayRef<Value>(),
        *Found);
    for (const MemoryObject::MemberArray &Member : Members)
      Mem.forget(*Found, Member.Begin, Member.End, AllClasses);
    if (Members.empty() && !Mem.isForgotten(*Found))
      Mem.overwrite({Found}, std::nullopt, /*Zero=*/false, Walk.Here);
  }
  if (Walk.Proof && Made.Unbounded)
    Walk.Proof->callUnseen(/*ChangesAll=*/Made.Kind != Obstacle::Unsupported &&
                           Made.Kind != Obstacle::Allocation);
  Walk.emit(std::move(Made));
}

void UnseenCode::notFollowed(const ir::Stmt &Subject, Obstacle Why, const llvm::Twine &Reason,
                             llvm::ArrayRef<Value> Arguments, bool HidesDevice,
                             const program::Definition *Callee) {
  opaque({.Kind = Why, .Reason = Reason.str(), .Unbounded = true, .HidesDevice = HidesDevice},
         Arguments, Subject.ReadOnly);
  forgetNumbersIn(Kept.getArrayRef());
  if (Why == Obstacle::IndirectCall)
    forgetNumbersIn(Stored.getArrayRef());
  Walk.Variables.forgetGlobals(/*StaticsToo=*/Why != Obstacle::NoBody, Callee);
}

/// Those that \p Subject names, and those whose address it may find in a global or an array.
std::vector<Value> UnseenCode::localsInReachOf(const ir::Stmt &Subject) {
  std::set<int64_t> Named;
  auto Gather = [&](const ir::Stmt &Statement) {
    Named.insert(Statement.Result);
    for (const ir::Value &Operand : Statement.Operands)
      ir::forEachValue(Operand, [&](const ir::Value &Part) {
        if (Part.Kind == ir::ValueKind::Local)
          Named.insert(Part.Number);
        return true;
      });
  };
  Gather(Subject);
  ir::forEachStmt(Subject.Other, Gather);
  ir::forEachStmt(Subject.Body, Gather);

  const auto FromGlobals = reachable(Walk.Variables.globalsMet(),
                                     /*ReadOnly=*/0, /*Deep=*/true);
  auto IsExposed = [&](const Target &Target) {
    return Target.At.Object->Public->Escapes || FromGlobals.contains(Target.At.Object);
  };
  std::vector<Value> Found;
  for (const auto &[Index, Held] : llvm::enumerate(Walk.frame().Locals))
    if (Held && (Named.contains(static_cast<int64_t>(Index)) ||
                 llvm::any_of(Objects.targets(*Held), IsExposed)))
      Found.push_back(*Held);
  return Found;
}

void UnseenCode::retireLocals(Time Entered) {
  Kept.remove_if([&](const MemoryObject *Object) { return Object->Born > Entered; });
  Disclosed.remove_if([&](const ir::Object *Object) { return Objects[Object->Id].Born > Entered; });
}

} // namespace offload::evaluate
