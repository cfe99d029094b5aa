#include "analyzer/driver/parts/Forest.h"

#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Records.h"
#include "analyzer/ir/Build.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::driver {

using program::Definition;

/// A lambda's regions are reported with its maker, unless that never runs it.
static std::vector<const Definition *> lambdasNeverRun(llvm::ArrayRef<const Definition *> All,
                                                       llvm::ArrayRef<Forest::Member *> Others) {
  llvm::StringSet<> Met;
  for (const Forest::Member *Other : Others) {
    Met.insert_range(Other->Seen.InsideKernels);
    Met.insert_range(Other->Seen.OwnRegions);
  }
  std::vector<const Definition *> Lambdas;
  for (const Definition *Definition : All) {
    if (Definition->Code->Maker.empty() || Definition->HasCallers)
      continue;
    bool Has = false, Ran = false;
    ir::forEachStmt(Definition->Code->Body, [&](const ir::Stmt &Part) {
      Has |= Part.Mark != nullptr;
      Ran |= Part.Mark && Met.contains(nameOf(*Part.Mark));
    });
    if (Has && !Ran)
      Lambdas.push_back(Definition);
  }
  return Lambdas;
}

Forest::Forest(const program::Program &Linked, llvm::ArrayRef<const Definition *> All,
               const Selection &Chosen, const Settings &Config, Memo &Kept, Crashes &Faults)
    : Linked(Linked), Config(Config), Kept(Kept), Faults(Faults), Chosen(Chosen) {
  add(llvm::filter_to_vector(All,
                             [&](auto *Definition) { return Chosen.Needed.contains(Definition); }));
  add(lambdasNeverRun(All, Outlined));
}

void Forest::add(llvm::ArrayRef<const Definition *> Functions) {
  std::vector<Member *> Added;
  for (const Definition *Function : Functions) {
    Added.push_back(&Storage.emplace_back(*Function));
    if (Chosen.Needed.contains(Function) && !isRoot(*Function))
      Callees[Function] = Added.back();
  }
  std::vector<std::optional<Outline>> Seen(Added.size());
  forEachInParallel(Added.size(), Config.Jobs, [&](size_t Index) {
    Seen[Index] = Kept.find<Outline>(*Functions[Index], "outline");
  });

  // A new tree of main asks for most others, one after another, so they are made beside it.
  const auto All = llvm::seq(Added.size());
  const bool MainIsNew =
      llvm::any_of(All, [&](size_t Index) { return !Seen[Index] && Functions[Index]->isMain(); }) &&
      std::ranges::count_if(Functions, &Definition::isMain) == 1;
  auto Wanted =
      llvm::filter_to_vector(All, [&](size_t Index) { return MainIsNew || !Seen[Index]; });
  // The largest start first, so that none is left to run alone at the end.
  std::ranges::stable_sort(Wanted, std::greater(),
                           [&](size_t Index) { return Functions[Index]->InlinedSize; });
  forEachInParallel(Wanted.size(), Config.Jobs, [&](size_t Next) {
    const size_t Index = Wanted[Next];
    if (const evaluate::Evaluation &Done = evaluationOf(*Added[Index]); Done.Tree && !Seen[Index])
      Kept.keep(*Functions[Index], "outline", Seen[Index].emplace(outlineOf(Done)));
  });

  for (auto [Member, Found] : llvm::zip(Added, Seen))
    if (Found) {
      Member->Seen = std::move(*Found);
      Outlined.push_back(Member);
    }
}

const evaluate::Interface *Forest::interfaceOf(const Definition &Callee) {
  Member *Known = Callees.lookup(&Callee);
  return Known && evaluationOf(*Known).Tree ? &Known->Done.Takes : nullptr;
}

evaluate::Evaluation &Forest::evaluationOf(Member &Member) {
  // Only a root waits for other trees, and no tree for a root's.
  std::call_once(Member.Evaluating, [&] {
    evaluate::Interfaces Takes;
    if (isRoot(Member.Function))
      Takes = [this](const Definition &Callee) { return interfaceOf(Callee); };
    Faults.survives(*Member.Function.Code, [&] {
      Member.Done =
          evaluate::evaluate(Linked, Member.Function, Config.Inputs, Takes, Chosen.Affordable);
    });
  });
  return Member.Done;
}

std::vector<evaluate::Evaluation> evaluateProgram(const program::Program &Linked,
                                                  const Settings &Config, Crashes &Faults) {
  const Selection Chosen(Linked, Config);
  Memo Nothing;
  Forest Trees(Linked, llvm::to_vector(llvm::make_pointer_range(Linked.functions())), Chosen,
               Config, Nothing, Faults);
  std::vector<evaluate::Evaluation> Done;
  for (Forest::Member *Member : Trees.members())
    Done.push_back(std::move(Trees.evaluationOf(*Member)));
  return Done;
}

} // namespace offload::driver
