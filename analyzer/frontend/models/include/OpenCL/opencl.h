// Stand-in for OpenCL.

#include <CL/cl.h>
