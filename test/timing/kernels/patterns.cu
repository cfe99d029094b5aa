// Common patterns of CUDA kernels, and loops of one operation.

#include "Timer.cuh"

#include <cuda_fp16.h>
#include <math.h>
#include <stdint.h>
#include <stdlib.h>

__global__ void gemm_naive(const float *a, const float *b, float *c, int n) {
  int r = blockIdx.y * 16 + threadIdx.y, q = blockIdx.x * 16 + threadIdx.x;
  float s = 0;
  for (int k = 0; k < n; ++k)
    s += a[r * n + k] * b[k * n + q];
  c[r * n + q] = s;
}

__global__ void gemm_tiled(const float *a, const float *b, float *c, int n) {
  __shared__ float x[32][32], y[32][32];
  int tx = threadIdx.x, ty = threadIdx.y, r = blockIdx.y * 32 + ty, q = blockIdx.x * 32 + tx;
  float s = 0;
  for (int t = 0; t < n; t += 32) {
    x[ty][tx] = a[r * n + t + tx];
    y[ty][tx] = b[(t + ty) * n + q];
    __syncthreads();
    for (int k = 0; k < 32; ++k)
      s += x[ty][k] * y[k][tx];
    __syncthreads();
  }
  c[r * n + q] = s;
}

__global__ void gemm_regs(const float *R a, const float *R b, float *R c, int n) {
  __shared__ float x[16][64], y[16][64];
  int tx = threadIdx.x, ty = threadIdx.y;
  float s[4][4] = {};
  for (int t = 0; t < n; t += 16) {
    for (int i = 0; i < 4; ++i) {
      x[ty][tx + 16 * i] = a[(t + ty) * n + blockIdx.y * 64 + tx + 16 * i];
      y[ty][tx + 16 * i] = b[(t + ty) * n + blockIdx.x * 64 + tx + 16 * i];
    }
    __syncthreads();
    for (int k = 0; k < 16; ++k)
      for (int i = 0; i < 4; ++i)
        for (int j = 0; j < 4; ++j)
          s[i][j] += x[k][ty + 16 * i] * y[k][tx + 16 * j];
    __syncthreads();
  }
  for (int i = 0; i < 4; ++i)
    for (int j = 0; j < 4; ++j)
      c[(blockIdx.y * 64 + ty + 16 * i) * n + blockIdx.x * 64 + tx + 16 * j] = s[i][j];
}

__global__ void nbody(const float4 *R p, float4 *R f, int n) {
  int i = GID;
  float4 m = p[i];
  float x = 0, y = 0, z = 0;
  for (int j = 0; j < n; ++j) {
    float4 o = p[j];
    float dx = o.x - m.x, dy = o.y - m.y, dz = o.z - m.z,
          r = rsqrtf(dx * dx + dy * dy + dz * dz + 1e-3f), w = o.w * r * r * r;
    x += dx * w;
    y += dy * w;
    z += dz * w;
  }
  f[i] = make_float4(x, y, z, 0);
}

__global__ void nbody_sqrt64(const double *R p, double *R f, int n) {
  int i = GID;
  double s = 0;
  for (int j = 0; j < n; ++j) {
    double dx = p[3 * j] - p[3 * i], dy = p[3 * j + 1] - p[3 * i + 1],
           dz = p[3 * j + 2] - p[3 * i + 2];
    if (j != i)
      s += 1 / sqrt(dx * dx + dy * dy + dz * dz);
  }
  f[i] = s;
}

__global__ void hist_shared(const unsigned char *R k, unsigned *h, int n) {
  __shared__ unsigned s[256];
  s[threadIdx.x] = 0;
  __syncthreads();
  for (int i = GID; i < n; i += gridDim.x * blockDim.x)
    atomicAdd(&s[k[i]], 1u);
  __syncthreads();
  atomicAdd(&h[threadIdx.x], s[threadIdx.x]);
}

__global__ void hist_global(const unsigned char *R k, unsigned *h, int n) {
  int i = GID;
  if (i < n)
    atomicAdd(&h[k[i]], 1u);
}

template <class T, int A> __device__ void sh(const T *x, T *o) {
  __shared__ T s[256];
  s[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&s[threadIdx.x % A], x[GID]);
  __syncthreads();
  if (threadIdx.x == 0)
    o[blockIdx.x] = s[0];
}

__global__ void shat_f1(const float *x, float *o) { sh<float, 1>(x, o); }

__global__ void shat_f8(const float *x, float *o) { sh<float, 8>(x, o); }

__global__ void shat_f32(const float *x, float *o) { sh<float, 32>(x, o); }

__global__ void shat_f256(const float *x, float *o) { sh<float, 256>(x, o); }

__global__ void shat_f1_b64(const float *x, float *o) { sh<float, 1>(x, o); }

__global__ void shat_d1(const double *x, double *o) { sh<double, 1>(x, o); }

__global__ void shat_i1(const int *x, int *o) { sh<int, 1>(x, o); }

__global__ void shat_i8(const int *x, int *o) { sh<int, 8>(x, o); }

__global__ void gat_d1(const double *x, double *o) { atomicAdd(o, x[GID]); }

__global__ void gat_max(const int *x, int *o) { atomicMax(o, x[GID]); }

__global__ void gat_neigh(const double *x, double *o, int p) {
  int i = GID;
  double v = x[i];
  atomicAdd(o + i, v);
  atomicAdd(o + i + 1, v);
  atomicAdd(o + i + p, v);
  atomicAdd(o + i + p + 1, v);
}

__global__ void compact(const float *x, float *o, int *c) {
  float v = x[GID];
  if (v > 0.5f)
    o[atomicAdd(c, 1)] = v;
}

__global__ void tree_sum(const float *x, float *o) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = x[GID];
  __syncthreads();
  for (int k = blockDim.x / 2; k > 0; k >>= 1) {
    if (t < k)
      s[t] += s[t + k];
    __syncthreads();
  }
  if (t == 0)
    o[blockIdx.x] = s[0];
}

__global__ void tree_mod(const float *x, float *o) {
  __shared__ float s[1024];
  unsigned t = threadIdx.x;
  s[t] = x[GID];
  __syncthreads();
  for (unsigned k = 1; k < blockDim.x; k *= 2) {
    if (t % (2 * k) == 0)
      s[t] += s[t + k];
    __syncthreads();
  }
  if (t == 0)
    o[blockIdx.x] = s[0];
}

__global__ void scan_block(const float *x, float *o) {
  __shared__ float s[512];
  int t = threadIdx.x;
  s[t] = x[GID];
  __syncthreads();
  for (int k = 1; k < 512; k *= 2) {
    float v = t >= k ? s[t - k] : 0;
    __syncthreads();
    s[t] += v;
    __syncthreads();
  }
  o[GID] = s[t];
}

__global__ void bitonic_shared(int *x) {
  __shared__ int s[512];
  int t = threadIdx.x;
  s[t] = x[GID];
  __syncthreads();
  for (int k = 2; k <= 512; k *= 2)
    for (int j = k / 2; j > 0; j /= 2) {
      int o = t ^ j;
      if (o > t) {
        int a = s[t], b = s[o];
        if (((t & k) == 0) == (a > b)) {
          s[t] = b;
          s[o] = a;
        }
      }
      __syncthreads();
    }
  x[GID] = s[t];
}

__global__ void softmax_thread(const float *R x, float *R y, int c) {
  const float *p = x + (size_t)GID * c;
  float m = p[0], s = 0;
  for (int j = 0; j < c; ++j)
    m = fmaxf(m, p[j]);
  for (int j = 0; j < c; ++j)
    s += expf(p[j] - m);
  for (int j = 0; j < c; ++j)
    y[(size_t)GID * c + j] = expf(p[j] - m) / s;
}

__global__ void softmax_warp(const float *R x, float *R y, int c) {
  int r = GID / 32, l = threadIdx.x % 32;
  const float *p = x + (size_t)r * c;
  float m = -1e30f, s = 0;
  for (int j = l; j < c; j += 32)
    m = fmaxf(m, p[j]);
  for (int k = 16; k; k /= 2)
    m = fmaxf(m, __shfl_xor_sync(~0u, m, k));
  for (int j = l; j < c; j += 32)
    s += expf(p[j] - m);
  for (int k = 16; k; k /= 2)
    s += __shfl_xor_sync(~0u, s, k);
  for (int j = l; j < c; j += 32)
    y[(size_t)r * c + j] = expf(p[j] - m) / s;
}

__global__ void transpose_naive(const float *R x, float *R y, int n) {
  int c = blockIdx.x * 16 + threadIdx.x, r = blockIdx.y * 16 + threadIdx.y;
  y[c * n + r] = x[r * n + c];
}

__global__ void conv_direct(const float *R x, const float *R w, float *R y, int C, int H, int K) {
  int O = H - K + 1, i = GID, q = i % O, p = i / O % O, m = i / (O * O) % 32, b = i / (O * O * 32);
  float s = 0;
  for (int c = 0; c < C; ++c)
    for (int u = 0; u < K; ++u)
      for (int v = 0; v < K; ++v)
        s += x[((b * C + c) * H + p + u) * H + q + v] * w[((m * C + c) * K + u) * K + v];
  y[i] = s;
}

__global__ void blur_u8(const unsigned char *R x, unsigned char *R y, int n) {
  int c = blockIdx.x * 16 + threadIdx.x, r = blockIdx.y * 16 + threadIdx.y, s = 0;
  for (int u = -2; u <= 2; ++u)
    for (int v = -2; v <= 2; ++v)
      s += x[min(max(r + u, 0), n - 1) * n + min(max(c + v, 0), n - 1)];
  y[r * n + c] = s / 25;
}

__global__ void bilateral(const float *R x, float *R y, int n, float a) {
  int c = blockIdx.x * 16 + threadIdx.x, r = blockIdx.y * 16 + threadIdx.y;
  float m = x[r * n + c], s = 0, t = 0;
  for (int u = -3; u <= 3; ++u)
    for (int v = -3; v <= 3; ++v) {
      int p = r + u, q = c + v;
      if (p < 0)
        p = -p;
      if (q < 0)
        q = -q;
      if (p > n - 1)
        p = n - 1 - u;
      if (q > n - 1)
        q = n - 1 - v;
      float o = x[p * n + q], w = expf(-(o - m) * (o - m) / (2 * a) - (u * u + v * v) / (3 * a));
      s += w * o;
      t += w;
    }
  y[r * n + c] = s / t;
}

__global__ void stencil_march(const float *R x, float *R y, int n) {
  int i = blockIdx.x * 32 + threadIdx.x, j = blockIdx.y * 8 + threadIdx.y;
  if (i < 1 || j < 1 || i >= n - 1 || j >= n - 1)
    return;
  for (int k = 1; k < n - 1; ++k) {
    int o = (k * n + j) * n + i;
    y[o] = x[o - 1] + x[o + 1] + x[o - n] + x[o + n] + x[o - n * n] + x[o + n * n] - 6 * x[o];
  }
}

__global__ void nearest(const float *R p, const float *R c, int *R o, int k) {
  int i = GID, b = 0;
  float m = 1e30f;
  for (int j = 0; j < k; ++j) {
    float d = 0;
    for (int f = 0; f < 8; ++f) {
      float e = p[i * 8 + f] - c[j * 8 + f];
      d += e * e;
    }
    if (d < m) {
      m = d;
      b = j;
    }
  }
  o[i] = b;
}

__global__ void topk(const float *R x, float *R o, int n, int w) {
  float t[16];
  int i = GID;
  for (int j = 0; j < 16; ++j)
    t[j] = 1e30f;
  float worst = 1e30f;
  for (int r = 0; r < n; ++r) {
    float v = x[r * w + i];
    if (v < worst) {
      int j = 15;
      while (j > 0 && t[j - 1] > v) {
        t[j] = t[j - 1];
        --j;
      }
      t[j] = v;
      worst = t[15];
    }
  }
  for (int j = 0; j < 16; ++j)
    o[j * w + i] = t[j];
}

__global__ void bsearch_k(const float *R a, const float *R q, int *R o, int n) {
  float v = q[GID];
  int l = 0, h = n;
  while (h - l > 1) {
    int m = (l + h) / 2;
    if (a[m] > v)
      h = m;
    else
      l = m;
  }
  o[GID] = l;
}

__global__ void lcg_mc(float *o, int n) {
  uint64_t s = GID * 2654435761ull + 1;
  int c = 0;
  for (int j = 0; j < n; ++j) {
    s = (2806196910506780709ull * s + 1) % 9223372036854775808ull;
    double x = (double)s / 9223372036854775808.0;
    s = (2806196910506780709ull * s + 1) % 9223372036854775808ull;
    double y = (double)s / 9223372036854775808.0;
    c += x * x + y * y < 1;
  }
  o[GID] = c;
}

__global__ void hash_rounds(unsigned *o, int n) {
  unsigned a = GID, b = 1, c = 2, d = 3;
  for (int j = 0; j < n; ++j) {
    a += b;
    d ^= a;
    d = d << 16 | d >> 16;
    c += d;
    b ^= c;
    b = b << 12 | b >> 20;
    a += b;
    d ^= a;
    d = d << 8 | d >> 24;
    c += d;
    b ^= c;
    b = b << 7 | b >> 25;
  }
  o[GID] = a ^ b ^ c ^ d;
}

__global__ void modmul(unsigned *o, int n, unsigned m) {
  uint64_t a = GID + 2;
  for (int j = 0; j < n; ++j)
    a = a * a % m + j;
  o[GID] = a;
}

__global__ void black_scholes(const float *R s, const float *R k, float *R c, float *R p) {
  int i = GID;
  float S = s[i] + 1, K = k[i] + 1, d = (logf(S / K) + 0.06f) / 0.3f, e = d - 0.3f,
        a = 0.5f * erfcf(-d * 0.7071f), b = 0.5f * erfcf(-e * 0.7071f);
  c[i] = S * a - K * 0.98f * b;
  p[i] = K * 0.98f * (1 - b) - S * (1 - a);
}

__global__ void dft(const float *R x, float *R y, int n) {
  int i = GID;
  float a = 0, b = 0;
  for (int j = 0; j < n; ++j) {
    float t = 6.2831853f * x[j] * x[i];
    a += cosf(t);
    b += sinf(t);
  }
  y[i] = a * a + b * b;
}

__global__ void pow_small(const double *R x, double *R y, int n) {
  double v = x[GID], s = 0;
  for (int j = 0; j < n; ++j)
    s += pow(v + j, 3.0) + pow(v + j, 2);
  y[GID] = s;
}

__global__ void powf_small(const float *R x, float *R y, int n) {
  float v = x[GID], s = 0;
  for (int j = 0; j < n; ++j)
    s += powf(v + j, 2.f) + powf(v + j, 0.5f);
  y[GID] = s;
}

__global__ void div_invariant(const float *R x, float *R y, int n) {
  float v = x[GID] + 1, s = 0;
  for (int j = 0; j < n; ++j)
    s += (s + j) / v;
  y[GID] = s;
}

__global__ void gelu_half(__half *x) {
  float v = __half2float(x[GID]);
  x[GID] = __float2half(0.5f * v * (1 + tanhf(0.7978f * (v + 0.044715f * v * v * v))));
}

__global__ void half2_fma(__half2 *x, int n) {
  __half2 v = x[GID], s = v;
  for (int j = 0; j < n; ++j)
    s = __hfma2(s, v, v);
  x[GID] = s;
}

__global__ void thomas(const float *R d, float *R o, int n, int w) {
  float c[128], e[128];
  int i = GID;
  c[0] = 0.25f;
  e[0] = d[i];
  for (int j = 1; j < n; ++j) {
    float m = 1 / (4 - c[j - 1]);
    c[j] = m;
    e[j] = (d[j * w + i] - e[j - 1]) * m;
  }
  float x = 0;
  for (int j = n - 1; j >= 0; --j) {
    x = e[j] - c[j] * x;
    o[j * w + i] = x;
  }
}

__global__ void local_sweeps(float *o, int n) {
  float l[80];
  for (int i = 0; i < n; ++i)
    l[i] = GID + i;
  for (int t = 0; t < n; ++t) {
    float v = 0;
    for (int i = t + 1; i < n; ++i) {
      v += l[i] * 1e-3f;
      l[i] = l[i] * 0.5f + v;
    }
  }
  o[GID] = l[n - 1] + l[n / 2];
}

__global__ void edit_distance(const unsigned char *R s, int *R o, int n) {
  int row[65];
  const unsigned char *a = s + GID * 128, *b = a + 64;
  for (int j = 0; j <= n; ++j)
    row[j] = j;
  for (int i = 1; i <= n; ++i) {
    int dg = row[0];
    row[0] = i;
    for (int j = 1; j <= n; ++j) {
      int up = row[j];
      row[j] = min(min(up, row[j - 1]) + 1, dg + (a[i - 1] != b[j - 1]));
      dg = up;
    }
  }
  o[GID] = row[n];
}

__global__ void accumulate_global(const float *a, const float *b, float *c, int n) {
  int i = GID;
  for (int k = 0; k < n; ++k)
    c[i] += a[k * 65536 + i] * b[k];
}

__global__ void matvec_rows(const float *a, const float *x, float *y, int n) {
  int i = GID;
  float s = 0;
  for (int k = 0; k < n; ++k)
    s += a[i * n + k] * x[k];
  y[i] = s;
}

__global__ void column_sum(const float *R a, float *R y, int n, int w) {
  int i = GID;
  float s = 0;
  for (int k = 0; k < n; ++k)
    s += a[k * w + i];
  y[i] = s;
}

__global__ void embedding(const float *R t, const int *R id, float *R o, int d) {
  int r = id[blockIdx.x];
  for (int j = threadIdx.x; j < d; j += blockDim.x)
    o[(size_t)blockIdx.x * d + j] = t[(size_t)r * d + j];
}

__global__ void maxpool(const float *R x, float *R y, int H) {
  int i = GID, O = H / 2, q = i % O, p = i / O % O, c = i / (O * O);
  float m = -1;
  for (int u = 0; u < 2; ++u)
    for (int v = 0; v < 2; ++v)
      m = fmaxf(m, x[(c * H + 2 * p + u) * H + 2 * q + v]);
  y[i] = m;
}

__global__ void permute64(const float *R x, float *R y, int64_t a, int64_t b, int64_t c) {
  int64_t i = GID, k = i % c, j = i / c % b, l = i / (c * b) % a, m = i / (c * b * a);
  y[((m * b + j) * a + l) * c + k] = x[i];
}

struct Particle {
  float x, y, z, u, v, w, m, q;
};

__global__ void aos_push(Particle *p, float dt) {
  int i = GID;
  p[i].x += p[i].u * dt;
  p[i].y += p[i].v * dt;
  p[i].z += p[i].w * dt;
}

__global__ void chunk_per_thread(const unsigned *R x, unsigned *R o, int n) {
  unsigned h = 0;
  for (int j = 0; j < n; ++j)
    h = h * 31 + x[GID * n + j];
  o[GID] = h;
}

__global__ void bytes_per_thread(const unsigned char *R x, unsigned char *R o, int n) {
  for (int j = 0; j < n; ++j)
    o[GID * n + j] = x[GID * n + j] ^ 85;
}

__global__ void leader_sums(const float *R x, float *R o) {
  __shared__ float s[256];
  s[threadIdx.x] = x[GID];
  __syncthreads();
  if (threadIdx.x == 0) {
    float t = 0;
    for (int j = 0; j < blockDim.x; ++j)
      t += s[j];
    o[blockIdx.x] = t;
  }
}

__global__ void cutoff_pairs(const float4 *R p, float *R f, int n) {
  float4 m = p[GID];
  float s = 0;
  for (int j = 0; j < n; ++j) {
    float4 o = p[j];
    float dx = o.x - m.x, dy = o.y - m.y, dz = o.z - m.z, r = dx * dx + dy * dy + dz * dz;
    if (r < 0.04f) {
      float i = 1 / (r + 1), c = i * i * i;
      s += c * (c - 0.5f) * i;
    }
  }
  f[GID] = s;
}

__global__ void floyd(int *d, int n, int k) {
  int x = blockIdx.x * 16 + threadIdx.x, y = blockIdx.y * 16 + threadIdx.y,
      v = d[y * n + k] + d[k * n + x];
  if (v < d[y * n + x])
    d[y * n + x] = v;
}

__global__ void tiny_blocks(const float *R x, float *R y) { y[GID] = x[GID] * 2; }

__global__ void poly_unrolled(float *x) {
  float v = x[GID], a = v, b = v + 1, c = v + 2, d = v + 3;
  for (int j = 0; j < 256; ++j) {
    a = a * v + b;
    b = b * v + c;
    c = c * v + d;
    d = d * v + a;
  }
  x[GID] = a + b + c + d;
}

__global__ void dead_work(float *x, int n) {
  float v = x[GID], w = v;
  for (int j = 0; j < n; ++j) {
    v = v * 0.5f + 1;
    w = sinf(w) + expf(w);
  }
  x[GID] = v;
}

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

__global__ void ramp(float *f, int n) { f[GID] = (float)GID / n; }

int main() {
  const int N = 1 << 26, M = 1 << 24;
  cudaEventCreate(&Start);
  cudaEventCreate(&End);
  float *a = get<float>(N), *b = get<float>(N), *c = get<float>(N), *e = get<float>(N);
  double *d = get<double>(N), *g = get<double>(N);
  int *k = get<int>(N), *id = get<int>(N), *o = get<int>(N);
  fill<<<N / 256, 256>>>(a, d, k, 0);
  fill<<<N / 256, 256>>>(b, g, id, 50000);
  unsigned char *u = (unsigned char *)k, *v = (unsigned char *)o;
  cudaMemset(o, 0, N * 4);
  ramp<<<N / 256, 256>>>(e, N);
  TIME(gemm_naive, dim3(128, 128), dim3(16, 16), a, b, c, 2048);
  TIME(gemm_tiled, dim3(64, 64), dim3(32, 32), a, b, c, 2048);
  TIME(gemm_regs, dim3(32, 32), dim3(16, 16), a, b, c, 2048);
  TIME(nbody, 128, 256, (float4 *)a, (float4 *)c, 32768);
  TIME(nbody_sqrt64, 64, 256, d, g, 16384);
  TIME(hist_shared, 1024, 256, u, (unsigned *)o, N);
  TIME(hist_global, M / 256, 256, u, (unsigned *)o, M);
  TIME(shat_f1, M / 256, 256, a, c);
  TIME(shat_f8, M / 256, 256, a, c);
  TIME(shat_f32, M / 256, 256, a, c);
  TIME(shat_f256, M / 256, 256, a, c);
  TIME(shat_f1_b64, M / 64, 64, a, c);
  TIME(shat_d1, M / 256, 256, d, g);
  TIME(shat_i1, M / 256, 256, k, o);
  TIME(shat_i8, M / 256, 256, k, o);
  TIME(gat_d1, 4096, 256, d, g);
  TIME(gat_max, M / 256, 256, k, o);
  TIME(gat_neigh, M / 256, 256, d, g, 4100);
  cudaMemset(o, 0, 4);
  TIME(compact, M / 256, 256, a, c, o);
  TIME(tree_sum, N / 256, 256, a, c);
  TIME(tree_mod, N / 1024, 1024, a, c);
  TIME(scan_block, N / 512, 512, a, c);
  TIME(softmax_thread, 256, 256, a, c, 784);
  TIME(softmax_warp, 8192, 256, a, c, 784);
  TIME(transpose_naive, dim3(512, 512), dim3(16, 16), a, c, 8192);
  TIME(conv_direct, 16 * 32 * 60 * 60 / 256, 256, a, b, c, 16, 64, 5);
  TIME(blur_u8, dim3(256, 256), dim3(16, 16), u, v, 4096);
  TIME(bilateral, dim3(128, 128), dim3(16, 16), a, c, 2048, 0.5f);
  TIME(stencil_march, dim3(12, 48), dim3(32, 8), a, c, 384);
  TIME(nearest, 4096, 256, a, b, o, 256);
  TIME(topk, 64, 256, a, c, 4096, 16384);
  TIME(bsearch_k, M / 256, 256, e, a, o, N);
  TIME(lcg_mc, 4096, 256, c, 256);
  TIME(hash_rounds, 4096, 256, (unsigned *)o, 512);
  TIME(modmul, 4096, 256, (unsigned *)o, 128, 1000003);
  TIME(black_scholes, M / 256, 256, a, b, c, c + M);
  TIME(dft, 512, 256, a, c, 2048);
  TIME(pow_small, 4096, 256, d, g, 32);
  TIME(powf_small, 4096, 256, a, c, 64);
  TIME(div_invariant, 4096, 256, b, c, 64);
  TIME(gelu_half, N / 256, 256, (__half *)c);
  TIME(half2_fma, 4096, 256, (__half2 *)c, 2048);
  TIME(thomas, 1024, 256, a, c, 128, 262144);
  TIME(local_sweeps, 1500, 64, c, 80);
  TIME(edit_distance, 512, 256, u, o, 64);
  TIME(accumulate_global, 256, 256, a, b, c, 512);
  TIME(matvec_rows, 32, 256, a, b, c, 8192);
  TIME(column_sum, 16, 256, a, c, 8192, 4096);
  TIME(embedding, 65536, 128, a, id, c, 768);
  TIME(maxpool, M / 256, 256, a, c, 128);
  TIME(permute64, M / 256, 256, a, c, 12, 100, 56);
  TIME(aos_push, 32768, 256, (Particle *)b, 0.f);
  TIME(chunk_per_thread, 512, 256, (unsigned *)k, (unsigned *)o, 512);
  TIME(bytes_per_thread, 1024, 256, u, v, 256);
  TIME(leader_sums, M / 256, 256, a, c);
  TIME(cutoff_pairs, 256, 256, (float4 *)a, c, 8192);
  TIME(floyd, dim3(256, 256), dim3(16, 16), id, 4096, 7);
  TIME(tiny_blocks, M / 32, 32, a, c);
  TIME(poly_unrolled, 16384, 256, c);
  TIME(dead_work, 16384, 256, c, 128);
  TIME(bitonic_shared, M / 512, 512, k);
}
