//===- RowTables.h - Tables of pointers whose rows can be mapped ----------===//
//
// A kernel may follow the pointers of a `T **` only if a port can map all that
// they lead to. That is so if one loop fills the table, with an allocation for
// each row or with the rows of one block, and nothing changes it afterwards. A
// vector of vectors needs no such proof: each row knows its own size.
//
// An array of records is a table too, once for each member that is a pointer.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/placement/RowSizes.h"

#include "llvm/ADT/MapVector.h"

namespace offload::residency::placement {

enum class RowLayout : uint8_t {
  Separate,   ///< a[i] = malloc(m * size)
  Contiguous, ///< a[i] = block + i * m
  Vectors,
};

struct RowTable {
  RowLayout Layout = RowLayout::Separate;
  /// The table, and for a `T ***` the tables that it points to.
  std::vector<const ir::Object *> Levels;
  Spacing Entries; ///< Where the table has these pointers.
  /// The bytes of the table that are filled, and of one row at each level. None for Vectors.
  std::vector<Expr> Bytes;
  std::vector<const ir::Object *> Sources; ///< What the rows were before they were entered.
  unsigned FilledAt = 0;                   ///< The site of the outermost loop that fills it.
  /// The sites after that loop which end the life of a row, a pointer to one, or one of Sizes.
  std::vector<unsigned> EndedAt;
  /// For separate rows of one level: the counter of that loop, on which their bytes may depend.
  std::optional<Expr> Index;
  std::vector<RowSize> Sizes;
  std::optional<Expr> UsualBytes;

  /// Those of a typical last row, which only serve prices.
  std::optional<Expr> rowBytes() const;
  bool sharesMemoryWith(const RowTable &Other) const;
};

class RowTables {
public:
  explicit RowTables(const ir::EffectTree &Tree);

  /// Null unless \p Rows is all that a proved table leads to.
  const RowTable *of(const ir::Object *Rows) const;
  /// What \p Levels subscripts lead to from the start of \p Table, if that is proved. For an array
  /// of records, \p Member says where the pointers are.
  const ir::Object *rowsOf(const ir::Pointer &Table, unsigned Levels,
                           std::optional<Spacing> Member) const;
  /// The tree keeps the rows of each member apart, but the value of a name says only where in its
  /// table it was read. These are the arrays that the tree may know \p Row as.
  llvm::SmallVector<const ir::Object *, 1> familiesOf(const ir::Object &Rows,
                                                      llvm::ArrayRef<Expr> Row) const;
  /// Whether \p Array is a proved table, or one of those inside it.
  bool isTable(const ir::Object *Array) const;

private:
  llvm::MapVector<const ir::Object *, RowTable> Proved;
  /// By their table, all families of rows that are used, with where their pointers are read.
  llvm::DenseMap<const ir::Object *, std::vector<std::pair<const ir::Object *, Spacing>>> Families;
};

/// Whether the access at the end of \p At stays within a row of \p RowBytes. The rows of one block
/// are apart only then: a[0][k] may reach all of it.
bool staysInRow(ir::Path At, const Expr &RowBytes, const Bindings &Sizes);

} // namespace offload::residency::placement
