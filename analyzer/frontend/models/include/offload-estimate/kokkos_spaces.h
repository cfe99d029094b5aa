// Kokkos's spaces and layouts, and its runtime.

#pragma once

namespace Kokkos {

namespace Impl {
/// Gives each object an address of its own, where the models keep its state.
struct Handle {
  void *state;
};
template <class T> T &some();

/// The first of Candidates for which Wanted holds, or else Default.
template <template <class> class Wanted, class Default, class... Candidates> struct Find {
  using type = Default;
};
template <template <class> class Wanted, class Default, class First, class... Rest>
struct Find<Wanted, Default, First, Rest...> {
  using type = std::conditional_t<Wanted<First>::value, First,
                                  typename Find<Wanted, Default, Rest...>::type>;
};
struct IsSpace {};
struct IsLayout : Handle {};
template <class T> using is_space = std::is_base_of<IsSpace, T>;
template <class T> using is_layout = std::is_base_of<IsLayout, T>;
} // namespace Impl

struct LayoutLeft : Impl::IsLayout {
  template <class... Extents> explicit LayoutLeft(Extents...);
};
struct LayoutRight : Impl::IsLayout {
  template <class... Extents> explicit LayoutRight(Extents...);
};
struct LayoutStride : Impl::IsLayout {
  template <class... ExtentsAndStrides> explicit LayoutStride(ExtentsAndStrides...);
};

template <class Execution, class Memory> struct Device : Impl::IsSpace {
  using execution_space = Execution;
  using memory_space = Memory;
  using device_type = Device;
};

#define OFFLOAD_SPACE(Execution, Memory)                                                           \
  using execution_space = Execution;                                                               \
  using memory_space = Memory;                                                                     \
  using device_type = Device<Execution, Memory>;                                                   \
  using size_type = size_t;                                                                        \
  static const char *name();

template <class Execution> struct ScratchMemorySpace : Impl::IsSpace {
  OFFLOAD_SPACE(Execution, ScratchMemorySpace)
};

struct Serial;
struct Cuda;
#define OFFLOAD_MEMORY_SPACE(Name, Execution)                                                      \
  struct Name : Impl::IsSpace {                                                                    \
    OFFLOAD_SPACE(Execution, Name)                                                                 \
  };
OFFLOAD_MEMORY_SPACE(HostSpace, Serial)
OFFLOAD_MEMORY_SPACE(CudaSpace, Cuda)
OFFLOAD_MEMORY_SPACE(CudaUVMSpace, Cuda)
OFFLOAD_MEMORY_SPACE(CudaHostPinnedSpace, Serial)

#define OFFLOAD_EXECUTION_SPACE(Name, Memory, Layout)                                              \
  struct Name : Impl::IsSpace {                                                                    \
    OFFLOAD_SPACE(Name, Memory)                                                                    \
    using array_layout = Layout;                                                                   \
    using scratch_memory_space = ScratchMemorySpace<Name>;                                         \
    static int concurrency();                                                                      \
    static void fence(const std::string & = {});                                                   \
    static void print_configuration(std::ostream &, bool = false);                                 \
  };
OFFLOAD_EXECUTION_SPACE(Serial, HostSpace, LayoutRight)
OFFLOAD_EXECUTION_SPACE(OpenMP, HostSpace, LayoutRight)
OFFLOAD_EXECUTION_SPACE(Threads, HostSpace, LayoutRight)
OFFLOAD_EXECUTION_SPACE(Cuda, CudaSpace, LayoutLeft)
#undef OFFLOAD_EXECUTION_SPACE
#undef OFFLOAD_MEMORY_SPACE
#undef OFFLOAD_SPACE

using DefaultExecutionSpace = Cuda;
using DefaultHostExecutionSpace = Serial;
using SharedSpace = CudaUVMSpace;
using SharedHostPinnedSpace = CudaHostPinnedSpace;
using HIP = Cuda;
using HIPSpace = CudaSpace;
using HIPManagedSpace = CudaUVMSpace;
using HIPHostPinnedSpace = CudaHostPinnedSpace;

template <class Execution, class Memory> struct SpaceAccessibility {
  static constexpr bool accessible =
      std::is_same<typename Execution::memory_space, CudaSpace>::value
          ? !std::is_same<Memory, HostSpace>::value
          : !std::is_same<Memory, CudaSpace>::value;
};

struct InitializationSettings {
  InitializationSettings &set_device_id(int);
  InitializationSettings &set_num_threads(int);
  InitializationSettings &set_disable_warnings(bool);
};
void initialize(int &, char **);
void initialize(const InitializationSettings & = {});
void finalize();
bool is_initialized();
bool is_finalized();
void fence(const std::string & = {});
void memory_fence();
void print_configuration(std::ostream &, bool = false);
[[noreturn]] void abort(const char *);
template <class... Values> void printf(const char *, Values...);
struct ScopeGuard {
  ScopeGuard(int &, char **);
  ScopeGuard(const InitializationSettings & = {});
};
struct Timer {
  Timer();
  void reset();
  double seconds() const;
};
namespace Profiling {
void pushRegion(const std::string &);
void popRegion();
} // namespace Profiling

template <class Space = CudaSpace> void *kokkos_malloc(const std::string &, size_t);
template <class Space = CudaSpace> void *kokkos_malloc(size_t);
template <class Space = CudaSpace> void kokkos_free(void *);

} // namespace Kokkos
