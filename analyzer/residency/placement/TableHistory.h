//===- TableHistory.h - All that a tree does to tables and to lengths -----===//

#pragma once

#include "analyzer/ir/Walk.h"
#include "analyzer/residency/placement/Spacing.h"

#include "llvm/ADT/DenseSet.h"

namespace offload::residency::placement {

using NodePath = std::vector<const ir::Node *>;

/// What holds where \p Test takes the arm that has \p Inner.
Expr conditionFor(const ir::Branch &Test, const ir::Node &Inner);

/// A node, and its number in the program's order.
struct Event {
  NodePath Path;
  unsigned Order = 0;
  bool Clears = false; ///< It stores a null pointer, or the zeros that an array is allocated with.

  const ir::Node &node() const { return *Path.back(); }
  /// Null for a free, and for code that was not followed.
  const ir::Access *access() const { return node().as<ir::Access>(); }
  bool isIn(const ir::Node &Outer) const { return llvm::is_contained(Path, &Outer); }
  bool setsPointer() const;
};

/// One scalar in every element of an array.
struct Column {
  const ir::Object *Array = nullptr;
  Spacing Where;
  ir::Type Ty;

  bool mayBeChangedBy(const ir::Node &Effect) const;
  bool operator==(const Column &) const = default;
};

class TableHistory {
public:
  explicit TableHistory(const ir::EffectTree &Tree);

  llvm::ArrayRef<Event> birthsOf(const ir::Object &Array) const { return find(Births, Array); }
  /// Its writes and frees, in order. Floating-point numbers only count in a table.
  llvm::ArrayRef<Event> changesOf(const ir::Object &Array) const { return find(Changes, Array); }
  /// Whether pointers or code that were not followed may write it too.
  bool mayChangeUnseen(const Column &Held) const;
  /// Where in their table the pointers to \p Rows are read. Nothing if none is ever used.
  std::optional<Spacing> entriesOf(const ir::Object &Rows) const;
  /// Whether no use of \p Rows follows \p Change, unless \p Fill runs again in between.
  bool isAfterAllUses(const Event &Change, const ir::Object &Rows, const Event &Fill) const;
  /// The size of the allocation \p Array, which may differ from trip to trip.
  std::optional<Expr> bytesOf(const ir::Object &Array) const;
  /// The size of the first block that is written to the start of one of \p Rows.
  std::optional<Expr> bytesFilledIn(const ir::Object &Rows) const { return Filled.lookup(&Rows); }
  /// Null unless \p Address is the start of an object.
  const ir::Object *objectAt(const Expr &Address) const;

  const ir::EffectTree &Tree;

private:
  using Events = llvm::DenseMap<const ir::Object *, std::vector<Event>>;
  static llvm::ArrayRef<Event> find(const Events &All, const ir::Object &Array);
  void note(ir::Path At);
  void noteAccess(ir::Path At, const ir::Access &Touch);
  void noteEntry(const ir::Object &Rows, const Expr &Offset);
  void noteEntriesIn(const Expr &Pointer);

  Events Births, Changes;
  llvm::DenseSet<const ir::Object *> Tables;
  llvm::DenseMap<const ir::Object *, Spacing> Entries;
  llvm::DenseMap<const ir::Object *, Event> LastUses;
  llvm::DenseMap<const ir::Object *, Expr> BytesOnTrip;
  llvm::DenseMap<const ir::Object *, std::optional<Expr>> Filled;
  /// The rows and the objects from outside that integers, and pointers, are written to.
  llvm::DenseSet<const ir::Object *> GivenIntegers, GivenPointers;
  bool CallsUnseen = false;
  const ir::Node *Previous = nullptr;
  unsigned Order = 0;
};

} // namespace offload::residency::placement
