// <utility>, and the smallest of <algorithm>.

#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

bool isNumber(QualType Ty) { return Ty->isRealType(); }

/// The items of `{a, b, c}`, if that is how argument 0 is written.
llvm::ArrayRef<clang::Expr *> bracedItems(const Call &Site) {
  const clang::Expr *Written = Site.expression(0);
  const auto *List =
      Written ? dyn_cast<CXXStdInitializerListExpr>(Written->IgnoreImplicit()) : nullptr;
  const auto *Items = List ? dyn_cast<InitListExpr>(List->getSubExpr()->IgnoreImplicit()) : nullptr;
  return Items ? Items->inits() : llvm::ArrayRef<clang::Expr *>();
}

Value pick(Call &Site, Op Opcode, Value Left, Value Right) {
  const ir::Type Ty = Left.Ty;
  return ir::operation(Opcode, Ty, ir::operands(std::move(Left), std::move(Right)), Site.Where);
}

Outcome clamp(Call &Site) {
  if (Site.size() != 3 || !isNumber(Site.type(0)))
    return std::nullopt;
  Value AtLeast = pick(Site, Op::Max, Site.scalar(0), Site.scalar(1));
  return Site.returning(pick(Site, Op::Min, std::move(AtLeast), Site.scalar(2)));
}

} // namespace

Outcome extreme(Call &Site, Op Opcode) {
  if (!isNumber(Site.resultType().getNonReferenceType()))
    return std::nullopt;
  if (Site.size() >= 2 && isNumber(Site.type(0)) && isNumber(Site.type(1)) &&
      (Site.size() == 2 || Site.isDefault(2))) {
    Value Left = Site.scalar(0);
    return Site.returning(pick(Site, Opcode, std::move(Left), Site.scalar(1)));
  }
  if (Site.size() != 1 || bracedItems(Site).empty())
    return std::nullopt;
  Value Best;
  for (const clang::Expr *Item : bracedItems(Site)) {
    Value Next = Site.Lowerer.save(Site.Lowerer.value(Item));
    Best = Best ? pick(Site, Opcode, std::move(Best), std::move(Next)) : std::move(Next);
  }
  Site.markLowered(0);
  return Site.returning(std::move(Best));
}

Outcome swapArguments(Call &Site) {
  if (Site.size() != 2 || !Site.Callee->getParamDecl(0)->getType()->isReferenceType())
    return std::nullopt;
  const Value Left = Site.address(0);
  exchange(Site.Lowerer, Left, Site.address(1), Site.type(0));
  return Nothing;
}

Outcome swapWithSelf(Call &Site) {
  const Value Self = Site.self();
  exchange(Site.Lowerer, Self, Site.address(0), ownerOf(Site));
  return Nothing;
}

void addUtilities(Registry &Into) {
  addEachIn(Into, "std",
            "move forward forward_like move_if_noexcept as_const addressof __addressof",
            [](Call &Site) { return Site.size() == 1 ? Outcome(Site.address(0)) : std::nullopt; });
  Into.add("std::launder", [](Call &Site) { return Site.scalar(0); });
  addEachIn(Into, "std", "min ranges::__min_fn::operator()",
            [](Call &Site) { return extreme(Site, Op::Min); });
  addEachIn(Into, "std", "max ranges::__max_fn::operator()",
            [](Call &Site) { return extreme(Site, Op::Max); });
  Into.add("std::clamp", clamp);
  addEachIn(Into, "std", "swap ranges::__cust_swap::_Swap::operator()", swapArguments);
  addEachIn(
      Into, "std",
      "popcount countl_zero countr_zero bit_width bit_ceil bit_floor has_single_bit rotl rotr",
      [](Call &Site) { return libc::mathCall(Site, Site.name()); });
  Into.add("std::__throw_bad_optional_access", [](Call &Site) {
    Site.Lowerer.abort(ir::Obstacle::Throw);
    return Nothing;
  });
  Into.add("std::bit_cast", [](Call &Site) -> Outcome {
    if (!Site.Lowerer.isScalar(Site.resultType()) || !Site.Lowerer.isScalar(Site.type(0)))
      return std::nullopt;
    return ir::derived("bits", Site.Lowerer.typeOf(Site.resultType()), {Site.scalar(0)});
  });
  addEachIn(Into, "std",
            "allocator::allocator allocator::~allocator __new_allocator::__new_allocator",
            [](Call &) { return Nothing; });
  addEachIn(Into, "std", "allocator::allocate __new_allocator::allocate", [](Call &Site) {
    return Site.Lowerer.allocate(countOf(Site, 0) *
                                 Site.Lowerer.sizeOf(typeArgument(ownerOf(Site))));
  });
  addEachIn(Into, "std", "allocator::deallocate __new_allocator::deallocate", [](Call &Site) {
    Site.Lowerer.release(Site.scalar(0));
    return Nothing;
  });
}

} // namespace offload::frontend::models::stdlib
