// run: --
// expect-clean
// Near misses of the races that data or a guessed size could suggest.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <vector>
#define D2H cudaMemcpyDeviceToHost
const int N = 1 << 20;
#define GID (blockIdx.x * blockDim.x + threadIdx.x)

__device__ unsigned count = 0;
__global__ void lb(const float *x, float *p) {
  __shared__ bool last;
  __shared__ float s;
  if (threadIdx.x == 0)
    s = 0;
  __syncthreads();
  atomicAdd(&s, x[GID]);
  __syncthreads();
  if (threadIdx.x == 0) {
    p[blockIdx.x] = s;
    __threadfence();
    last = atomicInc(&count, gridDim.x) == gridDim.x - 1;
  }
  __syncthreads();
  if (last && threadIdx.x == 0) {
    float t = 0;
    for (int i = 0; i < gridDim.x; ++i)
      t += p[i];
    p[0] = t;
    count = 0;
  }
}
void last_block(const float *x, float *p) { lb<<<64, 256>>>(x, p); }

__global__ void sf(float *x) {
  __shared__ int changed;
  do {
    __syncthreads();
    if (threadIdx.x == 0)
      changed = 0;
    __syncthreads();
    if (x[GID] > 1) {
      x[GID] /= 2;
      changed = 1;
    }
    __syncthreads();
  } while (changed);
}
void shared_flag_loop(float *x) { sf<<<64, 256>>>(x); }

__global__ void as(float *x, const float *m) {
  __shared__ float v;
  v = m[blockIdx.x];
  x[GID] *= v;
}
void all_set_shared_scalar(float *x, const float *m) { as<<<64, 256>>>(x, m); }

__global__ void ph(const unsigned char *d, int *h) {
  __shared__ int s[64 * 64];
  for (int b = 0; b < 64; ++b)
    s[b * 64 + threadIdx.x] = 0;
  for (int i = GID; i < N; i += 64 * 64)
    s[(d[i] >> 2) * 64 + threadIdx.x]++;
  __syncthreads();
  int t = 0;
  for (int k = 0; k < 64; ++k)
    t += s[threadIdx.x * 64 + k];
  atomicAdd(&h[threadIdx.x], t);
}
void private_histogram(const unsigned char *d, int *h) { ph<<<64, 64>>>(d, h); }

__global__ void lh(const unsigned char *d, int *o) {
  int c[256] = {};
  for (int k = 0; k < 100; ++k)
    c[d[GID * 100 + k]]++;
  o[GID] = c[7];
}
void local_histogram(const unsigned char *d, int *h) { lh<<<64, 256>>>(d, h); }

__global__ void pm(const int *p, float *x) { x[p[GID]] += 1; }
void permutation(const int *p, float *h) {
  float *x;
  cudaMalloc(&x, N * 4);
  cudaMemset(x, 0, N * 4);
  pm<<<N / 256, 256>>>(p, x);
  cudaMemcpy(h, x, N * 4, D2H);
}

__global__ void ps(const int *p, float *x) {
  __shared__ float s[256];
  s[threadIdx.x] = x[GID];
  __syncthreads();
  s[p[threadIdx.x]] += 1;
  __syncthreads();
  x[GID] = s[threadIdx.x];
}
void permutation_in_shared(const int *p, float *x) { ps<<<64, 256>>>(p, x); }

__global__ void col(const int *e, const int *c, float *f, int colour) {
  int i = GID;
  if (c[i] == colour)
    f[e[i]] += 1;
}
void coloured(const int *e, const int *c, float *h) {
  float *f;
  cudaMalloc(&f, 4000);
  cudaMemset(f, 0, 4000);
  for (int k = 0; k < 8; ++k)
    col<<<N / 256, 256>>>(e, c, f, k);
  cudaMemcpy(h, f, 4000, D2H);
}

__global__ void lut(const unsigned char *d, const float *g, float *o) {
  __shared__ float t[256];
  t[threadIdx.x] = g[threadIdx.x];
  __syncthreads();
  o[GID] = t[d[GID]];
}
void lut_with_barrier(const unsigned char *d, const float *g, float *o) {
  lut<<<64, 256>>>(d, g, o);
}

__global__ void sb(float *x, float *o, int n) {
  if (GID == 0)
    *o += x[0];
}
void single_block_unbound(float *x, float *o, int n) { sb<<<(n + 255) / 256, 256>>>(x, o, n); }

__global__ void oe(int *a, int n, int phase) {
  int i = 2 * GID + phase;
  if (i + 1 < n && a[i] > a[i + 1]) {
    int t = a[i];
    a[i] = a[i + 1];
    a[i + 1] = t;
  }
}
void shift_by_parity(int *a, int n) {
  for (int p = 0; p < n; ++p)
    oe<<<(n / 2 + 255) / 256, 256>>>(a, n, p % 2);
}

__global__ void rr(float *a, int rows, int cols, int ld) {
  int r = GID;
  if (r < rows)
    for (int c = 1; c < cols; ++c)
      a[r * ld + c] += a[r * ld + c - 1];
}
void row_recurrence(float *a, int rows, int cols, int ld) {
  rr<<<(rows + 255) / 256, 256>>>(a, rows, cols, ld);
}

__global__ void tc(float *a, int n, int dim) {
  int r = GID;
  if (r < n)
    for (int c = 1; c < dim; ++c)
      a[r * 3 + c] = a[r * 3 + c - 1];
}
void three_components(float *a, int n, int dim) { tc<<<(n + 255) / 256, 256>>>(a, n, dim); }

__global__ void wf(int *a, int n, int d) {
  int i = GID + 1, j = d - i;
  if (i < n && j >= 1 && j < n)
    a[i * n + j] = a[(i - 1) * n + j] + a[i * n + j - 1];
}
void wavefront(int *a, int n) {
  for (int d = 2; d < 2 * n - 1; ++d)
    wf<<<(n + 255) / 256, 256>>>(a, n, d);
}

__global__ void hl(float *u, int nx, int ny) {
  int j = GID;
  if (j < ny) {
    u[j * (nx + 2)] = u[j * (nx + 2) + nx];
    u[j * (nx + 2) + nx + 1] = u[j * (nx + 2) + 1];
  }
}
void periodic_halo(float *u, int nx, int ny) { hl<<<(ny + 255) / 256, 256>>>(u, nx, ny); }

__global__ void fo(float *a, int half) {
  int i = GID;
  if (i < half)
    a[i] += a[i + half];
}
void fold(float *a, int n) {
  for (int h = n / 2; h > 0; h /= 2)
    fo<<<(h + 255) / 256, 256>>>(a, h);
}

struct Q {
  int head;
  float v[256];
};
__global__ void sq(float *x) {
  __shared__ Q q;
  if (threadIdx.x == 0)
    q.head = 0;
  __syncthreads();
  if (x[GID] > 0)
    q.v[atomicAdd(&q.head, 1)] = x[GID];
  __syncthreads();
  if (threadIdx.x < q.head)
    x[GID] = q.v[threadIdx.x];
}
void shared_struct(float *x) { sq<<<64, 256>>>(x); }

__device__ __shared__ float state[256];
__global__ void keep(float *x) {
  state[threadIdx.x] = x[GID];
  __syncthreads();
  x[GID] = state[255 - threadIdx.x];
}
void shared_at_file_scope(float *x) { keep<<<64, 256>>>(x); }
