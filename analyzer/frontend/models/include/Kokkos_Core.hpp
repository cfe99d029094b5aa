// Stand-in for Kokkos.
//
// Declares the core of Kokkos 3 to 5, configured for a GPU. The models give the declarations their
// meaning, so the only bodies are those that make the compiler instantiate a generic functor.

#pragma once

#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <complex>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <limits>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#pragma clang force_cuda_host_device begin

#define KOKKOS_VERSION 40600
#define KOKKOS_ENABLE_CUDA
#define KOKKOS_ENABLE_SERIAL
#define KOKKOS_LAMBDA [=]
#define KOKKOS_CLASS_LAMBDA [ =, *this ]
#define KOKKOS_FUNCTION
#define KOKKOS_INLINE_FUNCTION inline
#define KOKKOS_FORCEINLINE_FUNCTION inline
#define KOKKOS_DEFAULTED_FUNCTION
#define KOKKOS_RESTRICT __restrict__
#define KOKKOS_IMPL_STRIP_PARENS(...) __VA_ARGS__
#define KOKKOS_IF_ON_HOST(code) {KOKKOS_IMPL_STRIP_PARENS code}
#define KOKKOS_IF_ON_DEVICE(code) {}
#define KOKKOS_ASSERT(...) ((void)0)

// clang-format off
#include "offload-estimate/kokkos_spaces.h"
#include "offload-estimate/kokkos_views.h"
#include "offload-estimate/kokkos_patterns.h"
#include "offload-estimate/kokkos_maths.h"
// clang-format on

#pragma clang force_cuda_host_device end
