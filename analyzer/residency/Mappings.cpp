//===- Mappings.cpp - The runtime's table of mapped sections --------------===//

#include "analyzer/residency/Mappings.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {
namespace {

void replaceCounter(Mapping &Entry, const Expr &Old, const Expr &New) {
  auto Replace = [&](Expr &Value) { Value = substitute(Value, Old, New); };
  llvm::for_each(Entry.At.Row, Replace);
  Replace(Entry.At.Offset);
  Replace(Entry.Bytes);
  for (Mapping::Range &Inner : Entry.Pieces) {
    Replace(Inner.Begin);
    Replace(Inner.End);
  }
}

/// Stands for the counter of a finished loop, so that the pieces of two loops compare equal.
Expr pieceNumber(size_t Level) {
  constexpr uint64_t BeyondAnyTree = uint64_t{1} << 62;
  return Expr(std::make_shared<Symbol>(Symbol{.Id = BeyondAnyTree + Level, .Name = "piece"}));
}

/// Whether different trips of \p Repeated certainly map different bytes.
bool tripsAreApart(const Mapping &Entry, const ir::Loop &Repeated, const Comparer &Order) {
  const LoopMask Bit = loopBit(Repeated.Depth);
  auto Slope = [&](const Expr &Value) -> Expr {
    const auto Line = linearIn(Value, Repeated.Counter);
    return Line && !((Line->Slope.loops() | Line->Rest.loops()) & Bit) ? Line->Slope : 0;
  };
  if (llvm::any_of(Entry.At.Row, [&](const Expr &Row) { return Slope(Row) != 0; }))
    return true;
  return Entry.Pieces.empty() && Order.atMost(Entry.Bytes, Slope(Entry.At.Offset));
}

} // namespace

bool Comparer::atMost(const Expr &Left, const Expr &Right) const {
  auto Sign = [&](const Expr &Value) {
    return signAtLargeSizes(Sizes.apply(leadingPiece(Value, Sizes)));
  };
  Expr Gap = Right - Left;
  for (const ir::Node *Node : llvm::reverse(Around)) {
    const auto *Repeated = Node->as<ir::Loop>();
    if (!Repeated || !(Gap.loops() & loopBit(Repeated->Depth)))
      continue;
    const auto Line = linearIn(Gap, Repeated->Counter);
    const auto Rising = Line ? Sign(Line->Slope) : std::nullopt;
    if (!Rising)
      return false;
    Gap = Line->Rest + Line->Slope * (*Rising >= 0 ? Repeated->Begin : Repeated->End - 1);
  }
  return Sign(Gap).value_or(-1) >= 0;
}

Expr given(const Expr &Condition, const Expr &Value) {
  if (Value.constant())
    return Value;
  auto Facts = conjuncts(Condition);
  Facts.push_back(Condition);
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (!Atom.isCondition())
      return std::nullopt;
    if (llvm::is_contained(Facts, Atom))
      return 1;
    if (llvm::is_contained(Facts, negation(Atom)))
      return 0;
    return std::nullopt;
  })(Value);
}

bool Mapping::isSameStorage(const Mapping &Other) const {
  return At.Target == Other.At.Target && At.Row == Other.At.Row && At.Offset == Other.At.Offset &&
         Bytes == Other.Bytes &&
         llvm::equal(Pieces, Other.Pieces, [](const Range &Left, const Range &Right) {
           return Left.Begin == Right.Begin && Left.End == Right.End;
         });
}

LoopMask Mapping::loops() const {
  LoopMask Loops = loopsOf(At) | Bytes.loops();
  for (const Range &Inner : Pieces)
    Loops |= Inner.Begin.loops() | Inner.End.loops();
  return Loops;
}

Overlap overlap(const Mapping &Entry, const ir::Pointer &At, const Expr &Bytes,
                const Comparer &Order) {
  if (!Entry.Pieces.empty())
    return Overlap::Unknown;
  if (Entry.At.Row != At.Row) {
    const bool Apart = llvm::any_of(llvm::zip(Entry.At.Row, At.Row), [](const auto &Pair) {
      return (std::get<0>(Pair) - std::get<1>(Pair)).smallConstant().value_or(0) != 0;
    });
    return Apart ? Overlap::Apart : Overlap::Unknown;
  }
  const Expr Begin = Entry.At.Offset, End = Begin + Entry.Bytes, Last = At.Offset + Bytes;
  if (Order.atMost(Begin, At.Offset) && Order.atMost(Last, End))
    return Overlap::Inside;
  if (Order.atMost(End, At.Offset) || Order.atMost(Last, Begin))
    return Overlap::Apart;
  if (Begin == At.Offset)
    return Order.atMost(End + 1, Last) ? Overlap::SticksOut : Overlap::Inside;
  if (Order.atMost(Begin + 1, Last) && Order.atMost(At.Offset + 1, End))
    return Overlap::SticksOut;
  return Begin == 0 && Entry.Bytes == At.Target->Bytes ? Overlap::Inside : Overlap::Unknown;
}

const Mapping *Mappings::find(const Mapping &Like) const {
  const auto Found =
      llvm::find_if(Entries, [&](const Mapping &Entry) { return Entry.isSameStorage(Like); });
  return Found == Entries.end() ? nullptr : &*Found;
}

void Mappings::dropUnreferenced() {
  llvm::erase_if(Entries, [&](const Mapping &Entry) {
    return Entry.Cells[Mapping::References] == 0 || Lost.contains(Entry.At.Target);
  });
}

void Mappings::rewriteCells(llvm::function_ref<Expr(const Expr &)> Rewrite) {
  for (Mapping &Entry : Entries)
    for (Expr &Value : Entry.Cells)
      Value = Rewrite(Value);
  dropUnreferenced();
}

Mappings Mappings::merge(const Mappings &Left, const Mappings &Right,
                         llvm::function_ref<Expr(const Expr &, const Expr &)> Combine) {
  Mappings Merged = Left;
  Merged.Lost.insert_range(Right.Lost);
  for (const Mapping &Entry : Right.Entries)
    if (!Left.find(Entry))
      Merged.Entries.emplace_back(Entry).Cells = {};
  for (Mapping &Entry : Merged.Entries) {
    const Mapping *Other = Right.find(Entry);
    for (auto [Index, Value] : llvm::enumerate(Entry.Cells))
      Value = Combine(Value, Other ? Other->Cells[Index] : 0);
  }
  Merged.dropUnreferenced();
  return Merged;
}

void Mappings::enterLoop(const ir::Loop &Repeated) {
  for (Mapping &Entry : Entries) {
    if (Entry.Pieces.empty() || Repeated.StopsEarly ||
        Entry.Pieces.back().Begin != Repeated.Begin || Entry.Pieces.back().End != Repeated.End)
      continue;
    replaceCounter(Entry, Entry.Pieces.pop_back_val().Counter, Repeated.Counter);
  }
}

void Mappings::leaveLoop(const ir::Loop &Repeated, const Comparer &Order) {
  const LoopMask Bit = loopBit(Repeated.Depth);
  for (Mapping &Entry : Entries) {
    if (!(Entry.loops() & Bit))
      continue;
    const bool Apart = tripsAreApart(Entry, Repeated, Order);
    const Expr Number = pieceNumber(Entry.Pieces.size());
    replaceCounter(Entry, Repeated.Counter, Number);
    Entry.Pieces.push_back({Number, Repeated.Begin, Repeated.End});
    if (!Apart || Repeated.StopsEarly || (Entry.loops() & Bit) ||
        llvm::any_of(Entry.Cells, [&](const Expr &Value) { return Value.loops() & Bit; }))
      Lost.insert(Entry.At.Target);
  }
  dropUnreferenced();
}

} // namespace offload::residency
