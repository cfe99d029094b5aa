//===- Uses.cpp - The memory that a command or some host code uses --------===//

#include "analyzer/residency/queues/Uses.h"
#include "analyzer/residency/Survey.h"

namespace offload::residency {

using polyhedral::ByteSet;
using Storage = ir::Object::Storage;

/// For one tree. A question takes up to a millisecond.
static constexpr unsigned MostQuestions = 500;

static MemoryUse &useOf(Action &Done, const ir::Object *Target, Side On) {
  const auto Found = llvm::find_if(
      Done.Uses, [&](const MemoryUse &Use) { return Use.Target == Target && Use.On == On; });
  return Found == Done.Uses.end() ? Done.Uses.emplace_back(Target, On) : *Found;
}

UseFinder::UseFinder(polyhedral::Context &Ctx, const MappingTable &Table) : Ctx(Ctx), Table(Table) {
  for (const DataOp &Step : llvm::make_second_range(Table.Steps))
    if (Step.Request && !Step.Request->Private)
      (Step.isTracked() ? Tracked : Mapped).insert(Step.Device.Target);
}

/// Only mapped memory is in two places. Any other is said to be on the host.
Side UseFinder::sideOf(const ir::Object &Target, bool InKernel) const {
  return InKernel && (Mapped.contains(&Target) || Target.ResidentOnDevice) ? Side::Device
                                                                           : Side::Host;
}

void UseFinder::addCopy(const DataOp &Copy, Action &Into) const {
  auto Add = [&](Side End, bool Write, const Expr &Happens) {
    const ir::Pointer &At = Copy.end(End);
    if (!At.Target || Happens == 0)
      return;
    MemoryUse &Use = Into.Uses.emplace_back(
        At.Target, sideOf(*At.Target, End == Side::Device || Copy.WithinDevice));
    (Write ? Use.Written : Use.Read) = Copy.node().Where;
    Use.OnlyAtomic = false;
    Use.IsCertain = Happens == 1 && !Copy.Imprecision;
    Use.Varies = loopsOf(At) | Copy.Bytes.loops();
    Use.Bytes = ByteSet::interval(At, Copy.Bytes);
  };
  for (const Side To : {Side::Device, Side::Host}) {
    const Expr Happens = Copy.WithinDevice ? Expr(To == Side::Device) : Copy.copiesTo(To);
    Add(opposite(To), /*Write=*/false, Happens);
    Add(To, /*Write=*/true, Happens);
  }
}

void UseFinder::addCode(Action &Into) const {
  const LoopMask Around = loopsOn(ir::Path(Into.Path).drop_back());
  auto Visit = [&](auto &Self, const ir::Node &Subject, bool InKernel, LoopMask Varies) -> void {
    if (const auto *Touch = Subject.as<ir::Access>()) {
      const ir::Object &Target = *Touch->At.Target;
      // What a kernel finds in the host's own memory came with its arguments.
      if (InKernel &&
          (Target.AddressSpace == ir::Space::Group ||
           (Target.AddressSpace == ir::Space::Host && sideOf(Target, true) == Side::Host) ||
           (Target.AddressSpace == ir::Space::Unknown && Touch->Scalar)))
        return;
      MemoryUse &Use = useOf(Into, &Target, sideOf(Target, InKernel));
      if (Location &First = Touch->Write ? Use.Written : Use.Read; !First)
        First = Subject.Where;
      Use.OnlyAtomic &= Touch->Atomic;
      Use.Varies |= (Varies | loopsOf(Touch->At) | Touch->Bytes.loops()) & Around;
    } else if (const auto *Skipped = Subject.as<ir::Opaque>(); Skipped && !InKernel) {
      for (const ir::Object *Target : Skipped->Reads) {
        MemoryUse &Use = useOf(Into, Target, Side::Host);
        Use.Read = Subject.Where;
        Use.OnlyAtomic = false;
        Use.IsCertain &=
            Skipped->Kind == ir::Obstacle::InputOutput && Target->AddressSpace != ir::Space::Device;
      }
    } else if (const DataOp *Copy = Table.find(Subject);
               Copy && Copy->Request && !Copy->Request->Private) {
      addCopy(*Copy, Into);
    } else if (const auto *Choice = Subject.as<ir::Branch>()) {
      Varies |= Choice->Condition.loops();
    } else if (const auto *Repeated = Subject.as<ir::Loop>()) {
      Varies |= Repeated->Begin.loops() | Repeated->End.loops();
    }
    for (const ir::Block *Child : ir::children(Subject))
      for (const ir::Node &Inner : *Child)
        Self(Self, Inner, InKernel || isKernel(Subject), Varies);
  };
  Visit(Visit, Into.node(), /*InKernel=*/false, 0);
}

const Action &UseFinder::actionAt(ir::Path At) {
  const auto [Entry, IsNew] = Actions.try_emplace(At.back());
  Action &Made = Entry->second;
  if (!IsNew)
    return Made;
  Made.Path = At.vec();
  const ir::Node &Subject = Made.node();
  if (const auto *Freed = Subject.as<ir::Free>(); Freed && Freed->Target)
    Made.Uses.push_back(
        {.Target = Freed->Target, .Written = Subject.Where, .OnlyAtomic = false, .Frees = true});
  else if (Subject.as<ir::Transfer>() && Table.find(Subject))
    addCopy(*Table.find(Subject), Made);
  else
    addCode(Made);
  // The runtime orders the uses of a tracked buffer itself.
  llvm::erase_if(Made.Uses, [&](const MemoryUse &Use) { return Tracked.contains(Use.Target); });
  // Rows cannot be told apart, so they prove no defect. A review still sees their wait go.
  for (MemoryUse &Use : Made.Uses)
    Use.IsCertain &= Use.Target->Kind != Storage::Rows;
  return Made;
}

bool UseFinder::mayCollide(const MemoryUse &Left, const MemoryUse &Right) {
  return Left.Target == Right.Target && Left.On == Right.On && (Left.Written || Right.Written) &&
         !(Left.OnlyAtomic && Right.OnlyAtomic);
}

std::pair<ByteSet, ByteSet> UseFinder::bytesOf(const Action &Done, const MemoryUse &Use) {
  if (Use.Bytes)
    return {Use.Written ? *Use.Bytes : ByteSet(), *Use.Bytes};
  for (const polyhedral::ObjectAccesses &Sets :
       polyhedral::accessesOf(Ctx, ir::Path(Done.Path).drop_back(), Done.node()))
    if (Sets.Target == Use.Target)
      return {Sets.Written, Sets.Read | Sets.Written};
  return {};
}

bool UseFinder::certainlyCollide(const Action &First, const MemoryUse &Left, const Action &Second,
                                 const MemoryUse &Right) {
  if (!Left.IsCertain || !Right.IsCertain || Left.Frees || ++Questions > MostQuestions)
    return false;
  auto Ask = [&](const ByteSet &Set) { return polyhedral::isEmpty(Ctx, Set); };
  using enum polyhedral::Answer;
  // Which bytes a gather or a search touches is in doubt, but not if the other covers them all.
  auto LiesIn = [&](const ByteSet &Inner, const ByteSet &Outer) {
    return Ask(Inner.possible()) == No && Ask(Inner.possible() - Outer.certain()) == Yes;
  };
  auto Meet = [&](const ByteSet &One, const ByteSet &Other) {
    return One.root() && Other.root() &&
           (Ask(One & Other) == No || LiesIn(One, Other) || LiesIn(Other, One));
  };
  const auto [FirstWrites, FirstTouches] = bytesOf(First, Left);
  if (Right.Frees)
    return FirstTouches.root() && Ask(FirstTouches.possible()) == No;
  const auto [SecondWrites, SecondTouches] = bytesOf(Second, Right);
  return Meet(FirstWrites, SecondTouches) || Meet(FirstTouches, SecondWrites);
}

} // namespace offload::residency
