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

static Span whileFilled(const Run &Whole, const RowTable &Table) {
  const Instance &Fill = *Whole.BySite[Table.FilledAt];
  Span Valid(Fill.OrderEnd, UINT_MAX);
  for (const unsigned Site : Table.EndedAt) {
    const Instance *Statement = Whole.BySite[Site];
    if (!Statement->holds(Fill) || Statement == &Fill)
      Valid.End = std::min(Valid.End, Statement->Order);
    else // What a block ends itself, its destructors end after its statements.
      Valid.End = std::min(Valid.End, Statement->OrderEnd);
    // A loop that ends it, and does not fill it again, may come round to its earlier statements.
    for (const Instance *Outer = Statement; !Outer->holds(Fill); Outer = Outer->Parent)
      if (repeats(*Outer))
        Valid.End = std::min(Valid.End, Outer->Order);
  }
  return Valid;
}

/// Whether \p Statement changes the pointers of \p Table, or touches its rows under their old name.
static bool disturbs(const Instance &Statement, const RowTable &Table) {
  return llvm::any_of(Table.Levels,
                      [&](const ir::Object *Level) {
                        const Touch How = Statement.Own.lookup(Level);
                        return (How.Writes && Table.Layout == RowLayout::Vectors) || How.Born ||
                               How.Freed;
                      }) ||
         llvm::any_of(Table.Sources,
                      [&](const ir::Object *Source) { return Statement.Own.contains(Source); });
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
  const RowTable *Table = Whole.Tables.of(Target);
  auto IsStray = [&](const ir::Object *Array) {
    return isUnknown(*Array) && !Whole.Tables.of(Array);
  };
  if (Table && Table->Layout != RowLayout::Vectors)
    Entry->second.Filled = whileFilled(Whole, *Table);
  for (Instance *Statement : Whole.InOrder) {
    const Touch Own = Statement->Own.lookup(Target);
    bool Always = Own.Born || Own.Freed || (IsFindable && Statement->CallsUnseen) ||
                  (IsMessage && Statement->Communicates) ||
                  (Statement->Throws && mayBeCaught(*Statement)) || Learnt.contains(Statement) ||
                  holdsScalarOf(Target, *Statement) || (Table && disturbs(*Statement, *Table));
    bool Unguarded = false;
    for (const auto &[Other, How] :
         IsFindable ? Statement->Own.getArrayRef() : decltype(Statement->Own.getArrayRef())()) {
      Always |= How.Freed && Other != Target &&
                (Whole.mayAlias(*Target, *Other) || IsStray(Other) ||
                 (IsStray(Target) && Other->Exposed));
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
  if ((Own.Filled && !Own.Filled->holds(Within)) || !inSpan(Own.Always, Within).empty() ||
      (!Condition && !inSpan(Own.Unguarded, Within).empty()))
    return true;
  // Where a guard fails its kernels run on the host. One that holds implies the tests inside it.
  for (const Guard &Inner : State.Made.Guards)
    if (&Inner != Condition && !Inner.Detour &&
        (!Condition || !Inner.Conditions.empty() || !Inner.Flags.empty()))
      for (const llvm::ArrayRef<Instance *> Reached : State.Index.Runs.instancesOf(Inner.Over))
        if (Reached.front()->Owner == State.Index[Target].Owner && Within.meets(Span(Reached)) &&
            !Span(Reached).holds({Within.Begin - 1, Within.End}) &&
            State.Index.touchIn(Target, Span(Reached)).any())
          return true;
  return false;
}

} // namespace offload::residency::placement
