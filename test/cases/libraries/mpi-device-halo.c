// run: --param n=100 -- -std=c11 -fopenmp
// MPI reads its buffer on the host, where the kernel's result has not arrived.
#include <mpi.h>

void send_stale(int n, double *u) {
  // expect-finding: missing-copy-out
#pragma omp target teams distribute parallel for map(to : u[0 : n])
  for (int i = 0; i < n; ++i)
    u[i] *= 2;
  MPI_Send(u, n, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
}
