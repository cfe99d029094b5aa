#include "analyzer/driver/parts/Forest.h"

#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Records.h"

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
    forEachMark(*Definition, [&](const ir::RegionMark &Mark) {
      Has = true;
      Ran |= Met.contains(nameOf(Mark));
    });
    if (Has && !Ran)
      Lambdas.push_back(Definition);
  }
  return Lambdas;
}

Forest::Forest(const program::Program &Linked, llvm::ArrayRef<const Definition *> All,
               const Selection &Chosen, const Settings &Config, Memo &Kept, Crashes &Faults)
    : Linked(Linked), Functions(All), Chosen(Chosen), Config(Config), Kept(Kept), Faults(Faults) {
  std::vector<Member *> Needed = add(llvm::filter_to_vector(
      All, [&](const Definition *Function) { return Chosen.Needed.contains(Function); }));
  if (Chosen.OnlyForecast) {
    const auto Others = std::ranges::stable_partition(
        Needed, [](const Member *Member) { return isRoot(Member->Function); });
    outline(llvm::ArrayRef(Needed).drop_back(Others.size()));
    Needed = neededBesideRoots({Others.begin(), Others.end()});
  }
  outline(Needed);
  outline(add(lambdasNeverRun(All, Outlined)));
}

std::vector<Forest::Member *> Forest::add(llvm::ArrayRef<const Definition *> Added) {
  std::vector<Member *> Members;
  for (const Definition *Function : Added) {
    Members.push_back(&Storage.emplace_back(*Function));
    if (Chosen.Needed.contains(Function) && !isRoot(*Function))
      Callees[Function] = Members.back();
  }
  return Members;
}

/// A function that no root reaches has findings of its own, and a maker shows which lambdas run.
std::vector<Forest::Member *> Forest::neededBesideRoots(std::vector<Member *> Others) const {
  llvm::StringSet<> Reached, Makers;
  for (const Member *Root : Outlined)
    for (const advice::CallSite &Call : Root->Seen.Calls)
      Reached.insert(Call.Callee);
  for (const Definition *Function : Functions)
    if (!Function->Code->Maker.empty())
      forEachMark(*Function, [&](const ir::RegionMark &Mark) { Makers.insert(Mark.Function); });
  llvm::erase_if(Others, [&](const Member *Member) {
    return Reached.contains(Member->Function.Id) && !Makers.contains(Member->Function.Code->Key);
  });
  return Others;
}

void Forest::outline(llvm::ArrayRef<Member *> Added) {
  std::vector<std::optional<Outline>> Seen(Added.size());
  forEachInParallel(Added.size(), Config.Jobs, [&](size_t Index) {
    Seen[Index] = Kept.find<Outline>(Added[Index]->Function, "outline");
  });

  // A new tree of main asks for most others, one after another, so they are made beside it.
  const auto All = llvm::seq(Added.size());
  const auto IsMain = [&](size_t Index) { return Added[Index]->Function.isMain(); };
  const bool MainIsNew = !Chosen.OnlyForecast && llvm::count_if(All, IsMain) == 1 &&
                         !Seen[*llvm::find_if(All, IsMain)];
  auto Wanted =
      llvm::filter_to_vector(All, [&](size_t Index) { return MainIsNew || !Seen[Index]; });
  // The largest start first, so that none is left to run alone at the end.
  std::ranges::stable_sort(Wanted, std::greater(),
                           [&](size_t Index) { return Added[Index]->Function.InlinedSize; });
  forEachInParallel(Wanted.size(), Config.Jobs, [&](size_t Next) {
    const size_t Index = Wanted[Next];
    if (const evaluate::Evaluation &Done = evaluationOf(*Added[Index]); Done.Tree && !Seen[Index])
      Kept.keep(Added[Index]->Function, "outline", Seen[Index].emplace(outlineOf(Done)));
  });

  for (auto [Member, Found] : llvm::zip(Added, Seen))
    if (Found) {
      Member->Seen = std::move(*Found);
      Outlined.push_back(Member);
    }
}

const evaluate::Interface *Forest::interfaceOf(const Definition &Callee) {
  Member *Known = Callees.lookup(&Callee);
  return Known && evaluationOf(*Known).Tree ? &Known->Own.Done.Takes : nullptr;
}

evaluate::Evaluation &Forest::evaluate(const Definition &Function, Member::Tree &Into,
                                       bool WithArguments) {
  // Only a root waits for other trees, and no tree for a root's.
  std::call_once(Into.Evaluating, [&] {
    evaluate::Interfaces Takes;
    if (WithArguments)
      Takes = [this](const Definition &Callee) { return interfaceOf(Callee); };
    Faults.survives(*Function.Code, [&] {
      Into.Done = evaluate::evaluate(Linked, Function, Config.Inputs, Takes, Chosen.Affordable);
    });
  });
  return Into.Done;
}

evaluate::Evaluation &Forest::evaluationOf(Member &Member) {
  const Definition &Function = Member.Function;
  return evaluate(Function, Member.Own, isRoot(Function) && &Function != Chosen.LargeMain);
}

evaluate::Evaluation &Forest::withArgumentsOf(Member &Root) {
  return &Root.Function == Chosen.LargeMain
             ? evaluate(Root.Function, Root.WithArguments, /*WithArguments=*/true)
             : evaluationOf(Root);
}

std::vector<advice::CallSite> Forest::callsOf(Member &Root) {
  using Calls = std::vector<advice::CallSite>;
  if (&Root.Function != Chosen.LargeMain || Chosen.OnlyForecast)
    return Root.Seen.Calls;
  return Kept
      .recall<Calls>(Root.Function, "calls",
                     [&] {
                       const auto &Tree = withArgumentsOf(Root).Tree;
                       return Tree ? std::optional(advice::callSitesOf(*Tree)) : std::nullopt;
                     })
      .value_or(Calls());
}

std::vector<evaluate::Evaluation> evaluateProgram(const program::Program &Linked,
                                                  const Settings &Config, Crashes &Faults) {
  const Selection Chosen(Linked, Config);
  Memo Nothing;
  const auto All = llvm::to_vector(llvm::make_pointer_range(Linked.functions()));
  Forest Trees(Linked, All, Chosen, Config, Nothing, Faults);
  std::vector<evaluate::Evaluation> Done;
  for (Forest::Member *Member : Trees.members())
    Done.push_back(std::move(Trees.evaluationOf(*Member)));
  return Done;
}

} // namespace offload::driver
