// The algorithms that write elements.

#include "analyzer/frontend/models/stdlib/Algorithm.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

Sequence rangeOrCounted(Algorithm &Call) {
  return Call.name().ends_with("_n") ? Call.counted() : Call.range();
}

/// The element's value now, where it is to outlast a write.
Operand snapshot(Algorithm &Call, const Operand &Element) {
  if (Call.Lowerer.isScalar(Element.Ty))
    return {Call.Lowerer.save(Call.Lowerer.scalarOf(Element)), Element.Ty};
  const Value Copy = Call.Lowerer.temporary(Element.Ty);
  Call.Lowerer.copy(Copy, Element.Val, Call.Lowerer.sizeOf(Element.Ty));
  return {Copy, Element.Ty, true};
}

Value forEach(Algorithm &Call) {
  const Sequence Items = rangeOrCounted(Call);
  const size_t Visit = Call.requiredFunctor();
  Call.run([&](const Value &Index) { Call.apply(Visit, Items.Read(Index)); });
  if (Call.isFollowed() &&
      ASTContext::hasSameUnqualifiedType(Call.Site.resultType(), Call.Site.type(Visit)))
    return Call.result(Call.Site.operand(Visit));
  return Call.position(Items, Call.count());
}

Value transform(Algorithm &Call) {
  llvm::SmallVector<Sequence, 2> From{Call.range()};
  if (Call.remaining() > 2)
    From.push_back(Call.secondRange());
  const Sequence To = Call.iterator();
  const size_t Map = Call.requiredFunctor();
  Call.run([&](const Value &Index) {
    llvm::SmallVector<Operand, 2> Arguments;
    for (const Sequence &Sequence : From)
      Arguments.push_back(Sequence.Read(Index));
    To.Write(Index, Call.apply(Map, Arguments));
  });
  return Call.position(To, Call.count());
}

Value copy(Algorithm &Call) {
  const Sequence From = rangeOrCounted(Call), To = Call.iterator();
  Call.run([&](const Value &Index) { To.Write(Index, From.Read(Index)); });
  return Call.position(To, Call.count());
}

Value copyReversed(Algorithm &Call) {
  const Sequence From = Call.range(), To = Call.iterator();
  Call.require(From.RandomAccess);
  Call.run([&](const Value &Index) {
    To.Write(Index, From.Read(Call.count() - ir::integer(1) - Index));
  });
  return Call.position(To, Call.count());
}

Value copyBackward(Algorithm &Call) {
  const Sequence From = Call.range(), To = Call.iterator();
  Call.require(From.RandomAccess && To.RandomAccess);
  Call.run([&](const Value &Index) {
    To.Write(ir::integer(-1) - Index, From.Read(Call.count() - ir::integer(1) - Index));
  });
  return Call.position(To, ir::integer(0) - Call.count());
}

Value copyIf(Algorithm &Call) {
  const Sequence From = Call.range(), To = Call.iterator();
  const size_t Wanted = Call.requiredFunctor();
  const Operand Kept = Call.counter();
  Call.run([&](const Value &Index) {
    const Operand Element = From.Read(Index);
    Call.Lowerer.branch(Call.holds(Call.apply(Wanted, Element)), [&] {
      To.Write(Call.Lowerer.save(Call.Lowerer.scalarOf(Kept)), Element);
      Call.increment(Kept);
    });
  });
  return Call.position(To, Call.Lowerer.scalarOf(Kept));
}

Value fill(Algorithm &Call) {
  const Sequence To = rangeOrCounted(Call);
  const Operand Given = Call.operand();
  const Operand Filler = Call.Lowerer.isScalar(Given.Ty) ? snapshot(Call, Given) : Given;
  Call.run([&](const Value &Index) { To.Write(Index, Filler); });
  return Call.position(To, Call.count());
}

Value iota(Algorithm &Call) {
  const Sequence To = Call.range();
  const Operand Start = Call.operand();
  Call.require(Start.Ty->isRealType());
  Call.run([&](const Value &Index) {
    const ir::Type Ty = Call.Lowerer.typeOf(Start.Ty);
    To.Write(Index, {ir::operation(Op::Add, Ty,
                                   {Call.Lowerer.scalarOf(Start), Call.Lowerer.convert(Index, Ty)},
                                   Call.Site.Where),
                     Start.Ty});
  });
  return Call.position(To, Call.count());
}

Value generate(Algorithm &Call) {
  const Sequence To = rangeOrCounted(Call);
  const size_t Next = Call.requiredFunctor();
  Call.run([&](const Value &Index) { To.Write(Index, Call.apply(Next, {})); });
  return Call.position(To, Call.count());
}

Value replace(Algorithm &Call) {
  const Sequence Items = Call.range();
  const Functor Wanted = Call.name().contains("_if") ? Call.functor() : std::nullopt;
  const Operand Old = Wanted ? Operand() : Call.operand(), New = Call.operand();
  Call.require(Items.RandomAccess);
  Call.run([&](const Value &Index) {
    const Operand Element = Items.Read(Index);
    Call.Lowerer.branch(Call.holds(Wanted ? Call.apply(*Wanted, Element)
                                          : Call.combine({}, Op::Equal, Element, Old)),
                        [&] { Items.Write(Index, New); });
  });
  return Call.position(Items, Call.count());
}

void swapElements(Algorithm &Call, const Operand &Left, const Operand &Right) {
  exchange(Call.Lowerer, Call.Lowerer.addressOf(Left), Call.Lowerer.addressOf(Right), Left.Ty);
}

Value reverse(Algorithm &Call) {
  const Sequence Items = Call.range();
  const Value All = Call.count();
  Call.require(Items.RandomAccess);
  Call.setCount(All / ir::integer(2));
  Call.run([&](const Value &Index) {
    const Operand Front = Items.Read(Index);
    swapElements(Call, Front, Items.Read(All - ir::integer(1) - Index));
  });
  return Call.position(Items, All);
}

Value swapRanges(Algorithm &Call) {
  const Sequence Left = Call.range(), Right = Call.secondRange();
  Call.run([&](const Value &Index) {
    const Operand First = Left.Read(Index);
    swapElements(Call, First, Right.Read(Index));
  });
  return Call.position(Right, Call.count());
}

Value adjacentDifference(Algorithm &Call) {
  const Sequence From = Call.range(), To = Call.iterator();
  const Functor Subtract = Call.functor();
  Call.require(From.RandomAccess);
  Call.run([&](const Value &Index) {
    Call.Lowerer.branch(
        compare(Op::Equal, Index, ir::integer(0)), [&] { To.Write(Index, From.Read(Index)); },
        [&] {
          To.Write(Index, Call.combine(Subtract, Op::Subtract, From.Read(Index),
                                       From.Read(Index - ir::integer(1))));
        });
  });
  return Call.position(To, Call.count());
}

Value sort(Algorithm &Call) {
  const Sequence Items = Call.range();
  if (Call.nextIsIterator() && Items.LengthTo) // That was the middle, as for rotate.
    Call.setCount(Items.LengthTo(Call.operand()));
  return rearrange(Call, Items);
}

/// Reads an element, and may give it any value.
void disturb(Algorithm &Call, const Sequence &Items, const Value &Index) {
  Lowering &Lowerer = Call.Lowerer;
  Operand New{Lowerer.temporary(Items.Element.getUnqualifiedType()), Items.Element, true};
  if (const Operand Old = Items.Read(Index); Lowerer.isScalar(Old.Ty))
    Lowerer.assign(New.Val, ir::derived("moved", Lowerer.typeOf(New.Ty),
                                        {Lowerer.scalarOf(Old), ir::unknown(ir::IntType)}));
  else
    Lowerer.read(Old.Val, Lowerer.sizeOf(Old.Ty));
  Lowerer.branch(ir::unknown(ir::BoolType), [&] { Items.Write(Index, New); });
}

} // namespace

Value rearrange(Algorithm &Call, llvm::ArrayRef<Sequence> Moved) {
  std::vector<Value> Consulted;
  while (Call.remaining())
    if (const Operand Other = Call.operand();
        Call.Lowerer.callOperator(Other.Ty, 2) || Call.Lowerer.callOperator(Other.Ty, 1))
      Consulted.push_back(Other.Val);
  for (const Sequence &Sequence : Moved)
    Call.require(Sequence.RandomAccess);
  Call.run([&](const Value &Index) {
    Call.Lowerer
        .opaque(ir::Obstacle::NoBody,
                "rearranges elements ('" + Call.name() + "'), which is not timed", Consulted)
        .ReadOnly = ~uint64_t{0};
    for (const Sequence &Sequence : Moved)
      disturb(Call, Sequence, Index);
  });
  return Call.position(Moved.front(), ir::unknown(ir::SizeType));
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
