//===- Stretch.cpp - Code with no copies in it, summed up by object -------===//

#include "analyzer/residency/Stretch.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {
namespace {

/// A floating zero is a literal, or a conversion, of the integer.
bool isZeroValue(const Expr &Value) {
  return Value == 0 || (Value.is(ExprKind::Apply) && Value.operands().size() == 1 &&
                        isZeroValue(Value.operand(0)));
}

void noteControl(ir::Path Inside, Usage &Into) {
  const LoopMask Own = loopsOn(Inside);
  for (const ir::Node *Node : Inside) {
    if (const auto *Repeated = Node->as<ir::Loop>())
      Into.Varies |= Repeated->Begin.loops() | Repeated->End.loops();
    if (const auto *Choice = Node->as<ir::Branch>()) {
      Into.Varies |= Choice->Condition.loops();
      const auto Parts = Choice->Condition.is(ExprKind::Or) ? conjuncts(negation(Choice->Condition))
                                                            : conjuncts(Choice->Condition);
      Into.Use.Switched |= llvm::any_of(
          Parts, [&](const Expr &Part) { return !(Part.loops() & Own) && !Part.hasData(); });
    }
  }
}

/// Whether the barrier at the end of \p Inside stands directly in a kernel's own loops, where sets
/// take account of it.
bool dividesKernel(ir::Path Inside) {
  const auto *Outermost = Inside.front()->as<ir::Loop>();
  return Outermost && Outermost->Threads &&
         llvm::all_of(Inside.drop_back(), [&](const ir::Node *Outer) {
           return Outer->as<ir::Loop>() && Outer->as<ir::Loop>()->Threads == Outermost->Threads;
         });
}

Usage &usageOf(Usages &All, const ir::Object *Target) {
  return All.insert({Target, {.Use = {.Target = Target, .OnlyClears = true, .OnlyScalars = true}}})
      .first->second;
}

/// A check that leaves at its first mismatch reads one element for certain: that of its first trip.
void noteFirstTrip(ir::Path Inside, const ir::Access &Read, Usage &Into) {
  ir::Pointer At = Read.At;
  bool StopsEarly = false;
  for (const ir::Node *Node : llvm::reverse(Inside)) {
    const auto *Repeated = Node->as<ir::Loop>();
    if (Node->as<ir::Branch>() || (Repeated && (Repeated->End.hasData() || Repeated->End.loops() ||
                                                Repeated->End.hasRole(Symbol::Role::Trips))))
      return;
    if (!Repeated)
      continue;
    StopsEarly |= Repeated->StopsEarly.has_value();
    At.Offset = substitute(At.Offset, Repeated->Counter, firstTrip(*Repeated));
    Into.FirstTripRuns = both(Into.FirstTripRuns, less(Repeated->Begin, Repeated->End));
  }
  if (StopsEarly && At.Row.empty() && !At.Offset.hasData() && Read.Bytes.constant())
    Into.ReadOnFirstTrip = polyhedral::ByteSet::interval(At, Read.Bytes);
}

void noteAccess(ir::Path Inside, const ir::Access &Touch, Usage &Into) {
  if (!Touch.Write && !Into.Use.Read && !Into.Use.Written)
    noteFirstTrip(Inside, Touch, Into);
  noteControl(Inside, Into);
  Into.Varies |= loopsOf(Touch.At) | Touch.Bytes.loops();
  Location &First = Touch.Write ? Into.Use.Written : Into.Use.Read;
  if (!First)
    First = Inside.back()->Where;
  if (Touch.Ty.isPointer()) {
    using polyhedral::ByteSet;
    const ByteSet Place = loopsOf(Touch.At) ? ByteSet::whole(*Touch.At.Target)
                                            : ByteSet::interval(Touch.At, Touch.Bytes);
    if (!Place.isSameAs(Into.Use.Pointers))
      Into.Use.Pointers = Into.Use.Pointers | Place;
  }
  Into.Use.OnlyScalars &= Touch.Scalar;
  Into.Use.ReadsBlocks |= Touch.Bulk && !Touch.Write;
  Into.Use.WritesMembers |=
      Touch.Write && !Touch.Bulk && (Touch.Scalar || Touch.Bytes != Touch.At.Target->ElementBytes);
  Into.ReadsBesideUpdates |= !Touch.Write && Touch.Update == ir::Op::None;
  Into.Use.OnlyClears &= !Touch.Write || isZeroValue(Touch.Value);
}

void noteAccessByOtherName(const ir::Node &Subject, Event &Use) {
  const bool Writes = Subject.as<ir::Access>()->Write;
  const auto Any = polyhedral::ByteSet::whole(*Use.Target)
                       .perhaps({Subject.Where, "this may reach '" + Use.Target->Name +
                                                    "', through a table of pointers"});
  for (polyhedral::ByteSet *Set : {Writes ? &Use.Does.Writes : &Use.Does.Reads, &Use.Does.Touched})
    *Set = *Set | Any;
  if (Location &First = Writes ? Use.Written : Use.Read; !First)
    First = Subject.Where;
  Use.OnlyClears = Use.OnlyScalars = false;
  Use.Switched = true;
}

void noteOpaque(const ir::Node &Subject, const ObjectSet &Followed, bool InKernel, Usages &All) {
  const auto &Skipped = *Subject.as<ir::Opaque>();
  auto Note = [&](const ir::Object *Target, Location Event::*First) {
    if (!Followed.contains(Target))
      return;
    Usage &Into = usageOf(All, Target);
    Into.Unfollowed |= !InKernel && mayUseDevice(Skipped);
    Into.Use.OnlyClears = Into.Use.OnlyScalars = false;
    if (!(Into.Use.*First))
      Into.Use.*First = Subject.Where;
  };
  for (const ir::Object *Target : Skipped.Reads)
    Note(Target, &Event::Read);
  for (const ir::Object *Target : Skipped.Writes)
    Note(Target, &Event::Written);
  if (!Skipped.Unbounded && !Skipped.HidesDevice)
    return;
  const bool OnlyGlobals = Skipped.Kind == ir::Obstacle::NoBody && !InKernel;
  for (const ir::Object *Target : Followed)
    if (!OnlyGlobals || Target->Escapes || Target->Kind == ir::Object::Storage::Global)
      usageOf(All, Target).Unfollowed = true;
}

} // namespace

bool looksLikeMirror(const ir::Object &Host, const ir::Object &Device) {
  return Host.Kind == ir::Object::Storage::Heap && Device.AddressSpace == ir::Space::Device &&
         (Host.AddressSpace == ir::Space::Host || Host.AddressSpace == ir::Space::Pinned) &&
         Host.Bytes && Host.Bytes == Device.Bytes;
}

ObjectSet objectsToFollow(const ir::EffectTree &Tree, const MappingTable &Table) {
  ObjectSet Followed;
  llvm::DenseSet<const ir::Object *> Private;
  for (const DataOp &Step : llvm::make_second_range(Table.Steps))
    Followed.insert_range(std::array{Step.Host.Target, Step.Device.Target});
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (!isKernel(*At.back()))
      return true;
    ir::walk(At.back()->as<ir::Region>()->Body, [&](ir::Path Inside) {
      if (const auto *Touch = Inside.back()->as<ir::Access>();
          Touch && (!Touch->Scalar || Touch->At.Target->ResidentOnDevice))
        Followed.insert(Touch->At.Target);
      if (const auto *Made = Inside.back()->as<ir::Alloc>())
        Private.insert(Made->Target);
      return true;
    });
    return false;
  });
  Followed.remove_if([&](const ir::Object *Target) {
    return !Target || Target->AddressSpace == ir::Space::Group || Private.contains(Target);
  });
  for (const ir::Object &Host : Tree.Objects)
    if (llvm::any_of(Followed,
                     [&](const ir::Object *Object) { return looksLikeMirror(Host, *Object); }))
      Followed.insert(&Host);
  return Followed;
}

Usages sumUp(polyhedral::Context &Ctx, ir::Path Around, llvm::ArrayRef<ir::Node> Nodes,
             const ObjectSet &Followed, const Aliases &Shared, bool InKernel) {
  Usages All;
  std::vector<std::pair<const ir::Object *, const ir::Node *>> ByOtherName;
  std::vector<const ir::Node *> Inside;
  bool HasInnerBarrier = false;
  auto Visit = [&](auto &Self, llvm::ArrayRef<ir::Node> Block) -> void {
    for (const ir::Node &Node : Block) {
      Inside.push_back(&Node);
      if (const auto *Touch = Node.as<ir::Access>()) {
        if (Followed.contains(Touch->At.Target))
          noteAccess(Inside, *Touch, usageOf(All, Touch->At.Target));
        for (const ir::Object *Other : Shared.of(Touch->At.Target))
          if (Followed.contains(Other))
            ByOtherName.emplace_back(Other, &Node);
      }
      if (Node.as<ir::Sync>())
        HasInnerBarrier |= !dividesKernel(Inside);
      if (Node.as<ir::Opaque>())
        noteOpaque(Node, Followed, InKernel, All);
      for (const ir::Block *Child : ir::children(Node))
        Self(Self, *Child);
      Inside.pop_back();
    }
  };
  Visit(Visit, Nodes);
  if (!All.empty())
    for (const polyhedral::ObjectAccesses &Sets : polyhedral::accessesOf(Ctx, Around, Nodes))
      if (auto *Found = All.find(Sets.Target); Found != All.end())
        Found->second.Use.Does = {Sets.Exposed, Sets.Written, Sets.Read | Sets.Written};
  // Past a barrier in a loop or a branch, a thread may read what another has written.
  for (Usage &Used : llvm::make_second_range(All))
    if (Effect &Does = Used.Use.Does;
        HasInnerBarrier && Used.Use.Written && Used.ReadsBesideUpdates)
      Does.Reads =
          (Does.Reads - Does.Writes.possible()) |
          Does.Reads.perhaps({Used.Use.Written, "another thread may have written it first"});
  for (Usage &Used : llvm::make_second_range(All))
    if (Used.ReadOnFirstTrip.root() && !InKernel &&
        Ctx.sizes().apply(leadingPiece(Used.FirstTripRuns, Ctx.sizes())) == 1)
      Used.Use.Does.Reads = Used.Use.Does.Reads | Used.ReadOnFirstTrip;
  llvm::DenseSet<std::pair<const ir::Object *, unsigned>> Noted;
  for (const auto &[Target, Touch] : ByOtherName)
    if (Noted.insert({Target, Touch->as<ir::Access>()->Write}).second)
      noteAccessByOtherName(*Touch, usageOf(All, Target).Use);
  return All;
}

} // namespace offload::residency
