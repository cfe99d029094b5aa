#include "analyzer/driver/parts/Figures.h"

#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Records.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::driver {
namespace {

using advice::CallSite;
using advice::Survey;

struct Function;

/// A Call node of a root's tree.
struct Call {
  Function *From = nullptr;
  size_t Index = 0;
};

struct Function {
  explicit Function(Forest::Member &Own) : Own(Own) {}

  const program::Definition &definition() const { return Own.Function; }
  /// One that its callers never reach, as behind a pointer, is a root as well.
  bool isRootOnDevice() const {
    return Own.Seen.UsesDevice && (isRoot(Own.Function) || Calls.empty());
  }

  Forest::Member &Own;
  std::vector<Call> Calls; ///< Those that reach it.
  std::optional<advice::RootFindings> Found;
  std::optional<Survey> Surveyed;
  std::once_flag Walking;
  std::optional<advice::Root> AsRoot;
};

const CallSite &siteOf(const Call &Made) { return Made.From->Own.Seen.Calls[Made.Index]; }

struct KeptSurvey {
  std::vector<size_t> Visited; ///< The distinct calls into whose root's tree it looked.
  std::string Callers;         ///< The identity of these calls then.
  Survey Answer;
};
void members(auto &Io, KeptSurvey &It) { Io(It.Visited, It.Callers, It.Answer); }

class Surveys {
public:
  Surveys(Forest &Trees, const advice::Targets &For);
  void run(result::Result &Out);

private:
  const advice::Root &rootOf(Function &Of);
  std::string identityOf(llvm::ArrayRef<Call> Calls) const;
  std::vector<std::string> loopsInsideKernels(const ir::Function &Code) const;
  std::optional<KeptSurvey> surveyAfresh(Function &Of, llvm::ArrayRef<Call> Distinct,
                                         llvm::ArrayRef<Call> OnDevice);
  void survey(Function &Of);
  void followData(Function &Of);
  void dropCopies();
  void addTransferFindings(result::Result &Out);

  Forest &Trees;
  const advice::Targets &For;
  std::deque<Function> All;
  llvm::StringMap<Function *> ById;
  std::set<std::string> InsideKernels;
};

Surveys::Surveys(Forest &Trees, const advice::Targets &For) : Trees(Trees), For(For) {
  for (Forest::Member *Each : Trees.members()) {
    ById[Each->Function.Id] = &All.emplace_back(*Each);
    InsideKernels.insert(Each->Seen.InsideKernels.begin(), Each->Seen.InsideKernels.end());
  }
  for (Function &Caller : All)
    for (const auto &[Index, Site] : llvm::enumerate(Caller.Own.Seen.Calls))
      if (Function *Callee = ById.lookup(Site.Callee))
        Callee->Calls.push_back({&Caller, Index});
}

const advice::Root &Surveys::rootOf(Function &Of) {
  const ir::EffectTree &Tree = *Trees.evaluationOf(Of.Own).Tree;
  std::call_once(Of.Walking, [&] {
    advice::Root &Made = Of.AsRoot.emplace(Tree);
    if (Of.Own.Seen.UsesDevice)
      Trees.Faults.survives(*Of.definition().Code,
                            [&] { Made.Copies = advice::analyzeTransfers(Made.In, Tree, For); });
  });
  return *Of.AsRoot;
}

void Surveys::followData(Function &Of) {
  Of.Found = Trees.Kept.recall<advice::RootFindings>(Of.definition(), "findings", [&] {
    const auto &Copies = rootOf(Of).Copies;
    return Copies ? std::optional(Copies->Found) : std::nullopt;
  });
}

std::string Surveys::identityOf(llvm::ArrayRef<Call> Calls) const {
  Packer Identity;
  for (const Call &Each : Calls)
    Identity(Trees.Kept.stampOf(Each.From->definition()), Each.Index);
  return Identity.Bytes;
}

std::vector<std::string> Surveys::loopsInsideKernels(const ir::Function &Code) const {
  const std::string Prefix = ownerPrefix(Code.Maker.empty() ? Code.Key : Code.Maker);
  const auto First = InsideKernels.lower_bound(Prefix);
  return {First, std::find_if(First, InsideKernels.end(),
                              [&](const std::string &Name) { return !Name.starts_with(Prefix); })};
}

std::optional<KeptSurvey> Surveys::surveyAfresh(Function &Of, llvm::ArrayRef<Call> Distinct,
                                                llvm::ArrayRef<Call> OnDevice) {
  const auto Sizes =
      llvm::to_vector(llvm::make_first_range(Trees.evaluationOf(Of.Own).Takes.Sizes));
  const auto IsInsideKernel = [&](const ir::RegionMark &Mark) {
    return InsideKernels.contains(nameOf(Mark));
  };
  advice::Usage Used{.Sizes = Sizes,
                     .Own = Of.isRootOnDevice() ? &rootOf(Of) : nullptr,
                     .IsInsideKernel = IsInsideKernel};
  std::set<size_t> Visited;
  for (const auto &[Position, Each] : llvm::enumerate(Distinct))
    Used.Calls.push_back({&siteOf(Each),
                          [&, Position, From = Each.From]() -> const advice::Root & {
                            Visited.insert(Position);
                            return rootOf(*From);
                          },
                          Each.Index});
  for (const Call &Each : OnDevice)
    Used.OnDevice.push_back(
        {&siteOf(Each), [&]() -> const advice::Root & { return rootOf(*Each.From); }, Each.Index});

  KeptSurvey Made;
  if (!Trees.Faults.survives(*Of.definition().Code, [&] {
        Made.Answer = advice::survey(Trees.subjectOf(Of.Own), Used, For);
      }))
    return std::nullopt;
  Made.Visited.assign(Visited.begin(), Visited.end());
  return Made;
}

void Surveys::survey(Function &Of) {
  const auto Sites = llvm::map_to_vector(Of.Calls, [](const Call &Each) { return &siteOf(Each); });
  const auto Distinct =
      llvm::map_to_vector(advice::distinctCalls(Sites), [&](size_t At) { return Of.Calls[At]; });
  const auto OnDevice =
      llvm::filter_to_vector(Of.Calls, [](const Call &Each) { return siteOf(Each).UsesDevice; });

  Packer Question;
  Question(llvm::StringRef("survey"), identityOf(OnDevice),
           loopsInsideKernels(*Of.definition().Code));
  for (const Call &Each : Distinct)
    Question(siteOf(Each).Sizes, siteOf(Each).RegionsWithTrips, siteOf(Each).Overlaps);
  const auto IdentityOfVisited = [&](const KeptSurvey &Made) {
    return identityOf(llvm::map_to_vector(Made.Visited, [&](size_t At) { return Distinct[At]; }));
  };

  auto Made = Trees.Kept.find<KeptSurvey>(Of.definition(), Question.Bytes);
  if (!Made || Made->Callers != IdentityOfVisited(*Made)) {
    Made = surveyAfresh(Of, Distinct, OnDevice);
    if (!Made)
      return;
    Made->Callers = IdentityOfVisited(*Made);
    Trees.Kept.keep(Of.definition(), Question.Bytes, *Made);
  }
  Of.Surveyed = std::move(Made->Answer);
}

/// A static function in a header has a copy in each file that includes it. The largest is kept.
void Surveys::dropCopies() {
  const auto Size = [](const Function *Of) {
    Integer Bytes(0);
    for (const result::Region &Each : Of->Surveyed->Regions)
      Bytes += Each.BytesIn.Value.value_or(Integer(0)) + Each.BytesOut.Value.value_or(Integer(0));
    return Bytes;
  };
  std::map<program::Text, Function *> Largest;
  for (Function &Each : All) {
    if (!Each.Surveyed)
      continue;
    auto [Other, IsNew] = Largest.try_emplace(Each.definition().text(), &Each);
    if (!IsNew)
      (Size(&Each) > Size(Other->second) ? std::exchange(Other->second, &Each) : &Each)
          ->Surveyed.reset();
  }
}

void Surveys::addTransferFindings(result::Result &Out) {
  std::vector<advice::RootFindings> ByRoot;
  for (Function &Each : All)
    if (Each.Found)
      ByRoot.push_back(std::move(*Each.Found));
  for (result::Finding &Each : advice::mergeFindings(ByRoot)) {
    const Function *In = ById.lookup(Each.Function);
    if (In && !isReported(*In->definition().Code, Trees.With))
      continue;
    Each.Function = In ? In->definition().Code->QualifiedName : "";
    Out.Findings.push_back(std::move(Each));
  }
}

void Surveys::run(result::Result &Out) {
  // The largest start first, so that none is left to run alone at the end.
  auto Order = llvm::to_vector(llvm::make_pointer_range(All));
  std::ranges::stable_sort(Order, std::greater(),
                           [](const Function *Each) { return Each->definition().InlinedSize; });
  forEachInParallel(Order.size(), Trees.With.Jobs, [&](size_t Index) {
    Function &Each = *Order[Index];
    if (Each.isRootOnDevice())
      followData(Each);
    if (isReported(*Each.definition().Code, Trees.With))
      survey(Each);
  });
  dropCopies();

  for (Function &Each : All) {
    if (!Each.Surveyed)
      continue;
    for (result::Region &Found : Each.Surveyed->Regions) {
      Found.Id = uniqueId(std::move(Found.Id), Each.definition());
      Found.Parent = uniqueId(std::move(Found.Parent), Each.definition());
      Out.Regions.push_back(std::move(Found));
    }
    for (result::Finding &Found : Each.Surveyed->Findings) {
      Found.Region = uniqueId(std::move(Found.Region), Each.definition());
      Out.Findings.push_back(std::move(Found));
    }
    if (Each.Surveyed->Whole)
      Out.Functions.push_back(std::move(*Each.Surveyed->Whole));
  }
  addTransferFindings(Out);
}

} // namespace

std::string uniqueId(std::string Id, const program::Definition &Owner) {
  if (Owner.Namesake > 1 && !Id.empty())
    Id.insert(Owner.Code->QualifiedName.size(), "#" + std::to_string(Owner.Namesake));
  return Id;
}

void addFigures(Forest &Trees, const advice::Targets &For, result::Result &Out) {
  Surveys(Trees, For).run(Out);
}

} // namespace offload::driver
