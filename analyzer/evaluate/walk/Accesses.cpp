// Loads and stores, through pointers that may have several targets.

#include "analyzer/evaluate/Bounded.h"
#include "analyzer/evaluate/Evaluator.h"

namespace offload::evaluate {

using Kind = ir::Value::Kind;

static llvm::StringRef slotOf(const ir::Value &Place) {
  return Place.Is == Kind::Slot ? Place.Text : llvm::StringRef();
}

llvm::SmallVector<Target, 1> Evaluator::resolve(const Value &Pointer, llvm::StringRef Slot) {
  auto Found = Things.targets(Pointer);
  if (Found.empty() && !Pointer.Is.constant()) {
    auto [Stray, IsNew] = Strays.try_emplace(Pointer.Is);
    if (IsNew)
      Stray->second = Mem.foreign("memory", Thing::Spelled::Pointee, Pointer.Is.loops()).address();
    Found = Things.targets({Stray->second, Pointer.Path});
  }
  if (Found.empty() || !Pointer.Is.hasAddress() || Strays.contains(Pointer.Is))
    emit(ir::Opaque{.Is = ir::Obstacle::Unsupported,
                    .Reason = Found.empty() ? "uses a pointer that is null here"
                                            : "uses a pointer whose target was not followed",
                    .Unbounded = true});
  for (Target &Each : Found) {
    Each.At.Slot = Slot;
    if (!Each.At.In->Indexed && !Learned.Arrays.empty() &&
        Learned.Arrays.contains(Each.At.In->Public->Name) && !Each.At.In->Quiet)
      Each.At.In->Indexed = true;
  }
  return Found;
}

void Evaluator::forEachTarget(const Value &Pointer, llvm::StringRef Slot,
                              llvm::function_ref<void(const Place &)> Visit) {
  const auto Targets = resolve(Pointer, Slot);
  std::function<Flow(llvm::ArrayRef<Target>)> Choose = [&](llvm::ArrayRef<Target> Left) {
    auto First = [&]() -> Flow {
      Visit(Left.front().At);
      return 1;
    };
    return Left.size() == 1
               ? First()
               : fork(Left.front().When, First, [&] { return Choose(Left.drop_front()); });
  };
  if (Targets.size() == 1)
    Visit(Targets.front().At);
  else if (!Targets.empty())
    Choose(Targets);
}

void Evaluator::access(const Place &At, const Expr &Bytes, ir::Type Of, bool Write,
                       const Expr &Content) {
  Thing &In = *At.In;
  In.Touched = true;
  if (In.Quiet)
    return;
  Shared.noteAccess(At);
  const bool Scalar = !At.inArray();
  In.UsedAsScalar |= Scalar && !At.Path;
  emit(ir::Access{.At = At.pointer(),
                  .Bytes = Bytes,
                  .Of = Of,
                  .Write = Write,
                  .Scalar = Scalar,
                  .Atomic = InAtomic,
                  .Value = Content});
}

/// Whether the program was seen to give \p Slot a value, here or in a record that this is a copy
/// of.
static bool isSet(const Contents &In, const Backing *Layer, int64_t Offset, llvm::StringRef Slot) {
  if (In.find(Offset, Slot))
    return true;
  while (Layer && (Offset < Layer->Begin || Offset >= Layer->End))
    Layer = Layer->Under.get();
  if (!Layer || Layer->Is == Backing::Kind::Unknown)
    return false;
  if (Layer->Is == Backing::Kind::Choice)
    return isSet(In, Layer->Then.get(), Offset, Slot) ||
           isSet(In, Layer->Under.get(), Offset, Slot);
  if (Layer->Is == Backing::Kind::Zero)
    return true;
  const auto Original = (Layer->From.Offset + Offset - Layer->Begin).smallConstant();
  return Original && isSet(*Layer->Source, Layer->Source->Base.get(), *Original, Slot);
}

static bool isSet(const Contents &In, const Place &At) {
  const auto Offset = At.Offset.smallConstant();
  return Offset && isSet(In, In.Base.get(), *Offset, At.Slot);
}

static Integer byteOf(llvm::StringRef Text, int64_t Offset, ir::Type As) {
  return wrap(Integer(Offset >= 0 && std::cmp_less(Offset, Text.size()) ? Text[Offset] : 0), As);
}

Value Evaluator::load(const ir::Value &Subject) {
  const ir::Value &From = Subject.Operands[0];
  if (From.Is == Kind::Local && variable(From.Number).Register) {
    Value Held = local(From.Number);
    if (InLoopTest)
      noteConstant(variable(From.Number).Name, Held);
    return Held;
  }

  const Value Pointer = evaluate(From);
  const llvm::SaveAndRestore Where(Here, where(Subject.Where));
  std::optional<Value> Loaded;
  for (const auto &[When, At] : resolve(Pointer, slotOf(From))) {
    Value Held;
    if (auto Offset = At.Offset.smallConstant(); At.In->Text && Offset && Subject.Of.Bytes == 1)
      Held.Is = byteOf(*At.In->Text, *Offset, Subject.Of);
    else if (Subject.Operands.size() > 1 && !isSet(Mem.contents(*At.In), At))
      Held = evaluate(Subject.Operands[1]);
    else
      Held = Mem.load(At, Subject.Of, Here);
    if (At.In->Text && At.Offset.loops() && !Regions.empty()) { // A string that serves as a table.
      At.In->Quiet = false;
      At.In->Public->Bytes = static_cast<int64_t>(At.In->Text->size()) + 1;
    }
    if (InLoopTest && Held.Origin)
      noteConstant(At.In->Public->Name.empty() ? "" : spell(At), Held);
    ir::Branch Guarded{When};
    {
      const llvm::SaveAndRestore Into(Out, When == 1 ? Out : &Guarded.Then);
      access(At, Subject.Of.Bytes, Subject.Of, /*Write=*/false, Held.Is);
    }
    if (!Guarded.Then.empty())
      emit(std::move(Guarded));
    if (Loaded)
      Loaded->Is = bounded(select(When, Held.Is, Loaded->Is), Subject.Of, Names);
    else
      Loaded = std::move(Held);
  }
  return Loaded ? *Loaded : unknown(Subject.Of, NamelessValue);
}

void Evaluator::assign(const ir::Stmt &Subject) {
  const ir::Value &To = Subject.Operands[0];
  Value New = evaluate(Subject.Operands[1]);
  if (To.Is == Kind::Local && variable(To.Number).Register) {
    setLocal(To.Number, std::move(New));
    return;
  }
  forEachTarget(evaluate(To), slotOf(To),
                [&](const Place &At) { store(At, Subject.Operands[1].Of, New); });
}

void Evaluator::store(const Place &At, ir::Type Of, Value New) {
  // A container that is given the size it has is not changed by the loop that does so.
  if (const auto Offset = At.Offset.smallConstant();
      At.Slot == "size()" && Offset && At.Row.empty())
    if (const Cell *Old = Mem.contents(*At.In).find(*Offset, At.Slot);
        Old && Old->Holds.Is == New.Is && !Mem.Open.empty()) {
      Mem.load(At, Of, Here);
      return;
    }
  if (!At.In->Public->Name.empty() && At.Offset.constant() && At.Slot != "class")
    New = named(std::move(New), Of,
                [&] { return std::vector{spell(At), spell(At, /*Outside=*/false)}; },
                {.IsOnlyValue = At.In->Public->Constant});
  // A pointer in an array comes back as a row of it, so its target can no longer be followed.
  if (!At.Offset.constant() || !At.Row.empty())
    escape(New);
  for (const Target &Each : Things.targets(New)) {
    const ir::Space In = Each.At.In->Public->In;
    At.In->RowsIn = At.In->RowsIn.value_or(In) == In ? In : ir::Space::Unknown;
  }
  if (At.inArray())
    Shared.noteStored(At, New);
  access(At, Of.Bytes, Of, /*Write=*/true, New.Is);
  Mem.store(At, Of, New, Here);
}

void Evaluator::escape(const Value &Pointer) {
  for (const Target &Each : Things.targets(Pointer))
    Each.At.In->Public->Escapes = true;
}

} // namespace offload::evaluate
