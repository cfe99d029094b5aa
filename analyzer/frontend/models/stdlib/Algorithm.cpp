#include "analyzer/frontend/models/stdlib/Algorithm.h"
#include "analyzer/frontend/models/kernels/Launch.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

bool isInRanges(const Call &Site) { return Site.hasSelf(); }

/// The type in which the built-in operators work on \p Left and \p Right.
QualType commonType(const Lowering &In, QualType Left, QualType Right) {
  auto Rank = [&](QualType Of) {
    const ir::Type Scalar = In.typeOf(Of);
    return std::pair(Scalar.isInteger() ? ir::Type::Kind::Bool : Scalar.Is, Scalar.Bytes);
  };
  const QualType Wider = Rank(Left) < Rank(Right) ? Right : Left;
  return Rank(Wider) < Rank(In.context().IntTy) ? In.context().IntTy : Wider;
}

OverloadedOperatorKind overloadOf(Op Is) {
  switch (Is) {
  case Op::Add:
    return OO_Plus;
  case Op::Subtract:
    return OO_Minus;
  case Op::Multiply:
    return OO_Star;
  case Op::Equal:
    return OO_EqualEqual;
  default:
    return OO_Less;
  }
}

Placement standardPlacement(const Call &Site) {
  const std::string First = Site.size() ? apiName(Site.type(0)) : "";
  if (!First.ends_with("_policy"))
    return {.TakesRanges = isInRanges(Site)};
  return {.HasPolicy = true, .Model = First.ends_with("::sequenced_policy") ? "" : "stdpar"};
}

} // namespace

Algorithm::Algorithm(Call &Site, const Placement &Where)
    : Site(Site), In(Site.In), Where(Where), Next(Where.HasPolicy ? 1 : 0), End(Next) {
  while (!Site.isDefault(End))
    ++End;
}

llvm::StringRef Algorithm::name() const {
  if (!isInRanges(Site))
    return Site.name();
  llvm::StringRef Class = Site.selfType()->getAsCXXRecordDecl()->getName();
  Class.consume_back("_fn");
  return Class.ltrim('_');
}

Operand Algorithm::operand() {
  require(Next < End);
  return Next < End ? Site.operand(Next++) : Operand{ir::integer(0), In.context().LongTy};
}

Functor Algorithm::functor() {
  if (Next == End)
    return std::nullopt;
  require(!Site.type(Next)->isMemberPointerType());

  Functors.push_back(Next);
  return Next++;
}

size_t Algorithm::requiredFunctor() {
  require(Next < End);
  return functor().value_or(0);
}

bool Algorithm::nextIsIterator() const {
  return Next < End && (!pointeeOf(In, Site.type(Next)).isNull() ||
                        llvm::StringRef(apiName(Site.type(Next))).contains_insensitive("iterator"));
}

Sequence Algorithm::read(const Operand &Iterator) {
  std::optional<Sequence> Found = Failed ? std::nullopt : Where.Read(Site, Iterator);
  require(Found.has_value());
  return Found ? std::move(*Found) : Sequence{.Element = In.context().IntTy};
}

Sequence Algorithm::iterator() { return read(operand()); }

Sequence Algorithm::range() {
  Operand First = operand(), Last;
  const CXXMethodDecl *Begin = findAccessor(First.Of, "begin"),
                      *Stop = findAccessor(First.Of, "end");
  if (const std::optional<Elements> Own =
          Where.TakesRanges ? elementsOf(In, First) : std::nullopt) {
    setCount(Own->Count);
    return contiguous(In, Own->First, Own->Of);
  }
  if (Where.TakesRanges && Begin && Stop) {
    Last = In.invoke(*Stop, First.Is, {});
    First = In.invoke(*Begin, First.Is, {});
  } else {
    Last = operand();
  }
  Sequence Items = read(First);
  Value Length = Items.LengthTo ? Items.LengthTo(Last) : Value();
  require(static_cast<bool>(Length));
  if (Length)
    setCount(std::move(Length));
  return Items;
}

Sequence Algorithm::counted() {
  Sequence Items = iterator();
  const Operand Length = operand();
  require(Length.Of->isIntegralOrEnumerationType());
  if (!Failed) // A negative count does nothing.
    setCount(ir::derived(Op::Max, ir::SizeType,
                         {In.convert(In.scalarOf(Length), ir::SizeType), ir::integer(0)}));
  return Items;
}

Sequence Algorithm::secondRange() {
  if (!Where.TakesRanges)
    return iterator();
  const Value FirstCount = Count;
  Sequence Items = range();
  setCount(ir::derived(Op::Min, ir::SizeType, {FirstCount, Count}));
  return Items;
}

void Algorithm::run(Lowering::IndexedBuilder Body) {
  if (!isFollowed())
    return;
  const std::string Name = isInRanges(Site) ? ("std::ranges::" + name()).str() : "";
  kernels::launch(
      In, Site.mark(ir::RegionMark::Kind::Algorithm, Where.Model, Name), Where.OnDevice,
      [&] {
        for (const size_t Each : Functors)
          Site.operand(Each);
      },
      [&] {
        if (isParallel())
          In.parallelFor(ir::integer(0), Count, Body);
        else
          In.countedLoop(Count, Body);
      });
}

Operand Algorithm::apply(size_t Function, llvm::ArrayRef<Operand> Arguments) {
  const Operand &Callable = Site.operand(Function);
  return Where.Invoke ? Where.Invoke(In, Callable, Arguments) : In.invoke(Callable, Arguments);
}

Operand Algorithm::combine(Functor Function, Op Is, const Operand &Left, const Operand &Right) {
  if (Function)
    return apply(*Function, {Left, Right});
  const bool Tests = !ir::isArithmetic(Is);
  if (In.isScalar(Left.Of) && In.isScalar(Right.Of)) {
    const QualType Common = commonType(In, Left.Of, Right.Of);
    const QualType Of = Tests ? In.context().BoolTy : Common;
    return {ir::operation(Is, In.typeOf(Of),
                          {In.convert(In.scalarOf(Left), In.typeOf(Common)),
                           In.convert(In.scalarOf(Right), In.typeOf(Common))},
                          Site.Where),
            Of};
  }
  if (const FunctionDecl *Overload = findOperator(*Site.Callee, overloadOf(Is), 2, Left.Of))
    return applyOperator(In, *Overload, {Left, Right});
  In.opaque(ir::Obstacle::Unsupported,
            "uses an operator '" + ir::spelling(Is) + "' that was not found",
            {In.addressOf(Left), In.addressOf(Right)})
      .Flags = ir::Stmt::Unbounded;
  return Tests ? Operand{ir::unknown(ir::BoolType), In.context().BoolTy} : Left;
}

Operand Algorithm::variable(QualType Of, const Operand &Start) {
  Of = Of.getUnqualifiedType();
  const Value Place = In.temporary(Of, "result");
  constructAt(Site, Place, Of, Start);
  return {Place, Of, true};
}

Operand Algorithm::counter() {
  return variable(In.context().LongTy, {ir::integer(0), In.context().LongTy});
}

void Algorithm::increment(const Operand &Counter) {
  In.assign(Counter.Is, ir::operation(Op::Add, ir::SizeType, {In.scalarOf(Counter), ir::integer(1)},
                                      Site.Where));
}

Value Algorithm::result(const Operand &Returned) {
  if (In.isScalar(Site.resultType()))
    return Site.returning(In.scalarOf(Returned));
  if (!ASTContext::hasSameUnqualifiedType(Site.resultType(), Returned.Of))
    return Site.unknownResult();
  In.copy(Site.result(), Returned.Is, In.sizeOf(Returned.Of));
  return Nothing;
}

Value Algorithm::position(const Sequence &Within, Value Index) {
  if (!Within.First || !In.typeOf(Site.resultType()).isPointer())
    return Site.unknownResult();
  return ir::index(Within.First, std::move(Index), In.sizeOf(Within.Element));
}

Outcome lowerAlgorithm(Call &Site, const Placement &Where, AlgorithmModel Lower) {
  Algorithm Called(Site, Where);
  Value Result = Lower(Called);
  if (Called.isFollowed())
    return Result;
  if (isInRanges(Site))
    return std::nullopt; // Its body is read instead.
  return Site.opaque(ir::Obstacle::Unsupported,
                     "calls '" + apiName(*Site.Callee) + "' on iterators that are not followed",
                     /*Unbounded=*/true);
}

static auto allAlgorithms() {
  return llvm::concat<const NamedAlgorithms>(elementwiseAlgorithms(), combiningAlgorithms());
}

AlgorithmModel standardAlgorithm(llvm::StringRef Name) {
  for (const NamedAlgorithms &Row : allAlgorithms())
    if (llvm::is_contained(llvm::split(Row.Names, ' '), Name))
      return Row.Lower;
  llvm_unreachable("no such algorithm");
}

void addAlgorithms(Registry &Into) {
  for (const NamedAlgorithms &Row : allAlgorithms())
    for (const llvm::StringRef Name : llvm::split(Row.Names, ' '))
      Into.add({("std::" + Name).str(), ("std::ranges::__" + Name + "_fn::operator()").str()},
               [Lower = Row.Lower](Call &Site) {
                 // move and remove of one argument are other functions.
                 return Site.size() > 1 || Site.hasSelf()
                            ? lowerAlgorithm(Site, standardPlacement(Site), Lower)
                            : std::nullopt;
               });
}

} // namespace offload::frontend::models::stdlib
