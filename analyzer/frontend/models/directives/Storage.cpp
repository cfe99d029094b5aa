//===- Storage.cpp - The bytes that a list item names ---------------------===//

#include "analyzer/frontend/models/directives/Storage.h"

#include "clang/AST/ExprOpenMP.h"

namespace offload::frontend::models::directives {

using namespace clang;
using ir::Value;

namespace {

bool isConstant(const Value &Subject, int64_t Number) {
  return Subject.Kind == ir::ValueKind::Integer && Subject.Number == Number;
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

Storage::Storage(Lowering &Lowerer, Value Place, QualType Ty)
    : Lowerer(&Lowerer), Base(Lowerer.save(std::move(Place))),
      WholeBytes(Lowerer.save(Lowerer.sizeOf(Ty))), Ty(Ty) {}

Storage::Storage(Lowering &Lowerer, const clang::Expr &Item, bool Gaps)
    : Lowerer(&Lowerer), Gaps(Gaps) {
  const clang::Expr &Named = withoutSections(Item);
  Ty = Named.getType();
  if (const auto *Shaped = dyn_cast<OMPArrayShapingExpr>(&Named)) {
    Value Count = ir::integer(1);
    for (const clang::Expr *Extent : Shaped->getDimensions())
      Count = std::move(Count) * Lowerer.value(Extent);
    Base = Lowerer.save(Lowerer.value(Shaped->getBase()));
    Ty = Shaped->getBase()->getType()->getPointeeType();
    WholeBytes =
        Lowerer.save(&Named == Item.IgnoreParens() ? std::move(Count) * Lowerer.sizeOf(Ty)
                                                   : ir::unknown(ir::SizeType, "a section"));
  } else if (const auto *Section = dyn_cast<ArraySectionExpr>(Item.IgnoreParenImpCasts())) {
    addDimensions(*Section);
  } else {
    *this = Storage(Lowerer, Lowerer.place(&Named), Ty);
  }
}

Storage Storage::behind(Lowering &Lowerer, Value Pointer, QualType Ty) {
  Storage Made(Lowerer, std::move(Pointer), Ty->getPointeeType());
  Made.Dimensions.push_back({ir::integer(0), ir::integer(0), {}, Made.WholeBytes});
  return Made;
}

Storage Storage::unknown(Lowering &Lowerer, Value Bytes) {
  Storage Made(Lowerer, ir::integer(0, ir::PointerType), Lowerer.context().CharTy);
  Made.WholeBytes = Lowerer.save(std::move(Bytes));
  return Made;
}

void Storage::addDimensions(const ArraySectionExpr &Section) {
  const clang::Expr *Outer = Section.getBase()->IgnoreParenImpCasts();
  const QualType Array = ArraySectionExpr::getBaseOriginalType(Outer);
  const QualType Element = Array->isPointerType()
                               ? Array->getPointeeType()
                               : Lowerer->context().getAsArrayType(Array)->getElementType();
  const auto *Before = dyn_cast<ArraySectionExpr>(Outer);
  if (Before) {
    addDimensions(*Before);
  } else {
    Ty = Element;
    Base = Lowerer->save(Outer->getType()->isPointerType()
                             ? Lowerer->value(Section.getBase())
                             : ir::decay(Lowerer->place(Outer), Lowerer->sizeOf(Array),
                                         bytesOf(Lowerer->context(), Element)));
  }
  auto Bound = [&](const clang::Expr *Source) {
    return Lowerer->save(Lowerer->convert(Lowerer->value(Source), ir::SizeType));
  };
  Dimension Made{.Lower = Section.getLowerBound() ? Bound(Section.getLowerBound()) : ir::integer(0),
                 .ElementBytes = Lowerer->save(Lowerer->sizeOf(Element)),
                 .IsWhole = spansWholeArray(Lowerer->context(), Section, Array),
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
    Made.Length = Lowerer->save(
        (Lowerer->sizeOf(Array) / Made.ElementBytes - Made.Lower + Stride - ir::integer(1)) /
        Stride);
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
              ? Lowerer->save(ir::load(Element, ir::PointerType, Lowerer->Here))
              : Element,
          Inner, Visit);
  };
  if (isConstant(Outer.Length, 1) && !Inner.empty())
    return Enter(Start);
  const bool HasRows = llvm::any_of(Inner, std::mem_fn(&Dimension::ThroughPointer));
  const bool Contiguous = !Outer.Stride && llvm::all_of(Inner, [&](const Dimension &Dim) {
    return !Gaps || HasRows || (Dim.IsWhole && !Dim.Stride);
  });
  if (Contiguous)
    Visit(Start, Outer.Length * Outer.ElementBytes);
  if (!Contiguous || HasRows)
    Lowerer->countedLoop(Outer.Length, [&](const Value &Index) {
      Enter(ir::index(Start, Outer.Stride ? Index * Outer.Stride : Index, Outer.ElementBytes));
    });
}

void Storage::forEachElement(IndexedBuilder Visit) const {
  const Value Size = Lowerer->sizeOf(Lowerer->context().getBaseElementType(Ty));
  forEachPiece([&](const Value &Start, const Value &Bytes) {
    Lowerer->countedLoop(Bytes / Size,
                         [&](const Value &Index) { Visit(ir::index(Start, Index, Size)); });
  });
}

Value Storage::bytes() const {
  return Dimensions.empty() ? WholeBytes
                            : Dimensions.front().Length * Dimensions.front().ElementBytes;
}

int64_t Storage::elementBytes() const {
  const ArrayType *Array = Lowerer->context().getAsArrayType(Ty);
  if (Dimensions.empty() && !Array)
    return 0;
  return std::max<int64_t>(
      bytesOf(Lowerer->context(), Dimensions.empty() ? Array->getElementType() : Ty), 1);
}

Value Storage::lowerBound() const {
  const ArrayType *Array = Lowerer->context().getAsArrayType(Ty);
  const QualType Element = Dimensions.empty() && Array ? Array->getElementType() : Ty;
  if (elementBytes() != bytesOf(Lowerer->context(), Element) || Dimensions.size() > 1)
    return {};
  if (Dimensions.empty())
    return ir::integer(0);
  return Dimensions.front().Stride ? Value() : Dimensions.front().Lower;
}

} // namespace offload::frontend::models::directives
