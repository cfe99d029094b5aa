// Stand-in for SYCL.

#include <sycl/sycl.hpp>
