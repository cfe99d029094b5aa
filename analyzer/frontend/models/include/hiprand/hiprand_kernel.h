// Stand-in for hipRAND.

#include <hiprand/hiprand.h>
