// Where Thrust's algorithms run, and those that the standard library does not have.

#include "analyzer/frontend/models/thrust/Thrust.h"

namespace offload::frontend::models::thrust {

using namespace clang;
using ir::Op;
using ir::Value;
using stdlib::Algorithm;
using stdlib::Functor;

namespace {

bool isOnDevice(QualType Iterator) { return mentions(Iterator, "thrust::device_ptr"); }

bool isOnHost(const Call &Site, QualType Iterator) {
  return !isOnDevice(Iterator) && (!stdlib::pointeeOf(Site.Lowerer, Iterator).isNull() ||
                                   mentions(Iterator, "thrust::detail::normal_iterator") ||
                                   mentions(Iterator, "__gnu_cxx::__normal_iterator"));
}

/// thrust::host and thrust::device have one type where the device system is the host.
bool namesDevice(const Call &Site) {
  const auto *Named = dyn_cast<DeclRefExpr>(Site.expression(0)->IgnoreParenImpCasts());
  const std::string Class = apiName(stdlib::writtenType(Site, 0));
  if (Named && apiName(*Named->getDecl()) == "thrust::device")
    return true;
  return llvm::StringRef(Class).contains("cuda") || llvm::StringRef(Class).contains("hip");
}

stdlib::Execution placementOf(const Call &Site) {
  const bool HasPolicy =
      Site.expression(0) && llvm::StringRef(apiName(Site.type(0))).contains("execution_policy");
  auto Any = [&](auto Test) {
    return llvm::any_of(llvm::seq(Site.size()),
                        [&](size_t Index) { return Test(Site.type(Index)); });
  };
  const bool OnDevice =
      HasPolicy ? namesDevice(Site)
                : Any(isOnDevice) || !Any([&](QualType Ty) { return isOnHost(Site, Ty); });
  return {.HasPolicy = HasPolicy,
          .Model = OnDevice ? "thrust" : "",
          .OnDevice = OnDevice,
          .Read = readSequence,
          .Invoke = invokeWithTuples};
}

/// A copy between the host and the device is a transfer, and no region.
Outcome transfer(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (Site.size() != 3 || isOnDevice(Site.type(0)) == isOnDevice(Site.type(2)) ||
      stdlib::pointeeOf(Lowerer, Site.type(0)).isNull())
    return std::nullopt;
  const QualType Element = stdlib::pointeeOf(Lowerer, Site.type(0));
  const Value From = Site.scalar(0);
  const Value Count =
      Lowerer.save(Site.name() == "copy_n"
                       ? stdlib::countOf(Site, 1)
                       : ir::distance(From, Site.scalar(1), bytesOf(Lowerer.context(), Element)));
  const Value Bytes = Count * Lowerer.sizeOf(Element);
  const auto Way = isOnDevice(Site.type(0)) ? ir::Direction::ToHost : ir::Direction::ToDevice;
  const QualType Written = stdlib::pointeeOf(Lowerer, Site.type(2));
  if (!Written.isNull() && ASTContext::hasSameUnqualifiedType(Written, Element)) {
    Lowerer.copy(Site.scalar(2), From, Bytes, Lowerer.typeOf(Element), Way);
    return ir::index(Site.scalar(2), Count, Lowerer.sizeOf(Element));
  }
  // To anything else, such as a stream, the elements go by way of the host.
  const std::optional<Sequence> To =
      Way == ir::Direction::ToHost ? readSequence(Site, Site.operand(2)) : std::nullopt;
  if (!To && Way == ir::Direction::ToDevice)
    return std::nullopt;
  const Sequence Staged = stdlib::contiguous(Lowerer, Lowerer.allocate(Bytes), Element);
  Lowerer.copy(Staged.First, From, Bytes, Lowerer.typeOf(Element), Way);
  if (!To)
    return Site.opaque(ir::Obstacle::Unsupported, "copies to an iterator that is not followed");
  Lowerer.countedLoop(Count, [&](const Value &Index) { To->Write(Index, Staged.Read(Index)); });
  return Site.unknownResult();
}

Value indexFrom(Algorithm &Call, const Operand &Element) {
  return Call.Lowerer.save(Call.Lowerer.convert(Call.Lowerer.scalarOf(Element), ir::SizeType));
}

Value sequence(Algorithm &Call) {
  const Sequence To = Call.range();
  const std::optional<Operand> Start =
      Call.remaining() ? std::optional(Call.operand()) : std::nullopt;
  const std::optional<Operand> Step =
      Call.remaining() ? std::optional(Call.operand()) : std::nullopt;
  Call.run([&](const Value &Index) {
    Operand Next{Index, Call.Lowerer.context().LongTy};
    if (Step)
      Next = Call.combine({}, Op::Multiply, *Step, Next);
    To.Write(Index, Start ? Call.combine({}, Op::Add, *Start, Next) : Next);
  });
  return Nothing;
}

Value tabulate(Algorithm &Call) {
  const Sequence To = Call.range();
  const size_t Map = Call.requiredFunctor();
  Call.run([&](const Value &Index) {
    To.Write(Index, Call.apply(Map, Operand{Index, Call.Lowerer.context().LongTy}));
  });
  return Nothing;
}

Value gather(Algorithm &Call) {
  const Sequence Map = Call.range(), From = Call.iterator(), To = Call.iterator();
  Call.run(
      [&](const Value &Index) { To.Write(Index, From.Read(indexFrom(Call, Map.Read(Index)))); });
  return Call.position(To, Call.count());
}

Value scatter(Algorithm &Call) {
  const Sequence From = Call.range(), Map = Call.iterator(), To = Call.iterator();
  Call.run([&](const Value &Index) {
    const Value Target = indexFrom(Call, Map.Read(Index));
    To.Write(Target, From.Read(Index));
  });
  return Nothing;
}

Value transformReduce(Algorithm &Call) {
  const Sequence Items = Call.range();
  const size_t Map = Call.requiredFunctor();
  const Operand Start = Call.operand();
  return fold(Call, Start, Call.functor(),
              [&](const Value &Index) { return Call.apply(Map, Items.Read(Index)); });
}

Value transformScan(Algorithm &Call) {
  stdlib::Scan Parts{Call.range(), Call.iterator(), Call.name().contains("inclusive")};
  Parts.Transform = Call.functor();
  if (!Parts.Inclusive)
    Parts.Start = Call.operand();
  Parts.Combine = Call.functor();
  return scan(Call, Parts);
}

Value sortByKey(Algorithm &Call) {
  const Sequence Keys = Call.range(), Values = Call.iterator();
  return rearrange(Call, {Keys, Values});
}

/// The forms that test a stencil have one more argument before the predicate, and are not followed.
Value rearrangeByTest(Algorithm &Call) {
  const Sequence Items = Call.range();
  Call.require(Call.remaining() == 1);
  return rearrange(Call, {Items});
}

} // namespace

void addAlgorithms(Registry &Into) {
  auto Add = [&](llvm::StringRef Names, stdlib::AlgorithmModel Lower) {
    addEachIn(Into, "thrust", Names, [Lower](Call &Site) {
      return stdlib::lowerAlgorithm(Site, placementOf(Site), Lower);
    });
  };
  addEachIn(Into, "thrust", "copy copy_n", transfer);
  Add("sequence", sequence);
  Add("tabulate", tabulate);
  Add("gather", gather);
  Add("scatter", scatter);
  Add("transform_reduce", transformReduce);
  Add("transform_inclusive_scan transform_exclusive_scan", transformScan);
  Add("sort_by_key stable_sort_by_key", sortByKey);
  Add("remove_if partition stable_partition", rearrangeByTest);
  for (const llvm::StringRef Name : llvm::split(
           "for_each for_each_n transform copy copy_n copy_if fill fill_n uninitialized_fill "
           "generate generate_n replace replace_if reverse reverse_copy swap_ranges "
           "adjacent_difference sort stable_sort unique remove "
           "reduce inner_product inclusive_scan exclusive_scan count count_if "
           "find find_if find_if_not any_of all_of none_of equal min_element max_element "
           "minmax_element",
           ' '))
    Add(Name, stdlib::standardAlgorithm(Name));
}

} // namespace offload::frontend::models::thrust
