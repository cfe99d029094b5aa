#include "analyzer/advice/figures/Survey.h"
#include "analyzer/advice/figures/FunctionSurvey.h"

#include "llvm/Support/BuryPointer.h"

namespace offload::advice {

namespace {

using CallsByCallee = llvm::StringMap<std::vector<const Reach *>>;

/// A function that its callers never reach, as behind a pointer, is a root as well.
std::vector<std::unique_ptr<Root>> walkRoots(llvm::ArrayRef<Subject> Subjects, const Targets &For,
                                             const Runner &Run, CallsByCallee &Calls) {
  std::vector<std::unique_ptr<Root>> Roots(Subjects.size());
  auto Walk = [&](llvm::function_ref<bool(const Subject &)> Wanted) {
    Run.InParallel(Subjects.size(), [&](size_t Index) {
      if (Roots[Index] || !Wanted(Subjects[Index]))
        return;
      Root &Made = *(Roots[Index] = std::make_unique<Root>(*Subjects[Index].Tree));
      Made.Crashed = !Run.Safely(*Subjects[Index].Code, [&] { Made.walk(For); });
    });
  };
  Walk([](const Subject &Each) { return Each.IsRoot; });
  for (const auto &From : Roots)
    for (const Reach &Each : From ? llvm::ArrayRef(From->Calls) : llvm::ArrayRef<Reach>())
      Calls[Each.call().Callee].push_back(&Each);
  Walk([&](const Subject &Each) {
    return !Calls.contains(Each.Tree->Function) && usesDevice(*Each.Tree);
  });
  return Roots;
}

/// A static function in a header has a copy in each file that includes it. The largest is kept.
void dropCopies(std::vector<std::unique_ptr<FunctionSurvey>> &Surveys,
                llvm::ArrayRef<Subject> Subjects) {
  auto Size = [](const FunctionSurvey &Of) {
    Integer Bytes(0);
    for (const result::Region &Each : Of.Regions)
      Bytes += Each.BytesIn.Value.value_or(Integer(0)) + Each.BytesOut.Value.value_or(Integer(0));
    return Bytes;
  };
  std::map<std::tuple<llvm::StringRef, unsigned, llvm::StringRef>,
           std::unique_ptr<FunctionSurvey> *>
      Kept;
  for (auto [Survey, Of] : llvm::zip(Surveys, Subjects)) {
    if (!Survey)
      continue;
    auto [Other, IsNew] = Kept.try_emplace(
        {Of.Code->Where.File, Of.Code->Where.Begin, llvm::StringRef(Of.Code->Key).split('@').first},
        &Survey);
    if (!IsNew)
      (Size(*Survey) > Size(**Other->second) ? *std::exchange(Other->second, &Survey) : Survey)
          .reset();
  }
}

/// Overloads and statics share a name. All but the first get a number after it: "scale#2/0".
void makeIdsUnique(FunctionSurvey &Survey, const Subject &Of) {
  if (Of.Namesake == 1)
    return;
  auto Renumber = [&](std::string &Id) {
    if (!Id.empty())
      Id.insert(Of.Code->QualifiedName.size(), "#" + std::to_string(Of.Namesake));
  };
  for (result::Region &Each : Survey.Regions) {
    Renumber(Each.Id);
    Renumber(Each.Parent);
  }
  for (result::Finding &Each : Survey.Findings)
    Renumber(Each.Region);
}

void addTransferFindings(llvm::ArrayRef<std::unique_ptr<Root>> Roots,
                         llvm::ArrayRef<Subject> Subjects, result::Result &Out) {
  std::vector<const Transfers *> Copies;
  for (const auto &From : Roots)
    if (From && From->Copies)
      Copies.push_back(&*From->Copies);
  llvm::StringMap<const Subject *> ByKey;
  for (const Subject &Each : Subjects)
    ByKey[Each.Tree->Function] = &Each;
  for (result::Finding &Each : mergeFindings(Copies)) {
    const Subject *In = ByKey.lookup(Each.Function);
    if (In && !In->Reported)
      continue;
    Each.Function = In ? In->Code->QualifiedName : "";
    Out.Findings.push_back(std::move(Each));
  }
}

} // namespace

void survey(llvm::ArrayRef<Subject> Subjects,
            const llvm::DenseSet<const ir::RegionMark *> &InsideKernels, const Targets &For,
            const Runner &Run, result::Result &Out) {
  CallsByCallee Calls;
  const auto Roots = walkRoots(Subjects, For, Run, Calls);
  std::vector<std::unique_ptr<FunctionSurvey>> Surveys(Subjects.size());
  Run.InParallel(Subjects.size(), [&](size_t Index) {
    if (!Subjects[Index].Reported)
      return;
    Surveys[Index] = std::make_unique<FunctionSurvey>(
        Subjects[Index], Calls.lookup(Subjects[Index].Tree->Function), Roots[Index].get(), For);
    if (!Run.Safely(*Subjects[Index].Code, [&] { Surveys[Index]->measureAlone(InsideKernels); }))
      llvm::BuryPointer(std::move(Surveys[Index]));
  });
  // A root's context serves one thread.
  for (auto [Each, Of] : llvm::zip(Surveys, Subjects))
    if (Each && !Run.Safely(*Of.Code, [&] { Each->measureInCallers(); }))
      llvm::BuryPointer(std::move(Each));

  dropCopies(Surveys, Subjects);

  for (const auto &[Survey, Of] : llvm::zip(Surveys, Subjects)) {
    if (!Survey)
      continue;
    makeIdsUnique(*Survey, Of);
    llvm::move(Survey->Regions, std::back_inserter(Out.Regions));
    llvm::move(Survey->Findings, std::back_inserter(Out.Findings));
    if (Survey->Whole)
      Out.Functions.push_back(std::move(*Survey->Whole));
  }
  addTransferFindings(Roots, Subjects, Out);
}

} // namespace offload::advice
