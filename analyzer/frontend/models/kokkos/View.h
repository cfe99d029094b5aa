//===- View.h - A Kokkos view in memory -----------------------------------===//

#pragma once

#include "analyzer/frontend/models/kokkos/Kokkos.h"

namespace offload::frontend::models::kokkos {

using ir::Space;
using ir::Value;
using Numbers = std::vector<Value>;

inline std::string extentName(size_t Dimension) {
  return "extent(" + std::to_string(Dimension) + ")";
}
inline std::string strideName(size_t Dimension) {
  return "stride(" + std::to_string(Dimension) + ")";
}
inline Value spaceNumber(Space AddressSpace) {
  return ir::integer(static_cast<int64_t>(AddressSpace));
}

/// A view in memory, with what its type says.
class View {
public:
  View(Lowering &Lowerer, Value Place, clang::QualType Ty)
      : Lowerer(Lowerer), Place(std::move(Place)), Ty(Ty) {
    const auto Arguments = typeArguments(Ty);
    for (Element = Arguments.front();
         const auto *Array = Lowerer.context().getAsConstantArrayType(Element);
         Element = Array->getElementType())
      Fixed.push_back(Array->getSExtSize());
    for (; Element->isPointerType(); Element = Element->getPointeeType())
      Fixed.insert(Fixed.begin(), 0);
    const auto *Named = llvm::find_if(Arguments, [](clang::QualType Argument) {
      return className(Argument).starts_with("Layout");
    });
    Layout = Named != Arguments.end()     ? className(*Named)
             : spaceOf(Ty) == Space::Host ? "LayoutRight"
                                          : "LayoutLeft";
  }

  size_t rank() const { return Fixed.size(); }
  Value data() const { return pointerIn(Place); }
  Value space() const { return loadOr(ir::slot(Place, "space"), spaceNumber(spaceOf(Ty))); }
  Value isIn(Space Wanted) const { return isEqual(space(), spaceNumber(Wanted)); }
  Value bytes(Value Count) const { return std::move(Count) * Lowerer.sizeOf(Element); }

  Value extent(size_t Dimension) const {
    if (Dimension >= rank())
      return ir::integer(1);
    return Fixed[Dimension] ? ir::integer(Fixed[Dimension])
                            : numberIn(Place, extentName(Dimension));
  }
  Numbers extents() const {
    Numbers All;
    for (const size_t Item : llvm::seq(rank()))
      All.push_back(extent(Item));
    return All;
  }
  /// The strides that leave no gaps between elements of these \p Extents.
  Numbers denseStrides(llvm::ArrayRef<Value> Extents) const {
    Numbers All;
    for (const size_t Item : llvm::seq(Extents.size()))
      All.push_back(product(Layout == "LayoutRight" ? Extents.drop_front(Item + 1)
                                                    : Extents.take_front(Item)));
    return All;
  }
  Numbers strides() const {
    Numbers All = denseStrides(extents());
    for (auto [Item, Stride] : llvm::enumerate(All))
      Stride = Layout == "LayoutStride" ? numberIn(Place, strideName(Item))
                                        : loadOr(ir::slot(Place, strideName(Item)), Stride);
    return All;
  }
  Value size() const { return product(extents()); }
  /// The elements from the first to the last, gaps included.
  Value span() const {
    Value Sum = ir::integer(1);
    for (const auto &[Extent, Stride] : llvm::zip(extents(), strides()))
      Sum = std::move(Sum) + (Extent - ir::integer(1)) * Stride;
    return Sum;
  }
  Value at(llvm::ArrayRef<Value> Subscripts) const {
    if (rank() == 0)
      return data();
    Value Offset = ir::integer(0);
    for (const auto &[Index, Stride] : llvm::zip(Subscripts, strides()))
      Offset = std::move(Offset) + Index * Stride;
    return elementAt(Lowerer, data(), std::move(Offset), Element);
  }

  void set(Value Data, Value Where, const Numbers &Extents, const Numbers &Strides) const {
    setPointer(Lowerer, Place, std::move(Data));
    setNumber(Lowerer, Place, "space", std::move(Where));
    for (const auto &[Item, Extent, Stride] : llvm::enumerate(Extents, Strides)) {
      setNumber(Lowerer, Place, extentName(Item), Extent);
      setNumber(Lowerer, Place, strideName(Item), Stride);
    }
  }
  void allocate(Space Where, const Numbers &Extents, const Numbers &Strides, bool Clear) const {
    set(ir::integer(0, ir::PointerType), spaceNumber(Where), Extents, Strides);
    const Value Bytes = Lowerer.save(bytes(span()));
    setPointer(Lowerer, Place, Lowerer.allocate(Bytes, Where));
    if (Clear)
      Lowerer.fill(data(), Bytes, ir::integer(0));
  }
  void share(const View &Other) const {
    set(Other.data(), Other.space(), Other.extents(), Other.strides());
  }
  void forEachElement(llvm::function_ref<void(Indices)> Body) const {
    forEachPoint(Lowerer, boxOf(extents()), Fastest::First, Body);
  }

  Lowering &Lowerer;
  const Value Place;
  const clang::QualType Ty;
  clang::QualType Element;
  llvm::SmallVector<int64_t> Fixed; ///< For each dimension its extent, or 0 if that is dynamic.
  llvm::StringRef Layout;
};

/// The extents and strides that the arguments from \p First on ask for: numbers, or a layout.
std::pair<Numbers, Numbers> shapeFrom(Call &Site, size_t First, const View &Made);
/// Whether new elements are zeroed.
bool clears(const Call &Site);
void copyView(Lowering &Lowerer, const View &To, const View &From);
/// Gives \p Subject new memory in \p Where, with the elements that both shapes have.
void resize(const View &Subject, Space Where, const Numbers &Extents, const Numbers &Strides);

} // namespace offload::frontend::models::kokkos
