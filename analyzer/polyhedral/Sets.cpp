#include "analyzer/polyhedral/Sets.h"
#include "analyzer/polyhedral/nest/Data.h"
#include "analyzer/polyhedral/sets/Flow.h"
#include "analyzer/polyhedral/sets/Hull.h"
#include "analyzer/polyhedral/sets/Size.h"

namespace offload::polyhedral {
namespace {

llvm::SmallVector<Expr, 8> extentsOf(const ByteSet &Bytes, const Frame &Around) {
  llvm::SmallVector<Expr, 8> Extents;
  collectExtents(Around.Around, Extents);
  forEachLeaf(Bytes, [&](const ByteSet::Node &Leaf) { collectExtents(Leaf.At->Points, Extents); });
  return Extents;
}

/// The trips and sizes at which the set certainly has a byte. The solver takes such a parameter as
/// n * dims[t] to have any value, so what depends on one is left out.
Set tripsReaching(Solver &Solve, const Solved &Found) {
  Set Trips = Solve.project(Found.Must ? *Found.Must : Found.May, Found.Plan.coordinates());
  Solve.simplify(Trips);
  llvm::erase_if(Trips, [&](const BasicSet &Trip) {
    return llvm::any_of(Trip.constraints(), [&](const Affine &Constraint) {
      return Solve.Names.hasHiddenVariation(Constraint);
    });
  });
  return Trips;
}

} // namespace

Answer isEmpty(Context &Ctx, const ByteSet &Bytes) {
  if (!Bytes.root())
    return Answer::Yes;
  Workspace &Shared = Ctx.workspace();
  return Shared.remember(Bytes.root()->Hash, [&] {
    const Setting Where = settingOf(Shared, Bytes);
    Answer Empty = Answer::Maybe;
    withSolution(Shared, Where, Bytes, [&](Solver &Solve, const Solved &Found) {
      auto IsOccupied = [&](const Set &Points) {
        Expr Occupied = 0;
        for (const BasicSet &Point : Points)
          Occupied = either(Occupied, Solve.Names.toCondition(Solve.projectOntoSizes(Point)));
        return holdsAtLargeSizes(Occupied, Shared.Sizes, extentsOf(Bytes, Where.Around));
      };
      if (IsOccupied(Found.May) == false)
        Empty = Answer::Yes;
      else if (IsOccupied(tripsReaching(Solve, Found)) == true)
        Empty = Answer::No;
    });
    return Empty;
  });
}

Quantity sizeOf(Context &Ctx, const ByteSet &Bytes) {
  if (!Bytes.root())
    return Quantity::exact(0, Ctx.sizes());
  Quantity Size = bytesOf(Ctx.workspace(), settingOf(Ctx.workspace(), Bytes), Bytes);
  if (Size.Exactness != Bound::Unknown)
    Size.Value = Ctx.sizes().evaluate(Size.Formula);
  return Size;
}

std::optional<Section> hullOf(Context &Ctx, const ByteSet &Bytes) {
  if (!Bytes.root())
    return Section();
  const auto &Found =
      hullAround(Ctx.workspace(), settingOf(Ctx.workspace(), Bytes), Bytes, HullFit::Plain);
  return Found ? std::optional(Found->Ends) : std::nullopt;
}

std::vector<ObjectAccesses> accessesOf(Context &Ctx, ir::Path Around,
                                       llvm::ArrayRef<ir::Node> Nodes) {
  if (Nodes.empty())
    return {};
  return traceFlow(Ctx.workspace(), frameOf(Ctx.workspace(), Around, &Nodes.front()), Nodes,
                   {.WithScalars = true, .WithOuterData = true});
}

} // namespace offload::polyhedral
