#include "analyzer/frontend/models/stdlib/Algorithm.h"
#include "analyzer/frontend/commands/Command.h"
#include "analyzer/frontend/commands/VendorFlags.h"
#include "analyzer/frontend/models/kernels/Launch.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

bool isInRanges(const Call &Site) { return Site.hasSelf(); }

/// The type in which the built-in operators work on \p Left and \p Right.
QualType commonType(const Lowering &Lowerer, QualType Left, QualType Right) {
  auto Rank = [&](QualType Ty) {
    const ir::Type Scalar = Lowerer.typeOf(Ty);
    return std::pair(Scalar.isInteger() ? ir::TypeKind::Bool : Scalar.Kind, Scalar.Bytes);
  };
  const QualType Wider = Rank(Left) < Rank(Right) ? Right : Left;
  return Rank(Wider) < Rank(Lowerer.context().IntTy) ? Lowerer.context().IntTy : Wider;
}

OverloadedOperatorKind overloadOf(Op Opcode) {
  switch (Opcode) {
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

Execution standardPlacement(const Call &Site) {
  const std::string First = Site.size() ? apiName(Site.type(0)) : "";
  if (!First.ends_with("_policy"))
    return {.TakesRanges = isInRanges(Site)};
  return {.HasPolicy = true,
          .Model = First.ends_with("::sequenced_policy") ? "" : "stdpar",
          .OnDevice = llvm::StringRef(First).contains("::parallel_") &&
                      kernels::isDefined(Site.Lowerer.context(), build::StdParOnDevice)};
}

} // namespace

Algorithm::Algorithm(Call &Site, const Execution &Where)
    : Site(Site), Lowerer(Site.Lowerer), Where(Where), Next(Where.HasPolicy ? 1 : 0), End(Next) {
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
  return Next < End ? Site.operand(Next++) : Operand{ir::integer(0), Lowerer.context().LongTy};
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
  return Next < End && (!pointeeOf(Lowerer, Site.type(Next)).isNull() ||
                        llvm::StringRef(apiName(Site.type(Next))).contains_insensitive("iterator"));
}

Sequence Algorithm::read(const Operand &Iterator) {
  std::optional<Sequence> Found = Failed ? std::nullopt : Where.Read(Site, Iterator);
  require(Found.has_value());
  return Found ? std::move(*Found) : Sequence{.Element = Lowerer.context().IntTy};
}

Sequence Algorithm::iterator() { return read(operand()); }

Sequence Algorithm::range() {
  Operand First = operand(), Last;
  const CXXMethodDecl *Begin = findAccessor(First.Ty, "begin"),
                      *Stop = findAccessor(First.Ty, "end");
  if (const std::optional<Elements> Own =
          Where.TakesRanges ? elementsOf(Lowerer, First) : std::nullopt) {
    setCount(Own->Count);
    return contiguous(Lowerer, Own->First, Own->Ty);
  }
  if (Where.TakesRanges && Begin && Stop) {
    Last = Lowerer.invoke(*Stop, First.Val, {});
    First = Lowerer.invoke(*Begin, First.Val, {});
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
  require(Length.Ty->isIntegralOrEnumerationType());
  if (!Failed) // A negative count does nothing.
    setCount(
        ir::derived(Op::Max, ir::SizeType,
                    {Lowerer.convert(Lowerer.scalarOf(Length), ir::SizeType), ir::integer(0)}));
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

void Algorithm::run(IndexedBuilder Body) {
  if (!isFollowed())
    return;
  const std::string Name = isInRanges(Site) ? ("std::ranges::" + name()).str() : "";
  kernels::launch(
      Lowerer, Site.mark(ir::RegionKind::Algorithm, Where.Model, Name), Where.OnDevice,
      [&] {
        for (const size_t Functor : Functors)
          Site.operand(Functor);
      },
      [&] {
        // An empty map says that the runtime provides whatever the functions refer to.
        if (Where.OnDevice && kernels::isDefined(Lowerer.context(), build::UnifiedStack))
          Lowerer.map({.Implicit = true}, {ir::integer(0, ir::PointerType), ir::integer(0)});
        if (isParallel())
          Lowerer.parallelFor(ir::integer(0), Count, Body);
        else
          Lowerer.countedLoop(Count, Body);
      });
}

Operand Algorithm::apply(size_t Function, llvm::ArrayRef<Operand> Arguments) {
  const Operand &Callable = Site.operand(Function);
  return Where.Invoke ? Where.Invoke(Lowerer, Callable, Arguments)
                      : Lowerer.invoke(Callable, Arguments);
}

Operand Algorithm::combine(Functor Function, Op Opcode, const Operand &Left, const Operand &Right) {
  if (Function)
    return apply(*Function, {Left, Right});
  const bool Tests = !ir::isArithmetic(Opcode);
  if (Lowerer.isScalar(Left.Ty) && Lowerer.isScalar(Right.Ty)) {
    const QualType Common = commonType(Lowerer, Left.Ty, Right.Ty);
    const QualType Ty = Tests ? Lowerer.context().BoolTy : Common;
    return {ir::operation(Opcode, Lowerer.typeOf(Ty),
                          {Lowerer.convert(Lowerer.scalarOf(Left), Lowerer.typeOf(Common)),
                           Lowerer.convert(Lowerer.scalarOf(Right), Lowerer.typeOf(Common))},
                          Site.Where),
            Ty};
  }
  if (const FunctionDecl *Overload = findOperator(*Site.Callee, overloadOf(Opcode), 2, Left.Ty))
    return applyOperator(Lowerer, *Overload, {Left, Right});
  Lowerer
      .opaque(ir::Obstacle::Unsupported,
              "uses an operator '" + ir::spelling(Opcode) + "' that was not found",
              {Lowerer.addressOf(Left), Lowerer.addressOf(Right)})
      .Flags = ir::Stmt::Unbounded;
  return Tests ? Operand{ir::unknown(ir::BoolType), Lowerer.context().BoolTy} : Left;
}

Operand Algorithm::variable(QualType Ty, const Operand &Start) {
  Ty = Ty.getUnqualifiedType();
  const Value Place = Lowerer.temporary(Ty, "result");
  constructAt(Site, Place, Ty, Start);
  return {Place, Ty, true};
}

Operand Algorithm::counter() {
  return variable(Lowerer.context().LongTy, {ir::integer(0), Lowerer.context().LongTy});
}

void Algorithm::increment(const Operand &Counter) {
  Lowerer.assign(Counter.Val,
                 ir::operation(Op::Add, ir::SizeType, {Lowerer.scalarOf(Counter), ir::integer(1)},
                               Site.Where));
}

Value Algorithm::result(const Operand &Returned) {
  if (Lowerer.isScalar(Site.resultType()))
    return Site.returning(Lowerer.scalarOf(Returned));
  if (!ASTContext::hasSameUnqualifiedType(Site.resultType(), Returned.Ty))
    return Site.unknownResult();
  Lowerer.copy(Site.result(), Returned.Val, Lowerer.sizeOf(Returned.Ty));
  return Nothing;
}

Value Algorithm::position(const Sequence &Within, Value Index) {
  if (!Within.First || !Lowerer.typeOf(Site.resultType()).isPointer())
    return Site.unknownResult();
  return ir::index(Within.First, std::move(Index), Lowerer.sizeOf(Within.Element));
}

Outcome lowerAlgorithm(Call &Site, const Execution &Where, AlgorithmModel Lower) {
  Algorithm Called(Site, Where);
  Value Result = Lower(Called);
  if (Called.isFollowed())
    return Result;
  if (isInRanges(Site))
    return std::nullopt; // Its body is read instead.
  // On a device it hides a launch, as a call through a pointer may.
  return Site.opaque(Where.OnDevice ? ir::Obstacle::IndirectCall : ir::Obstacle::Unsupported,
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
