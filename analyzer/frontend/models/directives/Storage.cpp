//===- Storage.cpp - The bytes that a list item names ---------------------===//

#include "analyzer/frontend/models/directives/Storage.h"

#include "clang/AST/ExprOpenMP.h"

namespace offload::frontend::models::directives {

using namespace clang;
using ir::Value;

namespace {

bool isConstant(const Value &Subject, int64_t Number) {
  return Subject.Is == Value::Kind::Integer && Subject.Number == Number;
}

bool spansWholeArray(const ASTContext &Context, const ArraySectionExpr &Section, QualType Array) {
  auto Constant = [&](const clang::Expr *Part) {
    const auto Number = Part->getIntegerConstantExpr(Context);
    return Number ? Number->tryExtValue() : std::nullopt;
  };
  if (!Array->isArrayType() || (Section.getLowerBound() && Constant(Section.getLowerBound()) != 0))
    return false;
  if (!Section.getLength())
    return Section.getColonLocFirst().isValid();
  if (const auto *Fixed = Context.getAsConstantArrayType(Array))
    return Constant(Section.getLength()) == Fixed->getSExtSize();
  const auto *Variable = Context.getAsVariableArrayType(Array);
  return Variable && Variable->getSizeExpr() &&
         clang::Expr::isSameComparisonOperand(Variable->getSizeExpr(), Section.getLength());
}

} // namespace

const clang::Expr &withoutSections(const clang::Expr &Item) {
  const clang::Expr *Inner = Item.IgnoreParenImpCasts();
  const auto *Section = dyn_cast<ArraySectionExpr>(Inner);
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Inner);
      Element && &withoutSections(*Element->getBase()) != Element->getBase()->IgnoreParenImpCasts())
    return withoutSections(*Element->getBase());
  return Section ? withoutSections(*Section->getBase()) : *Inner;
}

Storage::Storage(Lowering &In, Value Place, QualType Of)
    : In(&In), Base(In.save(std::move(Place))), WholeBytes(In.save(In.sizeOf(Of))), Of(Of) {}

Storage::Storage(Lowering &In, const clang::Expr &Item, bool Gaps) : In(&In), Gaps(Gaps) {
  const clang::Expr &Named = withoutSections(Item);
  Of = Named.getType();
  if (const auto *Shaped = dyn_cast<OMPArrayShapingExpr>(&Named)) {
    Value Count = ir::integer(1);
    for (const clang::Expr *Extent : Shaped->getDimensions())
      Count = std::move(Count) * In.value(Extent);
    Base = In.save(In.value(Shaped->getBase()));
    Of = Shaped->getBase()->getType()->getPointeeType();
    WholeBytes = In.save(&Named == Item.IgnoreParens() ? std::move(Count) * In.sizeOf(Of)
                                                       : ir::unknown(ir::SizeType, "a section"));
  } else if (const auto *Section = dyn_cast<ArraySectionExpr>(Item.IgnoreParenImpCasts())) {
    addDimensions(*Section);
  } else {
    *this = Storage(In, In.place(&Named), Of);
  }
}

Storage Storage::behind(Lowering &In, Value Pointer, QualType Of) {
  Storage Made(In, std::move(Pointer), Of->getPointeeType());
  Made.Dimensions.push_back({ir::integer(0), ir::integer(0), {}, Made.WholeBytes});
  return Made;
}

Storage Storage::unknown(Lowering &In, Value Bytes) {
  Storage Made(In, ir::integer(0, ir::PointerType), In.context().CharTy);
  Made.WholeBytes = In.save(std::move(Bytes));
  return Made;
}

void Storage::addDimensions(const ArraySectionExpr &Section) {
  const clang::Expr *Outer = Section.getBase()->IgnoreParenImpCasts();
  const QualType Array = ArraySectionExpr::getBaseOriginalType(Outer);
  const QualType Element = Array->isPointerType()
                               ? Array->getPointeeType()
                               : In->context().getAsArrayType(Array)->getElementType();
  const auto *Before = dyn_cast<ArraySectionExpr>(Outer);
  if (Before) {
    addDimensions(*Before);
  } else {
    Of = Element;
    Base =
        In->save(Outer->getType()->isPointerType() ? In->value(Section.getBase())
                                                   : ir::decay(In->place(Outer), In->sizeOf(Array),
                                                               bytesOf(In->context(), Element)));
  }
  auto Bound = [&](const clang::Expr *Source) {
    return In->save(In->convert(In->value(Source), ir::SizeType));
  };
  Dimension Made{.Lower = Section.getLowerBound() ? Bound(Section.getLowerBound()) : ir::integer(0),
                 .ElementBytes = In->save(In->sizeOf(Element)),
                 .IsWhole = spansWholeArray(In->context(), Section, Array),
                 .ThroughPointer = Before && Array->isPointerType()};
  if (Section.isOMPArraySection() && Section.getStride())
    Made.Stride = Bound(Section.getStride());
  if (isConstant(Made.Stride, 1))
    Made.Stride = {};
  const Value Stride = Made.Stride ? Made.Stride : ir::integer(1);
  if (Section.getLength())
    Made.Length = Bound(Section.getLength());
  else if (Section.getColonLocFirst().isInvalid())
    Made.Length = ir::integer(1);
  else
    Made.Length = In->save(
        (In->sizeOf(Array) / Made.ElementBytes - Made.Lower + Stride - ir::integer(1)) / Stride);
  Dimensions.push_back(std::move(Made));
}

void Storage::visit(const Value &First, llvm::ArrayRef<Dimension> Rest, Piece Visit) const {
  if (Rest.empty())
    return Visit(First, WholeBytes ? WholeBytes : Dimensions.back().ElementBytes);
  const Dimension &Outer = Rest.front();
  const auto Inner = Rest.drop_front();
  const Value Start = ir::index(First, Outer.Lower, Outer.ElementBytes);
  auto Enter = [&](const Value &Element) {
    visit(!Inner.empty() && Inner.front().ThroughPointer
              ? In->save(ir::load(Element, ir::PointerType, In->Here))
              : Element,
          Inner, Visit);
  };
  if (isConstant(Outer.Length, 1) && !Inner.empty())
    return Enter(Start);
  const bool HasRows = llvm::any_of(Inner, std::mem_fn(&Dimension::ThroughPointer));
  const bool Contiguous = !Outer.Stride && llvm::all_of(Inner, [&](const Dimension &Each) {
    return !Gaps || HasRows || (Each.IsWhole && !Each.Stride);
  });
  if (Contiguous)
    Visit(Start, Outer.Length * Outer.ElementBytes);
  if (!Contiguous || HasRows)
    In->countedLoop(Outer.Length, [&](const Value &Index) {
      Enter(ir::index(Start, Outer.Stride ? Index * Outer.Stride : Index, Outer.ElementBytes));
    });
}

void Storage::forEachElement(Lowering::IndexedBuilder Visit) const {
  const Value Size = In->sizeOf(In->context().getBaseElementType(Of));
  forEachPiece([&](const Value &Start, const Value &Bytes) {
    In->countedLoop(Bytes / Size,
                    [&](const Value &Index) { Visit(ir::index(Start, Index, Size)); });
  });
}

Value Storage::bytes() const {
  return Dimensions.empty() ? WholeBytes
                            : Dimensions.front().Length * Dimensions.front().ElementBytes;
}

int64_t Storage::elementBytes() const {
  const ArrayType *Array = In->context().getAsArrayType(Of);
  if (Dimensions.empty() && !Array)
    return 0;
  return std::max<int64_t>(
      bytesOf(In->context(), Dimensions.empty() ? Array->getElementType() : Of), 1);
}

Value Storage::lowerBound() const {
  const ArrayType *Array = In->context().getAsArrayType(Of);
  const QualType Element = Dimensions.empty() && Array ? Array->getElementType() : Of;
  if (elementBytes() != bytesOf(In->context(), Element) || Dimensions.size() > 1)
    return {};
  if (Dimensions.empty())
    return ir::integer(0);
  return Dimensions.front().Stride ? Value() : Dimensions.front().Lower;
}

} // namespace offload::frontend::models::directives
