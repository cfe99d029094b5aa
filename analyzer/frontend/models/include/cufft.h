// Stand-in for cuFFT.

#pragma once

#include <cuComplex.h>

#define OFFLOAD_LIB(name) cufft##name
#define OFFLOAD_UPPER(name) CUFFT_##name
#define OFFLOAD_STREAM cudaStream_t
#define OFFLOAD_DATA cudaDataType
#include "offload-estimate/gpu_fft.h"
