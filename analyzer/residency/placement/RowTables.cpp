#include "analyzer/residency/placement/RowTables.h"

#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::residency::placement {
namespace {

using NodePath = std::vector<const ir::Node *>;
using Storage = ir::Object::Storage;

constexpr int64_t PointerBytes = ir::PointerType.Bytes;

const ir::Access &accessAt(const NodePath &Path) { return *Path.back()->as<ir::Access>(); }

class TableProver {
public:
  explicit TableProver(const ir::EffectTree &Tree) : Tree(Tree) {
    ir::walk(Tree.Body, [&](ir::Path At) {
      note(At);
      return true;
    });
  }

  std::optional<RowTable> prove(const ir::Object &Rows) const {
    const ir::Object &Parent = *Rows.Table;
    if (Rows.InContainer)
      return proveVectors(Parent);
    std::optional<RowTable> Made = Parent.Kind == Storage::Rows ? prove(Parent) : RowTable();
    const auto Own = Stores.lookup(&Parent);
    if (!Made || Made->Layout != RowLayout::Separate || Own.empty() || Own.size() > 2 ||
        Parent.Kind == Storage::Foreign || mayChangeUnseen(Parent) ||
        llvm::any_of(Made->Sources, [&](const ir::Object *Row) { return Stores.contains(Row); }))
      return std::nullopt;
    Made->Levels.push_back(&Parent);
    const ir::Loop *Fill = findFill(Own.back(), /*First=*/Own.size() - 1, *Made);
    const bool IsProved = Fill && ((Own.size() == 1 && addOwnRows(Own.back(), *Made)) ||
                                   (Made->Levels.size() == 1 && addBlock(Own, *Fill, Rows, *Made)));
    return IsProved ? Made : std::nullopt;
  }

private:
  void note(ir::Path At) {
    if (const auto *Born = At.back()->as<ir::Alloc>())
      Births[Born->Target].push_back(At.vec());
    if (const auto *Hidden = At.back()->as<ir::Opaque>()) {
      Disturbed.insert_range(Hidden->Writes);
      HasUnseenWrites |= Hidden->Unbounded && Hidden->Kind != ir::Obstacle::ErrorExit;
    }
    const auto *Store = At.back()->as<ir::Access>();
    if (!Store || !Store->Write)
      return;
    if (const ir::Object *Table = Store->At.Target->Table;
        Table && Store->Bulk && Store->At.Offset == 0 && !Store->Bytes.hasData())
      FilledBytes.try_emplace(Table, Store->Bytes);
    // What comes before the first pointer, such as calloc's zeros, is overwritten.
    if (Store->Ty.isPointer() && !Store->Bulk)
      Stores[Store->At.Target].push_back(At.vec());
    else if (Stores.contains(Store->At.Target))
      Disturbed.insert(Store->At.Target);
    HasUnseenWrites |= Store->Ty.isPointer() && Store->At.Target->Kind == Storage::Foreign;
  }

  bool mayChangeUnseen(const ir::Object &Table) const {
    return Disturbed.contains(&Table) ||
           (HasUnseenWrites && (Table.Exposed || Table.Kind == Storage::Rows));
  }

  const ir::Object *objectAt(const Expr &Address) const {
    return Address.is(ExprKind::Address) ? &Tree.Objects[Address.symbol()->Code] : nullptr;
  }

  bool areEqual(const Expr &Left, const Expr &Right) const {
    return Tree.Sizes.apply(Left - Right) == 0;
  }

  std::optional<RowTable> proveVectors(const ir::Object &Table) const {
    if (Table.Kind == Storage::Rows)
      return std::nullopt;
    RowTable Made{RowLayout::Vectors, {&Table}};
    for (const NodePath &Store : Stores.lookup(&Table))
      forEachAtom(accessAt(Store).Value, [&](const Expr &Atom) {
        if (const ir::Object *Row = objectAt(Atom); Row && Row->Table != &Table)
          Made.Sources.push_back(Row);
        return true;
      });
    Made.UsualBytes = FilledBytes.lookup(&Table);
    return Made;
  }

  /// The loops around \p Store that are not also around the birth of \p Owner. Nothing if a branch
  /// is among them.
  std::optional<NodePath> loopsSince(const ir::Object &Owner, const NodePath &Store) const {
    const auto Born = Births.lookup(&Owner);
    if (Born.size() > 1 || (Born.empty() && Owner.Kind != Storage::Global))
      return std::nullopt;
    NodePath Loops;
    const auto Own = Born.empty() ? Store.begin() : std::ranges::mismatch(Store, Born.front()).in1;
    for (const ir::Node *Around : llvm::make_range(Own, Store.end() - 1)) {
      if (const auto *Test = Around->as<ir::Branch>(); Test && !Test->Condition.constant())
        return std::nullopt;
      if (Around->as<ir::Loop>())
        Loops.push_back(Around);
    }
    return Loops;
  }

  /// The innermost of the loops that give \p Store every subscript, that one from \p First on.
  const ir::Loop *findFill(const NodePath &Store, int64_t First, RowTable &Into) const {
    const ir::Object &Table = *Into.Levels.front();
    const std::optional<NodePath> Loops = loopsSince(Table, Store);
    auto Subscripts = accessAt(Store).At.Row;
    Subscripts.push_back(accessAt(Store).At.Offset);
    if (!Loops || Loops->size() != Subscripts.size() || !Table.Bytes)
      return nullptr;
    const ir::Loop &Outermost = *Loops->front()->as<ir::Loop>();
    if (Into.Bytes.empty()) {
      // A bound that mixes in numbers may have them from macros, which a port must write.
      const bool IsPartly = Outermost.End.is(ExprKind::Symbol) &&
                            !areEqual(*Table.Bytes, Outermost.End * PointerBytes);
      Into.Bytes = {IsPartly ? Outermost.End * PointerBytes : *Table.Bytes};
    }
    for (const auto [Node, Subscript, Bytes] : llvm::zip_equal(*Loops, Subscripts, Into.Bytes))
      if (const ir::Loop &Loop = *Node->as<ir::Loop>(); Loop.StopsEarly || Loop.Begin != First ||
                                                        Subscript != Loop.Counter * PointerBytes ||
                                                        !areEqual(Bytes, Loop.End * PointerBytes))
        return nullptr;
    Into.FilledAt = Loops->front()->Site;
    return Loops->back()->as<ir::Loop>();
  }

  bool addOwnRows(const NodePath &Store, RowTable &Into) const {
    const ir::Object *Row = objectAt(accessAt(Store).Value);
    const auto Between = Row && Row->Kind == Storage::Heap ? loopsSince(*Row, Store) : std::nullopt;
    const unsigned Depth = loopsSince(*Into.Levels.front(), Store)->front()->as<ir::Loop>()->Depth;
    if (!Between || !Between->empty() || !Row->Bytes || (Row->Bytes->loops() & loopsFrom(Depth)))
      return false;
    Into.Bytes.push_back(*Row->Bytes);
    Into.Sources.push_back(Row);
    return true;
  }

  /// `a[i] = block + i * m`; or `a[0] = block`, and then `a[i] = a[0] + i * m` or `a[i - 1] + m`.
  bool addBlock(llvm::ArrayRef<NodePath> Own, const ir::Loop &Fill, const ir::Object &Rows,
                RowTable &Into) const {
    const ir::Access &Start = accessAt(Own.front());
    const ir::Object *Block = objectAt(substitute(Start.Value, Fill.Counter, 0));
    if (!Block || Block->Kind != Storage::Heap || !Block->Bytes || !Births.contains(Block) ||
        loopsSince(*Into.Levels.front(), Births.lookup(Block).front()) != NodePath() ||
        (Own.size() == 2 &&
         (Start.At.Offset != 0 || loopsSince(*Into.Levels.front(), Own.front()) != NodePath())))
      return false;
    const Division Row = divide(*Block->Bytes * PointerBytes, Into.Bytes.front());
    // By induction, the earlier entries are where they should be.
    const Expr Entry = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
      if (objectAt(Atom) == Block)
        return 0;
      const bool IsEarlier =
          Own.size() == 2 && objectAt(Atom) == &Rows &&
          (Atom.operand(0) == 0 || Atom.operand(0) == (Fill.Counter - 1) * PointerBytes);
      return IsEarlier ? std::optional(floorDiv(Atom.operand(0), PointerBytes) * Row.Quotient)
                       : std::nullopt;
    })(accessAt(Own.back()).Value);
    Into.Layout = RowLayout::Contiguous;
    Into.Bytes.push_back(Row.Quotient);
    Into.Sources.push_back(Block);
    return Row.Remainder == 0 && areEqual(Entry, Fill.Counter * Row.Quotient);
  }

  const ir::EffectTree &Tree;
  llvm::DenseMap<const ir::Object *, std::vector<NodePath>> Births, Stores;
  llvm::DenseMap<const ir::Object *, std::optional<Expr>> FilledBytes; ///< Of a row, by its table.
  llvm::DenseSet<const ir::Object *> Disturbed;
  bool HasUnseenWrites = false;
};

} // namespace

bool RowTable::sharesMemoryWith(const RowTable &Other) const {
  auto HasRowsOf = [](const RowTable &Taker, const RowTable &Giver) {
    return llvm::any_of(Taker.Sources, [&](const ir::Object *Source) {
      return llvm::is_contained(Giver.Sources, Source) || Source->Kind == Storage::Rows;
    });
  };
  return HasRowsOf(*this, Other) || HasRowsOf(Other, *this);
}

RowTables::RowTables(const ir::EffectTree &Tree) {
  std::optional<TableProver> Tables;
  for (const ir::Object &Rows : Tree.Objects) {
    if (Rows.Kind != Storage::Rows)
      continue;
    if (!Tables)
      Tables.emplace(Tree);
    if (std::optional<RowTable> Found = Tables->prove(Rows))
      Proved.try_emplace(&Rows, std::move(*Found));
  }
  // Pointers that are read under two names are two families of the same rows.
  llvm::DenseMap<const ir::Object *, unsigned> Families;
  for (const ir::Object &Rows : Tree.Objects)
    ++Families[Rows.Table];
  Proved.remove_if([&](const auto &Entry) {
    return llvm::any_of(Entry.second.Levels,
                        [&](const ir::Object *Table) { return Families.lookup(Table) > 1; });
  });
}

const RowTable *RowTables::of(const ir::Object *Rows) const {
  const auto *Found = Proved.find(Rows);
  return Found == Proved.end() ? nullptr : &Found->second;
}

const ir::Object *RowTables::rowsOf(const ir::Pointer &Table, unsigned Levels) const {
  for (const auto &[Rows, Own] : Proved)
    if (Own.Levels.front() == Table.Target && Own.Levels.size() == Levels && Table.Offset == 0)
      return Rows;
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
      Known.push_back(
          Known.back().given(llvm::is_contained(llvm::make_pointer_range(Test->Then), Inner)
                                 ? Test->Condition
                                 : negation(Test->Condition)));
  const ir::Access &Touch = *At.back()->as<ir::Access>();
  return Known.back().isNonNegative(Touch.At.Offset, /*AtLargeSizes=*/false) &&
         Known.back().isNonNegative(Sizes.apply(RowBytes - Touch.At.Offset - Touch.Bytes),
                                    /*AtLargeSizes=*/false);
}

} // namespace offload::residency::placement
