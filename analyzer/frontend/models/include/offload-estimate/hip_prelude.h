// What a HIP source needs before its first line, unless ROCm's own headers are on the include path.

#pragma once
#pragma clang system_header

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif

#if !__has_include(<hip/hip_version.h>)
#include "kernel_language.h"

#include <chrono>
#include <hip/hip_runtime.h>
#else
#include <__clang_hip_runtime_wrapper.h>

#include "kernel_keywords.h"
#endif
