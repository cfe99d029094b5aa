#include "analyzer/driver/parts/Plans.h"

#include "analyzer/driver/Threads.h"
#include "analyzer/driver/parts/Figures.h"
#include "analyzer/driver/parts/Records.h"
#include "analyzer/evaluate/trace/Tracer.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Support/xxhash.h"

namespace offload::driver {
namespace {

using Member = Forest::Member;
using Plans = std::vector<result::Plan>;

class Planning {
public:
  Planning(Forest &Trees, const advice::Targets &Machines) : Trees(Trees), Machines(Machines) {
    for (const program::Definition *Function : Trees.Functions)
      if (Trees.Chosen.Needed.contains(Function))
        ByKey[Function->Code->Key].push_back(Function);
  }

  Plans run();

private:
  std::string idOf(const ir::RegionMark &Mark) const;

  std::vector<Member *> programs() const;
  advice::StandalonePlan standalonePlanOf(Member &Program);
  std::vector<Member *> thoseThatRun(const llvm::StringSet<> &Owners) const;
  Plans planTogether(llvm::ArrayRef<Member *> Involved);

  Forest &Trees;
  const advice::Targets &Machines;
  const std::unique_ptr<ir::Tracer> Source =
      evaluate::makeTracer(Trees.Linked, Trees.Config.Inputs);
  llvm::StringMap<std::vector<const program::Definition *>> ByKey;
};

/// Of several definitions with one key, its own is the last that starts before it.
std::string Planning::idOf(const ir::RegionMark &Mark) const {
  const program::Definition *Owner = nullptr;
  for (const program::Definition *Definition : ByKey.lookup(Mark.Function))
    if (const Location &Start = Definition->Code->Where;
        Start.File == Mark.Where.File && Start.Begin <= Mark.Where.Begin &&
        (!Owner || Owner->Code->Where.Begin < Start.Begin))
      Owner = Definition;
  return Owner ? uniqueId(Mark.Id, *Owner) : Mark.Id;
}

std::vector<Member *> Planning::programs() const {
  const bool HasMain =
      llvm::any_of(Trees.members(), [](const Member *Member) { return Member->Function.isMain(); });
  std::vector<Member *> Found;
  llvm::copy_if(Trees.members(), std::back_inserter(Found), [&](const Member *Member) {
    return (HasMain ? Member->Function.isMain() : isRoot(Member->Function)) &&
           !Member->Seen.UsesDevice && isReported(*Member->Function.Code, Trees.Config);
  });
  return Found;
}

advice::StandalonePlan Planning::standalonePlanOf(Member &Program) {
  const auto Price = [&] {
    std::optional<advice::StandalonePlan> Seen;
    Trees.Faults.survives(*Program.Function.Code, [&] {
      Seen = advice::standalonePlanOf(Trees.subjectOf(Program), *Source, Machines,
                                      std::bind_front(&Planning::idOf, this));
    });
    return Seen;
  };
  return Trees.Kept.recall<advice::StandalonePlan>(Program.Function, "prospect", Price)
      .value_or(advice::StandalonePlan());
}

/// With the other instantiations and copies of each, since one directive would serve them all, and
/// the roots that pass one of them arrays that overlap.
std::vector<Member *> Planning::thoseThatRun(const llvm::StringSet<> &Owners) const {
  const auto PlaceOf = [](const Member *Member) {
    return std::pair(Member->Function.Code->Where.File, Member->Function.Code->Where.Begin);
  };
  llvm::DenseSet<std::pair<llvm::StringRef, unsigned>> Places;
  llvm::StringSet<> Ids;
  for (const Member *Member : Trees.members())
    if (llvm::any_of(Member->Seen.Owners,
                     [&](llvm::StringRef Key) { return Owners.contains(Key); })) {
      Places.insert(PlaceOf(Member));
      Ids.insert(Member->Function.Id);
    }
  const auto Overlaps = [&](const advice::CallSite &Call) {
    return Call.Overlaps && Ids.contains(Call.Callee);
  };
  std::vector<Member *> Found;
  llvm::copy_if(Trees.members(), std::back_inserter(Found), [&](const Member *Member) {
    return Places.contains(PlaceOf(Member)) || llvm::any_of(Member->Seen.Calls, Overlaps);
  });
  return Found;
}

Plans Planning::planTogether(llvm::ArrayRef<Member *> Involved) {
  std::string Question = "plans";
  // A proof reads every caller, and all that a file's text lets a directive name.
  llvm::DenseSet<const ir::Unit *> Files;
  for (const program::Definition *Function : Trees.Functions) {
    Question += Trees.Kept.fingerprintOf(*Function);
    if (Files.insert(Function->Owner).second)
      Question += std::to_string(llvm::xxh3_64bits(Function->Owner->Syntax));
  }
  const auto IsMain = [](const Member *Member) { return Member->Function.isMain(); };
  const program::Definition &About = (*std::ranges::max_element(Involved, {}, IsMain))->Function;
  const auto Search = [&] {
    std::vector<advice::Subject> Subjects(Involved.size());
    forEachInParallel(Involved.size(), Trees.Config.Jobs,
                      [&](size_t Index) { Subjects[Index] = Trees.subjectOf(*Involved[Index]); });
    Plans Made;
    if (Trees.Faults.survives(*About.Code, [&] {
          Made = advice::planPrograms(Subjects, *Source, Machines,
                                      {.FromReported = !Trees.Config.Functions.empty()},
                                      std::bind_front(&Planning::idOf, this));
        }))
      Trees.Kept.keep(About, Question, Made);
    return Made;
  };
  std::optional<Plans> Known = Trees.Kept.find<Plans>(About, Question);
  return Known ? std::move(*Known) : Search();
}

Plans Planning::run() {
  const std::vector<Member *> Programs = programs();
  if (Trees.Config.Functions.empty() && Programs.size() == 1 && Programs.front()->Function.isMain())
    return planTogether(Programs);
  if (!Trees.Config.Functions.empty() || Programs.size() == 1)
    return planTogether(Trees.members());

  std::vector<advice::StandalonePlan> Prospects(Programs.size());
  forEachInParallel(Programs.size(), Trees.Config.Jobs,
                    [&](size_t Index) { Prospects[Index] = standalonePlanOf(*Programs[Index]); });
  llvm::StringSet<> Owners;
  if (std::ranges::any_of(Prospects, &advice::StandalonePlan::Gains))
    for (const advice::StandalonePlan &Prospect : Prospects)
      Owners.insert_range(Prospect.Owners);
  const std::vector<Member *> Involved = thoseThatRun(Owners);

  Plans All = Involved.empty() ? Plans() : planTogether(Involved);
  const llvm::DenseSet<Member *> Planned(Involved.begin(), Involved.end());
  for (auto [Program, Alone] : llvm::zip(Programs, Prospects))
    if (!Planned.contains(Program))
      llvm::move(Alone.WithoutMoves, std::back_inserter(All));
  return All;
}

} // namespace

Plans makePlans(Forest &Trees, const advice::Targets &Machines) {
  return Trees.members().empty() ? Plans() : Planning(Trees, Machines).run();
}

} // namespace offload::driver
