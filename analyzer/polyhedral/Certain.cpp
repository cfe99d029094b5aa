#include "analyzer/polyhedral/Certain.h"

#include "analyzer/polyhedral/sets/Hull.h"
#include "analyzer/polyhedral/sets/SetNode.h"
#include "analyzer/symbolic/Print.h"

namespace offload::polyhedral {

/// The characters of an end that a person might have written.
constexpr size_t PlainLength = 80;

/// Two sets whose union is \p Bytes, if it was made so.
static std::optional<std::array<ByteSet, 2>> halvesOf(const ByteSet &Bytes) {
  const ByteSet::Node &Root = *Bytes.root();
  if (Root.Kind == SetNodeKind::Union)
    return std::array{Root.Left, Root.Right};
  auto Halves = Root.Kind == SetNodeKind::Over ? halvesOf(Root.Left) : std::nullopt;
  for (size_t Index = 0; Halves && Index < Halves->size(); ++Index) {
    auto Half = std::make_shared<ByteSet::Node>(Root);
    Half->Left = (*Halves)[Index];
    Half->Hash = mixHash(Root.Hash, Half->Left.root()->Hash);
    (*Halves)[Index] = ByteSet(std::move(Half));
  }
  return Halves;
}

static Setting atEverySize(Workspace &Shared, const ByteSet &Bytes) {
  Setting Made = settingOf(Shared, Bytes);
  Made.AtEverySize = true;
  return Made;
}

bool isAlwaysEmpty(Context &Ctx, const ByteSet &Bytes) {
  if (!Bytes.root())
    return true;
  Workspace &Shared = Ctx.workspace();
  bool IsEmpty = false;
  withSolution(Shared, atEverySize(Shared, Bytes), Bytes, [&](Solver &Solve, const Solved &Found) {
    IsEmpty = llvm::all_of(Found.May, [&](const BasicSet &Piece) {
      return Shared.Sizes.apply(Solve.Names.toCondition(Solve.projectOntoSizes(Piece))) == 0;
    });
  });
  return IsEmpty;
}

std::optional<std::vector<GuardedSection>> exactHullOf(Context &Ctx, const ByteSet &Bytes) {
  std::optional<std::vector<GuardedSection>> Hulls;
  if (!Bytes.root())
    return Hulls.emplace();
  Workspace &Shared = Ctx.workspace();
  withSolution(Shared, atEverySize(Shared, Bytes), Bytes, [&](Solver &Solve, const Solved &Found) {
    auto Find = [&](const Set &Points) -> std::optional<std::vector<GuardedSection>> {
      const auto Groups = hullsByOccupancy(Solve, Found.Plan, Points);
      if (!Groups)
        return std::nullopt;
      std::vector<GuardedSection> Parts;
      for (const Hull &Group : *Groups)
        Parts.push_back(
            {Group.Ends, Group.Occupied, llvm::to_vector<0>(Found.Plan.Axes.back().Form.Strides)});
      return Parts;
    };
    auto Possible = Found.Guessed.empty() ? Find(Found.May) : std::nullopt;
    if (Possible && Found.Must) {
      const auto Certain = Find(*Found.Must);
      auto IsCertain = [&](const GuardedSection &Part) {
        return Certain && llvm::any_of(*Certain, [&](const GuardedSection &Sure) {
                 return Sure.Ends.Begin == Part.Ends.Begin && Sure.Ends.End == Part.Ends.End &&
                        Sure.Occupied == Part.Occupied;
               });
      };
      if (!llvm::all_of(*Possible, IsCertain))
        Possible.reset();
    }
    Hulls = std::move(Possible);
  });
  auto IsPlain = [](const GuardedSection &Part) {
    return toString(Part.Ends.End).size() <= PlainLength;
  };
  const auto Halves = Hulls && llvm::all_of(*Hulls, IsPlain) ? std::nullopt : halvesOf(Bytes);
  if (!Halves)
    return Hulls;
  // Sets with different strides may have no good layout in common, and yet each have plain ends.
  auto Apart = exactHullOf(Ctx, Halves->front());
  const auto Others = Apart ? exactHullOf(Ctx, Halves->back()) : std::nullopt;
  if (!Others)
    return Hulls;
  llvm::append_range(*Apart, *Others);
  return Apart;
}

} // namespace offload::polyhedral
