// The trail of changes, and joining two paths.

#include "analyzer/evaluate/Bounded.h"
#include "analyzer/evaluate/Memory.h"
#include "analyzer/ir/Trace.h"

namespace offload::evaluate {

/// Reading under n choices takes 2^n steps, so a record that is chosen more often is forgotten.
static constexpr unsigned MaxNestedChoices = 6;

void Memory::set(unsigned Id, Snapshot New) {
  if (Id >= State.size())
    State.resize(Objects.all().size());
  Trail.emplace_back(Id, std::exchange(State[Id], std::move(New)));
  remember(Id);
}

void Memory::remember(unsigned Id) {
  if (!KeepsHistory)
    return;
  History.resize(State.size());
  History[Id].emplace_back(++Changed, State[Id]);
}

const Contents *Changes::find(unsigned Id) const {
  const auto Found = std::ranges::lower_bound(ByObject, Id, {}, &Entry::first);
  return Found != end() && Found->first == Id ? Found->second.get() : nullptr;
}

Changes Memory::since(size_t Mark) const {
  auto Ids = llvm::to_vector<32>(llvm::make_first_range(llvm::drop_begin(Trail, Mark)));
  std::ranges::sort(Ids);
  Ids.erase(llvm::unique(Ids), Ids.end());
  Changes Made;
  Made.ByObject.reserve(Ids.size());
  for (const unsigned Id : Ids)
    Made.ByObject.emplace_back(Id, State[Id]);
  return Made;
}

void Memory::rewind(size_t Mark) {
  for (; Trail.size() > Mark; Trail.pop_back()) {
    State[Trail.back().first] = std::move(Trail.back().second);
    remember(Trail.back().first);
  }
}

void Memory::retireLocals(size_t Mark, Time Entered) {
  llvm::SmallDenseSet<unsigned, 16> Seen;
  auto Kept = Trail.begin() + static_cast<ptrdiff_t>(Mark);
  for (auto &Change : llvm::drop_begin(Trail, Mark)) {
    const MemoryObject &Changed = Objects[Change.first];
    const bool IsDead =
        Changed.Born > Entered && Changed.Public->Kind == ir::Object::Storage::Local;
    if (!IsDead && Seen.insert(Change.first).second)
      std::swap(*Kept++, Change);
  }
  Trail.erase(Kept, Trail.end());
}

void Memory::apply(const Changes &New) {
  for (const auto &[Id, Holds] : New)
    if (Id >= State.size() || State[Id] != Holds)
      set(Id, Holds);
}

static std::shared_ptr<const Backing> backdated(const std::shared_ptr<const Backing> &Layer) {
  if (!Layer)
    return nullptr;
  auto Copy = std::make_shared<Backing>(*Layer);
  Copy->Made = 1;
  Copy->Under = backdated(Copy->Under);
  Copy->Then = backdated(Copy->Then);
  return Copy;
}

void Memory::backdate(const Changes &New) {
  State.resize(Objects.all().size());
  for (const auto &[Id, Holds] : New) {
    auto Copy = std::make_shared<Contents>(Contents{Holds->Cells, backdated(Holds->Base)});
    for (Cell &Cell : Copy->Cells)
      Cell.Since = Cell.Last = 0;
    State[Id] = std::move(Copy);
    if (KeepsHistory) {
      History.resize(State.size());
      History[Id] = {{0, State[Id]}};
    }
    Objects[Id].Born = 0;
  }
}

std::shared_ptr<const Backing> Memory::mergeBackings(const MemoryObject &Object,
                                                     const Expr &Condition, const Contents &Then,
                                                     const Contents &Else) {
  if (Then.Base == Else.Base)
    return Then.Base;
  const unsigned Choices =
      1 + std::max(Then.Base ? Then.Base->Choices : 0, Else.Base ? Else.Base->Choices : 0);
  if (Object.Indexed || Choices > MaxNestedChoices)
    return std::make_shared<const Backing>(Backing{.Made = tick(), .Loops = loops()});
  return std::make_shared<const Backing>(Backing{.Kind = BackingKind::Choice,
                                                 .Made = tick(),
                                                 .Under = Else.Base,
                                                 .Condition = Condition,
                                                 .Then = Then.Base,
                                                 .Choices = Choices});
}

/// The cell of \p Side that covers the same place as \p Stored.
static const Cell *twin(const Cell &Stored, const Contents &Side) {
  const auto *Found = llvm::find_if(Side.Cells, [&](const Cell &Cell) {
    return Cell.Offset == Stored.Offset && Cell.Slot == Stored.Slot && Cell.Bytes == Stored.Bytes &&
           Cell.isRecord() == Stored.isRecord();
  });
  return Found == Side.Cells.end() ? nullptr : Found;
}

/// Integers only count where a join can make a size of them, which is with \p Sized.
static bool mayBeNamedByPort(const Cell &Stored, bool Sized) {
  return Stored.Holds.Sym.hasAddress() ||
         (Sized && Stored.Ty.isInteger() && Stored.Ty != ir::BoolType && Stored.Slot.empty());
}

/// A cell that is \p Own if \p When holds, and else what \p Otherwise has in its place.
Cell Memory::mergeCell(MemoryObject &Object, const Expr &When, Cell Own, const Contents &Otherwise,
                       bool Sized) {
  const Cell *Other = twin(Own, Otherwise);
  Own.Since = Other ? std::min(Own.Since, Other->Since) : 0;
  if (Other && Other->Last > Own.Last) {
    Own.Last = Other->Last;
    Own.Written = Other->Written;
  }
  if (Other)
    Own.inheritLiveness(*Other);
  const bool IsUndefinedOtherwise = !Other && !Object.Defined && !Otherwise.Base;
  // A port may read a pointer or a length where the program does not, so a proof must know that it
  // is unset.
  const bool IsUnsetOtherwise = IsUndefinedOtherwise && Proves && mayBeNamedByPort(Own, Sized);
  if (Own.isRecord() || (IsUndefinedOtherwise && !IsUnsetOtherwise))
    return Own;

  const Place At = Own.placeIn(Object);
  const Value Alternative = IsUnsetOtherwise ? Value{Names.data(ir::UnsetName, loops())}
                            : Other          ? Other->Holds
                                             : read(Otherwise, At, Own.Ty, nullptr, nullptr);
  if (Alternative.Sym == Own.Holds.Sym)
    return Own;
  if (Sized && Own.Ty.isInteger() && Own.Ty != ir::BoolType &&
      (When.hasData() || IsUnsetOtherwise)) {
    const std::string Name = spell(At);
    const Expr Joined =
        Names.external(Name.empty() ? Unnamed.str() : Name, Own.Ty, loops(), Own.Written);
    if (Proves)
      Names.Choices.try_emplace(
          Joined, Expr::atom(ExprKind::Select, {When, Own.Holds.Sym, Alternative.Sym}));
    Own.Holds = {Joined};
    Namer.input(Own.Holds.Sym, At);
  } else {
    Own.Holds.Path = Own.Holds.Sym.hasAddress() ? Own.Holds.Path : Alternative.Path;
    Own.Holds.Sym = bounded(select(When, Own.Holds.Sym, Alternative.Sym), Own.Ty, Names);
  }
  return Own;
}

Contents Memory::mergeContents(MemoryObject &Object, const Expr &Condition, const Contents &Then,
                               const Contents &Else, bool Sized) {
  Contents Merged{.Versions = Then.Versions};
  for (auto [Version, Other] : llvm::zip(Merged.Versions, Else.Versions))
    if (Version.Made != Other.Made)
      Version = {tick(), loops()};
  Merged.Base = mergeBackings(Object, Condition, Then, Else);
  for (const Cell &Cell : Then.Cells)
    Merged.Cells.push_back(mergeCell(Object, Condition, Cell, Else, Sized));
  for (const Cell &Cell : Else.Cells)
    if (!twin(Cell, Then))
      Merged.Cells.push_back(mergeCell(Object, negation(Condition), Cell, Then, Sized));
  return Merged;
}

Changes Memory::merge(const Expr &Condition, const Changes &Then, const Changes &Else, bool Sized,
                      Time Forked) {
  auto MayBeNamed = [&](const Cell &Stored) { return mayBeNamedByPort(Stored, Sized); };
  Changes Merged;
  Merged.ByObject.reserve(Then.ByObject.size() + Else.ByObject.size());
  std::ranges::set_union(Then, Else, std::back_inserter(Merged.ByObject), {},
                         &Changes::Entry::first, &Changes::Entry::first);
  for (auto &[Id, Holds] : Merged.ByObject) {
    MemoryObject &Object = Objects[Id];
    const Contents *First = Then.find(Id), *Second = Else.find(Id), &Before = contents(Object);
    if (First && First == Second)
      continue;
    // What was made or first written on one path means nothing on the other.
    const bool MayStayUnset =
        Proves && Object.Born <= Forked && llvm::any_of(Holds->Cells, MayBeNamed);
    if ((!First || !Second) && !Object.Defined && Before.Cells.empty() && !Before.Base &&
        (Open.empty() || Object.Born > Open.back().Entry) && !MayStayUnset)
      continue;
    // After a call that was not followed, a choice between two unknowns is no better than the new
    // one.
    if (Holds->unknownSince() && (First && Second ? *Second : Before).unknownSince())
      continue;
    Holds = std::make_shared<const Contents>(mergeContents(
        Object, Condition, First ? *First : Before, Second ? *Second : Before, Sized));
  }
  return Merged;
}

} // namespace offload::evaluate
