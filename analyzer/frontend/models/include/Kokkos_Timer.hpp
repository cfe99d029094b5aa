// Stand-in for Kokkos.

#include <Kokkos_Core.hpp>
