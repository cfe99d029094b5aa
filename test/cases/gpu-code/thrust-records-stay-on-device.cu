// run: -- -std=c++17
// needs: cuda
// The vectors live on the device, whatever their elements are: one upload and one download.
// expect-clean
// expect-function: main declared_in=16000 declared_out=16000
#include <thrust/device_vector.h>
#include <thrust/host_vector.h>
#include <thrust/transform.h>
struct alignas(16) Wind { double east, north; };
struct Halve {
  __host__ __device__ Wind operator()(Wind w) const { return {w.east / 2, w.north / 2}; }
};
int main() {
  thrust::host_vector<Wind> field(1000);
  for (int i = 0; i < 1000; ++i) field[i].east = field[i].north = i;
  thrust::device_vector<Wind> before = field;
  thrust::device_vector<Wind> after(1000);
  for (int step = 0; step < 50; ++step)
    thrust::transform(before.cbegin(), before.cend(), after.begin(), Halve());
  field = after;
  double sum = 0;
  for (int i = 0; i < 1000; ++i) sum += field[i].east + field[i].north;
  return sum > 1;
}
