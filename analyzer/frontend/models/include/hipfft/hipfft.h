// Stand-in for hipFFT.

#pragma once

#include <hip/hip_complex.h>

#define OFFLOAD_LIB(name) hipfft##name
#define OFFLOAD_UPPER(name) HIPFFT_##name
#define OFFLOAD_STREAM hipStream_t
#define OFFLOAD_DATA hipDataType
#include "../offload-estimate/gpu_fft.h"
