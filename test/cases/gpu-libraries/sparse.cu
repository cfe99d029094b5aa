// run: --
// needs: cuda
#include <cusparse.h>
void f(cusparseHandle_t handle, int *starts, int *columns, double *values, double *x, double *y, void *buffer) {
  cusparseSpMatDescr_t a;
  cusparseDnVecDescr_t from, to;
  cusparseCreateCsr(&a, 100, 200, 500, starts, columns, values, CUSPARSE_INDEX_32I, CUSPARSE_INDEX_32I,
                    CUSPARSE_INDEX_BASE_ZERO, CUDA_R_64F);
  cusparseCreateDnVec(&from, 200, x, CUDA_R_64F);
  cusparseCreateDnVec(&to, 100, y, CUDA_R_64F);
  const double one = 1, zero = 0;
  // 404 + 2000 + 4000 bytes of the matrix, and at most all of x.
  // expect: in=8004..8004:upper out=800 flops=1000
  cusparseSpMV(handle, CUSPARSE_OPERATION_NON_TRANSPOSE, &one, a, from, &zero, to, CUDA_R_64F,
               CUSPARSE_SPMV_ALG_DEFAULT, buffer);
}
