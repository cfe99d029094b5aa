// SYCL's platforms, devices, events, errors and properties.

#pragma once

namespace sycl {

template <int D = 1> class range;
template <int D = 1> class id;
class device;
class platform;
class context;
class handler;
class queue;

namespace detail {
/// Gives each object an address of its own, where the models keep its state.
struct handle {
  void *state;
  friend bool operator==(const handle &, const handle &);
  friend bool operator!=(const handle &, const handle &);
};
template <class T> struct returns {
  using return_type = T;
};
template <class T> struct same {
  using type = T;
};
} // namespace detail

using string_class = std::string;
template <class T> using vector_class = std::vector<T>;
template <class T> using shared_ptr_class = std::shared_ptr<T>;
using exception_ptr_class = std::exception_ptr;
using byte = unsigned char;

enum class backend { opencl, ext_oneapi_level_zero, ext_oneapi_cuda, ext_oneapi_hip };
std::ostream &operator<<(std::ostream &, backend);
enum class aspect {
  cpu,
  gpu,
  accelerator,
  custom,
  emulated,
  host_debuggable,
  fp16,
  fp64,
  atomic64,
  image,
  online_compiler,
  online_linker,
  queue_profiling,
  usm_device_allocations,
  usm_host_allocations,
  usm_atomic_host_allocations,
  usm_shared_allocations,
  usm_atomic_shared_allocations,
  usm_system_allocations
};
enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };
enum class memory_scope { work_item, sub_group, work_group, device, system };
inline constexpr auto memory_order_relaxed = memory_order::relaxed,
                      memory_order_acquire = memory_order::acquire,
                      memory_order_release = memory_order::release,
                      memory_order_acq_rel = memory_order::acq_rel,
                      memory_order_seq_cst = memory_order::seq_cst;
inline constexpr auto memory_scope_work_item = memory_scope::work_item,
                      memory_scope_sub_group = memory_scope::sub_group,
                      memory_scope_work_group = memory_scope::work_group,
                      memory_scope_device = memory_scope::device,
                      memory_scope_system = memory_scope::system;

namespace info {
enum class device_type { cpu, gpu, accelerator, custom, automatic, host, all };
enum class fp_config { denorm, inf_nan, round_to_nearest, round_to_zero, round_to_inf, fma };
enum class local_mem_type { none, local, global };
enum class event_command_status { submitted, running, complete };
enum class partition_property {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain
};
enum class partition_affinity_domain { not_applicable, numa, next_partitionable };

#define OFFLOAD_INFO(name, ...)                                                                    \
  struct name : detail::returns<__VA_ARGS__> {};
namespace platform {
OFFLOAD_INFO(name, std::string)
OFFLOAD_INFO(vendor, std::string)
OFFLOAD_INFO(version, std::string)
OFFLOAD_INFO(profile, std::string)
} // namespace platform
namespace device {
using platform::name, platform::vendor, platform::version, platform::profile;
OFFLOAD_INFO(driver_version, std::string)
OFFLOAD_INFO(device_type, info::device_type)
OFFLOAD_INFO(platform, sycl::platform)
OFFLOAD_INFO(vendor_id, uint32_t)
OFFLOAD_INFO(max_compute_units, uint32_t)
OFFLOAD_INFO(max_clock_frequency, uint32_t)
OFFLOAD_INFO(max_work_item_dimensions, uint32_t)
OFFLOAD_INFO(max_num_sub_groups, uint32_t)
OFFLOAD_INFO(max_work_group_size, size_t)
OFFLOAD_INFO(max_mem_alloc_size, uint64_t)
OFFLOAD_INFO(global_mem_size, uint64_t)
OFFLOAD_INFO(global_mem_cache_size, uint64_t)
OFFLOAD_INFO(global_mem_cache_line_size, uint32_t)
OFFLOAD_INFO(local_mem_size, uint64_t)
OFFLOAD_INFO(local_mem_type, info::local_mem_type)
OFFLOAD_INFO(mem_base_addr_align, uint32_t)
OFFLOAD_INFO(native_vector_width_int, uint32_t)
OFFLOAD_INFO(native_vector_width_float, uint32_t)
OFFLOAD_INFO(native_vector_width_double, uint32_t)
OFFLOAD_INFO(preferred_vector_width_int, uint32_t)
OFFLOAD_INFO(preferred_vector_width_float, uint32_t)
OFFLOAD_INFO(preferred_vector_width_double, uint32_t)
OFFLOAD_INFO(partition_max_sub_devices, uint32_t)
OFFLOAD_INFO(host_unified_memory, bool)
OFFLOAD_INFO(is_available, bool)
OFFLOAD_INFO(usm_device_allocations, bool)
OFFLOAD_INFO(usm_shared_allocations, bool)
OFFLOAD_INFO(sub_group_sizes, std::vector<size_t>)
OFFLOAD_INFO(extensions, std::vector<std::string>)
OFFLOAD_INFO(aspects, std::vector<aspect>)
OFFLOAD_INFO(single_fp_config, std::vector<fp_config>)
OFFLOAD_INFO(double_fp_config, std::vector<fp_config>)
template <int D = 3> OFFLOAD_INFO(max_work_item_sizes, range<D>)
} // namespace device
namespace queue {
OFFLOAD_INFO(device, sycl::device)
OFFLOAD_INFO(context, sycl::context)
} // namespace queue
namespace event {
OFFLOAD_INFO(command_execution_status, event_command_status)
}
namespace event_profiling {
OFFLOAD_INFO(command_submit, uint64_t)
OFFLOAD_INFO(command_start, uint64_t)
OFFLOAD_INFO(command_end, uint64_t)
} // namespace event_profiling
namespace kernel_device_specific {
OFFLOAD_INFO(work_group_size, size_t)
OFFLOAD_INFO(preferred_work_group_size_multiple, size_t)
} // namespace kernel_device_specific
#undef OFFLOAD_INFO
} // namespace info

namespace property {
struct no_init {};
namespace queue {
struct in_order {};
struct enable_profiling {};
} // namespace queue
namespace buffer {
struct use_host_ptr {};
} // namespace buffer
namespace reduction {
struct initialize_to_identity {};
} // namespace reduction
} // namespace property
inline constexpr property::no_init no_init;

template <class T> struct is_property : std::false_type {};
template <> struct is_property<property::no_init> : std::true_type {};
template <> struct is_property<property::queue::in_order> : std::true_type {};
template <> struct is_property<property::queue::enable_profiling> : std::true_type {};
template <> struct is_property<property::buffer::use_host_ptr> : std::true_type {};
template <> struct is_property<property::reduction::initialize_to_identity> : std::true_type {};
template <class T> struct is_device_copyable : std::is_trivially_copyable<T> {};
template <class T> inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

class property_list {
public:
  template <class... Each, class = std::enable_if_t<(is_property<Each>::value && ...)>>
  property_list(Each...);
};

enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};
std::error_code make_error_code(errc) noexcept;

class exception : public virtual std::exception {
public:
  exception(std::error_code, const std::string & = "");
  const char *what() const noexcept override;
  const std::error_code &code() const noexcept;
  int get_cl_code() const;
};
class runtime_error : public exception {};

class exception_list : public detail::handle {
public:
  size_t size() const;
  const std::exception_ptr *begin() const;
  const std::exception_ptr *end() const;
};
using async_handler = std::function<void(exception_list)>;

int default_selector_v(const device &);
int gpu_selector_v(const device &);
int cpu_selector_v(const device &);
int accelerator_selector_v(const device &);
class device_selector {
public:
  virtual ~device_selector();
  virtual int operator()(const device &) const;
  device select_device() const;
};
class default_selector : public device_selector {};
class gpu_selector : public device_selector {};
class cpu_selector : public device_selector {};
class host_selector : public device_selector {};
class accelerator_selector : public device_selector {};
template <class... Aspects> device_selector aspect_selector(Aspects...);
template <aspect... Aspects> device_selector aspect_selector();

namespace detail {
template <class T>
using if_selector = std::enable_if_t<std::is_invocable_r_v<int, const T &, const device &>>;
}

class device : public detail::handle {
public:
  device();
  template <class Selector, class = detail::if_selector<Selector>>
  explicit device(const Selector &);
  bool is_cpu() const;
  bool is_gpu() const;
  bool is_host() const;
  bool is_accelerator() const;
  bool has(aspect) const;
  bool has_extension(const std::string &) const;
  backend get_backend() const;
  platform get_platform() const;
  template <class Info> typename Info::return_type get_info() const;
  template <info::partition_property, class How> std::vector<device> create_sub_devices(How) const;
  static std::vector<device> get_devices(info::device_type = info::device_type::all);
};

class platform : public detail::handle {
public:
  platform();
  template <class Selector, class = detail::if_selector<Selector>>
  explicit platform(const Selector &);
  bool is_host() const;
  bool has(aspect) const;
  backend get_backend() const;
  std::vector<device> get_devices(info::device_type = info::device_type::all) const;
  template <class Info> typename Info::return_type get_info() const;
  static std::vector<platform> get_platforms();
};

class context : public detail::handle {
public:
  context();
  explicit context(const device &, async_handler = {});
  explicit context(const std::vector<device> &, async_handler = {});
  platform get_platform() const;
  std::vector<device> get_devices() const;
};

class event : public detail::handle {
public:
  event();
  void wait();
  void wait_and_throw();
  static void wait(const std::vector<event> &);
  static void wait_and_throw(const std::vector<event> &);
  template <class Info> typename Info::return_type get_info() const;
  template <class Info> typename Info::return_type get_profiling_info() const;
};

enum class bundle_state { input, object, executable };
class kernel_id : public detail::handle {};
class kernel : public detail::handle {
public:
  template <class Info> typename Info::return_type get_info(const device &) const;
};
template <bundle_state> class kernel_bundle : public detail::handle {
public:
  kernel get_kernel(const kernel_id &) const;
};
template <class Name> kernel_id get_kernel_id();
template <bundle_state State, class... Which>
kernel_bundle<State> get_kernel_bundle(const context &, const Which &...);
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &, const std::vector<kernel_id> &);
template <bundle_state State>
kernel_bundle<State> get_kernel_bundle(const context &, const std::vector<device> &,
                                       const std::vector<kernel_id> &);
template <class Name, bundle_state State, class... Which>
kernel_bundle<State> get_kernel_bundle(const context &, const Which &...);

} // namespace sycl

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};
