// The algorithms that combine or search elements.

#include "analyzer/frontend/models/stdlib/Algorithm.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

Value fold(Algorithm &Call, const Operand &Start, Functor Function,
           llvm::function_ref<Operand(const Value &)> Item) {
  if (!Call.isFollowed())
    return Nothing;
  const Operand Total = Call.variable(Call.Site.resultType(), Start);
  Call.run([&](const Value &Index) {
    Call.Lowerer.store(Total.Val, Total.Ty, Call.combine(Function, Op::Add, Total, Item(Index)));
  });
  return Call.result(Total);
}

Value scan(Algorithm &Call, const Scan &Parts) {
  if (!Call.isFollowed())
    return Nothing;
  Lowering &Lowerer = Call.Lowerer;
  const QualType Ty = (Parts.Start ? Parts.Start->Ty : Parts.From.Element).getUnqualifiedType();
  const Operand Total = Parts.Start ? Call.variable(Ty, *Parts.Start)
                                    : Operand{Lowerer.temporary(Ty, "result"), Ty, true};
  Call.run([&](const Value &Index) {
    Operand Next = Parts.From.Read(Index);
    if (Parts.Transform)
      Next = Call.apply(*Parts.Transform, Next);
    if (Lowerer.isScalar(Next.Ty)) // It is read before it may be overwritten.
      Next = {Lowerer.save(Lowerer.scalarOf(Next)), Next.Ty};
    auto Add = [&] {
      Lowerer.store(Total.Val, Ty, Call.combine(Parts.Combine, Op::Add, Total, Next));
    };
    if (!Parts.Inclusive)
      Parts.To.Write(Index, Total);
    if (Parts.Inclusive && !Parts.Start)
      Lowerer.branch(
          compare(Op::Equal, Index, ir::integer(0)), [&] { Lowerer.store(Total.Val, Ty, Next); },
          Add);
    else
      Add();
    if (Parts.Inclusive)
      Parts.To.Write(Index, Total);
  });
  return Call.position(Parts.To, Call.count());
}

namespace {

Operand startOrZero(Algorithm &Call, QualType Ty) {
  if (Call.remaining())
    return Call.operand();
  const Value Zero = Call.Lowerer.temporary(Ty);
  Call.Lowerer.valueInitialise(Zero, Ty);
  return {Zero, Ty, true};
}

Value reduce(Algorithm &Call) {
  const Sequence Items = Call.range();
  const Operand Start = startOrZero(Call, Call.Site.resultType());
  return fold(Call, Start, Call.functor(), Items.Read);
}

Value innerProduct(Algorithm &Call, const Sequence &Left) {
  const Sequence Right = Call.iterator();
  const Operand Start = Call.operand();
  const Functor Add = Call.functor(), Multiply = Call.functor();
  return fold(Call, Start, Add, [&](const Value &Index) {
    return Call.combine(Multiply, Op::Multiply, Left.Read(Index), Right.Read(Index));
  });
}

Value transformReduce(Algorithm &Call) {
  const Sequence Items = Call.range();
  if (Call.remaining() != 3)
    return innerProduct(Call, Items);
  const Operand Start = Call.operand();
  const Functor Add = Call.functor(), Map = Call.functor();
  return fold(Call, Start, Add,
              [&](const Value &Index) { return Call.apply(Map.value_or(0), Items.Read(Index)); });
}

Value inclusiveScan(Algorithm &Call) {
  Scan Parts{Call.range(), Call.iterator()};
  Parts.Combine = Call.functor();
  if (Call.name().contains("transform"))
    Parts.Transform = Call.functor();
  if (Call.remaining())
    Parts.Start = Call.operand();
  return scan(Call, Parts);
}

Value exclusiveScan(Algorithm &Call) {
  Scan Parts{Call.range(), Call.iterator(), /*Inclusive=*/false};
  Parts.Start = startOrZero(Call, Parts.From.Element);
  Parts.Combine = Call.functor();
  Parts.Transform = Call.functor();
  return scan(Call, Parts);
}

/// Takes the predicate, or the value to compare with, and gives the test of an element.
std::function<Value(const Operand &)> criterion(Algorithm &Call) {
  const Functor Test =
      Call.name().contains("_if") || Call.name().contains("_of") ? Call.functor() : std::nullopt;
  const Operand Sought = Test ? Operand() : Call.operand();
  return [&Call, Test, Sought](const Operand &Element) {
    return Call.holds(Test ? Call.apply(*Test, Element)
                           : Call.combine({}, Op::Equal, Element, Sought));
  };
}

Value count(Algorithm &Call) {
  const Sequence Items = Call.range();
  const auto Matches = criterion(Call);
  const Operand Found = Call.counter();
  Call.run([&](const Value &Index) {
    Call.Lowerer.branch(Matches(Items.Read(Index)), [&] { Call.increment(Found); });
  });
  return Call.result(Found);
}

/// A search may stop at any element, so each is only possibly looked at.
Value search(Algorithm &Call, const Sequence &Items,
             llvm::function_ref<Value(const Value &)> Test) {
  Lowering &Lowerer = Call.Lowerer;
  const bool Decides = Call.Site.resultType()->isBooleanType();
  const QualType Ty = Decides ? Lowerer.context().BoolTy : Lowerer.context().LongTy;
  const ir::Type Scalar = Lowerer.typeOf(Ty);
  const Operand Found = Call.variable(Ty, {Decides ? ir::integer(0, Scalar) : Call.count(), Ty});
  Call.require(Items.RandomAccess);
  Call.run([&](const Value &Index) {
    // Only the start-up interpreter reads the operand of an unknown value.
    Value GoesOn = ir::unknown(ir::BoolType);
    GoesOn.Operands = {compare(Op::Equal, Lowerer.scalarOf(Found),
                               Decides ? ir::integer(0, Scalar) : Call.count())};
    Lowerer.branch(GoesOn, [&] {
      Lowerer.branch(Test(Index), [&] {
        Lowerer.assign(Found.Val, ir::derived(Decides ? Op::BitOr : Op::Min, Scalar,
                                              {Lowerer.scalarOf(Found),
                                               Decides ? ir::integer(1, Scalar) : Index}));
      });
    });
  });
  if (!Decides)
    return Call.position(Items, Lowerer.scalarOf(Found));
  Value Answer = Lowerer.scalarOf(Found);
  return Call.name() == "any_of" ? Answer : ir::derived(Op::Not, Scalar, {Answer});
}

Value find(Algorithm &Call) {
  const Sequence Items = Call.range();
  const auto Matches = criterion(Call);
  const bool SeeksMiss = Call.name() == "all_of" || Call.name() == "find_if_not";
  return search(Call, Items, [&](const Value &Index) {
    Value Holds = Matches(Items.Read(Index));
    return SeeksMiss ? ir::derived(Op::Not, ir::BoolType, {Holds}) : Holds;
  });
}

Value equal(Algorithm &Call) {
  const Sequence Left = Call.range(), Right = Call.secondRange();
  if (Call.nextIsIterator())
    Call.operand();
  const Functor Same = Call.functor();
  Call.require(Right.RandomAccess);
  Value Matches = search(Call, Left, [&](const Value &Index) {
    return ir::derived(
        Op::Not, ir::BoolType,
        {Call.holds(Call.combine(Same, Op::Equal, Left.Read(Index), Right.Read(Index)))});
  });
  // The second range's length is not known here, so neither is the answer.
  return ir::derived("equal", ir::BoolType, {std::move(Matches)});
}

/// \p Chosen, which the data decide, as an index of the range.
Value within(const Algorithm &Call, Value Chosen) {
  Value AtMost =
      ir::derived(Op::Min, ir::SizeType, {std::move(Chosen), Call.count() - ir::integer(1)});
  return ir::derived(Op::Max, ir::SizeType, {ir::integer(0), std::move(AtMost)});
}

/// Which element wins depends on the data; that each is compared once does not.
Value extremeElement(Algorithm &Call) {
  Lowering &Lowerer = Call.Lowerer;
  const Sequence Items = Call.range();
  const Functor Less = Call.functor();
  if (!Call.isFollowed())
    return Nothing;
  const Operand Best = Call.counter();
  Call.run([&](const Value &Index) {
    const Operand Element = Items.Read(Index);
    const bool IsNumber = !Less && Lowerer.isScalar(Element.Ty);
    const Value Rank = ir::derived(
        "rank", ir::SizeType,
        {Lowerer.scalarOf(IsNumber ? Element : Call.combine(Less, Op::Less, Element, Element))});
    Lowerer.assign(Best.Val, ir::operation(Op::Max, ir::SizeType, {Lowerer.scalarOf(Best), Rank},
                                           Call.Site.Where));
  });
  auto Winner = [&](int64_t Which) {
    return within(
        Call, ir::derived("position", ir::SizeType, {Lowerer.scalarOf(Best), ir::integer(Which)}));
  };
  if (Call.name() != "minmax_element" || !Items.First)
    return Call.position(Items, Winner(0));
  for (const int64_t Which : {0, 1})
    Lowerer.assign(ir::field(Call.Site.result(), Which * ir::PointerType.Bytes),
                   ir::index(Items.First, Winner(Which), Lowerer.sizeOf(Items.Element)));
  return Nothing;
}

/// Too little work to be a region: it looks at a few elements, which the data choose.
Value bisect(Algorithm &Call) {
  Lowering &Lowerer = Call.Lowerer;
  const Sequence Items = Call.range();
  const Operand Sought = Call.operand();
  const Functor Less = Call.functor();
  Call.require(Items.RandomAccess);
  if (!Call.isFollowed())
    return Nothing;
  const Value Steps = ir::derived(Op::Min, ir::SizeType, {Call.count(), ir::unknown(ir::SizeType)});
  Lowerer.countedLoop(Steps, [&](const Value &) {
    const Operand Element = Items.Read(Lowerer.save(within(Call, ir::unknown(ir::SizeType))));
    const bool Upper = Call.name().contains("upper");
    Lowerer.save(Call.holds(
        Call.combine(Less, Op::Less, Upper ? Sought : Element, Upper ? Element : Sought)));
  });
  return Call.position(Items, ir::unknown(ir::SizeType));
}

} // namespace

llvm::ArrayRef<NamedAlgorithms> combiningAlgorithms() {
  static constexpr auto Table = std::to_array<NamedAlgorithms>(
      {{"accumulate reduce", reduce},
       {"inner_product", [](Algorithm &Call) { return innerProduct(Call, Call.range()); }},
       {"transform_reduce", transformReduce},
       {"partial_sum inclusive_scan transform_inclusive_scan", inclusiveScan},
       {"exclusive_scan transform_exclusive_scan", exclusiveScan},
       {"count count_if", count},
       {"find find_if find_if_not any_of all_of none_of", find},
       {"equal", equal},
       {"min_element max_element minmax_element", extremeElement},
       {"lower_bound upper_bound binary_search", bisect}});
  return Table;
}

} // namespace offload::frontend::models::stdlib
