//===- Stretch.cpp - Code with no copies in it, summed up by object -------===//

#include "analyzer/residency/Stretch.h"
#include "analyzer/residency/Survey.h"

namespace offload::residency {
namespace {

/// Library functions that we know by name stay on the host.
bool mayUseDevice(const ir::Opaque &Skipped) {
  using enum ir::Obstacle;
  return !llvm::is_contained({InputOutput, Allocation, Throw, ErrorExit, HostLibrary},
                             Skipped.Kind);
}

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

Usage &usageOf(Usages &All, const ir::Object *Target) {
  return All.insert({Target, {.Use = {.Target = Target, .OnlyClears = true, .OnlyScalars = true}}})
      .first->second;
}

void noteAccess(ir::Path Inside, const ir::Access &Touch, Usage &Into) {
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
      if (const auto *Touch = Inside.back()->as<ir::Access>(); Touch && !Touch->Scalar)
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
  llvm::DenseSet<std::pair<const ir::Object *, unsigned>> Noted;
  for (const auto &[Target, Touch] : ByOtherName)
    if (Noted.insert({Target, Touch->as<ir::Access>()->Write}).second)
      noteAccessByOtherName(*Touch, usageOf(All, Target).Use);
  return All;
}

} // namespace offload::residency
