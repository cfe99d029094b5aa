// CUB and hipCUB: calls over a whole device, and what a block or a warp does together.

#include "analyzer/frontend/models/cuda/Cuda.h"
#include "analyzer/frontend/models/gpulibs/Libraries.h"
#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::gpulibs {

using namespace clang;
using ir::Value;

namespace {

constexpr auto DeviceCalls = std::to_array<Row>({
    {"Reduce::Sum Reduce::Reduce", "scratch size in[n] out[1] n", Work::Combines},
    {"Reduce::Min Reduce::Max Reduce::ArgMin Reduce::ArgMax", "scratch size in[n] out[1] n"},
    {"Reduce::ArgMin Reduce::ArgMax", "scratch size in[n] out[1] out[1] n"},
    {"Scan::InclusiveSum Scan::ExclusiveSum", "scratch size in[n] out[n] n", Work::Combines},
    {"Scan::InclusiveSum Scan::ExclusiveSum", "scratch size io[n] n", Work::Combines},
    {"Scan::InclusiveScan", "scratch size in[n] out[n] _ n", Work::Combines},
    {"Scan::ExclusiveScan", "scratch size in[n] out[n] _ _ n", Work::Combines},
    {"RadixSort::SortKeys RadixSort::SortKeysDescending", "scratch size in[n] out[n] n",
     Work::RadixSorts},
    {"RadixSort::SortPairs RadixSort::SortPairsDescending",
     "scratch size in[n] out[n] in[n] out[n] n", Work::RadixSorts},
    {"SegmentedRadixSort::SortKeys SegmentedRadixSort::SortKeysDescending SegmentedSort::SortKeys",
     "scratch size in?[n] out?[n] n parts in[parts] in[parts]", Work::RadixSorts},
    {"SegmentedRadixSort::SortPairs SegmentedRadixSort::SortPairsDescending "
     "SegmentedSort::SortPairs",
     "scratch size in?[n] out?[n] in?[n] out?[n] n parts in[parts] in[parts]", Work::RadixSorts},
    {"SegmentedReduce::Sum SegmentedReduce::Min SegmentedReduce::Max SegmentedReduce::Reduce",
     "scratch size in[*] out[parts] parts in[parts] in[parts]"},
    {"Select::If Select::Unique", "scratch size in[n] out?[n] out[1] n"},
    {"Select::Flagged", "scratch size in[n] in[n] out?[n] out[1] n"},
    {"Partition::If", "scratch size in[n] out[n] out[1] n"},
    {"Partition::Flagged", "scratch size in[n] in[n] out[n] out[1] n"},
    {"RunLengthEncode::Encode", "scratch size in[n] out?[n] out?[n] out[1] n"},
    {"Reduce::ReduceByKey", "scratch size in[n] out?[n] in[n] out?[n] out[1] _ n"},
    {"Histogram::HistogramEven", "scratch size in[n] out[levels-1] levels _ _ n"},
    {"Histogram::HistogramRange", "scratch size in[n] out[levels-1] levels in[levels] n"},
});

/// Load(pointer, items[, valid]) and Store. Whatever the algorithm, the block moves the same tile.
Outcome moveTile(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const ConstantArrayType *Items =
      Site.size() > 1 ? Lowerer.context().getAsConstantArrayType(Site.type(1)) : nullptr;
  if (!Items || !Site.type(0)->isPointerType())
    return std::nullopt;
  const QualType Stored = Site.type(0)->getPointeeType(), Held = Items->getElementType();
  const Value First = Site.scalar(0), Own = Site.address(1);
  const Value Valid = Site.size() > 2 ? sizeArgument(Site, 2) : Value();
  Lowerer.countedLoop(ir::integer(Items->getSExtSize()), [&](const Value &Item) {
    const Value Index = Lowerer.save(Item * cuda::blockSize() + cuda::threadInBlock());
    const Value InMemory = elementAt(Lowerer, First, Index, Stored),
                InThread = elementAt(Lowerer, Own, Item, Held);
    auto Move = [&] {
      if (Site.name() == "Load")
        Lowerer.store(InThread, Held, {InMemory, Stored, true});
      else
        Lowerer.store(InMemory, Stored, {InThread, Held, true});
    };
    Valid ? Lowerer.branch(ir::derived(ir::Op::Less, ir::BoolType, {Index, Valid}), Move) : Move();
  });
  // The thread holds other items than those that it moved.
  if (Site.name() == "Load")
    Lowerer.fill(Own, Lowerer.sizeOf(Site.type(1)), ir::unknown(ir::IntType));
  return barrier(Site);
}

/// Any other method of a block's or a warp's class mixes the threads' values.
Outcome exchange(Call &Site) {
  const llvm::StringRef Class = Site.hasSelf() ? className(Site.selfType()) : "";
  if (!Class.starts_with("Block") && !Class.starts_with("Warp"))
    return std::nullopt;
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Site.Callee))
    return Nothing;
  if (findArgument(Site, [](QualType Ty) { return Ty->isPointerType(); }))
    return std::nullopt;
  Lowering &Lowerer = Site.Lowerer;
  auto IsOutput = [&](size_t Index) {
    const QualType Ty = Site.Callee->getParamDecl(Index)->getType();
    return Ty->isLValueReferenceType() && !pointsToConstant(Ty);
  };
  std::vector<Value> Inputs;
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    if (!IsOutput(Index) && Lowerer.isScalar(Site.type(Index)))
      Inputs.push_back(Site.scalar(Index));
  Outcome Got = exchangeForResult(Site, std::move(Inputs), /*IsTree=*/true);
  Lowerer.emit(ir::StmtKind::Sync).Number = static_cast<int64_t>(
      Class.starts_with("Warp") ? ir::SyncScope::SubGroup : ir::SyncScope::Group);
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    if (IsOutput(Index))
      Lowerer.fill(Site.address(Index), Lowerer.sizeOf(Site.type(Index)), ir::unknown(ir::IntType));
  return Got;
}

Outcome otherCall(Call &Site) {
  if (llvm::StringRef(Site.Lowerer.unit().treatmentOf(*Site.Callee).Name).contains("::Device"))
    return hideDevice(Site);
  return plainMember(Site);
}

} // namespace

void addCub(Registry &Into) {
  Into.addLibrary("cub");
  Into.addLibrary("hipcub");
  Into.addAlias("hipcub::", "cub::");
  addRows(Into, "cub", {"cub::Device"}, DeviceCalls);
  stdlib::addReadable(Into, "cub",
                      "Sum::* Min::* Max::* ArgMin::* ArgMax::* Equality::* KeyValuePair::* "
                      "DoubleBuffer::* Uninitialized::* Debug");
  Into.add({"cub::BlockLoad::Load", "cub::BlockStore::Store"}, moveTile);
  addEach(Into, {"cub::Shuffle"}, "Up Down Index", collective);
  Into.add("cub::*", exchange);
  Into.add("cub::*", [](Call &Site) {
    return Site.Lowerer.unit().treatmentOf(*Site.Callee).Follow ? std::nullopt : otherCall(Site);
  });
}

} // namespace offload::frontend::models::gpulibs
