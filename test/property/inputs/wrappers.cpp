#include "wrappers.hpp"

Box::Box(int n, int m, int lda) : rows(n), columns(m), pitch(lda) {}
int Box::n() const { return rows; }
int Box::lda() const { return pitch; }

double &Span::at(long index) const { return first[index]; }

float &element(float *array, long index) { return array[index]; }
