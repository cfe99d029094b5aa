#include "analyzer/driver/Trees.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/evaluate/Naming.h"
#include "analyzer/ir/Build.h"
#include "analyzer/ir/Walk.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::driver {

using program::Definition;

bool isRoot(const Definition &Function) {
  return Function.isMain() || (!Function.HasCallers && Function.Code->Maker.empty());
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

/// A lambda's regions are reported with its maker, unless that never runs it.
static std::vector<const Definition *> lambdasNeverRun(llvm::ArrayRef<const Definition *> All,
                                                       llvm::ArrayRef<evaluate::Evaluation> Done) {
  llvm::DenseSet<const ir::RegionMark *> Met;
  for (const evaluate::Evaluation &Each : Done) {
    Met.insert_range(Each.InsideKernels);
    if (Each.Tree && Each.Root->OwnsRegions)
      ir::walk(Each.Tree->Body, [&](ir::Path At) {
        if (const auto *Marked = At.back()->as<ir::Region>();
            Marked && Marked->Mark->Function == Each.Root->Code->Key)
          Met.insert(Marked->Mark);
        return true;
      });
  }
  std::vector<const Definition *> Lambdas;
  for (const Definition &Each : llvm::make_pointee_range(All)) {
    bool Has = false, Ran = false;
    if (!Each.Code->Maker.empty())
      ir::forEachStmt(Each.Code->Body, [&](const ir::Stmt &Part) {
        Has |= Part.Mark != nullptr;
        Ran |= Met.contains(Part.Mark.get());
      });
    if (Has && !Ran && !Each.HasCallers)
      Lambdas.push_back(&Each);
  }
  return Lambdas;
}

Selection::Selection(const program::Program &Linked, const Settings &With)
    : Needed(functionsNeeded(Linked, With)) {
  // An editor asks about one file, and gets the figures of a run on all of them.
  Settings EveryFile = With;
  EveryFile.OnlyFile.clear();
  Affordable = {Linked, With.OnlyFile.empty() ? Needed : functionsNeeded(Linked, EveryFile)};
}

std::vector<evaluate::Evaluation> evaluateFunctions(const program::Program &Linked,
                                                    llvm::ArrayRef<const Definition *> All,
                                                    const Selection &Chosen, const Settings &With,
                                                    Crashes &Faults) {
  auto Functions =
      llvm::filter_to_vector(All, [&](auto *Each) { return Chosen.Needed.contains(Each); });
  std::vector<evaluate::Evaluation> Done;
  evaluate::Interfaces Callees;
  auto Evaluate = [&](bool Roots) {
    Done.resize(Functions.size());
    forEachInParallel(Functions.size(), With.Jobs, [&](size_t Index) {
      if (!Done[Index].Tree && isRoot(*Functions[Index]) == Roots)
        Faults.survives(*Functions[Index]->Code, [&] {
          Done[Index] = evaluate::evaluate(Linked, *Functions[Index], With.Inputs, Callees,
                                           Chosen.Affordable);
        });
    });
  };
  Evaluate(/*Roots=*/false);
  for (const evaluate::Evaluation &Each : Done)
    if (Each.Tree)
      Callees[Each.Root] = &Each.Takes;
  Evaluate(/*Roots=*/true);
  Callees.clear();
  llvm::append_range(Functions, lambdasNeverRun(All, Done));
  Evaluate(/*Roots=*/false);
  llvm::erase_if(Done, [](const evaluate::Evaluation &Each) { return !Each.Tree; });
  return Done;
}

std::vector<evaluate::Evaluation> evaluateProgram(const program::Program &Linked,
                                                  const Settings &With, Crashes &Faults) {
  return evaluateFunctions(Linked, llvm::to_vector(llvm::make_pointer_range(Linked.functions())),
                           {Linked, With}, With, Faults);
}

} // namespace offload::driver
