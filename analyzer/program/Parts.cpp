#include "analyzer/program/Parts.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"

namespace offload::program {

std::vector<Part> splitIntoParts(const Program &Linked) {
  const auto UnitOf = [&](const Definition *Function) -> unsigned {
    return Function->In - Linked.units().data();
  };
  // A global's first value may be a pointer to a function, so to name it is to use its initialiser.
  llvm::DenseMap<const Definition *, std::vector<const Definition *>> Readers;
  llvm::SetVector<const Definition *> LeadToRegions;
  for (const Definition &Each : Linked.functions()) {
    for (const Variable *Named : Each.Globals)
      if (const Definition *Setter = Linked.initialiser(*Named))
        Readers[Setter].push_back(&Each);
    if (Each.ReachesRegions)
      LeadToRegions.insert(&Each);
  }

  llvm::IntEqClasses Together(Linked.units().size());
  std::map<std::pair<llvm::StringRef, unsigned>, unsigned> FirstWithText;
  for (size_t Next = 0; Next < LeadToRegions.size(); ++Next) {
    const Definition *Each = LeadToRegions[Next];
    for (const Definition *User :
         llvm::concat<const Definition *const>(Each->Callers, Readers[Each])) {
      Together.join(UnitOf(User), UnitOf(Each));
      LeadToRegions.insert(User);
    }
    // A region in a header is reported once, whichever files have a copy of it.
    if (const Location &Where = Each->Code->Where; !Each->Code->InLibrary)
      Together.join(
          FirstWithText.try_emplace({Where.File, Where.Begin}, UnitOf(Each)).first->second,
          UnitOf(Each));
  }
  Together.compress();

  std::vector<Part> Parts(Together.getNumClasses());
  for (const Definition &Each : Linked.functions())
    Parts[Together[UnitOf(&Each)]].push_back(&Each);
  return Parts;
}

} // namespace offload::program
