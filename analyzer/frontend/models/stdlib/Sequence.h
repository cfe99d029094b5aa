//===- Sequence.h - What an iterator leads to, by index -------------------===//

#pragma once

#include "analyzer/frontend/models/stdlib/Elements.h"

namespace offload::frontend::models::stdlib {

struct Sequence {
  /// Unless RandomAccess, each use of Read or Write moves on by one, whatever the index.
  std::function<Operand(const ir::Value &Index)> Read;
  std::function<void(const ir::Value &Index, const Operand &New)> Write;
  /// The number of elements before the iterator \p Last; no value if that cannot be told.
  std::function<ir::Value(const Operand &Last)> LengthTo;
  clang::QualType Element;
  ir::Value First; ///< The address of element 0, if the others follow it.
  bool RandomAccess = true;
};

/// Follows the iterators of one library. It gives nothing for what it cannot follow.
using SequenceReader = std::optional<Sequence> (*)(Call &Site, const Operand &Iterator);

Sequence contiguous(Lowering &Lowerer, ir::Value First, clang::QualType Element);
/// One whose elements are written by assigning to what \p Read gives.
Sequence assignable(Lowering &Lowerer, clang::QualType Element,
                    std::function<Operand(const ir::Value &)> Read);
/// The elements of \p Base at the indices that \p Map gives.
Sequence reindexed(const Sequence &Base, const std::function<ir::Value(const ir::Value &)> &Map);
/// Pointers and the standard's adaptors by what they mean, and any other class through the
/// operators that the library's code for \p Site uses on it.
std::optional<Sequence> readSequence(Call &Site, const Operand &Iterator);

/// Calls the operator \p Function, a member or not.
Operand applyOperator(Lowering &Lowerer, const clang::FunctionDecl &Function,
                      llvm::ArrayRef<Operand> Operands);

} // namespace offload::frontend::models::stdlib
