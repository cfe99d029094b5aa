//===- Overlaps.cpp - Fixes that a caller's overlapping arguments would break ===//

#include "analyzer/residency/rules/Overlaps.h"
#include "analyzer/residency/Survey.h"

namespace offload::residency {

/// Arrays of elements of different sizes do not overlap in a correct program, except as bytes.
static bool mayOverlap(const ir::Object &Left, const ir::Object &Right) {
  using enum ir::Object::Storage;
  auto IsOutside = [](const ir::Object &Target) {
    return Target.Kind == Foreign || Target.Kind == Rows || Target.Kind == Global;
  };
  return &Left != &Right && IsOutside(Left) && IsOutside(Right) && !Left.Restrict &&
         !Right.Restrict && (Left.Kind != Global || Right.Kind != Global) &&
         (Left.ElementBytes == Right.ElementBytes || Left.ElementBytes == 1 ||
          Right.ElementBytes == 1);
}

bool survivesOverlap(const Finding &Waste, const ir::EffectTree &Tree, const MappingTable &Table) {
  const DataOp *Cause = Table.find(*Waste.Path.back());
  if (Tree.IsMain || !Cause)
    return true;
  const bool Hoists = Waste.Id == FindingId::TransferInLoop || Waste.Id == FindingId::RoundTrip;
  // A data region takes in the other arrays of its loop too.
  llvm::DenseSet<const ir::Object *> Changed{Cause->Host.Target};
  llvm::DenseSet<const ir::Object *> FetchedHere;
  for (const DataOp &Step : llvm::make_second_range(Table.Steps)) {
    if (Hoists)
      Changed.insert(Step.Host.Target);
    if (Step.Request && Step.Request->From && Step.node().Where == Cause->node().Where)
      FetchedHere.insert(Step.Host.Target);
  }
  Changed.erase(nullptr);

  bool Safe = true;
  ir::walk(Tree.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || llvm::none_of(Changed, [&](auto *Target) {
          return mayOverlap(*Target, *Touch->At.Target);
        }))
      return Safe;
    const bool InKernel = llvm::any_of(At, [](const ir::Node *Node) { return isKernel(*Node); });
    if (Hoists)
      Safe &= InKernel || llvm::none_of(At, [&](const ir::Node *Node) {
                return Node->as<ir::Loop>() && llvm::is_contained(Waste.Path, Node);
              });
    else if (Waste.Id == FindingId::UnneededCopyOut)
      Safe &= !Touch->Write || (InKernel && FetchedHere.contains(Touch->At.Target));
    else
      Safe &= !InKernel;
    return Safe;
  });
  return Safe;
}

} // namespace offload::residency
