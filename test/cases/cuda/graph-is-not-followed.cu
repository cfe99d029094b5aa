// run: --param n=1024 -- -std=c++17
// needs: cuda
// What a graph copies when it is launched is not known, so the total must not pass for exact.
// expect-function: replay declared_in=unknown
void replay(int n, float *x, cudaGraphExec_t graph, cudaStream_t stream) {
  float *d_x;
  cudaMalloc(&d_x, n * sizeof(float));
  cudaMemcpy(d_x, x, n * sizeof(float), cudaMemcpyHostToDevice);
  cudaGraphLaunch(graph, stream);
}
