// run: --param n=400 --param size=4 --param rank=1 -- -std=c11
// The figures are those of one rank.
#include <mpi.h>
#include <stdlib.h>

double relax(int n, double *u, double *v) {
  int rank, size;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const int own = n / size;
  double change = 0, total;
  // expect: in=816 out=808 flops=200 parallelism=reduction
  for (int i = 1; i <= own; ++i) {
    v[i] = u[i - 1] + u[i + 1];
    change += v[i];
  }
  MPI_Allreduce(&change, &total, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  // expect: in=0 out=1600 parallelism=parallel
  for (int i = 0; i < (rank + 1) * own; ++i)
    u[i] = total;
  return total;
}

// What is sent is read, and what is received is written.
void pass_rows(int n, const float *from, float *to) {
  // expect: in=4800 out=4800
  for (int row = 0; row < 3; ++row)
    MPI_Sendrecv(from + row * n, n, MPI_FLOAT, 1, 0, to + row * n, n, MPI_FLOAT, 0, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

void in_place(int n, double *sums) {
  // expect: in=3200 out=3200
  for (int round = 0; round < 3; ++round)
    MPI_Allreduce(MPI_IN_PLACE, sums, n, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
}

// The packed buffer is local, but the send reads it.
void pack(int n, const double *u) {
  double *edge = malloc(n * sizeof *edge);
  // expect: in=3200 out=3200 parallelism=parallel
  for (int i = 0; i < n; ++i)
    edge[i] = u[i * n];
  MPI_Send(edge, n, MPI_DOUBLE, 1, 0, MPI_COMM_WORLD);
  free(edge);
}

void own_datatype(const double *u, MPI_Datatype column) {
  // expect: in=unknown
  for (int i = 0; i < 3; ++i)
    MPI_Send(u + i, 1, column, 1, 0, MPI_COMM_WORLD);
}
