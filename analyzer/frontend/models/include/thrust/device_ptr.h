// Stand-in for Thrust.

#include <offload-estimate/thrust.h>
