# Without `simd` on the directive, GCC runs each OpenMP thread on a warp of its own.
format: 1
name: gcc
title: GCC's OpenMP offloading, without simd
extends: clang
launch:
  one_lane: {value: true, source: copy}
sources:
  copy:
    kind: measured
    method: "64 million doubles copied in 2.9 ms against CUDA's 0.26 ms; GCC 12, H200, one run"
