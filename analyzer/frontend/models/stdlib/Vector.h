//===- Vector.h - Containers that own elements side by side ---------------===//
//
// Growing keeps the same allocation, so a vector is one object from its
// construction on, however often the real one moves.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/stdlib/Sequence.h"

namespace offload::frontend::models::stdlib {

struct VectorKind {
  ir::Space AddressSpace = ir::Space::Host;
  SequenceReader Read = readSequence;
  llvm::StringRef Model; ///< Of the kernels that fill one on a device.
};

/// The object whose method \p Site calls.
class Vector {
public:
  explicit Vector(Call &Site, VectorKind Kind = {});

  /// Starts with \p Count elements that have no values yet.
  void create(const ir::Value &Count);
  /// Keeps the elements that fit; new ones have no values yet.
  void resize(const ir::Value &Count);
  void reserve(const ir::Value &Count);
  /// Growing from \p Old to \p New elements reads the old ones, if there is no room for more.
  void mayMove(const ir::Value &Old, const ir::Value &New);
  /// Ends the life of the elements from index \p Start up to \p End, or up to the last.
  void destroy(const ir::Value &Start, const ir::Value &End = {});
  void release();
  ir::Value size() const { return Lowerer.save(sizeOf(Lowerer, Self)); }
  ir::Value at(ir::Value Index) const;

  /// Builds \p Count elements, from index \p Start on, out of the same \p Arguments.
  void repeat(const ir::Value &Start, const ir::Value &Count, llvm::ArrayRef<Operand> Arguments);
  void copy(const ir::Value &Start, const ir::Value &Count, const Sequence &From);

private:
  Call &Site;
  Lowering &Lowerer;
  VectorKind Kind;
  ir::Value Self;
  clang::QualType Element;
};

/// Gives \p Class the members of std::vector.
void addVector(Registry &Into, llvm::StringRef Class, VectorKind Kind = {});

} // namespace offload::frontend::models::stdlib
