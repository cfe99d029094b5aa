//===- RowTables.h - Tables of pointers whose rows can be mapped ----------===//
//
// A kernel may follow the pointers of a `T **` only if a port can map all that
// they lead to. That is so if one loop fills the table, with an allocation for
// each row or with the rows of one block, and nothing changes it afterwards. A
// vector of vectors needs no such proof: each row knows its own size.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Walk.h"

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
  /// The bytes of the table that are filled, and of one row at each level. None for Vectors.
  std::vector<Expr> Bytes;
  std::vector<const ir::Object *> Sources; ///< What the rows were before they were entered.
  unsigned FilledAt = 0;                   ///< The site of the outermost loop that fills it.
  std::optional<Expr> UsualBytes;

  /// Those of a last row. For vectors, what they were made with, which only serves prices.
  std::optional<Expr> rowBytes() const { return Bytes.empty() ? UsualBytes : Bytes.back(); }
  bool sharesMemoryWith(const RowTable &Other) const;
};

class RowTables {
public:
  explicit RowTables(const ir::EffectTree &Tree);

  /// Null unless \p Rows is all that a proved table leads to.
  const RowTable *of(const ir::Object *Rows) const;
  /// What \p Levels subscripts lead to from the start of \p Table, if that is proved.
  const ir::Object *rowsOf(const ir::Pointer &Table, unsigned Levels) const;
  /// Whether \p Array is a proved table, or one of those inside it.
  bool isTable(const ir::Object *Array) const;

private:
  llvm::MapVector<const ir::Object *, RowTable> Proved;
};

/// Whether the access at the end of \p At stays within a row of \p RowBytes. The rows of one block
/// are apart only then: a[0][k] may reach all of it.
bool staysInRow(ir::Path At, const Expr &RowBytes, const Bindings &Sizes);

} // namespace offload::residency::placement
