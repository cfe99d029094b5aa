// run: --
// needs: cuda
#include <mma.h>
using namespace nvcuda;

// Each of two warps multiplies 16 rows of a by the 16 columns of b, over 64 elements.
__global__ void product(const half *a, const half *b, float *c) {
  const int row = threadIdx.y * 16;
  wmma::fragment<wmma::matrix_a, 16, 16, 16, half, wmma::row_major> left;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, half, wmma::col_major> right;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sum;
  wmma::fill_fragment(sum, 0.f);
  for (int k = 0; k < 64; k += 16) {
    wmma::load_matrix_sync(left, a + row * 64 + k, 64);
    wmma::load_matrix_sync(right, b + k, 64);
    wmma::mma_sync(sum, left, right, sum);
  }
  wmma::store_matrix_sync(c + row * 16, sum, 16, wmma::mem_row_major);
}
__global__ void assembly(const unsigned *in, float *out) {
  float c[4] = {};
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%4,%4,%4}, {%4,%4}, {%0,%1,%2,%3};"
      : "+f"(c[0]), "+f"(c[1]), "+f"(c[2]), "+f"(c[3]) : "r"(in[threadIdx.x]));
  out[threadIdx.x] = c[0];
}
__global__ void quarters(const unsigned *in, unsigned *out) {
  unsigned c[4] = {};
  asm("mma.sync.aligned.m8n8k4.row.col.f16.f16.f16.f16 {%0,%1,%2,%3}, {%4,%4}, {%4,%4}, {%0,%1,%2,%3};"
      : "+r"(c[0]), "+r"(c[1]), "+r"(c[2]), "+r"(c[3]) : "r"(in[threadIdx.x]));
  out[threadIdx.x] = c[0];
}
void f(const half *a, const half *b, float *c, const unsigned *in) {
  // 32 x 64 and 64 x 16 halves in, 32 x 16 floats out, and 2 x 32 x 16 x 64 flops.
  // expect: in=6144 out=2048 flops=65536
  product<<<1, dim3(32, 2)>>>(a, b, c);
  // expect: in=128 out=128 flops=4096
  assembly<<<1, 32>>>(in, c);
  // Four products of 2 x 8 x 8 x 4 flops.
  // expect: flops=2048
  quarters<<<1, 32>>>(in, (unsigned *)c);
}
