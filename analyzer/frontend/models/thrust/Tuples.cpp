// A tuple's elements are taken to lie in order, as a struct's members would.

#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/frontend/models/thrust/Thrust.h"

namespace offload::frontend::models::thrust {

using namespace clang;
using ir::Value;

namespace {

struct Member {
  Value Place;
  QualType Ty;
};

/// What \p Ty refers to; null if it is no reference.
QualType refereeOf(QualType Ty) {
  if (Ty->isReferenceType())
    return Ty.getNonReferenceType();
  return apiName(Ty) == "thrust::device_reference" ? stdlib::typeArgument(Ty) : QualType();
}

std::vector<Member> membersOf(Lowering &Lowerer, const Value &Tuple, QualType Ty) {
  std::vector<Member> All;
  int64_t Offset = 0;
  for (const QualType SourceTy : kernels::typeArguments(Ty)) {
    if (apiName(SourceTy) == "thrust::null_type")
      break;
    const QualType Stored = SourceTy->isReferenceType() ? Lowerer.context().VoidPtrTy : SourceTy;
    Offset = llvm::alignTo(Offset, Lowerer.context().getTypeAlignInChars(Stored).getQuantity());
    All.push_back({ir::field(Tuple, Offset), SourceTy});
    Offset += bytesOf(Lowerer.context(), Stored);
  }
  return All;
}

void setMembers(Lowering &Lowerer, const Value &Tuple, QualType Ty,
                llvm::ArrayRef<Operand> Elements) {
  for (const auto &[Into, From] : llvm::zip(membersOf(Lowerer, Tuple, Ty), Elements)) {
    if (!refereeOf(Into.Ty).isNull())
      Lowerer.assign(Into.Place, Lowerer.addressOf(From));
    else if (isTuple(Into.Ty) && isTuple(From.Ty))
      setMembers(Lowerer, Into.Place, Into.Ty, unpack(Lowerer, From));
    else if (Lowerer.isScalar(Into.Ty))
      Lowerer.store(Into.Place, Into.Ty, From);
    else
      Lowerer.copy(Into.Place, From.Val, Lowerer.sizeOf(Into.Ty));
  }
}

/// Functions of tuples take a base class.
Operand written(Call &Site, size_t Index) {
  const QualType Ty = stdlib::writtenType(Site, Index);
  return isTuple(Ty) ? Operand{Site.address(Index), Ty, true} : Site.operand(Index);
}

std::vector<Operand> elementsGiven(Call &Site, QualType Ty) {
  std::vector<Operand> All;
  for (size_t Index = 0; Index < Site.size(); ++Index)
    All.push_back(written(Site, Index));
  const bool Converts =
      All.size() == 1 && isTuple(All[0].Ty) && !isTuple(kernels::typeArguments(Ty)[0]);
  return Converts ? unpack(Site.Lowerer, All[0]) : All;
}

Outcome construct(Call &Site) {
  if (Site.size() == 0)
    Site.Lowerer.fill(Site.self(), Site.Lowerer.sizeOf(Site.selfType()), ir::integer(0));
  else
    setMembers(Site.Lowerer, Site.self(), Site.selfType(), elementsGiven(Site, Site.selfType()));
  return Nothing;
}

Outcome assign(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (!isTuple(stdlib::writtenType(Site, 0)))
    return std::nullopt;
  const std::vector<Operand> From = unpack(Lowerer, written(Site, 0));
  for (const auto &[Into, New] :
       llvm::zip(unpack(Lowerer, {Site.self(), Site.selfType(), true}), From))
    Lowerer.store(Into.Val, Into.Ty, New);
  return Site.self();
}

Outcome get(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Ty = Site.hasSelf() ? Site.selfType() : stdlib::writtenType(Site, 0);
  const TemplateArgumentList *Asked = Site.Callee->getTemplateSpecializationArgs();
  if (!isTuple(Ty) || !Asked)
    return std::nullopt;
  const Member Chosen = membersOf(Lowerer, Site.hasSelf() ? Site.self() : Site.address(0),
                                  Ty)[Asked->get(0).getAsIntegral().getZExtValue()];
  return Chosen.Ty->isReferenceType() ? ir::load(Chosen.Place, ir::PointerType) : Chosen.Place;
}

} // namespace

bool isTuple(QualType Ty) {
  return llvm::is_contained({"thrust::tuple", "thrust::detail::tuple_of_iterator_references"},
                            apiName(Ty));
}

std::vector<Operand> unpack(Lowering &Lowerer, const Operand &Tuple) {
  std::vector<Operand> All;
  for (const auto &[Place, Ty] : membersOf(Lowerer, Tuple.Val, Tuple.Ty)) {
    const QualType Referee = refereeOf(Ty);
    All.push_back(Referee.isNull()
                      ? Operand{Place, Ty, true}
                      : Operand{Lowerer.save(ir::load(Place, ir::PointerType)), Referee, true});
  }
  return All;
}

Operand pack(Lowering &Lowerer, QualType Ty, llvm::ArrayRef<Operand> Elements) {
  const Value Made = Lowerer.temporary(Ty.getUnqualifiedType());
  setMembers(Lowerer, Made, Ty, Elements);
  return {Made, Ty, true};
}

Operand invokeWithTuples(Lowering &Lowerer, const Operand &Callable,
                         llvm::ArrayRef<Operand> Arguments) {
  const FunctionDecl *Method = Lowerer.callOperator(Callable.Ty, Arguments.size(), Arguments);
  if (!Method)
    return Lowerer.invoke(Callable, Arguments);
  std::vector<Operand> Converted(Arguments.begin(), Arguments.end());
  for (auto [Operand, Parameter] : llvm::zip(Converted, Method->parameters()))
    if (isTuple(Operand.Ty) && isTuple(Parameter->getType()))
      Operand = pack(Lowerer, Parameter->getType().getNonReferenceType(), unpack(Lowerer, Operand));
  return Lowerer.invoke(*Method, Callable.Val, Converted);
}

void addTuples(Registry &Into) {
  for (const llvm::StringRef Class :
       {"thrust::tuple", "thrust::detail::tuple_of_iterator_references"}) {
    Into.add(stdlib::constructorOf(Class), construct);
    addEachIn(Into, Class, "operator=", assign);
    addEachIn(Into, Class, "get", get);
  }
  Into.add("thrust::get", get);
  addEachIn(Into, "thrust", "make_tuple tie", [](Call &Site) {
    setMembers(Site.Lowerer, Site.result(), Site.resultType(), stdlib::operandsFrom(Site, 0));
    return Nothing;
  });
}

} // namespace offload::frontend::models::thrust
