#include "analyzer/residency/placement/Placement.h"

#include "analyzer/residency/placement/Guards.h"
#include "analyzer/residency/placement/Holds.h"
#include "analyzer/residency/placement/Rows.h"

namespace offload::residency::placement {

constexpr unsigned MaxShortStatements = 300;

bool isShort(llvm::ArrayRef<Instance *> Over) {
  return Span(Over).End - Span(Over).Begin <= MaxShortStatements;
}

const Guard *Placement::guardAround(StatementRange Inner) const {
  const auto Found = llvm::find_if(Guards, [&](const Guard &Test) {
    return Test.Over.holds(Inner.first()) && Test.Over.holds({Inner.Fn, Inner.Last});
  });
  return Found == Guards.end() ? nullptr : &*Found;
}

const Hold *Layout::holdAround(const ir::Object *Target, Span Inner) const {
  const Hold *Outermost = nullptr;
  if (const auto *Found = Holds.find(Target); Found != Holds.end())
    for (const Hold &Held : Found->second)
      if (Span(Held.Over).holds(Inner) &&
          (!Outermost || Span(Held.Over).holds(Span(Outermost->Over))))
        Outermost = &Held;
  return Outermost;
}

void Layout::noteWholeUse(const ir::Object *Target, Span Where) {
  if (const auto *Found = Holds.find(Target); Found != Holds.end())
    for (const Hold &Held : Found->second)
      if (!Held.IsWhole && Span(Held.Over).meets(Where))
        Learnt.AreNew |= Learnt.NeverInPart.insert(Target).second;
}

bool isMostOf(const Uses &Index, const Section &Part, const Section &Whole,
              const Instance &Statement) {
  ir::Trace &Trace = *Statement.Owner->Trace;
  const auto Bytes = Index.Words.valueAt(Part.Bytes, Statement);
  const ir::Targets Held = Index.Words.targetsOf(Whole.Array, Statement);
  if (!Bytes || Held.Places.empty() || !Held.Places.front().Target->Bytes)
    return true;
  const double Share = roughly(Trace.constants().apply(*Bytes)) /
                       roughly(Trace.constants().apply(*Held.Places.front().Target->Bytes));
  return Share > 0.5 && Share <= 1;
}

bool needsOldValues(const Layout &State, const DataClause &Clause, const ir::Object *Target,
                    llvm::ArrayRef<Instance *> Over) {
  const Uses &Index = State.Index;
  if (Index.isFreshAt(Target, Over))
    return false;
  if (!Index.touchIn(Target, Span(Over)).Writes || !isShort(Over))
    return true;
  const Accesses &Touched = Index.Words.accessesOf(Clause.Over);
  const NamedAccess *Own = Touched.find(Clause.Part.Array);
  auto IsOtherName = [&](const NamedAccess &Other) {
    return &Other != Own && leadsTo(Index.Words.targetsOf(Other.Array, *Over.front()), Target);
  };
  if (!Own || !Touched.AllAreNamed || Own->ReadsOldValues ||
      llvm::any_of(Touched.Arrays, IsOtherName))
    return true;
  if (!Index.isLiveAfter(Target, Over))
    return false;
  if (!Clause.Part.IsWhole)
    return !(Own->Touched == Clause.Part ? Own->FillsTouched : Own->FillsFromStart);
  ir::Trace &Trace = *Over.front()->Owner->Trace;
  const auto Filled = Own->FillsFromStart && Own->FromStart
                          ? Index.Words.valueAt(Own->FromStart->Bytes, *Over.front())
                          : std::nullopt;
  const auto All =
      Target->Bytes ? Target->Bytes : Index.Words.valueAt(Clause.Part.Bytes, *Over.front());
  return !Filled || !All || Trace.tree().Sizes.apply(*Filled - *All) != 0;
}

static void refuseLingeringBounds(Layout &State) {
  for (const ir::Object *Bounds : State.Index.SetUpBounds) {
    const Instance &Writer = *State.Index[Bounds].Writers.front();
    if (const Hold *Held = State.holdAround(Bounds, Writer);
        Held && !Span(Writer).holds(Span(Held->Over)))
      State.Made.Refused.emplace_back(Writer.Source,
                                      "the host needs what it writes, to map other arrays");
  }
}

/// An array that no scope holds is on the host anyway.
static void dropNeedlessDetours(Layout &State) {
  for (Guard &Test : State.Made.Guards)
    if (Test.Detour)
      llvm::erase_if(*Test.Detour, [&](const DataClause &Update) {
        return llvm::none_of(
            State.Index.Runs.instancesOf(Test.Over.first()), [&](const Instance *Launch) {
              return llvm::any_of(
                  State.Index.Words.targetsOf(Update.Part.Array, *Launch).Places,
                  [&](const ir::Pointer &At) { return State.holdAround(At.Target, *Launch); });
            });
      });
}

/// No scope can reach across a kernel that may stay on the host without a detour. If such a kernel
/// is refused, the others may do well without it.
static void blameGuardedFirst(Placement &Made) {
  auto Blocks = [&](const std::pair<StatementId, std::string> &Refusal) {
    const Guard *Test = Made.guardAround(StatementRange(Refusal.first));
    return Test && !Test->Conditions.empty() && !Test->Detour;
  };
  if (llvm::any_of(Made.Refused, Blocks))
    llvm::erase_if(Made.Refused, std::not_fn(Blocks));
}

Placement place(Executions &Runs, Sections &Words, llvm::ArrayRef<KernelUse> Kernels,
                llvm::ArrayRef<StatementId> Closed) {
  const Uses Index(Runs, Words, Kernels, Closed);
  Placement Guarded;
  findGuards(Index, Guarded);
  if (!Guarded.Refused.empty())
    return Guarded;
  // Lessons only grow, and with all of them no array is held, so this ends.
  for (Lessons Learnt;; Learnt.AreNew = false) {
    Layout Attempt{Index, Learnt, Guarded};
    findScopes(Attempt);
    if (Attempt.Made.Refused.empty())
      findUpdates(Attempt);
    if (Learnt.AreNew)
      continue;
    blameGuardedFirst(Attempt.Made);
    refuseLingeringBounds(Attempt);
    dropDeadSends(Attempt);
    dropNeedlessDetours(Attempt);
    return std::move(Attempt.Made);
  }
}

} // namespace offload::residency::placement
