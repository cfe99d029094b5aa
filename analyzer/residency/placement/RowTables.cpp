#include "analyzer/residency/placement/RowTables.h"

#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"

namespace offload::residency::placement {
namespace {

using Storage = ir::Object::Storage;

constexpr int64_t PointerBytes = ir::PointerType.Bytes;
constexpr Spacing PlainPointers{PointerBytes, 0};

/// The loops and the tests that lie between two events.
struct Way {
  NodePath Loops;
  std::vector<Expr> Tests;

  bool isStraight() const { return Loops.empty() && Tests.empty(); }
};

class TableProver {
public:
  explicit TableProver(const TableHistory &History) : Tree(History.Tree), History(History) {}

  std::optional<RowTable> prove(const ir::Object &Rows) const {
    const ir::Object &Parent = *Rows.Table;
    const std::optional<Spacing> Read = History.entriesOf(Rows);
    if (!Read || hasTwin(Rows, *Read))
      return std::nullopt;
    if (Rows.InContainer)
      return proveVectors(Rows, *Read);
    const bool IsInner = Parent.Kind == Storage::Rows;
    std::optional<RowTable> Made = IsInner ? prove(Parent) : RowTable();
    const auto Meant = storesTo({&Parent, *Read, ir::PointerType});
    if (!Made || Meant.empty() || (IsInner && !mayHoldTables(*Made)))
      return std::nullopt;
    const Column Pointers{&Parent, Spacing::of(Meant.back()->access()->At.Offset), ir::PointerType};
    const auto Own = storesTo(Pointers);
    const bool IsPlain = Pointers.Where == PlainPointers;
    if (Own.size() > 2 || !(IsPlain || (!IsInner && Pointers.Where.holds(*Read))) ||
        History.mayChangeUnseen(Pointers))
      return std::nullopt;
    Made->Levels.push_back(&Parent);
    Made->Entries = Pointers.Where;
    const ir::Node *Fill = findFill(Own, Pointers, *Made);
    if (!Fill || !((Own.size() == 1 && addOwnRows(*Own.back(), *Fill, Rows, *Made)) ||
                   (!IsInner && IsPlain && addBlock(Own, *Fill->as<ir::Loop>(), Rows, *Made))))
      return std::nullopt;
    addEnds(Pointers, *Own.back(), *Fill, Rows, *Made);
    return Made;
  }

private:
  using Stores = llvm::SmallVector<const Event *, 2>;

  /// Pointers that are read under two names are two families of the same rows.
  bool hasTwin(const ir::Object &Rows, Spacing Read) const {
    return llvm::any_of(Tree.Objects, [&](const ir::Object &Other) {
      const auto Its = Other.Table == Rows.Table ? History.entriesOf(Other) : std::nullopt;
      return &Other != &Rows && Its && Read.meets(PointerBytes, *Its, PointerBytes);
    });
  }

  Stores storesTo(const Column &Pointers) const {
    Stores Found;
    for (const Event &Change : History.changesOf(*Pointers.Array))
      if (Change.setsPointer() && Pointers.mayBeChangedBy(Change.node()))
        Found.push_back(&Change);
    return Found;
  }

  bool mayHoldTables(const RowTable &Outer) const {
    return Outer.Layout == RowLayout::Separate && Outer.Entries == PlainPointers &&
           !Outer.Bytes.back().loops() && llvm::all_of(Outer.Sources, [&](const ir::Object *Row) {
             return llvm::none_of(History.changesOf(*Row), std::mem_fn(&Event::setsPointer));
           });
  }

  bool areEqual(const Expr &Left, const Expr &Right) const {
    return Tree.Sizes.apply(Left - Right) == 0;
  }

  std::optional<RowTable> proveVectors(const ir::Object &Rows, Spacing Read) const {
    const ir::Object &Table = *Rows.Table;
    if (Table.Kind == Storage::Rows)
      return std::nullopt;
    RowTable Made{RowLayout::Vectors, {&Table}, Read};
    for (const Event *Store : storesTo({&Table, Read, ir::PointerType}))
      forEachAtom(Store->access()->Value, [&](const Expr &Atom) {
        if (const ir::Object *Row = History.objectAt(Atom); Row && Row->Table != &Table)
          Made.Sources.push_back(Row);
        return true;
      });
    Made.UsualBytes = History.bytesFilledIn(Rows);
    return Made;
  }

  /// The way to \p Later from the birth of \p Owner, if it has just one.
  std::optional<Way> waySince(const ir::Object &Owner, const Event &Later) const {
    const llvm::ArrayRef<Event> Born = History.birthsOf(Owner);
    if (Born.size() > 1 || (Born.empty() && Owner.Kind != Storage::Global))
      return std::nullopt;
    const ir::Path Own(Born.empty() ? Later.Path.data()
                                    : &*std::ranges::mismatch(Later.Path, Born.front().Path).in1,
                       Later.Path.data() + Later.Path.size());
    Way Found;
    for (const auto [Around, Inner] : llvm::zip(Own, Own.drop_front()))
      if (Around->as<ir::Loop>())
        Found.Loops.push_back(Around);
      else if (const auto *Test = Around->as<ir::Branch>(); Test && !Test->Condition.constant())
        Found.Tests.push_back(conditionFor(*Test, *Inner));
    return Found;
  }

  bool followsStraight(const ir::Object &Owner, const Event &Later) const {
    const std::optional<Way> Between = waySince(Owner, Later);
    return Between && Between->isStraight();
  }

  /// Whether the pointers that \p Own set in \p Fill stay, until they are cleared or freed. Unless
  /// \p SetsAll, there may have been none before.
  bool areLast(const Stores &Own, const Column &Pointers, const ir::Node &Fill,
               bool SetsAll) const {
    return llvm::all_of(History.changesOf(*Pointers.Array), [&](const Event &Change) {
      if (llvm::is_contained(Own, &Change) || !Pointers.mayBeChangedBy(Change.node()))
        return true;
      const bool IsEarlier = Change.Order < Own.front()->Order;
      if (Change.isIn(Fill))
        return IsEarlier && (SetsAll || Change.Clears) && Pointers.Array->Kind != Storage::Rows &&
               isInOwnElement(Change.node(), Pointers, Fill.as<ir::Loop>()->Counter);
      return IsEarlier ? SetsAll || Change.Clears
                       : Change.Order > Own.back()->Order &&
                             (Change.Clears || Change.node().as<ir::Free>());
    });
  }

  /// The innermost of the loops that give the last of \p Own every subscript. It leaves out the
  /// first if that has a store to itself.
  const ir::Node *findFill(const Stores &Own, const Column &Pointers, RowTable &Into) const {
    const ir::Object &Table = *Into.Levels.front();
    const std::optional<Way> Between = waySince(Table, *Own.back());
    auto Subscripts = Own.back()->access()->At.Row;
    Subscripts.push_back(Own.back()->access()->At.Offset - Pointers.Where.First);
    if (!Between || Between->Loops.size() != Subscripts.size() || !Table.Bytes)
      return nullptr;
    const int64_t Stride = Pointers.Where.Stride;
    const ir::Loop &Outermost = *Between->Loops.front()->as<ir::Loop>();
    if (Into.Bytes.empty()) {
      // A bound that mixes in numbers may have them from macros, which a port must write.
      const bool IsPartly =
          Outermost.End.is(ExprKind::Symbol) && !areEqual(*Table.Bytes, Outermost.End * Stride);
      Into.Bytes = {IsPartly ? Outermost.End * Stride : *Table.Bytes};
    }
    for (const auto [Node, Subscript, Bytes] :
         llvm::zip_equal(Between->Loops, Subscripts, Into.Bytes))
      if (const ir::Loop &Loop = *Node->as<ir::Loop>();
          Loop.StopsEarly || Loop.Begin != std::ssize(Own) - 1 ||
          Subscript != Loop.Counter * Stride || !areEqual(Bytes, Loop.End * Stride))
        return nullptr;
    // Where the tests fail the table has no rows, unless it is a global that started with some.
    const Expr Holds = allOf(Between->Tests);
    if (Holds != 1 && ((Holds.loops() & loopsFrom(Outermost.Depth)) || Subscripts.size() > 1 ||
                       Own.size() > 1 || Table.Kind == Storage::Global))
      return nullptr;
    if (Holds != 1)
      Into.Bytes.front() = select(Holds, floorDiv(Into.Bytes.front(), Stride), 0) * Stride;
    Into.FilledAt = Between->Loops.front()->Site;
    return areLast(Own, Pointers, *Between->Loops.front(), Into.Bytes.front() == *Table.Bytes)
               ? Between->Loops.back()
               : nullptr;
  }

  bool addOwnRows(const Event &Store, const ir::Node &Fill, const ir::Object &Rows,
                  RowTable &Into) const {
    const ir::Object *Row = History.objectAt(Store.access()->Value);
    if (!Row || Row->Kind != Storage::Heap || !followsStraight(*Row, Store))
      return false;
    const bool HasOneLevel = Into.Levels.size() == 1;
    const std::optional<Expr> Bytes = HasOneLevel ? History.bytesOf(*Row) : Row->Bytes;
    if (!Bytes)
      return false;
    Into.Bytes.push_back(*Bytes);
    Into.Sources.push_back(Row);
    Into.Index = HasOneLevel ? std::optional(Fill.as<ir::Loop>()->Counter) : std::nullopt;
    Into.Sizes =
        HasOneLevel ? findRowSizes(History, Rows, Store, Fill, *Bytes) : std::vector<RowSize>();
    return true;
  }

  /// `a[i] = block + i * m`; or `a[0] = block`, and then `a[i] = a[0] + i * m` or `a[i - 1] + m`.
  bool addBlock(const Stores &Own, const ir::Loop &Fill, const ir::Object &Rows,
                RowTable &Into) const {
    const ir::Object &Table = *Into.Levels.front();
    const ir::Access &Start = *Own.front()->access();
    const ir::Object *Block = History.objectAt(substitute(Start.Value, Fill.Counter, 0));
    if (!Block || Block->Kind != Storage::Heap || !Block->Bytes ||
        History.birthsOf(*Block).empty() ||
        !followsStraight(Table, History.birthsOf(*Block).front()) ||
        !waySince(Table, *Own.back())->Tests.empty() ||
        (Own.size() == 2 && (Start.At.Offset != 0 || !followsStraight(Table, *Own.front()))))
      return false;
    const Division Row = divide(*Block->Bytes * PointerBytes, Into.Bytes.front());
    // By induction, the earlier entries are where they should be.
    const Expr Entry = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
      if (History.objectAt(Atom) == Block)
        return 0;
      const bool IsEarlier =
          Own.size() == 2 && History.objectAt(Atom) == &Rows &&
          (Atom.operand(0) == 0 || Atom.operand(0) == (Fill.Counter - 1) * PointerBytes);
      return IsEarlier ? std::optional(floorDiv(Atom.operand(0), PointerBytes) * Row.Quotient)
                       : std::nullopt;
    })(Own.back()->access()->Value);
    Into.Layout = RowLayout::Contiguous;
    Into.Bytes.push_back(Row.Quotient);
    Into.Sources.push_back(Block);
    return Row.Remainder == 0 && areEqual(Entry, Fill.Counter * Row.Quotient);
  }

  void addEnds(const Column &Pointers, const Event &Store, const ir::Node &Fill,
               const ir::Object &Rows, RowTable &Into) const {
    auto Add = [&](const ir::Object &Array, auto Ends) {
      for (const Event &Change : History.changesOf(Array))
        if (Change.Order > Store.Order && Ends(Change))
          Into.EndedAt.push_back(Change.node().Site);
    };
    for (const ir::Object *Freed : {&Rows, Into.Sources.back()})
      Add(*Freed, [](const Event &Change) { return Change.node().as<ir::Free>() != nullptr; });
    std::vector Columns{Pointers};
    llvm::append_range(Columns, llvm::map_range(Into.Sizes, std::mem_fn(&RowSize::Held)));
    for (const Column &Held : Columns)
      Add(*Held.Array, [&](const Event &Change) {
        return !Change.isIn(Fill) && Held.mayBeChangedBy(Change.node());
      });
  }

  const ir::EffectTree &Tree;
  const TableHistory &History;
};

} // namespace

std::optional<Expr> RowTable::rowBytes() const {
  if (Bytes.empty())
    return UsualBytes;
  return Index && !Bytes.back().hasData()
             ? substitute(Bytes.back(), *Index, floorDiv(Bytes.front(), 2 * Entries.Stride))
             : Bytes.back();
}

bool RowTable::sharesMemoryWith(const RowTable &Other) const {
  auto HasRowsOf = [](const RowTable &Taker, const RowTable &Giver) {
    return llvm::any_of(Taker.Sources, [&](const ir::Object *Source) {
      return llvm::is_contained(Giver.Sources, Source) || Source->Kind == Storage::Rows;
    });
  };
  // The levels of one table lie apart, and so do the vectors of one record.
  if (Levels.front() == Other.Levels.front() &&
      (Entries == Other.Entries || (Layout == RowLayout::Vectors && Other.Layout == Layout)))
    return false;
  return HasRowsOf(*this, Other) || HasRowsOf(Other, *this);
}

RowTables::RowTables(const ir::EffectTree &Tree) {
  if (llvm::none_of(Tree.Objects, std::mem_fn(&ir::Object::Table)))
    return;
  const TableHistory History(Tree);
  for (const ir::Object &Rows : Tree.Objects)
    if (const std::optional<Spacing> Read = History.entriesOf(Rows)) {
      Families[Rows.Table].emplace_back(&Rows, *Read);
      if (std::optional<RowTable> Found = TableProver(History).prove(Rows))
        Proved.try_emplace(&Rows, std::move(*Found));
    }
}

llvm::SmallVector<const ir::Object *, 1> RowTables::familiesOf(const ir::Object &Rows,
                                                               llvm::ArrayRef<Expr> Row) const {
  if (!Rows.Table || Row.empty())
    return {&Rows};
  llvm::SmallVector<const ir::Object *, 1> Found;
  for (const ir::Object *Table : familiesOf(*Rows.Table, Row.drop_back()))
    for (const auto &[Family, Read] : Families.lookup(Table))
      if (Read.meets(PointerBytes, Spacing::of(Row.back()), PointerBytes))
        Found.push_back(Family);
  if (Found.empty())
    Found.push_back(&Rows);
  return Found;
}

const RowTable *RowTables::of(const ir::Object *Rows) const {
  const auto *Found = Proved.find(Rows);
  return Found == Proved.end() ? nullptr : &Found->second;
}

const ir::Object *RowTables::rowsOf(const ir::Pointer &Table, unsigned Levels,
                                    std::optional<Spacing> Member) const {
  for (const auto &[Rows, Own] : Proved) {
    const bool AreVectors = Own.Layout == RowLayout::Vectors;
    const Spacing Named = Member.value_or(AreVectors ? Own.Entries : PlainPointers);
    if (Own.Levels.front() == Table.Target && Own.Levels.size() == Levels && Table.Offset == 0 &&
        (AreVectors ? Named.holds(Own.Entries) : Named == Own.Entries))
      return Rows;
  }
  return nullptr;
}

bool RowTables::isTable(const ir::Object *Array) const {
  return llvm::any_of(Proved,
                      [&](const auto &Entry) { return Entry.second.Levels.back() == Array; });
}

bool staysInRow(ir::Path At, const Expr &RowBytes, const Bindings &Sizes) {
  std::vector<Expr> Assumed;
  std::deque Known{Prover(Sizes, &Assumed)};
  for (const auto [Around, Inner] : llvm::zip(At, At.drop_front()))
    if (const auto *Loop = Around->as<ir::Loop>())
      Known.push_back(Known.back().givenCounter(Loop->Counter, Loop->Begin, Loop->End));
    else if (const auto *Test = Around->as<ir::Branch>())
      Known.push_back(Known.back().given(conditionFor(*Test, *Inner)));
  const ir::Access &Touch = *At.back()->as<ir::Access>();
  return Known.back().isNonNegative(Touch.At.Offset, /*AtLargeSizes=*/false) &&
         Known.back().isNonNegative(Sizes.apply(RowBytes - Touch.At.Offset - Touch.Bytes),
                                    /*AtLargeSizes=*/false);
}

} // namespace offload::residency::placement
