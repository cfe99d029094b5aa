// OpenCL's C API.

#include "analyzer/frontend/models/opencl/OpenCL.h"

namespace offload::frontend::models::opencl {

using namespace clang;
using ir::Value;

namespace {

void addCalls(Registry &Into, llvm::StringRef Names, size_t Arguments, const Model &Lower) {
  // Without a prototype, C lets a call have any number of arguments.
  addEach(Into, {"cl"}, Names, succeeding([Arguments, Lower](Call &Site) -> Outcome {
            if (Site.size() < Arguments || Site.size() == 0)
              return std::nullopt;
            Outcome Result = Lower(Site);
            if (Site.resultType()->isPointerType())
              reportSuccess(Site);
            return Result;
          }));
}

/// (queue, kernel, dimensions, offsets, sizes, group sizes)
Outcome enqueueRange(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Kernel = Site.scalar(1), Dimensions = sizeArgument(Site, 2);
  std::vector<GridAxis> Grid;
  for (const int64_t GridDimension : llvm::seq(GridDimensions)) {
    auto Entry = [&](size_t Index, int64_t Otherwise) {
      const Value Table = Site.scalar(Index), Result = Lowerer.temporary(ir::SizeType);
      Lowerer.assign(Result, ir::integer(Otherwise));
      Lowerer.branch(
          ir::derived(ir::Op::Less, ir::BoolType, {ir::integer(GridDimension), Dimensions}), [&] {
            Lowerer.branch(isSet(Table), [&] {
              Lowerer.assign(Result, ir::load(ir::field(Table, GridDimension * ir::SizeType.Bytes),
                                              ir::SizeType));
            });
          });
      return Lowerer.save(ir::load(Result, ir::SizeType));
    };
    Grid.push_back({.Size = Entry(4, 1), .GroupSize = Entry(5, 1), .Offset = Entry(3, 0)});
  }
  enqueueKernel(Site, Kernel, Site.expression(1), std::move(Grid), isSet(Site.scalar(5)));
  return Nothing;
}

Outcome enqueueTask(Call &Site) {
  enqueueKernel(Site, Site.scalar(1), Site.expression(1),
                std::vector<GridAxis>(GridDimensions, {ir::integer(1), ir::integer(1)}),
                ir::integer(1));
  return Nothing;
}

/// (queue, buffer, pattern, its bytes, offset, bytes)
Outcome fillBuffer(Call &Site) {
  const Value Memory = Site.scalar(1);
  const Value First = bytesAfter(Memory, sizeArgument(Site, 4));
  Site.Lowerer.fill(First, sizeArgument(Site, 5), ir::unknown(ir::IntType));
  return Nothing;
}

/// A handle that is never null, since errors are taken not to happen.
Outcome createHandle(Call &Site) { return ir::stringConstant(Site.name()); }

} // namespace

void addModels(Registry &Into) {
  Into.Units.emplace_back(addChooser);
  addBindings(Into);
  addKernelLanguage(Into);

  addCalls(Into, "CreateBuffer", 5, [](Call &Site) {
    const Value Flags = sizeArgument(Site, 1), Bytes = sizeArgument(Site, 2);
    return createBuffer(Site.Lowerer, Flags, Bytes, Site.scalar(3));
  });
  addCalls(Into, "EnqueueReadBuffer EnqueueWriteBuffer", 6,
           [](Call &Site) { return readOrWrite(Site, 1); });
  addCalls(Into, "EnqueueCopyBuffer", 6, [](Call &Site) { return copyBuffer(Site, 1); });
  addCalls(Into, "EnqueueFillBuffer", 6, fillBuffer);
  addCalls(Into, "SVMAlloc", 4, [](Call &Site) {
    return Site.Lowerer.allocate(sizeArgument(Site, 2), ir::Space::Managed);
  });

  addCalls(Into, "CreateProgramWithSource CreateProgramWithBinary CreateProgramWithIL", 3,
           [](Call &Site) { return createProgram(Site.Lowerer, Site.expression(2)); });
  addCalls(Into, "BuildProgram", 1, [](Call &Site) {
    buildProgram(Site, Site.scalar(0));
    return Nothing;
  });
  addCalls(Into, "CreateKernel", 2, [](Call &Site) {
    const Value Program = Site.scalar(0);
    return createKernel(Site.Lowerer, Program, Site.scalar(1));
  });
  addCalls(Into, "SetKernelArg", 4,
           [](Call &Site) { return setArgumentAt(Site, Site.scalar(0), 1); });
  addCalls(Into, "SetKernelArgSVMPointer", 3, [](Call &Site) {
    const Value Kernel = Site.scalar(0), Index = Site.scalar(1);
    setArgument(Site.Lowerer, Kernel, Index, Site.operand(2));
    return Nothing;
  });
  addCalls(Into, "EnqueueNDRangeKernel", 6, enqueueRange);
  addCalls(Into, "EnqueueTask", 2, enqueueTask);

  addCalls(
      Into,
      "CreateContext CreateContextFromType CreateCommandQueue CreateCommandQueueWithProperties", 1,
      createHandle);
  addCalls(Into,
           "GetPlatformIDs GetPlatformInfo GetDeviceIDs GetDeviceInfo GetContextInfo "
           "GetCommandQueueInfo GetProgramInfo GetProgramBuildInfo GetKernelInfo "
           "GetKernelWorkGroupInfo GetEventInfo GetEventProfilingInfo GetMemObjectInfo",
           1, askRuntime);
  addCalls(Into,
           "Finish Flush WaitForEvents EnqueueBarrier EnqueueMarker EnqueueBarrierWithWaitList "
           "EnqueueSVMMap EnqueueSVMUnmap SVMFree ReleaseMemObject ReleaseKernel ReleaseProgram "
           "ReleaseCommandQueue ReleaseContext ReleaseEvent ReleaseDevice RetainMemObject "
           "RetainKernel RetainProgram RetainCommandQueue RetainContext RetainEvent",
           1, ignore);
  addCalls(Into,
           "EnqueueMapBuffer EnqueueUnmapMemObject EnqueueReadBufferRect EnqueueWriteBufferRect "
           "EnqueueCopyBufferRect CreateSubBuffer CreateImage CreateImage2D CreateImage3D "
           "EnqueueReadImage EnqueueWriteImage EnqueueMapImage EnqueueSVMMemcpy",
           1, hideDevice);
}

} // namespace offload::frontend::models::opencl
