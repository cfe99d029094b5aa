#include "wrappers.hpp"

Box::Box(int n, int m, int lda) : extents{n, m}, pitch(lda) {}
int Box::n() const { return extents[0]; }
int Box::lda() const { return pitch; }

double &Span::at(long index) const { return first[index]; }

float &element(float *array, long index) { return array[index]; }
