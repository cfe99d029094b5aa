// run: --
// needs: cuda
// expect-function: f declared_in=4800 declared_out=0
void f(float *h) {
  const cudaExtent box = make_cudaExtent(10 * sizeof(float), 20, 6);
  cudaMemcpy3DParms copy = {};
  cudaMalloc3D(&copy.dstPtr, box);
  float *own = new float[1200]();
  copy.srcPtr = make_cudaPitchedPtr(own, box.width, 10, 20);
  copy.extent = box;
  copy.kind = cudaMemcpyHostToDevice;
  cudaMemcpy3D(&copy);
}
