// run: --param n=100 -- -std=c++17 -fopenmp -fopenmp-version=51
// Each way of naming storage, and the bytes that it stands for.
#include <omp.h>
#include <vector>

double grid[10][8];

// expect-function: sections declared_in=1168 declared_out=128
void sections() {
  #pragma omp target data map(to: grid[2:3][0:8])
  {}
  #pragma omp target data map(to: grid[2][1:4])
  {}
  #pragma omp target data map(to: grid[6:][:], grid[0][2:])
  {}
  #pragma omp target data map(to: grid)
  {
    #pragma omp target update from(grid[1:3][2:4])
    #pragma omp target update from(grid[1][0:4:2])
  }
}

void by_value(int n, double *y) {
  double weights[4] = {1, 2, 3, 4};
  // expect: declared_in=32 declared_out=800
  #pragma omp target teams distribute parallel for firstprivate(weights) map(from: y[0:n])
  for (int i = 0; i < n; ++i)
    y[i] = weights[i % 4];
}

void private_scratch(int n, double *y) {
  double scratch[4];
  int i, k;
  // expect: in=800 out=800 declared_in=800 declared_out=800 parallelism=parallel
  #pragma omp target teams distribute parallel for private(scratch, k) map(y[0:n])
  for (i = 0; i < n; ++i) {
    for (k = 0; k < 4; ++k)
      scratch[k] = k * y[i];
    y[i] = scratch[1] + scratch[3];
  }
}

void array_reduction(int n, const int *x, long *bins) {
  // expect: declared_in=432 declared_out=32
  #pragma omp target teams distribute parallel for reduction(+: bins[0:4]) map(to: x[0:n])
  for (int i = 0; i < n; ++i)
    bins[x[i] & 3] += 1;
}

// The members that the kernel names are mapped both ways, the pointer among them.
struct Field {
  int count = 100;
  double *values = nullptr;
  double factor = 2;
  void scale() {
    // expect: declared_in=820 declared_out=820
    #pragma omp target map(values[0:100])
    for (int i = 0; i < count; ++i)
      values[i] *= factor;
  }
};

template <class T> void twice(int n, std::vector<T> &v) {
  T *data = v.data();
  // expect: in=400 declared_in=400 declared_out=400
  // expect: in=800 declared_in=800 declared_out=800
  #pragma omp target teams distribute parallel for map(data[0:n])
  for (int i = 0; i < n; ++i)
    data[i] *= 2;
}
void both(int n, std::vector<float> &narrow, std::vector<double> &wide) {
  twice(n, narrow);
  twice(n, wide);
}

struct Row {
  long count;
  float *values;
};
#pragma omp declare mapper(deep: Row r) map(r, r.values[0:r.count])

// expect-function: named_mapper declared_in=432 declared_out=0
void named_mapper(int n, float *data) {
  Row row = {n, data};
  #pragma omp target data map(to: row)
  {}
  #pragma omp target data map(mapper(deep), to: row)
  {}
}

// expect-function: rectangle declared_in=96 declared_out=0
void rectangle(double *on_device) {
  const size_t volume[2] = {3, 4}, at[2] = {1, 2}, extent[2] = {10, 8};
  omp_target_memcpy_rect(on_device, grid, sizeof(double), 2, volume, at, at, extent, extent,
                         omp_get_default_device(), omp_get_initial_device());
}

// Each team and thread finds its own element, as in CUDA.
void by_thread_number(int n, double *y) {
  // expect: in=800 out=800 flops=100 declared_in=800
  #pragma omp target teams num_teams(n / 25) thread_limit(25) map(y[0:n])
  {
    #pragma omp parallel
    y[omp_get_team_num() * omp_get_num_threads() + omp_get_thread_num()] *= 2;
  }
}
