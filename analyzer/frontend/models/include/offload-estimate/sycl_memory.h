// SYCL's buffers, accessors, pointers, atomics and unified shared memory.

#pragma once

namespace sycl {

template <access_mode> struct mode_tag_t {
  explicit mode_tag_t() = default;
};
template <access_mode, target> struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};
inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task> read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task> write_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task>
    read_write_host_task{};

namespace detail {
template <class T>
inline constexpr auto default_mode =
    std::is_const_v<T> ? access_mode::read : access_mode::read_write;

/// The mode and target that the tag among an accessor's arguments asks for.
template <class... Arguments> struct tag_in {
  static constexpr auto mode = access_mode::read_write;
  static constexpr auto where = target::device;
};
template <class First, class... Rest> struct tag_in<First, Rest...> : tag_in<Rest...> {};
template <access_mode Mode, class... Rest> struct tag_in<mode_tag_t<Mode>, Rest...> : tag_in<> {
  static constexpr auto mode = Mode;
};
template <access_mode Mode, target Where, class... Rest>
struct tag_in<mode_target_tag_t<Mode, Where>, Rest...> {
  static constexpr auto mode = Mode;
  static constexpr auto where = Where;
};
struct any_tag {
  template <access_mode Mode> any_tag(mode_tag_t<Mode>);
  template <access_mode Mode, target Where> any_tag(mode_target_tag_t<Mode, Where>);
};
} // namespace detail

template <class T> using buffer_allocator = std::allocator<T>;
template <class T, int D = 1, class Allocator = buffer_allocator<std::remove_const_t<T>>>
class buffer;
template <class T, int D = 1, access_mode Mode = detail::default_mode<T>, target = target::device,
          access::placeholder = access::placeholder::false_t>
class accessor;
template <class T, int D = 1, access_mode Mode = detail::default_mode<T>> class host_accessor;
template <class T, int D = 1> class local_accessor;

template <class T, access::address_space Space, access::decorated = access::decorated::legacy>
class multi_ptr {
  T *address;

public:
  using value_type = T;
  using element_type = T;
  using pointer = T *;
  using reference = std::add_lvalue_reference_t<T>;
  multi_ptr();
  multi_ptr(T *);
  template <class U, int D, access_mode Mode, target Where, access::placeholder Held>
  multi_ptr(accessor<U, D, Mode, Where, Held>);
  template <class U, int D> multi_ptr(local_accessor<U, D>);
  template <class U, access::decorated Other> multi_ptr(multi_ptr<U, Space, Other>);
  T *get() const;
  T *get_raw() const;
  T *get_decorated() const;
  operator T *() const;
  T *operator->() const;
  multi_ptr &operator+=(std::ptrdiff_t);
  multi_ptr &operator-=(std::ptrdiff_t);
  multi_ptr &operator++();
  multi_ptr operator++(int);
};
template <class T, access::decorated How = access::decorated::legacy>
using global_ptr = multi_ptr<T, access::address_space::global_space, How>;
template <class T, access::decorated How = access::decorated::legacy>
using local_ptr = multi_ptr<T, access::address_space::local_space, How>;
template <class T, access::decorated How = access::decorated::legacy>
using private_ptr = multi_ptr<T, access::address_space::private_space, How>;
template <class T> using constant_ptr = multi_ptr<T, access::address_space::constant_space>;
template <access::address_space Space, access::decorated How, class T>
multi_ptr<T, Space, How> address_space_cast(T *);

namespace ext::oneapi {
template <class T, class Group> local_ptr<T> group_local_memory(Group);
template <class T, class Group> local_ptr<T> group_local_memory_for_overwrite(Group);
} // namespace ext::oneapi

#define OFFLOAD_FETCH(name) template <class... How> T name(T, How...) const;
#define OFFLOAD_ATOMIC                                                                             \
  template <class... How> T load(How...) const;                                                    \
  template <class... How> void store(T, How...) const;                                             \
  template <class... How> bool compare_exchange_weak(T &, T, How...) const;                        \
  template <class... How> bool compare_exchange_strong(T &, T, How...) const;                      \
  OFFLOAD_FETCH(exchange)                                                                          \
  OFFLOAD_FETCH(fetch_add)                                                                         \
  OFFLOAD_FETCH(fetch_sub)                                                                         \
  OFFLOAD_FETCH(fetch_and)                                                                         \
  OFFLOAD_FETCH(fetch_or)                                                                          \
  OFFLOAD_FETCH(fetch_xor)                                                                         \
  OFFLOAD_FETCH(fetch_min)                                                                         \
  OFFLOAD_FETCH(fetch_max)

template <class T, memory_order, memory_scope,
          access::address_space = access::address_space::generic_space>
class atomic_ref : public detail::handle {
public:
  explicit atomic_ref(T &);
  OFFLOAD_ATOMIC
  operator T() const;
  T operator=(T) const;
  T operator+=(T) const;
  T operator-=(T) const;
  T operator&=(T) const;
  T operator|=(T) const;
  T operator^=(T) const;
  T operator++() const;
  T operator--() const;
  T operator++(int) const;
  T operator--(int) const;
};

template <class T, access::address_space Space = access::address_space::global_space>
class atomic : public detail::handle {
public:
  template <access::decorated How> atomic(multi_ptr<T, Space, How>);
  OFFLOAD_ATOMIC
};
#undef OFFLOAD_ATOMIC
#undef OFFLOAD_FETCH
#define OFFLOAD_FETCH(name)                                                                        \
  template <class T, access::address_space Space>                                                  \
  T name(atomic<T, Space>, typename detail::same<T>::type, memory_order = {});
OFFLOAD_FETCH(atomic_fetch_add)
OFFLOAD_FETCH(atomic_fetch_sub)
OFFLOAD_FETCH(atomic_fetch_min)
OFFLOAD_FETCH(atomic_fetch_max)
OFFLOAD_FETCH(atomic_exchange)
#undef OFFLOAD_FETCH

namespace detail {
/// An accessor that still needs D subscripts.
template <class Reference, int D> struct subscript : handle {
  std::conditional_t<D == 1, Reference, subscript<Reference, D - 1>> operator[](size_t) const;
};

template <class T, int D, access_mode Mode, access::address_space Space> struct elements : handle {
  static constexpr int Rank = D == 0 ? 1 : D;
  using value_type = std::conditional_t<Mode == access_mode::read, const T, T>;
  using reference = std::conditional_t<Mode == access_mode::atomic, atomic<T, Space>, value_type &>;
  using const_reference = const T &;
  using iterator = value_type *;

  reference operator[](id<Rank>) const;
  template <class Index, int N = D>
  if_integer<Index, std::enable_if_t<(N > 1), subscript<reference, N - 1>>> operator[](Index) const;
  operator std::conditional_t<D == 0, reference, same<T>>() const;
  range<Rank> get_range() const;
  size_t size() const;
  size_t byte_size() const;
  size_t get_count() const;
  size_t get_size() const;
  iterator begin() const;
  iterator end() const;
  template <access::decorated How> multi_ptr<value_type, Space, How> get_multi_ptr() const;
};
} // namespace detail

// Each takes an optional range and offset, then an optional tag, then properties.
#define OFFLOAD_TAGGED(name, ...)                                                                  \
  template <class U, int N, class A>                                                               \
  name(buffer<U, N, A> &, __VA_ARGS__ const property_list & = {});                                 \
  template <class U, int N, class A>                                                               \
  name(buffer<U, N, A> &, __VA_ARGS__ detail::any_tag, const property_list & = {});
#define OFFLOAD_RANGED(name, ...)                                                                  \
  OFFLOAD_TAGGED(name, __VA_ARGS__)                                                                \
  OFFLOAD_TAGGED(name, __VA_ARGS__ range<D ? D : 1>, )                                             \
  OFFLOAD_TAGGED(name, __VA_ARGS__ range<D ? D : 1>, id<D ? D : 1>, )

template <class T, int D, access_mode Mode, target Where, access::placeholder>
class accessor
    : public detail::elements<T, D, Mode,
                              Where == target::local ? access::address_space::local_space
                                                     : access::address_space::global_space> {
public:
  accessor();
  OFFLOAD_RANGED(accessor, )
  OFFLOAD_RANGED(accessor, handler &, )
  accessor(range<D ? D : 1>, handler &, const property_list & = {});
  explicit accessor(handler &);
  template <class U, access_mode Other, access::placeholder Held>
  accessor(const accessor<U, D, Other, Where, Held> &);
  multi_ptr<typename accessor::value_type, Where == target::local
                                               ? access::address_space::local_space
                                               : access::address_space::global_space>
  get_pointer() const;
};
template <class T, int D, class A, class... Rest>
accessor(buffer<T, D, A> &, Rest &&...)
    -> accessor<T, D, detail::tag_in<std::decay_t<Rest>...>::mode,
                detail::tag_in<std::decay_t<Rest>...>::where>;

template <class T, int D, access_mode Mode>
class host_accessor : public detail::elements<T, D, Mode, access::address_space::global_space> {
public:
  host_accessor();
  OFFLOAD_RANGED(host_accessor, )
  OFFLOAD_RANGED(host_accessor, handler &, )
  template <class U, access_mode Other> host_accessor(const host_accessor<U, D, Other> &);
  typename host_accessor::value_type *get_pointer() const;
};
template <class T, int D, class A, class... Rest>
host_accessor(buffer<T, D, A> &, Rest &&...)
    -> host_accessor<T, D, detail::tag_in<std::decay_t<Rest>...>::mode>;
#undef OFFLOAD_RANGED
#undef OFFLOAD_TAGGED

template <class T, int D>
class local_accessor
    : public detail::elements<T, D, access_mode::read_write, access::address_space::local_space> {
public:
  local_accessor();
  local_accessor(range<D ? D : 1>, handler &, const property_list & = {});
  explicit local_accessor(handler &);
  const local_accessor &operator=(const T &) const;
  local_ptr<T> get_pointer() const;
};

namespace detail {
template <class Container>
using element_in = std::remove_pointer_t<decltype(std::declval<Container &>().data())>;
template <class Iterator> using if_iterator = typename std::iterator_traits<Iterator>::value_type;
} // namespace detail

template <class T, int D, class Allocator> class buffer : public detail::handle {
public:
  using value_type = T;
  buffer();
  buffer(const range<D> &, const property_list & = {});
  buffer(std::remove_const_t<T> *, const range<D> &, const property_list & = {});
  buffer(const T *, const range<D> &, const property_list & = {});
  buffer(const std::shared_ptr<T[]> &, const range<D> &, const property_list & = {});
  buffer(const std::shared_ptr<T> &, const range<D> &, const property_list & = {});
  template <class Container, class = detail::element_in<Container>>
  buffer(Container &, const property_list & = {});
  template <class Iterator, class = detail::if_iterator<Iterator>>
  buffer(Iterator, Iterator, const property_list & = {});
  buffer(buffer &, const id<D> &, const range<D> &);
  buffer(const buffer &);
  buffer(buffer &&);
  buffer &operator=(const buffer &);
  buffer &operator=(buffer &&);
  ~buffer();

  range<D> get_range() const;
  size_t size() const;
  size_t byte_size() const;
  size_t get_count() const;
  size_t get_size() const;
  template <class Destination = std::nullptr_t> void set_final_data(Destination = nullptr);
  void set_write_back(bool = true);
  template <class U, int N> buffer<U, N> reinterpret(range<N>) const;
  template <class U, int N = D> buffer<U, N> reinterpret() const;

  template <access_mode Mode = access_mode::read_write, target Where = target::device>
  accessor<T, D, Mode, Where> get_access(handler &);
  template <access_mode Mode = access_mode::read_write, target Where = target::device>
  accessor<T, D, Mode, Where> get_access(handler &, range<D>, id<D> = {});
  template <access_mode Mode> accessor<T, D, Mode, target::host_buffer> get_access();
  template <access_mode Mode>
  accessor<T, D, Mode, target::host_buffer> get_access(range<D>, id<D> = {});
  template <class... Rest>
  accessor<T, D, detail::tag_in<Rest...>::mode, detail::tag_in<Rest...>::where>
  get_access(handler &, Rest...);
  template <class... Rest>
  host_accessor<T, D, detail::tag_in<std::decay_t<Rest>...>::mode> get_host_access(Rest &&...);
};
template <class T, int D>
buffer(T *, const range<D> &, const property_list & = {}) -> buffer<std::remove_const_t<T>, D>;
template <class Container>
buffer(Container &, const property_list & = {})
    -> buffer<std::remove_const_t<detail::element_in<Container>>, 1>;
template <class Iterator>
buffer(Iterator, Iterator, const property_list & = {}) -> buffer<detail::if_iterator<Iterator>, 1>;

inline constexpr size_t dynamic_extent = SIZE_MAX;
template <class T, size_t Extent = dynamic_extent> class span : public detail::handle {
public:
  span(T *, size_t);
  template <size_t N> span(T (&)[N]);
};

namespace usm {
enum class alloc { host, device, shared, unknown };
}
#define OFFLOAD_ALLOCATION(kind)                                                                   \
  template <class T = void, class Owner, class... Rest>                                            \
  T *malloc##kind(size_t, const Owner &, const Rest &...);                                         \
  template <class T = void, class Owner, class... Rest>                                            \
  T *aligned_alloc##kind(size_t, size_t, const Owner &, const Rest &...);
OFFLOAD_ALLOCATION()
OFFLOAD_ALLOCATION(_device)
OFFLOAD_ALLOCATION(_host)
OFFLOAD_ALLOCATION(_shared)
#undef OFFLOAD_ALLOCATION
void free(void *, const context &);
void free(void *, const queue &);
usm::alloc get_pointer_type(const void *, const context &);
device get_pointer_device(const void *, const context &);

template <class T, usm::alloc Kind, size_t Alignment = 0>
class usm_allocator : public detail::handle {
public:
  using value_type = T;
  template <class U> struct rebind {
    using other = usm_allocator<U, Kind, Alignment>;
  };
  usm_allocator(const queue &);
  usm_allocator(const context &, const device &);
  template <class U> usm_allocator(const usm_allocator<U, Kind, Alignment> &);
  T *allocate(size_t);
  void deallocate(T *, size_t);
};

} // namespace sycl
