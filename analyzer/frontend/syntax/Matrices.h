//===- Matrices.h - Eigen's dense matrices as arrays ----------------------===//
//
// A kernel reaches a matrix through `a.data()` and `a.rows()`, as a person's
// port would: a(i, j) becomes a_data[i + j * a_rows].
//
//===----------------------------------------------------------------------===//

#pragma once

#include "clang/AST/Type.h"

namespace offload::frontend::syntax {

/// A matrix or an array of numbers whose elements are on the heap.
struct Matrix {
  clang::QualType Element;
  std::optional<int64_t> Rows, Columns; ///< Where its type fixes them.
  bool IsRowMajor = false;

  bool isVector() const { return Rows == 1 || Columns == 1; }
  /// The members, outermost first, whose value \p Method gives: "data()", "rows()", "cols()", or a
  /// vector's "size()". None for any other.
  llvm::SmallVector<llvm::StringRef, 2> membersBehind(llvm::StringRef Method) const;
};

std::optional<Matrix> matrixOf(clang::QualType Ty);

} // namespace offload::frontend::syntax
