#include "analyzer/frontend/models/stdlib/Sequence.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

Operand copyOf(Lowering &In, const Operand &Iterator) {
  const Value Place = In.temporary(Iterator.Of);
  In.copyConstruct(Place, Iterator.Of, In.addressOf(Iterator));
  return {Place, Iterator.Of, true};
}

Sequence backwards(Lowering &In, const Operand &Iterator, QualType Element) {
  auto BaseOf = [&In](const Operand &Of) { return ir::load(Of.Is, ir::PointerType, In.Here); };
  const Value Base = In.save(BaseOf(Iterator));
  Sequence Made = reindexed(contiguous(In, Base, Element),
                            [](const Value &Index) { return ir::integer(-1) - Index; });
  Made.LengthTo = [&In, Base, BaseOf, Element](const Operand &Last) {
    return ir::distance(BaseOf(Last), Base, bytesOf(In.context(), Element));
  };
  return Made;
}

/// back_inserter and ostream_iterator, which do their work when they are assigned to.
std::optional<Sequence> sink(Call &Site, const Operand &Iterator) {
  Lowering &In = Site.In;
  const FunctionDecl *Assign = findUsed(*Site.Callee, [&](const FunctionDecl &Each) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&Each);
    return Method && Each.getOverloadedOperator() == OO_Equal &&
           Method->getParent() == Iterator.Of->getAsCXXRecordDecl() &&
           !Method->isCopyAssignmentOperator() && !Method->isMoveAssignmentOperator();
  });
  if (!Assign)
    return std::nullopt;
  return Sequence{.Write = [&In, Assign,
                            Iterator](const Value &,
                                      const Operand &New) { In.invoke(*Assign, Iterator.Is, New); },
                  .Element = Assign->getParamDecl(0)->getType().getNonReferenceType(),
                  .RandomAccess = false};
}

/// Counts by stepping, as std::distance does where iterators cannot be subtracted.
Value countSteps(Call &Site, const Operand &First, const Operand &Last) {
  Lowering &In = Site.In;
  const FunctionDecl *Step = findOperator(*Site.Callee, OO_PlusPlus, 1, First.Of);
  const FunctionDecl *Differs = findOperator(*Site.Callee, OO_ExclaimEqual, 2, First.Of);
  const FunctionDecl *Test =
      Differs ? Differs : findOperator(*Site.Callee, OO_EqualEqual, 2, First.Of);
  if (!Step || !Test)
    return {};
  const Operand Moving = copyOf(In, First);
  const Value Counter = In.temporary(ir::SizeType), Count = ir::load(Counter, ir::SizeType);
  In.assign(Counter, ir::integer(0));
  Value Goes;
  ir::Stmts Head = In.build([&] { Goes = In.scalarOf(applyOperator(In, *Test, {Moving, Last})); });
  ir::Stmts Body = In.build([&] {
    applyOperator(In, *Step, Moving);
    In.assign(Counter, Count + ir::integer(1));
  });
  ir::Stmt &Loop = In.emit(ir::Stmt::Kind::Loop,
                           {Differs ? Goes : ir::derived(ir::Op::Not, ir::BoolType, {Goes})});
  Loop.Other = std::move(Head);
  Loop.Body = std::move(Body);
  return Count;
}

std::optional<Sequence> throughOperators(Call &Site, const Operand &Iterator) {
  Lowering &In = Site.In;
  auto Find = [&](OverloadedOperatorKind Is, unsigned Arity) {
    const FunctionDecl *Found = findOperator(*Site.Callee, Is, Arity, Iterator.Of);
    return Found && In.unit().treatmentOf(*Found).Follow ? Found : nullptr;
  };
  const FunctionDecl *Subscript = Find(OO_Subscript, 2);
  const FunctionDecl *Access = Subscript ? Subscript : Find(OO_Star, 1);
  const FunctionDecl *Step = Subscript ? nullptr : Find(OO_PlusPlus, 1);
  if (!Access || (!Subscript && !Step))
    return std::nullopt;

  const Operand Moving = copyOf(In, Iterator);
  Sequence Made =
      assignable(In, Access->getReturnType().getNonReferenceType(),
                 [&In, Access, Step, Moving](const Value &Index) {
                   if (!Step)
                     return applyOperator(In, *Access, {Moving, {Index, In.context().LongTy}});
                   // A counting iterator may return a reference to its own state.
                   Operand Element = applyOperator(In, *Access, copyOf(In, Moving));
                   applyOperator(In, *Step, Moving);
                   return Element;
                 });
  Made.RandomAccess = !Step;
  Made.LengthTo = [&Site, Iterator](const Operand &Last) {
    const FunctionDecl *Minus = findOperator(*Site.Callee, OO_Minus, 2, Last.Of);
    if (!Minus || !Minus->getReturnType()->isIntegerType())
      return countSteps(Site, Iterator, Last);
    return Site.In.convert(Site.In.scalarOf(applyOperator(Site.In, *Minus, {Last, Iterator})),
                           ir::SizeType);
  };
  return Made;
}

} // namespace

Operand applyOperator(Lowering &In, const FunctionDecl &Function,
                      llvm::ArrayRef<Operand> Operands) {
  if (!isa<CXXMethodDecl>(Function))
    return In.invoke(Function, {}, Operands);
  return In.invoke(Function, In.addressOf(Operands.front()), Operands.drop_front());
}

Sequence assignable(Lowering &In, QualType Element, std::function<Operand(const Value &)> Read) {
  auto Write = [&In, Read](const Value &Index, const Operand &New) {
    const Operand Target = Read(Index);
    In.store(In.addressOf(Target), Target.Of, New);
  };
  return {.Read = std::move(Read), .Write = Write, .Element = Element};
}

Sequence reindexed(const Sequence &Base, const std::function<Value(const Value &)> &Map) {
  return {
      .Read = [Base, Map](const Value &Index) { return Base.Read(Map(Index)); },
      .Write = [Base, Map](const Value &Index, const Operand &New) { Base.Write(Map(Index), New); },
      .Element = Base.Element};
}

Sequence contiguous(Lowering &In, Value First, QualType Element) {
  First = In.save(std::move(First));
  Sequence Made = assignable(In, Element, [&In, First, Element](const Value &Index) {
    return Operand{In.save(ir::index(First, Index, In.sizeOf(Element))), Element, true};
  });
  Made.LengthTo = [&In, First, Element](const Operand &Last) {
    return In.isScalar(Last.Of)
               ? ir::distance(First, In.scalarOf(Last), bytesOf(In.context(), Element))
               : Value();
  };
  Made.First = std::move(First);
  return Made;
}

std::optional<Sequence> readSequence(Call &Site, const Operand &Iterator) {
  Lowering &In = Site.In;
  if (const QualType Element = pointeeOf(In, Iterator.Of); !Element.isNull())
    return contiguous(In, In.scalarOf(Iterator), Element);
  const std::string Class = apiName(Iterator.Of);
  if (Class == "std::back_insert_iterator" || Class == "std::ostream_iterator")
    return sink(Site, Iterator);
  if (Class == "std::reverse_iterator")
    if (const QualType Element = pointeeOf(In, typeArgument(Iterator.Of)); !Element.isNull())
      return backwards(In, Iterator, Element);
  return throughOperators(Site, Iterator);
}

} // namespace offload::frontend::models::stdlib
