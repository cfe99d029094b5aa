// SYCL's index spaces, items and groups.

#pragma once

namespace sycl {

namespace access {
enum class mode { read, write, read_write, discard_write, discard_read_write, atomic };
enum class target {
  device,
  global_buffer = device,
  constant_buffer,
  local,
  host_buffer,
  host_task
};
enum class placeholder { false_t, true_t };
enum class fence_space { local_space, global_space, global_and_local };
enum class address_space {
  private_space,
  global_space,
  constant_space,
  local_space,
  generic_space
};
enum class decorated { no, yes, legacy };
} // namespace access
using access_mode = access::mode;
using access::target;

template <int D = 1, bool WithOffset = true> class item;

namespace detail {
template <class T, class Result>
using if_integer = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>, Result>;
/// What an id or item of one dimension converts to.
template <int D> using index_of = std::conditional_t<D == 1, size_t, same<int[D]>>;
} // namespace detail

#define OFFLOAD_OPERATOR(point, op)                                                                \
  friend point operator op(const point &, const point &) { return {}; }                            \
  template <class T> friend detail::if_integer<T, point> operator op(const point &, const T &) {   \
    return {};                                                                                     \
  }                                                                                                \
  template <class T> friend detail::if_integer<T, point> operator op(const T &, const point &) {   \
    return {};                                                                                     \
  }
#define OFFLOAD_ARITHMETIC(point, op)                                                              \
  OFFLOAD_OPERATOR(point, op)                                                                      \
  point &operator op## = (const point &);                                                          \
  template <class T> detail::if_integer<T, point &> operator op## = (const T &);
#define OFFLOAD_EQUALITY(point, op)                                                                \
  friend bool operator op(const point &, const point &) { return {}; }                             \
  template <class T> friend detail::if_integer<T, bool> operator op(const point &, const T &) {    \
    return {};                                                                                     \
  }                                                                                                \
  template <class T> friend detail::if_integer<T, bool> operator op(const T &, const point &) {    \
    return {};                                                                                     \
  }
#define OFFLOAD_POINT(point)                                                                       \
  static constexpr int dimensions = D;                                                             \
  point();                                                                                         \
  template <int N = D, class = std::enable_if_t<N == 1>> point(size_t);                            \
  template <int N = D, class = std::enable_if_t<N == 2>> point(size_t, size_t);                    \
  template <int N = D, class = std::enable_if_t<N == 3>> point(size_t, size_t, size_t);            \
  size_t get(int) const;                                                                           \
  size_t operator[](int) const;                                                                    \
  size_t &operator[](int);                                                                         \
  point &operator++();                                                                             \
  point &operator--();                                                                             \
  point operator++(int);                                                                           \
  point operator--(int);                                                                           \
  OFFLOAD_ARITHMETIC(point, +)                                                                     \
  OFFLOAD_ARITHMETIC(point, -)                                                                     \
  OFFLOAD_ARITHMETIC(point, *)                                                                     \
  OFFLOAD_ARITHMETIC(point, /)                                                                     \
  OFFLOAD_ARITHMETIC(point, %)                                                                     \
  OFFLOAD_ARITHMETIC(point, <<)                                                                    \
  OFFLOAD_ARITHMETIC(point, >>)                                                                    \
  OFFLOAD_ARITHMETIC(point, &)                                                                     \
  OFFLOAD_ARITHMETIC(point, |)                                                                     \
  OFFLOAD_ARITHMETIC(point, ^)                                                                     \
  OFFLOAD_OPERATOR(point, <)                                                                       \
  OFFLOAD_OPERATOR(point, >)                                                                       \
  OFFLOAD_OPERATOR(point, <=)                                                                      \
  OFFLOAD_OPERATOR(point, >=)                                                                      \
  OFFLOAD_EQUALITY(point, ==)                                                                      \
  OFFLOAD_EQUALITY(point, !=)

template <int D> class range {
  size_t parts[D];

public:
  OFFLOAD_POINT(range)
  size_t size() const;
};
range(size_t) -> range<1>;
range(size_t, size_t) -> range<2>;
range(size_t, size_t, size_t) -> range<3>;

template <int D> class id {
  size_t parts[D];

public:
  OFFLOAD_POINT(id)
  id(const range<D> &);
  template <bool WithOffset> id(const item<D, WithOffset> &);
  operator detail::index_of<D>() const;
};
id(size_t) -> id<1>;
id(size_t, size_t) -> id<2>;
id(size_t, size_t, size_t) -> id<3>;

#undef OFFLOAD_ARITHMETIC
#undef OFFLOAD_EQUALITY
#undef OFFLOAD_OPERATOR
#undef OFFLOAD_POINT

template <int D = 1> class nd_range {
  range<D> global, local;
  id<D> offset;

public:
  static constexpr int dimensions = D;
  nd_range();
  nd_range(range<D>, range<D>, id<D> = {});
  range<D> get_global_range() const;
  range<D> get_local_range() const;
  range<D> get_group_range() const;
  id<D> get_offset() const;
};

#define OFFLOAD_QUERY(point, name)                                                                 \
  point<D> name() const;                                                                           \
  size_t name(int) const;

template <int D, bool WithOffset> class item {
public:
  static constexpr int dimensions = D;
  OFFLOAD_QUERY(id, get_id)
  OFFLOAD_QUERY(range, get_range)
  id<D> get_offset() const;
  size_t operator[](int) const;
  size_t get_linear_id() const;
  operator item<D, !WithOffset>() const;
  operator detail::index_of<D>() const;
};

template <int D> class h_item {
public:
  OFFLOAD_QUERY(id, get_global_id)
  OFFLOAD_QUERY(id, get_local_id)
  OFFLOAD_QUERY(id, get_logical_local_id)
  OFFLOAD_QUERY(id, get_physical_local_id)
  OFFLOAD_QUERY(range, get_global_range)
  OFFLOAD_QUERY(range, get_local_range)
};

template <int D = 1> class group {
public:
  static constexpr int dimensions = D;
  static constexpr memory_scope fence_scope = memory_scope::work_group;
  OFFLOAD_QUERY(id, get_id)
  OFFLOAD_QUERY(id, get_group_id)
  OFFLOAD_QUERY(id, get_local_id)
  OFFLOAD_QUERY(range, get_local_range)
  OFFLOAD_QUERY(range, get_group_range)
  OFFLOAD_QUERY(range, get_global_range)
  range<D> get_max_local_range() const;
  size_t operator[](int) const;
  size_t get_linear_id() const;
  size_t get_group_linear_id() const;
  size_t get_local_linear_id() const;
  size_t get_group_linear_range() const;
  size_t get_local_linear_range() const;
  bool leader() const;
  void mem_fence(access::fence_space = {}) const;
  template <class Body> void parallel_for_work_item(Body body) const { body(h_item<D>()); }
  template <class Body> void parallel_for_work_item(range<D>, Body body) const {
    body(h_item<D>());
  }
};

class sub_group : public detail::handle {
public:
  id<1> get_group_id() const;
  id<1> get_local_id() const;
  range<1> get_local_range() const;
  range<1> get_max_local_range() const;
  range<1> get_group_range() const;
  uint32_t get_group_linear_id() const;
  uint32_t get_local_linear_id() const;
  uint32_t get_group_linear_range() const;
  uint32_t get_local_linear_range() const;
  bool leader() const;
  void barrier() const;
};

template <int D = 1> class nd_item {
public:
  static constexpr int dimensions = D;
  OFFLOAD_QUERY(id, get_global_id)
  OFFLOAD_QUERY(id, get_local_id)
  OFFLOAD_QUERY(group, get_group)
  OFFLOAD_QUERY(range, get_global_range)
  OFFLOAD_QUERY(range, get_local_range)
  OFFLOAD_QUERY(range, get_group_range)
  id<D> get_offset() const;
  size_t get_global_linear_id() const;
  size_t get_local_linear_id() const;
  size_t get_group_linear_id() const;
  sub_group get_sub_group() const;
  void barrier(access::fence_space = {}) const;
  void mem_fence(access::fence_space = {}) const;
};
#undef OFFLOAD_QUERY

using std::bit_and, std::bit_or, std::bit_xor, std::logical_and, std::logical_or, std::multiplies,
    std::plus;
template <class T = void> struct minimum {
  template <class U> U operator()(const U &a, const U &b) const { return b < a ? b : a; }
};
template <class T = void> struct maximum {
  template <class U> U operator()(const U &a, const U &b) const { return a < b ? b : a; }
};

template <class Group> void group_barrier(Group, memory_scope = {});
void atomic_fence(memory_order, memory_scope);
template <class Group, class T, class... How> T reduce_over_group(Group, T, How...);
template <class Group, class T, class... How> T exclusive_scan_over_group(Group, T, How...);
template <class Group, class T, class... How> T inclusive_scan_over_group(Group, T, How...);
template <class Group, class T, class... Whose> T group_broadcast(Group, T, Whose...);
template <class Group, class T, class Whose> T select_from_group(Group, T, Whose);
template <class Group, class T> T shift_group_left(Group, T, uint32_t = 1);
template <class Group, class T> T shift_group_right(Group, T, uint32_t = 1);
template <class Group, class T> T permute_group_by_xor(Group, T, uint32_t);
template <class Group> bool any_of_group(Group, bool);
template <class Group> bool all_of_group(Group, bool);
template <class Group> bool none_of_group(Group, bool);
template <class Group, class T, class... How> T joint_reduce(Group, const T *, const T *, How...);

} // namespace sycl
