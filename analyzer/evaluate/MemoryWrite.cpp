// Stores, copies, and what they make the evaluator forget.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/Memory.h"

namespace offload::evaluate {

Contents &Memory::edit(const Thing &Of) {
  auto Copy = std::make_shared<Contents>(contents(Of));
  Contents &Editable = *Copy;
  set(Of.id(), std::move(Copy));
  return Editable;
}

static void bump(Contents &Of, TypeClasses Classes, Contents::Version New) {
  for (const auto &[Class, Version] : llvm::enumerate(Of.Versions))
    if (Classes >> Class & 1)
      Version = New;
}

void Memory::newVersion(Thing &In, TypeClasses Classes) {
  bump(edit(In), Classes, {tick(), loops()});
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

void Memory::put(Thing &In, Cell New) { place(edit(In), std::move(New)); }

void Memory::store(const Place &At, ir::Type Of, const Value &New, const Location &Where) {
  const auto Offset = At.Offset.smallConstant();
  const bool InArray = At.inArray();
  if (!Offset || !At.Row.empty() || (InArray && contents(*At.In).Cells.size() >= MaxElementCells)) {
    // A byte can be part of anything.
    overwrite(At, Of.Bytes, /*Zero=*/false, Where,
              Of.Bytes == 1 && !At.Path ? AllClasses : classesOf(Of));
    return;
  }
  // What is left of a cell that is partly overwritten is no longer known.
  for (const Cell &Old : contents(*At.In).Cells)
    if (!Old.isRecord() && Old.Slot.empty() && At.Slot.empty() && Old.Bytes > Of.Bytes &&
        Old.overlaps(*Offset, *Offset + Of.Bytes)) {
      load(At, Of, Where);
      forget(*At.In, Old.Offset, Old.Offset + Old.Bytes, AllClasses);
      break;
    }
  const Time When = tick();
  Contents &Into = edit(*At.In);
  place(Into, {*Offset, At.Slot, Of.Bytes, Of, At.Path, New, When, When, Where});
  if (InArray || !At.In->Quiet)
    bump(Into, classesOf(Of), {When, loops()});
}

void Memory::cover(Thing &In, Backing Layer) {
  // What is left of a cell that is partly covered is no longer known.
  for (const int64_t Edge : {Layer.Begin, Layer.End})
    for (const Cell &Old : contents(In).Cells)
      if (Old.straddles(Edge) && (classesOf(Old.Of) & Layer.Classes)) {
        forget(In, Old.Offset, Old.Offset + Old.Bytes, AllClasses);
        break;
      }
  Layer.Made = tick();
  Layer.Loops = loops();
  Contents &Into = edit(In);
  llvm::erase_if(Into.Cells, [&](const Cell &Old) {
    if (Old.isRecord())
      return false;
    return Old.overlaps(Layer.Begin, Layer.End) && (classesOf(Old.Of) & Layer.Classes);
  });
  Layer.Under = Into.Base;
  while (Layer.Under && Layer.Begin <= Layer.Under->Begin && Layer.Under->End <= Layer.End &&
         (Layer.Under->Classes & ~Layer.Classes) == 0)
    Layer.Under = Layer.Under->Is == Backing::Kind::Choice ? nullptr : Layer.Under->Under;
  Layer.Choices = Layer.Under ? Layer.Under->Choices : 0;
  bump(Into, Layer.Classes, {Layer.Made, Layer.Loops});
  Into.Base = std::make_shared<const Backing>(std::move(Layer));
}

void Memory::forget(Thing &In, int64_t Begin, int64_t End, TypeClasses Classes) {
  cover(In, {.Begin = Begin, .End = End, .Classes = Classes});
}

bool Memory::isForgotten(const Thing &In) const {
  const Time Since = contents(In).unknownSince().value_or(0);
  return Since > In.LastRead && (Open.empty() || Since > Open.back().Entry);
}

/// Outside arrays no Access accounts for a block that is written, so a cell must.
void Memory::markRecord(const Place &At, int64_t Bytes, const Location &Where) {
  if (At.inArray() && !At.In->Quiet)
    return;
  const Time When = tick();
  put(*At.In,
      {At.Offset.smallConstant().value_or(0), {}, Bytes, {}, At.Path, {}, When, When, Where});
}

void Memory::overwrite(const Place &At, std::optional<Expr> Bytes, bool Zero, const Location &Where,
                       TypeClasses Classes) {
  Thing &In = *At.In;
  const auto Offset = At.Offset.smallConstant();
  const auto Length = Bytes ? Bytes->smallConstant() : std::nullopt;
  const auto Kind = Zero ? Backing::Kind::Zero : Backing::Kind::Unknown;
  const int64_t Extent = In.Public->Bytes.value_or(0).smallConstant().value_or(0);
  if (!At.Row.empty()) {
    newVersion(In, Classes);
  } else if (Offset && Length && llvm::isInt<62>(*Offset) && llvm::isInt<62>(*Length)) {
    cover(In, {.Is = Kind, .Begin = *Offset, .End = *Offset + *Length, .Classes = Classes});
    markRecord(At, *Length, Where);
  } else if (Bytes && !In.Indexed && !In.MemberArrays.empty() &&
             (!Offset || In.memberArrayAt(*Offset))) {
    for (const Thing::MemberArray &Member : In.MemberArrays)
      forget(In, Member.Begin, Member.End, Classes);
  } else {
    if (In.Quiet) // It is not known which part changes, so all of it carries over.
      useAll(In);
    cover(In,
          {.Is = Offset == 0 && Bytes && Bytes == In.Public->Bytes ? Kind : Backing::Kind::Unknown,
           .Classes = Classes});
    if (Extent > 0 && In.Public->Is == ir::Object::Storage::Local)
      markRecord({&In}, Extent, Where);
  }
}

void Memory::copy(const Place &To, const Place &From, const Expr &Bytes, ir::Type Element,
                  const Location &Where) {
  const auto Offset = To.Offset.smallConstant(), Length = Bytes.smallConstant();
  if (!Offset || !Length || !To.Row.empty() || !llvm::isInt<62>(*Offset) ||
      !llvm::isInt<62>(*Length)) {
    if (!From.inArray() || From.In->Quiet)
      useAll(*From.In);
    overwrite(To, Bytes, /*Zero=*/false, Where, classesOf(Element));
    return;
  }

  From.In->LastRead = Now;
  const Snapshot Source = std::make_shared<const Contents>(contents(*From.In));
  Backing Layer{.Is = Backing::Kind::Copy,
                .Begin = *Offset,
                .End = *Offset + *Length,
                .From = From,
                .Source = Source,
                .Path = To.Path};
  if (!From.In->Quiet)
    for (const auto &[Class, Version] : llvm::enumerate(Layer.Versions))
      Version = version(*From.In, Class);
  cover(*To.In, std::move(Layer));
  markRecord(To, *Length, Where);

  const auto Start = From.Row.empty() ? From.Offset.smallConstant() : std::nullopt;
  if (!Start || Source->Cells.empty())
    return;
  const Time When = tick();
  Contents &Into = edit(*To.In);
  for (const Cell &Each : Source->Cells) {
    if (!Each.overlaps(*Start, *Start + *Length))
      continue;
    use(Each);
    if (Each.isRecord() || Each.Offset < *Start)
      continue;
    expose(Each.placeIn(*From.In), Each.Of, Each.Since, &Where);
    if (Each.straddles(*Start + *Length))
      continue;
    Into.Cells.push_back({Each.Offset - *Start + *Offset, Each.Slot, Each.Bytes, Each.Of,
                          Things.rebase(Each.Path, From.Path, To.Path), Each.Holds, When, When,
                          Where});
    if (To.inArray() && !Open.empty() && Each.Holds.Is.loops())
      Open.back().HiddenUses.push_back(Each.Holds.Is);
  }
}

} // namespace offload::evaluate
