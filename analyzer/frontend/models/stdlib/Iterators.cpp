// Iterators that wrap one pointer are that pointer, so a loop over them is a loop over an array.

#include "analyzer/frontend/models/stdlib/Elements.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

bool isPointerClass(const Lowering &Lowerer, QualType Ty) {
  return Ty->isRecordType() && Lowerer.typeOf(Ty).isPointer();
}

Value own(Call &Site) { return ir::load(Site.self(), ir::PointerType, Site.Where); }

/// An operator may take its iterators as a base class, which is no scalar.
Value argument(Call &Site, size_t Index) {
  return Site.Lowerer.isScalar(Site.type(Index))
             ? Site.scalar(Index)
             : Site.Lowerer.save(ir::load(Site.address(Index), ir::PointerType, Site.Where));
}

Value stepped(Call &Site, QualType Iterator, Value From, Value Steps) {
  if (arithmeticOf(Site) == ir::Op::Subtract)
    Steps = ir::integer(0) - std::move(Steps);
  return ir::index(std::move(From), std::move(Steps),
                   Site.Lowerer.sizeOf(pointeeOf(Site.Lowerer, Iterator)));
}

/// ++, --, += and -=.
Outcome step(Call &Site) {
  const bool IsCompound = Site.name().ends_with("=");
  const Value Old = Site.Lowerer.save(own(Site));
  Site.Lowerer.assign(Site.self(), stepped(Site, Site.selfType(), Old,
                                           IsCompound ? countOf(Site, 0) : ir::integer(1)));
  return Site.resultType()->isReferenceType() ? Site.self() : Old;
}

/// The operators that take two values, as members or not.
Outcome binary(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (Site.size() + (Site.hasSelf() ? 1 : 0) != 2)
    return std::nullopt;
  QualType LeftType = Site.hasSelf() ? Site.selfType() : writtenType(Site, 0);
  QualType RightType = writtenType(Site, Site.size() - 1);
  if ((!isPointerClass(Lowerer, LeftType) && !isPointerClass(Lowerer, RightType)) ||
      !Lowerer.isScalar(LeftType) || !Lowerer.isScalar(RightType))
    return std::nullopt;
  Value Left = Site.hasSelf() ? Lowerer.save(own(Site)) : argument(Site, 0);
  Value Right = argument(Site, Site.size() - 1);
  if (arithmeticOf(Site) == ir::Op::None && Site.name() != "operator[]")
    return comparison(Site, std::move(Left), std::move(Right));
  if (Left.Ty.isPointer() && Right.Ty.isPointer())
    return Site.returning(ir::distance(std::move(Right), std::move(Left),
                                       bytesOf(Lowerer.context(), pointeeOf(Lowerer, LeftType))));
  if (Right.Ty.isPointer()) {
    std::swap(Left, Right);
    std::swap(LeftType, RightType);
  }
  return stepped(Site, LeftType, std::move(Left), std::move(Right));
}

Outcome setFrom(Call &Site) {
  Site.Lowerer.assign(Site.self(),
                      Site.size() && Site.Lowerer.typeOf(writtenType(Site, 0)).isPointer()
                          ? argument(Site, 0)
                          : ir::integer(0, ir::PointerType));
  return Site.self();
}

/// C++20 writes `a < b` as `(a <=> b) < 0`, and `a != b` as `!(a == b)`.
Outcome rewrittenComparison(Lowering &Lowerer, const clang::Expr &Source) {
  const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&Source);
  if (!Rewritten || !Rewritten->isComparisonOp() || Rewritten->getOpcode() == BO_Cmp ||
      !isPointerClass(Lowerer, Rewritten->getLHS()->getType()) ||
      !isPointerClass(Lowerer, Rewritten->getRHS()->getType()))
    return std::nullopt;
  Value Left = Lowerer.save(Lowerer.value(Rewritten->getLHS())),
        Right = Lowerer.value(Rewritten->getRHS());
  const BinaryOperatorKind Opcode = Rewritten->getOpcode();
  if (Opcode == BO_GT || Opcode == BO_GE)
    std::swap(Left, Right);
  const ir::Op Equality = Opcode == BO_EQ ? ir::Op::Equal : ir::Op::NotEqual;
  const ir::Op Order = Opcode == BO_LT || Opcode == BO_GT ? ir::Op::Less : ir::Op::LessEqual;
  return ir::operation(BinaryOperator::isEqualityOp(Opcode) ? Equality : Order, ir::BoolType,
                       ir::operands(std::move(Left), std::move(Right)), Lowerer.at(Source));
}

/// std::next and its kin. Their bodies would branch on the sign of the step.
Outcome move(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Element = pointeeOf(Lowerer, Site.type(0));
  if (Element.isNull())
    return std::nullopt;
  const Value From = Site.scalar(0);
  if (Site.name() == "distance")
    return Site.returning(ir::distance(From, Site.scalar(1), bytesOf(Lowerer.context(), Element)));
  Value Steps = Site.name() == "prev" ? ir::integer(0) - countOf(Site, 1) : countOf(Site, 1);
  Value Moved = ir::index(From, std::move(Steps), Lowerer.sizeOf(Element));
  if (Site.name() != "advance")
    return Moved;
  Lowerer.assign(Site.address(0), std::move(Moved));
  return Nothing;
}

} // namespace

void addPointerClass(Registry &Into, llvm::StringRef Class, llvm::StringRef Namespace) {
  Into.addScalarClass(Class, [](const CXXRecordDecl &) { return ir::PointerType; });
  Into.add({constructorOf(Class), (Class + "::operator=").str()}, setFrom);
  addEachIn(Into, Class, "operator* operator-> get", own);
  addEachIn(Into, Class, "base", [](Call &Site) { return Site.returning(own(Site)); });
  addEachIn(Into, Class, "operator++ operator-- operator+= operator-=", step);
  for (const llvm::StringRef Scope : {Class, Namespace})
    addEachIn(Into, Scope,
              "operator[] operator+ operator- operator== operator!= operator< operator<= "
              "operator> operator>=",
              binary);
  addEachIn(Into, Namespace, "next prev advance distance", move);
}

void addIterators(Registry &Into) {
  addPointerClass(Into, "__gnu_cxx::__normal_iterator", "__gnu_cxx");
  addPointerClass(Into, "std::__wrap_iter", "std");
  Into.Expressions.emplace_back(rewrittenComparison);
}

} // namespace offload::frontend::models::stdlib
