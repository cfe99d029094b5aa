// The algorithms that write elements.

#include "analyzer/frontend/models/stdlib/Algorithm.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

Sequence rangeOrCounted(Algorithm &Is) {
  return Is.name().ends_with("_n") ? Is.counted() : Is.range();
}

/// The element's value now, where it is to outlast a write.
Operand snapshot(Algorithm &Is, const Operand &Element) {
  if (Is.In.isScalar(Element.Of))
    return {Is.In.save(Is.In.scalarOf(Element)), Element.Of};
  const Value Copy = Is.In.temporary(Element.Of);
  Is.In.copy(Copy, Element.Is, Is.In.sizeOf(Element.Of));
  return {Copy, Element.Of, true};
}

Value forEach(Algorithm &Is) {
  const Sequence Items = rangeOrCounted(Is);
  const size_t Visit = Is.requiredFunctor();
  Is.run([&](const Value &Index) { Is.apply(Visit, Items.Read(Index)); });
  if (Is.isFollowed() &&
      ASTContext::hasSameUnqualifiedType(Is.Site.resultType(), Is.Site.type(Visit)))
    return Is.result(Is.Site.operand(Visit));
  return Is.position(Items, Is.count());
}

Value transform(Algorithm &Is) {
  llvm::SmallVector<Sequence, 2> From{Is.range()};
  if (Is.remaining() > 2)
    From.push_back(Is.secondRange());
  const Sequence To = Is.iterator();
  const size_t Map = Is.requiredFunctor();
  Is.run([&](const Value &Index) {
    llvm::SmallVector<Operand, 2> Arguments;
    for (const Sequence &Each : From)
      Arguments.push_back(Each.Read(Index));
    To.Write(Index, Is.apply(Map, Arguments));
  });
  return Is.position(To, Is.count());
}

Value copy(Algorithm &Is) {
  const Sequence From = rangeOrCounted(Is), To = Is.iterator();
  Is.run([&](const Value &Index) { To.Write(Index, From.Read(Index)); });
  return Is.position(To, Is.count());
}

Value copyReversed(Algorithm &Is) {
  const Sequence From = Is.range(), To = Is.iterator();
  Is.require(From.RandomAccess);
  Is.run(
      [&](const Value &Index) { To.Write(Index, From.Read(Is.count() - ir::integer(1) - Index)); });
  return Is.position(To, Is.count());
}

Value copyBackward(Algorithm &Is) {
  const Sequence From = Is.range(), To = Is.iterator();
  Is.require(From.RandomAccess && To.RandomAccess);
  Is.run([&](const Value &Index) {
    To.Write(ir::integer(-1) - Index, From.Read(Is.count() - ir::integer(1) - Index));
  });
  return Is.position(To, ir::integer(0) - Is.count());
}

Value copyIf(Algorithm &Is) {
  const Sequence From = Is.range(), To = Is.iterator();
  const size_t Wanted = Is.requiredFunctor();
  const Operand Kept = Is.counter();
  Is.run([&](const Value &Index) {
    const Operand Element = From.Read(Index);
    Is.In.branch(Is.holds(Is.apply(Wanted, Element)), [&] {
      To.Write(Is.In.save(Is.In.scalarOf(Kept)), Element);
      Is.increment(Kept);
    });
  });
  return Is.position(To, Is.In.scalarOf(Kept));
}

Value fill(Algorithm &Is) {
  const Sequence To = rangeOrCounted(Is);
  const Operand Given = Is.operand();
  const Operand With = Is.In.isScalar(Given.Of) ? snapshot(Is, Given) : Given;
  Is.run([&](const Value &Index) { To.Write(Index, With); });
  return Is.position(To, Is.count());
}

Value iota(Algorithm &Is) {
  const Sequence To = Is.range();
  const Operand Start = Is.operand();
  Is.require(Start.Of->isRealType());
  Is.run([&](const Value &Index) {
    const ir::Type Of = Is.In.typeOf(Start.Of);
    To.Write(Index, {ir::operation(Op::Add, Of, {Is.In.scalarOf(Start), Is.In.convert(Index, Of)},
                                   Is.Site.Where),
                     Start.Of});
  });
  return Is.position(To, Is.count());
}

Value generate(Algorithm &Is) {
  const Sequence To = rangeOrCounted(Is);
  const size_t Next = Is.requiredFunctor();
  Is.run([&](const Value &Index) { To.Write(Index, Is.apply(Next, {})); });
  return Is.position(To, Is.count());
}

Value replace(Algorithm &Is) {
  const Sequence Items = Is.range();
  const Functor Wanted = Is.name().contains("_if") ? Is.functor() : std::nullopt;
  const Operand Old = Wanted ? Operand() : Is.operand(), New = Is.operand();
  Is.require(Items.RandomAccess);
  Is.run([&](const Value &Index) {
    const Operand Element = Items.Read(Index);
    Is.In.branch(
        Is.holds(Wanted ? Is.apply(*Wanted, Element) : Is.combine({}, Op::Equal, Element, Old)),
        [&] { Items.Write(Index, New); });
  });
  return Is.position(Items, Is.count());
}

void swapElements(Algorithm &Is, const Operand &Left, const Operand &Right) {
  exchange(Is.In, Is.In.addressOf(Left), Is.In.addressOf(Right), Left.Of);
}

Value reverse(Algorithm &Is) {
  const Sequence Items = Is.range();
  const Value All = Is.count();
  Is.require(Items.RandomAccess);
  Is.setCount(All / ir::integer(2));
  Is.run([&](const Value &Index) {
    const Operand Front = Items.Read(Index);
    swapElements(Is, Front, Items.Read(All - ir::integer(1) - Index));
  });
  return Is.position(Items, All);
}

Value swapRanges(Algorithm &Is) {
  const Sequence Left = Is.range(), Right = Is.secondRange();
  Is.run([&](const Value &Index) {
    const Operand First = Left.Read(Index);
    swapElements(Is, First, Right.Read(Index));
  });
  return Is.position(Right, Is.count());
}

Value adjacentDifference(Algorithm &Is) {
  const Sequence From = Is.range(), To = Is.iterator();
  const Functor Subtract = Is.functor();
  Is.require(From.RandomAccess);
  Is.run([&](const Value &Index) {
    Is.In.branch(
        compare(Op::Equal, Index, ir::integer(0)), [&] { To.Write(Index, From.Read(Index)); },
        [&] {
          To.Write(Index, Is.combine(Subtract, Op::Subtract, From.Read(Index),
                                     From.Read(Index - ir::integer(1))));
        });
  });
  return Is.position(To, Is.count());
}

Value sort(Algorithm &Is) {
  const Sequence Items = Is.range();
  if (Is.nextIsIterator() && Items.LengthTo) // That was the middle, as for rotate.
    Is.setCount(Items.LengthTo(Is.operand()));
  return rearrange(Is, Items);
}

/// Reads an element, and may give it any value.
void disturb(Algorithm &Is, const Sequence &Items, const Value &Index) {
  Lowering &In = Is.In;
  Operand New{In.temporary(Items.Element.getUnqualifiedType()), Items.Element, true};
  if (const Operand Old = Items.Read(Index); In.isScalar(Old.Of))
    In.assign(New.Is, ir::derived("moved", In.typeOf(New.Of),
                                  {In.scalarOf(Old), ir::unknown(ir::IntType)}));
  else
    In.read(Old.Is, In.sizeOf(Old.Of));
  In.branch(ir::unknown(ir::BoolType), [&] { Items.Write(Index, New); });
}

} // namespace

Value rearrange(Algorithm &Is, llvm::ArrayRef<Sequence> Moved) {
  std::vector<Value> Consulted;
  while (Is.remaining())
    if (const Operand Other = Is.operand();
        Is.In.callOperator(Other.Of, 2) || Is.In.callOperator(Other.Of, 1))
      Consulted.push_back(Other.Is);
  for (const Sequence &Each : Moved)
    Is.require(Each.RandomAccess);
  Is.run([&](const Value &Index) {
    Is.In
        .opaque(ir::Obstacle::NoBody,
                "rearranges elements ('" + Is.name() + "'), which is not timed", Consulted)
        .ReadOnly = ~uint64_t{0};
    for (const Sequence &Each : Moved)
      disturb(Is, Each, Index);
  });
  return Is.position(Moved.front(), ir::unknown(ir::SizeType));
}

llvm::ArrayRef<NamedAlgorithms> elementwiseAlgorithms() {
  static constexpr auto Table = std::to_array<NamedAlgorithms>(
      {{"for_each for_each_n", forEach},
       {"transform", transform},
       {"copy copy_n move uninitialized_copy uninitialized_copy_n", copy},
       {"reverse_copy", copyReversed},
       {"copy_backward move_backward", copyBackward},
       {"copy_if", copyIf},
       {"fill fill_n uninitialized_fill uninitialized_fill_n", fill},
       {"iota", iota},
       {"generate generate_n", generate},
       {"replace replace_if", replace},
       {"reverse", reverse},
       {"swap_ranges", swapRanges},
       {"adjacent_difference", adjacentDifference},
       {"sort stable_sort partial_sort nth_element shuffle random_shuffle rotate partition "
        "stable_partition unique remove remove_if inplace_merge make_heap sort_heap",
        sort}});
  return Table;
}

} // namespace offload::frontend::models::stdlib
