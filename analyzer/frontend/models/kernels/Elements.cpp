#include "analyzer/frontend/models/kernels/Elements.h"

namespace offload::frontend::models::kernels {

using ir::Value;

namespace {

struct DataType {
  ir::Type Ty;
  std::array<int64_t, 4> Codes; ///< Padded with the first. Those from 150 on are old hipBLAS's.
};

using enum ir::TypeKind;
constexpr auto DataTypes = std::to_array<DataType>({{{Float, 8}, {1, 152, 1, 1}},
                                                    {{Float, 2}, {2, 14, 150, 168}},
                                                    {{Signed, 1}, {3, 28, 29, 160}},
                                                    {{Signed, 4}, {10, 162, 10, 10}},
                                                    {{Complex, 8}, {4, 154, 4, 4}},
                                                    {{Complex, 16}, {5, 155, 5, 5}},
                                                    {{Float, 4}, {0, 151, 0, 0}}});

void chooseType(Lowering &Lowerer, const Value &Code, llvm::ArrayRef<DataType> Rest,
                llvm::function_ref<void(ir::Type)> Body) {
  if (Rest.size() == 1)
    return Body(Rest.front().Ty);
  Value Matches = ir::integer(0, ir::BoolType);
  for (const int64_t Known : Rest.front().Codes)
    Matches =
        ir::derived(ir::Op::BitOr, ir::BoolType, {Matches, isEqual(Code, ir::integer(Known))});
  Lowerer.branch(
      Matches, [&] { Body(Rest.front().Ty); },
      [&] { chooseType(Lowerer, Code, Rest.drop_front(), Body); });
}

} // namespace

ElementType elementTypeIn(Call &Site, size_t Index) {
  const clang::Expr *Source = Site.expression(Index);
  if (clang::Expr::EvalResult Folded;
      Source && Source->EvaluateAsInt(Folded, Site.Lowerer.context()))
    for (const DataType &Row : DataTypes)
      if (llvm::is_contained(Row.Codes, Folded.Val.getInt().getExtValue()))
        return {Row.Ty};
  return {.Code = sizeArgument(Site, Index)};
}

void withType(Lowering &Lowerer, const ElementType &Element,
              llvm::function_ref<void(ir::Type)> Body) {
  Element.Code ? chooseType(Lowerer, Element.Code, DataTypes, Body) : Body(Element.Known);
}

Value makeDescriptor(Call &Site, size_t Index) {
  const Value Place = Site.scalar(Index);
  Value Made = Site.Lowerer.allocate(ir::integer(1));
  // cuFFT's handles are of type int.
  Site.Lowerer.assign(
      Place, Site.Lowerer.convert(Made, Site.Lowerer.typeOf(Site.type(Index)->getPointeeType())));
  return Made;
}

} // namespace offload::frontend::models::kernels
