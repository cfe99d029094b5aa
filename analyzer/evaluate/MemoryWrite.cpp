// Stores, copies, and what they make the evaluator forget.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/Memory.h"

namespace offload::evaluate {

Contents &Memory::edit(const MemoryObject &Object) {
  auto Copy = std::make_shared<Contents>(contents(Object));
  Contents &Editable = *Copy;
  set(Object.id(), std::move(Copy));
  return Editable;
}

static void bump(Contents &Contents, TypeClasses Classes, Contents::Version New) {
  for (const auto &[Class, Version] : llvm::enumerate(Contents.Versions))
    if (Classes >> Class & 1)
      Version = New;
}

void Memory::newVersion(MemoryObject &Object, TypeClasses Classes) {
  bump(edit(Object), Classes, {tick(), loops()});
}

static void place(Contents &Into, Cell New) {
  llvm::erase_if(Into.Cells, [&](const Cell &Old) {
    if (Old.isRecord() || New.isRecord())
      return Old.isRecord() && New.isRecord() && New.Offset <= Old.Offset &&
             Old.Offset + Old.Bytes <= New.Offset + New.Bytes;
    return Old.meets(New.Offset, New.Slot, New.Bytes);
  });
  Into.Cells.push_back(std::move(New));
}

void Memory::put(MemoryObject &Object, Cell New) { place(edit(Object), std::move(New)); }

void Memory::store(const Place &At, ir::Type Ty, const Value &New, const Location &Where) {
  const auto Offset = At.Offset.smallConstant();
  const bool InArray = At.inArray();
  // A record in an array may hold a whole block of the mesh, with dozens of arrays and their sizes.
  constexpr size_t FavourOfMembers = 4;
  const bool IsMember = At.Path && !At.Path->Member.empty() && !Ty.isFloating();
  if (!Offset || !At.Row.empty() ||
      (InArray &&
       contents(*At.Object).Cells.size() >= MaxElementCells * (IsMember ? FavourOfMembers : 1))) {
    // A byte can be part of anything.
    overwrite(At, Ty.Bytes, /*Zero=*/false, Where,
              Ty.Bytes == 1 && !At.Path ? AllClasses : classesOf(Ty));
    return;
  }
  // What is left of a cell that is partly overwritten is no longer known.
  for (const Cell &Old : contents(*At.Object).Cells)
    if (!Old.isRecord() && Old.Slot.empty() && At.Slot.empty() && Old.Bytes > Ty.Bytes &&
        Old.overlaps(*Offset, *Offset + Ty.Bytes)) {
      load(At, Ty, Where);
      forget(*At.Object, Old.Offset, Old.Offset + Old.Bytes, AllClasses);
      break;
    }
  const Time When = tick();
  Contents &Into = edit(*At.Object);
  place(Into, {*Offset, At.Slot, Ty.Bytes, Ty, At.Path, New, When, When, Where});
  if (InArray || !At.Object->Quiet)
    bump(Into, classesOf(Ty), {When, loops()});
}

void Memory::cover(MemoryObject &Object, Backing Layer) {
  // What is left of a cell that is partly covered is no longer known.
  for (const int64_t Edge : {Layer.Begin, Layer.End})
    for (const Cell &Old : contents(Object).Cells)
      if (Old.straddles(Edge) && (classesOf(Old.Ty) & Layer.Classes)) {
        forget(Object, Old.Offset, Old.Offset + Old.Bytes, AllClasses);
        break;
      }
  if (OnLostPointer && Layer.Kind == BackingKind::Unknown)
    for (const Cell &Old : contents(Object).Cells)
      if (Old.overlaps(Layer.Begin, Layer.End) && (classesOf(Old.Ty) & Layer.Classes))
        OnLostPointer(Old.Holds.Sym);
  Layer.Made = tick();
  Layer.Loops = loops();
  Contents &Into = edit(Object);
  llvm::erase_if(Into.Cells, [&](const Cell &Old) {
    if (Old.isRecord())
      return false;
    return Old.overlaps(Layer.Begin, Layer.End) && (classesOf(Old.Ty) & Layer.Classes);
  });
  Layer.Under = Into.Base;
  while (Layer.Under && Layer.Begin <= Layer.Under->Begin && Layer.Under->End <= Layer.End &&
         (Layer.Under->Classes & ~Layer.Classes) == 0)
    Layer.Under = Layer.Under->Kind == BackingKind::Choice ? nullptr : Layer.Under->Under;
  Layer.Choices = Layer.Under ? Layer.Under->Choices : 0;
  bump(Into, Layer.Classes, {Layer.Made, Layer.Loops});
  Into.Base = std::make_shared<const Backing>(std::move(Layer));
}

void Memory::forget(MemoryObject &Object, int64_t Begin, int64_t End, TypeClasses Classes) {
  cover(Object, {.Begin = Begin, .End = End, .Classes = Classes});
}

bool Memory::isForgotten(const MemoryObject &Object) const {
  const Time Since = contents(Object).unknownSince().value_or(0);
  return Since > Object.LastRead && (Open.empty() || Since > Open.back().Entry);
}

/// Outside arrays no Access accounts for a block that is written, so a cell must.
void Memory::markRecord(const Place &At, int64_t Bytes, const Location &Where) {
  if (At.inArray() && !At.Object->Quiet)
    return;
  const Time When = tick();
  put(*At.Object,
      {At.Offset.smallConstant().value_or(0), {}, Bytes, {}, At.Path, {}, When, When, Where});
}

void Memory::overwrite(const Place &At, std::optional<Expr> Bytes, bool Zero, const Location &Where,
                       TypeClasses Classes) {
  MemoryObject &Object = *At.Object;
  const auto Offset = At.Offset.smallConstant();
  const auto Length = Bytes ? Bytes->smallConstant() : std::nullopt;
  const auto Kind = Zero ? BackingKind::Zero : BackingKind::Unknown;
  const int64_t Extent = Object.Public->Bytes.value_or(0).smallConstant().value_or(0);
  if (!At.Row.empty()) {
    newVersion(Object, Classes);
  } else if (Offset && Length && llvm::isInt<62>(*Offset) && llvm::isInt<62>(*Length)) {
    cover(Object, {.Kind = Kind, .Begin = *Offset, .End = *Offset + *Length, .Classes = Classes});
    markRecord(At, *Length, Where);
  } else if (Bytes && !Object.Indexed && !Object.MemberArrays.empty() &&
             (!Offset || Object.memberArrayAt(*Offset))) {
    for (const MemoryObject::MemberArray &Member : Object.MemberArrays)
      forget(Object, Member.Begin, Member.End, Classes);
  } else {
    if (Object.Quiet) // It is not known which part changes, so all of it carries over.
      useAll(Object);
    cover(Object,
          {.Kind =
               Offset == 0 && Bytes && Bytes == Object.Public->Bytes ? Kind : BackingKind::Unknown,
           .Classes = Classes});
    if (Extent > 0 && Object.Public->Kind == ir::Object::Storage::Local)
      markRecord({&Object}, Extent, Where);
  }
}

void Memory::copy(const Place &To, const Place &From, const Expr &Bytes, ir::Type Element,
                  const Location &Where) {
  const auto Offset = To.Offset.smallConstant(), Length = Bytes.smallConstant();
  if (!Offset || !Length || !To.Row.empty() || !llvm::isInt<62>(*Offset) ||
      !llvm::isInt<62>(*Length)) {
    if (!From.inArray() || From.Object->Quiet)
      useAll(*From.Object);
    overwrite(To, Bytes, /*Zero=*/false, Where, classesOf(Element));
    return;
  }

  From.Object->LastRead = Now;
  const Snapshot Source = std::make_shared<const Contents>(contents(*From.Object));
  Backing Layer{.Kind = BackingKind::Copy,
                .Begin = *Offset,
                .End = *Offset + *Length,
                .From = From,
                .Source = Source,
                .Path = To.Path};
  if (!From.Object->Quiet)
    for (const auto &[Class, Version] : llvm::enumerate(Layer.Versions))
      Version = version(*From.Object, Class);
  cover(*To.Object, std::move(Layer));
  markRecord(To, *Length, Where);

  const auto Start = From.Row.empty() ? From.Offset.smallConstant() : std::nullopt;
  if (!Start || Source->Cells.empty())
    return;
  const Time When = tick();
  Contents &Into = edit(*To.Object);
  for (const Cell &Cell : Source->Cells) {
    if (!Cell.overlaps(*Start, *Start + *Length))
      continue;
    use(Cell);
    if (Cell.isRecord() || Cell.Offset < *Start)
      continue;
    expose(Cell.placeIn(*From.Object), Cell.Ty, Cell.Since, &Where);
    if (Cell.straddles(*Start + *Length))
      continue;
    Into.Cells.push_back({Cell.Offset - *Start + *Offset, Cell.Slot, Cell.Bytes, Cell.Ty,
                          Objects.rebase(Cell.Path, From.Path, To.Path), Cell.Holds, When, When,
                          Where});
    if (To.inArray() && !Open.empty() && Cell.Holds.Sym.loops())
      Open.back().HiddenUses.push_back(Cell.Holds.Sym);
  }
}

} // namespace offload::evaluate
