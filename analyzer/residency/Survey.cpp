//===- Survey.cpp - Where a tree has to do with a device ------------------===//

#include "analyzer/residency/Survey.h"

namespace offload::residency {

bool isKernel(const ir::Node &Subject) {
  const auto *Marked = Subject.as<ir::Region>();
  return Marked && (Marked->OnDevice != 0);
}

bool involvesDevice(const ir::Node &Subject) {
  return Subject.as<ir::Map>() || Subject.as<ir::Transfer>() || isKernel(Subject);
}

NodeSet nodesLeadingTo(const ir::Block &Body, llvm::function_ref<bool(const ir::Node &)> Wanted) {
  NodeSet Found;
  ir::walk(Body, [&](ir::Path At) {
    if (Wanted(*At.back()))
      Found.insert(At.begin(), At.end());
    return true;
  });
  return Found;
}

LoopMask loopsOn(ir::Path Nodes) {
  LoopMask Loops = 0;
  for (const ir::Node *Node : Nodes)
    if (const auto *Repeated = Node->as<ir::Loop>())
      Loops |= loopBit(Repeated->Depth);
  return Loops;
}

LoopMask loopsOf(const ir::Pointer &At) {
  LoopMask Loops = At.Offset.loops();
  for (const Expr &Row : At.Row)
    Loops |= Row.loops();
  return Loops;
}

Expr conditionFor(const ir::Node &Parent, const ir::Node &Child) {
  const auto &Choice = *Parent.as<ir::Branch>();
  const std::less<const ir::Node *> Before;
  const bool InThen = !Choice.Then.empty() && !Before(&Child, &Choice.Then.front()) &&
                      !Before(&Choice.Then.back(), &Child);
  return InThen ? isTrue(Choice.Condition) : negation(isTrue(Choice.Condition));
}

bool runsAtTheseSizes(ir::Path At, const Bindings &Sizes) {
  for (const auto [Parent, Child] : llvm::zip(At, At.drop_front())) {
    const auto *Repeated = Parent->as<ir::Loop>();
    const Expr Runs = Repeated                   ? less(Repeated->Begin, Repeated->End)
                      : Parent->as<ir::Branch>() ? conditionFor(*Parent, *Child)
                                                 : 1;
    if (Runs != 1 && Sizes.apply(leadingPiece(Runs, Sizes)) == 0)
      return false;
  }
  return true;
}

/// Library functions that we know by name stay on the host.
bool mayUseDevice(const ir::Opaque &Skipped) {
  using enum ir::Obstacle;
  return !llvm::is_contained({InputOutput, Allocation, Throw, ErrorExit, HostLibrary},
                             Skipped.Kind);
}

bool isSharedWithCaller(const ir::EffectTree &Tree, const ir::Object &Target) {
  using enum ir::Object::Storage;
  if (Target.Kind == Rows && Target.Table)
    return isSharedWithCaller(Tree, *Target.Table);
  return !Tree.IsMain && (Target.Escapes || Target.Kind == Foreign || Target.Kind == Global);
}

} // namespace offload::residency
