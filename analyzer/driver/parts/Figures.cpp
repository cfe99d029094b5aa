#include "analyzer/driver/parts/Figures.h"

#include "analyzer/advice/transfers/Operations.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Records.h"
#include "analyzer/ir/Names.h"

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
  bool standsAlone() const { return isRoot(Own.Function) || Calls.empty(); }
  bool isRootOnDevice() const { return Own.Seen.UsesDevice && standsAlone(); }
  /// Files that were not named may call it. The key of any other function holds its file.
  bool isExternal() const { return !llvm::is_contained(definition().Code->Key, '@'); }

  Forest::Member &Own;
  std::vector<CallSite> Sites; ///< The calls that it makes, if it is a root.
  std::vector<Call> Calls;     ///< Those that reach it.
  std::optional<advice::RootFindings> Found;
  std::optional<Survey> Surveyed;
  std::once_flag Walking;
  std::optional<advice::Root> AsRoot;
};

const CallSite &siteOf(const Call &Made) { return Made.From->Sites[Made.Index]; }

struct KeptSurvey {
  std::vector<size_t> Visited; ///< The distinct calls into whose root's tree it looked.
  std::string Callers;         ///< The identity of these calls then.
  Survey Answer;
};
void members(auto &Io, KeptSurvey &It) { Io(It.Visited, It.Callers, It.Answer); }

class Surveys {
public:
  Surveys(Forest &Trees, const advice::Targets &Machines);
  void run(result::Result &Out);

private:
  const advice::Root &rootOf(Function &Fn);
  std::string identityOf(llvm::ArrayRef<Call> Calls) const;
  std::vector<std::string> loopsInsideKernels(const ir::Function &Code) const;
  std::optional<KeptSurvey> surveyAfresh(Function &Fn, llvm::ArrayRef<Call> Distinct,
                                         llvm::ArrayRef<Call> OnDevice);
  void survey(Function &Fn);
  void followData(Function &Fn);
  void dropCopies();
  void addTransferFindings(result::Result &Out);

  Forest &Trees;
  const advice::Targets &Machines;
  std::deque<Function> All;
  llvm::StringMap<Function *> ById;
  std::set<std::string> InsideKernels;
};

Surveys::Surveys(Forest &Trees, const advice::Targets &Machines)
    : Trees(Trees), Machines(Machines) {
  for (Forest::Member *Member : Trees.members()) {
    ById[Member->Function.Id] = &All.emplace_back(*Member);
    All.back().Sites = Trees.callsOf(*Member);
    InsideKernels.insert(Member->Seen.InsideKernels.begin(), Member->Seen.InsideKernels.end());
  }
  for (Function &Caller : All)
    for (const auto &[Index, Site] : llvm::enumerate(Caller.Sites))
      if (Function *Callee = ById.lookup(Site.Callee))
        Callee->Calls.push_back({&Caller, Index});
}

const advice::Root &Surveys::rootOf(Function &Fn) {
  const ir::EffectTree &Tree = *Trees.withArgumentsOf(Fn.Own).Tree;
  std::call_once(Fn.Walking, [&] {
    advice::Root &Made = Fn.AsRoot.emplace(Tree);
    if (Fn.Own.Seen.UsesDevice)
      Trees.Faults.survives(*Fn.definition().Code, [&] {
        Made.Copies =
            advice::analyzeTransfers(Made.Ctx, Tree, Machines, Trees.Config.ForEveryInput);
      });
  });
  return *Fn.AsRoot;
}

void Surveys::followData(Function &Fn) {
  Fn.Found = Trees.Kept.recall<advice::RootFindings>(Fn.definition(), "findings", [&] {
    std::optional<advice::RootFindings> Found(std::in_place);
    if (Fn.Own.Seen.UsesDevice) {
      const auto &Copies = rootOf(Fn).Copies;
      Found = Copies ? std::optional(Copies->Found) : std::nullopt;
    }
    if (Found && Fn.Own.Seen.HasThreads && !Trees.Faults.survives(*Fn.definition().Code, [&] {
          llvm::append_range(Found->Findings,
                             advice::checkThreads(*Trees.evaluationOf(Fn.Own).Tree, Machines));
        }))
      Found.reset();
    return Found;
  });
  if (Fn.Found)
    Fn.Found->IsUnseenCaller = !Fn.standsAlone();
}

std::string Surveys::identityOf(llvm::ArrayRef<Call> Calls) const {
  Packer Identity;
  for (const Call &Call : Calls)
    Identity(Trees.Kept.fingerprintOf(Call.From->definition()), Call.Index);
  return Identity.Bytes;
}

std::vector<std::string> Surveys::loopsInsideKernels(const ir::Function &Code) const {
  const std::string Prefix = ownerPrefix(Code.Maker.empty() ? Code.Key : Code.Maker);
  const auto First = InsideKernels.lower_bound(Prefix);
  return {First, std::find_if(First, InsideKernels.end(),
                              [&](const std::string &Name) { return !Name.starts_with(Prefix); })};
}

std::optional<KeptSurvey> Surveys::surveyAfresh(Function &Fn, llvm::ArrayRef<Call> Distinct,
                                                llvm::ArrayRef<Call> OnDevice) {
  const auto Sizes =
      llvm::to_vector(llvm::make_first_range(Trees.evaluationOf(Fn.Own).Takes.Sizes));
  const auto IsInsideKernel = [&](const ir::RegionMark &Mark) {
    return InsideKernels.contains(nameOf(Mark));
  };
  advice::Usage Used{.Sizes = Sizes,
                     .Own = Fn.isRootOnDevice() ? &rootOf(Fn) : nullptr,
                     .IsInsideKernel = IsInsideKernel};
  std::set<size_t> Visited;
  for (const auto &[Position, Call] : llvm::enumerate(Distinct))
    Used.Calls.push_back({&siteOf(Call),
                          [&, Position, From = Call.From]() -> const advice::Root & {
                            Visited.insert(Position);
                            return rootOf(*From);
                          },
                          Call.Index});
  for (const Call &Call : OnDevice)
    Used.OnDevice.push_back(
        {&siteOf(Call), [&]() -> const advice::Root & { return rootOf(*Call.From); }, Call.Index});

  KeptSurvey Made;
  if (!Trees.Faults.survives(*Fn.definition().Code, [&] {
        Made.Answer = advice::survey(Trees.subjectOf(Fn.Own), Used, Machines);
      }))
    return std::nullopt;
  Made.Visited.assign(Visited.begin(), Visited.end());
  return Made;
}

void Surveys::survey(Function &Fn) {
  const auto Sites = llvm::map_to_vector(Fn.Calls, [](const Call &Call) { return &siteOf(Call); });
  const auto Distinct =
      llvm::map_to_vector(advice::distinctCalls(Sites), [&](size_t At) { return Fn.Calls[At]; });
  const auto OnDevice =
      llvm::filter_to_vector(Fn.Calls, [](const Call &Call) { return siteOf(Call).UsesDevice; });

  Packer Question;
  Question(llvm::StringRef("survey"), identityOf(OnDevice),
           loopsInsideKernels(*Fn.definition().Code));
  for (const Call &Call : Distinct)
    Question(siteOf(Call).Sizes, siteOf(Call).RegionsWithTrips, siteOf(Call).Overlaps);
  const auto IdentityOfVisited = [&](const KeptSurvey &Made) {
    return identityOf(llvm::map_to_vector(Made.Visited, [&](size_t At) { return Distinct[At]; }));
  };

  auto Made = Trees.Kept.find<KeptSurvey>(Fn.definition(), Question.Bytes);
  if (!Made || Made->Callers != IdentityOfVisited(*Made)) {
    Made = surveyAfresh(Fn, Distinct, OnDevice);
    if (!Made)
      return;
    Made->Callers = IdentityOfVisited(*Made);
    Trees.Kept.keep(Fn.definition(), Question.Bytes, *Made);
  }
  Fn.Surveyed = std::move(Made->Answer);
}

/// A static function in a header has a copy in each file that includes it. The largest is kept.
void Surveys::dropCopies() {
  const auto Size = [](const Function *Fn) {
    Integer Bytes(0);
    for (const result::Region &Region : Fn->Surveyed->Regions)
      Bytes +=
          Region.BytesIn.Value.value_or(Integer(0)) + Region.BytesOut.Value.value_or(Integer(0));
    return Bytes;
  };
  std::map<program::Text, Function *> Largest;
  for (Function &Function : All) {
    if (!Function.Surveyed)
      continue;
    auto [Other, IsNew] = Largest.try_emplace(Function.definition().text(), &Function);
    if (!IsNew)
      (Size(&Function) > Size(Other->second) ? std::exchange(Other->second, &Function) : &Function)
          ->Surveyed.reset();
  }
}

void Surveys::addTransferFindings(result::Result &Out) {
  std::vector<advice::RootFindings> ByRoot;
  for (Function &Function : All)
    if (Function.Found)
      ByRoot.push_back(std::move(*Function.Found));
  for (advice::RootFindings &Root : ByRoot)
    llvm::move(Root.Operations, std::back_inserter(Out.Operations));
  advice::mergeOperations(Out.Operations);
  for (result::Finding &Finding : advice::mergeFindings(ByRoot)) {
    const Function *Fn = ById.lookup(Finding.Function);
    if (Fn && !isReported(*Fn->definition().Code, Trees.Config))
      continue;
    Finding.Function = Fn ? Fn->definition().Code->QualifiedName : "";
    Out.Findings.push_back(std::move(Finding));
  }
}

void Surveys::run(result::Result &Out) {
  // The largest start first, so that none is left to run alone at the end.
  auto Order = llvm::to_vector(llvm::make_pointer_range(All));
  std::ranges::stable_sort(Order, std::greater(), [](const Function *Function) {
    return Function->definition().InlinedSize;
  });
  forEachInParallel(Order.size(), Trees.Config.Jobs, [&](size_t Index) {
    Function &Function = *Order[Index];
    const Outline &Seen = Function.Own.Seen;
    if (Function.standsAlone()
            ? Seen.UsesDevice || Seen.HasThreads
            : Trees.Config.ForEveryInput && Seen.UsesDevice && Function.isExternal())
      followData(Function);
    if (!Trees.Chosen.OnlyForecast && isReported(*Function.definition().Code, Trees.Config))
      survey(Function);
  });
  dropCopies();

  for (Function &Function : All) {
    if (!Function.Surveyed)
      continue;
    for (result::Region &Found : Function.Surveyed->Regions) {
      Found.Id = uniqueId(std::move(Found.Id), Function.definition());
      Found.Parent = uniqueId(std::move(Found.Parent), Function.definition());
      Out.Regions.push_back(std::move(Found));
    }
    for (result::Finding &Found : Function.Surveyed->Findings) {
      Found.Region = uniqueId(std::move(Found.Region), Function.definition());
      Out.Findings.push_back(std::move(Found));
    }
    if (Function.Surveyed->Whole)
      Out.Functions.push_back(std::move(*Function.Surveyed->Whole));
  }
  addTransferFindings(Out);
}

} // namespace

std::string uniqueId(std::string Id, const program::Definition &Owner) {
  if (Owner.Namesake > 1 && !Id.empty())
    Id.insert(Owner.Code->QualifiedName.size(), "#" + std::to_string(Owner.Namesake));
  return Id;
}

std::vector<result::Region> listRegions(const program::Program &Linked, const Settings &Config) {
  std::vector<result::Region> Listed;
  for (const program::Definition &Function : Linked.functions()) {
    const program::Definition *Owner = Function.Code->Maker.empty()
                                           ? &Function
                                           : Linked.function(Function.Code->Maker, *Function.Owner);
    if (Owner && Owner->OwnsRegions && !Owner->Code->InLibrary && isReported(*Owner->Code, Config))
      forEachMark(Function, [&](const ir::RegionMark &Mark) {
        Listed.push_back({.Id = uniqueId(Mark.Id, *Owner),
                          .Parent = uniqueId(Mark.Parent, *Owner),
                          .Where = Mark.Where});
        Listed.back().Function = ir::splitInstantiation(Owner->Code->QualifiedName).first;
      });
  }
  return Listed;
}

void addFigures(Forest &Trees, const advice::Targets &Machines, result::Result &Out) {
  Surveys(Trees, Machines).run(Out);
}

} // namespace offload::driver
