#include "analyzer/program/Parts.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"

namespace offload::program {

std::vector<Part> splitIntoParts(const Program &Linked) {
  const auto UnitOf = [&](const Definition *Function) -> unsigned {
    return Function->Owner - Linked.units().data();
  };
  // A global's first value may be a pointer to a function, so to name it is to use its initialiser.
  llvm::DenseMap<const Definition *, std::vector<const Definition *>> Readers;
  llvm::SetVector<const Definition *> LeadToRegions;
  for (const Definition &Function : Linked.functions()) {
    for (const Variable *Named : Function.Globals)
      if (const Definition *Setter = Linked.initialiser(*Named))
        Readers[Setter].push_back(&Function);
    if (Function.ReachesRegions)
      LeadToRegions.insert(&Function);
  }

  llvm::IntEqClasses Together(Linked.units().size());
  std::map<std::pair<llvm::StringRef, unsigned>, unsigned> FirstWithText;
  for (size_t Next = 0; Next < LeadToRegions.size(); ++Next) {
    const Definition *Def = LeadToRegions[Next];
    for (const Definition *User :
         llvm::concat<const Definition *const>(Def->Callers, Readers[Def])) {
      Together.join(UnitOf(User), UnitOf(Def));
      LeadToRegions.insert(User);
    }
    // A region in a header is reported once, whichever files have a copy of it.
    if (const Location &Where = Def->Code->Where; !Def->Code->InLibrary)
      Together.join(FirstWithText.try_emplace({Where.File, Where.Begin}, UnitOf(Def)).first->second,
                    UnitOf(Def));
  }
  Together.compress();

  std::vector<Part> Parts(Together.getNumClasses());
  for (const Definition &Function : Linked.functions())
    Parts[Together[UnitOf(&Function)]].push_back(&Function);
  return Parts;
}

} // namespace offload::program
