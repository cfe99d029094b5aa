#include "analyzer/program/Parts.h"

#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/SetVector.h"

namespace offload::program {
namespace {

/// What any function's tree may depend on, wherever it comes from.
std::string sharedFacts(const Program &Linked) {
  std::string Facts = Linked.hasMain() ? "main\n" : "";
  for (const ir::Unit &Each : Linked.units()) {
    Facts += Each.UnifiedMemory ? "unified\n" : "";
    for (const ir::ClassTable &Table : Each.Classes)
      for (const auto &[Method, Overrider] : Table.Entries)
        Facts += llvm::join_items(' ', Table.Key, Method, Overrider, "\n");
  }
  for (const Definition *Each : Linked.reachingDevice())
    Facts += Each->AddressTaken || !Each->Callers.empty() ? Each->Id + "\n" : "";
  return Facts;
}

class Splitter {
public:
  explicit Splitter(const Program &Linked)
      : Linked(Linked), Together(Linked.units().size()), Uses(Linked.units().size()),
        Facts(Linked.units().size()) {}

  std::vector<Part> split() {
    followCalls();
    for (const ir::Unit &Each : Linked.units())
      followGlobals(Each);
    Together.compress();

    std::vector<Part> Parts(Together.getNumClasses(), {.Facts = sharedFacts(Linked)});
    std::vector<llvm::SetVector<unsigned>> Reached(Parts.size());
    for (const Definition &Each : Linked.functions()) {
      Part &Own = Parts[Together[indexOf(Each.In)]];
      Own.Functions.push_back(&Each);
      Own.Facts += llvm::formatv("{0} {1} {2}\n", Each.Id, Each.Namesake, Each.HasCallers);
      Reached[Together[indexOf(Each.In)]].insert(indexOf(Each.In));
    }
    for (auto [Each, Units] : llvm::zip(Parts, Reached))
      for (size_t Next = 0; Next < Units.size(); ++Next) { // NOLINT(modernize-loop-convert): grows.
        Units.insert_range(Uses[Units[Next]]);
        Each.RestsOn.push_back(&Linked.units()[Units[Next]]);
        Each.Facts += Facts[Units[Next]];
      }
    return Parts;
  }

private:
  unsigned indexOf(const ir::Unit *Member) const { return Member - Linked.units().data(); }

  void followCalls() {
    std::map<std::pair<llvm::StringRef, unsigned>, unsigned> FirstWithText;
    for (const Definition &Callee : Linked.functions()) {
      const unsigned Home = indexOf(Callee.In);
      for (const Definition *Caller : Callee.Callers) {
        Uses[indexOf(Caller->In)].insert(Home);
        if (Callee.ReachesRegions)
          Together.join(indexOf(Caller->In), Home);
      }
      // A region in a header is reported once, whichever files have a copy of it.
      if (const Location &Where = Callee.Code->Where;
          Callee.ReachesRegions && !Callee.Code->InLibrary)
        Together.join(FirstWithText.try_emplace({Where.File, Where.Begin}, Home).first->second,
                      Home);
    }
  }

  void followGlobals(const ir::Unit &User) {
    for (const ir::Global &Named : User.Globals) {
      const Variable *Known = Linked.global(Named.Key, User);
      if (!Known)
        continue;
      if (Known->Declared->Defined)
        Uses[indexOf(&User)].insert(indexOf(Known->In));
      if (const Definition *Setter = Linked.function(Known->Declared->Initialiser, *Known->In))
        Uses[indexOf(&User)].insert(indexOf(Setter->In));
      std::string &Said = Facts[indexOf(&User)];
      Said += llvm::formatv("{0} {1} {2} {3} {4}:{5}\n", Named.Key, std::min(Known->Writes, 2U),
                            Known->WrittenBeforeMain, Known->Declared->Bytes,
                            Known->Declared->As.Where.File, Known->Declared->As.Where.Begin);
      if (const ir::Stmt *Only = Known->Writes == 1 ? Known->Assignment : nullptr)
        Said +=
            llvm::formatv("{0} {1} {2}:{3}:{4}\n", Only->Operands[1].Number, Only->Operands[1].Text,
                          Only->Where.File, Only->Where.Line, Only->Where.Column);
    }
  }

  const Program &Linked;
  llvm::IntEqClasses Together;
  std::vector<std::set<unsigned>> Uses;
  std::vector<std::string> Facts;
};

} // namespace

std::vector<Part> splitIntoParts(const Program &Linked) { return Splitter(Linked).split(); }

} // namespace offload::program
