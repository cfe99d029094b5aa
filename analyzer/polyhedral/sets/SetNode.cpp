#include "analyzer/polyhedral/sets/SetNode.h"
#include "analyzer/polyhedral/nest/Imprecision.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::polyhedral {
namespace {

using Node = ByteSet::Node;
using Kind = SetNodeKind;

uint64_t hashOf(const ByteSet &Set) { return Set.root() ? Set.root()->Hash : 0; }

ByteSet make(Node Made) {
  Made.Hash = static_cast<uint64_t>(Made.Kind);
  for (const uint64_t Part :
       {hashOf(Made.Left), hashOf(Made.Right), Made.Counter.hash(), Made.MayBeLeft.hash(),
        Made.MayBeRight.hash(), uint64_t{Made.Reason.Where.Begin}})
    Made.Hash = mixHash(Made.Hash, Part);
  return ByteSet(std::make_shared<const Node>(std::move(Made)));
}

/// The same set for the counter \p Earlier, whose range stands at \p Depth.
ByteSet onEarlierTrip(const ByteSet &Trip, const Range &Loop, const Range &Earlier,
                      unsigned Depth) {
  if (!Trip.root())
    return Trip;
  Node Moved = *Trip.root();
  if (Moved.Kind == Kind::Leaf) {
    auto At = std::make_shared<Site>(*Moved.At);
    At->Points.substitute(Loop.Counter, Earlier.Counter);
    At->Points.Ranges.insert(At->Points.Ranges.begin() + Depth + 1, Earlier);
    return leaf(std::move(At), Moved.Free + 1);
  }
  Moved.Left = onEarlierTrip(Moved.Left, Loop, Earlier, Depth);
  Moved.Right = onEarlierTrip(Moved.Right, Loop, Earlier, Depth);
  Moved.MayBeLeft = substitute(Moved.MayBeLeft, Loop.Counter, Earlier.Counter);
  Moved.MayBeRight = substitute(Moved.MayBeRight, Loop.Counter, Earlier.Counter);
  return make(std::move(Moved));
}

void visitLeaves(const Node *Next, bool OnlyAdding, llvm::function_ref<void(const Node &)> Visit,
                 llvm::SmallDenseSet<uint64_t, 16> &Seen) {
  if (!Next || !Seen.insert(Next->Hash).second)
    return;
  if (Next->Kind == Kind::Leaf)
    return Visit(*Next);
  visitLeaves(Next->Left.root(), OnlyAdding, Visit, Seen);
  if (!OnlyAdding || Next->Kind != Kind::Difference)
    visitLeaves(Next->Right.root(), OnlyAdding, Visit, Seen);
}

} // namespace

Site Site::of(const ir::Pointer &At, const Expr &Bytes, Nest Loops, const Frame *Around,
              const Location &Where) {
  Site Made{At.Target, Where, std::move(Loops), Bytes.smallConstant().value_or(0), Around};
  Made.Points.Values.assign(At.Row.begin(), At.Row.end());
  Made.Points.Values.push_back(At.Offset);
  if (Made.Width > 0)
    return Made;

  constexpr int64_t UsualElement = 8; // Any divisor of the length gives the same bytes.
  const int64_t Declared = At.Target ? At.Target->ElementBytes : 0;
  const Integer Element = contentOf(Bytes, Integer(Declared ? Declared : UsualElement));
  const Expr Index = ownCounter('b');
  Made.Width = asWord(Element);
  Made.Points.Ranges.push_back({Index, 0, exactDiv(Bytes, Element), nullptr, Where});
  Made.Points.Values.back() += Index * Element;
  return Made;
}

ByteSet leaf(std::shared_ptr<const Site> At, unsigned Free) {
  uint64_t Hash = At->Points.hash();
  for (const uint64_t Part :
       {uint64_t{Free}, static_cast<uint64_t>(At->Width), At->varying(),
        At->Around ? At->Around->Hash : 0, At->Target ? uint64_t{At->Target->Id} : 0})
    Hash = mixHash(Hash, Part);
  return ByteSet(
      std::make_shared<const Node>(Node{.At = std::move(At), .Free = Free, .Hash = Hash}));
}

ByteSet eitherSet(const ByteSet &Left, const ByteSet &Right, const Expr &MayBeLeft,
                  const Expr &MayBeRight, const Remark &Reason) {
  if (Left.isSameAs(Right))
    return Left;
  if (!Left.root() || !Right.root())
    return (Left | Right).perhaps(Reason);
  return make({.Kind = Kind::Either,
               .Left = Left,
               .Right = Right,
               .MayBeLeft = MayBeLeft,
               .MayBeRight = MayBeRight,
               .Reason = Reason});
}

/// The loop moves into the leaves where it can, since there it may be joined with inner ones.
ByteSet overTrips(const ByteSet &Trip, const Range &Loop, unsigned Depth, bool DataBounds) {
  const Node *Root = Trip.root();
  if (!Root)
    return Trip;
  auto Over = [&](const ByteSet &Part) { return overTrips(Part, Loop, Depth, DataBounds); };
  if (Root->Kind == Kind::Leaf)
    return leaf(Root->At, Depth);
  if (Root->Kind == Kind::Union)
    return Over(Root->Left) | Over(Root->Right);
  if (Root->Kind == Kind::Perhaps)
    return Over(Root->Left).perhaps(Root->Reason);
  const ByteSet All = make({.Kind = Kind::Over, .Left = Trip, .Counter = Loop.Counter});
  return DataBounds ? All.perhaps(tripsDependOnData(Loop.Where)) : All;
}

ByteSet overEarlierTrips(const ByteSet &Trip, const Range &Loop, unsigned Depth, bool Descending,
                         bool DataBounds) {
  Range Earlier = Loop;
  Earlier.Counter = ownCounter(mixHash(Loop.Counter.hash(), 'e'), Loop.Counter.loops());
  (Descending ? Earlier.Begin : Earlier.End) = Loop.Counter + (Descending ? 1 : 0);
  return overTrips(onEarlierTrip(Trip, Loop, Earlier, Depth), Earlier, Depth + 1, DataBounds);
}

void forEachLeaf(const ByteSet &Set, llvm::function_ref<void(const Node &)> Visit) {
  llvm::SmallDenseSet<uint64_t, 16> Seen;
  visitLeaves(Set.root(), /*OnlyAdding=*/false, Visit, Seen);
}

void forEachAddedLeaf(const ByteSet &Set, llvm::function_ref<void(const Node &)> Visit) {
  llvm::SmallDenseSet<uint64_t, 16> Seen;
  visitLeaves(Set.root(), /*OnlyAdding=*/true, Visit, Seen);
}

ByteSet ByteSet::interval(const ir::Pointer &At, const Expr &Bytes) {
  if (Bytes.constant().value_or(Integer(1)) <= 0)
    return {};
  return leaf(std::make_shared<const Site>(Site::of(At, Bytes, {}, nullptr, {})), 0);
}

ByteSet ByteSet::whole(const ir::Object &Target) {
  if (Target.Bytes && Target.Kind != ir::Object::Storage::Rows)
    return interval({.Target = &Target}, *Target.Bytes);
  return leaf(std::make_shared<const Site>(Site{.Target = &Target, .Where = Target.Declared}), 0);
}

ByteSet ByteSet::possible() const {
  return Root && Root->Kind != Kind::Possible ? make({.Kind = Kind::Possible, .Left = *this})
                                              : *this;
}

ByteSet ByteSet::certain() const {
  if (!Root || Root->Kind == Kind::Perhaps)
    return {};
  return Root->Kind == Kind::Certain ? *this : make({.Kind = Kind::Certain, .Left = *this});
}

ByteSet ByteSet::perhaps(const Remark &Reason) const {
  if (!Root || Root->Kind == Kind::Perhaps)
    return *this;
  return make({.Kind = Kind::Perhaps, .Left = *this, .Reason = Reason});
}

bool ByteSet::isSameAs(const ByteSet &Other) const { return hashOf(*this) == hashOf(Other); }

ByteSet operator|(const ByteSet &Left, const ByteSet &Right) {
  auto Absorbs = [](const ByteSet &Whole, const ByteSet &Part) {
    const Node *Root = Whole.root();
    return !Part.root() || Whole.isSameAs(Part) ||
           (Part.root()->Kind == Kind::Perhaps && Whole.isSameAs(Part.root()->Left)) ||
           (Root && Root->Kind == Kind::Union &&
            (Root->Left.isSameAs(Part) || Root->Right.isSameAs(Part)));
  };
  if (Absorbs(Left, Right))
    return Left;
  return Absorbs(Right, Left) ? Right : make({.Kind = Kind::Union, .Left = Left, .Right = Right});
}

ByteSet operator&(const ByteSet &Left, const ByteSet &Right) {
  if (!Left.root() || !Right.root())
    return {};
  return Left.isSameAs(Right) ? Left
                              : make({.Kind = Kind::Intersection, .Left = Left, .Right = Right});
}

ByteSet operator-(const ByteSet &Left, const ByteSet &Right) {
  if (!Left.root() || !Right.root())
    return Left;
  return make({.Kind = Kind::Difference, .Left = Left, .Right = Right});
}

} // namespace offload::polyhedral
