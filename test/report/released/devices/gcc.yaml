# Without `simd` on the directive, GCC runs each OpenMP thread on a warp of its own.
format: 1
kind: toolchain
name: gcc
title: GCC's OpenMP offloading, without simd
launch:
  one_lane: {value: true, source: copy}
overhead:
  source: calibration
  launch: {value: 1070 us, range: [380 us, 1100 us]}
  copy: 2 us
sources:
  calibration: {kind: measured, method: "as for gcc-simd; a small copy takes as long without simd"}
  copy:
    kind: measured
    method: "64 million doubles copied in 2.9 ms against CUDA's 0.26 ms; GCC 12, H200, one run"
