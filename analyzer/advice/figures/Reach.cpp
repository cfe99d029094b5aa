#include "analyzer/advice/figures/Reach.h"

#include "analyzer/residency/MappingTable.h"

#include "analyzer/residency/Survey.h"

#include "llvm/ADT/StableHashing.h"

namespace offload::advice {

bool hasAllTrips(const ir::Region &Marked, const Bindings &Sizes) {
  bool All = true;
  ir::walk(Marked.Body, [&](ir::Path At) {
    if (const auto *Loop = At.back()->as<ir::Loop>())
      All = All && sizesIn(Sizes.apply(Loop->End - Loop->Begin)).empty();
    return All;
  });
  return All;
}

static std::vector<std::string> regionsWithTrips(const ir::Call &Called, const Bindings &Sizes) {
  const auto IsOwn = [&](const ir::RegionMark &Mark) {
    return Called.Callee == Mark.Function || Called.Callee.starts_with(Mark.Function + '#');
  };
  llvm::MapVector<const ir::RegionMark *, bool> Always;
  ir::walk(Called.Body, [&](ir::Path At) {
    if (const auto *Marked = At.back()->as<ir::Region>(); Marked && IsOwn(*Marked->Mark)) {
      bool &SoFar = Always.try_emplace(Marked->Mark, true).first->second;
      SoFar = SoFar && hasAllTrips(*Marked, Sizes);
    }
    return true;
  });
  std::vector<std::string> Ids;
  for (const auto &[Mark, HasTrips] : Always)
    if (HasTrips)
      Ids.push_back(Mark->Id);
  return Ids;
}

static CallSite describe(const ir::Call &Called, const Bindings &Sizes) {
  CallSite Site{.Callee = Called.Callee,
                .RegionsWithTrips = regionsWithTrips(Called, Sizes),
                .Overlaps = Called.Overlaps};
  llvm::SmallVector<llvm::stable_hash> Arguments{Called.Overlaps, Called.Targets};
  for (const ir::Call::Argument &Size : Called.Sizes) {
    const Expr Bound = Sizes.apply(Size.Value);
    Arguments.push_back(Bound.hash());
    CallSite::Argument &Given = Site.Sizes.emplace_back(Size.Size.hash());
    if (const std::optional<Integer> Number = Bound.constant())
      Given.Number = {*Number, Size.Origin};
    else
      Given.NeedsSizes = !sizesIn(Bound).empty();
  }
  Site.Identity = llvm::stable_hash_combine(Arguments);
  return Site;
}

std::vector<CallSite> callSitesOf(const ir::EffectTree &Root) {
  residency::NodeSet OnDevice;
  if (usesDevice(Root))
    OnDevice = residency::nodesLeadingTo(Root.Body, [](const ir::Node &Node) {
      const auto *Skipped = Node.as<ir::Opaque>();
      return residency::involvesDevice(Node) || (Skipped && Skipped->HidesDevice);
    });
  std::vector<CallSite> Sites;
  ir::walk(Root.Body, [&](ir::Path At) {
    if (const auto *Called = At.back()->as<ir::Call>())
      Sites.emplace_back(describe(*Called, Root.Sizes)).UsesDevice = OnDevice.contains(At.back());
    return true;
  });
  return Sites;
}

std::vector<size_t> distinctCalls(llvm::ArrayRef<const CallSite *> All) {
  std::set<uint64_t> Seen;
  std::vector<std::pair<double, size_t>> Ranked;
  for (const auto &[Position, Site] : llvm::enumerate(All)) {
    if (!Seen.insert(Site->Identity).second)
      continue;
    double Magnitude = 0;
    for (const CallSite::Argument &Size : Site->Sizes)
      Magnitude += Size.Number ? std::log1p(std::abs(toDouble(Size.Number->Value))) : 0;
    Ranked.emplace_back(-Magnitude, Position);
  }
  llvm::sort(Ranked);
  return {llvm::make_second_range(Ranked).begin(), llvm::make_second_range(Ranked).end()};
}

Root::Root(const ir::EffectTree &Tree) : Tree(Tree), Ctx(Tree, Tree.Sizes) {
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (At.back()->as<ir::Call>())
      Calls.push_back(At.vec());
    else if (residency::isKernel(*At.back()))
      Kernels[At.back()->as<ir::Region>()->Mark].push_back(At.back());
    return true;
  });
}

llvm::MapVector<const ir::RegionMark *, std::vector<NodePath>>
regionsOf(llvm::StringRef Key, const ir::EffectTree &Tree, ir::Path Within) {
  llvm::MapVector<const ir::RegionMark *, std::vector<NodePath>> Found;
  ir::walk(Within.empty() ? Tree.Body : *ir::children(*Within.back()).front(), [&](ir::Path At) {
    if (const auto *Marked = At.back()->as<ir::Region>(); Marked && Marked->Mark->Function == Key)
      llvm::append_range(Found[Marked->Mark].emplace_back(Within.vec()), At);
    return true;
  });
  return Found;
}

const residency::MappingTable &Root::mappings() const {
  const std::scoped_lock Alone(Building);
  if (!Mappings)
    Mappings =
        std::make_shared<residency::MappingTable>(residency::buildMappingTable(Tree, Tree.Sizes));
  return *Mappings;
}

} // namespace offload::advice
