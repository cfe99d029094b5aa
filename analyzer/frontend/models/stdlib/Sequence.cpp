#include "analyzer/frontend/models/stdlib/Sequence.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

Operand copyOf(Lowering &Lowerer, const Operand &Iterator) {
  const Value Place = Lowerer.temporary(Iterator.Ty);
  Lowerer.copyConstruct(Place, Iterator.Ty, Lowerer.addressOf(Iterator));
  return {Place, Iterator.Ty, true};
}

Sequence backwards(Lowering &Lowerer, const Operand &Iterator, QualType Element) {
  auto BaseOf = [&Lowerer](const Operand &Operand) {
    return ir::load(Operand.Val, ir::PointerType, Lowerer.Here);
  };
  const Value Base = Lowerer.save(BaseOf(Iterator));
  Sequence Made = reindexed(contiguous(Lowerer, Base, Element),
                            [](const Value &Index) { return ir::integer(-1) - Index; });
  Made.LengthTo = [&Lowerer, Base, BaseOf, Element](const Operand &Last) {
    return ir::distance(BaseOf(Last), Base, bytesOf(Lowerer.context(), Element));
  };
  return Made;
}

/// back_inserter and ostream_iterator, which do their work when they are assigned to.
std::optional<Sequence> sink(Call &Site, const Operand &Iterator) {
  Lowering &Lowerer = Site.Lowerer;
  const FunctionDecl *Assign = findUsed(*Site.Callee, [&](const FunctionDecl &FunctionDecl) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&FunctionDecl);
    return Method && FunctionDecl.getOverloadedOperator() == OO_Equal &&
           Method->getParent() == Iterator.Ty->getAsCXXRecordDecl() &&
           !Method->isCopyAssignmentOperator() && !Method->isMoveAssignmentOperator();
  });
  if (!Assign)
    return std::nullopt;
  return Sequence{.Write =
                      [&Lowerer, Assign, Iterator](const Value &, const Operand &New) {
                        Lowerer.invoke(*Assign, Iterator.Val, New);
                      },
                  .Element = Assign->getParamDecl(0)->getType().getNonReferenceType(),
                  .RandomAccess = false};
}

/// Counts by stepping, as std::distance does where iterators cannot be subtracted.
Value countSteps(Call &Site, const Operand &First, const Operand &Last) {
  Lowering &Lowerer = Site.Lowerer;
  const FunctionDecl *Step = findOperator(*Site.Callee, OO_PlusPlus, 1, First.Ty);
  const FunctionDecl *Differs = findOperator(*Site.Callee, OO_ExclaimEqual, 2, First.Ty);
  const FunctionDecl *Test =
      Differs ? Differs : findOperator(*Site.Callee, OO_EqualEqual, 2, First.Ty);
  if (!Step || !Test)
    return {};
  const Operand Moving = copyOf(Lowerer, First);
  const Value Counter = Lowerer.temporary(ir::SizeType), Count = ir::load(Counter, ir::SizeType);
  Lowerer.assign(Counter, ir::integer(0));
  Value Goes;
  ir::Stmts Head = Lowerer.build(
      [&] { Goes = Lowerer.scalarOf(applyOperator(Lowerer, *Test, {Moving, Last})); });
  ir::Stmts Body = Lowerer.build([&] {
    applyOperator(Lowerer, *Step, Moving);
    Lowerer.assign(Counter, Count + ir::integer(1));
  });
  ir::Stmt &Loop = Lowerer.emit(ir::StmtKind::Loop,
                                {Differs ? Goes : ir::derived(ir::Op::Not, ir::BoolType, {Goes})});
  Loop.Other = std::move(Head);
  Loop.Body = std::move(Body);
  return Count;
}

std::optional<Sequence> throughOperators(Call &Site, const Operand &Iterator) {
  Lowering &Lowerer = Site.Lowerer;
  auto Find = [&](OverloadedOperatorKind OverloadedOperatorKind, unsigned Arity) {
    const FunctionDecl *Found =
        findOperator(*Site.Callee, OverloadedOperatorKind, Arity, Iterator.Ty);
    return Found && Lowerer.unit().treatmentOf(*Found).Follow ? Found : nullptr;
  };
  const FunctionDecl *Subscript = Find(OO_Subscript, 2);
  const FunctionDecl *Access = Subscript ? Subscript : Find(OO_Star, 1);
  const FunctionDecl *Step = Subscript ? nullptr : Find(OO_PlusPlus, 1);
  if (!Access || (!Subscript && !Step))
    return std::nullopt;

  const Operand Moving = copyOf(Lowerer, Iterator);
  Sequence Made = assignable(
      Lowerer, Access->getReturnType().getNonReferenceType(),
      [&Lowerer, Access, Step, Moving](const Value &Index) {
        if (!Step)
          return applyOperator(Lowerer, *Access, {Moving, {Index, Lowerer.context().LongTy}});
        // A counting iterator may return a reference to its own state.
        Operand Element = applyOperator(Lowerer, *Access, copyOf(Lowerer, Moving));
        applyOperator(Lowerer, *Step, Moving);
        return Element;
      });
  Made.RandomAccess = !Step;
  Made.LengthTo = [&Site, Iterator](const Operand &Last) {
    const FunctionDecl *Minus = findOperator(*Site.Callee, OO_Minus, 2, Last.Ty);
    if (!Minus || !Minus->getReturnType()->isIntegerType())
      return countSteps(Site, Iterator, Last);
    return Site.Lowerer.convert(
        Site.Lowerer.scalarOf(applyOperator(Site.Lowerer, *Minus, {Last, Iterator})), ir::SizeType);
  };
  return Made;
}

} // namespace

Operand applyOperator(Lowering &Lowerer, const FunctionDecl &Function,
                      llvm::ArrayRef<Operand> Operands) {
  if (!isa<CXXMethodDecl>(Function))
    return Lowerer.invoke(Function, {}, Operands);
  return Lowerer.invoke(Function, Lowerer.addressOf(Operands.front()), Operands.drop_front());
}

Sequence assignable(Lowering &Lowerer, QualType Element,
                    std::function<Operand(const Value &)> Read) {
  auto Write = [&Lowerer, Read](const Value &Index, const Operand &New) {
    const Operand Target = Read(Index);
    Lowerer.store(Lowerer.addressOf(Target), Target.Ty, New);
  };
  return {.Read = std::move(Read), .Write = Write, .Element = Element};
}

Sequence reindexed(const Sequence &Base, const std::function<Value(const Value &)> &Map) {
  return {
      .Read = [Base, Map](const Value &Index) { return Base.Read(Map(Index)); },
      .Write = [Base, Map](const Value &Index, const Operand &New) { Base.Write(Map(Index), New); },
      .Element = Base.Element};
}

Sequence contiguous(Lowering &Lowerer, Value First, QualType Element) {
  First = Lowerer.save(std::move(First));
  Sequence Made = assignable(Lowerer, Element, [&Lowerer, First, Element](const Value &Index) {
    return Operand{Lowerer.save(ir::index(First, Index, Lowerer.sizeOf(Element))), Element, true};
  });
  Made.LengthTo = [&Lowerer, First, Element](const Operand &Last) {
    return Lowerer.isScalar(Last.Ty)
               ? ir::distance(First, Lowerer.scalarOf(Last), bytesOf(Lowerer.context(), Element))
               : Value();
  };
  Made.First = std::move(First);
  return Made;
}

std::optional<Sequence> readSequence(Call &Site, const Operand &Iterator) {
  Lowering &Lowerer = Site.Lowerer;
  if (const QualType Element = pointeeOf(Lowerer, Iterator.Ty); !Element.isNull())
    return contiguous(Lowerer, Lowerer.scalarOf(Iterator), Element);
  const std::string Class = apiName(Iterator.Ty);
  if (Class == "std::back_insert_iterator" || Class == "std::ostream_iterator")
    return sink(Site, Iterator);
  if (Class == "std::reverse_iterator")
    if (const QualType Element = pointeeOf(Lowerer, typeArgument(Iterator.Ty)); !Element.isNull())
      return backwards(Lowerer, Iterator, Element);
  return throughOperators(Site, Iterator);
}

} // namespace offload::frontend::models::stdlib
