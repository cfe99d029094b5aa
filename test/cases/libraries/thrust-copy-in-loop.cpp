// run: --param n=100 -- -std=c++17 -DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP
// needs: thrust
// The same weights go to the device on every trip.
#include <thrust/device_vector.h>
#include <thrust/reduce.h>

// expect-function: repeated declared_in=4000
float repeated(int n, const float *weights) {
  thrust::device_vector<float> device(n);
  float total = 0;
  for (int round = 0; round < 10; ++round) {
    // expect-finding: transfer-in-loop
    thrust::copy(weights, weights + n, device.begin());
    total += thrust::reduce(device.begin(), device.end());
  }
  return total;
}
