// oneDPL's algorithms. They are not modelled, so each may copy and launch.

#pragma once

#include <sycl/sycl.hpp>

namespace oneapi::dpl {

namespace execution {
template <class Name = void> struct device_policy {
  device_policy() = default;
  explicit device_policy(const sycl::queue &);
};
inline device_policy<> dpcpp_default;
template <class... Name> device_policy<> make_device_policy(const sycl::queue &);
} // namespace execution

using std::plus;
template <class Iterator> using value_of = typename std::iterator_traits<Iterator>::value_type;
template <class Iterator> value_of<Iterator> reduce(execution::device_policy<>, Iterator, Iterator);
template <class Iterator, class T, class... Join>
T reduce(execution::device_policy<>, Iterator, Iterator, T, Join...);
template <class Iterator, class T, class Join, class Map>
T transform_reduce(execution::device_policy<>, Iterator, Iterator, T, Join, Map);
template <class Iterator, class Other, class T>
T transform_reduce(execution::device_policy<>, Iterator, Iterator, Other, T);
template <class Iterator, class Other, class T, class Join, class Map>
T transform_reduce(execution::device_policy<>, Iterator, Iterator, Other, T, Join, Map);
#define OFFLOAD_ALGORITHM(name)                                                                    \
  template <class Iterator, class... Rest>                                                         \
  Iterator name(execution::device_policy<>, Iterator, Rest...);
OFFLOAD_ALGORITHM(for_each)
OFFLOAD_ALGORITHM(transform)
OFFLOAD_ALGORITHM(copy)
OFFLOAD_ALGORITHM(copy_if)
OFFLOAD_ALGORITHM(fill)
OFFLOAD_ALGORITHM(sort)
OFFLOAD_ALGORITHM(stable_sort)
OFFLOAD_ALGORITHM(sort_by_key)
OFFLOAD_ALGORITHM(inclusive_scan)
OFFLOAD_ALGORITHM(exclusive_scan)
OFFLOAD_ALGORITHM(min_element)
OFFLOAD_ALGORITHM(max_element)
OFFLOAD_ALGORITHM(unique)
#undef OFFLOAD_ALGORITHM

} // namespace oneapi::dpl

// oneDPL's policies work with the standard's names too.
namespace std {
using oneapi::dpl::copy, oneapi::dpl::copy_if, oneapi::dpl::exclusive_scan, oneapi::dpl::fill,
    oneapi::dpl::for_each, oneapi::dpl::inclusive_scan, oneapi::dpl::max_element,
    oneapi::dpl::min_element, oneapi::dpl::reduce, oneapi::dpl::sort, oneapi::dpl::stable_sort,
    oneapi::dpl::transform, oneapi::dpl::transform_reduce, oneapi::dpl::unique;
} // namespace std
