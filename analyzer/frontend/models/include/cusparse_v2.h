// Stand-in for cuSPARSE.

#include <cusparse.h>
