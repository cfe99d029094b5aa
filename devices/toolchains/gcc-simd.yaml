format: 1
kind: toolchain
name: gcc-simd
title: GCC's OpenMP offloading, with simd on the directive
code:
  bandwidth_share: {value: 17 %, source: copy}
overhead:
  source: like-clang
  launch: 22 us
  copy: 22 us
sources:
  like-clang: {kind: estimated, reason: "as measured for Clang's runtime"}
  copy:
    kind: measured
    method: "64 million doubles copied in 1.5 ms against CUDA's 0.26 ms; GCC 12, H200, one run"
