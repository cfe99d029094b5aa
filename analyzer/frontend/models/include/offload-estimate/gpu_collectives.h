// NCCL and RCCL, whose streams are of the type OFFLOAD_STREAM.

#pragma clang system_header

#ifdef __cplusplus
extern "C" {
#endif
typedef enum {
  ncclSuccess,
  ncclUnhandledCudaError,
  ncclSystemError,
  ncclInternalError,
  ncclInvalidArgument
} ncclResult_t;
typedef enum {
  ncclInt8,
  ncclUint8,
  ncclInt32,
  ncclUint32,
  ncclInt64,
  ncclUint64,
  ncclFloat16,
  ncclFloat32,
  ncclFloat64,
  ncclBfloat16,
  ncclChar = 0,
  ncclInt = 2,
  ncclHalf = 6,
  ncclFloat,
  ncclDouble
} ncclDataType_t;
typedef enum { ncclSum, ncclProd, ncclMax, ncclMin, ncclAvg } ncclRedOp_t;
typedef struct ncclComm *ncclComm_t;
typedef struct {
  char internal[128];
} ncclUniqueId;
const char *ncclGetErrorString(ncclResult_t);
ncclResult_t ncclGetUniqueId(ncclUniqueId *);
ncclResult_t ncclCommInitRank(ncclComm_t *, int, ncclUniqueId, int);
ncclResult_t ncclCommInitAll(ncclComm_t *, int, const int *);
ncclResult_t ncclCommDestroy(ncclComm_t);
ncclResult_t ncclGroupStart(void);
ncclResult_t ncclGroupEnd(void);
ncclResult_t ncclAllReduce(const void *, void *, size_t, ncclDataType_t, ncclRedOp_t, ncclComm_t,
                           OFFLOAD_STREAM);
ncclResult_t ncclReduce(const void *, void *, size_t, ncclDataType_t, ncclRedOp_t, int, ncclComm_t,
                        OFFLOAD_STREAM);
ncclResult_t ncclReduceScatter(const void *, void *, size_t, ncclDataType_t, ncclRedOp_t,
                               ncclComm_t, OFFLOAD_STREAM);
ncclResult_t ncclBroadcast(const void *, void *, size_t, ncclDataType_t, int, ncclComm_t,
                           OFFLOAD_STREAM);
ncclResult_t ncclAllGather(const void *, void *, size_t, ncclDataType_t, ncclComm_t,
                           OFFLOAD_STREAM);
ncclResult_t ncclBcast(void *, size_t, ncclDataType_t, int, ncclComm_t, OFFLOAD_STREAM);
ncclResult_t ncclSend(const void *, size_t, ncclDataType_t, int, ncclComm_t, OFFLOAD_STREAM);
ncclResult_t ncclRecv(void *, size_t, ncclDataType_t, int, ncclComm_t, OFFLOAD_STREAM);
#ifdef __cplusplus
}
#endif

#undef OFFLOAD_STREAM
