// What CUDA and HIP offer besides launches and memory.

#include "analyzer/frontend/models/cuda/Cuda.h"
#include "analyzer/frontend/models/libc/Libc.h"

namespace offload::frontend::models::cuda {

using namespace clang;

void addRuntimeCalls(Registry &Into, llvm::StringRef Names, const Model &Lower) {
  addEach(Into, {"cuda", "hip"}, Names, succeeding(Lower));
}

namespace {

/// Declines a function of the user's that shares a name as common as min.
Model builtIn(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) {
    return Site.Lowerer.unit().isInLibrary(*Site.Callee->getCanonicalDecl()) ? Lower(Site)
                                                                             : std::nullopt;
  };
}

void addDeviceFunctions(Registry &Into) {
  addEach(Into, {"__sync"}, "threads block warp", barrier);
  addEach(Into, {"__threadfence"}, " _block _system", ignore);
  addEach(Into, {"__"},
          "shfl shfl_up shfl_down shfl_xor shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync "
          "ballot ballot_sync any all any_sync all_sync activemask match_any_sync reduce_add_sync "
          "reduce_min_sync reduce_max_sync syncthreads_count syncthreads_and syncthreads_or",
          collective);
  for (const llvm::StringRef Scope : {"", "_block", "_system"})
    for (const llvm::StringRef Operation :
         llvm::split("Add Sub Exch Min Max Inc Dec CAS And Or Xor", ' '))
      Into.add(("atomic" + Operation + Scope).str(), builtIn(atomicFunction));
  addEach(Into, {""}, "min max __mul24", builtIn(deviceMath));
  for (const llvm::StringRef Name : llvm::split("sin cos tan exp exp10 log log2 log10 pow", ' '))
    Into.add(("__" + Name + "f").str(), [Name](Call &Site) { return libc::mathCall(Site, Name); });
}

void placeGlobal(const VarDecl &Variable, ir::Global &Made) {
  auto IsWritten = [](const Attr *Mark) { return Mark && !Mark->isImplicit(); };
  const auto *Note = Variable.getAttr<AnnotateAttr>();
  if (Variable.hasAttr<HIPManagedAttr>() || (Note && Note->getAnnotation() == "managed"))
    Made.As.AddressSpace = ir::Space::Managed;
  else if (IsWritten(Variable.getAttr<CUDADeviceAttr>()) ||
           IsWritten(Variable.getAttr<CUDAConstantAttr>()))
    Made.As.AddressSpace = ir::Space::Device;
}

} // namespace

void addModels(Registry &Into) {
  addLaunches(Into);
  addMemory(Into);
  addDeviceFunctions(Into);
  Into.Globals.emplace_back(placeGlobal);

  addRuntimeCalls(
      Into,
      "DeviceSynchronize ThreadSynchronize ThreadExit DeviceReset GetLastError PeekAtLastError "
      "GetErrorString GetErrorName GetDeviceCount GetDevice SetDevice SetDeviceFlags ChooseDevice "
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
  const llvm::StringRef Unmodelled =
      "Memcpy3D Memcpy3DAsync MemcpyToArray MemcpyFromArray Memcpy2DToArray Memcpy2DFromArray "
      "Memcpy2DToArrayAsync MemcpyBatchAsync Memset3D StreamBeginCapture GraphLaunch "
      "LaunchKernelEx LaunchKernel LaunchCooperativeKernel ModuleLaunchKernel LaunchHostFunc "
      "StreamAddCallback CreateTextureObject BindTexture BindTexture2D";
  addRuntimeCalls(Into, Unmodelled, hideDevice);
  Into.add({"cuLaunchKernel", "cuGraphLaunch"}, succeeding(hideDevice));
}

} // namespace offload::frontend::models::cuda
