//===- maths.cu - Kernels whose time -use_fast_math changes ---------------===//

#include "Timer.cuh"

#define REPEATING(name, term)                                                                      \
  __global__ void name(float *x, int steps) {                                                      \
    float v = x[GID] + 1.5f, sum = 0;                                                              \
    for (int step = 0; step < steps; ++step, v += 0.01f)                                           \
      sum += term;                                                                                 \
    x[GID] = sum * 1e-9f;                                                                          \
  }

REPEATING(sines, sinf(v))
REPEATING(logarithms, logf(v))
REPEATING(powers, powf(v, 0.7f))
REPEATING(softplus, logf(1 + expf(v)))
REPEATING(gelu, v *tanhf(v * (0.8f + 0.036f * v * v)))
REPEATING(waves, expf(-v) * sinf(v) + cosf(3 * v))
REPEATING(quotients, (v - 1) / (v + 1))
REPEATING(scaled, v / 3.7f + v * v / steps)
REPEATING(roots, sqrtf(v))
REPEATING(forces, v *rsqrtf(((((v * v + 1) * v + 2) * v + 3) * v + 4) * v + 5))

int main() {
  cudaEventCreate(&Start);
  cudaEventCreate(&End);
  float *x = get<float>(1 << 22);
  cudaMemset(x, 0, sizeof(float) << 22);
  TIME(sines, 16384, 256, x, 256);
  TIME(logarithms, 16384, 256, x, 256);
  TIME(powers, 16384, 256, x, 256);
  TIME(softplus, 16384, 256, x, 256);
  TIME(gelu, 16384, 256, x, 256);
  TIME(waves, 16384, 256, x, 256);
  TIME(quotients, 16384, 256, x, 256);
  TIME(scaled, 16384, 256, x, 256);
  TIME(roots, 16384, 256, x, 256);
  TIME(forces, 16384, 256, x, 256);
}
