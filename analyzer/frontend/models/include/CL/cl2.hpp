// Stand-in for OpenCL.

#include <CL/opencl.hpp>
