// run: -- -std=c11 -fopenacc
// expect-absent: section-too-small
// A rank's share of a grid is `last - first`, of which large sizes say nothing.

double lost_sum(int first, int last, const double *x) {
  const int n = last - first + 1;
  double sum = 0;
  // expect-finding: missing-copy-out
#pragma acc parallel loop copyin(x[0:n])
  for (int i = 0; i < n; ++i)
    sum += x[i];
  return sum;
}

void shared_scratch(int first, int last, const double *restrict x, double *restrict y) {
  const int n = last - first + 1;
  double window[4];
  // expect-finding: data-race
#pragma acc parallel loop copyin(x[0:n]) copyout(y[0:n - 3]) create(window)
  for (int i = 0; i < n - 3; ++i) {
    for (int s = 0; s < 4; ++s)
      window[s] = x[i + s];
    y[i] = window[0] + window[1] - window[2] + window[3];
  }
}

void halo(int first, int last, double *restrict state, double *restrict edge) {
  const int n = last - first + 1;
#pragma acc parallel loop collapse(3) copyin(state[0:4 * 204 * (n + 4)]) copyout(edge[0:1600])
  for (int v = 0; v < 4; ++v)
    for (int k = 0; k < 200; ++k)
      for (int s = 0; s < 2; ++s)
        edge[v * 400 + k * 2 + s] = state[v * 204 * (n + 4) + (k + 2) * (n + 4) + 2 + s] +
                                    state[v * 204 * (n + 4) + (k + 2) * (n + 4) + n + s];
}
