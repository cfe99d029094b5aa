// Stand-in for cuRAND.

#include <curand.h>
