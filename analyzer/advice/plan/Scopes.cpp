#include "analyzer/advice/plan/Scopes.h"

#include "analyzer/advice/plan/Sections.h"
#include "analyzer/polyhedral/Footprint.h"

namespace offload::advice::plan {
namespace {

using polyhedral::Answer;
using polyhedral::ByteSet;
using polyhedral::Section;
using Run = llvm::ArrayRef<Step>;

/// A section that is at least this share of its allocation is written as the whole of it.
constexpr double NearlyWhole = 0.8;

/// Each copy has a latency, so more elements than this are fetched as one section.
constexpr size_t MaxSingleFetches = 4;

/// Places one group of arrays.
class Placer {
public:
  Placer(FunctionSteps &Steps, const Group &Arrays, const Duties &Callees, Notation &Source,
         FunctionLayout &Into, PlacedScopes &Placed)
      : Steps(Steps), Arrays(Arrays), Callees(Callees), Source(Source), Into(Into), Placed(Placed) {
  }

  void place(Run Block);
  /// Adds the updates for \p Within, or fails and adds nothing.
  bool keepCurrent(Run Within, bool Newer);

private:
  bool isBarrier(const Step &At) const;
  const Kernel &kernelAt(const Step &At) const {
    return *llvm::find_if(Into.Kernels,
                          [&](const Kernel &Each) { return Each.Path.back() == At.Nodes.data(); });
  }
  bool travels(const Step &At) const;
  void placeRun(Run Within);
  void placeInside(const Step &At);
  bool tryScope(Run Within);
  bool isWorthHoldingForCall(const Step &Call, const DataScope &Scope, const Touch &Does) const;
  std::vector<Section> sectionsFor(Run Within, const Touch &Does, bool OnKernel);
  std::optional<Section> hullOf(Run Within, bool WritesOnly = false);
  void chooseCopies(Run Within, const Touch &Does, DataScope &Scope);
  bool needsOldValues(Run Within, const Touch &Does, const ir::Object *Target, DataScope &Scope);
  bool follow(Run Block, bool &Newer);
  bool addUpdates(const Step &Host, bool Newer);
  bool fetchElements(const Step &Host, const Section &Touched, const std::optional<Section> &Sent);
  bool addUpdate(const Step &Host, const std::optional<Section> &Hull, bool Fetches);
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
  std::vector<std::pair<const Step *, bool>> Calls; ///< Met by follow().
  std::optional<Section> Mapped;                    ///< By the scope that is being tried.
  std::string Failure;
};

/// A function without a body is taken to touch only its arguments and what globals lead to.
bool Placer::isBarrier(const Step &At) const {
  const Touch Does = touchOf(At, Arrays);
  auto IsPublic = [&](const ir::Object *Target) {
    return Target->Is == ir::Object::Storage::Global ||
           (Target->Escapes && llvm::none_of(Steps.Of.Code->Locals, [&](const ir::Variable &Each) {
              return Each.Where == Target->Declared && Target->Is == ir::Object::Storage::Foreign;
            }));
  };
  return Does.Lifetime || (At.Unbounded && llvm::any_of(Arrays, IsPublic)) ||
         ((Does.Device || Does.Host) && llvm::any_of(At.Callees, [&](llvm::StringRef Callee) {
            return Callees.lookup(Callee) == Duty::Itself;
          }));
}

/// Not if each thread of a kernel in \p At has its own.
bool Placer::travels(const Step &At) const {
  if (Arrays.front()->Is != ir::Object::Storage::Local || !touchOf(At, Arrays).Device)
    return true;
  if (At.Is == Step::Kind::Kernel)
    return llvm::is_contained(kernelAt(At).Arrays, Arrays.front());
  return llvm::all_of(At.Blocks, [&](Run Inner) {
    return llvm::all_of(Inner, [&](const Step &Each) { return travels(Each); });
  });
}

void Placer::place(Run Block) {
  const Step *First = nullptr, *Last = nullptr;
  auto Close = [&] {
    // What the rest of a call's statement does is in the scope too.
    if (First && Last->Is == Step::Kind::Call && Last + 1 != Block.end() &&
        Last[1].Is == Step::Kind::Host &&
        Steps.locate(Last[1], Arrays).First.Line == Last->Where.Last.Line)
      ++Last;
    if (First)
      placeRun({std::exchange(First, nullptr), Last + 1});
  };
  for (const Step &Each : Block) {
    const bool Uses = touchOf(Each, Arrays).Device;
    if (isBarrier(Each) || (Uses && !travels(Each))) {
      Close();
      if (Uses)
        placeInside(Each);
    } else if (Uses) {
      First = First ? First : &Each;
      Last = &Each;
    }
  }
  Close();
}

void Placer::placeRun(Run Within) {
  if (tryScope(Within))
    return;
  for (const Step &Each : Within)
    if (touchOf(Each, Arrays).Device && (Within.size() == 1 || !tryScope(Each)))
      placeInside(Each);
}

void Placer::placeInside(const Step &At) {
  for (const std::vector<Step> &Inner : At.Blocks)
    place(Inner);
  if ((At.Is == Step::Kind::Kernel && travels(At)) ||
      (At.Is == Step::Kind::Call && !touchOf(At, Arrays).Lifetime &&
       Callees.lookup(At.Callees.front()) == Duty::Callers))
    Placed.Unmapped.push_back({&At, {{At.Where.First, Failure}}});
}

std::optional<Section> Placer::hullOf(Run Within, bool WritesOnly) {
  std::optional<Section> All;
  for (const Step &Each : Within)
    for (const ir::Object *Target : Arrays) {
      if (!Each.Touches.contains(Target))
        continue;
      const polyhedral::ObjectAccesses &Does = Steps.accessesOf(Each, Target);
      const ByteSet Bytes = WritesOnly ? Does.Written : Does.Read | Does.Written;
      if (!Bytes.root())
        continue;
      const std::optional<Section> Hull = polyhedral::hullOf(Steps.In, Bytes);
      if (!Hull || !isNameable(Hull->Begin) || !isNameable(Hull->End))
        return std::nullopt;
      const Section Rows = roundToRows(*Hull, Target->Strides);
      All = All ? Section{min(All->Begin, Rows.Begin), max(All->End, Rows.End)} : Rows;
    }
  return All;
}

/// The best first. A kernel without clauses finds its data by the pointer, so a scope holds that.
std::vector<Section> Placer::sectionsFor(Run Within, const Touch &Does, bool OnKernel) {
  std::vector<Section> Choices;
  if (std::optional<Section> Hull = hullOf(Within)) {
    if (!OnKernel && roughly(Hull->Begin) >= 0)
      Hull->Begin = 0;
    Choices.push_back(OnKernel ? *Hull : roundToRows(*Hull, Arrays.front()->Strides));
  }
  const std::optional<Expr> Extent = extentOf(*Arrays.front());
  if (!Extent || llvm::any_of(Arrays, [&](auto *Each) { return extentOf(*Each) != Extent; }))
    return Choices;
  const bool Prefers = Choices.empty() || Does.HostInCallee ||
                       (roughly(Choices.front().bytes()) >= NearlyWhole * roughly(*Extent) &&
                        !Choices.front().End.loops());
  Choices.insert(Prefers ? Choices.begin() : Choices.end(), Section{0, *Extent});
  return Choices;
}

void Placer::chooseCopies(Run Within, const Touch &Does, DataScope &Scope) {
  const Step &Last = *llvm::find_if(llvm::reverse(Within),
                                    [&](const Step &Each) { return touchOf(Each, Arrays).Device; });
  auto IsLive = [&](const polyhedral::ObjectFootprint &Each) {
    return Each.LiveAfter && llvm::is_contained(Arrays, Each.Target);
  };
  Scope.From = Does.DeviceWrites &&
               (Arrays.size() > 1 || (Last.Nodes.front().as<ir::Branch>() && Does.Host) ||
                llvm::any_of(polyhedral::measureFootprint(Steps.In, Last.path()).Objects, IsLive));
  // An array that a callee's host code fills piece by piece is sent once, so that a check of the
  // port need not add up the pieces to see that it is set.
  Scope.To = !Does.DeviceWrites || (Does.HostWrites && Does.HostInCallee) ||
             llvm::any_of(Arrays, [&](const ir::Object *Target) {
               return needsOldValues(Within, Does, Target, Scope);
             });
}

/// Whether a byte of the section may be read, or copied back, before it is written.
bool Placer::needsOldValues(Run Within, const Touch &Does, const ir::Object *Target,
                            DataScope &Scope) {
  const Section &Part = Scope.Part.Bytes;
  ByteSet Unset = ByteSet::interval({Target, {}, Part.Begin}, Part.End - Part.Begin);
  for (const Step &Each : Within) {
    if (!Each.Touches.contains(Target))
      continue;
    const polyhedral::ObjectAccesses &Uses = Steps.accessesOf(Each, Target);
    if (polyhedral::isEmpty(Steps.In, Uses.Exposed & Unset) != Answer::Yes)
      return true;
    Unset = Unset - Uses.Written;
    if (polyhedral::isEmpty(Steps.In, Unset) != Answer::Yes)
      continue;
    // That holds for large sizes. A loop around the kernels may also not run at all.
    const auto *Repeated =
        Each.Is == Step::Kind::Nest ? Each.Nodes.front().as<ir::Region>() : nullptr;
    const ir::Node *Outer = Repeated ? ir::outermostLoop(*Repeated) : nullptr;
    const Expr Runs = Outer ? less(Outer->as<ir::Loop>()->Begin, Outer->as<ir::Loop>()->End) : 1;
    if (!Scope.From || Runs == 1)
      return false;
    if (Within.size() > 1 || Does.Host || Arrays.size() > 1 || !isNameable(Runs))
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
  return Callees.lookup(Call.Callees.front()) == Duty::Callers ||
         (Does.DeviceWrites && !Scope.From && Call.Callees.front().contains('@')) ||
         (!Scope.To && (!Scope.From || !Arrays.front()->Strides.empty() || Does.HostInCallee));
}

bool Placer::tryScope(Run Within) {
  const Step &First = Within.front();
  const bool Alone = Within.size() == 1;
  DataScope Scope{.Path = First.path()};
  Touch Does;
  for (const Step &Each : Within) {
    Does |= touchOf(Each, Arrays);
    Scope.Over.include(Each.Where.First);
    Scope.Over.include(Each.Where.Last);
  }
  if (!First.Where.First || !Steps.isInFunction(Scope.Over.First) ||
      !Steps.isInFunction(Scope.Over.Last) || (Alone && First.Nodes.front().as<ir::Branch>()))
    return fail("it is not in a statement of its own");
  if (!Does.Certain && Arrays.front()->Is == ir::Object::Storage::Foreign)
    return fail(name() + " is only used under a condition, so it may be null");
  if (Alone && First.Is == Step::Kind::Kernel)
    Scope.OnKernel = Source.namesItsArrays(Into, kernelAt(First));

  Failure = "the part of " + name() + " that it uses is not known";
  for (const Section &Bytes : sectionsFor(Within, Does, Scope.OnKernel)) {
    Scope.Part = {Arrays.front(), Bytes, Arrays.size() > 1};
    Scope.OnlyIf.reset();
    chooseCopies(Within, Does, Scope);
    if (Alone && First.Is == Step::Kind::Call && !isWorthHoldingForCall(First, Scope, Does))
      return false;
    std::vector<DataScope> Each(Arrays.size(), Scope);
    bool Written = true;
    for (const auto &[Member, Target] : llvm::zip_equal(Each, Arrays)) {
      Member.Part.Target = Target;
      if (auto Why = Source.check(Into, Member))
        Written = fail(*Why);
    }
    Mapped = Bytes;
    if (Written && keepCurrent(Within, /*Newer=*/false)) {
      llvm::append_range(Into.Scopes, Each);
      return true;
    }
  }
  return false;
}

bool Placer::keepCurrent(Run Within, bool Newer) {
  const size_t Before = Into.Updates.size();
  Calls.clear();
  if (!follow(Within, Newer)) {
    Into.Updates.resize(Before);
    return false;
  }
  for (const auto &[Call, NewerThere] : Calls)
    for (const ir::Object *Target : Arrays)
      Placed.AtCalls[Call][Target] = NewerThere;
  return true;
}

bool Placer::follow(Run Block, bool &Newer) {
  for (const Step &Each : Block) {
    const Touch Does = touchOf(Each, Arrays);
    if (Each.Is == Step::Kind::Host && Does.Host && !addUpdates(Each, Newer))
      return false;
    if (Each.Is == Step::Kind::Kernel && Does.Host && !Does.Device && (Newer || Does.HostWrites))
      return fail("it uses one element of " + name() + ", which is on the device");
    if (Each.Is == Step::Kind::Call)
      Calls.emplace_back(&Each, Newer);
    // A loop's later trips see what its earlier ones wrote.
    for (const std::vector<Step> &Inner : Each.Blocks)
      if (bool Inside = Newer || (Does.DeviceWrites && Each.Nodes.front().as<ir::Loop>());
          !follow(Inner, Inside))
        return false;
    Newer |= Does.DeviceWrites;
  }
  return true;
}

/// A section is sent whole, so the bytes in it that the host does not write are fetched first.
bool Placer::addUpdates(const Step &Host, bool Newer) {
  const bool Writes = touchOf(Host, Arrays).HostWrites;
  const std::optional<Section> Sent = Writes ? hullOf(Host, /*WritesOnly=*/true) : std::nullopt;
  const std::optional<Section> Touched = hullOf(Host);
  if (Newer && Sent && Arrays.size() == 1) {
    const polyhedral::ObjectAccesses &Does = Steps.accessesOf(Host, Arrays.front());
    const auto Whole =
        ByteSet::interval({Arrays.front(), {}, Sent->Begin}, Sent->End - Sent->Begin);
    Newer = polyhedral::isEmpty(Steps.In, Does.Exposed | (Whole - Does.Written)) != Answer::Yes;
    if (!Newer)
      return addUpdate(Host, Sent, /*Fetches=*/false) ||
             (addUpdate(Host, Mapped, /*Fetches=*/true) && addUpdate(Host, Mapped, false));
  }
  const size_t Before = Into.Updates.size();
  auto Add = [&](const std::optional<Section> &Fetch, const std::optional<Section> &Send) {
    Into.Updates.resize(Before);
    return (!Newer || addUpdate(Host, Fetch, true)) && (!Writes || addUpdate(Host, Send, false));
  };
  if (Newer && Touched && fetchElements(Host, *Touched, Sent) &&
      (!Writes || addUpdate(Host, Sent, false)))
    return true;
  return Add(Touched, Sent) || Add(Mapped, Mapped);
}

/// A few elements that lie far apart, such as a[i][j] and a[j][j], are fetched one by one.
bool Placer::fetchElements(const Step &Host, const Section &Touched,
                           const std::optional<Section> &Sent) {
  std::vector<Section> Parts;
  bool Plain = Arrays.size() == 1 && !Touched.bytes().constant();
  auto Include = [&](const Section &Part) {
    Plain &= (Part.End - Part.Begin).constant() && isNameable(Part.Begin);
    if (llvm::none_of(Parts, [&](const Section &Each) {
          return Each.Begin == Part.Begin && Each.End == Part.End;
        }))
      Parts.push_back(Part);
  };
  forEachNode(Host.Nodes, [&](ir::Path At) {
    forEachTouch(*At.back(), [&](const ir::Object *Target, bool) {
      const auto *Element = At.back()->as<ir::Access>();
      Plain &= Target != Arrays.front() || (Element && At.size() == 1);
      if (Plain && Target == Arrays.front())
        Include({Element->At.Offset, Element->At.Offset + Element->Bytes});
    });
  });
  if (Sent)
    Include(*Sent);
  return Plain && Parts.size() <= MaxSingleFetches && llvm::all_of(Parts, [&](const Section &Each) {
           return addUpdate(Host, Each, /*Fetches=*/true);
         });
}

bool Placer::addUpdate(const Step &Host, const std::optional<Section> &Hull, bool Fetches) {
  Update Made{.Around = Steps.locate(Host, Arrays), .Path = Host.path(), .Fetches = Fetches};
  if (!Hull || !Made.Around.First)
    return fail("host code between the kernels uses a part of " + name() + " that is not known");
  // It runs as often as the innermost branch that holds all the accesses.
  std::optional<NodePath> Common;
  forEachNode(Host.Nodes, [&](ir::Path At) {
    forEachTouch(*At.back(), [&](const ir::Object *Target, bool) {
      if (!llvm::is_contained(Arrays, Target))
        return;
      const size_t Depth = At.take_while([&](const ir::Node *Each) {
                               return Each->as<ir::Branch>() && Each->Where != At.back()->Where &&
                                      Each->as<ir::Branch>()->Else.empty();
                             }).size();
      if (!Common)
        Common = At.take_front(Depth + 1).vec();
      const auto Shared =
          std::mismatch(Common->begin(), Common->end() - 1, At.begin(), At.begin() + Depth);
      Common->erase(Shared.first + 1, Common->end());
    });
  });
  Made.Path = Host.Around;
  llvm::append_range(Made.Path, *Common);
  std::vector<Update> Each(Arrays.size(), Made);
  for (const auto &[Member, Target] : llvm::zip_equal(Each, Arrays)) {
    Member.Part = {Target, *Hull, Arrays.size() > 1};
    if (auto Why = Source.check(Into, Member))
      return fail(*Why);
  }
  llvm::append_range(Into.Updates, Each);
  return true;
}

} // namespace

PlacedScopes placeScopes(FunctionSteps &Steps, const Residents &Held, const Duties &Callees,
                         Notation &Source, FunctionLayout &Into) {
  PlacedScopes Placed;
  for (const Group &Arrays : Steps.Groups) {
    Placer Each(Steps, Arrays, Callees, Source, Into, Placed);
    const auto IsHeld = [&](const ir::Object *Target) { return Held.contains(Target); };
    if (llvm::none_of(Arrays, IsHeld)) {
      Each.place(Steps.Body);
      continue;
    }
    const bool Newer = llvm::any_of(Arrays, [&](auto *Target) { return Held.lookup(Target); });
    Placed.KeepsCurrent &= llvm::all_of(Arrays, IsHeld) && Each.keepCurrent(Steps.Body, Newer);
    if (llvm::any_of(Steps.Body, [&](const Step &At) { return touchOf(At, Arrays).Device; }))
      llvm::append_range(Into.Expected, Arrays);
  }
  return Placed;
}

} // namespace offload::advice::plan
