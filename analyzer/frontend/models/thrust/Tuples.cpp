// A tuple's elements are taken to lie in order, as a struct's members would.

#include "analyzer/frontend/models/kernels/Queries.h"
#include "analyzer/frontend/models/thrust/Thrust.h"

namespace offload::frontend::models::thrust {

using namespace clang;
using ir::Value;

namespace {

struct Member {
  Value Place;
  QualType Of;
};

/// What \p Of refers to; null if it is no reference.
QualType refereeOf(QualType Of) {
  if (Of->isReferenceType())
    return Of.getNonReferenceType();
  return apiName(Of) == "thrust::device_reference" ? stdlib::typeArgument(Of) : QualType();
}

std::vector<Member> membersOf(Lowering &In, const Value &Tuple, QualType Of) {
  std::vector<Member> All;
  int64_t Offset = 0;
  for (const QualType Each : kernels::typeArguments(Of)) {
    if (apiName(Each) == "thrust::null_type")
      break;
    const QualType Stored = Each->isReferenceType() ? In.context().VoidPtrTy : Each;
    Offset = llvm::alignTo(Offset, In.context().getTypeAlignInChars(Stored).getQuantity());
    All.push_back({ir::field(Tuple, Offset), Each});
    Offset += bytesOf(In.context(), Stored);
  }
  return All;
}

void setMembers(Lowering &In, const Value &Tuple, QualType Of, llvm::ArrayRef<Operand> Elements) {
  for (const auto &[Into, From] : llvm::zip(membersOf(In, Tuple, Of), Elements)) {
    if (!refereeOf(Into.Of).isNull())
      In.assign(Into.Place, In.addressOf(From));
    else if (isTuple(Into.Of) && isTuple(From.Of))
      setMembers(In, Into.Place, Into.Of, unpack(In, From));
    else if (In.isScalar(Into.Of))
      In.store(Into.Place, Into.Of, From);
    else
      In.copy(Into.Place, From.Is, In.sizeOf(Into.Of));
  }
}

/// Functions of tuples take a base class.
Operand written(Call &Site, size_t Index) {
  const QualType Of = stdlib::writtenType(Site, Index);
  return isTuple(Of) ? Operand{Site.address(Index), Of, true} : Site.operand(Index);
}

std::vector<Operand> elementsGiven(Call &Site, QualType For) {
  std::vector<Operand> All;
  for (size_t Index = 0; Index < Site.size(); ++Index)
    All.push_back(written(Site, Index));
  const bool Converts =
      All.size() == 1 && isTuple(All[0].Of) && !isTuple(kernels::typeArguments(For)[0]);
  return Converts ? unpack(Site.In, All[0]) : All;
}

Outcome construct(Call &Site) {
  if (Site.size() == 0)
    Site.In.fill(Site.self(), Site.In.sizeOf(Site.selfType()), ir::integer(0));
  else
    setMembers(Site.In, Site.self(), Site.selfType(), elementsGiven(Site, Site.selfType()));
  return Nothing;
}

Outcome assign(Call &Site) {
  Lowering &In = Site.In;
  if (!isTuple(stdlib::writtenType(Site, 0)))
    return std::nullopt;
  const std::vector<Operand> From = unpack(In, written(Site, 0));
  for (const auto &[Into, New] : llvm::zip(unpack(In, {Site.self(), Site.selfType(), true}), From))
    In.store(Into.Is, Into.Of, New);
  return Site.self();
}

Outcome get(Call &Site) {
  Lowering &In = Site.In;
  const QualType Of = Site.hasSelf() ? Site.selfType() : stdlib::writtenType(Site, 0);
  const TemplateArgumentList *Asked = Site.Callee->getTemplateSpecializationArgs();
  if (!isTuple(Of) || !Asked)
    return std::nullopt;
  const Member Chosen = membersOf(In, Site.hasSelf() ? Site.self() : Site.address(0),
                                  Of)[Asked->get(0).getAsIntegral().getZExtValue()];
  return Chosen.Of->isReferenceType() ? ir::load(Chosen.Place, ir::PointerType) : Chosen.Place;
}

} // namespace

bool isTuple(QualType Of) {
  return llvm::is_contained({"thrust::tuple", "thrust::detail::tuple_of_iterator_references"},
                            apiName(Of));
}

std::vector<Operand> unpack(Lowering &In, const Operand &Tuple) {
  std::vector<Operand> All;
  for (const auto &[Place, Of] : membersOf(In, Tuple.Is, Tuple.Of)) {
    const QualType Referee = refereeOf(Of);
    All.push_back(Referee.isNull()
                      ? Operand{Place, Of, true}
                      : Operand{In.save(ir::load(Place, ir::PointerType)), Referee, true});
  }
  return All;
}

Operand pack(Lowering &In, QualType Of, llvm::ArrayRef<Operand> Elements) {
  const Value Made = In.temporary(Of.getUnqualifiedType());
  setMembers(In, Made, Of, Elements);
  return {Made, Of, true};
}

Operand invokeWithTuples(Lowering &In, const Operand &Callable, llvm::ArrayRef<Operand> Arguments) {
  const FunctionDecl *Method = In.callOperator(Callable.Of, Arguments.size(), Arguments);
  if (!Method)
    return In.invoke(Callable, Arguments);
  std::vector<Operand> Converted(Arguments.begin(), Arguments.end());
  for (auto [Each, Parameter] : llvm::zip(Converted, Method->parameters()))
    if (isTuple(Each.Of) && isTuple(Parameter->getType()))
      Each = pack(In, Parameter->getType().getNonReferenceType(), unpack(In, Each));
  return In.invoke(*Method, Callable.Is, Converted);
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
    setMembers(Site.In, Site.result(), Site.resultType(), stdlib::operandsFrom(Site, 0));
    return Nothing;
  });
}

} // namespace offload::frontend::models::thrust
