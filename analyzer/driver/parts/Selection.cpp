#include "analyzer/driver/parts/Selection.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/evaluate/Naming.h"
#include "analyzer/ir/Build.h"
#include "analyzer/report/Sections.h"

#include "llvm/ADT/SetVector.h"

namespace offload::driver {

using program::Definition;

bool isRoot(const Definition &Function) {
  return Function.isMain() || (!Function.HasCallers && Function.Code->Maker.empty());
}

bool hasUnseenCallers(const Definition &Function) {
  return Function.AddressTaken || Function.Recursive;
}

bool isReported(const ir::Function &Code, const Settings &Config) {
  return (Config.OnlyFile.empty() || Config.OnlyFile == Code.Where.File) &&
         !Config.Excluded.matches(Code.Where.File) &&
         (Config.Functions.empty() || llvm::any_of(Config.Functions, [&](const std::string &Name) {
            return evaluate::namesFunction(Name, Code);
          }));
}

/// An uncalled static function in a header has a copy in each file that includes it.
static void dropUncalledCopies(const program::Program &Linked,
                               llvm::DenseSet<const Definition *> &Needed) {
  std::set<std::tuple<llvm::StringRef, unsigned, llvm::StringRef, uint64_t>> Seen;
  for (const Definition &Function : Linked.functions())
    if (const ir::Function &Code = *Function.Code;
        Function.Callers.empty() && !Function.isMain() &&
        !Seen.emplace(Code.Where.File, Code.Where.Begin, Code.QualifiedName, Function.InlinedSize)
             .second)
      Needed.erase(&Function);
}

/// The reported functions, and the roots that may give them sizes or data.
static llvm::DenseSet<const Definition *> functionsNeeded(const program::Program &Linked,
                                                          const Settings &Config) {
  llvm::SetVector<const Definition *> Reaching;
  for (const Definition &Function : Linked.functions())
    if (Function.ReachesRegions && isReported(*Function.Code, Config))
      Reaching.insert(&Function);
  llvm::DenseSet<const Definition *> Needed(Reaching.begin(), Reaching.end());
  // A plan that starts from a function also puts directives into its callees.
  for (size_t Known = 0; !Config.Functions.empty() && Known < Needed.size();) {
    Known = Needed.size();
    for (const Definition &Function : Linked.functions())
      if (Function.ReachesRegions &&
          llvm::any_of(Function.Callers, [&](auto *Caller) { return Needed.contains(Caller); }))
        Needed.insert(&Function);
  }
  for (size_t Next = 0; Next < Reaching.size(); ++Next) {
    Reaching.insert_range(Reaching[Next]->Callers);
    if (isRoot(*Reaching[Next]))
      Needed.insert(Reaching[Next]);
  }
  for (const Definition &Function : Linked.functions())
    if (Function.Code->InLibrary || Function.Code->IsKernel || !Function.Code->Maker.empty())
      Needed.erase(&Function);
  dropUncalledCopies(Linked, Needed);
  return Needed;
}

void forEachMark(const Definition &Function,
                 llvm::function_ref<void(const ir::RegionMark &)> Visit) {
  ir::forEachStmt(Function.Code->Body, [&](const ir::Stmt &Statement) {
    if (Statement.Mark)
      Visit(*Statement.Mark);
  });
}

/// Whether the functions that \p Config reports have more nests than a small program.
static bool hasManyNests(const program::Program &Linked, const Settings &Config) {
  llvm::DenseSet<std::pair<llvm::StringRef, unsigned>> Nests;
  for (const Definition &Function : Linked.functions())
    if (Nests.size() <= report::SmallProgram && Function.OwnsRegions && !Function.Code->InLibrary &&
        isReported(*Function.Code, Config))
      forEachMark(Function, [&](const ir::RegionMark &Mark) {
        if (Mark.Parent.empty() && !Mark.BlockElement)
          Nests.insert({Mark.Where.File, Mark.Where.Begin});
      });
  return Nests.size() > report::SmallProgram;
}

static const Definition *findLargeMain(const program::Program &Linked) {
  const auto &All = Linked.functions();
  return std::ranges::count_if(All, &Definition::isMain) == 1 && Linked.reachingDevice().empty() &&
                 hasManyNests(Linked, {})
             ? &*std::ranges::find_if(All, &Definition::isMain)
             : nullptr;
}

Selection::Selection(const program::Program &Linked, const Settings &Config)
    : Needed(functionsNeeded(Linked, Config)), LargeMain(findLargeMain(Linked)),
      OnlyForecast(Config.OnlyForecast && LargeMain && Config.Functions.empty() &&
                   hasManyNests(Linked, Config)) {
  // An editor asks about one file, and gets the figures of a run on all of them.
  Settings EveryFile = Config;
  EveryFile.OnlyFile.clear();
  Affordable = {Linked, Config.OnlyFile.empty() ? Needed : functionsNeeded(Linked, EveryFile)};
}

advice::Subject subjectOf(const evaluate::Evaluation &Done, const Settings &Config) {
  const Definition &Function = *Done.Root;
  return {Function.Code, Done.Tree.get(), isRoot(Function), isReported(*Function.Code, Config),
          hasUnseenCallers(Function)};
}

} // namespace offload::driver
