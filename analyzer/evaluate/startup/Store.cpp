#include "analyzer/evaluate/startup/Store.h"
#include "analyzer/evaluate/Fold.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/startup/Library.h"

namespace offload::evaluate::startup {

using Form = Datum::Form;

static constexpr ir::Type CharacterType{ir::TypeKind::Unsigned, 1};
/// No scalar is wider, so no cell that starts further back can overlap a byte.
static constexpr int64_t WidestScalar = 64;
/// Offsets stay far from overflow, whatever a program computes.
static constexpr int64_t MaxOffset = int64_t{1} << 56;

Datum Datum::real(double Number, ir::Type Ty) {
  return {.Kind = Form::Real,
          .Real = Ty.Bytes == sizeof(float) ? static_cast<float>(Number) : Number};
}

Datum Datum::movedBy(int64_t Bytes) const {
  if (!isPointer() || Bytes > MaxOffset || Bytes < -MaxOffset ||
      std::abs(Number + Bytes) > MaxOffset)
    return {};
  return {.Kind = Form::Pointer, .Number = Number + Bytes, .Target = Target, .Path = Path};
}

bool Datum::isSameAs(const Datum &Other) const {
  if (!isKnown() || !Other.isKnown())
    return Imported && Other.Imported && Imported->Sym == Other.Imported->Sym;
  return Kind == Other.Kind && Number == Other.Number && Real == Other.Real &&
         Target == Other.Target;
}

int64_t truncate(int64_t Bits, ir::Type Ty) {
  if (Ty.Kind == ir::TypeKind::Bool)
    return Bits != 0;
  if (Ty.Bytes == 0 || Ty.Bytes >= sizeof(int64_t))
    return Bits;
  const unsigned Width = 8 * Ty.Bytes;
  return Ty.Kind == ir::TypeKind::Signed ? llvm::SignExtend64(Bits, Width)
                                         : Bits & llvm::maxIntN(Width + 1);
}

bool Block::mayBeNull() const {
  return Outer && (Outer->Public->Kind == ir::Object::Storage::Foreign ||
                   Outer->Public->Kind == ir::Object::Storage::Rows);
}

Block &Store::make() { return Blocks.emplace_back(Block{.Serial = Blocks.size()}); }

Datum Store::allocate(int64_t Bytes, const Location &Where) {
  Block &Made = make();
  Made.OnHeap = true;
  Made.Made = Where;
  Made.State.AllocatedBytes = Bytes;
  return Datum::pointer(Made);
}

Datum Store::allocateState() {
  Block &Made = make();
  Made.OnHeap = Made.IsLibraryState = true;
  return Datum::pointer(Made);
}

Datum Store::constant(llvm::StringRef Text) { return lastingConstant(Texts.save(Text)); }

Datum Store::lastingConstant(llvm::StringRef Text) {
  Block *&Known = ByText[Text.data()];
  if (!Known) {
    Known = &make();
    Known->Text = Text;
  }
  return Datum::pointer(*Known);
}

Datum Store::import(const Value &Outer) {
  Datum Found;
  if (Outer.Sym.hasAddress()) {
    // A choice between an object and null has one target too.
    const Expr Bound = Walk.Tree.Sizes.apply(Outer.Sym);
    const auto At = Bound.is(ExprKind::Select) ? std::nullopt : Walk.Objects.only({Bound});
    const auto Offset = At && At->Row.empty() ? At->Offset.smallConstant() : std::nullopt;
    if (Offset && At->Object->Public->AddressSpace != ir::Space::Device) {
      Block *&Known = ByObject[At->Object];
      if (!Known) {
        const bool IsConstant =
            At->Object->Text && Walk.Mem.contents(*At->Object).unknownSince() == 0;
        Known = IsConstant ? lastingConstant(*At->Object->Text).Target : &make();
        Known->Outer = At->Object;
      }
      Found = Datum::pointer(*Known).movedBy(*Offset);
      Found.Path = Outer.Path;
    }
  } else if (!Outer.Sym.loops()) {
    const Expr Bound = Walk.Tree.Sizes.apply(Outer.Sym), Number = Walk.Maths.recompute(Bound);
    if (const auto Whole = Number.constant())
      Found = Datum::integer(static_cast<int64_t>(wrap(*Whole, ir::SizeType)));
    else if (const auto Real = realLiteral(Number))
      Found = {.Kind = Form::Real, .Real = *Real};
    if (Found.isKnown() && Bound != Outer.Sym)
      Found.Origin = Computed =
          Computed ? Computed : Walk.Values.origin(Walk.Here, "is computed by this loop");
  }
  Found.Imported = &ImportedValues.emplace_back(Outer);
  return Found;
}

static Datum scalarIn(llvm::StringRef Text, int64_t Offset, ir::Type Ty) {
  const std::optional<uint64_t> Bits = bitsAt(Text, Offset, Ty);
  if (!Bits)
    return {};
  return Ty.isInteger() ? Datum::integer(truncate(static_cast<int64_t>(*Bits), Ty))
                        : Datum::real(realFromBits(*Bits, Ty), Ty);
}

Datum Store::readOuter(const Place &At, ir::Type Ty) {
  const std::tuple Key(keyOf(At), static_cast<unsigned>(Ty.Kind) << 16 | Ty.Bytes);
  if (const auto *Known = Imports.find(Key); Known != Imports.end())
    return Known->second.Found;
  Datum Found = import(Walk.Mem.peek(At, Ty));
  if (Found.isInteger())
    Found.Number = truncate(Found.Number, Ty);
  Imports.insert({Key, {At, Ty, Found}});
  return Found;
}

/// The cells that share a byte with [Begin, End), and the slots that are kept within it.
static auto cellsIn(auto &Cells, int64_t Begin, int64_t End) {
  return llvm::make_filter_range(
      llvm::make_range(Cells.lower_bound({Begin - WidestScalar, {}}), Cells.lower_bound({End, {}})),
      [Begin](const auto &Entry) {
        const auto &[Offset, Slot] = Entry.first;
        return Begin < Offset + (Slot.empty() ? Entry.second.Ty.Bytes : 1);
      });
}

Datum Store::read(const Block &From, const Block::Changes &State, const Datum &Pointer, ir::Type Ty,
                  llvm::StringRef Slot) {
  const int64_t Begin = Pointer.Number, End = Begin + (Slot.empty() ? Ty.Bytes : 1);
  if (const auto Exact = State.Cells.find({Begin, Slot}); Exact != State.Cells.end()) {
    const Block::Scalar &Held = Exact->second;
    if (Held.Ty == Ty || !Slot.empty())
      return Held.Holds;
    if (Held.Ty.Bytes != Ty.Bytes || !Held.Holds.isInteger() || Ty.isFloating())
      return {};
    Datum Reread = Datum::integer(truncate(Held.Holds.Number, Ty));
    Reread.Origin = Held.Holds.Origin;
    return Reread;
  }
  if (Slot.empty() && llvm::any_of(cellsIn(State.Cells, Begin, End),
                                   [](const auto &Entry) { return Entry.first.second.empty(); }))
    return {};

  for (const Layer &Top : llvm::reverse(State.Layers)) {
    if (End <= Top.Begin || Top.End <= Begin)
      continue;
    if (Begin < Top.Begin || Top.End < End || Top.Kind == Layer::Form::Unknown)
      return {};
    if (Top.Kind == Layer::Form::Zero)
      return Ty.isFloating() ? Datum::real(0, Ty) : Datum::integer(0);
    if (Top.Kind == Layer::Form::Text)
      return Slot.empty() ? scalarIn(Top.Text, Begin + Top.Shift, Ty) : Datum();
    return readOuter({Top.Source,
                      {},
                      Begin + Top.Shift,
                      Slot,
                      Walk.Objects.rebase(Pointer.Path, Top.Path, Top.SourcePath)},
                     Ty);
  }
  return From.Outer ? readOuter({From.Outer, {}, Begin, Slot, Pointer.Path}, Ty) : Datum();
}

Datum Store::load(const Datum &Pointer, ir::Type Ty, llvm::StringRef Slot) {
  if (!Pointer.isPointer()) {
    GaveUp = true;
    return {};
  }
  const Block &From = *Pointer.Target;
  if (From.Text)
    return Slot.empty() ? scalarIn(*From.Text, Pointer.Number, Ty) : Datum();
  return read(From, From.State, Pointer, Ty, Slot);
}

Datum Store::loadIfSet(const Datum &Pointer, llvm::StringRef Slot, ir::Type Ty) {
  if (!Pointer.isPointer())
    return {};
  const Block &From = *Pointer.Target;
  const bool IsSet = From.State.Cells.contains({Pointer.Number, Slot}) ||
                     (From.Outer && Walk.Mem.contents(*From.Outer).find(Pointer.Number, Slot));
  return IsSet ? load(Pointer, Ty, Slot) : Datum();
}

Block::Changes *Store::edit(const Datum &Pointer) {
  if (Block *Word = Pointer.Target;
      Word && Word->Outer && Word->Text && Word->Text->ends_with(llvm::StringRef("", 1)))
    Word->Text.reset();
  if (!Pointer.isPointer() || Pointer.Target->Text) {
    GaveUp = true;
    return nullptr;
  }
  Block &Target = *Pointer.Target;
  if (!Arms.empty() && (Target.Outer || Target.Serial < Arms.back().FirstSerial) &&
      Arms.back().Before.try_emplace(&Target, Target.State).second)
    Steps += Target.State.Cells.size();
  return &Target.State;
}

/// Drops the cells in [Begin, End). What is left of one that reaches further is unknown.
static void dropCells(Block::Changes &State, int64_t Begin, int64_t End, bool SlotsToo) {
  for (const auto &[Position, Old] : llvm::make_early_inc_range(cellsIn(State.Cells, Begin, End))) {
    const auto [Offset, Slot] = Position;
    if (!Slot.empty() && !SlotsToo)
      continue;
    if (Slot.empty() && (Offset < Begin || Offset + Old.Ty.Bytes > End))
      State.Layers.push_back({.Begin = Offset, .End = Offset + Old.Ty.Bytes});
    State.Cells.erase({Offset, Slot});
  }
}

void Store::store(const Datum &Pointer, ir::Type Ty, Datum New, llvm::StringRef Slot) {
  Block::Changes *State = edit(Pointer);
  if (!State)
    return;
  if (Slot.empty())
    dropCells(*State, Pointer.Number, Pointer.Number + Ty.Bytes, /*SlotsToo=*/false);
  State->Cells[{Pointer.Number, Slot}] = {Ty, New, Pointer.Path};
  // So many numbers are the program's data, which the evaluator describes better.
  const bool IsMember = Pointer.Path && !Pointer.Path->Member.empty();
  GaveUp |= Ty.Bytes > 1 && !Slot.starts_with(LibraryPrefix) &&
            State->Cells.size() > (IsMember ? 8 : 1) * MaxElementCells;
}

void Store::cover(const Datum &Pointer, const Layer &New) {
  Block::Changes *State = edit(Pointer);
  if (!State || New.End <= New.Begin)
    return;
  dropCells(*State, New.Begin, New.End, /*SlotsToo=*/true);
  Steps += State->Layers.size();
  std::erase_if(State->Layers,
                [&](const Layer &Old) { return New.Begin <= Old.Begin && Old.End <= New.End; });
  State->Layers.push_back(New);
}

void Store::fill(const Datum &Pointer, int64_t Bytes, Layer::Form With) {
  const Datum End = Pointer.movedBy(Bytes);
  GaveUp |= !End.isKnown();
  cover(Pointer, {.Kind = With, .Begin = Pointer.Number, .End = End.Number, .Path = Pointer.Path});
}

void Store::forget(const Datum &Pointer) {
  const bool IsConstant =
      Pointer.isPointer() &&
      (Pointer.Target->Text || (Pointer.Target->Outer && Pointer.Target->Outer->Public->Constant));
  if (!IsConstant)
    cover(Pointer, {.Begin = -MaxOffset, .End = MaxOffset});
}

void Store::write(const Datum &Pointer, llvm::StringRef Text, int64_t Bytes) {
  const Datum End = Pointer.movedBy(Bytes);
  GaveUp |= !End.isKnown();
  cover(Pointer, {.Kind = Layer::Form::Text,
                  .Begin = Pointer.Number,
                  .End = End.Number,
                  .Shift = -Pointer.Number,
                  .Text = Texts.save(Text),
                  .Path = Pointer.Path});
}

void Store::copy(const Datum &To, const Datum &From, int64_t Bytes) {
  if (Bytes == 0)
    return;
  if (Bytes < 0 || !From.movedBy(Bytes).isKnown() || !To.movedBy(Bytes).isKnown()) {
    GaveUp = true;
    return;
  }
  const Block &Source = *From.Target;
  if (Source.Text)
    return write(To, Source.Text->substr(From.Number, Bytes), Bytes);

  const int64_t Begin = From.Number, End = Begin + Bytes, Shift = Begin - To.Number;
  const Block::Changes Old = Source.State; // The two ranges may overlap.
  Steps += Old.Cells.size() + Old.Layers.size();
  cover(To, {.Kind = Source.Outer ? Layer::Form::Outer : Layer::Form::Unknown,
             .Begin = To.Number,
             .End = To.Number + Bytes,
             .Shift = Shift,
             .Source = Source.Outer,
             .SourcePath = From.Path,
             .Path = To.Path});
  for (Layer Part : Old.Layers) {
    Part.Begin = std::max(Part.Begin, Begin) - Shift;
    Part.End = std::min(Part.End, End) - Shift;
    Part.Shift += Shift;
    Part.Path = Walk.Objects.rebase(Part.Path, From.Path, To.Path);
    cover(To, Part);
  }
  for (const auto &[Position, Held] : cellsIn(Old.Cells, Begin, End)) {
    const auto &[Offset, Slot] = Position;
    GaveUp |= Offset < Begin || (Slot.empty() && Offset + Held.Ty.Bytes > End);
    Datum Place = To.movedBy(Offset - Begin);
    Place.Path = Walk.Objects.rebase(Held.Path, From.Path, To.Path);
    store(Place, Held.Ty, Held.Holds, Slot);
  }
}

std::optional<llvm::StringRef> Store::textAt(const Datum &Pointer, size_t Limit) {
  if (!Pointer.isPointer() || Pointer.Number < 0)
    return std::nullopt;
  if (const auto &Constant = Pointer.Target->Text)
    return Constant->substr(Pointer.Number, Limit).split('\0').first;
  // A buffer that nothing has written would only make the evaluator invent its characters.
  const Block &From = *Pointer.Target;
  if (From.Outer && !From.Outer->Text && From.State.Cells.empty() && From.State.Layers.empty() &&
      Walk.Mem.contents(*From.Outer).unknownSince())
    return std::nullopt;
  std::string Text;
  while (Text.size() < Limit) {
    const Datum Next = load(Pointer.movedBy(std::ssize(Text)), CharacterType);
    if (!Next.isInteger() || Text.size() > MaxFileBytes)
      return std::nullopt;
    if (Next.Number == 0)
      break;
    Text += static_cast<char>(Next.Number);
  }
  constexpr size_t CharactersPerStep = 4;
  Steps += Text.size() / CharactersPerStep;
  return Texts.save(Text);
}

Store::Journal Store::endArm() {
  Journal Left = std::move(Arms.back().Before);
  Arms.pop_back();
  for (auto &[Changed, State] : Left)
    std::swap(Changed->State, State);
  return Left;
}

void Store::apply(Journal &Arm) {
  for (auto &[Changed, State] : Arm)
    if (Block::Changes *Into = edit(Datum::pointer(*Changed)))
      *Into = std::move(State);
}

void Store::joinBlock(Block &Changed, const Block::Changes &Then, const Block::Changes &Else) {
  GaveUp |= Then.Layers != Else.Layers || Then.AllocatedBytes != Else.AllocatedBytes ||
            Then.Freed != Else.Freed;
  Block::Changes Joined = Then;
  Joined.Cells.insert(Else.Cells.begin(), Else.Cells.end());
  for (auto &[Position, Held] : Joined.Cells) {
    Datum At = Datum::pointer(Changed, Position.first);
    At.Path = Held.Path;
    const Datum First = read(Changed, Then, At, Held.Ty, Position.second),
                Second = read(Changed, Else, At, Held.Ty, Position.second);
    if (First.isSameAs(Second))
      continue;
    // An unknown pointer would be taken to lead to neither object.
    for (const Datum *Lost : {&First, &Second})
      GaveUp |= Lost->isPointer() && !Lost->Target->Text;
    Held.Holds = {};
  }
  if (Block::Changes *Into = edit(Datum::pointer(Changed)))
    *Into = std::move(Joined);
}

void Store::join(Journal &Then, Journal &Else) {
  for (const auto &Entry : Else)
    Then.try_emplace(Entry.first, Entry.first->State);
  for (const auto &[Changed, State] : Then)
    joinBlock(*Changed, State, Else.try_emplace(Changed, Changed->State).first->second);
}

} // namespace offload::evaluate::startup
