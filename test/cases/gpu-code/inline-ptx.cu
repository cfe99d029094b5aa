// run: --
// needs: cuda
__global__ void stream(const float4 *x, float *y) {
  float a, b, c, d;
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  asm("ld.global.nc.v4.f32 {%0,%1,%2,%3}, [%4];" : "=f"(a), "=f"(b), "=f"(c), "=f"(d) : "l"(x + threadIdx.x));
  asm("tanh.approx.f32 %0, %1;" : "=f"(a) : "f"(b));
  asm volatile("st.global.f32 [%0], %1;" ::"l"(y + lane), "f"(a));
}
__global__ void guarded(float *y) {
  asm volatile("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p st.global.f32 [%0], 0f00000000; }" ::"l"(y), "r"(threadIdx.x));
}
void f(const float4 *x, float *y) {
  // expect: in=1024 out=128
  stream<<<1, 64>>>(x, y);
  // expect: out=unknown
  guarded<<<1, 64>>>(y);
}
