// cuRAND and hipRAND. OFFLOAD_LIB(Name) and OFFLOAD_UPPER(NAME) add the prefix.

#pragma clang system_header

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  OFFLOAD_UPPER(STATUS_SUCCESS),
  OFFLOAD_UPPER(STATUS_NOT_INITIALIZED) = 101,
  OFFLOAD_UPPER(STATUS_INTERNAL_ERROR) = 999
} OFFLOAD_LIB(Status_t);
typedef enum {
  OFFLOAD_UPPER(RNG_PSEUDO_DEFAULT) = 100,
  OFFLOAD_UPPER(RNG_PSEUDO_XORWOW),
  OFFLOAD_UPPER(RNG_PSEUDO_MRG32K3A) = 121,
  OFFLOAD_UPPER(RNG_PSEUDO_MTGP32) = 141,
  OFFLOAD_UPPER(RNG_PSEUDO_MT19937),
  OFFLOAD_UPPER(RNG_PSEUDO_PHILOX4_32_10) = 161,
  OFFLOAD_UPPER(RNG_QUASI_DEFAULT) = 200,
  OFFLOAD_UPPER(RNG_QUASI_SOBOL32)
} OFFLOAD_LIB(RngType_t);
typedef struct OFFLOAD_LIB(Generator_st) * OFFLOAD_LIB(Generator_t);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(CreateGenerator)(OFFLOAD_LIB(Generator_t) *, OFFLOAD_LIB(RngType_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(DestroyGenerator)(OFFLOAD_LIB(Generator_t));
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(SetStream)(OFFLOAD_LIB(Generator_t), OFFLOAD_STREAM);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(SetPseudoRandomGeneratorSeed)(OFFLOAD_LIB(Generator_t), unsigned long long);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(SetGeneratorOffset)(OFFLOAD_LIB(Generator_t), unsigned long long);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(Generate)(OFFLOAD_LIB(Generator_t), unsigned *, size_t);
OFFLOAD_LIB(Status_t) OFFLOAD_LIB(GenerateUniform)(OFFLOAD_LIB(Generator_t), float *, size_t);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(GenerateUniformDouble)(OFFLOAD_LIB(Generator_t), double *, size_t);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(GenerateNormal)(OFFLOAD_LIB(Generator_t), float *, size_t, float, float);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(GenerateNormalDouble)(OFFLOAD_LIB(Generator_t), double *, size_t, double, double);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(GenerateLogNormal)(OFFLOAD_LIB(Generator_t), float *, size_t, float, float);
OFFLOAD_LIB(Status_t)
OFFLOAD_LIB(GeneratePoisson)(OFFLOAD_LIB(Generator_t), unsigned *, size_t, double);
#ifdef __cplusplus
}

#pragma clang force_cuda_host_device begin
typedef struct OFFLOAD_LIB(StateXORWOW) {
  unsigned d, v[5];
  int flag, flag_double;
  float extra;
  double extra_double;
} OFFLOAD_LIB(StateXORWOW_t), OFFLOAD_LIB(State_t), OFFLOAD_LIB(State);
typedef struct OFFLOAD_LIB(StatePhilox4_32_10) {
  uint4 ctr, output;
  uint2 key;
  unsigned position;
  int flag, flag_double;
  float extra;
  double extra_double;
} OFFLOAD_LIB(StatePhilox4_32_10_t);
typedef struct OFFLOAD_LIB(StateMRG32k3a) {
  unsigned s1[3], s2[3];
  int flag, flag_double;
  float extra;
  double extra_double;
} OFFLOAD_LIB(StateMRG32k3a_t);
template <class State>
void OFFLOAD_LIB(_init)(unsigned long long, unsigned long long, unsigned long long, State *);
template <class State> unsigned OFFLOAD_LIB()(State *);
template <class State> uint4 OFFLOAD_LIB(4)(State *);
template <class State> unsigned OFFLOAD_LIB(_poisson)(State *, double);
template <class State> float OFFLOAD_LIB(_uniform)(State *);
template <class State> float4 OFFLOAD_LIB(_uniform4)(State *);
template <class State> double OFFLOAD_LIB(_uniform_double)(State *);
template <class State> double2 OFFLOAD_LIB(_uniform2_double)(State *);
template <class State> float OFFLOAD_LIB(_normal)(State *);
template <class State> float2 OFFLOAD_LIB(_normal2)(State *);
template <class State> float4 OFFLOAD_LIB(_normal4)(State *);
template <class State> double OFFLOAD_LIB(_normal_double)(State *);
template <class State> float OFFLOAD_LIB(_log_normal)(State *, float, float);
#pragma clang force_cuda_host_device end
#endif

#undef OFFLOAD_LIB
#undef OFFLOAD_UPPER
#undef OFFLOAD_STREAM
#undef OFFLOAD_DATA
