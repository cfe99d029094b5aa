// Thrust's containers, and pointers and references to device memory.

#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/frontend/models/stdlib/Vector.h"
#include "analyzer/frontend/models/thrust/Thrust.h"

namespace offload::frontend::models::thrust {

using namespace clang;
using ir::Op;
using ir::Value;

bool mentions(QualType Ty, llvm::StringRef Class) {
  return apiName(Ty) == Class || llvm::any_of(kernels::typeArguments(Ty), [&](QualType QualType) {
           return mentions(QualType, Class);
         });
}

namespace {

Value target(Call &Site) { return Site.Lowerer.save(ir::load(Site.self(), ir::PointerType)); }

/// On the host, each use of a device_reference is a copy of one element.
Operand fetch(Lowering &Lowerer, const Value &From, QualType Ty) {
  const Value Local = Lowerer.temporary(Ty.getUnqualifiedType());
  Lowerer.copy(Local, From, Lowerer.sizeOf(Ty), Lowerer.typeOf(Ty));
  return {Local, Ty, true};
}

Operand valueOf(Call &Site, size_t Index) {
  const QualType Ty = stdlib::writtenType(Site, Index);
  if (apiName(Ty) != "thrust::device_reference")
    return Site.operand(Index);
  return fetch(Site.Lowerer, ir::load(Site.address(Index), ir::PointerType),
               stdlib::typeArgument(Ty));
}

Outcome readReference(Call &Site) {
  const Operand Read = fetch(Site.Lowerer, target(Site), stdlib::typeArgument(Site.selfType()));
  if (Site.Lowerer.isScalar(Read.Ty))
    return Site.Lowerer.scalarOf(Read);
  Site.Lowerer.copy(Site.result(), Read.Val, Site.Lowerer.sizeOf(Read.Ty));
  return Nothing;
}

Outcome writeReference(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Ty = stdlib::typeArgument(Site.selfType());
  const Op Opcode = stdlib::arithmeticOf(Site);
  const Value To = target(Site), Local = Lowerer.temporary(Ty);
  Operand New = Site.name().ends_with("=") ? valueOf(Site, 0) : Operand{ir::integer(1), Ty};
  Value Old;
  if (Opcode != Op::None) {
    Old = Lowerer.save(Lowerer.scalarOf(fetch(Lowerer, To, Ty)));
    New = {ir::operation(Opcode, Old.Ty, {Old, Lowerer.convert(Lowerer.scalarOf(New), Old.Ty)},
                         Site.Where),
           Ty};
  }
  Lowerer.store(Local, Ty, New);
  Lowerer.copy(To, Local, Lowerer.sizeOf(Ty), Lowerer.typeOf(Ty));
  return Site.resultType()->isReferenceType() ? Site.self() : Old;
}

void addReferences(Registry &Into) {
  constexpr llvm::StringLiteral Class = "thrust::device_reference";
  Into.addScalarClass(Class, [](const CXXRecordDecl &) { return ir::PointerType; });
  addEachIn(Into, Class, "device_reference", [](Call &Site) {
    Site.Lowerer.assign(Site.self(), Site.scalar(0));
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
    Site.Lowerer.opaque(ir::Obstacle::InputOutput, "does input or output ('operator<<')");
    return Stream;
  });
}

void addMemory(Registry &Into) {
  stdlib::addVector(Into, "thrust::device_vector", {ir::Space::Device, readSequence, "thrust"});
  stdlib::addVector(Into, "thrust::host_vector", {ir::Space::Host, readSequence});
  stdlib::addPointerClass(Into, "thrust::device_ptr", "thrust");
  stdlib::addPointerClass(Into, "thrust::detail::normal_iterator", "thrust");
  addEachIn(Into, "thrust", "raw_pointer_cast device_pointer_cast", [](Call &Site) {
    return Site.Lowerer.isScalar(Site.type(0)) ? Outcome(Site.scalar(0)) : std::nullopt;
  });
  Into.add("thrust::raw_reference_cast", [](Call &Site) {
    return apiName(Site.type(0)) == "thrust::device_reference" ? Site.scalar(0) : Site.address(0);
  });
  Into.add("thrust::device_malloc", [](Call &Site) {
    return Site.Lowerer.allocate(stdlib::countOf(Site, 0) *
                                     Site.Lowerer.sizeOf(stdlib::typeArgument(Site.resultType())),
                                 ir::Space::Device);
  });
  Into.add("thrust::device_free", kernels::releaseWhenIdle);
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
