// Stand-in for hipFFT.

#include <hipfft/hipfft.h>
