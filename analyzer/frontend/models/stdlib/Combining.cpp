// The algorithms that combine or search elements.

#include "analyzer/frontend/models/stdlib/Algorithm.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

Value fold(Algorithm &Is, const Operand &Start, Functor Function,
           llvm::function_ref<Operand(const Value &)> Each) {
  if (!Is.isFollowed())
    return Nothing;
  const Operand Total = Is.variable(Is.Site.resultType(), Start);
  Is.run([&](const Value &Index) {
    Is.In.store(Total.Is, Total.Of, Is.combine(Function, Op::Add, Total, Each(Index)));
  });
  return Is.result(Total);
}

Value scan(Algorithm &Is, const Scan &Parts) {
  if (!Is.isFollowed())
    return Nothing;
  Lowering &In = Is.In;
  const QualType Of = (Parts.Start ? Parts.Start->Of : Parts.From.Element).getUnqualifiedType();
  const Operand Total =
      Parts.Start ? Is.variable(Of, *Parts.Start) : Operand{In.temporary(Of, "result"), Of, true};
  Is.run([&](const Value &Index) {
    Operand Next = Parts.From.Read(Index);
    if (Parts.Transform)
      Next = Is.apply(*Parts.Transform, Next);
    if (In.isScalar(Next.Of)) // It is read before it may be overwritten.
      Next = {In.save(In.scalarOf(Next)), Next.Of};
    auto Add = [&] { In.store(Total.Is, Of, Is.combine(Parts.Combine, Op::Add, Total, Next)); };
    if (!Parts.Inclusive)
      Parts.To.Write(Index, Total);
    if (Parts.Inclusive && !Parts.Start)
      In.branch(
          compare(Op::Equal, Index, ir::integer(0)), [&] { In.store(Total.Is, Of, Next); }, Add);
    else
      Add();
    if (Parts.Inclusive)
      Parts.To.Write(Index, Total);
  });
  return Is.position(Parts.To, Is.count());
}

namespace {

Operand startOrZero(Algorithm &Is, QualType Of) {
  if (Is.remaining())
    return Is.operand();
  const Value Zero = Is.In.temporary(Of);
  Is.In.valueInitialise(Zero, Of);
  return {Zero, Of, true};
}

Value reduce(Algorithm &Is) {
  const Sequence Items = Is.range();
  const Operand Start = startOrZero(Is, Is.Site.resultType());
  return fold(Is, Start, Is.functor(), Items.Read);
}

Value innerProduct(Algorithm &Is, const Sequence &Left) {
  const Sequence Right = Is.iterator();
  const Operand Start = Is.operand();
  const Functor Add = Is.functor(), Multiply = Is.functor();
  return fold(Is, Start, Add, [&](const Value &Index) {
    return Is.combine(Multiply, Op::Multiply, Left.Read(Index), Right.Read(Index));
  });
}

Value transformReduce(Algorithm &Is) {
  const Sequence Items = Is.range();
  if (Is.remaining() != 3)
    return innerProduct(Is, Items);
  const Operand Start = Is.operand();
  const Functor Add = Is.functor(), Map = Is.functor();
  return fold(Is, Start, Add,
              [&](const Value &Index) { return Is.apply(Map.value_or(0), Items.Read(Index)); });
}

Value inclusiveScan(Algorithm &Is) {
  Scan Parts{Is.range(), Is.iterator()};
  Parts.Combine = Is.functor();
  if (Is.name().contains("transform"))
    Parts.Transform = Is.functor();
  if (Is.remaining())
    Parts.Start = Is.operand();
  return scan(Is, Parts);
}

Value exclusiveScan(Algorithm &Is) {
  Scan Parts{Is.range(), Is.iterator(), /*Inclusive=*/false};
  Parts.Start = startOrZero(Is, Parts.From.Element);
  Parts.Combine = Is.functor();
  Parts.Transform = Is.functor();
  return scan(Is, Parts);
}

/// Takes the predicate, or the value to compare with, and gives the test of an element.
std::function<Value(const Operand &)> criterion(Algorithm &Is) {
  const Functor Test =
      Is.name().contains("_if") || Is.name().contains("_of") ? Is.functor() : std::nullopt;
  const Operand Sought = Test ? Operand() : Is.operand();
  return [&Is, Test, Sought](const Operand &Element) {
    return Is.holds(Test ? Is.apply(*Test, Element) : Is.combine({}, Op::Equal, Element, Sought));
  };
}

Value count(Algorithm &Is) {
  const Sequence Items = Is.range();
  const auto Matches = criterion(Is);
  const Operand Found = Is.counter();
  Is.run([&](const Value &Index) {
    Is.In.branch(Matches(Items.Read(Index)), [&] { Is.increment(Found); });
  });
  return Is.result(Found);
}

/// A search may stop at any element, so each is only possibly looked at.
Value search(Algorithm &Is, const Sequence &Items, llvm::function_ref<Value(const Value &)> Test) {
  Lowering &In = Is.In;
  const bool Decides = Is.Site.resultType()->isBooleanType();
  const QualType Of = Decides ? In.context().BoolTy : In.context().LongTy;
  const ir::Type Scalar = In.typeOf(Of);
  const Operand Found = Is.variable(Of, {Decides ? ir::integer(0, Scalar) : Is.count(), Of});
  Is.require(Items.RandomAccess);
  Is.run([&](const Value &Index) {
    In.branch(ir::unknown(ir::BoolType), [&] {
      In.branch(Test(Index), [&] {
        In.assign(Found.Is,
                  ir::derived(Decides ? Op::BitOr : Op::Min, Scalar,
                              {In.scalarOf(Found), Decides ? ir::integer(1, Scalar) : Index}));
      });
    });
  });
  return Decides ? ir::derived("answer", Scalar, {In.scalarOf(Found)})
                 : Is.position(Items, In.scalarOf(Found));
}

Value find(Algorithm &Is) {
  const Sequence Items = Is.range();
  const auto Matches = criterion(Is);
  return search(Is, Items, [&](const Value &Index) { return Matches(Items.Read(Index)); });
}

Value equal(Algorithm &Is) {
  const Sequence Left = Is.range(), Right = Is.secondRange();
  if (Is.nextIsIterator())
    Is.operand();
  const Functor Same = Is.functor();
  Is.require(Right.RandomAccess);
  return search(Is, Left, [&](const Value &Index) {
    return Is.holds(Is.combine(Same, Op::Equal, Left.Read(Index), Right.Read(Index)));
  });
}

/// \p Chosen, which the data decide, as an index of the range.
Value within(const Algorithm &Is, Value Chosen) {
  Value AtMost =
      ir::derived(Op::Min, ir::SizeType, {std::move(Chosen), Is.count() - ir::integer(1)});
  return ir::derived(Op::Max, ir::SizeType, {ir::integer(0), std::move(AtMost)});
}

/// Which element wins depends on the data; that each is compared once does not.
Value extremeElement(Algorithm &Is) {
  Lowering &In = Is.In;
  const Sequence Items = Is.range();
  const Functor Less = Is.functor();
  if (!Is.isFollowed())
    return Nothing;
  const Operand Best = Is.counter();
  Is.run([&](const Value &Index) {
    const Operand Element = Items.Read(Index);
    const bool IsNumber = !Less && In.isScalar(Element.Of);
    const Value Rank = ir::derived(
        "rank", ir::SizeType,
        {In.scalarOf(IsNumber ? Element : Is.combine(Less, Op::Less, Element, Element))});
    In.assign(Best.Is,
              ir::operation(Op::Max, ir::SizeType, {In.scalarOf(Best), Rank}, Is.Site.Where));
  });
  auto Winner = [&](int64_t Which) {
    return within(Is,
                  ir::derived("position", ir::SizeType, {In.scalarOf(Best), ir::integer(Which)}));
  };
  if (Is.name() != "minmax_element" || !Items.First)
    return Is.position(Items, Winner(0));
  for (const int64_t Which : {0, 1})
    In.assign(ir::field(Is.Site.result(), Which * ir::PointerType.Bytes),
              ir::index(Items.First, Winner(Which), In.sizeOf(Items.Element)));
  return Nothing;
}

/// Too little work to be a region: it looks at a few elements, which the data choose.
Value bisect(Algorithm &Is) {
  Lowering &In = Is.In;
  const Sequence Items = Is.range();
  const Operand Sought = Is.operand();
  const Functor Less = Is.functor();
  Is.require(Items.RandomAccess);
  if (!Is.isFollowed())
    return Nothing;
  const Value Steps = ir::derived(Op::Min, ir::SizeType, {Is.count(), ir::unknown(ir::SizeType)});
  In.countedLoop(Steps, [&](const Value &) {
    const Operand Element = Items.Read(In.save(within(Is, ir::unknown(ir::SizeType))));
    const bool Upper = Is.name().contains("upper");
    In.save(
        Is.holds(Is.combine(Less, Op::Less, Upper ? Sought : Element, Upper ? Element : Sought)));
  });
  return Is.position(Items, ir::unknown(ir::SizeType));
}

} // namespace

llvm::ArrayRef<NamedAlgorithms> combiningAlgorithms() {
  static constexpr auto Table = std::to_array<NamedAlgorithms>(
      {{"accumulate reduce", reduce},
       {"inner_product", [](Algorithm &Is) { return innerProduct(Is, Is.range()); }},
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
