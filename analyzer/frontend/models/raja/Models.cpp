// RAJA: forall and kernel over ranges, reducers, views and atomics.

#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Launch.h"

namespace offload::frontend::models::raja {

using namespace clang;
using namespace kernels;
using ir::Value;

namespace {

bool isRange(QualType Ty) {
  return apiName(Ty) == "RAJA::TypedRangeSegment" || apiName(Ty) == "RAJA::TypedRangeStrideSegment";
}

Outcome constructRange(Call &Site) {
  if (Site.size() < 2)
    return std::nullopt;
  setNumber(Site.Lowerer, Site.self(), "begin()", Site.scalar(0));
  setNumber(Site.Lowerer, Site.self(), "end()", Site.scalar(1));
  if (Site.size() > 2)
    setNumber(Site.Lowerer, Site.self(), "stride", Site.scalar(2));
  return Nothing;
}

/// The indices First + Stride * k, for k in Steps.
struct Segment {
  Axis Steps;
  Value First, Stride;

  Value at(const Value &Step) const { return Stride ? First + Stride * Step : Step; }
};

Segment segmentIn(Lowering &Lowerer, const Operand &Range) {
  const Value Begin = Lowerer.save(numberIn(Range.Val, "begin()")),
              End = Lowerer.save(numberIn(Range.Val, "end()"));
  if (className(Range.Ty) == "TypedRangeSegment")
    return {{Begin, End}};
  const Value Stride = Lowerer.save(numberIn(Range.Val, "stride"));
  const Value Sign =
      either(Lowerer, ir::derived(ir::Op::Less, ir::BoolType, {Stride, ir::integer(0)}),
             ir::integer(-1), ir::integer(1));
  return {{ir::integer(0), (End - Begin + Stride - Sign) / Stride}, Begin, Stride};
}

QualType policyOf(const Call &Site) {
  const TemplateArgumentList *Arguments = Site.Callee->getTemplateSpecializationArgs();
  return Arguments && Arguments->get(0).getKind() == TemplateArgument::Type
             ? Arguments->get(0).getAsType()
             : QualType();
}

/// Policies are told apart by their names, which begin with the backend's.
bool names(QualType Policy, std::initializer_list<llvm::StringRef> Backends) {
  const std::string Name = Policy.getCanonicalType().getAsString();
  return llvm::any_of(Backends, [&](llvm::StringRef Backend) {
    return llvm::StringRef(Name).contains_insensitive(("::" + Backend).str());
  });
}

/// Runs the function object in argument \p Body over \p Segments, in the given \p Order of them.
Outcome runNest(Call &Site, size_t Body, llvm::ArrayRef<Segment> Segments,
                llvm::ArrayRef<size_t> Order) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Policy = policyOf(Site);
  const bool OnDevice = names(Policy, {"cuda", "hip", "sycl", "omp_target"});
  const bool Parallel = OnDevice || names(Policy, {"omp", "tbb"});
  std::vector<Operand> Arguments(Segments.size(), {{}, Lowerer.context().LongTy});
  const std::function<void(size_t)> Nest = [&](size_t Depth) {
    if (Depth == Order.size()) {
      Lowerer.invoke(Site.operand(Body), Arguments);
      return;
    }
    const Segment &Along = Segments[Order[Depth]];
    auto Trip = [&](const Value &Step) {
      Arguments[Order[Depth]].Val = Lowerer.save(Along.at(Step));
      Nest(Depth + 1);
    };
    if (Depth == 0 ? Parallel : OnDevice)
      Lowerer.parallelFor(Along.Steps.Begin, Along.Steps.End, Trip);
    else
      Lowerer.countedLoop(Along.Steps.End - Along.Steps.Begin,
                          [&](const Value &Count) { Trip(Along.Steps.Begin + Count); });
  };
  using enum ir::RegionKind;
  launch(
      Lowerer,
      Site.mark(OnDevice   ? Kernel
                : Parallel ? ParallelLoop
                           : Algorithm,
                "raja"),
      OnDevice, [&] { Site.operand(Body); }, [&] { Nest(0); });
  return Nothing;
}

/// ([resource,] range, body)
Outcome forAll(Call &Site) {
  const auto Range = findArgument(Site, isRange);
  const size_t Body = givenArguments(Site) - 1;
  if (!Range || policyOf(Site).isNull() || !Site.Lowerer.callOperator(Site.type(Body), 1))
    return hideDevice(Site);
  return runNest(Site, Body, segmentIn(Site.Lowerer, Site.operand(*Range)), 0);
}

/// The segments that the For statements of \p Policy name, outermost first. False if it has
/// anything that changes which points are run, or more than one statement in a place.
bool collectOrder(QualType Policy, std::vector<size_t> &Order) {
  const llvm::StringRef Name = className(Policy);
  const auto Inner = typeArguments(Policy);
  if (Name == "Lambda")
    return Inner.empty();
  if (Name == "For")
    Order.push_back(templateArguments(Policy).front().getAsIntegral().getZExtValue());
  else if (Name != "Tile" && Name != "list" && !Name.contains("Kernel"))
    return false;
  const auto Statements = llvm::count_if(
      Inner, [](QualType Ty) { return apiName(Ty).starts_with("RAJA::statement::"); });
  return Statements == 1 && collectOrder(Inner.back(), Order);
}

/// (make_tuple(ranges...), body)
Outcome runKernel(Call &Site) {
  const auto Ranges =
      Site.size() == 2 ? typeArguments(Site.type(0)) : llvm::SmallVector<QualType>();
  std::vector<size_t> Order;
  if (Ranges.empty() || !llvm::all_of(Ranges, isRange) || !collectOrder(policyOf(Site), Order) ||
      !std::ranges::is_permutation(Order, llvm::to_vector(llvm::seq(Ranges.size()))))
    return hideDevice(Site);
  std::vector<Segment> Segments;
  for (int64_t Offset = 0; const QualType Range : Ranges) {
    Segments.push_back(segmentIn(Site.Lowerer, {ir::field(Site.address(0), Offset), Range, true}));
    Offset += bytesOf(Site.Lowerer.context(), Range);
  }
  return runNest(Site, 1, Segments, Order);
}

Outcome makeTuple(Call &Site) {
  if (findArgument(Site, std::not_fn(isRange)))
    return std::nullopt;
  for (int64_t Offset = 0; const size_t Item : llvm::seq(Site.size())) {
    const int64_t Bytes = bytesOf(Site.Lowerer.context(), Site.type(Item));
    Site.Lowerer.copy(ir::field(Site.result(), Offset), Site.address(Item), ir::integer(Bytes));
    Offset += Bytes;
  }
  return Nothing;
}

/// A reducer keeps its total in its own first bytes. The copies that lambdas capture point there.
Outcome useReducer(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const ir::Type Ty = Lowerer.typeOf(typeArguments(Site.selfType())[1]);
  if (Ty.Kind == ir::TypeKind::None || copiesOwnClass(Site) || isa<CXXDestructorDecl>(Site.Callee))
    return std::nullopt;
  const bool Constructs = isa<CXXConstructorDecl>(Site.Callee);
  if (Constructs)
    setPointer(Lowerer, Site.self(), Site.self(), "total");
  const Value Total = Lowerer.save(pointerIn(Site.self(), "total"));
  if (Site.name() == "get" || Site.name() == "operator cast")
    return Site.returning(ir::load(Total, Ty, Site.Where));
  if (Constructs || Site.name() == "reset")
    Lowerer.assign(Total, Lowerer.convert(Site.isDefault(0) ? ir::integer(0) : Site.scalar(0), Ty));
  else if (const ir::Op Opcode = operationNamed(Site.name());
           Opcode != ir::Op::None && Site.size() == 1)
    accumulate(Lowerer, Total, Ty, Opcode, Site.scalar(0));
  else
    return std::nullopt;
  return Site.self();
}

Outcome copyReducer(Call &Site) {
  if (!copiesOwnClass(Site))
    return std::nullopt;
  setPointer(Site.Lowerer, Site.self(), pointerIn(Site.address(0), "total"), "total");
  return Site.self();
}

std::string extentName(size_t Dimension) { return "size(" + std::to_string(Dimension) + ")"; }

/// Of a Layout, or of the one in a View; 0 for any other kind of layout.
size_t rankOf(QualType Ty) {
  for (const QualType SourceTy :
       className(Ty).contains("View") ? typeArguments(Ty) : llvm::SmallVector<QualType>{Ty}) {
    if (className(SourceTy) == "Layout")
      return templateArguments(SourceTy).front().getAsIntegral().getZExtValue();
    if (className(SourceTy) == "LayoutBase_impl")
      return templateArguments(typeArguments(SourceTy).front()).back().pack_size();
  }
  return 0;
}

/// View(pointer, extents...), View(pointer, layout) and Layout(extents...)
Outcome constructShape(Call &Site) {
  const size_t First = className(Site.selfType()).contains("View"), Rank = rankOf(Site.selfType());
  if (copiesOwnClass(Site) || Rank == 0 || Site.size() <= First)
    return std::nullopt;
  const bool FromLayout = First == 1 && rankOf(Site.type(1)) == Rank;
  if (!FromLayout && (Site.size() != First + Rank || !Site.Lowerer.isScalar(Site.type(First))))
    return std::nullopt;
  if (First == 1)
    setPointer(Site.Lowerer, Site.self(), Site.scalar(0));
  for (const size_t Item : llvm::seq(Rank))
    setNumber(Site.Lowerer, Site.self(), extentName(Item),
              FromLayout ? numberIn(Site.address(1), extentName(Item)) : Site.scalar(First + Item));
  return Nothing;
}

Outcome element(Call &Site) {
  if (rankOf(Site.selfType()) != Site.size() || !Site.resultType()->isReferenceType() ||
      findArgument(Site, [](QualType Ty) { return !Ty->isIntegerType(); }))
    return std::nullopt;
  std::vector<Value> At, Extents;
  for (const size_t Item : llvm::seq(Site.size())) {
    At.push_back(sizeArgument(Site, Item));
    Extents.push_back(numberIn(Site.self(), extentName(Item)));
  }
  return elementAt(Site.Lowerer, pointerIn(Site.self()), linearise(At, Extents), Site.resultType());
}

} // namespace

void addModels(Registry &Into) {
  Into.addLibrary("RAJA");
  Into.addLibrary("camp");
  addEach(Into, {"RAJA::Typed"},
          "RangeSegment::TypedRangeSegment RangeStrideSegment::TypedRangeStrideSegment",
          constructRange);
  Into.add("RAJA::make_range", [](Call &Site) {
    setNumber(Site.Lowerer, Site.result(), "begin()", Site.scalar(0));
    setNumber(Site.Lowerer, Site.result(), "end()", Site.scalar(1));
    return Nothing;
  });
  Into.add("RAJA::TypedRangeSegment::size", [](Call &Site) {
    return Site.returning(numberIn(Site.self(), "end()") - numberIn(Site.self(), "begin()"));
  });
  Into.add("RAJA::forall", forAll);
  Into.add("RAJA::kernel", runKernel);
  Into.add({"RAJA::make_tuple", "camp::make_tuple"}, makeTuple);
  addEach(Into, {"RAJA::"}, "kernel_param launch forall_Icount expt::launch", hideDevice);

  for (const Model &Lower : {Model(copyReducer), Model(useReducer)})
    addEach(Into, {"RAJA::Reduce"}, "Sum::* Min::* Max::* BitOr::* BitAnd::*", Lower);
  addEach(Into, {"RAJA::"},
          "View::View Layout::Layout internal::ViewBase::ViewBase "
          "detail::LayoutBase_impl::LayoutBase_impl",
          constructShape);
  addEach(Into, {"RAJA::View::", "RAJA::internal::ViewBase::"}, "operator() operator[]", element);
  addEach(Into, {"RAJA::atomic"}, "Add Sub Min Max Inc Dec And Or Xor Exchange CAS Load Store",
          atomicFunction);
  addEach(Into, {"RAJA::"}, "min max", deviceMath);
  Into.add("RAJA::synchronize", ignore);
  Into.add({"RAJA::*", "camp::*"}, plainMember);
}

} // namespace offload::frontend::models::raja
