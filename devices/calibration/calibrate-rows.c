//===- calibrate-rows.c - Few threads with long loops, in OpenMP ----------===//
//
// Shows how a compiler shares out a short parallel loop, how many loads it keeps
// in flight, and whether it heeds restrict. Prints the seconds of each kernel.
//
//     clang -O3 -fopenmp --offload-arch=native calibrate-rows.c
//
//===----------------------------------------------------------------------===//

#include <omp.h>
#include <stdio.h>
#include <stdlib.h>

void sameRow(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) for (int K = 0; K < M; ++K) for (int J = 0; J < N; ++J) C[I * N + J] += A[I * N + K] * B[K * N + J];
}

void sameRowRestrict(int N, int M, double *restrict A, double *restrict B, double *restrict C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) for (int K = 0; K < M; ++K) for (int J = 0; J < N; ++J) C[I * N + J] += A[I * N + K] * B[K * N + J];
}

void column(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) for (int K = 0; K < M; ++K) for (int J = 0; J < N; ++J) C[J * N + I] += A[K * N + I] * B[K * N + J];
}

void oneElement(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) for (int J = 0; J < M; ++J) for (int K = 0; K < N; ++K) C[I * N + J] += A[K * N + I] * B[K * N + J];
}

void localSum(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) for (int J = 0; J < M; ++J) { double Sum = 0; for (int K = 0; K < N; ++K) Sum += A[K * N + I] * B[K * N + J]; C[I * N + J] = Sum; }
}

void localSumRows(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) for (int J = 0; J < M; ++J) { double Sum = 0; for (int K = 0; K < N; ++K) Sum += A[I * N + K] * B[J * N + K]; C[I * N + J] = Sum; }
}

void onlyStores(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) for (int K = 0; K < M; ++K) for (int J = 0; J < N; ++J) C[I * N + J] = K + J;
}

void chain(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for
for (int I = 0; I < N; ++I) { double Sum = A[I]; for (int K = 0; K < M; ++K) for (int J = 0; J < N; ++J) Sum = Sum * Sum + 0.1; C[I] = Sum; }
}

void fullElement(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for collapse(2)
for (int I = 0; I < N; ++I) for (int J = 0; J < N; ++J) for (int K = 0; K < N; ++K) C[I * N + J] += A[I * N + K] * B[K * N + J];
}

void fullSum(int N, int M, double *A, double *B, double *C) {
#pragma omp target teams distribute parallel for collapse(2)
for (int I = 0; I < N; ++I) for (int J = 0; J < N; ++J) { double Sum = 0; for (int K = 0; K < N; ++K) Sum += A[I * N + K] * B[K * N + J]; C[I * N + J] = Sum; }
}

#define TIME(Kernel) do { Kernel(N, 1, A, B, C); const double Begin = omp_get_wtime(); Kernel(N, M, A, B, C); printf("%s\t%.6f\n", #Kernel, omp_get_wtime() - Begin); } while (0)

int main(void) {
const int N = 1100, M = 50;
double *A = calloc(N * N, 8), *B = calloc(N * N, 8), *C = calloc(N * N, 8);
#pragma omp target data map(A[0 : N * N], B[0 : N * N], C[0 : N * N])
{
TIME(sameRow);
TIME(sameRowRestrict);
TIME(column);
TIME(oneElement);
TIME(localSum);
TIME(localSumRows);
TIME(onlyStores);
TIME(chain);
TIME(fullElement);
TIME(fullSum);
}
}
