// Stand-in for Kokkos.

#pragma once

#include <Kokkos_Core.hpp>

#pragma clang force_cuda_host_device begin

namespace Kokkos {

template <class DataType, class... Properties> class DualView {
public:
  using t_dev = View<DataType, Properties...>;
  using t_host = typename t_dev::HostMirror;
  using t_dev_const = typename t_dev::const_type;
  using t_host_const = typename t_host::const_type;
  using t_dev_const_randomread = t_dev_const;
  using t_host_const_randomread = t_host_const;
  using t_dev_um = t_dev;
  using t_host_um = t_host;
  using t_dev_const_um = t_dev_const;
  using t_host_const_um = t_host_const;
  using traits = t_dev;
  using value_type = typename t_dev::value_type;
  using data_type = DataType;
  using array_layout = typename t_dev::array_layout;
  using execution_space = typename t_dev::execution_space;
  using memory_space = typename t_dev::memory_space;
  using device_type = typename t_dev::device_type;
  using host_mirror_space = HostSpace;

  t_dev d_view;
  t_host h_view;

  DualView();
  template <class T, class... P> DualView(const DualView<T, P...> &);
  template <class... Extents> DualView(const std::string &, Extents...);
  template <class... P, class... Extents> DualView(const Impl::ViewCtorProp<P...> &, Extents...);
  DualView(const t_dev &, const t_host &);

  template <class Space>
  std::conditional_t<std::is_same<typename Space::memory_space, HostSpace>::value, t_host, t_dev>
  view() const;
  const t_host &view_host() const;
  const t_dev &view_device() const;
  template <class Space, class... Execution> void sync(const Execution &...);
  template <class... Execution> void sync_host(const Execution &...);
  template <class... Execution> void sync_device(const Execution &...);
  template <class Space> void modify();
  void modify_host();
  void modify_device();
  template <class Space> bool need_sync() const;
  bool need_sync_host() const;
  bool need_sync_device() const;
  void clear_sync_state();
  template <class... Extents> void resize(Extents...);
  template <class... Extents> void realloc(Extents...);
  size_t extent(unsigned) const;
  int extent_int(unsigned) const;
  size_t span() const;
};

} // namespace Kokkos

#pragma clang force_cuda_host_device end
