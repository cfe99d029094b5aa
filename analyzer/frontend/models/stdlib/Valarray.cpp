// A valarray is a vector. An expression of valarrays is a tree of small records, read through
// their bodies, and the statement that evaluates it is one loop.

#include "analyzer/frontend/models/stdlib/Instantiated.h"
#include "analyzer/frontend/models/stdlib/Vector.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

/// A valarray, an expression of them, or one value for every element.
struct Source {
  std::function<Operand(const Value &)> Read;
  std::function<Value()> Count; ///< Not for one value.
};

std::optional<Source> sourceOf(Call &Site, const Operand &Given, QualType Element) {
  Lowering &In = Site.In;
  if (ASTContext::hasSameUnqualifiedType(Given.Of, Element))
    return Source{[Given](const Value &) { return Given; }};
  if (const std::optional<Elements> Own = elementsOf(In, Given))
    return Source{contiguous(In, Own->First, Own->Of).Read, [Own] { return Own->Count; }};
  if (apiName(Given.Of) != "std::_Expr")
    return std::nullopt;
  const QualType Tree = typeArgument(Given.Of);
  const FunctionDecl *Subscript = findOperator(*Site.Callee, OO_Subscript, 2, Tree);
  const CXXMethodDecl *Size = findAccessor(Tree, "size");
  if (!Subscript || !Size)
    return std::nullopt;
  return Source{[&In, Subscript, Given](const Value &Index) {
                  return In.invoke(*Subscript, Given.Is, Operand{Index, In.context().LongTy});
                },
                [&In, Size, Given] {
                  return In.convert(In.scalarOf(In.invoke(*Size, Given.Is, {})), ir::SizeType);
                }};
}

void forAll(Call &Site, const Value &Count, Lowering::IndexedBuilder Body) {
  Site.In.region(Site.mark(ir::RegionMark::Kind::Algorithm, ""), ir::integer(0),
                 [&] { Site.In.countedLoop(Count, Body); });
}

/// A constructor, or a plain or compound assignment.
Outcome assign(Call &Site) {
  Lowering &In = Site.In;
  const QualType Element = typeArgument(ownerOf(Site));
  const std::optional<Source> From = sourceOf(Site, Site.operand(0), Element);
  if (!From || !In.isScalar(Element))
    return std::nullopt;
  Vector Own(Site);
  const Op Is = arithmeticOf(Site);
  if (From->Count && isa<CXXConstructorDecl>(Site.Callee))
    Own.create(In.save(From->Count()));
  else if (From->Count && Is == Op::None)
    Own.resize(In.save(From->Count()));
  forAll(Site, Own.size(), [&](const Value &Index) {
    const ir::Type Of = In.typeOf(Element);
    Value New = In.save(In.convert(In.scalarOf(From->Read(Index)), Of));
    const Value Place = Own.at(Index);
    In.assign(Place, Is == Op::None ? New
                                    : ir::operation(Is, Of, {ir::load(Place, Of, Site.Where), New},
                                                    Site.Where));
  });
  return Site.self();
}

Outcome construct(Call &Site) {
  Lowering &In = Site.In;
  Vector Own(Site);
  if (Site.size() == 1 && apiName(Site.type(0)) == "std::valarray" && isMovedFrom(Site, 0)) {
    moveElements(In, Site.self(), Site.address(0));
    return Nothing;
  }
  if (Site.size() == 1 && !Site.type(0)->isIntegerType()) {
    const std::optional<Elements> Other = elementsOf(In, Site.operand(0));
    if (!Other)
      return assign(Site);
    Own.create(In.save(Other->Count));
    Own.copy(ir::integer(0), Own.size(), contiguous(In, Other->First, Other->Of));
    return Nothing;
  }
  Own.create(Site.size() ? In.save(countOf(Site, Site.size() - 1)) : ir::integer(0));
  if (Site.size() == 2 && Site.type(0)->isPointerType())
    Own.copy(ir::integer(0), Own.size(),
             contiguous(In, Site.scalar(0), Site.type(0)->getPointeeType()));
  else if (Site.size())
    Own.repeat(ir::integer(0), Own.size(),
               Site.size() == 2 ? llvm::ArrayRef(Site.operand(0)) : llvm::ArrayRef<Operand>());
  return Nothing;
}

/// sum(), min() and max(), which start from the first element.
Outcome reduce(Call &Site) {
  Lowering &In = Site.In;
  const std::optional<Source> From =
      sourceOf(Site, {Site.self(), ownerOf(Site), true}, Site.resultType());
  const ir::Type Of = In.typeOf(Site.resultType());
  if (!From || !In.isScalar(Site.resultType()))
    return std::nullopt;
  const Op Is = Site.name() == "sum" ? Op::Add : Site.name() == "min" ? Op::Min : Op::Max;
  const Value Total = In.temporary(Of, "result");
  In.assign(Total, ir::unknown(Of));
  forAll(Site, In.save(From->Count()), [&](const Value &Index) {
    const Value Next = In.save(In.scalarOf(From->Read(Index)));
    In.assign(Total, ir::operation(Is, Of, {ir::load(Total, Of), Next}, Site.Where));
  });
  return ir::load(Total, Of);
}

Outcome bound(Call &Site) {
  if (Site.size() != 1 || apiName(Site.type(0)) != "std::valarray")
    return std::nullopt;
  const Value Holder = Site.address(0);
  return ir::index(dataOf(Site.In, Holder),
                   Site.name() == "end" ? sizeOf(Site.In, Holder) : ir::integer(0),
                   Site.In.sizeOf(typeArgument(Site.type(0))));
}

} // namespace

void addValarray(Registry &Into) {
  addElementAccess(Into, {"std::valarray"});
  Into.add("std::valarray::valarray", construct);
  Into.add("std::valarray::~valarray", [](Call &Site) {
    Vector(Site).release();
    return Nothing;
  });
  Into.add("std::valarray::resize", [](Call &Site) {
    Vector Own(Site);
    Own.resize(Site.In.save(countOf(Site, 0)));
    Own.repeat(ir::integer(0), Own.size(), Site.operand(1));
    return Nothing;
  });
  addEachIn(
      Into, "std::valarray",
      "operator= operator+= operator-= operator*= operator/= operator%= operator&= operator|= "
      "operator^= operator<<= operator>>=",
      assign);
  Into.addMembers({"std::valarray", "std::_Expr"}, {"sum", "min", "max"}, reduce);
  addEachIn(Into, "std", "begin end", bound);

  addReadable(Into, "std::valarray", "operator+ operator- operator~ operator! apply");
  addReadable(Into, "std::__detail",
              "_BinBase::* _BinBase1::* _BinBase2::* _BinClos::* _UnBase::* _UnClos::* "
              "_FunBase::* _ValFunClos::* _RefFunClos::*");
  addReadable(Into, "std",
              "_Expr::* __plus::* __minus::* __multiplies::* __divides::* __modulus::* __negate::* "
              "__unary_plus::* __less::* __greater::* __less_equal::* __greater_equal::* "
              "__equal_to::* __not_equal_to::* __logical_and::* __logical_or::* __logical_not::* "
              "abs cos acos cosh sin asin sinh tan atan tanh exp log log10 sqrt pow atan2 "
              "_Abs::* _Cos::* _Acos::* _Cosh::* _Sin::* _Asin::* _Sinh::* _Tan::* _Atan::* "
              "_Tanh::* _Exp::* _Log::* _Log10::* _Sqrt::* _Pow::* _Atan2::*");
}

} // namespace offload::frontend::models::stdlib
