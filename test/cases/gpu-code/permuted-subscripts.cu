// run: --
// With the extents unknown the set cannot be counted, but each of the 256 threads writes one element.
__global__ void swap_axes(const float *in, float *out, int batches, int n, int heads, int d) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < batches * heads * n * d) {
    int batch = i / (heads * n * d), rest = i % (heads * n * d);
    int head = rest / (n * d);
    rest = rest % (n * d);
    out[batch * heads * n * d + rest / d * heads * d + head * d + rest % d] = in[i];
  }
}
void run(const float *in, float *out, int batches, int n, int width, int heads) {
  // expect: out=4..1024:upper
  swap_axes<<<1, 256>>>(in, out, batches, n, heads, width / heads);
}
