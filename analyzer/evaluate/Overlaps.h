//===- Overlaps.h - Objects that the program itself shows to be one -------===//
//
// The rows of a table are an object of their own, assumed to overlap nothing.
// After `a[i] = block + i * n` that is known to be false: the rows live as long
// as the block, and code that uses both names is only bounded.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Objects.h"

#include "llvm/ADT/SetVector.h"

namespace offload::evaluate {

class Overlaps {
public:
  explicit Overlaps(ObjectTable &Objects) : Objects(Objects) {}

  /// \p Pointer is put into the array at \p Table.
  void noteStored(const Place &Table, const Value &Pointer);
  void noteCopied(const MemoryObject &ToTable) { Copies.insert(&ToTable); }
  /// \p Name stands for whatever \p Pointer leads to.
  void noteSame(const MemoryObject &Name, const Value &Pointer);
  void noteAccess(const Place &At);

  /// Whether the rows of \p Table were seen to point into \p Other.
  bool leadsInto(const MemoryObject &Table, const MemoryObject &Other) const;

  /// Makes shared rows escape, and puts an obstacle into each loop in which an overlap matters.
  void mark(ir::EffectTree &Tree);

private:
  using Pair = std::pair<const ir::Object *, const ir::Object *>;
  void findPairsOf(const MemoryObject &Rows);
  /// For each object of a pair that \p Nodes touch, whether they write it.
  llvm::SmallDenseMap<const ir::Object *, bool> markLoops(ir::Block &Nodes, const Location *Loop);

  ObjectTable &Objects;
  llvm::SetVector<Pair> Pairs;
  llvm::DenseSet<const ir::Object *> Paired;
  /// By table. The table itself stands for one pointer in several rows.
  llvm::DenseMap<const MemoryObject *, llvm::SmallSetVector<const MemoryObject *, 2>> Pointees;
  llvm::DenseSet<const MemoryObject *> Copies;
  llvm::DenseMap<const MemoryObject *, llvm::SmallDenseSet<llvm::StringRef, 4>> MembersUsed;
};

} // namespace offload::evaluate
