#include "analyzer/advice/figures/Reach.h"

namespace offload::advice {

Bindings Reach::sizes(const ir::EffectTree &Callee) const {
  Bindings All = Callee.Sizes;
  for (const ir::Call::Argument &Each : call().Sizes)
    if (auto Number = From->Tree.Sizes.evaluate(Each.Value); Number && !All.find(Each.Size))
      All.bind(Each.Size, {*Number, Each.Origin});
  return All;
}

void Root::walk(const Targets &For) {
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (At.back()->as<ir::Call>())
      Calls.push_back({this, At.vec()});
    else if (const auto *Marked = At.back()->as<ir::Region>(); Marked && Marked->OnDevice != 0)
      Kernels[Marked->Mark].push_back(At.back());
    return true;
  });
  if (usesDevice(Tree))
    Copies = analyzeTransfers(In, Tree, For);
}

std::vector<const Reach *> distinctReaches(llvm::ArrayRef<const Reach *> All) {
  std::set<std::vector<uint64_t>> Seen;
  std::vector<std::pair<double, const Reach *>> Ranked;
  for (const Reach *Each : All) {
    std::vector<uint64_t> Arguments{Each->call().Overlaps, Each->call().Targets};
    double Magnitude = 0;
    for (const ir::Call::Argument &Size : Each->call().Sizes) {
      const Expr Bound = Each->From->Tree.Sizes.apply(Size.Value);
      Arguments.push_back(Bound.hash());
      Magnitude += std::log1p(std::abs(toDouble(Bound.constant().value_or(Integer(0)))));
    }
    if (Seen.insert(std::move(Arguments)).second)
      Ranked.emplace_back(-Magnitude, Each);
  }
  llvm::stable_sort(Ranked, llvm::less_first());
  return {llvm::make_second_range(Ranked).begin(), llvm::make_second_range(Ranked).end()};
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

} // namespace offload::advice
