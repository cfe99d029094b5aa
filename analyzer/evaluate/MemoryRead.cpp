// Loads, and the values that are made when something is first read.

#include "analyzer/evaluate/Arithmetic.h"
#include "analyzer/evaluate/Fold.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/Memory.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::evaluate {

namespace {

unsigned classIndex(ir::Type Ty) { return llvm::countr_zero(classesOf(Ty)); }
unsigned typeCode(ir::Type Ty) { return classIndex(Ty) << 16 | Ty.Bytes; }

const PathElement *lastSubscript(const PathElement *Path) {
  while (Path && !Path->Member.empty())
    Path = Path->Before;
  return Path;
}

llvm::StringRef memberAfterSubscript(const Place &At) {
  return At.Path && At.Path != lastSubscript(At.Path) ? At.Path->Member : llvm::StringRef();
}

/// The name of what the pointer at \p At leads to. A container's elements go by its own name.
std::string pointeeName(Place At) {
  if (At.Slot == "data()")
    At.Path = At.Path ? At.Path->Before : nullptr;
  return spellFamily(At);
}

} // namespace

TypeClasses classesOf(ir::Type Ty) {
  if (Ty.isFloating())
    return FloatingClass;
  if (Ty.isPointer())
    return PointerClass;
  return Ty.Kind == ir::TypeKind::None ? AllClasses : IntegerClass;
}

const Cell *Contents::find(int64_t Offset, llvm::StringRef Slot) const {
  const auto *Found = llvm::find_if(Cells, [&](const Cell &Cell) {
    return Cell.Offset == Offset && Cell.Slot == Slot && !Cell.isRecord();
  });
  return Found == Cells.end() ? nullptr : Found;
}

std::optional<Time> Contents::unknownSince() const {
  const Time Made = Base ? Base->Made : 0;
  const bool IsWhole = !Base || (Base->Kind == BackingKind::Unknown && Base->Begin == INT64_MIN &&
                                 Base->End == INT64_MAX && Base->Classes == AllClasses);
  if (IsWhole && Cells.empty() &&
      llvm::all_of(Versions, [&](const Version &Version) { return Version.Made == Made; }))
    return Made;
  return std::nullopt;
}

static const Contents Untouched;

const Contents &Memory::contents(const MemoryObject &Object) const {
  if (Viewing)
    return contentsAt(*Viewing, Object);
  return Object.id() < State.size() && State[Object.id()] ? *State[Object.id()] : Untouched;
}

const Contents &Memory::contentsAt(size_t Version, const MemoryObject &Object) const {
  if (Object.id() >= History.size())
    return Untouched;
  const auto &Past = History[Object.id()];
  const auto After =
      llvm::partition_point(Past, [&](const auto &Then) { return Then.first <= Version; });
  return After != Past.begin() && After[-1].second ? *After[-1].second : Untouched;
}

Value Memory::peekAt(size_t Version, const Place &At, ir::Type Ty) {
  const llvm::SaveAndRestore Then(Viewing, std::optional(Version));
  return peek(At, Ty);
}

Value Memory::load(const Place &At, ir::Type Ty, const Location &Where) {
  return read(contents(*At.Object), At, Ty, &Where, nullptr);
}

Value Memory::peek(const Place &At, ir::Type Ty) {
  return read(contents(*At.Object), At, Ty, nullptr, nullptr);
}

unsigned Memory::newLiveness(bool Live) {
  Livenesses.push_back(Live);
  return Livenesses.size() - 1;
}

void Memory::use(const Cell &Read) {
  for (const unsigned Liveness : Read.Livenesses)
    Livenesses[Liveness] = true;
}

void Memory::useAll(MemoryObject &Object) {
  const Location Nowhere;
  for (const Cell &Cell : contents(Object).Cells) {
    use(Cell);
    if (Cell.isRecord())
      continue;
    expose(Cell.placeIn(Object), Cell.Ty, Cell.Since, &Nowhere);
    if (!Open.empty() && Cell.Holds.Sym.loops())
      Open.back().HiddenUses.push_back(Cell.Holds.Sym);
  }
}

void Memory::expose(const Place &At, ir::Type Ty, Time Since, const Location *Use) {
  if (Use && !Open.empty() && Since < Open.back().Entry && At.Object->Born < Open.back().Entry &&
      !At.Object->Public->Constant)
    Open.back().Exposed.try_emplace(keyOf(At), OpenLoop::Read{At, Ty, Since, *Use});
}

Value Memory::read(const Contents &From, const Place &At, ir::Type Ty, const Location *Use,
                   const Backing *Frozen) {
  At.Object->LastRead = Now;
  auto Offset = At.Offset.smallConstant();
  if (!Offset || !At.Row.empty()) {
    auto Chosen = At.Row.empty() ? readTable(From, At, Ty, Use) : std::nullopt;
    return Chosen ? *Chosen : element(At, Ty, Frozen);
  }

  llvm::SmallVector<Expr, 2> Parts;
  const Cell *Exact = nullptr;
  int64_t Covered = 0;
  for (const Cell &Cell : From.Cells) {
    const bool Meets = Cell.isRecord() ? Cell.overlaps(*Offset, *Offset + 1)
                                       : Cell.meets(*Offset, At.Slot, Ty.Bytes);
    if (!Meets)
      continue;
    if (Use)
      use(Cell);
    if (Cell.isRecord())
      continue;
    expose(Cell.placeIn(*At.Object), Cell.Ty, Cell.Since, Use);
    const bool SameKind = Cell.Ty.isFloating() == Ty.isFloating() && Cell.Ty.Lanes == Ty.Lanes;
    if (SameKind && Cell.Offset == *Offset && (Cell.Bytes == Ty.Bytes || !At.Slot.empty()))
      Exact = &Cell;
    llvm::append_values(Parts, Cell.Holds.Sym, Cell.Offset - *Offset);
    Covered +=
        std::min(Cell.Offset + Cell.Bytes, *Offset + Ty.Bytes) - std::max(Cell.Offset, *Offset);
  }
  if (Exact)
    return Exact->Holds;
  if (Parts.empty())
    return readBacking(From.Base.get(), At, Ty, Use, Frozen);
  // The bytes that no cell holds may be the ones that a loop changes.
  if (Covered < Ty.Bytes && At.Slot.empty() && !Ty.isPointer())
    Parts.push_back(readBacking(From.Base.get(), At, Ty, Use, Frozen).Sym);
  return {Names.apply(ir::Op::Math, Ty, Parts, "reinterpret")};
}

/// argv[argc - 1], buffers[t % 2] and dx[k] are as well known as their tables.
std::optional<Value> Memory::readTable(const Contents &From, const Place &At, ir::Type Ty,
                                       const Location *Use) {
  if (From.Cells.empty() || Ty.isFloating())
    return std::nullopt;
  Place Entry = At;
  auto Read = [&](int64_t Offset) {
    Entry.Offset = Offset;
    return read(From, Entry, Ty, Use, nullptr);
  };
  if (auto Known = At.Offset.loops() ? std::nullopt : Sizes.apply(At.Offset).smallConstant())
    return From.find(*Known, At.Slot) ? std::optional(Read(*Known)) : std::nullopt;

  const int64_t Within = toInt64(constantTerm(At.Offset)).value_or(0);
  const MemoryObject::MemberArray *Member =
      At.Object->Indexed ? nullptr : At.Object->memberArrayAt(Within);
  const PathElement *Subscript = lastSubscript(At.Path);
  // A pointer that steps through the table leaves no subscript, and may be at any of its scalars.
  const int64_t Stride = Subscript ? Subscript->Stride : Ty.Bytes;
  const int64_t Begin = Member ? Member->Begin : 0;
  const int64_t End =
      Member ? Member->End : At.Object->Public->Bytes.value_or(0).smallConstant().value_or(0);
  if (Stride <= 0 || End <= Begin || End - Begin > MaxChoices * Stride ||
      (Subscript && divide(At.Offset - Within, Stride).Remainder != 0))
    return std::nullopt;
  const int64_t First = Begin + llvm::mod(Within - Begin, Stride);
  // No program reads an entry that nothing has written.
  const bool HasGaps = !From.Base && !At.Object->Defined;
  llvm::SmallVector<int64_t, MaxChoices> Entries;
  for (int64_t Offset = First; Offset < End; Offset += Stride) {
    const Cell *Held = From.find(Offset, At.Slot);
    if (Held ? Held->Holds.Sym.hasData() : !HasGaps)
      return std::nullopt;
    if (Held)
      Entries.push_back(Offset);
  }
  if (std::ssize(Entries) * 2 <= (End - First) / Stride)
    return std::nullopt;
  // The loop around may turn out to fill the gaps.
  for (int64_t Offset = First; Offset < End; Offset += Stride)
    if (!llvm::is_contained(Entries, Offset)) {
      Entry.Offset = Offset;
      expose(Entry, Ty, 0, Use);
    }

  Value Chosen = Read(Entries.front());
  for (const int64_t Offset : llvm::drop_begin(Entries))
    Chosen.Sym = select(equal(At.Offset, Offset), Read(Offset).Sym, Chosen.Sym);
  return Chosen;
}

Value Memory::readBacking(const Backing *Layer, const Place &At, ir::Type Ty, const Location *Use,
                          const Backing *Frozen) {
  const int64_t Offset = At.Offset.smallConstant().value_or(0);
  const int64_t Size = At.Slot.empty() ? std::max<int64_t>(Ty.Bytes, 1) : 1;
  const int64_t End = std::min(Offset, INT64_MAX - Size) + Size;
  while (Layer &&
         (End <= Layer->Begin || Offset >= Layer->End || !(Layer->Classes & classesOf(Ty))))
    Layer = Layer->Under.get();
  if (const auto Bits = !Layer && At.Object->Text && At.Slot.empty()
                            ? bitsAt(*At.Object->Text, Offset, Ty)
                            : std::nullopt)
    return {Ty.isInteger() ? Expr(wrap(Integer(static_cast<int64_t>(*Bits)), Ty))
                           : Names.real(realFromBits(*Bits, Ty))};
  // A layer that has only some of the bytes does not give the value.
  const bool IsUnknown =
      !Layer || Layer->Kind == BackingKind::Unknown || Offset < Layer->Begin || End > Layer->End;
  if (IsUnknown && At.inArray())
    return element(At, Ty, Frozen);
  if (Layer && Layer->Kind == BackingKind::Choice) {
    Value Then = readBacking(Layer->Then.get(), At, Ty, Use, Frozen);
    Then.Sym = select(Layer->Condition, Then.Sym,
                      readBacking(Layer->Under.get(), At, Ty, Use, Frozen).Sym);
    return Then;
  }

  expose(At, Ty, Layer ? Layer->Made : 0, Use);
  if (IsUnknown)
    return unknown(At, Ty, Layer);
  if (Layer->Kind == BackingKind::Zero)
    return {Ty.isFloating() ? Names.real(0) : 0};
  Place Original = Layer->From;
  Original.Offset += Offset - Layer->Begin;
  Original.Slot = At.Slot;
  Original.Path = Objects.rebase(At.Path, Layer->Path, Original.Path);
  return read(*Layer->Source, Original, Ty, Use, Layer);
}

Expr Memory::version(const MemoryObject &Object, unsigned Class) {
  const Contents::Version Current = contents(Object).Versions[Class];
  if (!Open.empty() && !Object.Public->Constant &&
      std::max(Current.Made, Object.Born) < Open.back().Entry) {
    auto [Known, IsNew] = Open.back().Versions.try_emplace({Object.id(), Class});
    if (IsNew)
      Known->second = Names.data("version", loops());
    return Known->second;
  }
  if (Current.Made == 0)
    return 0;
  auto [Known, IsNew] = VersionSymbols.try_emplace(Current.Made);
  if (IsNew)
    Known->second = Names.data("version", Current.Loops);
  return Known->second;
}

/// All pointers in an array, or in its elements' member \p Key, lead to one family of rows.
Value Memory::row(const Place &At, llvm::StringRef Key, ir::Type Ty) {
  MemoryObject &Object = *At.Object;
  MemoryObject *&Rows = RowsOf[{Object.id(), Key}];
  if (!Rows) {
    Place Named = At;
    if (!lastSubscript(At.Path) && At.Row.empty())
      Named.Path = Objects.rebase(At.Path, nullptr, Objects.subscript(nullptr, Ty.Bytes));
    Rows = &Objects.make(ir::Object::Storage::Rows, pointeeName(Named),
                         MemoryObject::Spelled::Pointee, Object.Address->Loops, Object.Born);
    Rows->Public->Table = Object.Public;
    Rows->IsMember = !memberAfterSubscript(At).empty() && At.Slot.empty();
    Rows->Public->InContainer = At.Slot == "data()";
    Object.Children.push_back(Rows);
  }
  if (Object.RowsIn.value_or(ir::Space::Host) != ir::Space::Host &&
      Rows->Public->AddressSpace == ir::Space::Unknown)
    Rows->Public->AddressSpace = *Object.RowsIn;
  auto Row = At.Row;
  Row.push_back(At.Offset);
  return {Rows->address(Row)};
}

Value Memory::element(const Place &At, ir::Type Ty, const Backing *Frozen) {
  MemoryObject &Object = *At.Object;
  const llvm::StringRef Member = memberAfterSubscript(At);
  const PathElement *Subscript = lastSubscript(At.Path);
  const Place Whole{At.Object, {}, 0, {}, Subscript ? Subscript->Before : nullptr};
  const llvm::StringRef Key = Member.empty() && Whole.Path ? Whole.Path->Member : Member;
  // The containers of one record all keep their elements in the same slot.
  const PathElement *Container = At.Slot.empty() || Member.empty() ? nullptr : At.Path->Before;
  if (Ty.isPointer())
    return row(At, Container && !Container->Member.empty() ? Container->Member : Key, Ty);

  SymbolRef &Array = Arrays[{Object.id(), Key, typeCode(Ty)}];
  if (!Array) {
    const std::string Name = Whole.Path ? spellFamily(Whole) : Object.Public->Name;
    Array =
        Names.make(Symbol::Role::Array, Name, Object.Address->Loops, Object.Public->Declared, Ty);
    Array->Code = Subscript && Subscript->Stride ? Subscript->Stride : Ty.Bytes;
    Array->Member = Member.empty() ? "" : "." + Member.rsplit(' ').first.str();
    if (const auto *Within =
            Whole.Path ? Object.memberArrayAt(toInt64(constantTerm(At.Offset)).value_or(0))
                       : nullptr)
      Array->Start = Within->Begin;
  } else if (Array->Name.starts_with("memory->")) {
    // It was first read by a constructor, before its owner had a name.
    Array->Name = Whole.Path ? spellFamily(Whole) : Object.Public->Name;
  }
  llvm::SmallVector<Expr, 3> Operands{At.Offset, Frozen ? Frozen->Versions[classIndex(Ty)]
                                                        : version(Object, classIndex(Ty))};
  llvm::append_range(Operands, At.Row);
  return {Expr(ExprKind::Load, Array, Operands)};
}

MemoryObject &Memory::foreign(std::string Name, MemoryObject::Spelled Naming, LoopMask Loops) {
  return Objects.make(ir::Object::Storage::Foreign, std::move(Name), Naming, Loops,
                      Loops ? Now : 0);
}

Value Memory::unknown(const Place &At, ir::Type Ty, const Backing *Layer) {
  MemoryObject &Object = *At.Object;
  const int64_t Offset = At.Offset.smallConstant().value_or(0);
  const auto Key = std::tuple(keyOf(At), Layer ? Layer->Made : 0, typeCode(Ty));
  if (auto Known = Unknowns.find(Key); Known != Unknowns.end())
    return Known->second;

  const LoopMask Loops = Object.Address->Loops | (Layer ? Layer->Loops : 0);
  const bool IsInput = !Layer && Object.InInterface;
  Interface::Source Source{Interface::SourceKind::Member, Object.InInterface.value_or(0), Offset,
                           At.Slot, Ty};
  for (const PathElement *Op = IsInput ? At.Path : nullptr; Op; Op = Op->Before)
    Source.Path.insert(Source.Path.begin(), {Op->Member, Op->Stride});
  Value Made;
  if (Ty.isPointer()) {
    MemoryObject &Pointee = foreign(pointeeName(At), MemoryObject::Spelled::Pointee, Loops);
    Pointee.IsStray = Layer || Object.IsStray;
    Pointee.Born = Layer ? Layer->Made : Object.Born;
    Pointee.Public->InContainer = At.Slot == "data()";
    Pointee.Public->Declared = Object.Public->Declared;
    Object.Children.push_back(&Pointee);
    if (IsInput && At.Slot != "class") {
      Pointee.InInterface = Takes.Objects.size();
      Takes.Objects.push_back(Source);
    }
    Made.Sym = Pointee.address();
  } else if (!Ty.isInteger()) {
    Made.Sym = Names.data(spell(At), Loops, Object.Public->Declared, Ty);
    if (IsInput && Ty.Kind == ir::TypeKind::Float && Ty.Lanes == 1)
      Made.Sym = Namer.realInput(Made.Sym, Ty, At);
  } else {
    Made.Sym =
        IsInput
            ? Expr(Names.make(Symbol::Role::Size, spell(At), Loops, Object.Public->Declared, Ty))
            : Names.external(spell(At), Ty, Loops, Object.Public->Declared);
    Namer.input(Made.Sym, At);
    if (IsInput)
      Takes.Sizes.emplace_back(Made.Sym, Source);
  }
  return Unknowns[Key] = Made;
}

} // namespace offload::evaluate
