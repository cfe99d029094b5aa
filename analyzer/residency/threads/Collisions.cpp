//===- Collisions.cpp - Updates that data sends to too few places ---------===//

#include "analyzer/residency/threads/Collisions.h"
#include "analyzer/polyhedral/Counts.h"

namespace offload::residency {

namespace {

/// No table of more places than this is taken to be smaller than a size that is not bound.
constexpr int64_t MostPlaces = 1 << 16;

/// How many values \p Value can take at most, by its types and remainders; 0 if that is many.
int64_t countValues(const Expr &Value, LoopMask Varying, const Bindings &Sizes) {
  if (!(Value.loops() & Varying))
    return 1;
  if (Value.is(ExprKind::Mod))
    return Sizes.apply(Value.operand(1)).smallConstant().value_or(0);
  if (const SymbolRef &Head = Value.symbol())
    return Head->Limits && Head->Limits->Least > -MostPlaces && Head->Limits->Most < MostPlaces
               ? Head->Limits->Most - Head->Limits->Least + 1
               : 0;
  // A function of one varying part takes no more values than that part.
  int64_t Count = 1;
  auto Include = [&](const Expr &Part) {
    const int64_t Own = countValues(Part, Varying, Sizes);
    Count = Own <= MostPlaces && Count * Own <= MostPlaces ? Count * Own : 0;
  };
  if (!Value.is(ExprKind::Sum))
    llvm::for_each(Value.operands(), Include);
  else
    for (const Term &Summand : Value.terms())
      llvm::for_each(Summand.Factors, Include);
  return Count;
}

class CollisionFinder {
public:
  CollisionFinder(polyhedral::Context &Ctx, const ThreadNest &Nest) : Ctx(Ctx), Nest(Nest) {}

  /// \p Inside is the path from the body of the nest's outermost loop to an update.
  std::optional<Collision> judge(ir::Path Inside) const {
    const auto &Touch = *Inside.back()->as<ir::Access>();
    const int64_t Places = placesOf(Touch);
    if (Places <= 0)
      return std::nullopt;
    // The trips of one thread's own loop do not meet each other.
    const size_t Shared =
        Inside
            .take_until([&](const ir::Node *Node) {
              return Node->as<ir::Loop>() && !llvm::is_contained(Nest.Loops, Node->as<ir::Loop>());
            })
            .size();
    const bool Crowded =
        Touch.At.Target->AddressSpace == ir::Space::Group
            ? crowdsGroup(Inside, Places)
            : exceeds(Inside, Places) &&
                  (Shared == Inside.size() || exceeds(Inside.take_front(Shared + 1), Places));
    return Crowded ? std::optional(Collision{Inside.back(), Places}) : std::nullopt;
  }

private:
  int64_t numberOf(const Expr &Value) const {
    return Ctx.sizes().apply(Value).smallConstant().value_or(0);
  }

  int64_t placesOf(const ir::Access &Touch) const {
    const ir::Object &Target = *Touch.At.Target;
    const int64_t Named =
        countValues(Touch.At.Offset, loopsFrom(Nest.Loops.front()->Depth), Ctx.sizes());
    const int64_t Held =
        Target.Bytes ? numberOf(*Target.Bytes) / std::max<int64_t>(numberOf(Touch.Bytes), 1) : 0;
    return Named > 0 && Held > 0 ? std::min(Named, Held) : std::max(Named, Held);
  }

  /// Whether the node at the end of \p Inside certainly runs more than \p Times in one launch.
  bool exceeds(ir::Path Inside, int64_t Times) const {
    std::vector<const ir::Node *> Path = Nest.Path;
    llvm::append_range(Path, Inside);
    const Quantity Count = polyhedral::countExecutions(Ctx, Path, Nest.Path.size() - 1);
    if (Count.Exactness != Bound::Exact)
      return false;
    if (Count.Value)
      return *Count.Value > Times;
    const Expr Large = Ctx.sizes().apply(leadingPiece(Count.Formula, Ctx.sizes()));
    return Times <= MostPlaces && signAtLargeSizes(Large - Times) == 1;
  }

  /// All threads of a group must get there. As many threads as elements could each have their own,
  /// but a pixel or a remainder is no permutation.
  bool crowdsGroup(ir::Path Inside, int64_t Places) const {
    Expr Size = 1;
    for (const ir::Loop *Along : Nest.Loops)
      Size *= Along->GroupSize.value_or(1);
    const bool PicksThreads = llvm::any_of(Inside, [](const ir::Node *Node) {
      bool Picks = false;
      if (const auto *Choice = Node->as<ir::Branch>())
        for (const Expr &Part : conjuncts(Choice->Condition))
          Picks |= !Part.is(ExprKind::NonNegative) ||
                   llvm::any_of(Part.operand(0).terms(), [](const Term &Summand) {
                     return llvm::any_of(Summand.Factors, [](const Expr &Factor) {
                       return Factor.is(ExprKind::Mod);
                     });
                   });
      return Picks;
    });
    const auto &Touch = *Inside.back()->as<ir::Access>();
    const bool IsKey =
        countValues(Touch.At.Offset, loopsFrom(Nest.Loops.front()->Depth), Ctx.sizes()) == Places;
    return !PicksThreads && numberOf(Size) + IsKey > Places && exceeds(Inside, numberOf(Size));
  }

  polyhedral::Context &Ctx;
  const ThreadNest &Nest;
};

} // namespace

std::vector<Collision> findCollisions(polyhedral::Context &Ctx, const ThreadNest &Nest) {
  std::vector<Collision> Found;
  ir::walk(Nest.Loops.front()->Body, [&](ir::Path Inside) {
    const auto *Touch = Inside.back()->as<ir::Access>();
    if (Touch && Touch->Write && Touch->Update != ir::Op::None && !Touch->Atomic &&
        Touch->At.Row.empty() && Nest.isShared(*Touch) && Nest.isPickedByData(Touch->At.Offset))
      if (const auto One = CollisionFinder(Ctx, Nest).judge(Inside))
        Found.push_back(*One);
    return true;
  });
  return Found;
}

} // namespace offload::residency
