// run: --param n=1000 -- -std=c11
// needs: opencl
// Without the kernel's source the copies are still known, and nothing is held against them.
// expect-clean
#include <CL/cl.h>

void run(cl_context context, cl_command_queue queue, cl_program program, size_t n, float *x) {
  cl_kernel kernel = clCreateKernel(program, "elsewhere", NULL);
  cl_mem d_x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(float), x, NULL);
  clSetKernelArg(kernel, 0, sizeof d_x, &d_x);
  // expect: flops=unknown declared_in=4000 declared_out=4000
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, d_x, CL_TRUE, 0, n * sizeof(float), x, 0, NULL, NULL);
}
