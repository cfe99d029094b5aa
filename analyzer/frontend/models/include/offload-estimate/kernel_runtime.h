// The runtime API that CUDA and HIP share. OFFLOAD_GPU(Name) puts their prefix before Name.

#pragma clang system_header

#pragma clang force_cuda_host_device begin

#ifdef __cplusplus
#define OFFLOAD_GPU_DEFAULT(value) = value
extern "C" {
#else
#define OFFLOAD_GPU_DEFAULT(value)
#endif

typedef enum OFFLOAD_GPU(Error) {
  OFFLOAD_GPU(Success) = 0,
  OFFLOAD_GPU(ErrorInvalidValue) = 1,
  OFFLOAD_GPU(ErrorMemoryAllocation) = 2,
  OFFLOAD_GPU(ErrorInitializationError) = 3,
  OFFLOAD_GPU(ErrorCudartUnloading) = 4,
  OFFLOAD_GPU(ErrorInvalidConfiguration) = 9,
  OFFLOAD_GPU(ErrorInvalidDevicePointer) = 17,
  OFFLOAD_GPU(ErrorInvalidMemcpyDirection) = 21,
  OFFLOAD_GPU(ErrorInsufficientDriver) = 35,
  OFFLOAD_GPU(ErrorNoDevice) = 100,
  OFFLOAD_GPU(ErrorInvalidDevice) = 101,
  OFFLOAD_GPU(ErrorNotReady) = 600,
  OFFLOAD_GPU(ErrorLaunchOutOfResources) = 701,
  OFFLOAD_GPU(ErrorPeerAccessAlreadyEnabled) = 704,
  OFFLOAD_GPU(ErrorAssert) = 710,
  OFFLOAD_GPU(ErrorLaunchFailure) = 719,
  OFFLOAD_GPU(ErrorNotSupported) = 801,
  OFFLOAD_GPU(ErrorUnknown) = 999
} OFFLOAD_GPU(Error_t);
typedef enum OFFLOAD_GPU(MemcpyKind) {
  OFFLOAD_GPU(MemcpyHostToHost),
  OFFLOAD_GPU(MemcpyHostToDevice),
  OFFLOAD_GPU(MemcpyDeviceToHost),
  OFFLOAD_GPU(MemcpyDeviceToDevice),
  OFFLOAD_GPU(MemcpyDefault)
} OFFLOAD_GPU(MemcpyKind);
enum OFFLOAD_GPU(ComputeMode) {
  OFFLOAD_GPU(ComputeModeDefault),
  OFFLOAD_GPU(ComputeModeExclusive),
  OFFLOAD_GPU(ComputeModeProhibited),
  OFFLOAD_GPU(ComputeModeExclusiveProcess)
};
enum OFFLOAD_GPU(FuncCache) {
  OFFLOAD_GPU(FuncCachePreferNone),
  OFFLOAD_GPU(FuncCachePreferShared),
  OFFLOAD_GPU(FuncCachePreferL1),
  OFFLOAD_GPU(FuncCachePreferEqual)
};
enum OFFLOAD_GPU(FuncAttribute) {
  OFFLOAD_GPU(FuncAttributeMaxDynamicSharedMemorySize),
  OFFLOAD_GPU(FuncAttributePreferredSharedMemoryCarveout)
};
enum OFFLOAD_GPU(SharedMemConfig) {
  OFFLOAD_GPU(SharedMemBankSizeDefault),
  OFFLOAD_GPU(SharedMemBankSizeFourByte),
  OFFLOAD_GPU(SharedMemBankSizeEightByte)
};
enum OFFLOAD_GPU(Limit) {
  OFFLOAD_GPU(LimitStackSize),
  OFFLOAD_GPU(LimitPrintfFifoSize),
  OFFLOAD_GPU(LimitMallocHeapSize)
};
enum OFFLOAD_GPU(MemoryAdvise) {
  OFFLOAD_GPU(MemAdviseSetReadMostly) = 1,
  OFFLOAD_GPU(MemAdviseUnsetReadMostly),
  OFFLOAD_GPU(MemAdviseSetPreferredLocation),
  OFFLOAD_GPU(MemAdviseUnsetPreferredLocation),
  OFFLOAD_GPU(MemAdviseSetAccessedBy),
  OFFLOAD_GPU(MemAdviseUnsetAccessedBy)
};
enum OFFLOAD_GPU(StreamCaptureMode) {
  OFFLOAD_GPU(StreamCaptureModeGlobal),
  OFFLOAD_GPU(StreamCaptureModeThreadLocal),
  OFFLOAD_GPU(StreamCaptureModeRelaxed)
};
enum {
  OFFLOAD_GPU(HostAllocDefault) = 0,
  OFFLOAD_GPU(HostAllocPortable) = 1,
  OFFLOAD_GPU(HostAllocMapped) = 2,
  OFFLOAD_GPU(HostAllocWriteCombined) = 4,
  OFFLOAD_GPU(HostRegisterDefault) = 0,
  OFFLOAD_GPU(HostRegisterPortable) = 1,
  OFFLOAD_GPU(HostRegisterMapped) = 2,
  OFFLOAD_GPU(MemAttachGlobal) = 1,
  OFFLOAD_GPU(MemAttachHost) = 2,
  OFFLOAD_GPU(MemAttachSingle) = 4,
  OFFLOAD_GPU(StreamDefault) = 0,
  OFFLOAD_GPU(StreamNonBlocking) = 1,
  OFFLOAD_GPU(EventDefault) = 0,
  OFFLOAD_GPU(EventBlockingSync) = 1,
  OFFLOAD_GPU(EventDisableTiming) = 2,
  OFFLOAD_GPU(DeviceScheduleAuto) = 0,
  OFFLOAD_GPU(DeviceScheduleSpin) = 1,
  OFFLOAD_GPU(DeviceScheduleYield) = 2,
  OFFLOAD_GPU(DeviceScheduleBlockingSync) = 4,
  OFFLOAD_GPU(DeviceBlockingSync) = 4,
  OFFLOAD_GPU(DeviceMapHost) = 8,
  OFFLOAD_GPU(CpuDeviceId) = -1
};

typedef struct OFFLOAD_GPU_PROPERTIES {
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
} OFFLOAD_GPU_PROPERTIES;
typedef struct OFFLOAD_GPU(FuncAttributes) {
  size_t sharedSizeBytes, constSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, numRegs, ptxVersion, binaryVersion, maxDynamicSharedSizeBytes;
} OFFLOAD_GPU(FuncAttributes);
typedef struct OFFLOAD_GPU_HANDLE(stream) * OFFLOAD_GPU(Stream_t);
typedef struct OFFLOAD_GPU_HANDLE(event) * OFFLOAD_GPU(Event_t);
typedef struct OFFLOAD_GPU_HANDLE(graph) * OFFLOAD_GPU(Graph_t);
typedef struct OFFLOAD_GPU_HANDLE(graphExec) * OFFLOAD_GPU(GraphExec_t);

typedef struct OFFLOAD_GPU(Array) * OFFLOAD_GPU(Array_t);
typedef struct OFFLOAD_GPU(PitchedPtr) {
  void *ptr;
  size_t pitch, xsize, ysize;
} OFFLOAD_GPU(PitchedPtr);
typedef struct OFFLOAD_GPU(Extent) {
  size_t width, height, depth;
} OFFLOAD_GPU(Extent);
typedef struct OFFLOAD_GPU(Pos) {
  size_t x, y, z;
} OFFLOAD_GPU(Pos);
typedef struct OFFLOAD_GPU(Memcpy3DParms) {
  OFFLOAD_GPU(Array_t) srcArray;
  OFFLOAD_GPU(Pos) srcPos;
  OFFLOAD_GPU(PitchedPtr) srcPtr;
  OFFLOAD_GPU(Array_t) dstArray;
  OFFLOAD_GPU(Pos) dstPos;
  OFFLOAD_GPU(PitchedPtr) dstPtr;
  OFFLOAD_GPU(Extent) extent;
  OFFLOAD_GPU(MemcpyKind) kind;
} OFFLOAD_GPU(Memcpy3DParms);
static inline OFFLOAD_GPU(Extent)
    OFFLOAD_GPU_MAKE(Extent)(size_t width, size_t height, size_t depth) {
  return (OFFLOAD_GPU(Extent)){width, height, depth};
}
static inline OFFLOAD_GPU(Pos) OFFLOAD_GPU_MAKE(Pos)(size_t x, size_t y, size_t z) {
  return (OFFLOAD_GPU(Pos)){x, y, z};
}
static inline OFFLOAD_GPU(PitchedPtr)
    OFFLOAD_GPU_MAKE(PitchedPtr)(void *first, size_t pitch, size_t width, size_t height) {
  return (OFFLOAD_GPU(PitchedPtr)){first, pitch, width, height};
}

#define OFFLOAD_GPU_CALL(name) OFFLOAD_GPU(Error_t) OFFLOAD_GPU(name)
#define OFFLOAD_GPU_STREAM OFFLOAD_GPU(Stream_t) OFFLOAD_GPU_DEFAULT(0)

OFFLOAD_GPU_CALL(Malloc)(void **, size_t);
OFFLOAD_GPU_CALL(MallocAsync)(void **, size_t, OFFLOAD_GPU(Stream_t));
OFFLOAD_GPU_CALL(MallocHost)(void **, size_t);
OFFLOAD_GPU_CALL(HostAlloc)(void **, size_t, unsigned);
OFFLOAD_GPU_CALL(MallocManaged)(void **, size_t, unsigned OFFLOAD_GPU_DEFAULT(1));
OFFLOAD_GPU_CALL(MallocPitch)(void **, size_t *, size_t, size_t);
OFFLOAD_GPU_CALL(Malloc3D)(OFFLOAD_GPU(PitchedPtr) *, OFFLOAD_GPU(Extent));
OFFLOAD_GPU_CALL(Memcpy3D)(const OFFLOAD_GPU(Memcpy3DParms) *);
OFFLOAD_GPU_CALL(Memcpy3DAsync)(const OFFLOAD_GPU(Memcpy3DParms) *, OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(Memset3D)(OFFLOAD_GPU(PitchedPtr), int, OFFLOAD_GPU(Extent));
OFFLOAD_GPU_CALL(Free)(void *);
OFFLOAD_GPU_CALL(FreeAsync)(void *, OFFLOAD_GPU(Stream_t));
OFFLOAD_GPU_CALL(FreeHost)(void *);
OFFLOAD_GPU_CALL(HostRegister)(void *, size_t, unsigned);
OFFLOAD_GPU_CALL(HostUnregister)(void *);
OFFLOAD_GPU_CALL(HostGetDevicePointer)(void **, void *, unsigned);
OFFLOAD_GPU_CALL(GetSymbolAddress)(void **, const void *);
OFFLOAD_GPU_CALL(Memcpy)(void *, const void *, size_t, OFFLOAD_GPU(MemcpyKind));
OFFLOAD_GPU_CALL(MemcpyAsync)(void *, const void *, size_t, OFFLOAD_GPU(MemcpyKind),
                              OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(MemcpyPeer)(void *, int, const void *, int, size_t);
OFFLOAD_GPU_CALL(MemcpyPeerAsync)(void *, int, const void *, int, size_t, OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(Memcpy2D)(void *, size_t, const void *, size_t, size_t, size_t,
                           OFFLOAD_GPU(MemcpyKind));
OFFLOAD_GPU_CALL(Memcpy2DAsync)
(void *, size_t, const void *, size_t, size_t, size_t, OFFLOAD_GPU(MemcpyKind), OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(MemcpyToSymbol)
(const void *, const void *, size_t, size_t OFFLOAD_GPU_DEFAULT(0),
 OFFLOAD_GPU(MemcpyKind) OFFLOAD_GPU_DEFAULT(OFFLOAD_GPU(MemcpyHostToDevice)));
OFFLOAD_GPU_CALL(MemcpyFromSymbol)
(void *, const void *, size_t, size_t OFFLOAD_GPU_DEFAULT(0),
 OFFLOAD_GPU(MemcpyKind) OFFLOAD_GPU_DEFAULT(OFFLOAD_GPU(MemcpyDeviceToHost)));
OFFLOAD_GPU_CALL(Memset)(void *, int, size_t);
OFFLOAD_GPU_CALL(MemsetAsync)(void *, int, size_t, OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(Memset2D)(void *, size_t, int, size_t, size_t);
OFFLOAD_GPU_CALL(MemPrefetchAsync)(const void *, size_t, int, OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(MemAdvise)(const void *, size_t, enum OFFLOAD_GPU(MemoryAdvise), int);
OFFLOAD_GPU_CALL(MemGetInfo)(size_t *, size_t *);

OFFLOAD_GPU_CALL(LaunchKernel)(const void *, dim3, dim3, void **, size_t OFFLOAD_GPU_DEFAULT(0),
                               OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(LaunchCooperativeKernel)
(const void *, dim3, dim3, void **, size_t OFFLOAD_GPU_DEFAULT(0), OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(DeviceSynchronize)(void);
OFFLOAD_GPU_CALL(ThreadSynchronize)(void);
OFFLOAD_GPU_CALL(DeviceReset)(void);
OFFLOAD_GPU_CALL(ThreadExit)(void);
OFFLOAD_GPU_CALL(GetLastError)(void);
OFFLOAD_GPU_CALL(PeekAtLastError)(void);
const char *OFFLOAD_GPU(GetErrorString)(OFFLOAD_GPU(Error_t));
const char *OFFLOAD_GPU(GetErrorName)(OFFLOAD_GPU(Error_t));
OFFLOAD_GPU_CALL(GetDeviceCount)(int *);
OFFLOAD_GPU_CALL(GetDevice)(int *);
OFFLOAD_GPU_CALL(SetDevice)(int);
OFFLOAD_GPU_CALL(SetDeviceFlags)(unsigned);
OFFLOAD_GPU_CALL(ChooseDevice)(int *, const OFFLOAD_GPU_PROPERTIES *);
OFFLOAD_GPU_CALL(GetDeviceProperties)(OFFLOAD_GPU_PROPERTIES *, int);
OFFLOAD_GPU_CALL(DeviceGetAttribute)(int *, OFFLOAD_GPU_ATTRIBUTE, int);
OFFLOAD_GPU_CALL(DeviceSetLimit)(enum OFFLOAD_GPU(Limit), size_t);
OFFLOAD_GPU_CALL(DeviceGetLimit)(size_t *, enum OFFLOAD_GPU(Limit));
OFFLOAD_GPU_CALL(DeviceSetCacheConfig)(enum OFFLOAD_GPU(FuncCache));
OFFLOAD_GPU_CALL(DeviceSetSharedMemConfig)(enum OFFLOAD_GPU(SharedMemConfig));
OFFLOAD_GPU_CALL(DeviceCanAccessPeer)(int *, int, int);
OFFLOAD_GPU_CALL(DeviceEnablePeerAccess)(int, unsigned);
OFFLOAD_GPU_CALL(DeviceDisablePeerAccess)(int);
OFFLOAD_GPU_CALL(DeviceGetStreamPriorityRange)(int *, int *);
OFFLOAD_GPU_CALL(DriverGetVersion)(int *);
OFFLOAD_GPU_CALL(RuntimeGetVersion)(int *);
OFFLOAD_GPU_CALL(ProfilerStart)(void);
OFFLOAD_GPU_CALL(ProfilerStop)(void);

OFFLOAD_GPU_CALL(StreamCreate)(OFFLOAD_GPU(Stream_t) *);
OFFLOAD_GPU_CALL(StreamCreateWithFlags)(OFFLOAD_GPU(Stream_t) *, unsigned);
OFFLOAD_GPU_CALL(StreamCreateWithPriority)(OFFLOAD_GPU(Stream_t) *, unsigned, int);
OFFLOAD_GPU_CALL(StreamDestroy)(OFFLOAD_GPU(Stream_t));
OFFLOAD_GPU_CALL(StreamSynchronize)(OFFLOAD_GPU(Stream_t));
OFFLOAD_GPU_CALL(StreamQuery)(OFFLOAD_GPU(Stream_t));
OFFLOAD_GPU_CALL(StreamWaitEvent)(OFFLOAD_GPU(Stream_t), OFFLOAD_GPU(Event_t),
                                  unsigned OFFLOAD_GPU_DEFAULT(0));
OFFLOAD_GPU_CALL(StreamAttachMemAsync)(OFFLOAD_GPU(Stream_t), void *, size_t OFFLOAD_GPU_DEFAULT(0),
                                       unsigned OFFLOAD_GPU_DEFAULT(4));
OFFLOAD_GPU_CALL(StreamBeginCapture)(OFFLOAD_GPU(Stream_t), enum OFFLOAD_GPU(StreamCaptureMode));
OFFLOAD_GPU_CALL(StreamEndCapture)(OFFLOAD_GPU(Stream_t), OFFLOAD_GPU(Graph_t) *);
OFFLOAD_GPU_CALL(GraphInstantiate)(OFFLOAD_GPU(GraphExec_t) *, OFFLOAD_GPU(Graph_t), ...);
OFFLOAD_GPU_CALL(GraphLaunch)(OFFLOAD_GPU(GraphExec_t), OFFLOAD_GPU(Stream_t));
OFFLOAD_GPU_CALL(GraphExecDestroy)(OFFLOAD_GPU(GraphExec_t));
OFFLOAD_GPU_CALL(GraphDestroy)(OFFLOAD_GPU(Graph_t));
OFFLOAD_GPU_CALL(EventCreate)(OFFLOAD_GPU(Event_t) *, unsigned OFFLOAD_GPU_DEFAULT(0));
OFFLOAD_GPU_CALL(EventCreateWithFlags)(OFFLOAD_GPU(Event_t) *, unsigned);
OFFLOAD_GPU_CALL(EventRecord)(OFFLOAD_GPU(Event_t), OFFLOAD_GPU_STREAM);
OFFLOAD_GPU_CALL(EventSynchronize)(OFFLOAD_GPU(Event_t));
OFFLOAD_GPU_CALL(EventQuery)(OFFLOAD_GPU(Event_t));
OFFLOAD_GPU_CALL(EventElapsedTime)(float *, OFFLOAD_GPU(Event_t), OFFLOAD_GPU(Event_t));
OFFLOAD_GPU_CALL(EventDestroy)(OFFLOAD_GPU(Event_t));

#ifdef __cplusplus
}

template <class T> OFFLOAD_GPU_CALL(Malloc)(T **, size_t);
template <class T> OFFLOAD_GPU_CALL(MallocAsync)(T **, size_t, OFFLOAD_GPU(Stream_t));
template <class T> OFFLOAD_GPU_CALL(MallocHost)(T **, size_t, unsigned = 0);
template <class T> OFFLOAD_GPU_CALL(HostAlloc)(T **, size_t, unsigned = 0);
template <class T> OFFLOAD_GPU_CALL(MallocManaged)(T **, size_t, unsigned = 1);
template <class T> OFFLOAD_GPU_CALL(MallocPitch)(T **, size_t *, size_t, size_t);
template <class T> OFFLOAD_GPU_CALL(HostGetDevicePointer)(T **, void *, unsigned);
template <class T> OFFLOAD_GPU_CALL(GetSymbolAddress)(void **, const T &);
template <class T>
OFFLOAD_GPU_CALL(MemcpyToSymbol)(const T &, const void *, size_t, size_t = 0,
                                 OFFLOAD_GPU(MemcpyKind) = OFFLOAD_GPU(MemcpyHostToDevice));
template <class T>
OFFLOAD_GPU_CALL(MemcpyToSymbolAsync)(const T &, const void *, size_t, size_t = 0,
                                      OFFLOAD_GPU(MemcpyKind) = OFFLOAD_GPU(MemcpyHostToDevice),
                                      OFFLOAD_GPU_STREAM);
template <class T>
OFFLOAD_GPU_CALL(MemcpyFromSymbol)(void *, const T &, size_t, size_t = 0,
                                   OFFLOAD_GPU(MemcpyKind) = OFFLOAD_GPU(MemcpyDeviceToHost));
template <class T>
OFFLOAD_GPU_CALL(MemcpyFromSymbolAsync)(void *, const T &, size_t, size_t = 0,
                                        OFFLOAD_GPU(MemcpyKind) = OFFLOAD_GPU(MemcpyDeviceToHost),
                                        OFFLOAD_GPU_STREAM);
template <class F>
OFFLOAD_GPU_CALL(LaunchKernel)(F *, dim3, dim3, void **, size_t = 0, OFFLOAD_GPU_STREAM);
struct OFFLOAD_GPU(LaunchConfig_t) {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  OFFLOAD_GPU(Stream_t) stream;
  void *attrs;
  unsigned numAttrs;
};
template <class... Parameters, class... Arguments>
OFFLOAD_GPU_CALL(LaunchKernelEx)(const OFFLOAD_GPU(LaunchConfig_t) *, void (*)(Parameters...),
                                 Arguments &&...);
template <class F> OFFLOAD_GPU_CALL(FuncSetCacheConfig)(F *, enum OFFLOAD_GPU(FuncCache));
template <class F> OFFLOAD_GPU_CALL(FuncSetAttribute)(F *, enum OFFLOAD_GPU(FuncAttribute), int);
template <class F> OFFLOAD_GPU_CALL(FuncGetAttributes)(OFFLOAD_GPU(FuncAttributes) *, F *);
template <class F>
OFFLOAD_GPU_CALL(OccupancyMaxPotentialBlockSize)(int *, int *, F, size_t = 0, int = 0);
template <class Size, class F>
OFFLOAD_GPU_CALL(OccupancyMaxPotentialBlockSizeVariableSMem)(int *, int *, F, Size, int = 0);
template <class F>
OFFLOAD_GPU_CALL(OccupancyMaxActiveBlocksPerMultiprocessor)(int *, F, int, size_t);
#endif

#undef OFFLOAD_GPU
#undef OFFLOAD_GPU_ATTRIBUTE
#undef OFFLOAD_GPU_CALL
#undef OFFLOAD_GPU_DEFAULT
#undef OFFLOAD_GPU_HANDLE
#undef OFFLOAD_GPU_MAKE
#undef OFFLOAD_GPU_PROPERTIES
#undef OFFLOAD_GPU_STREAM

#pragma clang force_cuda_host_device end
