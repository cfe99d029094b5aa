// Kokkos's policies, reducers and parallel patterns.

#pragma once

namespace Kokkos {

enum class Iterate { Default, Left, Right };
template <unsigned N, Iterate Outer = Iterate::Default, Iterate Inner = Iterate::Default>
struct Rank {
  static constexpr unsigned rank = N;
};
struct Static {};
struct Dynamic {};
template <class Kind> struct Schedule {};
template <class Integer> struct IndexType {};
template <unsigned Threads = 0, unsigned Blocks = 0> struct LaunchBounds {};
struct ChunkSize {
  explicit ChunkSize(int);
};
struct AUTO_t {
  constexpr const AUTO_t &operator()() const { return *this; }
};
constexpr AUTO_t AUTO{};
struct ParallelForTag {};
struct ParallelReduceTag {};

namespace Impl {
template <class T> struct is_rank : std::false_type {};
template <unsigned N, Iterate Outer, Iterate Inner>
struct is_rank<Rank<N, Outer, Inner>> : std::true_type {};
template <class T>
struct is_tag : std::integral_constant<bool, std::is_empty<T>::value && !is_space<T>::value &&
                                                 !is_rank<T>::value> {};
template <class Kind> struct is_tag<Schedule<Kind>> : std::false_type {};
template <class Integer> struct is_tag<IndexType<Integer>> : std::false_type {};
template <unsigned Threads, unsigned Blocks>
struct is_tag<LaunchBounds<Threads, Blocks>> : std::false_type {};

template <class... Traits> struct Policy : Handle {
  using execution_space = typename Find<is_space, DefaultExecutionSpace, Traits...>::type;
  using work_tag = typename Find<is_tag, void, Traits...>::type;
  using index_type = int64_t;
};

template <class Execution> struct TeamMember : Handle {
  using execution_space = Execution;
  using scratch_memory_space = ScratchMemorySpace<Execution>;
  int league_rank() const;
  int league_size() const;
  int team_rank() const;
  int team_size() const;
  void team_barrier() const;
  const scratch_memory_space &team_shmem() const;
  const scratch_memory_space &team_scratch(int) const;
  const scratch_memory_space &thread_scratch(int) const;
};

template <class Index> struct RangeBoundaries : Handle {};
template <class Index> struct TeamThreadRangeBoundariesStruct : RangeBoundaries<Index> {};
template <class Index> struct TeamVectorRangeBoundariesStruct : RangeBoundaries<Index> {};
template <class Index> struct ThreadVectorRangeBoundariesStruct : RangeBoundaries<Index> {};
struct Share : Handle {};
} // namespace Impl

template <class... Traits> struct RangePolicy : Impl::Policy<Traits...> {
  using member_type = int64_t;
  RangePolicy();
  template <class... Settings> RangePolicy(int64_t, int64_t, Settings...);
  template <class Space, class... Settings, class = std::enable_if_t<Impl::is_space<Space>::value>>
  RangePolicy(const Space &, int64_t, int64_t, Settings...);
  int64_t begin() const;
  int64_t end() const;
  RangePolicy &set_chunk_size(int);
};

template <class... Traits> struct MDRangePolicy : Impl::Policy<Traits...> {
  static constexpr unsigned rank = Impl::Find<Impl::is_rank, void, Traits...>::type::rank;
  using point_type = Array<int64_t, rank>;
  using tile_type = point_type;
  MDRangePolicy();
  MDRangePolicy(const point_type &, const point_type &, const tile_type & = {});
  MDRangePolicy(const typename MDRangePolicy::execution_space &, const point_type &,
                const point_type &, const tile_type & = {});
};

template <class... Traits> struct TeamPolicy : Impl::Policy<Traits...> {
  using member_type = Impl::TeamMember<typename Impl::Policy<Traits...>::execution_space>;
  TeamPolicy();
  template <class Size, class... Lanes> TeamPolicy(int, Size, Lanes...);
  template <class Space, class Size, class... Lanes,
            class = std::enable_if_t<Impl::is_space<Space>::value>>
  TeamPolicy(const Space &, int, Size, Lanes...);
  int league_size() const;
  int team_size() const;
  template <class... Amounts> TeamPolicy &set_scratch_size(int, Amounts...);
  TeamPolicy &set_chunk_size(int);
  template <class Functor, class Tag> int team_size_max(const Functor &, Tag) const;
  template <class Functor, class Tag> int team_size_recommended(const Functor &, Tag) const;
  static int scratch_size_max(int);
  static int vector_length_max();
};

template <class Member, class... Ends>
Impl::TeamThreadRangeBoundariesStruct<std::common_type_t<Ends...>> TeamThreadRange(const Member &,
                                                                                   Ends...);
template <class Member, class... Ends>
Impl::TeamVectorRangeBoundariesStruct<std::common_type_t<Ends...>> TeamVectorRange(const Member &,
                                                                                   Ends...);
template <class Member, class... Ends>
Impl::ThreadVectorRangeBoundariesStruct<std::common_type_t<Ends...>>
ThreadVectorRange(const Member &, Ends...);
template <class MemberOrBytes> Impl::Share PerTeam(const MemberOrBytes &);
template <class MemberOrBytes> Impl::Share PerThread(const MemberOrBytes &);
template <class Body, class... Shared>
void single(const Impl::Share &, const Body &body, Shared &...shared) {
  body(shared...);
}

template <class T> struct reduction_identity {
  static constexpr T sum() { return T(0); }
  static constexpr T prod() { return T(1); }
  static constexpr T min() { return std::numeric_limits<T>::max(); }
  static constexpr T max() { return std::numeric_limits<T>::lowest(); }
};
template <class T, class Index> struct ValLocScalar {
  T val;
  Index loc;
};
template <class T> struct MinMaxScalar {
  T min_val, max_val;
};
template <class T, class Index> struct MinMaxLocScalar {
  T min_val, max_val;
  Index min_loc, max_loc;
};

#define OFFLOAD_REDUCER(Name, ...)                                                                 \
  struct Name : Impl::Handle {                                                                     \
    using reducer = Name;                                                                          \
    using value_type = __VA_ARGS__;                                                                \
    Name(value_type &);                                                                            \
    template <class... P> Name(const View<value_type, P...> &);                                    \
    value_type &reference() const;                                                                 \
    void join(value_type &, const value_type &) const;                                             \
  };
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(Sum, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(Prod, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(Min, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(Max, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(LAnd, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(LOr, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(BAnd, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(BOr, T)
template <class T, class Space = HostSpace>
OFFLOAD_REDUCER(MinMax, MinMaxScalar<T>)
template <class T, class Index, class Space = HostSpace>
OFFLOAD_REDUCER(MinLoc, ValLocScalar<T, Index>)
template <class T, class Index, class Space = HostSpace>
OFFLOAD_REDUCER(MaxLoc, ValLocScalar<T, Index>)
template <class T, class Index, class Space = HostSpace>
OFFLOAD_REDUCER(MinMaxLoc, MinMaxLocScalar<T, Index>)
#undef OFFLOAD_REDUCER

namespace Impl {
  template <class... Types> struct List {};
  template <class Tag, class... Types>
  using Tagged = std::conditional_t<std::is_void<Tag>::value, List<Types...>, List<Tag, Types...>>;
  template <class Tag, size_t... Each>
  Tagged<Tag, decltype(int64_t(Each))...> indices(std::index_sequence<Each...>);

  // What a functor is given for one piece of a policy's work.
  template <class Count,
            class = std::enable_if_t<std::is_integral<Count>::value || std::is_enum<Count>::value>>
  List<int64_t> work(const Count &);
  template <class Index> List<Index> work(const RangeBoundaries<Index> &);
  template <class... T>
  Tagged<typename Policy<T...>::work_tag, int64_t> work(const RangePolicy<T...> &);
  template <class... T>
  Tagged<typename Policy<T...>::work_tag, typename TeamPolicy<T...>::member_type> work(
      const TeamPolicy<T...> &);
  template <class... T>
  auto work(const MDRangePolicy<T...> &) -> decltype(indices<typename Policy<T...>::work_tag>(
      std::make_index_sequence<MDRangePolicy<T...>::rank>()));

  // What it accumulates into for one result.
  template <class T> T &total(const T &, long);
  template <class T> typename T::reducer::value_type &total(const T &, int);
  template <class T, class... P>
  typename View<T, P...>::value_type &total(const View<T, P...> &, int);

  // A functor that the guess does not suit is no template, and has nothing to instantiate.
  template <class Functor, class... Work, class... Totals>
  auto call(int, const Functor &functor, List<Work...>, Totals &&...totals)
      -> decltype(functor(some<Work>()..., totals...)) {
    return functor(some<Work>()..., totals...);
  }
  template <class... Any> void call(long, const Any &...) {}
} // namespace Impl

#define OFFLOAD_PATTERN(name, ...)                                                                 \
  template <class Policy, class Functor, class... Results,                                         \
            class Work = decltype(Impl::work(Impl::some<Policy>()))>                               \
  void name(const Policy &, const Functor &functor, Results &&...results) {                        \
    Impl::call(0, functor, Work(), Impl::total(results, 0)... __VA_ARGS__);                        \
  }                                                                                                \
  template <class Policy, class Functor, class... Results,                                         \
            class Work = decltype(Impl::work(Impl::some<Policy>()))>                               \
  void name(const std::string &, const Policy &, const Functor &functor, Results &&...results) {   \
    Impl::call(0, functor, Work(), Impl::total(results, 0)... __VA_ARGS__);                        \
  }
OFFLOAD_PATTERN(parallel_for, )
OFFLOAD_PATTERN(parallel_reduce, )
OFFLOAD_PATTERN(parallel_scan, , true)
#undef OFFLOAD_PATTERN

} // namespace Kokkos
