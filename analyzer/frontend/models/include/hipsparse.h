// Stand-in for hipSPARSE.

#include <hipsparse/hipsparse.h>
