#pragma once

float dot(const float *a, const float *b, int n);

// Sets pull[i] to the force on body i from all n bodies, which lie on a line.
void attract(const float *position, float *pull, int n);
