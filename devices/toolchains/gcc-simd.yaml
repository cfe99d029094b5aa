format: 1
name: gcc-simd
title: GCC's OpenMP offloading, with simd on the directive
extends: clang
code:
  bandwidth_share: {value: 17 %, source: copy}
sources:
  copy:
    kind: measured
    method: "64 million doubles copied in 1.5 ms against CUDA's 0.26 ms; GCC 12, H200, one run"
