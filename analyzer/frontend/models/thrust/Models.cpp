// Thrust's containers, and pointers and references to device memory.

#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/frontend/models/stdlib/Vector.h"
#include "analyzer/frontend/models/thrust/Thrust.h"

namespace offload::frontend::models::thrust {

using namespace clang;
using ir::Op;
using ir::Value;

bool mentions(QualType Of, llvm::StringRef Class) {
  return apiName(Of) == Class || llvm::any_of(kernels::typeArguments(Of),
                                              [&](QualType Each) { return mentions(Each, Class); });
}

namespace {

Value target(Call &Site) { return Site.In.save(ir::load(Site.self(), ir::PointerType)); }

/// On the host, each use of a device_reference is a copy of one element.
Operand fetch(Lowering &In, const Value &From, QualType Of) {
  const Value Local = In.temporary(Of.getUnqualifiedType());
  In.copy(Local, From, In.sizeOf(Of), In.typeOf(Of));
  return {Local, Of, true};
}

Operand valueOf(Call &Site, size_t Index) {
  const QualType Of = stdlib::writtenType(Site, Index);
  if (apiName(Of) != "thrust::device_reference")
    return Site.operand(Index);
  return fetch(Site.In, ir::load(Site.address(Index), ir::PointerType), stdlib::typeArgument(Of));
}

Outcome readReference(Call &Site) {
  const Operand Read = fetch(Site.In, target(Site), stdlib::typeArgument(Site.selfType()));
  if (Site.In.isScalar(Read.Of))
    return Site.In.scalarOf(Read);
  Site.In.copy(Site.result(), Read.Is, Site.In.sizeOf(Read.Of));
  return Nothing;
}

Outcome writeReference(Call &Site) {
  Lowering &In = Site.In;
  const QualType Of = stdlib::typeArgument(Site.selfType());
  const Op Is = stdlib::arithmeticOf(Site);
  const Value To = target(Site), Local = In.temporary(Of);
  Operand New = Site.name().ends_with("=") ? valueOf(Site, 0) : Operand{ir::integer(1), Of};
  Value Old;
  if (Is != Op::None) {
    Old = In.save(In.scalarOf(fetch(In, To, Of)));
    New = {ir::operation(Is, Old.Of, {Old, In.convert(In.scalarOf(New), Old.Of)}, Site.Where), Of};
  }
  In.store(Local, Of, New);
  In.copy(To, Local, In.sizeOf(Of), In.typeOf(Of));
  return Site.resultType()->isReferenceType() ? Site.self() : Old;
}

void addReferences(Registry &Into) {
  constexpr llvm::StringLiteral Class = "thrust::device_reference";
  Into.addScalarClass(Class, [](const CXXRecordDecl &) { return ir::PointerType; });
  addEachIn(Into, Class, "device_reference", [](Call &Site) {
    Site.In.assign(Site.self(), Site.scalar(0));
    return Nothing;
  });
  Into.add("thrust::device_reference::operator cast", readReference);
  addEachIn(Into, Class, "operator&", target);
  addEachIn(Into, Class,
            "operator= operator+= operator-= operator*= operator/= operator%= operator&= "
            "operator|= operator^= operator++ operator--",
            writeReference);
  Into.add("thrust::operator<<", [](Call &Site) {
    Value Stream = Site.address(0);
    valueOf(Site, 1);
    Site.In.opaque(ir::Obstacle::InputOutput, "does input or output ('operator<<')");
    return Stream;
  });
}

void addMemory(Registry &Into) {
  stdlib::addVector(Into, "thrust::device_vector", {ir::Space::Device, readSequence, "thrust"});
  stdlib::addVector(Into, "thrust::host_vector", {ir::Space::Host, readSequence});
  stdlib::addPointerClass(Into, "thrust::device_ptr", "thrust");
  stdlib::addPointerClass(Into, "thrust::detail::normal_iterator", "thrust");
  addEachIn(Into, "thrust", "raw_pointer_cast device_pointer_cast", [](Call &Site) {
    return Site.In.isScalar(Site.type(0)) ? Outcome(Site.scalar(0)) : std::nullopt;
  });
  Into.add("thrust::raw_reference_cast", [](Call &Site) {
    return apiName(Site.type(0)) == "thrust::device_reference" ? Site.scalar(0) : Site.address(0);
  });
  Into.add("thrust::device_malloc", [](Call &Site) {
    return Site.In.allocate(stdlib::countOf(Site, 0) *
                                Site.In.sizeOf(stdlib::typeArgument(Site.resultType())),
                            ir::Space::Device);
  });
  Into.add("thrust::device_free", [](Call &Site) {
    Site.In.release(Site.scalar(0));
    return Nothing;
  });
}

} // namespace

void addModels(Registry &Into) {
  Into.addLibrary("thrust");
  stdlib::addReadable(Into, "thrust",
                      "plus::* minus::* multiplies::* divides::* modulus::* negate::* square::* "
                      "equal_to::* not_equal_to::* greater::* less::* greater_equal::* "
                      "less_equal::* logical_and::* logical_or::* logical_not::* bit_and::* "
                      "bit_or::* bit_xor::* identity::* maximum::* minimum::* project1st::* "
                      "project2nd::* pair::* make_pair min max");
  addEachIn(Into, "thrust", "min minimum::operator()",
            [](Call &Site) { return stdlib::extreme(Site, Op::Min); });
  addEachIn(Into, "thrust", "max maximum::operator()",
            [](Call &Site) { return stdlib::extreme(Site, Op::Max); });
  Into.add("thrust::swap", stdlib::swapArguments);
  stdlib::addComplex(Into, "thrust::complex", "thrust");
  addMemory(Into);
  addReferences(Into);
  addIterators(Into);
  addTuples(Into);
  addAlgorithms(Into);
}

} // namespace offload::frontend::models::thrust
