#include "analyzer/report/html/States.h"

#include "llvm/ADT/Sequence.h"

namespace offload::report::html {

using namespace result;

static const Result *findRun(const Variants &Others, const std::string &Size,
                             std::optional<unsigned> Device) {
  const auto Found = llvm::find_if(
      Others.Runs, [&](const Variant &Run) { return Run.Size == Size && Run.Device == Device; });
  return Found == Others.Runs.end() ? nullptr : &Found->Report;
}

States::States(const Result &Asked, const Variants &Others) : Asked(Asked) {
  std::vector<const Result *> Together;
  for (const std::string &Size : Others.Sizes) {
    const Result *Run = Size == Others.AskedSize ? &Asked : findRun(Others, Size, std::nullopt);
    if (Run && Run->Devices.size() == Asked.Devices.size()) {
      Sizes.push_back(Size);
      Together.push_back(Run);
    }
  }
  if (!llvm::is_contained(Together, &Asked)) {
    Sizes = {Others.AskedSize};
    Together = {&Asked};
  }

  for (unsigned Device = 0; Device < std::max<size_t>(Asked.Devices.size(), 1); ++Device)
    if (llvm::all_of(llvm::seq(Sizes.size()), [&](size_t Size) {
          return speaksFor(*Together[Size], Device) || findRun(Others, Sizes[Size], Device);
        }))
      Devices.push_back(Device);

  const size_t First = llvm::find(Together, &Asked) - Together.begin();
  for (const size_t Step : llvm::seq(Sizes.size())) {
    const size_t Size = (First + Step) % Sizes.size();
    for (const size_t Device : Devices) {
      const Result *Own = findRun(Others, Sizes[Size], Device);
      All.emplace_back(Size, Device, *Together[Size],
                       Own ? onDevice(*Own, 0) : onDevice(*Together[Size], Device));
    }
  }
}

} // namespace offload::report::html
