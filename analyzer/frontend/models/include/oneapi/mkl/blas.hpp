// Stand-in for oneMKL.

#include <oneapi/mkl.hpp>
