// run: --param n=100 -- -std=c++17
// expect-clean
#include <RAJA/RAJA.hpp>

using OnDevice = RAJA::cuda_exec<256>;

// expect-function: norm declared_in=800 declared_out=0
double norm(int n, const double *x) {
  double *d_x;
  cudaMalloc(&d_x, n * sizeof(double));
  cudaMemcpy(d_x, x, n * sizeof(double), cudaMemcpyHostToDevice);
  RAJA::ReduceSum<RAJA::cuda_reduce, double> sum(0);
  // expect: in=800 out=8 declared_in=800 flops=200 parallelism=reduction
  RAJA::forall<OnDevice>(RAJA::RangeSegment(0, n), [=] RAJA_DEVICE(int i) { sum += d_x[i] * d_x[i]; });
  cudaFree(d_x);
  return sum.get();
}

void every_third(int n, float *x) {
  // expect: in=136 out=136 flops=34 parallelism=parallel
  RAJA::forall<RAJA::omp_parallel_for_exec>(RAJA::RangeStrideSegment(0, n, 3), [=](auto i) { x[i] *= 2; });
}

void running(int n, float *x) {
  // expect: in=400 out=396 flops=99 parallelism=serial
  RAJA::forall<RAJA::seq_exec>(RAJA::RangeSegment(1, n), [=](int i) { x[i] += x[i - 1]; });
}

void transpose(int n, double *a, double *b) {
  using namespace RAJA::statement;
  using Nest = RAJA::KernelPolicy<For<1, RAJA::omp_parallel_for_exec, For<0, RAJA::seq_exec, Lambda<0>>>>;
  RAJA::View<double, RAJA::Layout<2>> from(a, n, 10), to(b, 10, n);
  // expect: in=8000 out=8000 flops=0 parallelism=parallel
  RAJA::kernel<Nest>(RAJA::make_tuple(RAJA::RangeSegment(0, n), RAJA::RangeSegment(0, 10)),
                     [=](int i, int j) { to(j, i) = from(i, j); });
}
