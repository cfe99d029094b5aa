// An mdspan, its mapping and its extents all keep the slots "extent(0)", "stride(0)" and so on.
// So each is made from another by copying slots, and an mdspan is its own extents().

#include "analyzer/frontend/models/stdlib/Elements.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

class Shape {
public:
  Shape(Lowering &Lowerer, Value Place, QualType Ty) : Lowerer(Lowerer), Place(std::move(Place)) {
    const std::string Class = apiName(Ty);
    const bool IsSpan = Class == "std::mdspan";
    Layout = IsSpan ? apiName(typeArgument(Ty, 2)) : Class;
    const auto Arguments =
        templateArguments(Class == "std::extents" ? Ty : typeArgument(Ty, IsSpan ? 1 : 0));
    if (Arguments.size() == 2 && Arguments[1].getKind() == TemplateArgument::Pack)
      Declared = Arguments[1].pack_elements();
  }
  static bool describes(QualType Ty) {
    const std::string Class = apiName(Ty);
    return Class == "std::mdspan" || Class == "std::extents" ||
           (Class.starts_with("std::layout_") && Class.ends_with("::mapping"));
  }

  size_t rank() const { return Declared.size(); }
  bool isDynamic(size_t Axis) const { return Declared[Axis].getAsIntegral().isAllOnes(); }
  bool isStrided() const { return Layout.starts_with("std::layout_stride"); }
  bool isKnownLayout() const {
    return isStrided() || isLeft() || Layout.starts_with("std::layout_right");
  }
  Value slot(llvm::StringRef Name, size_t Axis) const {
    return ir::slot(Place, (Name + "(" + llvm::Twine(Axis) + ")").str());
  }
  Value extent(size_t Axis) const {
    return isDynamic(Axis) ? ir::load(slot("extent", Axis), ir::SizeType, Lowerer.Here)
                           : ir::integer(Declared[Axis].getAsIntegral().getExtValue());
  }
  Value product(size_t Begin, size_t End) const {
    return Begin == End ? ir::integer(1) : extent(Begin) * product(Begin + 1, End);
  }
  Value stride(size_t Axis) const {
    if (isStrided())
      return ir::load(slot("stride", Axis), ir::SizeType, Lowerer.Here);
    return isLeft() ? product(0, Axis) : product(Axis + 1, rank());
  }

private:
  bool isLeft() const { return Layout.starts_with("std::layout_left"); }

  Lowering &Lowerer;
  Value Place;
  std::string Layout;
  llvm::ArrayRef<TemplateArgument> Declared;
};

Shape ownShape(Call &Site) { return {Site.Lowerer, Site.self(), ownerOf(Site)}; }

/// The integers from argument \p First on, given one by one or in an array.
std::vector<Value> integersFrom(Call &Site, size_t First) {
  Lowering &Lowerer = Site.Lowerer;
  std::vector<Value> All;
  for (size_t Index = First; Index < Site.size(); ++Index) {
    if (Lowerer.isScalar(Site.type(Index))) {
      All.push_back(countOf(Site, Index));
    } else if (const std::optional<Elements> Listed = elementsOf(Lowerer, Site.operand(Index))) {
      for (int64_t Item = 0; Item < Listed->Count.Number; ++Item)
        All.push_back(Lowerer.convert(ir::load(Listed->at(Lowerer, ir::integer(Item)),
                                               Lowerer.typeOf(Listed->Ty), Site.Where),
                                      ir::SizeType));
    }
  }
  return All;
}

void setFromShape(Call &Site, const Shape &Own, size_t Argument) {
  const Shape Other(Site.Lowerer, Site.address(Argument), Site.type(Argument));
  const std::vector<Value> Strides = integersFrom(Site, Argument + 1);
  for (size_t Axis = 0; Axis < std::min(Own.rank(), Other.rank()); ++Axis) {
    Site.Lowerer.assign(Own.slot("extent", Axis), Other.extent(Axis));
    if (Own.isStrided())
      Site.Lowerer.assign(Own.slot("stride", Axis),
                          Axis < Strides.size() ? Strides[Axis] : Other.stride(Axis));
  }
}

/// \p Given holds every extent, or the dynamic ones alone.
void setFromIntegers(Call &Site, const Shape &Own, llvm::ArrayRef<Value> Given) {
  const bool HasAll = Given.size() == Own.rank();
  for (size_t Axis = 0; Axis < Own.rank(); ++Axis)
    if (HasAll || Own.isDynamic(Axis))
      Site.Lowerer.assign(Own.slot("extent", Axis),
                          Given.empty() ? ir::integer(0) : Given.consume_front());
}

Outcome construct(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Shape Own = ownShape(Site);
  size_t Next = 0;
  if (Site.size() && apiName(Site.type(0)) == "std::mdspan")
    Lowerer.assign(ir::slot(Site.self(), "data()"), dataOf(Lowerer, Site.address(0)));
  else if (Site.size() && Site.name() == "mdspan")
    Lowerer.assign(ir::slot(Site.self(), "data()"), Site.scalar(Next++));
  if (Next < Site.size() && Shape::describes(Site.type(Next)))
    setFromShape(Site, Own, Next);
  else
    setFromIntegers(Site, Own, integersFrom(Site, Next));
  return Nothing;
}

Outcome element(Call &Site) {
  const Shape Own = ownShape(Site);
  const bool IsSpan = apiName(ownerOf(Site)) == "std::mdspan";
  if (!Own.isKnownLayout() ||
      (IsSpan && apiName(typeArgument(ownerOf(Site), 3)) != "std::default_accessor"))
    return std::nullopt;
  const std::vector<Value> Indices = integersFrom(Site, 0);
  if (Indices.size() != Own.rank())
    return std::nullopt;
  Value Offset = ir::integer(0);
  for (const auto &[Axis, Index] : llvm::enumerate(Indices))
    Offset = std::move(Offset) + Index * Own.stride(Axis);
  if (!IsSpan)
    return Site.returning(std::move(Offset));
  return ir::index(dataOf(Site.Lowerer, Site.self()), std::move(Offset),
                   Site.Lowerer.sizeOf(typeArgument(ownerOf(Site))));
}

/// extent(axis) or stride(axis), where the axis need not be a constant.
Outcome alongAxis(Call &Site) {
  const Shape Own = ownShape(Site);
  const Value Wanted = countOf(Site, 0), Result = Site.Lowerer.temporary(ir::SizeType);
  for (size_t Axis = 0; Axis < Own.rank(); ++Axis) {
    const Value This = ir::integer(static_cast<int64_t>(Axis));
    if (Wanted.Kind == ir::ValueKind::Integer && Wanted.Number != This.Number)
      continue;
    Site.Lowerer.branch(compare(ir::Op::Equal, Wanted, This), [&] {
      Site.Lowerer.assign(Result, Site.name() == "extent" ? Own.extent(Axis) : Own.stride(Axis));
    });
  }
  return Site.returning(ir::load(Result, ir::SizeType));
}

} // namespace

void addMdspan(Registry &Into) {
  Into.addAlias("std::experimental::", "std::");
  const std::array<llvm::StringRef, 5> Classes{
      "std::mdspan", "std::extents", "std::layout_right::mapping", "std::layout_left::mapping",
      "std::layout_stride::mapping"};
  Into.addMembers(Classes, {"mdspan", "extents", "mapping"}, [](Call &Site) {
    return isa<CXXConstructorDecl>(Site.Callee) ? construct(Site) : Site.self();
  });
  Into.addMembers(Classes, {"operator[]", "operator()"}, element);
  Into.addMembers(Classes, {"extent", "stride"}, alongAxis);
  Into.addMembers(Classes, {"size", "required_span_size"}, [](Call &Site) -> Outcome {
    const Shape Own = ownShape(Site);
    if (Own.isStrided() && Site.name() != "size")
      return Site.unknownResult();
    return Site.returning(Own.product(0, Own.rank()));
  });
  Into.add("std::mdspan::data_handle",
           [](Call &Site) { return Site.returning(dataOf(Site.Lowerer, Site.self())); });
}

} // namespace offload::frontend::models::stdlib
