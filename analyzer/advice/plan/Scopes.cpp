#include "analyzer/advice/plan/Scopes.h"

#include "analyzer/advice/plan/Sections.h"
#include "analyzer/advice/plan/Updates.h"
#include "analyzer/polyhedral/Footprint.h"

namespace offload::advice::plan {
namespace {

using polyhedral::Answer;
using polyhedral::ByteSet;
using polyhedral::Section;

/// A section that is at least this share of its allocation is written as the whole of it.
constexpr double NearlyWhole = 0.8;

bool isWrittenByRows(const Step &At, const Group &Arrays) {
  bool Found = false;
  forEachNode(At.Nodes, [&](ir::Path Inner) {
    const auto *Element = Inner.back()->as<ir::Access>();
    Found |= Element && Element->Write && llvm::is_contained(Arrays, Element->At.Target) &&
             llvm::popcount(Element->At.Offset.loops()) > 1;
  });
  return Found;
}

/// Places one group of arrays.
class Placer {
public:
  Placer(FunctionSteps &Steps, const Group &Arrays, const Duties &Callees, Notation &Source,
         FunctionLayout &Into, PlacedScopes &Placed)
      : Steps(Steps), Arrays(Arrays), Callees(Callees), Source(Source), Into(Into), Placed(Placed) {
  }

  void place(Run Block);
  /// Keeps the arrays, which this function allocates, on the device from their first kernel on.
  bool handOver();
  /// Adds the updates for \p Stay, or fails and adds nothing.
  std::optional<Upkeep> keepCurrent(const Residence &Stay);

private:
  bool mayHandOver(const Step &At) const;
  bool isBarrier(const Step &At) const;
  const Kernel &kernelAt(const Step &At) const {
    return *llvm::find_if(
        Into.Kernels, [&](const Kernel &Kernel) { return Kernel.Path.back() == At.Nodes.data(); });
  }
  bool travels(const Step &At) const;
  void placeRun(Run Within);
  void placeInside(const Step &At);
  bool tryScope(Run Within, bool Exits = true);
  bool isWorthHoldingForCall(const Step &Call, const DataScope &Scope, const Touch &Does) const;
  std::vector<Section> sectionsFor(Run Within, const Touch &Does, const DataScope &Scope);
  std::vector<DataScope> chooseCopies(Run Within, const Touch &Does, DataScope Scope);
  bool isLiveAfter(Run Within, const Touch &Does) const;
  bool needsOldValues(Run Within, const Touch &Does, bool IsKept, DataScope &Scope);
  bool fail(std::string Why) {
    Failure = std::move(Why);
    return false;
  }
  std::string name() const { return quoted(Arrays.front()->Name); }

  FunctionSteps &Steps;
  const Group &Arrays;
  const Duties &Callees;
  Notation &Source;
  FunctionLayout &Into;
  PlacedScopes &Placed;
  std::string Failure;
};

bool Placer::mayHandOver(const Step &At) const {
  return At.Kind == Step::Kind::Call && !Callees.TakeBack.contains(At.Callees.front()) &&
         touchOf(At, Arrays).Device && !touchOf(At, Arrays).HostRefills &&
         llvm::all_of(Arrays, [&](auto *Target) { return At.Touches.lookup(Target).Born; });
}

/// A function without a body is taken to touch only its arguments and what globals lead to.
bool Placer::isBarrier(const Step &At) const {
  const Touch Does = touchOf(At, Arrays);
  auto IsPublic = [&](const ir::Object *Target) {
    return Target->Kind == ir::Object::Storage::Global ||
           (Target->Escapes &&
            llvm::none_of(Steps.Function.Code->Locals, [&](const ir::Variable &Local) {
              return Local.Where == Target->Declared &&
                     Target->Kind == ir::Object::Storage::Foreign;
            }));
  };
  return Does.Freed || (Does.Born && !mayHandOver(At)) ||
         (At.Unbounded && llvm::any_of(Arrays, IsPublic)) ||
         ((Does.Device || Does.Host) && llvm::any_of(At.Callees, [&](llvm::StringRef Callee) {
            return Callees.of(Callee) == Duty::Itself;
          }));
}

/// Not if each thread of a kernel in \p At has its own.
bool Placer::travels(const Step &At) const {
  if (Arrays.front()->Kind != ir::Object::Storage::Local || !touchOf(At, Arrays).Device)
    return true;
  if (At.Kind == Step::Kind::Kernel)
    return llvm::is_contained(kernelAt(At).Arrays, Arrays.front());
  return llvm::all_of(At.Blocks, [&](Run Inner) {
    return llvm::all_of(Inner, [&](const Step &Op) { return travels(Op); });
  });
}

void Placer::place(Run Block) {
  const Step *First = nullptr, *Last = nullptr;
  auto Close = [&] {
    // What the rest of a call's statement does is in the scope too.
    if (First && Last->Kind == Step::Kind::Call && Last + 1 != Block.end() &&
        Last[1].Kind == Step::Kind::Host &&
        Steps.locate(Last[1], Arrays).First.Line == Last->Where.Last.Line)
      ++Last;
    if (First)
      placeRun({std::exchange(First, nullptr), Last + 1});
  };
  for (const Step &Op : Block) {
    const bool Uses = touchOf(Op, Arrays).Device;
    if (isBarrier(Op) || (Uses && !travels(Op))) {
      Close();
      if (Uses)
        placeInside(Op);
    } else if (Uses) {
      First = First ? First : &Op;
      Last = &Op;
    }
  }
  Close();
}

/// One that it only allocates, for swapping with one that it fills, goes with its last kernel.
bool Placer::handOver() {
  Run Rest = Run(Steps.Body).drop_until([&](auto &At) { return touchOf(At, Arrays).Device; });
  if (Rest.empty())
    for (const Step &Op : Steps.Body)
      if (Op.Kind != Step::Kind::Host)
        Rest = Run(&Op, Run(Steps.Body).end());
  return !Rest.empty() && llvm::none_of(Rest, [&](const Step &At) { return isBarrier(At); }) &&
         tryScope(Rest, /*Exits=*/false);
}

void Placer::placeRun(Run Within) {
  if (tryScope(Within))
    return;
  if (touchOf(Within.front(), Arrays).Born)
    return place(Within.drop_front());
  for (const Step &Op : Within)
    if (touchOf(Op, Arrays).Device && (Within.size() == 1 || !tryScope(Op)))
      placeInside(Op);
}

void Placer::placeInside(const Step &At) {
  for (const std::vector<Step> &Inner : At.Blocks)
    place(Inner);
  if ((At.Kind == Step::Kind::Kernel && travels(At)) ||
      (At.Kind == Step::Kind::Call && !touchOf(At, Arrays).Born && !touchOf(At, Arrays).Freed &&
       Callees.of(At.Callees.front()) == Duty::Callers))
    Placed.Unmapped.push_back({&At, {{At.Where.First, Failure}}});
}

/// The best first. A kernel without clauses finds its data by the pointer, so a scope holds that.
std::vector<Section> Placer::sectionsFor(Run Within, const Touch &Does, const DataScope &Scope) {
  std::vector<Section> Choices;
  if (std::optional<Section> Hull =
          Scope.Enters && Scope.Exits ? Steps.hullOf(Within, Arrays) : std::nullopt) {
    if (!Scope.OnKernel && roughly(Hull->Begin) >= 0)
      Hull->Begin = 0;
    Choices.push_back(Scope.OnKernel ? *Hull : roundToRows(*Hull, Arrays.front()->Strides));
  }
  const std::optional<Expr> Extent = extentOf(*Arrays.front());
  if (!Extent || llvm::any_of(Arrays, [&](auto *Array) { return extentOf(*Array) != Extent; }))
    return Choices;
  const bool WholeIsBest = Choices.empty() || Does.HostInCallee ||
                           (roughly(Choices.front().bytes()) >= NearlyWhole * roughly(*Extent) &&
                            !Choices.front().End.loops());
  Choices.insert(WholeIsBest ? Choices.begin() : Choices.end(), Section{0, *Extent});
  return Choices;
}

/// The footprint of a whole time loop is dear, and seldom needed to tell.
bool Placer::isLiveAfter(Run Within, const Touch &Does) const {
  const Step &Last = *llvm::find_if(llvm::reverse(Within),
                                    [&](const Step &Op) { return touchOf(Op, Arrays).Device; });
  if (Last.Nodes.front().as<ir::Branch>() && Does.Host)
    return true;
  const ir::Object *Target = Arrays.front();
  if (Last.Around.empty()) {
    const Step *End = Run(Steps.Body).end(), *Next = std::find_if(&Last + 1, End, [&](auto &At) {
      return At.Touches.contains(Target) || At.Unbounded;
    });
    if (Next == End)
      return Target->Escapes;
    if (const Touch Then = touchOf(*Next, Arrays);
        Then.Host && !Then.HostWrites && !Then.DeviceWrites)
      return true;
  }
  return llvm::any_of(polyhedral::measureFootprint(Steps.Ctx, Last.path()).Objects,
                      [&](const auto &ObjectFootprint) {
                        return ObjectFootprint.LiveAfter && ObjectFootprint.Target == Target;
                      });
}

/// One scope for each array of the group.
std::vector<DataScope> Placer::chooseCopies(Run Within, const Touch &Does, DataScope Scope) {
  Scope.Changes = Does.DeviceWrites;
  // Where the scope does not exit, the caller may read anything.
  Scope.From =
      !Scope.Exits || (Does.DeviceWrites && (Arrays.size() > 1 || isLiveAfter(Within, Does)));
  const Group Kept =
      Arrays.size() > 1 && Scope.Exits ? Source.usedAfter(Into, Scope, Arrays) : Arrays;
  Scope.From &= !Kept.empty();
  Scope.Part.ByLastName = Scope.From && Kept.size() < Arrays.size();
  std::vector<DataScope> Members(Arrays.size(), Scope);
  for (const auto &[Member, Target] : llvm::zip_equal(Members, Arrays)) {
    Member.Part.Target = Target;
    Member.To = !(Does.DeviceWrites || Does.HostWrites) ||
                needsOldValues(Within, Does, llvm::is_contained(Kept, Target), Member);
    Member.From &= llvm::is_contained(Kept, Target);
  }
  // A caller's names, or a member's, may have been swapped before.
  if (Kept.size() == Arrays.size() && llvm::any_of(Members, std::mem_fn(&DataScope::To)))
    for (DataScope &Member : Members)
      Member.To = true;
  for (DataScope &Member : Members) {
    Member.To &= Scope.Enters;
    Member.From &= Scope.Exits;
  }
  return Members;
}

/// Whether a byte of the section may be read, or copied back, before it is written. A buffer whose
/// name is not \p IsKept only comes back under another name, so after a trip that swaps it.
bool Placer::needsOldValues(Run Within, const Touch &Does, bool IsKept, DataScope &Scope) {
  const ir::Object *Target = Scope.Part.Target;
  const Section &Part = Scope.Part.Bytes;
  ByteSet Unset = ByteSet::interval({Target, {}, Part.Begin}, Part.End - Part.Begin);
  for (const Step &Op : Within) {
    if (!Op.Touches.contains(Target))
      continue;
    const polyhedral::ObjectAccesses &Uses = Steps.accessesOf(Op, Target);
    if (polyhedral::isEmpty(Steps.Ctx, Uses.Exposed & Unset) != Answer::Yes)
      return true;
    Unset = Unset - Uses.Written;
    if (polyhedral::isEmpty(Steps.Ctx, Unset) != Answer::Yes)
      continue;
    // That holds for large sizes. A loop around the kernels may also not run at all.
    const auto *Repeated =
        Op.Kind == Step::Kind::Nest ? Op.Nodes.front().as<ir::Region>() : nullptr;
    const ir::Node *Outer = Repeated ? ir::outermostLoop(*Repeated) : nullptr;
    const Expr Runs = Outer ? less(Outer->as<ir::Loop>()->Begin, Outer->as<ir::Loop>()->End) : 1;
    if (!Scope.From || !IsKept || Runs == 1)
      return false;
    if (Within.size() > 1 || !Scope.Exits || Does.Host || Arrays.size() > 1 || !isNameable(Runs))
      return true;
    Scope.OnlyIf = Runs;
    return false;
  }
  return Scope.From;
}

/// A caller knows that an array is scratch, or that its rows are used in full. For a copy back
/// alone, only a function that no other file can call is made to depend on it.
bool Placer::isWorthHoldingForCall(const Step &Call, const DataScope &Scope,
                                   const Touch &Does) const {
  return Callees.of(Call.Callees.front()) == Duty::Callers ||
         (Does.DeviceWrites && !Scope.From && hasInternalLinkage(Call.Callees.front())) ||
         (!Scope.To && (!Scope.From || !Arrays.front()->Strides.empty() || Does.HostInCallee ||
                        isWrittenByRows(Call, Arrays)));
}

bool Placer::tryScope(Run Within, bool Exits) {
  const Step &First = Within.front();
  const bool Alone = Within.size() == 1 && Exits;
  DataScope Scope{.Path = First.path(), .Enters = !touchOf(First, Arrays).Born, .Exits = Exits};
  if (Alone && !Scope.Enters)
    return false;
  const Touch Does = touchOf(Within, Arrays);
  for (const Step &Op : Within)
    Scope.Over.include(Op.Where);
  if (!First.Where.First || !Steps.isInFunction(Scope.Over.First) ||
      !Steps.isInFunction(Scope.Over.Last) ||
      ((Alone || !Exits) && First.Nodes.front().as<ir::Branch>()))
    return fail("it is not in a statement of its own");
  if (!Does.Certain && Arrays.front()->Kind == ir::Object::Storage::Foreign)
    return fail(name() + " is only used under a condition, so it may be null");
  if (Alone && First.Kind == Step::Kind::Kernel)
    Scope.OnKernel = Source.namesItsArrays(Into, kernelAt(First));

  Failure = "the part of " + name() + " that it uses is not known";
  for (const Section &Bytes : sectionsFor(Within, Does, Scope)) {
    Scope.Part = {Arrays.front(), Bytes, Arrays.size() > 1};
    std::vector<DataScope> Members = chooseCopies(Within, Does, Scope);
    if (Alone && First.Kind == Step::Kind::Call &&
        !isWorthHoldingForCall(First, Members.front(), Does))
      return false;
    auto CanBeWritten = [&](const DataScope &Member) {
      const std::optional<std::string> Why = Source.check(Into, Member);
      return !Why || fail(*Why);
    };
    if (!llvm::all_of(Members, CanBeWritten))
      continue;
    if (const std::optional<Upkeep> Kept = keepCurrent({Arrays, Within, Bytes})) {
      Members.front().From &= Kept->EndsNewer;
      llvm::append_range(Into.Scopes, Members);
      return true;
    }
  }
  return false;
}

std::optional<Upkeep> Placer::keepCurrent(const Residence &Stay) {
  auto Result = plan::keepCurrent(Steps, Stay, Source, Into);
  const auto *Needed = std::get_if<Upkeep>(&Result);
  if (!Needed) {
    Failure = std::get<std::string>(Result);
    return std::nullopt;
  }
  llvm::append_range(Into.Updates, Needed->Updates);
  for (const auto &[Call, Newer] : Needed->Calls)
    for (const ir::Object *Target : Arrays)
      Placed.AtCalls[Call][Target] = Newer;
  return *Needed;
}

} // namespace

PlacedScopes placeScopes(FunctionSteps &Steps, const Residents &Held, const Duties &Callees,
                         Notation &Source, FunctionLayout &Into) {
  PlacedScopes Placed;
  for (const Group &Arrays : Steps.Groups) {
    Placer Placer(Steps, Arrays, Callees, Source, Into, Placed);
    const auto IsHeld = [&](const ir::Object *Target) { return Held.contains(Target); };
    if (llvm::none_of(Arrays, IsHeld)) {
      Placer.place(Steps.Body);
      continue;
    }
    const Touch Does = touchOf(Steps.Body, Arrays);
    if (Does.Born) {
      Placed.HandsOver &= llvm::all_of(Arrays, IsHeld) && Placer.handOver();
      continue;
    }
    const bool Newer = llvm::any_of(Arrays, [&](auto *Target) { return Held.lookup(Target); });
    Placed.KeepsCurrent &= llvm::all_of(Arrays, IsHeld) &&
                           Placer.keepCurrent({Arrays, Steps.Body, std::nullopt, Newer});
    if (Does.Device)
      llvm::append_range(Into.Expected, Arrays);
  }
  return Placed;
}

} // namespace offload::advice::plan
