// Kernels as applications write them, with the toolkit's libraries.

#include "Timer.cuh"

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <curand_kernel.h>
#include <math.h>
#include <stdint.h>
namespace cg = cooperative_groups;
__constant__ float taps[64];
__constant__ unsigned char sbox[256];

__global__ void cub_norm(const float *R x, float *R y, int c) {
  typedef cub::BlockReduce<float, 256> B;
  __shared__ typename B::TempStorage t;
  __shared__ float m;
  const float *p = x + (size_t)blockIdx.x * c;
  float s = 0;
  for (int j = threadIdx.x; j < c; j += blockDim.x)
    s += p[j] * p[j];
  s = B(t).Sum(s);
  if (threadIdx.x == 0)
    m = rsqrtf(s / c);
  __syncthreads();
  for (int j = threadIdx.x; j < c; j += blockDim.x)
    y[(size_t)blockIdx.x * c + j] = p[j] * m;
}

__global__ void cub_scan(const int *x, int *y) {
  typedef cub::BlockScan<int, 256> B;
  __shared__ typename B::TempStorage t;
  int v = x[GID];
  B(t).ExclusiveSum(v, v);
  y[GID] = v;
}

__global__ void cub_sort(int *x, int *y) {
  typedef cub::BlockRadixSort<int, 128, 4> B;
  __shared__ typename B::TempStorage t;
  int v[4];
  for (int j = 0; j < 4; ++j)
    v[j] = x[GID * 4 + j];
  B(t).Sort(v);
  for (int j = 0; j < 4; ++j)
    y[GID * 4 + j] = v[j];
}

__global__ void cg_rows(const float *R x, float *R y, int c) {
  auto w = cg::tiled_partition<32>(cg::this_thread_block());
  int r = blockIdx.x * w.meta_group_size() + w.meta_group_rank();
  float s = 0;
  for (int j = w.thread_rank(); j < c; j += w.size())
    s += x[(size_t)r * c + j];
  s = cg::reduce(w, s, cg::plus<float>());
  if (w.thread_rank() == 0)
    y[r] = s;
}

__global__ void rand_philox(float *y, int n) {
  curandStatePhilox4_32_10_t s;
  curand_init(7, GID, 0, &s);
  float a = 0;
  for (int j = 0; j < n; ++j)
    a += curand_uniform(&s);
  y[GID] = a;
}

__global__ void rand_normal(float *y, int n) {
  curandState s;
  curand_init(GID, 0, 0, &s);
  float a = 0;
  for (int j = 0; j < n; ++j)
    a += curand_normal(&s);
  y[GID] = a;
}

__global__ void rand_setup(curandState *s) { curand_init(7, GID, 0, s + GID); }

__global__ void fir_const(const float *R x, float *R y, int n) {
  float s = 0;
  for (int j = 0; j < n; ++j)
    s += taps[j] * x[GID + j];
  y[GID] = s;
}

__global__ void sbox_const(const unsigned *R x, unsigned *R y) {
  unsigned v = x[GID];
  for (int r = 0; r < 10; ++r)
    v = (sbox[v & 255] | sbox[v >> 8 & 255] << 8 | sbox[v >> 16 & 255] << 16 |
         sbox[v >> 24] << 24) ^
        (v * 2654435761u);
  y[GID] = v;
}

__global__ void table_shared(const unsigned *R x, unsigned *R y) {
  __shared__ unsigned t[256];
  t[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  unsigned v = x[GID];
  for (int r = 0; r < 64; ++r)
    v = t[v & 255] ^ t[v >> 8 & 255] ^ t[v >> 16 & 255] ^ t[v >> 24] ^ v * 5;
  y[GID] = v;
}

__global__ void vec_half8(const __half *R x, __half *R y) {
  uint4 v = reinterpret_cast<const uint4 *>(x)[GID];
  __half *h = reinterpret_cast<__half *>(&v);
  for (int j = 0; j < 8; ++j) {
    float f = __half2float(h[j]);
    h[j] = __float2half(f / (1 + __expf(-f)));
  }
  reinterpret_cast<uint4 *>(y)[GID] = v;
}

struct alignas(16) Pack {
  float v[4];
};

__global__ void pack_relu(const Pack *x, Pack *y, int n) {
  for (int i = GID; i < n; i += STRIDE) {
    Pack p = x[i];
    for (int j = 0; j < 4; ++j)
      p.v[j] = p.v[j] > 0.5f ? p.v[j] : 0;
    y[i] = p;
  }
}

__global__ void few_blocks_copy(const float *x, float *y, int n) {
  for (int i = GID; i < n; i += STRIDE)
    y[i] = x[i] + 1;
}

__global__ void few_blocks_sum(const float *R x, float *y, int n) {
  float s = 0;
  for (int i = GID; i < n; i += STRIDE)
    s += x[i];
  atomicAdd(y, s);
}

__global__ void one_block(const float *x, float *y, int n) {
  __shared__ float s[1024];
  float a = 0;
  for (int i = threadIdx.x; i < n; i += blockDim.x)
    a += x[i];
  s[threadIdx.x] = a;
  __syncthreads();
  for (int k = 512; k; k /= 2) {
    if (threadIdx.x < k)
      s[threadIdx.x] += s[threadIdx.x + k];
    __syncthreads();
  }
  if (!threadIdx.x)
    *y = s[0];
}

__global__ void one_thread(const float *x, float *y, int n) {
  float a = 0;
  for (int i = 0; i < n; ++i) {
    a += x[i];
    y[i] = a;
  }
}

__global__ void u8_pixels(const uchar3 *R x, unsigned char *R y) {
  uchar3 p = x[GID];
  y[GID] = 0.299f * p.x + 0.587f * p.y + 0.114f * p.z;
}

__global__ void double_literals(const float *R x, float *R y, int n) {
  float v = x[GID];
  for (int j = 0; j < n; ++j)
    v = 0.5 * v + 0.25 * v * v + 0.1;
  y[GID] = v;
}

__global__ void newton(const double *R x, double *R y) {
  double v = x[GID] + 1, r = v;
  for (int j = 0; j < 100; ++j) {
    double d = (r * r - v) / (2 * r);
    r -= d;
    if (fabs(d) < 1e-12)
      break;
  }
  y[GID] = r;
}

__global__ void match_text(const unsigned char *R t, const unsigned char *R p, int *R o, int m) {
  int j = 0;
  while (j < m && t[GID + j] == p[j])
    ++j;
  o[GID] = j == m;
}

__global__ void hamming(const uint64_t *R a, int *R o, int n) {
  uint64_t m = a[GID];
  int b = 64;
  for (int j = 0; j < n; ++j)
    b = min(b, __popcll(m ^ a[j + 100000]));
  o[GID] = b;
}

__global__ void ballot_count(const float *R x, int *o) {
  unsigned m = __ballot_sync(~0u, x[GID] > 0.5f);
  if (threadIdx.x % 32 == 0)
    atomicAdd(o, __popc(m));
}

__global__ void rare_atomic(const int *R x, int *o, int key) {
  if (x[GID] == key)
    atomicAdd(o, 1);
}

__global__ void check_error(const float *R x, const float *R y, int *o) {
  if (fabsf(x[GID] - y[GID]) > 2.f)
    atomicAdd(o, 1);
}

__global__ void lbm9(const float *R a, float *R b, int n) {
  const int cx[9] = {0, 1, 0, -1, 0, 1, -1, -1, 1}, cy[9] = {0, 0, 1, 0, -1, 1, 1, -1, -1};
  int x = blockIdx.x * 64 + threadIdx.x, y = blockIdx.y;
  float f[9], r = 0, u = 0, v = 0;
  for (int q = 0; q < 9; ++q) {
    f[q] = a[(q * n + (y - cy[q] + n) % n) * n + (x - cx[q] + n) % n];
    r += f[q];
    u += cx[q] * f[q];
    v += cy[q] * f[q];
  }
  u /= r;
  v /= r;
  for (int q = 0; q < 9; ++q) {
    float c = cx[q] * u + cy[q] * v;
    b[(q * n + y) * n + x] = f[q] * 0.4f + r * (1 + 3 * c + 4.5f * c * c - 1.5f * (u * u + v * v));
  }
}

__global__ void star25(const float *R x, float *R y, int n) {
  int i = blockIdx.x * 8 + threadIdx.x + 4, j = blockIdx.y * 8 + threadIdx.y + 4,
      k = blockIdx.z * 8 + threadIdx.z + 4;
  size_t o = ((size_t)k * n + j) * n + i;
  float s = x[o];
  for (int r = 1; r <= 4; ++r)
    s += taps[r] *
         (x[o + r] + x[o - r] + x[o + r * n] + x[o - r * n] + x[o + r * n * n] + x[o - r * n * n]);
  y[o] = s;
}

__global__ void wrong_order3d(const double *R x, double *R y, int n) {
  int i = blockIdx.x * 8 + threadIdx.x + 1, j = blockIdx.y * 8 + threadIdx.y + 1,
      k = blockIdx.z * 8 + threadIdx.z + 1, o = (i * n + j) * n + k;
  y[o] = x[o + 1] + x[o - 1] + x[o + n] + x[o - n] + x[o + n * n] + x[o - n * n];
}

__global__ void tile_halo(const float *R x, float *R y, int n) {
  __shared__ float t[18][18];
  int tx = threadIdx.x, ty = threadIdx.y, c = blockIdx.x * 16 + tx + 1,
      r = blockIdx.y * 16 + ty + 1;
  t[ty + 1][tx + 1] = x[r * n + c];
  if (tx == 0)
    t[ty + 1][0] = x[r * n + c - 1];
  if (tx == 15)
    t[ty + 1][17] = x[r * n + c + 1];
  if (ty == 0)
    t[0][tx + 1] = x[(r - 1) * n + c];
  if (ty == 15)
    t[17][tx + 1] = x[(r + 1) * n + c];
  __syncthreads();
  y[r * n + c] = t[ty][tx + 1] + t[ty + 2][tx + 1] + t[ty + 1][tx] + t[ty + 1][tx + 2];
}

__global__ void bilinear(const float *R x, float *R y, int n, int m, float s) {
  int i = GID, q = i % m, p = i / m;
  float u = q * s, v = p * s;
  int a = u, b = v;
  u -= a;
  v -= b;
  y[i] = (1 - v) * ((1 - u) * x[b * n + a] + u * x[b * n + a + 1]) +
         v * ((1 - u) * x[(b + 1) * n + a] + u * x[(b + 1) * n + a + 1]);
}

__global__ void rotate_image(const float *R x, float *R y, int n, float t) {
  int q = blockIdx.x * 16 + threadIdx.x, p = blockIdx.y * 16 + threadIdx.y;
  int a = (q - n / 2) * cosf(t) - (p - n / 2) * sinf(t) + n / 2,
      b = (q - n / 2) * sinf(t) + (p - n / 2) * cosf(t) + n / 2;
  if (a >= 0 && a < n && b >= 0 && b < n)
    y[p * n + q] = x[b * n + a];
}

__global__ void backproject(const float *R s, float *R y, int n, int views) {
  int q = blockIdx.x * 16 + threadIdx.x, p = blockIdx.y * 16 + threadIdx.y;
  float a = 0;
  for (int v = 0; v < views; ++v) {
    float c, d;
    sincosf(v * 0.01f, &d, &c);
    int k = (q - n / 2) * c + (p - n / 2) * d + n;
    a += s[v * 2 * n + k];
  }
  y[p * n + q] = a;
}

__global__ void butterfly(float *x, int half) {
  int i = GID, lo = i & (half - 1), j = ((i - lo) << 1) + lo;
  float a = x[j], b = x[j + half];
  x[j] = (a + b) / 2;
  x[j + half] = (a - b) / 2;
}

__global__ void bitonic_step(int *x, int j, int k) {
  int i = GID, o = i ^ j;
  if (o > i) {
    int a = x[i], b = x[o];
    if (((i & k) == 0) == (a > b)) {
      x[i] = b;
      x[o] = a;
    }
  }
}

__global__ void bit_reverse(const float *R x, float *R y) { y[__brev(GID) >> 8] = x[GID]; }

__global__ void ell_spmv(const int *R col, const float *R v, const float *R x, float *R y, int n,
                         int w) {
  float s = 0;
  for (int j = 0; j < w; ++j)
    s += v[j * n + GID] * x[col[j * n + GID]];
  y[GID] = s;
}

__global__ void label_loss(const float *R x, const int *R label, float *R y, int c) {
  y[GID] = -logf(x[(size_t)GID * c + label[GID] % c] + 1);
}

__global__ void channel_affine(const float *R x, const float *R g, const float *R b, float *R y,
                               int c, int hw, size_t n) {
  for (size_t i = GID; i < n; i += STRIDE) {
    int k = i / hw % c;
    y[i] = x[i] * g[k] + b[k];
  }
}

__global__ void batch_stats(const float *R x, float *R y, int n, int c, int hw) {
  float s = 0;
  for (int b = 0; b < n; ++b)
    for (int j = threadIdx.x; j < hw; j += blockDim.x)
      s += x[((size_t)b * c + blockIdx.x) * hw + j];
  for (int k = 16; k; k /= 2)
    s += __shfl_down_sync(~0u, s, k);
  if (threadIdx.x % 32 == 0)
    atomicAdd(y + blockIdx.x, s);
}

__global__ void attention_row(const float *R q, const float *R k, float *R o, int n, int d) {
  for (int j = threadIdx.x; j <= blockIdx.x % n; j += blockDim.x) {
    float s = 0;
    for (int f = 0; f < d; ++f)
      s += q[blockIdx.x * d + f] * k[j * d + f];
    o[(size_t)blockIdx.x * n + j] = s;
  }
}

__global__ void pair_distance(const float *R x, float *R o, int n, int d) {
  int i = blockIdx.y * 16 + threadIdx.y, j = blockIdx.x * 16 + threadIdx.x;
  if (j < i)
    return;
  float s = 0;
  for (int f = 0; f < d; ++f)
    s += fabsf(x[i * d + f] - x[j * d + f]);
  o[i * n + j] = s;
}

__global__ void small_solve(const double *R x, double *R y) {
  double a[6][7];
  for (int i = 0; i < 6; ++i)
    for (int j = 0; j < 7; ++j)
      a[i][j] = x[(i * 7 + j) * 1048576 + GID] + (i == j) * 8;
  for (int k = 0; k < 6; ++k)
    for (int i = 0; i < 6; ++i)
      if (i != k) {
        double f = a[i][k] / a[k][k];
        for (int j = k; j < 7; ++j)
          a[i][j] -= f * a[k][j];
      }
  for (int i = 0; i < 6; ++i)
    y[i * 1048576 + GID] = a[i][6] / a[i][i];
}

__global__ void median9(const unsigned char *R x, unsigned char *R y, int n) {
  int c = blockIdx.x * 16 + threadIdx.x, r = blockIdx.y * 16 + threadIdx.y;
  unsigned char w[9];
  for (int u = 0; u < 3; ++u)
    for (int v = 0; v < 3; ++v)
      w[u * 3 + v] = x[(r + u) * n + c + v];
  for (int i = 0; i < 5; ++i)
    for (int j = i + 1; j < 9; ++j)
      if (w[j] < w[i]) {
        unsigned char t = w[i];
        w[i] = w[j];
        w[j] = t;
      }
  y[r * n + c] = w[4];
}

__global__ void local_histogram(const unsigned char *R x, float *R y, int n) {
  int c = blockIdx.x * 16 + threadIdx.x, r = blockIdx.y * 16 + threadIdx.y;
  char h[16] = {};
  for (int u = 0; u < 5; ++u)
    for (int v = 0; v < 5; ++v)
      ++h[x[(r + u) * n + c + v] & 15];
  float e = 0;
  for (int k = 0; k < 16; ++k)
    if (h[k])
      e -= h[k] * log2f(h[k] / 25.f);
  y[r * n + c] = e;
}

__device__ unsigned rol(unsigned v, int k) { return v << k | v >> (32 - k); }

__global__ void sha_like(unsigned *y) {
  unsigned w[80], a = GID, b = 1, c = 2, d = 3, e = 4;
  for (int i = 0; i < 16; ++i)
    w[i] = GID * (i + 1);
  for (int i = 16; i < 80; ++i)
    w[i] = rol(w[i - 3] ^ w[i - 8] ^ w[i - 14] ^ w[i - 16], 1);
  for (int i = 0; i < 80; ++i) {
    unsigned f = i < 20   ? (b & c) | (~b & d)
                 : i < 40 ? b ^ c ^ d
                 : i < 60 ? (b & c) | (b & d) | (c & d)
                          : b ^ c ^ d,
             t = rol(a, 5) + f + e + w[i] + 0x5a827999;
    e = d;
    d = c;
    c = rol(b, 30);
    b = a;
    a = t;
  }
  y[GID] = a + e;
}

__global__ void mix64(uint64_t *y, int n) {
  uint64_t h = GID;
  for (int j = 0; j < n; ++j) {
    h ^= h >> 33;
    h *= 0xff51afd7ed558ccdull;
    h ^= h >> 29;
    h += j;
  }
  y[GID] = h;
}

__global__ void rk4(double *y, int n, double h) {
  double a = y[GID], b = 0;
  for (int j = 0; j < n; ++j) {
    double k1 = -sin(a), k2 = -sin(a + h * b / 2), k3 = -sin(a + h * (b + h * k1 / 2) / 2),
           k4 = -sin(a + h * (b + h * k2 / 2));
    a += h * b;
    b += h * (k1 + 2 * k2 + 2 * k3 + k4) / 6;
  }
  y[GID + 4194304] = a + b;
}

__global__ void piecewise(const float *R x, float *R y, int n) {
  float v = x[GID], s = 0;
  for (int j = 0; j < n; ++j) {
    if (v < 0.25f)
      s += sinf(v + j);
    else if (v < 0.5f)
      s += expf(v - j);
    else if (v < 0.75f)
      s += logf(v + j);
    else
      s += sqrtf(v + j);
  }
  y[GID] = s;
}

__global__ void by_mode(const float *R x, float *R y, int n, int mode) {
  float v = x[GID];
  for (int j = 0; j < n; ++j)
    switch (mode) {
    case 0:
      v = tanhf(v);
      break;
    case 1:
      v = erff(v);
      break;
    default:
      v = v * 0.5f + 0.1f;
    }
  y[GID] = v;
}

__global__ void fast_math(const float *R x, float *R y, int n) {
  float v = x[GID], s = 0;
  for (int j = 0; j < n; ++j)
    s += __fdividef(__sinf(v + j), 2 + __expf(-v * j)) + __powf(v, j);
  y[GID] = s;
}

__global__ void wavefront(const int *R x, int *R y, int n) {
  __shared__ int t[33][33];
  int tx = threadIdx.x;
  for (int r = 0; r < 33; ++r)
    t[r][tx] = x[blockIdx.x * 1089 + r * 33 + tx] & 7;
  __syncthreads();
  for (int d = 0; d < 63; ++d) {
    int r = d - tx;
    if (r >= 0 && r < 32)
      t[r + 1][tx + 1] = max(max(t[r][tx + 1], t[r + 1][tx]) - 1, t[r][tx] + 2);
    __syncthreads();
  }
  y[GID] = t[32][tx];
}

__global__ void binomial(const float *R x, float *R y, int n) {
  __shared__ float v[257];
  int t = threadIdx.x;
  v[t] = x[GID];
  v[256] = 0;
  for (int j = n; j > 0; --j) {
    __syncthreads();
    float a = 0;
    if (t < j)
      a = 0.4f * v[t] + 0.6f * v[t + 1];
    __syncthreads();
    if (t < j)
      v[t] = a;
  }
  if (t == 0)
    y[blockIdx.x] = v[0];
}

__global__ void nbody_tiled(const float4 *p, float4 *f, int n) {
  __shared__ float4 t[256];
  float4 m = p[GID];
  float x = 0, y = 0, z = 0;
  for (int b = 0; b < n; b += 256) {
    t[threadIdx.x] = p[b + threadIdx.x];
    __syncthreads();
    for (int j = 0; j < 256; ++j) {
      float dx = t[j].x - m.x, dy = t[j].y - m.y, dz = t[j].z - m.z,
            r = rsqrtf(dx * dx + dy * dy + dz * dz + 1e-3f), w = t[j].w * r * r * r;
      x += dx * w;
      y += dy * w;
      z += dz * w;
    }
    __syncthreads();
  }
  f[GID] = make_float4(x, y, z, 0);
}

struct Wide {
  double v[20];
};

__global__ void wide_copy(const Wide *x, Wide *y) {
  Wide w = x[GID];
  w.v[3] += 1;
  y[GID] = w;
}

__global__ void repeated_pass(const float *x, float *y, int n) {
  for (int r = 0; r < n; ++r)
    y[GID] = x[GID] * 2 + r;
}

__global__ void cas_max(const float *R x, float *o) {
  int *p = (int *)(o + GID % 4096), old = *p, seen;
  float v = x[GID];
  do {
    seen = old;
    if (__int_as_float(seen) >= v)
      break;
    old = atomicCAS(p, seen, __float_as_int(v));
  } while (old != seen);
}

__global__ void half_atomic(const __half *R x, __half *o) { atomicAdd(o + GID % 65536, x[GID]); }

__global__ void quantise_int8(const float *R x, signed char *R y, float s) {
  y[GID] = max(-128, min(127, __float2int_rn(x[GID] * s)));
}

__global__ void dot_int8(const int *R x, int *R y, int n) {
  int s = 0, a = x[GID];
  for (int j = 0; j < n; ++j)
    s = __dp4a(a, x[j], s);
  y[GID] = s;
}

__global__ void in_l2(const float *R x, float *R y) { y[GID] = x[GID] + x[GID ^ 1024]; }

__global__ void fill(float *f, double *d, int *k, int n) {
  int i = GID;
  unsigned h = i * 2654435761u;
  h ^= h >> 15;
  h *= 2246822519u;
  h ^= h >> 13;
  h *= 3266489917u;
  h ^= h >> 16;
  f[i] = (h >> 8) / 16777216.f;
  d[i] = f[i];
  k[i] = n ? h % n : h;
}

int main() {
  const int N = 1 << 26, M = 1 << 24;
  cudaEventCreate(&Start);
  cudaEventCreate(&End);
  float *a = get<float>(N), *b = get<float>(N), *c = get<float>(N), *p = get<float>(N),
        *q = get<float>(N);
  double *d = get<double>(N), *g = get<double>(N);
  int *k = get<int>(N), *id = get<int>(N), *o = get<int>(N);
  fill<<<N / 256, 256>>>(p, d, k, 0);
  fill<<<N / 256, 256>>>(a, d, k, 0);
  fill<<<N / 256, 256>>>(b, g, id, 1 << 20);
  unsigned char *u = (unsigned char *)k, *v = (unsigned char *)o;
  cudaMemset(o, 0, N * 4);
  cudaMemcpyToSymbol(sbox, k, 256, 0, cudaMemcpyDeviceToDevice);
  cudaMemcpyToSymbol(taps, a, 256, 0, cudaMemcpyDeviceToDevice);
  TIME(cub_norm, 16384, 256, a, c, 4096);
  TIME(cub_scan, M / 256, 256, k, o);
  TIME(cub_sort, M / 512, 128, k, o);
  TIME(cg_rows, 16384, 128, a, c, 1000);
  TIME(rand_philox, 4096, 256, c, 256);
  TIME(rand_normal, 4096, 256, c, 256);
  TIME(rand_setup, 1024, 256, (curandState *)c);
  TIME(fir_const, M / 256, 256, a, c, 64);
  TIME(sbox_const, 4096, 256, (unsigned *)k, (unsigned *)o);
  TIME(table_shared, 16384, 256, (unsigned *)k, (unsigned *)o);
  TIME(vec_half8, M / 256, 256, (__half *)a, (__half *)c);
  TIME(pack_relu, 2048, 256, (Pack *)p, (Pack *)q, M);
  TIME(few_blocks_copy, 64, 256, p, q, M);
  TIME(few_blocks_sum, 128, 256, a, c, N);
  TIME(one_block, 1, 1024, p, q, M / 4);
  TIME(one_thread, 1, 1, p, q, 20000);
  TIME(u8_pixels, N / 256, 256, (uchar3 *)k, v);
  TIME(double_literals, 16384, 256, a, c, 64);
  TIME(newton, M / 256, 256, d, g);
  TIME(match_text, M / 256, 256, u, u + 77, o, 64);
  TIME(hamming, 512, 256, (uint64_t *)k, o, 4096);
  TIME(ballot_count, M / 256, 256, a, o);
  TIME(rare_atomic, M / 256, 256, id, o, 12345);
  TIME(check_error, M / 256, 256, a, b, o);
  TIME(lbm9, dim3(32, 2048), 64, a, c, 2048);
  TIME(star25, dim3(48, 48, 48), dim3(8, 8, 8), a, c, 392);
  TIME(wrong_order3d, dim3(40, 40, 40), dim3(8, 8, 8), d, g, 322);
  TIME(tile_halo, dim3(500, 500), dim3(16, 16), a, c, 8002);
  TIME(bilinear, M / 256, 256, a, c, 2048, 4096, 0.49f);
  TIME(rotate_image, dim3(256, 256), dim3(16, 16), a, c, 4096, 0.3f);
  TIME(backproject, dim3(64, 64), dim3(16, 16), a, c, 1024, 300);
  TIME(butterfly, M / 256, 256, q, 4096);
  TIME(bit_reverse, M / 256, 256, a, c);
  TIME(ell_spmv, 4096, 256, id, a, b, c, 1 << 20, 32);
  TIME(label_loss, 4096, 256, a, id, c, 60);
  TIME(channel_affine, 4096, 256, a, b, b + 100, c, 96, 3136, (size_t)N);
  TIME(batch_stats, 64, 256, a, c, 64, 64, 12544);
  TIME(attention_row, 8192, 128, a, b, c, 1024, 64);
  TIME(pair_distance, dim3(256, 256), dim3(16, 16), a, c, 4096, 100);
  TIME(small_solve, 4096, 256, d, g);
  TIME(median9, dim3(256, 256), dim3(16, 16), u, v, 4100);
  TIME(local_histogram, dim3(256, 256), dim3(16, 16), u, c, 4100);
  TIME(sha_like, M / 256, 256, (unsigned *)o);
  TIME(mix64, 4096, 256, (uint64_t *)g, 256);
  TIME(rk4, 1024, 256, d, 100, 0.01);
  TIME(piecewise, 4096, 256, a, c, 64);
  TIME(by_mode, 4096, 256, a, c, 256, 1);
  TIME(fast_math, 4096, 256, a, c, 256);
  TIME(wavefront, 32768, 32, k, o, 0);
  TIME(binomial, 16384, 256, a, c, 256);
  TIME(nbody_tiled, 256, 256, (float4 *)p, (float4 *)q, 65536);
  TIME(wide_copy, 8192, 256, (Wide *)d, (Wide *)g);
  TIME(repeated_pass, 16384, 256, p, q, 64);
  cudaMemset(c, 0, N * 4);
  TIME(cas_max, M / 256, 256, a, c);
  TIME(half_atomic, M / 256, 256, (__half *)a, (__half *)c);
  TIME(quantise_int8, N / 256, 256, a, (signed char *)o, 100.f);
  TIME(dot_int8, 1024, 256, k, o, 2048);
  TIME(in_l2, 8192, 256, a, c);
  TIME(bitonic_step, M / 256, 256, k, 1024, 4096);
}
