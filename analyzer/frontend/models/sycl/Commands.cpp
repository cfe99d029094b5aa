// What a queue or a handler is told to do, and unified shared memory.

#include "analyzer/frontend/models/stdlib/Elements.h"
#include "analyzer/frontend/models/sycl/Sycl.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using ir::Value;

namespace {

/// The operator() of a kernel that is given \p Arity arguments, and perhaps a kernel_handler.
const FunctionDecl *bodyOf(const Call &Site, size_t Kernel, size_t Arity) {
  const FunctionDecl *Body = Site.In.callOperator(Site.type(Kernel), Arity);
  return Body ? Body : Site.In.callOperator(Site.type(Kernel), Arity + 1);
}

/// The running work-item, as the \p Of that a kernel asks for.
Operand workItemAs(Lowering &In, QualType Of) {
  Of = Of.getNonReferenceType();
  if (In.isScalar(Of))
    return {In.convert(workItem(Coordinate::GlobalId, 0), In.typeOf(Of)), Of};
  const Value Place = In.temporary(Of);
  if (apiName(Of) == "sycl::id")
    setPoint(In, Place, coordinates(Coordinate::GlobalId, dimensionsOf(Of)));
  return {Place, Of, true};
}

/// Calls \p Body for the running work-item. The reductions are among the call's arguments.
void runKernel(Call &Site, const FunctionDecl &Body, size_t Kernel,
               llvm::ArrayRef<size_t> Reductions = {}) {
  std::vector<Operand> Arguments;
  for (const ParmVarDecl *Parameter : Body.parameters()) {
    const bool IsReducer = !Arguments.empty() && !Reductions.empty();
    Arguments.push_back(workItemAs(Site.In, Parameter->getType()));
    if (IsReducer)
      setPointer(Site.In, Arguments.back().Is, pointerIn(Site.address(Reductions.consume_front())));
  }
  Site.In.invoke(Body, Site.address(Kernel), Arguments);
}

/// The name given as `parallel_for<class Name>`, or the function object's.
ir::RegionMark markOf(const Call &Site, size_t Kernel) {
  llvm::StringRef Name = className(Site.type(Kernel));
  const auto *Called = dyn_cast_or_null<CallExpr>(Site.Source);
  if (const auto *Method = Called ? dyn_cast<MemberExpr>(Called->getCallee()) : nullptr)
    if (Method->hasExplicitTemplateArgs())
      if (const TemplateArgument &First = Method->template_arguments().front().getArgument();
          First.getKind() == TemplateArgument::Type)
        Name = className(First.getAsType());
  return Site.mark(ir::RegionMark::Kind::Kernel, "sycl", Name.empty() ? Site.name() : Name);
}

std::vector<GridAxis> gridOf(Call &Site) {
  if (apiName(Site.type(0)) == "sycl::nd_range")
    return gridIn(Site.address(0), dimensionsOf(Site.type(0)));
  std::vector<GridAxis> Axes;
  for (const Value &Size : pointIn(Site.In, Site.operand(0)))
    Axes.push_back({Size});
  if (const auto Offset = findArgument(Site, "sycl::id"))
    for (const auto &[Along, Start] : llvm::zip(Axes, pointIn(Site.In, Site.operand(*Offset))))
      Along.Offset = Start;
  return Axes;
}

Outcome parallelFor(Call &Site) {
  const size_t Kernel = givenArguments(Site) - 1;
  const auto Reductions = llvm::to_vector(llvm::make_filter_range(
      llvm::seq(Kernel), [&](size_t Index) { return isReduction(Site.type(Index)); }));
  const FunctionDecl *Body = bodyOf(Site, Kernel, 1 + Reductions.size());
  if (!Body)
    return hideDevice(Site);
  const std::vector<GridAxis> Grid = gridOf(Site);
  for (const size_t Index : Reductions)
    Site.operand(Index);
  launch(
      Site.In, markOf(Site, Kernel), /*OnDevice=*/true, [&] { Site.operand(Kernel); },
      [&] {
        for (const size_t Index : Reductions)
          beginReduction(Site.In, Site.operand(Index));
        forEachWorkItem(Site.In, Grid, Fastest::Last,
                        [&] { runKernel(Site, *Body, Kernel, Reductions); });
      });
  return Nothing;
}

Outcome singleTask(Call &Site) {
  const size_t Kernel = givenArguments(Site) - 1;
  const FunctionDecl *Body = bodyOf(Site, Kernel, 0);
  if (!Body)
    return hideDevice(Site);
  launch(
      Site.In, markOf(Site, Kernel), /*OnDevice=*/true, [&] { Site.operand(Kernel); },
      [&] {
        forEachPoint(Site.In, Axis{ir::integer(0), ir::integer(1)}, Fastest::Last,
                     [&](Indices) { runKernel(Site, *Body, Kernel); });
      });
  return Nothing;
}

/// (groups[, group size], kernel)
Outcome forEachGroup(Call &Site) {
  Lowering &In = Site.In;
  const size_t Kernel = givenArguments(Site) - 1;
  const FunctionDecl *Body = bodyOf(Site, Kernel, 1);
  if (!Body)
    return hideDevice(Site);
  const Point Groups = pointIn(In, Site.operand(0));
  Point Sizes = Kernel > 1 ? pointIn(In, Site.operand(1)) : Point();
  while (Sizes.size() < Groups.size())
    Sizes.push_back(In.save(ir::unknown(ir::SizeType, "the work-group size")));
  auto RunGroup = [&](Indices Group) {
    for (const unsigned Each : llvm::seq(Groups.size())) {
      setWorkItem(In, Coordinate::GroupId, Each, Group[Each]);
      setWorkItem(In, Coordinate::Groups, Each, Groups[Each]);
      setWorkItem(In, Coordinate::LocalSize, Each, Sizes[Each]);
      setWorkItem(In, Coordinate::GlobalSize, Each, Groups[Each] * Sizes[Each]);
    }
    runKernel(Site, *Body, Kernel);
  };
  launch(
      In, markOf(Site, Kernel), /*OnDevice=*/true, [&] { Site.operand(Kernel); },
      [&] { forEachPoint(In, boxOf(Groups), Fastest::Last, RunGroup); });
  return Nothing;
}

/// ([range,] body), inside a kernel of forEachGroup.
Outcome forEachItemOfGroup(Call &Site) {
  Lowering &In = Site.In;
  const size_t Kernel = givenArguments(Site) - 1;
  const FunctionDecl *Body = bodyOf(Site, Kernel, 1);
  if (!Body)
    return std::nullopt;
  Point Range = Kernel > 0 ? pointIn(In, Site.operand(0)) : Point();
  while (Range.size() < dimensionsOf(Site.selfType()))
    Range.push_back(workItem(Coordinate::LocalSize, Range.size()));
  Site.operand(Kernel);
  forEachPoint(In, boxOf(Range), Fastest::Last, [&](Indices Item) {
    for (const auto &[Each, Index] : llvm::enumerate(Item)) {
      setWorkItem(In, Coordinate::LocalId, Each, Index);
      setWorkItem(In, Coordinate::GlobalId, Each,
                  workItem(Coordinate::GroupId, Each) * workItem(Coordinate::LocalSize, Each) +
                      Index);
    }
    runKernel(Site, *Body, Kernel);
  });
  return barrier(Site);
}

/// A command group, or a task for the host: it is called now, with whatever it asks for.
Outcome callNow(Call &Site) {
  const FunctionDecl *Body = bodyOf(Site, 0, Site.name() == "submit");
  if (!Body)
    return hideDevice(Site);
  Site.operand(0);
  runKernel(Site, *Body, 0);
  return Nothing;
}

/// (to, from, bytes)
Outcome copyBytes(Call &Site) {
  if (!Site.type(0)->isPointerType() || !Site.type(1)->isPointerType())
    return hideDevice(Site);
  const Value To = Site.scalar(0), From = Site.scalar(1);
  copyByRuntime(Site, To, From, sizeArgument(Site, 2));
  return Nothing;
}

/// One end of a command: a pointer, or all that an accessor covers.
struct Extent {
  Value First, Count;
  QualType Element;
  bool InBuffer = false;
};

std::optional<Extent> extentOf(Call &Site, size_t Index) {
  const QualType Of = Site.type(Index);
  if (Of->isPointerType())
    return Extent{Site.scalar(Index), {}, Of->getPointeeType()};
  if (className(Of) == "shared_ptr")
    return Extent{
        Site.In.save(stdlib::dataOf(Site.In, Site.address(Index))), {}, typeArguments(Of).front()};
  if (apiName(Of) != "sycl::accessor")
    return std::nullopt;
  const Value Place = Site.address(Index);
  const QualType Element = typeArguments(Of).front();
  return Extent{elementAt(Site.In, pointerIn(Place), originOf(Place), Element),
                product(rangeOf(Place, dimensionsOf(Of))), Element, true};
}

/// (from, to[, count])
Outcome copyElements(Call &Site) {
  const auto From = extentOf(Site, 0), To = extentOf(Site, 1);
  if (!From || !To || (!From->InBuffer && !To->InBuffer && Site.size() < 3))
    return hideDevice(Site);
  using enum ir::Direction;
  Lowering &In = Site.In;
  const Extent &Sized = From->InBuffer || !To->InBuffer ? *From : *To;
  auto Copy = [&](Value Target, Value Source, const Value &Count, ir::Direction Way) {
    In.copy(std::move(Target), std::move(Source), Count * In.sizeOf(Sized.Element),
            In.typeOf(Sized.Element), Way);
  };
  if (From->InBuffer == To->InBuffer) {
    if (From->InBuffer)
      Copy(To->First, From->First, From->Count, OnDevice);
    else
      copyByRuntime(Site, To->First, From->First, sizeArgument(Site, 2) * In.sizeOf(Sized.Element));
    return Nothing;
  }
  const Value Place = Site.address(To->InBuffer);
  forEachRun(In, Place, dimensionsOf(Site.type(To->InBuffer)),
             [&](const Value &First, const Value &Before, const Value &Count) {
               const Value Device = elementAt(In, pointerIn(Place), First, Sized.Element);
               const Value Host =
                   elementAt(In, To->InBuffer ? From->First : To->First, Before, Sized.Element);
               To->InBuffer ? Copy(Device, Host, Count, ToDevice)
                            : Copy(Host, Device, Count, ToHost);
             });
  return Nothing;
}

/// (pointer, value, count) or (accessor, value)
Outcome fillElements(Call &Site) {
  Lowering &In = Site.In;
  const auto Target = extentOf(Site, 0);
  if (!Target)
    return hideDevice(Site);
  const Operand Pattern = Site.operand(1);
  if (!Target->InBuffer) {
    const Value Size = Site.name() == "memset" ? ir::integer(1) : In.sizeOf(Pattern.Of);
    In.fill(Target->First, sizeArgument(Site, 2) * Size,
            In.isScalar(Pattern.Of) ? Site.scalar(1) : ir::unknown(ir::IntType));
    return Nothing;
  }
  // Only a kernel can write the device's side of a buffer.
  In.region(Site.mark(ir::RegionMark::Kind::Kernel, "sycl", "fill"), ir::integer(1), [&] {
    const Value Place = Site.address(0);
    forEachRun(In, Place, dimensionsOf(Site.type(0)),
               [&](const Value &First, const Value &, const Value &Count) {
                 In.parallelFor(ir::integer(0), Count, [&](const Value &Index) {
                   In.store(elementAt(In, pointerIn(Place), First + Index, Target->Element),
                            Target->Element, Pattern);
                 });
               });
  });
  return Nothing;
}

Outcome updateHost(Call &Site) {
  mapBuffer(Site.In, Site.address(0),
            {.When = ir::MapRequest::Phase::AcquireOnHost,
             .To = true,
             .Name = variableName(Site.expression(0))});
  return Nothing;
}

/// ([alignment,] count, queue[, kind])
Outcome allocate(Call &Site) {
  const auto Kind = findArgument(Site, [](QualType Of) { return Of->isEnumeralType(); });
  const llvm::StringRef Name = Kind ? enumeratorName(Site, *Kind) : Site.name();
  const ir::Space In = llvm::StringSwitch<ir::Space>(Name)
                           .EndsWith("device", ir::Space::Device)
                           .EndsWith("host", ir::Space::Pinned)
                           .Default(ir::Space::Managed);
  return Site.In.allocate(sizeArgument(Site, Site.name().starts_with("aligned")) *
                              Site.In.sizeOf(Site.resultType()->getPointeeType()),
                          In);
}

/// It never crosses the link, so a variable of the work-item's own does as well.
Outcome groupLocalMemory(Call &Site) {
  return Site.In.temporary(typeArguments(Site.resultType()).front());
}

} // namespace

void addCommands(Registry &Into) {
  const llvm::StringRef Takers[] = {"sycl::queue", "sycl::handler"};
  Into.add({"sycl::queue::submit", "sycl::handler::host_task"}, callNow);
  Into.addMembers(Takers, {"parallel_for"}, parallelFor);
  Into.addMembers(Takers, {"single_task"}, singleTask);
  Into.add("sycl::handler::parallel_for_work_group", forEachGroup);
  Into.add("sycl::group::parallel_for_work_item", forEachItemOfGroup);
  Into.addMembers(Takers, {"memcpy"}, copyBytes);
  Into.addMembers(Takers, {"copy"}, copyElements);
  Into.addMembers(Takers, {"fill", "memset"}, fillElements);
  Into.addMembers(Takers, {"update_host"}, updateHost);
  Into.addMembers(Takers, {"prefetch", "mem_advise", "depends_on"}, ignore);

  addEach(Into, {"sycl::malloc", "sycl::aligned_alloc"}, " _device _host _shared", allocate);
  Into.add("sycl::free", release);
  addEach(Into, {"sycl::ext::oneapi::group_local_memory"}, " _for_overwrite", groupLocalMemory);
}

} // namespace offload::frontend::models::sycl
