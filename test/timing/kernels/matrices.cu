//===- matrices.cu - Kernels that run on tensor cores ---------------------===//

#include "Timer.cuh"

#include <mma.h>

using namespace nvcuda::wmma;

/// Each warp multiplies two tiles over and over, into as many sums as there are chains.
template <class Factor, class Stored, class Sum, int M, int K, int Chains>
__device__ void repeat(const void *in, void *out, int steps) {
  fragment<matrix_a, M, M, K, Factor, row_major> a;
  fragment<matrix_b, M, M, K, Factor, col_major> b;
  fragment<accumulator, M, M, K, Sum> c[Chains];
  load_matrix_sync(a, (const Stored *)in, K);
  load_matrix_sync(b, (const Stored *)in, K);
  for (int chain = 0; chain < Chains; ++chain)
    fill_fragment(c[chain], Sum(chain));
  for (int step = 0; step < steps; ++step)
    for (int chain = 0; chain < Chains; ++chain)
      mma_sync(c[chain], a, b, c[chain]);
  for (int chain = 0; chain < Chains; ++chain)
    store_matrix_sync((Sum *)out + (GID / 32 * Chains + chain) * M * M, c[chain], M, mem_row_major);
}

#define REPEATING(name, ...)                                                                       \
  __global__ void name(const void *in, void *out, int steps) { repeat<__VA_ARGS__>(in, out, steps); }

REPEATING(mma_f16, half, half, float, 16, 16, 4)
REPEATING(mma_tf32, precision::tf32, float, float, 16, 8, 4)
REPEATING(mma_i8, signed char, signed char, int, 16, 16, 4)
REPEATING(mma_f64, double, double, double, 8, 4, 4)
REPEATING(mma_chain, half, half, float, 16, 16, 1)

__global__ void mma_assembly(const unsigned *R in, float *R out, int steps) {
  const unsigned a = in[threadIdx.x], b = in[threadIdx.x + 256];
  float c[4][4] = {};
  for (int step = 0; step < steps; ++step)
    for (int chain = 0; chain < 4; ++chain)
      asm volatile("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, "
                   "{%4,%4,%4,%4}, {%5,%5}, {%0,%1,%2,%3};"
                   : "+f"(c[chain][0]), "+f"(c[chain][1]), "+f"(c[chain][2]), "+f"(c[chain][3])
                   : "r"(a), "r"(b));
  out[GID] = c[0][0] + c[1][1] + c[2][2] + c[3][3];
}

/// A warp for each tile of the result, straight from global memory.
__global__ void mma_gemm(const half *R a, const half *R b, float *R c, int n) {
  const int row = GID / 32 * 16, column = (blockIdx.y * blockDim.y + threadIdx.y) * 16;
  fragment<matrix_a, 16, 16, 16, half, row_major> left;
  fragment<matrix_b, 16, 16, 16, half, col_major> right;
  fragment<accumulator, 16, 16, 16, float> sum;
  fill_fragment(sum, 0.f);
  for (int k = 0; k < n; k += 16) {
    load_matrix_sync(left, a + row * n + k, n);
    load_matrix_sync(right, b + column * n + k, n);
    mma_sync(sum, left, right, sum);
  }
  store_matrix_sync(c + row * n + column, sum, n, mem_row_major);
}

/// Four warps stage 64 rows of each factor in shared memory, and each keeps four tiles.
__global__ void mma_gemm_staged(const half *R a, const half *R b, float *R c, int n) {
  __shared__ __align__(32) half rows[64][72], columns[64][72];
  const int warp = threadIdx.x / 32, row = blockIdx.y * 64, column = blockIdx.x * 64;
  fragment<accumulator, 16, 16, 16, float> sum[4];
  for (int tile = 0; tile < 4; ++tile)
    fill_fragment(sum[tile], 0.f);
  for (int k = 0; k < n; k += 64) {
    for (int part = 0; part < 4; ++part) {
      const int line = part * 16 + threadIdx.x / 8, along = threadIdx.x % 8 * 8;
      *(int4 *)&rows[line][along] = *(const int4 *)&a[(row + line) * n + k + along];
      *(int4 *)&columns[line][along] = *(const int4 *)&b[(column + line) * n + k + along];
    }
    __syncthreads();
    for (int step = 0; step < 4; ++step) {
      fragment<matrix_a, 16, 16, 16, half, row_major> left;
      load_matrix_sync(left, &rows[warp * 16][step * 16], 72);
      for (int tile = 0; tile < 4; ++tile) {
        fragment<matrix_b, 16, 16, 16, half, col_major> right;
        load_matrix_sync(right, &columns[tile * 16][step * 16], 72);
        mma_sync(sum[tile], left, right, sum[tile]);
      }
    }
    __syncthreads();
  }
  for (int tile = 0; tile < 4; ++tile)
    store_matrix_sync(c + (row + warp * 16) * n + column + tile * 16, sum[tile], n, mem_row_major);
}

int main() {
  cudaEventCreate(&Start);
  cudaEventCreate(&End);
  constexpr int N = 4096;
  half *a = get<half>(N * N), *b = get<half>(N * N);
  float *c = get<float>(N * N);
  cudaMemset(a, 0, sizeof(half) * N * N);
  cudaMemset(b, 0, sizeof(half) * N * N);
  TIME(mma_f16, 1056, 256, a, c, 2000);
  TIME(mma_tf32, 1056, 256, a, c, 2000);
  TIME(mma_i8, 1056, 256, a, c, 2000);
  TIME(mma_f64, 1056, 256, a, c, 2000);
  TIME(mma_chain, 1, 32, a, c, 20000);
  TIME(mma_assembly, 1056, 256, (unsigned *)a, c, 2000);
  TIME(mma_gemm, dim3(N / 64, N / 64), dim3(128, 4), a, b, c, N);
  TIME(mma_gemm_staged, dim3(N / 64, N / 64), 128, a, b, c, N);
}
