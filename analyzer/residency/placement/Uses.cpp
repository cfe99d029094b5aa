#include "analyzer/residency/placement/Uses.h"

namespace offload::residency::placement {

llvm::ArrayRef<Instance *> inSpan(llvm::ArrayRef<Instance *> Ordered, Span Within) {
  return {std::ranges::lower_bound(Ordered, Within.Begin, {}, &Instance::Order),
          std::ranges::lower_bound(Ordered, Within.End, {}, &Instance::Order)};
}

bool repeats(const Instance &Statement) {
  return Statement.Source->Kind == ir::SourceKind::Loop ||
         (Statement.isBody() && (Statement.Source.Fn->Syntax.HasGoto ||
                                 Statement.Owner->Trace->isIndirect(Statement.Site)));
}

bool runsInOrder(const Instance &Outer) {
  const bool InSwitch = Outer.Parent && Outer.Parent->Source->Kind == ir::SourceKind::Switch;
  return Outer.Source->Kind == ir::SourceKind::Block && !InSwitch &&
         !Outer.Source.Fn->Syntax.HasGoto;
}

Uses::Uses(Executions &Runs, Sections &Words, llvm::ArrayRef<KernelUse> Kernels,
           llvm::ArrayRef<StatementId> Closed)
    : Runs(Runs), Words(Words), Kernels(Kernels), Closed(Closed.begin(), Closed.end()) {
  for (const KernelUse &Kernel : Kernels)
    ByLoop[Kernel.Loop] = &Kernel;
  for (Run &Whole : Runs.runs()) {
    for (Instance *Statement : Whole.InOrder)
      for (const auto &[Target, How] : Statement->Own) {
        Arrays[Target].Owner = &Whole;
        Arrays[Target].Touches.push_back(Statement);
      }
    for (Instance *Statement : Whole.InOrder)
      if (const KernelUse *Kernel = kernelAt(Statement->Source))
        addLaunch(*Kernel, *Statement);
  }
}

void Uses::addLaunch(const KernelUse &Kernel, Instance &Launch) {
  Launches[Launch.Owner].push_back(&Launch);
  llvm::DenseSet<const ir::Object *> Named;
  for (const ir::Named &Name : Kernel.Arrays)
    for (const ir::Pointer &At : Words.targetsOf(Name, Launch).Places)
      Named.insert(At.Target);
  // The host reads `tile->n` and `tile->u` before the launch, even if the record is an element.
  auto IsReadByHost = [&](const ir::Object *Target) {
    return llvm::any_of(
        llvm::concat<const ir::Named>(Kernel.Arrays, Kernel.Indirect),
        [&](const ir::Named &Name) { return leadsTo(holdersOf(Name, Launch), Target); });
  };
  for (const ir::Object *Target : objectsIn(*Launch.Owner, Launch)) {
    const Touch How = touchIn(Target, Launch);
    if (How.Born || Kernel.NotMapped.contains(Target) ||
        (!Named.contains(Target) && (How.OnlyScalars || (!How.Writes && IsReadByHost(Target)))))
      continue;
    Mapped.insert(Target);
    Arrays[Target].Readers.push_back(&Launch);
    if (How.Writes)
      Arrays[Target].Writers.push_back(&Launch);
  }
}

const Uses::Array &Uses::operator[](const ir::Object *Target) const {
  static const Array Untouched;
  const auto Found = Arrays.find(Target);
  return Found == Arrays.end() ? Untouched : Found->second;
}

Touch Uses::touchIn(const ir::Object *Target, Span Within) const {
  Touch Sum;
  for (const Instance *Statement : inSpan((*this)[Target].Touches, Within))
    Sum |= Statement->Own.lookup(Target);
  return Sum;
}

const KernelUse *Uses::kernelAt(StatementId Statement) const {
  const auto Found = ByLoop.find(Statement);
  return Found == ByLoop.end() ? nullptr : Found->second;
}

llvm::SetVector<const ir::Object *> Uses::objectsIn(const Run &Owner, Span Within) const {
  llvm::SetVector<const ir::Object *> Found;
  for (const Instance *Statement : inSpan(Owner.InOrder, Within))
    Found.insert_range(llvm::make_first_range(Statement->Own));
  return Found;
}

bool Uses::isClosed(StatementId Statement) const {
  return Closed.contains(Statement) || kernelAt(Statement);
}

bool Uses::admitsDirectives(StatementRange Over) const {
  const ir::SourceFunction &Fn = *Over.Fn;
  const ir::SourceStatement &First = Fn[Over.First], &Last = Fn[Over.Last];
  if (Over.First == 0 || Fn.isRepeated() || Fn.Syntax.InMacro || First.InMacro || Last.InMacro ||
      First.FirstArm != Last.LastArm || (First.HasDirectivesApart && !kernelAt(Over.first())) ||
      First.Kind == ir::SourceKind::Label)
    return false;
  for (unsigned Index = Over.First; Index < Over.end(); ++Index) {
    const ir::SourceStatement &Inner = Fn[Index];
    if (Inner.Kind == ir::SourceKind::Label && (Fn.Syntax.HasGoto || Inner.Parent == First.Parent))
      return false;
    if (Inner.Kind == ir::SourceKind::Jump && Inner.Target < Over.First &&
        (Inner.InMacro || Fn.Syntax.HasGoto))
      return false;
  }
  for (unsigned Outer = Over.First; Outer != 0;)
    if (isClosed({&Fn, Outer = Fn[Outer].Parent}))
      return false;
  for (const Instance *Outer : Runs.instancesOf(StatementId{&Fn, First.Parent}))
    for (; Outer; Outer = Outer->Parent)
      if (isClosed(Outer->Source))
        return false;
  return true;
}

ir::Targets Uses::holdersOf(const ir::Named &Name, const Instance &Statement) const {
  if (!Name.Path || (Name.isPlain() && Name.Path->Global.empty()))
    return {};
  return Words.targetsOf(holderOf(Name), Statement);
}

/// Whether one launch is all that uses \p Target on the device, and is over before \p Statement.
bool Uses::isSetUpBefore(const ir::Object *Target, const Instance &Statement) const {
  const Array &Used = (*this)[Target];
  if (Used.Readers.size() != 1 || Used.Writers.empty() ||
      Used.Writers.front()->OrderEnd > Statement.Order)
    return false;
  const Instance *Outer = Used.Writers.front()->Parent;
  while (Outer && !repeats(*Outer))
    Outer = Outer->Parent;
  return !Outer;
}

std::vector<Instance *> Uses::writersOfBounds(const Section &Part,
                                              const Instance &Statement) const {
  std::vector<Instance *> Writers;
  std::vector<Expr> Bounds = Part.Rows;
  llvm::append_values(Bounds, Part.First, Part.Count.value_or(0));
  llvm::append_range(Bounds, Part.RowCounts);
  for (const Expr &Bound : Bounds)
    for (const Vocabulary::Meaning *Word : Words.Words.meaningsIn(Bound))
      if (Word->Name)
        for (const ir::Pointer &At : (Word->Subscript ? Words.targetsOf(*Word->Name, Statement)
                                                      : holdersOf(*Word->Name, Statement))
                                         .Places) {
          // Of a record, only the member arrays are ever mapped.
          if (!Word->Subscript && !Statement.Owner->Trace->isInArray(At))
            continue;
          if (isSetUpBefore(At.Target, Statement))
            SetUpBounds.insert(At.Target);
          else
            llvm::append_range(Writers, (*this)[At.Target].Writers);
        }
  return Writers;
}

Span Uses::withRepeats(const ir::Object *Target, llvm::ArrayRef<Instance *> Over) const {
  auto IsBornIn = [&](const Instance &Loop) {
    // A container that grows keeps its values, though it is freed and born.
    return llvm::any_of(inSpan((*this)[Target].Touches, Loop),
                        [&](const Instance *Statement) {
                          const Touch How = Statement->Own.lookup(Target);
                          return How.Born && !How.Freed;
                        }) &&
           !touchIn(Target, {0, Loop.Order}).Born &&
           !touchIn(Target, {Loop.OrderEnd, UINT_MAX}).Reads;
  };
  Span Wide(Over);
  for (const Instance *Outer = Over.front()->Parent; Outer; Outer = Outer->Parent)
    if (repeats(*Outer) && !(IsBornIn(*Outer) && touchIn(Target, *Outer).Freed))
      Wide = *Outer;
  return Wide;
}

bool Uses::isLiveAfter(const ir::Object *Target, llvm::ArrayRef<Instance *> Over) const {
  if (Target->Exposed || isUnknown(*Target) || (Target->Escapes && !Over.front()->Owner->IsMain))
    return true;
  const Span Own(Over), Wide = withRepeats(Target, Over);
  // A statement around these may read the array when they have ended, as in `x = f(a) + a[0]`.
  for (const Instance *Outer = Over.front()->Parent; Outer; Outer = Outer->Parent)
    if (Outer->Source->Kind != ir::SourceKind::If && Outer->Own.lookup(Target).Reads)
      return true;
  return touchIn(Target, {Wide.Begin == Own.Begin ? Own.End : Wide.Begin, UINT_MAX}).Reads;
}

bool Uses::isReadByOthersAfter(const ir::Object *Target, Instance &Statement) const {
  Instance *const Only = &Statement;
  if (!isLiveAfter(Target, Only))
    return false;
  auto IsOther = [&](const Instance *Reader) {
    const Instance *Around = Reader;
    while (Around && Around->Source != Statement.Source)
      Around = Around->Parent;
    return !Around && Reader->Own.lookup(Target).Reads;
  };
  return Target->Exposed || isUnknown(*Target) || (Target->Escapes && !Statement.Owner->IsMain) ||
         llvm::any_of((*this)[Target].Touches, IsOther);
}

bool Uses::isFreshAt(const ir::Object *Target, llvm::ArrayRef<Instance *> Over) const {
  const Span Own(Over), Wide = withRepeats(Target, Over);
  const Touch Before = touchIn(Target, {0, Wide.Begin == Own.Begin ? Own.Begin : Wide.End});
  return Before.Born && !Before.Writes && !Target->Exposed;
}

} // namespace offload::residency::placement
