#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/trace/Proof.h"

namespace offload::evaluate {

using Shape = ir::Variable::Shape;
using Storage = ir::Object::Storage;

/// A larger global with arrays holds data and not sizes, so the zeros it starts with are not kept.
static constexpr int64_t MaxZeroedBytes = 1024;
/// Of a string constant, in the name of its object.
static constexpr size_t MaxCharactersQuoted = 20;

void VariableWalk::declare(int64_t Index, std::optional<Expr> Bytes) {
  if (Walk.Sites)
    Walk.Sites->noteDeclared(Index);
  const ir::Variable &Declared = Walk.variable(Index);
  if (Declared.Register) {
    Walk.frame().Locals[Index].reset();
    return;
  }
  MemoryObject &Made = Objects.make(Storage::Local, Declared.Name.str(),
                                    MemoryObject::Spelled::Direct, Mem.loops(), Mem.tick());
  Made.Quiet = Declared.Kind != Shape::Aggregate && Declared.AddressSpace != ir::Space::Group;
  Made.Public->Bytes = std::move(Bytes);
  Made.Public->AddressSpace = Declared.AddressSpace;
  Made.Public->Declared = Walk.where(Declared.Where);
  if (!Made.Quiet)
    Walk.emit(ir::Alloc{Made.Public});
  // A pointer that only one path sets must not seem to hold that value on both.
  if (Walk.Proof && Declared.Ty.isPointer())
    Mem.store({&Made}, Declared.Ty, {Names.data("unset", 0)}, Walk.Here);
  Walk.frame().Locals[Index] = {Made.address()};
}

Value VariableWalk::local(int64_t Index) {
  std::optional<Value> &Held = Walk.frame().Locals[Index];
  if (const ir::Variable &Declared = Walk.variable(Index); !Held && Declared.Register)
    Held = Walk.Values.unknown(Declared.Ty, Declared.Name);
  else if (!Held) // A jump has skipped its declaration, or it is a parameter.
    declare(Index, Declared.Ty.Bytes ? std::optional<Expr>(Declared.Ty.Bytes) : std::nullopt);
  return Held.value_or(Value());
}

void VariableWalk::setLocal(int64_t Index, Value New) {
  const ir::Variable &Declared = Walk.variable(Index);
  if (!Declared.Register) {
    if (auto At = Objects.only(local(Index)))
      Walk.Accesses.store(*At, Declared.Ty, std::move(New));
    return;
  }
  if (!Declared.Name.empty() && Declared.Kind == Shape::Scalar)
    New = named(std::move(New), Declared.Ty, [&] { return std::vector{Declared.Name.str()}; },
                {.IsOnlyValue = true, .ToLocal = true});
  Walk.frame().Locals[Index] = std::move(New);
}

Value VariableWalk::named(Value New, ir::Type Ty,
                          llvm::function_ref<std::vector<std::string>()> Spellings,
                          Naming::Assignment How) {
  if (Ty.isInteger() && !New.Sym.hasAddress()) {
    if (!New.Origin && New.Sym.constant() && Walk.Regions.empty())
      New.Origin = Walk.Values.origin(Walk.Here, "is set here");
    if (Walk.Proof && Walk.Regions.empty() && New.Sym.constant())
      New.Sym = Walk.Proof->symbolFor(New.Sym, Spellings().front());
    How.InRegion = !Walk.Regions.empty() && !Walk.Interpreted;
    if (Namer.cares(New.Sym))
      New.Sym = Namer.assigned(New.Sym, Spellings(), How);
    return New;
  }
  if (Ty.Kind == ir::TypeKind::Float && Ty.Lanes == 1 && Namer.hasParams()) {
    How.InRegion = !Walk.Regions.empty() && !Walk.Interpreted;
    return {Namer.assignedReal(New.Sym, Ty, Spellings(), How)};
  }
  if (!New.Sym.is(ExprKind::Address))
    return New;
  // A member is a better name than the local that an allocation passed through.
  MemoryObject &Pointee = Objects[New.Sym.symbol()->Code];
  if (Pointee.NamedAtDepth + (How.ToLocal ? 0 : 1) <= Namer.depth() || Pointee.NamedAtDepth == 0)
    return New;
  nameAfter(Pointee, Spellings().front(), Namer.depth() - (How.ToLocal ? 0 : 1));
  return New;
}

/// \p Holder spells the place that points to \p Pointee.
void VariableWalk::nameAfter(MemoryObject &Pointee, llvm::StringRef Holder, size_t Depth) {
  Pointee.Public->InContainer = Holder.consume_back(".data()") || Holder.consume_back("->data()");
  std::string Name = Holder.str();
  if (Name.starts_with('*') && Pointee.Public->Name == "memory") // Better than no name.
    Name = "(" + Name + ")";
  if (Name.empty() || Name.starts_with('*') || Name == "data()")
    return;
  // What a constructor or a factory allocated for its members is named after it.
  const std::string Before = Pointee.Public->Name + "->";
  for (unsigned Id = Pointee.id() + 1; Id < Tree.Objects.size(); ++Id)
    if (llvm::StringRef Member = Objects[Id].Public->Name; Member.consume_front(Before))
      Objects[Id].Public->Name = Objects[Id].Address->Name = (Name + "->" + Member).str();
  Pointee.Public->Name = Pointee.Address->Name = Name;
  Pointee.NamedAtDepth = Depth;
}

MemoryObject &VariableWalk::constantObject(llvm::StringRef Key, const ir::Unit *From) {
  MemoryObject *&Known = Constants[{From, Key.data()}];
  if (Known)
    return *Known;
  Known = &Objects.make(Storage::Global,
                        From ? Key.str()
                             : "\"" + Key.take_front(MaxCharactersQuoted).rtrim('\0').str() + "\"",
                        MemoryObject::Spelled::Direct, 0, 0);
  Known->Quiet = Known->Public->Constant = true;
  Known->Public->Escapes = false;
  Known->NamedIn = From;
  if (From)
    Known->Key = Key;
  else
    Known->Text = Key;
  return *Known;
}

MemoryObject &VariableWalk::global(llvm::StringRef Key, const ir::Unit &From) {
  const program::Variable *Known = Linked.global(Key, From);
  if (MemoryObject *Existing =
          Globals.lookup(Known ? static_cast<const void *>(Known) : Key.data()))
    return *Existing;
  if (!Known) { // A model's own variable, such as a thread's index.
    MemoryObject &Made =
        Objects.make(Storage::Local, Key.str(), MemoryObject::Spelled::Direct, 0, 0);
    Made.Quiet = true;
    return *(Globals[Key.data()] = &Made);
  }

  const ir::Global &Declared = *Known->Declared;
  MemoryObject &Made =
      Objects.make(Storage::Global, Declared.As.Name.str(), MemoryObject::Spelled::Direct, 0, 0);
  Globals[Known] = &Made;
  Made.Key = Key;
  Made.NamedIn = &From;
  Made.Public->Declared = Declared.As.Where;
  Made.Public->AddressSpace = Declared.As.AddressSpace;
  Made.Public->Constant = Declared.Constant || (Known->Writes == 0 && Declared.Defined &&
                                                Key.contains('@') && !Declared.ResidentOnDevice);
  Made.Public->Restrict = Declared.As.Restrict;
  Made.Public->ResidentOnDevice = Declared.ResidentOnDevice;
  if (Declared.Bytes > 0)
    Made.Public->Bytes = Declared.Bytes;
  Made.InInterface = Walk.Result.Takes.Objects.size();
  Walk.Result.Takes.Objects.push_back(
      {.Kind = Interface::SourceKind::Global, .Name = Key, .NamedIn = &From});
  initialise(Made, *Known);
  return Made;
}

bool VariableWalk::mayHaveChanged(const program::Variable &Global) const {
  return GlobalsForgotten || Global.WrittenBeforeMain ||
         llvm::any_of(WrittenBy, [&](const auto &Skipped) {
           return Skipped.second && (Global.AddressEscapes || Skipped.second->contains(&Global));
         });
}

/// A global has its first value when main starts, and for good if nothing writes it. A size that
/// is assigned only once, in a library, has that value whenever it is used.
void VariableWalk::initialise(MemoryObject &Made, const program::Variable &Known) {
  const ir::Global &Declared = *Known.Declared;
  // A file that was not named may set any global that it can see, even before main starts.
  if (Walk.Proof && !Declared.Constant &&
      (!Made.Key.contains('@') || (!Made.Public->Constant && !Tree.IsMain)))
    return;
  const bool HasValue = !Declared.Initialiser.empty();
  const bool SetOnce = !Linked.hasMain() && !HasValue && Known.Writes == 1 && Known.Assignment;
  const bool Unchanged = Declared.Constant || (Known.Writes == 0 && (HasValue || Linked.hasMain()));
  if (!Declared.Defined || !(Unchanged || SetOnce || (Tree.IsMain && !mayHaveChanged(Known))))
    return;

  // All this happened before the root was called, outside whatever is being walked now.
  ir::Block Unused;
  const size_t Mark = Mem.mark();
  std::vector<OpenLoop> Loops = std::exchange(Mem.Open, {});
  std::vector<ir::Region *> Open = std::exchange(Walk.Regions, {});
  const llvm::SaveAndRestore<LoopWalk *> NoLoop(Walk.Loops.Innermost, nullptr);
  const llvm::SaveAndRestore Place(Walk.Here,
                                   SetOnce ? Known.Assignment->Where : Declared.As.Where);
  const llvm::SaveAndRestore NoTest(Walk.InLoopTest, false);
  Walk.into(Unused, 1, [&]() -> Flow {
    if (Declared.As.Kind != Shape::Aggregate || (Tree.IsMain && Declared.Bytes <= MaxZeroedBytes))
      Mem.overwrite({&Made}, Made.Public->Bytes, /*Zero=*/true, Walk.Here);
    std::optional<Value> Nothing;
    if (SetOnce)
      Walk.Accesses.store({&Made}, Declared.As.Ty,
                          Walk.Values.evaluate(Known.Assignment->Operands[1]));
    else if (const program::Definition *Setter =
                 HasValue ? Linked.function(Declared.Initialiser, *Known.Owner) : nullptr)
      Walk.Calls.inlineCall(*Setter, {}, Nothing);
    return 1;
  });
  Changes First = Mem.since(Mark);
  Mem.rewind(Mark);
  std::erase_if(First.ByObject, [&](const auto &Change) { return Change.first < Made.id(); });
  Mem.backdate(First);
  Mem.Open = std::move(Loops);
  Walk.Regions = std::move(Open);
}

/// Code that is not seen is taken to change only the globals that seen code changes too. One with
/// no body at all leaves alone those that are set in one place, as sizes are.
static bool mayChangeUnseen(const program::Variable &Global, bool IsProgramsOwn) {
  return !Global.Declared->Defined || Global.Writes > (IsProgramsOwn ? 0 : Global.Assigned.size());
}

void VariableWalk::forgetGlobals(bool StaticsToo, const program::Definition *Callee) {
  auto [Written, IsNew] = WrittenBy.try_emplace(Callee);
  if (IsNew && Callee)
    Written->second = program::globalsWrittenBy(
        *Callee, [&](const program::Definition &Reached) { return Walk.Calls.isCovered(Reached); });
  GlobalsForgotten |= !Written->second;
  llvm::SmallVector<Value> Visible;
  llvm::SmallVector<MemoryObject *> Changed;
  for (const auto &[Key, Object] : Globals) {
    if (Object->Public->Kind != Storage::Global || Object->Public->Constant ||
        (!StaticsToo && Object->Key.contains('@')))
      continue;
    const program::Variable *Known = Linked.global(Object->Key, *Object->NamedIn);
    if (!Known || (Known->Writes == 0 && Known->Declared->Defined))
      continue;
    const auto &ByName = Written->second;
    if (ByName ? ByName->contains(Known) || Known->AddressEscapes || !Known->Declared->Defined
               : mayChangeUnseen(*Known, StaticsToo))
      Changed.push_back(Object);
    Visible.push_back({Object->address()});
  }
  // Even a pointer that stays as it is leads the code to its target.
  for (const auto &[Object, Writable] :
       Walk.Unseen.reachable(Visible, /*ReadOnly=*/0, /*Deep=*/true))
    if (Writable && Object->Public->Kind != Storage::Global)
      Changed.push_back(Object);
  for (MemoryObject *Object : Changed)
    if (!Mem.isForgotten(*Object))
      Mem.forget(*Object, INT64_MIN, INT64_MAX, AllClasses);
}

const MemoryObject *VariableWalk::globalIfMet(llvm::StringRef Key, const ir::Unit &From) const {
  return Globals.lookup(Linked.global(Key, From));
}

llvm::SmallVector<Value> VariableWalk::globalsMet() const {
  return llvm::map_to_vector(Globals,
                             [](const auto &Global) { return Value{Global.second->address()}; });
}

} // namespace offload::evaluate
