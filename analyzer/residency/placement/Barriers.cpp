#include "analyzer/residency/placement/Barriers.h"

namespace offload::residency::placement {

/// An exception that nothing catches ends the program, and then no copy is missed.
static bool mayBeCaught(const Instance &Statement) {
  for (const Instance *Outer = &Statement; Outer; Outer = Outer->Parent)
    if (Outer->Source->Kind == ir::SourceKind::Try)
      return true;
  return !Statement.Owner->IsMain;
}

/// Such a scalar travels from the host with the launch, and back to it.
bool Barriers::holdsScalarOf(const ir::Object *Target, const Instance &Launch) const {
  const KernelUse *Kernel = State.Index.kernelAt(Launch.Source);
  return Kernel && State.Index.touchIn(Target, Launch).any() &&
         !State.Index[Target].Writers.empty() &&
         (Kernel->NotMapped.contains(Target) ||
          llvm::any_of(Kernel->Indirect, [&](const ir::Named &Scalar) {
            return leadsTo(State.Index.holdersOf(Scalar, Launch), Target);
          }));
}

const Barriers::Lists &Barriers::listsOf(const ir::Object *Target) {
  const auto [Entry, IsNew] = Known.try_emplace(Target);
  const Uses::Array &Used = State.Index[Target];
  if (!IsNew || !Used.Owner)
    return Entry->second;
  const Run &Whole = *Used.Owner;
  const bool IsFindable = Target->Exposed || isUnknown(*Target);
  // A message may be read or filled at any time up to the call that waits for it.
  const bool IsMessage =
      llvm::any_of(Used.Touches, [](const Instance *Statement) { return Statement->Communicates; });
  const auto Learnt = State.Learnt.Barriers.lookup(Target);
  for (Instance *Statement : Whole.InOrder) {
    const Touch Own = Statement->Own.lookup(Target);
    bool Always = Own.Born || Own.Freed || (IsFindable && Statement->CallsUnseen) ||
                  (IsMessage && Statement->Communicates) ||
                  (Statement->Throws && mayBeCaught(*Statement)) || Learnt.contains(Statement) ||
                  holdsScalarOf(Target, *Statement);
    bool Unguarded = false;
    for (const auto &[Other, How] :
         IsFindable ? Statement->Own.getArrayRef() : decltype(Statement->Own.getArrayRef())()) {
      Always |= How.Freed && Other != Target &&
                (isUnknown(*Other) || (isUnknown(*Target) && Other->Exposed));
      Unguarded |= Whole.mayAlias(*Target, *Other) && (How.Reads || How.Writes) &&
                   (Whole.IsMain || !How.OnlyScalars);
    }
    if (Always)
      Entry->second.Always.push_back(Statement);
    else if (Unguarded)
      Entry->second.Unguarded.push_back(Statement);
  }
  return Entry->second;
}

bool Barriers::block(const ir::Object *Target, Span Within, const Guard *Condition) {
  const Lists &Own = listsOf(Target);
  if (!inSpan(Own.Always, Within).empty() || (!Condition && !inSpan(Own.Unguarded, Within).empty()))
    return true;
  // Where a guard fails its kernels run on the host. One that holds implies the tests inside it.
  for (const Guard &Inner : State.Made.Guards)
    if (&Inner != Condition && (!Condition || !Inner.Conditions.empty()))
      for (const llvm::ArrayRef<Instance *> Reached : State.Index.Runs.instancesOf(Inner.Over))
        if (Reached.front()->Owner == State.Index[Target].Owner && Within.meets(Span(Reached)) &&
            !Span(Reached).holds({Within.Begin - 1, Within.End}) &&
            State.Index.touchIn(Target, Span(Reached)).any())
          return true;
  return false;
}

} // namespace offload::residency::placement
