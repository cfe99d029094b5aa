// The runtime API that CUDA and HIP share. GPU(Name) puts their prefix before Name.

#pragma clang system_header

#ifdef __cplusplus
#define GPU_DEFAULT(value) = value
extern "C" {
#else
#define GPU_DEFAULT(value)
#endif

typedef enum GPU(Error) {
  GPU(Success) = 0,
  GPU(ErrorInvalidValue) = 1,
  GPU(ErrorMemoryAllocation) = 2,
  GPU(ErrorInitializationError) = 3,
  GPU(ErrorCudartUnloading) = 4,
  GPU(ErrorInvalidConfiguration) = 9,
  GPU(ErrorInvalidDevicePointer) = 17,
  GPU(ErrorInvalidMemcpyDirection) = 21,
  GPU(ErrorInsufficientDriver) = 35,
  GPU(ErrorNoDevice) = 100,
  GPU(ErrorInvalidDevice) = 101,
  GPU(ErrorNotReady) = 600,
  GPU(ErrorLaunchOutOfResources) = 701,
  GPU(ErrorPeerAccessAlreadyEnabled) = 704,
  GPU(ErrorAssert) = 710,
  GPU(ErrorLaunchFailure) = 719,
  GPU(ErrorNotSupported) = 801,
  GPU(ErrorUnknown) = 999
} GPU(Error_t);
typedef enum GPU(MemcpyKind) {
  GPU(MemcpyHostToHost),
  GPU(MemcpyHostToDevice),
  GPU(MemcpyDeviceToHost),
  GPU(MemcpyDeviceToDevice),
  GPU(MemcpyDefault)
} GPU(MemcpyKind);
enum GPU(ComputeMode) {
  GPU(ComputeModeDefault),
  GPU(ComputeModeExclusive),
  GPU(ComputeModeProhibited),
  GPU(ComputeModeExclusiveProcess)
};
enum GPU(FuncCache) {
  GPU(FuncCachePreferNone),
  GPU(FuncCachePreferShared),
  GPU(FuncCachePreferL1),
  GPU(FuncCachePreferEqual)
};
enum GPU(FuncAttribute) {
  GPU(FuncAttributeMaxDynamicSharedMemorySize),
  GPU(FuncAttributePreferredSharedMemoryCarveout)
};
enum GPU(SharedMemConfig) {
  GPU(SharedMemBankSizeDefault),
  GPU(SharedMemBankSizeFourByte),
  GPU(SharedMemBankSizeEightByte)
};
enum GPU(Limit) { GPU(LimitStackSize), GPU(LimitPrintfFifoSize), GPU(LimitMallocHeapSize) };
enum GPU(MemoryAdvise) {
  GPU(MemAdviseSetReadMostly) = 1,
  GPU(MemAdviseUnsetReadMostly),
  GPU(MemAdviseSetPreferredLocation),
  GPU(MemAdviseUnsetPreferredLocation),
  GPU(MemAdviseSetAccessedBy),
  GPU(MemAdviseUnsetAccessedBy)
};
enum GPU(StreamCaptureMode) {
  GPU(StreamCaptureModeGlobal),
  GPU(StreamCaptureModeThreadLocal),
  GPU(StreamCaptureModeRelaxed)
};
enum {
  GPU(HostAllocDefault) = 0,
  GPU(HostAllocPortable) = 1,
  GPU(HostAllocMapped) = 2,
  GPU(HostAllocWriteCombined) = 4,
  GPU(HostRegisterDefault) = 0,
  GPU(HostRegisterPortable) = 1,
  GPU(HostRegisterMapped) = 2,
  GPU(MemAttachGlobal) = 1,
  GPU(MemAttachHost) = 2,
  GPU(MemAttachSingle) = 4,
  GPU(StreamDefault) = 0,
  GPU(StreamNonBlocking) = 1,
  GPU(EventDefault) = 0,
  GPU(EventBlockingSync) = 1,
  GPU(EventDisableTiming) = 2,
  GPU(DeviceScheduleAuto) = 0,
  GPU(DeviceScheduleSpin) = 1,
  GPU(DeviceScheduleYield) = 2,
  GPU(DeviceScheduleBlockingSync) = 4,
  GPU(DeviceBlockingSync) = 4,
  GPU(DeviceMapHost) = 8,
  GPU(CpuDeviceId) = -1
};

typedef struct GPU_PROPERTIES {
  char name[256], gcnArchName[256];
  size_t totalGlobalMem, sharedMemPerBlock, sharedMemPerBlockOptin, sharedMemPerMultiprocessor,
      totalConstMem, memPitch, textureAlignment;
  int maxThreadsDim[3], maxGridSize[3];
  int major, minor, multiProcessorCount, warpSize, regsPerBlock, regsPerMultiprocessor,
      maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxBlocksPerMultiProcessor, clockRate,
      memoryClockRate, memoryBusWidth, l2CacheSize, deviceOverlap, asyncEngineCount,
      concurrentKernels, kernelExecTimeoutEnabled, integrated, canMapHostMemory, computeMode,
      ECCEnabled, pciBusID, pciDeviceID, pciDomainID, tccDriver, unifiedAddressing, managedMemory,
      concurrentManagedAccess, pageableMemoryAccess, cooperativeLaunch, isMultiGpuBoard,
      streamPrioritiesSupported;
} GPU_PROPERTIES;
typedef struct GPU(FuncAttributes) {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
} GPU(FuncAttributes);
typedef struct GPU_HANDLE(stream) * GPU(Stream_t);
typedef struct GPU_HANDLE(event) * GPU(Event_t);
typedef struct GPU_HANDLE(graph) * GPU(Graph_t);
typedef struct GPU_HANDLE(graphExec) * GPU(GraphExec_t);

#define GPU_CALL(name) GPU(Error_t) GPU(name)
#define GPU_STREAM GPU(Stream_t) GPU_DEFAULT(0)

GPU_CALL(Malloc)(void **, size_t);
GPU_CALL(MallocAsync)(void **, size_t, GPU(Stream_t));
GPU_CALL(MallocHost)(void **, size_t);
GPU_CALL(HostAlloc)(void **, size_t, unsigned);
GPU_CALL(MallocManaged)(void **, size_t, unsigned GPU_DEFAULT(1));
GPU_CALL(MallocPitch)(void **, size_t *, size_t, size_t);
GPU_CALL(Free)(void *);
GPU_CALL(FreeAsync)(void *, GPU(Stream_t));
GPU_CALL(FreeHost)(void *);
GPU_CALL(HostRegister)(void *, size_t, unsigned);
GPU_CALL(HostUnregister)(void *);
GPU_CALL(HostGetDevicePointer)(void **, void *, unsigned);
GPU_CALL(GetSymbolAddress)(void **, const void *);
GPU_CALL(Memcpy)(void *, const void *, size_t, GPU(MemcpyKind));
GPU_CALL(MemcpyAsync)(void *, const void *, size_t, GPU(MemcpyKind), GPU_STREAM);
GPU_CALL(MemcpyPeer)(void *, int, const void *, int, size_t);
GPU_CALL(MemcpyPeerAsync)(void *, int, const void *, int, size_t, GPU_STREAM);
GPU_CALL(Memcpy2D)(void *, size_t, const void *, size_t, size_t, size_t, GPU(MemcpyKind));
GPU_CALL(Memcpy2DAsync)
(void *, size_t, const void *, size_t, size_t, size_t, GPU(MemcpyKind), GPU_STREAM);
GPU_CALL(MemcpyToSymbol)
(const void *, const void *, size_t, size_t GPU_DEFAULT(0),
 GPU(MemcpyKind) GPU_DEFAULT(GPU(MemcpyHostToDevice)));
GPU_CALL(MemcpyFromSymbol)
(void *, const void *, size_t, size_t GPU_DEFAULT(0),
 GPU(MemcpyKind) GPU_DEFAULT(GPU(MemcpyDeviceToHost)));
GPU_CALL(Memset)(void *, int, size_t);
GPU_CALL(MemsetAsync)(void *, int, size_t, GPU_STREAM);
GPU_CALL(Memset2D)(void *, size_t, int, size_t, size_t);
GPU_CALL(MemPrefetchAsync)(const void *, size_t, int, GPU_STREAM);
GPU_CALL(MemAdvise)(const void *, size_t, enum GPU(MemoryAdvise), int);
GPU_CALL(MemGetInfo)(size_t *, size_t *);

GPU_CALL(LaunchKernel)(const void *, dim3, dim3, void **, size_t GPU_DEFAULT(0), GPU_STREAM);
GPU_CALL(LaunchCooperativeKernel)
(const void *, dim3, dim3, void **, size_t GPU_DEFAULT(0), GPU_STREAM);
GPU_CALL(DeviceSynchronize)(void);
GPU_CALL(ThreadSynchronize)(void);
GPU_CALL(DeviceReset)(void);
GPU_CALL(ThreadExit)(void);
GPU_CALL(GetLastError)(void);
GPU_CALL(PeekAtLastError)(void);
const char *GPU(GetErrorString)(GPU(Error_t));
const char *GPU(GetErrorName)(GPU(Error_t));
GPU_CALL(GetDeviceCount)(int *);
GPU_CALL(GetDevice)(int *);
GPU_CALL(SetDevice)(int);
GPU_CALL(SetDeviceFlags)(unsigned);
GPU_CALL(ChooseDevice)(int *, const GPU_PROPERTIES *);
GPU_CALL(GetDeviceProperties)(GPU_PROPERTIES *, int);
GPU_CALL(DeviceGetAttribute)(int *, GPU_ATTRIBUTE, int);
GPU_CALL(DeviceSetLimit)(enum GPU(Limit), size_t);
GPU_CALL(DeviceGetLimit)(size_t *, enum GPU(Limit));
GPU_CALL(DeviceSetCacheConfig)(enum GPU(FuncCache));
GPU_CALL(DeviceSetSharedMemConfig)(enum GPU(SharedMemConfig));
GPU_CALL(DeviceCanAccessPeer)(int *, int, int);
GPU_CALL(DeviceEnablePeerAccess)(int, unsigned);
GPU_CALL(DeviceDisablePeerAccess)(int);
GPU_CALL(DeviceGetStreamPriorityRange)(int *, int *);
GPU_CALL(DriverGetVersion)(int *);
GPU_CALL(RuntimeGetVersion)(int *);
GPU_CALL(ProfilerStart)(void);
GPU_CALL(ProfilerStop)(void);

GPU_CALL(StreamCreate)(GPU(Stream_t) *);
GPU_CALL(StreamCreateWithFlags)(GPU(Stream_t) *, unsigned);
GPU_CALL(StreamCreateWithPriority)(GPU(Stream_t) *, unsigned, int);
GPU_CALL(StreamDestroy)(GPU(Stream_t));
GPU_CALL(StreamSynchronize)(GPU(Stream_t));
GPU_CALL(StreamQuery)(GPU(Stream_t));
GPU_CALL(StreamWaitEvent)(GPU(Stream_t), GPU(Event_t), unsigned GPU_DEFAULT(0));
GPU_CALL(StreamAttachMemAsync)(GPU(Stream_t), void *, size_t GPU_DEFAULT(0),
                               unsigned GPU_DEFAULT(4));
GPU_CALL(StreamBeginCapture)(GPU(Stream_t), enum GPU(StreamCaptureMode));
GPU_CALL(StreamEndCapture)(GPU(Stream_t), GPU(Graph_t) *);
GPU_CALL(GraphInstantiate)(GPU(GraphExec_t) *, GPU(Graph_t), ...);
GPU_CALL(GraphLaunch)(GPU(GraphExec_t), GPU(Stream_t));
GPU_CALL(GraphExecDestroy)(GPU(GraphExec_t));
GPU_CALL(GraphDestroy)(GPU(Graph_t));
GPU_CALL(EventCreate)(GPU(Event_t) *, unsigned GPU_DEFAULT(0));
GPU_CALL(EventCreateWithFlags)(GPU(Event_t) *, unsigned);
GPU_CALL(EventRecord)(GPU(Event_t), GPU_STREAM);
GPU_CALL(EventSynchronize)(GPU(Event_t));
GPU_CALL(EventQuery)(GPU(Event_t));
GPU_CALL(EventElapsedTime)(float *, GPU(Event_t), GPU(Event_t));
GPU_CALL(EventDestroy)(GPU(Event_t));

#ifdef __cplusplus
}

template <class T> GPU_CALL(Malloc)(T **, size_t);
template <class T> GPU_CALL(MallocAsync)(T **, size_t, GPU(Stream_t));
template <class T> GPU_CALL(MallocHost)(T **, size_t, unsigned = 0);
template <class T> GPU_CALL(HostAlloc)(T **, size_t, unsigned = 0);
template <class T> GPU_CALL(MallocManaged)(T **, size_t, unsigned = 1);
template <class T> GPU_CALL(MallocPitch)(T **, size_t *, size_t, size_t);
template <class T> GPU_CALL(HostGetDevicePointer)(T **, void *, unsigned);
template <class T> GPU_CALL(GetSymbolAddress)(void **, const T &);
template <class T>
GPU_CALL(MemcpyToSymbol)(const T &, const void *, size_t, size_t = 0,
                         GPU(MemcpyKind) = GPU(MemcpyHostToDevice));
template <class T>
GPU_CALL(MemcpyToSymbolAsync)(const T &, const void *, size_t, size_t = 0,
                              GPU(MemcpyKind) = GPU(MemcpyHostToDevice), GPU_STREAM);
template <class T>
GPU_CALL(MemcpyFromSymbol)(void *, const T &, size_t, size_t = 0,
                           GPU(MemcpyKind) = GPU(MemcpyDeviceToHost));
template <class T>
GPU_CALL(MemcpyFromSymbolAsync)(void *, const T &, size_t, size_t = 0,
                                GPU(MemcpyKind) = GPU(MemcpyDeviceToHost), GPU_STREAM);
template <class F> GPU_CALL(LaunchKernel)(F *, dim3, dim3, void **, size_t = 0, GPU_STREAM);
template <class F> GPU_CALL(FuncSetCacheConfig)(F *, enum GPU(FuncCache));
template <class F> GPU_CALL(FuncSetAttribute)(F *, enum GPU(FuncAttribute), int);
template <class F> GPU_CALL(FuncGetAttributes)(GPU(FuncAttributes) *, F *);
template <class F> GPU_CALL(OccupancyMaxPotentialBlockSize)(int *, int *, F, size_t = 0, int = 0);
template <class Size, class F>
GPU_CALL(OccupancyMaxPotentialBlockSizeVariableSMem)(int *, int *, F, Size, int = 0);
template <class F> GPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessor)(int *, F, int, size_t);
#endif

#undef GPU
#undef GPU_ATTRIBUTE
#undef GPU_CALL
#undef GPU_DEFAULT
#undef GPU_HANDLE
#undef GPU_PROPERTIES
#undef GPU_STREAM
