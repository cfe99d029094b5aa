# Without `simd` on the directive, GCC runs each OpenMP thread on a warp of its own.
format: 1
kind: toolchain
name: gcc
title: GCC's OpenMP offloading, without simd
launch:
  one_lane: {value: true, source: copy}
overhead:
  source: like-clang
  launch: 22 us
  copy: 22 us
sources:
  like-clang: {kind: estimated, reason: "as measured for Clang's runtime"}
  copy:
    kind: measured
    method: "64 million doubles copied in 2.9 ms against CUDA's 0.26 ms; GCC 12, H200, one run"
