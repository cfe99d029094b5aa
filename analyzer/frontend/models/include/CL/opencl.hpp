// Stand-in for OpenCL.
//
// Declares the C++ bindings. The models give the declarations their meaning.

#pragma once

#include <CL/cl.h>

#include <exception>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

namespace cl {

using std::string;
using std::vector;
using size_type = std::size_t;
class Device;

class Error : public std::exception {
public:
  Error(cl_int, const char * = nullptr);
  const char *what() const noexcept override;
  cl_int err() const;
};

namespace detail {
template <cl_uint Query> struct Answer {
  using type = cl_ulong;
};
#define OFFLOAD_ANSWER(query, ...)                                                                 \
  template <> struct Answer<CL_##query> {                                                          \
    using type = __VA_ARGS__;                                                                      \
  };
OFFLOAD_ANSWER(PLATFORM_NAME, string)
OFFLOAD_ANSWER(PLATFORM_VENDOR, string)
OFFLOAD_ANSWER(PLATFORM_VERSION, string)
OFFLOAD_ANSWER(PLATFORM_EXTENSIONS, string)
OFFLOAD_ANSWER(DEVICE_NAME, string)
OFFLOAD_ANSWER(DEVICE_VENDOR, string)
OFFLOAD_ANSWER(DEVICE_VERSION, string)
OFFLOAD_ANSWER(DEVICE_OPENCL_C_VERSION, string)
OFFLOAD_ANSWER(DEVICE_EXTENSIONS, string)
OFFLOAD_ANSWER(DEVICE_PLATFORM, cl_platform_id)
OFFLOAD_ANSWER(DEVICE_MAX_WORK_ITEM_SIZES, vector<size_type>)
OFFLOAD_ANSWER(DRIVER_VERSION, string)
OFFLOAD_ANSWER(CONTEXT_DEVICES, vector<Device>)
OFFLOAD_ANSWER(PROGRAM_BUILD_LOG, string)
#undef OFFLOAD_ANSWER

template <class Handle> class Wrapper {
  Handle handle;

public:
  Handle &operator()();
  const Handle &operator()() const;
  Handle get() const;
  template <cl_uint Query> typename Answer<Query>::type getInfo(cl_int * = nullptr) const;
  template <class T> cl_int getInfo(cl_uint, T *) const;
};
} // namespace detail

#define OFFLOAD_WRAPPER(Name, Handle)                                                              \
  Name();                                                                                          \
  explicit Name(const Handle &, bool = false);

class Device : public detail::Wrapper<cl_device_id> {
public:
  OFFLOAD_WRAPPER(Device, cl_device_id)
  static Device getDefault(cl_int * = nullptr);
};

class Platform : public detail::Wrapper<cl_platform_id> {
public:
  OFFLOAD_WRAPPER(Platform, cl_platform_id)
  static cl_int get(vector<Platform> *);
  static Platform getDefault(cl_int * = nullptr);
  cl_int getDevices(cl_device_type, vector<Device> *) const;
};

class Context : public detail::Wrapper<cl_context> {
public:
  OFFLOAD_WRAPPER(Context, cl_context)
  template <class... Rest> Context(const Device &, Rest...);
  template <class... Rest> Context(const vector<Device> &, Rest...);
  template <class... Rest> Context(cl_device_type, Rest...);
  static Context getDefault(cl_int * = nullptr);
};

class Event : public detail::Wrapper<cl_event> {
public:
  OFFLOAD_WRAPPER(Event, cl_event)
  cl_int wait() const;
  static cl_int waitForEvents(const vector<Event> &);
  template <cl_uint Query> cl_ulong getProfilingInfo(cl_int * = nullptr) const;
  template <class T> cl_int getProfilingInfo(cl_uint, T *) const;
};

class CommandQueue;

class Buffer : public detail::Wrapper<cl_mem> {
public:
  OFFLOAD_WRAPPER(Buffer, cl_mem)
  Buffer(cl_mem_flags, size_type, void * = nullptr, cl_int * = nullptr);
  Buffer(const Context &, cl_mem_flags, size_type, void * = nullptr, cl_int * = nullptr);
  template <class Iterator> Buffer(Iterator, Iterator, bool, bool = false, cl_int * = nullptr);
  template <class Iterator>
  Buffer(const Context &, Iterator, Iterator, bool, bool = false, cl_int * = nullptr);
  template <class Iterator>
  Buffer(const CommandQueue &, Iterator, Iterator, bool, bool = false, cl_int * = nullptr);
};

class Program : public detail::Wrapper<cl_program> {
  struct Source {
    template <class... Parts> Source(const Parts &...);
    Source(const char *, size_type);
  };

public:
  using Sources = vector<Source>;
  OFFLOAD_WRAPPER(Program, cl_program)
  Program(const string &, bool = false, cl_int * = nullptr);
  Program(const Context &, const string &, bool = false, cl_int * = nullptr);
  Program(const Context &, const Sources &, cl_int * = nullptr);
  Program(const Context &, const vector<string> &, cl_int * = nullptr);
  cl_int build(const char * = nullptr) const;
  cl_int build(const Device &, const char * = nullptr) const;
  cl_int build(const vector<Device> &, const char * = nullptr) const;
  cl_int build(std::initializer_list<Device>, const char * = nullptr) const;
  template <cl_uint Query>
  typename detail::Answer<Query>::type getBuildInfo(const Device &, cl_int * = nullptr) const;
  template <cl_uint Query>
  vector<std::pair<Device, typename detail::Answer<Query>::type>>
  getBuildInfo(cl_int * = nullptr) const;
};

struct LocalSpaceArg {
  size_type size_;
};
LocalSpaceArg Local(size_type);

class Kernel : public detail::Wrapper<cl_kernel> {
public:
  OFFLOAD_WRAPPER(Kernel, cl_kernel)
  Kernel(const Program &, const char *, cl_int * = nullptr);
  template <class T> cl_int setArg(cl_uint, const T &);
  cl_int setArg(cl_uint, size_type, const void *);
  template <cl_uint Query> size_type getWorkGroupInfo(const Device &, cl_int * = nullptr) const;
};

class NDRange {
  void *state;

public:
  NDRange();
  NDRange(size_type);
  NDRange(size_type, size_type);
  NDRange(size_type, size_type, size_type);
};
extern const NDRange NullRange;

#define OFFLOAD_EVENTS const vector<Event> * = nullptr, Event * = nullptr
class CommandQueue : public detail::Wrapper<cl_command_queue> {
public:
  OFFLOAD_WRAPPER(CommandQueue, cl_command_queue)
  CommandQueue(const Context &, cl_command_queue_properties = 0, cl_int * = nullptr);
  CommandQueue(const Context &, const Device &, cl_command_queue_properties = 0,
               cl_int * = nullptr);
  static CommandQueue getDefault(cl_int * = nullptr);
  cl_int enqueueReadBuffer(const Buffer &, cl_bool, size_type, size_type, void *,
                           OFFLOAD_EVENTS) const;
  cl_int enqueueWriteBuffer(const Buffer &, cl_bool, size_type, size_type, const void *,
                            OFFLOAD_EVENTS) const;
  cl_int enqueueCopyBuffer(const Buffer &, const Buffer &, size_type, size_type, size_type,
                           OFFLOAD_EVENTS) const;
  template <class T>
  cl_int enqueueFillBuffer(const Buffer &, T, size_type, size_type, OFFLOAD_EVENTS) const;
  void *enqueueMapBuffer(const Buffer &, cl_bool, cl_map_flags, size_type, size_type,
                         OFFLOAD_EVENTS, cl_int * = nullptr) const;
  cl_int enqueueUnmapMemObject(const Buffer &, void *, OFFLOAD_EVENTS) const;
  cl_int enqueueNDRangeKernel(const Kernel &, const NDRange &, const NDRange &,
                              const NDRange & = NullRange, OFFLOAD_EVENTS) const;
  cl_int enqueueBarrierWithWaitList(OFFLOAD_EVENTS) const;
  cl_int flush() const;
  cl_int finish() const;
};
#undef OFFLOAD_EVENTS
#undef OFFLOAD_WRAPPER

template <class Iterator> cl_int copy(Iterator, Iterator, Buffer &);
template <class Iterator> cl_int copy(const Buffer &, Iterator, Iterator);
template <class Iterator> cl_int copy(const CommandQueue &, Iterator, Iterator, Buffer &);
template <class Iterator> cl_int copy(const CommandQueue &, const Buffer &, Iterator, Iterator);

class EnqueueArgs {
  void *state;

public:
  EnqueueArgs(NDRange);
  EnqueueArgs(NDRange, NDRange);
  EnqueueArgs(NDRange, NDRange, NDRange);
  EnqueueArgs(CommandQueue &, NDRange);
  EnqueueArgs(CommandQueue &, NDRange, NDRange);
  EnqueueArgs(CommandQueue &, NDRange, NDRange, NDRange);
};

template <class... Arguments> class KernelFunctor {
  void *state;

public:
  KernelFunctor(Kernel);
  KernelFunctor(const Program &, const string &, cl_int * = nullptr);
  Event operator()(const EnqueueArgs &, Arguments...);
};
template <class... Arguments> using make_kernel = KernelFunctor<Arguments...>;
namespace compatibility {
using cl::make_kernel;
}

} // namespace cl
