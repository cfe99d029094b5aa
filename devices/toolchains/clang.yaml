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
  launch: 19 us
  copy: 18 us
  reduction: {value: 40 ns, range: [30 ns, 83 ns]}
code:
  bandwidth_share: {value: 90 %, range: [83 %, 97 %], source: babel}
  thread_instructions: {value: 100, source: runtime}
sources:
  calibration: {kind: measured, devices: [clang], method: "calibrate-openmp on an H200, Clang 16 -O3"}
  babel:
    kind: derived
    method: BabelStream's triad in OpenMP against CUDA, on a V100 and an A100
    url: https://github.com/UoB-HPC/performance-portability/tree/c855363
  runtime: {kind: estimated, reason: each thread sets up the runtime and works out its share of the loop}
