// Reductions and atomics. A reducer combines straight into the reduction's variable.

#include "analyzer/frontend/models/sycl/Sycl.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using ir::Value;

namespace {

constexpr llvm::StringLiteral Resets = "initialize_to_identity";

/// (buffer, handler, ...) or (pointer, ...) or (span, ...)
Outcome makeReduction(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const bool Resetting = hasProperty(Site, Resets);
  Value Count = ir::integer(1);
  if (Site.type(0)->isPointerType()) {
    setPointer(Lowerer, Site.result(), Site.scalar(0));
  } else {
    setPointer(Lowerer, Site.result(), pointerIn(Site.address(0)));
    if (className(Site.type(0)) == "span")
      Count = numberIn(Site.address(0), "size()");
  }
  if (apiName(Site.type(0)) == "sycl::buffer")
    mapBuffer(Lowerer, Site.address(0),
              {.When = ir::MapRequest::Phase::AcquireOnDevice,
               .To = !Resetting,
               .From = true,
               .Name = variableName(Site.expression(0))});
  setNumber(Lowerer, Site.result(), Resets, Resetting ? Count : ir::integer(0));
  return Nothing;
}

Outcome combine(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const auto Types = typeArguments(Site.selfType());
  const Value Target = Lowerer.save(pointerIn(Site.self()));
  const bool Steps = Site.name() == "operator++";
  const ir::Op Opcode =
      operationNamed(Site.name() == "combine" ? className(Types[1]) : Site.name());
  if (Lowerer.isScalar(Types[0]))
    accumulate(Lowerer, Target, Lowerer.typeOf(Types[0]), Opcode,
               Steps ? ir::integer(1) : Site.scalar(0));
  else
    Lowerer.store(Target, Types[0],
                  Lowerer.invoke({Lowerer.temporary(Types[1]), Types[1], true},
                                 {Operand{Target, Types[0], true}, Site.operand(0)}));
  return Site.self();
}

/// One variable of a reduction over a span.
Outcome pickVariable(Call &Site) {
  const Value First = pointerIn(Site.self());
  setPointer(
      Site.Lowerer, Site.result(),
      elementAt(Site.Lowerer, First, Site.scalar(0), typeArguments(Site.selfType()).front()));
  return Nothing;
}

/// span(pointer[, count]), or of a whole array.
Outcome constructSpan(Call &Site) {
  const uint64_t Fixed = templateArguments(Site.selfType())[1].getAsIntegral().getZExtValue();
  const bool Counted = Site.size() == 2 && Site.type(1)->isIntegerType();
  if (!Counted && (Site.size() != 1 || !Site.type(0)->isArrayType()))
    return std::nullopt;
  setPointer(Site.Lowerer, Site.self(), Site.scalar(0));
  setNumber(Site.Lowerer, Site.self(), "size()", Counted ? Site.scalar(1) : ir::integer(Fixed));
  return Nothing;
}

Outcome constructAtomic(Call &Site) {
  setPointer(Site.Lowerer, Site.self(),
             Site.Lowerer.typeOf(Site.type(0)).isPointer() && className(Site.selfType()) == "atomic"
                 ? Site.scalar(0)
                 : Site.address(0));
  return Nothing;
}

Outcome useAtomic(Call &Site) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Site.Callee) || Site.name() == "is_lock_free")
    return std::nullopt;
  const QualType Ty = Site.hasSelf() ? Site.selfType() : Site.type(0);
  const Value Atomic = Site.hasSelf() ? Site.self() : Site.address(0);
  return atomicOperation(Site, Site.Lowerer.save(pointerIn(Atomic)), typeArguments(Ty).front(),
                         !Site.hasSelf());
}

} // namespace

bool isReduction(QualType Ty) {
  return apiName(Ty).starts_with("sycl::") && className(Ty).starts_with("reduction");
}

void beginReduction(Lowering &Lowerer, const Operand &Reduction) {
  const auto Types = typeArguments(Reduction.Ty);
  const Value Count = numberIn(Reduction.Val, Resets), First = pointerIn(Reduction.Val);
  const bool FromZero = Types.size() > 1 && operationNamed(className(Types[1])) == ir::Op::Add;
  const Value Identity = FromZero ? ir::integer(0) : ir::unknown(ir::IntType, "the identity");
  const ir::Type Ty = Lowerer.typeOf(Types[0]);
  Lowerer.branch(
      isEqual(Count, ir::integer(Ty.Kind == ir::TypeKind::None ? -1 : 1)),
      [&] { Lowerer.assign(First, Lowerer.convert(Identity, Ty)); },
      [&] { Lowerer.fill(First, Count * Lowerer.sizeOf(Types[0]), Identity); });
}

void addReductions(Registry &Into) {
  Into.add("sycl::reduction", makeReduction);
  Into.addMembers({"sycl::reducer"},
                  {"combine", "operator+=", "operator*=", "operator&=", "operator|=", "operator^=",
                   "operator++"},
                  combine);
  Into.add("sycl::reducer::operator[]", pickVariable);
  Into.add("sycl::span::span", constructSpan);

  for (const Model &Lower : {Model(copyHandle), Model(constructAtomic)})
    Into.add({"sycl::atomic_ref::atomic_ref", "sycl::atomic::atomic"}, Lower);
  Into.add({"sycl::atomic_ref::*", "sycl::atomic::*"}, useAtomic);
  addEach(
      Into, {"sycl::atomic_"},
      "load store exchange fetch_add fetch_sub fetch_and fetch_or fetch_xor fetch_min fetch_max",
      useAtomic);
  addEach(Into, {"sycl::"},
          "reduce_over_group exclusive_scan_over_group inclusive_scan_over_group group_broadcast "
          "any_of_group all_of_group none_of_group shift_group_left shift_group_right "
          "permute_group_by_xor select_from_group",
          collective);
}

} // namespace offload::frontend::models::sycl
