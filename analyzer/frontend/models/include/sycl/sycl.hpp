// Stand-in for SYCL.
//
// Declares SYCL 2020, and the spellings of 1.2.1. The models give the declarations their meaning,
// so the only bodies are those that make the compiler instantiate a generic lambda.

#pragma once

#define SYCL_LANGUAGE_VERSION 202001
#define SYCL_EXTERNAL

// Programs count on the standard headers that implementations include.
#include <algorithm>
#include <array>
#include <cassert>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <functional>
#include <iostream>
#include <limits>
#include <memory>
#include <numeric>
#include <sstream>
#include <string>
#include <system_error>
#include <tuple>
#include <type_traits>
#include <vector>

// clang-format off
#include "../offload-estimate/sycl_platform.h"
#include "../offload-estimate/sycl_indices.h"
#include "../offload-estimate/sycl_memory.h"
#include "../offload-estimate/sycl_maths.h"
#include "../offload-estimate/sycl_commands.h"
#include "../offload-estimate/sycl_extensions.h"
// clang-format on
