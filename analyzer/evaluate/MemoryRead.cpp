// Loads, and the values that are made when something is first read.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/Memory.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

namespace {

unsigned classIndex(ir::Type Of) { return llvm::countr_zero(classesOf(Of)); }
unsigned typeCode(ir::Type Of) { return classIndex(Of) << 16 | Of.Bytes; }

const Step *lastSubscript(const Step *Path) {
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

TypeClasses classesOf(ir::Type Of) {
  if (Of.isFloating())
    return FloatingClass;
  if (Of.isPointer())
    return PointerClass;
  return Of.Is == ir::Type::Kind::None ? AllClasses : IntegerClass;
}

const Cell *Contents::find(int64_t Offset, llvm::StringRef Slot) const {
  const auto *Found = llvm::find_if(Cells, [&](const Cell &Each) {
    return Each.Offset == Offset && Each.Slot == Slot && !Each.isRecord();
  });
  return Found == Cells.end() ? nullptr : Found;
}

std::optional<Time> Contents::unknownSince() const {
  const Time Made = Base ? Base->Made : 0;
  const bool IsWhole = !Base || (Base->Is == Backing::Kind::Unknown && Base->Begin == INT64_MIN &&
                                 Base->End == INT64_MAX && Base->Classes == AllClasses);
  if (IsWhole && Cells.empty() &&
      llvm::all_of(Versions, [&](const Version &Each) { return Each.Made == Made; }))
    return Made;
  return std::nullopt;
}

const Contents &Memory::contents(const Thing &Of) const {
  static const Contents Untouched;
  return Of.id() < State.size() && State[Of.id()] ? *State[Of.id()] : Untouched;
}

Value Memory::load(const Place &At, ir::Type Of, const Location &Where) {
  return read(contents(*At.In), At, Of, &Where, nullptr);
}

Value Memory::peek(const Place &At, ir::Type Of) {
  return read(contents(*At.In), At, Of, nullptr, nullptr);
}

unsigned Memory::newFate(bool Live) {
  Fates.push_back(Live);
  return Fates.size() - 1;
}

void Memory::use(const Cell &Read) {
  for (const unsigned Fate : Read.Fates)
    Fates[Fate] = true;
}

void Memory::useAll(Thing &Of) {
  const Location Nowhere;
  for (const Cell &Each : contents(Of).Cells) {
    use(Each);
    if (Each.isRecord())
      continue;
    expose(Each.placeIn(Of), Each.Of, Each.Since, &Nowhere);
    if (!Open.empty() && Each.Holds.Is.loops())
      Open.back().HiddenUses.push_back(Each.Holds.Is);
  }
}

void Memory::expose(const Place &At, ir::Type Of, Time Since, const Location *Use) {
  if (Use && !Open.empty() && Since < Open.back().Entry && At.In->Born < Open.back().Entry &&
      !At.In->Public->Constant)
    Open.back().Exposed.try_emplace(keyOf(At), OpenLoop::Read{At, Of, Since, *Use});
}

Value Memory::read(const Contents &From, const Place &At, ir::Type Of, const Location *Use,
                   const Backing *Frozen) {
  At.In->LastRead = Now;
  auto Offset = At.Offset.smallConstant();
  if (!Offset || !At.Row.empty()) {
    auto Chosen = At.Row.empty() ? readTable(From, At, Of, Use) : std::nullopt;
    return Chosen ? *Chosen : element(At, Of, Frozen);
  }

  llvm::SmallVector<Expr, 2> Parts;
  const Cell *Exact = nullptr;
  for (const Cell &Each : From.Cells) {
    const bool Meets = Each.isRecord() ? Each.overlaps(*Offset, *Offset + 1)
                                       : Each.meets(*Offset, At.Slot, Of.Bytes);
    if (!Meets)
      continue;
    if (Use)
      use(Each);
    if (Each.isRecord())
      continue;
    expose(Each.placeIn(*At.In), Each.Of, Each.Since, Use);
    const bool SameKind = Each.Of.isFloating() == Of.isFloating() && Each.Of.Lanes == Of.Lanes;
    if (SameKind && Each.Offset == *Offset && (Each.Bytes == Of.Bytes || !At.Slot.empty()))
      Exact = &Each;
    llvm::append_values(Parts, Each.Holds.Is, Each.Offset - *Offset);
  }
  if (Exact)
    return Exact->Holds;
  if (!Parts.empty())
    return {Names.apply(ir::Op::Math, Of, Parts, "reinterpret")};
  return readBacking(From.Base.get(), At, Of, Use, Frozen);
}

/// argv[argc - 1], buffers[t % 2] and dx[k] are as well known as their tables.
std::optional<Value> Memory::readTable(const Contents &From, const Place &At, ir::Type Of,
                                       const Location *Use) {
  if (From.Cells.empty() || Of.isFloating())
    return std::nullopt;
  Place Entry = At;
  auto Read = [&](int64_t Offset) {
    Entry.Offset = Offset;
    return read(From, Entry, Of, Use, nullptr);
  };
  if (auto Known = At.Offset.loops() ? std::nullopt : Sizes.apply(At.Offset).smallConstant())
    return From.find(*Known, At.Slot) ? std::optional(Read(*Known)) : std::nullopt;

  const int64_t Within = toInt64(constantTerm(At.Offset)).value_or(0);
  const Thing::MemberArray *Member = At.In->Indexed ? nullptr : At.In->memberArrayAt(Within);
  const Step *Subscript = lastSubscript(At.Path);
  // A pointer that steps through the table leaves no subscript, and may be at any of its scalars.
  const int64_t Stride = Subscript ? Subscript->Stride : Of.Bytes;
  const int64_t Begin = Member ? Member->Begin : 0;
  const int64_t End =
      Member ? Member->End : At.In->Public->Bytes.value_or(0).smallConstant().value_or(0);
  if (Stride <= 0 || End <= Begin || End - Begin > MaxChoices * Stride ||
      (Subscript && divide(At.Offset - Within, Stride).Remainder != 0))
    return std::nullopt;
  const int64_t First = Begin + llvm::mod(Within - Begin, Stride);
  for (int64_t Offset = First; Offset < End; Offset += Stride)
    if (const Cell *Held = From.find(Offset, At.Slot); !Held || Held->Holds.Is.hasData())
      return std::nullopt;
  Value Chosen = Read(First);
  for (int64_t Offset = First + Stride; Offset < End; Offset += Stride)
    Chosen.Is = select(equal(At.Offset, Offset), Read(Offset).Is, Chosen.Is);
  return Chosen;
}

Value Memory::readBacking(const Backing *Layer, const Place &At, ir::Type Of, const Location *Use,
                          const Backing *Frozen) {
  const int64_t Offset = At.Offset.smallConstant().value_or(0);
  const int64_t Size = At.Slot.empty() ? std::max<int64_t>(Of.Bytes, 1) : 1;
  const int64_t End = std::min(Offset, INT64_MAX - Size) + Size;
  while (Layer &&
         (End <= Layer->Begin || Offset >= Layer->End || !(Layer->Classes & classesOf(Of))))
    Layer = Layer->Under.get();
  // A layer that has only some of the bytes does not give the value.
  const bool IsUnknown =
      !Layer || Layer->Is == Backing::Kind::Unknown || Offset < Layer->Begin || End > Layer->End;
  if (IsUnknown && At.inArray())
    return element(At, Of, Frozen);
  if (Layer && Layer->Is == Backing::Kind::Choice) {
    Value Then = readBacking(Layer->Then.get(), At, Of, Use, Frozen);
    Then.Is =
        select(Layer->Condition, Then.Is, readBacking(Layer->Under.get(), At, Of, Use, Frozen).Is);
    return Then;
  }

  expose(At, Of, Layer ? Layer->Made : 0, Use);
  if (IsUnknown)
    return unknown(At, Of, Layer);
  if (Layer->Is == Backing::Kind::Zero)
    return {Of.isFloating() ? Names.real(0) : 0};
  Place Original = Layer->From;
  Original.Offset += Offset - Layer->Begin;
  Original.Slot = At.Slot;
  Original.Path = Things.rebase(At.Path, Layer->Path, Original.Path);
  return read(*Layer->Source, Original, Of, Use, Layer);
}

Expr Memory::version(const Thing &Of, unsigned Class) {
  const Contents::Version Current = contents(Of).Versions[Class];
  if (!Open.empty() && !Of.Public->Constant &&
      std::max(Current.Made, Of.Born) < Open.back().Entry) {
    auto [Known, IsNew] = Open.back().Versions.try_emplace({Of.id(), Class});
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
Value Memory::row(const Place &At, llvm::StringRef Key, ir::Type Of) {
  Thing &In = *At.In;
  Thing *&Rows = RowsOf[{In.id(), Key}];
  if (!Rows) {
    Place Named = At;
    if (!lastSubscript(At.Path) && At.Row.empty())
      Named.Path = Things.rebase(At.Path, nullptr, Things.subscript(nullptr, Of.Bytes));
    Rows = &Things.make(ir::Object::Storage::Rows, pointeeName(Named), Thing::Spelled::Pointee,
                        In.Address->Loops, In.Born);
    Rows->Public->Table = In.Public;
    Rows->IsMember = !memberAfterSubscript(At).empty() && At.Slot.empty();
    Rows->Public->InContainer = At.Slot == "data()";
    In.Children.push_back(Rows);
  }
  if (In.RowsIn.value_or(ir::Space::Host) != ir::Space::Host &&
      Rows->Public->In == ir::Space::Unknown)
    Rows->Public->In = *In.RowsIn;
  auto Row = At.Row;
  Row.push_back(At.Offset);
  return {Rows->address(Row)};
}

Value Memory::element(const Place &At, ir::Type Of, const Backing *Frozen) {
  Thing &In = *At.In;
  const llvm::StringRef Member = memberAfterSubscript(At);
  const Step *Subscript = lastSubscript(At.Path);
  const Place Whole{At.In, {}, 0, {}, Subscript ? Subscript->Before : nullptr};
  const llvm::StringRef Key = Member.empty() && Whole.Path ? Whole.Path->Member : Member;
  if (Of.isPointer())
    return row(At, Key, Of);

  SymbolRef &Array = Arrays[{In.id(), Key, typeCode(Of)}];
  if (!Array) {
    const std::string Name = Whole.Path ? spellFamily(Whole) : In.Public->Name;
    Array = Names.make(Symbol::Role::Array, Name, In.Address->Loops, In.Public->Declared, Of);
    Array->Code = Subscript && Subscript->Stride ? Subscript->Stride : Of.Bytes;
    Array->Member = Member.empty() ? "" : "." + Member.rsplit(' ').first.str();
    if (const auto *Within =
            Whole.Path ? In.memberArrayAt(toInt64(constantTerm(At.Offset)).value_or(0)) : nullptr)
      Array->Start = Within->Begin;
  }
  llvm::SmallVector<Expr, 3> Operands{At.Offset, Frozen ? Frozen->Versions[classIndex(Of)]
                                                        : version(In, classIndex(Of))};
  llvm::append_range(Operands, At.Row);
  return {Expr(Expr::Kind::Load, Array, Operands)};
}

Thing &Memory::foreign(std::string Name, Thing::Spelled Naming, LoopMask Loops) {
  return Things.make(ir::Object::Storage::Foreign, std::move(Name), Naming, Loops, Loops ? Now : 0);
}

Value Memory::unknown(const Place &At, ir::Type Of, const Backing *Layer) {
  Thing &In = *At.In;
  const int64_t Offset = At.Offset.smallConstant().value_or(0);
  const auto Key = std::tuple(keyOf(At), Layer ? Layer->Made : 0, typeCode(Of));
  if (auto Known = Unknowns.find(Key); Known != Unknowns.end())
    return Known->second;

  const LoopMask Loops = In.Address->Loops | (Layer ? Layer->Loops : 0);
  const bool IsInput = !Layer && In.InInterface;
  Interface::Source Source{Interface::Source::Kind::Member, In.InInterface.value_or(0), Offset,
                           At.Slot, Of};
  for (const Step *Each = IsInput ? At.Path : nullptr; Each; Each = Each->Before)
    Source.Path.insert(Source.Path.begin(), {Each->Member, Each->Stride});
  Value Made;
  if (Of.isPointer()) {
    Thing &Pointee = foreign(pointeeName(At), Thing::Spelled::Pointee, Loops);
    Pointee.Born = Layer ? Layer->Made : In.Born;
    Pointee.Public->InContainer = At.Slot == "data()";
    Pointee.Public->Declared = In.Public->Declared;
    In.Children.push_back(&Pointee);
    if (IsInput && At.Slot != "class") {
      Pointee.InInterface = Takes.Objects.size();
      Takes.Objects.push_back(Source);
    }
    Made.Is = Pointee.address();
  } else if (!Of.isInteger()) {
    Made.Is = Names.data(spell(At), Loops, In.Public->Declared, Of);
  } else {
    Made.Is = IsInput
                  ? Expr(Names.make(Symbol::Role::Size, spell(At), Loops, In.Public->Declared, Of))
                  : Names.external(spell(At), Of, Loops, In.Public->Declared);
    Namer.input(Made.Is, At);
    if (IsInput)
      Takes.Sizes.emplace_back(Made.Is, Source);
  }
  return Unknowns[Key] = Made;
}

} // namespace offload::evaluate
