// cuFFT and hipFFT. OFFLOAD_LIB(Name) and OFFLOAD_UPPER(NAME) add the prefix.

#pragma clang system_header

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  OFFLOAD_UPPER(SUCCESS),
  OFFLOAD_UPPER(INVALID_PLAN),
  OFFLOAD_UPPER(ALLOC_FAILED),
  OFFLOAD_UPPER(INVALID_TYPE),
  OFFLOAD_UPPER(INVALID_VALUE),
  OFFLOAD_UPPER(INTERNAL_ERROR),
  OFFLOAD_UPPER(EXEC_FAILED),
  OFFLOAD_UPPER(SETUP_FAILED),
  OFFLOAD_UPPER(INVALID_SIZE)
} OFFLOAD_LIB(Result),
    OFFLOAD_LIB(Result_t);
typedef enum {
  OFFLOAD_UPPER(R2C) = 0x2a,
  OFFLOAD_UPPER(C2R) = 0x2c,
  OFFLOAD_UPPER(C2C) = 0x29,
  OFFLOAD_UPPER(D2Z) = 0x6a,
  OFFLOAD_UPPER(Z2D) = 0x6c,
  OFFLOAD_UPPER(Z2Z) = 0x69
} OFFLOAD_LIB(Type);
enum { OFFLOAD_UPPER(FORWARD) = -1, OFFLOAD_UPPER(INVERSE) = 1, OFFLOAD_UPPER(BACKWARD) = 1 };
typedef int OFFLOAD_LIB(Handle);
typedef float OFFLOAD_LIB(Real);
typedef double OFFLOAD_LIB(DoubleReal);
typedef float2 OFFLOAD_LIB(Complex);
typedef double2 OFFLOAD_LIB(DoubleComplex);
OFFLOAD_LIB(Result) OFFLOAD_LIB(Create)(OFFLOAD_LIB(Handle) *);
OFFLOAD_LIB(Result) OFFLOAD_LIB(Destroy)(OFFLOAD_LIB(Handle));
OFFLOAD_LIB(Result) OFFLOAD_LIB(SetStream)(OFFLOAD_LIB(Handle), OFFLOAD_STREAM);
OFFLOAD_LIB(Result) OFFLOAD_LIB(Plan1d)(OFFLOAD_LIB(Handle) *, int, OFFLOAD_LIB(Type), int);
OFFLOAD_LIB(Result) OFFLOAD_LIB(Plan2d)(OFFLOAD_LIB(Handle) *, int, int, OFFLOAD_LIB(Type));
OFFLOAD_LIB(Result) OFFLOAD_LIB(Plan3d)(OFFLOAD_LIB(Handle) *, int, int, int, OFFLOAD_LIB(Type));
OFFLOAD_LIB(Result)
OFFLOAD_LIB(PlanMany)(OFFLOAD_LIB(Handle) *, int, int *, int *, int, int, int *, int, int,
                      OFFLOAD_LIB(Type), int);
OFFLOAD_LIB(Result)
OFFLOAD_LIB(MakePlan1d)(OFFLOAD_LIB(Handle), int, OFFLOAD_LIB(Type), int, size_t *);
OFFLOAD_LIB(Result)
OFFLOAD_LIB(MakePlan2d)(OFFLOAD_LIB(Handle), int, int, OFFLOAD_LIB(Type), size_t *);
OFFLOAD_LIB(Result)
OFFLOAD_LIB(MakePlan3d)(OFFLOAD_LIB(Handle), int, int, int, OFFLOAD_LIB(Type), size_t *);
OFFLOAD_LIB(Result) OFFLOAD_LIB(ExecC2C)(OFFLOAD_LIB(Handle), float2 *, float2 *, int);
OFFLOAD_LIB(Result) OFFLOAD_LIB(ExecR2C)(OFFLOAD_LIB(Handle), float *, float2 *);
OFFLOAD_LIB(Result) OFFLOAD_LIB(ExecC2R)(OFFLOAD_LIB(Handle), float2 *, float *);
OFFLOAD_LIB(Result) OFFLOAD_LIB(ExecZ2Z)(OFFLOAD_LIB(Handle), double2 *, double2 *, int);
OFFLOAD_LIB(Result) OFFLOAD_LIB(ExecD2Z)(OFFLOAD_LIB(Handle), double *, double2 *);
OFFLOAD_LIB(Result) OFFLOAD_LIB(ExecZ2D)(OFFLOAD_LIB(Handle), double2 *, double *);
#ifdef __cplusplus
}
#endif

#undef OFFLOAD_LIB
#undef OFFLOAD_UPPER
#undef OFFLOAD_STREAM
#undef OFFLOAD_DATA
