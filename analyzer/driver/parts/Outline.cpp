#include "analyzer/driver/parts/Outline.h"

#include "analyzer/advice/figures/MissingSizes.h"
#include "analyzer/driver/parts/Selection.h"

namespace offload::driver {

std::string nameOf(const ir::RegionMark &Mark) {
  return ownerPrefix(Mark.Function) + Mark.Id + '\n' + Mark.Where.File.str();
}

std::string nameOf(const evaluate::Param &Given) { return Given.Function + ":" + Given.Name; }

static std::vector<std::string> sorted(const auto &Names) {
  const std::set<std::string> Distinct(Names.begin(), Names.end());
  return {Distinct.begin(), Distinct.end()};
}

Outline outlineOf(const evaluate::Evaluation &Done) {
  llvm::DenseSet<const ir::RegionMark *> All, Own;
  ir::walk(Done.Tree->Body, [&](ir::Path At) {
    if (const auto *Marked = At.back()->as<ir::Region>();
        Marked && All.insert(Marked->Mark).second && Marked->Mark->Function == Done.Root->Code->Key)
      Own.insert(Marked->Mark);
    return true;
  });
  const auto Name = [](const auto *Param) { return nameOf(*Param); };
  return {.UsesDevice = advice::usesDevice(*Done.Tree),
          .HasThreads = advice::hasThreads(*Done.Tree),
          .Calls = isRoot(*Done.Root) ? advice::callSitesOf(*Done.Tree)
                                      : std::vector<advice::CallSite>(),
          .MissingSizes = isRoot(*Done.Root) ? advice::missingSizesOf(*Done.Tree)
                                             : std::vector<result::MissingSize>(),
          .Warnings = Done.Warnings,
          .Owners =
              sorted(llvm::map_range(All, [](auto *RegionMark) { return RegionMark->Function; })),
          .OwnRegions = sorted(llvm::map_range(Own, Name)),
          .InsideKernels = sorted(llvm::map_range(Done.InsideKernels, Name)),
          .UsedParams = sorted(llvm::map_range(Done.UsedParams, Name))};
}

} // namespace offload::driver
