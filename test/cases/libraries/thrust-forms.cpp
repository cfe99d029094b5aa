// run: --param n=100 -- -std=c++17 -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP
// needs: thrust
// expect-clean
#include <thrust/device_vector.h>
#include <thrust/execution_policy.h>
#include <thrust/for_each.h>
#include <thrust/functional.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>
#include <thrust/iterator/zip_iterator.h>
#include <thrust/reduce.h>
#include <thrust/sequence.h>
#include <thrust/transform.h>
#include <thrust/transform_reduce.h>
#include <vector>

struct Square {
  __host__ __device__ float operator()(float x) const { return x * x; }
};

// expect-function: norm declared_in=400
float norm(int n, const float *x) {
  thrust::host_vector<float> host(x, x + n);
  thrust::device_vector<float> device = host;
  // expect: in=400 out=4 declared_in=400 flops=200 parallelism=reduction
  return thrust::transform_reduce(device.begin(), device.end(), Square(), 0.0f,
                                  thrust::plus<float>());
}

// Reading one element copies it.
// expect-function: last declared_in=0 declared_out=4
int last(int n) {
  thrust::device_vector<int> ids(n);
  // expect: in=0 parallelism=parallel
  thrust::sequence(ids.begin(), ids.end());
  return ids[n - 1];
}

float largest_square(int n, thrust::device_vector<float> &x) {
  const auto squares = thrust::make_transform_iterator(x.begin(), Square());
  // expect: in=400 out=4 flops=100 parallelism=reduction
  return thrust::reduce(squares, squares + n, 0.0f, thrust::maximum<float>());
}

void shifted(int n, thrust::device_vector<double> &x) {
  // expect: in=792 out=792 flops=99 parallelism=parallel
  thrust::transform(x.begin() + 1, x.begin() + n, thrust::make_constant_iterator(1.0),
                    x.begin() + 1, thrust::plus<double>());
}

void by_index(int n, thrust::device_vector<float> &x, thrust::device_ptr<float> y) {
  const float *raw = thrust::raw_pointer_cast(x.data());
  // expect: in=404 out=400 flops=100 parallelism=parallel
  thrust::for_each(thrust::device, thrust::counting_iterator<int>(0),
                   thrust::make_counting_iterator(n), [=](int i) { y[i] = raw[i] + raw[i + 1]; });
}

struct Triad {
  template <class Tuple> __host__ __device__ void operator()(Tuple t) const {
    thrust::get<0>(t) = thrust::get<1>(t) + 3 * thrust::get<2>(t);
  }
};

struct Product {
  __host__ __device__ float operator()(const thrust::tuple<float, float> &t) const {
    return thrust::get<0>(t) * thrust::get<1>(t);
  }
};

// expect-function: zipped declared_in=800 declared_out=400
void zipped(int n, const float *b, const float *c, thrust::host_vector<float> &result) {
  thrust::device_vector<float> x(n), y(b, b + n), z(c, c + n);
  // expect: in=800 out=400 flops=200 parallelism=parallel
  thrust::for_each(thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin(), z.begin())),
                   thrust::make_zip_iterator(thrust::make_tuple(x.end(), y.end(), z.end())),
                   Triad());
  const auto pairs = thrust::make_zip_iterator(thrust::make_tuple(x.begin(), y.begin()));
  // expect: in=800 out=400 flops=100 parallelism=parallel
  thrust::transform(pairs, pairs + n, z.begin(), Product());
  result = z;
}

// expect-function: on_host declared_in=0 declared_out=0
double on_host(int n, const std::vector<double> &x) {
  // expect: in=800 out=8 flops=200 parallelism=reduction
  return thrust::inner_product(x.begin(), x.begin() + n, x.begin(), 0.0);
}
