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
  Lowering &Lowerer = Site.Lowerer;
  if (ASTContext::hasSameUnqualifiedType(Given.Ty, Element))
    return Source{[Given](const Value &) { return Given; }};
  if (const std::optional<Elements> Own = elementsOf(Lowerer, Given))
    return Source{contiguous(Lowerer, Own->First, Own->Ty).Read, [Own] { return Own->Count; }};
  if (apiName(Given.Ty) != "std::_Expr")
    return std::nullopt;
  const QualType Tree = typeArgument(Given.Ty);
  const FunctionDecl *Subscript = findOperator(*Site.Callee, OO_Subscript, 2, Tree);
  const CXXMethodDecl *Size = findAccessor(Tree, "size");
  if (!Subscript || !Size)
    return std::nullopt;
  return Source{[&Lowerer, Subscript, Given](const Value &Index) {
                  return Lowerer.invoke(*Subscript, Given.Val,
                                        Operand{Index, Lowerer.context().LongTy});
                },
                [&Lowerer, Size, Given] {
                  return Lowerer.convert(Lowerer.scalarOf(Lowerer.invoke(*Size, Given.Val, {})),
                                         ir::SizeType);
                }};
}

void forAll(Call &Site, const Value &Count, IndexedBuilder Body) {
  Site.Lowerer.region(Site.mark(ir::RegionKind::Algorithm, ""), ir::integer(0),
                      [&] { Site.Lowerer.countedLoop(Count, Body); });
}

/// A constructor, or a plain or compound assignment.
Outcome assign(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Element = typeArgument(ownerOf(Site));
  const std::optional<Source> From = sourceOf(Site, Site.operand(0), Element);
  if (!From || !Lowerer.isScalar(Element))
    return std::nullopt;
  Vector Own(Site);
  const Op Opcode = arithmeticOf(Site);
  if (From->Count && isa<CXXConstructorDecl>(Site.Callee))
    Own.create(Lowerer.save(From->Count()));
  else if (From->Count && Opcode == Op::None)
    Own.resize(Lowerer.save(From->Count()));
  forAll(Site, Own.size(), [&](const Value &Index) {
    const ir::Type Ty = Lowerer.typeOf(Element);
    Value New = Lowerer.save(Lowerer.convert(Lowerer.scalarOf(From->Read(Index)), Ty));
    const Value Place = Own.at(Index);
    Lowerer.assign(
        Place, Opcode == Op::None
                   ? New
                   : ir::operation(Opcode, Ty, {ir::load(Place, Ty, Site.Where), New}, Site.Where));
  });
  return Site.self();
}

Outcome construct(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  Vector Own(Site);
  if (Site.size() == 1 && apiName(Site.type(0)) == "std::valarray" && isMovedFrom(Site, 0)) {
    moveElements(Lowerer, Site.self(), Site.address(0));
    return Nothing;
  }
  if (Site.size() == 1 && !Site.type(0)->isIntegerType()) {
    const std::optional<Elements> Other = elementsOf(Lowerer, Site.operand(0));
    if (!Other)
      return assign(Site);
    Own.create(Lowerer.save(Other->Count));
    Own.copy(ir::integer(0), Own.size(), contiguous(Lowerer, Other->First, Other->Ty));
    return Nothing;
  }
  Own.create(Site.size() ? Lowerer.save(countOf(Site, Site.size() - 1)) : ir::integer(0));
  if (Site.size() == 2 && Site.type(0)->isPointerType())
    Own.copy(ir::integer(0), Own.size(),
             contiguous(Lowerer, Site.scalar(0), Site.type(0)->getPointeeType()));
  else if (Site.size())
    Own.repeat(ir::integer(0), Own.size(),
               Site.size() == 2 ? llvm::ArrayRef(Site.operand(0)) : llvm::ArrayRef<Operand>());
  return Nothing;
}

/// sum(), min() and max(), which start from the first element.
Outcome reduce(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const std::optional<Source> From =
      sourceOf(Site, {Site.self(), ownerOf(Site), true}, Site.resultType());
  const ir::Type Ty = Lowerer.typeOf(Site.resultType());
  if (!From || !Lowerer.isScalar(Site.resultType()))
    return std::nullopt;
  const Op Opcode = Site.name() == "sum" ? Op::Add : Site.name() == "min" ? Op::Min : Op::Max;
  const Value Total = Lowerer.temporary(Ty, "result");
  Lowerer.assign(Total, ir::unknown(Ty));
  forAll(Site, Lowerer.save(From->Count()), [&](const Value &Index) {
    const Value Next = Lowerer.save(Lowerer.scalarOf(From->Read(Index)));
    Lowerer.assign(Total, ir::operation(Opcode, Ty, {ir::load(Total, Ty), Next}, Site.Where));
  });
  return ir::load(Total, Ty);
}

Outcome bound(Call &Site) {
  if (Site.size() != 1 || apiName(Site.type(0)) != "std::valarray")
    return std::nullopt;
  const Value Holder = Site.address(0);
  return ir::index(dataOf(Site.Lowerer, Holder),
                   Site.name() == "end" ? sizeOf(Site.Lowerer, Holder) : ir::integer(0),
                   Site.Lowerer.sizeOf(typeArgument(Site.type(0))));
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
    Own.resize(Site.Lowerer.save(countOf(Site, 0)));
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
