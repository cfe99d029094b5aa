// run: --
// needs: cuda
// expect-clean
// The pointers in the member array lead to the device, whatever the record's other members hold.
#include <vector>

__global__ void fill(float *x) { x[threadIdx.x] = 1; }

struct Buffer {
  bool managed = false;
  float *data;
};

struct Parameters {
  std::vector<float> weights;
  Buffer onDevice[16];
};

void prepare(Parameters &all, int devices) {
  for (int d = 0; d < devices; ++d) {
    if (all.onDevice[d].managed)
      cudaMallocManaged(&all.onDevice[d].data, 128 * sizeof(float));
    else
      cudaMalloc(&all.onDevice[d].data, 128 * sizeof(float));
    fill<<<1, 128>>>(all.onDevice[d].data);
  }
}

struct Share {
  float *host, *device;
};

void shareOut(int parts) {
  Share shares[8];
  for (int p = 0; p < parts; ++p) {
    shares[p].host = new float[128]();
    cudaMalloc(&shares[p].device, 128 * sizeof(float));
  }
  for (int p = 0; p < parts; ++p) {
    fill<<<1, 128>>>(shares[p].device);
    cudaMemcpy(shares[p].host, shares[p].device, 128 * sizeof(float), cudaMemcpyDeviceToHost);
  }
}

int main(int devices, char **) {
  Parameters all;
  all.weights.resize(100);
  prepare(all, devices);
  cudaMemcpy(all.onDevice[devices - 1].data, all.weights.data(), 100 * sizeof(float), cudaMemcpyHostToDevice);
  return all.weights[3];
}
