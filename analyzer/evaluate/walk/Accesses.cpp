#include "analyzer/evaluate/Bounded.h"
#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/trace/Proof.h"

namespace offload::evaluate {

using Kind = ir::ValueKind;

static llvm::StringRef slotOf(const ir::Value &Place) {
  return Place.Kind == Kind::Slot ? Place.Text : llvm::StringRef();
}

llvm::SmallVector<Target, 1> AccessWalk::resolve(const Value &Pointer, llvm::StringRef Slot) {
  auto Found = Objects.targets(Pointer);
  if (Found.empty() && !Pointer.Sym.constant()) {
    if (Walk.Proof)
      Walk.Proof->expose(Pointer.Sym);
    auto [Stray, IsNew] = Strays.try_emplace(Pointer.Sym);
    if (IsNew)
      Stray->second =
          Mem.foreign("memory", MemoryObject::Spelled::Pointee, Pointer.Sym.loops()).address();
    Found = Objects.targets({Stray->second, Pointer.Path});
  }
  if (Found.empty() || !Pointer.Sym.hasAddress() || Strays.contains(Pointer.Sym))
    Walk.emit(ir::Opaque{.Kind = ir::Obstacle::Unsupported,
                         .Reason = Found.empty() ? "uses a pointer that is null here"
                                                 : "uses a pointer whose target was not followed",
                         .Unbounded = true});
  for (Target &Target : Found) {
    Target.At.Slot = Slot;
    if (!Target.At.Object->Indexed && !Walk.Retry.Arrays.empty() &&
        Walk.Retry.Arrays.contains(Target.At.Object->Public->Name) && !Target.At.Object->Quiet)
      Target.At.Object->Indexed = true;
  }
  return Found;
}

void AccessWalk::forEachTarget(const Value &Pointer, llvm::StringRef Slot,
                               llvm::function_ref<void(const Place &)> Visit) {
  const auto Targets = resolve(Pointer, Slot);
  std::function<Flow(llvm::ArrayRef<Target>)> Choose = [&](llvm::ArrayRef<Target> Left) {
    auto First = [&]() -> Flow {
      Visit(Left.front().At);
      return 1;
    };
    return Left.size() == 1 ? First() : Walk.Statements.fork(Left.front().When, First, [&] {
      return Choose(Left.drop_front());
    });
  };
  if (Targets.size() == 1)
    Visit(Targets.front().At);
  else if (!Targets.empty())
    Choose(Targets);
}

void AccessWalk::access(const Place &At, const Expr &Bytes, ir::Type Ty, bool Write,
                        const Expr &Content) {
  MemoryObject &Object = *At.Object;
  Object.Touched = true;
  if (Object.Quiet)
    return;
  Walk.Shared.noteAccess(At);
  const bool Scalar = !At.inArray();
  Object.UsedAsScalar |= Scalar && !At.Path;
  Walk.emit(ir::Access{.At = At.pointer(),
                       .Bytes = Bytes,
                       .Ty = Ty,
                       .Write = Write,
                       .Scalar = Scalar,
                       .Atomic = Walk.InAtomic,
                       .Restrict = llvm::is_contained(Walk.Restricted, At.Object->Public),
                       .Value = Content});
}

/// Whether the program was seen to give \p Slot a value, here or in a record that this is a copy
/// of.
static bool isSet(const Contents &Contents, const Backing *Layer, int64_t Offset,
                  llvm::StringRef Slot) {
  if (Contents.find(Offset, Slot))
    return true;
  while (Layer && (Offset < Layer->Begin || Offset >= Layer->End))
    Layer = Layer->Under.get();
  if (!Layer || Layer->Kind == BackingKind::Unknown)
    return false;
  if (Layer->Kind == BackingKind::Choice)
    return isSet(Contents, Layer->Then.get(), Offset, Slot) ||
           isSet(Contents, Layer->Under.get(), Offset, Slot);
  if (Layer->Kind == BackingKind::Zero)
    return true;
  const auto Original = (Layer->From.Offset + Offset - Layer->Begin).smallConstant();
  return Original && isSet(*Layer->Source, Layer->Source->Base.get(), *Original, Slot);
}

static bool isSet(const Contents &Contents, const Place &At) {
  const auto Offset = At.Offset.smallConstant();
  return Offset && isSet(Contents, Contents.Base.get(), *Offset, At.Slot);
}

Value AccessWalk::load(const ir::Value &Subject) {
  const ir::Value &From = Subject.Operands[0];
  if (From.Kind == Kind::Local && Walk.variable(From.Number).Register) {
    Value Held = Walk.Variables.local(From.Number);
    if (Walk.InLoopTest)
      Walk.Values.noteConstant(Walk.variable(From.Number).Name, Held);
    return Held;
  }

  const Value Pointer = Walk.Values.evaluate(From);
  const llvm::SaveAndRestore Where(Walk.Here, Walk.where(Subject.Where));
  std::optional<Value> Loaded;
  for (const auto &[When, At] : resolve(Pointer, slotOf(From))) {
    Value Held;
    if (Subject.Operands.size() > 1 && !isSet(Mem.contents(*At.Object), At))
      Held = Walk.Values.evaluate(Subject.Operands[1]);
    else
      Held = Mem.load(At, Subject.Ty, Walk.Here);
    if (Subject.Ty.isPointer())
      Walk.Captures.noteLoad(At, Held);
    if (At.Object->Text && At.Offset.loops() &&
        !Walk.Regions.empty()) { // A string that serves as a table.
      At.Object->Quiet = false;
      At.Object->Public->Bytes = static_cast<int64_t>(At.Object->Text->size()) + 1;
    }
    if (Walk.InLoopTest && Held.Origin)
      Walk.Values.noteConstant(At.Object->Public->Name.empty() ? "" : spell(At), Held);
    ir::Branch Guarded{When};
    {
      const llvm::SaveAndRestore Into(Walk.Out, When == 1 ? Walk.Out : &Guarded.Then);
      access(At, Subject.Ty.Bytes, Subject.Ty, /*Write=*/false, Held.Sym);
    }
    if (!Guarded.Then.empty())
      Walk.emit(std::move(Guarded));
    if (Loaded)
      Loaded->Sym = bounded(select(When, Held.Sym, Loaded->Sym), Subject.Ty, Names);
    else
      Loaded = std::move(Held);
  }
  return Loaded ? *Loaded : Walk.Values.unknown(Subject.Ty, NamelessValue);
}

void AccessWalk::assign(const ir::Stmt &Subject) {
  const ir::Value &To = Subject.Operands[0];
  Value New = Walk.Values.evaluate(Subject.Operands[1]);
  if (To.Kind == Kind::Local && Walk.variable(To.Number).Register) {
    Walk.Variables.setLocal(To.Number, std::move(New));
    return;
  }
  const Value Pointer = Walk.Values.evaluate(To);
  forEachTarget(Pointer, slotOf(To),
                [&](const Place &At) { store(At, Subject.Operands[1].Ty, New); });
  // A pointer that was made from an integer may lead to any variable whose address became one.
  if (Strays.contains(Pointer.Sym) && Subject.Operands[1].Ty.isInteger())
    Walk.Unseen.forgetWhatIsKept();
}

/// `*options[name] = value` may set any variable that was entered in the table.
void AccessWalk::forgetAliases(const Place &At, ir::Type Ty) {
  const auto Within = At.Offset.smallConstant();
  if (!Within || !Ty.isInteger())
    return;
  auto ForgetAll = [&](const auto &Aliases) {
    for (const auto &[Object, Start] : Aliases)
      if (const Cell *Held = Mem.contents(*Object).find(Start + *Within, At.Slot);
          Held && Held->Ty == Ty)
        Mem.forget(*Object, Start + *Within, Start + *Within + Ty.Bytes, IntegerClass);
  };
  if (const ir::Object *Table = At.Object->Public->Table)
    ForgetAll(Objects[Table->Id].Aliases);
  if (!At.Object->IsStray || At.Object->Indexed)
    return;
  ForgetAll(At.Object->Aliases);
  if (At.Path)
    return;
  ForgetAll(Registered);
  Registered.insert({At.Object, 0});
}

void AccessWalk::noteRegistered(const Value &Pointer) {
  for (const auto &[When, At] : Objects.targets(Pointer))
    if (const auto Offset = At.Offset.smallConstant(); Offset && !At.inArray())
      Registered.insert({At.Object, *Offset});
}

void AccessWalk::store(const Place &At, ir::Type Ty, Value New) {
  // A container that is given the size it has is not changed by the loop that does so.
  if (const auto Offset = At.Offset.smallConstant();
      At.Slot == "size()" && Offset && At.Row.empty())
    if (const Cell *Old = Mem.contents(*At.Object).find(*Offset, At.Slot);
        Old && Old->Holds.Sym == New.Sym && !Mem.Open.empty()) {
      Mem.load(At, Ty, Walk.Here);
      return;
    }
  if (!At.Object->Public->Name.empty() && At.Offset.constant() && At.Slot != "class")
    New = Walk.Variables.named(
        std::move(New), Ty, [&] { return std::vector{spell(At), spell(At, /*Outside=*/false)}; },
        {.IsOnlyValue = At.Object->Public->Constant,
         .ToLocal = At.Object->Public->Kind == ir::Object::Storage::Local && At.Slot.empty() &&
                    (!At.Path || At.Object->Public->Bytes == Expr(Ty.Bytes))});
  // A pointer in an array comes back as a row of it, so its target can no longer be followed.
  if (!At.Offset.constant() || !At.Row.empty())
    escape(New);
  for (const Target &Target : Objects.targets(New)) {
    if (const auto Offset = Target.At.Offset.smallConstant();
        Offset && !Target.At.inArray() && At.inArray())
      At.Object->Aliases.insert({Target.At.Object, *Offset});
    const ir::Space AddressSpace = Target.At.Object->Public->AddressSpace;
    At.Object->RowsIn = At.Object->RowsIn.value_or(AddressSpace) == AddressSpace
                            ? AddressSpace
                            : ir::Space::Unknown;
  }
  if (At.inArray())
    Walk.Shared.noteStored(At, New);
  if (Walk.Proof &&
      (At.inArray() || At.Object->Public->Exposed || At.Object->IsStray || Ty.isInteger()))
    Walk.Proof->expose(New.Sym.hasAddress() ? New.Sym : 0);
  access(At, Ty.Bytes, Ty, /*Write=*/true, New.Sym);
  if (At.Path || At.inArray())
    noteRegistered(New);
  if (Ty.isPointer())
    for (const Target &Pointee : Objects.targets(New))
      Walk.Unseen.noteStored(*Pointee.At.Object);
  forgetAliases(At, Ty);
  Mem.store(At, Ty, New, Walk.Here);
}

void AccessWalk::escape(const Value &Pointer) {
  if (Walk.Proof)
    Walk.Proof->expose(Pointer.Sym);
  for (const Target &Target : Objects.targets(Pointer)) {
    Target.At.Object->Public->Escapes = true;
    Walk.Unseen.noteKept(*Target.At.Object);
  }
}

} // namespace offload::evaluate
