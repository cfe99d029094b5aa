// Floating-point numbers of 8 bits. OFFLOAD_FP8(name) and OFFLOAD_FP8_UPPER(NAME) add a prefix.

#pragma clang system_header

#pragma clang force_cuda_host_device begin

typedef unsigned char OFFLOAD_FP8(fp8_storage_t);
typedef unsigned short OFFLOAD_FP8(fp8x2_storage_t);
typedef unsigned OFFLOAD_FP8(fp8x4_storage_t);
enum OFFLOAD_FP8(saturation_t) { OFFLOAD_FP8_UPPER(NOSAT), OFFLOAD_FP8_UPPER(SATFINITE) };
enum OFFLOAD_FP8(fp8_interpretation_t) {
  OFFLOAD_FP8_UPPER(E4M3),
  OFFLOAD_FP8_UPPER(E5M2),
  OFFLOAD_FP8_UPPER(E4M3_FNUZ),
  OFFLOAD_FP8_UPPER(E5M2_FNUZ)
};
OFFLOAD_FP8(fp8_storage_t)
OFFLOAD_FP8(cvt_float_to_fp8)(float, OFFLOAD_FP8(saturation_t), OFFLOAD_FP8(fp8_interpretation_t));
__half OFFLOAD_FP8(cvt_fp8_to_halfraw)(OFFLOAD_FP8(fp8_storage_t),
                                       OFFLOAD_FP8(fp8_interpretation_t));

#define OFFLOAD_FORMAT(Name)                                                                       \
  struct Name {                                                                                    \
    static constexpr auto __default_saturation = OFFLOAD_FP8_UPPER(SATFINITE);                     \
    static constexpr auto __default_interpret = OFFLOAD_FP8_UPPER(E4M3);                           \
    unsigned char __x;                                                                             \
    Name() = default;                                                                              \
    template <class T> Name(T);                                                                    \
    operator float() const;                                                                        \
  };
OFFLOAD_FORMAT(OFFLOAD_FP8(fp8_e4m3))
OFFLOAD_FORMAT(OFFLOAD_FP8(fp8_e5m2))
OFFLOAD_FORMAT(OFFLOAD_FP8(fp8_e4m3_fnuz))
OFFLOAD_FORMAT(OFFLOAD_FP8(fp8_e5m2_fnuz))
#define OFFLOAD_PACKED(Name, Storage, Floats)                                                      \
  struct Name {                                                                                    \
    Storage __x;                                                                                   \
    Name() = default;                                                                              \
    template <class... Parts> explicit Name(Parts...);                                             \
    explicit operator Floats() const;                                                              \
  };
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x2_e4m3), unsigned short, float2)
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x2_e5m2), unsigned short, float2)
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x2_e4m3_fnuz), unsigned short, float2)
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x2_e5m2_fnuz), unsigned short, float2)
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x4_e4m3), unsigned, float4)
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x4_e5m2), unsigned, float4)
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x4_e4m3_fnuz), unsigned, float4)
OFFLOAD_PACKED(OFFLOAD_FP8(fp8x4_e5m2_fnuz), unsigned, float4)
#undef OFFLOAD_PACKED
#undef OFFLOAD_FORMAT
#undef OFFLOAD_FP8
#undef OFFLOAD_FP8_UPPER

#pragma clang force_cuda_host_device end
