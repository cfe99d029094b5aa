// What a queue or a handler is told to do, and unified shared memory.

#include "analyzer/frontend/models/stdlib/Elements.h"
#include "analyzer/frontend/models/sycl/Queues.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using ir::Value;

namespace {

/// The operator() of a kernel that is given \p Arity arguments, and perhaps a kernel_handler.
const FunctionDecl *bodyOf(const Call &Site, size_t Kernel, size_t Arity) {
  const FunctionDecl *Body = Site.Lowerer.callOperator(Site.type(Kernel), Arity);
  return Body ? Body : Site.Lowerer.callOperator(Site.type(Kernel), Arity + 1);
}

/// The running work-item, as the \p Ty that a kernel asks for.
Operand workItemAs(Lowering &Lowerer, QualType Ty) {
  Ty = Ty.getNonReferenceType();
  if (Lowerer.isScalar(Ty))
    return {Lowerer.convert(workItem(Coordinate::GlobalId, 0), Lowerer.typeOf(Ty)), Ty};
  const Value Place = Lowerer.temporary(Ty);
  if (apiName(Ty) == "sycl::id")
    setPoint(Lowerer, Place, coordinates(Coordinate::GlobalId, dimensionsOf(Ty)));
  return {Place, Ty, true};
}

/// Calls \p Body for the running work-item. The reductions are among the call's arguments.
void runKernel(Call &Site, const FunctionDecl &Body, size_t Kernel,
               llvm::ArrayRef<size_t> Reductions = {}) {
  std::vector<Operand> Arguments;
  for (const ParmVarDecl *Parameter : Body.parameters()) {
    const bool IsReducer = !Arguments.empty() && !Reductions.empty();
    Arguments.push_back(workItemAs(Site.Lowerer, Parameter->getType()));
    if (IsReducer)
      setPointer(Site.Lowerer, Arguments.back().Val,
                 pointerIn(Site.address(Reductions.consume_front())));
  }
  Site.Lowerer.invoke(Body, Site.address(Kernel), Arguments);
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
  return Site.mark(ir::RegionKind::Kernel, "sycl", Name);
}

std::vector<GridAxis> gridOf(Call &Site) {
  if (apiName(Site.type(0)) == "sycl::nd_range")
    return gridIn(Site.address(0), dimensionsOf(Site.type(0)));
  std::vector<GridAxis> Axes;
  for (const Value &Size : pointIn(Site.Lowerer, Site.operand(0)))
    Axes.push_back({Size});
  if (const auto Offset = findArgument(Site, "sycl::id"))
    for (const auto &[Along, Start] : llvm::zip(Axes, pointIn(Site.Lowerer, Site.operand(*Offset))))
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
      Site.Lowerer, markOf(Site, Kernel), /*OnDevice=*/true, [&] { Site.operand(Kernel); },
      [&] {
        for (const size_t Index : Reductions)
          beginReduction(Site.Lowerer, Site.operand(Index));
        forEachWorkItem(Site.Lowerer, Grid, Fastest::Last,
                        [&] { runKernel(Site, *Body, Kernel, Reductions); });
        const bool HasGroups = apiName(Site.type(0)) == "sycl::nd_range";
        if (Reductions.empty())
          markConcurrent(Site.Lowerer,
                         {.LockStep = HasGroups ? WarpLanes : 1, .HasGroups = HasGroups});
      });
  enqueueLaunch(Site.Lowerer, currentQueue());
  return Nothing;
}

Outcome singleTask(Call &Site) {
  const size_t Kernel = givenArguments(Site) - 1;
  const FunctionDecl *Body = bodyOf(Site, Kernel, 0);
  if (!Body)
    return hideDevice(Site);
  launch(
      Site.Lowerer, markOf(Site, Kernel), /*OnDevice=*/true, [&] { Site.operand(Kernel); },
      [&] {
        forEachPoint(Site.Lowerer, Axis{ir::integer(0), ir::integer(1)}, Fastest::Last,
                     [&](Indices) { runKernel(Site, *Body, Kernel); });
      });
  enqueueLaunch(Site.Lowerer, currentQueue());
  return Nothing;
}

/// (groups[, group size], kernel)
Outcome forEachGroup(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const size_t Kernel = givenArguments(Site) - 1;
  const FunctionDecl *Body = bodyOf(Site, Kernel, 1);
  if (!Body)
    return hideDevice(Site);
  const Point Groups = pointIn(Lowerer, Site.operand(0));
  Point Sizes = Kernel > 1 ? pointIn(Lowerer, Site.operand(1)) : Point();
  while (Sizes.size() < Groups.size())
    Sizes.push_back(Lowerer.save(ir::unknown(ir::SizeType, "the work-group size")));
  auto RunGroup = [&](Indices Group) {
    for (const unsigned Item : llvm::seq(Groups.size())) {
      setWorkItem(Lowerer, Coordinate::GroupId, Item, Group[Item]);
      setWorkItem(Lowerer, Coordinate::Groups, Item, Groups[Item]);
      setWorkItem(Lowerer, Coordinate::LocalSize, Item, Sizes[Item]);
      setWorkItem(Lowerer, Coordinate::GlobalSize, Item, Groups[Item] * Sizes[Item]);
    }
    runKernel(Site, *Body, Kernel);
  };
  launch(
      Lowerer, markOf(Site, Kernel), /*OnDevice=*/true, [&] { Site.operand(Kernel); },
      [&] { forEachPoint(Lowerer, boxOf(Groups), Fastest::Last, RunGroup); });
  enqueueLaunch(Lowerer, currentQueue());
  return Nothing;
}

/// ([range,] body), inside a kernel of forEachGroup.
Outcome forEachItemOfGroup(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const size_t Kernel = givenArguments(Site) - 1;
  const FunctionDecl *Body = bodyOf(Site, Kernel, 1);
  if (!Body)
    return std::nullopt;
  Point Range = Kernel > 0 ? pointIn(Lowerer, Site.operand(0)) : Point();
  while (Range.size() < dimensionsOf(Site.selfType()))
    Range.push_back(workItem(Coordinate::LocalSize, Range.size()));
  Site.operand(Kernel);
  forEachPoint(Lowerer, boxOf(Range), Fastest::Last, [&](Indices Item) {
    for (const auto &[Element, Index] : llvm::enumerate(Item)) {
      setWorkItem(Lowerer, Coordinate::LocalId, Element, Index);
      setWorkItem(Lowerer, Coordinate::GlobalId, Element,
                  workItem(Coordinate::GroupId, Element) *
                          workItem(Coordinate::LocalSize, Element) +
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
  if (Site.name() != "submit") // The task is run in place, after all that it may depend on.
    hostWaits(Site.Lowerer, ir::WaitKind::Possible);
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
  const QualType Ty = Site.type(Index);
  if (Ty->isPointerType())
    return Extent{Site.scalar(Index), {}, Ty->getPointeeType()};
  if (className(Ty) == "shared_ptr")
    return Extent{Site.Lowerer.save(stdlib::dataOf(Site.Lowerer, Site.address(Index))),
                  {},
                  typeArguments(Ty).front()};
  if (apiName(Ty) != "sycl::accessor")
    return std::nullopt;
  const Value Place = Site.address(Index);
  const QualType Element = typeArguments(Ty).front();
  return Extent{elementAt(Site.Lowerer, pointerIn(Place), originOf(Place), Element),
                product(rangeOf(Place, dimensionsOf(Ty))), Element, true};
}

/// (from, to[, count])
Outcome copyElements(Call &Site) {
  const auto From = extentOf(Site, 0), To = extentOf(Site, 1);
  if (!From || !To || (!From->InBuffer && !To->InBuffer && Site.size() < 3))
    return hideDevice(Site);
  using enum ir::Direction;
  Lowering &Lowerer = Site.Lowerer;
  const Extent &Sized = From->InBuffer || !To->InBuffer ? *From : *To;
  auto Copy = [&](Value Target, Value Source, const Value &Count, ir::Direction Way) {
    Lowerer.copy(std::move(Target), std::move(Source), Count * Lowerer.sizeOf(Sized.Element),
                 Lowerer.typeOf(Sized.Element), Way);
  };
  if (From->InBuffer == To->InBuffer) {
    if (From->InBuffer)
      Copy(To->First, From->First, From->Count, OnDevice);
    else
      copyByRuntime(Site, To->First, From->First,
                    sizeArgument(Site, 2) * Lowerer.sizeOf(Sized.Element));
    return Nothing;
  }
  const Value Place = Site.address(To->InBuffer);
  forEachRun(Lowerer, Place, dimensionsOf(Site.type(To->InBuffer)),
             [&](const Value &First, const Value &Before, const Value &Count) {
               const Value Device = elementAt(Lowerer, pointerIn(Place), First, Sized.Element);
               const Value Host = elementAt(Lowerer, To->InBuffer ? From->First : To->First, Before,
                                            Sized.Element);
               To->InBuffer ? Copy(Device, Host, Count, ToDevice)
                            : Copy(Host, Device, Count, ToHost);
             });
  return Nothing;
}

/// (pointer, value, count) or (accessor, value)
Outcome fillElements(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const auto Target = extentOf(Site, 0);
  if (!Target)
    return hideDevice(Site);
  const Operand Pattern = Site.operand(1);
  if (!Target->InBuffer) {
    const Value Size = Site.name() == "memset" ? ir::integer(1) : Lowerer.sizeOf(Pattern.Ty);
    Lowerer.fill(Target->First, sizeArgument(Site, 2) * Size,
                 Lowerer.isScalar(Pattern.Ty) ? Site.scalar(1) : ir::unknown(ir::IntType));
    return Nothing;
  }
  // Only a kernel can write the device's side of a buffer.
  Lowerer.region(Site.mark(ir::RegionKind::Kernel, "sycl", "fill"), ir::integer(1), [&] {
    const Value Place = Site.address(0);
    forEachRun(Lowerer, Place, dimensionsOf(Site.type(0)),
               [&](const Value &First, const Value &, const Value &Count) {
                 Lowerer.parallelFor(ir::integer(0), Count, [&](const Value &Index) {
                   Lowerer.store(
                       elementAt(Lowerer, pointerIn(Place), First + Index, Target->Element),
                       Target->Element, Pattern);
                 });
               });
  });
  return Nothing;
}

Outcome updateHost(Call &Site) {
  mapBuffer(Site.Lowerer, Site.address(0),
            {.When = ir::MapRequest::Phase::AcquireOnHost,
             .To = true,
             .Name = variableName(Site.expression(0))});
  return Nothing;
}

/// ([alignment,] count, queue[, kind])
Outcome allocate(Call &Site) {
  const auto Kind = findArgument(Site, [](QualType Ty) { return Ty->isEnumeralType(); });
  const llvm::StringRef Name = Kind ? enumeratorName(Site, *Kind) : Site.name();
  const ir::Space AddressSpace = llvm::StringSwitch<ir::Space>(Name)
                                     .EndsWith("device", ir::Space::Device)
                                     .EndsWith("host", ir::Space::Pinned)
                                     .Default(ir::Space::Managed);
  return Site.Lowerer.allocate(sizeArgument(Site, Site.name().starts_with("aligned")) *
                                   Site.Lowerer.sizeOf(Site.resultType()->getPointeeType()),
                               AddressSpace);
}

/// It never crosses the link, so a variable of the work-item's own does as well.
Outcome groupLocalMemory(Call &Site) {
  return Site.Lowerer.temporary(typeArguments(Site.resultType()).front());
}

/// A copy or a fill, whose arguments the host evaluates first.
Model queued(Model Lower) {
  return inOrder([Lower = std::move(Lower)](Call &Site) {
    for (const size_t Index : llvm::seq(givenArguments(Site)))
      Site.operand(Index);
    Outcome Result;
    enqueue(Site.Lowerer, currentQueue(), Site.Lowerer.build([&] { Result = Lower(Site); }));
    return Result;
  });
}

/// (pointer, bytes[, advice])
Outcome prefetch(Call &Site) {
  Site.Lowerer.emit(ir::StmtKind::Prefetch, {Site.scalar(0), sizeArgument(Site, 1)}).Number =
      static_cast<int64_t>(Site.name() == "prefetch" ? ir::Direction::ToDevice
                                                     : ir::Direction::BySpaces);
  return Nothing;
}

} // namespace

void addCommands(Registry &Into) {
  addQueues(Into);
  const llvm::StringRef Takers[] = {"sycl::queue", "sycl::handler"};
  Into.add({"sycl::queue::submit", "sycl::handler::host_task"}, inOrder(callNow));
  Into.addMembers(Takers, {"parallel_for"}, inOrder(parallelFor));
  Into.addMembers(Takers, {"single_task"}, inOrder(singleTask));
  Into.add("sycl::handler::parallel_for_work_group", forEachGroup);
  Into.add("sycl::group::parallel_for_work_item", forEachItemOfGroup);
  Into.addMembers(Takers, {"memcpy"}, queued(copyBytes));
  Into.addMembers(Takers, {"copy"}, queued(copyElements));
  Into.addMembers(Takers, {"fill", "memset"}, queued(fillElements));
  Into.addMembers(Takers, {"update_host"}, updateHost);
  Into.addMembers(Takers, {"prefetch", "mem_advise"}, queued(prefetch));

  addEach(Into, {"sycl::malloc", "sycl::aligned_alloc"}, " _device _host _shared", allocate);
  Into.add("sycl::free", release);
  addEach(Into, {"sycl::ext::oneapi::group_local_memory"}, " _for_overwrite", groupLocalMemory);
}

} // namespace offload::frontend::models::sycl
