// run: --param width=64 --param height=10 -- -std=c11
// needs: opencl
// The file is found by its name, and compiled with the options that the program builds it with.
// expect-clean
#include <CL/cl.h>
#include <stdio.h>

const char *read_file(const char *name);

// expect-function: blur declared_in=5120 declared_out=5120
void blur(cl_context context, cl_command_queue queue, int width, int height, double *image) {
  const size_t bytes = sizeof(double) * width * height;
  const char *text = read_file("blur.cl");
  char options[64];
  sprintf(options, "-D REAL=double -DWEIGHT=%f", 0.25);
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &text, NULL, &status);
  if (status != CL_SUCCESS || clBuildProgram(program, 0, NULL, options, NULL, NULL) != CL_SUCCESS)
    return;
  cl_kernel kernel = clCreateKernel(program, "blur", &status);
  cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, bytes, image, &status);
  cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, &status);
  int next = 0;
  clSetKernelArg(kernel, next++, sizeof(int), &width);
  clSetKernelArg(kernel, next++, sizeof(cl_mem), &in);
  clSetKernelArg(kernel, next++, sizeof(cl_mem), &out);
  clSetKernelArg(kernel, next++, 16 * sizeof(double), NULL);
  const size_t global[] = {width, height}, local[] = {16, 1};
  // expect: in=5120 out=5120 declared_in=5120 declared_out=5120 flops=640 parallelism=parallel
  clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, local, 0, NULL, NULL);
  clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, image, 0, NULL, NULL);
}
