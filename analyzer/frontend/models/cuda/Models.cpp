// What CUDA and HIP offer besides launches and memory.

#include "analyzer/frontend/models/cuda/Cuda.h"

#include "analyzer/frontend/models/libc/Routines.h"

namespace offload::frontend::models::cuda {

using namespace clang;

void addRuntimeCalls(Registry &Into, llvm::StringRef Names, const Model &Lower) {
  // A default stream for each thread gives the calls other names.
  for (const llvm::StringRef Name : llvm::split(Names, ' '))
    addEach(Into, {("cuda" + Name).str(), ("hip" + Name).str()}, " _ptds _ptsz _spt",
            succeeding(Lower));
}

static bool isWritten(const Attr *Mark) { return Mark && !Mark->isImplicit(); }

static bool isManaged(const VarDecl &Variable) {
  const auto *Note = Variable.getAttr<AnnotateAttr>();
  return Variable.hasAttr<HIPManagedAttr>() || (Note && Note->getAnnotation() == "managed");
}

bool isDeviceSymbol(const VarDecl &Variable) {
  return !isManaged(Variable) && (isWritten(Variable.getAttr<CUDADeviceAttr>()) ||
                                  isWritten(Variable.getAttr<CUDAConstantAttr>()));
}

namespace {

void placeGlobal(const VarDecl &Variable, ir::Global &Made) {
  if (Made.As.AddressSpace == ir::Space::Group) // `__device__ __shared__` is shared.
    return;
  if (isManaged(Variable))
    Made.As.AddressSpace = ir::Space::Managed;
  else if (isDeviceSymbol(Variable))
    Made.As.AddressSpace = ir::Space::Device;
  // No store of a kernel can reach constant memory.
  Made.As.Restrict |= isWritten(Variable.getAttr<CUDAConstantAttr>());
}

/// With --argv, the program runs with one device.
Outcome countDevices(Call &Site) {
  if (Site.size() != 1)
    return askRuntime(Site);
  libc::emitRoutine(Site.Lowerer, Site.name(),
                    {ir::Routine::Devices, {Site.scalar(0)}, {}, [&] { askRuntime(Site); }});
  return Nothing;
}

} // namespace

void addModels(Registry &Into) {
  addLaunches(Into);
  addMemory(Into);
  addDeviceFunctions(Into);
  addHalves(Into);
  addGroups(Into);
  addMatrices(Into);
  Into.Statements.emplace_back(lowerAssembly);
  Into.Globals.emplace_back(placeGlobal);

  addRuntimeCalls(
      Into,
      "DeviceSynchronize ThreadSynchronize ThreadExit DeviceReset GetLastError PeekAtLastError "
      "GetErrorString GetErrorName GetDevice SetDevice SetDeviceFlags ChooseDevice "
      "GetDeviceProperties GetDeviceProperties_v2 GetDevicePropertiesR0600 DeviceGetAttribute "
      "DeviceSetLimit DeviceGetLimit DeviceSetCacheConfig DeviceSetSharedMemConfig "
      "DeviceCanAccessPeer DeviceEnablePeerAccess DeviceDisablePeerAccess "
      "DeviceGetStreamPriorityRange DriverGetVersion RuntimeGetVersion MemGetInfo StreamCreate "
      "StreamCreateWithFlags StreamCreateWithPriority StreamDestroy StreamSynchronize "
      "StreamWaitEvent StreamQuery EventCreate EventCreateWithFlags EventRecord EventSynchronize "
      "EventQuery EventElapsedTime EventDestroy FuncSetCacheConfig FuncSetAttribute "
      "FuncGetAttributes OccupancyMaxPotentialBlockSize OccupancyMaxPotentialBlockSizeVariableSMem "
      "OccupancyMaxActiveBlocksPerMultiprocessor ProfilerStart ProfilerStop",
      askRuntime);
  addRuntimeCalls(Into, "GetDeviceCount", countDevices);
  const llvm::StringRef Unmodelled =
      "MemcpyToArray MemcpyFromArray Memcpy2DToArray Memcpy2DFromArray "
      "Memcpy2DToArrayAsync MemcpyBatchAsync Memset3D StreamBeginCapture GraphLaunch "
      "LaunchKernelEx LaunchKernel LaunchCooperativeKernel ModuleLaunchKernel LaunchHostFunc "
      "StreamAddCallback CreateTextureObject BindTexture BindTexture2D";
  addRuntimeCalls(Into, Unmodelled, hideDevice);
  Into.add({"cuLaunchKernel", "cuGraphLaunch"}, succeeding(hideDevice));
}

} // namespace offload::frontend::models::cuda
