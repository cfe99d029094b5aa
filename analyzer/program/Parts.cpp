#include "analyzer/program/Parts.h"

#include "llvm/ADT/IntEqClasses.h"

namespace offload::program {

std::vector<Part> splitIntoParts(const Program &Linked) {
  const auto UnitOf = [&](const Definition &Function) -> unsigned {
    return Function.In - Linked.units().data();
  };
  llvm::IntEqClasses Together(Linked.units().size());
  std::map<std::pair<llvm::StringRef, unsigned>, unsigned> FirstWithText;
  for (const Definition &Each : Linked.functions()) {
    // A global's first value may be a pointer to a function.
    for (const Variable *Named : Each.Globals)
      if (const Definition *Setter = Linked.initialiser(*Named); Setter && Setter->ReachesRegions)
        Together.join(UnitOf(Each), UnitOf(*Setter));
    if (!Each.ReachesRegions)
      continue;
    for (const Definition *Caller : Each.Callers)
      Together.join(UnitOf(*Caller), UnitOf(Each));
    // A region in a header is reported once, whichever files have a copy of it.
    if (const Location &Where = Each.Code->Where; !Each.Code->InLibrary)
      Together.join(
          FirstWithText.try_emplace({Where.File, Where.Begin}, UnitOf(Each)).first->second,
          UnitOf(Each));
  }
  Together.compress();

  std::vector<Part> Parts(Together.getNumClasses());
  for (const Definition &Each : Linked.functions())
    Parts[Together[UnitOf(Each)]].push_back(&Each);
  return Parts;
}

} // namespace offload::program
