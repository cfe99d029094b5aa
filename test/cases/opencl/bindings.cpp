// run: --param n=1000 -- -std=c++17
// needs: opencl
// One source is built for two types, and each instantiation gets its own kernel.
// expect-clean
#include <CL/opencl.hpp>

const std::string source = R"(
  kernel void axpy(TYPE a, global const TYPE *x, global TYPE *y) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
  })";

template <class T> void axpy(cl::Context &context, cl::CommandQueue &queue, size_t n, T *x, T *y) {
  cl::Program program(context, source);
  if (sizeof(T) == sizeof(double))
    program.build("-DTYPE=double");
  else
    program.build("-DTYPE=float");
  cl::Buffer d_x(context, x, x + n, true), d_y(context, CL_MEM_READ_WRITE, n * sizeof(T));
  queue.enqueueWriteBuffer(d_y, CL_TRUE, 0, n * sizeof(T), y);

  cl::KernelFunctor<T, cl::Buffer, cl::Buffer> whole(program, "axpy");
  // expect: in=8000 out=4000 declared_in=8000 flops=2000 parallelism=parallel
  // expect: in=16000 out=8000 declared_in=16000 flops=2000 parallelism=parallel
  whole(cl::EnqueueArgs(queue, cl::NDRange(n)), 2, d_x, d_y);

  cl::Kernel tail(program, "axpy");
  tail.setArg(0, T(2));
  tail.setArg(1, d_x);
  tail.setArg(2, d_y);
  // expect: in=800 out=400 declared_out=4000 flops=200
  // expect: in=1600 out=800 declared_out=8000 flops=200
  queue.enqueueNDRangeKernel(tail, cl::NDRange(n - 100), cl::NDRange(100), cl::NullRange);
  cl::copy(queue, d_y, y, y + n);
}

template void axpy(cl::Context &, cl::CommandQueue &, size_t, float *, float *);
template void axpy(cl::Context &, cl::CommandQueue &, size_t, double *, double *);
