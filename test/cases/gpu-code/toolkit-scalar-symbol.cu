// run: --
// needs: cuda
// The toolkit declares this overload only where __CUDACC__ is defined.
__constant__ double factor;
__global__ void scale(double *x) { x[threadIdx.x] *= factor; }
// expect-function: f declared_in=8
void f(double *x, double by) {
  cudaMemcpyToSymbol(factor, &by, sizeof by);
  scale<<<1, 256>>>(x);
}
