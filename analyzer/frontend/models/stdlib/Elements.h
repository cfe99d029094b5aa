//===- Elements.h - Elements that lie side by side ------------------------===//
//
// Whatever holds or views such elements keeps them in the slots "data()" and
// "size()", so that one kind is made from another without knowing which.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

struct Elements {
  ir::Value First, Count;
  clang::QualType Ty;

  ir::Value at(Lowering &Lowerer, ir::Value Index) const {
    return ir::index(First, std::move(Index), Lowerer.sizeOf(Ty));
  }
};

/// These load when they are used, not when they are made.
ir::Value dataOf(Lowering &Lowerer, const ir::Value &Holder);
ir::Value sizeOf(Lowering &Lowerer, const ir::Value &Holder);
void setElements(Lowering &Lowerer, const ir::Value &Holder, ir::Value First, ir::Value Count);
/// Gives \p To the elements of \p From, which is left with none.
void moveElements(Lowering &Lowerer, const ir::Value &To, const ir::Value &From);

/// Those of an array, or of a container or view of the library's.
std::optional<Elements> elementsOf(Lowering &Lowerer, const Operand &Holder);
/// Those of the object whose method is called.
Elements ownElements(Call &Site);

/// What the pointer or pointer class \p Ty leads to; null for any other type.
clang::QualType pointeeOf(const Lowering &Lowerer, clang::QualType Ty);

/// Builds an object as the library's code for \p Site would, from \p Arguments.
void constructAt(Call &Site, const ir::Value &Place, clang::QualType Ty,
                 llvm::ArrayRef<Operand> Arguments);
/// The arguments of \p Site, from \p First on.
std::vector<Operand> operandsFrom(Call &Site, size_t First);

/// size(), data(), begin(), [] and their kin, for each of \p Classes.
void addElementAccess(Registry &Into, llvm::ArrayRef<llvm::StringRef> Classes);

} // namespace offload::frontend::models::stdlib
