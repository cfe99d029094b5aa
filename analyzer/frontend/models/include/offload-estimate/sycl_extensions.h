// The extensions of DPC++ that programs use most.

#pragma once

namespace sycl::ext {

namespace oneapi {
struct sub_group_mask : detail::handle {
  template <class T> void extract_bits(T &, id<1> = 0) const;
  unsigned count() const;
  bool any() const, all() const, none() const, test(id<1>) const;
};
template <class Group> sub_group_mask group_ballot(Group, bool = true);

namespace experimental {
template <class... Each> struct properties {
  constexpr properties(Each...) {}
};
inline constexpr struct {
} data_placement_blocked, data_placement_striped, contiguous_memory, full_group;
template <class Group, class From, class To, class... How>
void group_load(Group, From, To &&, How...);
template <class Group, class From, class To, class... How>
void group_store(Group, const From &, To, How...);

template <class T, class... Properties> struct device_global {
  T value;
  T &get();
  operator T &();
  std::remove_extent_t<T> &operator[](ptrdiff_t);
};
} // namespace experimental
} // namespace oneapi

namespace intel::info::device {
struct free_memory {
  using return_type = size_t;
};
} // namespace intel::info::device

} // namespace sycl::ext
