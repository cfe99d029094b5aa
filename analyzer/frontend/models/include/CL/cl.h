// Stand-in for OpenCL.

#pragma once

#include <stddef.h>
#include <stdint.h>

#define CL_VERSION_1_0 1
#define CL_VERSION_1_1 1
#define CL_VERSION_1_2 1
#define CL_VERSION_2_0 1
#define CL_CALLBACK
#define CL_API_CALL

#ifdef __cplusplus
extern "C" {
#endif

typedef int8_t cl_char;
typedef uint8_t cl_uchar;
typedef int16_t cl_short;
typedef uint16_t cl_ushort, cl_half;
typedef int32_t cl_int, cl_build_status;
typedef uint32_t cl_uint, cl_bool, cl_platform_info, cl_device_info, cl_context_info,
    cl_program_build_info, cl_kernel_work_group_info, cl_profiling_info;
typedef int64_t cl_long;
typedef uint64_t cl_ulong, cl_bitfield, cl_device_type, cl_mem_flags, cl_map_flags,
    cl_command_queue_properties, cl_queue_properties, cl_device_fp_config;
typedef float cl_float;
typedef double cl_double;
typedef intptr_t cl_context_properties;

#define OFFLOAD_VECTORS(T)                                                                         \
  typedef union __attribute__((aligned(2 * sizeof(T)))) {                                          \
    T s[2];                                                                                        \
    struct {                                                                                       \
      T x, y;                                                                                      \
    };                                                                                             \
  } T##2;                                                                                          \
  typedef union __attribute__((aligned(4 * sizeof(T)))) {                                          \
    T s[4];                                                                                        \
    struct {                                                                                       \
      T x, y, z, w;                                                                                \
    };                                                                                             \
  } T##3, T##4;                                                                                    \
  typedef union __attribute__((aligned(8 * sizeof(T)))) {                                          \
    T s[8];                                                                                        \
  } T##8;
OFFLOAD_VECTORS(cl_char)
OFFLOAD_VECTORS(cl_uchar)
OFFLOAD_VECTORS(cl_short)
OFFLOAD_VECTORS(cl_ushort)
OFFLOAD_VECTORS(cl_int)
OFFLOAD_VECTORS(cl_uint)
OFFLOAD_VECTORS(cl_long)
OFFLOAD_VECTORS(cl_ulong)
OFFLOAD_VECTORS(cl_float)
OFFLOAD_VECTORS(cl_double)
#undef OFFLOAD_VECTORS

typedef struct _cl_platform_id *cl_platform_id;
typedef struct _cl_device_id *cl_device_id;
typedef struct _cl_context *cl_context;
typedef struct _cl_command_queue *cl_command_queue;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_program *cl_program;
typedef struct _cl_kernel *cl_kernel;
typedef struct _cl_event *cl_event;
typedef struct _cl_sampler *cl_sampler;

enum { CL_FALSE, CL_TRUE, CL_NON_BLOCKING = CL_FALSE, CL_BLOCKING = CL_TRUE };
enum {
  CL_SUCCESS = 0,
  CL_DEVICE_NOT_FOUND = -1,
  CL_DEVICE_NOT_AVAILABLE = -2,
  CL_COMPILER_NOT_AVAILABLE = -3,
  CL_MEM_OBJECT_ALLOCATION_FAILURE = -4,
  CL_OUT_OF_RESOURCES = -5,
  CL_OUT_OF_HOST_MEMORY = -6,
  CL_PROFILING_INFO_NOT_AVAILABLE = -7,
  CL_MEM_COPY_OVERLAP = -8,
  CL_IMAGE_FORMAT_MISMATCH = -9,
  CL_IMAGE_FORMAT_NOT_SUPPORTED = -10,
  CL_BUILD_PROGRAM_FAILURE = -11,
  CL_MAP_FAILURE = -12,
  CL_MISALIGNED_SUB_BUFFER_OFFSET = -13,
  CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST = -14,
  CL_COMPILE_PROGRAM_FAILURE = -15,
  CL_LINKER_NOT_AVAILABLE = -16,
  CL_LINK_PROGRAM_FAILURE = -17,
  CL_DEVICE_PARTITION_FAILED = -18,
  CL_KERNEL_ARG_INFO_NOT_AVAILABLE = -19,
  CL_INVALID_VALUE = -30,
  CL_INVALID_DEVICE_TYPE = -31,
  CL_INVALID_PLATFORM = -32,
  CL_INVALID_DEVICE = -33,
  CL_INVALID_CONTEXT = -34,
  CL_INVALID_QUEUE_PROPERTIES = -35,
  CL_INVALID_COMMAND_QUEUE = -36,
  CL_INVALID_HOST_PTR = -37,
  CL_INVALID_MEM_OBJECT = -38,
  CL_INVALID_IMAGE_FORMAT_DESCRIPTOR = -39,
  CL_INVALID_IMAGE_SIZE = -40,
  CL_INVALID_SAMPLER = -41,
  CL_INVALID_BINARY = -42,
  CL_INVALID_BUILD_OPTIONS = -43,
  CL_INVALID_PROGRAM = -44,
  CL_INVALID_PROGRAM_EXECUTABLE = -45,
  CL_INVALID_KERNEL_NAME = -46,
  CL_INVALID_KERNEL_DEFINITION = -47,
  CL_INVALID_KERNEL = -48,
  CL_INVALID_ARG_INDEX = -49,
  CL_INVALID_ARG_VALUE = -50,
  CL_INVALID_ARG_SIZE = -51,
  CL_INVALID_KERNEL_ARGS = -52,
  CL_INVALID_WORK_DIMENSION = -53,
  CL_INVALID_WORK_GROUP_SIZE = -54,
  CL_INVALID_WORK_ITEM_SIZE = -55,
  CL_INVALID_GLOBAL_OFFSET = -56,
  CL_INVALID_EVENT_WAIT_LIST = -57,
  CL_INVALID_EVENT = -58,
  CL_INVALID_OPERATION = -59,
  CL_INVALID_GL_OBJECT = -60,
  CL_INVALID_BUFFER_SIZE = -61,
  CL_INVALID_MIP_LEVEL = -62,
  CL_INVALID_GLOBAL_WORK_SIZE = -63,
  CL_INVALID_PROPERTY = -64,
  CL_INVALID_IMAGE_DESCRIPTOR = -65,
  CL_INVALID_COMPILER_OPTIONS = -66,
  CL_INVALID_LINKER_OPTIONS = -67,
  CL_INVALID_DEVICE_PARTITION_COUNT = -68
};
enum {
  CL_DEVICE_TYPE_DEFAULT = 1 << 0,
  CL_DEVICE_TYPE_CPU = 1 << 1,
  CL_DEVICE_TYPE_GPU = 1 << 2,
  CL_DEVICE_TYPE_ACCELERATOR = 1 << 3,
  CL_DEVICE_TYPE_CUSTOM = 1 << 4
};
#define CL_DEVICE_TYPE_ALL 0xFFFFFFFF
enum {
  CL_MEM_READ_WRITE = 1 << 0,
  CL_MEM_WRITE_ONLY = 1 << 1,
  CL_MEM_READ_ONLY = 1 << 2,
  CL_MEM_USE_HOST_PTR = 1 << 3,
  CL_MEM_ALLOC_HOST_PTR = 1 << 4,
  CL_MEM_COPY_HOST_PTR = 1 << 5,
  CL_MEM_HOST_WRITE_ONLY = 1 << 7,
  CL_MEM_HOST_READ_ONLY = 1 << 8,
  CL_MEM_HOST_NO_ACCESS = 1 << 9,
  CL_MEM_SVM_FINE_GRAIN_BUFFER = 1 << 10
};
enum { CL_MAP_READ = 1 << 0, CL_MAP_WRITE = 1 << 1, CL_MAP_WRITE_INVALIDATE_REGION = 1 << 2 };
enum { CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE = 1 << 0, CL_QUEUE_PROFILING_ENABLE = 1 << 1 };
// The values of queries only have to differ.
enum {
  CL_PLATFORM_PROFILE = 0x0900,
  CL_PLATFORM_VERSION,
  CL_PLATFORM_NAME,
  CL_PLATFORM_VENDOR,
  CL_PLATFORM_EXTENSIONS,
  CL_DEVICE_TYPE,
  CL_DEVICE_VENDOR_ID,
  CL_DEVICE_MAX_COMPUTE_UNITS,
  CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS,
  CL_DEVICE_MAX_WORK_GROUP_SIZE,
  CL_DEVICE_MAX_WORK_ITEM_SIZES,
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT,
  CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE,
  CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT,
  CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE,
  CL_DEVICE_MAX_CLOCK_FREQUENCY,
  CL_DEVICE_ADDRESS_BITS,
  CL_DEVICE_MAX_MEM_ALLOC_SIZE,
  CL_DEVICE_IMAGE_SUPPORT,
  CL_DEVICE_MEM_BASE_ADDR_ALIGN,
  CL_DEVICE_SINGLE_FP_CONFIG,
  CL_DEVICE_DOUBLE_FP_CONFIG,
  CL_DEVICE_GLOBAL_MEM_CACHE_SIZE,
  CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE,
  CL_DEVICE_GLOBAL_MEM_SIZE,
  CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE,
  CL_DEVICE_LOCAL_MEM_TYPE,
  CL_DEVICE_LOCAL_MEM_SIZE,
  CL_DEVICE_HOST_UNIFIED_MEMORY,
  CL_DEVICE_AVAILABLE,
  CL_DEVICE_PLATFORM,
  CL_DEVICE_NAME,
  CL_DEVICE_VENDOR,
  CL_DEVICE_PROFILE,
  CL_DEVICE_VERSION,
  CL_DEVICE_OPENCL_C_VERSION,
  CL_DEVICE_EXTENSIONS,
  CL_DRIVER_VERSION,
  CL_CONTEXT_DEVICES,
  CL_CONTEXT_NUM_DEVICES,
  CL_CONTEXT_PLATFORM,
  CL_QUEUE_CONTEXT,
  CL_QUEUE_DEVICE,
  CL_QUEUE_PROPERTIES,
  CL_MEM_SIZE,
  CL_PROGRAM_NUM_DEVICES,
  CL_PROGRAM_DEVICES,
  CL_PROGRAM_BINARY_SIZES,
  CL_PROGRAM_BINARIES,
  CL_PROGRAM_BUILD_STATUS,
  CL_PROGRAM_BUILD_OPTIONS,
  CL_PROGRAM_BUILD_LOG,
  CL_KERNEL_FUNCTION_NAME,
  CL_KERNEL_WORK_GROUP_SIZE,
  CL_KERNEL_LOCAL_MEM_SIZE,
  CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE,
  CL_PROFILING_COMMAND_QUEUED,
  CL_PROFILING_COMMAND_SUBMIT,
  CL_PROFILING_COMMAND_START,
  CL_PROFILING_COMMAND_END
};

#define OFFLOAD_ANSWER cl_uint, size_t, void *, size_t *
#define OFFLOAD_EVENTS cl_uint, const cl_event *, cl_event *
#define OFFLOAD_NOTIFY void (*)(const char *, const void *, size_t, void *), void *
cl_int clGetPlatformIDs(cl_uint, cl_platform_id *, cl_uint *);
cl_int clGetDeviceIDs(cl_platform_id, cl_device_type, cl_uint, cl_device_id *, cl_uint *);
cl_int clGetPlatformInfo(cl_platform_id, OFFLOAD_ANSWER);
cl_int clGetDeviceInfo(cl_device_id, OFFLOAD_ANSWER);
cl_int clGetContextInfo(cl_context, OFFLOAD_ANSWER);
cl_int clGetCommandQueueInfo(cl_command_queue, OFFLOAD_ANSWER);
cl_int clGetMemObjectInfo(cl_mem, OFFLOAD_ANSWER);
cl_int clGetProgramInfo(cl_program, OFFLOAD_ANSWER);
cl_int clGetProgramBuildInfo(cl_program, cl_device_id, OFFLOAD_ANSWER);
cl_int clGetKernelInfo(cl_kernel, OFFLOAD_ANSWER);
cl_int clGetKernelWorkGroupInfo(cl_kernel, cl_device_id, OFFLOAD_ANSWER);
cl_int clGetEventInfo(cl_event, OFFLOAD_ANSWER);
cl_int clGetEventProfilingInfo(cl_event, OFFLOAD_ANSWER);

cl_context clCreateContext(const cl_context_properties *, cl_uint, const cl_device_id *,
                           OFFLOAD_NOTIFY, cl_int *);
cl_context clCreateContextFromType(const cl_context_properties *, cl_device_type, OFFLOAD_NOTIFY,
                                   cl_int *);
cl_command_queue clCreateCommandQueue(cl_context, cl_device_id, cl_command_queue_properties,
                                      cl_int *);
cl_command_queue clCreateCommandQueueWithProperties(cl_context, cl_device_id,
                                                    const cl_queue_properties *, cl_int *);
cl_mem clCreateBuffer(cl_context, cl_mem_flags, size_t, void *, cl_int *);
void *clSVMAlloc(cl_context, cl_mem_flags, size_t, cl_uint);
void clSVMFree(cl_context, void *);
cl_program clCreateProgramWithSource(cl_context, cl_uint, const char **, const size_t *, cl_int *);
cl_program clCreateProgramWithBinary(cl_context, cl_uint, const cl_device_id *, const size_t *,
                                     const unsigned char **, cl_int *, cl_int *);
cl_int clBuildProgram(cl_program, cl_uint, const cl_device_id *, const char *,
                      void (*)(cl_program, void *), void *);
cl_kernel clCreateKernel(cl_program, const char *, cl_int *);
cl_int clSetKernelArg(cl_kernel, cl_uint, size_t, const void *);
cl_int clSetKernelArgSVMPointer(cl_kernel, cl_uint, const void *);

cl_int clEnqueueReadBuffer(cl_command_queue, cl_mem, cl_bool, size_t, size_t, void *,
                           OFFLOAD_EVENTS);
cl_int clEnqueueWriteBuffer(cl_command_queue, cl_mem, cl_bool, size_t, size_t, const void *,
                            OFFLOAD_EVENTS);
cl_int clEnqueueCopyBuffer(cl_command_queue, cl_mem, cl_mem, size_t, size_t, size_t,
                           OFFLOAD_EVENTS);
cl_int clEnqueueFillBuffer(cl_command_queue, cl_mem, const void *, size_t, size_t, size_t,
                           OFFLOAD_EVENTS);
void *clEnqueueMapBuffer(cl_command_queue, cl_mem, cl_bool, cl_map_flags, size_t, size_t,
                         OFFLOAD_EVENTS, cl_int *);
cl_int clEnqueueUnmapMemObject(cl_command_queue, cl_mem, void *, OFFLOAD_EVENTS);
cl_int clEnqueueSVMMap(cl_command_queue, cl_bool, cl_map_flags, void *, size_t, OFFLOAD_EVENTS);
cl_int clEnqueueSVMUnmap(cl_command_queue, void *, OFFLOAD_EVENTS);
cl_int clEnqueueNDRangeKernel(cl_command_queue, cl_kernel, cl_uint, const size_t *, const size_t *,
                              const size_t *, OFFLOAD_EVENTS);
cl_int clEnqueueTask(cl_command_queue, cl_kernel, OFFLOAD_EVENTS);
cl_int clEnqueueBarrierWithWaitList(cl_command_queue, OFFLOAD_EVENTS);
cl_int clEnqueueBarrier(cl_command_queue);
cl_int clEnqueueMarker(cl_command_queue, cl_event *);
cl_int clWaitForEvents(cl_uint, const cl_event *);
cl_int clFlush(cl_command_queue);
cl_int clFinish(cl_command_queue);

cl_int clRetainDevice(cl_device_id), clReleaseDevice(cl_device_id);
cl_int clRetainContext(cl_context), clReleaseContext(cl_context);
cl_int clRetainCommandQueue(cl_command_queue), clReleaseCommandQueue(cl_command_queue);
cl_int clRetainMemObject(cl_mem), clReleaseMemObject(cl_mem);
cl_int clRetainProgram(cl_program), clReleaseProgram(cl_program);
cl_int clRetainKernel(cl_kernel), clReleaseKernel(cl_kernel);
cl_int clRetainEvent(cl_event), clReleaseEvent(cl_event);
#undef OFFLOAD_ANSWER
#undef OFFLOAD_EVENTS
#undef OFFLOAD_NOTIFY

#ifdef __cplusplus
}
#endif
