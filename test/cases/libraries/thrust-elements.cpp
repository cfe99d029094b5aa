// run: --param n=100 -- -std=c++17
// needs: thrust
// Each use of one element on the host is a copy of its own.
// expect-clean
#include <iostream>
#include <iterator>
#include <thrust/copy.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/scan.h>
#include <thrust/sort.h>

// expect-function: report declared_in=404 declared_out=408
void report(int n, const int *counts) {
  thrust::device_vector<int> d(counts, counts + n);
  d[0] = 3;
  // expect: in=400 out=400
  thrust::inclusive_scan(d.begin(), d.end(), d.begin());
  // expect: in=400 parallelism=reduction
  const auto largest = thrust::max_element(d.begin(), d.end());
  std::cout << *largest << d.back();
  thrust::copy(d.begin(), d.end(), std::ostream_iterator<int>(std::cout));
}

// expect-function: sorted declared_in=400 declared_out=400
void sorted(int n, float *keys) {
  thrust::device_vector<float> d(keys, keys + n);
  // expect: in=400 out=0..400:upper
  thrust::sort(d.begin(), d.end());
  for (int i = 0; i < n; ++i)
    keys[i] = d[i];
}
