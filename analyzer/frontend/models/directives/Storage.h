//===- Storage.h - The bytes that a list item names -----------------------===//

#pragma once

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend::models::directives {

/// A list item whose bounds have been evaluated, once, where the directive stands.
class Storage {
public:
  /// With \p Gaps, a section of several dimensions may leave out parts of its rows.
  Storage(Lowering &Lowerer, const clang::Expr &Item, bool Gaps);
  Storage(Lowering &Lowerer, ir::Value Place, clang::QualType Ty);
  /// No bytes at all, at the place that \p Pointer points to.
  static Storage behind(Lowering &Lowerer, ir::Value Pointer, clang::QualType Ty);
  static Storage unknown(Lowering &Lowerer, ir::Value Bytes);

  using Piece = llvm::function_ref<void(const ir::Value &Start, const ir::Value &Bytes)>;
  /// Emits \p Visit for each contiguous piece, in loops if there are several.
  void forEachPiece(Piece Visit) const { visit(Base, Dimensions, Visit); }
  /// Emits \p Visit for the address of each element.
  void forEachElement(IndexedBuilder Visit) const;
  /// Its address, if it is one object and not a section.
  ir::Value object() const { return Dimensions.empty() ? Base : ir::Value(); }
  ir::Value bytes() const;

  /// What its sections count in; 0 if it is no array.
  int64_t elementBytes() const;
  /// Where it starts in its one dimension; nothing if a fix could not write it so.
  ir::Value lowerBound() const;

private:
  struct Dimension {
    ir::Value Lower, Length, Stride; ///< No stride for 1.
    ir::Value ElementBytes;
    bool IsWhole = false;
    bool ThroughPointer = false; ///< The elements of the dimension before point to it.
  };

  void addDimensions(const clang::ArraySectionExpr &Section);
  void visit(const ir::Value &First, llvm::ArrayRef<Dimension> Rest, Piece Visit) const;

  Lowering *Lowerer;
  ir::Value Base, WholeBytes;
  clang::QualType Ty; ///< Of what Base points to.
  llvm::SmallVector<Dimension, 1> Dimensions;
  bool Gaps = false;
};

/// \p Item without its sections: `s.a` for `s.a[0:n]`.
const clang::Expr &withoutSections(const clang::Expr &Item);

} // namespace offload::frontend::models::directives
