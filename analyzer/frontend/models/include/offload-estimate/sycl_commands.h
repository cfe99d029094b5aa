// SYCL's queues, handlers and reductions.

#pragma once

namespace sycl {

template <class T, class Operation, int D = 0> class reducer : public detail::handle {
public:
  reducer &combine(const T &value) { return Operation()(value, value), *this; }
  reducer &operator+=(const T &value) { return combine(value); }
  reducer &operator*=(const T &);
  reducer &operator&=(const T &);
  reducer &operator|=(const T &);
  reducer &operator^=(const T &);
  reducer &operator++();
  reducer &operator++(int);
  reducer<T, Operation> operator[](size_t);
};

class kernel_handler {};

struct interop_handle {
  backend get_backend() const;
  template <backend Backend, class Accessor> void *get_native_mem(const Accessor &) const;
  template <backend Backend> void *get_native_queue() const;
};

namespace ext::oneapi {
using sycl::maximum, sycl::minimum, sycl::multiplies, sycl::plus;
}

namespace detail {
template <class T, class Operation, int D> struct reduction_variable : handle {};

template <class Operation>
using if_operation = std::enable_if_t<std::is_class_v<Operation> &&
                                      !std::is_convertible_v<Operation, property_list>>;
template <class T> T &some();

/// Calls the last of its arguments as a kernel, with a reducer for each reduction before it.
template <class Item, class... Reducers> struct kernel_call {
  template <class Kernel> static void with(const Kernel &kernel) {
    if constexpr (std::is_invocable_v<const Kernel &, Item &, Reducers &...>)
      kernel(some<Item>(), some<Reducers>()...);
    else
      kernel(some<Item>(), some<Reducers>()..., kernel_handler());
  }
  template <class T, class Operation, int D, class Next, class... Rest>
  static void with(const reduction_variable<T, Operation, D> &, const Next &next,
                   const Rest &...rest) {
    kernel_call<Item, Reducers..., reducer<T, Operation, D>>::with(next, rest...);
  }
  template <class Other, class Next, class... Rest>
  static void with(const Other &, const Next &next, const Rest &...rest) {
    with(next, rest...);
  }
};
} // namespace detail

#define OFFLOAD_REDUCTION(dimensions, extra, ...)                                                  \
  template <class T, class Operation, extra, class = detail::if_operation<Operation>>              \
  detail::reduction_variable<T, Operation, dimensions> reduction(__VA_ARGS__, Operation,           \
                                                                 const property_list & = {});      \
  template <class T, class Operation, extra, class = detail::if_operation<Operation>>              \
  detail::reduction_variable<T, Operation, dimensions> reduction(                                  \
      __VA_ARGS__, const typename detail::same<T>::type &, Operation, const property_list & = {});
OFFLOAD_REDUCTION(0, class Allocator, buffer<T, 1, Allocator>, handler &)
OFFLOAD_REDUCTION(0, class = void, T *)
OFFLOAD_REDUCTION(1, size_t Extent, span<T, Extent>)
#undef OFFLOAD_REDUCTION

// A queue's commands may name the events that they wait for, and return one.
#define OFFLOAD_LAUNCH(result, space, item, ...)                                                   \
  template <class Name = void, __VA_ARGS__ class... Rest>                                          \
  result parallel_for(space, Rest &&...rest) {                                                     \
    detail::kernel_call<item>::with(rest...);                                                      \
    return result();                                                                               \
  }                                                                                                \
  template <class Name = void, __VA_ARGS__ class... Rest>                                          \
  result parallel_for(space, std::initializer_list<event>, Rest &&...rest) {                       \
    detail::kernel_call<item>::with(rest...);                                                      \
    return result();                                                                               \
  }
#define OFFLOAD_COMMANDS(result)                                                                   \
  OFFLOAD_LAUNCH(result, range<1>, item<1>, )                                                      \
  OFFLOAD_LAUNCH(result, range<2>, item<2>, )                                                      \
  OFFLOAD_LAUNCH(result, range<3>, item<3>, )                                                      \
  OFFLOAD_LAUNCH(result, nd_range<D>, nd_item<D>, int D, )                                         \
  template <class Name = void, class... Rest> result single_task(const Rest &...);                 \
  result memcpy(void *, const void *, size_t, detail::events = {});                                \
  result memset(void *, int, size_t, detail::events = {});                                         \
  result prefetch(const void *, size_t, detail::events = {});                                      \
  result mem_advise(const void *, size_t, int, detail::events = {});                               \
  template <class T> result copy(const T *, T *, size_t, detail::events = {});                     \
  template <class T> result fill(void *, const T &, size_t, detail::events = {});

namespace detail {
struct events {
  events();
  events(const event &);
  events(const std::vector<event> &);
  events(std::initializer_list<event>);
};
} // namespace detail

class handler : public detail::handle {
public:
  OFFLOAD_COMMANDS(void)
  template <class From, class To> void copy(From, To);
  template <class Accessor> void fill(Accessor, const typename Accessor::value_type &);
  template <class Accessor> void update_host(Accessor);
  template <class Accessor> void require(Accessor);
  void depends_on(detail::events);
  template <class Bundle> void use_kernel_bundle(const Bundle &);
  template <class Task> void host_task(Task &&);
  template <class Name = void, class Kernel, int D>
  void parallel_for_work_group(range<D>, Kernel kernel) {
    kernel(group<D>());
  }
  template <class Name = void, class Kernel, int D>
  void parallel_for_work_group(range<D>, range<D>, Kernel kernel) {
    kernel(group<D>());
  }
};

class queue : public detail::handle {
public:
  queue();
  explicit queue(const property_list &);
  explicit queue(const async_handler &, const property_list & = {});
  queue(const device &, const property_list & = {});
  queue(const device &, const async_handler &, const property_list & = {});
  queue(const context &, const device &, const property_list & = {});
  queue(const context &, const device &, const async_handler &, const property_list & = {});
  template <class Selector, class = detail::if_selector<Selector>>
  queue(const Selector &, const property_list & = {});
  template <class Selector, class = detail::if_selector<Selector>>
  queue(const Selector &, const async_handler &, const property_list & = {});
  template <class Selector, class = detail::if_selector<Selector>>
  queue(const context &, const Selector &, const property_list & = {});

  device get_device() const;
  context get_context() const;
  backend get_backend() const;
  bool is_in_order() const;
  bool is_host() const;
  template <class Property> bool has_property() const;
  template <class Info> typename Info::return_type get_info() const;
  void wait();
  void wait_and_throw();
  void throw_asynchronous();

  OFFLOAD_COMMANDS(event)
  template <class Group> event submit(Group group) {
    group(detail::some<handler>());
    return {};
  }
};
#undef OFFLOAD_COMMANDS
#undef OFFLOAD_LAUNCH

enum class stream_manipulator { flush, endl, dec, hex, fixed, scientific };
inline constexpr auto flush = stream_manipulator::flush, endl = stream_manipulator::endl;
class stream : public detail::handle {
public:
  stream(size_t, size_t, handler &);
};
template <class T> const stream &operator<<(const stream &, const T &);

} // namespace sycl
