#include "analyzer/driver/parts/Selection.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/evaluate/Naming.h"

#include "llvm/ADT/SetVector.h"

namespace offload::driver {

using program::Definition;

bool isRoot(const Definition &Function) {
  return Function.isMain() || (!Function.HasCallers && Function.Code->Maker.empty());
}

bool hasUnseenCallers(const Definition &Function) {
  return Function.AddressTaken || Function.Recursive;
}

bool isReported(const ir::Function &Code, const Settings &With) {
  return (With.OnlyFile.empty() || With.OnlyFile == Code.Where.File) &&
         !With.Excluded.matches(Code.Where.File) &&
         (With.Functions.empty() || llvm::any_of(With.Functions, [&](const std::string &Name) {
            return evaluate::namesFunction(Name, Code);
          }));
}

/// An uncalled static function in a header has a copy in each file that includes it.
static void dropUncalledCopies(const program::Program &Linked,
                               llvm::DenseSet<const Definition *> &Needed) {
  std::set<std::tuple<llvm::StringRef, unsigned, llvm::StringRef, uint64_t>> Seen;
  for (const Definition &Each : Linked.functions())
    if (const ir::Function &Code = *Each.Code;
        Each.Callers.empty() && !Each.isMain() &&
        !Seen.emplace(Code.Where.File, Code.Where.Begin, Code.QualifiedName, Each.InlinedSize)
             .second)
      Needed.erase(&Each);
}

/// The reported functions, and the roots that may give them sizes or data.
static llvm::DenseSet<const Definition *> functionsNeeded(const program::Program &Linked,
                                                          const Settings &With) {
  llvm::SetVector<const Definition *> Reaching;
  for (const Definition &Each : Linked.functions())
    if (Each.ReachesRegions && isReported(*Each.Code, With))
      Reaching.insert(&Each);
  llvm::DenseSet<const Definition *> Needed(Reaching.begin(), Reaching.end());
  // A plan that starts from a function also puts directives into its callees.
  for (size_t Known = 0; !With.Functions.empty() && Known < Needed.size();) {
    Known = Needed.size();
    for (const Definition &Each : Linked.functions())
      if (Each.ReachesRegions &&
          llvm::any_of(Each.Callers, [&](auto *Caller) { return Needed.contains(Caller); }))
        Needed.insert(&Each);
  }
  for (size_t Next = 0; Next < Reaching.size(); ++Next) {
    Reaching.insert_range(Reaching[Next]->Callers);
    if (isRoot(*Reaching[Next]))
      Needed.insert(Reaching[Next]);
  }
  for (const Definition &Each : Linked.functions())
    if (Each.Code->InLibrary || Each.Code->IsKernel || !Each.Code->Maker.empty())
      Needed.erase(&Each);
  dropUncalledCopies(Linked, Needed);
  return Needed;
}

Selection::Selection(const program::Program &Linked, const Settings &With)
    : Needed(functionsNeeded(Linked, With)) {
  // An editor asks about one file, and gets the figures of a run on all of them.
  Settings EveryFile = With;
  EveryFile.OnlyFile.clear();
  Affordable = {Linked, With.OnlyFile.empty() ? Needed : functionsNeeded(Linked, EveryFile)};
}

advice::Subject subjectOf(const evaluate::Evaluation &Done, const Settings &With) {
  const Definition &Function = *Done.Root;
  return {Function.Code, Done.Tree.get(), isRoot(Function), isReported(*Function.Code, With),
          hasUnseenCallers(Function)};
}

advice::Runner runnerFor(const Settings &With, Crashes &Faults) {
  return {[&](size_t Count, auto Job) { forEachInParallel(Count, With.Jobs, Job); },
          [&](const ir::Function &Code, auto Job) { return Faults.survives(Code, Job); }};
}

} // namespace offload::driver
