// cuSPARSE and hipSPARSE. OFFLOAD_LIB(Name) and OFFLOAD_UPPER(NAME) add the prefix.

#pragma clang system_header

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  OFFLOAD_UPPER(STATUS_SUCCESS),
  OFFLOAD_UPPER(STATUS_NOT_INITIALIZED),
  OFFLOAD_UPPER(STATUS_ALLOC_FAILED),
  OFFLOAD_UPPER(STATUS_INVALID_VALUE)
} OFFLOAD_LIB(Status_t);
typedef enum {
  OFFLOAD_UPPER(OPERATION_NON_TRANSPOSE),
  OFFLOAD_UPPER(OPERATION_TRANSPOSE),
  OFFLOAD_UPPER(OPERATION_CONJUGATE_TRANSPOSE)
} OFFLOAD_LIB(Operation_t);
typedef enum {
  OFFLOAD_UPPER(INDEX_16U) = 1,
  OFFLOAD_UPPER(INDEX_32I),
  OFFLOAD_UPPER(INDEX_64I)
} OFFLOAD_LIB(IndexType_t);
typedef enum {
  OFFLOAD_UPPER(INDEX_BASE_ZERO),
  OFFLOAD_UPPER(INDEX_BASE_ONE)
} OFFLOAD_LIB(IndexBase_t);
typedef enum { OFFLOAD_UPPER(ORDER_COL) = 1, OFFLOAD_UPPER(ORDER_ROW) } OFFLOAD_LIB(Order_t);
typedef enum {
  OFFLOAD_UPPER(SPMV_ALG_DEFAULT),
  OFFLOAD_UPPER(SPMV_COO_ALG1),
  OFFLOAD_UPPER(SPMV_CSR_ALG1),
  OFFLOAD_UPPER(SPMV_CSR_ALG2)
} OFFLOAD_LIB(SpMVAlg_t);
typedef enum {
  OFFLOAD_UPPER(SPMM_ALG_DEFAULT),
  OFFLOAD_UPPER(SPMM_CSR_ALG1) = 4,
  OFFLOAD_UPPER(SPMM_CSR_ALG2) = 6
} OFFLOAD_LIB(SpMMAlg_t);
typedef struct OFFLOAD_LIB(Context) * OFFLOAD_LIB(Handle_t);
typedef struct OFFLOAD_LIB(SpMatDescr) * OFFLOAD_LIB(SpMatDescr_t);
typedef struct OFFLOAD_LIB(DnVecDescr) * OFFLOAD_LIB(DnVecDescr_t);
typedef struct OFFLOAD_LIB(DnMatDescr) * OFFLOAD_LIB(DnMatDescr_t);
const char *OFFLOAD_LIB(GetErrorString)(OFFLOAD_LIB(Status_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(Create)(OFFLOAD_LIB(Handle_t) *);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(Destroy)(OFFLOAD_LIB(Handle_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(SetStream)(OFFLOAD_LIB(Handle_t), OFFLOAD_STREAM);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(CreateCsr)(OFFLOAD_LIB(SpMatDescr_t) *, int64_t, int64_t, int64_t, void *, void *,
                       void *, OFFLOAD_LIB(IndexType_t), OFFLOAD_LIB(IndexType_t),
                       OFFLOAD_LIB(IndexBase_t), OFFLOAD_DATA);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(CreateCsc)(OFFLOAD_LIB(SpMatDescr_t) *, int64_t, int64_t, int64_t, void *, void *,
                       void *, OFFLOAD_LIB(IndexType_t), OFFLOAD_LIB(IndexType_t),
                       OFFLOAD_LIB(IndexBase_t), OFFLOAD_DATA);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(CreateCoo)(OFFLOAD_LIB(SpMatDescr_t) *, int64_t, int64_t, int64_t, void *, void *,
                       void *, OFFLOAD_LIB(IndexType_t), OFFLOAD_LIB(IndexBase_t), OFFLOAD_DATA);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(CreateDnVec)(OFFLOAD_LIB(DnVecDescr_t) *, int64_t, void *, OFFLOAD_DATA);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(CreateDnMat)(OFFLOAD_LIB(DnMatDescr_t) *, int64_t, int64_t, int64_t, void *,
                         OFFLOAD_DATA, OFFLOAD_LIB(Order_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(DnVecSetValues)(OFFLOAD_LIB(DnVecDescr_t), void *);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(DestroySpMat)(OFFLOAD_LIB(SpMatDescr_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(DestroyDnVec)(OFFLOAD_LIB(DnVecDescr_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(DestroyDnMat)(OFFLOAD_LIB(DnMatDescr_t));
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(SpMV_bufferSize)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t), const void *,
                             OFFLOAD_LIB(SpMatDescr_t), OFFLOAD_LIB(DnVecDescr_t), const void *,
                             OFFLOAD_LIB(DnVecDescr_t), OFFLOAD_DATA, OFFLOAD_LIB(SpMVAlg_t),
                             size_t *);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(SpMV)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t), const void *,
                  OFFLOAD_LIB(SpMatDescr_t), OFFLOAD_LIB(DnVecDescr_t), const void *,
                  OFFLOAD_LIB(DnVecDescr_t), OFFLOAD_DATA, OFFLOAD_LIB(SpMVAlg_t), void *);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(SpMM_bufferSize)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t),
                             OFFLOAD_LIB(Operation_t), const void *, OFFLOAD_LIB(SpMatDescr_t),
                             OFFLOAD_LIB(DnMatDescr_t), const void *, OFFLOAD_LIB(DnMatDescr_t),
                             OFFLOAD_DATA, OFFLOAD_LIB(SpMMAlg_t), size_t *);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(SpMM)(OFFLOAD_LIB(Handle_t), OFFLOAD_LIB(Operation_t), OFFLOAD_LIB(Operation_t),
                  const void *, OFFLOAD_LIB(SpMatDescr_t), OFFLOAD_LIB(DnMatDescr_t), const void *,
                  OFFLOAD_LIB(DnMatDescr_t), OFFLOAD_DATA, OFFLOAD_LIB(SpMMAlg_t), void *);
#ifdef __cplusplus
}
#endif

#undef OFFLOAD_LIB
#undef OFFLOAD_UPPER
#undef OFFLOAD_STREAM
#undef OFFLOAD_DATA
