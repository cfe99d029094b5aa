// run: --param n=1000 -- -std=c11
// needs: opencl
// The functions of the file of findings, each without its mistake.
// expect-clean
#include <CL/cl.h>

static const char *source = "__kernel void set(__global float *y) { y[get_global_id(0)] = 1; }\n"
                            "__kernel void twice(__global float *y) { y[get_global_id(0)] *= 2; }\n";

static void run(cl_context context, cl_command_queue queue, const char *name, cl_mem y, size_t n) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
  clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  cl_kernel kernel = clCreateKernel(program, name, NULL);
  clSetKernelArg(kernel, 0, sizeof y, &y);
  clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &n, NULL, 0, NULL, NULL);
}

void output_sent(cl_context context, cl_command_queue queue, size_t n, float *y) {
  cl_mem d_y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(float), y, NULL);
  run(context, queue, "twice", d_y, n);
  clEnqueueReadBuffer(queue, d_y, CL_TRUE, 0, n * sizeof(float), y, 0, NULL, NULL);
}

void count_not_bytes(cl_context context, cl_command_queue queue, size_t n, float *y) {
  cl_mem d_y = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(float), NULL, NULL);
  clEnqueueWriteBuffer(queue, d_y, CL_TRUE, 0, n * sizeof(float), y, 0, NULL, NULL);
  run(context, queue, "twice", d_y, n);
  clEnqueueReadBuffer(queue, d_y, CL_TRUE, 0, n * sizeof(float), y, 0, NULL, NULL);
}
