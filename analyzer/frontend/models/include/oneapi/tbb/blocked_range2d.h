// Stand-in for TBB.

#include <offload-estimate/tbb.h>
