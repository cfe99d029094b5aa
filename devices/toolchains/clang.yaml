format: 1
kind: toolchain
name: clang
title: Clang's OpenMP offloading
default_for: [openmp]
launch:
  source: calibration
  group_size: 128
  most_groups: 3200
overhead:
  source: calibration
  launch: {value: 22 us, range: [19 us, 26 us]}
  copy: {value: 22 us, range: [18 us, 26 us]}
  reduction: {value: 40 ns, range: [20 ns, 120 ns]}
code:
  thread_instructions: {value: 130, range: [130, 170], source: copy}
sources:
  calibration:
    kind: measured
    method: calibrate-openmp on an H100 and an H200, Clang 16 and 19 with -O3
  copy:
    kind: derived
    method: what explains calibrate-openmp's copy of 1 GiB on an H100 with Clang 19, at 81 % of CUDA's rate
