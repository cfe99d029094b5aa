// Kokkos's views.

#pragma once

namespace Kokkos {

template <class First, class Second> struct pair {
  First first;
  Second second;
  pair() = default;
  constexpr pair(const First &first, const Second &second) : first(first), second(second) {}
};
template <class First, class Second>
constexpr pair<First, Second> make_pair(First first, Second second) {
  return {first, second};
}

template <class T, size_t N> struct Array {
  T elements[N];
  static constexpr size_t size() { return N; }
  constexpr T &operator[](size_t index) { return elements[index]; }
  constexpr const T &operator[](size_t index) const { return elements[index]; }
  constexpr T *data() { return elements; }
  constexpr const T *data() const { return elements; }
};

enum MemoryTraitsFlags { Unmanaged = 1, RandomAccess = 2, Atomic = 4, Restrict = 8, Aligned = 16 };
template <unsigned Flags = 0> struct MemoryTraits {
  static constexpr bool is_atomic = Flags & Atomic;
};
using MemoryUnmanaged = MemoryTraits<Unmanaged>;
using MemoryRandomAccess = MemoryTraits<Unmanaged | RandomAccess>;

struct ALL_t {
  constexpr const ALL_t &operator()() const { return *this; }
};
struct WithoutInitializing_t {};
struct AllowPadding_t {};
constexpr ALL_t ALL{};
constexpr WithoutInitializing_t WithoutInitializing{};
constexpr AllowPadding_t AllowPadding{};

template <class DataType, class... Properties> class View;

namespace Impl {
template <class... Properties> struct ViewCtorProp {
  ViewCtorProp(const std::string & = {});
};

template <class T> struct is_traits : std::false_type {};
template <unsigned Flags> struct is_traits<MemoryTraits<Flags>> : std::true_type {};

/// What a view's DataType says, and the same with other elements.
template <class T> struct Shape {
  using element = T;
  static constexpr unsigned rank = 0, dynamic = 0;
  template <class U> using of = U;
};
template <class T> struct Shape<T *> : Shape<T> {
  static constexpr unsigned rank = Shape<T>::rank + 1, dynamic = rank;
  template <class U> using of = typename Shape<T>::template of<U> *;
};
template <class T, size_t N> struct Shape<T[N]> : Shape<T> {
  static constexpr unsigned rank = Shape<T>::rank + 1;
  template <class U> using of = typename Shape<T>::template of<U>[N];
};

/// A pointer level for each subscript that is not a number.
template <class T, class... Subscripts> struct Remaining {
  using type = T;
};
template <class T, class First, class... Rest>
struct Remaining<T, First, Rest...>
    : Remaining<std::conditional_t<std::is_class<First>::value, T *, T>, Rest...> {};

template <unsigned N> struct Constant : std::integral_constant<unsigned, N> {};

template <class T> struct AtomicDataElement : Handle {
  using value_type = T;
  operator T() const;
  T operator=(const T &) const;
  T operator+=(const T &) const;
  T operator-=(const T &) const;
  T operator*=(const T &) const;
  T operator&=(const T &) const;
  T operator|=(const T &) const;
  T operator++() const;
  T operator--() const;
  T operator++(int) const;
  T operator--(int) const;
};
} // namespace Impl

using ViewAllocateWithoutInitializing = Impl::ViewCtorProp<WithoutInitializing_t>;
template <class... Properties>
Impl::ViewCtorProp<std::conditional_t<std::is_class<Properties>::value, Properties, std::string>...>
view_alloc(const Properties &...);

template <class DataType, class... Properties> class View : Impl::Handle {
  using Shape = Impl::Shape<DataType>;
  using Space = typename Impl::Find<Impl::is_space, DefaultExecutionSpace, Properties...>::type;

public:
  using execution_space = typename Space::execution_space;
  using memory_space = typename Space::memory_space;
  using device_type = Device<execution_space, memory_space>;
  using array_layout = typename Impl::Find<Impl::is_layout, typename execution_space::array_layout,
                                           Properties...>::type;
  using memory_traits = typename Impl::Find<Impl::is_traits, MemoryTraits<>, Properties...>::type;
  using size_type = size_t;
  using data_type = DataType;
  using value_type = typename Shape::element;
  using const_value_type = const value_type;
  using non_const_value_type = std::remove_const_t<value_type>;
  using const_data_type = typename Shape::template of<const_value_type>;
  using non_const_data_type = typename Shape::template of<non_const_value_type>;
  using pointer_type = value_type *;
  using reference_type = std::conditional_t<memory_traits::is_atomic,
                                            Impl::AtomicDataElement<value_type>, value_type &>;
  using const_type = View<const_data_type, Properties...>;
  using non_const_type = View<non_const_data_type, Properties...>;
  using host_mirror_space = HostSpace;
  using HostMirror = View<non_const_data_type, array_layout, HostSpace>;
  using host_mirror_type = HostMirror;
  using traits = View;
  static constexpr Impl::Constant<Shape::rank> rank{}, Rank{};
  static constexpr Impl::Constant<Shape::dynamic> rank_dynamic{};

  View();
  template <class T, class... P, class = std::enable_if_t<Impl::Shape<T>::rank == Shape::rank>>
  View(const View<T, P...> &);
  template <class T, class... P, class First, class... Rest>
  View(const View<T, P...> &, First, Rest...);
  template <size_t N, class... Extents> explicit View(const char (&)[N], Extents...);
  template <class... Extents> explicit View(const std::string &, Extents...);
  template <class... P, class... Extents>
  explicit View(const Impl::ViewCtorProp<P...> &, Extents...);
  template <class... Extents> explicit View(pointer_type, Extents...);
  template <class E, class... Extents> explicit View(const ScratchMemorySpace<E> &, Extents...);

  template <class... Subscripts> reference_type operator()(Subscripts...) const;
  template <class... Subscripts> reference_type access(Subscripts...) const;
  template <class Subscript> reference_type operator[](Subscript) const;
  pointer_type data() const;
  size_t extent(unsigned) const;
  int extent_int(unsigned) const;
  size_t stride(unsigned) const;
  size_t stride_0() const;
  size_t stride_1() const;
  size_t stride_2() const;
  size_t size() const;
  size_t span() const;
  bool span_is_contiguous() const;
  bool is_allocated() const;
  int use_count() const;
  std::string label() const;
  template <class... Extents> static size_t shmem_size(Extents...);
  template <class... Extents> static size_t required_allocation_size(Extents...);
};

template <class T> struct is_view : std::false_type {};
template <class T, class... P> struct is_view<View<T, P...>> : std::true_type {};
template <class T> constexpr bool is_view_v = is_view<T>::value;

// It converts to any layout, as the real one does to those that its subscripts allow.
template <class Whole, class... Subscripts>
using Subview = View<typename Impl::Remaining<typename Whole::value_type, Subscripts...>::type,
                     LayoutStride, typename Whole::memory_space, typename Whole::memory_traits>;
template <class Whole, class... Subscripts>
Subview<Whole, Subscripts...> subview(const Whole &, Subscripts...);

template <class To, class From> void deep_copy(To &&, const From &);
template <class Execution, class To, class From>
void deep_copy(const Execution &, To &&, const From &);
template <class... Arguments> void resize(Arguments &&...);
template <class... Arguments> void realloc(Arguments &&...);

namespace Impl {
template <class Asked> struct SpaceIn : Find<is_space, HostSpace, Asked> {};
template <class... P> struct SpaceIn<ViewCtorProp<P...>> : Find<is_space, HostSpace, P...> {};
template <class Asked, class Original>
using Mirror = View<typename Original::non_const_data_type, typename Original::array_layout,
                    typename SpaceIn<Asked>::type::memory_space>;
} // namespace Impl

#define OFFLOAD_MIRROR(name)                                                                       \
  template <class Original> typename Original::HostMirror name(const Original &);                  \
  template <class Asked, class Original>                                                           \
  Impl::Mirror<Asked, Original> name(const Asked &, const Original &);                             \
  template <class Asked, class Original>                                                           \
  Impl::Mirror<Asked, Original> name(WithoutInitializing_t, const Asked &, const Original &);
OFFLOAD_MIRROR(create_mirror)
OFFLOAD_MIRROR(create_mirror_view)
#undef OFFLOAD_MIRROR
template <class Asked, class Original>
Impl::Mirror<Asked, Original> create_mirror_view_and_copy(const Asked &, const Original &,
                                                          const std::string & = {});

} // namespace Kokkos
