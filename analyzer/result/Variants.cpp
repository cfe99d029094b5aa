#include "analyzer/result/Variants.h"

namespace offload::result {

bool speaksFor(const Result &R, size_t Device) {
  if (Device == 0)
    return true;
  const std::string &Name = R.Devices[Device].Name;
  const auto IsCalled = [](const Function &Call) { return !Call.Estimates.empty(); };
  return R.Findings.empty() && llvm::none_of(R.Regions, std::mem_fn(&Region::Offloaded)) &&
         llvm::none_of(R.Functions, IsCalled) &&
         std::ranges::count(R.Devices, Name, &Machine::Name) == 1 &&
         (R.Plans.empty() || std::ranges::count(R.Plans, Name, &Plan::Device) > 0);
}

/// Of \p Items, whose first \p Devices are one for each device, keeps that of \p Device.
template <typename T> static void keepOne(std::vector<T> &Items, size_t Device, size_t Devices) {
  std::vector<T> Kept;
  for (const auto &[Index, Item] : llvm::enumerate(Items))
    if (Index == Device || Index >= Devices)
      Kept.push_back(std::move(Item));
  Items = std::move(Kept);
}

Result onDevice(const Result &R, size_t Device) {
  Result Own = R;
  Own.Sources.clear();
  const size_t Devices = R.Devices.size();
  if (Devices < 2)
    return Own;
  keepOne(Own.Devices, Device, Devices);
  for (Region &Item : Own.Regions)
    keepOne(Item.Estimates, Device, Devices);
  for (Function &Call : Own.Functions)
    keepOne(Call.Estimates, Device, Devices);
  std::erase_if(Own.Plans, [&](const Plan &Item) { return Item.Device != R.Devices[Device].Name; });
  // Two device files may share a name.
  const auto Repeats = std::ranges::unique(Own.Plans, [](const Plan &Left, const Plan &Right) {
    return Left.Root == Right.Root && Left.Where == Right.Where;
  });
  Own.Plans.erase(Repeats.begin(), Repeats.end());
  return Own;
}

} // namespace offload::result
