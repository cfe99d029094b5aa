// run: -- -fopenmp
// expect-clean
#include <mpi.h>
// expect-function: f declared_in=0 declared_out=8000
void f(double *u, int peer) {
#pragma omp target data map(from: u[0:1000])
  {
#pragma omp target data use_device_ptr(u)
    MPI_Recv(u, 1000, MPI_DOUBLE, peer, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
#pragma omp target teams distribute parallel for
    for (int i = 0; i < 1000; ++i) u[i] += 1;
  }
}
