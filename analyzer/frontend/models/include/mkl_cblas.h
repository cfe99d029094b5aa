// Stand-in for oneMKL.

#include <cblas.h>
